//! The choice between table and search, and what each costs. Costs are counted work, never time.

use grundy::{Budget, Move, State, Winner};

use crate::{mex, solver, table, thrifty, value, values};

#[test]
fn a_huge_state_with_few_successors_is_exact() {
    assert_eq!(
        value(&mut thrifty("n -> n / k for k in 2..6 if n > 0", 0.01), &[10u64.pow(18)]).unwrap(),
        Some(3)
    );
    assert_eq!(
        value(&mut thrifty("n -> d for d in divisors(n) if d < n", 0.01), &[10u64.pow(18)]).unwrap(),
        Some(36)
    );
}

#[test]
fn a_table_that_cannot_finish_leaves_the_budget_to_the_search() {
    let rule = "n -> n - 5000*k for k in 1..min(n, 200) if gcd(n, k) < 999";
    assert_eq!(value(&mut thrifty(rule, 0.03), &[10_000_000]).unwrap(), Some(2000 % 201));
}

#[test]
fn a_long_chain_needs_no_recursion() {
    assert_eq!(value(&mut solver("(n, t) -> (n - 1, 1 - t)"), &[300_001, 0]).unwrap(), Some(1));
    assert_eq!(value(&mut solver("n -> n + 10**9 if n < 10**14"), &[0]).unwrap(), Some(0));
}

#[test]
fn faults_in_states_that_cannot_be_reached_do_not_matter() {
    for fault in ["n -> 1 / (n - 100) if n == 100", "n -> n if n == 100", "n -> n + 2 if n % 2 == 0"] {
        let mut solver = thrifty(&format!("n -> n - 2*k for k in 1..n; {fault}"), 0.1);
        assert_eq!(value(&mut solver, &[3001]).unwrap(), Some(1500), "{fault}");
    }
    let mut solver = solver("n -> n - k for k in 1..n-1 if 1 / n >= 0; n -> 1 % n - 9");
    assert!(solver.table(&[10]).is_err());
    assert_eq!(value(&mut solver, &[2000]).unwrap(), Some(1999));
}

#[test]
fn a_win_ends_the_state_before_its_other_moves_are_tried() {
    assert_eq!(
        values(&mut solver("n -> n - 1 + 0 / (n - 2); n -> win if n == 2"), &[3]).unwrap(),
        [Some(0), Some(1), None, Some(0)]
    );
    assert_eq!(
        value(&mut thrifty("n -> n + 1; n -> win for k in 1..n if 3*k == n", 1e-5), &[10u64.pow(18)])
            .unwrap(),
        Some(1)
    );
}

#[test]
fn copies_are_valued_by_their_parity() {
    let mut solver = thrifty("n -> [1] * (n - 1) if n > 1; n -> 0 if n == 1 or n == 10**18 + 1", 0.001);
    assert_eq!(value(&mut solver, &[10u64.pow(18)]).unwrap(), Some(0));
    // Of two winning moves, the one that can be written down is given.
    assert_eq!(solver.solve("10^18+1").unwrap().best_move().unwrap().to(), [State::heap(0u8)]);
}

/// Reading every option of these would take a hundred times the budget.
#[test]
fn runs_of_options_cost_a_logarithm() {
    const HEAP: u64 = 100_000;
    for runs in [
        "n -> n - k for k in 1..n/2",
        "n -> n - k for k in 1..n; n -> win if n % 7 == 3",
        "n -> n - k for k in 1..n/4; n -> m for m in n/4..n/2-1; n -> n / 9 if n",
        "n -> n - k for k in 1..n / (n % 3 + 1)",
        "n -> n - 3*k for k in 1..n if 9*k > n",
        "n -> m for m in 0..n if m*m >= n and m < n",
    ] {
        assert!(value(&mut thrifty(runs, 0.04), &[HEAP]).is_ok(), "{runs}");
    }
    let halves = table("n -> n - k for k in 1..n/2", &[HEAP]);
    assert!((0..=HEAP as usize).all(|n| halves[n] == if n % 2 == 0 { n as u64 / 2 } else { halves[n / 2] }));
    let mut rook = thrifty("(a, b) -> (a - k, b) for k in 1..a; (a, b) -> (a, b - k) for k in 1..b", 0.02);
    assert_eq!(value(&mut rook, &[400, 700]).unwrap(), Some(400 ^ 700));
}

