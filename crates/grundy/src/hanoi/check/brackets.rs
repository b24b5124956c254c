//! Picks bracketed lists of moves out of the text, and hands everything else on to [`Lines`].
//!
//! `[[3,2,1],[],[]]` starts as a list of moves does, so a list is held back until it has more
//! entries than there are pegs. One with a stack for each peg and no disc twice is a position.

use super::Context;
use super::group;
use super::lines::Lines;
use super::replay::{Fingerprint, Replay};
use super::token::Token::{self, *};
use super::token::{Spot, Written};
use crate::error::Error;

/// The most tokens in a JSON object that is a move.
const LONGEST_OBJECT: usize = 96;

const NO_ENTRY: &str = "expected another move or the end of the list";

/// A list whose closing bracket has not come yet.
#[derive(Debug)]
struct OpenList {
    spot: Spot,
    /// The first entries, while they may still be stacks.
    held: Option<Vec<(Vec<Token>, Spot)>>,
    fingerprint: Fingerprint,
    /// It trails off in `...` after a few entries, as an example of the format does.
    is_example: bool,
}

#[derive(Debug, Default)]
pub(super) struct Brackets {
    /// An innermost opening bracket and what has followed it, while that may be a move or a stack.
    group: Vec<Token>,
    spots: Vec<Spot>,
    /// The bracket just before that one, if it may open a list.
    outer: Option<(Token, Spot)>,
    list: Option<OpenList>,
    /// The moves of the first list. Any later one must be the same.
    pub(super) replay: Replay,
    error: Option<Error>,
    /// An error that stands unless moves other than the example solve the puzzle.
    example_doubt: Option<Error>,
    closed_lists: usize,
    pub(super) lines: Lines,
}

impl Brackets {
    #[inline]
    pub(super) fn accept(&mut self, token: Token, spot: Spot, context: &Context) {
        match (self.group.first(), token) {
            (None, Open(_)) => self.extend_group(token, spot),
            (None, _) if self.list.is_none() => self.lines.accept(token, spot, context),
            (None, Comma | Newline) => {}
            (None, Close(_)) => self.close_list(context),
            (None, Ellipsis) if let Some(OpenList { held: Some(_), is_example, .. }) = &mut self.list => {
                *is_example = true;
                self.example_doubt.get_or_insert_with(|| context.lexer.error(spot, NO_ENTRY));
            }
            (None, _) => self.fail(NO_ENTRY, spot, context),
            (Some(&Open(opened)), Close(closed)) if opened == closed => {
                self.close_group(token, spot, context)
            }
            (Some(&outer), Open(_)) if self.list.is_none() => {
                let bare = self.group[1..].iter().all(|&token| token == Newline);
                let opens_list = bare && (outer == Open(b'[') || outer == token);
                let outer = opens_list.then(|| (outer, self.spots[0]));
                self.group.truncate(if opens_list { 0 } else { usize::MAX });
                self.release(context);
                self.outer = outer;
                self.extend_group(token, spot);
            }
            (Some(Open(b'{')), _) if self.group.len() < LONGEST_OBJECT => self.extend_group(token, spot),
            _ if group::fits_tuple(token)
                && self.group.len() < LONGEST_OBJECT + 3 * context.discs() as usize =>
            {
                self.extend_group(token, spot);
            }
            _ if self.list.is_some() || self.in_first_entry() => {
                self.fail("expected a disc or a peg", spot, context)
            }
            _ => {
                self.release(context);
                self.lines.accept(token, spot, context);
            }
        }
    }

    /// Whether the text has got as far as `[[1`, which is surely meant as a list.
    fn in_first_entry(&self) -> bool {
        matches!((self.outer, &self.group[..]), (Some((Open(b'['), _)), [_, Number(_), ..]))
    }

    fn extend_group(&mut self, token: Token, spot: Spot) {
        self.group.push(token);
        self.spots.push(spot);
    }

