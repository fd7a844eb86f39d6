//! Options and arguments that several commands share.

use std::path::Path;

use crate::choose::choose;
use crate::curve::Curve;
use crate::field::{self, Backend, Choice, Field, MAX_BITS, Modulus};
use crate::group::Coordinates;
use crate::load::{self, parse_number};
use crate::multiply::{JointMethod, Method};
use crate::{BigUint, Error, Result, shown};

/// The help of `--curve`.
pub(super) const CURVE: &str =
    "A name, a parameter file, or numbers such as p=23,a=1,b=1,gx=3,gy=10";

/// The help of an option that [`modulus`] reads.
pub(super) const FIELD: &str = "A prime p=…, a polynomial f=…, a normal basis m=… with or without ,T=…, \
                                or a curve's name or file";

#[derive(clap::Args)]
#[command(
    next_help_heading = "Field algorithms (ids from `secant-lab list`; the default is the papers' choice)"
)]
pub(super) struct FieldOptions {
    /// Whose field code runs
    #[arg(long, value_enum, default_value = "papers")]
    backend: Backend,

    /// The word size: 8, 16, 32 or 64, and in a normal basis 32 or 64 [default: 64]
    #[arg(long, value_name = "BITS")]
    word_bits: Option<usize>,

    /// Addition
    #[arg(long, value_name = "ID")]
    add: Option<String>,

    /// Multiplication
    #[arg(long, value_name = "ID")]
    mul: Option<String>,

    /// Squaring
    #[arg(long, value_name = "ID")]
    sqr: Option<String>,

    /// Reduction
    #[arg(long, value_name = "ID")]
    reduce: Option<String>,

    /// Inversion
    #[arg(long, value_name = "ID")]
    inv: Option<String>,
}

impl FieldOptions {
    pub(super) fn field(&self, modulus: &Modulus) -> Result<Box<dyn Field>> {
        let [add, mul, sqr, reduce, inv] =
            [&self.add, &self.mul, &self.sqr, &self.reduce, &self.inv].map(Option::as_deref);
        let (backend, word_bits) = (self.backend, self.word_bits);
        field::new(modulus, &Choice { backend, word_bits, add, mul, sqr, reduce, inv })
    }
}

#[derive(clap::Args)]
pub(super) struct CoordinateOptions {
    /// The coordinates, by the id of their addition [default: Jacobian or López-Dahab, with affine operands]
    #[arg(long, value_name = "ID")]
    coords: Option<String>,

    /// Double as if a were not -3
    #[arg(long)]
    any_a: bool,
}

impl CoordinateOptions {
    pub(super) fn coordinates(&self, curve: &Curve) -> Result<Coordinates> {
        if self.any_a && curve.modulus().is_binary() {
            return Err(Error::does_not_apply("--any-a", "it needs a prime curve"));
        }
        let named = self.coords.as_ref().map(|id| Coordinates::named(&full_id("point-", id)));
        let coordinates = named.unwrap_or(Ok(Coordinates::default_for(curve)))?;
        if self.any_a && coordinates.id() == "point-jacobian-double-a3" {
            return Err(Error::does_not_apply("--any-a", "these coordinates double for a = -3"));
        }
        Ok(if self.any_a { coordinates.any_a() } else { coordinates })
    }
}

/// An id, with or without its `prefix`. One that is in the inventory stays as it is.
pub(super) fn full_id(prefix: &str, id: &str) -> String {
    let is_whole = id.starts_with(prefix) || crate::inventory::rows().any(|row| row.id == id);
    if is_whole { id.into() } else { format!("{prefix}{id}") }
}

pub(super) fn modulus(text: &str) -> Result<Modulus> {
    match text.contains('=') && !Path::new(text).is_file() {
        true => load::parse_field(text),
        false => Ok(load::open(text)?.modulus().clone()),
    }
}

/// Refuses a number that is no element of a field of this size.
pub(super) fn require_elements(numbers: &[BigUint], size: &BigUint) -> Result<()> {
    if numbers.iter().any(|number| number >= size) {
        return Err(Error::Invalid(format!("an element must be below {}", shown(size))));
    }
    Ok(())
}

/// A number that is short enough to time.
pub(super) fn number(text: &str) -> Result<BigUint> {
    const LIMIT: usize = 4 * MAX_BITS;
    let number = parse_number(text)?;
    if number.bits() > LIMIT as u64 {
        return Err(Error::Invalid(format!("it has over {LIMIT} bits")));
    }
    Ok(number)
}

/// "X,Y".
pub(super) fn coordinates(text: &str) -> Result<[BigUint; 2]> {
    let (x, y) = text.split_once(',').ok_or_else(|| Error::Invalid("a point is X,Y".into()))?;
    Ok([number(x.trim())?, number(y.trim())?])
}

/// The id, if it is that of a method for kP or for kP + lQ.
pub(super) fn multiplier(id: &str) -> Result<&'static str> {
    let ids = Vec::from_iter(Method::ids().chain(JointMethod::IDS));
    choose("multiplier", id, &ids, |id| id).copied()
}
