//! `keygen`, `pubkey`, `derive` and `cost`.

use std::path::Path;

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;

use super::*;

/// Runs with the files `a` and `b` in `folder`, which `@` stands for.
fn with_files(arguments: &str, a: impl AsRef<[u8]>, b: impl AsRef<[u8]>) -> Run {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a"), a).unwrap();
    std::fs::write(folder.path().join("b"), b).unwrap();
    inside(folder.path(), arguments, "")
}

fn inside(folder: &Path, arguments: &str, input: &str) -> Run {
    run(&arguments.replace('@', &format!("{}/", folder.display())), input)
}

fn pem(label: &str, bytes: &[u8]) -> String {
    format!("-----BEGIN {label} KEY-----\n{}\n-----END {label} KEY-----\n", BASE64.encode(bytes))
}

#[test]
fn the_peers_keys_give_their_results_in_every_form_of_file() {
    let case = vectors("exchange").into_iter().find(|case| case["params"] == "ctidh-511").unwrap();
    let text = |field: &str| case[field].as_str().unwrap();
    let [private, peer] = ["private", "peer"].map(|field| hex::decode(text(field)).unwrap());
    let derive = |flags: &str, a: &[u8], b: &[u8]| {
        let derived = with_files(&format!("derive --params ctidh-511 --private @a --peer @b {flags}"), a, b);
        assert_eq!(derived.status, 0, "{}", derived.stderr);
        derived.stdout
    };
    let windows = |bytes: &[u8]| format!("\u{feff}# Key\r\n{}\r\n", hex::encode_upper(bytes));
    type Form<'a> = &'a dyn Fn(&str, &[u8]) -> Vec<u8>;
    let forms: [Form; 4] = [
        &|_, bytes| windows(bytes).into(),
        &|_, bytes| windows(bytes).encode_utf16().flat_map(u16::to_le_bytes).collect(),
        &|_, bytes| BASE64.encode(bytes).into(),
        &|label, bytes| pem(label, bytes).into(),
    ];
    for form in forms {
        assert_eq!(
            derive("", &form("PRIVATE", &private), &form("PUBLIC", &peer)).trim_end(),
            text("shared_shake256")
        );
    }
    assert_eq!(derive("--raw --unhashed", &private, &peer), format!("{}\n", text("shared")));
    let table = format!("name,key\nBob,{}\n", text("peer"));
    let json = derive("--column key --json", text("private").as_bytes(), table.as_bytes());
    assert_eq!(serde_json::from_str::<Value>(&json).unwrap()["shared_key"], text("shared_shake256"));
    assert_eq!(
        run("pubkey --params ctidh-511 --private -", text("private")).stdout.trim_end(),
        text("public")
    );
}

#[test]
fn two_parties_agree_and_no_file_is_overwritten() {
    for params in ["csidh-512", "x25519"] {
        let folder = tempfile::tempdir().unwrap();
        let go = |arguments: &str, input: &str| {
            inside(folder.path(), &format!("{arguments} --params {params}"), input)
        };
        let [hers, his] = ["alice", "bob"].map(|name| go(&format!("keygen --private @{name}"), "").stdout);
        let shared = go("derive --private @alice --peer -", &his);
        assert!(shared.status == 0 && shared.stdout == go("derive --private @bob --peer -", &hers).stdout);

        let again = go("keygen --private @alice", "");
        assert!(again.status == 2 && again.stdout.is_empty() && again.stderr.contains("never overwritten"));
        assert_eq!(go("pubkey --private @alice", "").stdout, hers);
        #[cfg(unix)]
        {
            use std::os::unix::fs::{PermissionsExt, symlink};
            assert_eq!(folder.path().join("alice").metadata().unwrap().permissions().mode() & 0o777, 0o600);
            symlink(folder.path().join("elsewhere"), folder.path().join("link")).unwrap();
            assert!(
                go("keygen --private @link", "").status == 2 && !folder.path().join("elsewhere").exists()
            );
        }
    }
}

#[test]
fn a_refused_peer_is_a_no_and_no_message_shows_a_private_key() {
    let private = "1f".repeat(37);
    let derive = |private: &str, peer: &str| {
        let derived = with_files("derive --params csidh-512 --private @a --peer @b", private, peer);
        assert!(derived.stdout.is_empty() && !derived.stderr.contains("1f1f"), "{}", derived.stderr);
        (derived.status, derived.stderr)
    };
    let cases = [
        (derive(&private, &bad()), 1, "(ordinary)"),
        (derive(&private, &"00".repeat(64)), 1, "(base_curve)"),
        (derive(&private, &private), 1, "(malformed)"),
        (derive(&private, ""), 2, "no key"),
        (derive(&private, &format!("{0}\n{0}", good())), 2, "more than one"),
        (derive(&format!("{}16", &private[2..]), &good()), 2, "outside the set's bounds"),
        (derive(&private[..37], &good()), 2, "add --raw"),
        (derive(&good(), &good()), 2, "expected 37 bytes"),
        (derive(&" ".repeat(70_000), &good()), 2, "longer than"),
    ];
    for ((status, message), expected, cause) in cases {
        assert!(status == expected && message.contains(cause), "{cause}: {message}");
    }
    let mistaken = run(&format!("pubkey --params csidh-512 --private {private}"), "");
    assert!(mistaken.status == 2 && !mistaken.stderr.contains("1f1f"));
    assert_eq!(run("keygen --params csidh-512 --private -", "").status, 2);
}

