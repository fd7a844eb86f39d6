//! `Curve`.

use std::ops::Deref;

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyString, PyTuple};
use secant::{CurveBuilder, EncodeOptions, Field, Format, Warning};

use crate::arguments::{Bytes, Exponents, Text};
use crate::error::{OrRaise, compute};
use crate::integer::{Int, Natural, int};
use crate::options;
use crate::point::Point;

/// An elliptic curve with a base point G of prime order n. An invalid one cannot exist.
///
/// Curves are equal when their parameters are, whatever their names. Every argument that takes a
/// curve also takes its name.
#[pyclass(module = "secant", frozen, eq)]
#[derive(PartialEq)]
pub(crate) struct Curve(pub(crate) secant::Curve);

#[pymethods]
impl Curve {
    /// The curve with this name, alias or dotted OID, in any case.
    #[staticmethod]
    fn named(py: Python, name: &str) -> PyResult<Self> {
        compute(py, || secant::Curve::named(name)).map(Self)
    }

    /// The names of all built-in curves.
    #[staticmethod]
    fn names() -> Vec<&'static str> {
        secant::Curve::names().collect()
    }

    /// Reads and validates EC PARAMETERS, as PEM, DER, base64 or hex, or a JSON curve.
    ///
    /// `curve` is the curve that it must be. For someone else's parameters give that, or set
    /// `allow_unnamed_curve=False`, which refuses any other unnamed curve before it is validated.
    #[staticmethod]
    #[pyo3(signature = (data, *, curve=None, allow_unnamed_curve=true))]
    fn decode(
        py: Python,
        data: Text,
        curve: Option<CurveOrName>,
        allow_unnamed_curve: bool,
    ) -> PyResult<Self> {
        let options = options::load(curve, None, None, allow_unnamed_curve)?;
        compute(py, || secant::Curve::decode_with(&data.0, &options)).map(Self)
    }

    /// Validates the curve y² = x³ + ax + b over GF(p).
    ///
    /// The generator is (x, y) or SEC 1 bytes. A cofactor is checked, and a seed only kept. The
    /// parameters of a named curve give that curve.
    #[staticmethod]
    #[pyo3(signature = (p, *, a, b, generator, order, cofactor=None, seed=None))]
    fn prime(
        p: Natural,
        a: Natural,
        b: Natural,
        generator: &Bound<PyAny>,
        order: Natural,
        cofactor: Option<Natural>,
        seed: Option<Bytes>,
    ) -> PyResult<Self> {
        build(CurveBuilder::prime(p.0.to_keep()?), a, b, generator, order, cofactor, seed)
    }

    /// As `prime`, for y² + xy = x³ + ax² + b over GF(2^m), given every exponent of the polynomial.
    ///
    /// Bit i of an element is the coefficient of t^i.
    #[staticmethod]
    #[pyo3(signature = (exponents, *, a, b, generator, order, cofactor=None, seed=None))]
    fn binary(
        exponents: Exponents,
        a: Natural,
        b: Natural,
        generator: &Bound<PyAny>,
        order: Natural,
        cofactor: Option<Natural>,
        seed: Option<Bytes>,
    ) -> PyResult<Self> {
        build(CurveBuilder::binary(&exponents.0), a, b, generator, order, cofactor, seed)
    }

    /// As `binary`, in the Gaussian normal basis of this type.
    ///
    /// Bit m − 1 − i of an element is the coefficient of β^(2^i).
    #[staticmethod]
    #[pyo3(signature = (degree, basis_type, *, a, b, generator, order, cofactor=None, seed=None))]
    #[expect(clippy::too_many_arguments, reason = "Python names them")]
    fn normal(
        degree: usize,
        basis_type: usize,
        a: Natural,
        b: Natural,
        generator: &Bound<PyAny>,
        order: Natural,
        cofactor: Option<Natural>,
        seed: Option<Bytes>,
    ) -> PyResult<Self> {
        build(CurveBuilder::normal(degree, basis_type), a, b, generator, order, cofactor, seed)
    }

    /// The same equation and order with another base point, which may be secret, as in PACE.
    ///
    /// The point stays secret: the curve and its keys do not pickle, and encode only as "bare" keys,
    /// unless `publish_generator` allows it.
    fn with_generator(&self, py: Python, generator: &Point) -> PyResult<Self> {
        compute(py, || self.0.with_generator(&generator.0)).map(Self)
    }

    /// As `with_generator`, with the point that PACE's integrated mapping gives, in constant time.
    ///
    /// The terminal's nonce is as long as the session's AES key. The chip's has 16 bytes with
    /// AES-128, and else 32. The curve needs a prime p that is 3 modulo 4, and a and b other than 0.
    fn with_integrated_mapping(
        &self,
        py: Python,
        chip_nonce: Bytes,
        terminal_nonce: Bytes,
    ) -> PyResult<Self> {
        compute(py, || self.0.with_integrated_mapping(&chip_nonce, &terminal_nonce)).map(Self)
    }

    /// The second half of that mapping alone, for an R(s, t) that was computed with another cipher.
    ///
    /// `number` is big-endian bytes of any length, and is reduced modulo p in constant time.
    fn with_mapped_generator(&self, py: Python, number: Bytes) -> PyResult<Self> {
        compute(py, || self.0.with_mapped_generator(&number)).map(Self)
    }

    /// An equal curve whose tables take at most `size` bytes. They are built now, and never later.
    ///
    /// Keys have the tables of the curve that they were made on. A pickle does not keep the budget.
    fn with_table_budget(&self, py: Python, size: usize) -> Self {
        Self(py.detach(|| self.0.with_table_budget(size)))
    }

    /// An equal curve whose base point is public, so that it and the keys made on it encode and pickle.
    ///
    /// Only a curve from `with_generator` needs this.
    fn publish_generator(&self, py: Python) -> Self {
        Self(py.detach(|| self.0.publish_generator()))
    }

    /// Writes the curve as "ec-parameters" in PEM, or as "json" if X9.62 has no form for its field.
    #[pyo3(signature = (
        format=None, encoding=None, *, explicit_parameters=false, point_format="uncompressed"
    ))]
    fn encode(
        &self,
        py: Python,
        format: Option<&str>,
        encoding: Option<&str>,
        explicit_parameters: bool,
        point_format: &str,
    ) -> PyResult<Vec<u8>> {
        let options = options::encode(format, encoding, explicit_parameters, point_format)?;
        compute(py, || self.0.encode(&options))
    }

    /// The name in the catalogue, or None if the parameters are not those of a named curve.
    #[getter]
    fn name(&self) -> Option<&'static str> {
        self.0.name()
    }

    /// The other names of a named curve.
    #[getter]
    fn aliases(&self) -> &'static [&'static str] {
        self.0.aliases()
    }

    /// The object identifier in dotted form, or None.
    #[getter]
    fn oid(&self) -> Option<&'static str> {
        self.0.oid()
    }

    /// The prime, or None on a binary curve.
    #[getter]
    fn p<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        let Field::Prime { p, .. } = self.0.field() else { return Ok(None) };
        int(py, &p).map(Some)
    }

    /// Every exponent of the field's polynomial, from m down to 0, or None if it has none.
    #[getter]
    fn exponents(&self) -> Option<Vec<usize>> {
        let Field::Binary { exponents, .. } = self.0.field() else { return None };
        Some(exponents)
    }

    /// The type of the field's normal basis, or None if it is in none.
    #[getter]
    fn basis_type(&self) -> Option<usize> {
        let Field::Normal { basis_type, .. } = self.0.field() else { return None };
        Some(basis_type)
    }

    /// The coefficient a.
    #[getter]
    fn a<'py>(&self, py: Python<'py>) -> Int<'py> {
        int(py, &self.0.a())
    }

    /// The coefficient b.
    #[getter]
    fn b<'py>(&self, py: Python<'py>) -> Int<'py> {
        int(py, &self.0.b())
    }

    /// The base point G.
    #[getter]
    fn generator(&self) -> Point {
        Point(self.0.generator())
    }

    /// The order n of the base point.
    #[getter]
    fn order<'py>(&self, py: Python<'py>) -> Int<'py> {
        int(py, &self.0.order())
    }

    /// The number of points on the curve divided by n.
    #[getter]
    fn cofactor<'py>(&self, py: Python<'py>) -> Int<'py> {
        int(py, &self.0.cofactor())
    }

    /// The seed that the coefficients are said to come from, or None. It is not checked.
    #[getter]
    fn seed(&self) -> Option<&[u8]> {
        self.0.seed()
    }

    /// The bits in p, or the degree m.
    #[getter]
    fn field_bits(&self) -> usize {
        self.0.field_bits()
    }

    /// The bits in n.
    #[getter]
    fn order_bits(&self) -> usize {
        self.0.order_bits()
    }

    /// Half the bits in n: the work of a generic attack, as a power of two.
    #[getter]
    fn security_bits(&self) -> usize {
        self.0.security_bits()
    }

    /// "sha256" for orders of up to 256 bits, "sha384" up to 384, and "sha512" above.
    #[getter]
    fn default_hash(&self) -> &'static str {
        self.0.default_hash().name()
    }

    /// The curve's weaknesses, such as "low-security", "large-cofactor" and "composite-degree".
    #[getter]
    fn warnings(&self) -> Vec<&'static str> {
        self.0.warnings().into_iter().map(Warning::name).collect()
    }

    /// The code that multiplies in the field on this CPU, such as "adx" or "portable".
    #[getter]
    fn backend(&self) -> &'static str {
        self.0.backend()
    }

    fn __repr__(&self) -> String {
        format!("<secant.Curve: {}>", self.0)
    }

    /// Not of the base point, which may be secret.
    fn __hash__(&self, py: Python) -> PyResult<isize> {
        PyBytes::new(py, &self.0.order()).hash()
    }

    /// It never changes, so a copy can be itself, and a secret base point goes nowhere else.
    fn __copy__(this: Py<Self>) -> Py<Self> {
        this
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__(this: Py<Self>, _memo: &Bound<PyAny>) -> Py<Self> {
        this
    }

    /// By name if it has one, since parameters would lose the OID of a twin.
    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        if let Some(name) = self.0.name() {
            return (py.get_type::<Self>().getattr("named")?, (name,)).into_pyobject(py);
        }
        let json = self.0.encode(&EncodeOptions::new().format(Format::Json)).or_raise()?;
        (py.import("secant")?.getattr("_unpickle_curve")?, (json,)).into_pyobject(py)
    }
}

