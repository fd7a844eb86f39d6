//! Erases what a computation leaves on the stack and in registers.
//!
//! The compiler copies and spills values where no destructor finds them. So the work runs in a frame
//! of its own, and a frame of zeros then takes its place.

use core::hint::black_box;

/// Runs `work`, and then zeroes `BYTES` bytes of the stack that it ran on, and the registers that a call
/// need not preserve. A panic is followed by the same.
///
/// The result and what `work` captures lie in the caller's frame, so they should hold secrets only
/// by reference.
#[inline(always)]
pub fn behind<const BYTES: usize, T>(work: impl FnOnce() -> T) -> T {
    let _wipe = Wipe::<BYTES>;
    in_own_frame(work)
}

/// The first half of [`behind`] alone. Both share one copy of `work`.
#[inline(never)]
pub fn in_own_frame<T>(work: impl FnOnce() -> T) -> T {
    work()
}

struct Wipe<const BYTES: usize>;

impl<const BYTES: usize> Drop for Wipe<BYTES> {
    #[inline(always)]
    fn drop(&mut self) {
        // Registers go first, or a signal could save them below the part that is being zeroed.
        clear_registers();
        clear_stack::<BYTES>();
    }
}

/// An ordinary frame, so a stack that is too small ends at its guard page as with any other call.
#[inline(never)]
fn clear_stack<const BYTES: usize>() {
    let mut zeros = [0u8; BYTES];
    black_box(&mut zeros);
}

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
fn clear_registers() {
    use core::arch::asm;

    use crate::cpu::{AVX, AVX512, Cpu};

    // Hashes, ciphers and the C library's `memcpy` use what the CPU has, whatever the backend.
    let cpu = Cpu::detect();
    // SAFETY: each block runs only on a CPU that has its instructions, and writes only flags and
    // registers that the System V convention clobbers. Windows saves those that it must keep.
    unsafe {
        if cpu.has(AVX512) {
            asm!(
                ".irp n, 16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31",
                r"vpxord xmm\n, xmm\n, xmm\n",
                ".endr",
                ".irp n, 0,1,2,3,4,5,6,7",
                r"kxorw k\n, k\n, k\n",
                ".endr",
                clobber_abi("sysv64"),
                options(nostack),
            );
        }
        if cpu.has(AVX) {
            asm!("vzeroall", clobber_abi("sysv64"), options(nostack));
        } else {
            asm!(
                ".irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15",
                r"pxor xmm\n, xmm\n",
                ".endr",
                clobber_abi("sysv64"),
                options(nostack),
            );
        }
        asm!(
            ".irp r, eax,ecx,edx,esi,edi,r8d,r9d,r10d,r11d",
            r"xor \r, \r",
            ".endr",
            clobber_abi("sysv64"),
            options(nostack),
        );
    }
}

#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
fn clear_registers() {
    // SAFETY: it writes only registers that `clobber_abi` declares. That includes v8 to v15, whose
    // low halves the compiler saves for the caller.
    unsafe {
        core::arch::asm!(
            ".irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31",
            r"movi v\n\().2d, #0",
            ".endr",
            ".irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17",
            r"mov x\n, xzr",
            ".endr",
            clobber_abi("C"),
            options(nostack),
        );
    }
}

#[cfg(target_arch = "arm")]
#[inline(never)]
fn clear_registers() {
    use core::arch::asm;

    // SAFETY: each block writes only flags and the registers that it declares. A target that passes
    // floats in registers has d0 to d7, through which the compiler also copies words.
    unsafe {
        asm!("", in("r0") 0, in("r1") 0, in("r2") 0, in("r3") 0, options(nostack));
        asm!("mov r12, {}", in(reg) 0, out("r12") _, options(nostack));
        #[cfg(target_abi = "eabihf")]
        asm!(
            "vmov d0, {zero}, {zero}", "vmov d1, {zero}, {zero}",
            "vmov d2, {zero}, {zero}", "vmov d3, {zero}, {zero}",
            "vmov d4, {zero}, {zero}", "vmov d5, {zero}, {zero}",
            "vmov d6, {zero}, {zero}", "vmov d7, {zero}, {zero}",
            zero = in(reg) 0,
            out("d0") _, out("d1") _, out("d2") _, out("d3") _,
            out("d4") _, out("d5") _, out("d6") _, out("d7") _,
            options(nostack),
        );
    }
}

/// Portable code cannot name a register.
#[cfg(not(any(
    target_arch = "arm",
    all(target_arch = "x86_64", target_feature = "sse2"),
    all(target_arch = "aarch64", target_feature = "neon")
)))]
fn clear_registers() {}

#[cfg(all(test, any(target_arch = "x86_64", target_arch = "aarch64")))]
mod tests {
    use core::arch::asm;

    use super::*;

    const SECRET: u64 = 0x5ec2_e75e_c2e7_5ec2;

    /// Leaves the secret in a vector register that nothing else here uses.
    fn plant() {
        // SAFETY: it writes only the register that it declares.
        unsafe {
            #[cfg(target_arch = "x86_64")]
            asm!("movq xmm5, {}", in(reg) SECRET, out("xmm5") _);
            #[cfg(target_arch = "aarch64")]
            asm!("fmov d29, {}", in(reg) SECRET, out("v29") _);
        }
    }

    fn planted() -> u64 {
        let word;
        // SAFETY: it only reads a register, into an integer.
        unsafe {
            #[cfg(target_arch = "x86_64")]
            asm!("movq {}, xmm5", out(reg) word);
            #[cfg(target_arch = "aarch64")]
            asm!("fmov {}, d29", out(reg) word);
        }
        word
    }

    #[test]
    fn vector_registers_are_cleared() {
        in_own_frame(plant);
        assert_eq!(planted(), SECRET);
        behind::<1024, _>(plant);
        assert_eq!(planted(), 0);
    }
}
