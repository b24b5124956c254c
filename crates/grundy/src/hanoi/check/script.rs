//! Which of the moves in lines and sentences are the solution, and which only speak of it.
//!
//! ```text
//! From: A, To: C                 a title
//! Move disk 1 from A to B ...    the solution
//! Summary: A->B, ...             a recap, which must repeat it
//! ```

use super::Context;
use super::replay::Replay;
use super::token::{Form, Spot, Written};
use crate::error::Error;

#[derive(Debug, Default)]
pub(super) struct Script {
    pub(super) replay: Replay,
    /// A first move that may only state the task. It is played if the next has the same form.
    title: Option<(Written, Spot)>,
    first: Option<Written>,
    /// The form and the line of the last move.
    last: Option<(Form, u64)>,
    recap: Option<Replay>,
    pub(super) has_terse_moves: bool,
    /// Why the moves cannot be told from what surrounds them.
    pub(super) doubt: Option<Error>,
    /// A doubt that stands unless the moves solve the puzzle.
    pub(super) spare_doubt: Option<Error>,
}

impl Script {
    pub(super) fn has_begun(&self) -> bool {
        self.last.is_some()
    }

    pub(super) fn last_line(&self) -> Option<u64> {
        self.last.map(|(_, line)| line)
    }

    /// Takes a move, and says whether it follows others as a part of the solution. It is
    /// `introduced` if prose opens its line.
    #[inline]
    pub(super) fn push(&mut self, written: Written, spot: Spot, introduced: bool, context: &Context) -> bool {
        let last = self.last.replace((written.form, spot.line));
        let Some((last_form, last_line)) = last else {
            if states_task(written, context) {
                self.title = Some((written, spot));
            } else {
                self.play(written, spot, context);
            }
            return true;
        };
        let same_form = last_form == written.form;
        if let Some((title, title_spot)) = self.title.take() {
            if !same_form {
                self.spare_doubt = Some(move_or_title(title_spot, context));
                self.play(written, spot, context);
                return false;
            }
            self.play(title, title_spot, context);
        }
        let is_apart = !same_form || spot.line > last_line + 1;
        if self.recap.is_none()
            && (introduced || is_apart && self.is_like_first(written, context))
            && self.replay.would_solve(context)
        {
            self.replay.finish(context);
            self.recap = Some(Replay::default());
        }
        if self.recap.is_some() {
            self.repeat(written, spot, context);
            return false;
        }
        if !same_form && (last_form == Form::Fields || written.form == Form::Fields) {
            self.doubt.get_or_insert_with(|| other_form(spot, context));
        }
        self.play(written, spot, context);
        true
    }

    #[inline]
    fn play(&mut self, written: Written, spot: Spot, context: &Context) {
        self.first.get_or_insert(written);
        self.has_terse_moves |= written.form != Form::Worded;
        self.replay.push(written, spot, context);
    }

    fn is_like_first(&self, written: Written, context: &Context) -> bool {
        let (from, to) = written.ends(context.first_peg);
        self.first.map(|first| first.ends(context.first_peg)).is_some_and(|(first_from, first_to)| {
            to == first_to && from.zip(first_from).is_none_or(|(one, other)| one == other)
        })
    }

    fn repeat(&mut self, written: Written, spot: Spot, context: &Context) {
        // After a recap that differs, the rest cannot matter.
        let (Some(recap), None) = (&mut self.recap, &self.doubt) else { return };
        recap.push(written, spot, context);
        if recap.count() == self.replay.count() {
            self.end_recap(context);
        }
    }

    fn end_recap(&mut self, context: &Context) {
        let Some(mut recap) = self.recap.take().filter(|_| self.doubt.is_none()) else { return };
        recap.finish(context);
        if !recap.is_solved(context) || !recap.fingerprint().is_like(self.replay.fingerprint()) {
            let message = "these moves follow a whole solution, but do not repeat it";
            self.doubt =
                Some(context.lexer.error(recap.first_spot(), message).with_help("keep only one of the two"));
            self.recap = Some(recap);
        }
    }

    /// A title that nothing follows is a move, unless the text `has_list` of moves.
    pub(super) fn finish(&mut self, has_list: bool, context: &Context) {
        if let Some((title, spot)) = self.title.take().filter(|_| !has_list) {
            self.play(title, spot, context);
        }
        self.replay.finish(context);
        self.end_recap(context);
    }
}

/// Whether this names no disc, and leads in words from where the largest starts to where it ends.
fn states_task(written: Written, context: &Context) -> bool {
    let [from, to] =
        [&context.from, &context.to].map(|position| position.pegs().last().map(|peg| peg.0.into()));
    let ends = written.ends(context.first_peg);
    matches!(written.form, Form::Spoken | Form::Fields)
        && written.disc.or(written.label).is_none()
        && (ends.0, Some(ends.1)) == (from, to)
}

fn move_or_title(spot: Spot, context: &Context) -> Error {
    context.lexer.error(spot, "this may be a move or a title").with_help(ONE_FORM)
}

fn other_form(spot: Spot, context: &Context) -> Error {
    context.lexer.error(spot, "the form of the moves changes here, so one may be a title").with_help(ONE_FORM)
}

const ONE_FORM: &str = "write all moves in one form, and a title after `#`";