fn build(
    field: CurveBuilder,
    a: Natural,
    b: Natural,
    generator: &Bound<PyAny>,
    order: Natural,
    cofactor: Option<Natural>,
    seed: Option<Bytes>,
) -> PyResult<Curve> {
    let builder = field.coefficients(a.0.to_keep()?, b.0.to_keep()?).order(order.0.to_keep()?);
    let builder = if generator.is_instance_of::<PyTuple>() {
        let (x, y): (Natural, Natural) = generator.extract()?;
        builder.generator(x.0.to_keep()?, y.0.to_keep()?)
    } else {
        builder.generator_sec1(generator.extract::<Bytes>()?.to_keep()?)
    };
    let builder = options::set(builder, cofactor.map(|h| h.0), CurveBuilder::cofactor)?;
    let builder = options::set(builder, seed, CurveBuilder::seed)?;
    compute(generator.py(), || builder.build()).map(Curve)
}

/// An argument that is a `Curve` or the name of one.
pub(crate) struct CurveOrName(secant::Curve);

impl FromPyObject<'_, '_> for CurveOrName {
    type Error = PyErr;

    fn extract(object: Borrowed<PyAny>) -> PyResult<Self> {
        if let Ok(curve) = object.cast::<Curve>() {
            Ok(Self(curve.get().0.clone()))
        } else if let Ok(name) = object.cast::<PyString>() {
            secant::Curve::named(name.to_str()?).map(Self).or_raise()
        } else {
            let found = object.get_type().name()?;
            Err(PyTypeError::new_err(format!("expected a secant.Curve or its name, not {found}")))
        }
    }
}

impl Deref for CurveOrName {
    type Target = secant::Curve;

    fn deref(&self) -> &secant::Curve {
        &self.0
    }
}
