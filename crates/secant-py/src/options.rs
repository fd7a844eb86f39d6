//! Keyword arguments as the library's option structs.

use pyo3::prelude::*;
use secant::{Curve, EciesOptions, EncodeOptions, LoadOptions, SignOptions};

use crate::arguments::{Bytes, Text};
use crate::error::OrRaise;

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

pub(crate) fn load(curve: Option<&Curve>, passphrase: Option<Text>) -> LoadOptions {
    let options = curve.into_iter().fold(LoadOptions::new(), LoadOptions::curve);
    passphrase.iter().fold(options, |options, text| options.passphrase(&text.0))
}

pub(crate) fn sign(deterministic: bool, low_s: bool) -> SignOptions {
    SignOptions::new().deterministic(deterministic).low_s(low_s)
}

pub(crate) fn ecies(
    scheme: Option<&str>,
    label: Option<Bytes>,
    iv: Option<Bytes>,
) -> PyResult<EciesOptions> {
    let options = label.as_deref().into_iter().fold(EciesOptions::new(), EciesOptions::label);
    let options = iv.as_deref().into_iter().fold(options, EciesOptions::iv);
    scheme.into_iter().try_fold(options, EciesOptions::scheme).or_raise()
}
