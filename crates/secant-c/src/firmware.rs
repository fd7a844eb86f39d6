//! What the library takes from the firmware, in place of an operating system.

use core::alloc::{GlobalAlloc, Layout};
use core::ffi::c_void;
use core::panic::PanicInfo;
use core::ptr;

extern "C" {
    /// The firmware defines this, if it makes keys, signs or encrypts. It fills all `len` bytes from
    /// a cryptographically secure source, or returns false, which becomes SECANT_ERROR_RANDOM.
    fn secant_random(data: *mut u8, len: usize) -> bool;
}

/// cbindgen:ignore
mod libc {
    use super::c_void;

    extern "C" {
        pub(super) fn malloc(size: usize) -> *mut c_void;
        pub(super) fn free(block: *mut c_void);
        pub(super) fn abort() -> !;
    }
}

/// The `getrandom` crate calls this. The Makefile selects it.
#[no_mangle]
unsafe fn __getrandom_v03_custom(data: *mut u8, len: usize) -> Result<(), getrandom::Error> {
    // SAFETY: `getrandom` passes room for `len` bytes. The zeros initialise whatever C leaves out.
    let is_filled = unsafe {
        data.write_bytes(0, len);
        secant_random(data, len)
    };
    is_filled.then_some(()).ok_or(getrandom::Error::UNEXPECTED)
}

#[cfg(not(target_pointer_width = "32"))]
compile_error!(
    "firmware must have 32 bits: on wider CPUs Secant needs more alignment than `malloc` gives"
);

#[global_allocator]
static HEAP: Malloc = Malloc;

struct Malloc;

// SAFETY: `malloc` gives a block of its own or null, and one that is not aligned is never passed on.
// On 32-bit targets Secant asks for no more than the 8 bytes' alignment that C promises.
unsafe impl GlobalAlloc for Malloc {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: it takes any size.
        let block = unsafe { libc::malloc(layout.size()) };
        if block.addr() & (layout.align() - 1) == 0 {
            return block.cast();
        }
        // SAFETY: the block is fresh from `malloc`.
        unsafe { libc::free(block) };
        ptr::null_mut()
    }

    unsafe fn dealloc(&self, block: *mut u8, _: Layout) {
        // SAFETY: the caller got the block from `alloc`.
        unsafe { libc::free(block.cast()) }
    }
}

#[panic_handler]
fn panic(_: &PanicInfo) -> ! {
    // SAFETY: it has no conditions.
    unsafe { libc::abort() }
}
