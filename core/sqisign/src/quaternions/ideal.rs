//! Left ideals of O₀ as modules of rank 2 over Z[i], where they need no Hermite form.

use num_bigint::BigInt;
use num_complex::Complex;
use num_integer::Integer;
use num_traits::{One, Signed, Zero};

use super::{Algebra, Quaternion, minkowski};
use isoscope_algebra::integer::{inverse_vartime, residue};

pub(crate) type Gaussian = Complex<BigInt>;

/// Each choice serves with a chance of about a half.
const CHOICES: u32 = 12;

/// The inverse of a value, in 0..modulus.
pub(crate) fn inverse(value: &BigInt, modulus: &BigInt) -> Option<BigInt> {
    inverse_vartime(&residue(value, modulus.magnitude()), modulus.magnitude()).map(BigInt::from)
}

/// The quotient a/b, with both parts in 0..modulus.
fn quotient(a: &Gaussian, b: &Gaussian, modulus: &BigInt) -> Option<Gaussian> {
    let scale = inverse(&b.norm_sqr(), modulus)?;
    let Gaussian { re, im } = a * b.conj();
    Some(Gaussian::new((re * &scale).mod_floor(modulus), (im * scale).mod_floor(modulus)))
}

impl Quaternion {
    /// (A + Bj)/2, as A and B.
    pub(crate) fn halves(&self) -> [Gaussian; 2] {
        let [a, b, c, d] = self.twice.clone();
        [Gaussian::new(a, b), Gaussian::new(c, d)]
    }

    /// The element's coordinates in the basis 1, (i + j)/2 of O₀ over Z[i].
    pub(crate) fn gaussian_coordinates(&self) -> [Gaussian; 2] {
        let [a, b, c, d] = &self.twice;
        [Gaussian::new((a + d) >> 1, (b - c) >> 1), Gaussian::new(c.clone(), d.clone())]
    }

    /// The element times a Gaussian integer, with the scalar on the left.
    pub(crate) fn turned(&self, scalar: &Gaussian) -> Self {
        let [first, second] = self.halves().map(|half| scalar * half);
        Self { algebra: self.algebra.clone(), twice: [first.re, first.im, second.re, second.im] }
    }
}

/// The ideal with the basis N and x + yi + (i + j)/2. Every ideal that no Gaussian integer divides has such a form.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct InertIdeal {
    pub(crate) norm: BigInt,
    /// x + yi, with both parts in 0..N.
    pub(crate) offset: Gaussian,
}

impl InertIdeal {
    pub(crate) fn generator(&self, algebra: &Algebra) -> Quaternion {
        Quaternion::new(algebra, [self.offset.re.clone(), self.offset.im.clone(), 1.into(), 0.into()])
    }

    /// Whether the numbers are those of an ideal, in their one form.
    pub(crate) fn is_sound(&self, algebra: &Algebra) -> bool {
        let is_reduced = |part: &BigInt| !part.is_negative() && *part < self.norm;
        is_reduced(&self.offset.re)
            && is_reduced(&self.offset.im)
            && self.generator(algebra).norm().is_multiple_of(&self.norm)
    }

    pub(crate) fn ideal(&self, algebra: &Algebra) -> LeftIdeal {
        let basis = [Quaternion::integer(algebra, self.norm.clone()), self.generator(algebra)];
        LeftIdeal { basis, norm: self.norm.clone() }
    }
}

/// An element's norm over the ideal's is its *degree*.
#[derive(Clone, Debug)]
pub(crate) struct LeftIdeal {
    /// The ideal's basis over Z[i].
    pub(crate) basis: [Quaternion; 2],
    pub(crate) norm: BigInt,
}

impl LeftIdeal {
    pub(crate) fn degree(&self, element: &Quaternion) -> BigInt {
        element.norm() / &self.norm
    }

    /// The element with these coefficients of v, iv, w and iw, for the basis v, w.
    pub(crate) fn element(&self, [a, b, c, d]: [i64; 4]) -> Quaternion {
        let term =
            |index: usize, re: i64, im: i64| self.basis[index].turned(&Gaussian::new(re.into(), im.into()));
        &term(0, a, b) + &term(1, c, d)
    }

