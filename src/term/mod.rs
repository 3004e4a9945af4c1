//! What the two interactive front ends share: the history, the half-typed line, signals, and
//! putting the terminal back as it was.
//!
//! Both read the keyboard on a thread of their own and leave the main thread to the session, which
//! sleeps until a key, an outside client, a signal or the clock needs it.

mod history;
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

pub struct Console {
    pub history: History,
    pub draft: Draft,
    pub ink: Ink,
    pub restore: Restore,
    greeted: bool,
    terminated: Arc<AtomicBool>,
}

impl Console {
    /// Takes charge of the terminal, and of the signals that would end the process.
    pub fn open(session: &dyn Session) -> io::Result<Self> {
        let console = Self {
            history: History::of_user(),
            draft: Draft::default(),
            ink: stdout_ink(),
            restore: Restore::on_panic(),
            greeted: false,
            terminated: Arc::default(),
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
        use signal_hook::consts::{SIGHUP, SIGQUIT, SIGTERM};

        let mut signals = signal_hook::iterator::Signals::new([SIGTERM, SIGHUP, SIGQUIT])?;
        let (terminated, restore) = (self.terminated.clone(), self.restore.clone());
        let interrupt = session.shell().interrupt().clone();
        let doorbell = session.shell().backend.doorbell();
        std::thread::spawn(move || {
            for signal in &mut signals {
                if terminated.swap(true, Ordering::SeqCst) {
                    restore.now();
                    std::process::exit(128 + signal);
                }
                interrupt.raise();
                doorbell.ring();
            }
        });
        Ok(())
    }

    /// A signal has asked the process to end.
    pub fn is_terminated(&self) -> bool {
        self.terminated.load(Ordering::SeqCst)
    }

    /// Greets in the first front end only.
    pub fn greet(&mut self, session: &mut dyn Session, out: &mut dyn Output) {
        if !std::mem::replace(&mut self.greeted, true) {
            session.greet(out);
        }
    }
}

/// Submits a line for a person, who is told of a refusal and carries on.
pub fn submit(session: &mut dyn Session, line: &str, out: &mut dyn Output) -> Option<Leave> {
    session.tick(out);
    session.shell().interrupt().clear();
    let outcome: Outcome = session.submit(line.as_bytes(), out);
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

/// The columns and rows for printed drawings. Off a terminal they are fixed, so output repeats.
pub fn printing_room() -> (usize, usize) {
    const PAGE: (usize, usize) = (80, 40);
    const WIDEST: usize = 120;
    match is_capable().then(crossterm::terminal::size) {
        Some(Ok((columns @ 1.., rows))) => {
            (usize::from(columns).min(WIDEST), usize::from(rows).saturating_sub(2).clamp(PAGE.1 / 2, PAGE.1))
        }
        _ => PAGE,
    }
}
