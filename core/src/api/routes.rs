//! Requests by the path of their HTTP route, for shells that speak only JSON.

use serde_json::json;

use super::*;
use crate::error::{Error, ErrorCode, Result, quoted};
use crate::observer::Observer;

impl Engine {
    /// The JSON answer to a JSON request for a route under `/v1`. The GET routes ignore the request.
    pub fn ask(&self, path: &str, request: &[u8], observer: &dyn Observer) -> Result<String> {
        let answer = match path {
            "/v1/keys/validate" => answer::<ValidateRequest>,
            "/v1/keys/validate-batch" => answer::<BatchRequest>,
            "/v1/curves/supersingular" => answer::<SupersingularRequest>,
            "/v1/curves/count" => answer::<CountRequest>,
            "/v1/curves/check-order" => answer::<CheckOrderRequest>,
            "/v1/curves/isogenous" => answer::<IsogenousRequest>,
            "/v1/curves/neighbors" => answer::<NeighborsRequest>,
            "/v1/certificates/verify" => answer::<VerifyRequest>,
            "/v1/volcano" => answer::<VolcanoRequest>,
            "/v1/volcano/walk" => answer::<WalkRequest>,
            "/v1/ladder" => answer::<LadderRequest>,
            #[cfg(feature = "deuring")]
            "/v1/deuring/ideal-to-curve" => answer::<IdealRequest>,
            #[cfg(feature = "deuring")]
            "/v1/sqisign/verify" => answer::<SignatureRequest>,
            "/v1/params" => return Ok(json!({ "params": named_params() }).to_string()),
            "/v1/curves" => return Ok(json!({ "curves": named_curves() }).to_string()),
            "/v1/info" => {
                return Ok(
                    json!({ "version": env!("CARGO_PKG_VERSION"), "backend": self.backend() }).to_string()
                );
            }
            _ => return Err(Error::new(ErrorCode::NotFound, format!("there is no route {}", quoted(path)))),
        };
        answer(self, request, observer)
    }
}

fn answer<R: Request>(engine: &Engine, request: &[u8], observer: &dyn Observer) -> Result<String> {
    let answer = engine.run_observed(&engine.parse::<R>(request)?, observer)?;
    Ok(serde_json::to_string(&answer).expect("an answer is JSON"))
}
