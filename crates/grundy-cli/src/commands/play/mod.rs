//! `grundy play`.

mod entry;

use std::io::{self, BufRead, BufReader, IsTerminal, Read, Write};

use clap::Args;
use grundy::{Answer, Basis, Move, Natural, Part, Position, Query, Solver, Winner};

use crate::failure::Result;
use crate::game::GameArgs;
use crate::limits::Limits;
use crate::output::{print_line, with_stdout};
use crate::source::Source;
use entry::{read_move, written};

const LONGEST_LINE: u64 = 12 << 20;
const MOST_LISTED: usize = 30;

const HELP: &str = "Write a move as FROM -> TO: 5 -> 2, 7 -> 1 4 (a split), 3 -> [] (nothing left), 6 -> win.
Or give a component's number and what it becomes: 1 2.
Other commands: hint, moves, undo, help, quit.";

/// Play against a perfect opponent
#[derive(Args, Debug)]
#[command(after_help = "Examples:\n  grundy play nim 3 5 7\n  grundy play kayles 11 --second")]
pub(crate) struct Play {
    #[command(flatten)]
    game: GameArgs,

    /// The components to start from
    #[arg(allow_negative_numbers = true, required = true)]
    position: Vec<String>,

    /// Let the opponent move first
    #[arg(long)]
    second: bool,

    /// Where nothing exact reaches, let the opponent follow a law that is not proved
    #[arg(long)]
    guess: bool,
}

impl Play {
    pub(crate) fn run(&self, limits: &Limits) -> Result {
        let mut solver = self.game.solver(limits)?.with_guess(self.guess);
        let position = self.game.position(&solver, &self.position, limits)?;
        // A game that is out of reach is refused before the first move, not after it.
        solver.ask(&position, Query::new())?;
        print_line(HELP)?;
        let input = BufReader::new(Source::open(None)?);
        Match { solver, position, history: Vec::new(), misere: self.game.misere, input }.play(!self.second)
    }
}

struct Match {
    solver: Solver,
    position: Position,
    /// The position before each of the player's moves.
    history: Vec<Position>,
    misere: bool,
    input: BufReader<Source>,
}

impl Match {
    fn play(&mut self, mut players_turn: bool) -> Result {
        loop {
            let legal = self.solver.legal_moves(&self.position, MOST_LISTED + 1)?;
            if players_turn || legal.is_empty() {
                self.draw()?;
            }
            if legal.is_empty() {
                let stuck = if players_turn { "You have" } else { "I have" };
                return print_line(format!("{stuck} no move left. {}", victory(players_turn == self.misere)));
            }
            let made = if players_turn { self.players_move()? } else { self.opponents_move(legal)? };
            let Some(made) = made else { return Ok(()) };
            if made.wins_at_once() {
                return print_line(format!("That ends the game. {}", victory(players_turn)));
            }
            self.position = self.position.after(&made).unwrap_or_default();
            players_turn = !players_turn;
        }
    }

    fn opponents_move(&mut self, legal: Vec<Move>) -> Result<Option<Move>> {
        let answer = self.solver.ask(&self.position, Query::new())?;
        // With nothing better, leave as much as possible, and so the most room for a mistake.
        let fallback = || legal.into_iter().max_by(|a, b| a.to().cmp(b.to()));
        let made = answer.best_move().cloned().or_else(fallback);
        made.iter()
            .try_for_each(|made| print_line(format!("I play {}{}.", written(made), label(&answer))))?;
        Ok(made)
    }

    /// Asks until there is a legal move, or `None` if the player leaves.
    fn players_move(&mut self) -> Result<Option<Move>> {
        loop {
            let Some(line) = self.prompt()? else { return Ok(None) };
            match line.trim().to_lowercase().as_str() {
                "" => {}
                "quit" | "q" | "exit" => return Ok(None),
                "help" | "?" => print_line(HELP)?,
                "hint" | "h" => print_line(self.hint()?)?,
                "moves" | "m" => print_line(self.moves()?)?,
                "undo" | "u" => match self.history.pop() {
                    Some(earlier) => {
                        self.position = earlier;
                        self.draw()?;
                    }
                    None => print_line("There is no move to undo.")?,
                },
                _ => match read_move(line.trim(), &self.position, &self.solver) {
                    Ok(made) => {
                        self.history.push(self.position.clone());
                        return Ok(Some(made));
                    }
                    Err(error) => print_line(format!("Try again: {error}."))?,
                },
            }
        }
    }

    /// The next line, which is echoed unless a terminal has shown it already.
    fn prompt(&mut self) -> Result<Option<String>> {
        with_stdout(|out| Ok(write!(out, "Your move: ")?))?;
        let mut bytes = Vec::new();
        let read = self.input.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut bytes);
        let length = read.map_err(|error| crate::source::unreadable("stdin", &error))?;
        let line = String::from_utf8_lossy(&bytes).into_owned();
        if length == 0 || !io::stdin().is_terminal() {
            print_line(line.trim())?;
        }
        Ok((length > 0).then_some(line))
    }

    fn hint(&mut self) -> Result<String> {
        let answer = self.solver.ask(&self.position, Query::new())?;
        let hint = match (answer.winner(), answer.best_move()) {
            (Winner::First, Some(best)) => format!("{} wins", written(best)),
            (Winner::First, None) => "You can win, but I cannot find the move".into(),
            (_, Some(best)) => format!("{} holds the draw", written(best)),
            (_, None) => "Every move loses against best play".into(),
        };
        Ok(format!("{hint}{}.", label(&answer)))
    }

    fn moves(&self) -> Result<String> {
        let legal = self.solver.legal_moves(&self.position, MOST_LISTED + 1)?;
        let mut lines: Vec<String> =
            legal.iter().take(MOST_LISTED).map(|legal| format!("  {}", written(legal))).collect();
        lines.extend((legal.len() > MOST_LISTED).then(|| "  and more".into()));
        Ok(lines.join("\n"))
    }

    /// One line for each part, with a mark for each counter where there are few.
    fn draw(&self) -> Result {
        const MOST_MARKS: u8 = 30;
        let marks = |count: &Natural| u8::try_from(count).ok().filter(|&count| count <= MOST_MARKS);
        let width =
            self.position.parts().iter().map(|part| part.to_string().len()).max().unwrap_or(0).min(24);
        with_stdout(|out| {
            let mut index = Natural::ONE;
            writeln!(out)?;
            for part in self.position.parts() {
                let rows: Option<Vec<u8>> = match part {
                    Part::One(state) => state.fields().iter().map(marks).collect(),
                    _ => None,
                };
                let rows: Vec<String> =
                    rows.into_iter().flatten().map(|count| "o".repeat(count.into())).collect();
                let line =
                    format!("  {:>2}: {:<width$}  {}", index.to_string(), part.to_string(), rows.join(" | "));
                writeln!(out, "{}", line.trim_end())?;
                index += part.components();
            }
            Ok(())
        })
    }
}

fn victory(players: bool) -> &'static str {
    if players { "You win!" } else { "I win." }
}

fn label(answer: &Answer) -> &'static str {
    if answer.basis() == Basis::Guess { " (by a guess, not proved)" } else { "" }
}
