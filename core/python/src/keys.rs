//! Public keys, key exchange and signatures. No private key passes through JSON.

use isoscope_core::{
    BatchRequest, Error, ErrorCode, Key, KeyExchange, Message, PrivateKey, SharedKey, SignedMessage,
};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyString};
use zeroize::Zeroizing;

use crate::error::raise;
use crate::settings;
use crate::work::{self, Progress};

type Bytes<'py> = Bound<'py, PyBytes>;

/// A key from bytes or text.
fn key(value: &Bound<PyAny>) -> PyResult<Key> {
    match value.cast::<PyBytes>() {
        Ok(bytes) => Ok(Key::from_bytes(bytes.as_bytes())),
        Err(_) => Ok(value.str()?.to_string_lossy().into_owned().into()),
    }
}

#[pyclass(frozen, module = "isoscope._native")]
pub struct Validator(isoscope_core::Validator);

#[pymethods]
impl Validator {
    /// A validator with the options in the JSON of a batch with no keys.
    #[new]
    fn new(py: Python, request: &str) -> PyResult<Self> {
        let engine = settings::engine()?;
        let options = engine.parse::<BatchRequest>(request.as_bytes()).map_err(raise)?.options();
        work::run(py, None, move |_| engine.validator(&options)).map(Self)
    }

    /// The JSON of each verdict.
    fn check<'py>(
        &self,
        py: Python<'py>,
        keys: Vec<Bound<PyAny>>,
        progress: Progress,
    ) -> PyResult<Vec<Bound<'py, PyString>>> {
        let keys = keys.iter().map(key).collect::<PyResult<Vec<_>>>()?;
        let validator = self.0.clone();
        let verdicts = work::run(py, progress, move |observer| validator.check_observed(&keys, observer))?;
        // Writing a verdict takes as long as testing a point, and most runs of verdicts are alike.
        let texts = verdicts.chunk_by(PartialEq::eq).flat_map(|alike| {
            std::iter::repeat_n(PyString::new(py, &serde_json::json!(alike[0]).to_string()), alike.len())
        });
        Ok(texts.collect())
    }
}

#[pyclass(frozen, module = "isoscope._native")]
pub struct Exchange(KeyExchange);

impl Exchange {
    fn private(&self, bytes: &[u8]) -> PyResult<(KeyExchange, PrivateKey)> {
        Ok((self.0.clone(), self.0.private_key(bytes).map_err(raise)?))
    }
}

#[pymethods]
impl Exchange {
    #[new]
    fn new(params: &str, encoding: &str, strategy: Option<&str>) -> PyResult<Self> {
        let exchange = settings::engine()?
            .exchange(params)
            .and_then(|exchange| exchange.with_encoding(encoding.parse()?));
        match strategy {
            Some(strategy) => exchange.and_then(|exchange| exchange.with_strategy(strategy.parse()?)),
            None => exchange,
        }
        .map(Self)
        .map_err(raise)
    }

    fn private_key_length(&self) -> usize {
        self.0.private_key_length()
    }

    fn public_key_length(&self) -> usize {
        self.0.public_key_length()
    }

