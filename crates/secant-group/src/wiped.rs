//! Lists that may hold secrets.

use alloc::boxed::Box;
use alloc::vec;

use zeroize::{Zeroize, Zeroizing};

/// A list that is wiped when dropped. It cannot grow, and so leaves no copy behind.
pub type Wiped<T> = Zeroizing<Box<[T]>>;

/// `len` copies of a value, to be overwritten.
#[inline(never)]
pub(crate) fn wiped<T: Copy + Zeroize>(value: T, len: usize) -> Wiped<T> {
    Zeroizing::new(vec![value; len].into_boxed_slice())
}
