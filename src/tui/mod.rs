//! The full-screen lab.
//!
//! A key becomes an `Action`, the action changes the `App`, and the app is drawn
//! into a buffer. The terminal hears of a frame only if it differs from the last, and between
//! frames the loop sleeps until a key, an outside client or the clock needs it.

mod action;
mod app;
mod busy;
mod input;
mod layout;
mod render;
mod steer;
mod transcript;

use std::io::{self, BufWriter};
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::time::{Duration, Instant};

use ratatui::backend::CrosstermBackend;
use ratatui::layout::Rect;
use ratatui::{Terminal, TerminalOptions, Viewport};

use self::action::Action;
use self::app::App;
use self::render::Picture;
pub use self::transcript::Transcript;
use crate::shell::Session;
use crate::term::{self, Console, Leave, Restore};

/// The least time between frames that no key asked for, so that a busy client is not slowed.
const FRAME_GAP: Duration = Duration::from_millis(33);
const LONGEST_WITHOUT_FRAME: Duration = Duration::from_millis(200);
const FRAME_BYTES: usize = 64 * 1024;

/// Runs until the user quits or presses F2. The transcript is kept for the next time.
pub fn full_screen(
    session: &mut dyn Session,
    console: &mut Console,
    transcript: &mut Transcript,
) -> io::Result<Leave> {
    let restore = console.restore.clone();
    let leave = console.ending_on_sigint(|console| {
        restore.enter_full_screen()?;
        session.shell().interrupt().clear();
        let actions = read_keys(session, restore.clone());
        run(&mut App::new(session, console, transcript), &actions)
    });
    restore.now();
    leave
}

fn run(app: &mut App, actions: &Receiver<Action>) -> io::Result<Leave> {
    let backend = CrosstermBackend::new(BufWriter::with_capacity(FRAME_BYTES, io::stdout()));
    app.resize(whole_screen());
    let options = TerminalOptions { viewport: Viewport::Fixed(app.screen) };
    // Dropping a terminal that has hung up would print to it, and panic.
    let mut terminal = std::mem::ManuallyDrop::new(Terminal::with_options(backend, options)?);
    let mut shown: Option<Picture> = None;
    let mut next_frame = Instant::now();
    app.console.greet(app.session, app.transcript);
    while !app.console.is_terminated() {
        // Keys that were typed ahead all count before the next frame, unless they keep it waiting.
        let overdue = Instant::now() + LONGEST_WITHOUT_FRAME;
        let mut must_repaint = app.console.take_repaint();
        while Instant::now() < overdue {
            let action = match actions.try_recv() {
                Ok(action) => action,
                Err(TryRecvError::Empty) => break,
                Err(TryRecvError::Disconnected) => return Ok(Leave::Quit),
            };
            let (leave, is_stale) = act(app, action);
            if let Some(leave) = leave {
                return Ok(leave);
            }
            must_repaint |= is_stale;
            next_frame = Instant::now();
        }
        if tick(app) | must_repaint {
            app.resize(whole_screen());
            terminal.resize(app.screen)?;
            (shown, next_frame) = (None, Instant::now());
        }
        let redraw = match next_frame.checked_duration_since(Instant::now()) {
            Some(wait) if !wait.is_zero() => Some(wait),
            _ => {
                let (picture, next_change) = render::picture(app);
                if shown.as_ref() != Some(&picture) {
                    terminal.draw(|frame| picture.show(frame))?;
                }
                (shown, next_frame) = (Some(picture), Instant::now() + FRAME_GAP);
                next_change.and_then(|instant| app.session.shell().backend.time_until(instant))
            }
        };
        if Instant::now() < overdue {
            let timeout = redraw.into_iter().chain(app.session.next_tick()).min();
            app.session.shell_mut().backend.wait(timeout);
        }
    }
    Ok(Leave::Quit)
}

/// Lets time pass and outside clients in, and says whether the script of one left a notice behind.
fn tick(app: &mut App) -> bool {
    let (row, lang, ink) = (app.layout.key_bar, app.session.shell().lang(), app.console.ink);
    let warn = move || busy::show(lang.server_held_by_script(), row, ink);
    let has_warned = app.session.shell().backend.warn_of_runaway(warn);
    app.session.tick(app.transcript);
    has_warned()
}

/// Carries out an action, and says whether the terminal may no longer show the last frame.
fn act(app: &mut App, action: Action) -> (Option<Leave>, bool) {
    match action {
        Action::Resize | Action::ClearScreen => (app.act(action), true),
        Action::Submit | Action::Paste(_) => {
            let (row, lang, ink) = (app.layout.key_bar, app.session.shell().lang(), app.console.ink);
            busy::with_notice(row, lang, ink, || app.act(action))
        }
        _ => (app.act(action), false),
    }
}

/// Reads keys on a thread, so that Ctrl-C is heard while a command runs. The thread ends with F2,
/// before it could take a key that is meant for the line editor.
fn read_keys(session: &dyn Session, restore: Restore) -> Receiver<Action> {
    let (sender, actions) = mpsc::channel();
    let (interrupt, doorbell) = (session.shell().interrupt().clone(), session.shell().backend.doorbell());
    std::thread::spawn(move || {
        let next_event = || {
            if !crossterm::event::poll(Duration::ZERO)? {
                restore.announce_waiting_input();
            }
            crossterm::event::read()
        };
        while let Ok(event) = next_event() {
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

fn whole_screen() -> Rect {
    let (columns, rows) = term::size();
    Rect::new(0, 0, columns, rows)
}

fn rows(area: Rect) -> usize {
    area.height.into()
}

fn columns(area: Rect) -> usize {
    area.width.into()
}
