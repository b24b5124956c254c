//! The rule language: any impartial game, stated as its moves.
//!
//! `syntax` compiles the text to a `program`, the `machine` runs that to list the moves of a state,
//! and the `evaluator` turns moves into nim-values.

mod affine;
mod evaluator;
mod function;
mod horizon;
mod interpreter;
mod machine;
mod moves;
mod primes;
mod program;
mod source;
mod survey;
mod syntax;

use std::sync::Arc;

use evaluator::Evaluator;
use interpreter::Interpreter;
pub use syntax::MAX_RULE_BYTES;

use crate::error::Result;
use crate::theory::Theory;

/// The game of a rule, with each `(name, value)` of `settings` overriding a `let`.
pub(crate) fn compile(text: &str, settings: &[(&str, &str)]) -> Result<Box<dyn Theory>> {
    let program = Arc::new(syntax::parse(text, settings)?);
    Ok(Box::new(Evaluator::new(Interpreter::new(program))))
}
