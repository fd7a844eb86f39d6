//! `ECParameters` of X9.62 and SEC 1 (section C.2): an OID, or the numbers spelled out.

use alloc::format;
use alloc::string::ToString;
use alloc::vec::Vec;

use der::asn1::{Any, AnyRef, BitStringRef, Null, ObjectIdentifier, OctetStringRef, UintRef};
use der::{
    DecodeValue, EncodeValue, FixedTag, Header, Length, Reader, Sequence, Tag, Tagged, Writer,
};

use super::Found;
use crate::error::{Result, der_error};
use crate::format::ber::{self, INTEGER, OID, SEQUENCE, Value};
use crate::format::context::Context;
use crate::format::der_values::{oid, to_der};
use crate::format::item::{Item, Kind};
use crate::format::points;
use crate::format::stored::{StoredCurve, StoredKey};
use crate::{Curve, CurveBuilder, Error, Field, Format, ParameterError, PointFormat, SecretBytes};
use secant_group::basis::NormalBasis;

const PRIME_FIELD: ObjectIdentifier = oid("1.2.840.10045.1.1");
const BINARY_FIELD: ObjectIdentifier = oid("1.2.840.10045.1.2");
const NORMAL_BASIS: ObjectIdentifier = oid("1.2.840.10045.1.2.3.1");
const TRINOMIAL_BASIS: ObjectIdentifier = oid("1.2.840.10045.1.2.3.2");
const PENTANOMIAL_BASIS: ObjectIdentifier = oid("1.2.840.10045.1.2.3.3");

#[derive(Sequence)]
struct SpecifiedDomain<'a> {
    version: u8,
    field: FieldId<'a>,
    equation: Equation<'a>,
    generator: &'a OctetStringRef,
    order: Magnitude<'a>,
    cofactor: Option<Magnitude<'a>>,
    /// The hash that checks the seed. It is not used.
    hash: Option<AnyRef<'a>>,
}

#[derive(Sequence)]
struct FieldId<'a> {
    kind: ObjectIdentifier,
    parameters: AnyRef<'a>,
}

#[derive(Sequence)]
struct BinaryField<'a> {
    degree: u32,
    basis: ObjectIdentifier,
    parameters: AnyRef<'a>,
}

#[derive(Sequence)]
struct Pentanomial {
    k1: u32,
    k2: u32,
    k3: u32,
}

#[derive(Sequence)]
struct Equation<'a> {
    a: &'a OctetStringRef,
    b: &'a OctetStringRef,
    seed: Option<BitStringRef<'a>>,
}

/// An INTEGER that cannot be negative, so a lost or extra leading zero does not change it.
struct Magnitude<'a>(&'a [u8]);

impl FixedTag for Magnitude<'_> {
    const TAG: Tag = Tag::Integer;
}

impl<'a> DecodeValue<'a> for Magnitude<'a> {
    type Error = der::Error;

    fn decode_value<R: Reader<'a>>(reader: &mut R, header: Header) -> der::Result<Self> {
        reader.read_slice(header.length()).map(Self)
    }
}

impl EncodeValue for Magnitude<'_> {
    fn value_len(&self) -> der::Result<Length> {
        UintRef::new(self.0)?.value_len()
    }

    fn encode_value(&self, writer: &mut impl Writer) -> der::Result<()> {
        UintRef::new(self.0)?.encode_value(writer)
    }
}

fn unreadable(error: der::Error) -> Error {
    der_error("the curve parameters")(error)
}

pub(super) fn recognise(value: Value, tags: &[u32], _: &Context) -> Found {
    let is_explicit = matches!(tags, [INTEGER, SEQUENCE, SEQUENCE, _, _, ..]);
    if value.tag != OID && !(value.tag == SEQUENCE && is_explicit) {
        return Ok(Vec::new());
    }
    let item = Item::new(Kind::Curve, Format::EcParameters, value.whole, |bytes, context| {
        let der = ber::one(bytes)?.to_der()?;
        Ok(StoredKey::on(read(AnyRef::try_from(&*der).map_err(unreadable)?, context)?))
    });
    Ok([item].into())
}

/// `None` for `implicitCurve`, which leaves the curve to the context.
pub(super) fn read(parameters: AnyRef, context: &Context) -> Result<Option<StoredCurve>> {
    match parameters.tag() {
        Tag::Null => Ok(None),
        Tag::ObjectIdentifier => {
            let oid: ObjectIdentifier = parameters.decode_as().map_err(unreadable)?;
            StoredCurve::named(&oid.to_string()).map(Some)
        }
        _ => read_explicit(&parameters.decode_as().map_err(unreadable)?, context).map(Some),
    }
}

