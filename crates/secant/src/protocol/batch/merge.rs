//! The results of a batch, among the errors of items that never reached it.

use alloc::vec::Vec;

use crate::Error;

/// One result for each item, in order: its own error, or else what `batch` makes of it.
///
/// It serves the command and the bindings, whose items can fail while they are read, and is not
/// public API. `batch` must answer each of its inputs.
///
/// ```
/// # use secant::{Error, batch};
/// let items = [Err(Error::ZeroDigest), Ok(2), Ok(3), Err(Error::Random), Ok(4)];
/// let halve = |&n: &u8| if n % 2 == 0 { Ok(n / 2) } else { Err(Error::InvalidSignature) };
/// assert_eq!(
///     batch::merge_errors(items, |inputs| inputs.iter().map(halve).collect()),
///     [Err(Error::ZeroDigest), Ok(1), Err(Error::InvalidSignature), Err(Error::Random), Ok(2)],
/// );
/// ```
#[doc(hidden)]
pub fn merge_errors<Input, Output, E: From<Error>>(
    items: impl IntoIterator<Item = Result<Input, E>>,
    batch: impl FnOnce(&[Input]) -> Vec<Result<Output, Error>>,
) -> Vec<Result<Output, E>> {
    let mut inputs = Vec::new();
    let reads = Vec::from_iter(items.into_iter().map(|item| item.map(|input| inputs.push(input))));
    let mut results = batch(&inputs).into_iter();
    let mut next = || Ok(results.next().expect("a batch answers every item")?);
    reads.into_iter().map(|read| read.and_then(|()| next())).collect()
}
