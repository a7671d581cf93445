//! `from-kernel` and `find`.

use std::io::{self, Write};

use isoscope_core::{Engine, FindAnswer, FindRequest, FromKernelRequest, RationalMaps};
use serde_json::value::RawValue;

use super::curve::{CurveArguments, ask_of_pair, curve_text, given, point, raw, write_equation};
use super::interrupt::Interrupt;
use super::output::{Failure, Outcome, Output};
use super::points::{NOT_FOR_SECRETS, points, write_curve, write_points};
use super::wording::{polynomial, seconds};

#[derive(clap::Args)]
#[command(after_help = NOT_FOR_SECRETS)]
pub struct KernelArguments {
    #[command(flatten)]
    curve: CurveArguments,
    /// A point that generates the kernel: X,Y, G, or encoded in hex. Give --kernel twice for a kernel with two
    /// generators
    #[arg(
        long,
        allow_hyphen_values = true,
        value_name = "POINT",
        required_unless_present = "kernel_polynomial"
    )]
    kernel: Vec<String>,
    /// The kernel polynomial, whose roots are the x-coordinates of the kernel's points, in place of --kernel: a
    /// polynomial in x, or its coefficients from the constant term up
    #[arg(long, allow_hyphen_values = true, value_name = "POLYNOMIAL", conflicts_with = "kernel")]
    kernel_polynomial: Option<String>,
    /// The curve that the isogeny should end on, in any form that --curve takes; it must be isomorphic to the codomain
    /// from Vélu's formulas
    #[arg(long, value_name = "CURVE")]
    codomain: Option<String>,
    /// Compute the dual isogeny, which leads back from the codomain; each --point is then on the codomain
    #[arg(long)]
    dual: bool,
    /// A point to map through the isogeny; may be repeated
    #[arg(long, allow_hyphen_values = true, value_name = "POINT")]
    point: Vec<String>,
    /// Print the rational maps, for a degree of up to 4096
    #[arg(long)]
    maps: bool,
    /// The time limit for finding the kernel point's order [default: 60]
    #[arg(long, allow_hyphen_values = true, value_parser = seconds)]
    seconds: Option<f64>,
}

#[derive(clap::Args)]
#[command(
    after_help = "Give two curves as for `isoscope isogenous`. The time grows with the fourth root of the \
        field's order,\n\
        unless a short path joins the curves. Exit status: 0 found, 1 not found, 2 error."
)]
pub struct FindArguments {
    #[command(flatten)]
    curves: CurveArguments,
    /// The prime degrees that the path's steps may have [default: chosen from the trace of Frobenius]
    #[arg(long, allow_hyphen_values = true, value_name = "L,L,...")]
    degrees: Option<String>,
    /// A point on the first curve to map to the second; may be repeated
    #[arg(long, allow_hyphen_values = true, value_name = "POINT")]
    point: Vec<String>,
    /// The time limit for the search [default: 60]
    #[arg(long, allow_hyphen_values = true, value_parser = seconds)]
    seconds: Option<f64>,
}

fn list(text: &str) -> Box<RawValue> {
    raw(&text.trim().trim_matches(['[', ']']).split(',').collect::<Vec<_>>())
}

pub fn from_kernel(
    arguments: &KernelArguments,
    engine: &Engine,
    output: &mut Output,
) -> Result<Outcome, Failure> {
    let curve = arguments.curve.one()?;
    let mut fields = given([
        match &arguments.kernel[..] {
            [] => ("kernel", None),
            [kernel] => ("kernel", Some(point(kernel))),
            several => ("kernels", Some(points(several).1)),
        },
        ("codomain", arguments.codomain.as_deref().map(|text| curve_text("--codomain", text)).transpose()?),
        ("dual", Some(raw(&arguments.dual))),
        (
            "kernel_polynomial",
            arguments
                .kernel_polynomial
                .as_ref()
                .map(|text| if text.contains(',') { list(text) } else { raw(text) }),
        ),
        ("maps", Some(raw(&arguments.maps))),
        ("seconds", arguments.seconds.as_ref().map(raw)),
    ]);
    fields.push(points(&arguments.point));
    let answer = curve.ask::<FromKernelRequest>(engine, &fields)?;
    if output.json {
        output.json_line(&answer)?;
        return Ok(Outcome::Yes);
    }
    let described = curve.describe(engine)?;
    write_equation("curve", &described, output)?;
    if engine.run(&isoscope_core::DescribeRequest::new(answer.domain.clone()))?.equation != described.equation
    {
        write_curve("domain", &answer.domain, engine, output)?;
    }
    writeln!(output, "degree       {}", answer.degree)?;
    write_curve("codomain", &answer.curve, engine, output)?;
    writeln!(output, "j-invariant  {}", output.formula(&answer.j_invariant))?;
    write_points("image", &answer.images, output)?;
    answer.maps.map_or(Ok(()), |maps| write_maps(&maps, answer.domain.unknowns(), output))?;
    Ok(Outcome::Yes)
}

