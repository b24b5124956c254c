//! Problems whose state is one heap.

use super::Known::{Values, Wins};
use super::{E9, E18, PLAIN, Problem};

fn prime_factors(mut n: u64) -> Vec<u64> {
    let mut primes = Vec::new();
    for p in (2..).take_while(|p| p * p <= 1 << 40) {
        while n > 1 && n.is_multiple_of(p) {
            primes.push(p);
            n /= p;
        }
        if p * p > n {
            break;
        }
    }
    primes.extend((n > 1).then_some(n));
    primes
}

fn half(n: u64) -> u64 {
    if n.is_multiple_of(2) { n / 2 } else { half(n / 2) }
}

pub(super) fn legendre(n: u64) -> u64 {
    match n {
        0..5 => [0, 1, 0, 1, 2][n as usize],
        _ if n % 2 == 1 => 0,
        _ => 1 + u64::from(legendre(n / 2) == 1),
    }
}

fn coprime(n: u64) -> u64 {
    let least = prime_factors(n).first().copied().unwrap_or(n);
    let is_prime = |x: &u64| (2..=x.isqrt()).all(|d| !x.is_multiple_of(d));
    if least == 2 || least == 0 { 0 } else { (2..=least).filter(is_prime).count().max(1) as u64 }
}

/// The values of taking a non-zero digit, which need the whole table.
fn digit_game(n: u64) -> u64 {
    let mut values = vec![0u8; n as usize + 1];
    for heap in 1..values.len() {
        let digits =
            std::iter::successors(Some(heap), |rest| (*rest > 9).then_some(rest / 10)).map(|rest| rest % 10);
        let seen =
            digits.filter(|&digit| digit > 0).fold(0u32, |seen, digit| seen | 1 << values[heap - digit]);
        values[heap] = seen.trailing_ones() as u8;
    }
    values[n as usize].into()
}

