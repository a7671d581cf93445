//! `Element`.

use std::hash::BuildHasher;

use isoscope_core::algebra;
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyZeroDivisionError;
use pyo3::prelude::*;
use pyo3::types::PyInt;

use crate::error::{exception, refuse};
use crate::field::{self, Field};
use crate::integer::{self, to_python};
use crate::{Object, foreign, work};

/// An element of a `Field`, with `+ - * / **`. An integer serves as the other operand.
///
/// >>> x = Field(101)(7)
/// >>> (x * x + 3) / x
/// Field(101)(94)
/// >>> x**-1 == 29, int(-x)
/// (True, 94)
#[pyclass(frozen, module = "isoscope")]
pub struct Element(pub algebra::Element);

/// A coordinate or an invariant as it is given out: an int over F_p, and an element over an extension.
#[inline]
pub fn given_out(py: Python, element: algebra::Element) -> PyResult<Object> {
    match element.field().degree() {
        1 => to_python(py, &algebra::Integer(element.code().into())),
        _ => Element(element).into_bound_py_any(py),
    }
}

/// A hash that is the same in every process.
pub fn hash_of(value: &impl std::hash::Hash) -> isize {
    foldhash::fast::FixedState::default().hash_one(value) as isize
}

#[cold]
fn division_by_zero(field: &algebra::Field) -> PyErr {
    PyZeroDivisionError::new_err(format!("division by zero in {field}"))
}

#[inline]
fn divide(a: &algebra::Element, b: &algebra::Element) -> PyResult<algebra::Element> {
    if b.is_zero() { Err(division_by_zero(b.field())) } else { Ok(a / b) }
}

type Operation<'a> = dyn Fn(&algebra::Element, &algebra::Element) -> PyResult<algebra::Element> + 'a;

impl Element {
    #[inline(always)]
    fn operate<'py>(
        &self,
        other: &Object<'py>,
        operation: impl Fn(&algebra::Element, &algebra::Element) -> PyResult<algebra::Element>,
    ) -> PyResult<Object<'py>> {
        match other.cast_exact::<Self>().map(|element| &element.get().0) {
            Ok(element) if element.field() == self.0.field() => {
                Self(operation(&self.0, element)?).into_bound_py_any(other.py())
            }
            _ => self.operate_on_any(other, &operation),
        }
    }

    fn operate_on_any<'py>(&self, other: &Object<'py>, operation: &Operation) -> PyResult<Object<'py>> {
        let (py, field) = (other.py(), self.0.field());
        let result = match other.cast_exact::<Self>().map(|other| &other.get().0) {
            Ok(other) if other.field().degree() > field.degree() => {
                operation(&other.field().embed(&self.0).map_err(refuse)?, other)
            }
            _ => match field::coerce(field, other)? {
                Some(other) => operation(&self.0, &other),
                None => return Ok(py.NotImplemented().into_bound(py)),
            },
        };
        Self(result?).into_bound_py_any(py)
    }
}

#[pymethods]
impl Element {
    #[new]
    fn new(field: &Field, value: &Object) -> PyResult<Self> {
        field::element(&field.0, value).map(Self)
    }

    /// The field that the element belongs to.
    fn field(&self) -> Field {
        Field(self.0.field().clone())
    }

    /// The element's coefficients as a polynomial in the field's generator, from the constant term up.
    fn coefficients<'py>(&self, py: Python<'py>) -> PyResult<Vec<Object<'py>>> {
        self.0.coefficients().iter().map(|coefficient| to_python(py, coefficient)).collect()
    }

    /// A square root, or None if the element is not a square.
    fn sqrt(&self, py: Python) -> PyResult<Option<Self>> {
        work::on_value(py, &self.0, self.0.field().bits(), |element, _| Ok(element.sqrt().map(Self)))
    }

    fn __add__<'py>(&self, other: &Object<'py>) -> PyResult<Object<'py>> {
        self.operate(other, |a, b| Ok(a + b))
    }

    fn __radd__<'py>(&self, other: &Object<'py>) -> PyResult<Object<'py>> {
        self.__add__(other)
    }

    fn __sub__<'py>(&self, other: &Object<'py>) -> PyResult<Object<'py>> {
        self.operate(other, |a, b| Ok(a - b))
    }

    fn __rsub__<'py>(&self, other: &Object<'py>) -> PyResult<Object<'py>> {
        self.operate(other, |a, b| Ok(b - a))
    }

    fn __mul__<'py>(&self, other: &Object<'py>) -> PyResult<Object<'py>> {
        self.operate(other, |a, b| Ok(a * b))
    }

    fn __rmul__<'py>(&self, other: &Object<'py>) -> PyResult<Object<'py>> {
        self.__mul__(other)
    }

    fn __truediv__<'py>(&self, other: &Object<'py>) -> PyResult<Object<'py>> {
        self.operate(other, divide)
    }

    fn __rtruediv__<'py>(&self, other: &Object<'py>) -> PyResult<Object<'py>> {
        self.operate(other, |a, b| divide(b, a))
    }

    fn __neg__(&self) -> Self {
        Self(-&self.0)
    }

    fn __pow__<'py>(&self, exponent: &Object<'py>, modulus: Option<&Object>) -> PyResult<Object<'py>> {
        let py = exponent.py();
        let Some(exponent) = integer::index(exponent)?.filter(|_| modulus.is_none()) else {
            return Ok(py.NotImplemented().into_bound(py));
        };
        let bits = if exponent.bits() <= 64 { 0 } else { exponent.bits().max(self.0.field().bits()) };
        let power = work::on_value(py, &self.0, bits, move |element, _| Ok(element.pow(exponent)))?;
        Self(power.ok_or_else(|| division_by_zero(self.0.field()))?).into_bound_py_any(py)
    }

    fn __bool__(&self) -> bool {
        !self.0.is_zero()
    }

    fn __int__<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        let detail = || format!("{} is not an integer, since it is not in the prime field", self.0);
        to_python(py, &self.0.to_integer().ok_or_else(|| exception("invalid_request", &detail()))?)
    }

    fn __eq__<'py>(this: &Bound<'py, Self>, other: &Object<'py>) -> PyResult<Object<'py>> {
        let (py, own) = (this.py(), &this.get().0);
        let is_equal = if let Ok(other) = other.cast_exact::<Self>() {
            let other = &other.get().0;
            let is_embedded =
                |a: &algebra::Element, b: &algebra::Element| a.field().embed(b).is_ok_and(|b| b == *a);
            if own.field() == other.field() {
                own == other
            } else {
                is_embedded(own, other) || is_embedded(other, own)
            }
        } else if let Ok(other) = other.cast::<PyInt>() {
            integer::from_python(other).is_ok_and(|other| own.field().element(other) == *own)
        } else {
            return foreign(py, "element_equals", (this, other));
        };
        is_equal.into_bound_py_any(py)
    }

    /// An element of F_p hashes as its integer does.
    fn __hash__(&self) -> isize {
        let residue = self.0.mersenne_residue::<{ if usize::BITS == 64 { 61 } else { 31 } }>();
        residue.map_or_else(|| hash_of(&self.0), |residue| residue as isize)
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }
}
