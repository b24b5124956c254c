//! Each way of evaluating a rule, beside the loop that one would write by hand for the same game.

use divan::black_box;
use grundy::Solver;

fn by_rule(rule: &str, last: usize) -> u128 {
    Solver::new(black_box(rule).parse().unwrap()).table(&[last as u64]).unwrap().summary().sum
}

/// `options` marks the value of each move of a heap, given the values so far.
fn by_hand(last: usize, options: impl Fn(usize, &[u32], &mut [usize])) -> u128 {
    let (mut values, mut seen_at) = (vec![0; last + 1], vec![0; 2 * last + 2]);
    for heap in 1..=black_box(last) {
        options(heap, &values, &mut seen_at);
        values[heap] = seen_at.iter().take_while(|&&at| at == heap).count() as u32;
    }
    values.into_iter().map(u128::from).sum()
}

fn gcd(a: usize, b: usize) -> usize {
    if b == 0 { a } else { gcd(b, a % b) }
}

macro_rules! twins {
    ($name:ident, $last:expr, $rule:expr, |$n:ident, $g:ident| $options:expr) => {
        #[divan::bench_group(sample_count = 5)]
        mod $name {
            use super::*;

            #[divan::bench]
            fn rule() -> u128 {
                by_rule($rule, $last)
            }

            #[divan::bench]
            fn plain() -> u128 {
                by_hand($last, |$n, $g, seen_at| $options.for_each(|value| seen_at[value as usize] = $n))
            }
        }
    };
}

twins!(fixed_takes, 300_000, "n -> n - k*k for k in 1..isqrt(n)", |n, g| {
    (1..n.isqrt() + 1).map(|k| g[n - k * k])
});
twins!(run_of_options, 20_000, "n -> n - k for k in 1..n/2", |n, g| g[n - n / 2..n].iter().copied());
twins!(splits, 20_000, "n -> n - k for k in 1..n; n -> [a, n - a] for a in 1..n/2", |n, g| {
    g[..n].iter().copied().chain((1..n / 2 + 1).map(|a| g[a] ^ g[n - a]))
});
twins!(filtered_loop, 3000, "n -> n - k for k in 1..n if gcd(n, k) == 1", |n, g| {
    (1..n + 1).filter(|&k| gcd(n, k) == 1).map(|k| g[n - k])
});
twins!(few_moves, 3_000_000, "n -> n / k for k in 2..6 if n > 0", |n, g| (2..7).map(|k| g[n / k]));
twins!(divisors, 100_000, "n -> d for d in divisors(n) if d < n", |n, g| {
    let small = (1..n.isqrt() + 1).filter(|d| n % d == 0);
    small.flat_map(|d| [d, n / d]).filter(|&d| d < n).map(|d| g[d])
});
twins!(recognised_shape, 10_000, "n -> [a, n - 2 - a] for a in 0..n-2", |n, g| {
    (0..n / 2).map(|a| g[a] ^ g[n - 2 - a])
});