fn write_maps(maps: &RationalMaps, [x, y]: [&str; 2], output: &mut Output) -> io::Result<()> {
    let [kernel, x_numerator, x_denominator, y_numerator, y_offset, y_denominator] = [
        &maps.kernel_polynomial,
        &maps.x_numerator,
        &maps.x_denominator,
        &maps.y_numerator,
        &maps.y_offset,
        &maps.y_denominator,
    ]
    .map(|coefficients| output.formula(polynomial(coefficients, x)));
    let offset = if maps.y_offset.is_empty() { String::new() } else { format!(" + {y_offset}") };
    let [image_x, image_y] = if x == "X" { ["X'", "Y'"] } else { ["X", "Y"] };
    writeln!(output, "kernel       {kernel}")?;
    writeln!(output, "{image_x:13}({x_numerator}) / ({x_denominator})")?;
    writeln!(output, "{image_y:13}({y}*({y_numerator}){offset}) / ({y_denominator})")
}

pub fn find(arguments: &FindArguments, engine: &Engine, output: &mut Output) -> Result<Outcome, Failure> {
    let curves = arguments.curves.two()?;
    let mut fields = given([
        ("degrees", arguments.degrees.as_deref().map(list)),
        ("seconds", arguments.seconds.as_ref().map(raw)),
    ]);
    fields.push(points(&arguments.point));
    let answer = ask_of_pair::<FindRequest>(
        engine,
        &curves,
        &fields,
        &Interrupt::catch()?.watch("looking for a path"),
    )?;
    if output.json {
        output.json_line(&answer)?;
        return Ok(answer.found.into());
    }
    for (title, curve) in ["first", "second"].into_iter().zip(&curves) {
        write_equation(title, &curve.describe(engine)?, output)?;
    }
    let Some(degree) = &answer.degree else {
        writeln!(output, "{}", why_not_found(&answer))?;
        return Ok(Outcome::No);
    };
    writeln!(output, "degree       {degree}")?;
    let [x, _] = curves[0].describe(engine)?.curve.unknowns();
    for (step, number) in answer.steps.iter().flatten().zip(1..) {
        writeln!(
            output,
            "{:13}degree {} to j = {}, with the kernel {}",
            format!("step {number}"),
            step.degree,
            output.formula(&step.j_invariant),
            output.formula(polynomial(&step.kernel_polynomial, x))
        )?;
    }
    let change: Vec<_> = answer.isomorphism.iter().flatten().map(ToString::to_string).collect();
    writeln!(output, "isomorphism  [u, r, s, t] = [{}]", output.formula(change.join(", ")))?;
    write_points("image", &answer.images.unwrap_or_default(), output)?;
    Ok(Outcome::Yes)
}

fn why_not_found(FindAnswer { isogenous, degrees, examined, exhausted, .. }: &FindAnswer) -> String {
    let known = match isogenous {
        Some(false) => {
            return "there is no path: the curves have different numbers of points, and so are not isogenous"
                .into();
        }
        Some(true) => "The curves are isogenous",
        None => "The curves may still be isogenous",
    };
    let cure = if *exhausted {
        "isogenies of these degrees do not connect them; try other --degrees"
    } else {
        "the search stopped before it found a path; a larger --seconds may help"
    };
    let degrees: Vec<_> = degrees.iter().map(u32::to_string).collect();
    format!(
        "no path found among {examined} curves, using the degrees {}\n{known}, but {cure}.",
        degrees.join(", ")
    )
}
