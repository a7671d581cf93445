//! `deuring` and `sqisign`.

use super::*;

#[test]
fn deuring_prints_the_curve_that_pari_finds() {
    let case = &vectors("ideals")[1];
    let text = |value: &Value| value.as_str().unwrap().to_owned();
    let generator: Vec<_> = case["request"]["generator"].as_array().unwrap().iter().map(text).collect();
    let flags =
        format!("--level 1 --norm {} --generator {}", text(&case["request"]["norm"]), generator.join(","));
    let (found, j) = (run(&format!("deuring {flags} --denominator 2"), ""), &case["expect"]["j_invariant"]);
    assert!(
        found.stdout.ends_with(&format!("j-invariant  {} + {}*i\n", text(&j[0]), text(&j[1]))),
        "{}",
        found.stdout
    );
    for (flags, cause) in
        [("--norm 7 --generator -1,0,1,0", "norm: the ideal spanned"), ("--norm 79 --generator 1,0", "four")]
    {
        let refused = run(&format!("deuring --level 1 {flags}"), "");
        assert!(refused.status == 2 && refused.stderr.contains(cause), "{}", refused.stderr);
    }
}

#[test]
fn a_file_is_signed_and_verified_and_no_key_is_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    let go = |arguments: &str, input: &str| {
        run(&format!("sqisign {}", arguments.replace('@', &format!("{}/", folder.path().display()))), input)
    };
    std::fs::write(path("message"), "Hello").unwrap();
    assert_eq!(go("keygen --level 1 --private @private --public @public", "").status, 0);
    #[cfg(unix)]
    assert_eq!(std::os::unix::fs::MetadataExt::mode(&path("private").metadata().unwrap()) & 0o777, 0o600);
    let signed = go("sign --private @private --signature @signature @message --json", "").json();
    assert_eq!(signed[0]["signature"], hex::encode(std::fs::read(path("signature")).unwrap()));

    let outcomes = [
        ("keygen --level 1 --private @private --public @other", 2, "never overwritten"),
        ("keygen --level 1 --private @other --public @public", 2, "never overwritten"),
        ("keygen --level 2 --private @other --public @another", 2, "use 1, 3 or 5"),
        ("sign --private @private --signature @./private @message", 2, "name another file"),
        ("sign --private @public --signature @other @message", 2, "it is a public key"),
        ("verify --public @public --signature @signature @message", 0, "valid\n"),
        ("verify --public @public --signature @signature -", 1, "invalid (wrong_challenge)"),
        ("verify --public @private --signature @signature @message", 1, "it is a private key"),
        ("verify --public @public --signature @message @message", 1, "neither hex nor base64"),
        ("verify --public @public --signature @signature @missing", 2, "cannot read"),
        ("--help", 0, "not constant-time"),
    ];
    for (arguments, status, words) in outcomes {
        let Run { status: found, stdout, stderr } = go(arguments, "Hello\n");
        assert!(
            found == status && format!("{stdout}{stderr}").contains(words),
            "{arguments}: {stdout}{stderr}"
        );
    }
    assert!(!path("other").exists());
}
