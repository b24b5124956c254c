//! `grundy hanoi show`: a position as a picture, or as runs of discs where that would not fit.

use std::io::{self, Write};

use clap::Args;
use grundy::hanoi::{Peg, Position};
use serde_json::json;

use super::setup::Setup;
use crate::failure::Result;
use crate::output::{Out, print_line, with_stdout};
use crate::plot::{PlotFile, Towers};

const MOST_COLUMNS: usize = 160;

/// Draw a position
#[derive(Args, Debug)]
#[command(after_help = "Examples:
  grundy hanoi show ABCA
  grundy hanoi show '[[4,1],[2],[3]]' --plot position.svg
  grundy hanoi show \"$(grundy hanoi after 100 A C --discs 8)\"")]
pub(super) struct Show {
    /// Letters (CCA, smallest disc first), stacks ([[3],[],[2,1]]), one peg (A), or @FILE
    #[arg(value_name = "POS")]
    position: String,

    /// Draw it in an SVG or PNG file instead
    #[arg(long, value_name = "F")]
    plot: Option<PlotFile>,
}

impl Show {
    pub(super) fn run(&self, setup: &Setup, as_json: bool) -> Result {
        let (puzzle, [position]) = setup.read([("POS", &self.position)])?.positions()?;
        let pegs: Vec<Peg> = (0..puzzle.pegs()).filter_map(Peg::new).collect();
        if let Some(file) = &self.plot {
            file.save("Tower of Hanoi", &Towers { position: &position, pegs: puzzle.pegs() })?;
            if !as_json {
                return Ok(());
            }
        }
        if as_json {
            let stack = |&peg| position.stack(peg).map(|disc| disc.to_string()).collect::<Vec<_>>();
            let stacks: Vec<_> = pegs.iter().map(stack).collect();
            return print_line(json!({"position": setup.letters(position), "stacks": stacks}));
        }
        let fits = pegs.len() * (disc_width(position.discs()) + 1) <= MOST_COLUMNS;
        with_stdout(|out| Ok(if fits { draw(&position, &pegs, out) } else { list(&position, &pegs, out) }?))
    }
}

fn disc_width(disc: usize) -> usize {
    2 * disc + 1
}

fn draw(position: &Position, pegs: &[Peg], out: &mut Out) -> io::Result<()> {
    let stacks: Vec<Vec<usize>> = pegs.iter().map(|&peg| position.stack(peg).collect()).collect();
    let width = disc_width(position.discs());
    let mut row = |cells: Vec<String>| {
        let cells: Vec<String> = cells.iter().map(|cell| format!("{cell:^width$}")).collect();
        writeln!(out, "{}", cells.join(" ").trim_end())
    };
    for level in (0..=stacks.iter().map(Vec::len).max().unwrap_or(0)).rev() {
        let cell = |stack: &Vec<usize>| match stack.get(level) {
            Some(&disc) => format!("{disc:=^0$}", disc_width(disc)),
            None => "|".to_owned(),
        };
        row(stacks.iter().map(cell).collect())?;
    }
    row(pegs.iter().map(|peg| format!("{peg:-^width$}")).collect())
}

/// Each stack from the bottom up, with `9..4` for a run of discs.
fn list(position: &Position, pegs: &[Peg], out: &mut Out) -> io::Result<()> {
    for &peg in pegs {
        write!(out, "{peg}:")?;
        let mut discs = position.stack(peg).peekable();
        while let Some(bottom) = discs.next() {
            let mut top = bottom;
            while discs.next_if_eq(&(top - 1)).is_some() {
                top -= 1;
            }
            if top == bottom { write!(out, " {top}") } else { write!(out, " {bottom}..{top}") }?;
        }
        writeln!(out)?;
    }
    Ok(())
}
