//! Builds a short list of cases out of a vocabulary of terms, to give the values of a table's corner.
//!
//! It is a greedy cover. Each round takes the case, of one or two tests and a value, that is right
//! wherever it applies and settles the most states for its size. A round costs a few passes over
//! one bit set a test.

mod rows;
mod words;

use rows::Rows;
use words::{Choice, Words};

use super::formula::{Case, Expr, Formula, Test, UNDEFINED};
use super::sample::{Sample, states};
use crate::budget::Budget;
use crate::error::Result;

const MOST_CASES: usize = 7;
const MOST_ROWS: usize = 2048;
const FEWEST_ROWS: usize = 56;

/// How many tests are tried as the first of two.
const BEAM: usize = 12;

/// What a kind of law may be written with.
#[derive(Default)]
pub(super) struct Vocabulary {
    /// Each may be a value, give or take a constant, or be compared with small numbers.
    pub(super) terms: Vec<Expr>,
    pub(super) tests: Vec<Test>,
}

/// A case, with the rows to which it applies and those whose value it gives.
struct Rule<'a> {
    tests: Vec<&'a Choice<Test>>,
    applies: Rows,
    value: Choice<Expr>,
}

/// A formula in this vocabulary that the whole of `sample` confirms.
pub(super) fn learn(sample: &Sample, vocabulary: Vocabulary, budget: &Budget) -> Result<Option<Formula>> {
    let fields = sample.fields();
    let largest = (1..).take_while(|side: &usize| side.pow(fields as u32) <= MOST_ROWS).last().unwrap_or(1);
    let side = sample.fit_side().min(largest);
    let rows: Vec<_> = states(&vec![side; fields]).filter(|state| sample.at(state) != UNDEFINED).collect();
    if rows.len() < FEWEST_ROWS {
        return Ok(None);
    }
    let words = Words::new(vocabulary, &rows, rows.iter().map(|state| sample.at(state)).collect(), budget)?;
    // States near the origin may be exceptions: first a few of them, then more.
    let corners: &[usize] = if fields == 1 { &[3, 33] } else { &[2, 6] };
    for &corner in corners.iter().filter(|&&corner| 3 * corner <= side || corner == corners[0]) {
        let open = Rows::of(rows.iter().map(|state| state.iter().any(|&field| field >= corner as i128)));
        if let Some(cases) = cover(&words, &open, budget)?
            && let Some(formula) = sample.confirm(Formula::new(fields, cases), corner, budget)?
        {
            return Ok(Some(formula));
        }
    }
    Ok(None)
}

fn cover(words: &Words, all: &Rows, budget: &Budget) -> Result<Option<Vec<Case>>> {
    let (mut rules, mut open) = (Vec::new(), all.clone());
    while rules.len() < MOST_CASES {
        let values = words.likely_values(&open, budget)?;
        let whole = values.iter().find(|value| open.is_within(&value.rows)).cloned();
        if let Some(value) = whole.or_else(|| words.lookup(&open)) {
            rules.push(Rule { tests: Vec::new(), applies: all.clone(), value });
            return Ok(Some(pruned(rules, all)));
        }
        let mut best: Option<(f64, Rule<'_>)> = None;
        for value in values {
            let found = widest_rule(words, value, &open, budget)?;
            best = best.into_iter().chain(found).reduce(|a, b| if b.0 > a.0 { b } else { a });
        }
        // A law of so few cases would have one that settles more.
        let Some((_, rule)) = best.filter(|(_, rule)| rule.applies.common(&open) * 12 >= open.count()) else {
            break;
        };
        open = open.without(&rule.applies);
        rules.push(rule);
    }
    Ok(None)
}

/// The best rule that gives `value`, and its merit.
fn widest_rule<'a>(
    words: &'a Words,
    value: Choice<Expr>,
    open: &Rows,
    budget: &Budget,
) -> Result<Option<(f64, Rule<'a>)>> {
    budget.spend((words.tests.len() * (3 * open.words() + 4 * BEAM)) as u64)?;
    let (right, wrong) = (open.and(&value.rows), open.without(&value.rows));
    let base_rate = right.count() as f64 / open.count() as f64;
    let mut best: Option<(f64, Vec<&Choice<Test>>)> = None;
    let mut offer = |settled: usize, tests: &[&'a Choice<Test>]| {
        let size = value.size + tests.iter().map(|test| test.size + 2).sum::<usize>();
        let merit = settled as f64 / (30 + size) as f64;
        if merit > best.as_ref().map_or(0.0, |best| best.0) {
            best = Some((merit, tests.to_vec()));
        }
    };
    let mut promising = Vec::new();
    for test in &words.tests {
        let (hits, misses) = (test.rows.common(&right), test.rows.common(&wrong));
        if misses == 0 {
            offer(hits, &[test]);
        } else {
            promising.push((hits as f64 * (hits as f64 / (hits + misses) as f64 - base_rate), test));
        }
    }
    promising.sort_by(|a, b| b.0.total_cmp(&a.0));
    for &(_, first) in promising.iter().take(BEAM) {
        let (right, wrong) = (right.and(&first.rows), wrong.and(&first.rows));
        for second in words.tests.iter().filter(|second| second.rows.is_apart_from(&wrong)) {
            offer(second.rows.common(&right), &[first, second]);
        }
    }
    Ok(best.map(|(merit, tests)| {
        let applies = tests.iter().skip(1).fold(tests[0].rows.clone(), |rows, test| rows.and(&test.rows));
        (merit, Rule { tests, applies, value })
    }))
}

/// The cases of `rules`, less those that later ones make needless.
fn pruned(mut rules: Vec<Rule<'_>>, all: &Rows) -> Vec<Case> {
    for place in (0..rules.len() - 1).rev() {
        let removed = rules.remove(place);
        let left = rules.iter().try_fold(all.clone(), |open, rule| {
            open.and(&rule.applies).is_within(&rule.value.rows).then(|| open.without(&rule.applies))
        });
        if left.is_none() {
            rules.insert(place, removed);
        }
    }
    let tests = |rule: &Rule<'_>| rule.tests.iter().map(|test| test.text.clone()).collect::<Vec<_>>();
    rules.iter().map(|rule| Case::new(tests(rule), rule.value.text.clone())).collect()
}
