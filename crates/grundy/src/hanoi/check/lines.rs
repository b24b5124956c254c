//! Moves that stand in lines and sentences, as opposed to one bracketed list.
//!
//! A move is read where a clause begins. Anything else is prose, which is let pass only if it does
//! not look like a move. A line of any length is read through a window of a few tokens.

use super::Context;
use super::clause::{Clause, Doubt, Setting};
use super::phrase;
use super::script::Script;
use super::token::Token::{self, *};
use super::token::{Form, Spot, Written};
use crate::error::Error;

/// More tokens than any two moves have.
const LOOKAHEAD: usize = 64;

pub(super) const FORMS: &str =
    "write a move as `1 A B`, `A->B`, `1 3` or `Move disk 1 from A to B`, and a comment after `#`";

/// What is known of the line being read.
#[derive(Debug, Default)]
struct Line {
    begun: bool,
    heading: bool,
    /// The number of a list item whose move has not come yet.
    item: Option<u32>,
    last_move: Option<Written>,
    /// The last token lets a move begin in the middle of a sentence.
    at_pause: bool,
    /// The last tokens announce moves, as `Solution:` does.
    announced: bool,
}

/// A line that is doubtful only for where it stands, if the next line has a move.
#[derive(Debug)]
struct Stray {
    error: Error,
    line: u64,
    /// It is too short to be a remark.
    is_junk: bool,
}

#[derive(Debug, Default)]
pub(super) struct Lines {
    tokens: Vec<Token>,
    spots: Vec<Spot>,
    line: Line,
    clause: Clause,
    last_item: Option<u32>,
    /// A number alone on a line, which must be the number of moves.
    count: Option<(u32, Spot)>,
    /// A doubt that stands if another move follows, or if the moves are legal but stop short.
    gap_doubt: Option<Error>,
    /// A doubt that stands unless the moves solve the puzzle without it.
    spare_doubt: Option<Error>,
    stray: Option<Stray>,
    /// A strategy has been outlined, in steps that move several discs.
    has_plan: bool,
    pub(super) script: Script,
    /// The first sentence that is surely a move, but could not be read.
    pub(super) doubt: Option<Error>,
    /// The first garbled move that is no sentence.
    pub(super) terse_doubt: Option<Error>,
    pub(super) has_words: bool,
}

impl Lines {
    #[inline]
    pub(super) fn accept(&mut self, token: Token, spot: Spot, context: &Context) {
        self.tokens.push(token);
        self.spots.push(spot);
        if token == Newline {
            self.read(0, context);
        } else if self.tokens.len() == 16 * LOOKAHEAD {
            self.read(LOOKAHEAD, context);
        }
    }

    /// Reads until at most `keep` tokens are left.
    fn read(&mut self, keep: usize, context: &Context) {
        let mut tokens = std::mem::take(&mut self.tokens);
        let mut at = 0;
        while at + keep < tokens.len() {
            at += self.step(&tokens[at..], self.spots[at], context);
        }
        tokens.drain(..at);
        self.spots.drain(..at);
        self.tokens = tokens;
    }