fn read_explicit(domain: &SpecifiedDomain, context: &Context) -> Result<StoredCurve> {
    // Versions 2 and 3 differ only in what the seed claims.
    if !(1..=3).contains(&domain.version) {
        return Err(Error::unsupported(format!("curve parameters of version {}", domain.version)));
    }
    let (builder, field_len) = read_field(&domain.field)?;
    let mut builder = builder
        .coefficients(domain.equation.a.as_bytes(), domain.equation.b.as_bytes())
        .order(domain.order.0);
    // OpenSSL takes a cofactor of zero to mean that it is not known.
    if let Some(cofactor) =
        domain.cofactor.as_ref().filter(|h| !points::significant(h.0).is_empty())
    {
        builder = builder.cofactor(cofactor.0);
    }
    if let Some(seed) = domain.equation.seed.and_then(|seed| seed.as_bytes()) {
        builder = builder.seed(seed);
    }
    let generator = domain.generator.as_bytes();
    let generators = [generator.to_vec()].into_iter().chain(points::mendings(generator, field_len));
    context.curve(&Vec::from_iter(generators.map(|point| builder.clone().generator_sec1(&point))))
}

/// With the length of an element in bytes.
fn read_field(field: &FieldId) -> Result<(CurveBuilder, usize)> {
    if field.kind == PRIME_FIELD {
        let Magnitude(p) = field.parameters.decode_as().map_err(unreadable)?;
        return Ok((CurveBuilder::prime(p), points::significant(p).len()));
    }
    if field.kind != BINARY_FIELD {
        return Err(Error::unsupported(format!("a field of type {}", field.kind)));
    }
    let BinaryField { degree, basis, parameters } =
        field.parameters.decode_as().map_err(unreadable)?;
    let len = (degree as usize).div_ceil(8);
    let middle = match basis {
        TRINOMIAL_BASIS => Vec::from([parameters.decode_as().map_err(unreadable)?]),
        PENTANOMIAL_BASIS => {
            let Pentanomial { k1, k2, k3 } = parameters.decode_as().map_err(unreadable)?;
            Vec::from([k1, k2, k3])
        }
        NORMAL_BASIS => {
            let Null = parameters.decode_as().map_err(unreadable)?;
            return Ok((CurveBuilder::standard_normal(degree as usize)?, len));
        }
        _ => return Err(Error::unsupported(format!("a basis of type {basis}"))),
    };
    if middle.iter().any(|&exponent| exponent >= degree) {
        return Err(ParameterError::PolynomialMalformed.into());
    }
    let exponents = middle.into_iter().chain([degree, 0]).map(|exponent| exponent as usize);
    Ok((CurveBuilder::binary(&Vec::from_iter(exponents)), len))
}

/// What keeps X9.62 from writing the curve, if anything does.
pub(in crate::format) fn obstacle(curve: &Curve) -> Option<&'static str> {
    match curve.field() {
        Field::Prime { .. } => None,
        Field::Binary { exponents } => {
            (!matches!(exponents.len(), 3 | 5)).then_some("a dense polynomial")
        }
        Field::Normal { degree, basis_type } => {
            let implied = NormalBasis::standard(degree).map(NormalBasis::basis_type);
            (implied != Ok(basis_type)).then_some("a normal basis of this type")
        }
    }
}

/// The curve has no [`obstacle`].
pub(in crate::format) fn write(
    curve: &Curve,
    is_explicit: bool,
    format: PointFormat,
) -> der::Result<SecretBytes> {
    if let Some(oid) = curve.oid().filter(|_| !is_explicit) {
        return to_der(&ObjectIdentifier::new(oid)?);
    }
    let (kind, field) = match curve.field() {
        Field::Prime { p } => (PRIME_FIELD, Any::encode_from(&Magnitude(&p))?),
        Field::Binary { exponents } => (BINARY_FIELD, write_binary_field(&exponents)?),
        Field::Normal { degree, .. } => {
            let field = BinaryField {
                degree: degree as u32,
                basis: NORMAL_BASIS,
                parameters: AnyRef::NULL,
            };
            (BINARY_FIELD, Any::encode_from(&field)?)
        }
    };
    let (a, b, order, cofactor) = (curve.a(), curve.b(), curve.order(), curve.cofactor());
    let generator = curve.generator().to_sec1(format);
    to_der(&SpecifiedDomain {
        version: 1,
        field: FieldId { kind, parameters: field.to_ref() },
        equation: Equation {
            a: OctetStringRef::new(&a)?,
            b: OctetStringRef::new(&b)?,
            seed: curve.seed().map(BitStringRef::from_bytes).transpose()?,
        },
        generator: OctetStringRef::new(&generator)?,
        order: Magnitude(&order),
        cofactor: Some(Magnitude(&cofactor)),
        hash: None,
    })
}

fn write_binary_field(exponents: &[usize]) -> der::Result<Any> {
    let k = |i: usize| exponents[i] as u32;
    let (basis, parameters) = match exponents.len() {
        3 => (TRINOMIAL_BASIS, Any::encode_from(&k(1))?),
        _ => (PENTANOMIAL_BASIS, Any::encode_from(&Pentanomial { k1: k(3), k2: k(2), k3: k(1) })?),
    };
    Any::encode_from(&BinaryField { degree: k(0), basis, parameters: parameters.to_ref() })
}
