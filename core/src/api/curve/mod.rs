//! Curves as requests write them.

mod equation;
mod evaluated;
mod field;
mod json;
mod read;

use std::convert::Infallible;

use isoscope_algebra::curve::owned::OwnedCurve;
use isoscope_algebra::expression::{unknowns, variables};
use isoscope_algebra::field::Field;
use isoscope_formats::curve::{Equation, Extension};
use isoscope_formats::{bytes, pem};
use num_bigint::BigUint;

use super::Integer;
use crate::algebra::{self, Model};
pub(crate) use evaluated::Evaluated;
pub(super) use evaluated::curve_over;
pub(crate) use field::Outline;

/// An elliptic curve over F_p or an extension of it. Coefficients are elements of that field, and `p` may name a
/// parameter set.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Curve {
    form: Form,
    extension: Option<Extension<Integer>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Form {
    Text(String),
    Equation { p: Integer, equation: Equation<Integer> },
    Invariant { p: Integer, j: Integer },
}

impl Curve {
    /// One of [`named_curves`](crate::named_curves), by its name, an alias or its OID. Case, hyphens,
    /// underscores and spaces make no difference.
    pub fn named(name: impl Into<String>) -> Self {
        Self::from_text(name)
    }

    /// A curve from text: a name; a script of Sage or PARI; an equation; a listing of parameters; `EC PARAMETERS`, a
    /// certificate or a public key; or JSON, from this API, std-curves or ecgen, or with claims beside a `curve`. The
    /// text is parsed when a request is run, and never executed.
    pub fn from_text(text: impl Into<String>) -> Self {
        Self { form: Form::Text(text.into()), extension: None }
    }

    /// A curve from DER: `EC PARAMETERS`, a certificate or a public key. `None` unless the bytes are one ASN.1 value.
    pub fn from_der(bytes: &[u8]) -> Option<Self> {
        let is_der = bytes.len() <= isoscope_formats::curve::MAX_BYTES && bytes::is_der(bytes);
        is_der.then(|| Self::from_text(String::from_utf8_lossy(&pem::encode("EC PARAMETERS", bytes))))
    }

    /// A curve with this j-invariant: of its twists, the one that PARI's `ellfromj` gives.
    pub fn with_j_invariant(p: impl Into<Integer>, j: impl Into<Integer>) -> Self {
        Self { form: Form::Invariant { p: p.into(), j: j.into() }, extension: None }
    }

    /// This curve over F_p[w]/modulus, for a monic irreducible polynomial such as `i^2 + 1`. Its coefficients may then
    /// use the polynomial's variable.
    pub fn with_modulus(self, modulus: impl Into<String>) -> Self {
        Self { extension: Some(Extension::Modulus(modulus.into())), ..self }
    }

    /// This curve over an extension of F_p of the given degree. Answers show the modulus that was chosen.
    pub fn with_extension(self, degree: u32) -> Self {
        Self { extension: Some(Extension::Degree(i64::from(degree).into())), ..self }
    }

    /// How its printed formulas name a point's coordinates. It is for our own command line.
    #[doc(hidden)]
    pub fn unknowns(&self) -> [&'static str; 2] {
        match &self.extension {
            Some(Extension::Modulus(modulus)) => unknowns(variables(modulus).next().unwrap_or_default()),
            _ => unknowns(""),
        }
    }

    /// The short Weierstrass curve y² = x³ + ax + b.
    pub fn weierstrass(p: impl Into<Integer>, a: impl Into<Integer>, b: impl Into<Integer>) -> Self {
        Self::over(p.into(), Equation::Short { a: a.into(), b: b.into() })
    }

    /// The general Weierstrass curve y² + a₁xy + a₃y = x³ + a₂x² + a₄x + a₆, from [a₁, a₂, a₃, a₄, a₆].
    pub fn general(p: impl Into<Integer>, ainvs: [impl Into<Integer>; 5]) -> Self {
        Self::over(p.into(), Equation::General(ainvs.map(Into::into)))
    }

    /// The Montgomery curve by² = x³ + ax² + x.
    pub fn montgomery(p: impl Into<Integer>, a: impl Into<Integer>, b: impl Into<Integer>) -> Self {
        Self::over(p.into(), Equation::Montgomery { a: a.into(), b: b.into() })
    }

    /// The twisted Edwards curve ax² + y² = 1 + dx²y².
    pub fn edwards(p: impl Into<Integer>, a: impl Into<Integer>, d: impl Into<Integer>) -> Self {
        Self::over(p.into(), Equation::Edwards { a: a.into(), d: d.into() })
    }

    fn over(p: Integer, equation: Equation<Integer>) -> Self {
        Self { form: Form::Equation { p, equation }, extension: None }
    }

    /// The curve over `field` whose coefficients have these codes.
    pub(super) fn of_numbers(field: &Field, equation: &Equation<BigUint>) -> Self {
        let Ok(equation) = equation.try_map(|code, _| Ok::<_, Infallible>(Integer::printed(field, code)));
        let curve = Self::over(Integer::decimal(field.p()), equation);
        if field.is_prime() { curve } else { curve.with_modulus(field.print_polynomial(field.variable())) }
    }

    /// The curve of a Weierstrass equation, in short form if a₁, a₂ and a₃ are 0.
    pub(crate) fn of_model(model: &OwnedCurve) -> Self {
        Self::of_numbers(&model.field, &shortest(model))
    }
}

/// The codes of an equation, in short form if it is.
fn shortest(curve: &OwnedCurve) -> Equation<BigUint> {
    match curve.codes() {
        [a1, a2, a3, a, b] if [&a1, &a2, &a3].iter().all(|term| term.bits() == 0) => Equation::Short { a, b },
        ainvs => Equation::General(ainvs),
    }
}

/// Converts a curve value to the form that a request takes, in the curve's own model.
impl From<&algebra::Curve> for Curve {
    fn from(curve: &algebra::Curve) -> Self {
        let equation = match curve.model() {
            Model::Weierstrass => return Self::of_model(curve.equation()),
            Model::Montgomery { a, b } => Equation::Montgomery { a: a.code(), b: b.code() },
            Model::Edwards { a, d } => Equation::Edwards { a: a.code(), d: d.code() },
        };
        Self::of_numbers(curve.field().tables(), &equation)
    }
}
