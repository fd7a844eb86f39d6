//! COSE keys and key sets (section 7 of RFC 9052, and section 7.1 of RFC 9053).

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::vec::Vec;

use cbor4ii::core::dec::{self, Decode, IgnoredAny, Read};
use cbor4ii::core::types::{Array, Bytes, Map};
use cbor4ii::core::utils::SliceReader;
use secant_arith::Mask;

use super::Found;
use crate::error::Result;
use crate::format::item::{Item, Kind};
use crate::format::stored::{StoredCurve, StoredKey};
use crate::format::text::{any, any_of, has_prefix, in_range};
use crate::{Error, Format};

const TYPE: i64 = 1;
const ID: i64 = 2;
const CURVE: i64 = -1;
const X: i64 = -2;
const Y: i64 = -3;
const SECRET: i64 = -4;

/// IANA's numbers.
const CURVES: [(i64, &str); 8] = [
    (1, "secp256r1"),
    (2, "secp384r1"),
    (3, "secp521r1"),
    (8, "secp256k1"),
    (256, "brainpoolP256r1"),
    (257, "brainpoolP320r1"),
    (258, "brainpoolP384r1"),
    (259, "brainpoolP512r1"),
];

/// A small map, perhaps in an array, with a key type and a coordinate, secret or RSA modulus.
pub(super) fn is_marked(bytes: &[u8]) -> Mask {
    let [first, second, ..] = *bytes else { return Mask::FALSE };
    let is_map = |byte| in_range(byte, 0xa3, 0xaa);
    let windows = |len| bytes.windows(len).take(512);
    let has_type = any(windows(2), |w| any_of(w[0], b"\x01") & in_range(w[1], 1, 3));
    let has_number = any(windows(3), |w| {
        let is_ours = any_of(w[0], b"\x21\x23") & any_of(w[1], b"\x58");
        (is_ours & any_of(w[2], &[32, 40, 48, 57, 64, 66])) | has_prefix(w, b"\x20\x59\x01")
    });
    (is_map(first) | (in_range(first, 0x81, 0x97) & is_map(second))) & has_type & has_number
}

pub(super) fn recognise(bytes: &[u8]) -> Found {
    let mut reader = SliceReader::new(bytes);
    let is_set = bytes[0] < 0xa0;
    let count = if is_set { Array::len(&mut reader).map_err(unreadable)? } else { Some(1) };
    let key = |_| {
        let start = rest(&mut reader);
        let members = members(&mut reader)?;
        item(&start[..start.len() - rest(&mut reader).len()], &members)
    };
    let items = (0..count.unwrap_or(0)).map(key).collect::<Found>()?;
    match rest(&mut reader) {
        [] => Ok(items),
        _ => Err(Error::malformed("other data follows the COSE key")),
    }
}

#[derive(Clone, Copy)]
enum Member<'a> {
    Number(i64),
    Bytes(&'a [u8]),
    Flag(bool),
    Other,
}

type Members<'a> = BTreeMap<i64, Member<'a>>;

fn rest<'a>(reader: &mut SliceReader<'a>) -> &'a [u8] {
    match reader.fill(usize::MAX) {
        Ok(dec::Reference::Long(rest)) => rest,
        _ => &[],
    }
}

fn unreadable<E>(error: dec::Error<E>) -> Error {
    match error {
        dec::Error::Eof { .. } | dec::Error::RequireLength { .. } => {
            Error::truncated("the COSE key ends early")
        }
        _ => damaged(),
    }
}

fn damaged() -> Error {
    Error::malformed("the COSE key is damaged")
}

fn member<'a>(reader: &mut SliceReader<'a>) -> Result<Member<'a>> {
    match rest(reader).first() {
        Some(..0x40) => i64::decode(reader).map(Member::Number),
        Some(0x40..0x60) => Bytes::decode(reader).map(|Bytes(bytes)| Member::Bytes(bytes)),
        Some(0xf4 | 0xf5) => bool::decode(reader).map(Member::Flag),
        _ => IgnoredAny::decode(reader).map(|_| Member::Other),
    }
    .map_err(unreadable)
}

fn members<'a>(reader: &mut SliceReader<'a>) -> Result<Members<'a>> {
    let mut members = Members::new();
    for _ in 0..Map::len(reader).map_err(unreadable)?.ok_or_else(damaged)? {
        if let (Member::Number(label), value) = (member(reader)?, member(reader)?)
            && members.insert(label, value).is_some()
        {
            return Err(Error::malformed("the COSE key repeats a label"));
        }
    }
    Ok(members)
}

fn item(map: &[u8], members: &Members) -> Result<Item> {
    let kind = if members.contains_key(&SECRET) { Kind::SecretKey } else { Kind::PublicKey };
    let mut item = match members.get(&TYPE) {
        Some(Member::Number(2)) => Item::new(kind, Format::Cose, map, |map, _| read(map)),
        Some(Member::Number(1)) => Item::foreign(kind, "an Ed25519, Ed448, X25519 or X448 key"),
        Some(Member::Number(3)) => Item::foreign(kind, "an RSA key"),
        _ => Item::foreign(kind, "a COSE key of another type"),
    };
    if let Some(Member::Bytes(id)) = members.get(&ID) {
        item.ids.push(base16ct::lower::encode_string(id));
        item.ids.extend(str::from_utf8(id).map(Into::into));
    }
    Ok(item)
}

fn read(map: &[u8]) -> Result<StoredKey> {
    let members = members(&mut SliceReader::new(map))?;
    let [curve, x, y, secret] = [CURVE, X, Y, SECRET].map(|label| members.get(&label).copied());
    let Some(Member::Number(curve)) = curve else { return Err(damaged()) };
    let name = CURVES.iter().find(|row| row.0 == curve).map(|row| row.1);
    let name = name.ok_or_else(|| Error::unsupported(format!("COSE's curve number {curve}")))?;
    let key = StoredKey::on([StoredCurve::named(name)?]);
    let key = match secret {
        Some(Member::Bytes(secret)) => key.with_secret(Some(secret)),
        Some(_) => return Err(damaged()),
        None => key,
    };
    match (x, y) {
        (Some(Member::Bytes(x)), Some(Member::Bytes(y))) => Ok(key.with_coordinates(x, y)),
        (Some(Member::Bytes(x)), Some(Member::Flag(is_odd))) => {
            Ok(key.with_point(Vec::from_iter([2 + u8::from(is_odd)].iter().chain(x).copied())))
        }
        (None, None) if secret.is_some() => Ok(key),
        _ => Err(damaged()),
    }
}
