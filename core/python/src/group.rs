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
    /// Any point, the zero included, each as likely. The same seed gives the same one.
    #[pyo3(signature = (*, seed=None))]
    fn random_point(this: &Bound<Self>, seed: Option<&Object>) -> PyResult<Point> {
        let (curve, seed) = (&this.get().inner, integer::seed(seed)?);
        let point =
            work::on_value(this.py(), curve, curve.field().bits(), move |curve, _| curve.random_point(seed))?;
        Ok(Point::on(this, point))
    }

    /// The group is a product of cyclic ones of these orders, of which the second divides the first.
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

    /// Two points that generate all those that n kills. If those are not all over its field, the error says where they are.
    #[pyo3(signature = (n, *, seed=None))]
    fn torsion_basis(this: &Bound<Self>, n: &Object, seed: Option<&Object>) -> PyResult<(Point, Point)> {
        let (curve, n, seed) = (this.get().inner.clone(), integer::integer("n", n)?, integer::seed(seed)?);
        let basis = work::patiently(this.py(), move |observer| curve.torsion_basis(&n, seed, observer))?;
        Ok(basis.map(|point| Point::on(this, point)).into())
    }

    /// The polynomial whose roots are the abscissas of the points that n kills, as PARI and Sage give it.
    fn division_polynomial(&self, n: &Object) -> PyResult<Polynomial> {
        let (py, curve, n) = (n.py(), self.inner.clone(), integer::small("n", n)?);
        work::patiently(py, move |observer| curve.division_polynomial(n, observer)).map(Polynomial)
    }

    /// The trace t of Frobenius, whose polynomial is x² - tx + q.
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

    /// y² = x³ + b₂dx² + 8b₄d²x + 16b₆d³, which is its quadratic twist unless d is a square.
    fn twist(&self, d: &Object) -> PyResult<Self> {
        self.inner.twist(self.element(d)?).map(Self::from).map_err(refuse)
    }

    /// One curve of each class over its field that has its j-invariant, the curve itself first.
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
    /// The Weil pairing, as an element, for any multiple of both points' orders.
    ///
    /// >>> curve = Curve(p=631, a=30, b=34)
    /// >>> int(curve.point(36, 60).weil_pairing(curve.point(121, 387), 5))
    /// 242
    fn weil_pairing(&self, other: &Object, order: &Object) -> PyResult<Element> {
        let (py, point, other, n) =
            (other.py(), self.inner.clone(), self.other(other)?, integer::integer("the order", order)?);
        work::patiently(py, move |observer| point.weil_pairing(&other, &n, observer)).map(Element)
    }

    /// The reduced Tate pairing, for a multiple of this point's order that divides the field's order less 1.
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

    /// The a and b with a * first + b * second equal to it, as for `log`. The one's order must divide the other's.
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

    /// Every point whose product with n is this one.
    fn division_points(&self, n: &Object) -> PyResult<Vec<Self>> {
        let (py, point, n) = (n.py(), self.inner.clone(), integer::integer("n", n)?);
        Ok(all_on(
            self.curve.bind(py),
            work::patiently(py, move |observer| point.division_points(&n, observer))?,
        ))
    }
}
