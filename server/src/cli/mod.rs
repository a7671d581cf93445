//! The command line: its global flags, and the choice of subcommand.

mod act;
mod audit;
mod cost;
mod count;
mod curve;
mod describe;
mod deuring;
mod exchange;
mod group;
mod handover;
mod help;
mod interrupt;
mod isogeny;
mod key_file;
mod key_flags;
mod ladder;
mod lists;
mod log;
mod maps;
mod new_file;
mod output;
mod params_flags;
mod peers;
mod pipeline;
mod points;
mod private_file;
mod progress;
mod repeats;
mod search;
mod serve;
mod source;
mod sqisign;
mod supersingular;
mod threads;
mod validate;
mod variables;
mod verdicts;
mod verify;
mod volcano;
mod wording;

use std::io::Write;
use std::process::ExitCode;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use isoscope_core::{Backend, Engine, Limits};

use crate::http::{Address, Settings};
use output::{Failure, Outcome, Output};
use threads::Caller;

/// Answers questions about elliptic curves and isogenies.
#[derive(Parser)]
#[command(
    name = "isoscope",
    version,
    after_help = "`isoscope COMMAND --help` gives a command's options and an example.\n\
    Exit status: 0 yes, 1 no, 2 error, 3 undecided."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Print one line of JSON per result
    #[arg(long, global = true, help_heading = "Global options")]
    json: bool,
    /// Print the numbers of curves and points in hex, as standards do
    #[arg(long, global = true, help_heading = "Global options")]
    hex: bool,
    /// Threads to compute on [default: one per core]
    #[arg(long, global = true, help_heading = "Global options", env = "ISOSCOPE_THREADS", value_name = "N")]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// The processor instructions that field arithmetic uses
    #[arg(
        long,
        global = true,
        help_heading = "Global options",
        env = "ISOSCOPE_BACKEND",
        default_value = "auto"
    )]
    #[arg(value_parser = backend_parser())]
    backend: Backend,
}

#[derive(Subcommand)]
enum Command {
    /// Run the HTTP API and the web app
    Serve(Settings),
    /// Ask a running service whether it is ready
    Probe(Address),
    /// Validate public keys: X.509, SSH, JWK, bare points, or CSIDH
    Validate(validate::Arguments),
    /// Write a new private key to a file, and print its public key
    Keygen(exchange::KeygenArguments),
    /// Print the public key of a private key
    Pubkey(exchange::PubkeyArguments),
    /// Validate a peer's key, and print the secret that you share
    Derive(exchange::DeriveArguments),
    /// Validate a public key, and apply your private key to it
    Blind(exchange::BlindArguments),
    /// Apply CSIDH's group action with any exponents, in variable time
    Act(act::Arguments),
    /// Measure CSIDH's group action, in multiplications and in time
    Cost(cost::Arguments),
    /// Show which curve a name, a text or a file stands for
    Describe(curve::CurveArguments),
    /// Test whether a curve is supersingular
    Supersingular(supersingular::Arguments),
    /// Count a curve's points, which gives the curve's order
    Count(count::CountArguments),
    /// Check a claimed number of points, without counting
    CheckOrder(count::CheckArguments),
    /// Check whether a curve is safe, and its parameters as claimed
    Audit(audit::Arguments),
    /// Find a curve of prime order, or with a given cofactor
    Search(search::Arguments),
    /// Decide whether two curves are isogenous
    Isogenous(isogeny::PairArguments),
    /// List a curve's isogenies of one prime degree
    Neighbors(isogeny::NeighborsArguments),
    /// Compute the isogeny that has a given kernel
    FromKernel(maps::KernelArguments),
    /// Find a path of isogenies from one curve to another
    Find(maps::FindArguments),
    /// Find the structure of a curve's group, and its generators
    Group(group::TimedArguments),
    /// Find a basis of a curve's n-torsion subgroup
    Torsion(group::TorsionArguments),
    /// List the isomorphisms between two curves
    Isomorphisms(group::IsomorphismsArguments),
    /// Find an ordinary curve's ring of endomorphisms
    Endomorphisms(group::TimedArguments),
    /// Compute the Weil or Tate pairing of two points
    Pairing(group::PairingArguments),
    /// Find a discrete logarithm: the k with k*base = point
    Log(log::Arguments),
    /// Multiply a point by an integer
    Multiply(points::MultiplyArguments),
    /// Add points
    Add(points::AddArguments),
    /// Find the order of one point (for a curve's order, use count)
    Order(points::OrderArguments),
    /// Find the points with a given x, or an Edwards curve's y
    Lift(points::LiftArguments),
    /// Convert a curve and its points to another model
    Convert(points::ConvertArguments),
    /// Show a curve's isogeny volcano, or Sutherland's walks on it
    Volcano(volcano::Arguments),
    /// Multiply a point with the Montgomery ladder
    Ladder(ladder::Arguments),
    /// Recheck a saved proof that a curve is supersingular (not X.509)
    Verify(verify::Arguments),
    /// Find the supersingular curve of a quaternion ideal
    Deuring(deuring::Arguments),
    /// Sign and verify with SQIsign 3.0
    #[command(
        subcommand,
        after_help = "There are two schemes here, and neither reads the other's keys or signatures. Both are unaudited. Signing is not constant-time.\n\n  \
            SQIsign 3.0           The candidate in NIST's process, not yet a standard. It is the default.\n  \
            The research variant  Onuki and Nakagawa's, which no other program reads. `keygen --level` makes its keys."
    )]
    Sqisign(sqisign::Command),
    /// List the named parameter sets of CSIDH and its variants
    Params,
    /// List the named curves
    Curves,
    /// Show the version, and this processor's back ends
    Info,
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

