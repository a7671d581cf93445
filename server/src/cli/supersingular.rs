//! `supersingular`.

use std::io::Write;

use isoscope_core::{Engine, Method, SupersingularRequest};
use serde_json::{Map, Value, json};

use super::one_of;
use super::output::{Failure, Outcome, Output, certainty, warning_text};
use super::progress::Progress;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    curve: CurveArguments,
    /// The test to run
    #[arg(long, default_value_t, value_parser = one_of::<Method>(Method::ALL.iter().map(|method| method.name())))]
    method: Method,
    /// Print a certificate of the answer
    #[arg(long)]
    certificate: bool,
}

#[derive(clap::Args)]
struct CurveArguments {
    /// A named curve, such as P-256; `isoscope curves` lists them
    #[arg(long, value_name = "NAME", required_unless_present = "p")]
    #[arg(conflicts_with_all = ["p", "model", "a", "b", "d", "ainvs"])]
    curve: Option<String>,
    /// The prime: decimal, 0x hex, an expression such as "2^255 - 19", or a parameter set's name
    #[arg(long, allow_hyphen_values = true)]
    p: Option<String>,
    /// y^2 = x^3 + ax + b (the default), by^2 = x^3 + ax^2 + x, or ax^2 + y^2 = 1 + dx^2y^2
    #[arg(long, value_parser = ["weierstrass", "montgomery", "edwards"])]
    model: Option<String>,
    /// The coefficient a; 1 by default for an Edwards curve
    #[arg(long, allow_hyphen_values = true)]
    a: Option<String>,
    /// The coefficient b; 1 by default for a Montgomery curve
    #[arg(long, allow_hyphen_values = true)]
    b: Option<String>,
    /// The coefficient d of an Edwards curve
    #[arg(long, allow_hyphen_values = true)]
    d: Option<String>,
    /// A general Weierstrass equation
    #[arg(long, allow_hyphen_values = true, value_name = "A1,A2,A3,A4,A6")]
    ainvs: Option<String>,
}

impl CurveArguments {
    /// As a request's JSON, so that the flags obey the same rules as the fields.
    fn to_json(&self) -> Value {
        if let Some(name) = &self.curve {
            return json!(name);
        }
        let flags = [("model", &self.model), ("p", &self.p), ("a", &self.a), ("b", &self.b), ("d", &self.d)];
        let mut fields: Map<_, _> = flags
            .into_iter()
            .filter_map(|(name, value)| Some((name.into(), json!(value.as_ref()?))))
            .collect();
        if let Some(list) = &self.ainvs {
            // PARI and Sage print the list in brackets.
            fields.insert("ainvs".into(), list.trim().trim_matches(['[', ']']).split(',').collect());
        }
        fields.into()
    }
}

pub fn run(arguments: &Arguments, engine: &Engine, output: &mut Output) -> Result<Outcome, Failure> {
    let Arguments { curve, method, certificate } = arguments;
    let request = json!({ "curve": curve.to_json(), "method": method, "certificate": certificate });
    let request: SupersingularRequest = engine.parse(request.to_string().as_bytes())?;
    let answer = engine.run_observed(&request, &Progress::new())?;

    if output.json {
        output.json_line(&answer)?;
    } else {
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