    /// The degree of an [`element`](Self::element), from its coefficients.
    pub(crate) fn degree_form(&self) -> impl Fn([i64; 4]) -> BigInt + use<> {
        let [v, w] = &self.basis;
        let form =
            [v.norm(), w.norm(), v.dot(w), v.turned(&Gaussian::i()).dot(w)].map(|entry| entry / &self.norm);
        move |[a, b, c, d]| {
            let terms = [a * a + b * b, c * c + d * d, a * c + b * d, b * c - a * d];
            form.iter().zip(terms).map(|(entry, term)| entry * term).sum()
        }
    }

    /// The elements whose `values` are multiples of `norm`. Those must be linear over Z[i], and cut out an ideal of
    /// that norm, which no integer divides and which is prime to this one's.
    pub(crate) fn restrict(
        &self,
        norm: &BigInt,
        values: impl Fn(&Quaternion) -> [Gaussian; 2],
    ) -> Option<Self> {
        let [v, w] = &self.basis;
        let [of_v, of_w] = [v, w].map(values);
        // The values lie on one line, so any combination of the two that reaches a unit has the same kernel.
        let mut choices = (0..CHOICES).flat_map(|sum| (0..=sum).map(move |k| [k, sum - k].map(BigInt::from)));
        choices.find_map(|[k, m]| {
            let [at_v, at_w] = [&of_v, &of_w].map(|[first, second]| first + second * &m);
            let ratio = quotient(&at_w, &(at_v + &at_w * &k), norm)?;
            let pivot = v + &w.times(&k);
            Some(Self { basis: [pivot.times(norm), w + &pivot.turned(&-ratio)], norm: &self.norm * norm })
        })
    }

    /// The part that is in the left ideal with this generator and norm.
    pub(crate) fn meet(&self, generator: &Quaternion, norm: &BigInt) -> Option<Self> {
        let conjugate = generator.conjugate().modulo(norm);
        self.restrict(norm, |element| (element * &conjugate).gaussian_coordinates())
    }

    /// The ideal I for which this is I·(1 − i), or else itself.
    pub(crate) fn without_even_split_part(self) -> Self {
        let factor = Quaternion::new(&self.basis[0].algebra, [1, 1, 0, 0].map(BigInt::from));
        let products = self.basis.each_ref().map(|element| element * &factor);
        match products.iter().any(Quaternion::is_cyclic) {
            true => self,
            false => Self { basis: products.map(|product| product.over(&2.into())), norm: self.norm >> 1 },
        }
    }

    /// The ideal with a reduced basis: a shortest element v, and a shortest w that completes it. The units are those of
    /// SQIsign 3.0: the part of v in Z[i], and then the Hermitian product of v and w, are in the first quadrant.
    pub(crate) fn reduced(&self) -> Option<Self> {
        let algebra = &self.basis[0].algebra;
        let [v, w] = self
            .basis
            .each_ref()
            .map(|element| [element.twice.clone(), element.turned(&Gaussian::i()).twice]);
        let ([v, iv], [w, iw]) = (v, w);
        let [v, others @ ..] = minkowski::reduce([v, iv, w, iw], algebra.weights())
            .map(|twice| Quaternion { algebra: algebra.clone(), twice });
        let v = v.turned(&into_first_quadrant(&v.halves()[0]));
        let [a, b] = &v.halves();
        let completes = |w: &Quaternion| {
            let [c, d] = w.halves();
            (a * d - b * c).norm_sqr() == 4 * &self.norm * &self.norm
        };
        let w = others.into_iter().find(completes)?;
        let [c, d] = w.halves();
        let w = w.turned(&into_first_quadrant(&(a.conj() * c + b.conj() * d * algebra.p())));
        Some(Self { basis: [v, w], norm: self.norm.clone() })
    }

    /// I·conj(by)/N, the ideal of the isogeny that an element stands for. The element's degree must be prime, or one of
    /// its coefficients over Z[i] a unit.
    pub(crate) fn equivalent(&self, by: &Quaternion) -> Option<InertIdeal> {
        let norm = self.degree(by);
        let offset = self.basis.iter().find_map(|element| {
            let [first, second] = (element * &by.conjugate()).over(&self.norm).gaussian_coordinates();
            quotient(&first, &second, &norm).filter(|_| !second.is_zero())
        })?;
        Some(InertIdeal { norm, offset })
    }
}

/// The unit that takes a value there.
fn into_first_quadrant(value: &Gaussian) -> Gaussian {
    match (value.re.is_negative(), value.im.is_negative()) {
        (false, false) => Gaussian::one(),
        (false, true) => Gaussian::i(),
        (true, true) => -Gaussian::one(),
        (true, false) => -Gaussian::i(),
    }
}
