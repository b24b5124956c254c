//! `grundy law`.

use clap::Args;

use crate::failure::Result;
use crate::game::GameArgs;
use crate::limits::Limits;

/// Find the period or formula of a game, proved or guessed
#[derive(Args, Debug)]
pub(crate) struct Law {
    #[command(flatten)]
    game: GameArgs,
}

impl Law {
    pub(crate) fn run(&self, limits: &Limits) -> Result {
        self.game.solver(limits)?;
        Ok(())
    }
}
