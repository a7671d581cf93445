//! `volcano` and `ladder`.

use super::*;

#[test]
fn a_volcano_is_text_json_or_dot() {
    let curve = "--p 10993 --a 5054 --b 3283";
    let text = run(&format!("volcano {curve}"), "").after_equations();
    assert!(
        text.starts_with("depth 2; the curve is on level 2; vertices: 14, with 2 on the crater\n"),
        "{text}"
    );
    assert_eq!(run(&format!("volcano {curve} --max-vertices 3 --json"), "").json()[0]["truncated"], true);
    let dot = run(&format!("volcano {curve} --dot"), "").stdout;
    assert!(dot.starts_with("digraph volcano {") && dot.ends_with("}\n"));
    assert_eq!(
        ["tooltip", "class=down", "class=up", "class=horizontal"].map(|part| dot.matches(part).count()),
        [14, 12, 12, 2]
    );
    assert_eq!(run(&format!("volcano {curve} --dot --walk"), "").status, 2);
}

#[test]
fn a_walk_ends_with_its_verdict_and_reason() {
    let key = run("volcano --walk --model montgomery --p 419 --a 158", "");
    assert!(
        key.status == 0
            && key.stdout.ends_with("supersingular, proven by sutherland: no volcano is 6 steps deep\n")
    );
    let ordinary = run("volcano --walk --p 10289 --a 1876 --b 745", "");
    assert!(
        ordinary.status == 1
            && ordinary.stdout.contains("walk 3\n")
            && ordinary.stdout.contains("came to a dead end")
    );
}

#[test]
fn the_ladder_takes_a_montgomery_curve_by_default() {
    assert_eq!(run("ladder --p 379 --a 102 --x 202 --scalar 204", "").stdout.lines().last(), Some("1"));
    let traced = run("ladder --p toy-419 --a 0 --x 5 --scalar 420 --trace", "").stdout;
    assert!(
        traced.lines().count() == 13 && traced.ends_with("0    no    infinity  5\ninfinity\n"),
        "{traced}"
    );
    assert_eq!(run("ladder --curve Curve25519 --x 9 --scalar 1 --json", "").stdout, "{\"x\":\"9\"}\n");
}
