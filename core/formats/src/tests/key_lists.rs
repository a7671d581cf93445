//! Whatever a reader of key files accepts, it has used or reported.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use super::keys::{PRIVATE_HEX, PUBLIC, PUBLIC_DUMP, PUBLIC_HEX, is_key};
use super::seeded;
use crate::key::file::{self, Format, Reader};
use crate::key::{list, private};

const BEGIN: &str = "-----BEGIN PUBLIC KEY-----";
const END: &str = "-----END PUBLIC KEY-----";
const BODY: &str = "MCowBQYDK2VuAyEAApRfkjdvHXO1eteK90Pv65W9EsGb4fEKCRAb7zOpZjk=";
const DAMAGED_HEX: &str = PUBLIC_HEX.split_at(62).0;
const DAMAGED_BASE64: &str = "ApRfkjdvHXO1eteK90Pv65W9EsGb4fEKCRAb7zOpZ";
/// The private key of `PRIVATE_HEX`, which nothing but its place tells from a public one.
const PRIVATE_BASE64: &str = "BeiUux5ZBbkM3Y9hzqXtoSC2X8NZ+AX9mvqcmZN71a4=";

/// The entries of a whole text of X25519 keys, whose lines end in LF, CRLF or CR.
pub(super) fn entries(text: &str) -> Vec<list::Entry> {
    let mut list = list::KeyList::new(&is_key, |_| None);
    let mut entries = Vec::new();
    for (line, number) in text.replace("\r\n", "\n").split(['\n', '\r']).zip(1..) {
        entries.extend(list.push(number, Some(line), line.len() + 1));
    }
    entries.extend(list.finish());
    entries
}

/// Each entry as its lines, after "key" if it reads as one, and "private" or "bad" if not.
fn outline(text: &str) -> String {
    let describe = |entry: &list::Entry| {
        let kind = match &entry.key {
            Ok(text) if is_key(text) => "key",
            Err(cause) if cause == private::FOUND => "private",
            _ => "bad",
        };
        format!("{kind} {}-{}", entry.lines.start(), entry.lines.end())
    };
    entries(text).iter().map(describe).collect::<Vec<_>>().join(", ")
}

fn read(format: &Format, label: Option<&str>, text: &str) -> Result<Vec<file::Entry>, String> {
    let reader = Reader {
        label,
        is_key: &is_key,
        recognise_private: |_| None,
        kind: file::Kind::X25519,
        keys_are_integers: false,
        how_to_name_a_field: "name one",
        how_to_name_params: "name them",
    };
    let mut entries = Vec::new();
    let read = reader.read(format, &mut text.as_bytes(), &mut |entry| {
        entries.push(entry);
        true
    });
    read.map(|()| entries).map_err(|cause| cause.to_string())
}

fn csv() -> Format {
    Format::Csv { column: "key".into() }
}

fn json() -> Format {
    Format::Json { field: "key".into() }
}

#[test]
fn text_on_a_begin_or_end_line_is_reported() {
    let block = PUBLIC.trim_end();
    let cases = [
        (format!("{block}{PUBLIC_HEX}\n{PUBLIC_HEX}"), "key 1-3, bad 3-3, key 4-4"),
        (format!("{block}{block}\u{feff}{block}"), "key 1-3, key 3-5, key 5-7"),
        (format!("{block} # Bob"), "key 1-3"),
        (block.replace("PUBLIC", "SECRETARY FRONT END"), "key 1-3"),
        (format!("{PUBLIC_HEX}{block}"), "bad 1-3"),
        (format!("{BEGIN}{PUBLIC_HEX}\n{BODY}\n{END}"), "bad 1-3"),
        (format!("{BEGIN}\n{BODY}\n{PUBLIC_HEX}{END}"), "bad 1-3"),
        (format!("{BEGIN}\n{BODY}\n-----END {PUBLIC_HEX}-----"), "bad 1-3"),
        (format!("{BEGIN}\n{BODY}\n-----END OTHER-----"), "bad 1-3"),
        (format!("{BEGIN}{BODY}{END}\n{PUBLIC_HEX}"), "bad 1-1, key 2-2"),
    ];
    for (text, expected) in cases {
        assert_eq!(outline(&text), expected, "{text}");
        assert_eq!(is_key(&text), expected == "key 1-3", "{text}");
    }
}

