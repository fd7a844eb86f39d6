//! The framing of BER (X.690): tags, lengths and contents.
//!
//! The `der` crate reads and writes every field. But it refuses the padded lengths and the strings
//! in pieces that smart cards and PKCS#12 files have, so this module takes values apart, and can
//! write them again as DER.

use alloc::string::{String, ToString};
use alloc::vec::Vec;

use der::asn1::ObjectIdentifier;
use der::{Encode, Length};
use secant_arith::{Mask, declassify};

use super::item::within_limit;
use super::text::{any, any_of, has_prefix};
use crate::error::Result;
use crate::{Error, SecretBytes};

pub(super) const BOOLEAN: u32 = 0x01;
pub(super) const INTEGER: u32 = 0x02;
pub(super) const BITS: u32 = 0x03;
pub(super) const OCTETS: u32 = 0x04;
pub(super) const OID: u32 = 0x06;
pub(super) const OCTETS_IN_PIECES: u32 = 0x24;
pub(super) const SEQUENCE: u32 = 0x30;
pub(super) const SET: u32 = 0x31;

const CONSTRUCTED: u8 = 0x20;
const MAX_DEPTH: usize = 24;

#[derive(Clone, Copy)]
pub(super) struct Value<'a> {
    /// The tag's bytes as a number, such as 0x7f21.
    pub(super) tag: u32,
    pub(super) content: &'a [u8],
    /// With its tag and length.
    pub(super) whole: &'a [u8],
}

pub(super) fn damaged() -> Error {
    Error::malformed("the binary structure is damaged")
}

fn take<'a>(bytes: &mut &'a [u8], len: usize) -> Result<&'a [u8]> {
    bytes.split_off(..len).ok_or_else(|| Error::truncated("the binary structure ends early"))
}

/// Tags and lengths are the layout, which is public even if it was decrypted.
fn take_byte(bytes: &mut &[u8]) -> Result<u8> {
    Ok(declassify([take(bytes, 1)?[0]])[0])
}

/// Takes the next value off `bytes`.
pub(super) fn next<'a>(bytes: &mut &'a [u8]) -> Result<Value<'a>> {
    next_within(bytes, MAX_DEPTH)
}

fn next_within<'a>(bytes: &mut &'a [u8], depth: usize) -> Result<Value<'a>> {
    let (start, first) = (*bytes, take_byte(bytes)?);
    // No format here has a tag of more than two bytes.
    let tag = match first & 0x1f {
        0x1f => u16::from_be_bytes([first, take_byte(bytes)?]).into(),
        _ => first.into(),
    };
    let content = match take_byte(bytes)? {
        len @ ..0x80 => take(bytes, len.into())?,
        0x80 if first & CONSTRUCTED != 0 && depth > 0 => {
            let content = *bytes;
            while !bytes.starts_with(&[0, 0]) {
                next_within(bytes, depth - 1)?;
            }
            let content = &content[..content.len() - bytes.len()];
            take(bytes, 2).map(|_| content)?
        }
        count @ 0x81..=0x84 => {
            let len = (0x80..count)
                .try_fold(0, |len, _| Ok::<_, Error>(len << 8 | usize::from(take_byte(bytes)?)))?;
            take(bytes, len)?
        }
        _ => return Err(damaged()),
    };
    Ok(Value { tag, content, whole: &start[..start.len() - bytes.len()] })
}

/// The one value that is all of `bytes`.
pub(super) fn one(mut bytes: &[u8]) -> Result<Value<'_>> {
    let value = next(&mut bytes)?;
    if bytes.is_empty() { Ok(value) } else { Err(damaged()) }
}

impl<'a> Value<'a> {
    fn is_constructed(self) -> bool {
        let first = if self.tag > 0xff { self.tag >> 8 } else { self.tag };
        first as u8 & CONSTRUCTED != 0
    }

    /// The values inside. A primitive value has none.
    pub(super) fn fields(self) -> Result<Vec<Self>> {
        let (mut rest, mut fields) = (self.content, Vec::new());
        while self.is_constructed() && !rest.is_empty() {
            fields.push(next(&mut rest)?);
            within_limit(fields.len())?;
        }
        Ok(fields)
    }

    /// The first `N` of them.
    pub(super) fn first<const N: usize>(self) -> Result<[Self; N]> {
        self.fields()?.first_chunk().copied().ok_or_else(damaged)
    }

    pub(super) fn field(self, tag: u32) -> Result<Option<Self>> {
        Ok(self.fields()?.into_iter().find(|field| field.tag == tag))
    }

