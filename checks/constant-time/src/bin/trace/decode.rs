//! One instruction: what it accesses, what it changes and where it leads.

use iced_x86::{Decoder, DecoderOptions, FlowControl, Instruction, InstructionInfoFactory};
use iced_x86::{Mnemonic, OpAccess, OpKind, Register, UsedMemory};

const MAX_LENGTH: usize = 15;

pub struct Decoded {
    pub instruction: Instruction,
    /// Every operand that is accessed, implicit ones too.
    pub memory: Vec<UsedMemory>,
    /// Registers that also decide which bytes are accessed.
    pub selectors: Vec<Register>,
    /// The full registers that it may write.
    pub written: Vec<Register>,
    pub flow: Flow,
}

#[derive(Clone, Copy)]
pub enum Flow {
    /// The next instruction, or the target of a direct jump or call.
    To(u64),
    Either(u64, u64),
    /// To the address in a register.
    Register(Register),
    /// To the address in the first memory operand.
    Memory,
    /// An `int3`.
    End,
}

impl Decoded {
    /// Gives nothing for an instruction whose addresses or successors cannot be told.
    ///
    /// # Safety
    /// The address is that of code which is about to run.
    pub unsafe fn at(address: u64) -> Option<Self> {
        // SAFETY: code is readable, and more of its file is mapped after it.
        let bytes = unsafe { (address as *const [u8; MAX_LENGTH]).read() };
        let instruction = Decoder::with_ip(64, &bytes, address, DecoderOptions::NONE).decode();
        if instruction.is_invalid() || has_addresses_in_a_vector(&instruction) {
            return None;
        }
        let mut factory = InstructionInfoFactory::new();
        let info = factory.info(&instruction);
        let written = (info.used_registers().iter())
            .filter(|used| !matches!(used.access(), OpAccess::Read | OpAccess::CondRead))
            .map(|used| used.register().full_register())
            .collect();
        let memory = info.used_memory().to_vec();
        let selectors = selectors(&instruction, !memory.is_empty());
        Some(Self { instruction, memory, selectors, written, flow: flow(&instruction)? })
    }

    /// The full registers that its accesses depend on.
    pub fn inputs(&self) -> impl Iterator<Item = Register> {
        let operands = self.memory.iter().flat_map(|used| [used.base(), used.index()]);
        operands.chain(self.selectors.iter().copied()).map(Register::full_register)
    }

    /// Whether it repeats until its data say stop, so that only rcx afterwards tells how often.
    pub fn is_search(&self) -> bool {
        is_repeated(&self.instruction) && self.instruction.rflags_modified() != 0
    }
}

/// Gathers, scatters, and the moves that take their mask from a vector.
fn has_addresses_in_a_vector(instruction: &Instruction) -> bool {
    use Mnemonic::*;
    let masked =
        [Maskmovq, Maskmovdqu, Vmaskmovdqu, Vmaskmovps, Vmaskmovpd, Vpmaskmovd, Vpmaskmovq];
    instruction.is_vsib() || masked.contains(&instruction.mnemonic())
}

fn is_repeated(instruction: &Instruction) -> bool {
    instruction.is_string_instruction()
        && (instruction.has_rep_prefix() || instruction.has_repne_prefix())
}

fn selectors(instruction: &Instruction, has_memory: bool) -> Vec<Register> {
    use Mnemonic::*;
    let mut registers = match instruction.mnemonic() {
        // The number of the bit is added to the address.
        Bt | Btc | Btr | Bts if has_memory => vec![instruction.op1_register()],
        // These read nothing, but the cache sees them.
        Prefetch | Prefetchw | Prefetchwt1 | Prefetchnta | Prefetcht0 | Prefetcht1 | Prefetcht2
        | Clflush | Clflushopt | Clwb | Cldemote => {
            vec![instruction.memory_base(), instruction.memory_index()]
        }
        _ if is_repeated(instruction) => vec![Register::RCX],
        _ if has_memory => vec![instruction.op_mask()],
        _ => Vec::new(),
    };
    registers.retain(|register| register.is_gpr() || register.is_k());
    registers
}

fn flow(instruction: &Instruction) -> Option<Flow> {
    use FlowControl::*;
    let (next, target) = (instruction.next_ip(), instruction.near_branch_target());
    Some(match (instruction.flow_control(), instruction.mnemonic()) {
        (Next, _) | (_, Mnemonic::Syscall) => Flow::To(next),
        (_, Mnemonic::Int3) => Flow::End,
        (ConditionalBranch, _) => Flow::Either(next, target),
        (UnconditionalBranch | Call, _) if target != 0 => Flow::To(target),
        (IndirectBranch | IndirectCall, _) if instruction.op0_kind() == OpKind::Register => {
            Flow::Register(instruction.op0_register())
        }
        (IndirectBranch | IndirectCall, _) | (Return, Mnemonic::Ret) => Flow::Memory,
        _ => return None,
    })
}
