//! What expressions, sets and results mean.

use grundy::{ErrorKind, Game, Solver};

use crate::naive::Failure;
use crate::random::Random;
use crate::twins::seeds;
use crate::{results, solver, table, thrifty};

/// The value of an expression at n = 5, read from a move that holds its sign and its bits.
fn evaluate(expression: &str) -> grundy::Result<i128> {
    let solver = solver(&format!("n -> [x < 0, max(x, ~x)] for x in {{{expression}}}"));
    let moves = solver.legal_moves(&solver.game().position("5")?, 1)?;
    let [sign, bits] = [0, 1].map(|part| i128::try_from(&moves[0].to()[part].fields()[0]).unwrap());
    Ok(if sign == 1 { !bits } else { bits })
}

#[test]
fn operators_are_pythons() {
    for (expression, wanted) in [
        ("-7 / 2", -4),
        ("7 // -2", -4),
        ("-7 % n", 3),
        ("7 % -n", -3),
        ("-7 % -n", -2),
        ("-n ** 2", -25),
        ("2 ** 3 ** 2", 512),
        ("(-1) ** 10**30", 1),
        ("0 ** 0", 1),
        ("1 + 2 << 3", 24),
        ("1 | 6 xor 3 & n", 7),
        ("n & 1 == 1", 1),
        ("-n >> 1", -3),
        ("-n >> 500", -1),
        ("1 < n < 9", 1),
        ("9 > n > 7 > 1 / 0", 0),
        ("1 == 1 == 2 - 1", 1),
        ("not n == 4", 1),
        ("0 or n", 5),
        ("n and 7", 7),
        ("0 and 1 / 0", 0),
        ("n or 1 / 0", 5),
        ("(n > 1) + (n > 2)", 2),
        ("1_000 + 1e3 + 2.5e1 + 0x1F + 0b11", 2059),
        ("2**126 - 1 + 2**126", i128::MAX),
        ("(-2) ** 127", i128::MIN),
        ("min(9, n, 7) + max(1, 2) + gcd(12, -18, 9) + abs(-n)", 15),
        ("popcount(-7)", 3),
        ("isqrt(10**38)", 10i128.pow(19)),
        ("ilog(999, 10) + ilog(1000, 10) + ilog(0, 2)", 5),
        ("n in 1..5", 1),
        ("n not in {1, n - 1}", 1),
        ("n in divisors(0)", 0),
        ("n in primes(10**30)", 1),
        ("is_prime(2**89 - 1) + is_prime(2**67 - 1) + is_prime(3215031751) + is_prime(-n)", 1),
    ] {
        assert_eq!(evaluate(expression).unwrap(), wanted, "{expression}");
    }
}

#[test]
fn random_expressions_agree_with_the_interpreter() {
    for seed in seeds(10_000) {
        let expression = Random::new(seed).expr(&["n"], 4);
        let wanted = expression.value(&vec![("n", 5)]);
        if wanted != Err(Failure::TooLong) {
            let found = evaluate(&expression.to_string()).map_err(|error| error.kind());
            assert_eq!(found, wanted.map_err(|_| ErrorKind::Invalid), "{expression}");
        }
    }
}

#[test]
fn sets_hold_each_member_once_in_rising_order() {
    for (set, wanted) in [
        ("3..n - 95", "3+4+5"),
        ("n..1", ""),
        ("(1..2)", "1+2"),
        ("{n, 3, 100, 3,}", "3+100"),
        ("{}", ""),
        ("divisors(n)", "1+2+4+5+10+20+25+50+100"),
        ("divisors(0)", ""),
        ("divisors(-n)", ""),
        ("prime_factors(n)", "2+5"),
        ("prime_factors(1)", ""),
        ("primes(11)", "2+3+5+7+11"),
        ("digits(n)", "0+1"),
        ("digits(0)", "0"),
        ("digits(10**30 + 7)", "0+1+7"),
        ("prime_factors(10**18 + 1)", "101+9901+999999000001"),
        ("prime_factors(1000003**3 * 257**2)", "257+1000003"),
        ("prime_factors(2**67 - 1)", "193707721+761838257287"),
    ] {
        assert_eq!(results(&format!("n -> [x for x in {set}]"), "100"), [wanted], "{set}");
    }
}

