//! `audit`, of one curve or of many.

mod policy;
mod report;

use std::io::Write;

use isoscope_core::{AuditAnswer, AuditRequest, Engine, Observer};
use serde_json::json;

use super::curve::{CurveArguments, Given, given, point, raw};
use super::interrupt::Interrupt;
use super::output::{Failure, Outcome, Output, printable};
use super::wording::{refusal_text, seconds};
use policy::{Policy, UntilDecided};
use report::{write_report, write_table};

#[derive(clap::Args)]
#[command(after_help = "Give --curve several times, or a file that lists curves, for a table of them all.\n\
                        Exit status: 0 if every check of the --policy passes; 1 if one fails; 2 on an error; \
                        3 if none fails and one is unknown.")]
pub struct Arguments {
    #[command(flatten)]
    curve: CurveArguments,
    /// A claimed generator, as X,Y or encoded in hex [default: the generator of the named curve or of the file]
    #[arg(long, allow_hyphen_values = true, value_name = "POINT")]
    generator: Option<String>,
    /// A public key to check, as X,Y or encoded in hex; any keys in the curve's file are checked too
    #[arg(long, allow_hyphen_values = true, value_name = "POINT")]
    public_key: Option<String>,
    /// The claimed order of the generator's subgroup; giving it can avoid counting the curve's points
    #[arg(long, allow_hyphen_values = true, value_name = "R")]
    subgroup_order: Option<String>,
    /// The claimed cofactor: the curve's number of points divided by the subgroup's order
    #[arg(long, allow_hyphen_values = true, value_name = "H")]
    cofactor: Option<String>,
    /// The time limit for counting points and factoring, for each curve; Ctrl-C stops early and reports what is known
    /// [default: 60]
    #[arg(long, allow_hyphen_values = true, value_parser = seconds)]
    seconds: Option<f64>,
    /// Which checks decide the exit status. Without --seconds, `attacks` stops once the verdict is known
    #[arg(long, value_enum, default_value = "safecurves")]
    policy: Policy,
    /// Print a PARI/GP script that rechecks the numbers, in place of the report
    #[arg(long)]
    script: bool,
    /// Demonstrate an attack: make a random private key, and recover it from its public key if that takes only seconds
    #[arg(long, conflicts_with = "script")]
    demonstrate: bool,
}

pub fn run(arguments: &Arguments, engine: &Engine, output: &mut Output) -> Result<Outcome, Failure> {
    let curves = arguments.curve.listed()?;
    let fields = given([
        ("generator", arguments.generator.as_deref().map(point)),
        ("public_key", arguments.public_key.as_deref().map(point)),
        ("subgroup_order", arguments.subgroup_order.as_ref().map(raw)),
        ("cofactor", arguments.cofactor.as_ref().map(raw)),
        ("seconds", arguments.seconds.as_ref().map(raw)),
        ("demonstrate", Some(raw(&arguments.demonstrate))),
        ("script", Some(raw(&arguments.script))),
    ]);
    let interrupt = Interrupt::catch()?;
    let mut audit = |curve: &Given| {
        let watcher = interrupt.watch("counting and factoring");
        let until_decided = UntilDecided::new(&watcher);
        let is_gate =
            arguments.policy == Policy::Attacks && arguments.seconds.is_none() && !arguments.demonstrate;
        let observer: &dyn Observer = if is_gate { &until_decided } else { &watcher };
        curve.ask_observed::<AuditRequest>(engine, &fields, observer)
    };
    match &curves[..] {
        [] => Err(Failure::Usage("the list has no curve in it".into())),
        [curve] => {
            let answer = audit(curve)?;
            write_answer(curve, &answer, engine, output)?;
            Ok(arguments.policy.outcome(&answer))
        }
        _ if arguments.generator.is_some() || arguments.public_key.is_some() || arguments.subgroup_order.is_some() => {
            Err(Failure::Usage(
                "--generator, --public-key and --subgroup-order are claims about one curve; give only that curve".into(),
            ))
        }
        _ => run_many(&curves, &mut audit, &interrupt, arguments, engine, output),
    }
}

/// A curve that cannot be audited does not stop the others.
fn run_many(
    curves: &[Given],
    audit: &mut dyn FnMut(&Given) -> Result<AuditAnswer, Failure>,
    interrupt: &Interrupt,
    arguments: &Arguments,
    engine: &Engine,
    output: &mut Output,
) -> Result<Outcome, Failure> {
    let is_report = !output.json && !arguments.script;
    let mut rows = Vec::new();
    for (index, curve) in curves.iter().enumerate().take_while(|_| !interrupt.has_come()) {
        let row = match audit(curve) {
            Ok(answer) => {
                write_answer(curve, &answer, engine, output)?;
                if is_report {
                    writeln!(output)?;
                }
                Ok(answer)
            }
            Err(Failure::Refused { error, place }) => {
                if output.json {
                    output.json_line(&json!({ "error": error }))?;
                }
                let text = refusal_text("", &error);
                output.report(&Failure::Refused { error, place });
                Err(text)
            }
            Err(failure) => return Err(failure),
        };
        output.flush()?;
        let name = row.as_ref().ok().and_then(|answer| answer.name.as_deref());
        rows.push((name.map_or_else(|| format!("curve {}", index + 1), printable), row));
    }
    if is_report {
        write_table(&rows, curves.len(), output)?;
    }
    if rows.len() < curves.len() {
        return Err(Failure::System(format!("stopped after {} of {} curves", rows.len(), curves.len())));
    }
    let outcome = |answer| arguments.policy.outcome(answer);
    Ok(rows
        .iter()
        .map(|(_, row)| row.as_ref().map_or(Outcome::Error, outcome))
        .max()
        .unwrap_or(Outcome::Error))
}

fn write_answer(
    curve: &Given,
    answer: &AuditAnswer,
    engine: &Engine,
    output: &mut Output,
) -> Result<(), Failure> {
    if output.json {
        return Ok(output.json_line(answer)?);
    }
    if let Some(script) = &answer.script {
        return Ok(output.write_all(script.as_bytes())?);
    }
    Ok(write_report(&curve.describe(engine)?, answer, output)?)
}
