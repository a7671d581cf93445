//! `deuring`.

use std::io::Write;

use isoscope_core::{Engine, IdealRequest};

use super::output::{Failure, Outcome, Output};

#[derive(clap::Args)]
#[command(
    after_help = "The ideal is O0*generator + O0*norm, where O0 = <1, i, (i + j)/2, (1 + k)/2> and E0 is y^2 = x^3 + x."
)]
pub struct Arguments {
    /// The level, which selects the prime: 1, 3 or 5, for p + 1 = 79*2^247, 231*2^370 or 539*2^492
    #[arg(long)]
    level: u8,
    /// The ideal's norm
    #[arg(long, value_name = "N", allow_hyphen_values = true)]
    norm: String,
    /// The generator's coefficients of 1, i, j and k
    #[arg(long, value_name = "A,B,C,D", allow_hyphen_values = true)]
    generator: String,
    /// The common denominator of the generator's coefficients
    #[arg(long, value_name = "N", default_value = "1")]
    denominator: String,
}

pub fn run(arguments: &Arguments, engine: &Engine, output: &mut Output) -> Result<Outcome, Failure> {
    let generator =
        <[&str; 4]>::try_from(arguments.generator.split(',').collect::<Vec<_>>()).map_err(|_| {
            Failure::Usage(
                "--generator takes the four coefficients of 1, i, j and k, separated by commas".into(),
            )
        })?;
    let mut request = IdealRequest::new(arguments.level, arguments.norm.as_str(), generator);
    request.denominator = arguments.denominator.as_str().into();
    let answer = engine.run(&request)?;
    if output.json {
        output.json_line(&answer)?;
    } else {
        writeln!(output, "y^2 = x^3 + A*x^2 + x over F_p(i)")?;
        writeln!(output, "p            {}", answer.p)?;
        for (name, [real, imaginary]) in [("A", answer.montgomery_a), ("j-invariant", answer.j_invariant)] {
            writeln!(output, "{name:13}{real} + {imaginary}*i")?;
        }
    }
    Ok(Outcome::Yes)
}
