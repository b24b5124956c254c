//! `grundy hanoi moves`: a stream of any length, written without the formatting machinery.

use std::io::{self, Write};

use grundy::hanoi::{Move, Solution};

use crate::failure::Result;
use crate::output::{Out, with_stdout};

pub(super) fn print(solution: &Solution, as_json: bool) -> Result {
    with_stdout(|out| {
        if as_json {
            write_json(solution, out)
        } else {
            solution.moves().try_for_each(|step| write_line(step, out))
        }
        .map_err(Into::into)
    })
}

#[inline]
fn write_line(step: Move, out: &mut Out) -> io::Result<()> {
    let (from, to) = (step.from.letter() as u8, step.to.letter() as u8);
    // Nearly every move is by one of the smallest discs.
    if step.disc < 10 {
        return out.write_all(&[b'0' + step.disc as u8, b' ', from, b' ', to, b'\n']);
    }
    out.write_all(itoa::Buffer::new().format(step.disc).as_bytes())?;
    out.write_all(&[b' ', from, b' ', to, b'\n'])
}

fn write_json(solution: &Solution, out: &mut Out) -> io::Result<()> {
    write!(out, r#"{{"distance":"{}","proved":{},"moves":["#, solution.length(), solution.is_proved())?;
    for (index, step) in solution.moves().enumerate() {
        out.write_all(if index == 0 { br#"{"disc":""# } else { br#",{"disc":""# })?;
        out.write_all(itoa::Buffer::new().format(step.disc).as_bytes())?;
        out.write_all(br#"","from":""#)?;
        out.write_all(&[step.from.letter() as u8])?;
        out.write_all(br#"","to":""#)?;
        out.write_all(&[step.to.letter() as u8, b'"', b'}'])?;
    }
    writeln!(out, "]}}")
}
