//! Signals, and the probe that sees them.

use serde_json::json;

use super::server::{Server, endless, raw_post, rest};
use super::*;

fn signal(server: &Server, name: &str) {
    let command = format!("kill -{name} {}", server.child.id());
    assert!(Command::new("sh").args(["-c", &command]).status().unwrap().success());
}

fn probe(server: &Server) -> (i32, String) {
    let probe = run(&format!("probe --port {}", server.address.rsplit(':').next().unwrap()), "");
    (probe.status, probe.stdout)
}

#[test]
fn sigterm_fails_readiness_goes_on_serving_and_finishes_what_is_in_flight() {
    let mut server = Server::start("--drain-seconds 600 --client-timeout-seconds 600 --log-requests none");
    assert_eq!(probe(&server), (0, "ready\n".into()));
    let key = json!({"params": "csidh-512", "key": good()});
    let request = raw_post("/v1/keys/validate", &key);
    let (most, last) = request.split_at(request.len() - 1);
    let mut in_flight = server.connect(most);

    signal(&server, "TERM");
    assert_eq!(server.next_log_line()["message"], "shutting down");
    server.send("GET", "/readyz", "").assert_problem(503, "shutting_down");
    assert_eq!(probe(&server), (1, "not ready\n".into()));
    let late = server.post("/v1/keys/validate", &key);
    assert!(late.json()["valid"] == true && late.headers["connection"] == "close");

    // It cuts the drain short.
    signal(&server, "TERM");
    while !probe(&server).1.contains("refused") {}
    in_flight.write_all(last.as_bytes()).unwrap();
    assert!(rest(in_flight).contains(r#""valid":true"#));
    assert!(server.child.wait().unwrap().success());
}

#[test]
fn a_second_interrupt_does_not_wait_for_a_count() {
    let mut server = Server::start("--deadline-seconds 86400 --drain-seconds 600 --log-requests none");
    let count = server.connect(&raw_post("/v1/curves/count", &endless()));
    server.await_metric(r#"queue_depth{queue="curves"}"#, |depth| depth == 1.0);
    signal(&server, "INT");
    assert_eq!(server.next_log_line()["message"], "shutting down");
    signal(&server, "INT");
    assert!(server.child.wait().unwrap().success() && rest(count).is_empty());
}
