//! Reading a script ahead of running it.
//!
//! Recording events and history costs more than most commands do, and most scripts never draw or
//! undo. So a thread reads ahead in chunks of whole lines, and what is still to come decides what
//! is recorded. While that is unknown, as on a pipe that is fed line by line, everything is.

use std::collections::VecDeque;
use std::io::{self, Read};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use crate::host::Doorbell;
use crate::limits::{LINE_BYTES, UNDO_STEPS};
use crate::shell::{Memory, memory_for};

const CHUNK_BYTES: usize = 64 * 1024;
const BYTES_AHEAD: usize = 64 * 1024 * 1024;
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
        let (mut needs, mut commands) = (Memory::Nothing, 0);
        for line in lines(&text) {
            let need = memory_for(line);
            commands += usize::from(need == Memory::Nothing && line[0].is_ascii_alphabetic());
            needs = needs.max(need);
        }
        Self { text, needs, commands }
    }
}

pub enum Next {
    /// Whole lines, and what must be recorded of them.
    Lines(Vec<u8>, Memory),
    /// The doorbell will ring when there is more.
    NotYet,
    End(io::Result<()>),
}

pub struct ReadAhead {
    incoming: Receiver<io::Result<Chunk>>,
    ahead: VecDeque<Chunk>,
    bytes_ahead: usize,
    /// How many of the chunks ahead need anything.
    needy: usize,
    end: Option<io::Result<()>>,
}

impl ReadAhead {
    pub fn start(source: impl Read + Send + 'static, doorbell: Doorbell) -> Self {
        let (sender, incoming) = mpsc::sync_channel(BYTES_AHEAD / CHUNK_BYTES);
        std::thread::spawn(move || {
            let send = |chunk| sender.send(chunk).inspect(|()| doorbell.ring()).is_ok();
            if let Err(error) = read_chunks(source, |text| send(Ok(Chunk::new(text)))) {
                send(Err(error));
            }
            drop(sender);
            doorbell.ring();
        });
        Self { incoming, ahead: VecDeque::new(), bytes_ahead: 0, needy: 0, end: None }
    }

    pub fn take(&mut self) -> Next {
        self.gather();
        let needs = self.needs();
        let Some(chunk) = self.ahead.pop_front() else {
            return self.end.take().map_or(Next::NotYet, Next::End);
        };
        self.bytes_ahead -= chunk.text.len();
        self.needy -= usize::from(chunk.needs != Memory::Nothing);
        Next::Lines(chunk.text, needs)
    }

    fn gather(&mut self) {
        let deadline = Instant::now() + if self.ahead.is_empty() { PATIENCE } else { Duration::ZERO };
        while self.end.is_none() && self.bytes_ahead < BYTES_AHEAD {
            let is_bulk = self.ahead.back().is_some_and(|chunk| chunk.commands >= MANY_COMMANDS);
            let wait =
                if is_bulk { deadline.saturating_duration_since(Instant::now()) } else { Duration::ZERO };
            match self.incoming.recv_timeout(wait) {
                Ok(Ok(chunk)) => {
                    self.bytes_ahead += chunk.text.len();
                    self.needy += usize::from(chunk.needs != Memory::Nothing);
                    self.ahead.push_back(chunk);
                }
                Ok(Err(error)) => self.end = Some(Err(error)),
                Err(RecvTimeoutError::Disconnected) => self.end = Some(Ok(())),
                Err(RecvTimeoutError::Timeout) => return,
            }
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
    let mut chunk = Vec::new();
    loop {
        let fresh = match source.read(&mut buffer) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
            count => &buffer[..count?],
        };
        // An overlong line is passed on unfinished, for the shell to refuse.
        let is_last = fresh.is_empty() || chunk.len() > LINE_BYTES;
        // A CR at the very end may be half of a CRLF.
        let lone_return = || memchr::memrchr(b'\r', fresh.split_last()?.1);
        let whole = match memchr::memrchr(b'\n', fresh).or_else(lone_return) {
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

/// Lines end in LF, CRLF or CR. None is empty.
pub fn lines(mut text: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let ending = |at: usize| at + 1 + usize::from(text[at..].starts_with(b"\r\n"));
        let end = memchr::memchr2(b'\n', b'\r', text).map_or(text.len(), ending);
        text.split_off(..end).filter(|line| !line.is_empty())
    })
}
