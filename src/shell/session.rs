//! What a front end drives, and what it gets back.

use std::time::Duration;

use ratatui::text::Line;

use super::Shell;
use crate::resp::{Protocol, Reply};
use crate::view::{Canvas, Panel, styled, theme};

/// The shell, or a mode built on it such as a lesson. A mode overrides what it changes; the
/// prompt, hints, completion, status and pane come from its [`Shell`].
pub trait Session {
    fn shell(&self) -> &Shell;
    fn shell_mut(&mut self) -> &mut Shell;

    /// Does what comes before the first line of a script.
    fn begin(&mut self, _out: &mut dyn Output) {}

    /// Says the first words of an interactive session.
    fn greet(&mut self, out: &mut dyn Output) {
        self.shell().welcome(out);
    }

    /// Carries out one line.
    fn submit(&mut self, line: &[u8], out: &mut dyn Output) -> Outcome {
        self.shell_mut().run_typed(line, out)
    }

    /// Carries out one line, and lets the coach have the last word.
    #[inline]
    fn enter(&mut self, line: &[u8], out: &mut dyn Output) -> Outcome {
        let outcome = self.submit(line, out);
        self.shell_mut().give_advice(line, outcome, out)
    }

    /// Whether [`Shell::run_in_bulk`] would do all for a plain command that [`Self::enter`] does.
    fn takes_bulk(&self) -> bool {
        false
    }

    /// Catches up with the wall clock and with outside clients.
    fn tick(&mut self, out: &mut dyn Output) {
        self.shell_mut().catch_up(out);
    }

    /// How soon [`Session::tick`] has work to do. `None` if only input can change anything.
    fn next_tick(&self) -> Option<Duration> {
        let shell = self.shell();
        [shell.backend.next_wake(), shell.next_replay_step(), shell.next_look()].into_iter().flatten().min()
    }

    /// A panel at the top of the full screen.
    fn banner(&self, _canvas: &Canvas) -> Option<Panel> {
        None
    }

    /// Whether the banner is the whole picture. It may then be as tall as it needs, and there is no pane.
    fn takes_the_stage(&self) -> bool {
        false
    }

    /// Whether the screen must show only what was asked for, since more could give an answer away.
    fn is_testing(&self) -> bool {
        false
    }

    /// The keys that stand for a line.
    fn shortcuts(&self) -> Vec<Shortcut> {
        self.shell().function_keys()
    }
}

/// A key that submits a line, with no echo and no entry in the history.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shortcut {
    pub key: Hotkey,
    /// Its entry in the key bar. Empty to leave it out.
    pub label: &'static str,
    pub line: String,
}

/// All but the function keys count only while nothing is typed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hotkey {
    Function(u8),
    Char(char),
    Enter,
    Left,
    Right,
}

/// A Redis error is a reply like any other, so it is `Ok`.
pub type Outcome = Result<(), Stop>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Stop {
    /// The user is leaving.
    Quit,
    /// The line could not be carried out, and this is why. It ends a script.
    Refused(String),
}

/// One piece of output. Users' bytes in its lines are already escaped.
#[derive(Clone, Debug, PartialEq)]
pub enum Block {
    /// A line as it was typed, with its prompt.
    Echo(Line<'static>),
    Reply(Reply, Protocol),
    /// Prose, which the front end wraps.
    Text(Line<'static>),
    /// A remark beside the output proper. A script sends it to stderr.
    Note(Line<'static>),
    /// Lines laid out for [`Shell::canvas`].
    Drawing(Vec<Line<'static>>),
    /// Something to read, such as help. The full screen opens it over the pane.
    Page(Panel),
    /// Wipe the screen.
    Clear,
}

impl Block {
    /// Prose in which `what to type` stands between backticks.
    pub fn text(message: &str) -> Self {
        Self::Text(styled::marked(message, theme::PLAIN))
    }

    pub fn note(message: &str) -> Self {
        Self::Note(styled::marked(message, theme::FAINT))
    }

    pub fn refusal(reason: &str) -> Self {
        Self::Text(styled::marked(reason, theme::ERROR))
    }
}

/// Takes blocks as they are made, so that long output streams.
pub trait Output {
    fn push(&mut self, block: Block);

    /// An output that keeps nothing can do this without a copy.
    fn show_reply(&mut self, reply: &Reply, protocol: Protocol) {
        self.push(Block::Reply(reply.clone(), protocol));
    }
}

impl Output for Vec<Block> {
    fn push(&mut self, block: Block) {
        Vec::push(self, block);
    }
}

/// Output that nobody sees.
pub struct Unseen;

impl Output for Unseen {
    fn push(&mut self, _: Block) {}
}

/// Where the output is going.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Surface {
    /// The full screen, with room for the pane.
    Pane,
    /// Line mode, or a full screen too small for a pane: drawings are printed.
    Lines,
    /// A script: drawings are printed, and nobody is there to wait.
    Script,
}
