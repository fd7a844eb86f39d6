//! The objects that OpenSSL holds, and the wrappers that every call on one runs in.

use std::cell::Cell;
use std::ffi::c_int;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use corosensei::stack::DefaultStack;

use crate::failure::{Reason, Result};
use crate::provider::Provider;

/// What a call gets in an asynchronous job. The deepest one, with its wipe, takes under 80 KiB.
const JOB_STACK_BYTES: usize = 256 << 10;

/// A process can hold several OpenSSLs, so each object knows the provider that it belongs to.
pub(super) struct Object<T> {
    pub(super) provider: Arc<Provider>,
    pub(super) state: T,
}

/// The provider's own context.
pub(super) type Context = Object<()>;
pub(super) type Owned<T> = Option<Box<Object<T>>>;

/// Stops a panic.
pub(super) fn guarded<R>(work: impl FnOnce() -> Result<R>) -> Result<R> {
    let panicked = |_| Err(Reason::Internal.because("a bug in Secant stopped the call"));
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(panicked)
}

/// Also puts a failure on OpenSSL's error stack.
fn run<R>(provider: &Provider, work: impl FnOnce() -> Result<R>) -> Option<R> {
    let outcome =
        if provider.libcrypto.is_in_async_job() { on_own_stack(work) } else { guarded(work) };
    outcome.map_err(|failure| provider.libcrypto.raise(&failure)).ok()
}

/// OpenSSL gives an asynchronous job 32 KiB of its heap for a stack, with no guard page.
fn on_own_stack<R>(work: impl FnOnce() -> Result<R>) -> Result<R> {
    // Mapping one takes longer than a signature.
    thread_local!(static SPARE: Cell<Option<DefaultStack>> = const { Cell::new(None) });
    let spare = SPARE.try_with(Cell::take).ok().flatten();
    let mut stack = spare
        .map_or_else(|| DefaultStack::new(JOB_STACK_BYTES), Ok)
        .map_err(|error| Reason::Internal.because(format!("cannot map a stack: {error}")))?;
    let outcome = corosensei::on_stack(&mut stack, || guarded(work));
    let _ = SPARE.try_with(|spare| spare.set(Some(stack)));
    outcome
}

pub(super) fn read<T, R>(
    object: Option<&Object<T>>,
    work: impl FnOnce(&T, &Provider) -> Result<R>,
) -> Option<R> {
    let Object { provider, state } = object?;
    run(provider, || work(state, provider))
}

pub(super) fn change<T, R>(
    object: Option<&mut Object<T>>,
    work: impl FnOnce(&mut T, &Provider) -> Result<R>,
) -> Option<R> {
    let Object { provider, state } = object?;
    run(provider, || work(state, provider))
}

/// For a new object of the same provider.
pub(super) fn create<T, New>(
    parent: Option<&Object<T>>,
    work: impl FnOnce(&T, &Provider) -> Result<New>,
) -> Owned<New> {
    let state = read(parent, work)?;
    Some(Box::new(Object { provider: parent?.provider.clone(), state }))
}

pub(super) extern "C" fn free<T>(object: Owned<T>) {
    let _ = catch_unwind(AssertUnwindSafe(|| drop(object)));
}

/// OpenSSL's 1 for success and 0 for failure.
pub(super) fn status(outcome: Option<()>) -> c_int {
    outcome.is_some().into()
}

/// An argument that must not be null.
pub(super) fn need<T>(what: &str, argument: Option<T>) -> Result<T> {
    argument.ok_or_else(|| Reason::InvalidData.because(format!("{what} is null")))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// No input causes a panic, so the C tests cannot show this.
    #[test]
    fn a_panic_becomes_a_failure() {
        let failure = guarded::<()>(|| panic!("planted")).unwrap_err();
        assert_eq!(failure.code(), Reason::Internal as c_int);
    }
}
