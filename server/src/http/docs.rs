//! The OpenAPI document, and a viewer for it that needs no other host.

use std::sync::Arc;

use axum::Router;
use axum::body::Bytes;
use axum::extract::Path;
use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use axum::response::{Html, IntoResponse, Response};
use axum::routing::get;
use utoipa::openapi::OpenApi;
use utoipa_swagger_ui::Config;

pub fn router(document: &OpenApi) -> Router {
    let json = Bytes::from(document.to_json().expect("the document is plain data"));
    Router::new()
        .route("/openapi.json", get(async move || ([(CONTENT_TYPE, "application/json")], json)))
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
