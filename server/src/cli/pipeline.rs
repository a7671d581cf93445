//! Judging keys as they stream in, in bounded memory and with every thread kept busy.
//!
//! One thread reads entries. A second gathers them into chunks and starts each on the compute
//! pool, so that threads move on to the next chunk while the last of one is finishing. The caller
//! takes the chunks in order.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use isoscope_core::{Error, Key};
use isoscope_formats::key::file;

use super::handover;
use super::key_file::{Entry, Reader};
use super::output::Failure;
use super::source::Source;
use super::threads::{Caller, cannot_start, start_pool};
use super::verdicts::{Origin, Place};

const MAX_CHUNK_BYTES: usize = 2 << 20;
const WAITING_CHUNKS: usize = 2;
/// Keys that trickle in through a pipe are judged after a pause this long.
const PAUSE: Duration = Duration::from_millis(20);

pub struct Input {
    pub keys: Vec<String>,
    pub sources: Vec<Source>,
    pub reader: Reader,
}

#[derive(Default)]
pub struct Chunk {
    pub keys: Arc<[Key]>,
    pub places: Vec<Place>,
    pub bytes: usize,
    /// After these keys, a file could not be read to its end, or held no key.
    pub trouble: Option<String>,
    /// After these keys, a file ended that had text which was not read.
    pub note: Option<String>,
}

enum Message {
    Key(Origin, Entry),
    Trouble(String),
    Note(String),
}

type Started<T> = (Chunk, Receiver<Result<Vec<T>, Error>>);

/// Gives a result for each key.
pub trait Judge<T>: Fn(&[Key]) -> Result<Vec<T>, Error> + Send + Sync + 'static {}

impl<T, F: Fn(&[Key]) -> Result<Vec<T>, Error> + Send + Sync + 'static> Judge<T> for F {}

pub struct Pipeline<T> {
    chunks: Receiver<Started<T>>,
    stages: Vec<JoinHandle<()>>,
}

impl<T: Send + 'static> Pipeline<T> {
    pub fn start(
        input: Input,
        threads: usize,
        keys_a_thread: usize,
        judge: impl Judge<T>,
    ) -> Result<Self, Failure> {
        start_pool(threads, Caller::Waits)?;
        let most_keys = threads * keys_a_thread;
        let (entry_sender, entries) = handover::channel(most_keys);
        let (chunk_sender, chunks) = sync_channel(WAITING_CHUNKS);
        let stages = [
            thread::Builder::new().spawn(move || read(input, entry_sender)),
            thread::Builder::new().spawn(move || gather(entries, &Arc::new(judge), most_keys, &chunk_sender)),
        ];
        let stages =
            stages.into_iter().collect::<Result<_, _>>().map_err(|cause| cannot_start(threads, cause))?;
        Ok(Self { chunks, stages })
    }

    pub fn next_chunk(&mut self) -> Result<Option<(Chunk, Vec<T>)>, Failure> {
        let died =
            || Failure::System("a thread failed, and some keys were not checked; please report it".into());
        match self.chunks.recv() {
            Ok((chunk, verdicts)) => Ok(Some((chunk, verdicts.recv().map_err(|_| died())??))),
            // A stage that died closed its channel early, and its unread keys must not pass.
            Err(_) if self.stages.drain(..).rev().any(|stage| stage.join().is_err()) => Err(died()),
            Err(_) => Ok(None),
        }
    }
}

fn read(Input { keys, sources, reader }: Input, mut sender: handover::Sender<Message>) {
    let is_alone = keys.len() == 1 && sources.is_empty();
    for (key, number) in keys.into_iter().zip(1..) {
        let origin = if is_alone { Origin::OnlyArgument } else { Origin::Argument };
        sender.send(Message::Key(origin, file::Entry::new(Ok(key), number, 0).into()));
    }
    for source in sources {
        let name = Arc::<str>::from(&*source.name);
        let mut found = false;
        let mut prose_lines = 0;
        let mut sink = |entry: Entry| {
            if entry.is_prose {
                prose_lines += 1;
                return true;
            }
            found = true;
            let origin = if entry.is_binary { Origin::Binary } else { Origin::Lines };
            sender.send(Message::Key(origin(Arc::clone(&name)), entry))
        };
        let read = source.open().and_then(|file| reader.read(file, &mut sink));
        if prose_lines > 0 {
            let lines = if prose_lines == 1 { "1 line".into() } else { format!("{prose_lines} lines") };
            sender.send(Message::Note(format!("{name}: not read: {lines} of text beside its PEM blocks")));
        }
        let trouble = match read {
            Err(cause) => cause.to_string(),
            Ok(()) if !found => "no key found".into(),
            Ok(()) => continue,
        };
        sender.send(Message::Trouble(format!("{}: {trouble}", source.name)));
    }
}

fn gather<T: Send + 'static>(
    mut entries: handover::Receiver<Message>,
    judge: &Arc<impl Judge<T>>,
    most_keys: usize,
    chunks: &SyncSender<Started<T>>,
) {
    while let Some(first) = entries.receive(Duration::MAX) {
        let (mut keys, mut chunk) = (Vec::<Key>::new(), Chunk::default());
        for message in std::iter::once(first).chain(std::iter::from_fn(|| entries.receive(PAUSE))) {
            match message {
                Message::Trouble(detail) => chunk.trouble = Some(detail),
                Message::Note(note) => chunk.note = Some(note),
                Message::Key(origin, entry) => {
                    keys.push(entry.key);
                    chunk.places.push(Place { origin, position: entry.position });
                    chunk.bytes = chunk.bytes.saturating_add(entry.bytes);
                }
            }
            if chunk.trouble.is_some()
                || chunk.note.is_some()
                || keys.len() >= most_keys
                || chunk.bytes >= MAX_CHUNK_BYTES
            {
                break;
            }
        }
        chunk.keys = keys.into();
        let keys = Arc::clone(&chunk.keys);
        let judge = Arc::clone(judge);
        let (sender, verdicts) = sync_channel(1);
        rayon::spawn_fifo(move || drop(sender.send(judge(&keys))));
        if chunks.send((chunk, verdicts)).is_err() {
            return;
        }
    }
}
