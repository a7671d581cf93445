//! `ladder`.

use std::io::Write;

use isoscope_core::{Engine, Integer, LadderRequest};

use super::curve::{CurveArguments, raw};
use super::output::{Failure, Outcome, Output};

#[derive(clap::Args)]
#[command(
    after_help = "With --a and no --b, the curve is taken to be a Montgomery curve. If you give --b too, \
        add --model montgomery."
)]
pub struct Arguments {
    #[command(flatten)]
    curve: CurveArguments,
    /// The x-coordinate of a point on the curve or its twist
    #[arg(long, allow_hyphen_values = true)]
    x: String,
    /// The integer to multiply the point by
    #[arg(long, allow_hyphen_values = true)]
    scalar: String,
    /// Show the ladder's two points after each bit of the scalar
    #[arg(long)]
    trace: bool,
    /// Add the values inside each step, and Doliskani's identity, to the output of --json
    #[arg(long)]
    explain: bool,
}

pub fn run(arguments: Arguments, engine: &Engine, output: &mut Output) -> Result<Outcome, Failure> {
    let Arguments { mut curve, x, scalar, trace, explain } = arguments;
    let is_montgomery_by_default = curve.default_to_montgomery()?;
    let curve = curve.one()?;
    let fields =
        [("x", raw(&x)), ("scalar", raw(&scalar)), ("trace", raw(&trace)), ("explain", raw(&explain))];
    let answer = curve.ask::<LadderRequest>(engine, &fields)?;
    if output.json {
        output.json_line(&answer)?;
        return Ok(Outcome::Yes);
    }
    curve.introduce(engine, output)?;
    if is_montgomery_by_default {
        writeln!(output, "{:13}(a Montgomery curve, since --a was given without --b)", "")?;
    }
    let point = |x: &Option<Integer>| x.as_ref().map_or("infinity".into(), Integer::to_string);
    if let Some(steps) = &answer.steps {
        let width = steps.iter().map(|step| point(&step.r0.affine).len()).fold(5, usize::max);
        writeln!(output, "bit  swap  {:width$}  x(R1)", "x(R0)")?;
        for step in steps {
            let swap = if step.swap { "yes" } else { "no" };
            writeln!(
                output,
                "{:<3}  {swap:4}  {:width$}  {}",
                step.bit,
                point(&step.r0.affine),
                point(&step.r1.affine)
            )?;
        }
    }
    writeln!(output, "{}", point(&answer.x))?;
    Ok(Outcome::Yes)
}
