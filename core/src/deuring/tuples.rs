//! Connecting tuples: E₀, and other curves with a small endomorphism, for steps that end too near E₀.

use std::any::Any;
use std::sync::OnceLock;

use num_bigint::{BigInt, BigUint};
use serde::{Deserialize, Serialize};

use super::curves::{Basis, Curve, Fp2, Line};
use super::matrix::Matrix;
use super::parameters::Parameters;
use super::quaternions::Quaternion;

/// A curve that has the endomorphism √−d, and an isogeny to it from E₀.
pub(super) struct Tuple<const N: usize> {
    pub(super) d: u32,
    /// The isogeny's degree, 1 or a prime.
    pub(super) norm: BigInt,
    /// norm·√−d, which is in O₀ and with `norm` generates the isogeny's ideal.
    pub(super) sigma: Quaternion,
    pub(super) basis: Basis<N>,
    pub(super) torsion: Matrix<N>,
    pub(super) roots: [Fp2<N>; 3],
}

/// A row of `data/tuples.json`. Integers are decimal, and A is the hex of its bytes.
#[derive(Deserialize, Serialize)]
pub(super) struct Stored {
    pub(super) level: u8,
    pub(super) d: u32,
    pub(super) norm: String,
    pub(super) sigma: [String; 4],
    pub(super) a: String,
    pub(super) torsion: [[String; 2]; 2],
}

pub(super) const STORED: &str = include_str!("../../data/tuples.json");

impl<const N: usize> Tuple<N> {
    /// E₀ first, and then by rising d.
    pub(super) fn all() -> &'static [Self] {
        static LEVELS: [OnceLock<Box<dyn Any + Send + Sync>>; 6] = [const { OnceLock::new() }; _];
        let level = Parameters::of(N).level;
        let tuples = LEVELS[usize::from(level)].get_or_init(|| {
            let rows: Vec<Stored> = serde_json::from_str(STORED).expect("the tuples are well formed");
            let stored = rows.iter().filter(|row| row.level == level).map(Self::read);
            Box::new(
                [Self::base()]
                    .into_iter()
                    .chain(stored)
                    .collect::<Option<Vec<_>>>()
                    .expect("the tuples are sound"),
            )
        });
        tuples.downcast_ref::<Vec<Self>>().expect("a level has one size")
    }

    fn read(row: &Stored) -> Option<Self> {
        let integer = |text: &String| text.parse::<BigInt>().expect("it is decimal");
        let curve = Curve::new(Fp2::from_bytes(&hex::decode(&row.a).ok()?)?);
        Some(Self {
            d: row.d,
            norm: integer(&row.norm),
            sigma: Quaternion::new(Parameters::of(N).p(), row.sigma.each_ref().map(integer)),
            basis: Basis::of(curve)?,
            torsion: Matrix(row.torsion.each_ref().map(|column| column.each_ref().map(integer))),
            roots: Curve::roots(curve.a)?,
        })
    }

    /// E₀: y² = x³ + x, where i is (−x, iy) and j is Frobenius. Its basis is P over F_p, and (i + j)P/2.
    ///
    /// A half H of P is over F_p⁴, but (1 + i)H has the abscissa −is/2 with s = 2x + 2√(x² + 1). And
    /// jH − H is (i, 0) or (−i, 0), as ((s + 2)/(s − 2))^((p + 1)/2) is −i or i.
    pub(super) fn base() -> Option<Self> {
        let (parameters, curve, one) = (Parameters::of(N), Curve::new(Fp2::ZERO), Fp2::ONE);
        let is_real_square = |value: Fp2<N>| value.square_root().is_some_and(|root| root == root.conjugate());
        // E₀(F_p) is cyclic, and its doubles have square abscissas.
        let x =
            (2..).map(|x| Fp2::small(x, 0)).find(|&x| !is_real_square(x) && is_real_square(x * x * x + x))?;
        let x =
            Line::abscissas(&[curve.line(&curve.sum([(&parameters.cofactor.into(), &curve.lift(x)?)]))])?[0];

        let half_s = x + (x * x + one).square_root()?;
        let character = ((half_s + one) * (half_s - one).inverse())
            .power(&(BigUint::from(parameters.cofactor) << (parameters.twos() - 1)));
        let image = Line::at(-half_s.times_i()).translated(&Line::at(-character));
        let (p, q) = (curve.lift(x)?, curve.lift(Line::abscissas(&[image])?[0])?);
        // 2Q − P must be iP.
        let sign_is_right = |basis: &Basis<N>| {
            curve.line(&curve.add(&curve.point(&basis.points[1]).doubled(1), &p.negated())).is(&Line::at(-x))
        };
        let basis =
            [q, q.negated()].into_iter().map(|q| Basis { curve, points: [p, q] }).find(sign_is_right)?;
        let identity = Matrix::of(&Quaternion::integer(parameters.p(), 1.into()));
        let sigma = Quaternion::unit(parameters.p(), 1);
        Some(Self { d: 1, norm: 1.into(), sigma, basis, torsion: identity, roots: Curve::roots(curve.a)? })
    }
}
