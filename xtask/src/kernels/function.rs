//! A Rust function made of `asm!` blocks over named words.
//!
//! A block ends wherever no flag is live. The compiler then allocates registers around the blocks,
//! so the programs here never name a register, spill a word or save one.

use std::collections::BTreeSet;
use std::ops::Range;

/// x86-64 has 16 registers, and `asm!` can always have all but RSP, RBP and RBX.
const REGISTERS: usize = 13;

/// Appends an instruction. Words are written `$name`, with `:e` after it for the low half.
macro_rules! op {
    ($function:expr, $($text:tt)*) => { $function.instruction(format!($($text)*)) };
}
pub(super) use op;

#[derive(Default)]
pub(super) struct Function {
    words: BTreeSet<String>,
    inputs: Vec<String>,
    blocks: Vec<Block>,
}

#[derive(Default)]
struct Block {
    /// The Rust expression that RDX holds on entry, if any.
    rdx: Option<String>,
    instructions: Vec<String>,
    operands: Vec<Operand>,
    /// Rust statements that follow the block.
    afterwards: Vec<String>,
}

struct Operand {
    name: String,
    is_input: bool,
    is_written: bool,
}

/// `count` words called `prefix0`, `prefix1`, ….
pub(super) fn words(prefix: &str, count: usize) -> Vec<String> {
    (0..count).map(|i| format!("${prefix}{i}")).collect()
}

/// Words of the Rust array `name`, in memory.
pub(super) fn in_memory(name: &str, indices: Range<usize>) -> Vec<String> {
    indices.map(|i| format!("[${name}_pointer + {}]", 8 * i)).collect()
}

pub(super) const ADD: [&str; 2] = ["add", "adc"];
pub(super) const SUB: [&str; 2] = ["sub", "sbb"];

impl Function {
    /// Applies `first` to the lowest pair of words, and `rest`, which takes the carry, to the others.
    pub(super) fn chain(
        &mut self,
        [first, rest]: [&str; 2],
        targets: &[impl AsRef<str>],
        sources: &[impl AsRef<str>],
    ) {
        for (i, (target, source)) in targets.iter().zip(sources).enumerate() {
            let mnemonic = if i == 0 { first } else { rest };
            op!(self, "{mnemonic} {}, {}", target.as_ref(), source.as_ref());
        }
    }

    /// Binds words to the elements of a Rust array.
    pub(super) fn unpack(&mut self, array: &str, words: &[String]) {
        let names: Vec<_> = words.iter().map(|word| format!("mut {}", &word[1..])).collect();
        self.inputs.push(format!("let [{}] = {array};", names.join(", ")));
        words.iter().for_each(|word| _ = self.words.insert(word[1..].to_owned()));
    }

    /// Declares a local array. It holds words that blocks will read from memory, which a spilled
    /// word cannot be.
    pub(super) fn array(&mut self, name: &str, len: usize) {
        self.inputs.push(format!("let mut {name} = [0u64; {len}];"));
    }

    /// Ends the block, and sets an element of a local array to a Rust expression.
    pub(super) fn store(&mut self, name: &str, i: usize, expression: &str) {
        let block = self.blocks.last_mut().expect("a block is open");
        block.afterwards.push(format!("{name}[{i}] = {};", expression.replace('$', "")));
    }

    /// Starts a block. Flags do not survive this.
    pub(super) fn block(&mut self) {
        self.blocks.push(Block::default());
    }

    /// Starts a block with RDX, the implicit factor of MULX, set to a Rust expression.
    pub(super) fn block_with_factor(&mut self, expression: &str) {
        self.blocks.push(Block { rdx: Some(expression.replace('$', "")), ..Block::default() });
    }

    pub(super) fn instruction(&mut self, text: String) {
        let block = self.blocks.last_mut().expect("a block is open");
        let (mnemonic, operands) = text.split_once(' ').unwrap_or((&text, ""));
        let operands: Vec<_> = operands.split(", ").collect();
        let only_writes = matches!(mnemonic, "mov" | "lea" | "mulx");
        let reads_nothing = matches!(mnemonic, "xor" | "sbb") && operands[0] == operands[1];
        let written = match mnemonic {
            "bt" | "cmp" | "stc" => 0,
            "mulx" => 2,
            _ => 1,
        };
        let is_declared = |target: &&str| target.starts_with('$') || sets_rdx(&text);
        assert!(operands[..written].iter().all(is_declared), "`{text}` writes outside its words");
        // Sources come first: an instruction reads before it writes.
        for (i, operand) in operands.iter().enumerate().rev() {
            let is_read = !reads_nothing && (i >= written || !only_writes);
            for name in operand.split('$').skip(1).map(leading_name) {
                block.touch(name, is_read, i < written);
            }
        }
        block.instructions.push(text);
    }

