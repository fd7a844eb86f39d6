//! The key blobs of Windows' CNG: `BCRYPT_ECCKEY_BLOB`, and `BCRYPT_ECCFULLKEY_BLOB`, which spells
//! out its curve. Counts are little-endian and numbers big-endian.

use secant_arith::Mask;

use super::Found;
use crate::error::Result;
use crate::format::context::Context;
use crate::format::item::{Item, Kind};
use crate::format::stored::{StoredCurve, StoredKey};
use crate::format::text::{any, has_prefix};
use crate::{CurveBuilder, Error, Format};

/// The curves of the magics `ECS1` to `ECS6` and `ECK1` to `ECK6`, in pairs of public and secret.
const CURVES: [&str; 3] = ["secp256r1", "secp384r1", "secp521r1"];
const FULL_VERSION: usize = 1;
const SHORT_WEIERSTRASS: usize = 1;

/// The magic, and the high half of a small count.
pub(super) fn is_marked(bytes: &[u8]) -> Mask {
    let is_named = any([b"ECS", b"ECK", b"ECD", b"RSA"], |magic| has_prefix(bytes, magic));
    is_named & has_prefix(bytes.get(6..).unwrap_or_default(), b"\0\0")
}

/// Windows signs with its ECDH keys too, so `ECK` restricts nothing.
pub(super) fn recognise(bytes: &[u8]) -> Found {
    let is_public = matches!(bytes[..4], [.., b'1' | b'P'] | [b'E', .., b'3' | b'5']);
    let kind = if is_public { Kind::PublicKey } else { Kind::SecretKey };
    let item = match bytes[0] {
        b'R' => Item::foreign(kind, "an RSA key"),
        _ => Item::new(kind, Format::Cng, bytes, move |bytes, context| read(bytes, kind, context)),
    };
    Ok([item].into())
}

struct Blob<'a>(&'a [u8]);

impl<'a> Blob<'a> {
    fn take(&mut self, len: usize) -> Result<&'a [u8]> {
        self.0.split_off(..len).ok_or_else(|| Error::truncated("the CNG blob ends early"))
    }

    fn count(&mut self) -> Result<usize> {
        Ok(u32::from_le_bytes(self.take(4)?.try_into().expect("it has four bytes")) as usize)
    }
}

fn read(bytes: &[u8], kind: Kind, context: &Context) -> Result<StoredKey> {
    let mut blob = Blob(&bytes[4..]);
    let (curve, field_len, order_len) = match (blob.count()?, bytes[3]) {
        (FULL_VERSION, _) => read_curve(&mut blob, context)?,
        (len, digit @ b'1'..=b'6') => {
            (Some(StoredCurve::named(CURVES[usize::from(digit - b'1') / 2])?), len, len)
        }
        // The generic magics leave the curve to the caller.
        (len, b'P' | b'V') => (None, len, len),
        _ => return Err(Error::unsupported("a CNG blob of an unknown kind")),
    };
    let (x, y) = (blob.take(field_len)?, blob.take(field_len)?);
    let secret = (kind == Kind::SecretKey).then(|| blob.take(order_len)).transpose()?;
    if !blob.0.is_empty() {
        return Err(Error::malformed("other data follows the CNG blob"));
    }
    Ok(StoredKey::on(curve).with_coordinates(x, y).with_secret(secret))
}

/// With the lengths of a coordinate and of the secret.
fn read_curve(blob: &mut Blob, context: &Context) -> Result<(Option<StoredCurve>, usize, usize)> {
    if blob.count()? != SHORT_WEIERSTRASS {
        return Err(Error::other_algorithm("a key on an Edwards or Montgomery curve"));
    }
    let _generation = blob.count()?;
    let (len, order_len, cofactor_len, seed_len) =
        (blob.count()?, blob.count()?, blob.count()?, blob.count()?);
    let builder = CurveBuilder::prime(blob.take(len)?)
        .coefficients(blob.take(len)?, blob.take(len)?)
        .generator(blob.take(len)?, blob.take(len)?)
        .order(blob.take(order_len)?)
        .cofactor(blob.take(cofactor_len)?);
    let seed = Some(blob.take(seed_len)?).filter(|seed| !seed.is_empty());
    let builder = seed.into_iter().fold(builder, CurveBuilder::seed);
    Ok((Some(context.curve(&[builder])?), len, order_len))
}
