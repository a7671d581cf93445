//! The `isoscope` program: a command line and an HTTP service over `isoscope-core`.

mod cli;
mod http;
mod info;

fn main() -> std::process::ExitCode {
    cli::main()
}
