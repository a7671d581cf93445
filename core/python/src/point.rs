//! `Point`.

use isoscope_core::algebra;
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyIterator, PyTuple};

use crate::curve::Curve;
use crate::element::{Element, given_out, hash_of};
use crate::error::{exception, refuse};
use crate::integer::{self, to_python};
use crate::work::{self, Progress, QUICK_BITS};
use crate::{Object, foreign};

/// A point of a `Curve`, with `+`, `-`, and `*` by an integer. It unpacks as x, y. The integer 0 stands
/// for the point at infinity.
///
/// `curve.point(x, y)` makes one, and so does `Point(a point of Sage)`. Its arithmetic is not constant-time.
///
/// >>> curve = Curve(p=9739, a=497, b=1768)
/// >>> print(curve.point(493, 5564) + curve.point(1539, 4742))
/// (3720, 3806)
/// >>> point = curve.point(2339, 2213)
/// >>> point.order() * point == curve.infinity() == 0
/// True
#[pyclass(frozen, module = "isoscope")]
pub struct Point {
    pub inner: algebra::Point,
    /// The curve object that the point came from, which may have a name.
    pub curve: Py<Curve>,
}

impl Point {
    #[inline]
    pub fn on(curve: &Bound<Curve>, inner: algebra::Point) -> Self {
        Self { inner, curve: curve.clone().unbind() }
    }

    #[inline]
    fn beside<'py>(&self, py: Python<'py>, inner: algebra::Point) -> PyResult<Object<'py>> {
        Self::on(self.curve.bind(py), inner).into_bound_py_any(py)
    }

    #[inline(always)]
    fn operate<'py>(
        &self,
        other: &Object<'py>,
        operation: fn(&algebra::Point, &algebra::Point) -> algebra::Point,
    ) -> PyResult<Object<'py>> {
        let py = other.py();
        let converted;
        let other = match other.cast_exact::<Self>() {
            Ok(other) => other,
            Err(_) => {
                converted = foreign(py, "summand", (&self.curve, other))?;
                let Ok(other) = converted.cast::<Self>() else {
                    return Ok(py.NotImplemented().into_bound(py));
                };
                other
            }
        };
        self.inner.curve().admit_point(&other.get().inner).map_err(refuse)?;
        self.beside(py, operation(&self.inner, &other.get().inner))
    }
}

#[pymethods]
impl Point {
    #[new]
    fn new(point: &Object) -> PyResult<Self> {
        Curve::point(foreign(point.py(), "curve_of_point", (point,))?.cast()?, point, None)
    }

    /// The curve that the point lies on.
    fn curve(&self) -> &Py<Curve> {
        &self.curve
    }

    /// The point's coordinates in its curve's own model: ints over F_p, and elements over an extension.
    fn xy<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let (x, y) = self.inner.coordinates().ok_or_else(|| match self.inner.is_infinity() {
            true => exception("method_not_applicable", "the point at infinity has no coordinates"),
            false => exception(
                "method_not_applicable",
                "the point has no coordinates: it is a point at infinity of an incomplete Edwards curve",
            ),
        })?;
        (given_out(py, x)?, given_out(py, y)?).into_pyobject(py)
    }

    /// Its coordinates on the curve of `ainvs()`, which every point but the zero has.
    fn _weierstrass(&self) -> Vec<Element> {
        self.inner.weierstrass().coordinates().map_or(Vec::new(), |(x, y)| vec![Element(x), Element(y)])
    }

    /// The point's encoding, which `Curve.decode` reads. Only a Weierstrass curve's points have an uncompressed form.
    #[pyo3(signature = (*, compressed=true))]
    fn encode(&self, compressed: bool) -> PyResult<Vec<u8>> {
        self.inner.encode(compressed).map_err(refuse)
    }

    /// Whether the point is the identity of the group, which on an Edwards curve is (0, 1).
    fn is_infinity(&self) -> bool {
        self.inner.is_infinity()
    }

    /// The point's order: the least n >= 1 such that n times the point is the identity. It may have to count the
    /// curve's points and factor their number; the curve keeps both results.
    #[pyo3(signature = (*, progress=None))]
    fn order<'py>(&self, py: Python<'py>, progress: Progress) -> PyResult<Object<'py>> {
        let bits = self.inner.curve().field().bits();
        if bits <= QUICK_BITS
            && let Some(powers) =
                work::on_value(py, &self.inner, bits, |point, observer| point.order_at_once(observer))?
        {
            return to_python(py, &algebra::Integer(isoscope_group::product(&powers).into()));
        }
        let point = self.inner.clone();
        to_python(py, &work::run_value(py, false, progress, move |observer| point.order_observed(observer))?)
    }

    fn __add__<'py>(&self, other: &Object<'py>) -> PyResult<Object<'py>> {
        self.operate(other, |a, b| a + b)
    }

    fn __radd__<'py>(&self, other: &Object<'py>) -> PyResult<Object<'py>> {
        self.__add__(other)
    }

    fn __sub__<'py>(&self, other: &Object<'py>) -> PyResult<Object<'py>> {
        self.operate(other, |a, b| a - b)
    }

    fn __rsub__<'py>(&self, other: &Object<'py>) -> PyResult<Object<'py>> {
        self.operate(other, |a, b| b - a)
    }

    fn __neg__<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        self.beside(py, -&self.inner)
    }

    fn __mul__<'py>(&self, scalar: &Object<'py>) -> PyResult<Object<'py>> {
        let py = scalar.py();
        let Some(scalar) = integer::index(scalar)? else { return Ok(py.NotImplemented().into_bound(py)) };
        let bits = scalar.bits().max(self.inner.curve().field().bits());
        self.beside(
            py,
            work::on_value(py, &self.inner, bits, move |point, observer| {
                point.multiply_observed(scalar, observer)
            })?,
        )
    }

    fn __rmul__<'py>(&self, scalar: &Object<'py>) -> PyResult<Object<'py>> {
        self.__mul__(scalar)
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        self.xy(py)?.try_iter()
    }

    fn __bool__(&self) -> bool {
        !self.inner.is_infinity()
    }

    fn __eq__<'py>(&self, other: &Object<'py>) -> PyResult<Object<'py>> {
        let py = other.py();
        match other.cast_exact::<Self>() {
            Ok(other) => (self.inner == other.get().inner).into_bound_py_any(py),
            Err(_) if foreign(py, "is_zero", (other,))?.is_truthy()? => {
                self.inner.is_infinity().into_bound_py_any(py)
            }
            Err(_) => Ok(py.NotImplemented().into_bound(py)),
        }
    }

    /// The zero hashes as 0 does.
    fn __hash__(&self) -> isize {
        if self.inner.is_infinity() { 0 } else { hash_of(&self.inner) }
    }
}
