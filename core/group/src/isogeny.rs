//! Isogenies between elliptic curves.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use isoscope_algebra::error::{At, Error, ErrorCode, Result};
use isoscope_algebra::field::words;
use isoscope_algebra::integer::primes::PrimePower;
use isoscope_algebra::isogeny::neighbors::{Neighbor, neighbors, supersingular_neighbors};
use isoscope_algebra::isogeny::path::Path;
use isoscope_algebra::observer::Observer;
use num_bigint::BigUint;

use crate::{Curve, Element, Integer, IntoElement, Model, Point, Timer, Work};

/// The largest degree whose isogenies are listed. It is above that of every parameter set.
const LARGEST_DEGREE: u32 = 4093;
/// The largest degree of an isogeny whose polynomials are written out.
pub(crate) const LARGEST_MAPS: u32 = 4096;
/// The terms of the longest kernel polynomial.
pub const MAX_KERNEL_TERMS: usize = LARGEST_MAPS as usize / 2 + 1;
/// √élu's polynomials take about 100 MB at a prime of this size, in a field of 768 bits.
const MAX_PRIME_BITS: u64 = 30;
/// The size in bits of the largest prime degree in a field past 768 bits, where products of polynomials are quadratic.
const MAX_PRIME_BITS_WHEN_WIDE: u64 = 20;

/// An isogeny. One that was made from its kernel has Vélu's codomain and maps.
#[derive(Clone)]
pub struct Isogeny {
    domain: Curve,
    codomain: Curve,
    path: Arc<Path>,
}

/// Refuses to write out the polynomials of an isogeny of too large a degree.
pub fn admit_maps(degree: &BigUint) -> Result<()> {
    if *degree > LARGEST_MAPS.into() {
        let detail = format!(
            "an isogeny's polynomials are computed only up to degree {LARGEST_MAPS}, and this isogeny's \
             degree is larger"
        );
        return Err(Error::new(ErrorCode::LimitExceeded, detail));
    }
    Ok(())
}

/// A degree for which all isogenies can be listed.
pub fn prime_degree(degree: &Integer) -> Result<u32> {
    if *degree > Integer::from(LARGEST_DEGREE) {
        return Err(Error::new(ErrorCode::LimitExceeded, format!("the largest degree is {LARGEST_DEGREE}")));
    }
    u32::try_from(&degree.0).ok().filter(|_| degree.is_prime()).ok_or_else(|| {
        Error::new(ErrorCode::NotPrime, "the degree is not a prime; take one prime factor of it at a time")
    })
}

impl Curve {
    /// Every isogeny of this prime degree that is defined over the field, by the rising j-invariants of their
    /// codomains. The largest degree is 599, or 4093 if it divides p + 1 and the curve is supersingular.
    pub fn isogenies(&self, degree: u32) -> Result<Vec<Isogeny>> {
        self.isogenies_observed(degree, &())
    }

    /// The isogenies that [`Self::isogenies`] lists, reporting to an observer that can cancel the work.
    pub fn isogenies_observed(&self, degree: u32, observer: &dyn Observer) -> Result<Vec<Isogeny>> {
        let (equation, settings) = (self.equation(), self.field().settings());
        prime_degree(&degree.into()).map_err(|error| error.at("/degree"))?;
        let found = match supersingular_neighbors(equation, degree, settings.backend, observer)? {
            Some(found) => found,
            None => {
                settings.admit_neighbors(equation.p(), equation.field.degree(), degree)?;
                settings.admit(Work::Neighbors(&equation.field, degree))?;
                neighbors(equation, degree, &self.trace_modulo(observer), settings.backend, observer)?
            }
        };
        let path =
            |Neighbor { kernel, image, .. }| Path::identity(equation).then_kernel(&kernel, degree, image);
        Ok(found.into_iter().map(|neighbor| Isogeny::new(self, path(neighbor))).collect())
    }

    /// The isogeny whose kernel this point generates, for p above 3. No prime factor of its order may pass 2^30.
    pub fn isogeny(&self, kernel: &Point) -> Result<Isogeny> {
        self.isogeny_observed(kernel, &())
    }

    /// The isogeny that [`Self::isogeny`] gives, reporting to an observer that can cancel the work.
    pub fn isogeny_observed(&self, kernel: &Point, observer: &dyn Observer) -> Result<Isogeny> {
        self.admit_kernel(kernel)?;
        let order = kernel.factored_order(&Timer::start(f64::INFINITY, observer))?;
        self.chain(kernel, &self.chain_degrees(&order)?, observer)
    }

    #[doc(hidden)]
    pub fn admit_kernel(&self, kernel: &Point) -> Result<()> {
        self.admit_characteristic().and_then(|()| self.admit_point(kernel))
    }

    /// The isogeny of an admitted kernel point, whose order is the product of the rising primes `degrees`.
    #[doc(hidden)]
    pub fn chain(&self, kernel: &Point, degrees: &[u32], observer: &dyn Observer) -> Result<Isogeny> {
        Ok(Isogeny::new(
            self,
            Path::from_point(self.equation(), &kernel.inner, degrees, self.backend(), observer)?,
        ))
    }

