//! Gets a curve: from the catalogue, from a file, or from text.

mod check;
mod parameters;

use std::fs::File;
use std::io::Read;
use std::path::{Path, is_separator};

use num_bigint::BigUint;
use secant::PointFormat;

use crate::curve::Curve;
use crate::field::{BasisChange, Modulus};
use crate::{Error, Result};
pub(crate) use check::from_numbers;
use parameters::Parameters;
pub(crate) use parameters::{parse_field, parse_number};

/// The degrees of the curves named `onb-89` and so on, which are those of Lin04 §5.
pub(crate) const ONB_DEGREES: [usize; 7] = [89, 134, 179, 230, 278, 330, 386];

/// X9.62's c2tnb191v1 modulo x^191 + x^71 + 1. DMPW98 §4.3 wants a middle term of at least a word.
const FASTER_TRINOMIAL: &str = "c2tnb191v1-k71";

/// The curve that `spec` gives: a parameter file, text for [`parse`], or a name.
pub(crate) fn open(spec: &str) -> Result<Curve> {
    // No name has a separator, so the system can say what is wrong with such a path.
    if Path::new(spec).is_file() || (spec.contains(is_separator) && !spec.contains('=')) {
        let mut bytes = Vec::new();
        let limit = secant::MAX_FILE_LEN as u64 + 1;
        File::open(spec)
            .and_then(|file| file.take(limit).read_to_end(&mut bytes))
            .map_err(|error| Error::Invalid(error.to_string()))
            .and_then(|_| decode(&bytes))
            .map_err(|error| Error::Invalid(format!("{spec}: {error}")))
    } else if spec.contains('=') {
        parse(spec)
    } else {
        named(spec)
    }
}

/// A curve of Secant's catalogue, `c2tnb191v1-k71`, or one from `onb-89` to `onb-386`.
pub(crate) fn named(name: &str) -> Result<Curve> {
    let lower = name.to_ascii_lowercase();
    if lower == FASTER_TRINOMIAL {
        let curve = in_basis(&named("c2tnb191v1")?, Modulus::polynomial(&[191, 71, 0]))?;
        return Ok(curve.renamed(lower));
    }
    if let Some(degree) = lower.strip_prefix("onb-") {
        let index = ONB_DEGREES.iter().position(|m| m.to_string() == degree);
        let index = index.ok_or_else(|| {
            Error::Invalid(format!("unknown curve {name:?}; the degrees are {ONB_DEGREES:?}"))
        })?;
        let list = serde_json::from_str::<serde_json::Value>(include_str!("load/onb.json"));
        let curve = decode(list.expect("it is JSON")[index].to_string().as_bytes())?;
        return Ok(curve.renamed(lower));
    }
    from_product(&secant::Curve::named(name).map_err(Error::refused)?)
}

/// A parameter file that Secant accepts. Weaker curves come only through [`parse`].
pub(crate) fn decode(bytes: &[u8]) -> Result<Curve> {
    from_product(&secant::Curve::decode(bytes).map_err(|error| match error {
        secant::Error::InvalidParameters(_) => Error::Invalid(format!(
            "{error}; give a toy curve as numbers, such as p=23,a=1,b=1,gx=3,gy=10"
        )),
        _ => Error::refused(error),
    })?)
}

/// A curve from text such as `p=23,a=1,b=1,gx=3,gy=10,n=28`.
///
/// The field is `p`, a polynomial `f` (x⁴ + x + 1 is `0x13`), or the degree `m` of a normal
/// basis, with its type `T` unless that is optimal. Numbers are decimal, or hex after `0x`.
/// Over GF(p) they may be negative. Fields of up to 20 bits need no `n`.
pub(crate) fn parse(text: &str) -> Result<Curve> {
    Parameters::from_text(text)?.curve()
}

fn from_product(curve: &secant::Curve) -> Result<Curve> {
    let modulus = match curve.field() {
        secant::Field::Prime { p, .. } => Modulus::Prime(BigUint::from_bytes_be(&p)),
        secant::Field::Binary { exponents, .. } => Modulus::polynomial(&exponents),
        secant::Field::Normal { degree, basis_type, .. } => {
            Modulus::Normal { m: degree, basis_type }
        }
        _ => return Err(Error::Invalid(format!("the lab has no field like that of {curve}"))),
    };
    let generator = curve.generator().to_sec1(PointFormat::Uncompressed);
    let (x, y) = generator[1..].split_at(generator.len() / 2);
    let [a, b, x, y, n] =
        [&curve.a()[..], &curve.b(), x, y, &curve.order()].map(BigUint::from_bytes_be);
    Ok(from_numbers(&modulus, [a, b], [x, y], Some(n))?.renamed(curve.to_string()))
}

fn in_basis(curve: &Curve, modulus: Modulus) -> Result<Curve> {
    let change = BasisChange::new(curve.modulus(), &modulus)?;
    let [coefficients, generator] = [curve.coefficients(), curve.generator()]
        .map(|pair| pair.each_ref().map(|x| change.apply(x)));
    from_numbers(&modulus, coefficients, generator, Some(curve.order().clone()))
}
