//! The exchange that is followed.

mod budget;
mod compare;
mod stepper;
mod tape;

use std::error::Error;
use std::hint::black_box;
use std::io::Read;
use std::process::ExitCode;

use isoscope_core::{Backend, Engine, Key, KeyExchange, Limits, PrivateKey, tools};

use budget::Budget;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// Far more than a key takes.
const STREAM_BYTES: usize = 1 << 16;

pub fn run() -> Result<ExitCode> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [params, backend, way, steps @ ..] = &arguments[..] else {
        return Err("see the comment at the top of this example".into());
    };
    let budget = steps.first().map(|steps| steps.parse().map(Budget::new)).transpose()?;
    let backend = *Backend::ALL.iter().find(|known| known.name() == backend).ok_or("unknown back end")?;
    let mut names = params.split('/');
    let exchange = Engine::new(backend, Limits::default())?.exchange(names.next().unwrap_or_default())?;
    let exchange =
        names.try_fold(exchange, |exchange, strategy| exchange.with_strategy(strategy.parse()?))?;
    let peer = Key::from_bytes(exchange.public_key(&exchange.generate()?)?);
    let length = exchange.private_key_length();
    let draw =
        || (0..backend.lanes()).map(|_| Ok(exchange.generate()?.secret().as_bytes().to_vec())).collect();
    let [mut first, mut second]: [Vec<u8>; 2] =
        [draw(), draw()].map(|keys: Result<Vec<_>>| keys.expect("keys are drawn").concat());
    // A toy has so few keys that two may be the same.
    while first[..length] == second[..length] {
        second = draw()?.concat();
    }
    if way == "seeded" {
        [first, second] = [1, 2].map(|seed| {
            let mut stream = vec![0; STREAM_BYTES];
            tools::Random::seeded(seed).fill(&mut stream);
            stream
        });
    }

    tools::mark_secrets(tape::mark);
    let act = |mut secrets: &[u8]| match way.as_str() {
        "seeded" => Ok(exchange
            .generate_from(&mut |buffer| secrets.read_exact(buffer).is_ok())
            .map(black_box)
            .map(drop)?),
        _ => act(&exchange, way, secrets.chunks(length), &peer),
    };
    act(&first)?;
    tape::rewind();
    // Both runs have their keys at one address.
    let mut secrets = first.clone();
    let [first, second] = stepper::in_two_processes(budget, |index| {
        secrets.copy_from_slice([&first, &second][index]);
        stepper::follow(true);
        let outcome = act(&secrets);
        stepper::follow(false);
        outcome.is_ok()
    })?;
    let report = compare::compare(first, second)?;
    println!("{report}");
    Ok(ExitCode::from(u8::from(report.difference.is_some())))
}

fn act<'k>(
    exchange: &KeyExchange,
    way: &str,
    keys: impl Iterator<Item = &'k [u8]>,
    peer: &Key,
) -> Result<()> {
    let privates =
        keys.map(|bytes| exchange.private_key(bytes)).collect::<std::result::Result<Vec<_>, _>>()?;
    plant(way, &privates[0]);
    let shared = match way {
        "batch" => {
            exchange.derive_batch(&privates.iter().map(|private| (private, peer)).collect::<Vec<_>>())?
        }
        "all" => exchange.derive_all(&privates[0], vec![peer.clone(); privates.len()]).collect(),
        "vartime" => return Ok(exchange.blind_vartime(&privates[0], peer).map(black_box).map(drop)?),
        "alone" | "branch" | "lookup" => vec![exchange.derive(&privates[0], peer)],
        _ => return Err("unknown way".into()),
    };
    for shared in shared {
        black_box(shared?.hashed());
    }
    Ok(())
}

/// The leaks that the comparison must catch.
fn plant(way: &str, private: &PrivateKey) {
    static TABLE: [u8; 256] = [0; _];
    for &byte in private.secret().as_bytes() {
        if way == "lookup" {
            black_box(black_box(&TABLE)[usize::from(byte)]);
        }
        for bit in (0..8).filter(|bit| way == "branch" && byte >> bit & 1 == 1) {
            black_box(bit);
        }
    }
}
