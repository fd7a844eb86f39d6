//! Which instances serve a curve.

use alloc::boxed::Box;

use secant_arith::{Cpu, PublicUint, for_width};

use super::{Group, Residues, binary, normal, prime, residues};
use crate::multiply::USES_ENDOMORPHISMS;
use crate::recode::glv;
use crate::{FieldSpec, Parameters, Shared};

/// The code for one family of curves at one width, with all its backends.
///
/// Found at run time, it links the code for every curve. In a constant, it links only its own.
#[derive(Clone, Copy)]
pub struct Code {
    group: fn(&Parameters, Cpu) -> Shared<dyn Group>,
    scalars: fn(&PublicUint, Cpu) -> Box<dyn Residues>,
}

/// Points to `$function` at the width for `$bits`. The wrapper is not generic, so this crate compiles
/// the instance, and no other does again.
macro_rules! instance {
    ($($function:ident)::+, $bits:expr, $input:ty => $output:ty) => {
        for_width!($bits, N => {
            #[inline(never)]
            fn instance(input: &$input, cpu: Cpu) -> $output {
                $($function)::+::<N>(input, cpu)
            }
            instance
        })
    };
}

impl Code {
    /// The code for a sound field.
    pub const fn of(parameters: &Parameters) -> Self {
        let bits = parameters.field.element_bits();
        let group = match parameters.field {
            FieldSpec::Prime(_) if USES_ENDOMORPHISMS && glv::applies_to(parameters) => {
                prime::with_glv
            }
            FieldSpec::Prime(_) => instance!(prime::new, bits, Parameters => Shared<dyn Group>),
            FieldSpec::Binary(_) => instance!(binary::new, bits, Parameters => Shared<dyn Group>),
            FieldSpec::Normal(_) => instance!(normal::new, bits, Parameters => Shared<dyn Group>),
        };
        Self { group, scalars: residues_code(&parameters.order) }
    }

    /// Picks the backend and the multipliers. The parameters are those that the code is for, and their
    /// a and b are elements.
    pub fn group(self, parameters: &Parameters, cpu: Cpu) -> Shared<dyn Group> {
        (self.group)(parameters, cpu)
    }

    /// The integers modulo the order of those parameters.
    pub fn scalars(self, parameters: &Parameters, cpu: Cpu) -> Box<dyn Residues> {
        (self.scalars)(&parameters.order, cpu)
    }
}

const fn residues_code(modulus: &PublicUint) -> fn(&PublicUint, Cpu) -> Box<dyn Residues> {
    instance!(residues::new, modulus.bits_vartime(), PublicUint => Box<dyn Residues>)
}

/// The residues modulo an odd number above 1.
pub fn residues_modulo(modulus: &PublicUint, cpu: Cpu) -> Box<dyn Residues> {
    residues_code(modulus)(modulus, cpu)
}
