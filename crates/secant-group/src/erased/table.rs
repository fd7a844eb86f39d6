//! When a table is built: at once, never, or when it has been wanted often enough to pay.

use alloc::boxed::Box;

/// How much memory the tables of a base point may take.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Budget {
    /// As much as is of use, once they have been earned. On bare metal that is never.
    Earned,
    /// So many bytes, at once.
    Bytes(usize),
}

impl Budget {
    /// The most that any one table takes.
    pub(super) const TABLE_BYTES: usize = 320 << 10;
    /// But for that of a base point in lanes, whose limbs have spare bits.
    pub(super) const LANE_TABLE_BYTES: usize = 432 << 10;
}

pub(super) enum Table<T> {
    Settled(Option<Box<T>>),
    #[cfg(not(any(target_os = "none", secant_bare_metal)))]
    Lazy(lazy::Lazy<T>),
}

impl<T> Table<T> {
    pub(super) fn settled(table: Option<T>) -> Self {
        Self::Settled(table.map(Box::new))
    }

    pub(super) fn earned() -> Self {
        #[cfg(not(any(target_os = "none", secant_bare_metal)))]
        return Self::Lazy(lazy::Lazy::new());
        #[cfg(any(target_os = "none", secant_bare_metal))]
        Self::Settled(None)
    }

    /// Counts `uses`, and gives the table if there is one.
    pub(super) fn get(&self, _uses: usize, _build: impl FnOnce() -> Option<T>) -> Option<&T> {
        match self {
            Self::Settled(table) => table.as_deref(),
            #[cfg(not(any(target_os = "none", secant_bare_metal)))]
            Self::Lazy(lazy) => lazy.get(_uses, _build),
        }
    }

    pub(super) fn is_built(&self) -> bool {
        self.get(0, || None).is_some()
    }
}

#[cfg(not(any(target_os = "none", secant_bare_metal)))]
mod lazy {
    use alloc::boxed::Box;
    use core::sync::atomic::{AtomicUsize, Ordering};

    use once_cell::race::OnceBox;

    /// A table costs about this many operations without it, so waiting at most doubles the total, and
    /// a process that signs once builds nothing.
    const USES_BEFORE_TABLE: usize = 8;

    pub(in crate::erased) struct Lazy<T> {
        uses: AtomicUsize,
        table: OnceBox<Option<T>>,
    }

    impl<T> Lazy<T> {
        pub(super) const fn new() -> Self {
            Self { uses: AtomicUsize::new(0), table: OnceBox::new() }
        }

        /// Just one thread builds the table; the others go on without it meanwhile.
        pub(super) fn get(&self, uses: usize, build: impl FnOnce() -> Option<T>) -> Option<&T> {
            let table = self.table.get().or_else(|| {
                let earlier = self.uses.fetch_add(uses, Ordering::Relaxed);
                let is_due = USES_BEFORE_TABLE.checked_sub(earlier).is_some_and(|left| left < uses);
                is_due.then(|| self.table.get_or_init(|| Box::new(build())))
            });
            table?.as_ref()
        }
    }
}
