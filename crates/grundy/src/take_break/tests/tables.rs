//! Codes, and the tables of each kernel.

use fastrand::Rng;

use crate::budget::Budget;
use crate::error::ErrorKind;

use super::super::from_code;
use super::{Naive, assert_same, digits, game, random_digits, subtraction, table};

#[test]
fn codes_are_read_in_every_form() {
    assert_eq!(digits("0.77"), [0, 7, 7]);
    assert_eq!(digits(".07"), [0, 0, 7]);
    assert_eq!(digits("4."), [4]);
    assert_eq!(digits("c.3f"), digits("C.3F"));
}

#[test]
fn a_bad_code_is_refused_at_its_fault() {
    let long = format!("0.{}", "7".repeat(10_001));
    let faults = [
        ("0.7G", 3..4),
        ("1.7", 0..1),
        ("40.7", 0..2),
        ("0.7.7", 3..4),
        (".", 0..1),
        ("0.é", 2..4),
        ("77", 0..2),
    ];
    for (code, span) in faults.into_iter().chain([(long.as_str(), 10_002..10_003)]) {
        let error = from_code(code).err().unwrap();
        assert_eq!((error.kind(), error.place()), (ErrorKind::Invalid, Some((code, span))));
    }
}

#[test]
fn every_short_code_matches_the_naive_mex() {
    for code in 0..4 * 256usize {
        let digits = [(code >> 8) as u8 * 4, (code >> 4) as u8 & 15, code as u8 & 15];
        let found = table(&mut *game(&digits), 80, &Budget::new());
        assert_same(&found, &Naive::new(&digits, 80).values, digits);
    }
}

#[test]
fn random_hexadecimal_codes_match_the_naive_mex() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..30 {
        let digits = random_digits(&mut rng, 6, 16);
        let found = table(&mut *game(&digits), 400, &Budget::new());
        assert_same(&found, &Naive::new(&digits, 400).values, digits);
    }
}

#[test]
fn subtraction_games_and_their_twins_match_the_naive_mex() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..200 {
        let (spread, length) = (1 << rng.u8(1..10), 1 << rng.u8(..9));
        let ranges: Vec<_> = (0..rng.u8(1..5))
            .map(|_| rng.usize(1..=spread))
            .collect::<Vec<_>>()
            .into_iter()
            .map(|least| (least, least + rng.usize(..length)))
            .collect();
        let (mut game, digits) = subtraction(&ranges);
        assert_same(&table(&mut *game, 1500, &Budget::new()), &Naive::new(&digits, 1500).values, &ranges);
        let twin = table(&mut *game.misere_twin().unwrap(), 1500, &Budget::new());
        assert_same(&twin, &Naive::misere_twin(&digits, 1500).values, &ranges);
    }
}

#[test]
fn twins_of_codes_that_never_split_match_the_naive_mex() {
    let mut rng = Rng::with_seed(3);
    for _ in 0..200 {
        let digits = random_digits(&mut rng, 20, 4);
        let twin = table(&mut *game(&digits).misere_twin().unwrap(), 1000, &Budget::new());
        assert_same(&twin, &Naive::misere_twin(&digits, 1000).values, digits);
    }
    assert!(game(&[0, 7]).misere_twin().is_none());
}

#[test]
fn values_may_outgrow_two_bytes() {
    let (mut game, _) = subtraction(&[(1, 70_000), (200_000, 200_001)]);
    let wanted: Vec<u64> = (0..=150_000).map(|heap| heap % 70_001).collect();
    assert_same(&table(&mut *game, 150_000, &Budget::new()), &wanted, "two ranges");
}

#[test]
fn a_table_past_the_memory_cap_is_refused_before_any_work() {
    let budget = Budget::new().with_max_memory(1 << 20);
    let left = budget.left();
    let error = game(&digits("0.6")).table(&[1 << 20], &budget).unwrap_err();
    assert_eq!((error.kind(), budget.left()), (ErrorKind::OutOfMemory, left));
}

#[test]
fn a_table_goes_on_from_where_the_budget_ran_out() {
    let games = [digits("0.6"), digits("0.007"), digits("0.F6"), subtraction(&[(2, 40), (90, 400)]).1];
    for (digits, last) in games.into_iter().zip([6000, 6000, 500, 6000]) {
        let mut game = game(&digits);
        let mut effort = 1e-7;
        while let Err(error) = game.table(&[last as u64], &Budget::new().with_effort(effort)) {
            assert_eq!(error.kind(), ErrorKind::OutOfWork);
            effort *= 1.2;
        }
        assert!(effort > 2e-7);
        assert_same(&table(&mut *game, last, &Budget::new()), &Naive::new(&digits, last).values, digits);
    }
}
