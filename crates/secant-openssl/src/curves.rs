//! Finding a [`Curve`] by OpenSSL's name for it, or by its numbers.

use std::collections::VecDeque;
use std::sync::RwLock;

use secant::{Curve, CurveBuilder, Field};

use crate::failure::{Reason, Result};

/// OpenSSL's name for the curve, if it has one.
pub(crate) fn name(curve: &Curve) -> Option<&'static str> {
    match curve.name()? {
        "secp192r1" => Some("prime192v1"),
        "secp256r1" => Some("prime256v1"),
        "c2pnb176w1" => Some("c2pnb176v1"),
        "FRP256v1" => None,
        name if name.starts_with("c2onb") || name.ends_with("-normal") => None,
        name => Some(name),
    }
}

/// A name that OpenSSL lacks is refused, as its encoders could not write the key.
pub(crate) fn named(wanted: &str) -> Result<Curve> {
    let curve = Curve::named(wanted)?;
    if name(&curve).is_none() {
        return Err(Reason::InvalidCurve.because(format!("OpenSSL has no name for {curve}")));
    }
    Ok(curve)
}

/// The seed that OpenSSL keeps for the curve, or nothing. It leaves out two of SEC 2's.
pub(crate) fn seed(curve: &Curve) -> Vec<u8> {
    let is_left_out = matches!(curve.name(), Some("sect163r1" | "sect163r2"));
    curve.seed().filter(|_| !is_left_out).unwrap_or_default().to_vec()
}

pub(crate) fn is_nist(curve: &Curve) -> bool {
    curve.aliases().iter().any(|alias| matches!(alias.as_bytes(), [b'P' | b'K' | b'B', b'-', ..]))
}

/// OpenSSL's p: the prime, or the polynomial with one bit for each term.
pub(crate) fn modulus(curve: &Curve) -> Option<Vec<u8>> {
    match curve.field() {
        Field::Prime { p, .. } => Some(p),
        Field::Binary { exponents, .. } => {
            let mut bytes = vec![0; curve.field_bits() / 8 + 1];
            exponents.iter().for_each(|exponent| bytes[exponent / 8] |= 1 << (exponent % 8));
            bytes.reverse();
            Some(bytes)
        }
        _ => None,
    }
}

/// Explicit parameters, which OpenSSL treats as public.
#[derive(Clone, PartialEq)]
pub(crate) struct Numbers {
    pub(crate) is_binary: bool,
    pub(crate) p: Vec<u8>,
    pub(crate) a: Vec<u8>,
    pub(crate) b: Vec<u8>,
    pub(crate) generator: Vec<u8>,
    pub(crate) order: Vec<u8>,
    pub(crate) cofactor: Option<Vec<u8>>,
}

/// The last unnamed curves, so that their keys share one validation and one set of tables. Peers can
/// send new ones without end, hence the bound.
static RECENT: RwLock<VecDeque<(Numbers, Curve)>> = RwLock::new(VecDeque::new());
const MOST_RECENT: usize = 32;

impl Numbers {
    /// It never waits for the lock: after a fork, the thread that holds it may not exist.
    pub(crate) fn curve_vartime(&self) -> Result<Curve> {
        let find = |recent: &VecDeque<(Self, Curve)>| {
            recent.iter().find(|(numbers, _)| numbers == self).map(|(_, curve)| curve.clone())
        };
        if let Some(curve) = RECENT.try_read().ok().and_then(|recent| find(&recent)) {
            return Ok(curve);
        }
        let curve = self.builder().build()?;
        if curve.name().is_none()
            && let Ok(mut recent) = RECENT.try_write()
        {
            if let Some(built_meanwhile) = find(&recent) {
                return Ok(built_meanwhile);
            }
            recent.truncate(MOST_RECENT - 1);
            recent.push_front((self.clone(), curve.clone()));
        }
        Ok(curve)
    }

    fn builder(&self) -> CurveBuilder {
        let field = if self.is_binary {
            let has_term = |i: &usize| self.p[self.p.len() - 1 - i / 8] >> (i % 8) & 1 == 1;
            CurveBuilder::binary(&Vec::from_iter((0..8 * self.p.len()).filter(has_term)))
        } else {
            CurveBuilder::prime(&self.p)
        };
        let builder =
            field.coefficients(&self.a, &self.b).generator_sec1(&self.generator).order(&self.order);
        match self.cofactor.as_deref() {
            // To OpenSSL a cofactor of zero is an unknown one.
            None | Some([0]) => builder,
            Some(cofactor) => builder.cofactor(cofactor),
        }
    }
}

#[cfg(test)]
mod tests {
    use secant::{Point, PointFormat, Scalar};

    use super::*;

    /// P-256 with k·G as its base point.
    fn numbers(k: u64) -> Numbers {
        let curve = Curve::named("P-256").unwrap();
        let generator = Point::mul_generator(&Scalar::from_u64(&curve, k));
        Numbers {
            is_binary: false,
            p: modulus(&curve).unwrap(),
            a: curve.a(),
            b: curve.b(),
            generator: generator.to_sec1(PointFormat::Uncompressed).to_vec(),
            order: curve.order(),
            cofactor: None,
        }
    }

    #[test]
    fn unnamed_curves_are_kept_once_and_within_a_bound_and_never_waited_for() {
        let kept = || RECENT.read().unwrap().len();
        for k in [1, 2, 2] {
            numbers(k).curve_vartime().unwrap();
        }
        assert_eq!(kept(), 1);
        for k in 3..100 {
            numbers(k).curve_vartime().unwrap();
        }
        assert_eq!(kept(), MOST_RECENT);
        let _held = RECENT.write().unwrap();
        assert_eq!(numbers(2).curve_vartime().unwrap().name(), None);
    }
}
