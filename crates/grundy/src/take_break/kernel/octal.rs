//! Games that split a heap in two. Now and then the table is reviewed, and the next stretch goes to
//! whichever of the dense and the sparse method promises to be cheaper.

use std::sync::Arc;

use crate::error::{ErrorKind, Result};

use super::super::rules::Rules;
use super::super::values::Values;
use super::dense::Dense;
use super::sparse::Sparse;
use super::{Job, Kernel};

/// Below this the sparse method does not repay its set-up.
const FIRST_REVIEW: usize = 2048;

pub(super) struct Octal {
    rules: Arc<Rules>,
    method: Method,
    next_review: usize,
}

enum Method {
    Dense(Box<Dense>),
    Sparse(Box<Sparse>),
}

impl Octal {
    pub(super) fn new(rules: Arc<Rules>) -> Self {
        Self { rules, method: Method::Dense(Dense::new().into()), next_review: FIRST_REVIEW }
    }

    fn review(&mut self, values: &Values, job: Job<'_>) -> Result<()> {
        let earlier = std::mem::replace(&mut self.method, Method::Dense(Dense::new().into()));
        let space = match earlier {
            Method::Sparse(sparse) => sparse.into_lasting_space(),
            Method::Dense(_) => None,
        };
        if let Values::Narrow(cells) = values {
            match Sparse::new(&self.rules, cells, space, Dense::work(&self.rules, cells), job) {
                Ok(Some(sparse)) => self.method = Method::Sparse(Box::new(sparse)),
                // Under a tight cap a short table may still fit with the dense method.
                Err(error) if error.kind() != ErrorKind::OutOfMemory => return Err(error),
                _ => {}
            }
        }
        let settled = matches!(self.method, Method::Sparse(_));
        self.next_review = values.len() + values.len() / if settled { 1 } else { 4 };
        Ok(())
    }
}

impl Kernel for Octal {
    fn extend(&mut self, values: &mut Values, job: Job<'_>) -> Result<()> {
        while values.len() < job.end {
            if values.len() >= self.next_review {
                self.review(values, job)?;
            }
            let job = Job { end: job.end.min(self.next_review), ..job };
            match (&mut self.method, &mut *values) {
                (Method::Sparse(sparse), Values::Narrow(cells)) => {
                    let extended = sparse.extend(&self.rules, cells, job);
                    if extended.is_err() || sparse.is_stale() {
                        self.next_review = cells.len();
                    }
                    extended?;
                }
                (Method::Dense(dense), _) => dense.extend(&self.rules, values, job)?,
                (Method::Sparse(_), Values::Wide(_)) => self.next_review = values.len(),
            }
        }
        Ok(())
    }
}
