//! `params`, `curves` and `info`.

use std::io::Write;

use isoscope_core::{Engine, named_curves, named_params};

use super::output::{Failure, Outcome, Output};
use crate::info::Info;

pub fn params(output: &mut Output) -> Result<Outcome, Failure> {
    if !output.json {
        writeln!(output, "{:12} {:>5} {:>10}  key model", "name", "bits", "key bytes")?;
    }
    for set in named_params() {
        if output.json {
            output.json_line(&set)?;
        } else {
            writeln!(output, "{:12} {:>5} {:>10}  {}", set.name, set.bits, set.key_bytes, set.key_model)?;
        }
    }
    Ok(Outcome::Yes)
}

pub fn curves(output: &mut Output) -> Result<Outcome, Failure> {
    if !output.json {
        writeln!(output, "{:16} {:29} aliases", "name", "source")?;
    }
    for curve in named_curves() {
        if output.json {
            output.json_line(&curve)?;
        } else {
            let row = format!("{:16} {:29} {}", curve.name, curve.source, curve.aliases.join(", "));
            writeln!(output, "{}", row.trim_end())?;
        }
    }
    Ok(Outcome::Yes)
}

pub fn info(engine: &Engine, threads: usize, output: &mut Output) -> Result<Outcome, Failure> {
    let info = Info::new(engine, threads);
    if output.json {
        output.json_line(&info)?;
    } else {
        let available: Vec<_> = info.backends.iter().map(|backend| backend.name()).collect();
        writeln!(output, "isoscope {}, on {threads} threads", info.version)?;
        writeln!(output, "back end: {} (this processor can run {})", info.backend, available.join(", "))?;
    }
    Ok(Outcome::Yes)
}
