//! An ordinary allocator, which keeps count.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::alloc::{GlobalAlloc, Layout};
use core::mem::MaybeUninit;
use core::sync::atomic::Ordering::Relaxed;
use core::sync::atomic::{AtomicPtr, AtomicUsize};

use embedded_alloc::LlffHeap;

const SIZE: usize = 384 << 10;

/// Too long to match by chance.
const PIECE_LEN: usize = 6;
type Piece = [u8; PIECE_LEN];

#[unsafe(link_section = ".uninit.heap")]
static mut MEMORY: MaybeUninit<[u8; SIZE]> = MaybeUninit::uninit();

#[global_allocator]
static HEAP: Heap = Heap(LlffHeap::empty());
static ALLOCATIONS: AtomicUsize = AtomicUsize::new(0);
static PEAK: AtomicUsize = AtomicUsize::new(0);
static FORBIDDEN: AtomicPtr<&[Piece]> = AtomicPtr::new(core::ptr::null_mut());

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
        for piece in unsafe { FORBIDDEN.load(Relaxed).as_ref() }.copied().unwrap_or_default() {
            // SAFETY: this is the block, and RAM that was never written reads as bytes too.
            let byte = |i| unsafe { block.add(i).read_volatile() };
            let is_before = |end: usize| {
                (0..PIECE_LEN).all(|i| byte(end - PIECE_LEN + i) == piece[i])
                    || (0..PIECE_LEN).all(|i| byte(end - 1 - i) == piece[i])
            };
            if (PIECE_LEN..=layout.size()).any(is_before) {
                crate::board::print(b"a freed block holds the secret");
                crate::board::exit(false);
            }
        }
        // SAFETY: the caller's promises are the same.
        unsafe { self.0.dealloc(block, layout) }
    }
}

/// From now on, freeing a block with a piece of these bytes, in either order, ends the program.
pub fn forbid(secrets: [&[u8]; 2]) {
    let mut pieces = Vec::with_capacity((secrets[0].len() + secrets[1].len()) / PIECE_LEN);
    secrets.iter().for_each(|secret| pieces.extend_from_slice(secret.as_chunks().0));
    // A piece of mostly zeros would match by chance.
    pieces.retain(|piece: &Piece| piece.iter().filter(|&&byte| byte == 0).count() < 2);
    FORBIDDEN.store(Box::leak(Box::new(&*pieces.leak())), Relaxed);
}

pub fn allocations() -> usize {
    ALLOCATIONS.load(Relaxed)
}

/// The smallest heap that would have done so far, gaps included.
pub fn peak() -> usize {
    PEAK.load(Relaxed)
}
