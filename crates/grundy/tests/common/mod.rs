//! A plain search of a whole game, which knows no theory, and a check of the solver against it.

use std::collections::{BTreeSet, HashMap};

use grundy::{Move, Natural, Position, Query, Solver, State, Winner};

/// A component as its numbers.
pub(crate) type Fields = Vec<u64>;

/// What replaces a component, or `None` for a win at once.
pub(crate) type Outcome = Option<Vec<Fields>>;

pub(crate) struct Oracle<F> {
    moves: F,
    misere: bool,
    known: HashMap<Vec<Fields>, bool>,
}

impl<F: Fn(&[u64]) -> Vec<Outcome>> Oracle<F> {
    pub(crate) fn new(moves: F, misere: bool) -> Self {
        Self { moves, misere, known: HashMap::new() }
    }

    /// Whether the player to move wins.
    pub(crate) fn wins(&mut self, position: &[Fields]) -> bool {
        let mut position = position.to_vec();
        position.retain(|state| !(self.moves)(state).is_empty());
        position.sort();
        if let Some(&wins) = self.known.get(&position) {
            return wins;
        }
        let wins = (self.misere && position.is_empty())
            || (0..position.len()).any(|place| {
                (self.moves)(&position[place]).iter().any(|result| self.move_wins(&position, place, result))
            });
        self.known.insert(position, wins);
        wins
    }

    fn move_wins(&mut self, position: &[Fields], place: usize, result: &Outcome) -> bool {
        result
            .as_ref()
            .is_none_or(|result| !self.wins(&[&position[..place], result, &position[place + 1..]].concat()))
    }

    /// Each distinct winning pair of a component's index, from 1, and a sorted result.
    pub(crate) fn winning_moves(&mut self, position: &[Fields]) -> BTreeSet<(u64, Outcome)> {
        let mut found = BTreeSet::new();
        for (place, state) in position.iter().enumerate() {
            for mut result in (self.moves)(state) {
                result.iter_mut().for_each(|result| result.sort());
                if self.move_wins(position, place, &result) {
                    found.insert((place as u64 + 1, result));
                }
            }
        }
        found
    }

    /// Asserts that the solver has the right winner, move, count and list for these components.
    pub(crate) fn check(&mut self, solver: &mut Solver, components: &[Fields]) {
        let position: Position =
            components.iter().map(|fields| State::tuple(fields.iter().copied())).collect();
        self.check_as(solver, &position, components);
    }

    /// The same for a position that writes the components another way, as with runs.
    pub(crate) fn check_as(&mut self, solver: &mut Solver, position: &Position, components: &[Fields]) {
        let context = format!("{} at {position}", solver.game());
        let answer = solver.ask(position, Query::new().with_all_moves(true).with_explanation(true));
        let answer = answer.unwrap_or_else(|error| panic!("{context}: {error:?}"));
        assert_eq!(answer.winner() == Winner::First, self.wins(components), "{context}");
        let wanted = self.winning_moves(components);
        let listed = answer.winning_moves().unwrap();
        assert_eq!(listed.iter().map(plain).collect::<BTreeSet<_>>(), wanted, "{context}");
        assert_eq!(listed.len(), wanted.len(), "{context}");
        assert_eq!(answer.winning_move_count(), Some(&Natural::from(wanted.len())), "{context}");
        assert_eq!(answer.best_move().is_some(), !wanted.is_empty(), "{context}");
        if let Some(best) = answer.best_move() {
            assert!(wanted.contains(&plain(best)), "{context}: {best:?}");
            assert_eq!(position.component(best.index()).as_ref(), Some(best.from()), "{context}");
            assert!(solver.allows(best).unwrap(), "{context}: {best:?}");
        }
    }
}

fn plain(found: &Move) -> (u64, Outcome) {
    let word = |number: &Natural| u64::try_from(number).unwrap();
    let mut result: Vec<Fields> =
        found.to().iter().map(|state| state.fields().iter().map(word).collect()).collect();
    result.sort();
    (word(found.index()), (!found.wins_at_once()).then_some(result))
}
