//! Cautious estimates of the memory that answering a request takes, by which the service admits work.
//!
//! The factors are fitted to the peaks that `tests/long/service/test_corners.py` measures, and that test holds them to
//! those. The request itself is not counted, and its answer's JSON is.

use isoscope_algebra::error::Result;
use isoscope_algebra::isogeny::modular::LARGEST_LEVEL;
use isoscope_algebra::isogeny::{LEAST_SQUARE_ROOT_DEGREE, MAX_LISTED_DEGREE};
use isoscope_algebra::threads;
use isoscope_counting::CountMethod;

use super::curve::Outline;
use super::points::DEFAULT_SECONDS;
use super::time_limit::allowed_seconds;
use super::*;
use isoscope_group::{LARGEST_GENERATOR, MAX_LOG_BYTES};

/// The stack, a field's tables and the registers of its arithmetic, for one thread.
const BASE_BYTES: f64 = 1.5e6;
/// A search for a path stops at this many curves, for a field of up to 256 bits.
const MAX_PATH_CURVES: f64 = 300_000.0;
const PATH_CURVES_A_SECOND: f64 = 30_000.0;
/// The quadratic sieve takes no larger number.
const MAX_SIEVE_BITS: f64 = 300.0;

/// Every request has this, so a new route does not compile without its figure.
pub trait WorkingMemory {
    /// The request's working memory. It is as quick as `Sealed::seconds`, and only for a request that has passed that.
    fn bytes(&self, engine: &Engine) -> Result<f64>;
}

fn thread_count() -> f64 {
    threads::count() as f64
}

/// The bytes for arithmetic in the field, on this many points that the answer may show.
fn points_bytes(field: FieldSize, points: usize) -> f64 {
    BASE_BYTES + 100.0 * field.coefficient_bytes() + 4.0 * points as f64 * field.printed_bytes()
}

/// The bytes for a count over the largest subfield within the limit, beyond `points_bytes`.
fn count_bytes(engine: &Engine, curve: FieldSize, method: CountMethod) -> f64 {
    let mut subfields = (1..=curve.degree).rev().filter(|&degree| curve.degree.is_multiple_of(degree));
    let is_countable = |&degree: &usize| curve.p.pow(degree as u32).bits() <= engine.limits().max_count_bits;
    let Some(degree) = subfields.find(is_countable) else { return 0.0 };
    let field = FieldSize::new(curve.p, degree);
    let bits = curve.p.pow(degree as u32).bits() as f64;
    match method {
        CountMethod::Cm | CountMethod::Supersingular => 0.0,
        CountMethod::Satoh => 5e6,
        CountMethod::Naive => bits.exp2() / 4.0,
        CountMethod::Bsgs => (32.0 * (bits / 4.0).exp2()).min(110e6) + 1e5 * degree as f64,
        // Each thread has the division polynomial of one prime.
        CountMethod::Schoof => {
            15.0 * (0.4 * bits + 8.0).powi(2) * field.coefficient_bytes() * thread_count().min(8.0)
        }
        _ => {
            // The modular polynomials and the table of baby steps are shared, and each thread examines a prime.
            let shared = 45e6 * (bits / 640.0).powi(3) + 1800.0 * field.coefficient_bytes();
            let each_thread = bits * (6000.0 + 5.5 * field.coefficient_bytes());
            shared + each_thread * thread_count().min(bits / 16.0)
        }
    }
}

/// The bytes for counting a curve and factoring its order within this time, beyond `points_bytes`.
fn order_bytes(engine: &Engine, curve: &Outline, seconds: f64) -> f64 {
    let bits = curve.q.bits() as f64;
    // A sieve is begun only if it can end in time.
    let sieved = bits.min(200.0 + 10.0 * (seconds * thread_count()).log2()).min(MAX_SIEVE_BITS);
    let sieve = 150e6 * ((sieved - MAX_SIEVE_BITS) / 18.0).exp2();
    let elliptic_curves = 8e3 * bits * thread_count();
    count_bytes(engine, curve.size(), CountMethod::Auto) + sieve + elliptic_curves
}

