//! Problems whose state is a tuple, often with a parameter as a field.

use super::Known::{Values, Wins};
use super::{E9, E18, PLAIN, Problem};

pub(super) fn strange_nim(mut n: u64, k: u64) -> u64 {
    while !n.is_multiple_of(k) {
        let step = n / k + 1;
        n -= step * (n % k / step).max(1);
    }
    n / k
}

/// Whether a pair is (floor(j * slope), that plus spacing * j), with slope = (p + sqrt(d)) / 2.
fn is_on_line(pair: &[u64], spacing: u64, p: u128, d: u128) -> bool {
    let gap = pair[0].abs_diff(pair[1]);
    let j = u128::from(gap / spacing);
    gap.is_multiple_of(spacing) && u128::from(pair[0].min(pair[1])) == (p * j + (d * j * j).isqrt()) / 2
}

fn euclid_wins(a: u64, b: u64) -> bool {
    let (a, b) = (a.max(b), a.min(b));
    b > 0 && (a.is_multiple_of(b) || a >= 2 * b || !euclid_wins(b, a - b))
}

/// The least term of n, where the next take may be `factor` times the last.
fn least_term(mut n: u64, factor: u64) -> u64 {
    let mut terms = vec![1];
    while terms[terms.len() - 1] <= n {
        let last = terms[terms.len() - 1];
        terms.push(last + terms.iter().find(|&&term| term * factor >= last).unwrap());
    }
    let greedy =
        terms.into_iter().rev().filter(|&term| n.checked_sub(term).inspect(|&rest| n = rest).is_some());
    greedy.min().unwrap_or(u64::MAX)
}

fn box_value(size: u64, held: u64) -> u64 {
    let safe = (0..=size.isqrt()).rev().find(|t| t * t + t < size).unwrap_or(0);
    if held > safe || size == held { size - held } else { box_value(safe, held) }
}

fn wizards_win(a: u64, b: u64) -> bool {
    let (a, b) = (a.min(b), a.max(b));
    a > 0 && (!wizards_win(b % a, a) || (b / a % (a + 1)).is_multiple_of(2))
}

