//! The crate sqisign-rs 0.6.1 gave the expected bytes.

use super::*;
use crate::v3::PARAMETER_SETS;
use crate::v3::tests::{bytes, cases, real_backends};

#[test]
fn seeds_give_the_peers_keys_and_signatures_alone_and_in_a_batch() {
    for (set, backend) in
        PARAMETER_SETS.iter().flat_map(|set| real_backends().map(move |backend| (set, backend)))
    {
        let cases = cases("sqisign-3-answers", set);
        assert!(cases.len() > MOST_ALONE);
        let column = |name: &str| cases.iter().map(|case| bytes(case, name)).collect::<Vec<_>>();
        let seeds = |name: &str| {
            column(name).into_iter().map(|seed| Seed::try_from(seed).unwrap()).collect::<Vec<_>>()
        };
        let (keys, messages, signatures) = (column("private_key"), column("message"), column("signature"));
        let made: Vec<_> =
            generate(set, backend, &seeds("key_seed")).into_iter().map(|key| key.unwrap().to_vec()).collect();
        assert_eq!(made, keys, "{backend}");
        assert!(is_private_key(set, backend, &keys[0]));

        let seeds = seeds("signing_seed");
        for (index, key) in keys.iter().enumerate() {
            // The first goes through a lane of a batch.
            let seeds = if index == 0 && backend.lanes() > 1 { &seeds[..] } else { &seeds[index..=index] };
            let signed =
                sign(set, backend, key, seeds, &mut |_, hash| hash.absorb(&messages[index][..]).is_ok());
            assert!(signed.iter().all(Option::is_some));
            assert_eq!(signed[0].as_ref(), Some(&signatures[index]), "{backend}");
        }
    }
}

/// The matrix is the one part that signing cannot see to be wrong before it verifies.
#[test]
fn a_wrong_key_that_was_never_checked_gives_no_signature() {
    let set = &PARAMETER_SETS[0];
    let mut key = bytes(&cases("sqisign-3-answers", set)[0], "private_key");
    key[265] ^= 1;
    assert_eq!(sign(set, Backend::fastest(), &key, &[[0; _]], &mut |_, _| true), [None]);
}

/// Ideals of a tiny norm are sound, but no chain reaches their curves.
#[test]
fn a_key_with_a_tiny_ideal_is_refused() {
    use crate::quaternions::{Gaussian, InertIdeal};

    let set = &PARAMETER_SETS[0];
    for norm in [0u8, 1, 2, 3, 5, 13, 251] {
        let offsets = (0..=norm).flat_map(|x| (0..=norm).map(move |y| [x, y]));
        let is_sound = |[x, y]: &[u8; 2]| {
            InertIdeal { norm: norm.into(), offset: Gaussian::new((*x).into(), (*y).into()) }
                .is_sound(&set.signing().algebra)
        };
        let [x, y] = offsets.into_iter().find(is_sound).unwrap_or_default();
        let mut key = vec![0; set.private_key_length];
        (key[83], key[124], key[165]) = (norm, x, y);
        assert!(!is_private_key(set, Backend::fastest(), &key), "{norm}");
    }
}
