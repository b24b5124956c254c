//! Limits on work, memory and threads.
//!
//! Work is counted, never timed, so a question has the same answer on every machine. A unit is
//! about a nanosecond of one core. What a method charges must not depend on threads or vectors.

mod memory;

use std::cell::Cell;
use std::fmt;
use std::sync::Arc;

use fearless_simd::Level;

use crate::error::{Error, ErrorKind, Result};
use memory::Ledger;
pub(crate) use memory::{Metered, Reservation};

/// The work that effort 1 allows: about ten seconds.
pub(crate) const DEFAULT_WORK: u64 = 10_000_000_000;
const DEFAULT_MEMORY: u64 = 4 << 30;
const WORK_BETWEEN_REPORTS: u64 = 20_000_000;

/// The widest vector instructions that kernels may use. A CPU that lacks them uses narrower ones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Vectors {
    /// What every CPU of the compilation target has.
    Portable,
    /// AVX2 at most.
    Avx2,
    /// The widest that the CPU has.
    #[default]
    Widest,
}

impl Vectors {
    /// The widest instructions that this allows and the CPU has.
    pub(crate) fn level(self) -> Level {
        let widest = Level::new();
        match self {
            Self::Portable => Level::baseline(),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Self::Avx2 => widest.as_avx2().map_or(widest, Level::Avx2),
            _ => widest,
        }
    }
}

/// How far a long computation has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// What is being counted, such as `heaps`; empty when it is the budget itself.
    pub unit: &'static str,
    /// How many are finished.
    pub done: u64,
    /// How many there are at most.
    pub total: u64,
}

/// What one question may use. The default is about ten seconds of work, 4 GiB and one thread.
///
/// ```
/// use grundy::{Budget, Vectors};
///
/// let budget = Budget::new()
///     .with_effort(2.5)
///     .with_max_memory(1 << 30)
///     .with_threads(2)
///     .with_vectors(Vectors::Avx2)
///     .with_progress(|progress| eprintln!("{} of {}", progress.done, progress.total));
/// ```
pub struct Budget {
    allowance: u64,
    threads: usize,
    vectors: Vectors,
    ledger: Arc<Ledger>,
    observer: Option<Box<dyn Fn(Progress) + Send>>,
    spent: Cell<u64>,
    /// The value of `spent` at which work stops.
    limit: Cell<u64>,
    /// The lesser of `limit` and the next report, so that `spend` needs one comparison.
    checkpoint: Cell<u64>,
    sized_by_user: Cell<bool>,
    progress: Cell<Option<Progress>>,
}

impl Budget {
    /// The default budget.
    pub fn new() -> Self {
        Self {
            allowance: DEFAULT_WORK,
            threads: 1,
            vectors: Vectors::Widest,
            ledger: Ledger::new(DEFAULT_MEMORY),
            observer: None,
            spent: Cell::new(0),
            limit: Cell::new(DEFAULT_WORK),
            checkpoint: Cell::new(0),
            sized_by_user: Cell::new(false),
            progress: Cell::new(None),
        }
    }

    /// Allows `effort` times the default work. Anything but a positive number allows none.
    #[must_use]
    pub fn with_effort(mut self, effort: f64) -> Self {
        self.allowance = (DEFAULT_WORK as f64 * effort) as u64;
        self.refill();
        self
    }

    /// Caps the bytes that tables and searches hold at once.
    #[must_use]
    pub fn with_max_memory(mut self, bytes: u64) -> Self {
        self.ledger = Ledger::new(bytes);
        self
    }

    /// Allows up to this many threads. It never changes a result.
    #[must_use]
    pub fn with_threads(mut self, threads: usize) -> Self {
        self.threads = threads.max(1);
        self
    }

    /// Caps the vector instructions. It never changes a result.
    #[must_use]
    pub fn with_vectors(mut self, vectors: Vectors) -> Self {
        self.vectors = vectors;
        self
    }

    /// Calls `observer` on the asking thread, some fifty times a second, during long work.
    #[must_use]
    pub fn with_progress(mut self, observer: impl Fn(Progress) + Send + 'static) -> Self {
        self.observer = Some(Box::new(observer));
        self
    }

    pub(crate) fn threads(&self) -> usize {
        self.threads
    }

    pub(crate) fn vectors(&self) -> Vectors {
        self.vectors
    }

    /// Starts a new question with the whole allowance.
    pub(crate) fn refill(&self) {
        self.spent.set(0);
        self.set_limit(self.allowance);
        self.progress.set(None);
    }

