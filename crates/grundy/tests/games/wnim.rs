use grundy::{Game, Natural, Solver, State};

use crate::common::{Oracle, Outcome};
use crate::{check_runs, heaps, number, rows, solver};

const DIVISOR_SETS: [&[u64]; 8] = [&[], &[1], &[2], &[2, 3], &[4, 6], &[3, 3, 9], &[5, 7], &[4, 6, 9, 10]];

fn wnim(divisors: &[u64]) -> Solver {
    Solver::new(Game::wnim(divisors.iter().copied()).unwrap())
}

fn moves(divisors: &[u64], state: &[u64]) -> Vec<Outcome> {
    let wins = state[0] > 0 && divisors.iter().any(|&divisor| state[0].is_multiple_of(divisor));
    crate::nim::takes(state).into_iter().chain(wins.then_some(None)).collect()
}

#[test]
fn small_positions_match_a_search_in_both_conventions() {
    for (divisors, misere) in DIVISOR_SETS.into_iter().flat_map(|set| [(set, false), (set, true)]) {
        let mut oracle = Oracle::new(|state: &[u64]| moves(divisors, state), misere);
        let mut solver = wnim(divisors).with_misere(misere);
        for row in (1..=3).flat_map(|length| rows(length, 8)) {
            oracle.check(&mut solver, &heaps(row));
        }
        check_runs(&mut oracle, &mut solver, 9, 4);
    }
}

#[test]
fn inclusion_exclusion_and_the_sieve_match_a_count() {
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..60 {
        let divisors: Vec<u64> = (0..random.usize(..14)).map(|_| random.u64(2..80)).collect();
        let mut solver = wnim(&divisors);
        let table: Vec<_> = solver.table(&[1500]).unwrap().values().collect();
        let mut count = 0;
        for heap in 1..=1500u64 {
            let wins = divisors.iter().any(|&divisor| heap.is_multiple_of(divisor));
            count += u64::from(!wins);
            let wanted = (!wins).then_some(count);
            assert_eq!(table[heap as usize], wanted, "{divisors:?} at {heap}");
            assert_eq!(solver.value(&State::heap(heap)).unwrap(), wanted.map(Natural::from));
        }
    }
}

#[test]
fn vast_heaps_follow_the_period_of_the_divisors_and_have_moves() {
    // 4, 6 and 35 leave the same count of non-multiples in each block of 420.
    let mut solver = wnim(&[4, 6, 35]);
    let per_block = (1..=420).filter(|n| n % 4 > 0 && n % 6 > 0 && n % 35 > 0).count();
    for blocks in ["2^55", "2^64", "10^100"].map(number) {
        let heap = &blocks * 420u16 + 1u8;
        assert_eq!(solver.value(&State::heap(heap.clone())).unwrap(), Some(&blocks * per_block + 1u8));
        let smaller = (&blocks / 3u8) * 420u16 + 11u8;
        let answer = solver.solve(&format!("{heap} {smaller}")).unwrap();
        assert_eq!(answer.best_move().unwrap().to(), [State::heap(smaller)]);
    }
}

#[test]
fn an_lcm_far_past_a_word_is_no_trouble() {
    let mut solver = solver("wnim:997,991,983,977,971,967,953,947,941,937");
    assert_eq!(solver.solve("123456789 314159265 368713945").unwrap().value(), Some(&Natural::ZERO));
}
