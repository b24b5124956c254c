//! The Tower of Hanoi: each method beside the loop or the search that one would write first.

use std::collections::HashSet;
use std::hint::black_box;

use divan::Bencher;
use divan::counter::ItemsCount;
use grundy::hanoi::{Checker, Peg, Position, Puzzle, Rule, distance_to_tower};
use grundy::{Budget, Natural};

const RULES: [Rule; 3] = [Rule::Classic, Rule::Linear, Rule::Cyclic];

fn random_letters(discs: usize) -> String {
    let mut rng = fastrand::Rng::with_seed(1);
    (0..discs).map(|_| rng.char('A'..='C')).collect()
}

fn towers(discs: usize) -> [Position; 2] {
    [Peg::A, Peg::C].map(|peg| Position::tower(peg, discs).unwrap())
}

mod positions_of_63_discs {
    use super::*;

    fn each(bencher: Bencher, distance: impl Fn(&[u8]) -> u64) {
        let letters = random_letters(63 * 10_000);
        let all = || black_box(letters.as_bytes()).chunks(63).map(&distance).fold(0, u64::wrapping_add);
        bencher.counter(ItemsCount::new(10_000u32)).bench_local(all);
    }

    #[divan::bench]
    fn word_at_a_time(bencher: Bencher) {
        each(bencher, |letters| distance_to_tower(letters, Peg::B).unwrap().try_into().unwrap());
    }

    #[divan::bench]
    fn disc_by_disc(bencher: Bencher) {
        each(bencher, |letters| {
            let step = |(moves, goal): (u64, u8), letter: &u8| match letter - b'A' {
                peg if peg == goal => (2 * moves, goal),
                peg => (2 * moves + 1, 3 - peg - goal),
            };
            letters.iter().rfold((0, 1), step).0
        });
    }
}

#[divan::bench_group(sample_count = 5)]
mod cyclic_gathering_of_100_000_discs {
    use super::*;

    #[divan::bench]
    fn divide_and_conquer(bencher: Bencher) {
        let (puzzle, position) =
            (Puzzle::new(3, Rule::Cyclic).unwrap(), random_letters(100_000).parse().unwrap());
        bencher.bench_local(|| puzzle.gather(&position, &Budget::new()));
    }

    #[divan::bench]
    fn disc_by_disc(bencher: Bencher) {
        let letters = random_letters(100_000).into_bytes();
        bencher.bench_local(|| {
            let (mut long, mut short) = (Natural::ZERO, Natural::ZERO);
            let mut goal = letters[letters.len() - 1] - b'A';
            for peg in letters.iter().rev().map(|letter| letter - b'A') {
                let hops = (3 + goal - peg) % 3;
                (long, short) = (((short + &long) << 1) + u8::from(hops >= 1), long + u8::from(hops == 2));
                goal = if hops == 0 { goal } else { (peg + 2) % 3 };
            }
            long + short
        });
    }
}

#[divan::bench_group(sample_count = 10)]
mod position_after_a_million_moves {
    use super::*;

    #[divan::bench(args = RULES)]
    fn jump(bencher: Bencher, rule: Rule) {
        let [from, to] = towers(40);
        let solution = Puzzle::new(3, rule).unwrap().solve(&from, &to, &Budget::new()).unwrap();
        bencher.bench_local(|| solution.after(&black_box(1_000_000u32).into()));
    }

    #[divan::bench(args = RULES)]
    fn move_by_move(bencher: Bencher, rule: Rule) {
        let [from, to] = towers(40);
        let solution = Puzzle::new(3, rule).unwrap().solve(&from, &to, &Budget::new()).unwrap();
        bencher.counter(ItemsCount::new(1_000_000u32)).bench_local(|| {
            let mut pegs = from.pegs().to_vec();
            solution.moves().take(1_000_000).for_each(|step| pegs[step.disc - 1] = step.to);
            pegs
        });
    }
}

#[divan::bench_group(sample_count = 5)]
mod four_peg_search_of_12_discs {
    use super::*;

    const ENDS: [&str; 2] = ["BAAAAAAAAAAA", "DDDDDDDDDDDD"];

    #[divan::bench]
    fn blocks(bencher: Bencher) {
        let [from, to] = ENDS.map(|letters| letters.parse().unwrap());
        bencher.bench_local(|| Puzzle::new(4, Rule::Classic).unwrap().distance(&from, &to, &Budget::new()));
    }

    /// Breadth-first from both ends, with two bits a disc.
    #[divan::bench]
    fn position_by_position() -> usize {
        let pack =
            |letters: &str| letters.bytes().rfold(0, |packed, letter| packed << 2 | u32::from(letter - b'A'));
        let mut levels = black_box(ENDS).map(|letters| vec![pack(letters)]);
        let mut seen = levels.clone().map(HashSet::<u32, rustc_hash::FxBuildHasher>::from_iter);
        for distance in 1.. {
            let side = distance % 2;
            for position in std::mem::take(&mut levels[side]) {
                let top = |peg| (0..12).find(|disc| position >> (2 * disc) & 3 == peg).unwrap_or(12);
                let tops = [0, 1, 2, 3].map(top);
                for (from, to) in
                    (0..16).map(|pair| (pair / 4, pair % 4)).filter(|&(from, to)| tops[from] < tops[to])
                {
                    let next = position ^ ((from ^ to) as u32) << (2 * tops[from]);
                    if seen[1 - side].contains(&next) {
                        return distance;
                    }
                    if seen[side].insert(next) {
                        levels[side].push(next);
                    }
                }
            }
        }
        unreachable!("the ends always meet")
    }
}

#[divan::bench(sample_count = 5)]
fn checking_a_solution(bencher: Bencher) {
    let [from, to] = towers(18);
    let solution = Puzzle::CLASSIC.solve(&from, &to, &Budget::new()).unwrap();
    let text: String = solution.moves().map(|step| step.to_string() + "\n").collect();
    bencher.counter(ItemsCount::new(text.lines().count())).bench_local(|| {
        let mut checker = Checker::new(Puzzle::CLASSIC, from.clone(), to.clone())?;
        checker.push(text.as_bytes())?;
        checker.finish(&Budget::new())
    });
}
