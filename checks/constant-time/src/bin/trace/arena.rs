//! Memory for the signal handler. It may interrupt `malloc`, and must not move what it traces.

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

/// Nothing is freed, but only the pages in use cost anything.
const SIZE: usize = 1 << 28;

static mut ARENA: [u8; SIZE] = [0; SIZE];
static USED: AtomicUsize = AtomicUsize::new(0);
static IS_ACTIVE: AtomicBool = AtomicBool::new(false);

/// Runs `work` without touching the heap.
///
/// # Safety
/// There is one thread, and what `work` allocates is never resized or freed outside `within`.
pub unsafe fn within<T>(work: impl FnOnce() -> T) -> T {
    IS_ACTIVE.store(true, Relaxed);
    let result = work();
    IS_ACTIVE.store(false, Relaxed);
    result
}

#[global_allocator]
static ALLOCATOR: Allocator = Allocator;

struct Allocator;

/// The next zeroed block, or null.
fn take(layout: Layout) -> *mut u8 {
    let (base, used) = ((&raw mut ARENA).cast::<u8>(), USED.load(Relaxed));
    let start = (base.addr() + used).next_multiple_of(layout.align()) - base.addr();
    if start + layout.size() > SIZE {
        return std::ptr::null_mut();
    }
    USED.store(start + layout.size(), Relaxed);
    base.wrapping_add(start)
}

// SAFETY: the arena's blocks are aligned and disjoint, and `within` keeps them from the system.
unsafe impl GlobalAlloc for Allocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promises are passed on.
        if IS_ACTIVE.load(Relaxed) { take(layout) } else { unsafe { System.alloc(layout) } }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promises are passed on.
        if IS_ACTIVE.load(Relaxed) { take(layout) } else { unsafe { System.alloc_zeroed(layout) } }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        if !IS_ACTIVE.load(Relaxed) {
            // SAFETY: outside `within`, every block is the system's.
            unsafe { System.dealloc(block, layout) }
        }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: the caller vouches for the block and the size, and a new block overlaps no other.
        unsafe {
            if !IS_ACTIVE.load(Relaxed) {
                return System.realloc(block, layout, size);
            }
            let moved = take(Layout::from_size_align_unchecked(size, layout.align()));
            if !moved.is_null() {
                moved.copy_from_nonoverlapping(block, size.min(layout.size()));
            }
            moved
        }
    }
}
