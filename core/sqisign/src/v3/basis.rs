//! The bases of 2-power torsion that signer and verifier both derive from a hint.

use isoscope_algebra::curve::ladder::{double_repeatedly, ladder_vartime};
use isoscope_algebra::curve::montgomery::{MontgomeryLine, XPoint, a24};
use isoscope_algebra::field::lanes::fp2::Coordinates;
use isoscope_algebra::field::{Elem, FiniteField, Mask, Ring};
use isoscope_algebra::integer::residue;

use super::hint::{HintedCurve, Seed};
use super::{Line, ParameterSet, Points, UNWATCHED, Values};

/// One or two curves for each input, and on each the points P and Q of a hint.
pub(super) struct Seeded<'a> {
    pub(super) line: Line<'a>,
    a: Elem<Values<'a>>,
    /// Every P, and then every Q.
    pub(super) points: Points<'a>,
    /// For each curve, the inputs where A = 0.
    pub(super) is_fixed: Vec<Mask>,
}

/// Each has a value for each curve.
pub(super) struct Basis<'a> {
    pub(super) line: Line<'a>,
    pub(super) first: Points<'a>,
    pub(super) second: Points<'a>,
    pub(super) difference: Points<'a>,
}

impl Seed {
    /// The Gaussian integers m, n and z for which P is (mA : z) and Q is (nA : z).
    fn factors(self) -> [[i64; 2]; 3] {
        match self {
            Self::Multiple(h) => [[h.into(), 0], [-1 - i64::from(h), 0], [1, 0]],
            Self::Fraction(h) => [[-1, 0], [0, -i64::from(h)], [1, h.into()]],
            Self::Fixed => [[0; 2]; 3],
        }
    }
}

impl<'a> Seeded<'a> {
    /// Each of `curves` has an entry for each input.
    pub(super) fn new(f: &'a Values<'a>, set: &ParameterSet, curves: &[&[HintedCurve]]) -> Self {
        let load = |inputs: &[HintedCurve], value: &dyn Fn(&HintedCurve) -> Coordinates| {
            f.base.load(&inputs.iter().map(value).collect::<Vec<_>>())
        };
        let factors = |which: [usize; 2]| {
            let each = which.into_iter().flat_map(|index| curves.iter().map(move |inputs| (index, inputs)));
            f.of(each.map(|(index, inputs)| {
                load(inputs, &|curve| curve.seed.factors()[index].map(|part| residue(&part.into(), set.p())))
            }))
        };
        let a = f.of(curves.iter().map(|inputs| load(inputs, &|curve| curve.a.clone())));
        let is_fixed =
            |inputs: &&[HintedCurve]| Mask::from_fn(inputs.len(), |lane| inputs[lane].seed == Seed::Fixed);
        Self {
            line: MontgomeryLine::new(f, f.map(&a, |a| a24(f.base, a))),
            points: XPoint::new(f, f.mul(&a, &factors([0, 1])), factors([2, 2])),
            a,
            is_fixed: curves.iter().map(is_fixed).collect(),
        }
    }

    /// The multiples of P and Q that should have order 2^bits.
    pub(super) fn torsion(&self, set: &ParameterSet, bits: u32) -> Points<'a> {
        let f = self.line.f;
        let XPoint { x, z, .. } = &self.points;
        let mut points = ladder_vartime(&self.line, x, Some(z), &set.cofactor.into(), &()).expect(UNWATCHED);
        if self.is_fixed.iter().any(|inputs| !inputs.is_empty()) {
            let masks = self.is_fixed.repeat(2);
            let fixed = set.fixed_basis().map(|x| f.base.load(&[x]));
            let fixed = f.of(fixed.into_iter().flat_map(|x| vec![x; self.is_fixed.len()]));
            let x = f.select_each(&masks, &fixed, &points.x);
            points = XPoint::new(f, x, f.select_each(&masks, &f.one(), &points.z));
        }
        double_repeatedly(&self.line, points, (set.twos - bits).into(), &()).expect(UNWATCHED)
    }

    /// The basis (P, R), where R is one of P ± Q, so that their difference is Q. On A = 0 it is (P, Q).
    pub(super) fn basis(self, set: &ParameterSet, bits: u32) -> Basis<'a> {
        let f = self.line.f;
        let points = self.torsion(set, bits);
        let places: Vec<_> = (0..points.x.width()).collect();
        let (of_p, of_q) = places.split_at(places.len() / 2);
        let p = points.pick(f, of_p);
        let q = points.pick(f, of_q);
        let r = self.chosen_difference(&p, &q);
        let select = |on_fixed: &Points<'a>, other: &Points<'a>| {
            let x = f.select_each(&self.is_fixed, &on_fixed.x, &other.x);
            XPoint::new(f, x, f.select_each(&self.is_fixed, &on_fixed.z, &other.z))
        };
        Basis { second: select(&q, &r), difference: select(&r, &q), first: p, line: self.line }
    }

    /// The abscissas of P ± Q are the roots of B_zz·x² − 2B_xz·x + B_xx (Renes and Smith, ePrint 2017/518,
    /// Proposition 3). Once B_zz is made real, the choice of root does not depend on how P and Q are scaled.
    fn chosen_difference(&self, p: &Points<'a>, q: &Points<'a>) -> Points<'a> {
        let f = self.line.f;
        let xx = f.mul(&p.x, &q.x);
        let zz = f.mul(&p.z, &q.z);
        let xz = f.mul(&p.x, &q.z);
        let zx = f.mul(&p.z, &q.x);
        let b_xx = f.square(&f.sub_loose(&xx, &zz));
        let b_zz = f.square(&f.sub_loose(&xz, &zx));
        let of_a = f.mul(&f.add_loose(&self.a, &self.a), &f.mul(&xz, &zx));
        let b_xz = f.add(&f.mul(&f.add_loose(&xx, &zz), &f.add_loose(&xz, &zx)), &of_a);

        let scale = f.map(&b_zz, |value| f.base.frobenius(value));
        let [b_xx, b_xz, b_zz] = [b_xx, b_xz, b_zz].map(|value| f.mul(&value, &scale));
        let discriminant = f.sub(&f.square(&b_xz), &f.mul(&b_xx, &b_zz));
        let root = f.map(&discriminant, |value| f.base.sqrt(value).0);
        XPoint::new(f, f.sub(&b_xz, &root), b_zz)
    }
}
