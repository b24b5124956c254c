//! `grundy games`.

use std::io::Write;

use clap::Args;
use grundy::Game;
use serde_json::json;

use crate::failure::Result;
use crate::output::{print_line, with_stdout};

/// List the named games, each with its rule and an example
#[derive(Args, Debug)]
#[command(after_help = "Example:\n  grundy games")]
pub(crate) struct Games {
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

/// A way to give a game: its usage, its rule, and the arguments of an example.
type Entry = (&'static str, &'static str, (&'static str, &'static str));

const OTHER_WAYS: [Entry; 3] = [
    (
        "graph:FILE",
        "Move a token along an edge. The file has one `from to` a line.",
        ("graph:edges.txt", "start"),
    ),
    ("CODE", "Any octal or hexadecimal take-and-break code.", ("0.137", "10^18")),
    (
        "RULE, FILE.rule",
        "Any game that the rule language can state.",
        ("n -> n - k*k for k in 1..isqrt(n)", "1000"),
    ),
];

impl Games {
    pub(crate) fn run(&self) -> Result {
        let named = Game::catalogue().iter().map(|game| (game.usage(), game.rule(), game.example()));
        let entries = named.chain(OTHER_WAYS).map(|(usage, rule, (game, position))| {
            let position = position.split(' ').map(for_shell).collect::<Vec<_>>().join(" ");
            (usage, rule, format!("grundy solve {} {position}", for_shell(game)))
        });
        if self.json {
            let games =
                entries.map(|(name, rule, example)| json!({"name": name, "rule": rule, "example": example}));
            return print_line(json!({"games": games.collect::<Vec<_>>()}));
        }
        with_stdout(|out| {
            for (usage, rule, example) in entries {
                writeln!(out, "{usage:<17}{rule}\n{:<17}  {example}", "")?;
            }
            Ok(())
        })
    }
}

fn for_shell(argument: &str) -> String {
    if argument.contains([' ', '(']) { format!("'{argument}'") } else { argument.to_owned() }
}