    /// In dotted form.
    pub(super) fn oid(self) -> Result<String> {
        let oid = ObjectIdentifier::from_bytes(self.content).ok().filter(|_| self.tag == OID);
        oid.map(|oid| oid.to_string()).ok_or_else(damaged)
    }

    /// A count. One too large for 64 bits stays too large for any limit.
    pub(super) fn count(self) -> u64 {
        self.content.iter().fold(0, |n: u64, &byte| n.saturating_mul(256) | u64::from(byte))
    }

    /// The bytes of a string, joined if it is in pieces.
    pub(super) fn octets(self) -> Result<SecretBytes> {
        let pieces = if self.is_constructed() { self.fields()? } else { [self].into() };
        if pieces.iter().any(|piece| piece.is_constructed()) {
            return Err(damaged());
        }
        Ok(SecretBytes::new(Vec::from_iter(pieces.iter().map(|piece| piece.content)).concat()))
    }

    /// With the shortest definite lengths, and strings in one piece.
    pub(super) fn to_der(self) -> Result<SecretBytes> {
        self.to_der_within(MAX_DEPTH)
    }

    fn to_der_within(self, depth: usize) -> Result<SecretBytes> {
        let depth = depth.checked_sub(1).ok_or_else(damaged)?;
        let tag = &self.tag.to_be_bytes()[if self.tag > 0xff { 2 } else { 3 }..];
        let (tag, content) = if matches!(self.tag, OCTETS | OCTETS_IN_PIECES) {
            (&[OCTETS as u8][..], self.octets()?)
        } else if !self.is_constructed() {
            // In the formats of elliptic-curve keys, only an octet string holds a secret.
            (tag, SecretBytes::new(declassify(self.content.to_vec())))
        } else {
            let fields = self.fields()?.into_iter().map(|field| field.to_der_within(depth));
            let fields = fields.collect::<Result<Vec<_>>>()?;
            (tag, SecretBytes::new(Vec::from_iter(fields.iter().map(|f| &**f)).concat()))
        };
        let len = Length::try_from(content.len()).and_then(|len| len.to_der());
        Ok(SecretBytes::new([tag, &len.map_err(|_| damaged())?, &content].concat()))
    }
}

/// Whether the bytes are a known structure, whole or cut short, rather than a bare key. Fewer than
/// one random string in 2^30 passes, so the verdict says next to nothing of a secret.
pub(super) fn is_marked(bytes: &[u8]) -> Mask {
    /// The versions of SEC 1, PKCS#8, parameters and RSA keys, the starts of common OIDs, and the
    /// profile of a card-verifiable certificate.
    const MARKS: [&[u8]; 13] = [
        b"\x02\x01\x01\x04",
        b"\x02\x01\x00\x30",
        b"\x02\x01\x01\x30",
        b"\x02\x01\x00\x02",
        b"\x02\x01\x00\x31",
        b"\x2a\x86\x48\xce",
        b"\x2a\x86\x48\x86",
        b"\x60\x86\x48\x01",
        b"\x06\x03\x2b\x65",
        b"\x06\x05\x2b\x81",
        b"\x2b\x24\x03\x03",
        b"\x04\x00\x7f\x00",
        b"\x5f\x29\x01\x00",
    ];
    let Some(&tag) = bytes.first() else { return Mask::FALSE };
    let has_mark = any(0..bytes.len().min(64), |at| any(MARKS, |m| has_prefix(&bytes[at..], m)));
    // Two integers fill a signature exactly.
    let len = bytes.len().wrapping_sub(2);
    let is_signature = any(4..bytes.len().min(0x82), |at| {
        let (r_len, s_len) = ((at - 4) as u8, len.wrapping_sub(at) as u8);
        has_prefix(bytes, &[0x30, len as u8, 2, r_len]) & has_prefix(&bytes[at..], &[2, s_len])
    });
    (any_of(tag, b"\x06\x30\x67\x6e\x6f\x77\x7f") & has_mark) | is_signature
}

/// Whether the bytes start as a sequence or an OID of any kind, as one random string in 2^13 does.
pub(super) fn is_framed(bytes: &[u8]) -> Mask {
    let [short, one, two] = [2, 3, 4].map(|header| bytes.len().wrapping_sub(header) as u16);
    let [high, low] = two.to_be_bytes();
    let headers: [&[u8]; 4] = [
        &[0x06, short as u8],
        &[0x30, short as u8],
        &[0x30, 0x81, one as u8],
        &[0x30, 0x82, high, low],
    ];
    let others = [b"\x30\x80", b"\x30\x83", b"\x30\x84"];
    any(headers, |header| has_prefix(bytes, header)) | any(others, |start| has_prefix(bytes, start))
}
