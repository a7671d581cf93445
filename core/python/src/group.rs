//! The methods of `Curve` and `Point` for the group: its structure, its pairings and its logarithms.

use isoscope_core::algebra;
use pyo3::prelude::*;

use crate::curve::Curve;
use crate::element::Element;
use crate::error::refuse;
use crate::integer::{self, all_to_python, to_python};
use crate::point::Point;
use crate::polynomial::Polynomial;
use crate::{Object, work};

fn all_on(curve: &Bound<Curve>, points: impl IntoIterator<Item = algebra::Point>) -> Vec<Point> {
    points.into_iter().map(|point| Point::on(curve, point)).collect()
}

#[pymethods]
impl Curve {
    /// A uniformly random point, which may be the identity. The same seed gives the same point.
    #[pyo3(signature = (*, seed=None))]
    fn random_point(this: &Bound<Self>, seed: Option<&Object>) -> PyResult<Point> {
        let (curve, seed) = (&this.get().inner, integer::seed(seed)?);
        let point =
            work::on_value(this.py(), curve, curve.field().bits(), move |curve, _| curve.random_point(seed))?;
        Ok(Point::on(this, point))
    }

    /// The orders of the group's cyclic factors. If there are two, the second divides the first.
    ///
    /// >>> Curve(p=431, a=-1, b=0).invariants()
    /// [216, 2]
    fn invariants<'py>(&self, py: Python<'py>) -> PyResult<Vec<Object<'py>>> {
        let curve = self.inner.clone();
        all_to_python(py, &work::patiently(py, move |observer| curve.invariants(observer))?)
    }

    /// A basis of the group, whose orders are its `invariants`. It counts the points, and factors their number.
    #[pyo3(signature = (*, seed=None))]
    fn generators(this: &Bound<Self>, seed: Option<&Object>) -> PyResult<Vec<Point>> {
        let (curve, seed) = (this.get().inner.clone(), integer::seed(seed)?);
        Ok(all_on(this, work::patiently(this.py(), move |observer| curve.generators(seed, observer))?))
    }

    /// A basis of the n-torsion subgroup. If its points are not all over the curve's field, the error says over which
    /// extension they are.
    #[pyo3(signature = (n, *, seed=None))]
    fn torsion_basis(this: &Bound<Self>, n: &Object, seed: Option<&Object>) -> PyResult<(Point, Point)> {
        let (curve, n, seed) = (this.get().inner.clone(), integer::integer("n", n)?, integer::seed(seed)?);
        let basis = work::patiently(this.py(), move |observer| curve.torsion_basis(&n, seed, observer))?;
        Ok(basis.map(|point| Point::on(this, point)).into())
    }

    /// The n-th division polynomial, as PARI and Sage give it. Its roots are the x-coordinates of the n-torsion points.
    fn division_polynomial(&self, n: &Object) -> PyResult<Polynomial> {
        let (py, curve, n) = (n.py(), self.inner.clone(), integer::small("n", n)?);
        work::patiently(py, move |observer| curve.division_polynomial(n, observer)).map(Polynomial)
    }

    /// The trace t of Frobenius, whose characteristic polynomial is x² - tx + q.
    fn trace<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        let curve = self.inner.clone();
        to_python(py, &work::patiently(py, move |observer| curve.trace(observer))?)
    }

    /// The number of points over the extension of this degree.
    fn order_over<'py>(&self, degree: &Object<'py>) -> PyResult<Object<'py>> {
        let (py, curve, degree) = (degree.py(), self.inner.clone(), integer::small("the degree", degree)?);
        to_python(py, &work::patiently(py, move |observer| curve.order_over(degree, observer))?)
    }

    /// The discriminant and the conductor of an ordinary curve's ring of endomorphisms.
    ///
    /// >>> Curve(p=101, a=2, b=3).endomorphism_ring()
    /// (-368, 4)
    fn endomorphism_ring<'py>(&self, py: Python<'py>) -> PyResult<(Object<'py>, Object<'py>)> {
        let curve = self.inner.clone();
        let ring = work::patiently(py, move |observer| curve.endomorphism_ring(observer))?;
        Ok((to_python(py, &ring.discriminant)?, to_python(py, &ring.conductor)?))
    }

    /// The twist by d: y² = x³ + b₂dx² + 8b₄d²x + 16b₆d³. It is the curve's quadratic twist unless d is a square.
    fn twist(&self, d: &Object) -> PyResult<Self> {
        self.inner.twist(self.element(d)?).map(Self::from).map_err(refuse)
    }

    /// The curve's twists: one curve from each isomorphism class over its field with its j-invariant, this curve first.
    fn twists(&self, py: Python) -> PyResult<Vec<Self>> {
        let curve = self.inner.clone();
        Ok(work::patiently(py, move |observer| curve.twists(observer))?.into_iter().map(Self::from).collect())
    }
}

