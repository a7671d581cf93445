//! Requests by the path of their HTTP route, for shells that speak only JSON.

use isoscope_algebra::error::{Error, ErrorCode, Result, quoted};
use isoscope_algebra::observer::Observer;
use serde_json::json;

use super::*;

impl Engine {
    /// The JSON answer to a JSON request for a route under `/v1`. The GET routes ignore the request.
    // It is compiled where it is called, since the program has no use for it.
    #[inline]
    pub fn ask(&self, path: &str, request: &[u8], observer: &dyn Observer) -> Result<String> {
        macro_rules! try_route {
            ($(#[$summary:meta])* POST $name:ident, $path:literal, $tag:literal, $request:ident $($rest:tt)*) => {
                if path == $path {
                    return answer::<$request>(self, request, observer);
                }
            };
            ($(#[$summary:meta])* GET $name:ident, $path:literal, $tag:literal, $list:ident: $item:ident = $items:ident, $text:literal) => {
                if path == $path {
                    return Ok(json!({ stringify!($name): $items() }).to_string());
                }
            };
        }
        crate::for_each_route!(try_route);
        // The service does not have this one, since exponents may be a private key.
        if path == "/v1/keys/act" {
            return answer::<ActRequest>(self, request, observer);
        }
        // Each shell tells of itself, and the service has more to tell.
        if path == "/v1/info" {
            return Ok(json!({ "version": env!("CARGO_PKG_VERSION"), "backend": self.backend() }).to_string());
        }
        Err(Error::new(ErrorCode::NotFound, format!("there is no route {}", quoted(path))))
    }
}

fn answer<R: Request>(engine: &Engine, request: &[u8], observer: &dyn Observer) -> Result<String> {
    let answer = engine.run_observed(&engine.parse::<R>(request)?, observer)?;
    Ok(json::text(&answer))
}
