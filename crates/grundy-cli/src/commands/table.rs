//! `grundy table`.

use std::io::{self, Write};

use clap::Args;
use grundy::{Error, Shape, State};
use serde_json::json;

use crate::failure::Result;
use crate::game::GameArgs;
use crate::limits::{Limits, saturating_number};
use crate::output::{Out, with_stdout};
use crate::plot::{HeatMap, Period, PlotFile, Values};

/// Print the nim-values of all states up to a size
#[derive(Args, Debug)]
#[command(after_help = "Examples:
  grundy table kayles --to 16 --list
  grundy table wythoff --to 20 --losing
  grundy table officers --to 10^6 --plot officers.png")]
pub(crate) struct Table {
    #[command(flatten)]
    game: GameArgs,

    /// The last heap; for a game on tuples, one limit for all fields or one for each: 10,20
    #[arg(long, value_name = "N")]
    to: Option<String>,

    /// Print the values on one line, with commas
    #[arg(long, group = "form")]
    list: bool,

    /// Print the losing states, one a line
    #[arg(long, group = "form")]
    losing: bool,

    /// Print the largest value, where it first occurs, and the sum
    #[arg(long, group = "form")]
    summary: bool,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    /// Draw the table in F.svg or F.png, and print it only in a form that is asked for
    #[arg(long, value_name = "F")]
    plot: Option<PlotFile>,
}

impl Table {
    pub(crate) fn run(&self, limits: &Limits) -> Result {
        if self.summary && self.game.misere {
            return Err(Error::invalid("misère play has no nim-values to sum up")
                .with_help("try --losing")
                .into());
        }
        let mut solver = self.game.solver(limits)?;
        let last = self.corner(solver.game().shape())?;
        if self.plot.is_some() && !(1..=2).contains(&last.len()) {
            return Err(Error::invalid("--plot draws games on one heap or on pairs").into());
        }
        let period = match (&self.plot, &last[..]) {
            (Some(_), &[last]) => self.period(last, limits)?,
            _ => None,
        };
        let table = solver.table(&last)?;
        if let Some(file) = &self.plot {
            self.draw(file, &table, period)?;
            if !(self.list || self.losing || self.summary || self.json) {
                return Ok(());
            }
        }
        let cells = Cells { table: &table, misere: self.game.misere };
        with_stdout(|out| {
            match (self.json, table.last()) {
                _ if self.summary => summary(&table, self.json, out),
                (true, _) if self.losing => {
                    json_array("losing", cells.losing().map(|state| state.to_string()), out)
                }
                (true, []) => cells.json_vertices(out),
                (true, _) => json_array("values", cells.words().map(|word| word.to_string()), out),
                _ if self.losing => cells.losing().try_for_each(|state| writeln!(out, "{state}")),
                _ if self.list => cells.list(out),
                (_, [_]) => cells.heap_lines(out),
                (_, &[rows, columns]) => cells.grid(rows, columns, out),
                _ => cells.state_lines(out),
            }
            .map_err(Into::into)
        })
    }

    /// The period to mark: one that a glance finds, or else one that the heaps of the plot show.
    fn period(&self, last: u64, limits: &Limits) -> grundy::Result<Option<Period>> {
        const GLANCE: f64 = 0.03;
        let mut solver = self.game.solver(limits)?.with_budget(limits.budget().with_effort(GLANCE));
        let law = solver.law(None).or_else(|_| solver.law(Some(last)));
        Ok(law.ok().and_then(|law| {
            let period = law.period()?;
            let (preperiod, period) = (period.preperiod.try_into().ok()?, period.period.try_into().ok()?);
            Some(Period { preperiod, period, proved: law.is_proved() })
        }))
    }

    fn draw(&self, file: &PlotFile, table: &grundy::Table<'_>, period: Option<Period>) -> grundy::Result<()> {
        let quantity = if self.game.misere { "misère outcome: 0 lost, 1 won" } else { "nim-value" };
        match table.last() {
            [_] => file.save(&self.game.text, &Values { table, quantity, period }),
            _ => file.save(&self.game.text, &HeatMap { table, quantity }),
        }
    }

    /// The last state of the table.
    fn corner(&self, shape: Shape) -> grundy::Result<Vec<u64>> {
        let to = match (&self.to, shape) {
            (None, Shape::Vertex | Shape::Row) => return Ok(Vec::new()),
            (Some(_), Shape::Vertex) => {
                return Err(Error::invalid("a graph's table has every vertex: drop --to"));
            }
            (None, _) => {
                return Err(Error::invalid("a table needs its size").with_help("add --to N, as in --to 100"));
            }
            (Some(to), _) => to.trim().trim_start_matches('(').trim_end_matches(')'),
        };
        let limit = |text: &str| saturating_number(text.trim()).map_err(|error| error.within("--to"));
        match shape {
            Shape::Tuple(_) if to.contains(',') => to.split(',').map(limit).collect(),
            Shape::Tuple(fields) => Ok(vec![limit(to)?; fields]),
            _ => Ok(vec![limit(to)?]),
        }
    }
}

