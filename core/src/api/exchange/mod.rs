//! Key exchange. It is no [`Request`](crate::Request), since a private key must never travel as JSON.

mod cost;
mod files;
mod private;
mod scheme;
mod secrets;

use isoscope_algebra::error::At;
#[cfg(feature = "parallel")]
use rayon::prelude::*;

use super::params::unknown_params;
use super::{Engine, Key, Params};
pub use cost::Cost;
pub use files::KeyFormat;
use isoscope_algebra::error::{Error, ErrorCode, Result};
use isoscope_algebra::{threads, x25519};
use isoscope_csidh::exchange::action;
use isoscope_csidh::exchange::space::KeySpace;
use isoscope_csidh::exchange::strategy::Strategy;
use isoscope_csidh::keys::encoding::Encoding;
use scheme::{Bytes, Scheme, Start};
pub use secrets::{PrivateKey, Secret, SharedKey};

/// Enough that threads seldom wait for the slowest pass, and few enough that a stream's first result comes soon.
const PASSES_A_THREAD: usize = 4;
/// A pass of X25519 takes about as long as waking a thread.
const X25519_PASSES_A_THREAD: usize = 64;

/// Key exchange for one parameter set.
///
/// Its time does not depend on a private key, except in [`blind_vartime`](Self::blind_vartime). A peer's key is always
/// validated first. Public keys come out as `montgomery-le`, or for X25519 in the form of RFC 7748.
///
/// ```
/// use isoscope_core::{Engine, Key};
///
/// let exchange = Engine::default().exchange("ctidh-512")?;
/// let (alice, bob) = (exchange.generate()?, exchange.generate()?);
/// let hers = exchange.derive(&alice, &Key::from_bytes(exchange.public_key(&bob)?))?;
/// let his = exchange.derive(&bob, &Key::from_bytes(exchange.public_key(&alice)?))?;
/// assert_eq!(hers.hashed().as_bytes(), his.hashed().as_bytes());
/// # Ok::<(), isoscope_core::Error>(())
/// ```
#[derive(Clone)]
pub struct KeyExchange {
    engine: Engine,
    scheme: Scheme,
    encoding: Encoding,
    /// The only strategy whose private keys are accepted, if one was asked for.
    strategy: Option<Strategy>,
}

impl Engine {
    /// Key exchange for a [named set](crate::named_params) or `x25519`, in any spelling.
    pub fn exchange(&self, params: &str) -> Result<KeyExchange> {
        let is_x25519 = Params::from(params).is_x25519();
        let scheme =
            if is_x25519 { Some(Scheme::X25519) } else { KeySpace::find(params).map(Scheme::Action) };
        let known = || KeySpace::names().collect::<Vec<_>>();
        let scheme = scheme.ok_or_else(|| unknown_params(params, &known(), "or x25519").at("/params"))?;
        Ok(KeyExchange { engine: self.clone(), scheme, encoding: Encoding::default(), strategy: None })
    }

    /// X25519's ladder on any curve y² = x³ + Ax² + x over 2²⁵⁵ − 19, in the same constant time.
    ///
    /// The arguments and the result are little-endian, with the top bit ignored. The scalar is not clamped, nothing is
    /// validated, and infinity gives 0.
    pub fn ladder_25519(&self, a: &[u8; 32], scalar: &[u8; 32], x: &[u8; 32]) -> Secret {
        let task = x25519::Multiplication { scalar: (*scalar).into(), x: *x };
        Secret(x25519::multiply(self.backend(), a, &[task])[0].to_vec().into())
    }
}

impl KeyExchange {
    /// Sets the encoding of peers' public keys. Fails for `x25519`, whose keys have one form.
    pub fn with_encoding(self, encoding: Encoding) -> Result<Self> {
        if matches!(self.scheme, Scheme::X25519) {
            super::x25519::refuse_encoding(encoding)?;
        }
        Ok(Self { encoding, ..self })
    }

