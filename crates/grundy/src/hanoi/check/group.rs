//! What one pair of brackets holds: a move, a stack, or neither.

use super::token::Token::{self, *};
use super::token::{Form, Name, Written};

/// Whether a token may stand in a tuple, which has only pegs and numbers.
pub(super) fn fits_tuple(token: Token) -> bool {
    matches!(token, Number(_) | Letter(_) | SmallA | Side(_) | Comma | Newline)
}

/// The move that these tokens make, as a tuple or as the fields of an object.
#[inline]
pub(super) fn written(tokens: &[Token]) -> Option<Written> {
    let (disc, from, to) =
        if tokens.iter().all(|&token| fits_tuple(token)) { tuple(tokens)? } else { object(tokens)? };
    Some(Written { form: Form::Bracketed, disc, label: None, from: Some(from), to })
}

fn tuple(tokens: &[Token]) -> Option<(Option<u32>, Name, Name)> {
    if tokens.windows(2).any(|pair| pair == [Comma, Comma]) {
        return None;
    }
    let mut names = tokens.iter().filter_map(|token| token.name());
    match (names.next()?, names.next()?, names.next(), names.next()) {
        (from @ Name::Number(_), to @ Name::Number(_), None, _) => Some((None, from, to)),
        (from @ Name::Letter(_), to @ Name::Letter(_), None, _) => Some((None, from, to)),
        (Name::Number(disc), from, Some(to), None) => Some((Some(disc), from, to)),
        (from, to @ Name::Letter(_), Some(Name::Number(disc)), None) => Some((Some(disc), from, to)),
        _ => None,
    }
}

fn object(tokens: &[Token]) -> Option<(Option<u32>, Name, Name)> {
    let (mut disc, mut from, mut to) = (None, None, None);
    for field in tokens.split(|token| matches!(token, Comma | Newline)) {
        let (slot, value) = match field {
            [Disc, .., Colon, value] => (&mut disc, value),
            [From | Source, .., Colon, value] => (&mut from, value),
            [To | Target, .., Colon, value] => (&mut to, value),
            [Disc | From | Source | To | Target | Plural, ..] => return None,
            _ => continue,
        };
        if slot.replace(value.name()?).is_some() {
            return None;
        }
    }
    match disc {
        None => Some((None, from?, to?)),
        Some(Name::Number(disc)) => Some((Some(disc), from?, to?)),
        Some(Name::Letter(_)) => None,
    }
}

/// Whether these tokens are different discs of the puzzle, and nothing else.
pub(super) fn are_discs<'a>(tokens: impl IntoIterator<Item = &'a Token>, discs: u32) -> bool {
    let mut numbers = Vec::new();
    for token in tokens {
        match *token {
            Number(disc) if (1..=discs).contains(&disc) => numbers.push(disc),
            Comma | Newline => {}
            _ => return false,
        }
    }
    numbers.sort_unstable();
    numbers.is_sorted_by(|smaller, larger| smaller < larger)
}
