//! The wrappers that every function runs in: one for each kind of result.

use alloc::boxed::Box;
use core::any::type_name;
use core::mem::MaybeUninit;

use secant::wipe;

use crate::memory::Buffer;
use crate::status::{Failure, Result, SECANT_OK, Status};

/// A handle that must not be null.
pub(crate) fn need<T>(handle: Option<T>) -> Result<T> {
    handle.ok_or_else(|| {
        let name = type_name::<T>().rsplit("::").next().unwrap_or_default();
        Failure::null(format_args!("a {name} handle"))
    })
}

/// Options that may be null.
pub(crate) fn or_default<T: Clone + Default>(options: Option<&T>) -> T {
    options.cloned().unwrap_or_default()
}

/// For a call without a result. It stops panics, and keeps an error's message.
pub(crate) fn run(work: impl FnOnce() -> Result<()>) -> Status {
    stop_panics(work).map_or_else(Failure::report, |()| SECANT_OK)
}

#[cfg(not(target_os = "none"))]
fn stop_panics(work: impl FnOnce() -> Result<()>) -> Result<()> {
    std::panic::catch_unwind(std::panic::AssertUnwindSafe(work)).unwrap_or_else(|_| {
        Err(Failure::new(crate::status::SECANT_ERROR_INTERNAL, "a bug in Secant stopped the call"))
    })
}

/// A panic ends in `abort` there.
#[cfg(target_os = "none")]
fn stop_panics(work: impl FnOnce() -> Result<()>) -> Result<()> {
    work()
}

/// For a number, a truth value or a pointer, which is zero after an error.
pub(crate) fn value<T: Default>(
    out: Option<&mut MaybeUninit<T>>,
    work: impl FnOnce() -> Result<T>,
) -> Status {
    run(|| {
        let out = out.ok_or_else(|| Failure::null("out"))?.write(T::default());
        work().map(|result| *out = result)
    })
}

/// For a new handle.
pub(crate) fn handle<T>(
    out: Option<&mut MaybeUninit<*mut T>>,
    work: impl FnOnce() -> Result<T>,
) -> Status {
    let boxed = || value(out, || work().map(Box::new).map(Box::into_raw));
    // On bare metal a secret lies in its handle, and comes to the heap by way of the stack.
    if cfg!(target_os = "none") { wipe::behind(boxed) } else { boxed() }
}

/// For a result in a buffer, which is empty unless `work` fills it.
pub(crate) fn buffer(
    out: Option<&mut Buffer>,
    work: impl FnOnce(&mut Buffer) -> Result<()>,
) -> Status {
    run(|| {
        let out = out.ok_or_else(|| Failure::null("out"))?;
        out.clear();
        work(out)
    })
}

/// For bytes. They are complete before the buffer is touched, so it may overlap an input.
pub(crate) fn bytes<B: AsRef<[u8]>>(
    out: Option<&mut Buffer>,
    work: impl FnOnce() -> Result<B>,
) -> Status {
    buffer(out, |out| out.fill(work()?.as_ref()))
}

/// For bytes that may be secret, whose copying leaves them on the stack and in registers.
pub(crate) fn secret<B: AsRef<[u8]>>(
    out: Option<&mut Buffer>,
    work: impl FnOnce() -> Result<B>,
) -> Status {
    wipe::behind(|| bytes(out, work))
}

/// For text, which gets a NUL.
pub(crate) fn text<S: AsRef<str>>(
    out: Option<&mut Buffer>,
    work: impl FnOnce() -> Result<S>,
) -> Status {
    bytes(out, || Ok([work()?.as_ref(), "\0"].concat()))
}

/// For a setter. An error leaves the handle as it was.
pub(crate) fn set<T: Clone>(handle: Option<&mut T>, work: impl FnOnce(T) -> Result<T>) -> Status {
    run(|| {
        let handle = need(handle)?;
        work(handle.clone()).map(|changed| *handle = changed)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// No input causes a panic, so the C tests cannot show this.
    #[test]
    fn a_panic_becomes_an_error() {
        assert_eq!(run(|| panic!("planted")), crate::status::SECANT_ERROR_INTERNAL);
    }
}
