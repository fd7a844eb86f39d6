//! The way to the host, and the stack.

use core::arch::{asm, naked_asm};
use core::ffi::CStr;
use core::mem::MaybeUninit;
use core::panic::PanicInfo;

use cortex_m_semihosting::{debug, hio};

/// What `cortex-m-rt` fills the stack with.
const PAINT: u32 = 0xcccc_cccc;

/// The same as in `leaks.py`.
const WATCHED_WORDS: usize = 10 << 10;

#[unsafe(link_section = ".uninit.stack_copy")]
static mut STACK_COPY: MaybeUninit<[u32; WATCHED_WORDS]> = MaybeUninit::uninit();

unsafe extern "C" {
    static _stack_start: u32;
    static _stack_end: u32;
}

#[panic_handler]
fn panic(_: &PanicInfo) -> ! {
    exit(false)
}

#[cortex_m_rt::exception]
unsafe fn HardFault(_: &cortex_m_rt::ExceptionFrame) -> ! {
    exit(false)
}

pub fn exit(is_success: bool) -> ! {
    loop {
        debug::exit(if is_success { debug::EXIT_SUCCESS } else { debug::EXIT_FAILURE });
    }
}

pub fn print(bytes: &[u8]) {
    if hio::hstdout().and_then(|mut out| out.write_all(bytes)).is_err() {
        exit(false);
    }
}

/// The text that QEMU has loaded behind the program.
pub fn input() -> &'static str {
    // SAFETY: `board.py` puts a string that ends in a NUL there, in flash that nothing writes.
    let text = unsafe { CStr::from_ptr(core::ptr::with_exposed_provenance(2560 << 10)) };
    text.to_str().expect("the input is ASCII")
}

/// Runs `work` between two marks, which the host finds in the trace.
#[inline(always)]
pub fn traced<T>(work: impl FnOnce() -> T) -> T {
    trace_mark();
    let result = work();
    core::hint::black_box(&result);
    trace_mark();
    result
}

/// [`traced`], and then prints the name, a NUL, and the stack that `work` left below its caller.
pub fn observed<T>(name: &str, work: impl FnOnce() -> T) -> T {
    extern "C" fn call(work: &mut &mut dyn FnMut()) {
        work();
    }
    let (mut work, mut result) = (Some(work), None);
    let mut run = || result = work.take().map(|work| observe(name, work));
    with_blank_registers(&mut (&mut run as _), call);
    result.expect("it has run")
}

/// Earlier results pass through this program's registers, which the library would save on the stack.
// SAFETY: it keeps the calling convention. Ten words keep the stack aligned.
#[unsafe(naked)]
extern "C" fn with_blank_registers(
    work: &mut &mut dyn FnMut(),
    call: extern "C" fn(&mut &mut dyn FnMut()),
) {
    naked_asm!(
        "push {{r3-r7, lr}}",
        "mov r4, r8; mov r5, r9; mov r6, r10; mov r7, r11",
        "push {{r4-r7}}",
        "movs r4, #0; movs r5, #0; movs r6, #0; movs r7, #0",
        "mov r8, r4; mov r9, r4; mov r10, r4; mov r11, r4",
        "blx r1",
        "pop {{r4-r7}}",
        "mov r8, r4; mov r9, r5; mov r10, r6; mov r11, r7",
        "pop {{r3-r7, pc}}",
    )
}

#[inline(never)]
fn observe<T>(name: &str, work: impl FnOnce() -> T) -> T {
    // Volatile accesses are never turned into calls, which would use that stack themselves.
    let bottom: *mut u32;
    // SAFETY: it only reads the stack pointer.
    unsafe { asm!("mov {}, sp", out(reg) bottom) };
    let (bottom, copy) = (bottom.wrapping_sub(WATCHED_WORDS), (&raw mut STACK_COPY).cast::<u32>());
    for i in 0..WATCHED_WORDS {
        // SAFETY: this is free stack, and there are no interrupts.
        unsafe { bottom.add(i).write_volatile(PAINT) };
    }
    let result = traced(work);
    for i in 0..WATCHED_WORDS {
        // SAFETY: as above, and nothing else uses the copy.
        unsafe { copy.add(i).write_volatile(bottom.add(i).read_volatile()) };
    }
    print(name.as_bytes());
    print(b"\0");
    // SAFETY: the copy was just filled.
    print(unsafe { core::slice::from_raw_parts(copy.cast(), 4 * WATCHED_WORDS) });
    result
}

#[unsafe(no_mangle)]
#[inline(never)]
fn trace_mark() {
    // SAFETY: it does nothing, and the compiler moves no access to memory across it.
    unsafe { asm!("nop") };
}

/// The bytes of stack that have ever been used.
pub fn stack_peak() -> usize {
    let (top, mut word) = (&raw const _stack_start, &raw const _stack_end);
    // SAFETY: the stack is RAM, and its top has been used, so the search ends within it.
    while unsafe { word.read_volatile() } == PAINT {
        word = word.wrapping_add(1);
    }
    top.addr() - word.addr()
}