    /// The work that is left.
    pub(crate) fn left(&self) -> u64 {
        self.limit.get().saturating_sub(self.spent.get())
    }

    /// Charges work, and fails once the budget is used up.
    #[inline]
    pub(crate) fn spend(&self, work: u64) -> Result<()> {
        let spent = self.spent.get().saturating_add(work);
        self.spent.set(spent);
        if spent <= self.checkpoint.get() { Ok(()) } else { self.pass_checkpoint() }
    }

    /// Gives back up to `work`, for effort that the length of the input accounts for.
    #[inline]
    pub(crate) fn refund(&self, work: u64) {
        self.spent.set(self.spent.get().saturating_sub(work));
    }

    #[cold]
    fn pass_checkpoint(&self) -> Result<()> {
        let (spent, limit) = (self.spent.get(), self.limit.get());
        if spent > limit {
            // The refused work was not done, so an outer scope keeps what it had beyond this limit.
            self.spent.set(limit);
            self.checkpoint.set(limit);
            return Err(Error::new(ErrorKind::OutOfWork, "no answer within the budget"));
        }
        self.set_limit(limit);
        if let Some(observer) = &self.observer {
            let of_budget = Progress { unit: "", done: spent, total: self.allowance.max(limit) };
            observer(self.progress.get().unwrap_or(of_budget));
        }
        Ok(())
    }

    fn set_limit(&self, limit: u64) {
        self.limit.set(limit);
        self.checkpoint.set(limit.min(self.spent.get().saturating_add(WORK_BETWEEN_REPORTS)));
    }

    /// Notes that `done` of `total` entries of a job are finished.
    ///
    /// In a job that the user sized this renews the work, so that the job is never cut short while
    /// a single entry that does not end still is.
    #[inline]
    pub(crate) fn advance(&self, unit: &'static str, done: u64, total: u64) {
        if self.sized_by_user.get() {
            self.progress.set(Some(Progress { unit, done, total }));
            self.limit.set(self.spent.get().saturating_add(self.allowance.max(DEFAULT_WORK)));
        }
    }

    /// Runs a job whose size the user chose. It costs the question nothing; see [`Self::advance`].
    pub(crate) fn sized_by_user<T>(&self, job: impl FnOnce() -> T) -> T {
        let (spent, limit) = (self.spent.get(), self.limit.get());
        let outer = self.sized_by_user.replace(true);
        self.set_limit(spent.saturating_add(self.allowance.max(DEFAULT_WORK)));
        let result = job();
        self.sized_by_user.set(outer);
        self.progress.set(None);
        self.spent.set(spent);
        self.set_limit(limit);
        result
    }

    /// Whether the running job is one that the user sized.
    pub(crate) fn is_sized_by_user(&self) -> bool {
        self.sized_by_user.get()
    }

    /// Runs `attempt` on at most `work` of what is left.
    pub(crate) fn limited<T>(&self, work: u64, attempt: impl FnOnce() -> T) -> T {
        let limit = self.limit.get();
        let outer = self.sized_by_user.replace(false);
        self.set_limit(limit.min(self.spent.get().saturating_add(work)));
        let result = attempt();
        self.sized_by_user.set(outer);
        self.set_limit(limit);
        result
    }

    /// Books `bytes` against the memory cap until the reservation is dropped.
    pub(crate) fn reserve(&self, bytes: u64, purpose: &'static str) -> Result<Reservation> {
        Reservation::new(&self.ledger, bytes, purpose)
    }

    /// Books `bytes` more on a reservation that is made at its first use.
    pub(crate) fn book<'a>(
        &self,
        reservation: &'a mut Option<Reservation>,
        bytes: u64,
        purpose: &'static str,
    ) -> Result<&'a Reservation> {
        let reservation = match reservation {
            Some(reservation) => reservation,
            none => none.insert(self.reserve(0, purpose)?),
        };
        reservation.grow(bytes)?;
        Ok(reservation)
    }

    /// Refuses what could not fit even if nothing else were booked.
    pub(crate) fn could_hold(&self, bytes: u64, purpose: &'static str) -> Result<()> {
        Reservation::new(&self.ledger.emptied(), bytes, purpose).map(drop)
    }

    /// The bytes that can still be reserved.
    pub(crate) fn memory_left(&self) -> u64 {
        self.ledger.left()
    }
}

impl Default for Budget {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Budget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Budget")
            .field("work", &self.allowance)
            .field("memory", &self.ledger)
            .field("threads", &self.threads)
            .field("vectors", &self.vectors)
            .finish_non_exhaustive()
    }
}
