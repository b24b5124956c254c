//! Games written in Rust.

use grundy::{Budget, CustomGame, ErrorKind, Game, MoveList, Solver, Stop};

use crate::common::Oracle;
use crate::{solver, value, values};

struct PaperCutting;

impl CustomGame for PaperCutting {
    type State = [u64; 2];

    fn moves(&self, [w, h]: [u64; 2], moves: &mut MoveList<'_, [u64; 2]>) -> Result<(), Stop> {
        (1..w).try_for_each(|a| moves.to_sum([[a, h], [w - a, h]]))?;
        (1..h).try_for_each(|a| moves.to_sum([[w, a], [w, h - a]]))?;
        if w.min(h) == 1 && w.max(h) > 1 { moves.win() } else { Ok(()) }
    }
}

/// A game on heaps that claims never to split, and ignores every `Stop`.
struct Careless(fn(u64) -> Vec<Vec<u64>>);

impl CustomGame for Careless {
    type State = u64;

    fn moves(&self, heap: u64, moves: &mut MoveList<'_, u64>) -> Result<(), Stop> {
        self.0(heap).into_iter().for_each(|result| _ = moves.to_sum(result));
        Ok(())
    }

    fn may_split(&self) -> bool {
        false
    }
}

fn careless(moves: fn(u64) -> Vec<Vec<u64>>) -> Solver {
    Solver::new(Game::custom(Careless(moves))).with_budget(Budget::new().with_effort(0.002))
}

#[test]
fn a_custom_game_agrees_with_its_rule() {
    let rule = "(w, h) -> win if min(w, h) == 1 < max(w, h)
                (w, h) -> [(a, h), (w - a, h)] for a in 1..w/2
                (w, h) -> [(w, a), (w, h - a)] for a in 1..h/2";
    let custom = values(&mut Solver::new(Game::custom(PaperCutting)), &[30, 40]);
    assert_eq!(custom.unwrap(), values(&mut solver(rule), &[30, 40]).unwrap());
}

#[test]
fn moves_are_right_in_both_conventions() {
    let moves = |n: u64| (2..=6).filter(|_| n > 0).map(|k| vec![n / k]).collect::<Vec<_>>();
    assert_eq!(
        value(&mut careless(moves), &[10u64.pow(12)]).unwrap(),
        value(&mut solver("n -> n / k for k in 2..6 if n"), &[10u64.pow(12)]).unwrap()
    );
    for misere in [false, true] {
        let outcomes = |state: &[u64]| moves(state[0]).into_iter().map(|result| Some(vec![result])).collect();
        let (mut oracle, mut solver) = (Oracle::new(outcomes, misere), careless(moves).with_misere(misere));
        for heap in 0..60 {
            oracle.check(&mut solver, &[vec![heap]]);
            oracle.check(&mut solver, &[vec![heap], vec![13]]);
        }
    }
}

#[test]
fn mistakes_in_a_custom_game_are_errors() {
    assert_eq!(careless(|n| vec![vec![n + 1]]).solve("1").unwrap_err().kind(), ErrorKind::OutOfWork);
    assert!(careless(|n| vec![vec![n]]).solve("1").unwrap_err().to_string().contains("1 -> 1"));
    assert!(careless(|_| vec![vec![0, 0]]).solve("1").unwrap_err().to_string().contains("may_split"));
    assert!(careless(|_| vec![]).solve("2^64").unwrap_err().to_string().contains("below 2^64"));
}
