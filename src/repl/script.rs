//! `redlab run`: a script of commands, from a file or a pipe.

use std::io::{self, Read, Write};

use super::Printer;
use super::read_ahead::{Next, ReadAhead, lines};
use crate::shell::{self, Block, Output, Session, Stop, Surface};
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
    let lang = session.shell().lang();
    let mut script = ReadAhead::start(source, session.shell().backend.doorbell());
    while !out.printer.has_failed() {
        let shell = session.shell_mut();
        let (chunk, needs) = match script.take() {
            Next::Lines(chunk, needs) => (chunk, needs),
            Next::End(end) => return end.map(|()| shell.wait_out(out)),
            Next::NotYet => {
                out.printer.write_out();
                // Outside clients are served meanwhile.
                shell.backend.wait(None);
                shell.deliver(out);
                continue;
            }
        };
        shell.remember(needs);
        if out.line == 0 && (chunk.starts_with(b"\xff\xfe") || chunk.starts_with(b"\xfe\xff")) {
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
        out.printer.write_out();
    }
    Ok(Ok(()))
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
}
