//! `act`.

use std::io::Write;

use isoscope_core::{ActRequest, Engine, Integer};

use super::output::{Failure, Outcome, Output};
use super::params_flags::ParamsFlags;

#[derive(clap::Args)]
#[command(
    after_help = "This command is not constant-time, so its running time reveals the exponents, and other \
        users can see a command's arguments. For private keys, use pubkey, derive and blind."
)]
pub struct Arguments {
    #[command(flatten)]
    params: ParamsFlags,
    /// One exponent for each prime factor of p + 1 below 4096, smallest prime first, as in 2,-3,4. The prime 2 takes an
    /// exponent only if p is 7 mod 8
    #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
    exponents: String,
    /// The coefficient of the curve to start from, as an integer [default: the base curve]
    #[arg(long, value_name = "A", allow_hyphen_values = true)]
    from: Option<String>,
}

/// As Python, Sage, PARI or C prints it. An empty place between commas is kept, and so refused.
fn items(list: &str) -> Vec<Integer> {
    let inside = list.trim().trim_start_matches(['[', '(', '{']).trim_end_matches([']', ')', '}']).trim();
    if inside.contains(',') {
        inside.split_terminator(',').map(Integer::from).collect()
    } else {
        inside.split_whitespace().map(Integer::from).collect()
    }
}

pub fn run(arguments: Arguments, engine: &Engine, output: &mut Output) -> Result<Outcome, Failure> {
    let mut request = ActRequest::new(arguments.params, []);
    request.exponents = items(&arguments.exponents);
    request.from = arguments.from.map(Integer::from);
    let answer = engine.run(&request)?;
    if output.json {
        output.json_line(&answer)?;
    } else {
        writeln!(output, "{}", answer.montgomery_a)?;
    }
    Ok(Outcome::Yes)
}
