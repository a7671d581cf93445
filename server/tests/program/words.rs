//! Answers and errors for people say what was asked, in the words of the command line.

use super::*;

#[test]
fn an_answer_shows_its_equation() {
    let ladder = run("ladder --model montgomery --p 9739 --a 497 --b 1768 --x 2339 --scalar 7863", "");
    ladder.says(0, "1768*y^2 = x^3 + 497*x^2 + x over GF(9739)");
    assert!(ladder.stdout.ends_with("\n8542\n"));
    for command in [
        "describe",
        "count",
        "supersingular",
        "check-order --order 1",
        "neighbors --degree 2",
        "volcano",
        "volcano --dot",
        "volcano --walk",
    ] {
        assert!(
            run(&format!("{command} --p 103 --a -1 --b 0"), "").stdout.contains("y^2 = x^3 - x over GF(103)"),
            "{command}"
        );
    }
    run("supersingular --curve bn254", "").says(1, "BN254, of Ethereum EIP-196");
    run("isogenous --p 103 --a 1 --a 2 --b 0", "").says(0, "second       y^2 = x^3 + 2*x");
    run("count --p 1019 --a 373 --b 837", "").says(0, "warning (anomalous)");
    run("check-order --curve Curve25519 --order 2^252+27742317777372353535851937790883648493", "")
        .says(1, "a cofactor of 8");
}

#[test]
fn an_error_speaks_of_flags() {
    let cases = [
        ("count --p 100 --a 1 --b 1", "error: --p: p is not a prime"),
        ("count --p 101 --b 1", "error: --a is missing"),
        (
            "count --p 101 --a 1 --d 2",
            "error: --d does not belong here: only the edwards model has a coefficient d",
        ),
        ("count --p 101 --a 0 --b 0", "error: the equation is not"),
        ("count --p 2^127-1 --a 1 --b 1 --method naive", "use --method auto"),
        ("count --curve {\"p\":100,\"a\":1,\"b\":1}", "error: --curve, member p: "),
        ("isogenous --p 101 --a 1 --a x --b 1", "error: --a of the second curve: "),
        ("volcano --p 101 --a 1 --b 1 --max-vertices 999999", "error: --max-vertices: "),
        (
            "validate --params ctdih-512 --key 0",
            "error: --params: no parameter set is named \"ctdih-512\" (did you mean ctidh-512?)",
        ),
    ];
    for (arguments, words) in cases {
        run(arguments, "").says(2, words);
    }
    let reversed = hex::encode(hex::decode(good()).unwrap().into_iter().rev().collect::<Vec<_>>());
    run(&format!("validate --params csidh-512 --diagnose --key {reversed}"), "")
        .says(1, "with --encoding montgomery-be");
}

#[test]
fn a_curve_file_may_be_der_or_any_text() {
    let utf16: Vec<_> = "\u{feff}p = 163\r\nE = EllipticCurve(GF(p), [145, 49])\r\n"
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    run("describe --curve-file -", utf16).says(0, "j-invariant  127");
    run("describe --curve-file -", hex::decode("06082a8648ce3d030107").unwrap()).says(0, "P-256, of NIST");
    run("describe --curve-file -", "").says(2, "<stdin>: there is no curve in it");
}

#[test]
fn blinding_commutes() {
    let folder = Folder::new();
    for name in ["a", "b"] {
        folder.write(
            &format!("{name}.pub"),
            folder.run(&format!("keygen --params ctidh-511 --private {name}")).stdout,
        );
    }
    let blinded = folder.run("blind --params ctidh-511 --private a --peer b.pub");
    folder
        .run("derive --params ctidh-511 --private b --peer a.pub --unhashed")
        .says(0, blinded.stdout.trim());
    assert_eq!(blinded.stdout.len(), 129);
    folder.run("blind --params ctidh-511 --private a --peer b").says(1, "shape of a private key");
    run("derive --help", "").says(0, "highctidh for Go or C   --unhashed");
}
