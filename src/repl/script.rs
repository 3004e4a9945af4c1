//! `redlab run`: a script of commands, from a file or a pipe.

use std::io::{self, Read, Write};
use std::sync::mpsc::TryRecvError;

use super::Printer;
use super::read_ahead::read_ahead;
use crate::resp::{Protocol, Reply};
use crate::shell::{self, Batch, Block, Output, Passage, Session, Stop, Surface};
use crate::term;

/// Why a script did not reach its end.
#[derive(Debug)]
pub enum ScriptError {
    Unreadable(io::Error),
    Unwritable(io::Error),
    Refused { line: usize, reason: String },
}

/// Runs the script, printing to stdout. Notes go to stderr under its `name`. A handout has none, and
/// keeps its notes.
pub fn run_script(
    session: &mut dyn Session,
    name: Option<&str>,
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
    let script = read_ahead(source, session.shell().backend.doorbell());
    while !out.printer.has_failed() {
        let shell = session.shell_mut();
        let (batch, needs) = match script.try_recv() {
            Ok(read) => read?,
            Err(TryRecvError::Disconnected) => return Ok(shell.wait_out(out)),
            Err(TryRecvError::Empty) => {
                out.printer.write_out();
                // Outside clients are served meanwhile.
                shell.backend.wait(None);
                shell.deliver(out);
                continue;
            }
        };
        shell.remember(needs);
        if out.line == 0 && matches!(batch.text(), [0xff, 0xfe, ..] | [0xfe, 0xff, ..]) {
            out.line = 1;
            return Ok(Err(Stop::Refused(shell.lang().script_is_utf16().into())));
        }
        if let Err(stop) = run_batch(session, &batch, out) {
            return Ok(Err(stop));
        }
        out.printer.write_out();
    }
    Ok(Ok(()))
}

fn run_batch(session: &mut dyn Session, batch: &Batch, out: &mut ScriptOutput<impl Write>) -> shell::Outcome {
    let mut takes_bulk = session.takes_bulk();
    for group in batch.groups() {
        session.shell().backend.prefetch(group.keys());
        for (line, plain) in group.lines() {
            out.line += 1;
            let shell = session.shell_mut();
            let passage = match plain {
                Some(plain) if takes_bulk => shell.run_in_bulk(line, plain, out),
                _ => Passage::Eventful(shell.unpasted(line).map_or(Ok(()), |line| session.enter(line, out))),
            };
            if let Passage::Eventful(outcome) = passage {
                outcome?;
                takes_bulk = session.takes_bulk();
            }
            if out.printer.has_failed() {
                return Ok(());
            }
        }
    }
    Ok(())
}

/// Keeps stdout for replies and what `:commands` print.
struct ScriptOutput<'a, W> {
    printer: Printer<W>,
    name: Option<&'a str>,
    line: usize,
}

impl<W: Write> Output for ScriptOutput<'_, W> {
    fn push(&mut self, block: Block) {
        let (Block::Note(note), Some(name)) = (&block, self.name) else {
            return self.printer.print(&block);
        };
        self.printer.write_out();
        let _ = writeln!(io::stderr(), "{name}:{}: {note}", self.line);
    }

    #[inline]
    fn show_reply(&mut self, reply: &Reply, protocol: Protocol) {
        self.printer.reply(reply, protocol);
    }
}
