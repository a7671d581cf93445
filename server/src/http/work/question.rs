//! What the workers must know of each kind of request.

use isoscope_core::{
    AddRequest, AuditRequest, BatchAnswer, BatchRequest, CheckOrderRequest, ConvertRequest, CountRequest,
    DescribeRequest, EndomorphismsRequest, FindRequest, FromKernelRequest, GroupRequest, IdealRequest,
    IsogenousRequest, IsomorphismsRequest, LadderRequest, LiftRequest, LogRequest, MultiplyRequest,
    NeighborsRequest, OrderRequest, PairingRequest, Request, SearchRequest, SignatureBatchRequest,
    SignatureRequest, SignedMessage, SupersingularRequest, TorsionRequest, ValidateRequest, Verdict,
    VerifyRequest, VolcanoRequest, WalkRequest,
};

use super::passes::Single;

/// Which queue takes a request that is not short.
pub enum Subject {
    /// Work for one thread.
    Key,
    Batch,
    Curve,
}

pub trait Question: Request + Send + 'static {
    const SUBJECT: Subject = Subject::Curve;
    /// Whether it may use all the time there is, and answers with what it has when it is stopped.
    const IS_OPEN_ENDED: bool = false;

    /// If it can share a vector pass with others.
    fn single(&self) -> Option<Single> {
        None
    }

    fn verdicts(_: &Self::Answer) -> &[Verdict] {
        &[]
    }
}

impl Question for ValidateRequest {
    const SUBJECT: Subject = Subject::Key;

    fn single(&self) -> Option<Single> {
        Some(Single::Key(self.options(), self.key.clone()))
    }

    fn verdicts(verdict: &Verdict) -> &[Verdict] {
        std::slice::from_ref(verdict)
    }
}

impl Question for BatchRequest {
    const SUBJECT: Subject = Subject::Batch;

    fn verdicts(answer: &BatchAnswer) -> &[Verdict] {
        &answer.results
    }
}

impl Question for VerifyRequest {
    const SUBJECT: Subject = Subject::Key;
}

impl Question for SignatureBatchRequest {
    const SUBJECT: Subject = Subject::Batch;
}

impl Question for SignatureRequest {
    const SUBJECT: Subject = Subject::Key;

    /// A request that names no set runs by itself.
    fn single(&self) -> Option<Single> {
        let item = SignedMessage::new(self.public_key.clone(), self.signature.clone(), self.message.clone());
        Some(Single::Signature(self.params.clone()?, item))
    }
}

impl Question for AuditRequest {
    const IS_OPEN_ENDED: bool = true;
}

impl Question for LogRequest {
    const IS_OPEN_ENDED: bool = true;
}

impl Question for SearchRequest {
    const IS_OPEN_ENDED: bool = true;
}

impl Question for FindRequest {
    const IS_OPEN_ENDED: bool = true;
}

impl Question for AddRequest {}
impl Question for ConvertRequest {}
impl Question for FromKernelRequest {}
impl Question for LiftRequest {}
impl Question for MultiplyRequest {}
impl Question for OrderRequest {}
impl Question for CheckOrderRequest {}
impl Question for CountRequest {}
impl Question for DescribeRequest {}
impl Question for EndomorphismsRequest {}
impl Question for GroupRequest {}
impl Question for IdealRequest {}
impl Question for IsomorphismsRequest {}
impl Question for PairingRequest {}
impl Question for TorsionRequest {}
impl Question for IsogenousRequest {}
impl Question for LadderRequest {}
impl Question for NeighborsRequest {}
impl Question for SupersingularRequest {}
impl Question for VolcanoRequest {}
impl Question for WalkRequest {}
