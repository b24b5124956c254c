//! Tuples with some small fields: one law in the other fields for each value of those.

use super::{Fit, formula_of};
use crate::budget::Budget;
use crate::error::Result;
use crate::law::formula::{Case, Expr, Formula, Relation, UNDEFINED};
use crate::law::sample::{Sample, states};

/// `origin` holds `None` for each field that may grow, and for each small field its value at the
/// start of `sample`. The law covers the slices before the first that has none.
pub(crate) fn fit(sample: &Sample, origin: &[Option<i128>], budget: &Budget) -> Result<Option<Fit>> {
    let (free, small): (Vec<usize>, Vec<usize>) =
        (0..origin.len()).partition(|&field| origin[field].is_none());
    let sides = |fields: &[usize]| fields.iter().map(|&field| sample.sides()[field]).collect::<Vec<_>>();
    let arguments: Vec<Expr> = free.iter().copied().map(Expr::Field).collect();
    let mut cases = Vec::new();
    for place in states(&sides(&small)) {
        let slice = sample.view(&sides(&free), budget, |state, source| {
            let values = free.iter().zip(state).chain(small.iter().zip(&place));
            values.for_each(|(&field, &value)| source[field] = value);
        })?;
        if slice.cells().last().is_some_and(|&cell| i128::from(cell) == UNDEFINED) {
            continue;
        }
        let Some(formula) = formula_of(&slice, budget)? else { break };
        let here = |(&field, &value): (&usize, &i128)| {
            Expr::Field(field).is(Relation::Equal, value + origin[field].unwrap_or(0))
        };
        cases.push(Case::new(
            small.iter().zip(&place).map(here).collect::<Vec<_>>(),
            formula.applied(&arguments),
        ));
    }
    let enough = cases.len() > 1 || (cases.len() == 1 && sides(&small).iter().all(|&side| side == 1));
    Ok(enough.then(|| Fit::new("slices", sample.subject(), Formula::new(origin.len(), cases))))
}
