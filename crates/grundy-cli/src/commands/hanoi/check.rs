//! `grundy hanoi check`.

use std::path::{Path, PathBuf};

use clap::Args;
use grundy::hanoi::{Checker, Distance, Report};
use grundy::{Budget, Error};
use serde_json::json;

use super::Ends;
use super::setup::Setup;
use crate::failure::{self, Failure, Result};
use crate::output::print_line;
use crate::source::Source;

/// A longer position is left out of the plain report.
const MOST_LETTERS: usize = 64;

/// Replay a list of moves; end with status 1 unless it is legal and solves the puzzle
#[derive(Args, Debug)]
#[command(after_help = "Moves may stand amid numbering, Markdown, comments and prose:
  1 A B      A->B      1 3      Move disk 1 from Peg 1 to Peg 3.      [[1,0,2], ...]

Examples:
  grundy hanoi check A C --discs 5 answer.txt
  ./my-solver | grundy hanoi check A C --discs 20 --json")]
pub(super) struct Check {
    #[command(flatten)]
    ends: Ends,

    /// The moves [default: stdin]
    file: Option<PathBuf>,

    /// The number that means peg A [default: 0 within brackets, 1 elsewhere]
    #[arg(long, value_name = "0|1", value_parser = clap::value_parser!(u32).range(..=1))]
    first_peg: Option<u32>,
}

impl Check {
    pub(super) fn run(&self, setup: &Setup, as_json: bool, budget: &Budget) -> Result {
        let report = self.replay(setup, budget)?;
        if let Some(line) = report.overriding_list() {
            failure::warn(&format!(
                "only the list on line {line} was played; the text around it tells of other moves"
            ));
        }
        for unknown in
            [report.remaining().err(), report.shortest().and_then(Result::err)].into_iter().flatten()
        {
            failure::show(&unknown.clone().within("the distance to the goal"));
        }
        let position = setup.letters(report.position().clone());
        if as_json { print_line(json(&report, &position)) } else { print_line(prose(&report, &position)) }?;
        if report.is_solved() { Ok(()) } else { Err(Failure::Fault) }
    }

    fn replay(&self, setup: &Setup, budget: &Budget) -> grundy::Result<Report> {
        let from_stdin = self.file.as_deref().is_none_or(|path| path == Path::new("-"));
        if from_stdin && self.ends.named().iter().any(|&(_, text)| text == "@-") {
            return Err(Error::invalid("stdin cannot hold both a position and the moves"));
        }
        let (puzzle, [from, to]) = setup.read(self.ends.named())?.positions()?;
        let mut checker = Checker::new(puzzle, from, to)?;
        if let Some(number) = self.first_peg {
            checker = checker.with_first_peg(number);
        }
        let mut source = Source::open(self.file.as_deref())?;
        let mut buffer = vec![0; 1 << 16];
        while let length @ 1.. = source.fill(&mut buffer)? {
            checker.push(&buffer[..length]).map_err(suggest_flag)?;
        }
        checker.finish(budget).map_err(suggest_flag)
    }
}

/// The library says how it counted the pegs; the flag that changes that is ours to name.
fn suggest_flag(error: Error) -> Error {
    if error.to_string().contains("counted from") {
        return error.with_help("--first-peg 0 or --first-peg 1 says which number means peg A");
    }
    error
}

fn json(report: &Report, position: &str) -> serde_json::Value {
    let fact = |distance: Option<&Distance>| {
        distance.filter(|distance| distance.is_proved()).map(Distance::to_string)
    };
    let illegal = report.first_illegal();
    json!({
        "legal": report.is_legal(),
        "solved": report.is_solved(),
        "optimal": report.is_optimal(),
        "moves": report.moves().to_string(),
        "first_illegal": illegal.map(|illegal| illegal.number().to_string()),
        "remaining": fact(report.remaining().ok()),
        "excess": report.excess().map(|excess| excess.to_string()),
        "line": illegal.map(|illegal| illegal.line().to_string()),
        "reason": illegal.map(ToString::to_string),
        "position": position,
    })
}

fn prose(report: &Report, position: &str) -> String {
    let made = moves(report.moves());
    if let Some(shortest) = report.shortest() {
        let comparison = match (shortest, report.excess(), report.is_optimal()) {
            (_, Some(0), _) => ", the fewest possible.".to_owned(),
            (Ok(shortest), Some(excess), _) => format!(": {excess} more than the fewest, {shortest}."),
            (Ok(known), _, Some(false)) => format!(", but {known} suffice."),
            (Ok(known), ..) => format!(". The best known is {known}, which is not proved to be the fewest."),
            (Err(_), ..) => ". Whether fewer suffice is not known.".to_owned(),
        };
        return format!("Solved in {made}{comparison}");
    }
    let (verdict, standing) = match report.first_illegal() {
        Some(illegal) => {
            let (number, line) = (illegal.number(), illegal.line());
            (format!("Move {number}, on line {line}, is illegal: {illegal}."), "Before it, the position")
        }
        None => (format!("Legal, but not solved after {made}."), "The position"),
    };
    let distance = match report.remaining() {
        Ok(distance) if distance.is_proved() => moves(distance),
        Ok(distance) => format!("at most {}", moves(distance)),
        Err(_) => "an unknown number of moves".to_owned(),
    };
    let letters = if position.len() <= MOST_LETTERS { format!(" {position}") } else { String::new() };
    let counting =
        report.first_peg().map(|first| format!("\nPeg {first} was taken to be A; --first-peg changes that."));
    format!("{verdict}\n{standing}{letters} is {distance} from the goal.{}", counting.unwrap_or_default())
}

fn moves(count: impl ToString) -> String {
    let count = count.to_string();
    if count == "1" { "1 move".to_owned() } else { count + " moves" }
}
