//! Private keys of SQIsign. Work on one of version 3.0 takes milliseconds, and stays on the caller's thread.

use std::io::{self, Read, Seek, SeekFrom};

use isoscope_core::Message;
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::error::raise;
use crate::settings;
use crate::work::{self, Progress};

const READ_BYTES: usize = 1 << 18;

#[pyclass(frozen, module = "isoscope._native")]
pub struct SigningKey(isoscope_core::SigningKey);

#[pymethods]
impl SigningKey {
    #[new]
    fn new(py: Python, private: &[u8]) -> PyResult<Self> {
        let engine = settings::engine()?;
        py.detach(|| engine.signing_key(private)).map(Self).map_err(raise)
    }

    #[staticmethod]
    fn generate(py: Python, level: u8) -> PyResult<Self> {
        let engine = settings::engine()?;
        work::run(py, None, move |_| engine.generate_signing_key(level)).map(Self)
    }

    #[staticmethod]
    fn generate_all(py: Python, params: String, count: usize, progress: Progress) -> PyResult<Vec<Self>> {
        let engine = settings::engine()?;
        let keys = match count {
            1 => py.detach(|| engine.generate_signing_keys(&params, 1, &())).map_err(raise),
            _ => work::run(py, progress, move |observer| {
                engine.generate_signing_keys(&params, count, observer)
            }),
        };
        Ok(keys?.into_iter().map(Self).collect())
    }

    fn secret(&self) -> &[u8] {
        self.0.secret().as_bytes()
    }

    fn public_key(&self) -> &[u8] {
        self.0.public_key()
    }

    fn sign(&self, py: Python, file: Py<PyAny>) -> PyResult<Vec<u8>> {
        Ok(py.detach(|| self.0.sign_reader(io::BufReader::with_capacity(READ_BYTES, File(file))))?)
    }

    fn sign_all(
        &self,
        py: Python,
        messages: Vec<Bound<PyBytes>>,
        progress: Progress,
    ) -> PyResult<Vec<Vec<u8>>> {
        let (key, messages) = (
            self.0.clone(),
            messages.iter().map(|message| Message::new(message.as_bytes())).collect::<Vec<_>>(),
        );
        work::run(py, progress, move |observer| key.sign_all(&messages, observer))
    }
}

/// A binary file of Python's. Its exceptions, and Ctrl-C, come back as they are.
struct File(Py<PyAny>);

impl Read for File {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = |py: Python| {
            py.check_signals()?;
            let bytes = self.0.bind(py).call_method1("read", (buffer.len(),))?.cast_into::<PyBytes>()?;
            PyResult::Ok(bytes.as_bytes().read(buffer)?)
        };
        Python::attach(read).map_err(io::Error::other)
    }
}

impl Seek for File {
    fn seek(&mut self, place: SeekFrom) -> io::Result<u64> {
        let arguments = match place {
            SeekFrom::Start(offset) => (offset.cast_signed(), 0),
            SeekFrom::Current(offset) => (offset, 1),
            SeekFrom::End(offset) => (offset, 2),
        };
        Python::attach(|py| self.0.bind(py).call_method1("seek", arguments)?.extract())
            .map_err(io::Error::other::<PyErr>)
    }
}
