//! One private key against many public ones, on threads that end with the call, so that a caller may fork.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use isoscope_core::{Error, ErrorCode, Key, KeyExchange};
use zeroize::Zeroizing;

use crate::Status;
use crate::boundary::{Failure, has_room, not_null};

type Outcome = Result<Zeroizing<Vec<u8>>, Error>;

pub struct Batch<'a> {
    keys: &'a [u8],
    key_length: usize,
    keys_a_part: usize,
    out: *mut u8,
    statuses: *mut Status,
}

impl<'a> Batch<'a> {
    pub fn new(
        exchange: &KeyExchange,
        keys: &'a [u8],
        count: usize,
        out: *mut u8,
        out_length: usize,
        statuses: *mut Status,
    ) -> Result<Self, Failure> {
        let key_length = exchange.public_key_length();
        not_null(out).and(not_null(statuses))?;
        has_room("input", keys.len(), count, key_length)
            .and(has_room("output", out_length, count, key_length))?;
        Ok(Self { keys, key_length, keys_a_part: exchange.keys_a_thread(), out, statuses })
    }

    /// # Safety
    /// `out` and `statuses` must be writable for every key.
    pub unsafe fn run(
        self,
        threads: usize,
        act: impl Fn(Vec<Key>) -> Vec<Outcome> + Sync,
    ) -> Result<(), Failure> {
        let Self { keys, key_length, keys_a_part, out, statuses } = self;
        let parts: Vec<_> =
            keys.chunks(key_length * keys_a_part).map(|part| (part, OnceLock::new())).collect();
        let next = AtomicUsize::new(0);
        let work = || {
            while let Some((part, outcomes)) = parts.get(next.fetch_add(1, Ordering::Relaxed)) {
                outcomes.get_or_init(|| act(part.chunks(key_length).map(Key::from_bytes).collect()));
            }
        };
        let threads = match threads {
            0 => std::thread::available_parallelism().map_or(1, usize::from),
            _ => threads,
        };
        std::thread::scope(|scope| {
            // The others take the share of a thread that cannot start.
            (1..threads.min(parts.len()))
                .for_each(|_| drop(std::thread::Builder::new().spawn_scoped(scope, work)));
            work();
        });

        let outcomes: Vec<_> =
            parts.into_iter().filter_map(|(_, outcomes)| outcomes.into_inner()).flatten().collect();
        let mut errors = outcomes.iter().filter_map(|outcome| outcome.as_ref().err());
        if let Some(error) = errors.clone().find(|error| error.code != ErrorCode::InvalidPublicKey) {
            return Err(error.clone().into());
        }
        let zeros = vec![0; key_length];
        for (index, outcome) in outcomes.iter().enumerate() {
            let (bytes, status) = match outcome {
                Ok(bytes) => (&bytes[..], Status::IsoscopeOk),
                Err(_) => (&zeros[..], Status::IsoscopeInvalidPublicKey),
            };
            // SAFETY: the caller vouches for both, and the keys have all been read.
            unsafe {
                out.add(index * key_length).copy_from_nonoverlapping(bytes.as_ptr(), key_length);
                statuses.add(index).write(status);
            }
        }
        errors.next().map_or(Ok(()), |error| Err(error.clone().into()))
    }
}
