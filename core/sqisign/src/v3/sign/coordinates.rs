//! The basis that a hint names, in terms of the one that the signer knows, through Tate pairings.
//!
//! The pairing is Robert's cubical ladder (ePrint 2024/517). Its final power forgets a factor in F_p, so a conjugate
//! serves as an inverse.

use std::array::from_fn;

use isoscope_algebra::curve::line::XLine;
use isoscope_algebra::curve::montgomery::XPoint;
use isoscope_algebra::field::{Elem, FiniteField, Ring};

use crate::logarithm::logarithms;
use crate::matrix::Matrix;
use crate::v3::basis::{Basis, Seeded};
use crate::v3::canonical::Model;
use crate::v3::hint::{HintedCurve, Seed};
use crate::v3::{ParameterSet, Values};

type Value<'a> = Elem<Values<'a>>;

/// For each of one or two curves and each input, the hinted curve and a matrix modulo 2^bits. The matrix is d times the
/// one that takes the model's points to the hint's basis, where an isogeny of degree d took E₀'s basis to those points.
pub(super) fn of_hinted_bases<'a, const CURVES: usize>(
    f: &'a Values<'a>,
    set: &ParameterSet,
    models: [&Model<'a>; CURVES],
    bits: u32,
) -> Option<[Vec<(HintedCurve, Matrix)>; CURVES]> {
    let hinted = |model: &&Model| -> Option<Vec<_>> {
        model
            .coefficients
            .iter()
            .map(|a| Some(HintedCurve { seed: Seed::first(set.p(), a)?, a: a.clone() }))
            .collect()
    };
    let curves: Vec<_> = models.iter().map(hinted).collect::<Option<_>>()?;
    let hinted = Seeded::new(f, set, &curves.iter().map(Vec::as_slice).collect::<Vec<_>>()).basis(set, bits);
    let known = XPoint::join(f, &models.map(|model| &model.points));
    let known =
        known.pick(f, &(0..3 * CURVES).map(|place| place % CURVES * 3 + place / CURVES).collect::<Vec<_>>());
    let a = f.join(&models.map(|model| &model.a));
    let pairings = pairings(set, &hinted, &a, &known, bits);

    let root = f.single(f.base.load(std::slice::from_ref(&set.signing().pairing)));
    let logarithms =
        logarithms(f, &pairings, &f.square_repeatedly(root, (set.twos - bits).into()), bits, curves[0].len());
    Some(from_fn(|curve| {
        let matrix = |lane: usize| {
            let [with_p, with_q] =
                [0, 2].map(|start| [0, 1].map(|column| &logarithms[(start + column) * CURVES + curve][lane]));
            Matrix::new([0, 1].map(|column| [with_q[column].clone(), -with_p[column]]), bits)
        };
        curves[curve].iter().enumerate().map(|(lane, hinted)| (hinted.clone(), matrix(lane))).collect()
    }))
}

/// The Tate pairings of both points R of the basis, whose order is 2^bits, with P and then with Q. `known` has every P,
/// every Q and then every P − Q, of order 2^f.
fn pairings<'a>(
    set: &ParameterSet,
    basis: &Basis<'a>,
    a: &Value<'a>,
    known: &XPoint<Values<'a>>,
    bits: u32,
) -> Value<'a> {
    let (line, f, curves) = (&basis.line, basis.line.f, a.width());
    let conjugate = |value: &Value<'a>| f.map(value, |value| f.base.frobenius(value));
    let parts = |values: &Value<'a>, parts: &[usize]| {
        f.pick(values, &parts.iter().flat_map(|part| part * curves..(part + 1) * curves).collect::<Vec<_>>())
    };
    let hinted = XPoint::join(f, &[&basis.first, &basis.second, &basis.difference]);
    let inverses = f.invert(&f.mul(&hinted.z, &known.z));
    let hinted_x = f.mul(&f.mul(&hinted.x, &known.z), &inverses);
    let known_x = f.mul(&f.mul(&known.x, &hinted.z), &inverses);

    // The abscissa of U − V is (b + 2·y(U)·y(V))/d.
    let b_and_d = |u: &Value<'a>, v: &Value<'a>| {
        let product = f.mul(u, v);
        let b = f.add(
            &f.mul(&f.add_loose(&product, &f.one()), &f.add_loose(u, v)),
            &f.mul(&f.add_loose(a, a), &product),
        );
        [b, f.square(&f.sub_loose(u, v))]
    };
    // Twice the first point's ordinate, times that of each of the two points.
    let ordinates = |x: &Value<'a>| {
        let [b, d] = b_and_d(&parts(x, &[0]), &parts(x, &[0, 1]));
        let of_difference = f.sub(&f.mul(&parts(x, &[2]), &parts(&d, &[1])), &parts(&b, &[1]));
        f.join(&[&parts(&b, &[0]), &of_difference])
    };
    let [hinted_y, known_y] = [&hinted_x, &known_x].map(ordinates);
    let root = f.map(&f.mul(&parts(&hinted_y, &[0]), &parts(&known_y, &[0])), |square| f.base.sqrt(square).0);
    let (bases, others) = (parts(&hinted_x, &[0, 1]), parts(&known_x, &[0, 0, 1, 1]));
    let [b, d] = b_and_d(&bases, &others);
    let x = f.add(&f.mul(&b, &root), &f.mul(&hinted_y, &parts(&known_y, &[0, 0, 1, 1])));
    let z = f.mul(&d, &root);

    // The addition scales a sum by the abscissa of the difference, so a sum that is divided by it stays so.
    let scale = conjugate(&f.mul(&z, &others));
    let mut sums = XPoint::new(f, f.mul(&x, &scale), f.mul(&z, &scale));
    let mut multiples = XPoint::at(f, bases);
    for _ in 1..bits {
        sums = line.add([&sums.pair, &multiples.pair], &others, None);
        multiples = line.double(&multiples.pair);
    }
    // The last doubling is a translation, or the result would be the pairing's square.
    let [plus, minus] = &multiples.pair;
    let values = f.mul(&f.mul(&sums.determinant(f, &multiples), &others), &conjugate(&f.mul(plus, minus)));
    let of_norm_1 = f.mul(&conjugate(&values), &f.invert(&values));
    f.square_repeatedly(f.pow_vartime(&of_norm_1, &set.cofactor.into()), (set.twos - bits).into())
}