#[test]
fn a_block_keeps_only_its_headers_and_its_own_body() {
    let colons = PUBLIC_DUMP.replace("pub:", "").replace([' ', '\n'], "");
    let cases = [
        (
            format!("{BEGIN}\n{DAMAGED_HEX}\n{DAMAGED_HEX}\n{PUBLIC_HEX}"),
            "bad 1-1, bad 2-2, bad 3-3, key 4-4",
        ),
        (format!("{BEGIN}\nComment: Bob\n{}\n{DAMAGED_BASE64}\nx", &BODY[1..]), "bad 1-3, bad 4-4, bad 5-5"),
        (format!("{BEGIN}\n{DAMAGED_HEX}\n{PUBLIC_HEX}\n{END}"), "bad 1-1, bad 2-2, key 3-3, bad 4-4"),
        (format!("{BEGIN}\n{colons}\n{BODY}\n{END}"), "bad 1-1, key 2-2, key 3-3, bad 4-4"),
        (format!("{BEGIN}\nComment: Bob\n{BODY}\n{END}"), "key 1-4"),
        (format!("{PUBLIC_DUMP}{PUBLIC}"), "key 1-7"),
        (format!("{PUBLIC}{}", PUBLIC_DUMP.replace("66:39", "66:38")), "key 1-3, key 4-7"),
    ];
    for (text, expected) in cases {
        assert_eq!(outline(&text), expected, "{text}");
    }
}

#[test]
fn a_key_that_its_place_calls_private_is_never_handed_on() {
    let block = PUBLIC.trim_end();
    for key in [PRIVATE_HEX, PRIVATE_BASE64] {
        let texts = [
            format!("{block}{key}"),
            format!("{key}{block}"),
            format!("{BEGIN}{key}\n{BODY}\n{END}"),
            format!("{BEGIN}\n{BODY}\n{key}{END}"),
            format!("-----BEGIN {key}-----\n{BODY}\n-----END {key}-----"),
            format!("-----BEGIN X25519 PRIVATE KEY-----\n{key}\n{PUBLIC}"),
            format!("-----BEGIN X25519 SECRET KEY-----\n{key}\n-----END X25519 SECRET KEY-----"),
            format!("{block}-----BEGIN PRIVATE KEY-----\nComment: mine\n{key}"),
            format!("{PUBLIC_HEX}-----BEGIN PRIVATE KEY-----\n{key}\n-----END PRIVATE KEY-----"),
            format!("—BEGIN PRIVATE KEY—\n{key}\n—END PRIVATE KEY—"),
            format!("{BEGIN}\n{key}\n{key}\n-----END PRIVATE KEY-----"),
            format!("X25519 Private-Key:\npriv:\n{key}"),
            format!("isoscope-private-key 1 x y\n{key}"),
        ];
        for text in texts {
            assert!(!format!("{:?}", entries(&text)).contains(&key[..16]), "{text}");
        }
    }
}