    /// Generates and accepts only private keys of this strategy. Fails outside the `crads` and `csurf` sets.
    ///
    /// Without this, a new key has its set's default, and any key acts by the strategy that it names.
    /// Parties need not share a strategy.
    pub fn with_strategy(self, strategy: Strategy) -> Result<Self> {
        let variant = match self.scheme {
            Scheme::Action(space) => space.variant(Some(strategy), space.style),
            Scheme::X25519 => None,
        };
        let space = variant.ok_or_else(|| {
            let detail = format!("{} has no strategies; the crads and csurf sets do", self.scheme.name());
            Error::new(ErrorCode::InvalidRequest, detail).at("/strategy")
        })?;
        Ok(Self { scheme: Scheme::Action(space), strategy: Some(strategy), ..self })
    }

    /// The length of a private key, in bytes.
    pub fn private_key_length(&self) -> usize {
        self.scheme.lengths()[0]
    }

    /// The length of a public key, in bytes. A shared key has the same length, hashed or not.
    pub fn public_key_length(&self) -> usize {
        self.scheme.lengths()[1]
    }

    /// The public key that belongs to a private key.
    pub fn public_key(&self, private: &PrivateKey) -> Result<Vec<u8>> {
        Ok(self.apply_one(private, Start::Base)?.to_vec())
    }

    /// The public keys of many private keys, computed at once, each in a vector lane of its own.
    pub fn public_keys(&self, privates: &[PrivateKey]) -> Result<Vec<Vec<u8>>> {
        let images = self.apply(privates.iter().map(|private| (private, Start::Base)))?;
        images.into_iter().map(|image| Ok(image?.to_vec())).collect()
    }

    /// The key shared with a peer. Fails with [`ErrorCode::InvalidPublicKey`] if the peer's key is invalid or 0, or has
    /// small order.
    pub fn derive(&self, private: &PrivateKey, peer: &Key) -> Result<SharedKey> {
        self.apply_one(private, Start::Peer(peer)).map(|bytes| SharedKey(Secret(bytes)))
    }

    /// The shared keys of many pairs of a private key and a peer's key, computed at once, each in a vector lane of its
    /// own. A refused peer fails only its own pair.
    pub fn derive_batch(&self, pairs: &[(&PrivateKey, &Key)]) -> Result<Vec<Result<SharedKey>>> {
        let images = self.apply(pairs.iter().map(|&(private, peer)| (private, Start::Peer(peer))))?;
        Ok(images.into_iter().map(|image| image.map(|bytes| SharedKey(Secret(bytes)))).collect())
    }

    /// The action of a private key on any valid public key, 0 included. It gives another public key.
    pub fn blind(&self, private: &PrivateKey, key: &Key) -> Result<Vec<u8>> {
        Ok(self.apply_one(private, Start::Any(key))?.to_vec())
    }

    /// The keys that one private key shares with any number of peers, in order. Peers are read as they are needed,
    /// enough to fill the lanes of all threads. A refused peer has an error in its place.
    ///
    /// ```
    /// use isoscope_core::{Engine, ErrorCode, Key};
    ///
    /// let exchange = Engine::default().exchange("ctidh-512")?;
    /// let (own, other) = (exchange.generate()?, exchange.generate()?);
    /// let peers = [Key::from_bytes(exchange.public_key(&other)?), Key::from_bytes([1; 64])];
    /// let codes: Vec<_> = exchange.derive_all(&own, peers).map(|shared| shared.err().map(|error| error.code)).collect();
    /// assert_eq!(codes, [None, Some(ErrorCode::InvalidPublicKey)]);
    /// # Ok::<(), isoscope_core::Error>(())
    /// ```
    pub fn derive_all(
        &self,
        private: &PrivateKey,
        peers: impl IntoIterator<Item = Key>,
    ) -> impl Iterator<Item = Result<SharedKey>> {
        self.stream(private, peers.into_iter(), |key| Start::Peer(key))
            .map(|image| image.map(|bytes| SharedKey(Secret(bytes))))
    }

