use super::*;
use crate::{Key, SignedMessage};

const PARAMS: &str = "SQIsign_p324_3";

fn are_valid(key: &SigningKey, messages: &[Message], signatures: &[Vec<u8>]) -> bool {
    let item = |(message, signature): (&Message, &Vec<u8>)| {
        SignedMessage::new(
            Key::from_bytes(key.public_key()),
            Key::from_bytes(&signature[..]),
            message.clone(),
        )
    };
    let items: Vec<_> = messages.iter().zip(signatures).map(item).collect();
    let answers = Engine::default().signature_verifier(None).unwrap().check(&items).unwrap();
    answers.len() == messages.len()
        && answers.iter().all(|answer| answer.valid && answer.params.as_deref() == key.params())
}

#[test]
fn a_batch_of_keys_and_one_of_messages_keep_their_order() {
    let keys = Engine::default().generate_signing_keys(PARAMS, 11, &()).unwrap();
    assert!(keys.len() == 11 && keys.windows(2).all(|pair| pair[0].public_key() != pair[1].public_key()));
    let key = SigningKey::from_bytes(keys[9].secret().as_bytes()).unwrap();
    let messages: Vec<_> = (0..11).map(|length| Message::new(&vec![7; length])).collect();
    let mut signatures = key.sign_all(&messages, &()).unwrap();
    assert!(are_valid(&keys[9], &messages, &signatures));
    signatures.swap(0, 1);
    assert!(!are_valid(&key, &messages, &signatures));
    assert_eq!(key.sign_all(&[], &()).unwrap(), Vec::<Vec<u8>>::new());
}

#[test]
fn a_generator_that_repeats_itself_never_repeats_a_commitment_for_another_challenge() {
    let set = find(PARAMS).unwrap();
    let keys = Engine::default().generate_signing_keys(PARAMS, 2, &()).unwrap();
    let signed = |key: &SigningKey, message: &[u8], seed| {
        let signature =
            hedge::sign(set, key, &mut [Cursor::new(message)], &mut Random::seeded(seed)).unwrap().remove(0);
        let commitment = v3::commitments(set, key.backend, &[[key.public_key(), &signature]]).remove(0);
        (commitment.ok().unwrap().curve().to_vec(), signature)
    };
    let first = signed(&keys[0], b"one", 0);
    assert_eq!(signed(&keys[0], b"one", 0), first);
    for other in [signed(&keys[0], b"two", 0), signed(&keys[1], b"one", 0), signed(&keys[0], b"one", 1)] {
        assert_ne!(other.0, first.0);
    }
}

#[test]
fn a_message_that_changes_between_its_two_readings_is_not_signed() {
    struct Changing(Cursor<Vec<u8>>);

    impl Read for Changing {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            self.0.read(buffer)
        }
    }

    impl Seek for Changing {
        fn seek(&mut self, place: io::SeekFrom) -> io::Result<u64> {
            self.0.get_mut()[0] += 1;
            self.0.seek(place)
        }
    }

    let key = SigningKey::generate_for(PARAMS).unwrap();
    let failure = key.sign_reader(Changing(Cursor::new(vec![0; 100]))).unwrap_err();
    assert!(failure.to_string().contains("changed"));

    let mut rest = Cursor::new(b"header, body");
    rest.set_position(8);
    assert!(are_valid(&key, &[Message::new(b"body")], &[key.sign_reader(rest).unwrap()]));
}

#[test]
fn a_key_with_any_byte_changed_is_refused() {
    let key = SigningKey::generate_for(PARAMS).unwrap();
    let (bytes, random) = (key.secret().as_bytes(), &mut Random::seeded(28));
    SigningKey::from_bytes(bytes).unwrap();
    for index in 0..bytes.len() {
        let mut damaged = bytes.to_vec();
        damaged[index] ^= 1 << (random.word() % 8);
        assert_eq!(
            SigningKey::from_bytes(&damaged).unwrap_err().code,
            ErrorCode::InvalidPrivateKey,
            "byte {index}"
        );
    }
    let other = SigningKey::generate_for(PARAMS).unwrap();
    let mistakes = [
        ([other.public_key(), &bytes[83..]].concat(), "damaged"),
        (vec![0; 270], "damaged"),
        (key.public_key().to_vec(), "public key of SQIsign_p324_3"),
        (bytes[..269].to_vec(), "269 bytes"),
    ];
    for (bytes, words) in mistakes {
        assert!(SigningKey::from_bytes(&bytes).unwrap_err().detail.contains(words), "{words}");
    }
}
