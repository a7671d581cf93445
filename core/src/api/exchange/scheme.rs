//! What differs between the group action and X25519.

use zeroize::Zeroizing;

use crate::api::{Engine, Key, KeyOptions, mistakes};
use isoscope_algebra::error::{Error, ErrorCode, Result};
use isoscope_algebra::field::Backend;
use isoscope_algebra::random::Random;
use isoscope_algebra::secret::{nonzero, reveal};
use isoscope_algebra::x25519;
use isoscope_csidh::exchange::action;
use isoscope_csidh::exchange::space::KeySpace;
use isoscope_csidh::exchange::strategy::Strategy;
use isoscope_csidh::keys::encoding::Encoding;

pub(super) type Bytes = Zeroizing<Vec<u8>>;

#[derive(Clone, Copy)]
pub(super) enum Scheme {
    Action(&'static KeySpace),
    X25519,
}

/// Where an action starts.
#[derive(Clone, Copy)]
pub(super) enum Start<'a> {
    Base,
    Any(&'a Key),
    /// A peer's key, which must not be the base curve.
    Peer(&'a Key),
}

impl Scheme {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Action(space) => space.name,
            Self::X25519 => crate::api::params::X25519,
        }
    }

    pub(super) fn strategy(self) -> Option<Strategy> {
        if let Self::Action(space) = self { space.strategy } else { None }
    }

    pub(super) fn is(self, other: Self) -> bool {
        (self.name(), self.strategy()) == (other.name(), other.strategy())
    }

    /// The lengths of a private key and of a public key, in bytes.
    pub(super) fn lengths(self) -> [usize; 2] {
        match self {
            Self::Action(space) => [space.private_length(), space.public_length()],
            Self::X25519 => [32; 2],
        }
    }

    pub(super) fn generate(self, random: &mut Random) -> Bytes {
        match self {
            Self::Action(space) => space.generate(random),
            Self::X25519 => {
                let mut bytes = Zeroizing::new(vec![0; 32]);
                random.fill(&mut bytes);
                bytes
            }
        }
    }

    /// One result for each pair, of which there are at most a vector's lanes. A refused key fails only its own.
    pub(super) fn apply(
        self,
        engine: &Engine,
        encoding: Encoding,
        pairs: &[(&[u8], Start)],
    ) -> Result<Vec<Result<Bytes>>> {
        let backend = engine.backend();
        match self {
            Self::Action(space) => among_accepted(action_tasks(engine, space, encoding, pairs)?, |tasks| {
                action::act(backend, space, tasks)
            }),
            Self::X25519 => {
                let tasks = pairs
                    .iter()
                    .map(|&(private, start)| Ok(x25519::Multiplication::clamped(private, abscissa(start)?)));
                let results = among_accepted(tasks.collect(), |tasks| Ok(multiples(backend, tasks)))?;
                Ok(results.into_iter().map(|result| result.and_then(refuse_zero)).collect())
            }
        }
    }
}

impl std::fmt::Debug for Scheme {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.name().fmt(formatter)
    }
}

fn among_accepted<T>(
    tasks: Vec<Result<T>>,
    run: impl Fn(&[T]) -> Result<Vec<Bytes>>,
) -> Result<Vec<Result<Bytes>>> {
    let mut accepted = Vec::with_capacity(tasks.len());
    let outcomes: Vec<_> = tasks.into_iter().map(|task| task.map(|task| accepted.push(task))).collect();
    let mut results = if accepted.is_empty() { Vec::new() } else { run(&accepted)? }.into_iter();
    Ok(outcomes
        .into_iter()
        .map(|outcome| outcome.map(|()| results.next().expect("each task has a result")))
        .collect())
}

fn refused(reason: impl std::fmt::Display, detail: &str) -> Error {
    Error::new(ErrorCode::InvalidPublicKey, format!("the public key is refused ({reason}): {detail}"))
}

pub(super) fn action_tasks(
    engine: &Engine,
    space: &KeySpace,
    encoding: Encoding,
    pairs: &[(&[u8], Start)],
) -> Result<Vec<Result<action::ActionInput>>> {
    let keys = pairs.iter().filter_map(|(_, start)| match *start {
        Start::Base => None,
        Start::Any(key) | Start::Peer(key) => Some(key.clone()),
    });
    // Blinding may start from the base curve.
    let options = KeyOptions { encoding, strict: false, ..KeyOptions::new(space.name) };
    let mut verdicts = engine.validator(&options)?.check(&keys.collect::<Vec<_>>())?.into_iter();
    let task = |&(private, start): &(&[u8], Start)| {
        let (Start::Any(key) | Start::Peer(key)) = start else {
            return Ok(action::ActionInput { exponents: space.exponents(private), start: 0u32.into() });
        };
        let verdict = verdicts.next().expect("each key has a verdict");
        if let Some(reason) = verdict.reason {
            return Err(refused(reason, &verdict.detail.unwrap_or_default()));
        }
        let coefficient =
            encoding.decode(&key.0, space.set).map_err(|_| Error::self_check("a valid key is unreadable"))?;
        if matches!(start, Start::Peer(_)) && coefficient.bits() == 0 {
            return Err(refused(
                "base_curve",
                "the key is 0, so the shared key would be your own public key",
            ));
        }
        Ok(action::ActionInput { exponents: space.exponents(private), start: coefficient })
    };
    Ok(pairs.iter().map(task).collect())
}

fn abscissa(start: Start) -> Result<[u8; 32]> {
    let (Start::Any(key) | Start::Peer(key)) = start else { return Ok(x25519::BASE_POINT) };
    crate::api::x25519::decode(&key.0).map_err(|rejection| {
        let other = mistakes::sets_of_its_length(&key.0, Encoding::default(), x25519::BASE_POINT.len());
        refused(rejection.reason, &(rejection.detail + &other.unwrap_or_default()))
    })
}

fn multiples(backend: Backend, tasks: &[x25519::Multiplication]) -> Vec<Bytes> {
    x25519::multiply(backend, &x25519::CURVE25519, tasks).iter().map(|bytes| bytes.to_vec().into()).collect()
}

fn refuse_zero(bytes: Bytes) -> Result<Bytes> {
    // A clamped scalar kills exactly the points of small order, so this tells of the peer's key alone.
    if reveal(nonzero(bytes.iter().fold(0, |bits, &byte| bits | u32::from(byte)))) {
        return Ok(bytes);
    }
    Err(refused("small_order", "the shared key would be all zeros"))
}
