//! What the two interactive front ends share: the history, the half-typed line, signals, and
//! putting the terminal back as it was.
//!
//! Both read the keyboard on a thread of their own and leave the main thread to the session, which
//! sleeps until a key, an outside client, a signal or the clock needs it.

mod history;
mod projection;
mod restore;

use std::io::{self, IsTerminal};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

pub use history::History;
pub use restore::Restore;

use crate::shell::{Block, Outcome, Output, Session, Stop};
use crate::view::theme::Ink;

/// Why a front end returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Leave {
    Quit,
    /// F2: carry on in the other front end.
    Switch,
}

/// A half-typed line, split at the cursor.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Draft {
    pub before: String,
    pub after: String,
}

impl Draft {
    pub fn new(line: &str, cursor: usize) -> Self {
        let (before, after) = line.split_at(cursor);
        Self { before: before.to_owned(), after: after.to_owned() }
    }
}

/// The default one has no terminal, and keeps no history past its life.
#[derive(Default)]
pub struct Console {
    pub history: History,
    pub draft: Draft,
    pub ink: Ink,
    pub restore: Restore,
    greeted: bool,
    terminated: Arc<AtomicBool>,
    resized: Arc<AtomicBool>,
}

impl Console {
    /// For printing only.
    pub fn inked(ink: Ink) -> Self {
        Self { ink, ..Self::default() }
    }

    /// Takes charge of the terminal, and of the signals that would end the process.
    pub fn open(session: &dyn Session) -> io::Result<Self> {
        let console = Self {
            history: History::of_user(),
            draft: Draft::default(),
            ink: stdout_ink(),
            restore: Restore::on_panic(),
            greeted: false,
            terminated: Arc::default(),
            resized: Arc::default(),
        };
        let interrupt = session.shell().interrupt().flag();
        signal_hook::flag::register(signal_hook::consts::SIGINT, interrupt)?;
        #[cfg(unix)]
        console.watch_signals(session)?;
        Ok(console)
    }

    /// The first signal asks the front end to return. The second does not wait for it.
    #[cfg(unix)]
    fn watch_signals(&self, session: &dyn Session) -> io::Result<()> {
        use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGWINCH};

        signal_hook::flag::register(SIGWINCH, self.resized.clone())?;
        let mut signals = signal_hook::iterator::Signals::new([SIGTERM, SIGHUP, SIGQUIT, SIGINT, SIGWINCH])?;
        let (terminated, restore) = (self.terminated.clone(), self.restore.clone());
        let interrupt = session.shell().interrupt().clone();
        let doorbell = session.shell().backend.doorbell();
        std::thread::spawn(move || {
            for signal in &mut signals {
                // These two have set flags of their own.
                if matches!(signal, SIGINT | SIGWINCH) {
                    doorbell.ring();
                    continue;
                }
                // A terminal that closes can send SIGHUP twice, and the data is still to be saved.
                if terminated.swap(true, Ordering::SeqCst) && signal != SIGHUP {
                    restore.now();
                    std::process::exit(128 + signal);
                }
                interrupt.raise();
                doorbell.ring();
            }
        });
        Ok(())
    }

    /// Does some work during which SIGINT cannot be Ctrl-C, and so asks the process to end.
    pub fn ending_on_sigint<T>(&mut self, work: impl FnOnce(&mut Self) -> io::Result<T>) -> io::Result<T> {
        let hook = signal_hook::flag::register(signal_hook::consts::SIGINT, self.terminated.clone())?;
        let result = work(self);
        signal_hook::low_level::unregister(hook);
        result
    }

    /// A signal has asked the process to end.
    pub fn is_terminated(&self) -> bool {
        self.terminated.load(Ordering::SeqCst)
    }

    /// Whether the terminal has changed size since the last call.
    pub fn take_resize(&self) -> bool {
        self.resized.swap(false, Ordering::SeqCst)
    }

    /// Greets in the first front end only.
    pub fn greet(&mut self, session: &mut dyn Session, out: &mut dyn Output) {
        if !std::mem::replace(&mut self.greeted, true) {
            session.greet(out);
        }
    }
}

/// The line without the prompt of a transcript. `None` for a reply in one, which is passed over in
/// silence if it came in a paste of several lines.
pub fn unpasted(
    session: &mut dyn Session,
    line: &str,
    is_paste: bool,
    out: &mut dyn Output,
) -> Option<String> {
    let shell = session.shell_mut();
    let command = shell.unpasted(line.as_bytes());
    if command.is_none() && !is_paste && !line.trim_end().ends_with('>') {
        out.push(Block::note(shell.lang().coach_skipped_reply()));
    }
    command.map(|command| String::from_utf8_lossy(command).into_owned())
}

/// Submits a line for a person, who is told of a refusal and carries on.
pub fn submit(session: &mut dyn Session, line: &str, out: &mut dyn Output) -> Option<Leave> {
    session.tick(out);

    let outcome: Outcome = session.enter(line.as_bytes(), out);
    match outcome {
        Ok(()) => {}
        Err(Stop::Refused(reason)) => out.push(Block::refusal(&reason)),
        Err(Stop::Quit) => return Some(Leave::Quit),
    }
    None
}

/// Standard output is a terminal that understands escape codes.
pub fn is_capable() -> bool {
    io::stdout().is_terminal() && std::env::var_os("TERM").is_none_or(|term| term != "dumb")
}

pub fn stdout_ink() -> Ink {
    match std::env::var_os("NO_COLOR") {
        _ if !is_capable() => Ink::None,
        Some(wish) if !wish.is_empty() => Ink::Monochrome,
        _ => Ink::Colour,
    }
}

/// The terminal's columns and rows, or the usual ones if it does not say.
pub fn size() -> (u16, u16) {
    crossterm::terminal::size().ok().filter(|(columns, rows)| *columns > 0 && *rows > 0).unwrap_or((80, 24))
}

/// The columns and rows for printed drawings. Off a terminal they are fixed, so output repeats.
pub fn printing_room() -> (usize, usize) {
    const PAGE: (usize, usize) = (80, 40);
    const WIDEST: usize = 120;
    match is_capable().then(size) {
        Some((columns, rows)) => {
            (usize::from(columns).min(WIDEST), usize::from(rows).saturating_sub(2).clamp(PAGE.1 / 2, PAGE.1))
        }
        _ => PAGE,
    }
}
