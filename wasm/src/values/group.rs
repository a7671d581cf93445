//! The operations on integers, units, polynomials, embeddings, a curve's group, and isogenies as maps.

use isoscope_core::algebra::{Embedding, Field, Integer, Isogeny, LogOptions, Polynomial};
use isoscope_core::{Error, Model, Observer};
use wasm_bindgen::prelude::*;

use super::tape::Tape;
use super::{STORE, answer, curve_at, elements, field_at, hand_over, isogeny_at, keep_curve, read};
use crate::host::Listener;
use crate::{listening, refusal};

/// What [`compute_in_group`] does. Its slot is that of the class that its name starts with, or of that one's field or curve.
#[wasm_bindgen]
#[derive(Clone, Copy)]
pub enum GroupOperation {
    Factor,
    IsPrime,
    NextPrime,
    RandomPrime,
    Kronecker,
    Crt,
    ClassPolynomial,
    FieldRandomElement,
    FieldMultiplicativeGenerator,
    FieldEmbeddings,
    FieldStandardModulus,
    FieldExtensionBy,
    ElementIsSquare,
    ElementNthRoot,
    ElementNthRoots,
    ElementFrobenius,
    ElementNorm,
    ElementTrace,
    ElementMinimalPolynomial,
    ElementMultiplicativeOrder,
    ElementLog,
    PolynomialAdd,
    PolynomialSub,
    PolynomialMul,
    PolynomialDivRem,
    PolynomialGcd,
    PolynomialPow,
    PolynomialEvaluate,
    PolynomialDerivative,
    PolynomialMonic,
    PolynomialRoots,
    PolynomialFactor,
    PolynomialIsIrreducible,
    EmbeddingElement,
    EmbeddingPreimage,
    EmbeddingCoordinates,
    EmbeddingCurve,
    EmbeddingPoint,
    EmbeddingIsogeny,
    CurveRandomPoint,
    CurveInvariants,
    CurveGenerators,
    CurveTorsionBasis,
    CurveDivisionPolynomial,
    CurveTrace,
    CurveOrderOver,
    CurveEndomorphismRing,
    CurveTwist,
    CurveTwists,
    CurveIsomorphisms,
    CurveChangeVariables,
    CurveConvert,
    CurveMultiplication,
    CurveFrobenius,
    CurveIsogenyFromPoints,
    CurveOfMade,
    PointWeilPairing,
    PointTatePairing,
    PointAtePairing,
    PointLog,
    PointLogInBasis,
    PointDivisionPoints,
    IsogenyHold,
    IsogenyThen,
    IsogenyEquals,
    IsogenyNeg,
    IsogenyDual,
    IsogenyEndingOn,
    IsogenyRationalMaps,
    IsogenyScalingFactor,
    IsogenyChangeOfVariables,
}

/// Runs a [`GroupOperation`] on the tape's arguments, as `compute_observed` runs an `Operation`. The listener is
/// optional.
#[wasm_bindgen]
pub fn compute_in_group(
    operation: GroupOperation,
    slot: usize,
    other: usize,
    listener: Option<Listener>,
) -> Result<usize, String> {
    listening(listener, |observer| perform(operation, slot, other, observer))
        .map(|()| super::reserve_tape(0))
        .map_err(refusal)
}

/// Writes the polynomial of an expression to the tape.
#[wasm_bindgen]
pub fn parse_polynomial(field: usize, text: &str) -> Result<(), String> {
    Polynomial::parse(&field_at(field), text).map(answer).map_err(refusal)
}

/// The text of the polynomial on the tape.
#[wasm_bindgen]
pub fn print_polynomial(field: usize) -> Result<String, String> {
    read(|tape| tape.polynomial(&field_at(field))).map(|polynomial| polynomial.to_string()).map_err(refusal)
}

/// The tape starts with the target's slot, and the image of the source's generator.
fn embedding(tape: &mut Tape, source: &Field) -> Result<Embedding, Error> {
    let target = field_at(tape.word() as usize);
    Embedding::new(source, &tape.element(&target))
}

fn log_options(tape: &mut Tape) -> LogOptions {
    let mut options = LogOptions::default();
    (options.order, options.bound) = (tape.optional(), tape.optional());
    options
}

/// The isogeny that `IsogenyHold` has put aside, where making the other operand again cannot drop it.
fn held() -> Isogeny {
    STORE.with_borrow_mut(|store| store.held.pop()).expect("JavaScript has held one")
}