#[test]
fn fixed_takes_agree_with_the_plain_loop_as_values_grow() {
    let triangular = (1..200).map(|k| k * (k + 1) / 2).collect();
    let sparse = (1..2500).filter(|k| k % 5 != 0).collect();
    let cases: [(&str, usize, Vec<usize>); 3] = [
        ("n -> n - k*k for k in 1..n if k*k <= n", 20_000, (1..200).map(|k| k * k).collect()),
        ("n -> n - k*(k + 1)/2 for k in 1..isqrt(2*n)", 15_000, triangular),
        ("n -> n - k for k in 1..n if k % 5", 2499, sparse),
    ];
    for (rule, last, takes) in cases {
        let mut wanted: Vec<u64> = Vec::new();
        for heap in 0..=last {
            wanted.push(mex(takes.iter().filter_map(|&take| Some(wanted[heap.checked_sub(take)?]))));
        }
        assert_eq!(table(rule, &[last as u64]), wanted, "{rule}");
    }
}

#[test]
fn a_move_on_a_vast_run_is_checked_without_listing() {
    let solver = thrifty("n -> [a, n - 2*a] for a in 1..n/3 if a != 77", 1e-6);
    let allows = |a: u64, b: u64| {
        solver.allows(&Move::new(1u8, State::heap(10u64.pow(18)), [State::heap(a), State::heap(b)])).unwrap()
    };
    assert!(allows(10u64.pow(18) - 2 * 12_345_678_901, 12_345_678_901));
    assert!(!allows(77, 10u64.pow(18) - 154) && !allows(78, 10u64.pow(18) - 155));
}

#[test]
fn a_table_keeps_within_sixteen_bytes_a_state() {
    const HEAPS: u64 = 1 << 18;
    let budget = Budget::new().with_max_memory(16 * HEAPS);
    let mut nim = solver("n -> n - k for k in 1..n").with_budget(budget);
    assert_eq!(nim.table(&[HEAPS]).unwrap().summary().sum, u128::from(HEAPS * (HEAPS + 1) / 2));
}

#[test]
fn work_is_kept_from_one_question_to_the_next() {
    let rule = "n -> n - k for k in 1..n if gcd(n, k) == 1";
    let mut patient = thrifty(rule, 0.0002);
    let tries = (1..100).find(|_| value(&mut patient, &[2003]).is_ok());
    assert!(tries.is_some_and(|tries| tries > 1), "{tries:?}");
    assert_eq!(values(&mut patient, &[2003]).unwrap(), values(&mut solver(rule), &[2003]).unwrap());
}

#[test]
fn tables_of_different_shapes_share_a_solver() {
    let rule = "(n, m) -> (n - k, 2*k) for k in 1..min(n, m)";
    let mut shared = solver(rule);
    for last in [[20, 20], [200, 2], [2, 300], [60, 70], [10, 10], [90, 70]] {
        assert_eq!(values(&mut shared, &last).unwrap(), values(&mut solver(rule), &last).unwrap());
    }
}

#[test]
fn misere_play_on_one_heap_is_as_cheap_as_normal_play() {
    let mut halves = thrifty("n -> n - k for k in 1..n/2", 0.01).with_misere(true);
    // The lost heaps are 2, 5, 11, ..., each one more than twice the last.
    assert_eq!(halves.solve("98303").unwrap().winner(), Winner::Second);
    assert_eq!(halves.solve("98304").unwrap().best_move().unwrap().to(), [State::heap(98_303u32)]);
}
