//! `search`.

use std::collections::BTreeMap;
use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Instant;

use isoscope_core::{Coefficient, Engine, Model, Observer, SearchAnswer, SearchRequest};
use serde_json::{Value, json};

use super::curve::{Given, given, raw};
use super::interrupt::Interrupt;
use super::one_of;
use super::output::{Failure, Outcome, Output};
use super::points::{write_curve, write_points};
use super::progress::Progress;
use super::wording::{duration, seconds, sureness};

/// Where there is no terminal, a line this often shows where a search that is killed can go on.
const LOG_SECONDS: u64 = 60;

#[derive(clap::Args)]
#[command(
    after_help = "Curve25519 is the answer to\n  isoscope search --model montgomery --p \"2^255-19\" --vary a --from 6 --step 4 --cofactor 8 --twist-cofactor 4\n\
    Ctrl-C stops a search and shows where to resume it. Exit status: 0 found, 1 not found, 2 error."
)]
pub struct Arguments {
    /// The prime: decimal, 0x hex, an expression such as "2^255 - 19", or a parameter set's name
    #[arg(long, allow_hyphen_values = true)]
    p: String,
    /// The form of the equation: weierstrass is y^2 = x^3 + ax + b, montgomery is by^2 = x^3 + ax^2 + x, and edwards is
    /// ax^2 + y^2 = 1 + dx^2y^2
    #[arg(long, default_value_t, value_parser = one_of::<Model>(Model::ALL.iter().map(|model| model.name())))]
    model: Model,
    /// The coefficient a, if it is fixed; 1 by default for an Edwards curve
    #[arg(long, allow_hyphen_values = true)]
    a: Option<String>,
    /// The coefficient b, if it is fixed; 1 by default for a Montgomery curve
    #[arg(long, allow_hyphen_values = true)]
    b: Option<String>,
    /// The coefficient d of an Edwards curve, if it is fixed
    #[arg(long, allow_hyphen_values = true)]
    d: Option<String>,
    /// The coefficient that varies
    #[arg(long, value_parser = one_of::<Coefficient>(Coefficient::ALL.iter().map(|coefficient| coefficient.name())))]
    vary: Coefficient,
    /// The first value of the varying coefficient
    #[arg(long, allow_hyphen_values = true, default_value = "1")]
    from: String,
    /// What is added to the varying coefficient for each new curve; it may be negative
    #[arg(long, allow_hyphen_values = true, default_value = "1")]
    step: String,
    /// The last value of the varying coefficient [default: none]
    #[arg(long, allow_hyphen_values = true)]
    to: Option<String>,
    /// The curve's order must be this cofactor times a prime
    #[arg(long, allow_hyphen_values = true, default_value = "1", value_name = "H")]
    cofactor: String,
    /// The twist's order must be this cofactor times a prime [default: any order]
    #[arg(long, allow_hyphen_values = true, value_name = "H")]
    twist_cofactor: Option<String>,
    /// Stop after this long [default: never]
    #[arg(long, allow_hyphen_values = true, value_parser = seconds)]
    seconds: Option<f64>,
    /// Split the search into N shards and run shard I, counted from 0; of the N results, the earliest in the range is
    /// the answer
    #[arg(long, value_name = "I/N", value_parser = shard)]
    shard: Option<Value>,
}

fn shard(text: &str) -> Result<Value, &'static str> {
    let parts = text
        .split_once('/')
        .and_then(|(index, count)| index.trim().parse::<u32>().ok().zip(count.trim().parse::<u32>().ok()));
    parts
        .map(|(index, count)| json!({ "index": index, "count": count }))
        .ok_or("write the shard as I/N, such as 0/8 for the first of eight")
}

struct Watcher {
    progress: Progress,
    interrupt: Interrupt,
    started: Instant,
    /// How many lines have been logged, if any are to be.
    logged: Option<AtomicU64>,
}