fn perform(
    operation: GroupOperation,
    slot: usize,
    other: usize,
    observer: &dyn Observer,
) -> Result<(), Error> {
    use GroupOperation::*;
    let (field, curve, isogeny) = (|| field_at(slot), || curve_at(slot), || isogeny_at(slot));
    let integer = || read(|tape| tape.integer());
    let element = || read(|tape| tape.element(&field()));
    let element_and_integer = || read(|tape| (tape.element(&field()), tape.integer()));
    let polynomial = || read(|tape| tape.polynomial(&field()));
    let polynomials =
        || read(|tape| Ok::<_, Error>([tape.polynomial(&field())?, tape.polynomial(&field())?]));
    let pairing =
        || read(|tape| (tape.point(&curve()), tape.point(&curve()), tape.integer(), tape.optional()));
    let seed = || read(|tape| tape.seed());
    // `other` is a small argument where it is no slot.
    let small = other as u32;
    match operation {
        Factor => answer(integer().factor(observer)?),
        IsPrime => answer(integer().is_prime()),
        NextPrime => answer(integer().next_prime(observer)?),
        RandomPrime => {
            let (least, most, seed) = read(|tape| (tape.integer(), tape.integer(), tape.seed()));
            answer(Integer::random_prime(&least, &most, seed, observer)?);
        }
        Kronecker => answer(Integer::from(read(|tape| tape.integer().kronecker(&tape.integer())))),
        Crt => answer(Integer::crt(read(|tape| {
            (0..other).map(|_| (tape.integer(), tape.integer())).collect::<Vec<_>>()
        }))?),
        ClassPolynomial => answer(integer().class_polynomial()?),

        FieldRandomElement => answer(field().random_element(seed())?),
        FieldMultiplicativeGenerator => answer(field().multiplicative_generator(observer)?),
        FieldEmbeddings => {
            let embeddings = field().embeddings(&field_at(other), observer)?;
            answer(
                embeddings
                    .iter()
                    .map(|embedding| embedding.element(field().generator()))
                    .collect::<Result<Vec<_>, _>>()?,
            );
        }
        FieldStandardModulus => answer(modulus(&field().standard_extension(small, "w", observer)?)),
        FieldExtensionBy => {
            let (embedding, root) = field().extension_by(&polynomial()?, "w", observer)?;
            let image = embedding.element(field().generator())?;
            answer(vec![modulus(embedding.target()), image.coefficients(), root.coefficients()]);
        }

        ElementIsSquare => answer(element().is_square()),
        ElementNthRoot | ElementNthRoots | ElementFrobenius => {
            let (element, n) = element_and_integer();
            match operation {
                ElementNthRoot => answer(element.nth_root(n, observer)?),
                ElementNthRoots => answer(element.nth_roots(n, observer)?),
                _ => answer(element.frobenius((n % field().degree()).to_i128().expect("it is small") as i64)),
            }
        }
        ElementNorm => answer(element().norm()),
        ElementTrace => answer(element().trace()),
        ElementMinimalPolynomial => answer(element().minimal_polynomial()),
        ElementMultiplicativeOrder => answer(element().multiplicative_order(observer)?),
        ElementLog => {
            let (target, base, options) =
                read(|tape| (tape.element(&field()), tape.element(&field()), log_options(tape)));
            answer(target.search_log(&base, &options, observer)?.into_result()?);
        }

        PolynomialAdd | PolynomialSub | PolynomialMul | PolynomialDivRem | PolynomialGcd => {
            let [a, b] = &polynomials()?;
            match operation {
                PolynomialAdd => answer(a + b),
                PolynomialSub => answer(a - b),
                PolynomialMul => answer(a.multiply(b)?),
                PolynomialDivRem => answer(a.div_rem(b, observer)?),
                _ => answer(a.gcd(b, observer)?),
            }
        }
        // `other` tells whether there is a modulus.
        PolynomialPow => {
            let (base, modulus, exponent) =
                read(|tape| (tape.polynomial(&field()), tape.polynomial(&field()), tape.integer()));
            answer(base?.pow(exponent, Some(&modulus?).filter(|_| other == 1), observer)?);
        }
        PolynomialEvaluate => {
            answer(read(|tape| tape.polynomial(&field())?.evaluate(tape.element(&field())))?)
        }
        PolynomialDerivative => answer(polynomial()?.derivative()),
        PolynomialMonic => answer(polynomial()?.monic()),
        PolynomialRoots => answer(polynomial()?.roots(observer)?),
        PolynomialFactor => answer(polynomial()?.factor(observer)?),
        PolynomialIsIrreducible => answer(polynomial()?.is_irreducible(observer)?),

        EmbeddingElement => answer(read(|tape| embedding(tape, &field())?.element(tape.element(&field())))?),
        EmbeddingPreimage => answer(read(|tape| {
            let embedding = embedding(tape, &field())?;
            embedding.preimage(tape.element(embedding.target()))
        })?),
        EmbeddingCoordinates => answer(read(|tape| {
            let embedding = embedding(tape, &field())?;
            embedding.coordinates(tape.element(embedding.target()), &tape.element(embedding.target()))
        })?),
        EmbeddingCurve => keep_curve(other, read(|tape| embedding(tape, curve().field()))?.curve(&curve())?),
        EmbeddingPoint => {
            answer(read(|tape| embedding(tape, curve().field())?.point(&tape.point(&curve())))?)
        }
        EmbeddingIsogeny => {
            hand_over(vec![read(|tape| embedding(tape, isogeny().domain().field()))?.isogeny(&isogeny())?])
        }

        CurveRandomPoint => answer(curve().random_point(seed())?),
        CurveInvariants => answer(curve().invariants(observer)?),
        CurveGenerators => answer(curve().generators(seed(), observer)?),
        CurveTorsionBasis => {
            let (n, seed) = read(|tape| (tape.integer(), tape.seed()));
            answer(curve().torsion_basis(n, seed, observer)?.to_vec());
        }
        CurveDivisionPolynomial => answer(curve().division_polynomial(small, observer)?),
        CurveTrace => answer(curve().trace(observer)?),
        CurveOrderOver => answer(curve().order_over(small, observer)?),
        CurveEndomorphismRing => {
            let ring = curve().endomorphism_ring(observer)?;
            answer((ring.discriminant, ring.conductor));
        }
        CurveTwist => answer(curve().twist(&elements::<1>(curve().field())[0])?.ainvs().to_vec()),
        CurveTwists => answer(
            curve().twists(observer)?.iter().skip(1).map(|twist| twist.ainvs().to_vec()).collect::<Vec<_>>(),
        ),
        CurveIsomorphisms => hand_over(curve().isomorphisms(&curve_at(other))?),
        CurveChangeVariables => hand_over(vec![curve().change_variables(elements::<4>(curve().field()))?]),
        // `other` is the model's place among the short, Montgomery's and Edwards's.
        CurveConvert => {
            let model = [Model::Weierstrass, Model::Montgomery, Model::Edwards][other];
            hand_over(vec![model.isomorphism(&curve(), observer)?]);
        }
        CurveMultiplication => hand_over(vec![curve().multiplication(integer())?]),
        CurveFrobenius => hand_over(vec![curve().frobenius(small)?]),
        CurveIsogenyFromPoints => {
            let points: Vec<_> = read(|tape| (0..other).map(|_| tape.point(&curve())).collect());
            hand_over(vec![curve().isogeny_from_points(&points, observer)?]);
        }
        CurveOfMade => keep_curve(slot, STORE.with_borrow(|store| store.made[0].codomain().clone())),

        PointWeilPairing | PointTatePairing | PointAtePairing => {
            let (first, second, order, trace) = pairing();
            answer(match (operation, trace) {
                (_, Some(trace)) => first.ate_pairing(&second, order, trace, observer)?,
                (PointWeilPairing, _) => first.weil_pairing(&second, order, observer)?,
                _ => first.tate_pairing(&second, order, observer)?,
            });
        }
        PointLog => {
            let (target, base, options) =
                read(|tape| (tape.point(&curve()), tape.point(&curve()), log_options(tape)));
            answer(target.search_log(&base, &options, observer)?.into_result()?);
        }
        PointLogInBasis => {
            let ([target, first, second], order) =
                read(|tape| ([(); 3].map(|()| tape.point(&curve())), tape.optional()));
            answer(target.log_in_basis([&first, &second], order.as_ref(), observer)?.map(|[a, b]| (a, b)));
        }
        PointDivisionPoints => {
            let (point, n) = read(|tape| (tape.point(&curve()), tape.integer()));
            answer(point.division_points(n, observer)?);
        }

        IsogenyHold => {
            let isogeny = isogeny();
            STORE.with_borrow_mut(|store| store.held.push(isogeny));
        }
        IsogenyThen => hand_over(vec![held().then(&isogeny())?]),
        IsogenyEquals => answer(held().equals(&isogeny(), observer)?),
        IsogenyNeg => hand_over(vec![isogeny().negated()?]),
        IsogenyDual => hand_over(vec![isogeny().dual(observer)?]),
        IsogenyEndingOn => hand_over(vec![isogeny().ending_on(&curve_at(other))?]),
        IsogenyRationalMaps => {
            let maps = isogeny().rational_maps(observer)?;
            answer(vec![
                maps.x_numerator,
                maps.x_denominator,
                maps.y_numerator,
                maps.y_offset,
                maps.y_denominator,
            ]);
        }
        IsogenyScalingFactor => answer(isogeny().scaling_factor()?),
        IsogenyChangeOfVariables => answer(isogeny().change_of_variables()?.to_vec()),
    }
    Ok(())
}

/// A field's modulus, from the constant term up.
fn modulus(field: &Field) -> Vec<Integer> {
    field
        .generator()
        .minimal_polynomial()
        .coefficients()
        .iter()
        .flat_map(|term| term.coefficients())
        .collect()
}
