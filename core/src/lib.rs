//! The mathematics of Isoscope: CSIDH and CTIDH key validation and exchange, X25519, tests of
//! supersingularity, point counting and isogenies, on arithmetic that picks AVX-512, AVX2 or portable
//! code at run time.
//!
//! An [`Engine`] answers requests, which have the same shapes as those of the HTTP API.
//!
//! ```
//! use isoscope_core::{CountRequest, Curve, Encoding, Engine, Reason, SupersingularRequest, ValidateRequest};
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
//!
//! let count = engine.run(&CountRequest::new(Curve::weierstrass(617, 347, 76)))?;
//! assert_eq!(count.order.to_string(), "654");
//! # Ok::<(), isoscope_core::Error>(())
//! ```
//!
//! The feature `deuring` adds `IdealRequest`, for the Deuring correspondence, and `SigningKey` and
//! `SignatureRequest`, for a research variant of SQIsign.
//!
//! The code is unaudited. A [`KeyExchange`] runs in constant time, and nothing else does.

// Only x86-64 has the back ends with four lanes or a split multiplier.
#![cfg_attr(not(target_arch = "x86_64"), allow(dead_code, unused_variables))]

// Each module uses only those above it.
mod error;

mod certainty;
mod names;
mod observer;
mod random;
mod secret;
mod threads;
mod unroll;

mod integer;

mod field;

mod poly;

mod curve;

mod isogeny;

mod supersingular;

mod count;

mod keys;

mod exchange;

#[cfg(feature = "deuring")]
mod deuring;

mod api;

#[cfg(test)]
mod testing;
#[cfg(feature = "tools")]
#[doc(hidden)]
pub mod tools;

pub use api::{
    BatchAnswer, BatchRequest, Certificate, CheckOrderAnswer, CheckOrderRequest, Cost, CountAnswer,
    CountRequest, Curve, CurveInfo, Direction, DoliskaniIdentity, Engine, Evidence, Factor, GraphVertex,
    Integer, IsogenousAnswer, IsogenousRequest, Key, KeyExchange, KeyOptions, LadderAnswer,
    LadderExplanation, LadderFlow, LadderRequest, LadderStep, Limits, Neighbor, NeighborsAnswer,
    NeighborsRequest, Params, ParamsInfo, PassedPrime, Plot, PrivateKey, Register, Request, Secret,
    SharedKey, SupersingularAnswer, SupersingularRequest, ValidateRequest, Validator, Verdict, VerifyAnswer,
    VerifyRequest, VolcanoAnswer, VolcanoEdge, VolcanoRequest, VolcanoVertex, WalkAnswer, WalkRequest,
    WalkStep, Warning, named_curves, named_params,
};
#[cfg(feature = "deuring")]
pub use api::{
    IdealAnswer, IdealRequest, Message, SignatureAnswer, SignatureReason, SignatureRequest, SigningKey,
};
pub use count::CountMethod;
pub use error::{Error, ErrorCode};
pub use exchange::strategy::{Strategy, Style};
pub use field::Backend;
pub use keys::Reason;
pub use keys::encoding::Encoding;
pub use keys::params::KeyModel;
pub use observer::{Observer, StepKind, TraceStep};
pub use supersingular::Method;
pub use supersingular::trail::Ending;
