//! The `grundy` command: arguments, files and rendering. The game theory is in the library.
#![allow(dead_code)]

mod commands;
mod failure;
mod limits;
mod output;
mod progress;
mod source;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::limits::Limits;

/// Exact answers for impartial games and the Tower of Hanoi
#[derive(Debug, Parser)]
#[command(name = "grundy", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    limits: Limits,
}

#[derive(Debug, Subcommand)]
enum Command {
    Hanoi(commands::hanoi::Hanoi),
}

fn main() -> ExitCode {
    let Cli { command, limits } = Cli::parse();
    let result = match command {
        Command::Hanoi(command) => command.run(&limits),
    };
    progress::clear();
    result.map_or_else(|failure| failure.report(), |()| ExitCode::SUCCESS)
}
