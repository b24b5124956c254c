//! Finding a law, and answering from one.

use divan::{Bencher, black_box};
use grundy::{Solver, State};

const HALF: &str = "n -> n - k for k in 1..n/2";

fn solver(rule: &str) -> Solver {
    Solver::new(rule.parse().unwrap())
}

mod value_of_heap_one_million {
    use super::*;

    #[divan::bench]
    fn by_law(bencher: Bencher) {
        let law = solver(HALF).law(Some(4096)).unwrap();
        bencher.bench_local(|| law.value(&State::heap(black_box(999_999u32))));
    }

    #[divan::bench(sample_count = 5)]
    fn plain() -> bool {
        solver(HALF).value(&State::heap(black_box(999_999u32))).is_ok()
    }
}

mod winning_move_among_half_a_million {
    use super::*;

    fn once_warm(bencher: Bencher, mut solver: Solver, first: &str) {
        solver.solve(first).unwrap();
        bencher.bench_local(|| solver.solve(black_box("1000000 77777")));
    }

    #[divan::bench]
    fn by_bounds(bencher: Bencher) {
        once_warm(bencher, solver(HALF).with_guess(true), "10^18");
    }

    #[divan::bench(sample_count = 10)]
    fn plain(bencher: Bencher) {
        once_warm(bencher, solver(HALF), "10^6");
    }
}

#[divan::bench(sample_count = 3, args = [
    "n -> n - k for k in 1..n/2",
    "n -> n - k for k in 1..n; n -> [a, n - a] for a in 1..n/2",
    "n -> d for d in divisors(n) if d < n",
    "(n, m) -> (n - k, 2*k) for k in 1..min(n, m)",
])]
fn find(rule: &str) -> bool {
    solver(rule).law(None).is_ok()
}
