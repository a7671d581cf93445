//! `multiply`, `add`, `order`, `lift` and `convert`.

use std::io::Write;

use isoscope_core::{
    AddRequest, ConvertRequest, Curve, DescribeRequest, Engine, LiftRequest, Model, MultiplyRequest,
    OrderRequest, Point, PointAnswer, PointForm,
};
use serde_json::value::RawValue;

use super::count::factored;
use super::curve::{CurveArguments, Given, given, point, raw, write_equation};
use super::one_of;
use super::output::{Failure, Outcome, Output};
use super::wording::seconds;

pub const NOT_FOR_SECRETS: &str =
    "This is not constant-time, and other users can read a command's arguments: keep secrets out of it.";

#[derive(clap::Args)]
pub struct EncodeFlag {
    /// Print points in the curve's usual encoding: SEC 1, RFC 8032, RFC 7748 or Zcash's
    #[arg(long, value_name = "FORM", value_parser = one_of::<PointForm>(PointForm::ALL.iter().map(|form| form.name())))]
    encode: Option<PointForm>,
}

impl EncodeFlag {
    fn after(&self, fields: &[(&'static str, Box<RawValue>)]) -> Vec<(&'static str, Box<RawValue>)> {
        [fields, &given([("encode", self.encode.as_ref().map(raw))])].concat()
    }
}

#[derive(clap::Args)]
pub struct PointArguments {
    #[command(flatten)]
    curve: CurveArguments,
    /// The point: X,Y in the curve's own model, its encoding in hex, G for the curve's generator, or infinity
    #[arg(long, allow_hyphen_values = true, value_name = "POINT")]
    point: String,
}

#[derive(clap::Args)]
#[command(after_help = NOT_FOR_SECRETS)]
pub struct MultiplyArguments {
    #[command(flatten)]
    point: PointArguments,
    /// The integer to multiply the point by; it may be negative
    #[arg(long, allow_hyphen_values = true)]
    scalar: String,
    #[command(flatten)]
    encode: EncodeFlag,
}

#[derive(clap::Args)]
pub struct AddArguments {
    #[command(flatten)]
    curve: CurveArguments,
    /// A point to add: X,Y in the curve's own model, its encoding in hex, G for the curve's generator, or infinity.
    /// Give --point once for each point
    #[arg(long, allow_hyphen_values = true, value_name = "POINT", required = true)]
    point: Vec<String>,
    #[command(flatten)]
    encode: EncodeFlag,
}

#[derive(clap::Args)]
pub struct OrderArguments {
    #[command(flatten)]
    point: PointArguments,
    /// The time limit for counting points and factoring [default: 60]
    #[arg(long, allow_hyphen_values = true, value_parser = seconds)]
    seconds: Option<f64>,
}

#[derive(clap::Args)]
pub struct LiftArguments {
    #[command(flatten)]
    curve: CurveArguments,
    /// The x-coordinate, in the curve's own model
    #[arg(long, allow_hyphen_values = true, required_unless_present = "y")]
    x: Option<String>,
    /// The y-coordinate, in place of --x; for an Edwards curve only
    #[arg(long, allow_hyphen_values = true, conflicts_with = "x")]
    y: Option<String>,
    #[command(flatten)]
    encode: EncodeFlag,
}

#[derive(clap::Args)]
pub struct ConvertArguments {
    #[command(flatten)]
    curve: CurveArguments,
    /// The model to convert to
    #[arg(long, value_parser = one_of::<Model>(Model::ALL.iter().map(|model| model.name())))]
    to: Model,
    /// A point to convert along with the curve; may be repeated
    #[arg(long, allow_hyphen_values = true, value_name = "POINT")]
    point: Vec<String>,
    #[command(flatten)]
    encode: EncodeFlag,
}

pub fn points(texts: &[String]) -> (&'static str, Box<RawValue>) {
    ("points", raw(&texts.iter().map(|text| point(text)).collect::<Vec<_>>()))
}

pub fn write_points(title: &str, points: &[Point], output: &mut Output) -> Result<(), Failure> {
    for point in points {
        let text = if let Point::Encoded(hex) = point { hex.clone() } else { output.formula(point) };
        writeln!(output, "{title:13}{text}")?;
    }
    Ok(())
}

pub fn write_curve(title: &str, curve: &Curve, engine: &Engine, output: &mut Output) -> Result<(), Failure> {
    Ok(write_equation(title, &engine.run(&DescribeRequest::new(curve.clone()))?, output)?)
}

fn write_result(
    title: &str,
    curve: &Given,
    answer: &PointAnswer,
    engine: &Engine,
    output: &mut Output,
) -> Result<Outcome, Failure> {
    if output.json {
        output.json_line(answer)?;
    } else {
        curve.introduce(engine, output)?;
        write_points(title, std::slice::from_ref(&answer.point), output)?;
    }
    Ok(Outcome::Yes)
}

pub fn multiply(
    arguments: &MultiplyArguments,
    engine: &Engine,
    output: &mut Output,
) -> Result<Outcome, Failure> {
    let curve = arguments.point.curve.one()?;
    let fields = arguments
        .encode
        .after(&[("point", point(&arguments.point.point)), ("scalar", raw(&arguments.scalar))]);
    write_result("multiple", &curve, &curve.ask::<MultiplyRequest>(engine, &fields)?, engine, output)
}

pub fn add(arguments: &AddArguments, engine: &Engine, output: &mut Output) -> Result<Outcome, Failure> {
    let curve = arguments.curve.one()?;
    write_result(
        "sum",
        &curve,
        &curve.ask::<AddRequest>(engine, &arguments.encode.after(&[points(&arguments.point)]))?,
        engine,
        output,
    )
}

pub fn order(arguments: &OrderArguments, engine: &Engine, output: &mut Output) -> Result<Outcome, Failure> {
    let curve = arguments.point.curve.one()?;
    let fields = given([
        ("point", Some(point(&arguments.point.point))),
        ("seconds", arguments.seconds.as_ref().map(raw)),
    ]);
    let answer = curve.ask::<OrderRequest>(engine, &fields)?;
    if output.json {
        output.json_line(&answer)?;
    } else {
        curve.introduce(engine, output)?;
        writeln!(
            output,
            "order        {}",
            output.formula(factored(&answer.order, &answer.factors, &1.into()))
        )?;
    }
    Ok(Outcome::Yes)
}

pub fn lift(arguments: &LiftArguments, engine: &Engine, output: &mut Output) -> Result<Outcome, Failure> {
    let curve = arguments.curve.one()?;
    let coordinate = given([("x", arguments.x.as_ref().map(raw)), ("y", arguments.y.as_ref().map(raw))]);
    let answer = curve.ask::<LiftRequest>(engine, &arguments.encode.after(&coordinate))?;
    if output.json {
        output.json_line(&answer)?;
    } else {
        curve.introduce(engine, output)?;
        write_points("point", &answer.points, output)?;
        if answer.points.is_empty() {
            writeln!(output, "no point has that {}", coordinate[0].0)?;
        }
    }
    Ok((!answer.points.is_empty()).into())
}

pub fn convert(
    arguments: &ConvertArguments,
    engine: &Engine,
    output: &mut Output,
) -> Result<Outcome, Failure> {
    let curve = arguments.curve.one()?;
    let answer = curve.ask::<ConvertRequest>(
        engine,
        &arguments.encode.after(&[("to", raw(&arguments.to)), points(&arguments.point)]),
    )?;
    if output.json {
        output.json_line(&answer)?;
    } else {
        curve.introduce(engine, output)?;
        write_curve("becomes", &answer.curve, engine, output)?;
        write_points("point", &answer.points, output)?;
    }
    Ok(Outcome::Yes)
}
