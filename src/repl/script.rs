//! `redlab run`: a script of commands, from a file or a pipe.
//!
//! A thread reads ahead in chunks of whole lines. Each chunk is run as soon as it arrives, so a
//! pipe is answered line by line. Once the reader has seen the end, it is known which line is the
//! last to draw or undo anything, and from there on events and history are no longer recorded.

use std::io::{self, Read, Write};
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::sync::{Arc, OnceLock};

use super::Printer;
use crate::limits::LINE_BYTES;
use crate::shell::{self, Block, Memory, Output, Session, Stop, Surface};
use crate::term;

const CHUNK_BYTES: usize = 64 * 1024;
const CHUNKS_AHEAD: usize = 512;

/// Why a script did not reach its end.
#[derive(Debug)]
pub enum ScriptError {
    Unreadable(io::Error),
    Unwritable(io::Error),
    Refused { line: usize, reason: String },
}

/// Runs the script, printing to stdout. `name` is what notes on stderr call it.
pub fn run_script(
    session: &mut dyn Session,
    name: &str,
    source: impl Read + Send + 'static,
) -> Result<(), ScriptError> {
    let (columns, rows) = term::printing_room();
    session.shell_mut().show_on(Surface::Script, columns, rows);
    let mut out = ScriptOutput {
        printer: Printer::new(io::stdout().lock(), term::stdout_ink(), columns),
        name,
        line: 0,
    };
    if let Some(address) = session.shell().backend.address() {
        let _ = writeln!(io::stderr(), "{}", session.shell().lang().server_ready(address));
    }
    session.begin(&mut out);
    let ran = run_lines(session, source, &mut out);
    out.printer.flush().map_err(ScriptError::Unwritable)?;
    match ran.map_err(ScriptError::Unreadable)? {
        Ok(()) | Err(Stop::Quit) => Ok(()),
        Err(Stop::Refused(reason)) => Err(ScriptError::Refused { line: out.line, reason }),
    }
}

fn run_lines(
    session: &mut dyn Session,
    source: impl Read + Send + 'static,
    out: &mut ScriptOutput<impl Write>,
) -> io::Result<shell::Outcome> {
    let lang = session.shell().lang();
    let (sender, chunks) = mpsc::sync_channel(CHUNKS_AHEAD);
    let needs = Arc::new(OnceLock::new());
    let found = needs.clone();
    let doorbell = session.shell().backend.doorbell();
    std::thread::spawn(move || {
        let send = |chunk| sender.send(chunk).inspect(|()| doorbell.ring()).is_ok();
        match read_ahead(source, |chunk| send(Ok(chunk))) {
            Ok(needs) => drop(found.set(needs)),
            Err(error) => drop(send(Err(error))),
        }
        drop(sender);
        doorbell.ring();
    });
    for index in 0.. {
        let Some(chunk) = serve_until(&chunks, session, out) else { break };
        let chunk = chunk?;
        if let Some(needs) = needs.get() {
            let shell = session.shell_mut();
            shell.backend.set_tracing(index < needs.events);
            shell.history.is_on = index < needs.history;
        }
        if index == 0 && (chunk.starts_with(b"\xff\xfe") || chunk.starts_with(b"\xfe\xff")) {
            out.line = 1;
            return Ok(Err(Stop::Refused(lang.script_is_utf16().into())));
        }
        for line in lines(&chunk) {
            out.line += 1;
            let Some(line) = session.shell_mut().unpasted(line) else { continue };
            let outcome = session.enter(line, out);
            if outcome.is_err() || out.printer.has_failed() {
                return Ok(outcome);
            }
        }
    }
    Ok(session.shell_mut().wait_out(out))
}

/// Shows what there is to show and serves outside clients, until the next chunk or the end.
fn serve_until<T>(
    chunks: &Receiver<T>,
    session: &mut dyn Session,
    out: &mut ScriptOutput<impl Write>,
) -> Option<T> {
    loop {
        out.printer.write_out();
        match chunks.try_recv() {
            Err(TryRecvError::Empty) if !out.printer.has_failed() => session.shell_mut().backend.wait(None),
            received => return received.ok(),
        }
        session.shell_mut().deliver(out);
    }
}

/// For how many chunks each must be recorded.
#[derive(Default)]
struct Needs {
    events: usize,
    history: usize,
}

/// Sends the source in chunks.
fn read_ahead(mut source: impl Read, send: impl Fn(Vec<u8>) -> bool) -> io::Result<Needs> {
    let (mut sent, mut needs) = (0, Needs::default());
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
        sent += 1;
        match lines(&chunk).map(shell::memory_for).max() {
            Some(Memory::History) => needs = Needs { events: sent, history: sent },
            Some(Memory::Events) => needs.events = sent,
            _ => {}
        }
        let whole_lines = std::mem::replace(&mut chunk, fresh[whole..].to_vec());
        if !send(whole_lines) || is_last {
            return Ok(needs);
        }
    }
}

/// Lines end in LF, CRLF or CR.
fn lines(mut text: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let ending = |at: usize| at + 1 + usize::from(text[at..].starts_with(b"\r\n"));
        let end = memchr::memchr2(b'\n', b'\r', text).map_or(text.len(), ending);
        text.split_off(..end).filter(|line| !line.is_empty())
    })
}

/// Keeps stdout for replies and what `:commands` print.
struct ScriptOutput<'a, W> {
    printer: Printer<W>,
    name: &'a str,
    line: usize,
}

impl<W: Write> Output for ScriptOutput<'_, W> {
    fn push(&mut self, block: Block) {
        let Block::Note(note) = &block else {
            return self.printer.print(&block);
        };
        self.printer.write_out();
        let _ = writeln!(io::stderr(), "{}:{}: {note}", self.name, self.line);
    }
}