    /// Hands on as plain text what was taken for the start of a group.
    fn release(&mut self, context: &Context) {
        let group = self.group.drain(..).zip(self.spots.drain(..));
        for (token, spot) in self.outer.take().into_iter().chain(group) {
            self.lines.accept(token, spot, context);
        }
    }

    fn close_group(&mut self, close: Token, close_spot: Spot, context: &Context) {
        let (inside, spot) = (&self.group[1..], self.spots[0]);
        let written = group::written(inside);
        let is_entry =
            written.is_some() || inside.iter().all(|token| matches!(token, Number(_) | Comma | Newline));
        if is_entry && let Some((_, spot)) = self.outer.take() {
            self.list = Some(OpenList {
                spot,
                held: Some(Vec::new()),
                fingerprint: Fingerprint::default(),
                is_example: false,
            });
        }
        match &mut self.list {
            Some(OpenList { is_example: true, .. }) => {}
            Some(OpenList { held: Some(held), .. }) if held.len() < context.pegs() => {
                held.push((inside.to_vec(), spot))
            }
            Some(_) => {
                self.replay_held(context);
                self.replay_entry(written, spot, context);
            }
            None => {
                let stack_like = group::are_discs(inside, context.discs());
                let token = match written {
                    Some(written) => Tuple { written, stack_like },
                    None if stack_like && close == Close(b'[') => Stack,
                    None => {
                        self.release(context);
                        close
                    }
                };
                self.lines.accept(token, if token == close { close_spot } else { spot }, context);
            }
        }
        self.group.clear();
        self.spots.clear();
    }

    fn replay_held(&mut self, context: &Context) {
        for (entry, spot) in self.list.as_mut().and_then(|list| list.held.take()).into_iter().flatten() {
            self.replay_entry(group::written(&entry), spot, context);
        }
    }

    fn replay_entry(&mut self, written: Option<Written>, spot: Spot, context: &Context) {
        let (Some(written), Some(list)) = (written, &mut self.list) else {
            return self.fail("expected a move: [disc, from, to] or [from, to]", spot, context);
        };
        list.fingerprint.add(written);
        if self.closed_lists == 0 {
            self.replay.push(written, spot, context);
        }
    }

    fn close_list(&mut self, context: &Context) {
        if self.list.take_if(|list| list.is_example).is_some() {
            return;
        }
        if let Some(OpenList { held: Some(held), spot, .. }) = &self.list
            && held.len() == context.pegs()
            && group::are_discs(held.iter().flat_map(|(stack, _)| stack), context.discs())
        {
            self.lines.accept(Stack, *spot, context);
            self.list = None;
            return;
        }
        self.replay_held(context);
        self.closed_lists += 1;
        if let Some(list) = self.list.take().filter(|list| list.fingerprint != self.replay.fingerprint()) {
            let message =
                format!("this list of moves differs from the one on line {}", self.replay.first_spot().line);
            self.error.get_or_insert_with(|| {
                context.lexer.error(list.spot, message).with_help("keep only one list")
            });
        }
    }

    fn fail(&mut self, message: &str, spot: Spot, context: &Context) {
        self.error.get_or_insert_with(|| context.lexer.error(spot, message));
    }

    /// An error that stands whatever else the text holds.
    pub(super) fn sure_error(&self) -> Option<&Error> {
        [&self.replay.unknown_peg, &self.error, &self.lines.terse_doubt].into_iter().flatten().next()
    }

    /// Settles what waited for the end of the text.
    pub(super) fn finish(&mut self, context: &Context) {
        if let Some(list) = self.list.take() {
            self.fail("this list is never closed", list.spot, context);
        }
        self.release(context);
        let has_list = self.replay.count() > 0;
        self.lines.finish(has_list, context);
        let answer = if has_list { &self.replay } else { &self.lines.script.replay };
        if answer.count() == 0 || !answer.is_solved(context) {
            self.error = self.error.take().or(self.example_doubt.take());
        }
    }
}
