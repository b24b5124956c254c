//! Text that is not a move: is it mere prose, or a move that could not be read?

use super::phrase;
use super::token::Token::{self, *};
use super::token::{Name, Spot, Written};

/// How much a stretch of text looks like a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Doubt {
    /// It names a peg or a disc, and does not just tell how things stand.
    Mention,
    /// It has a little of the look of a move.
    Faint,
    /// A sentence that tells of a move, perhaps only to explain it.
    Narrative,
    /// An order to move something.
    Worded,
    /// Pegs and numbers, with nothing to explain them.
    Terse,
}

/// What the text around a clause says about it.
pub(super) struct Setting {
    pub(super) pegs: usize,
    pub(super) discs: u32,
    /// The last move on this line, which the clause may restate.
    pub(super) last_move: Option<Written>,
}

impl Setting {
    fn restates(&self, name: Name) -> bool {
        let same = |known: Name| known.value() == name.value();
        self.last_move.is_some_and(|last| same(last.to) || last.from.is_some_and(same))
    }
}

/// What has been noticed in the tokens since the last move or full stop.
#[derive(Debug, Default)]
pub(super) struct Clause {
    pub(super) spot: Spot,
    length: usize,
    /// It opens with a verb of moving.
    imperative: bool,
    /// It opens with a number.
    numeric: bool,
    /// It opens as a terse move does, as in `2 A` or `A ->`.
    broken: bool,
    /// How many pegs and numbers it has.
    symbols: usize,
    /// How many tokens it has that no terse move would.
    words: usize,
    names_disc: bool,
    /// How many pegs it speaks of, apart from those that label a stack or restate the last move.
    pegs: usize,
    /// It has a word that is not known, and so may be a verb of moving.
    has_unknown_word: bool,
    /// It tells how things stand, as in "disc 2 is on C".
    stative: bool,
    /// It has a word for discs, or a "from".
    on_topic: bool,
    /// It says that something goes to or from a peg.
    directed: bool,
    /// It has both ends of a move, and how many of those have an arrow or brackets.
    route: bool,
    terse_routes: usize,
    /// It speaks of several discs or moves, or of all.
    general: bool,
    whole_tower: bool,
    caveat: bool,
    labelled: bool,
    elides: bool,
    ends_with_colon: bool,
}

impl Clause {
    pub(super) fn is_empty(&self) -> bool {
        self.length == 0
    }

    pub(super) fn has_caveat(&self) -> bool {
        self.caveat
    }

    /// Whether nothing marks it as a note on the position, or as a title.
    pub(super) fn is_unexplained(&self) -> bool {
        !self.labelled && !self.general && self.words > 0
    }

    /// Whether it sends some of the discs somewhere, as a step of a strategy does.
    pub(super) fn is_plan(&self) -> bool {
        self.general && self.directed && !self.whole_tower && (self.imperative || !self.ends_with_colon)
    }

    pub(super) fn is_short(&self) -> bool {
        self.length <= 3
    }

    /// Takes in the first of `tokens`; the others follow it on its line.
    pub(super) fn add(&mut self, tokens: &[Token], spot: Spot, setting: &Setting) {
        let first = tokens[0];
        if self.is_empty() {
            self.spot = spot;
            // In `Move 4 is the key`, the word is a noun.
            self.imperative =
                first == Verb && !matches!(tokens, [_, Number(_), Word | State, Word | State, ..]);
            self.numeric = matches!(first, Number(_));
            self.broken = matches!(
                tokens,
                [Number(_), Letter(_) | Arrow, ..] | [Letter(_) | SmallA, Arrow, ..] | [Letter(_), To, ..]
            );
        }
        self.length += 1;
        self.ends_with_colon = first == Colon;
        match first {
            Number(_) | Junk => self.symbols += 1,
            SmallA => self.symbols += usize::from(phrase::peg(tokens).is_some()),
            Letter(peg) => self.symbols += usize::from(peg.index() < setting.pegs),
            Arrow | Dash | Comma | Open(_) | Close(_) | Pair(..) | Rod | Spare | From | To => {}
            // The cells after a move in a table may hold anything.
            Bar => self.words += 2 * usize::from(setting.last_move.is_some()),
            Ellipsis => self.elides = true,
            _ => self.words += 1,
        }
        match tokens {
            [Disc, Number(_), ..] | [Disc, Colon, Number(_), ..] => self.names_disc = true,
            [Sized(_), Disc, ..] => self.names_disc = true,
            [Disc | From, ..] => self.on_topic = true,
            [Number(count), Plural, ..] => self.whole_tower |= *count == setting.discs,
            [All, ..] | [Rod, From | Word | State, ..] => (self.general, self.whole_tower) = (true, true),
            [Plural, ..] => (self.general, self.on_topic) = (true, true),
            [Answer, ..] | [Number(_), Disc, ..] => self.general = true,
            [Caveat, ..] => self.caveat = true,
            // In "is dropped on C", something happens.
            [State, Word | Verb, ..] | [State, Then, Word | Verb, ..] => {}
            [State, ..] => self.stative = true,
            [Word, ..] => self.has_unknown_word = true,
            [Colon | Stack | Tuple { stack_like: true, .. } | Bar, ..] => self.labelled = true,
            _ => {}
        }
        self.count_pegs(tokens, setting);
        self.look_for_route(tokens, setting);
    }

