//! The `grundy` command: arguments, files and rendering. The game theory is in the library.
#![allow(dead_code)]

mod commands;
mod failure;
mod game;
mod limits;
mod output;
mod progress;
mod source;
mod spool;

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
    Solve(commands::solve::Solve),
    Table(commands::table::Table),
    Law(commands::law::Law),
    Games(commands::games::Games),
    Hanoi(commands::hanoi::Hanoi),
    Judge(commands::judge::Judge),
}

fn main() -> ExitCode {
    let Cli { command, limits } = Cli::parse();
    let result = match command {
        Command::Solve(command) => command.run(&limits),
        Command::Table(command) => command.run(&limits),
        Command::Law(command) => command.run(&limits),
        Command::Judge(command) => command.run(&limits),
        Command::Games(command) => command.run(),
        Command::Hanoi(command) => command.run(&limits),
    };
    progress::clear();
    result.map_or_else(|failure| failure.report(), |()| ExitCode::SUCCESS)
}
