//! What the workers must know of each kind of request.

use isoscope_core::{
    AddRequest, AuditRequest, BatchAnswer, BatchRequest, CheckOrderRequest, ConvertRequest, CountRequest,
    DescribeRequest, EndomorphismsRequest, Engine, Error, FindRequest, FromKernelRequest, GroupRequest,
    IdealRequest, IsogenousRequest, IsomorphismsRequest, LadderRequest, LiftRequest, LogRequest,
    MultiplyRequest, NeighborsRequest, Observer, OrderRequest, PairingRequest, Request, SearchRequest,
    SignatureBatchRequest, SignatureRequest, SignedMessage, SupersingularRequest, TorsionRequest,
    ValidateRequest, Verdict, VerifyRequest, VolcanoRequest, WalkRequest,
};

use super::passes::Single;
use super::{Estimate, json};
use crate::http::problem::Problem;
use crate::http::report::Metrics;

/// Which queue takes a request that is not short.
#[derive(Clone, Copy)]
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

/// A route's type of request, as a value. The code that handles requests is then compiled once for all routes.
#[derive(Clone, Copy)]
pub struct Kind {
    pub is_open_ended: bool,
    pub(super) subject: Subject,
    pub(super) parse: fn(&Engine, &[u8]) -> Parsed,
}

type Parsed = Result<Box<dyn Job>, Error>;

impl Kind {
    pub fn of<Q: Question>() -> Self {
        let parse = |engine: &Engine, body: &[u8]| Ok(Box::new(engine.parse::<Q>(body)?) as _);
        Self { is_open_ended: Q::IS_OPEN_ENDED, subject: Q::SUBJECT, parse }
    }
}

/// A request of any kind.
pub(super) trait Job: Send {
    fn estimate(&self, engine: &Engine) -> Result<Estimate, Error>;
    fn single(&self) -> Option<Single>;
    /// The answer's JSON, which is all that outlives the job.
    fn answer(&self, engine: &Engine, observer: &dyn Observer, metrics: &Metrics)
    -> Result<Vec<u8>, Problem>;
}

impl<Q: Question> Job for Q {
    fn estimate(&self, engine: &Engine) -> Result<Estimate, Error> {
        Ok(Estimate { time: engine.estimate(self)?, bytes: engine.working_memory(self)? })
    }

    fn single(&self) -> Option<Single> {
        Question::single(self)
    }

    fn answer(
        &self,
        engine: &Engine,
        observer: &dyn Observer,
        metrics: &Metrics,
    ) -> Result<Vec<u8>, Problem> {
        let answer = engine.run_observed(self, observer)?;
        metrics.count_verdicts(Q::verdicts(&answer));
        json(&answer)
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
