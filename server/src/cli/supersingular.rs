//! `supersingular`.

use std::io::Write;

use isoscope_core::{Engine, Method, SupersingularRequest};

use super::curve::{CurveArguments, raw};
use super::one_of;
use super::output::{Failure, Outcome, Output};
use super::wording::{certainty, warning_text};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    curve: CurveArguments,
    /// The supersingularity test to run
    #[arg(long, default_value_t, value_parser = one_of::<Method>(Method::of_curves().map(Method::name)))]
    method: Method,
    /// Print a certificate of the answer
    #[arg(long)]
    certificate: bool,
}

pub fn run(arguments: &Arguments, engine: &Engine, output: &mut Output) -> Result<Outcome, Failure> {
    let Arguments { curve, method, certificate } = arguments;
    let curve = curve.one()?;
    let fields = [("method", raw(method)), ("certificate", raw(certificate))];
    let answer = curve.ask::<SupersingularRequest>(engine, &fields)?;

    if output.json {
        output.json_line(&answer)?;
    } else {
        curve.introduce(engine, output)?;
        let verdict = if answer.supersingular { "supersingular" } else { "ordinary" };
        writeln!(output, "{verdict}, {}", certainty(answer.method, answer.error_log2))?;
        for &warning in &answer.warnings {
            writeln!(output, "{}", warning_text(warning))?;
        }
        if let Some(certificate) = &answer.certificate {
            output.json_line(certificate)?;
        }
    }
    Ok(answer.supersingular.into())
}