/// A cell as it is printed.
#[derive(Clone, Copy)]
enum Word {
    Value(u64),
    Text(&'static str),
}

impl Word {
    fn text(self, digits: &mut itoa::Buffer) -> &str {
        match self {
            Self::Value(value) => digits.format(value),
            Self::Text(text) => text,
        }
    }
}

impl std::fmt::Display for Word {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(self.text(&mut itoa::Buffer::new()))
    }
}

struct Cells<'a> {
    table: &'a grundy::Table<'a>,
    misere: bool,
}

impl Cells<'_> {
    fn words(&self) -> impl Iterator<Item = Word> {
        self.table.values().enumerate().map(|(index, value)| match value {
            Some(0) if self.misere => Word::Text("lost"),
            Some(_) if self.misere => Word::Text("won"),
            Some(value) => Word::Value(value),
            None if self.table.is_draw(index) => Word::Text("draw"),
            None => Word::Text("win"),
        })
    }

    fn losing(&self) -> impl Iterator<Item = State> {
        let values = self.table.values().enumerate();
        values.filter(|&(_, value)| value == Some(0)).map(|(index, _)| self.table.state(index))
    }

    fn heap_lines(&self, out: &mut Out) -> io::Result<()> {
        let mut digits = itoa::Buffer::new();
        self.words().enumerate().try_for_each(|(heap, word)| {
            out.write_all(digits.format(heap).as_bytes())?;
            out.write_all(b" ")?;
            out.write_all(word.text(&mut digits).as_bytes())?;
            out.write_all(b"\n")
        })
    }

    fn state_lines(&self, out: &mut Out) -> io::Result<()> {
        self.words()
            .enumerate()
            .try_for_each(|(index, word)| writeln!(out, "{} {word}", self.table.state(index)))
    }

    fn list(&self, out: &mut Out) -> io::Result<()> {
        let mut digits = itoa::Buffer::new();
        for (index, word) in self.words().enumerate() {
            out.write_all(if index == 0 { b"" } else { b"," })?;
            out.write_all(word.text(&mut digits).as_bytes())?;
        }
        writeln!(out)
    }

    /// The first field runs down the side, and the second along the top.
    fn grid(&self, rows: u64, columns: u64, out: &mut Out) -> io::Result<()> {
        let length = |word: Word| word.text(&mut itoa::Buffer::new()).len();
        let width = self.words().chain([Word::Value(columns)]).map(length).max().unwrap_or(1);
        let side = length(Word::Value(rows));
        write!(out, "{:side$} |", "")?;
        (0..=columns).try_for_each(|column| write!(out, " {column:>width$}"))?;
        write!(out, "\n{}+", "-".repeat(side + 1))?;
        (0..=columns).try_for_each(|_| write!(out, "{}", "-".repeat(width + 1)))?;
        let mut words = self.words();
        for row in 0..=rows {
            write!(out, "\n{row:>side$} |")?;
            words.by_ref().take(columns as usize + 1).try_for_each(|word| write!(out, " {word:>width$}"))?;
        }
        writeln!(out)
    }

    fn json_vertices(&self, out: &mut Out) -> io::Result<()> {
        write!(out, "{{\"values\":{{")?;
        for (index, word) in self.words().enumerate() {
            let (comma, name) =
                (if index == 0 { "" } else { "," }, json!(self.table.state(index).to_string()));
            write!(out, "{comma}{name}:\"{word}\"")?;
        }
        writeln!(out, "}}}}")
    }
}

/// Streams `{"key":[...]}`, which may be too long to build in memory.
fn json_array(key: &str, items: impl Iterator<Item = String>, out: &mut Out) -> io::Result<()> {
    write!(out, "{{\"{key}\":[")?;
    for (index, item) in items.enumerate() {
        write!(out, "{}{}", if index == 0 { "" } else { "," }, json!(item))?;
    }
    writeln!(out, "]}}")
}

fn summary(table: &grundy::Table<'_>, as_json: bool, out: &mut Out) -> io::Result<()> {
    let summary = table.summary();
    if as_json {
        let (max, max_at) = summary.max.map(|(value, state)| (value.to_string(), state.to_string())).unzip();
        let (sum, losing) = (summary.sum.to_string(), summary.losing.to_string());
        return writeln!(out, "{}", json!({"max": max, "max_at": max_at, "sum": sum, "losing": losing}));
    }
    writeln!(out, "States:        {}", table.states())?;
    writeln!(out, "Losing states: {}", summary.losing)?;
    if let Some((value, state)) = summary.max {
        writeln!(out, "Largest value: {value}, first at {state}")?;
    }
    writeln!(out, "Sum of values: {}", summary.sum)
}
