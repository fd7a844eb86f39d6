//! Scalars as digits. Nothing here knows a point or a field, so all widths share one copy.

pub(crate) mod glv;
mod lattice;
pub(crate) mod naf;
pub(crate) mod odd;
pub(crate) mod tau;
