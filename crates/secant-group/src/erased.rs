//! Every curve behind one indirect call. Below it code is generic over the field; above it there are
//! only plain integers.

mod binary;
mod generator;
mod interface;
mod lazy;
mod model;
mod normal;
mod prime;
mod residues;

use alloc::sync::Arc;

use secant_arith::Cpu;

use crate::{FieldSpec, Parameters};
pub use interface::{BasePoint, Equation, Group, PreparedPoint, Projective};
pub use residues::{Residues, residues_modulo};

/// Picks the field, the backend and the multipliers. The field is sound, and a and b are elements.
#[inline(never)]
pub fn new(parameters: &Parameters, cpu: Cpu) -> Arc<dyn Group> {
    match &parameters.field {
        FieldSpec::Prime(p) => prime::new(parameters, p, cpu),
        FieldSpec::Binary(f) => binary::new(parameters, f, cpu),
        FieldSpec::Normal(basis) => normal::new(parameters, *basis, cpu),
    }
}
