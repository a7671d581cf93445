//! A file that holds several curves.

use super::{Definition, Written, catalogue, parameters, read_chosen, script};
use crate::key::carrier;
use crate::names::are_same;
use crate::{Result, is_fence, lines, pem};

/// A longer line is more likely a part of a key.
const MAX_NAME_BYTES: usize = 40;
/// A selection reads its text several times, so the work multiplies with each one that lies inside another.
const MAX_SELECTIONS: usize = 2;

enum Parts {
    /// The text of each curve.
    Listed(Vec<String>),
    /// The number of a script's curves, which share their statements.
    OfScript(usize),
}

pub(super) fn several(count: usize, things: &str) -> String {
    format!("it has {count} {things}; give one, or select one by its number")
}

/// The text of each curve in a JSON list or catalogue, a script, a file of keys, a series of PEM blocks or of blocks of
/// code, or a file with one on each line. Any other text is one curve.
pub fn split(text: &str) -> Vec<String> {
    let text = text.trim_start_matches('\u{feff}');
    match parts(text, 0) {
        Parts::Listed(texts) => texts,
        Parts::OfScript(1) => vec![text.into()],
        Parts::OfScript(count) => (1..=count).map(|number| with_choice(text, &number.to_string())).collect(),
    }
}

fn parts(text: &str, depth: usize) -> Parts {
    let text = text.trim_start_matches('\u{feff}');
    let blocks = fenced(text);
    let inner = if let [block] = &blocks[..] { block } else { text };
    if let Some(entries) = catalogue::entries(inner) {
        return Parts::Listed(entries.into_iter().map(String::from).collect());
    }
    let unfolded = pem::unfold(inner);
    let lines = lines(&unfolded);
    let keys = keys(inner);
    let parts = if blocks.len() > 1 {
        blocks.clone()
    } else if lines.iter().any(|line| pem::begins(line)) {
        by_blocks(&lines).unwrap_or_else(|| by_parameters(&lines))
    } else if keys.len() > 1 {
        keys.into_iter().map(String::from).collect()
    } else if is_one_a_line(inner, &lines, depth) {
        lines.into_iter().map(String::from).collect()
    } else {
        match script::count(inner) {
            0 => Vec::new(),
            count => return Parts::OfScript(count),
        }
    };
    Parts::Listed(if parts.len() > 1 { parts } else { vec![text.into()] })
}

/// The text of the one curve of [`split`] that has this number, from 1, or this name.
pub fn select(text: &str, choice: &str) -> Result<String> {
    Ok(listed(text, choice, 0)?.unwrap_or_else(|| with_choice(text, choice)))
}

pub(super) fn read_selected(text: &str, choice: &str, depth: usize) -> Result<Written> {
    if depth > MAX_SELECTIONS {
        return Err(format!("select is nested more than {MAX_SELECTIONS} deep; give the curve itself"));
    }
    match listed(text, choice, depth)? {
        Some(part) => read_chosen(&part, None, depth),
        None => read_chosen(text, Some(choice), depth),
    }
}

fn with_choice(script: &str, choice: &str) -> String {
    serde_json::json!({ "curve": script, "select": choice }).to_string()
}

/// The text of the chosen curve of a list. `None` for a script.
fn listed(text: &str, choice: &str, depth: usize) -> Result<Option<String>> {
    let Parts::Listed(parts) = parts(text, depth) else { return Ok(None) };
    let has_name = |part: &String| {
        read_chosen(part, None, depth).is_ok_and(|Written { definition, claims, .. }| {
            let own = if let Definition::Name(name) = definition { Some(name) } else { None };
            own.into_iter().chain(claims.name).any(|name| are_same(&name, choice))
        })
    };
    let is_chosen = |(number, part): &(usize, &String)| {
        choice.parse().map_or_else(|_| has_name(part), |own: usize| own == *number)
    };
    match (1..).zip(&parts).filter(is_chosen).collect::<Vec<_>>()[..] {
        [(_, part)] => Ok(Some(part.clone())),
        [] => Err(format!(
            "none of its curves has that name or number; they are numbered from 1 to {}",
            parts.len()
        )),
        _ => Err("several of its curves have that name; select one by its number".into()),
    }
}