impl Point {
    pub fn other(&self, other: &Object) -> PyResult<algebra::Point> {
        Ok(Curve::point(self.curve.bind(other.py()), other, None)?.inner)
    }
}

#[pymethods]
impl Point {
    /// The Weil pairing of this point and `other`, as an element. `order` may be any multiple of both points' orders.
    ///
    /// >>> curve = Curve(p=631, a=30, b=34)
    /// >>> int(curve.point(36, 60).weil_pairing(curve.point(121, 387), 5))
    /// 242
    fn weil_pairing(&self, other: &Object, order: &Object) -> PyResult<Element> {
        let (py, point, other, n) =
            (other.py(), self.inner.clone(), self.other(other)?, integer::integer("the order", order)?);
        work::patiently(py, move |observer| point.weil_pairing(&other, &n, observer)).map(Element)
    }

    /// The reduced Tate pairing of this point and `other`. `order` must be a multiple of this point's order, and divide
    /// q - 1 for a field of q elements.
    fn tate_pairing(&self, other: &Object, order: &Object) -> PyResult<Element> {
        let (py, point, other, n) =
            (other.py(), self.inner.clone(), self.other(other)?, integer::integer("the order", order)?);
        work::patiently(py, move |observer| point.tate_pairing(&other, &n, observer)).map(Element)
    }

    /// The reduced ate pairing, on a curve that comes from F_p and has this trace there. This point must lie over F_p, and
    /// Frobenius must multiply the other by p.
    fn ate_pairing(&self, other: &Object, order: &Object, trace: &Object) -> PyResult<Element> {
        let (py, point, other) = (other.py(), self.inner.clone(), self.other(other)?);
        let (n, trace) = (integer::integer("the order", order)?, integer::integer("the trace", trace)?);
        work::patiently(py, move |observer| point.ate_pairing(&other, &n, &trace, observer)).map(Element)
    }

    /// The a and b such that this point is a * first + b * second, or None if there are none. The order of one of
    /// `first` and `second` must divide the other's. `order` is a known multiple of their orders, which is checked.
    #[pyo3(signature = (first, second, order=None))]
    fn log_in_basis<'py>(
        &self,
        first: &Object<'py>,
        second: &Object,
        order: Option<&Object>,
    ) -> PyResult<Option<(Object<'py>, Object<'py>)>> {
        let (py, point, order) = (first.py(), self.inner.clone(), integer::optional("the order", order)?);
        let basis = [self.other(first)?, self.other(second)?];
        let logs = work::patiently(py, move |observer| {
            point.log_in_basis(basis.each_ref(), order.as_ref(), observer)
        })?;
        logs.map(|[a, b]| Ok((to_python(py, &a)?, to_python(py, &b)?))).transpose()
    }

    /// Every point Q such that n * Q is this point.
    fn division_points(&self, n: &Object) -> PyResult<Vec<Self>> {
        let (py, point, n) = (n.py(), self.inner.clone(), integer::integer("n", n)?);
        Ok(all_on(
            self.curve.bind(py),
            work::patiently(py, move |observer| point.division_points(&n, observer))?,
        ))
    }
}