/// The bytes for counting and factoring, and then for the distinguished points and the walks of a logarithm.
fn logarithm_bytes(engine: &Engine, curve: &Outline, seconds: f64) -> f64 {
    // The points grow as the fourth root of the group's order, until they fill their table.
    let points = MAX_LOG_BYTES as f64 * ((curve.q.bits() as f64 - 52.0) / 4.0).exp2().min(1.0);
    let walks = 30e3 * curve.size().element_bytes();
    order_bytes(engine, curve, seconds).max(points * thread_count().min(8.0) + walks * thread_count())
}

/// The bytes for finding a group's structure, which may take a logarithm.
fn structure_bytes(engine: &Engine, curve: &Outline, seconds: Option<f64>) -> Result<f64> {
    Ok(logarithm_bytes(engine, curve, allowed_seconds(seconds, DEFAULT_SECONDS, engine.limits())?))
}

/// The bytes for finding the isogenies of one degree by Φ or the division polynomial, beyond `points_bytes`.
fn modular_bytes(engine: &Engine, field: FieldSize, degree: u32) -> f64 {
    let (size, element, coefficient) = (f64::from(degree), field.element_bytes(), field.coefficient_bytes());
    let roots = 40.0 * size * coefficient + 0.45 * size.powi(2) * element;
    if isoscope_group::is_tiny_beside(field.p, degree) {
        // Over an extension every subgroup can be rational, and the division polynomial is then factored.
        let torsion = size.powi(2) * (2.0 * element + coefficient * if field.degree > 1 { 9.0 } else { 5.0 });
        return roots.max(torsion) + count_bytes(engine, field, CountMethod::Auto);
    }
    if degree > LARGEST_LEVEL { size.powi(2) * (100.0 + 0.5 * coefficient) } else { roots }
}

/// The bytes for the rational maps of an isogeny of this degree, as they are computed and as they are given.
fn maps_bytes(field: FieldSize, degree: f64) -> f64 {
    degree * (14.0 * field.element_bytes() + 3.2 * field.coefficient_bytes() + 5.5 * field.printed_bytes())
}

/// The bytes for the dual of a step of this degree, whose division polynomials are series of that length.
pub(super) fn dual_bytes(field: FieldSize, degree: f64) -> f64 {
    maps_bytes(field, degree) + 40.0 * degree.max(1.0).log2() * degree * field.coefficient_bytes()
}

/// The bytes for the isogeny of a kernel point, once the prime degrees of its steps are known. `mapped` is its degree
/// if its maps are asked for, and otherwise 0.
pub(super) fn chain_bytes(field: FieldSize, degrees: &[u32], points: usize, mapped: f64) -> f64 {
    let step = match degrees.iter().copied().max().unwrap_or(0) {
        degree @ ..LEAST_SQUARE_ROOT_DEGREE => 3.0 * f64::from(degree) * field.element_bytes(),
        degree => f64::from(degree).sqrt() * (22.0 * field.element_bytes() + 6.0 * field.coefficient_bytes()),
    };
    let listed = degrees.iter().filter(|&&degree| degree <= MAX_LISTED_DEGREE).map(|degree| 3 * (degree / 2));
    let kept = (5.0 * degrees.len() as f64 + f64::from(listed.sum::<u32>()) + 26.0 * points as f64)
        * field.element_bytes();
    points_bytes(field, points) + kept + step + maps_bytes(field, mapped)
}

/// Implements `WorkingMemory` for a request about one curve, from the outline of that curve.
macro_rules! by_curve {
    ($($request:ty: |$this:pat_param, $engine:pat_param, $curve:ident| $bytes:expr;)*) => {$(
        impl WorkingMemory for $request {
            fn bytes(&self, engine: &Engine) -> Result<f64> {
                let ($this, $engine, $curve) = (self, engine, &self.curve.outline(engine.limits())?);
                Ok(points_bytes($curve.size(), 1) + $bytes)
            }
        }
    )*};
}

