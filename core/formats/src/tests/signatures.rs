use crate::signature::{Entry, Signed, read_list};

fn read(text: &str) -> Result<Vec<Entry>, String> {
    let mut entries = Vec::new();
    let read = read_list(&mut text.as_bytes(), &mut |entry| {
        entries.push(entry);
        true
    });
    read.map(|()| entries).map_err(|cause| cause.to_string())
}

#[test]
fn every_form_of_a_list_gives_the_same_items() {
    let item = r#"{"public_key": "AA", "signature": "BB", "message": "0c"}"#;
    let empty = r#"{"message": "", "note": 1, "public_key": "AA", "signature": "BB"}"#;
    let forms = [
        "AA BB 0c\nAA\tBB\n".into(),
        "# mine\r\nAA,BB,0x0C\r\n\r\n,,\r\nAA,BB,\r\n".into(),
        "Name;Message;Signature;Public key\n\"a;b\";0c;BB;AA\n#2;;\"BB\";AA".into(),
        "sep=;\nSignature\nMade today, by me\n\nsig;key;msg\nBB;AA;0c\nBB;AA;".into(),
        "count = 0\nmlen = 1\nmsg = 0C\npk = AA\nsk = 99\nsm = BB0C\n\ncount = 1\nmlen = 0\nmsg = 00\npk = AA\nsm = BB\n".into(),
        format!("{item}\n{empty}\n"),
        format!("[\n{item},\n{empty}]"),
        format!(r#"{{"items": [{item}, {empty}]}}"#),
    ];
    for form in forms {
        let signed = |message: &[u8]| {
            Ok(Signed { public_key: "AA".into(), signature: "BB".into(), message: message.into() })
        };
        let found: Vec<_> = read(&form).unwrap().into_iter().map(|entry| entry.signed).collect();
        assert_eq!(found, [signed(&[12]), signed(&[])], "{form}");
    }
}

#[test]
fn a_damaged_entry_keeps_its_place_and_spares_the_rest() {
    let cases = [
        ("AA BB hello\nAA BB 00", "hex", 2),
        ("AA\nAA BB 00", "expected a public key", 2),
        (
            "count = 0\nmsg = 01\npk = AA\nsm = BB02\ncount = 1\nmsg = 01\npk = AA\nsm = BB01",
            "does not end with",
            5,
        ),
        ("count = 0\nmsg = 01\npk =\nsm =\ncount = 1\nmsg = 01\npk = AA\nsm = BB01", ".req", 5),
        (
            "[{\"public_key\": 1},\n\n{\"public_key\": \"\", \"signature\": \"\", \"message\": \"\"}]",
            "expected an object",
            3,
        ),
    ];
    for (text, words, next_line) in cases {
        let [damaged, next] = &read(text).unwrap()[..] else { panic!("{text}") };
        assert!(damaged.line == 1 && damaged.signed.as_ref().unwrap_err().contains(words), "{damaged:?}");
        assert!(next.line == next_line && next.signed.is_ok(), "{next:?}");
    }
    assert!(read("public_key,signature\nAA,BB").unwrap_err().contains("message"));
    assert!(read("%PDF\0\u{1}").unwrap_err().contains("not text"));
    assert!(read("```json\n[]\n```").unwrap_err().contains("line 1 is a Markdown fence"));
    assert!(read("\n// mine\n[]").unwrap_err().contains("line 2 is"));
}

#[test]
fn a_signature_above_a_header_is_not_taken_for_a_title() {
    let signature = "B".repeat(224);
    let first = read(&format!("AA,{signature},\nkey,sig,msg\nAA,BB,")).unwrap().remove(0);
    assert_eq!(first.signed.unwrap().signature, signature);
}

#[test]
fn a_file_may_name_its_parameter_set() {
    let named = |text| read(text).unwrap().remove(0).params;
    assert_eq!(named("# SQIsign_p324_3\n\ncount = 0").as_deref(), Some("SQIsign_p324_3"));
    assert_eq!(named(r#"{"params": "x", "items": [{}]}"#).as_deref(), Some("x"));
    assert_eq!(named("# notes\nAA BB"), None);
}
