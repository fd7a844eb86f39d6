//! A run of instructions whose addresses all follow from the registers at its start. It needs no
//! stop on the way, and stops are what costs time.

use iced_x86::{Mnemonic, Register};

use crate::decode::{Decoded, Flow};
use crate::event::Event;
use crate::registers::Registers;

/// Each instruction, with how far the stack pointer has moved before it.
pub struct Stretch(Vec<(Decoded, i64)>);

impl Stretch {
    /// At most `stride` instructions, or nothing if the first cannot be followed.
    ///
    /// # Safety
    /// The address is that of code which is about to run.
    pub unsafe fn at(mut address: u64, stride: usize) -> Option<Self> {
        let (mut stretch, mut unknown, mut moved) = (Self(Vec::new()), Vec::new(), 0);
        // SAFETY: each instruction is the only successor of the one before.
        while let Some(decoded) = unsafe { Decoded::at(address) } {
            if !stretch.can_add(&decoded) || decoded.inputs().any(|used| unknown.contains(&used)) {
                break;
            }
            let (instruction, flow) = (decoded.instruction, decoded.flow);
            let pushed = i64::from(instruction.stack_pointer_increment());
            let keeps_stack = pushed != 0 && instruction.op0_register() != Register::RSP;
            for &register in &decoded.written {
                if !(unknown.contains(&register) || register == Register::RSP && keeps_stack) {
                    unknown.push(register);
                }
            }
            // These change registers that the decoder does not list.
            let is_opaque = instruction.mnemonic() == Mnemonic::Syscall
                || instruction.is_save_restore_instruction();
            let is_last = is_opaque || decoded.is_search();
            stretch.0.push((decoded, moved));
            moved += pushed;
            match flow {
                Flow::To(next) if !is_last && stretch.0.len() < stride => address = next,
                _ => break,
            }
        }
        Some(stretch).filter(|stretch| !stretch.0.is_empty())
    }

    /// A breakpoint must go wherever the instruction leads, so that cannot be inside the stretch.
    fn can_add(&self, decoded: &Decoded) -> bool {
        let is_outside = |address| {
            let mut all = self.0.iter().map(|(decoded, _)| decoded).chain([decoded]);
            all.all(|d| !(d.instruction.ip()..d.instruction.next_ip()).contains(&address))
        };
        match decoded.flow {
            Flow::To(next) => is_outside(next),
            Flow::Either(next, target) => is_outside(next) && is_outside(target),
            // Only a stop just before it tells where it leads.
            Flow::Register(_) | Flow::Memory | Flow::End => self.0.is_empty(),
        }
    }

    pub fn last(&self) -> &Decoded {
        &self.0[self.0.len() - 1].0
    }

    /// Tells what the stretch is about to do, or gives nothing if a register cannot be read.
    pub fn predict(&self, registers: &Registers, mut tell: impl FnMut(Event)) -> Option<()> {
        for (decoded, moved) in &self.0 {
            let get = |register: Register| {
                let is_stack = register.full_register() == Register::RSP;
                let value = registers.get(register)?;
                Some(if is_stack { value.wrapping_add_signed(*moved) } else { value })
            };
            tell(Event::Instruction(decoded.instruction.ip()));
            for used in &decoded.memory {
                tell(Event::Data(used.try_virtual_address(0, |register, _, _| get(register))?));
            }
            for &register in &decoded.selectors {
                tell(Event::Data(get(register)?));
            }
        }
        Some(())
    }

    /// The two places, or twice the one, where it may come out.
    pub fn exits(&self, registers: &Registers) -> Option<[u64; 2]> {
        Some(match self.last().flow {
            Flow::To(next) => [next; 2],
            Flow::Either(next, target) => [next, target],
            Flow::Register(register) => [registers.get(register)?; 2],
            Flow::Memory => {
                let operand = self.last().memory.first()?;
                let address = operand.try_virtual_address(0, |used, _, _| registers.get(used))?;
                // SAFETY: the traced code is about to read the same word.
                [unsafe { (address as *const u64).read_unaligned() }; 2]
            }
            Flow::End => return None,
        })
    }
}