#[test]
fn a_key_with_a_strategy_names_it_and_a_mismatch_is_an_error() {
    let folder = tempfile::tempdir().unwrap();
    let go = |arguments: &str, input: &str| inside(folder.path(), arguments, input);
    let hers = go("keygen --params crads-512 --strategy crads --private @alice", "").stdout;
    let his = go("keygen --params crads-512 --strategy hybrid --private @bob", "").stdout;
    let file = std::fs::read_to_string(folder.path().join("alice")).unwrap();
    assert!(file.starts_with("isoscope-private-key 1 crads-512 crads\n") && file.lines().count() == 2);
    assert_eq!(go("pubkey --params crads-512 --private -", &file.replace('\n', "\r\n")).stdout, hers);
    assert_eq!(go("validate --params crads-512", &format!("{hers}{his}")).status, 0);
    let shared = go("derive --params crads-512 --strategy crads --private @alice --peer -", &his);
    assert!(
        shared.status == 0
            && shared.stdout == go("derive --params crads-512 --private @bob --peer -", &hers).stdout
    );

    let mismatches = [
        ("crads-512 --strategy csurf", "belongs to the strategy crads, not csurf"),
        ("csurf-512", "belongs to crads-512"),
        ("ctidh-512", "belongs to crads-512"),
        ("ctidh-512 --strategy csidh", "has no strategies"),
    ];
    for (flags, cause) in mismatches {
        let refused = go(&format!("pubkey --private @alice --params {flags}"), "");
        assert!(refused.status == 2 && refused.stderr.contains(cause), "{}", refused.stderr);
    }
}

#[test]
fn cost_reports_the_count_the_time_and_the_key_space() {
    let arguments = "cost --params crads-512 --strategy csurf --style mcr --runs 2";
    let cost: Value = serde_json::from_str(&run(&format!("{arguments} --json"), "").stdout).unwrap();
    // The paper has 980,000, and its authors' bounds 2^256.74 keys.
    assert!((600_000..1_029_000).contains(&cost["multiplications"].as_u64().unwrap()), "{cost}");
    assert!((cost["keyspace_bits"].as_f64().unwrap() - 256.74).abs() < 0.01);
    assert!(cost["milliseconds"].as_f64().unwrap() > 0.0 && cost["strategy"] == "csurf" && cost["runs"] == 2);
    let text = run(arguments, "").stdout;
    assert!(
        text.starts_with("crads-512, strategy csurf, style mcr") && text.contains("256.74 bits"),
        "{text}"
    );
    assert_eq!(run("cost --params x25519", "").status, 2);
}

#[test]
fn a_list_of_peers_gets_a_line_each_in_order_and_a_bad_one_spoils_no_other() {
    let case = vectors("exchange").into_iter().find(|case| case["params"] == "ctidh-511").unwrap();
    let [private, public, peer, shared, hashed] =
        ["private", "public", "peer", "shared", "shared_shake256"].map(|field| case[field].as_str().unwrap());
    let (zero, ordinary) = ("00".repeat(64), format!("01{}", "00".repeat(63)));
    let list = [[peer; 9].as_slice(), &[&zero, "rubbish", &ordinary], &[peer; 2]].concat().join("\r\n");
    let options = "--params ctidh-511 --private @a --peers @b";

    let derived = with_files(&format!("derive {options} --unhashed"), private, &list);
    derived.says(1, "b: line 10: the public key is refused (base_curve)");
    let lines: Vec<_> = derived.stdout.lines().map(|line| line.split(':').next().unwrap()).collect();
    assert_eq!(lines, [[shared; 9].as_slice(), &["refused"; 3], &[shared; 2]].concat());

    let blinded = with_files(&format!("--json blind {options}"), private, &list).json();
    assert_eq!([&blinded[9]["public_key"], &blinded[13]["public_key"]], [public, shared]);
    assert_eq!(
        (&blinded[11]["line"], &blinded[11]["error"]["code"]),
        (&12.into(), &"invalid_public_key".into())
    );

    let table = format!("name,key\nbob,{peer}\n");
    with_files(&format!("derive {options} --column key --label name"), private, table)
        .says(0, &format!("{hashed}  bob\n"));
    with_files(&format!("derive {options}"), private, "# nobody\n").says(2, "no key found");
    with_files(&format!("blind {options} --format pem"), private, peer).says(2, "leave out --format");
    let leaked = with_files(&format!("derive {options}"), private, format!("{peer}\n{private}\n"));
    assert!(leaked.stdout.starts_with(hashed) && !leaked.stdout.contains(&private[..16]));
}
