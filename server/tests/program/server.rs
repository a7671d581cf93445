//! A running service, on loopback.

use std::io::{BufRead, BufReader};
use std::process::Child;

use serde_json::json;

use super::*;

pub struct Server {
    pub child: Child,
    pub address: String,
}

pub struct Reply {
    pub status: u16,
    pub headers: ureq::http::HeaderMap,
    pub text: String,
}

impl Server {
    pub fn start(flags: &str) -> Self {
        let mut child = isoscope()
            .args(["serve", "--port", "0"])
            .args(flags.split_whitespace())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let mut line = String::new();
        BufReader::new(child.stderr.take().unwrap()).read_line(&mut line).unwrap();
        let address =
            line.split_whitespace().find_map(|word| word.strip_prefix("http://")).expect(&line).into();
        Self { child, address }
    }

    pub fn send(&self, method: &str, path: &str, body: &str) -> Reply {
        let agent = ureq::Agent::config_builder().http_status_as_error(false).proxy(None).build().new_agent();
        let request =
            ureq::http::Request::builder().method(method).uri(format!("http://{}{path}", self.address));
        // What a plain `curl -d` declares.
        let request = request.header("content-type", "application/x-www-form-urlencoded");
        let (parts, mut body) = agent.run(request.body(body).unwrap()).unwrap().into_parts();
        Reply { status: parts.status.as_u16(), headers: parts.headers, text: body.read_to_string().unwrap() }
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
