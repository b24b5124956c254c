//! The puzzle as its rules state it, and a breadth-first search of all its positions.

use std::collections::VecDeque;

use grundy::Natural;
use grundy::hanoi::{Move, Peg, Position, Puzzle, Rule};

pub(crate) const RULES: [Rule; 3] = [Rule::Classic, Rule::Linear, Rule::Cyclic];

pub(crate) fn peg(index: usize) -> Peg {
    Peg::new(index).unwrap()
}

pub(crate) fn tower(index: usize, discs: usize) -> Position {
    Position::tower(peg(index), discs).unwrap()
}

pub(crate) fn classic(pegs: usize) -> Puzzle {
    Puzzle::new(pegs, Rule::Classic).unwrap()
}

pub(crate) fn random_position(rng: &mut fastrand::Rng, pegs: usize, discs: usize) -> Position {
    Position::new((0..discs).map(|_| peg(rng.usize(..pegs))).collect()).unwrap()
}

pub(crate) fn random_below(rng: &mut fastrand::Rng, bound: &Natural) -> Natural {
    let bytes: Vec<u8> = (0..bound.to_le_bytes().len() + 8).map(|_| rng.u8(..)).collect();
    Natural::from_le_bytes(&bytes) % bound
}

pub(crate) fn is_legal(rule: Rule, pegs: &[Peg], disc: usize, to: Peg) -> bool {
    let from = pegs[disc];
    let allowed = match rule {
        Rule::Linear => from.index().abs_diff(to.index()) == 1,
        Rule::Cyclic => (from.index() + 1) % 3 == to.index(),
        _ => from != to,
    };
    allowed && pegs[..disc].iter().all(|&smaller| smaller != from && smaller != to)
}

/// Makes a move, which must be legal.
pub(crate) fn play(rule: Rule, position: &Position, step: Move) -> Position {
    let mut pegs = position.pegs().to_vec();
    assert_eq!(pegs[step.disc - 1], step.from, "{step} in {position}");
    assert!(is_legal(rule, &pegs, step.disc - 1, step.to), "{step} in {position}");
    pegs[step.disc - 1] = step.to;
    Position::new(pegs).unwrap()
}

/// All the positions of a puzzle, numbered.
pub(crate) struct Graph {
    pub(crate) positions: Vec<Position>,
    neighbours: Vec<Vec<usize>>,
}

impl Graph {
    pub(crate) fn new(puzzle: Puzzle, discs: usize) -> Self {
        let (base, weight) = (puzzle.pegs(), |disc: usize| puzzle.pegs().pow(disc as u32));
        let pegs = |number: usize| (0..discs).map(|disc| peg(number / weight(disc) % base)).collect();
        let positions: Vec<_> =
            (0..weight(discs)).map(|number| Position::new(pegs(number)).unwrap()).collect();
        let neighbours = |(number, position): (usize, &Position)| {
            let pegs = position.pegs();
            let moves = (0..discs).flat_map(|disc| (0..base).map(move |to| (disc, to)));
            let legal = moves.filter(|&(disc, to)| is_legal(puzzle.rule(), pegs, disc, peg(to)));
            legal.map(|(disc, to)| number + to * weight(disc) - pegs[disc].index() * weight(disc)).collect()
        };
        Self { neighbours: positions.iter().enumerate().map(neighbours).collect(), positions }
    }

    pub(crate) fn distances_from(&self, start: usize) -> Vec<usize> {
        let mut distances = vec![usize::MAX; self.positions.len()];
        distances[start] = 0;
        let mut queue = VecDeque::from([start]);
        while let Some(position) = queue.pop_front() {
            for &next in &self.neighbours[position] {
                if distances[next] == usize::MAX {
                    distances[next] = distances[position] + 1;
                    queue.push_back(next);
                }
            }
        }
        distances
    }

    pub(crate) fn all_distances(&self) -> Vec<Vec<usize>> {
        (0..self.positions.len()).map(|start| self.distances_from(start)).collect()
    }
}

/// Asserts that the solution is legal, reaches `to` in `length` moves, and agrees with `after`.
pub(crate) fn assert_solves(puzzle: Puzzle, from: &Position, to: &Position, length: usize) {
    let solution = puzzle.solve(from, to, &grundy::Budget::new()).unwrap();
    let context = (puzzle, from, to);
    assert_eq!((solution.length(), solution.moves().count()), (length.into(), length), "{context:?}");
    assert_eq!(solution.after(&Natural::ZERO).unwrap(), (from.clone(), None));
    let mut position = from.clone();
    for (count, step) in (1usize..).zip(solution.moves()) {
        position = play(puzzle.rule(), &position, step);
        assert_eq!(solution.after(&count.into()).unwrap(), (position.clone(), Some(step)), "{context:?}");
    }
    assert_eq!(position, *to);
    assert!(solution.after(&(length + 1).into()).is_err());
}