by_curve! {
    DescribeRequest: |_, _, curve| 0.0;
    SupersingularRequest: |_, _, curve| 0.0;
    CheckOrderRequest: |_, _, curve| 0.0;
    MultiplyRequest: |_, _, curve| 0.0;
    LiftRequest: |_, _, curve| 0.0;
    AddRequest: |request, _, curve| 2.0 * request.points.len() as f64 * curve.size().element_bytes();
    ConvertRequest: |request, _, curve| 4.0 * request.points.len() as f64 * curve.size().printed_bytes();
    CountRequest: |request, engine, curve| count_bytes(engine, curve.size(), request.method);
    LogRequest: |request, engine, curve| logarithm_bytes(engine, curve, request.allowed_seconds(engine.limits())?);
    AuditRequest: |request, engine, curve| {
        let bytes = if request.demonstrate { logarithm_bytes } else { order_bytes };
        bytes(engine, curve, allowed_seconds(request.seconds, DEFAULT_SECONDS, engine.limits())?)
    };
    OrderRequest: |request, engine, curve| {
        order_bytes(engine, curve, allowed_seconds(request.seconds, DEFAULT_SECONDS, engine.limits())?)
    };
    PairingRequest: |_, _, curve| 0.0;
    GroupRequest: |request, engine, curve| structure_bytes(engine, curve, request.seconds)?;
    TorsionRequest: |request, engine, curve| structure_bytes(engine, curve, request.seconds)?;
    EndomorphismsRequest: |request, engine, curve| {
        // A prime of the conductor is at most 2√q.
        let largest = (curve.q.bits() as f64 / 2.0 + 1.0).exp2().min(LARGEST_LEVEL.into()) as u32;
        let walk = modular_bytes(engine, curve.size(), largest.min(u32::try_from(&curve.modulus.p).unwrap_or(u32::MAX)));
        walk.max(order_bytes(engine, curve, allowed_seconds(request.seconds, DEFAULT_SECONDS, engine.limits())?))
    };
    // Three walks show two j-invariants in F_p² at each step.
    WalkRequest: |_, _, curve| 1e6 + 12.0 * curve.size().bits() * curve.size().printed_bytes();
    LadderRequest: |request, engine, curve| {
        let steps = request.integers(&curve.modulus.p, engine.limits())?.1.bits() as f64;
        let printed = curve.size().printed_bytes();
        steps * if request.explain { 6000.0 + 32.0 * printed } else { 8.0 * printed * f64::from(request.trace) }
    };
    VolcanoRequest: |request, engine, curve| {
        let (field, degree) = (curve.size(), request.degree(&curve.modulus.p, engine.limits())?);
        let vertex = 4.0 * (field.printed_bytes() + field.element_bytes()) + 110.0 * f64::from(degree + 1);
        modular_bytes(engine, field, degree) + request.vertices(&curve.q) * vertex
    };
    NeighborsRequest: |request, engine, curve| {
        let (field, degree) = (curve.size(), request.degree(engine.limits())?);
        let from_points = f64::from(degree) * (5.0 * field.element_bytes() + 1.3 * field.coefficient_bytes() + field.printed_bytes());
        let every_kernel = f64::from(degree).powi(2) / 2.0 * field.printed_bytes().max(2.0 * field.element_bytes());
        match engine.admit_neighbors(field, degree) {
            // Φ past the table is computed, and freed, before the kernels are.
            Ok(()) if degree > LARGEST_LEVEL => modular_bytes(engine, field, degree).max(1.25 * every_kernel),
            Ok(()) => from_points.max(modular_bytes(engine, field, degree) + every_kernel),
            Err(_) => from_points,
        }
    };
    // A kernel point's order is not known yet. `chain_bytes` is charged once it is.
    FromKernelRequest: |request, engine, curve| {
        let field = curve.size();
        let kernel = match &request.kernel_polynomial {
            Some(polynomial) => {
                let degree = 2.0 * polynomial.most_terms(field.p, engine.limits())? as f64;
                let check = degree * (23.0 * field.element_bytes() + 9.0 * field.coefficient_bytes());
                check.max(maps_bytes(field, degree))
            }
            None => order_bytes(engine, curve, allowed_seconds(request.seconds, DEFAULT_SECONDS, engine.limits())?),
        };
        let kernel = if request.dual { kernel + dual_bytes(field, request.polynomial_degree(curve, engine.limits())?) } else { kernel };
        kernel + 4.0 * request.points.len() as f64 * field.printed_bytes()
    };
}

