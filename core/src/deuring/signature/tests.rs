//! Honest signatures, changed ones, and ones that backtrack.

use super::format::{Private, Signature};
use super::*;
use crate::deuring::curves::{Basis, Fp2};
use crate::random::Random;

const MESSAGE: Digest = [7; _];

fn signed<const N: usize>(seed: u64) -> [Vec<u8>; 3] {
    let random = &mut Random::seeded(seed);
    let private = generate::<N>(random).unwrap().to_vec();
    [public_key::<N>(&private).unwrap(), sign::<N>(&private, &MESSAGE, random).unwrap(), private]
}

#[test]
fn a_signature_verifies_for_its_own_message_and_key_alone() {
    fn check<const N: usize>(most_bytes: usize) {
        let [[public, signature, _], [other, ..]] = [1, 2].map(signed::<N>);
        assert!(signature.len() <= most_bytes && verify::<N>(&public, &signature, &MESSAGE).is_ok());
        assert_eq!(verify::<N>(&public, &signature, &[8; _]), Err(Refusal::WrongChallenge));
        assert!(verify::<N>(&other, &signature, &MESSAGE).is_err());
    }
    check::<4>(177);
    check::<6>(264);
    check::<8>(340);
}

#[test]
fn a_key_is_the_curve_of_its_secret_ideal() {
    let [_, _, private] = signed::<4>(3);
    let Private { basis, ideal, .. } = Private::<4>::read(&private).unwrap();
    let [a, _] =
        crate::deuring::ideal_to_curve::<4>(&ideal.generator, &ideal.norm, &mut Random::seeded(4)).unwrap();
    assert!(a == basis.curve.a.parts() && ideal.norm.bits() == 64);
}

#[test]
fn a_change_in_any_byte_is_refused() {
    let [public, signature, private] = signed::<4>(5);
    let changes = |bytes: &[u8]| {
        let flipped = |(index, bit): (usize, u8)| {
            [&bytes[..index], &[bytes[index] ^ bit], &bytes[index + 1..]].concat()
        };
        let flips = (0..bytes.len()).flat_map(|index| [(index, 1), (index, 0x80)]).map(flipped);
        flips
            .chain((0..bytes.len()).map(|length| bytes[..length].to_vec()))
            .chain([[bytes, &[0]].concat()])
            .collect::<Vec<_>>()
    };
    assert!(changes(&signature).iter().all(|signature| verify::<4>(&public, signature, &MESSAGE).is_err()));
    let is_refused = |public: &Vec<u8>| {
        level_of(Kind::Public, public) != Ok(1) || verify::<4>(public, &signature, &MESSAGE).is_err()
    };
    assert!(changes(&public).iter().all(is_refused));
    assert!(changes(&private).iter().all(|private| public_key::<4>(private).is_none()));
}

#[test]
fn a_key_must_be_supersingular_and_in_normal_form() {
    let [public, signature, _] = signed::<4>(6);
    let with =
        |a: Fp2<4>| verify::<4>(&[&public[..6], &a.bytes()].concat(), &signature, &MESSAGE).unwrap_err();
    // Singular, ordinary, and then other forms of supersingular curves.
    assert!([2, 1, 5, 12].iter().all(|&a| with(Fp2::small(a, 0)) == Refusal::NotSupersingular));
    let own = Fp2::from_bytes(&public[6..]).unwrap();
    assert!([-own, Fp2::ZERO, Fp2::small(6, 0)].iter().all(|&a| matches!(with(a), Refusal::MalformedKey(_))));
}

#[test]
fn a_response_that_turns_back_at_any_joint_is_refused_as_not_cyclic() {
    let [public, honest, _] = signed::<4>(7);
    let mut basis = Basis::of(Curve::<4>::new(Fp2::from_bytes(&public[6..]).unwrap())).unwrap();
    for joint in 0..5 {
        let mut signature = Signature::read(Parameters::of(4), &honest).unwrap();
        let block = &signature.response[joint];
        let (back, _) = super::sign::compress(&basis, block).unwrap();
        basis = Basis::of(basis.isogeny(block, &mut []).unwrap().codomain).unwrap();
        // Only its first step is the way back.
        let next = signature.response.get_mut(joint + 1).unwrap_or(&mut signature.dual);
        (next.is_swapped, next.scalar) = (back.is_swapped, (back.scalar & BigInt::from(3)) ^ BigInt::from(2));
        assert_eq!(verify::<4>(&public, &signature.bytes(), &MESSAGE), Err(Refusal::NotCyclic));
    }
}
