//! What curves that differ only in their base point share.

use alloc::boxed::Box;
use core::ops::Deref;

use secant_arith::{Cpu, IS_BARE_METAL, MAX_LANE_BITS, PublicUint, Select, Uint};
use zeroize::Zeroizing;

use crate::error::Result;
use crate::{Error, RandomSource};
use secant_group::{Code, Group, Parameters, Residues, Shared};

/// A group of prime order n, and the integers modulo n.
pub(crate) struct Domain {
    pub(crate) parameters: Numbers,
    pub(crate) group: Shared<dyn Group>,
    pub(crate) scalars: Box<dyn Residues>,
    /// Whether points or scalars may be in lanes, whose frames are larger.
    pub(crate) has_lanes: bool,
    pub(crate) field_bits: usize,
    pub(crate) order_bits: usize,
}

/// Parameters in the program itself, or on the heap.
pub(crate) enum Numbers {
    Constant(&'static Parameters),
    Given(Box<Parameters>),
}

impl Deref for Numbers {
    type Target = Parameters;

    fn deref(&self) -> &Parameters {
        match self {
            Self::Constant(parameters) => parameters,
            Self::Given(parameters) => parameters,
        }
    }
}

impl Domain {
    /// It links the code for every curve.
    pub(super) fn new(parameters: Parameters, cpu: Cpu) -> Shared<Self> {
        Self::with_code(Numbers::Given(Box::new(parameters)), Code::of(&parameters), cpu)
    }

    /// `code` is that of the parameters.
    pub(super) fn of_constants(
        parameters: &'static Parameters,
        code: Code,
        cpu: Cpu,
    ) -> Shared<Self> {
        Self::with_code(Numbers::Constant(parameters), code, cpu)
    }

    fn with_code(parameters: Numbers, code: Code, cpu: Cpu) -> Shared<Self> {
        Shared::new(Self {
            group: code.group(&parameters, cpu),
            scalars: code.scalars(&parameters, cpu),
            has_lanes: cpu.has_lanes()
                && parameters.order.bits_vartime().min(parameters.field.element_bits())
                    <= MAX_LANE_BITS,
            field_bits: parameters.field.element_bits(),
            order_bits: parameters.order.bits_vartime(),
            parameters,
        })
    }

    pub(crate) fn order(&self) -> &PublicUint {
        &self.parameters.order
    }

    pub(crate) fn field_len(&self) -> usize {
        self.field_bits.div_ceil(8)
    }

    pub(crate) fn order_len(&self) -> usize {
        self.order_bits.div_ceil(8)
    }

    /// The leftmost bits of a string, as many as n has: `bits2int` of RFC 6979.
    pub(crate) fn leftmost_bits(&self, bytes: &[u8]) -> Uint {
        let bytes = &bytes[..bytes.len().min(self.order_len())];
        Uint::from_be_bytes(bytes).shr((8 * bytes.len()).saturating_sub(self.order_bits))
    }

    /// The residue modulo n of a coordinate.
    pub(crate) fn reduce(&self, value: &Uint) -> Uint {
        if !IS_BARE_METAL && self.field_bits <= self.order_bits {
            // It is below 2n.
            return Uint::select(
                value.is_below(self.order()),
                value,
                &value.wrapping_sub(self.order()),
            );
        }
        self.scalars.reduce(&value.words()[..self.field_bits.div_ceil(64)])
    }

    /// Whether 0 < k < n. The verdict is public: a value that fails is refused or thrown away.
    pub(crate) fn is_nonzero_scalar(&self, k: &Uint) -> bool {
        (!k.is_zero() & k.is_below(self.order())).declassify()
    }

    /// A uniform scalar from 1 to n − 1, by drawing until one is in range.
    #[inline(never)]
    pub(crate) fn random_scalar(&self, source: &mut dyn RandomSource) -> Result<Uint> {
        // A draw is in range about half the time or more, so only a broken source runs out of tries.
        const TRIES: usize = 256;
        let mut buffer = Zeroizing::new([0; Uint::BYTES]);
        let bytes = &mut buffer[..self.order_len()];
        for _ in 0..TRIES {
            source.fill(bytes)?;
            let candidate = self.leftmost_bits(bytes);
            if self.is_nonzero_scalar(&candidate) {
                return Ok(candidate);
            }
        }
        Err(Error::Random)
    }
}