impl WorkingMemory for IsogenousRequest {
    fn bytes(&self, engine: &Engine) -> Result<f64> {
        let curve = pair::outline(&self.curves, engine.limits())?;
        Ok(points_bytes(curve.size(), 2) + count_bytes(engine, curve.size(), CountMethod::Auto))
    }
}

impl WorkingMemory for IsomorphismsRequest {
    fn bytes(&self, engine: &Engine) -> Result<f64> {
        Ok(points_bytes(pair::outline(&self.curves, engine.limits())?.size(), 17))
    }
}

impl WorkingMemory for FindRequest {
    fn bytes(&self, engine: &Engine) -> Result<f64> {
        let curve = pair::outline(&self.curves, engine.limits())?;
        let (field, bits) = (curve.size(), curve.q.bits() as f64);
        let degrees = self.degrees(&curve, engine)?;
        // Enough degrees meet in the middle, but a single one may go round the whole class group.
        let reachable =
            if degrees.is_some() { bits * (bits / 2.0).exp2() } else { 100.0 * (bits / 4.0).exp2() };
        let in_time = PATH_CURVES_A_SECOND * allowed_seconds(self.seconds, DEFAULT_SECONDS, engine.limits())?;
        let curves = (MAX_PATH_CURVES / (bits / 256.0).max(1.0)).min(reachable).min(in_time);
        let largest = degrees.into_iter().flatten().max().unwrap_or(LARGEST_GENERATOR);
        let search = curves * (330.0 + bits / 2.0) + modular_bytes(engine, field, largest);
        Ok(points_bytes(field, self.points.len()) + search.max(count_bytes(engine, field, CountMethod::Auto)))
    }
}

impl WorkingMemory for SearchRequest {
    fn bytes(&self, engine: &Engine) -> Result<f64> {
        let modulus = params::Candidate::read(&self.curve.p, engine.limits(), "/curve/p")?;
        let field = FieldSize::new(&modulus.p, 1);
        // Each thread has a curve of its own, but few curves get as far as a full count.
        Ok(points_bytes(field, 1) + thread_count().min(2.0) * count_bytes(engine, field, CountMethod::Auto))
    }
}

impl WorkingMemory for BatchRequest {
    fn bytes(&self, engine: &Engine) -> Result<f64> {
        // Only a set of CSIDH has a prime of its own, and only its keys have certificates.
        let modulus = self.certificate.then(|| self.params.modulus(engine.limits()).ok()).flatten();
        let certificate = modulus.map_or(0.0, |modulus| 700.0 + 5.0 * modulus.p.bits() as f64);
        Ok(batch_bytes(self.keys.len(), 1000.0 + certificate))
    }
}

impl WorkingMemory for SignatureBatchRequest {
    fn bytes(&self, _: &Engine) -> Result<f64> {
        Ok(batch_bytes(self.items.len(), 1000.0))
    }
}

/// The bytes for a batch. A short one fills the lanes of only a few threads.
fn batch_bytes(items: usize, item_bytes: f64) -> f64 {
    BASE_BYTES * thread_count().min(1.0 + items as f64 / 16.0) + items as f64 * item_bytes
}

/// Implements `WorkingMemory` for requests that hold only a few values at any size.
macro_rules! always_small {
    ($($request:ty),*) => {$(
        impl WorkingMemory for $request {
            fn bytes(&self, _: &Engine) -> Result<f64> {
                Ok(BASE_BYTES)
            }
        }
    )*};
}

always_small!(ActRequest, SignatureRequest, ValidateRequest, VerifyRequest);
#[cfg(feature = "deuring")]
always_small!(IdealRequest);
