//! A position read from a stream, kept so that the solver can go over it again.

use std::fs::File;
use std::io::{self, BufReader, BufWriter, Seek, Write};

use grundy::{Error, Part, Parts, Position, PositionReader, Result, Shape};

/// Parts past about this many bytes go to a temporary file, so memory does not grow with the input.
const MOST_HELD_BYTES: usize = 8 << 20;

/// Takes in the parts of a position.
pub(crate) struct Spool {
    held: Position,
    held_bytes: usize,
    /// The later parts in position notation, one a line.
    overflow: Option<BufWriter<File>>,
}

/// A position that has been taken in whole.
pub(crate) struct Spooled {
    held: Position,
    overflow: Option<File>,
    shape: Shape,
}

impl Spool {
    pub(crate) fn new() -> Self {
        Self { held: Position::new(), held_bytes: 0, overflow: None }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.held.parts().is_empty()
    }

    pub(crate) fn push(&mut self, part: Part) -> Result<()> {
        if self.held_bytes < MOST_HELD_BYTES {
            self.held_bytes += bytes(&part);
            self.held.push(part);
            return Ok(());
        }
        let file = match &mut self.overflow {
            Some(file) => file,
            none => none.insert(BufWriter::new(tempfile::tempfile().map_err(unusable)?)),
        };
        writeln!(file, "{part}").map_err(unusable)
    }

    pub(crate) fn finish(self, shape: Shape) -> Result<Spooled> {
        let overflow = self.overflow.map(BufWriter::into_inner).transpose();
        Ok(Spooled { held: self.held, overflow: overflow.map_err(|error| unusable(error.into()))?, shape })
    }
}

impl Parts for Spooled {
    fn each(&self, visit: &mut dyn FnMut(&Part) -> Result<()>) -> Result<()> {
        self.held.each(visit)?;
        let Some(mut file) = self.overflow.as_ref() else {
            return Ok(());
        };
        file.rewind().map_err(unusable)?;
        let mut reader = PositionReader::new(BufReader::new(file), self.shape);
        while let Some(part) = reader.next_part()? {
            visit(&part)?;
        }
        Ok(())
    }
}

/// About how much memory a part takes, with the spare room of the list that holds it.
fn bytes(part: &Part) -> usize {
    let number = |number: &grundy::Natural| size_of_val(number) + size_of_val(number.as_words());
    2 * size_of::<Part>()
        + match part {
            Part::One(state) => {
                state.fields().iter().map(number).sum::<usize>() + state.name().map_or(0, str::len)
            }
            Part::Run(first, last) => number(first) + number(last),
            _ => 0,
        }
}

fn unusable(error: io::Error) -> Error {
    Error::invalid(format!("cannot keep a long position in a temporary file: {error}"))
}
