//! What outlasts a switch of front end: the history, the half-typed line, and the watch on signals.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::projection::Projection;
use super::{History, Restore, stdout_ink};
use crate::shell::{Output, Projector, Session};
use crate::view::theme::Ink;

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
    needs_repaint: Arc<AtomicBool>,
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
            needs_repaint: Arc::default(),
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

        signal_hook::flag::register(SIGWINCH, self.needs_repaint.clone())?;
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

    /// Whether the terminal has changed size, or been drawn over, since the last call.
    pub fn take_repaint(&self) -> bool {
        self.needs_repaint.swap(false, Ordering::SeqCst)
    }

    /// `None` if the output cannot be drawn over.
    pub fn projector(&self, corner: Option<(u16, u16)>, room: (usize, usize)) -> Option<Box<dyn Projector>> {
        let (ink, needs_repaint) = (self.ink, self.needs_repaint.clone());
        (ink != Ink::None).then(|| Box::new(Projection::new(corner, room, ink, needs_repaint)) as _)
    }

    /// Greets in the first front end only.
    pub fn greet(&mut self, session: &mut dyn Session, out: &mut dyn Output) {
        if !std::mem::replace(&mut self.greeted, true) {
            session.greet(out);
        }
    }
}
