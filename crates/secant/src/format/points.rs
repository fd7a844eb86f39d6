//! Points as files hold them: sometimes at the wrong width, or on the wrong curve.

use alloc::string::ToString;
use alloc::vec;
use alloc::vec::Vec;

use crate::error::Result;
use crate::{Curve, Error, PublicKey};

/// How many leading zero bytes a coordinate may have lost.
const MAX_LOST: usize = 3;

pub(super) fn read(curve: &Curve, bytes: &[u8]) -> Result<PublicKey> {
    PublicKey::from_sec1(curve, bytes).or_else(|error| {
        let mended = mendings(bytes, curve.domain().field_len());
        match mended.iter().find_map(|point| PublicKey::from_sec1(curve, point).ok()) {
            Some(key) => Ok(key),
            None => refuse_if_on_other_curve(curve, bytes).and(Err(error)),
        }
    })
}

/// The uncompressed points that these bytes may be, if they lack the prefix, or a coordinate lost
/// leading zeros or gained one. The curve's equation tells which is right. A compressed point has
/// no such check, so it gets no guess.
pub(super) fn mendings(bytes: &[u8], len: usize) -> Vec<Vec<u8>> {
    let mut points = Vec::from_iter((bytes.len() == 2 * len).then(|| [&[4], bytes].concat()));
    if let [4, coordinates @ ..] = bytes {
        for x_len in (len.saturating_sub(MAX_LOST)..=len + 1).filter(|&x_len| x_len > 0) {
            let Some((x, y)) = coordinates.split_at_checked(x_len) else { break };
            if (x_len, y.len()) != (len, len) && y.len() + MAX_LOST >= len {
                points.extend(uncompressed(x, y, len));
            }
        }
    }
    points
}

/// `None` if a coordinate needs more than `len` bytes.
pub(super) fn uncompressed(x: &[u8], y: &[u8], len: usize) -> Option<Vec<u8>> {
    let mut point = vec![0; 1 + 2 * len];
    point[0] = 4;
    for (number, end) in [(x, 1 + len), (y, 1 + 2 * len)] {
        let number = significant(number);
        point[end - len..end][len.checked_sub(number.len())?..].copy_from_slice(number);
    }
    Some(point)
}

/// A public number without its leading zeros.
pub(super) fn significant(number: &[u8]) -> &[u8] {
    &number[number.iter().take_while(|&&byte| byte == 0).count()..]
}

/// Half of all x are on any given curve, so only a point with its y can be placed.
pub(super) fn refuse_if_on_other_curve(curve: &Curve, bytes: &[u8]) -> Result<()> {
    // The bytes may be a short secret, of which a refusal by each curve says next to nothing.
    let point = zeroize::Zeroizing::new([&[4][..1 - bytes.len() % 2], bytes].concat());
    let mut candidates = Curve::with_field_len(bytes.len() / 2);
    match candidates.find(|other| other != curve && crate::Point::from_sec1(other, &point).is_ok())
    {
        Some(other) => {
            Err(Error::PointOnOtherCurve { expected: curve.to_string(), found: other.to_string() })
        }
        None => Ok(()),
    }
}
