//! The group of points of any short-Weierstrass curve, over a prime or a binary field.
//!
//! This crate serves `secant`, which pins its exact version. It is not a stable interface.
//!
//! [`Code`] turns [`Parameters`] into a [`Group`], whose calls take plain integers. Each module below
//! imports only from those before it:
//!
//! | Module | Holds |
//! |---|---|
//! | [`basis`] | normal bases, and their maps to polynomial ones |
//! | `parameters`, `coordinates`, `shared`, `wiped` | the plain types that cross the crate's boundary |
//! | `law` | formulas that add and double, one type for each coordinate system |
//! | `recode` | scalars as digits |
//! | `multiply` | multipliers, which apply a law as digits direct, and each family's choice of them |
//! | `erased` | the instances for each field, behind [`Group`] |
//!
//! Points and each `Uint` may be secret. A function whose name ends in `_vartime` takes the numbers
//! that steer it as `PublicUint`.

#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

pub mod basis;
mod coordinates;
mod erased;
mod law;
mod multiply;
mod parameters;
mod recode;
mod shared;
mod wiped;

pub use coordinates::{Coordinates, Projective};
pub use erased::{
    BasePoint, Budget, Code, Equation, Group, PreparedPoint, Residues, residues_modulo,
};
pub use parameters::{FieldSpec, Parameters};
pub use shared::{Shareable, Shared};
pub use wiped::Wiped;
