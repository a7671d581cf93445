//! NIST's `.rsp` files: records of `name = value` lines, in which `sm` is the signature and then the message.
//! Their private keys are passed over.

use std::collections::BTreeMap;
use std::io::{self, Read};

use super::{Entry, Signed, Sink, check_length, set_in_title, too_long};
use crate::Result;
use crate::numbered::Lines;

const NAMES: [&str; 8] = ["count", "seed", "mlen", "msg", "pk", "sk", "smlen", "sm"];

fn assignment(line: &str) -> Option<(&'static str, &str)> {
    let (name, value) = line.split_once('=')?;
    Some((NAMES.into_iter().find(|known| *known == name.trim())?, value.trim()))
}

pub(super) fn starts(line: &str) -> bool {
    assignment(line).is_some()
}

#[derive(Default)]
struct Record {
    line: u64,
    values: BTreeMap<&'static str, String>,
    fault: Option<String>,
    params: Option<String>,
}

impl Record {
    fn signed(&self) -> Result<Signed> {
        self.fault.clone().map_or(Ok(()), Err)?;
        let value = |name: &str| self.values.get(name).ok_or_else(|| format!("its record has no {name}"));
        let [key, both] = [value("pk")?, value("sm")?];
        if key.is_empty() && both.is_empty() {
            return Err("its pk and sm are empty; is this the .req file, and not the .rsp?".into());
        }
        let stated = |name: &str| self.values.get(name).map(String::as_str);
        // NIST's generator writes an empty message as 00.
        let message = match stated("msg") {
            None | Some("00") if stated("mlen") == Some("0") => "",
            _ => value("msg")?,
        };
        check_length("mlen", stated("mlen"), "msg", message.len())?;
        check_length("smlen", stated("smlen"), "sm", both.len())?;
        match both.len().checked_sub(message.len()).and_then(|at| both.split_at_checked(at)) {
            Some((signature, end)) if end.eq_ignore_ascii_case(message) => {
                Signed::new(key, signature, message)
            }
            _ => Err("its sm does not end with its msg".into()),
        }
    }

    fn entry(self) -> Entry {
        Entry { signed: self.signed(), line: self.line, pointer: None, params: self.params }
    }
}

pub(super) fn read(mut lines: Lines<impl Read>, sink: Sink) -> io::Result<()> {
    let mut current: Option<Record> = None;
    let mut params = None;
    while let Some(line) = lines.next_filled_line()? {
        if line.text.trim_start().starts_with('#') {
            params = set_in_title(&line.text).or(params);
            continue;
        }
        let assigned = assignment(&line.text);
        let ends = |record: &mut Record| {
            assigned.is_some_and(|(name, _)| name == "count" || record.values.contains_key(name))
        };
        if current.take_if(ends).is_some_and(|record| !sink(record.entry())) {
            return Ok(());
        }
        let record = current.get_or_insert_with(|| Record {
            line: line.number,
            params: params.clone(),
            ..Record::default()
        });
        match assigned {
            _ if !line.is_whole => record.fault = Some(too_long()),
            // What is passed over must not hide the line that `cat` has joined to it.
            Some((_, value)) if value.contains(" = ") => {
                record.fault =
                    Some(format!("line {} holds two values; is a line break missing?", line.number));
            }
            Some((name, value)) => drop(record.values.insert(name, value.into())),
            None => {
                record.fault = Some(format!("line {} does not belong in a known-answer file", line.number))
            }
        }
    }
    if let Some(record) = current {
        sink(record.entry());
    }
    Ok(())
}
