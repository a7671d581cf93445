//! The requests and answers that every shell shares, and their limits.

mod act;
mod ask;
mod audit;
mod catalogue;
mod certificate;
mod check_order;
mod claimed;
mod convert;
mod cost;
mod count;
mod curve;
mod describe;
mod engine;
mod exchange;
mod explanation;
mod field_size;
mod find;
mod from_kernel;
mod group;
#[cfg(feature = "deuring")]
mod ideal;
mod identity;
mod integer;
mod isogenous;
mod isomorphisms;
mod jobs;
mod json;
mod key;
mod ladder;
mod log;
mod memory;
mod mistakes;
mod named;
mod neighbors;
mod pair;
mod pairing;
mod params;
mod point;
mod point_keys;
mod pointer;
mod points;
mod private_shape;
mod recent;
mod routes;
#[cfg(feature = "openapi")]
mod schema;
mod search;
mod signature;
mod signing;
mod supersingular;
#[cfg(test)]
mod tests;
mod time_limit;
mod validate;
mod validator;
mod verify;
mod volcano;
mod walk;
mod x25519;

pub use act::{ActAnswer, ActRequest};
pub use audit::{AuditAnswer, AuditRequest, Demonstration};
pub use catalogue::{CurveInfo, ParamsInfo, named_curves, named_params};
pub use certificate::Certificate;
pub use check_order::{CheckOrderAnswer, CheckOrderRequest};
pub use convert::{ConvertAnswer, ConvertRequest};
pub use count::{CountAnswer, CountRequest, Factor};
pub use curve::Curve;
pub use describe::{DescribeAnswer, DescribeRequest};
pub use engine::{Engine, Limits, Request};
pub use exchange::{Cost, KeyExchange, KeyFormat, PrivateKey, Secret, SharedKey};
pub use explanation::{DoliskaniIdentity, LadderExplanation, LadderFlow, Plot};
use field_size::FieldSize;
pub use find::{FindAnswer, FindRequest, FindStep};
pub use from_kernel::{FromKernelAnswer, FromKernelRequest, Polynomial, RationalMaps};
pub use group::{
    EndomorphismsAnswer, EndomorphismsRequest, GroupAnswer, GroupRequest, TorsionAnswer, TorsionRequest,
};
#[cfg(feature = "deuring")]
pub use ideal::{IdealAnswer, IdealRequest};
pub use integer::Integer;
pub use isogenous::{Evidence, IsogenousAnswer, IsogenousRequest, PassedPrime};
pub use isomorphisms::{Isomorphism, IsomorphismsAnswer, IsomorphismsRequest};
pub use key::Key;
pub use ladder::{LadderAnswer, LadderRequest, LadderStep, Register};
pub use log::{LogAnswer, LogRequest};
pub use neighbors::{Neighbor, NeighborsAnswer, NeighborsRequest};
pub use pairing::{PairingAnswer, PairingKind, PairingRequest};
pub use params::Params;
pub use point::{Point, PointForm};
pub use points::{
    AddRequest, LiftAnswer, LiftRequest, MultiplyRequest, OrderAnswer, OrderRequest, PointAnswer,
};
pub use search::{Coefficient, Family, Model, Rejection, SearchAnswer, SearchRequest, Shard};
pub use signature::{
    Message, SignatureAnswer, SignatureBatchAnswer, SignatureBatchRequest, SignatureReason, SignatureRequest,
    SignatureVerifier, SignedMessage,
};
pub use signing::SigningKey;
pub use supersingular::{SupersingularAnswer, SupersingularRequest};
pub use validate::{BatchAnswer, BatchRequest, KeyOptions, ValidWith, ValidateRequest, Verdict, Warning};
pub use validator::Validator;
pub use verify::{VerifyAnswer, VerifyRequest};
pub use volcano::{Direction, VolcanoAnswer, VolcanoEdge, VolcanoRequest, VolcanoVertex};
pub use walk::{GraphVertex, WalkAnswer, WalkRequest, WalkStep};
