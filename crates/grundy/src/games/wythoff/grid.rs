//! The nim-values of Wythoff's game on a rectangle of pairs, at 4 bytes a pair.

use crate::budget::{Budget, Metered};
use crate::error::{Error, ErrorKind, Result};
use crate::games::computed::value_out_of_reach;
use crate::position::State;
use crate::table::Table;

/// The values of the pairs with a lesser heap below `rows` and a greater one below `columns`.
pub(super) struct Grid {
    values: Metered<u32>,
    rows: usize,
    columns: usize,
}

impl Grid {
    pub(super) fn new() -> Self {
        Self { values: Metered::new("the table"), rows: 0, columns: 0 }
    }

    pub(super) fn holds(&self, lesser: usize, greater: usize) -> bool {
        lesser < self.rows && greater < self.columns
    }

    pub(super) fn value(&self, a: usize, b: usize) -> u64 {
        self.values[a.min(b) * self.columns + a.max(b)].into()
    }

    /// Extends the table to hold a pair, doubling it where that is cheap so that it is seldom rebuilt.
    pub(super) fn reach(&mut self, lesser: usize, greater: usize, budget: &Budget) -> Result<()> {
        if self.holds(lesser, greater) {
            return Ok(());
        }
        let grown =
            |size: usize, needed: usize| if needed < size { size } else { (2 * size).max(needed + 1) };
        let roomy = (grown(self.rows, lesser), grown(self.columns, greater));
        let cheap = table_work(roomy.0, roomy.1) < budget.left() / 4 && !budget.is_sized_by_user();
        let (rows, columns) = if cheap { roomy } else { (lesser + 1, greater + 1) };
        if !budget.is_sized_by_user() && table_work(rows, columns) > budget.left() {
            return Err(value_out_of_reach(&State::tuple([lesser, greater])));
        }
        *self = Self::new();
        *self = Self { values: values(rows, columns, budget)?, rows, columns };
        Ok(())
    }
}

fn table_work(rows: usize, columns: usize) -> u64 {
    (rows as u64).saturating_mul(columns as u64).saturating_mul(20 + rows as u64 / 4)
}

/// Places each value in turn, as non-attacking queens: in each row, on the first free cell whose
/// column and diagonal do not hold that value yet. That is the mex, a value at a time.
fn values(rows: usize, columns: usize, budget: &Budget) -> Result<Metered<u32>> {
    const FREE: u32 = 0;
    // Values are stored one higher until the end.
    let cells = Table::states_up_to(&[rows as u64 - 1, columns as u64 - 1])?;
    let mut values = Metered::<u32>::zeroed(cells, "the table", budget)?;
    let mut column_holds = Metered::<u32>::zeroed(columns, "the table", budget)?;
    let mut diagonal_holds = Metered::<u32>::zeroed(rows + columns, "the table", budget)?;
    let mut first_free = vec![0; rows];
    let (mut placed, mut mark) = (0, FREE);
    while placed < cells {
        mark =
            mark.checked_add(1).ok_or_else(|| Error::new(ErrorKind::Unsolved, "a value passes 32 bits"))?;
        for (row, start) in first_free.iter_mut().enumerate() {
            let line = &mut values[row * columns..][..columns];
            *start += line[*start..].iter().take_while(|&&value| value != FREE).count();
            let diagonals = &mut diagonal_holds[rows - row..];
            let fits = |&column: &usize| {
                (line[column] == FREE) & (column_holds[column] != mark) & (diagonals[column] != mark)
            };
            let found = (*start..columns).find(fits);
            budget.spend(20 + (found.unwrap_or(columns) - *start) as u64)?;
            if let Some(column) = found {
                (line[column], column_holds[column], diagonals[column]) = (mark, mark, mark);
                placed += 1;
            }
        }
        budget.advance("pairs", placed as u64, cells as u64);
    }
    values.iter_mut().for_each(|value| *value -= 1);
    Ok(values)
}
