//! Putting the terminal back, from any thread and whatever state it was left in.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute};

#[derive(Clone)]
pub struct Restore {
    in_full_screen: Arc<AtomicBool>,
    /// The line editor undoes its own raw mode only when a line ends, which a signal won't await.
    #[cfg(unix)]
    modes: Option<rustix::termios::Termios>,
}

impl Restore {
    /// Notes how the terminal is now, and has a panic put it back before printing its message.
    pub fn on_panic() -> Self {
        let restore = Self {
            in_full_screen: Arc::default(),
            #[cfg(unix)]
            modes: rustix::termios::tcgetattr(io::stdin()).ok(),
        };
        let (hooked, report) = (restore.clone(), std::panic::take_hook());
        std::panic::set_hook(Box::new(move |panic| {
            hooked.now();
            report(panic);
        }));
        restore
    }

    pub fn enter_full_screen(&self) -> io::Result<()> {
        self.in_full_screen.store(true, Ordering::SeqCst);
        terminal::enable_raw_mode()?;
        let mut out = io::stdout();
        execute!(out, EnterAlternateScreen, EnableBracketedPaste, EnableMouseCapture)
    }

    /// Errors are dropped: they mean that the terminal is gone.
    pub fn now(&self) {
        let mut out = io::stdout();
        if self.in_full_screen.swap(false, Ordering::SeqCst) {
            let _ = execute!(out, DisableMouseCapture, LeaveAlternateScreen, cursor::Show);
            let _ = terminal::disable_raw_mode();
        }
        if super::is_capable() {
            let _ = execute!(out, DisableBracketedPaste);
        }
        #[cfg(unix)]
        if let Some(modes) = &self.modes {
            use rustix::termios::{OptionalActions, tcsetattr};
            let _ = tcsetattr(io::stdin(), OptionalActions::Now, modes);
        }
    }
}
