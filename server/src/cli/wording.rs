//! The core's answers and refusals, in the words of the command line.

use std::fmt::Display;

use isoscope_core::{Action, Advice, Error, Integer, Method, ValidWith, Warning};

pub fn hint_text(ValidWith { params, encoding, .. }: &ValidWith) -> String {
    let params = (!params.is_empty()).then(|| format!("--params {}", params.join(" or ")));
    let flags: Vec<_> = params.into_iter().chain(encoding.map(|name| format!("--encoding {name}"))).collect();
    format!("hint: the key is valid with {}", flags.join(" "))
}

/// The flag that gave the field at this pointer.
pub fn flag_of(pointer: &str) -> String {
    match pointer.split('/').skip(1).collect::<Vec<_>>()[..] {
        [] => String::new(),
        // A certificate is a file, whose own words are those of JSON.
        ["certificate", ..] => pointer[1..].into(),
        ["points", index, ..] => {
            format!("--point number {}", index.parse().map_or(0, |index: usize| index + 1))
        }
        ["exponents", index] => {
            format!("--exponents, number {}", index.parse().map_or(0, |index: usize| index + 1))
        }
        ["params", name, ..] | [name, ..] => format!("--{}", name.replace('_', "-")),
    }
}

pub fn refusal_text(place: &str, error: &Error) -> String {
    let is_flag = place.starts_with("--") && !place.starts_with("--curve");
    let text = match error.advice.as_deref() {
        Some(Advice { cause, field, value: Some(value), .. }) => format!("{cause}; use --{field} {value}"),
        Some(Advice { cause, action: Action::Remove, .. }) if is_flag => {
            return format!("{place} does not belong here: {cause}");
        }
        Some(Advice { action: Action::Add, .. }) if is_flag => {
            return format!(
                "{place} is missing; a curve needs --p, and then either --a and --b, --ainvs, --j, or \
                 the coefficients of its --model"
            );
        }
        _ => error.detail.clone(),
    };
    if place.is_empty() { text } else { format!("{place}: {text}") }
}

pub fn certainty(method: impl Display, error_log2: Option<i32>) -> String {
    match error_log2 {
        Some(_) => format!("by {method}, {}", sureness(error_log2)),
        None => format!("proven by {method}"),
    }
}

pub fn sureness(error_log2: Option<i32>) -> String {
    error_log2.map_or("proven".into(), |bound| format!("with a chance of error of at most 2^{bound}"))
}

pub fn key_warning_text(warning: Warning, method: Method) -> String {
    match (warning, method) {
        (Warning::PrivateKey, Method::Subgroup) => {
            format!(
                "warning ({warning}): this looks like a private key; keep it secret, and give its public \
                 key"
            )
        }
        (Warning::SmallSubgroup, _) => {
            format!("warning ({warning}): on so small a curve, a private key takes under 2^100 steps to find")
        }
        _ => warning_text(warning),
    }
}

pub fn warning_text(warning: Warning) -> String {
    let explanation = match warning {
        Warning::BaseCurve => "everyone knows this key's private key",
        Warning::CertificateUnavailable => {
            "no certificate could be made, because this scheme has none, p is tiny, or too little of \
             p + 1 could be factored"
        }
        Warning::PrivateKey => {
            "this looks like a private key, so keep it secret; `isoscope pubkey` prints its public key"
        }
        Warning::Anomalous => "p divides the order, so logarithms on this curve are easy",
        Warning::SmallEmbeddingDegree => {
            "a pairing moves logarithms into a small extension field; that is a weakness, unless the curve is made for pairings"
        }
        Warning::SmallSubgroup => {
            "no prime factor of the order is large, so logarithms take under 2^100 steps"
        }
        Warning::WeakTwist => {
            "logarithms are easier on the twist, so check that every point you receive is on the curve"
        }
        _ => "see the manual",
    };
    format!("warning ({warning}): {explanation}")
}

/// Reads the value of `--seconds`.
pub fn seconds(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|seconds: &f64| seconds.is_finite() && *seconds >= 0.0)
        .ok_or("give a number of seconds, 0 or more")
}

/// In the largest unit that keeps it above 2.
pub fn duration(seconds: f64) -> String {
    let units = [("days", 86_400.0), ("hours", 3600.0), ("minutes", 60.0)];
    match units.into_iter().find(|(_, length)| seconds >= 2.0 * length) {
        Some((unit, length)) => format!("{:.0} {unit}", seconds / length),
        None => format!("{seconds:.1} s"),
    }
}

/// As PARI and Sage read it.
pub fn polynomial(coefficients: &[Integer], unknown: &str) -> String {
    isoscope_core::print_polynomial(coefficients.iter().map(Integer::to_string), unknown)
}
