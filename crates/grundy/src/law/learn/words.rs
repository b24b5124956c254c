//! A vocabulary worked out on every row, with only the simplest kept of those that agree on all.

use rustc_hash::FxHashSet;

use super::{Rows, Vocabulary};
use crate::budget::Budget;
use crate::error::Result;
use crate::law::formula::{Bounds, Evaluator, Expr, Formula, Relation, Span, Test};

/// A term that stays below this is compared with each of its values, and may index a list.
const SMALL: i128 = 12;

const WORK_PER_NODE: u64 = 4;

/// A test and the rows that pass it, or a value and the rows that have it.
#[derive(Clone)]
pub(super) struct Choice<T> {
    pub(super) text: T,
    pub(super) size: usize,
    pub(super) rows: Rows,
}

struct Column {
    term: Expr,
    values: Vec<i128>,
    /// The largest value that the term has at any state at all.
    most: i128,
}

pub(super) struct Words {
    columns: Vec<Column>,
    pub(super) tests: Vec<Choice<Test>>,
    goal: Vec<i128>,
}

impl Words {
    pub(super) fn new(
        vocabulary: Vocabulary,
        rows: &[Vec<i128>],
        goal: Vec<i128>,
        budget: &Budget,
    ) -> Result<Self> {
        let Vocabulary { mut terms, tests: given } = vocabulary;
        let column = |term: &Expr| -> Result<Option<Vec<i128>>> {
            budget.spend(WORK_PER_NODE * (rows.len() * term.size().min(12)) as u64)?;
            rows.iter().map(|state| Evaluator::new(budget).term(term, state)).collect()
        };
        let everywhere = vec![Span::new(0, i128::MAX); rows[0].len()];
        terms.sort_by_key(Expr::size);
        let (mut seen, mut columns, mut tests) = (FxHashSet::default(), Vec::new(), Vec::new());
        for term in terms {
            let Some(values) = column(&term)?.filter(|values| seen.insert(values.clone())) else { continue };
            let most = Bounds::shallow(budget).expr(&term, &Formula::new(0, []), &everywhere)?.high;
            let equal = (0..=if most < SMALL { most } else { 2 }).map(|number| (Relation::Equal, number));
            for (relation, number) in equal.chain((1..most.min(4)).map(|number| (Relation::AtMost, number))) {
                budget.spend(2 * rows.len() as u64)?;
                let passes = Rows::of(values.iter().map(|&value| relation.holds(value, number)));
                tests.push((term.clone().is(relation, number), passes));
            }
            columns.push(Column { term, values, most });
        }
        for test in given {
            if let Some((left, right)) = column(&test.left)?.zip(column(&test.right)?) {
                let passes = Rows::of(left.iter().zip(&right).map(|(&a, &b)| test.relation.holds(a, b)));
                tests.push((test, passes));
            }
        }
        Ok(Self { columns, tests: both_ways(tests, rows.len()), goal })
    }

    /// The constants and shifted terms that are most often right on the `open` rows, simplest first.
    pub(super) fn likely_values(&self, open: &Rows, budget: &Budget) -> Result<Vec<Choice<Expr>>> {
        const TRIALS: usize = 48;
        const SEEDS: usize = 6;
        const KEPT: usize = 8;
        budget.spend((self.columns.len() * SEEDS * TRIALS * 4 + KEPT * 4 * self.goal.len()) as u64)?;
        let rows: Vec<usize> = open.members().collect();
        // A large prime stride scatters the trials, whatever the period of the table.
        let trials: Vec<usize> = (1..=TRIALS).map(|trial| rows[trial * 104_729 % rows.len()]).collect();
        let only_outcomes = rows.iter().all(|&row| matches!(self.goal[row], 0 | 1));
        let nothing = Column { term: Expr::Number(0), values: vec![0; self.goal.len()], most: 0 };
        let terms = self.columns.iter().filter(|column| !only_outcomes || column.most <= 1);
        let mut found = Vec::new();
        for column in std::iter::once(&nothing).chain(terms) {
            let constant = column.most == 0;
            let scales = if constant || only_outcomes { 1..=1 } else { 1..=2 };
            for scale in scales {
                let shift = |row: usize| self.goal[row] - scale * column.values[row];
                let seeds = &trials[..if constant { TRIALS } else { SEEDS }];
                let mut shifts: Vec<i128> = seeds.iter().map(|&row| shift(row)).collect();
                shifts.sort_unstable();
                shifts.dedup();
                for by in
                    shifts.into_iter().filter(|by| constant || by.abs() <= if only_outcomes { 0 } else { 8 })
                {
                    found.push((trials.iter().filter(|&&row| shift(row) == by).count(), column, scale, by));
                }
            }
        }
        found.sort_by_key(|&(hits, column, ..)| {
            (column.most != 0 || hits < TRIALS / 8, std::cmp::Reverse(hits))
        });
        let mut choices: Vec<Choice<Expr>> = Vec::new();
        for (_, column, scale, by) in found.into_iter().take(8 * KEPT) {
            let constant = column.most == 0;
            let text = if constant { by.into() } else { column.term.clone() * scale + by };
            let right =
                |(&goal, &value): (&i128, &i128)| goal == scale * value + by && (constant || goal >= 0);
            let rows = Rows::of(self.goal.iter().zip(&column.values).map(right)).and(open);
            if choices.len() < KEPT && choices.iter().all(|other| !rows.is_within(&other.rows)) {
                let rows = Rows::of(self.goal.iter().zip(&column.values).map(right));
                choices.push(Choice { size: text.size(), text, rows });
            }
        }
        choices.sort_by_key(|choice| choice.size);
        Ok(choices)
    }

    /// A short list, indexed by a term, that gives every `open` row and has each item seen twice.
    pub(super) fn lookup(&self, open: &Rows) -> Option<Choice<Expr>> {
        let rows: Vec<usize> = open.members().collect();
        self.columns.iter().filter(|column| column.most < SMALL).find_map(|column| {
            let mut items = vec![(0, 0); column.most as usize + 1];
            for &row in &rows {
                let (item, seen) = &mut items[column.values[row] as usize];
                (*seen == 0 || *item == self.goal[row]).then_some(())?;
                (*item, *seen) = (self.goal[row], *seen + 1);
            }
            let items: Vec<i128> =
                items.iter().map(|&(item, seen)| (seen > 1).then_some(item)).collect::<Option<_>>()?;
            let rows = Rows::of(
                self.goal.iter().zip(&column.values).map(|(&goal, &key)| goal == items[key as usize]),
            );
            let text = column.term.clone().index_into(items);
            Some(Choice { size: text.size(), text, rows })
        })
    }
}

/// Each test and its negation, unless a simpler one passes the same rows.
fn both_ways(mut tests: Vec<(Test, Rows)>, rows: usize) -> Vec<Choice<Test>> {
    let size = |test: &Test| test.left.size() + test.right.size();
    tests.sort_by_key(|(test, _)| size(test));
    let all = Rows::of((0..rows).map(|_| true));
    let mut seen = FxHashSet::from_iter([all.without(&all), all.clone()]);
    let both = tests
        .into_iter()
        .flat_map(|(test, rows)| [(test.clone(), rows.clone()), (!test, all.without(&rows))]);
    let fresh = both.filter(|(_, rows)| seen.insert(rows.clone()));
    fresh.map(|(text, rows)| Choice { size: size(&text), text, rows }).collect()
}
