//! `search`, and its route.

use serde_json::json;

use super::server::Server;
use super::*;

/// PARI finds b = 11.
const FAMILY: &str = "search --p 264204605005771 --a -3 --vary b";

#[test]
fn the_answer_is_the_same_on_any_threads_and_back_end() {
    let answer = run(&format!("{FAMILY} --json --threads 1"), "").json();
    assert_eq!([&answer[0]["value"], &answer[0]["order"]], ["11", "264204610485721"]);
    for flags in ["--threads 2", "--threads 7", "--backend portable"] {
        assert_eq!(run(&format!("{FAMILY} --json {flags}"), "").json(), answer, "{flags}");
    }
    run(FAMILY, "").says(0, "found        b = 11\n");
    run(&format!("{FAMILY} --to 10"), "").says(1, "to go on, give --from=11\n");
    run(&format!("{FAMILY} --shard 2/3"), "").says(0, "b = 11\n");
}

#[test]
fn mistakes_are_told_in_flags() {
    for (flags, words) in [
        ("--step 0", "--step: a step of 0"),
        ("--b 3", "--b: b is the coefficient that varies"),
        ("--from 9 --to 8", "--to: the range is empty"),
        ("--shard 3/3", "--shard: shards are numbered from 0"),
        ("--shard 3", "such as 0/8"),
    ] {
        run(&format!("{FAMILY} {flags}"), "").says(2, words);
    }
    run("search --model montgomery --p 2^255-19 --vary a", "").says(2, "--cofactor: 4 divides the order");
}

#[cfg(target_os = "linux")]
#[test]
fn a_signal_gives_the_value_to_go_on_from() {
    const SIGINT_AND_SIGTERM: u64 = 1 << 1 | 1 << 14;
    for signal in ["INT", "TERM"] {
        let arguments = "search --json --p 2^521-1 --a -3 --vary b --from 1000 --twist-cofactor 1";
        let child = isoscope().args(arguments.split(' ')).stdout(Stdio::piped()).spawn().unwrap();
        let caught = || {
            let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
            u64::from_str_radix(
                status.lines().find_map(|line| line.strip_prefix("SigCgt:")).unwrap().trim(),
                16,
            )
            .unwrap()
        };
        while caught() & SIGINT_AND_SIGTERM != SIGINT_AND_SIGTERM {
            std::thread::yield_now();
        }
        assert!(
            Command::new("sh")
                .args(["-c", &format!("kill -{signal} {}", child.id())])
                .status()
                .unwrap()
                .success()
        );
        let output = child.wait_with_output().unwrap();
        let answer: Value = serde_json::from_slice(&output.stdout).unwrap();
        assert_eq!((output.status.code(), &answer["finished"]), (Some(1), &json!(false)));
        assert_eq!(answer["next"], (1000 + answer["examined"].as_u64().unwrap()).to_string());
    }
}

#[test]
fn the_service_holds_a_search_to_its_deadline_and_its_rate_limit() {
    let server = Server::start("--deadline-seconds 3 --rate-limit 0.1");
    let request = json!({"curve": {"p": "2^521 - 1", "a": -3}, "vary": "b", "twist_cofactor": 1});
    let answer = server.post("/v1/curves/search", &request).json();
    assert!(answer["finished"] == false && answer["next"].is_string(), "{answer}");
    server.post("/v1/curves/search", &request).assert_problem(429, "rate_limited");
}
