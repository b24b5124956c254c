//! Answers on stdout, and files that are replaced whole or not at all.

use std::io::{self, BufWriter, StdoutLock, Write};

use crate::failure::Result;

pub(crate) type Out = BufWriter<StdoutLock<'static>>;

/// Runs `write` on buffered stdout, and flushes it whether or not `write` succeeds.
pub(crate) fn with_stdout<T>(write: impl FnOnce(&mut Out) -> Result<T>) -> Result<T> {
    crate::progress::clear();
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    let result = write(&mut out);
    let flushed = out.flush();
    let value = result?;
    flushed?;
    Ok(value)
}

/// Prints one line. JSON goes this way too, with every integer in it a decimal string.
pub(crate) fn print_line(line: impl std::fmt::Display) -> Result {
    with_stdout(|out| Ok(writeln!(out, "{line}")?))
}
