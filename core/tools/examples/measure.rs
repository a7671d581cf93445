//! The in-process half of `make bench`, for `montgomery-le` keys on standard input, one a line.
//!
//!     measure time PARAMS METHOD BACKEND    mean seconds for one key alone
//!     measure count PARAMS METHOD           mean products, squarings and additions in F_p
//!
//! For lines of a key, a signature and a message, in hex and parted by commas:
//!
//!     measure verify PARAMS BACKEND SIZE    mean seconds for one signature, in batches of that size
//!
//! For lines of a key's seed, a signature's seed and a message:
//!
//!     measure answer PARAMS BACKEND         a private key and a signature for each
//!
//! For lines of a message:
//!
//!     measure sign PARAMS BACKEND SIZE      mean seconds for a key and for a signature, and those of the slowest batch

use std::error::Error;
use std::time::Instant;

use isoscope_core::{Backend, Engine, Limits, Message, SignedMessage, ValidateRequest, tools};

#[global_allocator]
static ALLOCATOR: isoscope_core::WipingAllocator = isoscope_core::WipingAllocator;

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
        ["answer", params, backend] => {
            for line in keys {
                let cells = line.split(',').map(hex::decode).collect::<Result<Vec<_>, _>>()?;
                let seeds = [cells[0][..].try_into()?, cells[1][..].try_into()?];
                let (key, signature) = engine(backend)?.known_answer(params, seeds, &cells[2])?;
                println!("{},{}", hex::encode(key.secret().as_bytes()), hex::encode(signature));
            }
        }
        ["sign", params, backend, size] => {
            let messages: Vec<_> = keys.iter().map(|line| Message::new(line.as_bytes())).collect();
            let (engine, mut generating, mut signing, mut slowest) = (engine(backend)?, 0.0, 0.0, 0.0f64);
            for batch in messages.chunks(size.parse()?) {
                let started = Instant::now();
                let keys = engine.generate_signing_keys(params, batch.len(), &())?;
                let generated = Instant::now();
                keys[0].sign_all(batch, &())?;
                let seconds = generated.elapsed().as_secs_f64();
                generating += (generated - started).as_secs_f64();
                (signing, slowest) = (signing + seconds, slowest.max(seconds));
            }
            println!("{} {} {slowest}", generating / count, signing / count);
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
