//! What a traced process tells its parent.

use std::io::{self, Read, Write};

#[derive(Clone, Copy, PartialEq)]
pub enum Event {
    /// The instruction at this address runs.
    Instruction(u64),
    /// An address that it accesses, or a mask or a count that says which bytes there.
    Data(u64),
    /// The next instruction, at this address, cannot be followed. The trace ends.
    Refused(u64),
    End,
}

impl Event {
    pub fn write(self, pipe: &mut impl Write) -> io::Result<()> {
        let (tag, value) = match self {
            Self::Instruction(address) => (0, address),
            Self::Data(value) => (1, value),
            Self::Refused(address) => (2, address),
            Self::End => (3, 0),
        };
        let mut bytes = [tag; 9];
        bytes[1..].copy_from_slice(&value.to_ne_bytes());
        pipe.write_all(&bytes)
    }

    pub fn read(pipe: &mut impl Read) -> io::Result<Self> {
        let mut bytes = [0; 9];
        pipe.read_exact(&mut bytes)?;
        let [tag, value @ ..] = bytes;
        let value = u64::from_ne_bytes(value);
        Ok([Self::Instruction(value), Self::Data(value), Self::Refused(value), Self::End]
            [usize::from(tag)])
    }
}
