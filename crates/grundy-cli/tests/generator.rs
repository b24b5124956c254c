//! `grundy gen` must catch the mistakes that people make. Each wrong solver here makes one.

use std::io::Write;
use std::process::{Command, Stdio};

const SEEDS: u64 = 20;

fn grundy(arguments: &[&str], input: &str) -> String {
    let mut command = Command::new(env!("CARGO_BIN_EXE_grundy"));
    let mut child = command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success(), "{arguments:?} on {input}");
    String::from_utf8(output.stdout).unwrap()
}

/// Generated inputs, each with the answers of the strict judge.
fn tests(problem: &str, seeds: u64) -> Vec<(String, Vec<String>)> {
    let inputs = (0..seeds).map(|seed| grundy(&["gen", problem, "--seed", &seed.to_string()], ""));
    let judged =
        |input: &str| grundy(&["judge", problem, "--strict"], input).lines().map(String::from).collect();
    inputs.map(|input| (input.clone(), judged(&input))).collect()
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Mistake {
    LcmOverflows,
    ProductForLcm,
    PlainNim,
    NoWinAtOnce,
    ReadsOneDivisorAtLeast,
    XorOf32Bits,
    RunOneTooLong,
    /// Wrong in the lowest bit for runs of this length modulo 4.
    WrongResidue(u64),
    DistanceAsFloat,
    StopsAt62Discs,
    LargestDiscFirst,
}
use Mistake::*;

fn assert_caught(problem: &str, solve: fn(&str, Option<Mistake>) -> Vec<String>, mistakes: &[Mistake]) {
    let tests = tests(problem, SEEDS);
    assert!(tests.iter().all(|(input, wanted)| solve(input, None) == *wanted), "the right solver fails");
    for &mistake in mistakes {
        assert!(
            tests.iter().any(|(input, wanted)| solve(input, Some(mistake)) != *wanted),
            "{mistake:?} passes"
        );
    }
}

fn wnim(input: &str, mistake: Option<Mistake>) -> Vec<String> {
    fn gcd(a: i128, b: i128) -> i128 {
        if b == 0 { a } else { gcd(b, a % b) }
    }
    let join = |lcm: i128, &divisor: &i128| match mistake {
        Some(ProductForLcm) => lcm * divisor,
        Some(LcmOverflows) => i128::from((lcm / gcd(lcm, divisor) * divisor) as u32).max(1),
        _ => lcm / gcd(lcm, divisor) * divisor,
    };
    let mut numbers = input.split_whitespace().map(|token| token.parse::<i128>().unwrap());
    let mut take = |count: i128| numbers.by_ref().take(count as usize).collect::<Vec<_>>();
    let cases = take(1)[0];
    let case = |_| {
        let [m, n] = take(2)[..] else { return String::new() };
        let divisors = take(if mistake == Some(ReadsOneDivisorAtLeast) { m.max(1) } else { m.min(10) });
        let (heaps, divisors) = (take(n), &divisors[..divisors.len().min(10)]);
        let term = |heap: i128, subset: u32| {
            let chosen = divisors.iter().enumerate().filter(|(place, _)| subset >> place & 1 == 1);
            heap / chosen.map(|(_, divisor)| divisor).fold(1, join).max(1) * (-1i128).pow(subset.count_ones())
        };
        let subsets = if mistake == Some(PlainNim) { 1 } else { 1 << divisors.len() };
        let xor = heaps
            .iter()
            .fold(0, |xor, &heap| xor ^ (0..subsets).map(|subset| term(heap, subset)).sum::<i128>());
        let at_once = heaps.iter().any(|heap| divisors.iter().any(|divisor| heap % divisor == 0));
        if xor != 0 || (at_once && mistake != Some(NoWinAtOnce)) { "Xiao Hong" } else { "Xiao Gang" }
            .to_owned()
    };
    (0..cases).map(case).collect()
}

fn industrial_nim(input: &str, mistake: Option<Mistake>) -> Vec<String> {
    let numbers: Vec<u64> = input.split_whitespace().skip(1).map(|token| token.parse().unwrap()).collect();
    let below = |end: u64| [0, end.wrapping_sub(1), 1, end][end as usize % 4];
    let xor = numbers.chunks(2).fold(0, |xor, run| {
        let end = run[0] + run[1] + u64::from(mistake == Some(RunOneTooLong));
        xor ^ below(run[0]) ^ below(end) ^ u64::from(mistake == Some(WrongResidue(run[1] % 4)))
    });
    let xor = if mistake == Some(XorOf32Bits) { xor % (1 << 32) } else { xor };
    vec![if xor == 0 { "bolik" } else { "tolik" }.into()]
}

fn end_of_the_world(input: &str, mistake: Option<Mistake>) -> Vec<String> {
    let distance = |letters: &str| {
        let mut pegs: Vec<u8> = letters.bytes().map(|letter| letter - b'A').collect();
        match mistake {
            Some(LargestDiscFirst) => pegs.reverse(),
            Some(StopsAt62Discs) => pegs.truncate(62),
            _ => {}
        }
        let (mut moves, mut goal) = (0u64, 1);
        for (disc, &peg) in pegs.iter().enumerate().rev() {
            if peg != goal {
                (moves, goal) = (moves + (1 << disc), 3 - peg - goal);
            }
        }
        if mistake == Some(DistanceAsFloat) { moves as f64 as u64 } else { moves }.to_string()
    };
    input.lines().take_while(|&line| line != "X").map(distance).collect()
}

#[test]
fn wrong_wnim_solvers_are_caught() {
    assert_caught(
        "wnim",
        wnim,
        &[LcmOverflows, ProductForLcm, PlainNim, ReadsOneDivisorAtLeast, NoWinAtOnce],
    );
}

#[test]
fn wrong_industrial_nim_solvers_are_caught() {
    let residues = [0, 1, 2, 3].map(WrongResidue);
    assert_caught("industrial-nim", industrial_nim, &[&[XorOf32Bits, RunOneTooLong], &residues[..]].concat());
}

#[test]
fn wrong_hanoi_solvers_are_caught() {
    assert_caught("end-of-the-world", end_of_the_world, &[DistanceAsFloat, StopsAt62Discs, LargestDiscFirst]);
}

#[test]
fn about_half_of_the_games_are_lost() {
    for (problem, lost) in [("wnim", "Xiao Gang"), ("industrial-nim", "bolik")] {
        let answers: Vec<String> = tests(problem, 100).into_iter().flat_map(|(_, answers)| answers).collect();
        let percent = 100 * answers.iter().filter(|&answer| answer == lost).count() / answers.len();
        assert!((35..=65).contains(&percent), "{problem}: {percent}%");
    }
}