    /// Reads one or more of the tokens, and says how many.
    fn step(&mut self, tokens: &[Token], spot: Spot, context: &Context) -> usize {
        if let [end @ (Newline | Period | Semicolon), ..] = tokens {
            self.end_clause(*end == Period, context);
            if *end == Newline {
                self.line = Line::default();
            }
            return 1;
        }
        let begun = std::mem::replace(&mut self.line.begun, true);
        if let Some((written, length)) = self.move_at(tokens) {
            self.take_move(written, spot, context);
            return length;
        }
        if self.clause.is_empty() {
            match *tokens {
                [Number(count), Newline] if !begun && self.is_count(count, context) => {
                    self.count = Some((count, spot));
                    return 1;
                }
                [Number(item), Period | Close(_) | Colon, ..] => return self.begin_item(item, 2),
                [Step, Number(item), ..]
                | [Verb, Number(item), Colon | Period | Close(_) | Dash | Newline, ..] => {
                    return self.begin_item(item, 2);
                }
                // The `[1]` that numbers a move.
                [Stack, ref rest @ ..]
                    if !begun
                        && phrase::parse(rest).is_some_and(|(next, _)| next.form != Form::Bracketed) =>
                {
                    return 1;
                }
                [Arrow, ref rest @ ..] if phrase::is_stack(rest) => return 1,
                [Heading, ..] => {
                    self.line.heading = true;
                    return 1;
                }
                [Comma | Open(_) | Close(_) | Dash | Then, ..] => return 1,
                [Bar | Colon | Arrow, ..] if self.line.last_move.is_none() => return 1,
                _ => {}
            }
        }
        let setting =
            Setting { pegs: context.pegs(), discs: context.discs(), last_move: self.line.last_move };
        self.clause.add(tokens, spot, &setting);
        self.has_words |= matches!(tokens[0], Word | State | Junk | Letter(_) | Pair(..));
        if !matches!(tokens[0], Open(_)) {
            self.line.at_pause = matches!(tokens[0], Comma | Colon | Then | Bar | Dash);
            self.line.announced = match tokens {
                [Answer | Verb, Colon, ..] => true,
                [Colon, ..] => self.line.announced,
                _ => false,
            };
        }
        1
    }

    fn begin_item(&mut self, item: u32, length: usize) -> usize {
        self.line.item = Some(item);
        length
    }

    fn is_count(&self, count: u32, context: &Context) -> bool {
        let (replay, read) = (&self.script.replay, self.script.replay.count());
        self.count.is_none()
            && (!self.script.has_begun() || read == count.into() && replay.is_solved(context))
    }

    /// The move that starts here, unless it is more likely something else.
    fn move_at(&self, tokens: &[Token]) -> Option<(Written, usize)> {
        let within_sentence = !self.clause.is_empty();
        if within_sentence && (!self.line.at_pause || self.clause.has_caveat()) || tokens[0] == Colon {
            return None;
        }
        let (written, length) = phrase::parse(tokens)?;
        let (last, rest) = (self.line.last_move, &tokens[length..]);
        if let Tuple { stack_like: true, .. } = tokens[length - 1] {
            let among_stacks =
                rest.iter().find(|token| !matches!(token, Comma | Bar | Tuple { .. })) == Some(&Stack);
            let after_other_form = last.is_some_and(|last| last.form != Form::Bracketed);
            let is_stack = among_stacks || after_other_form || within_sentence && !self.line.announced;
            return (!is_stack).then_some((written, length));
        }
        let another_follows = || match rest {
            [Comma | Semicolon, rest @ ..] | rest => phrase::parse(rest).is_some(),
        };
        let is_move = !within_sentence
            || self.line.announced
            || written.form == Form::Worded && written.disc.is_some() && written.from.is_some()
            || written.form != Form::Bare && (last.is_some() || another_follows());
        is_move.then_some((written, length))
    }

    fn take_move(&mut self, written: Written, spot: Spot, context: &Context) {
        let item = self.line.item.take();
        let introduced = !self.clause.is_empty() && self.line.last_move.is_none();
        self.end_clause(true, context);
        let ends = |written: Written| (written.from.map(|from| from.value()), written.to.value());
        if self.line.last_move.is_some_and(|last| last.form != written.form && ends(last) == ends(written)) {
            return;
        }
        self.line.last_move = Some(written);
        if self.is_outline() && moves_buried_disc(written, context) {
            // It is a step of the strategy only if another such step follows.
            let message = "this may be a move or a step of the strategy";
            self.gap_doubt.get_or_insert_with(|| context.lexer.error(spot, message));
            return;
        }
        self.last_item = item;
        let continues = self.script.push(written, spot, introduced, context);
        if let Some(error) = self.gap_doubt.take() {
            if continues { &mut self.doubt } else { &mut self.spare_doubt }.get_or_insert(error);
        }
        if let Some(stray) = self.stray.take().filter(|stray| continues && stray.line + 1 >= spot.line) {
            if stray.is_junk { &mut self.doubt } else { &mut self.spare_doubt }.get_or_insert(stray.error);
        }
    }

