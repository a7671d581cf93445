//! `sqisign`, for version 3.0.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;

use super::*;

const VERIFY: &str = "sqisign verify --params SQIsign_p324_3";

/// A key, a signature and a message, in hex.
fn honest(index: usize) -> [String; 3] {
    let request = &vectors("sqisign-3")[index]["request"];
    ["public_key", "signature", "message"].map(|name| request[name].as_str().unwrap().into())
}

#[test]
fn a_key_and_a_signature_are_read_as_people_save_them() {
    let [key, signature, message] = honest(1).map(|digits| hex::decode(digits).unwrap());
    let wrapped =
        |text: String| text.as_bytes().chunks(60).flat_map(|line| [line, b"\r\n"].concat()).collect();
    type Form<'a> = &'a dyn Fn(&[u8]) -> Vec<u8>;
    let forms: [Form; 5] = [
        &|bytes| bytes.into(),
        &|bytes| format!("{}\n", hex::encode_upper(bytes)).into(),
        &|bytes| wrapped(hex::encode(bytes)),
        &|bytes| wrapped(BASE64_STANDARD.encode(bytes)),
        &|bytes| {
            format!("\u{feff}{}\r\n", hex::encode(bytes)).encode_utf16().flat_map(u16::to_le_bytes).collect()
        },
    ];
    let folder = Folder::new();
    folder.write("message", &message);
    folder.write("long", vec![7; 3 << 20]);
    for form in forms {
        folder.write("key", form(&key));
        folder.write("signature", form(&signature));
        folder.run(&format!("{VERIFY} --public key --signature signature message")).says(0, "valid");
    }
    folder.run(&format!("{VERIFY} --public key --signature signature long")).says(1, "wrong_challenge");
    folder
        .run(&format!("{VERIFY} --public signature --signature key message"))
        .says(1, "length of a signature");
    folder.run(&format!("{VERIFY} --public key --signature signature absent")).says(2, "cannot read absent");
    folder.run("sqisign verify --public key --signature signature message").says(0, "valid");
    folder.run("sqisign verify --params csidh-512 message").says(2, "inferred from the key");
    folder.run(&format!("{VERIFY} long")).says(2, "give --public and --signature");
    folder.write("key", &key);
    folder.run("validate --params SQIsign_p324_3 --raw key").says(0, "1 valid");
    folder.run("keygen --params SQIsign_p324_3 --private new").says(2, "not for key exchange");
}

#[test]
fn a_known_answer_file_names_its_own_set_and_shows_no_private_key() {
    let record = |count: usize| {
        let [key, signature, message] = honest(count).map(|digits| digits.to_uppercase());
        let key = if count == 3 { honest(0)[0].clone() } else { key };
        format!(
            "count = {count}\nmlen = {}\nmsg = {message}\npk = {key}\nsk = 5EC2E7\nsm = {signature}{message}\n\n",
            message.len() / 2
        )
    };
    let file = format!("# SQIsign_p324_3\n\n{}", (0..10).map(record).collect::<String>());
    let checked = run("sqisign verify -", &file);
    checked.says(1, "<stdin>: line 24: invalid");
    checked.says(1, "10 signatures: 9 valid, 1 invalid; checked as SQIsign_p324_3\n");
    assert!(!checked.stdout.contains("5EC2E7"));
    let lines: Vec<_> =
        run("--json sqisign verify -", &file).json().iter().map(|answer| answer["line"].clone()).collect();
    assert_eq!(lines, (0..10).map(|count| 3 + 7 * count).collect::<Vec<_>>());
    run("sqisign verify --params SQIsign_p500_27 -", &file).says(1, "0 valid");
}

