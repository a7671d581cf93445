//! SQIsign 3.0. The crate sqisign-rs 0.6.1 made and judged the vectors.

use isoscope_algebra::testing::sampled;

use super::vectors::holds;
use super::*;

fn cases(name: &str) -> Vec<Value> {
    let path = format!("{}/../tests/vectors/{name}.jsonl", env!("CARGO_MANIFEST_DIR"));
    std::fs::read_to_string(path).unwrap().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn honest(params: &str) -> Value {
    let is_wanted = |case: &Value| case["kind"] == "honest" && case["request"]["params"] == params;
    cases("sqisign-3").into_iter().find(is_wanted).unwrap()["request"].take()
}

fn answer(backend: Backend, path: &str, request: &Value) -> Value {
    serde_json::from_str(&engine(backend).ask(path, request.to_string().as_bytes(), &()).unwrap()).unwrap()
}

#[test]
fn every_vector_passes_on_every_back_end() {
    let cases = cases("sqisign-3");
    assert_eq!(cases.len(), 127);
    for backend in Backend::testable() {
        for case in sampled(if backend == Backend::IfmaModel { 50 } else { 1 }, &cases) {
            let answer = answer(backend, case["path"].as_str().unwrap(), &case["request"]);
            assert!(holds(&case["expect"], &answer), "{backend}: {case} gave {answer}");
        }
    }
}

#[test]
fn in_a_batch_each_signature_gets_the_answer_that_it_gets_alone() {
    let mut cases = cases("sqisign-3");
    cases
        .retain(|case| case["path"] == "/v1/sqisign/verify" && case["request"]["params"] == "SQIsign_p324_3");
    // This stride mixes the honest ones, which come first, with the others.
    let mixed = (0..cases.len()).map(|index| &cases[index * 23 % cases.len()]["request"]);
    let alone: Vec<_> = mixed.clone().map(ask::<SignatureRequest>).collect();
    let item = |request: &Value| json!({"public_key": request["public_key"], "signature": request["signature"], "message": request["message"]});
    let items: Vec<_> = mixed.map(item).collect();
    for backend in Backend::testable() {
        let count = if backend == Backend::IfmaModel { 8 } else { items.len() };
        let request = json!({"params": "sqisign-p324-3", "items": items[..count]});
        assert_eq!(
            answer(backend, "/v1/sqisign/verify-batch", &request)["results"],
            json!(alone[..count]),
            "{backend}"
        );
    }
}

#[test]
fn a_length_that_fits_something_else_says_so() {
    let [first, third] = ["SQIsign_p324_3", "SQIsign_p500_27"].map(honest);
    let research = &cases("sqisign-v1")[0];
    let mistakes = [
        ("public_key", third["public_key"].clone(), "public key of SQIsign_p500_27"),
        ("signature", third["signature"].clone(), "signature of SQIsign_p500_27"),
        ("public_key", first["signature"].clone(), "signature of SQIsign_p324_3"),
        ("public_key", research["public_key"].clone(), "public key of the research variant"),
        ("signature", research["signature"].clone(), "signature of the research variant"),
        ("signature", json!("00".repeat(148)), "second round"),
        ("public_key", json!("00".repeat(270)), "private key of SQIsign_p324_3"),
    ];
    for (field, value, words) in mistakes {
        let mut request = first.clone();
        request[field] = value;
        let answer = ask::<SignatureRequest>(&request);
        assert!(answer["valid"] == false && answer["detail"].as_str().unwrap().contains(words), "{answer}");
    }
    let mut unnamed = first.clone();
    unnamed.as_object_mut().unwrap().remove("params");
    assert_eq!(
        ask::<SignatureRequest>(&unnamed),
        json!({"valid": true, "level": 1, "params": "SQIsign_p324_3"})
    );
    let as_csidh = ask::<ValidateRequest>(&json!({"params": "csidh-512", "key": first["public_key"]}));
    assert!(as_csidh["detail"].as_str().unwrap().contains("SQIsign_p324_3"), "{as_csidh}");
    let private = ask::<ValidateRequest>(&json!({"params": "SQIsign_p324_3", "key": "01".repeat(270)}));
    assert_eq!(private["warnings"], json!(["private_key"]));
}

#[test]
fn wrong_requests_point_to_their_fault() {
    let refusals = [
        (json!({"params": "SQIsign_p324", "items": []}), "unknown_params", "/params"),
        (json!({"params": null, "items": []}), "invalid_request", "/params"),
        (
            json!({"items": [{"public_key": "", "signature": "", "message": "x"}]}),
            "invalid_request",
            "/items/0/message",
        ),
        (json!({"items": vec![0; 10_001]}), "limit_exceeded", "/items"),
    ];
    for (request, code, pointer) in refusals {
        let refusal = ask::<SignatureBatchRequest>(&request);
        assert_eq!([&refusal["code"], &refusal["pointer"]], [code, pointer]);
    }
    let digested = SignedMessage::new("", "", Message::read(&b"Hello"[..]).unwrap());
    let refused = Engine::default().run(&SignatureBatchRequest::new("SQIsign_p324_3", [digested]));
    assert!(refused.unwrap_err().detail.contains("check_reader"));
    assert_eq!(Message::new(b"Hello"), Message::read(&b"Hello"[..]).unwrap());
}

#[test]
fn the_key_that_anyone_can_sign_for_is_invalid_and_so_are_its_signatures() {
    let mut request = json!({"params": "SQIsign_p500_27", "key": "00".repeat(129)});
    assert_eq!(ask::<ValidateRequest>(&request)["reason"], "base_curve");
    request["strict"] = json!(false);
    assert_eq!(ask::<ValidateRequest>(&request)["warnings"], json!(["base_curve"]));

    let mut signed = honest("SQIsign_p500_27");
    signed["public_key"] = request["key"].take();
    assert_eq!(ask::<SignatureRequest>(&signed)["reason"], "base_curve");
}