    /// Whether this is still the strategy that comes before the moves.
    fn is_outline(&self) -> bool {
        self.has_plan && !self.script.has_begun()
    }

    fn end_clause(&mut self, is_sentence: bool, context: &Context) {
        if self.clause.is_empty() {
            return;
        }
        let (clause, started) = (std::mem::take(&mut self.clause), self.script.has_begun());
        if !started && clause.is_plan() {
            self.has_plan = true;
            self.spare_doubt = self.spare_doubt.take().or(self.gap_doubt.take());
        }
        let next_item = self.last_item.and_then(|item| item.checked_add(1));
        let fills_next_item = self.line.item.take().is_some_and(|item| Some(item) == next_item);
        let doubt = match clause.doubt(self.line.heading, started) {
            None | Some(Doubt::Mention) if fills_next_item => Some(Doubt::Faint),
            doubt => doubt,
        };
        let (line, error) = (clause.spot.line, || unreadable(clause.spot, context));
        let interrupts =
            self.script.last_line() == Some(line - 1) && !self.line.heading && clause.is_unexplained();
        if doubt == Some(Doubt::Mention) && self.script.replay.first_illegal.is_none() {
            self.spare_doubt.get_or_insert_with(error);
        }
        let slot = match doubt {
            None | Some(Doubt::Mention) if interrupts && (self.script.has_terse_moves || !is_sentence) => {
                let is_junk = clause.is_short() && !is_sentence;
                return self.stray = Some(Stray { error: error(), line, is_junk });
            }
            None | Some(Doubt::Mention) => return,
            Some(Doubt::Faint) if !started => {
                return self.stray = Some(Stray { error: error(), line, is_junk: false });
            }
            Some(Doubt::Narrative) if !started || self.line.last_move.is_some() => &mut self.spare_doubt,
            Some(Doubt::Faint | Doubt::Narrative) => &mut self.gap_doubt,
            Some(Doubt::Worded) if self.is_outline() => &mut self.spare_doubt,
            Some(Doubt::Worded) => &mut self.doubt,
            Some(Doubt::Terse) => &mut self.terse_doubt,
        };
        slot.get_or_insert_with(error);
    }

    /// Settles what waited for the end of the text.
    pub(super) fn finish(&mut self, has_list: bool, context: &Context) {
        self.script.finish(has_list, context);
        self.doubt = self.doubt.take().or(self.script.doubt.take());
        let replay = &self.script.replay;
        if !replay.is_solved(context) {
            let gap_doubt = self.gap_doubt.take().filter(|_| replay.first_illegal.is_none());
            let spare_doubt = self.script.spare_doubt.take().or(self.spare_doubt.take());
            self.doubt = self.doubt.take().or(spare_doubt).or(gap_doubt);
        }
        let read = replay.count();
        if let Some((count, spot)) = self.count.filter(|&(count, _)| read != count.into()) {
            let message = format!("this gives the number of moves as {count}, but there are {read}");
            self.doubt.get_or_insert_with(|| context.lexer.error(spot, message));
        }
    }
}

/// Whether this moves the largest disc, which at the start lies under the next.
fn moves_buried_disc(written: Written, context: &Context) -> bool {
    written.disc == Some(context.discs())
        && matches!(context.from.pegs(), [.., next, largest] if next == largest)
}

fn unreadable(spot: Spot, context: &Context) -> Error {
    context.lexer.error(spot, "this looks like a move, but cannot be read as one").with_help(FORMS)
}
