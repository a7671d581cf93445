//! How long a client may keep us waiting. A plain timeout would let it trickle a byte at a time.

use std::io::{self, IoSlice};
use std::pin::Pin;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::TcpStream;
use tokio::time::{Instant, Sleep, sleep};

/// A client that keeps up this rate is never cut off.
pub const LEAST_BYTES_A_SECOND: u32 = 16 << 10;

/// Waiting spends it, and each byte that moves earns some back.
pub struct Patience {
    pub left: Duration,
    most: Duration,
}

impl Patience {
    pub fn new(most: Duration) -> Self {
        Self { left: most, most }
    }

    pub fn moved(&mut self, bytes: usize, waited: Duration) {
        let earned = Duration::from_secs(bytes as u64) / LEAST_BYTES_A_SECOND;
        self.left = (self.left.saturating_sub(waited) + earned).min(self.most);
    }
}

/// A socket whose writes fail when its client does not read. hyper has no timeout for that.
pub struct Impatient {
    stream: TcpStream,
    patience: Patience,
    stall: Option<(Instant, Pin<Box<Sleep>>)>,
}

impl Impatient {
    pub fn new(stream: TcpStream, timeout: Duration) -> Self {
        Self { stream, patience: Patience::new(timeout), stall: None }
    }
}

impl AsyncRead for Impatient {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context,
        into: &mut ReadBuf,
    ) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_read(context, into)
    }
}

impl AsyncWrite for Impatient {
    fn poll_write_vectored(
        mut self: Pin<&mut Self>,
        context: &mut Context,
        parts: &[IoSlice],
    ) -> Poll<io::Result<usize>> {
        let Self { stream, patience, stall } = &mut *self;
        if let Poll::Ready(bytes) = Pin::new(stream).poll_write_vectored(context, parts)? {
            patience.moved(bytes, stall.take().map_or(Duration::ZERO, |(since, _)| since.elapsed()));
            return Poll::Ready(Ok(bytes));
        }
        let (_, timer) = stall.get_or_insert_with(|| (Instant::now(), Box::pin(sleep(patience.left))));
        ready!(timer.as_mut().poll(context));
        Poll::Ready(Err(io::ErrorKind::TimedOut.into()))
    }

    fn poll_write(self: Pin<&mut Self>, context: &mut Context, bytes: &[u8]) -> Poll<io::Result<usize>> {
        self.poll_write_vectored(context, &[IoSlice::new(bytes)])
    }

    fn is_write_vectored(&self) -> bool {
        true
    }

    fn poll_flush(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_flush(context)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_shutdown(context)
    }
}
