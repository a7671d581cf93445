//! A found isogeny as data, which gives it back without a search. This is for our Python package's pickles, and is not
//! a stable interface.

use isoscope_algebra::error::{Error, ErrorCode, Result};
use isoscope_algebra::field::FiniteField;
use isoscope_algebra::isogeny::path::{Link, Path};
use isoscope_algebra::observer::Observer;

use crate::element::Sealed;
use crate::{Curve, Element, Isogeny};

/// The steps of a path of isogenies.
pub struct Steps {
    /// The kernel polynomial of each of Vélu's isogenies, from the constant term up.
    pub kernels: Vec<Vec<Element>>,
    /// The u of the isomorphism that ends the path.
    pub scale: Element,
}

impl Isogeny {
    /// The steps of an isogeny that [`Curve::find_isogeny`] gave.
    #[doc(hidden)]
    pub fn steps(&self) -> Result<Steps> {
        let element = |code| self.domain().field().element_of_code(&code);
        let steps = self.path().links.split_last().and_then(|(last, earlier)| {
            let before_last = earlier.last().map_or(&self.path().domain, |link| &link.codomain);
            let [scale, ..] = last.change_of_variables(before_last)?;
            let kernel = |link: &Link| Some(link.kernel()?.into_iter().map(element).collect());
            Some(Steps { kernels: earlier.iter().map(kernel).collect::<Option<_>>()?, scale: element(scale) })
        });
        steps.ok_or_else(|| {
            Error::new(
                ErrorCode::MethodNotApplicable,
                "only an isogeny that was found as a path between two curves can be written as steps",
            )
        })
    }
}

impl Curve {
    /// The isogeny to `other` that has these steps. Each step is checked, and so is where they end.
    #[doc(hidden)]
    pub fn path_to(&self, other: &Self, steps: &Steps, observer: &dyn Observer) -> Result<Isogeny> {
        self.admit_characteristic()?;
        let field = self.field();
        let mut path = Path::identity(self.equation());
        let mut source = self.clone();
        for kernel in &steps.kernels {
            let step = source.isogeny_from_polynomial_observed(kernel, observer)?;
            path = path.then_path(step.path());
            source = step.codomain().clone();
        }
        let f = field.f();
        let scale = (&steps.scale).into_value(field)?;
        let lambda = (!scale.is_zero()).then(|| f.invert_vartime(&scale));
        let arrives = |lambda: &_| {
            let ends = [path.codomain().short(f).scaled(f, lambda), other.equation().short(f)];
            let [reached, wanted] = ends.map(|curve| [f.encode(&curve.a), f.encode(&curve.b)]);
            reached == wanted
        };
        let lambda = lambda.filter(|lambda| other.field() == field && arrives(lambda)).ok_or_else(|| {
            Error::new(ErrorCode::InvalidRequest, format!("the isogeny's steps do not end on {other}"))
        })?;
        Ok(Isogeny::onto(self, other, path.then_scaling(lambda, other.equation().clone())))
    }
}
