//! Holding a saved answer to its certificate, and the certificate to the user's key.

use isoscope_core::{Certificate, Encoding, Engine, Error, Key, Params, Reason, VerifyAnswer, VerifyRequest};

use super::saved::Answer;

/// What the flags ask of every certificate.
pub struct Wanted {
    pub params: Option<Params>,
    pub key: Option<Key>,
    pub encoding: Encoding,
    pub strict: bool,
}

pub enum Finding {
    /// What the certificate proves, which nothing beside it denies.
    Agreed(VerifyAnswer),
    /// What the saved answer claims and its certificate does not prove.
    Contradicted(String),
}

pub fn check(
    certificate: Certificate,
    saved: &Answer,
    wanted: &Wanted,
    engine: &Engine,
) -> Result<Finding, Error> {
    let ask = |params: Option<&Params>, key: Option<&Key>, encoding| {
        let mut request = VerifyRequest::new(certificate.clone());
        (request.params, request.key) = (params.cloned(), key.cloned());
        (request.encoding, request.strict) = (encoding, wanted.strict);
        engine.run(&request)
    };
    let ask_wanted = || ask(wanted.params.as_ref(), wanted.key.as_ref(), wanted.encoding);

    let own_params = || wanted.params.clone().or_else(|| certificate.own_params(engine));
    let params = saved.is_about_a_key().then(|| saved.params.clone().or_else(own_params)).flatten();
    let mut answer = match &params {
        Some(params) => ask(Some(params), saved.key.as_ref(), saved.encoding)?,
        None => ask_wanted()?,
    };
    if answer.verified {
        let is_of_its_curve = saved.curve.as_ref().map(|curve| certificate.is_about(curve, engine));
        if is_of_its_curve.transpose()? == Some(false) {
            return Ok(Finding::Contradicted(
                "The answer and its certificate are about different curves.".into(),
            ));
        }
        if let Some(statement) = contradiction(saved, &answer) {
            return Ok(Finding::Contradicted(statement));
        }
    }
    let was_wanted = params.is_none()
        || (&params, &saved.key) == (&wanted.params, &wanted.key) && saved.encoding == wanted.encoding;
    // A file may pick a set of its own, in which "valid" would mean nothing to the user.
    if !was_wanted && answer.valid == Some(true) {
        answer = if wanted.params.is_some() { ask_wanted()? } else { without_verdict(answer) };
    }
    Ok(Finding::Agreed(answer))
}

fn without_verdict(mut answer: VerifyAnswer) -> VerifyAnswer {
    answer.valid = None;
    answer
}

/// For a certificate that is verified.
fn contradiction(saved: &Answer, proven: &VerifyAnswer) -> Option<String> {
    let says_ordinary = saved.reason.as_deref() == Some(Reason::Ordinary.name());
    let says_invalid = saved.valid == Some(false) || saved.reason.is_some();
    let claim = match (proven.supersingular == Some(true), proven.valid) {
        (true, _) if says_ordinary || saved.supersingular == Some(false) => {
            "calls the curve ordinary, but its certificate proves it supersingular".into()
        }
        (false, _) if saved.supersingular == Some(true) => {
            "calls the curve supersingular, but its certificate proves it ordinary".into()
        }
        (_, None) if saved.is_about_a_key() => {
            "is about a key, but its certificate's curve is not the curve of any key".into()
        }
        (_, Some(false)) if saved.valid == Some(true) => {
            format!("calls the key valid, but {}", proven.detail.as_deref().unwrap_or_default())
        }
        (_, Some(true)) if says_invalid => {
            "calls the key invalid, which its certificate does not prove".into()
        }
        _ => return None,
    };
    Some(format!("The answer {claim}."))
}
