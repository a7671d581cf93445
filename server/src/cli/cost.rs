//! `cost`.

use std::io::Write;

use isoscope_core::{Engine, Style};

use super::exchange::Set;
use super::one_of;
use super::output::{Failure, Outcome, Output};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    set: Set,
    /// The constant-time algorithm: oayt uses two points per round, as key exchange does; mcr uses one point and no
    /// negative exponents
    #[arg(long, default_value_t, value_parser = one_of::<Style>(Style::ALL.iter().map(|style| style.name())))]
    style: Style,
    /// How many group actions to average over, at most 10000 [default: 32 at 512 bits, and fewer for larger primes]
    #[arg(long, value_name = "N")]
    runs: Option<u32>,
}

pub fn run(arguments: &Arguments, engine: &Engine, output: &mut Output) -> Result<Outcome, Failure> {
    let cost = arguments.set.open(engine)?.cost(arguments.style, arguments.runs)?;
    if output.json {
        output.json_line(&cost)?;
        return Ok(Outcome::Yes);
    }
    let strategy = cost.strategy.map(|strategy| format!(", strategy {strategy}")).unwrap_or_default();
    let runs =
        if cost.runs == 1 { "one action".into() } else { format!("the mean of {} actions", cost.runs) };
    writeln!(output, "{}{strategy}, style {}: {runs}", cost.params, cost.style)?;
    writeln!(output, "multiplications  {}", cost.multiplications)?;
    writeln!(output, "time             {:.2} ms on {}", cost.milliseconds, cost.backend)?;
    writeln!(output, "key space        {:.2} bits", cost.keyspace_bits)?;
    Ok(Outcome::Yes)
}
