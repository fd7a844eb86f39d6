//! Every field, on every backend, against the reference.

mod bilinear;
mod binary;
mod integers;
mod lanes;
mod moduli;
mod operations;
mod prime;
mod subject;
mod support;
