//! `Scalar`.

use pyo3::prelude::*;
use pyo3::types::PyInt;

use crate::arguments::{Bytes, Secret};
use crate::curve::{Curve, CurveOrName};
use crate::error::{OrRaise, compute, refuse_pickle};
use crate::integer::{Int, Natural, int};

/// An integer modulo the order n of a curve.
///
/// It has `==`, `+`, `-` and `*` with a Scalar or an int, all modulo n. It may be secret, so its
/// arithmetic is constant time, and it neither prints nor pickles.
#[pyclass(module = "secant", frozen)]
pub(crate) struct Scalar(pub(crate) secant::Scalar);

#[pymethods]
impl Scalar {
    /// A uniform number from 1 to n − 1.
    #[staticmethod]
    fn random(py: Python, curve: CurveOrName) -> PyResult<Self> {
        compute(py, || secant::Scalar::random(&curve)).map(Self)
    }

    /// Any int, reduced modulo n. Python's integers are not constant time: keep secrets in bytes.
    #[staticmethod]
    fn from_int(curve: CurveOrName, value: Bound<PyInt>) -> PyResult<Self> {
        Operand::Int(value).on(&curve).map(Self)
    }

    /// A big-endian number below n.
    #[staticmethod]
    fn from_bytes(curve: CurveOrName, data: Bytes) -> PyResult<Self> {
        secant::Scalar::from_bytes(&curve, &data).map(Self).or_raise()
    }

    /// A big-endian number of any size, reduced modulo n.
    ///
    /// For a result without measurable bias, give 16 random bytes more than n has.
    #[staticmethod]
    fn from_bytes_reduced(py: Python, curve: CurveOrName, data: Bytes) -> Self {
        Self(py.detach(|| secant::Scalar::from_bytes_reduced(&curve, &data)))
    }

    /// Big-endian, as wide as n.
    fn to_bytes(&self) -> Secret {
        Secret(self.0.to_bytes())
    }

    /// Whether it is zero.
    fn is_zero(&self) -> bool {
        self.0.is_zero()
    }

    /// The inverse modulo n, which zero lacks.
    fn invert(&self, py: Python) -> PyResult<Self> {
        compute(py, || self.0.invert()).map(Self)
    }

    /// The curve that it belongs to.
    #[getter]
    fn curve(&self) -> Curve {
        Curve(self.0.curve().clone())
    }

    // These take less time than releasing the interpreter would.

    fn __eq__(&self, other: Operand) -> PyResult<bool> {
        Ok(self.0 == other.on(self.0.curve())?)
    }

    fn __add__(&self, other: Operand) -> PyResult<Self> {
        (&self.0 + other.on(self.0.curve())?).map(Self).or_raise()
    }

    fn __radd__(&self, other: Operand) -> PyResult<Self> {
        self.__add__(other)
    }

    fn __sub__(&self, other: Operand) -> PyResult<Self> {
        (&self.0 - other.on(self.0.curve())?).map(Self).or_raise()
    }

    fn __rsub__(&self, other: Operand) -> PyResult<Self> {
        (other.on(self.0.curve())? - &self.0).map(Self).or_raise()
    }

    fn __mul__(&self, other: Operand) -> PyResult<Self> {
        (&self.0 * other.on(self.0.curve())?).map(Self).or_raise()
    }

    fn __rmul__(&self, other: Operand) -> PyResult<Self> {
        self.__mul__(other)
    }

    fn __neg__(&self) -> Self {
        Self(-&self.0)
    }

    fn __bool__(&self) -> bool {
        !self.0.is_zero()
    }

    fn __int__<'py>(&self, py: Python<'py>) -> Int<'py> {
        int(py, &self.0.to_bytes())
    }

    fn __repr__(&self) -> String {
        format!("<secant.Scalar on {}>", self.0.curve())
    }

    fn __reduce__(&self) -> PyResult<()> {
        refuse_pickle("a scalar, which may be secret", "to_bytes()")
    }
}

/// What an operator takes for a scalar.
#[derive(FromPyObject)]
pub(crate) enum Operand<'py> {
    Scalar(Bound<'py, Scalar>),
    Int(Bound<'py, PyInt>),
}

impl Operand<'_> {
    pub(crate) fn on(&self, curve: &secant::Curve) -> PyResult<secant::Scalar> {
        match self {
            Self::Scalar(scalar) => Ok(scalar.get().0.clone()),
            Self::Int(number) => {
                let Natural(magnitude) = number.abs()?.extract()?;
                let scalar = secant::Scalar::from_bytes_reduced(curve, &magnitude);
                Ok(if number.lt(0)? { -scalar } else { scalar })
            }
        }
    }
}
