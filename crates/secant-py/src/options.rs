//! Keyword arguments as the library's option structs.

use pyo3::prelude::*;
use secant::{EciesOptions, EncodeOptions, LoadOptions, SignOptions};

use crate::arguments::{Bytes, Text};
use crate::curve::CurveOrName;
use crate::error::OrRaise;
use crate::memory;

pub(crate) fn encode(
    format: Option<&str>,
    encoding: Option<&str>,
    explicit_parameters: bool,
    points: &str,
) -> PyResult<EncodeOptions> {
    let mut options = EncodeOptions::new();
    if let Some(name) = format {
        options = options.format(name.parse().or_raise()?);
    }
    if let Some(name) = encoding {
        options = options.encoding(name.parse().or_raise()?);
    }
    Ok(options.explicit_parameters(explicit_parameters).point_format(points.parse().or_raise()?))
}

pub(crate) fn load(
    curve: Option<CurveOrName>,
    passphrase: Option<Text>,
    key_id: Option<&str>,
    allow_unnamed_curve: bool,
) -> PyResult<LoadOptions> {
    let mut options = LoadOptions::new().allow_unnamed_curve(allow_unnamed_curve);
    if let Some(curve) = curve {
        options = options.curve(&curve);
    }
    if let Some(id) = key_id {
        // The options keep a copy, and reading it as hex makes more.
        memory::require_room(id.len().saturating_mul(4))?;
        options = options.key_id(id);
    }
    set(options, passphrase.map(|text| text.0), LoadOptions::passphrase)
}

pub(crate) fn sign(deterministic: bool, low_s: bool) -> SignOptions {
    SignOptions::new().deterministic(deterministic).low_s(low_s)
}

pub(crate) fn ecies(
    scheme: Option<&str>,
    label: Option<Bytes>,
    iv: Option<Bytes>,
) -> PyResult<EciesOptions> {
    let options = set(EciesOptions::new(), label, EciesOptions::label)?;
    let options = set(options, iv, EciesOptions::iv)?;
    scheme.into_iter().try_fold(options, EciesOptions::scheme).or_raise()
}

/// Gives `setter` the bytes, if there are any.
pub(crate) fn set<T>(options: T, bytes: Option<Bytes>, setter: fn(T, &[u8]) -> T) -> PyResult<T> {
    let Some(bytes) = bytes else { return Ok(options) };
    Ok(setter(options, bytes.to_keep()?))
}
