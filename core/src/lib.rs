//! The mathematics of Isoscope: CSIDH and CTIDH key validation and tests of supersingularity, on
//! field arithmetic that picks AVX-512, AVX2 or portable code at run time.
//!
//! An [`Engine`] answers requests, which have the same shapes as those of the HTTP API.
//!
//! ```
//! use isoscope_core::{Curve, Encoding, Engine, Reason, SupersingularRequest, ValidateRequest};
//!
//! let engine = Engine::default();
//!
//! let mut request = ValidateRequest::new("csidh-512", "6");
//! request.encoding = Encoding::Integer;
//! assert!(engine.run(&request)?.valid);
//!
//! request.key = "7".into();
//! assert_eq!(engine.run(&request)?.reason, Some(Reason::Ordinary));
//!
//! let curve = Curve::weierstrass("2^127 - 1", 1, 0);
//! assert!(engine.run(&SupersingularRequest::new(curve))?.supersingular);
//! # Ok::<(), isoscope_core::Error>(())
//! ```
//!
//! The code is unaudited. It handles public data only, and is not checked for constant time.

// Each module uses only those above it.
mod error;

mod names;
mod observer;
mod random;

mod integer;

mod field;

mod poly;

mod curve;

mod supersingular;

mod keys;

mod api;

#[cfg(feature = "measure")]
#[doc(hidden)]
pub mod measure;
#[cfg(test)]
mod testing;

pub use api::{
    BatchAnswer, BatchRequest, Certificate, Curve, CurveInfo, Engine, Integer, Key, KeyOptions, Limits,
    Params, ParamsInfo, Request, SupersingularAnswer, SupersingularRequest, ValidateRequest, Validator,
    Verdict, VerifyAnswer, VerifyRequest, Warning, named_curves, named_params,
};
pub use error::{Error, ErrorCode};
pub use field::Backend;
pub use keys::Reason;
pub use keys::encoding::Encoding;
pub use keys::params::KeyModel;
pub use observer::Observer;
pub use supersingular::Method;
