//! A running service, on loopback.

use std::io::{BufRead, BufReader, Read};
use std::net::TcpStream;
use std::process::Child;
use std::sync::Mutex;
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use serde_json::json;

use super::*;

pub struct Server {
    pub child: Child,
    pub address: String,
    log: Mutex<Receiver<String>>,
}

pub struct Reply {
    pub status: u16,
    pub headers: ureq::http::HeaderMap,
    pub text: String,
}

/// Only a failing test waits this long.
pub const PATIENCE: Duration = Duration::from_secs(120);

impl Server {
    pub fn start(flags: &str) -> Self {
        Self::start_with(flags, &[])
    }

    pub fn start_with(flags: &str, variables: &[(&str, &str)]) -> Self {
        let mut command = isoscope();
        command.args(["serve", "--port", "0"]).args(flags.split_whitespace()).envs(variables.iter().copied());
        let mut child = command.stderr(Stdio::piped()).spawn().unwrap();
        let (lines, (sender, log)) = (BufReader::new(child.stderr.take().unwrap()).lines(), channel());
        std::thread::spawn(move || lines.map_while(Result::ok).try_for_each(|line| sender.send(line)));
        let mut server = Self { child, address: String::new(), log: log.into() };
        let first = server.next_log_line();
        server.address = first["message"].as_str().unwrap().split_once("http://").unwrap().1.into();
        server
    }

    pub fn next_log_line(&self) -> Value {
        let line = self.log.lock().unwrap().recv_timeout(PATIENCE).unwrap();
        serde_json::from_str(&line).expect(&line)
    }

    pub fn send(&self, method: &str, path: &str, body: &str) -> Reply {
        self.send_with(method, path, &[], body)
    }

    pub fn send_with(&self, method: &str, path: &str, headers: &[(&str, &str)], body: &str) -> Reply {
        let agent = ureq::Agent::config_builder().http_status_as_error(false).proxy(None).build().new_agent();
        let request =
            ureq::http::Request::builder().method(method).uri(format!("http://{}{path}", self.address));
        // What a plain `curl -d` declares.
        let request = request.header("content-type", "application/x-www-form-urlencoded");
        let request = headers.iter().fold(request, |request, &(name, value)| request.header(name, value));
        let (parts, mut body) = agent.run(request.body(body).unwrap()).unwrap().into_parts();
        Reply { status: parts.status.as_u16(), headers: parts.headers, text: body.read_to_string().unwrap() }
    }

    /// A connection on which `text` has been sent.
    pub fn connect(&self, text: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream.write_all(text.as_bytes()).unwrap();
        stream
    }

    pub fn metric(&self, series: &str) -> f64 {
        let text = self.send("GET", "/metrics", "").text;
        let value = text.lines().find_map(|line| line.strip_prefix(&format!("isoscope_{series} ")));
        value.map_or(0.0, |value| value.parse().unwrap())
    }

    pub fn await_metric(&self, series: &str, is_reached: impl Fn(f64) -> bool) {
        let started = Instant::now();
        while !is_reached(self.metric(series)) {
            assert!(started.elapsed() < PATIENCE, "{series} is {}", self.metric(series));
            std::thread::sleep(Duration::from_millis(10));
        }
    }

    pub fn get(&self, path: &str) -> Value {
        self.send("GET", path, "").json()
    }

    pub fn post(&self, path: &str, body: &Value) -> Reply {
        self.send("POST", path, &body.to_string())
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }
}

impl Reply {
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.text).unwrap()
    }

    pub fn assert_problem(&self, status: u16, code: &str) {
        let problem = self.json();
        assert_eq!(
            (self.status, &problem["status"], &problem["code"]),
            (status, &json!(status), &json!(code)),
            "{problem}"
        );
        assert_eq!(self.headers["content-type"], "application/problem+json");
        assert!(
            problem["detail"].is_string() && problem["pointer"].is_string() && problem["title"].is_string()
        );
    }
}

/// A request as it goes over the wire, after which the server hangs up.
pub fn raw_post(path: &str, body: &Value) -> String {
    let length = body.to_string().len();
    format!(
        "POST {path} HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\nContent-Length: {length}\r\n\r\n{body}"
    )
}

/// All that comes until the server hangs up, or resets the connection.
pub fn rest(mut stream: TcpStream) -> String {
    let mut bytes = Vec::new();
    if let Err(cause) = stream.read_to_end(&mut bytes) {
        assert_eq!(cause.kind(), std::io::ErrorKind::ConnectionReset);
    }
    String::from_utf8_lossy(&bytes).into()
}

/// It would take most of an hour, so only stopping it frees its threads.
pub fn endless() -> Value {
    json!({"curve": "P-256", "method": "schoof"})
}