/// Products of primes of every size, squares and cubes among them, come apart again.
#[test]
fn factors_are_found_at_every_size() {
    const PRIMES: [u128; 12] =
        [2, 3, 251, 257, 263, 1619, 1621, 65_537, 1_000_003, 15_485_863, 999_999_937, 4_294_967_291];
    for seed in seeds(300) {
        let random = &mut Random::new(seed);
        let (mut product, mut primes) = (1u128, std::collections::BTreeSet::new());
        for prime in (0..random.0.u8(1..7)).map(|_| random.pick(&PRIMES)).collect::<Vec<_>>() {
            if product.ilog2() + prime.ilog2() < 120 {
                product *= prime;
                primes.insert(prime);
            }
        }
        let wanted = primes.iter().map(u128::to_string).collect::<Vec<_>>().join("+");
        assert_eq!(results("n -> [p for p in prime_factors(n)]", &product.to_string()), [wanted]);
    }
    let hard = thrifty("n -> p for p in prime_factors(n) if p < n", 0.001)
        .solve(&((1u128 << 61) - 1).checked_mul(1_000_000_000_000_000_003).unwrap().to_string());
    assert_eq!(hard.unwrap_err().kind(), ErrorKind::OutOfWork);
}

#[test]
fn the_sieve_counts_factors_as_trial_division_does() {
    let count = |mut rest: u64| {
        let mut count = 0;
        for divisor in 2..=rest.isqrt() {
            while rest.is_multiple_of(divisor) {
                (rest, count) = (rest / divisor, count + 1);
            }
        }
        count + u64::from(rest > 1)
    };
    let found = table("n -> d for d in divisors(n) if d < n", &[150_000]);
    assert!((0..).zip(found).step_by(7).all(|(n, value)| value == count(n)));
}

#[test]
fn results_are_literal() {
    assert_eq!(results("n -> [a, n - 1 - a] for a in 0..1", "4"), ["0+3", "1+2"]);
    assert_eq!(results("n -> []; n -> 0; n -> [n - 9, 1]", "4"), ["", "0"]);
    assert_eq!(results("n -> [1] * 2 + [n - 1] + [-1] * 0", "4"), ["1+1+3"]);
    assert_eq!(results("(a, b) -> [(x, y) for x in 0..a for y in 0..b if x != y]", "(1,1)"), ["(0,1)+(1,0)"]);
}

#[test]
fn layout_does_not_matter() {
    let wanted = table("n -> n - k for k in {1, 3, 4}", &[20]);
    for rule in [
        "\u{feff}# takes\r\n\r\nn\u{a0}->\tn-k for k in{1,3,4};\r\n",
        "n -> n - k   # the rest follows\n    for k in takes\n    if k > 0\nlet takes = {\n  1,  # one\n  3, 4,\n}",
        ";;(heap) -> heap - 1;\rtas_é -> tas_é - k for k in 3..4",
    ] {
        assert_eq!(table(rule, &[20]), wanted, "{rule}");
    }
}

#[test]
fn settings_override_lets() {
    let rule = "let k = 2; let takes = {1, k}; let far = 9; n -> n - t for t in takes; n -> n - far";
    let with = |settings: &[(&str, &str)]| {
        let solver = Solver::new(Game::from_rule(rule, settings).unwrap());
        let moves = solver.legal_moves(&solver.game().position("100").unwrap(), 9).unwrap();
        moves.iter().map(|found| found.to()[0].to_string()).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(with(&[("k", "5")]), "99 95 91");
    assert_eq!(with(&[("takes", "{3,7}"), ("far", "10^2")]), "97 93 0");
    assert_eq!(with(&[("takes", "k..4"), ("far", "-1")]), "98 97 96 101");
    assert_eq!(with(&[("takes", "4"), ("k", "1"), ("k", "3")]), "96 91");
}
