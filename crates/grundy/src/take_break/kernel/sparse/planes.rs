//! For each value, a bit for each of the latest heaps that has it. The heaps go round in a ring, so the
//! memory does not grow with the table.

use fearless_simd::{prelude::*, u8x64};

use crate::budget::{Budget, Metered};
use crate::error::Result;

/// Heaps that are handled together. A row starts at a multiple of this.
pub(super) const ROW: usize = 1024;
const ROW_BYTES: usize = ROW / 8;

/// A bit for each heap of a row.
pub(super) type RowBits<S> = [u8x64<S>; 2];

/// The heaps that have some value, moved forwards by some distance.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Shifted {
    plane: u32,
    /// The distance in bytes, rounded up.
    bytes: u32,
}

pub(super) struct Planes {
    /// The ring of each value, and after it a copy of its first row, so that no read wraps.
    bytes: Metered<u8>,
    /// A power of two.
    ring_bytes: usize,
    /// The largest value that has been written.
    top: usize,
}

impl Planes {
    /// Planes for the values below `bound` that go `reach` heaps back from the latest row.
    pub(super) fn new(bound: usize, reach: usize, budget: &Budget) -> Result<Self> {
        let ring_bytes = (reach + ROW).next_power_of_two() / 8;
        let bytes = Metered::zeroed(bound * (ring_bytes + ROW_BYTES), "the sparse-space method", budget)?;
        Ok(Self { bytes, ring_bytes, top: 0 })
    }

    #[inline(always)]
    fn stride(&self) -> usize {
        self.ring_bytes + ROW_BYTES
    }

    pub(super) fn shifted(&self, value: usize, distance: usize) -> Shifted {
        Shifted { plane: (value * self.stride()) as u32, bytes: distance.div_ceil(8) as u32 }
    }

    /// Writes the row that starts at heap `first`, as far as the table has it.
    #[inline(always)]
    pub(super) fn write(&mut self, cells: &[u16], first: usize) {
        let row = &cells[first..cells.len().min(first + ROW)];
        let top = usize::from(row.iter().fold(0, |top, &value| top.max(value)));
        self.top = self.top.max(top);
        let (stride, start) = (self.stride(), first / 8 % self.ring_bytes);
        let bytes = &mut self.bytes[start..];
        for value in 0..=self.top {
            bytes[value * stride..][..ROW_BYTES].fill(0);
        }
        // In this order no write has to wait for the one before it.
        let (octets, rest) = row.as_chunks::<8>();
        for bit in 0..8 {
            for (byte, octet) in octets.iter().enumerate() {
                bytes[usize::from(octet[bit]) * stride + byte] |= 1 << bit;
            }
        }
        for (bit, &value) in rest.iter().enumerate() {
            bytes[usize::from(value) * stride + octets.len()] |= 1 << bit;
        }
        if start == 0 {
            for plane in bytes.chunks_mut(stride).take(self.top + 1) {
                plane.copy_within(..ROW_BYTES, self.ring_bytes);
            }
        }
    }

    /// The heaps of the row at `first` that have this value.
    #[inline(always)]
    pub(super) fn row<S: Simd>(&self, simd: S, value: usize, first: usize) -> RowBits<S> {
        load(simd, &self.bytes[value * self.stride() + ((first / 8) & (self.ring_bytes - 1))..])
    }

    /// The union of some shifted planes on the row at `first`. Their distances are all `residue`
    /// modulo 8, so whole bytes can be merged first, and the bits shifted just once.
    #[inline(always)]
    pub(super) fn union<S: Simd>(
        &self,
        simd: S,
        planes: &[Shifted],
        residue: u32,
        first: usize,
    ) -> RowBits<S> {
        let (bytes, ring_mask) = (&self.bytes[..], self.ring_bytes - 1);
        let (mut low, mut high) = ([u8x64::splat(simd, 0); 2], [u8x64::splat(simd, 0); 2]);
        for shifted in planes {
            let start =
                shifted.plane as usize + ((first / 8).wrapping_sub(shifted.bytes as usize) & ring_mask);
            let bytes = &bytes[start..start + ROW_BYTES + 1];
            let (here, next) = (load(simd, bytes), load(simd, &bytes[1..]));
            (low, high) = ([low[0] | here[0], low[1] | here[1]], [high[0] | next[0], high[1] | next[1]]);
        }
        match residue {
            0 => low,
            _ => [low[0] >> (8 - residue) | high[0] << residue, low[1] >> (8 - residue) | high[1] << residue],
        }
    }
}

#[inline(always)]
pub(super) fn load<S: Simd>(simd: S, bytes: &[u8]) -> RowBits<S> {
    [u8x64::from_slice(simd, &bytes[..64]), u8x64::from_slice(simd, &bytes[64..ROW_BYTES])]
}

/// The bits of these heaps in the row at `first`.
#[inline(always)]
pub(super) fn span<S: Simd>(simd: S, heaps: &std::ops::Range<usize>, first: usize) -> RowBits<S> {
    let below =
        |heap: usize, byte: usize| u8::MAX.unbounded_shr((first + 8 * byte + 8).saturating_sub(heap) as u32);
    match heaps.len() {
        ROW => [u8x64::splat(simd, u8::MAX); 2],
        _ => load(
            simd,
            &std::array::from_fn::<_, ROW_BYTES, _>(|byte| below(heaps.end, byte) ^ below(heaps.start, byte)),
        ),
    }
}

/// Bit j says whether byte j of a row has a bit set.
#[inline(always)]
pub(super) fn busy_bytes<S: Simd>(row: &RowBits<S>) -> u128 {
    !(u128::from(row[1].simd_eq(0).to_bitmask()) << 64 | u128::from(row[0].simd_eq(0).to_bitmask()))
}
