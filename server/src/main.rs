//! The `isoscope` program: a command line and an HTTP service over `isoscope-core`.

mod cli;
#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod heap;
mod http;
mod info;

#[global_allocator]
static ALLOCATOR: isoscope_core::WipingAllocator = isoscope_core::WipingAllocator;

fn main() -> std::process::ExitCode {
    cli::main()
}
