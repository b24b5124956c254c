//! Rules that are take-and-break games in disguise, and rules that only look like them.

use grundy::{Basis, ErrorKind, Game, Query, Solver};

use crate::common::Oracle;
use crate::random::Random;
use crate::twins::{compare, compare_play, seeds};
use crate::{solver, table, thrifty, values};

/// Only a recognised rule takes a heap past 128 bits.
fn is_recognised(rule: &str) -> bool {
    let answer = thrifty(rule, 1e-6).value(&grundy::State::heap(grundy::parse_number("10^40").unwrap()));
    !answer.is_err_and(|error| error.kind() == ErrorKind::Invalid)
}

#[test]
fn disguises_are_seen_through() {
    for (rule, game) in [
        ("n -> n - k for k in {1, 3, 4}", "subtract:1,3,4"),
        ("n -> n - 1; n -> n - 4 if n >= 4; n -> [n - 3]", "subtract:1,3,4"),
        ("n -> m for m in {n - 1, n - 3, n - 4}", "subtract:1,3,4"),
        ("n -> n - k for k in 3..min(n, 7)", "subtract:3..7"),
        ("n -> m for m in max(0, n - 7)..n - 3", "subtract:3..7"),
        ("n -> n - k for k in 1..n if 2 < k <= 7", "subtract:3..7"),
        ("n -> n - 2*k - 1 for k in 0..2", "subtract:1,3,5"),
        ("n -> n - k*k for k in 1..4 if k % 3", "subtract:1,4,16"),
        ("let s = primes(10); n -> n - p for p in s", "subtract:2,3,5,7"),
        ("n -> [a, n - k - a] for k in 1..2 for a in 0..n-k", "kayles"),
        ("n -> [a, n - k - a] for k in {1, 2} for a in 0..(n - k)/2", "kayles"),
        ("n -> [i, n - j] for i in 0..n for j in i+1..min(n, i + 2)", "kayles"),
        ("n -> [i - 1, n - i - 1] for i in 1..n-1", "0.07"),
        ("n -> n - 1 if n > 1; n -> [a, n - 1 - a] for a in 1..n-2", "officers"),
        ("n -> [] if n == 1; n -> n - 2 if n > 2; n -> [a, n - a] for a in 1..n/2", "4.12"),
        ("n -> n - 1; n -> [a, b, n - 2 - a - b] for a in 0..n for b in 0..n", "0.3F"),
        ("n -> [a, n - a] for a in 1..n-1 if 2*a != n", "grundys-game"),
        ("n -> [a, n - a] for a in 1..(n - 1)/2", "grundys-game"),
    ] {
        assert!(is_recognised(rule), "{rule}");
        let wanted = values(&mut Solver::new(game.parse().unwrap()), &[60]).unwrap();
        assert_eq!(values(&mut solver(rule), &[60]).unwrap(), wanted, "{rule}");
    }
}

#[test]
fn near_misses_take_the_general_path() {
    for rule in [
        "n -> n - k for k in 1..3; n -> n - 4 if n == 10**12",
        "n -> n - k for k in 1..3 if n < 10**30",
        "n -> n - k for k in 1..3 if n != 10**9",
        "n -> n - k for k in 1..3; n -> win if n == 10**9",
        "n -> n - k for k in 0..3",
        "n -> n - k for k in 1..n",
        "n -> [a, n - 1 - a] for a in 2..n-3",
        "n -> [a, n - 1 - a] for a in 0..n/3",
        "n -> [a, n - 1 - a] for a in 0..min(n, 10**9)",
        "n -> [a, n - 1 - a] for a in 0..n if a != 10**9",
        "n -> [2*a, n - 1 - 2*a] for a in 0..n",
        "n -> [a, n - 1 - a] for a in 1..n-2 if 2*a != n - 1",
        "n -> n - 1 - 0 * (1 / (n - 10**9))",
    ] {
        assert!(!is_recognised(rule), "{rule}");
    }
}

#[test]
fn random_disguises_and_near_misses_agree_with_the_interpreter() {
    let mut recognised = 0;
    for seed in seeds(300) {
        let random = &mut Random::new(seed);
        let rule = random.take_and_break();
        compare(&rule, &[30], random);
        compare_play(&rule, 9, random);
        recognised += u64::from(is_recognised(&rule.to_string()));
    }
    let all = seeds(300).end;
    assert!((all / 4..all * 3 / 4).contains(&recognised), "{recognised} of {all}");
}

#[test]
fn results_are_written_and_counted_as_the_rule_has_them() {
    let rule = "n -> n - 1; n -> [] if n == 1; n -> [a, n - k - a] for k in 1..2 for a in 0..n-k";
    assert!(is_recognised(rule));
    let moves = |state: &[u64]| {
        let n = state[0];
        let splits = (1..=n.min(2)).flat_map(|k| (0..=n - k).map(move |a| vec![vec![a], vec![n - k - a]]));
        splits
            .chain(n.checked_sub(1).map(|rest| vec![vec![rest]]))
            .chain((n == 1).then(Vec::new))
            .map(Some)
            .collect()
    };
    let (mut oracle, mut solver) = (Oracle::new(moves, false), solver(rule));
    for last in 1..=5 {
        let (run, heaps) = (
            solver.game().position(&format!("1..{last}")).unwrap(),
            Vec::from_iter((1..=last).map(|n| vec![n])),
        );
        oracle.check_as(&mut solver, &run, &heaps);
        let count = solver.ask(&run, Query::new().with_count(true)).unwrap();
        assert_eq!(count.winning_move_count(), Some(&oracle.winning_moves(&heaps).len().into()));
    }
}

#[test]
fn a_recognised_rule_has_the_proof_at_any_size() {
    let mut kayles = solver("n -> [a, n - k - a] for k in 1..2 for a in 0..n-k");
    let answer = kayles.solve("10^100").unwrap();
    let named = Solver::new("kayles".parse().unwrap()).solve("10^100").unwrap();
    assert_eq!((answer.basis(), answer.value()), (Basis::Period, named.value()));
    assert_eq!(answer.best_move().unwrap().to().len(), 2);
    assert!(kayles.allows(answer.best_move().unwrap()).unwrap());
    assert_eq!(kayles.legal_moves(&kayles.game().position("10^100").unwrap(), 3).unwrap().len(), 3);
}

#[test]
fn a_few_vast_takes_are_searched() {
    let answer = thrifty("n -> n - k * 10**15 for k in {1, 3, 4}", 0.01).solve("10^18+5").unwrap();
    assert_eq!(answer.value(), Some(&table("n -> n - k for k in {1, 3, 4}", &[1000])[1000].into()));
}

#[test]
fn a_field_that_never_changes_is_a_parameter() {
    let game = Game::from_rule("(n, k) -> (n - j, k) for j in {1, 2, k}", &[]).unwrap();
    let answer = Solver::new(game).solve("(10^18, 300)").unwrap();
    assert_eq!((answer.basis(), answer.value()), (Basis::Period, Some(&2u8.into())));
    assert_eq!(answer.best_move().unwrap().to()[0].fields()[1], 300u32.into());
}