impl Command {
    fn takes_hex(&self) -> bool {
        use Command::*;
        matches!(
            self,
            Describe(_)
                | Supersingular(_)
                | Count(_)
                | CheckOrder(_)
                | Audit(_)
                | Search(_)
                | Isogenous(_)
                | Neighbors(_)
                | FromKernel(_)
                | Find(_)
                | Group(_)
                | Torsion(_)
                | Isomorphisms(_)
                | Endomorphisms(_)
                | Pairing(_)
                | Log(_)
                | Multiply(_)
                | Add(_)
                | Order(_)
                | Lift(_)
                | Convert(_)
        )
    }
}

fn backend_parser() -> impl TypedValueParser<Value = Backend> {
    let native = Backend::ALL.iter().filter(|&&backend| backend != Backend::Simd128);
    let names = ["auto"].into_iter().chain(native.map(|backend| backend.name()));
    PossibleValuesParser::new(names).map(|name| {
        Backend::ALL.iter().copied().find(|backend| backend.name() == name).unwrap_or_else(Backend::fastest)
    })
}

/// Parses one of the core's named variants, and lists them in help and completions.
fn one_of<T>(names: impl Iterator<Item = &'static str>) -> impl TypedValueParser<Value = T>
where
    T: std::str::FromStr<Err = isoscope_core::Error> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(names).try_map(|name| name.parse::<T>())
}

pub fn main() -> ExitCode {
    let matches = variables::ignore_empty(help::grouped(Cli::command())).get_matches();
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|refusal| refusal.exit());
    let mut output = Output::new(cli.json, cli.hex);
    let outcome = run(cli, &mut output).and_then(|outcome| Ok(output.flush().map(|()| outcome)?));
    ExitCode::from(outcome.unwrap_or_else(|failure| output.report(&failure)).exit_status())
}

