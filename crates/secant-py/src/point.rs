//! `Point`.

use pyo3::prelude::*;

use crate::arguments::{Bytes, Secret};
use crate::curve::{Curve, CurveOrName};
use crate::error::{OrRaise, compute, refuse_pickle};
use crate::integer::{Int, Natural, int};
use crate::scalar::{Operand, Scalar};

/// A point of the subgroup that a curve's base point generates, or the identity.
///
/// It has `+`, `-`, `==`, and `*` with a Scalar or an int. It may be secret, so its arithmetic is
/// constant time, and it neither prints nor pickles.
#[pyclass(module = "secant", frozen, eq)]
#[derive(PartialEq)]
pub(crate) struct Point(pub(crate) secant::Point);

#[pymethods]
impl Point {
    /// The point at infinity.
    #[staticmethod]
    fn identity(curve: CurveOrName) -> Self {
        Self(secant::Point::identity(&curve))
    }

    /// k·G for the base point of the scalar's curve. Faster than `*`, as it uses the curve's tables.
    #[staticmethod]
    fn mul_generator(py: Python, k: &Scalar) -> Self {
        Self(py.detach(|| secant::Point::mul_generator(&k.0)))
    }

    /// Decodes a SEC 1 point, and checks that it is in the subgroup. The identity is refused.
    #[staticmethod]
    fn from_sec1(py: Python, curve: CurveOrName, data: Bytes) -> PyResult<Self> {
        compute(py, || secant::Point::from_sec1(&curve, &data)).map(Self)
    }

    /// The same from affine coordinates.
    #[staticmethod]
    fn from_coordinates(py: Python, curve: CurveOrName, x: Natural, y: Natural) -> PyResult<Self> {
        compute(py, || secant::Point::from_coordinates(&curve, &x.0, &y.0)).map(Self)
    }

    /// Encodes as "uncompressed", "compressed" or "hybrid". The identity is the single byte 00.
    #[pyo3(signature = (point_format="uncompressed"))]
    fn to_sec1(&self, py: Python, point_format: &str) -> PyResult<Secret> {
        let format = point_format.parse().or_raise()?;
        Ok(Secret(py.detach(|| self.0.to_sec1(format))))
    }

    /// The affine x, which the identity lacks. Python's integers are not constant time.
    fn x<'py>(&self, py: Python<'py>) -> Int<'py> {
        int(py, &self.0.x().or_raise()?)
    }

    /// The affine y, likewise.
    fn y<'py>(&self, py: Python<'py>) -> Int<'py> {
        int(py, &self.0.y().or_raise()?)
    }

    /// Whether this is the point at infinity.
    fn is_identity(&self) -> bool {
        self.0.is_identity()
    }

    /// The curve that it is on.
    #[getter]
    fn curve(&self) -> Curve {
        Curve(self.0.curve().clone())
    }

    fn __add__(&self, py: Python, other: &Self) -> PyResult<Self> {
        compute(py, || &self.0 + &other.0).map(Self)
    }

    fn __sub__(&self, py: Python, other: &Self) -> PyResult<Self> {
        compute(py, || &self.0 - &other.0).map(Self)
    }

    fn __mul__(&self, py: Python, other: Operand) -> PyResult<Self> {
        let k = other.on(self.0.curve())?;
        compute(py, || &self.0 * &k).map(Self)
    }

    fn __rmul__(&self, py: Python, other: Operand) -> PyResult<Self> {
        self.__mul__(py, other)
    }

    fn __neg__(&self) -> Self {
        Self(-&self.0)
    }

    fn __repr__(&self) -> String {
        format!("<secant.Point on {}>", self.0.curve())
    }

    fn __reduce__(&self) -> PyResult<()> {
        refuse_pickle("a point, which may be secret", "to_sec1() or a PublicKey")
    }
}
