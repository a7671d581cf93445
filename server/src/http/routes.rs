//! The router, from the core's list of routes.

use std::sync::Arc;

use axum::extract::State;
use axum::routing::{MethodRouter, get, post};
use axum::{Extension, Json, Router};
use isoscope_core::*;
use serde::Serialize;

use super::answer::answer;
use super::work::Kind;
use super::{Service, app, docs, front, status};

pub fn router(service: &Arc<Service>) -> Router {
    let mut router = status::router();
    macro_rules! register {
        ($(#[$summary:meta])* POST $name:ident, $path:literal, $tag:literal, $request:ident $($rest:tt)*) => {
            router = router.route($path, question(Kind::of::<$request>()));
        };
        ($(#[$summary:meta])* GET $name:ident, $path:literal, $tag:literal, $list:ident: $item:ident = $items:ident, $text:literal) => {
            router = router.route($path, get(async || Json($list { $name: $items() })));
        };
    }
    for_each_route!(register);
    let router = router.with_state(Arc::clone(service));
    front::wrap(router.merge(docs::router()).merge(app::router()), service)
}

fn question(kind: Kind) -> MethodRouter<Arc<Service>> {
    post(move |State(service), Extension(client), request| answer(service, kind, client, request))
}

/// The answer of a GET route.
macro_rules! list {
    ($(#[$summary:meta])* POST $($rest:tt)*) => {};
    ($(#[$summary:meta])* GET $name:ident, $path:literal, $tag:literal, $list:ident: $item:ident $($rest:tt)*) => {
        #[derive(Serialize)]
        #[cfg_attr(test, derive(utoipa::ToSchema))]
        pub struct $list {
            $name: Vec<$item>,
        }
    };
}

for_each_route!(list);
