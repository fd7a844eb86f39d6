//! Python's aware `datetime` as the library's seconds from 1970.
//!
//! Both ways go by a difference from the epoch, which is exact and works for any year on any system.

use pyo3::prelude::*;
use pyo3::types::{PyDateTime, PyDelta, PyTzInfo};

use crate::error::{InvalidInput, Unsupported};

/// 0001-01-01, where `datetime` starts. A certificate can name the year before.
const EARLIEST: i64 = -62_135_596_800;

/// A `datetime` with a time zone, rounded down to the second.
pub(crate) struct Time(pub(crate) i64);

impl Time {
    pub(crate) fn now(py: Python) -> PyResult<Self> {
        py.get_type::<PyDateTime>().call_method1("now", (PyTzInfo::utc(py)?,))?.extract()
    }
}

impl FromPyObject<'_, '_> for Time {
    type Error = PyErr;

    fn extract(object: Borrowed<PyAny>) -> PyResult<Self> {
        let (py, time) = (object.py(), object.cast::<PyDateTime>()?);
        if time.call_method0("utcoffset")?.is_none() {
            return Err(InvalidInput::new_err(
                "the datetime has no time zone; give it one, such as tzinfo=datetime.timezone.utc",
            ));
        }
        time.sub(epoch(py)?)?.floor_div(second(py)?)?.extract().map(Self)
    }
}

impl<'py> IntoPyObject<'py> for Time {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        if self.0 < EARLIEST {
            return Err(Unsupported::new_err("a datetime cannot hold a date before the year 1"));
        }
        epoch(py)?.add(second(py)?.mul(self.0)?)
    }
}

fn epoch(py: Python<'_>) -> PyResult<Bound<'_, PyDateTime>> {
    PyDateTime::new(py, 1970, 1, 1, 0, 0, 0, 0, Some(&*PyTzInfo::utc(py)?))
}

fn second(py: Python<'_>) -> PyResult<Bound<'_, PyDelta>> {
    PyDelta::new(py, 0, 1, 0, false)
}
