//! The OpenAPI document, and a viewer for it that needs no other host.

use std::sync::Arc;

use axum::Router;
use axum::extract::Path;
use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use axum::response::{Html, IntoResponse, Response};
use axum::routing::get;
use utoipa_swagger_ui::Config;

#[cfg(not(packaged))]
pub const OPENAPI: &str = include_str!("../../../docs/openapi.json");
/// Cargo packs the file behind this link. A checkout on Windows would hold only the link's text.
#[cfg(packaged)]
pub const OPENAPI: &str = include_str!("../../openapi.json");

pub fn router() -> Router {
    Router::new()
        .route("/openapi.json", get(async || ([(CONTENT_TYPE, "application/json")], OPENAPI)))
        .route("/docs", get(page))
        .route("/docs/", get(page))
        .route("/docs/{file}", get(asset))
}

pub async fn page() -> Html<&'static str> {
    Html(include_str!("docs.html"))
}

async fn asset(Path(name): Path<String>) -> Response {
    // Swagger UI would otherwise ask a public validator for a badge.
    let config =
        Config::from("/openapi.json").validator_url("none").use_base_layout().try_it_out_enabled(true);
    match utoipa_swagger_ui::serve(&name, Arc::new(config)) {
        Ok(Some(file)) => ([(CONTENT_TYPE, file.content_type)], file.bytes).into_response(),
        _ => StatusCode::NOT_FOUND.into_response(),
    }
}
