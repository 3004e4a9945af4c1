//! The command line: options, and the front end that they ask for.
//!
//! The exit status is 0 for a session or script that ran, 1 for one that could not be carried out,
//! and 2 for wrong options.

mod options;

use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::process::ExitCode;

use clap::Parser;

use self::options::{Options, Subcommand};
use crate::engine::Engine;
use crate::host::Backend;
use crate::host::server::{self, Server};
use crate::repl::{self, ScriptError};
use crate::shell::{Session, Shell};
use crate::term::{self, Console, Leave};
use crate::tui::{self, Transcript};
use crate::view::{escape, styled, theme};

/// Why the process ends with status 1.
struct Failure(String);

pub fn main() -> ExitCode {
    match run(&Options::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(Failure(message)) => {
            let _ = writeln!(io::stderr(), "redlab: {message}");
            ExitCode::FAILURE
        }
    }
}

fn run(options: &Options) -> Result<(), Failure> {
    let mut shell = Shell::new(Backend::new(options.origin()), options.lang(), options.ascii);
    shell.zone = options.zone();
    if let Some(port) = options.port.filter(|_| !matches!(options.subcommand, Some(Subcommand::Serve))) {
        let listening = shell.backend.listen(port);
        listening.map_err(|error| Failure(server::explain_bind_error(&error, port, options.lang())))?;
    }
    let outcome = match &options.subcommand {
        Some(Subcommand::Run { file }) => script(&mut shell, file),
        Some(Subcommand::Serve) => serve(options),
        None if !io::stdin().is_terminal() => script(&mut shell, Path::new("-")),
        None => {
            shell.backend.run_clock(1.0);
            interact(&mut shell, options)
        }
    };
    // Freeing a million keys one by one would only delay the exit.
    std::mem::forget(shell);
    outcome
}

fn serve(options: &Options) -> Result<(), Failure> {
    let (lang, port, origin) =
        (options.lang(), options.port.unwrap_or(server::DEFAULT_PORT), options.origin());
    let served = Server::bind(port).and_then(|server| {
        let ready = lang.server_ready(server.address());
        let mut engine = Engine::new(origin.seed, origin.clock.unwrap_or_else(server::wall_clock));
        server.run(&mut engine, || drop(writeln!(io::stdout(), "{ready}")))
    });
    served.map_err(|error| Failure(server::explain_bind_error(&error, port, lang)))
}

fn script(session: &mut dyn Session, path: &Path) -> Result<(), Failure> {
    let lang = session.shell().lang();
    let is_stdin = path == Path::new("-");
    let name = if is_stdin { "stdin".into() } else { escape::text(path.as_os_str().as_encoded_bytes()) };
    let ran = if is_stdin {
        repl::run_script(session, &name, io::stdin())
    } else {
        File::open(path)
            .map_err(ScriptError::Unreadable)
            .and_then(|file| repl::run_script(session, &name, file))
    };
    match ran {
        Ok(()) => Ok(()),
        // Whoever was reading has seen enough, as with `| head`.
        Err(ScriptError::Unwritable(error)) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        Err(ScriptError::Unwritable(error)) => Err(Failure(lang.cannot_write(error))),
        Err(ScriptError::Unreadable(error)) => Err(Failure(lang.cannot_read(name, error))),
        Err(ScriptError::Refused { line, reason }) => {
            Err(Failure(format!("{name}:{line}: {}", styled::marked(&reason, theme::PLAIN))))
        }
    }
}

/// Runs the two front ends in turn, for as long as F2 is what ends them.
fn interact(session: &mut dyn Session, options: &Options) -> Result<(), Failure> {
    let lang = session.shell().lang();
    let failure = |error: io::Error| Failure(lang.terminal_failed(error));
    let mut console = Console::open(session).map_err(failure)?;
    let mut transcript = Transcript::new(lang);
    let mut is_plain = options.plain;
    let ended = loop {
        let leave = match is_plain || !term::is_capable() {
            true => repl::line_mode(session, &mut console, &mut transcript),
            false => tui::full_screen(session, &mut console, &mut transcript),
        };
        match leave {
            Ok(Leave::Switch) => is_plain = !is_plain,
            Ok(Leave::Quit) => break Ok(()),
            Err(error) if console.is_terminated() || error.kind() == io::ErrorKind::BrokenPipe => {
                break Ok(());
            }
            Err(error) => break Err(failure(error)),
        }
    };
    console.restore.now();
    ended
}
