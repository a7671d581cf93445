//! Looking for an isogeny between two curves: which degrees to use, and whether there is one at all.

use isoscope_algebra::error::{Error, ErrorCode, Result};
use isoscope_algebra::integer::primes::small_primes;
use isoscope_algebra::integer::{power_mod, small_residue};
use isoscope_algebra::isogeny::find::{Finder, Outcome};
use isoscope_algebra::isogeny::modular::LARGEST_LEVEL;
use isoscope_algebra::observer::{Muted, Observer, unless_cancelled};
use isoscope_algebra::poly::Polynomials;
use num_bigint::{BigInt, BigUint};
use num_traits::Zero;

use crate::{Curve, Integer, Isogeny, Settings, Ticking, Timer, prime_degree};

/// So many small primes nearly always generate a class group.
const GENERATORS: usize = 10;
/// The npm package has Φ this far, and so takes the same steps.
pub const LARGEST_GENERATOR: u32 = 151;
/// Where p is too small for Φ, a degree past this is slow.
const LARGEST_BY_TORSION: u32 = 31;

/// How a search for an isogeny ended.
#[derive(Default)]
pub struct PathSearch {
    /// The isogeny, if one was found.
    pub isogeny: Option<Isogeny>,
    /// The degrees that its steps could have.
    pub degrees: Vec<u32>,
    /// Whether the curves are isogenous, or `None` if they could not be compared.
    pub are_isogenous: Option<bool>,
    /// How many curves were visited.
    pub curves_seen: u64,
    /// Whether one side had no curve left to visit.
    pub is_exhausted: bool,
}

impl Settings {
    /// A degree that a step of a path over an extension of F_p may have.
    pub fn path_degree(&self, p: &BigUint, field_degree: usize, degree: &Integer) -> Result<u32> {
        let degree = prime_degree(degree)?;
        if *p == degree.into() {
            return Err(Error::new(ErrorCode::MethodNotApplicable, "a step cannot have degree p"));
        }
        if degree > LARGEST_LEVEL {
            return Err(Error::new(
                ErrorCode::LimitExceeded,
                format!("the largest degree of a step is {LARGEST_LEVEL}"),
            ));
        }
        self.admit_neighbors(p, field_degree, degree)
            .map_err(|error| Error::new(error.code, error.detail))?;
        Ok(degree)
    }
}

/// The degrees that have isogenies at all, and each one that may have levels.
fn useful_degrees(p: &BigUint, discriminant: Option<&BigInt>) -> Vec<u32> {
    let is_quick =
        |&degree: &u32| *p != degree.into() && (degree <= LARGEST_BY_TORSION || *p > (3 * degree + 3).into());
    let degrees = small_primes().take_while(|&degree| degree <= LARGEST_LEVEL).filter(is_quick);
    let discriminant = match discriminant {
        None => return degrees.take(GENERATORS).collect(),
        // The supersingular graph of any one degree is connected.
        Some(discriminant) if discriminant.is_zero() => return vec![2],
        Some(discriminant) => discriminant,
    };
    let is_inert = |degree: u32| match degree {
        2 => small_residue(discriminant, 8) == 5,
        _ => power_mod(small_residue(discriminant, degree), degree / 2, degree) == degree - 1,
    };
    let useful = degrees.filter(|&degree| !is_inert(degree)).enumerate();
    let is_kept = |&(rank, degree): &(usize, u32)| {
        rank < GENERATORS && degree <= LARGEST_GENERATOR || small_residue(discriminant, degree.pow(2)) == 0
    };
    useful.filter(is_kept).map(|(_, degree)| degree).collect()
}

impl Curve {
    /// Searches for an isogeny that ends exactly on `other`, by meeting in the middle. The time grows with the fourth
    /// root of the field's order, unless the curves are near each other.
    ///
    /// `None` does not mean that the curves are not isogenous: the observer may have stopped the search, or small
    /// degrees may not join them.
    pub fn find_isogeny(&self, other: &Self, observer: &dyn Observer) -> Result<Option<Isogeny>> {
        self.admit_same_field(other)?;
        self.admit_characteristic()?;
        let tables = self.field().tables();
        self.field().settings().admit_polynomials(tables.p(), tables.degree(), "finding a path")?;
        Ok(self.search_path(other, None, &Timer::start(f64::INFINITY, observer))?.isogeny)
    }

    /// A `TraceModulo`, which counts once at most.
    #[doc(hidden)]
    pub fn trace_modulo<'a>(&'a self, observer: &'a dyn Observer) -> impl Fn(u32) -> Result<u32> + 'a {
        move |modulus| Ok(small_residue(self.known_or_counted_trace(&Muted(observer))?, modulus))
    }

    /// Searches for a path to a curve over the same field, which must be within the limits of [`Self::find_isogeny`].
    #[doc(hidden)]
    pub fn search_path(&self, other: &Self, degrees: Option<Vec<u32>>, timer: &Timer) -> Result<PathSearch> {
        let observer = &Ticking(timer);
        let are_isogenous = match self.is_isogenous(other, observer) {
            Err(error) if error.code == ErrorCode::LimitExceeded => None,
            comparison => unless_cancelled(comparison)?,
        };
        if are_isogenous == Some(false) {
            return Ok(PathSearch { are_isogenous, ..PathSearch::default() });
        }
        let tables = self.field().tables();
        let discriminant = self.known_trace().map(|trace| trace.pow(2) - BigInt::from(tables.q() * 4u32));
        let mut degrees = degrees.unwrap_or_else(|| useful_degrees(tables.p(), discriminant.as_ref()));
        degrees.sort_unstable();
        degrees.dedup();
        let finder = Finder {
            polynomials: Polynomials::general(tables, self.backend(), observer),
            degrees: &degrees,
            discriminant,
            trace: &self.trace_modulo(observer),
        };
        let Outcome { path, curves_seen, is_exhausted } = finder.find([self.equation(), other.equation()])?;
        let isogeny = path.map(|path| Isogeny::onto(self, other, path));
        Ok(PathSearch { isogeny, degrees, are_isogenous, curves_seen, is_exhausted })
    }
}
