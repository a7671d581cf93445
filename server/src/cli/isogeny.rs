//! `isogenous` and `neighbors`.

use std::io::Write;

use isoscope_core::{Engine, Evidence, IsogenousRequest, NeighborsRequest};

use super::curve::{CurveArguments, ask_of_pair, raw, write_equation};
use super::output::{Failure, Outcome, Output};
use super::progress::Progress;
use super::wording::{polynomial, sureness};

#[derive(clap::Args)]
#[command(
    after_help = "Give --curve twice, or a coefficient flag twice; a flag given once serves both curves:
  isoscope isogenous --curve Curve25519 --curve Ed25519
  isoscope isogenous --p 617 --a 347 --b 76 --a 1 --b 2"
)]
pub struct PairArguments {
    #[command(flatten)]
    curves: CurveArguments,
}

#[derive(clap::Args)]
pub struct NeighborsArguments {
    #[command(flatten)]
    curve: CurveArguments,
    /// The degree of the isogenies, a prime
    #[arg(long, allow_hyphen_values = true)]
    degree: String,
}

pub fn isogenous(
    arguments: &PairArguments,
    engine: &Engine,
    output: &mut Output,
) -> Result<Outcome, Failure> {
    let curves = arguments.curves.two()?;
    let answer = ask_of_pair::<IsogenousRequest>(engine, &curves, &[], &Progress::new())?;
    if output.json {
        output.json_line(&answer)?;
        return Ok(answer.isogenous.into());
    }
    for (title, curve) in ["first", "second"].into_iter().zip(&curves) {
        write_equation(title, &curve.describe(engine)?, output)?;
    }
    let verdict = if answer.isogenous { "isogenous" } else { "not isogenous" };
    writeln!(output, "{verdict}, {}", sureness(answer.error_log2))?;
    match &answer.evidence {
        Evidence::CommonOrder { order, .. } => {
            writeln!(output, "both have {} points", output.formula(order))?
        }
        Evidence::TracesDiffer { prime, residues, .. } => {
            let [first, second] = residues
                .each_ref()
                .map(|list| list.iter().map(u32::to_string).collect::<Vec<_>>().join(" or "));
            writeln!(output, "modulo {prime}, the first trace is {first} and the second is {second}")?;
        }
        Evidence::OrderRefuted { curve, order, .. } => {
            writeln!(
                output,
                "the {} curve has {} points, and the other does not",
                ["first", "second"][*curve],
                output.formula(order)
            )?;
        }
        _ => {}
    }
    Ok(answer.isogenous.into())
}

pub fn neighbors(
    arguments: &NeighborsArguments,
    engine: &Engine,
    output: &mut Output,
) -> Result<Outcome, Failure> {
    let curve = arguments.curve.one()?;
    let answer = curve.ask::<NeighborsRequest>(engine, &[("degree", raw(&arguments.degree))])?;
    if output.json {
        output.json_line(&answer)?;
        return Ok(Outcome::Yes);
    }
    curve.introduce(engine, output)?;
    let count = match answer.neighbors.len() {
        0 => "no isogeny".into(),
        1 => "1 isogeny".into(),
        count => format!("{count} isogenies"),
    };
    writeln!(output, "{count} of that degree from {}", output.formula(raw(&answer.domain)))?;
    let [x, _] = answer.domain.unknowns();
    for neighbor in &answer.neighbors {
        writeln!(output, "\nj-invariant  {}", output.formula(&neighbor.j_invariant))?;
        writeln!(output, "curve        {}", output.formula(raw(&neighbor.curve)))?;
        writeln!(output, "kernel       {}", output.formula(polynomial(&neighbor.kernel_polynomial, x)))?;
    }
    Ok(Outcome::Yes)
}