    fn generate<'py>(&self, py: Python<'py>) -> PyResult<Bytes<'py>> {
        Ok(PyBytes::new(py, self.0.generate().map_err(raise)?.secret().as_bytes()))
    }

    /// Generates a private key from `stream`, which is called with a length and returns that many bytes.
    fn generate_from<'py>(&self, stream: Bound<'py, PyAny>) -> PyResult<Bytes<'py>> {
        let mut failure = None;
        let private = self.0.generate_from(&mut |buffer| {
            let drawn = stream.call1((buffer.len(),)).and_then(|bytes| Ok(bytes.cast_into::<PyBytes>()?));
            let drawn = drawn.map_err(|error| failure = Some(error)).ok();
            let whole = drawn.filter(|bytes| bytes.as_bytes().len() == buffer.len());
            whole.map(|bytes| buffer.copy_from_slice(bytes.as_bytes())).is_some()
        });
        let private = private.map_err(|error| failure.unwrap_or_else(|| raise(error)))?;
        Ok(PyBytes::new(stream.py(), private.secret().as_bytes()))
    }

    fn check_private_key(&self, private: &[u8]) -> PyResult<()> {
        self.private(private).map(drop)
    }

    fn parse_private_key<'py>(&self, py: Python<'py>, text: &str) -> PyResult<Bytes<'py>> {
        Ok(PyBytes::new(py, self.0.parse_private_key(text).map_err(raise)?.secret().as_bytes()))
    }

    fn public_key(&self, py: Python, private: &[u8]) -> PyResult<Vec<u8>> {
        let (exchange, private) = self.private(private)?;
        work::run(py, None, move |_| exchange.public_key(&private))
    }

    fn derive<'py>(
        &self,
        py: Python<'py>,
        private: &[u8],
        peer: Bound<PyAny>,
        hashed: bool,
    ) -> PyResult<Bytes<'py>> {
        let (exchange, private) = self.private(private)?;
        let peer = key(&peer)?;
        let shared = work::run(py, None, move |_| exchange.derive(&private, &peer))?;
        let secret = if hashed { &shared.hashed() } else { shared.unhashed() };
        Ok(PyBytes::new(py, secret.as_bytes()))
    }

    /// For each key its bytes, or the text of its refusal. Without `hashed`, it blinds them.
    fn act_on_all<'py>(
        &self,
        py: Python<'py>,
        private: &[u8],
        keys: Vec<Bound<PyAny>>,
        hashed: Option<bool>,
    ) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let (exchange, private) = self.private(private)?;
        let keys = keys.iter().map(key).collect::<PyResult<Vec<_>>>()?;
        let results = work::run(py, None, move |observer| {
            let keys = keys.into_iter().take_while(|_| !observer.is_cancelled());
            let bytes = |shared: SharedKey, hashed| {
                let secret = if hashed { &shared.hashed() } else { shared.unhashed() };
                Zeroizing::new(secret.as_bytes().to_vec())
            };
            Ok(match hashed {
                Some(hashed) => exchange
                    .derive_all(&private, keys)
                    .map(|shared| Ok(bytes(shared?, hashed)))
                    .collect::<Vec<_>>(),
                None => {
                    exchange.blind_all(&private, keys).map(|blinded| blinded.map(Zeroizing::new)).collect()
                }
            })
        })?;
        let object = |result: Result<Zeroizing<Vec<u8>>, Error>| match result {
            Ok(bytes) => Ok(PyBytes::new(py, &bytes).into_any()),
            Err(error) if error.code == ErrorCode::InvalidPublicKey => {
                Ok(PyString::new(py, &error.detail).into_any())
            }
            Err(error) => Err(raise(error)),
        };
        results.into_iter().map(object).collect()
    }

    fn blind(&self, py: Python, private: &[u8], public: Bound<PyAny>) -> PyResult<Vec<u8>> {
        let (exchange, private) = self.private(private)?;
        let public = key(&public)?;
        work::run(py, None, move |_| exchange.blind(&private, &public))
    }
}

/// The JSON of each answer.
#[pyfunction]
pub fn verify_signatures(
    py: Python,
    params: Option<&str>,
    items: Vec<(Bound<PyAny>, Bound<PyAny>, Bytes)>,
    progress: Progress,
) -> PyResult<Vec<String>> {
    let verifier = settings::engine()?.signature_verifier(params).map_err(raise)?;
    let signed = |(public_key, signature, message): &(Bound<PyAny>, Bound<PyAny>, Bytes)| {
        Ok(SignedMessage::new(key(public_key)?, key(signature)?, Message::new(message.as_bytes())))
    };
    let items = items.iter().map(signed).collect::<PyResult<Vec<_>>>()?;
    let answers = work::run(py, progress, move |observer| verifier.check_observed(&items, observer))?;
    Ok(answers.iter().map(|answer| serde_json::json!(answer).to_string()).collect())
}