#[test]
fn no_error_or_label_quotes_a_private_key() {
    let jwk = format!(r#"{{"kty": "OKP", "crv": "X25519", "key": "{PUBLIC_HEX}", "d": "{PRIVATE_HEX}"}}"#);
    let both = format!("key,private_key\n{PUBLIC_HEX},{PRIVATE_HEX}");
    let cases = [
        (csv(), None, PRIVATE_HEX.to_owned()),
        (csv(), Some("private_key"), both.clone()),
        (Format::Csv { column: "Private_Key".into() }, None, both),
        (Format::Json { field: "d".into() }, None, jwk.clone()),
        (json(), Some("d"), jwk),
        (json(), Some("own"), format!(r#"{{"key": "{PUBLIC_HEX}", "own": {{"d": "{PRIVATE_HEX}"}}}}"#)),
    ];
    for (format, label, text) in cases {
        let shown = |entry: &file::Entry| format!("{:?} {:?}", entry.key, entry.position.label);
        let shown = read(&format, label, &text)
            .map_or_else(|cause| cause, |entries| entries.iter().map(shown).collect());
        assert!(!shown.is_empty() && !shown.contains(&PRIVATE_HEX[..16]), "{text}: {shown}");
    }
    assert!(read(&csv(), None, "id,public\n1,2").is_err_and(|cause| cause.contains("id,public")));
}

#[test]
fn a_member_in_another_case_is_not_passed_over() {
    let entries = read(&json(), None, r#"{"a": {"key": "AA"}, "b": {"Key": "BB"}}"#).unwrap();
    let found: Vec<_> =
        entries.iter().map(|entry| (entry.position.pointer.as_deref(), entry.key.is_ok())).collect();
    assert_eq!(found, [(Some("/a/key"), true), (Some("/b/Key"), false)]);
}

#[test]
fn a_markdown_fence_is_no_entry_and_a_comment_is_named_where_it_breaks_json() {
    assert_eq!(
        read(&csv(), None, &format!("```csv\nid,key\n1,{PUBLIC_HEX}\n```")).map(|entries| entries.len()),
        Ok(1)
    );
    assert_eq!(read(&json(), None, "```json\n{\"key\": \"a\"}\n```").map(|entries| entries.len()), Ok(1));
    let commented = read(&json(), None, "// ours\n{\"key\": \"a\"}");
    assert!(commented.is_err_and(|cause| cause.starts_with("line 1 is markup or a code comment")));
}

/// Lines that are keys, damaged keys, pieces of other forms, and nothing.
const LINES: [&str; 16] = [
    PUBLIC_HEX,
    DAMAGED_HEX,
    DAMAGED_BASE64,
    BEGIN,
    END,
    BODY,
    "-----BEGIN PRIVATE KEY-----",
    "-----END PRIVATE KEY-----",
    "MC4CAQAwBQYDK2VuBCIEIAXolLseWQW5DN2PYc6l7aEgtl/DWfgF/Zr6nJmTe9Wu",
    "Comment: Bob",
    "pub:",
    "priv:",
    "02:94:",
    "isoscope-private-key",
    "",
    "# note",
];

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, ..seeded() })]

    #[test]
    fn every_line_that_is_not_blank_or_a_comment_is_in_exactly_one_entry(lines in vec(select(&LINES[..]), 0..16)) {
        let entries = entries(&lines.join("\n"));
        prop_assert!(entries.is_sorted_by(|a, b| a.lines.end() < b.lines.start()));
        for (number, &line) in (1..).zip(&lines).filter(|(_, line)| !["", "# note"].contains(line)) {
            let owners: Vec<_> = entries.iter().filter(|entry| entry.lines.contains(&number)).collect();
            prop_assert_eq!(owners.len(), 1, "line {}", number);
            // A line of hex shares its entry only with the marks around it, or with a private key.
            let owner = owners[0];
            let is_alone = owner.lines == (number..=number);
            let is_enclosed = lines[*owner.lines.end() as usize - 1] == END;
            if [PUBLIC_HEX, DAMAGED_HEX].contains(&line) && !is_alone && !is_enclosed {
                prop_assert_eq!(&owner.key, &Err(private::FOUND.into()), "line {}", number);
            }
        }
    }

    #[test]
    fn whatever_cat_joins_no_damaged_key_passes(parts in vec((select(&[PUBLIC, PUBLIC_HEX, DAMAGED_HEX][..]), any::<bool>()), 1..6)) {
        let text: String = parts.iter().flat_map(|&(part, has_newline)| [part.trim_end(), if has_newline { "\n" } else { "" }]).collect();
        let entries = entries(&text);
        if entries.iter().all(|entry| entry.key.as_deref().is_ok_and(is_key)) {
            prop_assert!(entries.len() == parts.len() && parts.iter().all(|&(part, _)| part != DAMAGED_HEX));
        }
    }

    #[test]
    fn no_damaged_key_of_a_csv_file_passes(
        rows in vec((select(&["key,note", "KEY,a", "BAD,b", "KEY,\"c", "KEY,d\"", "BAD,e\"", "A title", ",", "# f"][..]), 0..5u8), 1..8),
    ) {
        let text: String = rows.iter().flat_map(|&(row, ending)| [row, if ending == 0 && row.starts_with(['K', 'B', 'k']) && !row.contains('"') { "" } else { "\n" }]).collect();
        let Ok(entries) = read(&csv(), None, &text.replace("KEY", PUBLIC_HEX).replace("BAD", DAMAGED_HEX)) else { return Ok(()) };
        if entries.iter().all(|entry| entry.key.as_deref().is_ok_and(is_key)) {
            prop_assert!(!text.contains("BAD") && entries.len() == text.matches("KEY").count(), "{}", text);
        }
    }

    #[test]
    fn every_record_of_json_gets_an_entry(
        records in vec(select(&[r#"{"key": "a"}"#, r#"{"Key": "b"}"#, r#"{"key": null}"#, "{}", r#"{"in": {"key": "c"}}"#, r#""d""#][..]), 0..6),
        place in 0..6usize,
    ) {
        let mut records = records;
        records.insert(place.min(records.len()), r#"{"key": "a"}"#);
        let list = records.join(",\n");
        for text in [records.join("\n"), format!("[{list}]"), format!(r#"{{"version": 1, "nodes": [{list}]}}"#)] {
            let lines: Vec<_> = read(&json(), None, &text).unwrap().iter().map(|entry| entry.position.number).collect();
            prop_assert_eq!(lines, (1..=records.len() as u64).collect::<Vec<_>>(), "{}", text);
        }
    }
}
