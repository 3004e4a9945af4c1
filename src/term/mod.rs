//! What the two interactive front ends share: the history, the half-typed line, signals, and
//! putting the terminal back as it was.
//!
//! Both read the keyboard on a thread of their own and leave the main thread to the session, which
//! sleeps until a key, an outside client, a signal or the clock needs it.

mod console;
mod history;
mod projection;
mod restore;
mod stdout;

pub use console::{Console, Draft};
pub use history::History;
pub use restore::Restore;
pub use stdout::{is_capable, printing_room, size, stdout_ink};

use crate::shell::{Block, Output, Session, Stop};

/// Why a front end returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Leave {
    Quit,
    /// F2: carry on in the other front end.
    Switch,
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
    match session.enter(line.as_bytes(), out) {
        Ok(()) => {}
        Err(Stop::Refused(reason)) => out.push(Block::refusal(&reason)),
        Err(Stop::Quit) => return Some(Leave::Quit),
    }
    None
}
