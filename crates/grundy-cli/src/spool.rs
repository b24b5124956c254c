//! A position read from a stream, kept so that the solver can go over it again.

use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Read, Seek, Write};

use grundy::{Error, Part, Parts, Position, PositionReader, Result, Shape, State};

/// Parts past about this many bytes go to a temporary file, so memory does not grow with the input.
const MOST_HELD_BYTES: usize = 8 << 20;

/// In the file a part is a heap in one word, or this word and then a line of position notation.
const AS_TEXT: u64 = u64::MAX;

/// Takes in the parts of a position.
pub(crate) struct Spool {
    held: Position,
    held_bytes: usize,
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
        let word = match &part {
            Part::One(state) if state.fields().len() == 1 => u64::try_from(&state.fields()[0]).ok(),
            _ => None,
        };
        match word.filter(|&word| word != AS_TEXT) {
            Some(word) => file.write_all(&word.to_le_bytes()),
            None => file.write_all(&AS_TEXT.to_le_bytes()).and_then(|()| writeln!(file, "{part}")),
        }
        .map_err(unusable)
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
        let (mut file, mut word, mut line) = (BufReader::with_capacity(1 << 16, file), [0; 8], Vec::new());
        while !file.fill_buf().map_err(unusable)?.is_empty() {
            file.read_exact(&mut word).map_err(unusable)?;
            match u64::from_le_bytes(word) {
                AS_TEXT => {
                    line.clear();
                    file.read_until(b'\n', &mut line).map_err(unusable)?;
                    PositionReader::new(&line[..], self.shape)
                        .next_part()?
                        .iter()
                        .try_for_each(&mut *visit)?;
                }
                heap => visit(&State::heap(heap).into())?,
            }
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
