//! Every question on every pair of small positions, under every rule, against the search.

use grundy::Budget;
use grundy::hanoi::Puzzle;

use crate::plain::{Graph, RULES, assert_solves, classic};

/// Each puzzle with each number of discs, up to the limits for three, four and five pegs.
fn small_puzzles(most_discs: [usize; 3]) -> impl Iterator<Item = (Puzzle, Graph)> {
    let puzzles = RULES.map(|rule| Puzzle::new(3, rule).unwrap()).into_iter().chain([classic(4), classic(5)]);
    puzzles.flat_map(move |puzzle| {
        (0..=most_discs[puzzle.pegs() - 3]).map(move |discs| (puzzle, Graph::new(puzzle, discs)))
    })
}

#[test]
fn distances() {
    let budget = Budget::new();
    for (puzzle, graph) in small_puzzles([5, 4, 3]) {
        for (from, distances) in graph.positions.iter().zip(graph.all_distances()) {
            for (to, expected) in graph.positions.iter().zip(distances) {
                let distance = puzzle.distance(from, to, &budget).unwrap();
                assert_eq!(*distance.moves(), expected.into(), "{puzzle:?} {from} {to}");
                assert!(distance.is_proved());
            }
        }
    }
}

#[test]
fn moves_and_the_positions_after_them() {
    for (puzzle, graph) in small_puzzles([4, 3, 2]) {
        for (from, distances) in graph.positions.iter().zip(graph.all_distances()) {
            for (to, expected) in graph.positions.iter().zip(distances) {
                assert_solves(puzzle, from, to, expected);
            }
        }
    }
}

#[test]
fn progress_on_any_shortest_way() {
    let budget = Budget::new();
    for (puzzle, graph) in small_puzzles([3, 2, 2]) {
        let distances = graph.all_distances();
        let numbered = || graph.positions.iter().enumerate();
        for ((i, from), (k, to)) in numbered().flat_map(|from| numbered().map(move |to| (from, to))) {
            for (j, position) in numbered() {
                let on_the_way = distances[i][j] + distances[j][k] == distances[i][k];
                let expected = on_the_way.then(|| distances[i][j].into());
                let progress = puzzle.progress(position, from, to, &budget).unwrap();
                assert_eq!(progress, expected, "{puzzle:?} {position} {from} {to}");
            }
        }
    }
}

#[test]
fn nearest_towers() {
    let budget = Budget::new();
    for (puzzle, graph) in small_puzzles([6, 5, 4]).filter(|(_, graph)| graph.positions.len() > 1) {
        let between_towers = (graph.positions.len() - 1) / (puzzle.pegs() - 1);
        for (from, distances) in graph.positions.iter().zip(graph.all_distances()) {
            let (moves, peg) =
                (0..puzzle.pegs()).map(|peg| (distances[peg * between_towers], peg)).min().unwrap();
            let (found, distance) = puzzle.gather(from, &budget).unwrap();
            assert_eq!((found.index(), distance.moves()), (peg, &moves.into()), "{puzzle:?} {from}");
        }
    }
}
