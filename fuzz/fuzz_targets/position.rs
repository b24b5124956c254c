//! Any bytes are a position or an error, and the same one however the reads are cut.
#![no_main]

use std::io::BufReader;

use grundy::{Position, PositionReader, Shape};

fn read(bytes: &[u8], shape: Shape, bytes_per_read: usize) -> Option<Position> {
    let mut reader = PositionReader::new(BufReader::with_capacity(bytes_per_read, bytes), shape);
    std::iter::from_fn(|| reader.next_part().transpose()).collect::<Result<_, _>>().ok()
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for shape in [Shape::Heap, Shape::Tuple(2), Shape::Row, Shape::Vertex] {
        assert!(read(bytes, shape, 4096) == read(bytes, shape, 3));
    }
});
