//! An ordinary allocator, which keeps count.

use core::alloc::{GlobalAlloc, Layout};
use core::mem::MaybeUninit;
use core::sync::atomic::Ordering::Relaxed;
use core::sync::atomic::{AtomicPtr, AtomicUsize};

use embedded_alloc::LlffHeap;

const SIZE: usize = 384 << 10;

#[unsafe(link_section = ".uninit.heap")]
static mut MEMORY: MaybeUninit<[u8; SIZE]> = MaybeUninit::uninit();

#[global_allocator]
static HEAP: Heap = Heap(LlffHeap::empty());
static ALLOCATIONS: AtomicUsize = AtomicUsize::new(0);
static PEAK: AtomicUsize = AtomicUsize::new(0);
static FORBIDDEN: AtomicPtr<[u8; 8]> = AtomicPtr::new(core::ptr::null_mut());

struct Heap(LlffHeap);

// SAFETY: it passes each call on to a sound allocator.
unsafe impl GlobalAlloc for Heap {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let start = (&raw mut MEMORY).expose_provenance();
        if allocations() == 0 {
            // SAFETY: this runs once, and nothing else uses that memory.
            unsafe { self.0.init(start, SIZE) };
        }
        // SAFETY: the caller's promises are the same.
        let block = unsafe { self.0.alloc(layout) };
        ALLOCATIONS.store(allocations() + 1, Relaxed);
        PEAK.store(peak().max((block.addr() + layout.size()).saturating_sub(start)), Relaxed);
        block
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: only `forbid` sets it, from a reference that lives for ever.
        if let Some(secret) = unsafe { FORBIDDEN.load(Relaxed).as_ref() } {
            // SAFETY: this is the block, and RAM that was never written reads as bytes too.
            let byte = |i| unsafe { block.add(i).read_volatile() };
            let is_before = |end: usize| {
                (0..8).all(|i| byte(end - 8 + i) == secret[i])
                    || (0..8).all(|i| byte(end - 1 - i) == secret[i])
            };
            if (8..=layout.size()).any(is_before) {
                crate::board::print(b"a freed block holds the secret");
                crate::board::exit(false);
            }
        }
        // SAFETY: the caller's promises are the same.
        unsafe { self.0.dealloc(block, layout) }
    }
}

/// From now on, freeing a block with these bytes, in either order, ends the program.
pub fn forbid(secret: &'static [u8; 8]) {
    FORBIDDEN.store(core::ptr::from_ref(secret).cast_mut(), Relaxed);
}

pub fn allocations() -> usize {
    ALLOCATIONS.load(Relaxed)
}

/// The smallest heap that would have done so far, gaps included.
pub fn peak() -> usize {
    PEAK.load(Relaxed)
}
