//! `group`, `torsion`, `endomorphisms`, `isomorphisms` and `pairing`.

use std::io::Write;

use isoscope_core::{
    EndomorphismsRequest, Engine, GroupRequest, Isomorphism, IsomorphismsRequest, PairingKind,
    PairingRequest, TorsionRequest,
};
use serde::Serialize;

use super::curve::{CurveArguments, Given, ask_of_pair, given, raw};
use super::one_of;
use super::output::{Failure, Outcome, Output};
use super::points::{NOT_FOR_SECRETS, points, write_curve, write_points};
use super::wording::seconds;

#[derive(clap::Args)]
pub struct TimedArguments {
    #[command(flatten)]
    curve: CurveArguments,
    /// The time limit for counting points and factoring [default: 60]
    #[arg(long, allow_hyphen_values = true, value_parser = seconds)]
    seconds: Option<f64>,
}

#[derive(clap::Args)]
pub struct TorsionArguments {
    #[command(flatten)]
    timed: TimedArguments,
    /// The n of the n-torsion, which is the order of both points of the basis
    #[arg(long, allow_hyphen_values = true)]
    order: String,
}

#[derive(clap::Args)]
#[command(
    after_help = "Give two curves as for `isoscope isogenous`. Exit status: 0 isomorphic, 1 not, 2 error."
)]
pub struct IsomorphismsArguments {
    #[command(flatten)]
    curves: CurveArguments,
}

#[derive(clap::Args)]
#[command(after_help = NOT_FOR_SECRETS)]
pub struct PairingArguments {
    #[command(flatten)]
    curve: CurveArguments,
    /// A point to pair: X,Y in the curve's own model, its encoding in hex, G for the curve's generator, or infinity.
    /// Give --point twice
    #[arg(long, allow_hyphen_values = true, value_name = "POINT", required = true)]
    point: Vec<String>,
    /// The pairing's order: a multiple of the first point's order, and for the Weil pairing of the second's too
    #[arg(long, allow_hyphen_values = true)]
    order: String,
    /// Which pairing to compute: the Weil pairing, or the reduced Tate pairing
    #[arg(long, value_parser = one_of::<PairingKind>(PairingKind::ALL.iter().map(|kind| kind.name())))]
    kind: PairingKind,
}

/// The answer as JSON, or else the curve and what `write` says.
fn report(
    curve: &Given,
    answer: &impl Serialize,
    engine: &Engine,
    output: &mut Output,
    write: impl FnOnce(&mut Output) -> Result<(), Failure>,
) -> Result<Outcome, Failure> {
    if output.json {
        output.json_line(answer)?;
    } else {
        curve.introduce(engine, output)?;
        write(output)?;
    }
    Ok(Outcome::Yes)
}

pub fn group(arguments: &TimedArguments, engine: &Engine, output: &mut Output) -> Result<Outcome, Failure> {
    let curve = arguments.curve.one()?;
    let answer =
        curve.ask::<GroupRequest>(engine, &given([("seconds", arguments.seconds.as_ref().map(raw))]))?;
    report(&curve, &answer, engine, output, |output| {
        let factors: Vec<_> =
            answer.invariants.iter().map(|order| format!("Z/{}", output.formula(order))).collect();
        writeln!(
            output,
            "group        {}",
            if factors.is_empty() { "0".into() } else { factors.join(" x ") }
        )?;
        write_points("generator", &answer.generators, output)
    })
}

pub fn torsion(
    arguments: &TorsionArguments,
    engine: &Engine,
    output: &mut Output,
) -> Result<Outcome, Failure> {
    let curve = arguments.timed.curve.one()?;
    let fields = given([
        ("order", Some(raw(&arguments.order))),
        ("seconds", arguments.timed.seconds.as_ref().map(raw)),
    ]);
    let answer = curve.ask::<TorsionRequest>(engine, &fields)?;
    report(&curve, &answer, engine, output, |output| write_points("basis", &answer.basis, output))
}

pub fn endomorphisms(
    arguments: &TimedArguments,
    engine: &Engine,
    output: &mut Output,
) -> Result<Outcome, Failure> {
    let curve = arguments.curve.one()?;
    let answer = curve
        .ask::<EndomorphismsRequest>(engine, &given([("seconds", arguments.seconds.as_ref().map(raw))]))?;
    report(&curve, &answer, engine, output, |output| {
        writeln!(output, "discriminant {}", output.formula(&answer.discriminant))?;
        Ok(writeln!(output, "conductor    {}", output.formula(&answer.conductor))?)
    })
}

pub fn pairing(
    arguments: &PairingArguments,
    engine: &Engine,
    output: &mut Output,
) -> Result<Outcome, Failure> {
    if arguments.point.len() != 2 {
        return Err(Failure::Usage("a pairing takes two points; give --point twice".into()));
    }
    let curve = arguments.curve.one()?;
    let fields = [points(&arguments.point), ("order", raw(&arguments.order)), ("kind", raw(&arguments.kind))];
    let answer = curve.ask::<PairingRequest>(engine, &fields)?;
    report(&curve, &answer, engine, output, |output| {
        Ok(writeln!(output, "pairing      {}", output.formula(&answer.value))?)
    })
}

pub fn isomorphisms(
    arguments: &IsomorphismsArguments,
    engine: &Engine,
    output: &mut Output,
) -> Result<Outcome, Failure> {
    let answer = ask_of_pair::<IsomorphismsRequest>(engine, &arguments.curves.two()?, &[], &())?;
    if output.json {
        output.json_line(&answer)?;
        return Ok(answer.isomorphic.into());
    }
    for (title, curve) in ["first", "second"].into_iter().zip(&answer.curves) {
        write_curve(title, curve, engine, output)?;
    }
    for Isomorphism { u, r, s, t, .. } in &answer.isomorphisms {
        writeln!(output, "isomorphism  [u, r, s, t] = [{}]", output.formula(format!("{u}, {r}, {s}, {t}")))?;
    }
    if !answer.isomorphic {
        writeln!(output, "not isomorphic over their field")?;
    }
    Ok(answer.isomorphic.into())
}
