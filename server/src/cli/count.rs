//! `count` and `check-order`.

use std::io::Write;

use isoscope_core::{CheckOrderRequest, CountMethod, CountRequest, Engine, Factor, Integer};

use super::curve::{CurveArguments, raw};
use super::one_of;
use super::output::{Failure, Outcome, Output};
use super::wording::{certainty, sureness, warning_text};

#[derive(clap::Args)]
pub struct CountArguments {
    #[command(flatten)]
    curve: CurveArguments,
    /// The point-counting algorithm
    #[arg(long, default_value_t)]
    #[arg(value_parser = one_of::<CountMethod>(CountMethod::ALL.iter().map(|method| method.name())))]
    method: CountMethod,
}

#[derive(clap::Args)]
pub struct CheckArguments {
    #[command(flatten)]
    curve: CurveArguments,
    /// The claimed number of points on the whole curve, including any cofactor
    #[arg(long, allow_hyphen_values = true)]
    order: String,
}

pub fn count(arguments: &CountArguments, engine: &Engine, output: &mut Output) -> Result<Outcome, Failure> {
    let curve = arguments.curve.one()?;
    let answer = curve.ask::<CountRequest>(engine, &[("method", raw(&arguments.method))])?;
    if output.json {
        output.json_line(&answer)?;
        return Ok(Outcome::Yes);
    }
    curve.introduce(engine, output)?;
    writeln!(
        output,
        "order        {}",
        output.formula(factored(&answer.order, &answer.factors, &answer.unfactored))
    )?;
    writeln!(
        output,
        "twist order  {}",
        output.formula(factored(&answer.twist_order, &answer.twist_factors, &answer.twist_unfactored))
    )?;
    writeln!(output, "trace        {}", output.formula(&answer.trace))?;
    writeln!(output, "j-invariant  {}", output.formula(&answer.j_invariant))?;
    let kind = if answer.supersingular { "supersingular" } else { "ordinary" };
    // This method has the same name as its verdict.
    let method = match answer.method {
        CountMethod::Supersingular => "checking the orders that such a curve can have",
        method => method.name(),
    };
    writeln!(output, "{kind}, {}", certainty(method, answer.error_log2))?;
    for &warning in &answer.warnings {
        writeln!(output, "{}", warning_text(warning))?;
    }
    Ok(Outcome::Yes)
}

pub fn factored(order: &Integer, factors: &[Factor], unfactored: &Integer) -> String {
    let is_whole = unfactored.to_string() == "1";
    let power = |factor: &Factor| match factor.exponent {
        1 => factor.prime.to_string(),
        exponent => format!("{}^{exponent}", factor.prime),
    };
    let mut parts: Vec<_> = factors.iter().map(power).collect();
    match &parts[..] {
        [] => return order.to_string(),
        [only] if *only == order.to_string() => return format!("{order} (prime)"),
        _ => parts.extend((!is_whole).then(|| format!("{unfactored} (unfactored)"))),
    }
    format!("{order}\n           = {}", parts.join(" * "))
}

pub fn check_order(
    arguments: &CheckArguments,
    engine: &Engine,
    output: &mut Output,
) -> Result<Outcome, Failure> {
    let curve = arguments.curve.one()?;
    let answer = curve.ask::<CheckOrderRequest>(engine, &[("order", raw(&arguments.order))])?;
    if output.json {
        output.json_line(&answer)?;
    } else {
        curve.introduce(engine, output)?;
        let verdict = if answer.correct { "correct" } else { "not the curve's order" };
        writeln!(output, "{verdict}, {}", sureness(answer.error_log2))?;
        if let Some(cofactor) = &answer.cofactor {
            writeln!(
                output,
                "only a cofactor of {cofactor} is missing: the curve has {cofactor} times that many points"
            )?;
        }
    }
    Ok(answer.correct.into())
}
