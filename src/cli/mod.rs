//! The command line: options, and the front end that they ask for.
//!
//! The exit status is 0 for a session or script that ran, 1 for one that could not be carried out,
//! and 2 for wrong options.

mod compare;
mod connect;
mod data;
mod demo;
mod lesson;
mod options;

use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::path::Path;
use std::process::ExitCode;

use clap::CommandFactory;

use self::options::{Options, Subcommand};
use crate::course::{Classroom, Progress};
use crate::engine::Engine;
use crate::host::remote::Remote;
use crate::host::server::{self, Server};
use crate::host::{self, Backend};
use crate::repl::{self, Printer, ScriptError};
use crate::shell::{Block, Session, Shell};
use crate::term::{self, Console, Leave};
use crate::text::Lang;
use crate::tui::{self, Transcript};
use crate::view::recovery::{self, Told};
use crate::view::{escape, styled};

/// Why the process ends with status 1.
struct Failure(String);

pub fn main() -> ExitCode {
    match run(&connect::parse_options()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(Failure(reason)) => {
            say(&reason);
            ExitCode::FAILURE
        }
    }
}

fn run(options: &Options) -> Result<(), Failure> {
    let target = connect::target(options);
    match options.subcommand {
        Some(Subcommand::Serve) => return serve(options),
        Some(Subcommand::Completions { shell }) => {
            // The generator would panic on a closed pipe.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Options::command(), "redlab", &mut script);
            return flushed(io::stdout().write_all(&script), options.lang());
        }
        _ => {}
    }
    let mut shell = Shell::new(Backend::new(options.origin()), options.lang(), options.ascii);
    shell.zone = options.zone();
    shell.coach.is_off = options.no_coach;
    let is_free_play = options.subcommand.is_none() && io::stdin().is_terminal();
    let plan = data::Plan::make(options, is_free_play && target.is_none())?;
    let keeps_data = plan.keeps_data();
    shell.opening_notes = plan.carry_out(shell.backend.first_engine(), options.origin().clock.is_some())?;
    if !is_free_play {
        tell(std::mem::take(&mut shell.opening_notes));
    }
    if let Some(port) = options.port {
        let listening = shell.backend.listen(port);
        listening.map_err(|error| Failure(server::explain_bind_error(&error, port, options.lang())))?;
    }
    if let Some(target) = target {
        connect::attach(&mut shell, target, options)?;
    }
    let mut room = Classroom::new(shell, Progress::in_folder(host::data_folder()));
    let outcome = match &options.subcommand {
        Some(Subcommand::Run { file }) => script(&mut room, file),
        Some(Subcommand::Lesson(command)) => lesson::run(command, &mut room, options),
        Some(Subcommand::Compare(what)) => compare::run(what, room.shell_mut()),
        Some(Subcommand::Demo(command)) => return demo::run(command, room.into_shell(), options),
        _ if !is_free_play => script(&mut room, Path::new("-")),
        _ => {
            room.shell_mut().backend.run_clock(1.0);
            interact(&mut room, options)
        }
    };
    let mut shell = room.into_shell();
    shell.backend.remote_mut().into_iter().for_each(Remote::settle);
    let engine = shell.backend.first_engine();
    // Free play is saved whatever `save` says: a student who tries `save ""` does not mean to lose it all.
    let saves = is_free_play || engine.state().config.disk.saves();
    let closed = if keeps_data { data::close(engine, saves, options.lang()) } else { Ok(()) };
    // Freeing a million keys one by one would only delay the exit.
    std::mem::forget(shell);
    match (outcome, closed) {
        (Err(first), Err(second)) => Err(Failure(format!("{}\n{}", first.0, second.0))),
        (outcome, closed) => outcome.and(closed),
    }
}

fn serve(options: &Options) -> Result<(), Failure> {
    let (lang, origin, plan) = (options.lang(), options.origin(), data::Plan::make(options, false)?);
    let (port, keeps_data) = (options.port.or(plan.port).unwrap_or(server::DEFAULT_PORT), plan.keeps_data());
    let cannot_serve = |error| Failure(server::explain_bind_error(&error, port, lang));
    let server = Server::bind(port).map_err(cannot_serve)?;
    let ready = lang.server_ready(server.address());
    let mut engine = Engine::new(origin.seed, origin.clock.unwrap_or_else(server::wall_clock));
    tell(plan.carry_out(&mut engine, origin.clock.is_some())?);
    let log = |notice| tell(recovery::of_notice(&notice, lang).into_iter().map(Told::into_text));
    let served = server.run(&mut engine, || drop(writeln!(io::stdout(), "{ready}")), log);
    let saves = engine.state().config.disk.saves();
    let closed =
        if keeps_data && !engine.is_shut_down() { data::close(&mut engine, saves, lang) } else { Ok(()) };
    std::mem::forget(engine);
    closed.and(served.map_err(cannot_serve))
}

/// On stderr, so that stdout holds only what was asked for.
fn say(text: &str) {
    text.lines().for_each(|line| drop(writeln!(io::stderr(), "redlab: {line}")));
}

/// Prints a subcommand's whole output, with its prose wrapped to `columns`.
fn print(blocks: &[Block], columns: usize, lang: Lang) -> Result<(), Failure> {
    let mut out = Printer::new(io::stdout(), term::stdout_ink(), columns);
    blocks.iter().for_each(|block| out.print(block));
    flushed(out.flush(), lang)
}

fn tell(notes: impl IntoIterator<Item = String>) {
    notes.into_iter().for_each(|note| say(&styled::unmarked(&note)));
}

fn script(session: &mut dyn Session, path: &Path) -> Result<(), Failure> {
    if path == Path::new("-") {
        return script_from(session, Some("stdin"), io::stdin());
    }
    let (name, lang) = (escape::path(path), session.shell().lang());
    let file = File::open(path).map_err(|error| Failure(lang.cannot_read(&name, error)))?;
    script_from(session, Some(&name), file)
}

fn script_from(
    session: &mut dyn Session,
    name: Option<&str>,
    source: impl Read + Send + 'static,
) -> Result<(), Failure> {
    let lang = session.shell().lang();
    let (ran, name) = (repl::run_script(session, name, source), name.unwrap_or("play"));
    match ran {
        Ok(()) => Ok(()),
        Err(ScriptError::Unwritable(error)) => flushed(Err(error), lang),
        Err(ScriptError::Unreadable(error)) => Err(Failure(lang.cannot_read(name, error))),
        Err(ScriptError::Refused { line, reason }) => {
            Err(Failure(format!("{name}:{line}: {}", styled::unmarked(&reason))))
        }
    }
}

fn flushed(written: io::Result<()>, lang: Lang) -> Result<(), Failure> {
    match written {
        // Whoever was reading has seen enough, as with `| head`.
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(Failure(lang.cannot_write(error))),
        _ => Ok(()),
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
