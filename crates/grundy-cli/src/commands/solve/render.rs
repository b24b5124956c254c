//! An answer as JSON, and as text for someone who has never heard of a nim-value.

use std::io::{self, Write};

use grundy::{Answer, Basis, Law, Move, State, Winner};
use serde_json::{Value, json};

use crate::output::wrapped;

pub(super) fn json(answer: &Answer, guess: Option<&Law>) -> Value {
    let basis = match answer.basis() {
        Basis::Theorem => "theorem",
        Basis::Computed => "computed",
        Basis::Period => "period",
        _ => "guess",
    };
    let mut object = json!({
        "winner": answer.winner().to_string(),
        "value": answer.value().map(ToString::to_string),
        "basis": basis,
        "move": answer.best_move().map(move_json),
    });
    if let Some(law) = guess {
        object["formula"] = law.to_string().into();
        object["checked_to"] = law.checked_to().map(State::to_string).into();
    }
    if let Some(count) = answer.winning_move_count() {
        object["winning_moves"] = count.to_string().into();
    }
    if let Some(moves) = answer.winning_moves() {
        object["moves"] = moves.iter().map(move_json).collect();
    }
    if let Some(explanation) = answer.explanation() {
        object["explanation"] = explanation.into();
    }
    object
}

fn move_json(found: &Move) -> Value {
    let to: Vec<String> = found.to().iter().map(State::to_string).collect();
    let mut object = json!({"index": found.index().to_string(), "from": found.from().to_string(), "to": to});
    if found.wins_at_once() {
        object["wins_at_once"] = true.into();
    }
    object
}

pub(super) fn text(
    answer: &Answer,
    guess: Option<&Law>,
    misere: bool,
    out: &mut impl Write,
) -> io::Result<()> {
    let guessed = answer.basis() == Basis::Guess;
    let label = if guessed { "A guess, not proved: the" } else { "The" };
    match answer.winner() {
        Winner::First => writeln!(out, "{label} first player wins."),
        Winner::Second => writeln!(out, "{label} second player wins, whatever the first player does."),
        _ => writeln!(out, "A draw: with best play the game never ends."),
    }?;
    match (answer.best_move(), answer.winner()) {
        (Some(best), Winner::First) => writeln!(out, "Winning move: {}.", describe_move(best))?,
        (Some(best), _) => writeln!(out, "Drawing move: {}.", describe_move(best))?,
        (None, Winner::First) if guessed => writeln!(out, "No winning move could be found from the guess.")?,
        (None, Winner::First) if misere => {
            writeln!(out, "No move is left, so the opponent made the last one.")?
        }
        (None, _) => {}
    }
    if let Some(value) = answer.value() {
        writeln!(out, "Nim-value: {value} (the position plays like one Nim heap of that size).")?;
    }
    let basis = match answer.basis() {
        Basis::Theorem => "a theorem",
        Basis::Computed => "an exhaustive computation",
        Basis::Period => "a proved period",
        _ => "a guess",
    };
    match guess {
        Some(law) => {
            writeln!(out, "Law: {}\n{}", law.to_string().replace('\n', "\n     "), wrapped(&law.standing()))?
        }
        None => writeln!(out, "Basis: {basis}.")?,
    }
    if let Some(count) = answer.winning_move_count() {
        writeln!(out, "Winning moves: {count}")?;
    }
    for found in answer.winning_moves().unwrap_or_default() {
        writeln!(out, "  {}", describe_move(found))?;
    }
    answer.explanation().map_or(Ok(()), |explanation| writeln!(out, "\n{}", wrapped(explanation)))
}

/// A move as a phrase: "reduce heap 1 from 3 to 1 (take 2)".
fn describe_move(found: &Move) -> String {
    let (index, from) = (found.index(), found.from());
    let noun = match from.fields() {
        [] => "token",
        [_] => "heap",
        _ => "component",
    };
    let results = found.to().iter().map(State::to_string).collect::<Vec<_>>().join(" and ");
    match (from.fields(), found.to()) {
        _ if found.wins_at_once() => format!("{noun} {index}, which is {from}, wins at once"),
        ([], _) => format!("move token {index} from {from} to {results}"),
        (_, []) => format!("remove {noun} {index}, which is {from}"),
        ([size], [to]) if to < from => {
            let taken = to.fields().iter().fold(size.clone(), |size, left| size - left);
            format!("reduce heap {index} from {from} to {to} (take {taken})")
        }
        _ => format!("turn {noun} {index} from {from} into {results}"),
    }
}