    /// The whole function, which returns the Rust expression `result`.
    pub(super) fn finish(self, signature: &str, result: &str) -> String {
        let used = self.blocks.iter().flat_map(|block| &block.operands);
        let is_local = |name: &&String| !self.words.contains(*name) && !name.ends_with("_pointer");
        let locals: BTreeSet<_> = used.map(|o| &o.name).filter(is_local).collect();
        let names: Vec<_> = locals.iter().map(|name| format!("mut {name}")).collect();
        let types = vec!["u64"; names.len()];
        let mut lines = self.inputs.clone();
        if !names.is_empty() {
            lines.push(format!("let ({},): ({},);", names.join(", "), types.join(", ")));
        }
        lines.push("// SAFETY: see the top of this file.".into());
        lines.push("unsafe {".into());
        lines.extend(self.blocks.iter().flat_map(Block::lines).map(|line| format!("    {line}")));
        lines.extend(["}".into(), result.replace('$', "")]);
        let body: String = lines.iter().map(|line| format!("        {line}\n")).collect();
        format!("    {signature} {{\n{body}    }}\n")
    }
}

/// The one write to a register that has no word's name.
fn sets_rdx(instruction: &str) -> bool {
    instruction.starts_with("mov rdx,")
}

fn leading_name(text: &str) -> &str {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap_or(text)
}

impl Block {
    fn touch(&mut self, name: &str, is_read: bool, is_written: bool) {
        match self.operands.iter_mut().find(|operand| operand.name == name) {
            Some(operand) => operand.is_written |= is_written,
            None => {
                self.operands.push(Operand { name: name.into(), is_input: is_read, is_written })
            }
        }
    }

    fn lines(&self) -> Vec<String> {
        let writes_rdx = self.instructions.iter().any(|text| sets_rdx(text));
        let mut operands: Vec<_> = self.operands.iter().map(Operand::declaration).collect();
        assert!(!(writes_rdx && self.rdx.is_some()), "RDX is either an input or scratch");
        operands.extend(self.rdx.iter().map(|value| format!("in(\"rdx\") {value},")));
        operands.extend(writes_rdx.then(|| "out(\"rdx\") _,".into()));
        assert!(operands.len() <= REGISTERS, "too many registers: {operands:?}");

        let reads_memory = self.instructions.iter().any(|text| text.contains("_pointer"));
        let memory = if reads_memory { "readonly" } else { "nomem" };
        operands.push(format!("options(pure, {memory}, nostack),"));
        let instructions: Vec<_> = self.instructions.iter().map(|text| template(text)).collect();
        let body = instructions.chunks(3).chain(operands.chunks(4));
        let body = body.map(|items| format!("    {}", items.join(" ")));
        let call = ["asm!(".into()].into_iter().chain(body).chain([");".into()]);
        call.chain(self.afterwards.iter().cloned()).collect()
    }
}

impl Operand {
    fn declaration(&self) -> String {
        let direction = match (self.is_input, self.is_written) {
            (true, true) => "inout",
            (true, false) => "in",
            (false, _) => "out",
        };
        let value = self.name.replace("_pointer", ".as_ptr()");
        format!("{} = {direction}(reg) {value},", self.name)
    }
}

/// Turns `$name` and `$name:e` into the placeholders of `asm!`.
fn template(instruction: &str) -> String {
    let mut pieces = instruction.split('$');
    let start = pieces.next().unwrap_or_default();
    let rest: String = pieces
        .map(|piece| {
            let name = leading_name(piece).len();
            let end = if piece[name..].starts_with(":e") { name + 2 } else { name };
            format!("{{{}}}{}", &piece[..end], &piece[end..])
        })
        .collect();
    format!("\"{start}{rest}\",")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_write_that_no_operand_would_declare_is_refused() {
        let is_taken = |text: &str| {
            let program = || {
                let mut f = Function::default();
                f.block();
                f.instruction(text.into());
            };
            std::panic::catch_unwind(program).is_ok()
        };
        assert!(["add $a, rdx", "mov rdx, $a", "stc"].into_iter().all(is_taken));
        for text in ["add rdx, $a", "mulx $a, rdx, $b", "mov rax, $a", "mov [$a_pointer + 0], $b"] {
            assert!(!is_taken(text), "{text}");
        }
    }
}
