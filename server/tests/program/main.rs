//! The built program, as its users run it.

mod access;
mod audit;
mod carriers;
mod certificates;
mod cli;
mod commands;
mod counting;
mod deuring;
mod exchange;
mod folder;
mod http;
mod key_files;
mod logarithms;
mod long_work;
mod nothing_lost;
mod overload;
mod pictures;
mod points;
mod reports;
mod search;
mod server;
mod settings;
#[cfg(unix)]
mod shutdown;
mod signatures;
mod words;
mod working_memory;

use std::io::Write;
use std::process::{Command, Stdio};

use folder::Folder;
use serde_json::Value;

fn isoscope() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_isoscope"));
    command.env_clear();
    command
}

struct Run {
    status: i32,
    stdout: String,
    stderr: String,
}

impl Run {
    #[track_caller]
    fn says(&self, status: i32, words: &str) {
        let all = format!("{}{}", self.stdout, self.stderr);
        assert!(
            self.status == status && all.contains(words),
            "status {}, without {words:?}: {all}",
            self.status
        );
    }

    /// Without the lines that say which curves were read.
    fn after_equations(&self) -> String {
        self.stdout.rsplit_once(" over GF(").and_then(|(_, rest)| rest.split_once('\n')).unwrap().1.into()
    }

    fn json(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

/// Splits `arguments` at spaces.
fn run(arguments: &str, input: impl AsRef<[u8]>) -> Run {
    finish(isoscope().args(arguments.split_whitespace()), input)
}

fn finish(command: &mut Command, input: impl AsRef<[u8]>) -> Run {
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref().to_vec());
    let writer = std::thread::spawn(move || drop(stdin.write_all(&input)));
    let output = child.wait_with_output().unwrap();
    writer.join().unwrap();
    let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Run { status: output.status.code().unwrap(), stdout, stderr }
}

fn vectors(name: &str) -> Vec<Value> {
    let text =
        std::fs::read_to_string(format!("{}/../tests/vectors/{name}.jsonl", env!("CARGO_MANIFEST_DIR")))
            .unwrap();
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// A `csidh-512` key in hex, of one of the vectors' kinds.
fn key(kind: &str) -> String {
    let wanted = |case: &Value| case["kind"] == kind && case["request"]["params"] == "csidh-512";
    vectors("keys").into_iter().find(wanted).unwrap()["request"]["key"].as_str().unwrap().into()
}

fn good() -> String {
    key("honest key")
}

fn bad() -> String {
    key("random key")
}
