//! A signature and its two encodings.

use alloc::format;
use alloc::vec::Vec;
use core::fmt;

use der::asn1::UintRef;
use der::{Decode, Encode, Sequence};
use secant_arith::PublicUint;

use crate::bytes::{be_bytes, shortest_be_bytes_vartime};
use crate::error::{Result, der_error};
use crate::{Curve, Error};

/// An ECDSA signature: the pair (r, s). It does not know its curve.
///
/// The library never guesses which form some bytes are in: call the matching decoder.
#[derive(Clone)]
pub struct Signature {
    pub(crate) r: PublicUint,
    pub(crate) s: PublicUint,
}

#[derive(Sequence)]
struct EcdsaSigValue<'a> {
    r: UintRef<'a>,
    s: UintRef<'a>,
}

impl Signature {
    /// Reads strict DER. BER, padding, negative numbers and trailing bytes are malformed.
    ///
    /// Numbers that are too large for every curve give [`Error::InvalidSignature`].
    pub fn from_der(bytes: &[u8]) -> Result<Self> {
        let pair = EcdsaSigValue::from_der(bytes).map_err(der_error("the DER signature"))?;
        Self::from_halves(pair.r.as_bytes(), pair.s.as_bytes())
    }

    /// From big-endian numbers. One that is too large for every curve is an invalid signature.
    pub(crate) fn from_halves(r: &[u8], s: &[u8]) -> Result<Self> {
        let number = |bytes| PublicUint::from_be_bytes(bytes).ok_or(Error::InvalidSignature);
        Ok(Self { r: number(r)?, s: number(s)? })
    }

    /// Reads r‖s, where each half is as wide as the curve's order (IEEE 1363).
    pub fn from_raw(curve: &Curve, bytes: &[u8]) -> Result<Self> {
        let len = curve.domain().order_len();
        if bytes.len() != 2 * len {
            let (expected, found) = (2 * len, bytes.len());
            let detail = format!("a raw signature on {curve} has {expected} bytes, not {found}");
            return Err(Error::malformed(detail));
        }
        Self::from_halves(&bytes[..len], &bytes[len..])
    }

    /// Writes DER.
    pub fn to_der(&self) -> Vec<u8> {
        let (r, s) = (self.r(), self.s());
        let encode = || EcdsaSigValue { r: UintRef::new(&r)?, s: UintRef::new(&s)? }.to_der();
        encode().expect("two short integers always encode")
    }

    /// Writes r‖s. Gives [`Error::InvalidSignature`] if r or s is out of range for the curve.
    pub fn to_raw(&self, curve: &Curve) -> Result<Vec<u8>> {
        self.check_range(curve)?;
        Ok([&self.r, &self.s].map(|half| be_bytes(half, curve.domain().order_len())).concat())
    }

    /// The equally valid signature whose s is at most n/2. Gives [`Error::InvalidSignature`] if r or
    /// s is out of range for the curve.
    pub fn to_low_s(&self, curve: &Curve) -> Result<Self> {
        self.check_range(curve)?;
        let negated = curve.domain().order().wrapping_sub(&self.s);
        Ok(Self { r: self.r, s: core::cmp::min_by(self.s, negated, PublicUint::cmp_vartime) })
    }

    /// r, big-endian, without leading zeros.
    pub fn r(&self) -> Vec<u8> {
        shortest_be_bytes_vartime(&self.r)
    }

    /// s, big-endian, without leading zeros.
    pub fn s(&self) -> Vec<u8> {
        shortest_be_bytes_vartime(&self.s)
    }

    pub(super) fn check_range(&self, curve: &Curve) -> Result<()> {
        let in_range = |half: &PublicUint| curve.domain().is_nonzero_scalar(half);
        if in_range(&self.r) && in_range(&self.s) { Ok(()) } else { Err(Error::InvalidSignature) }
    }
}

impl PartialEq for Signature {
    fn eq(&self, other: &Self) -> bool {
        self.r.eq_vartime(&other.r) && self.s.eq_vartime(&other.s)
    }
}

impl Eq for Signature {}

impl fmt::Debug for Signature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Signature({:x})", base16ct::HexDisplay(&self.to_der()))
    }
}
