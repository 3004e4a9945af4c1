//! Putting the terminal back, from any thread and whatever state it was left in.

use std::io;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute};
#[cfg(unix)]
use rustix::termios::{OptionalActions, Termios, tcgetattr, tcsetattr};

#[derive(Clone, Default)]
pub struct Restore {
    in_full_screen: Arc<Mutex<bool>>,
    /// The line editor undoes its own raw mode only when a line ends, which a signal won't await.
    #[cfg(unix)]
    modes: Option<Termios>,
}

impl Restore {
    /// Notes how the terminal is now, and has a panic put it back before printing its message.
    pub fn on_panic() -> Self {
        let restore = Self {
            in_full_screen: Arc::default(),
            #[cfg(unix)]
            modes: tcgetattr(io::stdin()).ok(),
        };
        let (hooked, report) = (restore.clone(), std::panic::take_hook());
        std::panic::set_hook(Box::new(move |panic| {
            hooked.now();
            report(panic);
        }));
        restore
    }

    pub fn enter_full_screen(&self) -> io::Result<()> {
        *self.in_full_screen() = true;
        terminal::enable_raw_mode()?;
        let mut out = io::stdout();
        execute!(out, EnterAlternateScreen, EnableBracketedPaste, EnableMouseCapture)
    }

    /// Has the system report again that input is waiting, which setting the modes does. crossterm
    /// is told only once, and would leave the rest of a burst unread until the next key.
    pub fn announce_waiting_input(&self) {
        #[cfg(unix)]
        if let (stdin, in_full_screen) = (io::stdin(), self.in_full_screen())
            && *in_full_screen
            && rustix::io::ioctl_fionread(&stdin).is_ok_and(|waiting| waiting > 0)
        {
            let _ = tcgetattr(&stdin).and_then(|modes| tcsetattr(&stdin, OptionalActions::Now, &modes));
        }
    }

    fn in_full_screen(&self) -> MutexGuard<'_, bool> {
        self.in_full_screen.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Errors are dropped: they mean that the terminal is gone.
    pub fn now(&self) {
        let mut out = io::stdout();
        if std::mem::take(&mut *self.in_full_screen()) {
            let _ = execute!(out, DisableMouseCapture, LeaveAlternateScreen, cursor::Show);
            let _ = terminal::disable_raw_mode();
        }
        if super::is_capable() {
            let _ = execute!(out, DisableBracketedPaste);
        }
        #[cfg(unix)]
        if let Some(modes) = &self.modes {
            let _ = tcsetattr(io::stdin(), OptionalActions::Now, modes);
        }
    }
}
