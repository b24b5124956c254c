//! Replaying a solution that a person, a program or a language model wrote.
//!
//! ```text
//! bytes ─► lexer ─► brackets ─┬─► a list of moves ──────────────────────► replay
//!                             └─► lines ─┬─► phrase: a move ─► script ──► replay
//!                                        └─► clause: prose, or an error
//! ```
//! Time is linear in the text, and memory does not grow with it.

mod brackets;
mod clause;
mod group;
mod lexer;
mod lines;
mod phrase;
mod replay;
mod report;
mod script;
mod token;

use super::peg::Peg;
use super::position::Position;
use super::puzzle::Puzzle;
use super::solution::Distance;
use crate::budget::Budget;
use crate::error::{Error, Result};
use brackets::Brackets;
use lexer::Lexer;
use replay::Replay;
pub use report::{IllegalMove, Report};
use token::Token;

/// The most text that is held at once, however much is pushed.
const PIECE: usize = 1 << 16;

/// Reads moves from text that arrives in pieces, and plays them.
///
/// It reads `1 A B`, `A->B`, `1 3`, `Move disk 1 from Peg 1 to Peg 3.` and `[[1,0,2], ...]`, amid
/// numbering, Markdown, comments and prose. What looks like a move but cannot be read is an error
/// that names its line; it is never skipped. Pegs count from 0 in brackets and from 1 elsewhere.
///
/// ```
/// use grundy::Budget;
/// use grundy::hanoi::{Checker, Puzzle};
///
/// let mut checker = Checker::new(Puzzle::CLASSIC, "AA".parse()?, "CC".parse()?)?.with_first_peg(1);
/// checker.push(b"Here you are: moves = [[1, 1, 2], [2, 1,")?;
/// checker.push(b" 3], [1, 2, 3]]. That makes 3 moves.")?;
/// let report = checker.finish(&Budget::new())?;
/// assert_eq!((report.is_optimal(), report.excess()), (Some(true), Some(0)));
/// assert_eq!(report.shortest().unwrap().unwrap().to_string(), "3");
/// # Ok::<(), grundy::Error>(())
/// ```
#[derive(Debug)]
pub struct Checker {
    context: Context,
    text: Brackets,
    /// Comments are read apart, and count only if the rest of the text has no moves.
    comments: Brackets,
}

/// What every stage of the reading may consult.
#[derive(Debug)]
struct Context {
    puzzle: Puzzle,
    from: Position,
    to: Position,
    first_peg: Option<u32>,
    lexer: Lexer,
}

impl Context {
    fn pegs(&self) -> usize {
        self.puzzle.pegs()
    }

    fn discs(&self) -> u32 {
        self.from.discs() as u32
    }
}

impl Checker {
    /// Starts at `from`, with `to` as the goal.
    pub fn new(puzzle: Puzzle, from: Position, to: Position) -> Result<Self> {
        puzzle.admit_pair(&from, &to)?;
        let lexer = Lexer::new(puzzle.pegs(), from.discs() as u32);
        let context = Context { puzzle, from, to, first_peg: None, lexer };
        Ok(Self { context, text: Brackets::default(), comments: Brackets::default() })
    }

    /// Takes this number to mean peg A, in every form of move.
    #[must_use]
    pub fn with_first_peg(mut self, number: u32) -> Self {
        self.context.first_peg = Some(number);
        self
    }

    /// Reads more UTF-8 text, which may be cut anywhere. Some errors wait until [`Self::finish`].
    pub fn push(&mut self, text: &[u8]) -> Result<()> {
        for piece in text.chunks(PIECE) {
            self.context.lexer.feed(piece);
            self.read()?;
        }
        Ok(())
    }

    fn read(&mut self) -> Result<()> {
        let mut commented = true;
        while let Some((token, spot)) = self.context.lexer.next()? {
            let in_comment = self.context.lexer.in_comment();
            if in_comment || commented && token == Token::Newline {
                self.comments.accept(token, spot, &self.context);
                commented = in_comment;
            }
            if !in_comment {
                self.text.accept(token, spot, &self.context);
            }
        }
        self.text.sure_error().map_or(Ok(()), |error| Err(error.clone()))
    }

    /// Ends the text and gives the verdict. A distance that is out of reach is no error here.
    pub fn finish(mut self, budget: &Budget) -> Result<Report> {
        self.context.lexer.end();
        self.read()?;
        self.context.lexer.ensure_closed()?;
        let Self { context, mut text, mut comments } = self;
        text.finish(&context);
        comments.finish(&context);
        let has_moves = |reader: &Brackets| reader.replay.count() + reader.lines.script.replay.count() > 0;
        let is_bare = !has_moves(&text) && text.sure_error().is_none() && text.lines.doubt.is_none();
        let (replay, overriding_list) =
            choose(if is_bare && has_moves(&comments) { comments } else { text }, &context)?;

        budget.refill();
        let position = replay.position(&context);
        let solved = replay.is_solved(&context);
        Ok(Report {
            moves: replay.count(),
            remaining: distance_to_goal(position, &context, budget),
            shortest: solved.then(|| distance_to_goal(context.from.pegs(), &context, budget)),
            position: Position(position.to_vec()),
            first_illegal: replay.first_illegal,
            first_peg: replay.first_peg,
            overriding_list,
        })
    }
}

/// The moves that are the text's answer, and the line of the list if that overrides other moves.
///
/// A list is the answer if there is one, since the sentences around it explain it. But terse moves
/// are no explanation, nor are moves that plainly go on after the list.
fn choose(reader: Brackets, context: &Context) -> Result<(Replay, Option<u64>)> {
    if let Some(error) = reader.sure_error() {
        return Err(error.clone());
    }
    let Brackets { replay: list, mut lines, .. } = reader;
    if list.count() == 0 {
        return match lines.script.replay.unknown_peg.take().or(lines.doubt) {
            Some(error) => Err(error),
            None if lines.script.replay.count() == 0 && lines.has_words && context.from != context.to => {
                Err(Error::invalid("the text has no moves").with_help(lines::FORMS))
            }
            None => Ok((lines.script.replay, None)),
        };
    }
    let (loose, list_spot) = (&lines.script.replay, list.first_spot());
    let differs = loose.count() > 0 && !loose.fingerprint().is_like(list.fingerprint());
    let goes_on = lines.doubt.is_none() && loose.first_spot().byte > list_spot.byte;
    if differs && (lines.script.has_terse_moves || goes_on) {
        let message = format!("these moves differ from the list on line {}", list_spot.line);
        return Err(context.lexer.error(loose.first_spot(), message).with_help("keep only one of the two"));
    }
    Ok((list, (differs || lines.doubt.is_some()).then_some(list_spot.line)))
}

/// The distance, with a modest search to settle it if it rests on a conjecture.
fn distance_to_goal(from: &[Peg], context: &Context, budget: &Budget) -> Result<Distance> {
    let (puzzle, to) = (context.puzzle, context.to.pegs());
    let mut distance = puzzle.measure(from, to, budget)?;
    distance.proved = distance.proved || puzzle.confirms(&distance.moves, from, to, budget);
    Ok(distance)
}
