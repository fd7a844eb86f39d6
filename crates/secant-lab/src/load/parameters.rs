//! A curve's numbers as text, with none of the product's demands on their size.

use std::collections::BTreeMap;

use num_bigint::BigUint;

use super::check::from_numbers;
use crate::choose::choose;
use crate::curve::Curve;
use crate::field::{Modulus, optimal_normal};
use crate::{Error, Result};

const KEYS: [&str; 9] = ["p", "f", "m", "T", "a", "b", "gx", "gy", "n"];

const NUMBER: &str = "a decimal number, or hex after 0x";

/// A decimal number, or a hex one after `0x`.
pub(crate) fn parse_number(text: &str) -> Result<BigUint> {
    let number = text.strip_prefix("0x").map_or_else(|| parse(text, 10), |hex| parse(hex, 16));
    number.ok_or_else(|| Error::Invalid(format!("{text:?} is not {NUMBER}")))
}

/// The field of text as in [`super::parse`], such as `p=23`, `f=0x13` or `m=4,T=1`.
pub(crate) fn parse_field(text: &str) -> Result<Modulus> {
    Parameters::from_text(text)?.modulus()
}

/// The numbers by key, each with whether it is negative.
pub(super) struct Parameters(BTreeMap<&'static str, (BigUint, bool)>);

impl Parameters {
    pub(super) fn from_text(text: &str) -> Result<Self> {
        let mut numbers = BTreeMap::new();
        for item in text.split(',') {
            let (key, value) = item.split_once('=').unwrap_or((item, ""));
            let key = *choose("curve parameter", key.trim(), &KEYS, |key| key)?;
            let value = value.trim();
            let digits = value.strip_prefix('-').unwrap_or(value);
            let number = parse_number(digits).map_err(|_| must_be(key, NUMBER))?;
            if numbers.insert(key, (number, digits != value)).is_some() {
                return Err(must_be(key, "given once"));
            }
        }
        Ok(Self(numbers))
    }

    fn modulus(&self) -> Result<Modulus> {
        let small =
            |key, number: BigUint| usize::try_from(number).map_err(|_| must_be(key, "small"));
        Ok(match ["p", "f", "m", "T"].map(|key| self.natural(key).transpose()) {
            [Some(p), None, None, None] => Modulus::Prime(p?),
            [None, Some(f), None, None] => Modulus::Polynomial(f?),
            [None, None, Some(m), None] => optimal_normal(small("m", m?)?)?,
            [None, None, Some(m), Some(t)] => {
                Modulus::Normal { m: small("m", m?)?, basis_type: small("T", t?)? }
            }
            _ => {
                return Err(Error::Invalid(
                    "give one field: p, or f, or m with or without T".into(),
                ));
            }
        })
    }

    pub(super) fn curve(&self) -> Result<Curve> {
        let modulus = self.modulus()?;
        let element = |key| match (self.0.get(key), &modulus) {
            (Some((number, true)), Modulus::Prime(p)) if number < p => Ok((p - number) % p),
            (Some((number, true)), Modulus::Prime(_)) => Ok(number.clone()),
            _ => self.natural(key)?.ok_or_else(|| must_be(key, "given")),
        };
        let (coefficients, generator) =
            ([element("a")?, element("b")?], [element("gx")?, element("gy")?]);
        from_numbers(&modulus, coefficients, generator, self.natural("n")?)
    }

    fn natural(&self, key: &str) -> Result<Option<BigUint>> {
        match self.0.get(key) {
            Some((_, true)) => Err(must_be(key, "without a sign")),
            number => Ok(number.map(|(number, _)| number.clone())),
        }
    }
}

fn parse(digits: &str, radix: u32) -> Option<BigUint> {
    BigUint::parse_bytes(digits.as_bytes(), radix)
}

fn must_be(key: &str, what: &str) -> Error {
    Error::Invalid(format!("the curve parameter {key} must be {what}"))
}
