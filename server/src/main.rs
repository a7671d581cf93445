//! The `isoscope` program: a command line and an HTTP service over `isoscope-core`.

mod cli;
#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod heap;
mod http;
mod info;

fn main() -> std::process::ExitCode {
    cli::main()
}
