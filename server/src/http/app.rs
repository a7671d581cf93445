//! The web app, as `make build` left it in `web/dist`. In a checkout, Cargo alone builds without it.

use axum::Router;
use axum::extract::Path;
use axum::http::header::{ACCEPT_ENCODING, CACHE_CONTROL, CONTENT_ENCODING, CONTENT_TYPE, VARY};
use axum::http::{HeaderMap, StatusCode};
use axum::response::{Html, IntoResponse, Response};
use axum::routing::get;
use rust_embed::Embed;

use super::docs;

#[derive(Embed)]
#[cfg_attr(packaged, folder = "app")]
#[cfg_attr(not(packaged), folder = "../web/dist")]
#[allow_missing = true]
struct Files;

pub fn is_built_in() -> bool {
    Files::get("index.html").is_some()
}

pub fn router() -> Router {
    Router::new().route("/", get(page)).route("/assets/{file}", get(asset))
}

async fn page() -> Response {
    let Some(file) = Files::get("index.html") else { return docs::page().await.into_response() };
    // The app offers to compute on the server only where there is one.
    let html = String::from_utf8_lossy(&file.data).replace(r#"data-host="static""#, r#"data-host="server""#);
    ([(CACHE_CONTROL, "no-cache")], Html(html)).into_response()
}

/// An asset's name holds its hash, and the build leaves a gzipped copy beside it.
async fn asset(Path(name): Path<String>, headers: HeaderMap) -> Result<Response, StatusCode> {
    let plain = Files::get(&format!("assets/{name}")).ok_or(StatusCode::NOT_FOUND)?;
    let accepted = headers.get(ACCEPT_ENCODING).and_then(|value| value.to_str().ok()).unwrap_or_default();
    let takes_gzip = accepted.split(',').any(|coding| coding.trim() == "gzip");
    let packed = Files::get(&format!("assets/{name}.gz")).filter(|_| takes_gzip);
    let headers = [
        (CONTENT_TYPE, plain.metadata.mimetype().to_owned()),
        (CACHE_CONTROL, "public, max-age=31536000, immutable".into()),
        (VARY, "accept-encoding".into()),
    ];
    let encoding = packed.is_some().then_some([(CONTENT_ENCODING, "gzip")]);
    Ok((headers, encoding, packed.unwrap_or(plain).data).into_response())
}
