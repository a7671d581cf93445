//! The methods of `Curve` and `Isogeny` that make isogenies from others, and write them out.

use isoscope_core::algebra;
use pyo3::prelude::*;

use crate::curve::Curve;
use crate::element::Element;
use crate::error::{exception, refuse};
use crate::isogeny::Isogeny;
use crate::polynomial::Polynomial;
use crate::{Object, integer, work};

#[pymethods]
impl Curve {
    /// Every isomorphism from this curve to `other` over their field, one with u = 1 first. If `other` is this curve,
    /// they are its automorphisms.
    fn isomorphisms(this: &Bound<Self>, other: &Object) -> PyResult<Vec<Isogeny>> {
        let other = Bound::new(this.py(), Self::of(other)?)?;
        let (curve, target) = (&this.get().inner, other.get().inner.clone());
        let found = work::on_value(this.py(), curve, curve.field().bits(), move |curve, _| {
            curve.isomorphisms(&target)
        })?;
        let wrap = |isomorphism: algebra::Isogeny| {
            let u = Element(isomorphism.scaling_factor().map_err(refuse)?);
            Isogeny::derived(
                this.py(),
                isomorphism,
                [Some(this), Some(&other)],
                (this, "_isomorphism", &other, u),
            )
        };
        found.into_iter().map(wrap).collect()
    }

    /// The one of `isomorphisms` that has this u. Pickles name this.
    fn _isomorphism(this: &Bound<Self>, other: &Object, u: &Element) -> PyResult<Isogeny> {
        let has_u = |found: &Isogeny| found.inner.scaling_factor().is_ok_and(|own| own == u.0);
        let found = Self::isomorphisms(this, other)?.into_iter().find(has_u);
        found.ok_or_else(|| exception("invalid_request", "no isomorphism between the curves has that u"))
    }

    /// The isomorphism with x = u²X + r and y = u³Y + su²X + t, from the curve of `ainvs()`.
    fn change_variables(
        this: &Bound<Self>,
        u: &Object,
        r: &Object,
        s: &Object,
        t: &Object,
    ) -> PyResult<Isogeny> {
        let [u, r, s, t] = [u, r, s, t].map(|value| this.get().element(value));
        let urst = [u?, r?, s?, t?];
        let isomorphism = this.get().inner.change_variables(urst.each_ref()).map_err(refuse)?;
        let [u, r, s, t] = urst.map(Element);
        Isogeny::derived(this.py(), isomorphism, [Some(this), None], (this, "change_variables", u, r, s, t))
    }

    /// The isomorphism to a curve in another model: "weierstrass" for the short Weierstrass form, "montgomery" or
    /// "edwards".
    ///
    /// >>> Curve("Ed25519").convert("montgomery").codomain().j_invariant() == Curve("Curve25519").j_invariant()
    /// True
    fn convert(this: &Bound<Self>, model: &str) -> PyResult<Isogeny> {
        let (curve, wanted) =
            (this.get().inner.clone(), model.parse::<isoscope_core::Model>().map_err(refuse)?);
        let isomorphism = work::patiently(this.py(), move |observer| wanted.isomorphism(&curve, observer))?;
        Isogeny::derived(this.py(), isomorphism, [Some(this), None], (this, "convert", model))
    }

    /// The multiplication-by-n map, as an isogeny. n must not be 0.
    fn multiplication(this: &Bound<Self>, n: &Object) -> PyResult<Isogeny> {
        let isogeny = this.get().inner.multiplication(integer::integer("n", n)?).map_err(refuse)?;
        Isogeny::derived(this.py(), isogeny, [Some(this); 2], (this, "multiplication", n))
    }

    /// The Frobenius isogeny that raises each coordinate to the power p, `power` times. By default `power` is the
    /// field's degree, which gives the Frobenius endomorphism.
    #[pyo3(signature = (power=None))]
    fn frobenius(this: &Bound<Self>, power: Option<&Object>) -> PyResult<Isogeny> {
        let curve = &this.get().inner;
        let power = power.map_or(Ok(curve.field().degree()), |power| integer::small("the power", power))?;
        Isogeny::derived(
            this.py(),
            curve.frobenius(power).map_err(refuse)?,
            [Some(this), None],
            (this, "frobenius", power),
        )
    }
}

#[pymethods]
impl Isogeny {
    /// The dual isogeny, whose composition with this one is multiplication by the degree.
    ///
    /// >>> curve = Curve(p=9739, a=497, b=1768)
    /// >>> isogeny = curve.isogenies(5)[0]
    /// >>> isogeny.dual() * isogeny == curve.multiplication(5)
    /// True
    fn dual(this: &Bound<Self>) -> PyResult<Self> {
        let (py, own) = (this.py(), this.get());
        let isogeny = own.inner.clone();
        let dual = work::patiently(py, move |observer| isogeny.dual(observer))?;
        Self::derived(py, dual, [Some(own.codomain.bind(py)), Some(own.domain.bind(py))], (this, "dual"))
    }

    /// This isogeny followed by the first isomorphism from its codomain to `codomain`.
    fn ending_on(this: &Bound<Self>, codomain: &Object) -> PyResult<Self> {
        let (py, own) = (this.py(), this.get());
        let codomain = Bound::new(py, Curve::of(codomain)?)?;
        let isogeny = own.inner.ending_on(&codomain.get().inner).map_err(refuse)?;
        Self::derived(
            py,
            isogeny,
            [Some(own.domain.bind(py)), Some(&codomain)],
            (this, "ending_on", &codomain),
        )
    }

    /// The isogeny's rational maps, as the polynomials N, D, M, O and E of X = N/D and Y = (y·M + O)/E. D and E are
    /// monic. The isogeny's degree may be up to 4096.
    fn rational_maps(&self, py: Python) -> PyResult<[Polynomial; 5]> {
        let isogeny = self.inner.clone();
        let maps = work::patiently(py, move |observer| isogeny.rational_maps(observer))?;
        Ok([maps.x_numerator, maps.x_denominator, maps.y_numerator, maps.y_offset, maps.y_denominator]
            .map(Polynomial))
    }

    /// The element by which the isogeny pulls back the invariant differential: 1 for Vélu's, and 0 for an inseparable
    /// one.
    fn scaling_factor(&self) -> PyResult<Element> {
        self.inner.scaling_factor().map(Element).map_err(refuse)
    }

    /// The u, r, s and t of an isomorphism, as elements.
    fn change_of_variables(&self) -> PyResult<[Element; 4]> {
        Ok(self.inner.change_of_variables().map_err(refuse)?.map(Element))
    }

    /// The composition of two isogenies. The right one is applied first.
    fn __mul__(this: &Bound<Self>, first: &Bound<Self>) -> PyResult<Self> {
        let (py, isogeny) = (this.py(), first.get().inner.then(&this.get().inner).map_err(refuse)?);
        Self::derived(
            py,
            isogeny,
            [Some(first.get().domain.bind(py)), Some(this.get().codomain.bind(py))],
            (this, "__mul__", first),
        )
    }

    fn __neg__(this: &Bound<Self>) -> PyResult<Self> {
        let (py, own) = (this.py(), this.get());
        let ends = [Some(own.domain.bind(py)), Some(own.codomain.bind(py))];
        Self::derived(py, own.inner.negated().map_err(refuse)?, ends, (this, "__neg__"))
    }
}
