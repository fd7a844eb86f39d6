//! Points, scalars and the keys made of them. Their uses are in `protocol`, and their files in `format`.

mod basis_change;
mod operators;
mod point;
mod public;
mod scalar;
mod secret;

pub use basis_change::{Basis, BasisChange};
pub use point::{Point, PointFormat};
pub use public::PublicKey;
pub(crate) use public::Usage;
pub use scalar::Scalar;
pub use secret::SecretKey;
