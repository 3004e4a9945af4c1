//! Reading a script ahead of running it.
//!
//! Recording events and history costs more than most commands do, and most scripts never draw or
//! undo. So a thread reads ahead in chunks of whole lines, and what is still to come decides what
//! is recorded. While that is unknown, as on a pipe that is fed line by line, everything is.
//! A second thread splits the lines into words, a little ahead of the one that runs them.

use std::collections::VecDeque;
use std::io::{self, Read};
use std::ops::BitOr;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use crate::host::Doorbell;
use crate::limits::{LINE_BYTES, UNDO_STEPS};
use crate::shell::{Batch, Memory, lines, memory_for};

const CHUNK_BYTES: usize = 64 * 1024;
const BYTES_AHEAD: usize = 64 * 1024 * 1024;
const BATCHES_AHEAD: usize = 4;
/// A chunk with this many commands was not typed, so it is worth a moment's wait for what follows.
const MANY_COMMANDS: usize = 32;
const PATIENCE: Duration = Duration::from_millis(20);

struct Chunk {
    text: Vec<u8>,
    /// The most that any of its lines needs.
    needs: Memory,
    commands: usize,
}

impl Chunk {
    fn new(text: Vec<u8>) -> Self {
        // The first line waits for this to be known of the whole script, so it has to be quick.
        if has_only_bare_lines(&text) {
            return Self {
                commands: memchr::memchr_iter(b'\n', &text).count(),
                text,
                needs: Memory::Nothing,
            };
        }
        let (mut needs, mut commands) = (Memory::Nothing, 0);
        for line in lines(&text) {
            let need = memory_for(line);
            commands += usize::from(need == Memory::Nothing && line[0].is_ascii_alphabetic());
            needs = needs.max(need);
        }
        Self { text, needs, commands }
    }
}

/// Whether each line starts with a letter and has no prompt, so that none is a `:command`. With no
/// early way out, the loop takes many bytes at a time.
fn has_only_bare_lines(text: &[u8]) -> bool {
    let is_odd = |(before, byte): (&u8, &u8)| {
        (*before == b'\n') & !byte.is_ascii_alphabetic()
            | (*before == b'\r') & (*byte != b'\n')
            | (*byte == b'>')
    };
    text[0].is_ascii_alphabetic() && !text.iter().zip(&text[1..]).map(is_odd).fold(false, BitOr::bitor)
}

/// Whole lines and what must be recorded of them, until the source ends or fails. The doorbell rings
/// whenever that has changed.
pub fn read_ahead(
    source: impl Read + Send + 'static,
    doorbell: Doorbell,
) -> Receiver<io::Result<(Batch, Memory)>> {
    let (chunks, incoming) = mpsc::sync_channel(BYTES_AHEAD / CHUNK_BYTES);
    thread::spawn(move || {
        if let Err(error) = read_chunks(source, |text| chunks.send(Ok(Chunk::new(text))).is_ok()) {
            _ = chunks.send(Err(error));
        }
    });
    let (batches, ready) = mpsc::sync_channel(BATCHES_AHEAD);
    thread::spawn(move || {
        let mut window = Window { incoming, ahead: VecDeque::new(), bytes_ahead: 0, needy: 0, end: None };
        while window.next().is_some_and(|batch| batches.send(batch).is_ok()) {
            doorbell.ring();
        }
        drop(batches);
        doorbell.ring();
    });
    ready
}

/// The chunks that have been read and not yet split.
struct Window {
    incoming: Receiver<io::Result<Chunk>>,
    ahead: VecDeque<Chunk>,
    bytes_ahead: usize,
    /// How many of the chunks ahead need anything.
    needy: usize,
    end: Option<io::Result<()>>,
}