fn run(cli: Cli, output: &mut Output) -> Result<Outcome, Failure> {
    if cli.hex && (cli.json || !cli.command.takes_hex()) {
        let detail = "--hex is for the reports about curves and points that people read; JSON's numbers are decimal, and keys are hex already";
        return Err(Failure::Usage(detail.into()));
    }
    let quota = if let Command::Serve(settings) = &cli.command { settings.cpus } else { None };
    let threads = cli.threads.map_or_else(|| threads::default_count(quota), usize::from);
    let engine = Engine::new(cli.backend, Limits::default())?;
    // The service has pools of its own, but estimates its requests by the size of this one.
    if matches!(
        cli.command,
        Command::Serve(_)
            | Command::Cost(_)
            | Command::Count(_)
            | Command::CheckOrder(_)
            | Command::Audit(_)
            | Command::Search(_)
            | Command::Order(_)
            | Command::Log(_)
            | Command::Group(_)
            | Command::Torsion(_)
            | Command::Endomorphisms(_)
            | Command::Find(_)
            | Command::FromKernel(_)
            | Command::Isogenous(_)
    ) {
        #[cfg(all(target_os = "linux", target_env = "gnu"))]
        crate::heap::keep_for_reuse();
        threads::start_pool(threads, Caller::Computes)?;
    }
    match cli.command {
        Command::Serve(settings) => serve::run(settings, cli.backend, threads),
        Command::Probe(address) => serve::probe(&address, output),
        Command::Validate(arguments) => validate::run(arguments, &engine, threads, output),
        Command::Keygen(arguments) => exchange::keygen(&arguments, &engine, output),
        Command::Pubkey(arguments) => exchange::pubkey(&arguments, &engine, output),
        Command::Derive(arguments) => exchange::derive(&arguments, &engine, threads, output),
        Command::Blind(arguments) => exchange::blind(&arguments, &engine, threads, output),
        Command::Act(arguments) => act::run(arguments, &engine, output),
        Command::Describe(curve) => describe::run(&curve, &engine, output),
        Command::Cost(arguments) => cost::run(&arguments, &engine, output),
        Command::Supersingular(arguments) => supersingular::run(&arguments, &engine, output),
        Command::Count(arguments) => count::count(&arguments, &engine, output),
        Command::CheckOrder(arguments) => count::check_order(&arguments, &engine, output),
        Command::Audit(arguments) => audit::run(&arguments, &engine, output),
        Command::Search(arguments) => search::run(&arguments, &engine, output),
        Command::Isogenous(arguments) => isogeny::isogenous(&arguments, &engine, output),
        Command::Neighbors(arguments) => isogeny::neighbors(&arguments, &engine, output),
        Command::FromKernel(arguments) => maps::from_kernel(&arguments, &engine, output),
        Command::Find(arguments) => maps::find(&arguments, &engine, output),
        Command::Group(arguments) => group::group(&arguments, &engine, output),
        Command::Torsion(arguments) => group::torsion(&arguments, &engine, output),
        Command::Isomorphisms(arguments) => group::isomorphisms(&arguments, &engine, output),
        Command::Endomorphisms(arguments) => group::endomorphisms(&arguments, &engine, output),
        Command::Pairing(arguments) => group::pairing(&arguments, &engine, output),
        Command::Log(arguments) => log::run(&arguments, &engine, output),
        Command::Multiply(arguments) => points::multiply(&arguments, &engine, output),
        Command::Add(arguments) => points::add(&arguments, &engine, output),
        Command::Order(arguments) => points::order(&arguments, &engine, output),
        Command::Lift(arguments) => points::lift(&arguments, &engine, output),
        Command::Convert(arguments) => points::convert(&arguments, &engine, output),
        Command::Volcano(arguments) => volcano::run(&arguments, &engine, output),
        Command::Ladder(arguments) => ladder::run(arguments, &engine, output),
        Command::Verify(arguments) => verify::run(arguments, &engine, output),
        Command::Deuring(arguments) => deuring::run(&arguments, &engine, output),
        Command::Sqisign(command) => sqisign::run(&command, &engine, threads, output),
        Command::Params => lists::params(output),
        Command::Curves => lists::curves(output),
        Command::Info => lists::info(&engine, threads, output),
        Command::Completions { shell } => {
            // clap_complete panics on a write error, so it writes to memory.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "isoscope", &mut script);
            output.write_all(&script)?;
            Ok(Outcome::Yes)
        }
    }
}
