//! The take-and-break kernels on each kind of vector, and moves through a period.

use divan::black_box;
use grundy::{Budget, Query, Solver, Vectors};

const MACHINES: [(Vectors, usize); 4] =
    [(Vectors::Widest, 2), (Vectors::Widest, 1), (Vectors::Avx2, 1), (Vectors::Portable, 1)];

#[derive(Clone, Copy, Debug)]
struct Machine(Vectors, usize);

fn machines() -> impl Iterator<Item = Machine> {
    MACHINES.into_iter().map(|(vectors, threads)| Machine(vectors, threads))
}

fn sum_of_table(code: &str, last: u64, Machine(vectors, threads): Machine) -> u128 {
    let budget = Budget::new().with_vectors(vectors).with_threads(threads);
    let mut solver = Solver::new(black_box(code).parse().unwrap()).with_budget(budget);
    solver.table(&[last]).unwrap().summary().sum
}

/// The mex over every move. `digits[k]` is the digit for taking k.
fn plain_table(digits: &[u8], last: usize) -> Vec<usize> {
    let (mut values, mut reached_by) = (vec![0], vec![0; 2 * last + 2]);
    for heap in 1..=last {
        for (digit, rest) in black_box(digits).iter().zip((0..=heap).rev()) {
            let mut reach = |value: usize| reached_by[value] = heap;
            if digit & if rest == 0 { 1 } else { 2 } != 0 {
                reach(values[rest]);
            }
            if digit & 4 != 0 {
                (1..=rest / 2).for_each(|a| reach(values[a] ^ values[rest - a]));
            }
            for a in (1..=rest / 3).take_while(|_| digit & 8 != 0) {
                (a..=(rest - a) / 2).for_each(|b| reach(values[a] ^ values[b] ^ values[rest - a - b]));
            }
        }
        values.push(reached_by.iter().take_while(|&&by| by == heap).count());
    }
    values
}

macro_rules! table_beside_plain {
    ($name:ident, $code:literal, $digits:expr, $last:literal) => {
        #[divan::bench_group(sample_count = 3)]
        mod $name {
            use super::*;

            #[divan::bench(args = machines())]
            fn kernel(machine: Machine) -> u128 {
                sum_of_table($code, $last, machine)
            }

            #[divan::bench]
            fn plain() -> Vec<usize> {
                plain_table(&$digits, $last)
            }
        }
    };
}

table_beside_plain!(sparse_game_to_100_000, "0.161", [0, 1, 6, 1], 100_000);
table_beside_plain!(dense_game_to_50_000, "0.007", [0, 0, 0, 7], 50_000);
table_beside_plain!(hexadecimal_game_to_2000, "0.F6", [0, 15, 6], 2000);

mod winning_moves_of_a_kayles_row_of_a_million {
    use super::*;

    #[divan::bench]
    fn through_the_period() -> grundy::Answer {
        let mut solver = Solver::new("kayles".parse().unwrap());
        let position = solver.game().position(black_box("10^6")).unwrap();
        solver.ask(&position, Query::new().with_count(true)).unwrap()
    }

    #[divan::bench]
    fn plain(bencher: divan::Bencher) {
        let mut solver = Solver::new("kayles".parse().unwrap());
        let values: Vec<_> = solver.table(&[1_000_000]).unwrap().values().collect();
        let halves = |rest: usize| (0..=rest / 2).filter(|&a| values[a] == values[rest - a]).count();
        bencher.bench(|| halves(black_box(999_999)) + halves(black_box(999_998)));
    }
}
