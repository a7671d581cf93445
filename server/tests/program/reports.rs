//! The log and the metrics.

use serde_json::json;

use super::server::{Server, endless, raw_post};
use super::*;

#[test]
fn a_request_leaves_one_line_with_its_id_and_none_of_its_text() {
    let token = "secret-0123456789abcdef";
    let server = Server::start_with("", &[("ISOSCOPE_TOKENS", &format!("another-0123456789abcdef,{token}"))]);
    let bearer = format!("Bearer {token}");
    let send = |method, path, id, body| {
        let reply = server.send_with(method, path, &[("authorization", &bearer), ("x-request-id", id)], body);
        let line = server.next_log_line();
        assert_eq!(line["request_id"], reply.headers["x-request-id"].to_str().unwrap());
        assert!(!line.to_string().contains("secret") && line["milliseconds"].is_number(), "{line}");
        json!([line["method"], line["route"], line["status"], line["code"], line["token"], line["client"]])
    };
    assert_eq!(
        send("POST", "/v1/keys/validate?secret", "secret\" ", r#"{"params": "secret", "key": "secret"}"#),
        json!(["POST", "/v1/keys/validate", 422, "unknown_params", 2, "127.0.0.1"])
    );
    server.send("GET", "/healthz", "");
    assert_eq!(send("GET", "/secret", "", ""), json!(["GET", "other", 404, "not_found", 2, "127.0.0.1"]));
    assert_eq!(server.send_with("GET", "/", &[("x-request-id", "a-7")], "").headers["x-request-id"], "a-7");
}

#[test]
fn an_abandoned_request_is_logged_as_such() {
    let server = Server::start("--log-requests refused --deadline-seconds 86400");
    let count = server.connect(&raw_post("/v1/curves/count", &endless()));
    server.await_metric(r#"queue_depth{queue="curves"}"#, |depth| depth == 1.0);
    assert_eq!(server.send("GET", "/v1/info", "").status, 200);
    drop(count);
    assert_eq!(server.next_log_line()["status"], 499);
}

#[test]
fn the_metrics_count_requests_verdicts_and_lanes() {
    let server = Server::start("--backend portable");
    server.post("/v1/keys/validate", &json!({"params": "csidh-512", "key": good()}));
    server.post("/v1/keys/validate", &json!({"params": "csidh-512"}));
    server.post(
        "/v1/keys/validate-batch",
        &json!({"params": "csidh-512", "keys": [good(), bad(), bad(), "?"]}),
    );
    let expected = [
        (r#"requests_total{route="/v1/keys/validate",status="200"}"#, 1.0),
        (r#"requests_total{route="/v1/keys/validate",status="422"}"#, 1.0),
        (r#"request_duration_seconds_count{route="/v1/keys/validate"}"#, 1.0),
        (r#"verdicts_total{verdict="valid"}"#, 2.0),
        (r#"verdicts_total{verdict="ordinary"}"#, 2.0),
        (r#"verdicts_total{verdict="malformed"}"#, 1.0),
        ("pass_keys_total", 1.0),
        ("pass_lanes_total", 1.0),
    ];
    for (series, value) in expected {
        assert_eq!(server.metric(series), value, "{series}");
    }
}
