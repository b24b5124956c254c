//! `grundy judge`: three contest problems in their judges' own formats.

mod problems;
mod tokens;

use std::path::PathBuf;

use clap::{Args, ValueEnum};

use crate::failure::Result;
use crate::limits::Limits;
use crate::output::Answers;
use crate::source::Source;
pub(crate) use problems::fields;
use tokens::Tokens;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(crate) enum Problem {
    /// W-Nim (HOJ 2645)
    Wnim,
    /// Industrial Nim (Codeforces 15C)
    IndustrialNim,
    /// The End of the World (HDU 4260)
    EndOfTheWorld,
}

/// Answer a contest problem, in its judge's own format
#[derive(Args, Debug)]
#[command(after_help = "Example:\n  echo 2  2 1  3 2 | grundy judge industrial-nim")]
pub(crate) struct Judge {
    /// The problem
    problem: Problem,

    /// The input [default: stdin]
    file: Option<PathBuf>,

    /// Refuse values past the judge's limits
    #[arg(long)]
    strict: bool,
}

impl Judge {
    pub(crate) fn run(&self, limits: &Limits) -> Result {
        let mut tokens = Tokens::new(Source::open(self.file.as_deref())?, self.strict);
        let mut answers = Answers::new();
        match self.problem {
            Problem::Wnim => problems::wnim(&mut tokens, &mut answers, limits),
            Problem::IndustrialNim => problems::industrial_nim(&mut tokens, &mut answers),
            Problem::EndOfTheWorld => problems::end_of_the_world(&mut tokens, &mut answers),
        }?;
        answers.release()
    }
}
