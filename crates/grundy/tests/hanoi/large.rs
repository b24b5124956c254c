//! Three pegs beyond the reach of a search, against the recurrences taken one disc at a time.

use grundy::hanoi::{MAX_DISCS, Peg, Position, Puzzle, Rule};
use grundy::{Budget, Natural};

use crate::plain::{RULES, is_legal, peg, play, random_below, random_position, tower};

/// The moves that gather a position on each peg, built up from the smallest disc.
fn gatherings(rule: Rule, position: &Position) -> [Natural; 3] {
    let mut gathering: [Natural; 3] = Default::default();
    let mut transfer: [[Natural; 3]; 3] = Default::default();
    for disc in position.pegs() {
        let with_disc = |smaller: &[Natural; 3], from: usize, to: usize| {
            if from == to {
                return smaller[to].clone();
            }
            let third = 3 - from - to;
            if is_legal(rule, &[peg(from)], 0, peg(to)) {
                &smaller[third] + 1u8 + &transfer[third][to]
            } else {
                &smaller[to] + 2u8 + &transfer[to][from] + &transfer[from][to]
            }
        };
        gathering = std::array::from_fn(|to| with_disc(&gathering, disc.index(), to));
        transfer = std::array::from_fn(|from| std::array::from_fn(|to| with_disc(&transfer[from], from, to)));
    }
    gathering
}

#[test]
fn distances_to_towers_match_the_recurrences() {
    let (mut rng, budget) = (fastrand::Rng::with_seed(2), Budget::new());
    for rule in RULES {
        let puzzle = Puzzle::new(3, rule).unwrap();
        for discs in (0..140).chain([255, 256, 257, 258, 1025, 5000]) {
            let from = random_position(&mut rng, 3, discs);
            let from_tower = gatherings(rule, &tower(1, discs));
            for (goal, expected) in gatherings(rule, &from).iter().enumerate() {
                assert_eq!(puzzle.distance(&from, &tower(goal, discs), &budget).unwrap().moves(), expected);
                let distance = puzzle.tower_distance(&discs.into(), Peg::B, peg(goal)).unwrap();
                assert_eq!(*distance.moves(), from_tower[goal]);
            }
        }
    }
}

/// Asserts that the position after `count` moves is that far along, and one legal move past the last.
fn assert_jump(puzzle: Puzzle, from: &Position, to: &Position, count: &Natural) {
    let budget = Budget::new();
    let solution = puzzle.solve(from, to, &budget).unwrap();
    let (position, step) = solution.after(count).unwrap();
    assert_eq!(puzzle.progress(&position, from, to, &budget).unwrap().as_ref(), Some(count));
    if let Some(step) = step {
        assert_eq!(play(puzzle.rule(), &solution.after(&(count - 1u8)).unwrap().0, step), position);
    }
}

#[test]
fn jumps_land_on_the_way() {
    let mut rng = fastrand::Rng::with_seed(3);
    for rule in RULES {
        let puzzle = Puzzle::new(3, rule).unwrap();
        for discs in (5..200).chain([513, 1024, 3000, 20_000]) {
            let [from, to] = [(); 2].map(|()| random_position(&mut rng, 3, discs));
            let length = puzzle.solve(&from, &to, &Budget::new()).unwrap().length();
            let anywhere = random_below(&mut rng, &(&length + 1u8));
            let early = &anywhere >> rng.usize(..discs);
            for count in [&length - &early, anywhere, early, length] {
                assert_jump(puzzle, &from, &to, &count);
            }
        }
    }
}

/// Rounded weights err exactly where a large disc moves, so jump to just there.
#[test]
fn jumps_are_exact_around_the_moves_of_large_discs() {
    let (mut rng, budget) = (fastrand::Rng::with_seed(4), Budget::new());
    for rule in RULES {
        let puzzle = Puzzle::new(3, rule).unwrap();
        for _ in 0..150 {
            let discs = rng.usize(40..700);
            let (from, to) = (tower(0, discs), tower(rng.usize(1..3), discs));
            let solution = puzzle.solve(&from, &to, &budget).unwrap();
            let (somewhere, _) = solution.after(&random_below(&mut rng, &solution.length())).unwrap();
            let small = rng.usize(1..discs);
            for peg in [Peg::A, Peg::B, Peg::C] {
                let mut pegs = somewhere.pegs().to_vec();
                pegs[..small].fill(peg);
                let Some(count) =
                    puzzle.progress(&Position::new(pegs).unwrap(), &from, &to, &budget).unwrap()
                else {
                    continue;
                };
                assert_jump(puzzle, &from, &to, &count);
                assert_jump(puzzle, &from, &to, &(count + 1u8).min(solution.length()));
            }
        }
    }
}

#[test]
fn a_million_discs_stream_without_recursion() {
    for rule in RULES {
        let (from, to) = (tower(0, 1_000_000), tower(2, 1_000_000));
        let solution = Puzzle::new(3, rule).unwrap().solve(&from, &to, &Budget::new()).unwrap();
        let end = solution.moves().take(50).fold(from, |position, step| play(rule, &position, step));
        assert!(end.pegs()[10..].iter().all(|&peg| peg == Peg::A));
    }
}

#[test]
fn too_many_discs_are_refused() {
    assert!(Position::tower(Peg::A, MAX_DISCS + 1).is_err());
    assert!(Puzzle::CLASSIC.tower_distance(&(MAX_DISCS + 1).into(), Peg::A, Peg::C).is_err());
}