pub(super) const PROBLEMS: &[Problem] = &[
    Problem {
        name: "Strange Nim",
        rule: "(n, k) -> (n - j, k) for j in 1..n/k",
        limits: &[E9, 30_000],
        known: Values(|s| strange_nim(s[0], s[1])),
        special: &[&[E9, 2], &[E9 - 1, 1], &[E9, E9 / 3]],
        ..PLAIN
    },
    Problem {
        name: "take one, or turn 2x into k heaps of x",
        rule: "(n, k) -> (n - 1, k); (n, k) -> [(n/2, k)] * (k % 2) if n > 0 and n % 2 == 0",
        limits: &[E9, E9],
        known: Values(|s| match s[0] {
            n if s[1] % 2 == 1 => super::heaps::legendre(n),
            n @ 0..3 => n,
            n => 1 - n % 2,
        }),
        ..PLAIN
    },
    Problem {
        name: "take 1 to m",
        rule: "(n, m) -> (n - j, m) for j in 1..m",
        limits: &[E18, E9],
        known: Values(|s| s[0] % (s[1] + 1)),
        ..PLAIN
    },
    Problem {
        name: "take l to r",
        rule: "(n, l, r) -> (n - j, l, r) for j in l..r",
        limits: &[E18, E9 / 4, E9],
        known: Values(|s| s[0] % (s[1] + s[2]) / s[1]),
        ..PLAIN
    },
    Problem {
        name: "take 1, 2 or k",
        rule: "(n, k) -> (n - j, k) for j in {1, 2, k}",
        limits: &[E18, E9],
        known: Values(|s| match s[0] % (s[1] + 1) {
            _ if s[1] % 3 != 0 => s[0] % 3,
            place if place == s[1] => 3,
            place => place % 3,
        }),
        special: &[&[E9 - 1, E9 - 1], &[E9, E9 - 1]],
        ..PLAIN
    },
    Problem {
        name: "take a power of k",
        rule: "(n, k) -> (n - k**e, k) for e in 0..ilog(n, k)",
        limits: &[E9, 100],
        known: Values(|s| match s[0] % (s[1] + 1) {
            _ if s[1] % 2 == 1 => s[0] % 2,
            place if place == s[1] => 2,
            place => place % 2,
        }),
        ..PLAIN
    },
    Problem {
        name: "Wythoff's game",
        rule: "(a, b) -> (a - k, b) for k in 1..a; (a, b) -> (a, b - k) for k in 1..b
               (a, b) -> (a - k, b - k) for k in 1..min(a, b)",
        limits: &[E18, E18],
        known: Wins(|s| !is_on_line(s, 1, 1, 5)),
        special: &[&[165_580_140, 267_914_295], &[1_618_033_988_749_894, 2_618_033_988_749_894]],
        ..PLAIN
    },
    Problem {
        name: "Wythoff's game, with takes that may differ by one",
        rule: "(a, b) -> (a - k, b) for k in 1..a; (a, b) -> (a, b - k) for k in 1..b
               (a, b) -> (a - k, b - k - e) for e in -1..1 for k in 1..a if k + e > 0",
        limits: &[E9, E9],
        known: Wins(|s| !is_on_line(s, 2, 0, 8)),
        special: &[&[141_421_356, 341_421_356]],
        ..PLAIN
    },
    Problem {
        name: "Euclid's game",
        rule: "(a, b) -> (a - k*b, b) for k in 1..a if b > 0; (a, b) -> (a, b - k*a) for k in 1..b if a > 0",
        limits: &[E18, E9 / 1000],
        known: Wins(|s| euclid_wins(s[0], s[1])),
        special: &[&[679_891_637_638_612_258, 420_196_140_727_489_673], &[420_196_140_727_489_673, 259_695_496_911_122_585]],
        ..PLAIN
    },
    Problem {
        name: "Fibonacci Nim",
        rule: "(n, m) -> (n - k, 2*k) for k in 1..min(n, m)",
        limits: &[E18, E9],
        known: Wins(|s| least_term(s[0], 2) <= s[1]),
        special: &[&[1_836_311_903, 1_836_311_902], &[1_836_311_903 + 102_334_155, 1_000_000_000]],
        ..PLAIN
    },
    Problem {
        name: "take no more than the last take",
        rule: "(n, m) -> (n - k, k) for k in 1..min(n, m)",
        limits: &[E18, E9],
        known: Wins(|s| least_term(s[0], 1) <= s[1]),
        special: &[&[1 << 50, (1 << 50) - 1]],
        ..PLAIN
    },
    Problem {
        name: "take at most five times the last take",
        rule: "(n, m) -> (n - k, 5*k) for k in 1..min(n, m)",
        limits: &[E9 / 10, 5],
        known: Wins(|s| least_term(s[0], 5) <= s[1]),
        special: &[&[E9 / 10, E9 / 10 - 1]],
        ..PLAIN
    },
    Problem {
        name: "take 2i from one heap and put i on the other",
        rule: "(x, y) -> (x - 2*i, y + i) for i in 1..x/2; (x, y) -> (x + i, y - 2*i) for i in 1..y/2",
        limits: &[E18, E18],
        known: Wins(|s| s[0].abs_diff(s[1]) > 1),
        ..PLAIN
    },
    Problem {
        name: "a king goes to the corner",
        rule: "(a, b) -> (a - 1, b); (a, b) -> (a, b - 1); (a, b) -> (a - 1, b - 1)",
        limits: &[E9, E9],
        known: Values(|s| 2 * (s[0].min(s[1]) % 2) + (s[0] + s[1]) % 2),
        ..PLAIN
    },
    Problem {
        name: "a knight goes to the corner",
        rule: "(a, b) -> (a - 2, b + 1); (a, b) -> (a - 2, b - 1); (a, b) -> (a + 1, b - 2); (a, b) -> (a - 1, b - 2)",
        limits: &[E18, E18],
        known: Wins(|s| s[0] % 4 > 1 || s[1] % 4 > 1),
        ..PLAIN
    },
    Problem {
        name: "a piece steps once, or k along the diagonal",
        rule: "(a, b, k) -> (a - 1, b, k); (a, b, k) -> (a, b - 1, k); (a, b, k) -> (a - k, b - k, k)",
        limits: &[E9, E9, 100_000],
        known: Wins(|s| {
            let least = s[0].min(s[1]);
            least % (s[2] + 1) == s[2] || (least / (s[2] + 1) + s[0] + s[1]) % 2 == 1
        }),
        ..PLAIN
    },
    Problem {
        name: "a chocolate bar with a poisoned corner",
        rule: "(w, h) -> (k, h) for k in 1..w - 1; (w, h) -> (w, k) for k in 1..h - 1",
        limits: &[E18, E18],
        known: Values(|s| (s[0] - 1) ^ (s[1] - 1)),
        ..PLAIN
    },
    Problem {
        name: "break a bar, and keep the larger piece",
        rule: "(w, h) -> (w - k, h) for k in 1..w/2; (w, h) -> (w, h - k) for k in 1..h/2",
        limits: &[E18, E18],
        known: Values(|s| strange_nim(s[0], 2) ^ strange_nim(s[1], 2)),
        ..PLAIN
    },
    Problem {
        name: "break bars until none can be",
        rule: "(w, h) -> [(a, h), (w - a, h)] for a in 1..w/2; (w, h) -> [(w, a), (w, h - a)] for a in 1..h/2",
        limits: &[E9, E9],
        known: Values(|s| (s[0] * s[1] - 1) % 2),
        ..PLAIN
    },
    Problem {
        name: "empty one box and divide the other",
        rule: "(a, b) -> (k, a - k) for k in 1..a - 1; (a, b) -> (k, b - k) for k in 1..b - 1",
        limits: &[E9, E9],
        known: Values(|s| ((s[0] - 1) | (s[1] - 1)).trailing_ones().into()),
        ..PLAIN
    },
    Problem {
        name: "Nim with one pass a heap",
        rule: "(n, pass) -> (n - k, pass) for k in 1..n; (n, pass) -> (n, 0) if pass == 1 and n > 0",
        limits: &[E9, 1],
        known: Values(|s| if s[1] == 1 && s[0] > 0 { ((s[0] - 1) ^ 1) + 1 } else { s[0] }),
        ..PLAIN
    },
    Problem {
        name: "take 1 to 3, but not what was taken last",
        rule: "(n, last) -> (n - k, k) for k in 1..3 if k != last",
        limits: &[E18, 3],
        known: Wins(|s| !(s[0].is_multiple_of(4) || (s[0] % 4 == s[1] && s[1] != 2))),
        ..PLAIN
    },
    Problem {
        name: "take from one of three heaps, or from all three alike",
        rule: "(a, b, c) -> (a - k, b, c) for k in 1..a; (a, b, c) -> (a, b - k, c) for k in 1..b
               (a, b, c) -> (a, b, c - k) for k in 1..c; (a, b, c) -> (a - k, b - k, c - k) for k in 1..a",
        limits: &[E9, E9, E9],
        known: Wins(|s| s[0] ^ s[1] ^ s[2] != 0),
        special: &[&[E9, 123_456_789, E9 ^ 123_456_789]],
        ..PLAIN
    },
    Problem {
        name: "fill a box by at most the square of what it holds",
        rule: "(size, held) -> (size, held + k) for k in 1..min(held * held, size - held)",
        limits: &[E18, 1000],
        known: Values(|s| box_value(s[0], s[1])),
        in_reach: false,
        ..PLAIN
    },
    Problem {
        name: "take a power of the smaller number, or the remainder",
        rule: "(a, b) -> (a, b - a**k) for k in 1..ilog(b, max(a, 2)) + 1 if 0 < a <= b; (a, b) -> (a, b % a) if 0 < a <= b
               (a, b) -> (a - b**k, b) for k in 1..ilog(a, max(b, 2)) + 1 if 0 < b < a; (a, b) -> (a % b, b) if 0 < b < a",
        limits: &[E9 / 1000, E18],
        known: Wins(|s| wizards_win(s[0], s[1])),
        in_reach: false,
        ..PLAIN
    },
];
