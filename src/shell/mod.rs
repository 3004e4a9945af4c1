//! The shell: what a typed line means, with hints and completion. It knows no terminal.
//!
//! A line that starts with `:` is for the lab, and is looked up in [`lab`]. Any other goes to the
//! [`Backend`]. Front ends drive a [`Session`] and take its output as [`Block`]s.

mod assist;
mod batch;
mod bulk;
mod coach;
mod exchange;
mod history;
pub mod lab;
mod line;
mod live;
mod memory;
mod pane;
mod prompt;
mod remote;
mod session;
mod status;

use jiff::tz::TimeZone;
use ratatui::text::Line;

pub use self::assist::Completion;
pub use self::batch::{Batch, Plain, lines};
pub use self::bulk::Passage;
pub use self::history::History;
use self::lab::About;
pub use self::live::Projector;
pub use self::memory::{Memory, memory_for};
pub use self::pane::TALL_PANE;
pub use self::prompt::{highlight, visible};
pub use self::session::{Block, Hotkey, Outcome, Output, Session, Shortcut, Stop, Surface, Unseen};
use crate::host::{Backend, Interrupt};
use crate::resp::Words;
use crate::text::Lang;
use crate::view::pane::{Subject, Viewport};
use crate::view::{Canvas, styled, theme};

pub struct Shell {
    pub backend: Backend,
    pub history: History,
    /// The zone in which the clock is shown. `None` for the system's.
    pub zone: Option<TimeZone>,
    /// How the learner has scrolled, zoomed or stepped the pane.
    pub viewport: Viewport,
    /// Its lines may be a lesson's, so a `:command` that takes a path must refuse. No other line can
    /// reach the world: a lesson's backend has no folder and no real server, and the course's own
    /// commands, such as `:record`, are not the shell's.
    pub is_sandboxed: bool,
    /// Where long work is shown as it goes.
    pub projector: Option<Box<dyn Projector>>,
    /// What there was to say about the files at the start, for the greeting.
    pub opening_notes: Vec<String>,
    pub coach: coach::Coach,
    pub caution: remote::Caution,
    subject: Subject,
    simulation: Option<lab::sim::Simulation>,
    surface: Surface,
    canvas: Canvas,
    page_columns: usize,
    /// The `:commands` of the mode that is built on this shell, for help and completion.
    announced: Vec<About>,
    /// Kept from line to line for its buffers.
    words: Words,
}

impl Session for Shell {
    fn shell(&self) -> &Shell {
        self
    }

    fn shell_mut(&mut self) -> &mut Shell {
        self
    }
}

impl Shell {
    /// A shell for a script on a page of 80 columns, until [`Self::show_on`] says otherwise.
    pub fn new(backend: Backend, lang: Lang, ascii: bool) -> Self {
        Self {
            backend,
            history: History::default(),
            zone: None,
            viewport: Viewport::default(),
            is_sandboxed: false,
            projector: None,
            opening_notes: Vec::new(),
            coach: coach::Coach::default(),
            caution: remote::Caution::default(),
            subject: Subject::Follow,
            simulation: None,
            surface: Surface::Script,
            canvas: Canvas { width: 0, height: 0, lang, ascii }.within(80, 40),
            page_columns: 80,
            announced: Vec::new(),
            words: Words::default(),
        }
    }

    /// A shell on a copy of this lab, for trying lines out unseen.
    pub fn fork(&self) -> Self {
        Self {
            history: self.history.clone(),
            simulation: self.simulation.clone(),
            is_sandboxed: true,
            ..Self::new(self.backend.fork(), self.lang(), self.canvas.ascii)
        }
    }

    pub fn speak(&mut self, lang: Lang, ascii: bool) {
        self.canvas = Canvas { lang, ascii, ..self.canvas };
    }

    /// Says where output goes, and the room there for a drawing or a page.
    pub fn show_on(&mut self, surface: Surface, columns: usize, rows: usize) {
        (self.surface, self.canvas) = (surface, self.canvas.within(columns, rows));
        self.page_columns = columns;
    }

    pub fn swap_surface(&mut self, surface: Surface) -> Surface {
        std::mem::replace(&mut self.surface, surface)
    }

    /// Gives pages another width than drawings, after [`Self::show_on`].
    pub fn show_pages_in(&mut self, columns: usize) {
        self.page_columns = columns;
    }

    /// For a table in a [`Block::Page`]: its [`Canvas::outer_width`] is the width of the text.
    pub fn page_canvas(&self) -> Canvas {
        self.canvas.within(self.page_columns, self.canvas.height)
    }

    pub fn surface(&self) -> Surface {
        self.surface
    }

    pub fn canvas(&self) -> Canvas {
        self.canvas
    }

    pub fn lang(&self) -> Lang {
        self.canvas.lang
    }

    pub fn interrupt(&self) -> &Interrupt {
        self.backend.interrupt()
    }

    /// Adds a mode's own `:commands` to help, hints and completion. The mode runs them itself.
    pub fn announce(&mut self, commands: impl IntoIterator<Item = About>) {
        self.announced.extend(commands);
    }

    /// Tells a newcomer what to try.
    pub fn welcome(&self, out: &mut dyn Output) {
        if let Some(remote) = self.backend.remote() {
            return self.welcome_to_server(remote, out);
        }
        let lang = self.lang();
        let mut lines = lang.welcome().lines().map(|line| styled::marked(line, theme::PLAIN));
        out.push(Block::Text(lines.next().unwrap_or_default().style(theme::STRONG)));
        lines.for_each(|line| out.push(Block::Text(line)));

        if let Some(address) = self.backend.address() {
            out.push(Block::text(&lang.welcome_outside_clients(address.port())));
        }
        self.opening_notes.iter().for_each(|note| out.push(Block::text(note)));
        out.push(Block::Text(Line::default()));
    }

    pub fn function_keys(&self) -> Vec<Shortcut> {
        let key =
            |number, label, line: &str| Shortcut { key: Hotkey::Function(number), label, line: line.into() };
        vec![key(1, self.lang().key_help(), ":help"), key(3, self.lang().key_pane(), ":pane")]
    }
}