    fn count_pegs(&mut self, tokens: &[Token], setting: &Setting) {
        let (name, after) = match *tokens {
            [Pair(one, other), ..] if one.max(other).index() < setting.pegs => return self.pegs += 2,
            [Letter(peg), after, ..] if peg.index() < setting.pegs => (Name::Letter(peg), after),
            [Rod | On, Number(number), after, ..] => (Name::Number(number), after),
            _ => return,
        };
        let labels_stack = matches!(after, Colon | Bar | Number(_) | Open(_) | Stack | Tuple { .. });
        self.pegs += usize::from(!labels_stack && !setting.restates(name));
    }

    fn look_for_route(&mut self, tokens: &[Token], setting: &Setting) {
        let exists = |name: Name| name.value() as usize <= setting.pegs;
        let is_new =
            |to: Name| exists(to) && setting.last_move.is_none_or(|last| last.to.value() != to.value());
        match tokens {
            [Tuple { written, stack_like: false }, ..] if is_new(written.to) => {
                self.route = true;
                self.terse_routes += 1;
            }
            [Number(_), Letter(from), Letter(to), ..] if from.max(to).index() < setting.pegs => {
                (self.route, self.directed, self.names_disc) = (true, true, true);
            }
            [To | From | Arrow, rest @ ..] => {
                let Some((peg, after)) = phrase::peg(rest) else { return };
                self.directed |= !setting.restates(peg);
                // `A -> B, then to C` goes on moving.
                self.route |= self.length == 1 && setting.last_move.is_some() && !setting.restates(peg);
                if let (From, [To, rest @ ..]) = (tokens[0], after) {
                    self.route |= phrase::peg(rest).is_some_and(|(to, _)| is_new(to));
                }
            }
            _ => {
                let Some((from, [joint @ (Arrow | To), rest @ ..])) = phrase::peg(tokens) else {
                    return;
                };
                let is_range = *joint == To && matches!(tokens[0], Number(_));
                if !is_range && exists(from) && phrase::peg(rest).is_some_and(|(to, _)| is_new(to)) {
                    self.route = true;
                    self.terse_routes += usize::from(*joint == Arrow && tokens[0].name().is_some());
                }
            }
        }
    }

    /// `heading` says that the line is a Markdown heading, and `started` that a move has been read.
    pub(super) fn doubt(&self, heading: bool, started: bool) -> Option<Doubt> {
        if self.broken || self.symbols > 0 && self.words == 0 {
            return Some(Doubt::Terse);
        }
        if self.terse_routes > 1 {
            return Some(Doubt::Worded);
        }
        let told = if self.imperative || self.words < 3 { Doubt::Worded } else { Doubt::Narrative };
        if self.names_disc && (self.route || self.imperative || self.directed && !self.general) {
            return Some(told);
        }
        let is_title = (heading || self.ends_with_colon) && (self.general || !self.imperative || !self.route);
        if is_title || self.whole_tower && !started {
            return None;
        }
        if self.route && !self.general
            || self.imperative && (self.directed || self.symbols > 0 && !self.labelled)
        {
            return Some(told);
        }
        let is_row = self.numeric && self.length <= 4 || self.symbols > 1 && self.words == 1;
        let garbled_row = is_row && !self.general && !self.labelled;
        if self.elides || garbled_row || self.imperative && self.on_topic {
            return Some(Doubt::Faint);
        }
        self.doubt_of_unknown_verb(started)
    }

    /// No list has every verb of moving, so "Swap A and B" is judged by what it names.
    fn doubt_of_unknown_verb(&self, started: bool) -> Option<Doubt> {
        if self.stative || !self.has_unknown_word {
            return None;
        }
        match self.pegs + usize::from(self.names_disc) {
            0 => None,
            2.. if !self.general && (started || self.names_disc) => Some(Doubt::Narrative),
            2.. if !self.general => Some(Doubt::Faint),
            _ => started.then_some(Doubt::Mention),
        }
    }
}