#[test]
fn a_new_key_signs_files_and_pipes_and_tells_its_own_set() {
    let folder = Folder::new();
    folder.write("message", vec![7; 17 << 20]);
    folder.write("empty", "");
    for (name, options, lengths) in [("a", "", [270, 83, 200]), ("b", "--params p500_27", [417, 129, 306])] {
        folder.run(&format!("sqisign keygen {options} --private {name}.key --public {name}.pub")).says(0, "");
        for message in ["message", "empty"] {
            folder
                .run(&format!("sqisign sign --private {name}.key --signature {name}.sig {message}"))
                .says(0, "");
            folder
                .run(&format!("sqisign verify --public {name}.pub --signature {name}.sig {message}"))
                .says(0, "valid");
        }
        assert_eq!(["key", "pub", "sig"].map(|kind| folder.read(&format!("{name}.{kind}")).len()), lengths);
    }
    folder
        .run("sqisign verify --public a.pub --signature b.sig empty")
        .says(1, "signature of SQIsign_p500_27");
    folder
        .run("sqisign verify --public a.key --signature a.sig empty")
        .says(1, "private key of SQIsign_p324_3");
    folder.run("sqisign keygen --private a.key --public c.pub").says(2, "never overwritten");
    folder
        .run("sqisign keygen --params p324_3 --level 1 --private c.key --public c.pub")
        .says(2, "cannot be used with");
    folder.run("sqisign sign --private a.key --signature b.key empty").says(2, "holds no signature");
    folder
        .run("sqisign sign --private a.pub --signature c.sig empty")
        .says(2, "public key of SQIsign_p324_3");

    // As `xxd -p` writes it, this key has the length of a binary one of level 5.
    let mut key = folder.read("a.key");
    folder.write("a.hex", key.chunks(30).map(|line| hex::encode(line) + "\n").collect::<String>());
    folder.run("sqisign sign --private a.hex --signature a.sig /dev/null").says(0, "");
    folder.run("sqisign verify --public a.pub --signature a.sig empty").says(0, "valid");
    key[260] ^= 4;
    folder.write("damaged", key);
    folder.run("sqisign sign --private damaged --signature c.sig empty").says(2, "is damaged");
}

/// The first seed and message are those of every file from NIST's program.
#[test]
fn the_known_answers_start_from_nists_seeds_and_verify() {
    let file = run("sqisign known-answers --count 3", "").stdout;
    assert!(file.starts_with(
        "# SQIsign_p324_3\n\ncount = 0\nseed = 061550234D158C5EC95595FE04EF7A25767F2E24CC2BC479"
    ));
    assert!(file.contains(
        "mlen = 33\nmsg = D81C4D8D734FCBFBEADE3D3F8A039FAA2A2C9957E835AD55B22E75BF57BB556AC8\npk = "
    ));
    run("sqisign verify -", file).says(0, "3 valid, 0 invalid");
}

#[test]
fn a_list_that_holds_nothing_is_an_error_and_not_a_pass() {
    run(&format!("{VERIFY} -"), "# none yet\n").says(2, "no signature found");
    run(&format!("{VERIFY} -"), format!("{}\nrubbish\n", honest(1).join(" ")))
        .says(1, "line 2: invalid (malformed_signature)");
}

#[test]
fn a_total_names_its_sets_and_never_mixes_the_two_schemes() {
    let cases = vectors("sqisign-3");
    let [first, third] = ["SQIsign_p324_3", "SQIsign_p500_27"].map(|params| {
        let is_wanted = |case: &&Value| case["kind"] == "honest" && case["request"]["params"] == params;
        &cases.iter().find(is_wanted).unwrap()["request"]
    });
    let research = &vectors("sqisign-v1")[0];
    let verify = |list: String| run("sqisign verify -", list);
    verify(format!("{first}\n{third}\n{first}"))
        .says(0, "3 valid, 0 invalid; checked as SQIsign_p324_3 (2) and SQIsign_p500_27 (1)\n");
    verify(research.to_string()).says(0, "1 valid, 0 invalid; checked as the research variant at level 1\n");
    verify(format!("{first}\n{{\n{first}")).says(1, "2 valid, 1 invalid; checked as SQIsign_p324_3\n");
    verify(format!("{first}\n{research}")).says(2, "line 2 is not of SQIsign 3.0");
    verify(format!("{research}\n{first}")).says(2, "line 2 is of SQIsign 3.0");
    run(&format!("{VERIFY} -"), format!("{first}\n{research}")).says(1, "1 valid, 1 invalid");
    assert_eq!(run("--json sqisign verify -", third.to_string()).json()[0]["params"], "SQIsign_p500_27");

    let folder = Folder::new();
    folder.write("a", first.to_string());
    folder.write("b", research.to_string());
    folder.run("sqisign verify a b").says(2, "b: line 1 is not of");
}