/// The text of each block of code in Markdown. Blank lines stand for those before it, so that its own keep their numbers.
pub(super) fn fenced(text: &str) -> Vec<String> {
    let mut blocks: Vec<String> = Vec::new();
    let mut is_inside = false;
    for (index, line) in text.lines().enumerate() {
        if is_fence(line) {
            is_inside = !is_inside;
            blocks.extend(is_inside.then(|| "\n".repeat(if blocks.is_empty() { index + 1 } else { 0 })));
        } else if let Some(block) = blocks.last_mut().filter(|_| is_inside) {
            block.extend([line, "\n"]);
        }
    }
    // A closing fence that was copied without its opening one ends the text before it.
    if is_inside && blocks.len() == 1 && blocks[0].trim().is_empty() {
        return vec![text.lines().filter(|line| !is_fence(line)).flat_map(|line| [line, "\n"]).collect()];
    }
    blocks
}

/// The lines of a file whose first is a whole SSH key, JWK or key in base64.
pub(super) fn keys(text: &str) -> Vec<&str> {
    let lines =
        text.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'));
    let lines: Vec<_> = lines.collect();
    let is_whole = |line: &&str| {
        carrier::ssh::is_line(line) || carrier::read(line).is_some_and(|carried| carried.key.is_ok())
    };
    if lines.first().is_some_and(is_whole) { lines } else { Vec::new() }
}

/// A part for each block of a bundle: certificates, or keys that are not all on one curve. Each has the text before it.
fn by_blocks(lines: &[&str]) -> Option<Vec<String>> {
    let (blocks, _) = pem::blocks(lines).ok()?;
    if let [block] = &blocks[..]
        && ["PKCS7", "CMS"].contains(&block.label())
    {
        let certificate = |der| String::from_utf8_lossy(&pem::encode("CERTIFICATE", der)).into();
        return Some(carrier::bundle(&block.bytes().ok()?).into_iter().map(certificate).collect());
    }
    let is_key = |block: &pem::Block| parameters::is_public(block) && !block.says("PARAMETERS");
    let is_one_curve = || parameters::from_pem(lines).is_ok_and(|written| written.others.is_empty());
    if !blocks.iter().all(is_key) || !blocks.iter().any(|block| block.says("CERTIFICATE")) && is_one_curve() {
        return None;
    }
    let parts = lines.split_inclusive(|line| pem::has_end_mark(line));
    let mut parts: Vec<_> = parts.map(|part| part.join("\n") + "\n").collect();
    let trailing = parts.split_off(blocks.len()).concat();
    *parts.last_mut()? += &trailing;
    Some(parts)
}

/// A part starts at each `EC PARAMETERS` but the first, so no line is left out.
fn by_parameters(lines: &[&str]) -> Vec<String> {
    let mut parts = vec![String::new()];
    let mut has_parameters = false;
    for line in lines {
        let opens_parameters = pem::begins(line) && line.contains("EC PARAMETERS");
        if opens_parameters && std::mem::replace(&mut has_parameters, true) {
            parts.push(String::new());
        }
        parts.last_mut().expect("there is a first part").extend([line, "\n"]);
    }
    parts
}

fn is_one_a_line(text: &str, lines: &[&str], depth: usize) -> bool {
    let read = |text: &str| read_chosen(text, None, depth);
    let is_json = |text: &str| serde_json::from_str::<serde::de::IgnoredAny>(text).is_ok();
    let is_curve =
        |text: &str| is_json(text) || !text.trim_start().starts_with(['{', '[']) && read(text).is_ok();
    let stands_alone = |line: &&str| match read(line) {
        Ok(Written { definition: Definition::Name(name), .. }) => {
            name.len() <= MAX_NAME_BYTES
                && name.starts_with(|first: char| first.is_alphanumeric())
                && name.contains(|letter: char| letter.is_alphabetic() || letter == '.')
                && name.chars().all(|letter| letter.is_alphanumeric() || "-_. ".contains(letter))
        }
        written => written.is_ok() && is_curve(line),
    };
    // The lines of a script that assigns depend on each other.
    !lines.iter().any(|line| script::assigns(line) && (script::defines_curve(line) || read(line).is_err()))
        && lines.first().is_some_and(|first| {
            (is_json(first) || stands_alone(first)) && (!is_curve(text) || lines.iter().all(stands_alone))
        })
}