    /// [`blind`](Self::blind) for any number of keys, as [`derive_all`](Self::derive_all) takes them.
    pub fn blind_all(
        &self,
        private: &PrivateKey,
        keys: impl IntoIterator<Item = Key>,
    ) -> impl Iterator<Item = Result<Vec<u8>>> {
        self.stream(private, keys.into_iter(), |key| Start::Any(key)).map(|image| Ok(image?.to_vec()))
    }

    /// How many keys `derive_all` takes at a time for each thread.
    #[doc(hidden)]
    pub fn keys_a_thread(&self) -> usize {
        self.engine.backend().lanes()
            * if matches!(self.scheme, Scheme::X25519) { X25519_PASSES_A_THREAD } else { PASSES_A_THREAD }
    }

    /// Blinds a key by Algorithm 2 of the CSIDH paper, whose time gives the private key away. It is for study.
    pub fn blind_vartime(&self, private: &PrivateKey, key: &Key) -> Result<Vec<u8>> {
        let Scheme::Action(space) = self.admit(private.params)? else {
            return Err(Error::new(
                ErrorCode::MethodNotApplicable,
                "x25519 has no variable-time algorithm, only its constant-time ladder",
            ));
        };
        let pair = (private.secret.as_bytes(), Start::Any(key));
        let task = scheme::action_tasks(&self.engine, space, self.encoding, &[pair])?.swap_remove(0)?;
        Ok(action::act_vartime(self.engine.backend(), space, task)?.to_vec())
    }

    fn apply_one(&self, private: &PrivateKey, start: Start) -> Result<Bytes> {
        self.admit(private.params)?
            .apply(&self.engine, self.encoding, &[(private.secret.as_bytes(), start)])?
            .swap_remove(0)
    }

    fn stream(
        &self,
        private: &PrivateKey,
        keys: impl Iterator<Item = Key>,
        start: fn(&Key) -> Start,
    ) -> impl Iterator<Item = Result<Bytes>> {
        let mut keys = keys.fuse();
        let chunks = std::iter::from_fn(move || {
            let chunk: Vec<_> = keys.by_ref().take(self.keys_a_thread() * threads::count()).collect();
            let images =
                (!chunk.is_empty()).then(|| self.apply(chunk.iter().map(|key| (private, start(key)))))?;
            Some(images.unwrap_or_else(|error| vec![Err(error); chunk.len()]))
        });
        chunks.flatten()
    }

    fn apply<'k>(
        &self,
        pairs: impl Iterator<Item = (&'k PrivateKey, Start<'k>)>,
    ) -> Result<Vec<Result<Bytes>>> {
        let pairs: Vec<_> = pairs.collect();
        // The keys of a pass share their bounds.
        let alike = pairs.chunk_by(|a, b| a.0.params.is(b.0.params));
        let passes: Vec<_> = alike.flat_map(|pairs| pairs.chunks(self.engine.backend().lanes())).collect();
        let run = |pass: &[(&PrivateKey, Start)]| {
            let pairs: Vec<_> =
                pass.iter().map(|&(private, start)| (private.secret.as_bytes(), start)).collect();
            self.admit(pass[0].0.params)?.apply(&self.engine, self.encoding, &pairs)
        };
        #[cfg(feature = "parallel")]
        let passes: Result<Vec<_>> = match threads::count() {
            1 => passes.into_iter().map(run).collect(),
            _ => passes.into_par_iter().map(run).collect(),
        };
        #[cfg(not(feature = "parallel"))]
        let passes: Result<Vec<_>> = passes.into_iter().map(run).collect();
        Ok(passes?.into_iter().flatten().collect())
    }
}

impl std::fmt::Debug for KeyExchange {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_tuple("KeyExchange").field(&self.scheme.name()).finish()
    }
}
