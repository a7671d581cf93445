//! `log`, its files, and an audit's demonstration.

use serde_json::json;

use super::server::Server;
use super::*;

/// A prime order of 61 bits. PARI/GP gave the point, which is 10^18 + 9 times the base.
const HARD: &str = "log --p 2^61-1 --a -3 --b 111 --base 1,509478702933351334 --point 1584068403209577630,560971032958712184";
const SMALL: &str = "log --p 9739 --a 497 --b 1768 --base 2339,2213";

#[test]
fn the_status_tells_found_from_none_from_undecided() {
    run(&format!("{SMALL} --point 9467,2742"), "").says(0, "log          783\n");
    run(&format!("{SMALL} --point 493,5564"), "").says(1, "There is no logarithm");
    let stranger =
        "log --curve secp256k1 --point 02d4d03165722ab0edf52b84f8e62f01108da84280ff7a9f5ef2e537a5419a9002";
    run(stranger, "").says(3, "years");
    run(&format!("{stranger} --bound 2^32 --hex"), "").says(0, "log          0xbb40e64d\n");
    run(&format!("{stranger} --bound 2^24"), "").says(3, "almost surely not below the bound");
    run(&format!("{HARD} --seconds 0.01"), "").says(3, "Undecided");
}

#[test]
fn each_mistake_names_its_flag() {
    for (flags, words) in [
        ("--point 1,1", "--point: the point is not on the curve"),
        ("--point 9467,2742 --order 1000", "--order: the order that was given is not a multiple"),
        ("--point 9467,2742 --bound 0", "--bound: the bound must be above 0"),
        ("--point 9467,2742 --merge nowhere", "cannot read nowhere"),
        ("--point 9467,2742 --save nowhere/points", "its directory does not exist"),
    ] {
        Folder::new().run(&format!("{SMALL} {flags}")).says(2, words);
    }
    run(&format!("{HARD} --transfer"), "")
        .says(2, "--transfer: no pairing moves this logarithm into a field");
    run("log --p 9739 --a 497 --b 1768 --point 9467,2742", "").says(2, "--base");
}

/// A run that has taken a step, however slow the machine is.
fn stint(folder: &Folder, flags: &str) -> u64 {
    let steps = |seconds: f64| {
        folder.run(&format!("{HARD} --json --seconds {seconds} {flags}")).json()[0]["steps"].as_u64().unwrap()
    };
    [0.3, 3.0, 30.0].into_iter().map(steps).find(|&steps| steps > 0).unwrap()
}

#[test]
fn runs_go_on_from_their_files_and_merge_and_spoil_no_other_file() {
    let folder = Folder::new();
    let [first, second] = ["--save a --seed 1", "--save b --seed 2"].map(|flags| stint(&folder, flags));
    let kept = folder.read("b");
    assert!(stint(&folder, "--save a --merge b") >= first + second);
    assert_eq!(folder.read("b"), kept);

    folder.write("notes", "my notes");
    folder.write("cut", &kept[..kept.len() - 1]);
    folder.run(&format!("{HARD} --save notes")).says(2, "notes: this is not a file of distinguished points");
    folder.run(&format!("{HARD} --save cut")).says(2, "cut short");
    folder
        .run(&format!("{SMALL} --point 9467,2742 --save b"))
        .says(2, "--save: the saved points belong to another logarithm");
    assert_eq!((folder.read("notes"), folder.read("b")), (b"my notes".into(), kept));
}

#[test]
fn a_kill_leaves_a_whole_file() {
    let folder = Folder::new();
    let arguments = "log --curve secp256k1 --bound 2^80 --save points --point 020000000000000000000000000000000000000000000000000000000000000001";
    let mut child = folder.command().args(arguments.split(' ')).stdout(Stdio::null()).spawn().unwrap();
    while !folder.path("points").exists() && child.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    child.kill().unwrap();
    child.wait().unwrap();
    let points = isoscope_core::algebra::DistinguishedPoints::default();
    points.merge(&folder.read("points")).unwrap();
    assert!(points.steps() > 0);
}

#[test]
fn the_service_holds_a_logarithm_to_its_deadline_and_its_rate_limit() {
    let server = Server::start("--deadline-seconds 2 --rate-limit 0.1");
    let request = json!({"curve": "secp256k1", "base": "G", "point": "020000000000000000000000000000000000000000000000000000000000000001", "bound": "2^40", "seconds": 1e6});
    let answer = server.post("/v1/points/log", &request).json();
    assert!(answer["found"] == false && answer["finished"] == false, "{answer}");
    assert!(answer["estimated_seconds"].as_f64().unwrap() > 0.0, "{answer}");
    let is_limited = |_| server.post("/v1/points/log", &request).json()["code"] == "rate_limited";
    assert!((0..200).any(is_limited));
}

#[test]
fn an_audit_recovers_its_own_secret_where_that_is_quick() {
    for (curve, method) in [("--p 1019 --a 373 --b 837", "smart"), ("--p 2^61-1 --a -3 --b 7", "rho")] {
        let shown = &run(&format!("audit --json --demonstrate {curve}"), "").json()[0]["demonstration"];
        assert_eq!((&shown["recovered"], &shown["method"]), (&json!(true), &json!(method)), "{shown}");
        let base = format!("{},{}", shown["base"][0], shown["base"][1]);
        let product = run(
            &format!("multiply --json {curve} --point {base} --scalar {}", shown["secret"]).replace('"', ""),
            "",
        );
        assert_eq!(product.json()[0]["point"], shown["public_key"]);
    }
    run("audit --curve secp128r1 --demonstrate", "").says(1, "years on one core");
    run("audit --curve Curve25519 --demonstrate", "").says(0, "No secret was recovered");
}
