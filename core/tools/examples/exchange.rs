//! The in-process half of the benchmarks and the constant-time checks of key exchange.
//!
//!     exchange time PARAMS BACKEND COUNT BATCH      mean seconds for `derive`, BATCH at a time
//!     exchange taint PARAMS BACKEND WAY             under valgrind, with every secret undefined
//!     exchange sample PARAMS BACKEND WAY            seconds for each private key on standard input
//!     exchange iterate x25519 BACKEND COUNT         the iteration of RFC 7748
//!
//! PARAMS is a set, or SET/STRATEGY. WAY is `alone`, `batch`, `all` for one key against many, `seeded` for drawing a key
//! from a stream, or `vartime`.

use std::error::Error;
use std::hint::black_box;
use std::io::Read;
use std::time::Instant;

use isoscope_core::{Backend, Engine, Key, KeyExchange, Limits, PrivateKey, tools};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [command, params, backend, rest @ ..] = &arguments.iter().map(String::as_str).collect::<Vec<_>>()[..]
    else {
        return Err("see the comment at the top of this example".into());
    };
    let backend = *Backend::ALL.iter().find(|known| known.name() == *backend).ok_or("unknown back end")?;
    let mut names = params.split('/');
    let exchange = Engine::new(backend, Limits::default())?.exchange(names.next().unwrap_or_default())?;
    let exchange =
        names.try_fold(exchange, |exchange, strategy| exchange.with_strategy(strategy.parse()?))?;
    let generate =
        |count: usize| (0..count).map(|_| exchange.generate()).collect::<std::result::Result<Vec<_>, _>>();
    let peer = Key::from_bytes(exchange.public_key(&exchange.generate()?)?);
    match (*command, rest) {
        ("time", [count, batch]) => {
            let privates = generate(count.parse()?)?;
            let way = if *batch == "1" { "alone" } else { "all" };
            let started = Instant::now();
            privates.chunks(batch.parse()?).try_for_each(|privates| act(&exchange, way, privates, &peer))?;
            println!("{}", started.elapsed().as_secs_f64() / privates.len() as f64);
        }
        ("iterate", [count]) => {
            let mut scalar = exchange
                .private_key(&std::array::from_fn::<_, 32, _>(|index| if index == 0 { 9 } else { 0 }))?;
            let mut x = Key::from_bytes(scalar.secret().as_bytes());
            for _ in 0..count.parse()? {
                let next = exchange.private_key(&exchange.blind(&scalar, &x)?)?;
                (x, scalar) = (Key::from_bytes(scalar.secret().as_bytes()), next);
            }
            println!("{}", hex::encode(scalar.secret().as_bytes()));
        }
        ("taint", ["seeded"]) => {
            tools::mark_secrets(mark_for_valgrind);
            let mut random = tools::Random::seeded(29);
            black_box(exchange.generate_from(&mut |buffer| {
                random.fill(buffer);
                mark_for_valgrind(buffer, true);
                true
            })?);
        }
        ("sample", ["seeded"]) => {
            for line in std::io::stdin().lines() {
                let mut words = vec![0; 1 << 12];
                tools::Random::seeded(u64::from_str_radix(&line?[..16], 16)?).fill(&mut words);
                // With every sign positive no draw is thrown away, which would be public.
                let mut words = &words[..];
                let stream = &mut |buffer: &mut [u8]| buffer.len() == 4 || words.read_exact(buffer).is_ok();
                let started = Instant::now();
                black_box(exchange.generate_from(stream)?);
                println!("{}", started.elapsed().as_secs_f64());
            }
        }
        ("taint", [way]) => {
            tools::mark_secrets(mark_for_valgrind);
            let reread = |private: &PrivateKey| exchange.private_key(private.secret().as_bytes());
            let privates =
                generate(backend.lanes())?.iter().map(reread).collect::<std::result::Result<Vec<_>, _>>()?;
            black_box(privates[0].to_text());
            act(&exchange, way, &privates, &peer)?;
        }
        ("sample", [way]) => {
            let lines = std::io::stdin().lines().collect::<std::result::Result<Vec<_>, _>>()?;
            let mut times = Vec::with_capacity(lines.len());
            for line in lines {
                let privates = vec![exchange.parse_private_key(&line)?; backend.lanes()];
                let started = Instant::now();
                act(&exchange, way, &privates, &peer)?;
                times.push(started.elapsed().as_secs_f64());
            }
            times.iter().for_each(|seconds| println!("{seconds}"));
        }
        _ => return Err("see the comment at the top of this example".into()),
    }
    Ok(())
}

fn act(exchange: &KeyExchange, way: &str, privates: &[PrivateKey], peer: &Key) -> Result<()> {
    let shared = match way {
        "alone" => vec![exchange.derive(&privates[0], peer)],
        "batch" => {
            exchange.derive_batch(&privates.iter().map(|private| (private, peer)).collect::<Vec<_>>())?
        }
        "all" => exchange.derive_all(&privates[0], vec![peer.clone(); privates.len()]).collect(),
        "vartime" => return Ok(exchange.blind_vartime(&privates[0], peer).map(black_box).map(drop)?),
        _ => return Err("unknown way".into()),
    };
    for shared in shared {
        // The peers' X25519 does not hash.
        black_box(if exchange.public_key_length() == 32 {
            shared?.unhashed().clone()
        } else {
            shared?.hashed()
        });
    }
    Ok(())
}

/// Memcheck's client requests MAKE_MEM_UNDEFINED and MAKE_MEM_DEFINED.
#[allow(unsafe_code)]
fn mark_for_valgrind(bytes: &mut [u8], is_secret: bool) {
    let _request = [0x4d43_0002 - usize::from(is_secret), bytes.as_mut_ptr() as usize, bytes.len(), 0, 0, 0];
    #[cfg(target_arch = "x86_64")]
    // SAFETY: the rotations add up to none, so outside valgrind this does nothing.
    unsafe {
        std::arch::asm!(
            "rol rdi, 3", "rol rdi, 13", "rol rdi, 61", "rol rdi, 51", "xchg rbx, rbx",
            in("rax") _request.as_ptr(), inout("rdx") 0usize => _, out("rdi") _,
        );
    }
}
