//! Derives the OpenAPI document, and checks the stored one against it.
//!
//! The service sends the stored document, so that a build for use need not compile any schema.

use isoscope_core::*;
use utoipa::OpenApi;
use utoipa::openapi::security::{Http, HttpAuthScheme, SecurityScheme};

use super::problem::Refusals;
use super::routes::{CurveList, ParamsList};
use super::work::Progress;
use super::{docs, status};

#[derive(OpenApi)]
#[openapi(
    info(
        title = "Isoscope",
        description = "Validates CSIDH and CTIDH public keys, counts points on elliptic curves, and finds isogenies. \
                   An invalid key is an answer, with status 200. A body is read as JSON whatever its Content-Type. \
                   With `Accept: text/event-stream`, a POST route sends `progress` events and then one `result` or `error`.",
    ),
    paths(status::info, status::healthz, status::readyz, status::metrics),
    components(schemas(Progress)),
    security((), ("token" = []))
)]
struct Document;

/// utoipa describes a route on a function, whose name becomes the operation's.
macro_rules! operation {
    ($(#[doc = $doc:expr])* POST $name:ident, $path:literal, $tag:literal, $request:ident => $answer:ident, $example:tt) => {
        $(#[doc = $doc])*
        #[utoipa::path(
            post, path = $path, tag = $tag,
            request_body(content = $request, example = json!($example)),
            responses(
                (status = 200, description = "The answer, whether yes or no", content(($answer = "application/json"), (String = "text/event-stream"))),
                Refusals,
            ),
        )]
        #[expect(dead_code, reason = "it only describes a route")]
        fn $name() {}
    };
    ($(#[doc = $doc:expr])* GET $name:ident, $path:literal, $tag:literal, $list:ident: $item:ident = $items:ident, $text:literal) => {
        $(#[doc = $doc])*
        #[utoipa::path(get, path = $path, tag = $tag, responses((status = 200, description = $text, body = $list), Refusals))]
        #[expect(dead_code, reason = "it only describes a route")]
        fn $name() {}
    };
}

for_each_route!(operation);

fn derived() -> serde_json::Value {
    let mut document = Document::openapi();
    macro_rules! merge {
        ($(#[$summary:meta])* $method:ident $name:ident, $($rest:tt)*) => {{
            #[derive(OpenApi)]
            #[openapi(paths($name))]
            struct Part;
            document.merge(Part::openapi());
        }};
    }
    for_each_route!(merge);
    document.info.contact = None;
    let bearer = SecurityScheme::Http(Http::new(HttpAuthScheme::Bearer));
    document.components.get_or_insert_default().add_security_scheme("token", bearer);
    serde_json::json!(document)
}

#[test]
fn the_stored_openapi_document_is_the_derived_one() {
    let derived = derived();
    if std::env::var_os("ISOSCOPE_WRITE_OPENAPI").is_some() {
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/openapi.json");
        return std::fs::write(path, format!("{derived:#}\n")).unwrap();
    }
    let stored: serde_json::Value = serde_json::from_str(docs::OPENAPI).unwrap();
    assert!(stored == derived, "the API has changed: run `make openapi`");
}
