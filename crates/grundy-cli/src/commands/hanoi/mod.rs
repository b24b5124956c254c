//! `grundy hanoi`.

use clap::Args;

use crate::failure::Result;
use crate::limits::Limits;

/// Answer questions on the Tower of Hanoi
#[derive(Args, Debug)]
pub(crate) struct Hanoi {}

impl Hanoi {
    pub(crate) fn run(&self, _limits: &Limits) -> Result {
        Ok(())
    }
}
