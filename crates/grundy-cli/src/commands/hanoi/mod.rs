//! `grundy hanoi`.

mod check;
mod moves;
mod setup;
mod show;

use clap::{Args, Subcommand};
use grundy::{Budget, parse_number};
use serde_json::json;

use crate::failure::{Failure, Result, warn};
use crate::limits::Limits;
use crate::output::print_line;
use setup::Setup;

/// Answer questions on the Tower of Hanoi
#[derive(Args, Debug)]
#[command(after_help = "Positions:
  CCA              the peg of each disc, smallest disc first
  [[3],[],[2,1]]   the stacks, each from the bottom up
  A                the whole tower on one peg
  @FILE            any of these, from a file

Examples:
  grundy hanoi distance CCA AAC
  grundy hanoi moves A D --discs 8 --pegs 4
  grundy hanoi check A C --discs 5 answer.txt")]
pub(crate) struct Hanoi {
    #[command(subcommand)]
    question: Question,

    #[command(flatten)]
    setup: Setup,

    /// Print one JSON object
    #[arg(long, global = true)]
    json: bool,
}

#[derive(Debug, Subcommand)]
enum Question {
    /// Print the fewest moves from one position to another
    #[command(after_help = "Examples:
  grundy hanoi distance CCA AAC
  grundy hanoi distance '[[3,2],[1],[]]' C --rule cyclic
  grundy hanoi distance A D --discs 64 --pegs 4")]
    Distance(Ends),

    /// Print a shortest solution, one "disc from to" a line
    #[command(after_help = "Examples:
  grundy hanoi moves A C --discs 3
  grundy hanoi moves BACD D --pegs 4")]
    Moves(Ends),

    /// Print the position after K moves of that solution
    #[command(after_help = "Examples:
  grundy hanoi after 5 A C --discs 3
  grundy hanoi after 10^18 A C --discs 64 --json")]
    After {
        /// How many moves, as in 1000 or 2^63+5
        #[arg(value_name = "K", allow_negative_numbers = true)]
        count: String,
        #[command(flatten)]
        ends: Ends,
    },

    /// Print the moves made so far, if a position is on a shortest way; else end with status 1
    #[command(after_help = "Example:
  grundy hanoi progress BBC A C")]
    Progress {
        /// The position that has been reached
        #[arg(value_name = "POS")]
        position: String,
        #[command(flatten)]
        ends: Ends,
    },

    /// Print the nearest whole tower and its distance, as "peg moves"
    #[command(after_help = "Example:
  grundy hanoi gather AABCCCC")]
    Gather {
        /// The position to start from
        from: String,
    },

    Check(check::Check),
    Show(show::Show),
}

#[derive(Args, Debug)]
struct Ends {
    /// The start: letters (CCA, smallest disc first), stacks ([[3],[],[2,1]]), one peg (A), or @FILE
    from: String,
    /// The goal, written in any of the same ways
    to: String,
}

impl Ends {
    fn named(&self) -> [(&str, &str); 2] {
        [("FROM", &self.from), ("TO", &self.to)]
    }
}

impl Hanoi {
    pub(crate) fn run(&self, limits: &Limits) -> Result {
        let budget = limits.budget();
        match &self.question {
            Question::Distance(ends) => self.distance(ends, &budget),
            Question::Moves(ends) => {
                let (puzzle, [from, to]) = self.setup.read(ends.named())?.positions()?;
                let solution = puzzle.solve(&from, &to, &budget)?;
                self.warn_unless(solution.is_proved());
                moves::print(&solution, self.json)
            }
            Question::After { count, ends } => self.after(count, ends, &budget),
            Question::Progress { position, ends } => self.progress(position, ends, &budget),
            Question::Gather { from } => self.gather(from, &budget),
            Question::Check(check) => check.run(&self.setup, self.json, &budget),
            Question::Show(show) => show.run(&self.setup, self.json),
        }
    }

    fn distance(&self, ends: &Ends, budget: &Budget) -> Result {
        let given = self.setup.read(ends.named())?;
        let distance = if let Some((puzzle, discs, [from, to])) = given.towers() {
            puzzle.tower_distance(discs, from, to)?
        } else {
            let (puzzle, [from, to]) = given.positions()?;
            puzzle.distance(&from, &to, budget)?
        };
        self.warn_unless(distance.is_proved());
        if self.json {
            return print_line(json!({"distance": distance.to_string(), "proved": distance.is_proved()}));
        }
        print_line(distance)
    }

    fn after(&self, count: &str, ends: &Ends, budget: &Budget) -> Result {
        let count = parse_number(count).map_err(|error| error.within("K"))?;
        let (puzzle, [from, to]) = self.setup.read(ends.named())?.positions()?;
        let solution = puzzle.solve(&from, &to, budget)?;
        let (position, last) = solution.after(&count)?;
        let position = self.setup.letters(position);
        self.warn_unless(solution.is_proved());
        if !self.json {
            return print_line(position);
        }
        print_line(json!({
            "position": position,
            "disc": last.map(|last| last.disc.to_string()),
            "from": last.map(|last| last.from.to_string()),
            "to": last.map(|last| last.to.to_string()),
            "proved": solution.is_proved(),
        }))
    }

    fn progress(&self, position: &str, ends: &Ends, budget: &Budget) -> Result {
        let [from, to] = ends.named();
        let (puzzle, [position, from, to]) = self.setup.read([("POS", position), from, to])?.positions()?;
        let made = puzzle.progress(&position, &from, &to, budget)?.map(|made| made.to_string());
        match &made {
            _ if self.json => print_line(json!({"on_shortest_path": made.is_some(), "moves": made}))?,
            Some(made) => print_line(made)?,
            None => print_line("The position is not on any shortest way.")?,
        }
        made.map(drop).ok_or(Failure::Fault)
    }

    fn gather(&self, from: &str, budget: &Budget) -> Result {
        let (puzzle, [from]) = self.setup.read([("FROM", from)])?.positions()?;
        let (peg, distance) = puzzle.gather(&from, budget)?;
        self.warn_unless(distance.is_proved());
        if self.json {
            let (peg, moves) = (peg.to_string(), distance.to_string());
            return print_line(json!({"peg": peg, "moves": moves, "proved": distance.is_proved()}));
        }
        print_line(format_args!("{peg} {distance}"))
    }

    /// Plain output has no place for the caveat that JSON carries in `proved`.
    fn warn_unless(&self, proved: bool) {
        if !proved && !self.json {
            warn("not proved shortest: with five pegs or more, this rests on the Frame-Stewart conjecture");
        }
    }
}