    /// The isogeny with this kernel polynomial, given from the constant term up. Its roots are the x-coordinates of the
    /// kernel's points.
    pub fn isogeny_from_polynomial(
        &self,
        kernel: impl IntoIterator<Item = impl IntoElement>,
    ) -> Result<Isogeny> {
        self.isogeny_from_polynomial_observed(kernel, &())
    }

    /// The isogeny that [`Self::isogeny_from_polynomial`] gives, reporting to an observer that can cancel the work.
    pub fn isogeny_from_polynomial_observed(
        &self,
        kernel: impl IntoIterator<Item = impl IntoElement>,
        observer: &dyn Observer,
    ) -> Result<Isogeny> {
        self.admit_characteristic()?;
        let terms = kernel.into_iter().take(MAX_KERNEL_TERMS + 1).map(|term| term.into_value(self.field()));
        let terms = terms.collect::<Result<Vec<_>>>()?;
        admit_maps(&(2 * terms.len().saturating_sub(1)).into())?;
        let path = Path::from_polynomial(self.equation(), terms, self.backend(), observer)?;
        path.map(|path| Isogeny::new(self, path)).ok_or_else(|| {
            let detail = "this is not the kernel polynomial of an isogeny: its roots must be the \
                x-coordinates of a subgroup's points, each once; a list of coefficients starts with the \
                constant term";
            Error::new(ErrorCode::NotAKernel, detail)
        })
    }

    /// The prime factors of a kernel's order, each as often as it divides.
    #[doc(hidden)]
    pub fn chain_degrees(&self, order: &[PrimePower]) -> Result<Vec<u32>> {
        let most =
            if self.field().bits() <= words::MAX_BITS { MAX_PRIME_BITS } else { MAX_PRIME_BITS_WHEN_WIDE };
        let mut degrees = Vec::new();
        for power in order {
            let degree =
                u32::try_from(&power.prime).ok().filter(|_| power.prime.bits() <= most).ok_or_else(|| {
                    let detail = format!(
                        "the kernel's order has a prime factor of {} bits, and the limit is {most}",
                        power.prime.bits()
                    );
                    Error::new(ErrorCode::LimitExceeded, detail)
                })?;
            degrees.extend(std::iter::repeat_n(degree, power.exponent as usize));
        }
        Ok(degrees)
    }

    pub(crate) fn admit_characteristic(&self) -> Result<()> {
        if self.equation().p().bits() <= 2 {
            return Err(Error::new(ErrorCode::MethodNotApplicable, "this operation needs p above 3"));
        }
        Ok(())
    }
}

impl Isogeny {
    fn new(domain: &Curve, path: Path) -> Self {
        Self::onto(domain, &domain.isogenous(path.codomain().clone(), Model::Weierstrass), path)
    }

    /// The isogeny along `path`, which must end on the Weierstrass equation of `codomain`.
    pub(crate) fn onto(domain: &Curve, codomain: &Curve, path: Path) -> Self {
        Self { domain: domain.clone(), codomain: codomain.clone(), path: Arc::new(path) }
    }

    #[doc(hidden)]
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The curve that the isogeny starts from.
    pub fn domain(&self) -> &Curve {
        &self.domain
    }

    /// The curve that the isogeny leads to.
    pub fn codomain(&self) -> &Curve {
        &self.codomain
    }

    /// The isogeny's degree. For a separable isogeny it is the number of points in the kernel.
    pub fn degree(&self) -> Integer {
        Integer::natural(self.path.degree.clone())
    }

    /// The monic polynomial whose roots are the x-coordinates of the kernel's points, from the constant term up. It is
    /// given for a separable isogeny of a degree of up to 4096.
    pub fn kernel_polynomial(&self) -> Result<Vec<Element>> {
        self.admit_polynomials()?;
        let field = self.domain.field();
        let kernel = self.path.kernel_polynomial(self.domain.backend(), &())?;
        Ok(kernel.into_iter().map(|term| Element::new(field, term)).collect())
    }

    /// The image of a point. It fails unless the point lies on the domain.
    pub fn image(&self, point: &Point) -> Result<Point> {
        Ok(self.images(std::slice::from_ref(point), &())?.swap_remove(0))
    }

    /// The images of several points, which share their inversions, reporting to an observer that can cancel it.
    pub fn images(&self, points: &[Point], observer: &dyn Observer) -> Result<Vec<Point>> {
        let inner = points.iter().map(|point| self.domain.admit_point(point).map(|()| point.inner.clone()));
        let images = self.path.images(inner.collect::<Result<_>>()?, self.domain.backend(), observer)?;
        Ok(images.into_iter().map(|image| self.codomain.known_point(image)).collect())
    }
}

/// Compares by [`Isogeny::equals`], and gives false where that cannot tell.
impl PartialEq for Isogeny {
    fn eq(&self, other: &Self) -> bool {
        self.equals(other, &()).unwrap_or(false)
    }
}

impl Eq for Isogeny {}

impl Hash for Isogeny {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.domain, &self.codomain, &self.path.degree).hash(state);
    }
}

impl fmt::Display for Isogeny {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            formatter,
            "isogeny of degree {} from {} to {}",
            self.path.degree,
            self.domain.equation_text(),
            self.codomain
        )
    }
}

impl fmt::Debug for Isogeny {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}