impl Observer for Watcher {
    fn interim_answer(&self, json: &dyn Fn() -> String) {
        let answer: Value = serde_json::from_str(&json()).unwrap_or_default();
        let elapsed = self.started.elapsed();
        let rate = answer["examined"].as_f64().unwrap_or(0.0) / elapsed.as_secs_f64();
        let line = format!(
            "{} curves, {rate:.1} a second; one qualifies about every {}; next is {}",
            answer["examined"],
            duration(answer["expected"].as_f64().unwrap_or(0.0) / rate),
            answer["next"].as_str().unwrap_or_default()
        );
        let due = elapsed.as_secs() / LOG_SECONDS;
        match &self.logged {
            Some(logged) if logged.fetch_max(due, Ordering::Relaxed) < due => {
                drop(writeln!(io::stderr(), "{line}"))
            }
            Some(_) => {}
            None => self.progress.spin(line),
        }
    }

    fn is_cancelled(&self) -> bool {
        self.interrupt.has_come()
    }
}

pub fn run(arguments: &Arguments, engine: &Engine, output: &mut Output) -> Result<Outcome, Failure> {
    let members = given([
        ("model", Some(raw(&arguments.model))),
        ("p", Some(raw(&arguments.p))),
        ("a", arguments.a.as_ref().map(raw)),
        ("b", arguments.b.as_ref().map(raw)),
        ("d", arguments.d.as_ref().map(raw)),
    ]);
    let fields = given([
        ("vary", Some(raw(&arguments.vary))),
        ("from", Some(raw(&arguments.from))),
        ("step", Some(raw(&arguments.step))),
        ("to", arguments.to.as_ref().map(raw)),
        ("cofactor", Some(raw(&arguments.cofactor))),
        ("twist_cofactor", arguments.twist_cofactor.as_ref().map(raw)),
        ("seconds", arguments.seconds.as_ref().map(raw)),
        ("shard", arguments.shard.as_ref().map(raw)),
    ]);
    let started = Instant::now();
    let logged = (!output.json && !io::stderr().is_terminal()).then(AtomicU64::default);
    let watcher = Watcher { progress: Progress::new(), interrupt: Interrupt::catch()?, started, logged };
    let family = Given::of_members(&BTreeMap::from_iter(members));
    let answer = family.ask_observed::<SearchRequest>(engine, &fields, &watcher)?;
    drop(watcher);
    if output.json {
        output.json_line(&answer)?;
    } else {
        write_answer(&answer, arguments, started.elapsed().as_secs_f64(), engine, output)?;
    }
    Ok(answer.found.into())
}

fn write_answer(
    answer: &SearchAnswer,
    arguments: &Arguments,
    seconds: f64,
    engine: &Engine,
    output: &mut Output,
) -> Result<(), Failure> {
    let SearchAnswer { next, examined, expected, counted, .. } = answer;
    if let (Some(value), Some(curve), Some(order), Some(twist_order)) =
        (&answer.value, &answer.curve, &answer.order, &answer.twist_order)
    {
        writeln!(output, "found        {} = {}", arguments.vary, output.formula(value))?;
        write_curve("curve", curve, engine, output)?;
        writeln!(output, "order        {}, {}", output.formula(order), sureness(answer.error_log2))?;
        writeln!(output, "twist order  {}", output.formula(twist_order))?;
        write_points("generator", answer.generator.as_slice(), output)?;
        if let Some(prime) = answer.subgroup_order.as_ref().filter(|prime| *prime != order) {
            writeln!(output, "its order    {}", output.formula(prime))?;
        }
    } else if !answer.finished {
        writeln!(output, "stopped, with none found so far")?;
    } else if arguments.to.is_some() {
        writeln!(output, "none found in the range")?;
    } else {
        writeln!(output, "none found, and further values repeat these curves")?;
    }
    let rate = *examined as f64 / seconds;
    writeln!(
        output,
        "examined     {examined} in {}, {rate:.1} a second; {counted} counted in full",
        duration(seconds)
    )?;
    if !answer.found && *examined > 0 {
        writeln!(
            output,
            "expected     about one in {expected} qualifies, or one every {}",
            duration(*expected as f64 / rate)
        )?;
    }
    Ok(writeln!(output, "next         {next}; to go on, give --from={next}")?)
}
