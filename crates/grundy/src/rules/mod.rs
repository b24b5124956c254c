//! The rule language.

use crate::error::{Error, ErrorKind, Result};
use crate::theory::Theory;

/// The game of a rule, with each `(name, value)` of `settings` overriding a `let`.
pub(crate) fn compile(_text: &str, _settings: &[(&str, &str)]) -> Result<Box<dyn Theory>> {
    Err(Error::new(ErrorKind::Unsolved, "rules are not built yet"))
}
