//! A process traces itself: at each breakpoint a signal handler tells what the next stretch will
//! do, and moves the breakpoints to its exits.
//!
//! In a virtual machine a breakpoint costs a fifth of a step with the trap flag, and a tenth of one
//! with `ptrace`.

use std::arch::asm;
use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::ffi::{c_int, c_void};
use std::io::{BufWriter, PipeWriter, Write};
use std::ptr::null_mut;
use std::sync::atomic::{AtomicPtr, Ordering::SeqCst};

use iced_x86::Register;
use nix::errno::Errno;
use nix::libc::{self, PROT_EXEC, PROT_READ, PROT_WRITE, REG_RIP, siginfo_t, ucontext_t};
use nix::sys::signal::{SaFlags, SigAction, SigHandler, SigSet, Signal, sigaction};
use secant_constant_time::Result;

use crate::decode::Flow;
use crate::event::Event;
use crate::registers::Registers;
use crate::stretch::Stretch;
use crate::{arena, maps};

const INT3: u8 = 0xcc;
const HANDLER_STACK: usize = 1 << 20;

static TRACER: AtomicPtr<Tracer> = AtomicPtr::new(null_mut());

struct Tracer {
    pipe: BufWriter<PipeWriter>,
    stride: usize,
    stretches: BTreeMap<u64, Stretch>,
    /// Each with the byte that it hides.
    breakpoints: Option<[(u64, u8); 2]>,
    was_search: bool,
}

/// Sends the events of `work` down the pipe, stopping at least every `stride` instructions.
///
/// # Safety
/// The process has one thread.
pub unsafe fn trace<T>(pipe: PipeWriter, stride: usize, work: impl FnOnce() -> T) -> Result<T> {
    let (pipe, stretches) = (BufWriter::with_capacity(1 << 15, pipe), BTreeMap::new());
    let tracer = Tracer { pipe, stride, stretches, breakpoints: None, was_search: false };
    TRACER.store(Box::leak(Box::new(tracer)), SeqCst);

    for code in maps::files()?.into_iter().filter(|mapping| mapping.is_code) {
        let (start, length) = (code.range.start as _, (code.range.end - code.range.start) as _);
        // SAFETY: this only adds a permission, and the pages are private copies once written.
        Errno::result(unsafe {
            libc::mprotect(start, length, PROT_READ | PROT_WRITE | PROT_EXEC)
        })?;
    }
    let ss_sp = vec![0u8; HANDLER_STACK].leak().as_mut_ptr().cast();
    let stack = libc::stack_t { ss_sp, ss_flags: 0, ss_size: HANDLER_STACK };
    let action = SigAction::new(SigHandler::SigAction(stop), SaFlags::SA_ONSTACK, SigSet::empty());
    // SAFETY: the stack is never freed, and the handler shares no state with what it interrupts.
    // It resumes after each `int3`: the first starts the trace and the second ends it.
    unsafe {
        Errno::result(libc::sigaltstack(&stack, null_mut()))?;
        sigaction(Signal::SIGTRAP, &action)?;
        asm!("int3");
        let result = work();
        asm!("int3");
        Ok(result)
    }
}

/// The traced code may be anywhere, even in `memcpy`, so this calls nothing while a breakpoint is
/// set. If it did meet one, the process would die and the check would fail.
extern "C" fn stop(_: c_int, _: *mut siginfo_t, context: *mut c_void) {
    // SAFETY: only this handler uses the tracer, it is never nested, and the tracer is never freed,
    // so its memory stays in the arena. The kernel made the context. Breakpoints lie at the start
    // of instructions in writable code, and are gone before those run.
    unsafe {
        let Some(tracer) = TRACER.load(SeqCst).as_mut() else { libc::abort() };
        let frame = &mut (*context.cast::<ucontext_t>()).uc_mcontext;
        let mut address = frame.gregs[REG_RIP as usize] as u64;
        if let Some([(one, one_byte), (other, other_byte)]) = tracer.breakpoints.take() {
            (one as *mut u8).write_volatile(one_byte);
            (other as *mut u8).write_volatile(other_byte);
            address -= 1;
            assert!(address == one || address == other, "the code left its stretch");
        }
        match arena::within(|| tracer.follow(address, &Registers(frame))) {
            Some([one, other]) => {
                let [one_byte, other_byte] = [*(one as *const u8), *(other as *const u8)];
                tracer.breakpoints = Some([(one, one_byte), (other, other_byte)]);
                (one as *mut u8).write_volatile(INT3);
                (other as *mut u8).write_volatile(INT3);
            }
            None => {
                TRACER.store(null_mut(), SeqCst);
                address += 1;
            }
        }
        frame.gregs[REG_RIP as usize] = address as i64;
    }
}

impl Tracer {
    /// Tells the events of the stretch at `address` and gives its exits, or nothing at an `int3`.
    ///
    /// # Safety
    /// The address is that of code which is about to run.
    unsafe fn follow(&mut self, address: u64, registers: &Registers) -> Option<[u64; 2]> {
        let pipe = &mut self.pipe;
        if self.was_search {
            tell(pipe, Event::Data(registers.get(Register::RCX).expect("rcx can be read")));
        }
        let stretch = match self.stretches.entry(address) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                // SAFETY: the caller's promise is passed on.
                let stretch = unsafe { Stretch::at(address, self.stride) };
                new.insert(stretch.unwrap_or_else(|| refuse(pipe, address)))
            }
        };
        if let Flow::End = stretch.last().flow {
            finish(pipe, Event::End);
            return None;
        }
        self.was_search = stretch.last().is_search();
        let told = stretch.predict(registers, |event| tell(pipe, event));
        told.and_then(|()| stretch.exits(registers)).or_else(|| refuse(pipe, address))
    }
}

fn tell(pipe: &mut BufWriter<PipeWriter>, event: Event) {
    event.write(pipe).expect("the parent listens");
}

fn finish(pipe: &mut BufWriter<PipeWriter>, event: Event) {
    tell(pipe, event);
    pipe.flush().expect("the parent listens");
}

fn refuse(pipe: &mut BufWriter<PipeWriter>, address: u64) -> ! {
    finish(pipe, Event::Refused(address));
    // SAFETY: this ends the process and runs nothing else.
    unsafe { libc::_exit(1) }
}
