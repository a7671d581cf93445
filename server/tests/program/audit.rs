//! `audit`, and its route.

use serde_json::json;

use super::server::Server;
use super::*;

#[test]
fn a_report_has_a_sentence_for_each_check_and_fails_with_status_1() {
    let anomalous = run("audit --p 1019 --a 373 --b 837", "");
    anomalous.says(1, "FAIL    anomalous             The subgroup has p points");
    anomalous.says(1, "\nWeak: ");
    run("audit --curve Curve25519 --generator (9,1) --seconds 0", "")
        .says(1, "The generator is not on the curve");
    run("audit --curve P-256 --generator 1,2,3", "").says(2, "--generator: a point must be two coordinates");
    run("audit --curve P-256 --seconds -1", "").says(2, "0 or more");
}

#[test]
fn the_status_follows_the_policy_and_the_verdict_is_the_last_line() {
    let unfactored =
        "--p 42062697247002527607582275833788273997133291231671677288741107332951540317937 --a 0 --b 17";
    let cases = [
        ("--curve Curve25519", 0, 0, "Sound: every check passes."),
        ("--curve P-256", 1, 0, "Sound: no known attack applies, but"),
        ("--curve Anomalous", 1, 1, "Weak: "),
        ("--model montgomery --p 4*(2^191+5)*(2^189+1299)-1 --a 6", 1, 1, "Weak: the curve is supersingular"),
        (unfactored, 1, 3, "Undecided: "),
        ("--p 2^255-19 --a 3 --b 5", 3, 3, "Undecided: "),
        ("--curve Curve25519 --p 2^255-19 --a 3 --b 5", 3, 3, "2 curves: 1 sound, 1 undecided"),
        ("--curve Anomalous --p 2^255-19 --a 3 --b 5", 1, 1, "2 curves: 1 weak, 1 undecided"),
    ];
    for (curve, by_default, by_attacks, verdict) in cases {
        for (policy, status) in [("", by_default), (" --policy attacks", by_attacks)] {
            let done = run(&format!("audit {curve} --seconds 0{policy}"), "");
            done.says(status, verdict);
            assert!(done.stdout.lines().last().unwrap().starts_with(verdict), "{}", done.stdout);
        }
    }
    // The audit would go on factoring for a minute, if it waited for the precautions.
    assert_eq!(run("audit --curve brainpoolP512r1 --policy attacks --json", "").json()[0]["finished"], false);
}

#[test]
fn a_report_says_what_it_did_not_read() {
    let script = "d = 5\nE = EllipticCurve(GF(617), [347, 76])\nG = E(467, 425)\n";
    run("audit --curve-file -", script).says(1, "not read     d on line 1\n");
    run(r#"audit --curve {"curve":"P-256","G":[1,2]}"#, "").says(1, "The generator is not on the curve");
    run("count --curve-file -", script).says(0, "not checked  the claimed generator");
    run("count --curve-file -", r#"{"curve": "secp256k1", "name": "P-256"}"#)
        .says(0, "The curve is labelled P-256, but it is secp256k1");
}

#[test]
fn a_list_in_any_form_ends_with_a_table_and_a_bad_entry_stops_no_other() {
    let lists = [
        "# ours\r\nEd448\r\nsect113r1\r\nellinit([373, 837], 1019)\r\n",
        r#"["Ed448", "sect113r1", {"p": 1019, "a": 373, "b": 837}]"#,
        "\"Ed448\"\n\"sect113r1\"\n{\"p\": 1019, \"a\": 373, \"b\": 837}\n",
    ];
    for list in lists {
        let table = run("audit --curve-file - --seconds 0", list);
        table.says(2, "\ncurve 2  not audited: \"sect113r1\" is not supported");
        table.says(2, "\ncurve 3  WEAK       -      -     FAIL  FAIL");
        let lines = run("audit --curve-file - --seconds 0 --json", list).json();
        assert_eq!(
            [&lines[0]["name"], &lines[1]["error"]["code"], &lines[2]["order"]],
            ["Ed448", "unknown_curve", "1019"]
        );
    }
    let script = "p = 1019\nE = EllipticCurve(GF(p), [373, 837])\n";
    assert_eq!(run("audit --curve-file - --json", script).json().len(), 1);
    run("audit --curve-file -", "[]").says(2, "no curve in it");
}

#[test]
fn the_service_answers_within_its_deadline_with_what_it_has() {
    let server = Server::start("--deadline-seconds 3");
    let answer =
        server.post("/v1/curves/audit", &json!({"curve": "brainpoolP512r1", "seconds": 1000})).json();
    assert_eq!([&answer["finished"], &answer["checks"]["rho"]["result"]], [&json!(false), &json!("pass")]);
}
