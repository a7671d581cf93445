//! Random walks over any field.

use super::lanes::walkers::{self, Keyed, PerLane, Registers};
pub use super::lanes::walkers::{Course, KEY_BITS, WALKS_TOGETHER, Walkers};
use super::{Backend, Extension, FiniteField, Ring, Scalars, Value};

/// Runs `job` on the field's quickest walkers.
pub fn with_walkers<T>(
    backend: Backend,
    f: &Extension,
    course: &Course,
    job: impl FnOnce(&mut dyn Walkers) -> T,
) -> T {
    if f.degree() > 1 {
        return job(&mut Registers::new(f, course));
    }
    let (mut job, mut output) = (Some(job), None);
    walkers::with_walkers(backend, f.modulus(), f.kernels(), course, &mut |walkers| {
        output = job.take().map(|job| job(walkers))
    });
    output.expect("the job has run")
}

/// For a degree above 1, where a coordinate may have too few values for a key.
impl Keyed for Extension {
    type Ring = Self;
    type Table = Vec<Value>;
    /// A factor to multiply by, or `None` for a factor of 1.
    type Probe = Option<Value>;

    fn ring(&self) -> &Self {
        self
    }

    fn table(&self, values: &[Value]) -> Vec<Value> {
        values.into()
    }

    fn gather(&self, table: &Vec<Value>, indices: &[u16]) -> Value {
        table[usize::from(indices[0])].clone()
    }

    fn probe(&self, factor: &Value) -> Option<Value> {
        (*factor != self.one()).then(|| factor.clone())
    }

    fn keys(&self, probe: &Option<Value>, a: &Value) -> PerLane<u64> {
        let a = match probe {
            Some(factor) => &self.mul(factor, a),
            None => a,
        };
        [mixed(self.fingerprint(a)).wrapping_sub(mixed(self.fingerprint(&self.neg(a)))); _]
    }

    fn invert(&self, a: &Value) -> Option<Value> {
        (!a.is_zero()).then(|| self.invert_vartime(a))
    }
}

/// A bijection of words in which every bit reaches the highest ones. The factor is 2⁶⁴ over the golden ratio.
#[inline]
pub fn mixed(word: u64) -> u64 {
    (0..2).fold(word, |word, _| (word ^ word >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15))
}

#[cfg(test)]
mod tests {
    use num_bigint::BigUint;

    use super::*;
    use crate::field::Field;
    use crate::integer::primes::is_prime;
    use crate::random::Random;

    /// The chord's formulas hold for any two pairs, and so these need lie on no curve.
    fn check(backend: Backend, p: &BigUint, coordinates: usize) {
        let (field, mut random) = (Field::of_known_prime(p.clone()), Random::seeded(p.bits()));
        let (f, walks) = (field.general(), 2 * WALKS_TOGETHER);
        let mut draw = |count| -> Vec<_> {
            let mut values: Vec<_> = (0..count).map(|_| f.random_element(&mut random)).collect();
            values[count / 2] = f.small(-(count as i64));
            values
        };
        let mut places: Vec<_> = (0..coordinates).map(|_| draw(walks)).collect();
        let (mut jumps, factors): (Vec<_>, _) = ((0..coordinates).map(|_| draw(9)).collect(), draw(3));
        jumps[0][8] = places[0][walks - 3].clone();
        let course = Course { starts: &places.clone(), jumps: &jumps, factors: &factors };
        with_walkers(backend, f, &course, |walkers| {
            assert!(coordinates == 1 || walkers.step(&vec![8; walks]) == Err(vec![walks - 3]), "p = {p}");
            for round in 0..4 {
                let indices: Vec<_> = (0..walks as u16).map(|walk| (3 * walk + round) % 8).collect();
                walkers.step(&indices).unwrap();
                for (walk, &index) in indices.iter().enumerate() {
                    let [x, u] = [&places[0][walk], &jumps[0][usize::from(index)]];
                    if let [_, ys] = &places[..] {
                        let slope = f.mul(
                            &f.sub(&jumps[1][usize::from(index)], &ys[walk]),
                            &f.invert_vartime(&f.sub(u, x)),
                        );
                        let new_x = f.sub(&f.square(&slope), &f.add(x, u));
                        (places[1][walk], places[0][walk]) =
                            (f.sub(&f.mul(&slope, &f.sub(x, &new_x)), &ys[walk]), new_x);
                    } else {
                        places[0][walk] = f.mul(x, u);
                    }
                }
                for (coordinate, values) in places.iter().enumerate() {
                    let (mut keys, factor) = (vec![0; walks], usize::from(round) % 3);
                    walkers.keys(coordinate, factor, &mut keys);
                    for (key, value) in keys.into_iter().zip(values) {
                        let exact =
                            u64::try_from((f.encode(&f.mul(value, &factors[factor])) << 64u32) / p).unwrap();
                        assert!(exact.wrapping_sub(key) < 1 << (64 - KEY_BITS - 2), "{backend}, p = {p}");
                    }
                }
            }
        });
    }

    #[test]
    fn steps_and_keys_are_those_of_the_integers_on_every_back_end_at_the_top_of_each_width() {
        for bits in [23u32, 48, 49, 64, 65, 100, 101, 152, 153, 256, 257, 521, 1200] {
            let p = (1u32..).map(|gap| (BigUint::from(1u32) << bits) - gap).find(is_prime).unwrap();
            Backend::testable().for_each(|backend| {
                [1, 2].into_iter().for_each(|coordinates| check(backend, &p, coordinates))
            });
        }
    }
}
