//! The mathematics of Isoscope: validation of public keys on any curve, CSIDH and CTIDH key exchange, X25519, tests of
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
//! The module [`algebra`] has fields, curves, points and isogenies as values.
//!
//! A [`SigningKey`] signs with SQIsign, and a [`SignatureVerifier`] verifies. The feature `deuring` adds `IdealRequest`,
//! for the Deuring correspondence.
//!
//! The code is unaudited. A [`KeyExchange`] runs in constant time, and nothing else does.

#[cfg(doctest)]
#[doc = include_str!("../../docs/rust.md")]
struct Manual;

pub mod algebra;
mod api;

#[cfg(feature = "tools")]
#[doc(hidden)]
pub mod tools;

pub use api::{
    ActAnswer, ActRequest, AddRequest, AuditAnswer, AuditRequest, BatchAnswer, BatchRequest, Certificate,
    CheckOrderAnswer, CheckOrderRequest, Coefficient, ConvertAnswer, ConvertRequest, Cost, CountAnswer,
    CountRequest, Curve, CurveInfo, Demonstration, DescribeAnswer, DescribeRequest, Direction,
    DoliskaniIdentity, EndomorphismsAnswer, EndomorphismsRequest, Engine, Evidence, Factor, Family,
    FindAnswer, FindRequest, FindStep, FromKernelAnswer, FromKernelRequest, GraphVertex, GroupAnswer,
    GroupRequest, Integer, IsogenousAnswer, IsogenousRequest, Isomorphism, IsomorphismsAnswer,
    IsomorphismsRequest, Key, KeyExchange, KeyFormat, KeyOptions, LadderAnswer, LadderExplanation,
    LadderFlow, LadderRequest, LadderStep, LiftAnswer, LiftRequest, Limits, LogAnswer, LogRequest, Message,
    Model, MultiplyRequest, Neighbor, NeighborsAnswer, NeighborsRequest, OrderAnswer, OrderRequest,
    PairingAnswer, PairingKind, PairingRequest, Params, ParamsInfo, PassedPrime, Plot, Point, PointAnswer,
    PointForm, Polynomial, PrivateKey, RationalMaps, Register, Rejection, Request, SearchAnswer,
    SearchRequest, Secret, Shard, SharedKey, SignatureAnswer, SignatureBatchAnswer, SignatureBatchRequest,
    SignatureReason, SignatureRequest, SignatureVerifier, SignedMessage, SigningKey, SupersingularAnswer,
    SupersingularRequest, TorsionAnswer, TorsionRequest, ValidWith, ValidateRequest, Validator, Verdict,
    VerifyAnswer, VerifyRequest, VolcanoAnswer, VolcanoEdge, VolcanoRequest, VolcanoVertex, WalkAnswer,
    WalkRequest, WalkStep, Warning, named_curves, named_params,
};
#[cfg(feature = "deuring")]
pub use api::{IdealAnswer, IdealRequest};
pub use isoscope_algebra::error::{Action, Advice, Error, ErrorCode};
pub use isoscope_algebra::field::Backend;
pub use isoscope_algebra::observer::{Observer, StepKind, TraceStep};
pub use isoscope_algebra::wiping::WipingAllocator;
pub use isoscope_audit::{AuditVerdict, Check, CheckKind, CheckResult, Checks};
pub use isoscope_counting::CountMethod;
pub use isoscope_csidh::exchange::strategy::{Strategy, Style};
pub use isoscope_csidh::keys::Reason;
pub use isoscope_csidh::keys::encoding::Encoding;
pub use isoscope_csidh::keys::params::KeyModel;
pub use isoscope_csidh::supersingular::Method;
pub use isoscope_csidh::supersingular::trail::Ending;
pub use isoscope_group::{LogMethod, LogStop};

/// For our own command line. It is not a stable interface.
#[doc(hidden)]
pub use {
    isoscope_algebra::field::{in_hex, print_polynomial},
    isoscope_group::duration_in_words,
};
