//! Shared passes, the bounds on connections and memory, and slow clients.

use std::time::Duration;

use serde_json::json;

use super::server::{Server, raw_post, rest};
use super::*;

const HEAD: &str = "POST /v1/keys/validate HTTP/1.1\r\nHost: localhost\r\n";

#[test]
fn waiting_keys_share_passes_and_each_gets_its_own_verdict() {
    check_shared_passes("keys", "/v1/keys/validate", 100);
}

#[test]
fn waiting_signatures_share_passes_too() {
    check_shared_passes("sqisign-3", "/v1/sqisign/verify", 30);
}

fn check_shared_passes(name: &str, path: &str, at_once: usize) {
    let server = Server::start("--threads 1");
    let mut cases = vectors(name);
    cases.retain(|case| case["path"] == path);
    for cases in cases.chunks(at_once) {
        let send = |case: &Value| server.connect(&raw_post(path, &case["request"]));
        for (stream, case) in cases.iter().map(send).collect::<Vec<_>>().into_iter().zip(cases) {
            let answer: Value = serde_json::from_str(rest(stream).split_once("\r\n\r\n").unwrap().1).unwrap();
            for (field, expected) in case["expect"].as_object().unwrap() {
                assert_eq!(&answer[field], expected, "{case}");
            }
        }
    }
    let lanes = isoscope_core::Backend::fastest().lanes() as f64;
    let passes = server.metric("pass_lanes_total") / lanes;
    assert!(lanes == 1.0 || passes < server.metric("pass_keys_total"));
}

#[test]
fn connections_past_the_limit_are_told_so_and_probes_still_pass() {
    let server = Server::start("--max-connections 3 --client-timeout-seconds 600");
    let idle = [(); 3].map(|()| server.connect(""));
    let refusal = server.send("GET", "/v1/info", "");
    refusal.assert_problem(503, "overloaded");
    assert!(refusal.headers["retry-after"] == "1" && refusal.headers["connection"] == "close");
    assert_eq!(server.send("GET", "/readyz", "").status, 200);
    drop(idle);
    server.await_metric("connections", |open| open == 1.0);
    assert_eq!(server.send("GET", "/v1/info", "").status, 200);
}

#[test]
fn large_bodies_share_a_budget_that_single_keys_do_not_need() {
    let server = Server::start("--max-buffered-bytes 1000000 --client-timeout-seconds 600");
    let batch = format!(r#"{{"params": "toy-419", "keys": []}}{}"#, " ".repeat(400_000));
    let post = || server.send("POST", "/v1/keys/validate-batch", &batch);
    // Only bytes that have come are counted, not those that are promised.
    let mut unfinished = server.connect(&format!("{HEAD}Content-Length: 10000000\r\n\r\n"));
    assert_eq!(post().status, 200);
    unfinished.write_all(&[b' '; 300_000]).unwrap();
    server.await_metric("buffered_bytes", |bytes| bytes >= 900_000.0);
    post().assert_problem(503, "overloaded");
    assert_eq!(server.post("/v1/keys/validate", &json!({"params": "csidh-512", "key": good()})).status, 200);
    drop(unfinished);
    server.await_metric("buffered_bytes", |bytes| bytes == 0.0);
    assert_eq!(post().status, 200);
}

#[test]
fn a_client_that_stalls_or_trickles_is_cut_off() {
    let server = Server::start("--client-timeout-seconds 1 --deadline-seconds 86400");
    let [silent, halfway, idle, stalled, trickling] = [
        "",
        HEAD,
        "GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n",
        &format!("{HEAD}Content-Length: 5\r\n\r\n{{"),
        &format!("{HEAD}Content-Length: 100000\r\n\r\n"),
    ]
    .map(|text| server.connect(text));
    while (&trickling).write_all(b" ").is_ok() {
        std::thread::sleep(Duration::from_millis(100));
    }
    assert_eq!([rest(silent), rest(halfway)], ["", ""]);
    assert!(rest(idle).starts_with("HTTP/1.1 200"));
    let refusal = rest(stalled);
    assert!(refusal.starts_with("HTTP/1.1 408") && refusal.contains("request_timeout"), "{refusal}");
    assert!(
        rest(server.connect(&format!("{HEAD}Cookie: {}", "x".repeat(17_000)))).starts_with("HTTP/1.1 431")
    );
}

#[test]
fn a_client_that_reads_nothing_is_cut_off() {
    let server = Server::start("--client-timeout-seconds 1");
    let deaf =
        server.connect(&"GET /docs/swagger-ui-bundle.js HTTP/1.1\r\nHost: localhost\r\n\r\n".repeat(100));
    server.await_metric(r#"requests_total{route="/docs/{file}",status="200"}"#, |answers| answers > 0.0);
    server.await_metric("connections", |open| open == 1.0);
    assert!(rest(deaf).matches("HTTP/1.1 200").count() < 100);
}
