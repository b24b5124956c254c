//! The closed forms of the named games.

use divan::counter::ItemsCount;
use divan::{Bencher, black_box};
use grundy::{Budget, Game, Graph, Nimber, Solver, State};

mod run_of_a_million_heaps {
    use super::*;

    #[divan::bench]
    fn by_digits() -> u64 {
        grundy::xor_of_run(black_box(10u64.pow(15)), black_box(10u64.pow(15) + 999_999))
    }

    #[divan::bench]
    fn plain() -> u64 {
        (0..1_000_000).fold(0, |xor, offset| xor ^ black_box(10u64.pow(15) + offset))
    }
}

mod wnim_case_of_100_heaps {
    use super::*;

    const DIVISORS: [u64; 10] = [14, 93, 187, 215, 377, 521, 608, 779, 851, 997];

    fn heaps() -> impl Iterator<Item = u64> {
        (900_000_000..)
            .filter(|heap: &u64| !DIVISORS.iter().any(|&divisor| heap.is_multiple_of(divisor)))
            .take(100)
    }

    #[divan::bench]
    fn terms_worked_out_once() {
        let mut solver = Solver::new(Game::wnim(black_box(DIVISORS)).unwrap());
        heaps().for_each(|heap| drop(black_box(solver.value(&State::heap(heap)))));
    }

    #[divan::bench(sample_count = 10)]
    fn plain() -> i64 {
        fn gcd(a: u64, b: u64) -> u64 {
            if b == 0 { a } else { gcd(b, a % b) }
        }
        let term = |heap: u64, subset: u32| {
            let chosen =
                (0..10).filter(|place| subset >> place & 1 == 1).map(|place| black_box(DIVISORS)[place]);
            let lcm = chosen
                .fold(1, |lcm, divisor| if lcm > heap { lcm } else { lcm / gcd(lcm, divisor) * divisor });
            (heap / lcm) as i64 * (-1i64).pow(subset.count_ones())
        };
        heaps().fold(0, |xor, heap| xor ^ (0..1 << 10).map(|subset| term(heap, subset)).sum::<i64>())
    }
}

mod nim_product_of_64_bits {
    use super::*;

    fn products(bencher: Bencher, count: usize, product: impl Fn(u64, u64) + Sync) {
        let mut random = fastrand::Rng::with_seed(1);
        let pairs: Vec<(u64, u64)> = (0..count).map(|_| (random.u64(..), random.u64(..))).collect();
        bencher.counter(ItemsCount::new(count)).bench(|| pairs.iter().for_each(|&(a, b)| product(a, b)));
    }

    #[divan::bench]
    fn by_logarithms(bencher: Bencher) {
        products(bencher, 100_000, |a, b| drop(black_box(Nimber::from(a) * Nimber::from(b))));
    }

    #[divan::bench]
    fn plain(bencher: Bencher) {
        fn by_halves(a: u64, b: u64, half: u32) -> u64 {
            if a <= 1 || b <= 1 {
                return a * b;
            }
            let times = |a, b| by_halves(a, b, half / 2);
            let (a1, a0, b1, b0) = (a >> half, a % (1 << half), b >> half, b % (1 << half));
            let high = times(a1, b1);
            (high ^ times(a1, b0) ^ times(a0, b1)) << half ^ times(a0, b0) ^ times(high, 1 << (half - 1))
        }
        products(bencher, 100, |a, b| _ = black_box(by_halves(a, b, 32)));
    }
}

mod wythoff_table_to_300 {
    use super::*;

    fn sum(game: &str) -> u128 {
        Solver::new(game.parse().unwrap()).table(&[300, 300]).unwrap().summary().sum
    }

    #[divan::bench(sample_count = 10)]
    fn by_queens() -> u128 {
        sum("wythoff")
    }

    #[divan::bench(sample_count = 10)]
    fn as_a_rule() -> u128 {
        sum("(a, b) -> (a - k, b) for k in 1..a; (a, b) -> (a, b - k) for k in 1..b
            (a, b) -> (a - k, b - k) for k in 1..min(a, b)")
    }
}

#[divan::bench(sample_count = 3)]
fn graph_of_two_million_edges(bencher: Bencher) {
    let text: String = (1..=2_000_000).map(|vertex| format!("{vertex} {}\n", vertex - 1)).collect();
    bencher.bench(|| {
        let graph = Graph::read(text.as_bytes(), false, &Budget::new()).unwrap();
        Solver::new(Game::from_graph(graph)).solve("2000000")
    });
}
