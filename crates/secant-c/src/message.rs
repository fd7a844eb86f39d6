//! The words of each thread's latest error.

use std::cell::Cell;
use std::ffi::c_char;

/// A string that ends in a NUL. An array needs no destructor, so it works at any time in a thread's
/// life.
struct Words<const ROOM: usize>(Cell<[u8; ROOM]>);

impl<const ROOM: usize> Words<ROOM> {
    const fn new() -> Self {
        Self(Cell::new([0; ROOM]))
    }

    fn set(&self, text: &str) {
        let (mut bytes, len) = ([0; ROOM], text.floor_char_boundary(ROOM - 1));
        bytes[..len].copy_from_slice(&text.as_bytes()[..len]);
        self.0.set(bytes);
    }

    fn as_ptr(&self) -> *const c_char {
        self.0.as_ptr().cast_const().cast()
    }
}

thread_local! {
    static MESSAGE: Words<512> = const { Words::new() };
    static FAILED_CHECK: Words<64> = const { Words::new() };
}

/// The cause of this thread's latest error, in words that may change between versions.
///
/// It is never NULL and holds no secret. The thread's next error replaces it. Do not free it.
#[no_mangle]
pub extern "C" fn secant_error_message() -> *const c_char {
    MESSAGE.with(Words::as_ptr)
}

/// Which check a point or curve parameters failed in that error, as a word that never changes, such
/// as "not-on-curve". After any other error it is empty. It lives as long as the message.
#[no_mangle]
pub extern "C" fn secant_error_failed_check() -> *const c_char {
    FAILED_CHECK.with(Words::as_ptr)
}

pub(crate) fn keep(message: &str, failed_check: Option<&str>) {
    MESSAGE.with(|words| words.set(message));
    FAILED_CHECK.with(|words| words.set(failed_check.unwrap_or_default()));
}
