//! `describe`.

use std::io::{self, Write};

use isoscope_core::{DescribeAnswer, Engine};

use super::curve::{CurveArguments, write_equation, write_unread};
use super::output::{Failure, Outcome, Output};

/// Of a file with several curves, one that cannot be read does not stop the others.
pub fn run(arguments: &CurveArguments, engine: &Engine, output: &mut Output) -> Result<Outcome, Failure> {
    let curves = arguments.listed()?;
    if curves.is_empty() {
        return Err(Failure::Usage("the list has no curve in it".into()));
    }
    let mut outcome = Outcome::Yes;
    for (curve, number) in curves.iter().zip(1..) {
        match curve.describe(engine) {
            Ok(answer) if output.json => output.json_line(&answer)?,
            Ok(answer) if curves.len() == 1 => write_description(answer, output)?,
            Ok(answer) => {
                writeln!(output, "number       {number}")?;
                write_description(answer, output)?;
                writeln!(output)?;
            }
            Err(failure) => outcome = output.report(&failure),
        }
    }
    Ok(outcome)
}

fn write_description(answer: DescribeAnswer, output: &mut Output) -> io::Result<()> {
    write_equation("curve", &answer, output)?;
    writeln!(output, "j-invariant  {}", output.formula(&answer.j_invariant))?;
    write_unread(&answer.unread, output)?;
    let claims = [
        ("generator", answer.generator.map(|[x, y]| format!("({x}, {y})"))),
        ("its order", answer.subgroup_order.map(|order| order.to_string())),
        ("cofactor", answer.cofactor.map(|cofactor| cofactor.to_string())),
        ("points", answer.curve_order.map(|order| order.to_string())),
        ("order", answer.order.map(|order| order.to_string())),
    ];
    let keys = answer.public_keys.iter().map(|key| ("public key", Some(key.to_string())));
    let claims: Vec<_> = claims.into_iter().chain(keys).collect();
    if claims.iter().any(|(_, claim)| claim.is_some()) {
        writeln!(output, "\nThese values came with the curve, and were not checked:")?;
    }
    for (title, claim) in claims {
        claim.map_or(Ok(()), |claim| writeln!(output, "{title:13}{}", output.formula(claim)))?;
    }
    Ok(())
}
