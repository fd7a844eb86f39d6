//! A table that is built once it has been wanted often enough to pay.

use alloc::boxed::Box;
use core::sync::atomic::{AtomicUsize, Ordering};

use once_cell::race::OnceBox;

/// A table costs about this many operations without it, so waiting at most doubles the total, and a
/// process that signs once builds nothing.
const USES_BEFORE_TABLE: usize = 8;

pub(super) struct Lazy<T> {
    uses: AtomicUsize,
    table: OnceBox<T>,
}

impl<T> Lazy<T> {
    pub(super) const fn new() -> Self {
        Self { uses: AtomicUsize::new(0), table: OnceBox::new() }
    }

    pub(super) fn is_built(&self) -> bool {
        self.table.get().is_some()
    }

    /// Counts `uses`, and gives the table if there is one. Just one thread builds it; the others go
    /// on without it meanwhile.
    pub(super) fn get(&self, uses: usize, build: impl FnOnce() -> T) -> Option<&T> {
        self.table.get().or_else(|| {
            let earlier = self.uses.fetch_add(uses, Ordering::Relaxed);
            let is_due = USES_BEFORE_TABLE.checked_sub(earlier).is_some_and(|left| left < uses);
            is_due.then(|| self.table.get_or_init(|| Box::new(build())))
        })
    }
}
