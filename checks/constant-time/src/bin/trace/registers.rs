//! The registers of the interrupted code, read from a signal's frame.

use std::arch::asm;
use std::arch::x86_64::__cpuid_count;
use std::sync::LazyLock;

use iced_x86::Register;
use nix::libc::{self, mcontext_t};

/// Where the frame has each general register, in the order of their numbers.
#[rustfmt::skip]
const GENERAL: [i32; 16] = [
    libc::REG_RAX, libc::REG_RCX, libc::REG_RDX, libc::REG_RBX,
    libc::REG_RSP, libc::REG_RBP, libc::REG_RSI, libc::REG_RDI,
    libc::REG_R8, libc::REG_R9, libc::REG_R10, libc::REG_R11,
    libc::REG_R12, libc::REG_R13, libc::REG_R14, libc::REG_R15,
];

/// The part of the XSAVE area that holds k0 to k7, and where the area lists the parts in use.
const MASK_PART: u32 = 5;
const PARTS_OFFSET: usize = 512;
static MASKS_OFFSET: LazyLock<usize> = LazyLock::new(|| __cpuid_count(0xd, MASK_PART).ebx as usize);

/// A frame that the kernel made.
pub struct Registers<'a>(pub &'a mcontext_t);

impl Registers<'_> {
    /// A general register, a mask, or the base of a segment.
    pub fn get(&self, register: Register) -> Option<u64> {
        match register {
            Register::FS => Some(thread_base()),
            Register::CS | Register::DS | Register::ES | Register::SS => Some(0),
            _ if register.is_k() => Some(self.mask(register.number())),
            // No address is made from ah, bh, ch or dh.
            _ if register.is_gpr() => {
                let full = self.0.gregs[GENERAL[register.full_register().number()] as usize];
                Some(full as u64 & u64::MAX >> (64 - 8 * register.size()))
            }
            _ => None,
        }
    }

    fn mask(&self, number: usize) -> u64 {
        // SAFETY: `fpregs` is the frame's XSAVE area, which has a header if the CPU has masks, and
        // holds each part that the header lists.
        let word = |offset| unsafe { self.0.fpregs.byte_add(offset).cast::<u64>().read() };
        // A part that is not listed is all zeros.
        if word(PARTS_OFFSET) >> MASK_PART & 1 == 0 { 0 } else { word(*MASKS_OFFSET + 8 * number) }
    }
}

fn thread_base() -> u64 {
    let base;
    // SAFETY: the ABI keeps the base of fs in its first word.
    unsafe { asm!("mov {}, fs:[0]", out(reg) base, options(nostack, readonly, preserves_flags)) };
    base
}
