//! Every curve behind one indirect call. Below it code is generic over the field; above it there are
//! only plain integers.

mod binary;
mod code;
mod generator;
mod group;
mod interface;
#[cfg(not(target_os = "none"))]
mod lanes;
mod model;
mod normal;
mod prepared;
mod prime;
mod residues;
mod table;

pub use code::{Code, residues_modulo};
pub use interface::{BasePoint, Equation, Group, PreparedPoint};
pub use residues::Residues;
pub use table::Budget;
