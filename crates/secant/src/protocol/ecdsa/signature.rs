//! A signature and its two encodings.

use alloc::vec;
use alloc::vec::Vec;
use core::fmt;

use der::asn1::UintRef;
use der::{Decode, Encode, Sequence};
use secant_arith::{PublicUint, Uint};

use crate::bytes::{fill_start, shortest_be_bytes_vartime};
use crate::error::{Result, der_error};
use crate::held::HeldPublic;
use crate::{Curve, Error};

/// An ECDSA signature: the pair (r, s). It does not know its curve.
///
/// The library never guesses which form some bytes are in: call the matching decoder.
#[derive(Clone)]
pub struct Signature {
    pub(crate) r: HeldPublic,
    pub(crate) s: HeldPublic,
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
        Self::new(pair.r.as_bytes(), pair.s.as_bytes())
    }

    /// From big-endian r and s, with any number of leading zeros.
    ///
    /// Numbers that are too large for every curve give [`Error::InvalidSignature`].
    #[inline(never)]
    pub fn new(r: &[u8], s: &[u8]) -> Result<Self> {
        let number = |bytes| PublicUint::from_be_bytes(bytes).ok_or(Error::InvalidSignature);
        Ok(Self::of(&number(r)?, &number(s)?))
    }

    pub(crate) fn of(r: &PublicUint, s: &PublicUint) -> Self {
        Self { r: HeldPublic::new(r), s: HeldPublic::new(s) }
    }

    /// Reads r‖s, where each half is as wide as the curve's order (IEEE 1363).
    pub fn from_raw(curve: &Curve, bytes: &[u8]) -> Result<Self> {
        let len = curve.domain().order_len();
        if bytes.len() != 2 * len {
            return Err(Error::length("a raw signature", curve, 2 * len, bytes.len()));
        }
        Self::new(&bytes[..len], &bytes[len..])
    }

    /// Writes DER.
    pub fn to_der(&self) -> Vec<u8> {
        self.with_der(|pair| pair.to_der())
    }

    /// The same into the start of `out`, without allocating. Gives the part that it wrote.
    pub fn write_der<'a>(&self, out: &'a mut [u8]) -> Result<&'a [u8]> {
        let len = self.with_der(|pair| pair.encoded_len()?.try_into());
        fill_start(out, len, |out| self.with_der(|pair| pair.encode_to_slice(out).map(drop)))
    }

    #[inline(never)]
    fn with_der<T>(&self, encode: impl FnOnce(EcdsaSigValue) -> der::Result<T>) -> T {
        let (mut r, mut s) = ([0; Uint::BYTES], [0; Uint::BYTES]);
        self.r.get().write_be_bytes(&mut r);
        self.s.get().write_be_bytes(&mut s);
        // `UintRef` drops leading zeros.
        let pair = || Ok(EcdsaSigValue { r: UintRef::new(&r)?, s: UintRef::new(&s)? });
        pair().and_then(encode).expect("two short integers always encode")
    }

    /// Writes r‖s. Gives [`Error::InvalidSignature`] if r or s is out of range for the curve.
    pub fn to_raw(&self, curve: &Curve) -> Result<Vec<u8>> {
        let mut bytes = vec![0; 2 * curve.domain().order_len()];
        self.write_raw(curve, &mut bytes)?;
        Ok(bytes)
    }

    /// The same into the start of `out`, without allocating. Gives the part that it wrote.
    #[inline(never)]
    pub fn write_raw<'a>(&self, curve: &Curve, out: &'a mut [u8]) -> Result<&'a [u8]> {
        self.check_range(curve)?;
        let len = curve.domain().order_len();
        fill_start(out, 2 * len, |out| {
            self.r.get().write_be_bytes(&mut out[..len]);
            self.s.get().write_be_bytes(&mut out[len..]);
        })
    }

    /// The equally valid signature whose s is at most n/2. Gives [`Error::InvalidSignature`] if r or
    /// s is out of range for the curve.
    #[inline(never)]
    pub fn to_low_s(&self, curve: &Curve) -> Result<Self> {
        self.check_range(curve)?;
        let s = self.s.get();
        let low =
            core::cmp::min_by(s, curve.domain().order().wrapping_sub(&s), PublicUint::cmp_vartime);
        Ok(Self::of(&self.r.get(), &low))
    }

    /// r, big-endian, without leading zeros.
    pub fn r(&self) -> Vec<u8> {
        shortest_be_bytes_vartime(&self.r.get())
    }

    /// s, big-endian, without leading zeros.
    pub fn s(&self) -> Vec<u8> {
        shortest_be_bytes_vartime(&self.s.get())
    }

    #[inline(never)]
    pub(super) fn check_range(&self, curve: &Curve) -> Result<()> {
        let in_range = |half: &PublicUint| curve.domain().is_nonzero_scalar(half);
        if in_range(&self.r.get()) && in_range(&self.s.get()) {
            Ok(())
        } else {
            Err(Error::InvalidSignature)
        }
    }
}

impl PartialEq for Signature {
    fn eq(&self, other: &Self) -> bool {
        self.r.get().eq_vartime(&other.r.get()) && self.s.get().eq_vartime(&other.s.get())
    }
}

impl Eq for Signature {}

impl fmt::Debug for Signature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Signature({:x})", base16ct::HexDisplay(&self.to_der()))
    }
}