impl Window {
    fn next(&mut self) -> Option<io::Result<(Batch, Memory)>> {
        if self.ahead.is_empty() && self.end.is_none() {
            self.take_in(self.incoming.recv().ok());
            self.gather(PATIENCE);
        }
        self.gather(Duration::ZERO);
        let needs = self.needs();
        let Some(chunk) = self.ahead.pop_front() else { return self.end.replace(Ok(()))?.err().map(Err) };
        self.bytes_ahead -= chunk.text.len();
        self.needy -= usize::from(chunk.needs != Memory::Nothing);
        Some(Ok((Batch::new(chunk.text), needs)))
    }

    fn gather(&mut self, patience: Duration) {
        let deadline = Instant::now() + patience;
        while self.end.is_none() && self.bytes_ahead < BYTES_AHEAD {
            let is_bulk = self.ahead.back().is_some_and(|chunk| chunk.commands >= MANY_COMMANDS);
            let wait =
                if is_bulk { deadline.saturating_duration_since(Instant::now()) } else { Duration::ZERO };
            match self.incoming.recv_timeout(wait) {
                Err(RecvTimeoutError::Timeout) => return,
                received => self.take_in(received.ok()),
            }
        }
    }

    fn take_in(&mut self, received: Option<io::Result<Chunk>>) {
        match received {
            Some(Ok(chunk)) => {
                self.bytes_ahead += chunk.text.len();
                self.needy += usize::from(chunk.needs != Memory::Nothing);
                self.ahead.push_back(chunk);
            }
            Some(Err(error)) => self.end = Some(Err(error)),
            None => self.end = Some(Ok(())),
        }
    }

    /// What must be recorded of the first chunk.
    fn needs(&self) -> Memory {
        if self.end.is_some() && self.needy == 0 {
            return Memory::Nothing;
        }
        let mut steps_between = 0;
        for (place, chunk) in self.ahead.iter().enumerate() {
            if chunk.needs == Memory::History {
                return Memory::History;
            }
            steps_between += if place > 0 { chunk.commands } else { 0 };
            // Twice what `:undo` reaches, since a line that looks like a command may be no step.
            if steps_between >= 2 * UNDO_STEPS {
                return Memory::Events;
            }
        }
        if self.end.is_some() { Memory::Events } else { Memory::History }
    }
}

/// Sends the source in chunks of whole lines, for as long as they are taken.
fn read_chunks(mut source: impl Read, send: impl Fn(Vec<u8>) -> bool) -> io::Result<()> {
    let mut buffer = vec![0; CHUNK_BYTES];
    let (mut chunk, mut is_after_return) = (Vec::new(), false);
    loop {
        let read = match source.read(&mut buffer) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
            count => &buffer[..count?],
        };
        // An overlong line is passed on unfinished, for the shell to refuse.
        let is_last = read.is_empty() || chunk.len() > LINE_BYTES;
        // A CR ends its line at once, so the other half of a CRLF may come with the next read.
        let fresh = read.strip_prefix(b"\n").filter(|_| is_after_return).unwrap_or(read);
        is_after_return = read.ends_with(b"\r");
        let whole = match memchr::memrchr2(b'\n', b'\r', fresh) {
            Some(newline) => newline + 1,
            None if is_last => 0,
            None => {
                chunk.extend_from_slice(fresh);
                continue;
            }
        };
        chunk.extend_from_slice(&fresh[..whole]);
        let whole_lines = std::mem::replace(&mut chunk, fresh[whole..].to_vec());
        if !whole_lines.is_empty() && !send(whole_lines) || is_last {
            return Ok(());
        }
    }
}

#[cfg(test)]
mod tests {
    use std::cell::RefCell;

    use super::*;

    #[test]
    fn a_line_is_sent_as_soon_as_it_ends_and_a_split_crlf_ends_only_one() {
        let source = b"a\r".chain(&b"b\r"[..]).chain(&b"\n"[..]).chain(&b"\nc\r"[..]).chain(&b"\nd"[..]);
        let chunks = RefCell::new(Vec::new());
        let keep = |chunk| {
            chunks.borrow_mut().push(String::from_utf8(chunk).unwrap());
            true
        };
        read_chunks(source, keep).unwrap();
        assert_eq!(chunks.into_inner(), ["a\r", "b\r", "\nc\r", "d"]);
    }
}
