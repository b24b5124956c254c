//! Take-and-break games: subtraction sets, octal and hexadecimal codes, and Grundy's game.

use crate::error::{Error, ErrorKind, Result};
use crate::number::Natural;
use crate::theory::Theory;

fn missing() -> Result<Box<dyn Theory>> {
    Err(Error::new(ErrorKind::Unsolved, "take-and-break games are not built yet"))
}

/// The game of a code such as `0.77`, `.07`, `4.3` or `0.3F`.
pub(crate) fn from_code(_code: &str) -> Result<Box<dyn Theory>> {
    missing()
}

/// The game in which a move may take k and leave j non-empty heaps if bit j of `digits[k]` is set.
pub(crate) fn from_digits(_digits: &[u8]) -> Result<Box<dyn Theory>> {
    missing()
}

/// The subtraction game whose takes are the union of these inclusive ranges, none of which holds 0.
pub(crate) fn subtraction(_ranges: &[(Natural, Natural)]) -> Result<Box<dyn Theory>> {
    missing()
}

/// Split a heap into two of different sizes.
pub(crate) fn grundys_game() -> Result<Box<dyn Theory>> {
    missing()
}
