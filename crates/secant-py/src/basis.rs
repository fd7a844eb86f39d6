//! `BasisChange`.

use pyo3::prelude::*;
use secant::Basis;

use crate::arguments::{Bytes, Exponents, Secret};
use crate::curve::{Curve, CurveOrName};
use crate::error::{compute, refuse_pickle};
use crate::public_key::PublicKey;
use crate::secret_key::SecretKey;

/// Carries a binary curve, its field elements and its keys into another basis.
///
/// Signatures do not convert.
#[pyclass(module = "secant", frozen)]
pub(crate) struct BasisChange(secant::BasisChange);

#[pymethods]
impl BasisChange {
    /// To the polynomial with these exponents, by default the smallest trinomial or pentanomial.
    #[staticmethod]
    #[pyo3(signature = (curve, exponents=None))]
    fn polynomial(py: Python, curve: CurveOrName, exponents: Option<Exponents>) -> PyResult<Self> {
        let basis =
            exponents.map_or(Basis::Polynomial, |exponents| Basis::PolynomialWith(exponents.0));
        compute(py, || secant::BasisChange::new(&curve, &basis)).map(Self)
    }

    /// To the Gaussian normal basis of this type, by default that of X9.62.
    #[staticmethod]
    #[pyo3(signature = (curve, basis_type=None))]
    fn normal(py: Python, curve: CurveOrName, basis_type: Option<usize>) -> PyResult<Self> {
        let basis = basis_type.map_or(Basis::Normal, Basis::NormalOfType);
        compute(py, || secant::BasisChange::new(&curve, &basis)).map(Self)
    }

    /// The curve in the new basis.
    #[getter]
    fn curve(&self) -> Curve {
        Curve(self.0.curve().clone())
    }

    /// Converts a big-endian field element, such as a coordinate or an ECDH secret.
    fn element(&self, py: Python, data: Bytes) -> PyResult<Secret> {
        compute(py, || self.0.element(&data)).map(Secret)
    }

    /// Converts a key on the curve that this change was made for.
    fn public_key(&self, py: Python, key: &PublicKey) -> PyResult<PublicKey> {
        compute(py, || self.0.public_key(&key.0)).map(PublicKey)
    }

    /// The same for a secret key.
    fn secret_key(&self, py: Python, key: &SecretKey) -> PyResult<SecretKey> {
        compute(py, || self.0.secret_key(&key.0)).map(SecretKey)
    }

    fn __reduce__(&self) -> PyResult<()> {
        refuse_pickle("a change of basis", "its curves")
    }
}
