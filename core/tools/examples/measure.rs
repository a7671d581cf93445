//! The in-process half of `make bench`, for `montgomery-le` keys on standard input, one a line.
//!
//!     measure time PARAMS METHOD BACKEND    mean seconds for one key alone
//!     measure count PARAMS METHOD           mean products, squarings and additions in F_p
//!
//! For lines of a key, a signature and a message, in hex and parted by commas:
//!
//!     measure verify PARAMS BACKEND SIZE    mean seconds for one signature, in batches of that size

use std::error::Error;
use std::time::Instant;

use isoscope_core::{Backend, Engine, Limits, Message, SignedMessage, ValidateRequest, tools};

fn engine(backend: &str) -> Result<Engine, Box<dyn Error>> {
    let backend = Backend::ALL.iter().find(|known| known.name() == backend).ok_or("unknown back end")?;
    Ok(Engine::new(*backend, Limits::default())?)
}

fn signed(line: &str) -> Result<SignedMessage, Box<dyn Error>> {
    let [key, signature, message] = line.split(',').collect::<Vec<_>>()[..] else {
        return Err("expected three cells".into());
    };
    Ok(SignedMessage::new(key, signature, Message::new(&hex::decode(message)?)))
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let keys = std::io::stdin().lines().collect::<Result<Vec<_>, _>>()?;
    let count = keys.len() as f64;
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["time", params, method, backend] => {
            let engine = engine(backend)?;
            let mut request = ValidateRequest::new(params, "");
            request.method = method.parse()?;
            let started = Instant::now();
            let mut valid = 0;
            for key in keys {
                request.key = key.into();
                valid += u32::from(engine.run(&request)?.valid);
            }
            println!("{} {valid}", started.elapsed().as_secs_f64() / count);
        }
        ["verify", params, backend, size] => {
            let verifier = engine(backend)?.signature_verifier(Some(params))?;
            let items = keys.iter().map(|line| signed(line)).collect::<Result<Vec<_>, _>>()?;
            let started = Instant::now();
            let mut valid = 0;
            for batch in items.chunks(size.parse()?) {
                valid += verifier.check(batch)?.iter().filter(|answer| answer.valid).count();
            }
            println!("{} {valid}", started.elapsed().as_secs_f64() / count);
        }
        ["count", params, method] => {
            let total = tools::operations(params, &keys, method.parse()?);
            let [products, squarings, additions] =
                [total.products, total.squarings, total.additions].map(|n| n as f64 / count);
            println!("{products} {squarings} {additions}");
        }
        _ => return Err("see the comment at the top of this example".into()),
    }
    Ok(())
}
