//! A connection's two buffers. Both keep their memory between requests, unless it is much.

use std::io::{self, ErrorKind, Read, Write};

const READ_BYTES: usize = 16 * 1024;
/// A buffer that grew past this is given back once it is empty.
const KEPT_BYTES: usize = 1024 * 1024;

/// Bytes received and not yet used.
#[derive(Default)]
pub struct Inbox {
    bytes: Vec<u8>,
    start: usize,
    end: usize,
}

impl Inbox {
    #[inline]
    pub fn unread(&self) -> &[u8] {
        &self.bytes[self.start..self.end]
    }

    #[inline]
    pub fn consume(&mut self, count: usize) {
        self.start += count;
        if self.start == self.end {
            (self.start, self.end) = (0, 0);
            if self.bytes.len() > KEPT_BYTES {
                self.bytes = Vec::new();
            }
        }
    }

    /// Reads once. Returns how much came, and whether it took all the room that there was.
    pub fn fill(&mut self, mut source: impl Read) -> io::Result<(usize, bool)> {
        if self.bytes.len() - self.end < READ_BYTES / 2 {
            self.make_room();
        }
        let count = source.read(&mut self.bytes[self.end..])?;
        self.end += count;
        Ok((count, self.end == self.bytes.len()))
    }

    fn make_room(&mut self) {
        let unread = self.end - self.start;
        if self.start >= unread {
            self.bytes.copy_within(self.start..self.end, 0);
            (self.start, self.end) = (0, unread);
        }
        // Room follows what has really come, never the length that a header announces.
        let wanted = self.end + unread.clamp(READ_BYTES, KEPT_BYTES);
        self.bytes.resize(wanted.max(self.bytes.len()), 0);
    }

    pub fn memory(&self) -> usize {
        self.bytes.len()
    }
}

/// Bytes that the peer has not yet taken.
#[derive(Default)]
pub struct Outbox {
    pub bytes: Vec<u8>,
    sent: usize,
}

impl Outbox {
    #[inline]
    pub fn unsent(&self) -> usize {
        self.bytes.len() - self.sent
    }

    /// Writes until all is sent or the socket is full.
    pub fn drain(&mut self, mut sink: impl Write) -> io::Result<()> {
        while self.unsent() > 0 {
            match sink.write(&self.bytes[self.sent..]) {
                Ok(0) => return Err(ErrorKind::WriteZero.into()),
                Ok(count) => self.sent += count,
                Err(error) if error.kind() == ErrorKind::WouldBlock => break,
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        if self.sent >= self.unsent() {
            self.bytes.drain(..std::mem::take(&mut self.sent));
            self.bytes.shrink_to(KEPT_BYTES.max(2 * self.bytes.len()));
        }
        Ok(())
    }
}