pub(super) const PROBLEMS: &[Problem] = &[
    Problem {
        name: "take at most half",
        rule: "n -> n - k for k in 1..n/2",
        limits: &[E18],
        known: Values(|s| half(s[0])),
        special: &[&[(1 << 59) - 1], &[(3 << 50) - 1]],
        ..PLAIN
    },
    Problem {
        name: "take at least half",
        rule: "n -> n - k for k in 1..n if 2*k >= n",
        limits: &[E18],
        known: Values(|s| s[0].checked_ilog2().map_or(0, |log| log + 1).into()),
        ..PLAIN
    },
    Problem {
        name: "take at most half, and the last to move loses",
        rule: "n -> n - k for k in 1..n/2",
        limits: &[E18],
        known: Wins(|s| !((s[0] + 1).is_multiple_of(3) && ((s[0] + 1) / 3).is_power_of_two())),
        special: &[&[(3 << 50) - 1]],
        misere: true,
        ..PLAIN
    },
    Problem {
        name: "Lasker's Nim",
        rule: "n -> n - k for k in 1..n; n -> [a, n - a] for a in 1..n/2",
        limits: &[1 << 31],
        known: Values(|s| (s[0] + [0, 1, 1, 2][s[0] as usize % 4]).saturating_sub(1)),
        ..PLAIN
    },
    Problem {
        name: "take, or split in three",
        rule: "n -> n - k for k in 1..n; n -> [a, b, n - a - b] for a in 1..n/3 for b in a..(n - a)/2",
        limits: &[E9],
        known: Values(|s| (s[0] + [0, 1, 1, 1, 1, 1, 1, 2][s[0] as usize % 8]).saturating_sub(1)),
        ..PLAIN
    },
    Problem {
        name: "take one, or turn 2x into three heaps of x",
        rule: "n -> n - 1; n -> [n/2] * 3 if n > 0 and n % 2 == 0",
        limits: &[E9],
        known: Values(|s| legendre(s[0])),
        special: &[&[1 << 29], &[3 << 28]],
        ..PLAIN
    },
    Problem {
        name: "take a power of two",
        rule: "n -> n - 2**e for e in 0..ilog(n, 2)",
        limits: &[E18],
        known: Values(|s| s[0] % 3),
        ..PLAIN
    },
    Problem {
        name: "take a power of four",
        rule: "n -> n - 4**e for e in 0..ilog(n, 4)",
        limits: &[E18],
        known: Values(|s| [0, 1, 0, 1, 2][s[0] as usize % 5]),
        ..PLAIN
    },
    Problem {
        name: "take one or a prime power",
        rule: "n -> n - 1; n -> n - p**e for p in primes(n) for e in 1..ilog(n, p)",
        limits: &[E9],
        known: Values(|s| s[0] % 6),
        ..PLAIN
    },
    Problem {
        name: "take one or a prime",
        rule: "n -> n - 1; n -> n - p for p in primes(n)",
        limits: &[E9],
        known: Values(|s| s[0] % 4),
        ..PLAIN
    },
    Problem {
        name: "take a proper divisor",
        rule: "n -> n - d for d in divisors(n) if d < n",
        limits: &[123_456_787_654_321],
        known: Values(|s| s[0].trailing_zeros().into()),
        special: &[&[3 << 44]],
        ..PLAIN
    },
    Problem {
        name: "take a divisor other than 1 and the heap",
        rule: "n -> n - d for d in divisors(n) if 1 < d < n",
        limits: &[E9],
        known: Wins(|s| s[0].is_multiple_of(2) && !(s[0].is_power_of_two() && s[0].ilog2() % 2 == 1)),
        special: &[&[1 << 29], &[1 << 28]],
        ..PLAIN
    },
    Problem {
        name: "take a coprime amount",
        rule: "n -> n - k for k in 1..n if gcd(k, n) == 1",
        limits: &[10_000_000],
        known: Values(|s| coprime(s[0])),
        special: &[&[3001 * 3011]],
        ..PLAIN
    },
    Problem {
        name: "divide by an odd divisor, or take one",
        rule: "n -> n / d for d in divisors(n) if d > 1 and d % 2 == 1; n -> n - 1 if n > 1",
        limits: &[E9],
        known: Wins(|s| {
            s[0] == 2 || !(s[0].is_power_of_two() || (s[0] % 2 == 0 && prime_factors(s[0]).len() == 2))
        }),
        special: &[&[1 << 29], &[2 * 499_999_993]],
        ..PLAIN
    },
    Problem {
        name: "leave a proper divisor",
        rule: "n -> d for d in divisors(n) if d < n",
        limits: &[1_000_000_000_000],
        known: Values(|s| prime_factors(s[0]).len() as u64),
        ..PLAIN
    },
    Problem {
        name: "leave between the fourth root and the square root",
        rule: "n -> y for y in 0..isqrt(n) if y**4 >= n and y < n",
        limits: &[777_777_777_777],
        known: Values(|s| {
            let starts = [4, 16, 82, 6724, 50_626, 2_562_991_876];
            [0, 1, 2, 0, 3, 1, 2][starts.partition_point(|&start| start <= s[0])]
        }),
        special: &[&[2_562_991_875], &[2_562_991_876]],
        ..PLAIN
    },
    Problem {
        name: "take a non-zero digit",
        rule: "n -> n - d for d in digits(n) if d > 0",
        limits: &[2 * E9],
        known: Wins(|s| s[0] % 10 != 0),
        ..PLAIN
    },
    Problem {
        name: "take a non-zero digit, on many heaps",
        rule: "n -> n - d for d in digits(n) if d > 0",
        limits: &[100_000],
        known: Values(|s| digit_game(s[0])),
        ..PLAIN
    },
    Problem {
        name: "clear some of the bits",
        rule: "n -> n - k for k in 1..n if k & n == k",
        limits: &[E18],
        known: Values(|s| s[0].count_ones().into()),
        ..PLAIN
    },
    Problem {
        name: "take any amount that 7 does not divide",
        rule: "n -> n - k for k in 1..n if k % 7 != 0",
        limits: &[E18],
        known: Values(|s| s[0] % 7),
        ..PLAIN
    },
    Problem {
        name: "take at most a fifth",
        rule: "n -> n - k for k in 1..n/5",
        limits: &[E18],
        known: Values(|s| super::tuples::strange_nim(s[0], 5)),
        ..PLAIN
    },
    Problem {
        name: "multiply by 2 to 9 to reach a bound",
        rule: "let bound = 4294967295; p -> p * k for k in 2..9 if 0 < p < bound",
        limits: &[2],
        known: Wins(|s| {
            let mut goal = 4_294_967_295u64.div_ceil(s[0]);
            while goal > 18 {
                goal = goal.div_ceil(18);
            }
            (2..=9).contains(&goal)
        }),
        ..PLAIN
    },
    Problem {
        name: "add 1 to 3 without passing a bound",
        rule: "let bound = 10**18; p -> p + k for k in 1..3 if p + k <= bound",
        limits: &[5],
        known: Wins(|s| !(E18 - s[0]).is_multiple_of(4)),
        in_reach: false,
        ..PLAIN
    },
    Problem {
        name: "add one or double, and whoever passes a bound loses",
        rule: "let bound = 10**18; n -> n + 1 if n < bound; n -> 2*n if 0 < 2*n <= bound",
        limits: &[5],
        known: Wins(|s| doubling_wins(s[0], E18)),
        in_reach: false,
        ..PLAIN
    },
];

fn doubling_wins(n: u64, bound: u64) -> bool {
    match () {
        () if bound % 2 == 1 => n.is_multiple_of(2),
        () if 2 * n > bound => n % 2 == 1,
        () => 4 * n > bound || doubling_wins(n, bound / 4),
    }
}
