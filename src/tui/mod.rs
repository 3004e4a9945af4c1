//! The full-screen lab.
//!
//! A key becomes an [`action::Action`], the action changes the [`app::App`], and the app is drawn
//! into a buffer. The terminal hears of a frame only if it differs from the last, and between
//! frames the loop sleeps until a key, an outside client or the clock needs it.

mod action;
mod app;
mod input;
mod layout;
mod render;
mod steer;
mod transcript;

use std::io::{self, BufWriter};
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::time::{Duration, Instant};

use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;
use ratatui::layout::Rect;

use self::action::Action;
use self::app::App;
use self::render::Picture;
pub use self::transcript::Transcript;
use crate::shell::Session;
use crate::term::{Console, Leave};

/// The least time between frames that no key asked for, so that a busy client is not slowed.
const FRAME_GAP: Duration = Duration::from_millis(33);
const FRAME_BYTES: usize = 64 * 1024;

/// Runs until the user quits or presses F2. The transcript is kept for the next time.
pub fn full_screen(
    session: &mut dyn Session,
    console: &mut Console,
    transcript: &mut Transcript,
) -> io::Result<Leave> {
    let restore = console.restore.clone();
    let leave = restore.enter_full_screen().and_then(|()| {
        let actions = read_keys(session);
        run(&mut App::new(session, console, transcript), &actions)
    });
    restore.now();
    leave
}

fn run(app: &mut App, actions: &Receiver<Action>) -> io::Result<Leave> {
    let stdout = BufWriter::with_capacity(FRAME_BYTES, io::stdout());
    // Dropping a terminal that has hung up would print to it, and panic.
    let mut terminal = std::mem::ManuallyDrop::new(Terminal::new(CrosstermBackend::new(stdout))?);
    let mut shown: Option<Picture> = None;
    let mut next_frame = Instant::now();
    app.resize(terminal.size()?.into());
    app.console.greet(app.session, app.transcript);
    while !app.console.is_terminated() {
        loop {
            let action = match actions.try_recv() {
                Ok(action) => action,
                Err(TryRecvError::Empty) => break,
                Err(TryRecvError::Disconnected) => return Ok(Leave::Quit),
            };
            if let Action::Resize(area) = action {
                // The terminal may have moved or cut what it showed.
                terminal.resize(area)?;
                shown = None;
            }
            if let Some(leave) = app.act(action) {
                return Ok(leave);
            }
            next_frame = Instant::now();
        }
        app.session.tick(app.transcript);
        let redraw = match next_frame.checked_duration_since(Instant::now()) {
            Some(wait) if !wait.is_zero() => Some(wait),
            _ => {
                let (picture, next_change) = render::picture(app);
                if shown.as_ref() != Some(&picture) {
                    terminal.draw(|frame| picture.show(frame))?;
                }
                next_frame = Instant::now() + FRAME_GAP;
                shown = Some(picture);
                next_change.and_then(|instant| app.session.shell().backend.time_until(instant))
            }
        };
        let timeout = redraw.into_iter().chain(app.session.next_tick()).min();
        app.session.shell_mut().backend.wait(timeout);
    }
    Ok(Leave::Quit)
}

/// Reads keys on a thread, so that Ctrl-C is heard while a command runs. The thread ends with F2,
/// before it could take a key that is meant for the line editor.
fn read_keys(session: &dyn Session) -> Receiver<Action> {
    let (sender, actions) = mpsc::channel();
    let (interrupt, doorbell) = (session.shell().interrupt().clone(), session.shell().backend.doorbell());
    std::thread::spawn(move || {
        while let Ok(event) = crossterm::event::read() {
            let Some(action) = Action::of(event) else { continue };
            if action == Action::Cancel {
                interrupt.raise();
            }
            let is_last = action == Action::Switch;
            if sender.send(action).is_err() || is_last {
                break;
            }
            doorbell.ring();
        }
        drop(sender);
        doorbell.ring();
    });
    actions
}

fn rows(area: Rect) -> usize {
    area.height.into()
}

fn columns(area: Rect) -> usize {
    area.width.into()
}
