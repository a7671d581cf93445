//! `log`.

mod points_file;

use std::io::Write;
use std::path::PathBuf;

use isoscope_core::algebra::DistinguishedPoints;
use isoscope_core::{Engine, LogAnswer, LogRequest, Observer, duration_in_words};

use super::curve::{CurveArguments, given, point, raw};
use super::interrupt::Interrupt;
use super::output::{Failure, Outcome, Output};
use super::progress::Progress;
use super::wording::seconds;
use points_file::{PointsFile, merge_file};

#[derive(clap::Args)]
#[command(after_help = "Exit status: 0 found, 1 proven not to exist, 2 error, 3 undecided.")]
pub struct Arguments {
    #[command(flatten)]
    curve: CurveArguments,
    /// The base point: X,Y in the curve's own model, its encoding in hex, or G for the curve's generator
    #[arg(long, allow_hyphen_values = true, value_name = "POINT", default_value = "G")]
    base: String,
    /// The point whose logarithm is wanted, in any form that --base takes
    #[arg(long, allow_hyphen_values = true, value_name = "POINT")]
    point: String,
    /// A multiple of the base's order; giving it avoids counting the curve's points
    #[arg(long, allow_hyphen_values = true)]
    order: Option<String>,
    /// An upper bound that the logarithm is known to be below
    #[arg(long, allow_hyphen_values = true)]
    bound: Option<String>,
    /// Stop after this long and report what is known, as Ctrl-C does [default: only start work that is expected to take
    /// under an hour]
    #[arg(long, allow_hyphen_values = true, value_parser = seconds)]
    seconds: Option<f64>,
    /// A seed that fixes where the random walks start
    #[arg(long)]
    seed: Option<u64>,
    /// Use a pairing to move the logarithm into a finite field (the MOV attack), even if that is slower
    #[arg(long)]
    transfer: bool,
    /// Save the search's distinguished points in this file, and resume from those already in it. The search then starts
    /// however long it is expected to take
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Add the distinguished points that other runs saved with --save; their files are not changed
    #[arg(long, value_name = "FILE", num_args = 1..)]
    merge: Vec<PathBuf>,
    /// If the logarithm is out of reach here but a pairing moves it into a finite field, print only a PARI/GP script
    /// that solves it there
    #[arg(long)]
    script: bool,
}

struct Watcher<'a> {
    progress: Progress,
    interrupt: &'a Interrupt,
    file: Option<&'a PointsFile<'a>>,
}

impl Observer for Watcher<'_> {
    fn progress(&self, done: u64, total: u64) {
        let left = duration_in_words(total.saturating_sub(done) as f64 / 1000.0);
        self.progress
            .spin(format!("walking for {} s, with {left} to go; Ctrl-C reports what is known", done / 1000));
    }

    fn is_cancelled(&self) -> bool {
        self.interrupt.has_come() || self.file.is_some_and(PointsFile::has_failed)
    }
}

pub fn run(arguments: &Arguments, engine: &Engine, output: &mut Output) -> Result<Outcome, Failure> {
    let curve = arguments.curve.one()?;
    let fields = given([
        ("base", Some(point(&arguments.base))),
        ("point", Some(point(&arguments.point))),
        ("order", arguments.order.as_ref().map(raw)),
        ("bound", arguments.bound.as_ref().map(raw)),
        ("seconds", arguments.seconds.as_ref().map(raw)),
        ("seed", arguments.seed.as_ref().map(raw)),
        ("transfer", Some(raw(&arguments.transfer))),
    ]);
    let mut request: LogRequest = curve.request(engine, &fields)?;
    let points = DistinguishedPoints::default();
    let file = arguments.save.as_deref().map(|path| PointsFile::open(path, &points)).transpose()?;
    arguments.merge.iter().try_for_each(|path| merge_file(path, &points))?;
    request.saved = (file.is_some() || !arguments.merge.is_empty()).then(|| points.clone());

    let interrupt = Interrupt::catch()?;
    let search = || {
        curve.run(
            engine,
            &request,
            &Watcher { progress: Progress::new(), interrupt: &interrupt, file: file.as_ref() },
        )
    };
    let (answer, saving) = match &file {
        Some(file) => file.keep_during(search),
        None => (search(), Ok(())),
    };
    let answer = answer.map_err(|failure| match failure {
        Failure::Refused { error, .. } if error.pointer == "/saved" => {
            Failure::Refused { error, place: if file.is_some() { "--save" } else { "--merge" }.into() }
        }
        failure => failure,
    })?;
    // A file that cannot be written does not cost the answer.
    if output.json {
        output.json_line(&answer)?;
    } else if let Some(script) = answer.script.as_ref().filter(|_| arguments.script) {
        output.write_all(script.as_bytes())?;
    } else if arguments.script && !answer.found {
        return Err(Failure::Usage(format!("there is no script to print; {}", answer.summary)));
    } else if arguments.script {
        writeln!(output, "print({})", answer.log.as_ref().map_or(String::new(), ToString::to_string))?;
    } else {
        curve.introduce(engine, output)?;
        write_answer(&answer, request.saved.as_ref().filter(|_| file.is_some()), output)?;
    }
    saving?;
    Ok(if answer.finished { answer.found.into() } else { Outcome::Undecided })
}

fn write_answer(
    answer: &LogAnswer,
    saved: Option<&DistinguishedPoints>,
    output: &mut Output,
) -> Result<(), Failure> {
    if let Some(modulus) = &answer.modulus {
        writeln!(output, "base's order {}", output.formula(modulus))?;
    }
    if let Some(method) = answer.method {
        let steps = if answer.steps > 0 { format!(", {} steps", answer.steps) } else { String::new() };
        writeln!(output, "method       {method}{steps}")?;
    }
    if let Some(log) = &answer.log {
        return Ok(writeln!(output, "log          {}", output.formula(log))?);
    } else if answer.finished {
        return Ok(writeln!(output, "There is no logarithm: the point is not a multiple of the base.")?);
    }
    if let Some(saved) = saved.filter(|saved| saved.steps() > 0) {
        writeln!(
            output,
            "saved        {} distinguished points; run the same command again to resume from them",
            saved.count()
        )?;
    }
    writeln!(output, "Undecided: {}.", answer.summary)?;
    if answer.script.is_some() {
        writeln!(
            output,
            "A pairing moves the logarithm into a finite field, where it may be far easier: --script \
             prints a PARI/GP script for it."
        )?;
    }
    Ok(())
}
