//! The value of a formula at one state, in time linear in its size and the depth of its recursion.

use super::{Expr, Formula, Operator, Search, Test, UNDEFINED};
use crate::budget::Budget;
use crate::error::{Error, Result};

/// The most fields that a formula has, and the most arguments of a call.
const MOST_FIELDS: usize = 8;

const WORK_PER_CASE: u64 = 35;

/// Why an expression has no value.
enum Gap {
    /// No case applies, or a step leaves the natural numbers below 2^127.
    Silent,
    Failed(Error),
}

impl From<Error> for Gap {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Evaluator<'a> {
    budget: &'a Budget,
    known: Option<&'a [i64]>,
}

impl<'a> Evaluator<'a> {
    pub(crate) fn new(budget: &'a Budget) -> Self {
        Self { budget, known: None }
    }

    /// Answers the recursive calls of a formula of one heap from `values`, if they go to a smaller
    /// heap. That is a step of induction, so it tests a table in constant time a heap.
    pub(crate) fn knowing(self, values: &'a [i64]) -> Self {
        Self { known: Some(values), ..self }
    }

    /// `None` where the formula says nothing.
    pub(crate) fn value(self, formula: &Formula, fields: &[i128]) -> Result<Option<i128>> {
        Ok(settle(self.formula(formula, fields))?.filter(|&value| value != UNDEFINED))
    }

    /// The value of an expression that does not recur.
    pub(crate) fn term(self, expr: &Expr, fields: &[i128]) -> Result<Option<i128>> {
        settle(self.expr(expr, &Formula::new(0, []), fields))
    }

    /// The place of the first case that applies.
    pub(crate) fn case(self, formula: &Formula, fields: &[i128]) -> Result<Option<usize>> {
        settle(self.first_case(formula, fields))
    }

    fn formula(self, formula: &Formula, fields: &[i128]) -> Result<i128, Gap> {
        let (mut fields, mut next) = (fields, [0; MOST_FIELDS]);
        loop {
            match &formula.cases[self.first_case(formula, fields)?].value {
                Expr::Recur(arguments) if self.known.is_none() || formula.fields > 1 => {
                    let values = self.all(arguments, formula, fields)?;
                    next.copy_from_slice(&values);
                    fields = &next;
                }
                value => return self.expr(value, formula, fields),
            }
        }
    }

    fn first_case(self, formula: &Formula, fields: &[i128]) -> Result<usize, Gap> {
        'cases: for (place, case) in formula.cases.iter().enumerate() {
            self.budget.spend(WORK_PER_CASE)?;
            for Test { left, relation, right } in &case.when {
                if !relation.holds(self.expr(left, formula, fields)?, self.expr(right, formula, fields)?) {
                    continue 'cases;
                }
            }
            return Ok(place);
        }
        Err(Gap::Silent)
    }

    fn all(self, exprs: &[Expr], within: &Formula, fields: &[i128]) -> Result<[i128; MOST_FIELDS], Gap> {
        let mut values = [0; MOST_FIELDS];
        for (value, expr) in values.iter_mut().zip(exprs) {
            *value = self.expr(expr, within, fields)?;
        }
        Ok(values)
    }

    #[inline]
    fn expr(self, expr: &Expr, within: &Formula, fields: &[i128]) -> Result<i128, Gap> {
        match *expr {
            Expr::Number(number) => Ok(number),
            Expr::Field(index) => Ok(fields[index]),
            _ => self.compound(expr, within, fields),
        }
    }

    fn compound(self, expr: &Expr, within: &Formula, fields: &[i128]) -> Result<i128, Gap> {
        let value = |expr| self.expr(expr, within, fields);
        let found = match expr {
            Expr::Number(_) | Expr::Field(_) => Some(value(expr)?),
            Expr::Binary(operator, pair) => operator.apply(value(&pair[0])?, value(&pair[1])?),
            Expr::Call(helper, arguments) => {
                let second = arguments.get(1).map_or(Ok(0), value)?;
                helper.apply(value(&arguments[0])?, second, self.budget)?
            }
            Expr::Search(search, list, key) => search.apply(&list.items, value(key)?),
            Expr::Apply(formula, arguments) => {
                Some(Self::new(self.budget).formula(formula, &self.all(arguments, within, fields)?)?)
            }
            Expr::Recur(arguments) => match (self.known, &arguments[..]) {
                (Some(known), [heap]) => {
                    let heap = usize::try_from(value(heap)?).ok().filter(|&heap| (heap as i128) < fields[0]);
                    heap.and_then(|heap| known.get(heap)).map(|&value| value.into())
                }
                _ => Some(self.formula(within, &self.all(arguments, within, fields)?)?),
            },
        };
        found.ok_or(Gap::Silent)
    }
}

fn settle<T>(outcome: Result<T, Gap>) -> Result<Option<T>> {
    match outcome {
        Ok(value) => Ok(Some(value)),
        Err(Gap::Silent) => Ok(None),
        Err(Gap::Failed(error)) => Err(error),
    }
}

impl Operator {
    #[inline]
    pub(super) fn apply(self, left: i128, right: i128) -> Option<i128> {
        let (left, right) = (u128::try_from(left).ok()?, u128::try_from(right).ok()?);
        let value = match self {
            Self::Add => left + right,
            Self::Sub => left.checked_sub(right)?,
            Self::Mul => left.checked_mul(right)?,
            Self::Div => left.checked_div(right)?,
            Self::Rem => left.checked_rem(right)?,
            Self::Xor => left ^ right,
            Self::And => left & right,
            Self::Or => left | right,
            Self::Min => left.min(right),
            Self::Max => left.max(right),
            Self::AbsDiff => left.abs_diff(right),
        };
        i128::try_from(value).ok()
    }
}

impl Search {
    pub(super) fn apply(self, items: &[i128], key: i128) -> Option<i128> {
        let rank = |key| items.partition_point(|&item| item <= key);
        match self {
            Self::Index => items.get(usize::try_from(key).ok()?).copied(),
            Self::Rank => Some(rank(key) as i128),
            Self::LeastTerm => {
                let (mut rest, mut term) = (Some(key).filter(|key| Some(key) < items.last())?, 0);
                while rest > 0 {
                    term = items[rank(rest).checked_sub(1)?];
                    rest -= term;
                }
                Some(term)
            }
        }
    }
}
