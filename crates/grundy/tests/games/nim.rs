use grundy::{Natural, Query, xor_of_run};

use crate::common::{Oracle, Outcome};
use crate::{check_runs, heaps, number, rows, solver, to};

pub(crate) fn takes(state: &[u64]) -> Vec<Outcome> {
    (0..state[0]).map(|left| to(&[left])).collect()
}

#[test]
fn small_positions_match_a_search_in_both_conventions() {
    for misere in [false, true] {
        let (mut oracle, mut solver) = (Oracle::new(takes, misere), solver("nim").with_misere(misere));
        for row in (0..=4).flat_map(|length| rows(length, 5)) {
            oracle.check(&mut solver, &heaps(row));
        }
        check_runs(&mut oracle, &mut solver, 9, 5);
    }
}

#[test]
fn the_xor_of_a_run_matches_a_loop_at_both_ends_of_a_word() {
    for base in [0, (1 << 32) - 20, u64::MAX - 40] {
        for row in rows(2, 40) {
            let (first, last) = (base + row[0], base + row[1]);
            assert_eq!(xor_of_run(first, last), (first..=last).fold(0, |xor, heap| xor ^ heap));
        }
    }
}

#[test]
fn runs_across_word_boundaries_match_their_heaps_written_out() {
    let (mut solver, mut random) = (solver("nim"), fastrand::Rng::with_seed(1));
    for _ in 0..300 {
        let first = (Natural::ONE << [6, 64, 128, 200][random.usize(..4)]) - random.u8(..40);
        let (length, other) = (random.u8(..60), random.u8(..));
        let written: String = (0..=length).map(|offset| format!(" {}", &first + offset)).collect();
        let mut ask = |text: String| {
            let position = solver.game().position(&text).unwrap();
            solver.ask(&position, Query::new().with_all_moves(true)).unwrap()
        };
        assert_eq!(ask(format!("{other} {first}..{}", &first + length)), ask(format!("{other}{written}")));
    }
}

#[test]
fn a_vast_run_is_never_expanded() {
    let mut solver = solver("nim");
    let position = solver.game().position("1..2^1000").unwrap();
    let answer = solver.ask(&position, Query::new().with_count(true)).unwrap();
    assert_eq!(answer.value(), Some(&number("2^1000")));
    assert_eq!(answer.best_move().unwrap().index(), &number("2^1000"));
    assert_eq!(answer.winning_move_count(), Some(&Natural::ONE));
}
