//! The service, on loopback.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;

use serde_json::json;

use super::server::{Server, raw_post, rest};
use super::*;

#[test]
fn the_vectors_have_their_statuses_and_verdicts_over_http() {
    let server = Server::start("");
    assert!(server.address.starts_with("127.0.0.1:"));
    for case in vectors("keys").into_iter().chain(vectors("supersingular")) {
        let reply = server.post(case["path"].as_str().unwrap(), &case["request"]);
        assert_eq!(reply.status, case["status"], "{case}: {}", reply.text);
        for (field, expected) in
            case["expect"].as_object().unwrap().iter().filter(|(field, _)| *field != "results")
        {
            assert_eq!(&reply.json()[field], expected, "{case}");
        }
    }
}

#[test]
fn every_refusal_is_a_problem() {
    let server =
        Server::start("--max-body-bytes 1000 --max-batch-keys 2 --max-prime-bits 2048 --deadline-seconds 1");
    let batch = |request: Value| server.post("/v1/keys/validate-batch", &request);
    server.send("POST", "/v1/keys/validate", "").assert_problem(400, "invalid_json");
    server.send("GET", "/v1/nothing", "").assert_problem(404, "not_found");
    server.send("GET", "/docs/nothing.js", "").assert_problem(404, "not_found");
    server.send("GET", "/docs/%ff", "").assert_problem(422, "invalid_request");
    server.send("POST", "/healthz", "").assert_problem(405, "method_not_allowed");
    assert_eq!(server.send("GET", "/v1/keys/validate", "").headers["allow"], "POST");
    batch(json!({"params": "toy-419", "keys": ["", "", ""]})).assert_problem(422, "limit_exceeded");
    batch(json!({"params": "crads-3072", "keys": []})).assert_problem(422, "limit_exceeded");
    batch(json!({"params": "ctidh-2048", "keys": [""], "method": "sutherland"}))
        .assert_problem(422, "limit_exceeded");

    let padded = |length| format!("{:length$}", r#"{"params": "toy-419", "keys": []}"#);
    assert_eq!(server.send("POST", "/v1/keys/validate-batch", &padded(1000)).status, 200);
    server.send("POST", "/v1/keys/validate-batch", &padded(1001)).assert_problem(413, "body_too_large");
    server
        .send("POST", "/v1/keys/validate-batch", &" ".repeat(20 << 20))
        .assert_problem(413, "body_too_large");
    let limits = json!({"max_body_bytes": 1000, "max_batch_keys": 2, "max_prime_bits": 2048, "max_count_bits": 768, "deadline_seconds": 1});
    assert_eq!(server.get("/v1/info")["limits"], limits);
}

#[test]
fn a_body_that_is_endless_or_never_comes_is_refused() {
    let server = Server::start("--max-body-bytes 10 --deadline-seconds 1");
    let cases = [
        ("Transfer-Encoding: chunked\r\n\r\nb\r\n           \r\n", "body_too_large"),
        ("Content-Length: 5\r\n\r\n{", "deadline_exceeded"),
    ];
    for (rest, code) in cases {
        let (mut stream, mut reply) = (TcpStream::connect(&server.address).unwrap(), Vec::new());
        write!(stream, "POST /v1/keys/validate HTTP/1.1\r\nHost: localhost\r\n{rest}").unwrap();
        BufReader::new(stream.take(4096)).read_until(b'}', &mut reply).unwrap();
        assert!(String::from_utf8(reply).unwrap().contains(code), "{code}");
    }
}

#[test]
fn the_openapi_document_is_whole_and_its_examples_work() {
    let server = Server::start("");
    let document = server.get("/openapi.json");
    assert!(document["openapi"].as_str().unwrap().starts_with("3.1"));
    for reference in document.to_string().split(r##""$ref":"#"##).skip(1) {
        let pointer = reference.split('"').next().unwrap();
        assert!(document.pointer(pointer).is_some(), "{pointer}");
    }
    let schemas = &document["components"]["schemas"];
    assert_eq!(schemas["Encoding"]["enum"], json!(["montgomery-le", "le", "be", "integer", "montgomery-be"]));
    assert_eq!(schemas["Backend"]["enum"][0], "avx512-ifma");
    let paths = document["paths"].as_object().unwrap();
    assert_eq!(paths.len(), 36);
    for (path, operations) in paths.iter().filter(|(path, _)| *path != "/metrics") {
        let reply = match operations.pointer("/post/requestBody/content/application~1json/example") {
            Some(example) => server.post(path, example),
            None => server.send("GET", path, ""),
        };
        assert_eq!(
            (
                reply.status,
                reply.json().get("verified").or(reply.json().get("valid")).unwrap_or(&json!(true))
            ),
            (200, &json!(true)),
            "{path}"
        );
    }
    assert_eq!(server.get("/v1/params")["params"][1]["key_bytes"], 64);
}

/// The npm package's types are made from the stored one.
#[test]
fn the_stored_openapi_document_is_the_served_one() {
    let (served, path) = (
        Server::start("").get("/openapi.json"),
        concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/openapi.json"),
    );
    let stored: Value = serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap();
    assert!(stored == served);
}

#[test]
fn the_viewer_needs_no_other_host() {
    let server = Server::start("");
    let page = server.send("GET", "/docs", "").text;
    let assets: Vec<_> = page.split('"').filter(|part| part.starts_with("/docs/")).collect();
    assert!(assets.len() == 4 && !page.contains("//"));
    assert!(assets.iter().all(|asset| server.send("GET", asset, "").status == 200));
    assert!(
        server.send("GET", "/docs/swagger-initializer.js", "").text.contains(r#""validatorUrl": "none""#)
    );
}

#[test]
fn a_port_in_use_is_a_clear_error() {
    let server = Server::start("");
    let second = run(&format!("serve --port {}", server.address.rsplit(':').next().unwrap()), "");
    assert!(second.status == 2 && second.stderr.contains("choose another"), "{}", second.stderr);
}

#[test]
fn an_early_refusal_closes_the_connection_that_its_body_is_on() {
    let server = Server::start("");
    let head = |request_line: &str| {
        format!("{request_line} HTTP/1.1\r\nHost: localhost\r\nContent-Length: 2\r\n\r\n")
    };
    for (request_line, status) in [("POST /v1/nothing", 404), ("POST /v1/params", 405), ("GET /v1/info", 200)]
    {
        let mut stream = server.connect(&head(request_line));
        stream.peek(&mut [0]).unwrap();
        stream.write_all(b"{}").unwrap();
        let reply = rest(stream);
        assert!(
            reply.starts_with(&format!("HTTP/1.1 {status}")) && reply.contains("connection: close"),
            "{reply}"
        );
    }
    let read_whole = head("POST /v1/curves/count") + "{}" + &raw_post("/v1/curves/count", &json!({}));
    assert_eq!(rest(server.connect(&read_whole)).matches("HTTP/1.1 422").count(), 2);
}
