//! What the papers compare themselves with, from the libraries that the feature `baselines` adds.

#[cfg(feature = "baselines")]
mod ntl;
#[cfg(feature = "baselines")]
mod signatures;

#[cfg(feature = "baselines")]
pub(crate) use {ntl::Ntl, signatures::dsa, signatures::rsa};

use crate::row::Row;

pub(crate) const ROWS: &[Row] = &[
    Row::built(
        "rsa-signature",
        "OpenSSL's RSA: 1024 bits, e = 3",
        "DMPW98 §6",
        "baselines::signatures::rsa",
    )
    .with_feature("baselines"),
    Row::built(
        "dsa-signature",
        "OpenSSL's DSA: 1024 bits",
        "DMPW98 §6",
        "baselines::signatures::dsa",
    )
    .with_feature("baselines"),
];
