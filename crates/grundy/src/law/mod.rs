//! Laws: finding the pattern in a table, evaluating it at any size, and writing it as source code.

mod proof;

pub(crate) use proof::Proof;
