//! The shell: what a typed line means, with hints and completion. It knows no terminal.
//!
//! A line that starts with `:` is for the lab, and is looked up in [`lab`]. Any other goes to the
//! [`Backend`]. Front ends drive a [`Session`] and take its output as [`Block`]s.

mod assist;
mod coach;
mod history;
pub mod lab;
mod live;
mod pane;
mod prompt;
mod remote;
mod session;
mod status;

use jiff::tz::TimeZone;
use ratatui::text::{Line, Span};

pub use self::assist::Completion;
pub use self::history::History;
use self::lab::About;
pub use self::lab::{Memory, memory_for};
pub use self::live::Projector;
pub use self::prompt::{highlight, visible};
pub use self::session::{Block, Hotkey, Outcome, Output, Session, Shortcut, Stop, Surface};
use crate::base::number;
use crate::engine::Answer;
use crate::host::{Backend, Interrupt};
use crate::limits;
use crate::resp::Words;
use crate::text::Lang;
use crate::view::pane::{Subject, Viewport};
use crate::view::{Canvas, styled, theme};
pub use pane::TALL_PANE;

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();
/// The arguments of nearly every line fit in an array of this size, which saves an allocation.
const FEW_WORDS: usize = 12;

pub struct Shell {
    pub backend: Backend,
    pub history: History,
    /// The zone in which the clock is shown. `None` for the system's.
    pub zone: Option<TimeZone>,
    /// How the learner has scrolled, zoomed or stepped the pane.
    pub viewport: Viewport,
    /// Its lines may be a lesson's, so none may touch a real file or socket.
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

    /// Carries out one line. Blank lines and `#` lines do nothing.
    pub fn run_line(&mut self, line: &[u8], out: &mut dyn Output) -> Outcome {
        if line.len() > limits::LINE_BYTES {
            return Err(Stop::Refused(self.lang().line_too_long(limits::LINE_BYTES >> 20)));
        }
        let line = line.strip_prefix(BYTE_ORDER_MARK).unwrap_or(line);
        if line.trim_ascii_start().starts_with(b"#") {
            return Ok(());
        }
        let mut words = std::mem::take(&mut self.words);
        if let Err(quote) = words.split(line) {
            let column = String::from_utf8_lossy(&line[..quote.offset]).chars().count() + 1;
            return Err(Stop::Refused(self.lang().unbalanced_quotes(column)));
        }
        let mut few: [&[u8]; FEW_WORDS] = [&[]; FEW_WORDS];
        few.iter_mut().zip(words.iter()).for_each(|(slot, word)| *slot = word);
        let outcome = match few.get(..words.iter().len()) {
            Some(args) => self.run_step(line, args, out),
            None => self.run_step(line, &words.iter().collect::<Vec<_>>(), out),
        };
        self.words = words;
        outcome
    }

    #[inline]
    fn run_step(&mut self, line: &[u8], args: &[&[u8]], out: &mut dyn Output) -> Outcome {
        if !self.history.is_on {
            return self.run_words(args, out);
        }
        self.as_step(line, |shell| {
            let outcome = shell.run_words(args, out);
            // A lab command may read a file or the wall clock.
            let is_for_redis = args.iter().take(2).all(|word| lab::name_of(word).is_none());
            let is_repeatable = is_for_redis && outcome.is_ok();
            (outcome, is_repeatable)
        })
    }

    #[inline]
    fn run_words(&mut self, args: &[&[u8]], out: &mut dyn Output) -> Outcome {
        if let Some(outcome) = self.backend.remote().is_some().then(|| self.take_answer(args, out)).flatten()
        {
            return outcome;
        }
        match args {
            [] => Ok(()),
            [first, ..] if lab::name_of(first).is_some() => lab::run(self, args, out),
            [count @ [b'0'..=b'9' | b'-', ..], command @ ..] if !command.is_empty() => {
                match number::parse_int(count) {
                    Some(count) => self.repeat(count, command, out),
                    None => self.send(args, out),
                }
            }
            _ => self.send(args, out),
        }
    }

    /// redis-cli's `3 incr n`.
    fn repeat(&mut self, count: i64, command: &[&[u8]], out: &mut dyn Output) -> Outcome {
        if !usize::try_from(count).is_ok_and(|count| (1..=limits::REPEATS).contains(&count)) {
            return Err(Stop::Refused(self.lang().bad_repeat(limits::REPEATS)));
        }
        for done in 0..count {
            if self.interrupt().is_raised() {
                return Err(Stop::Refused(self.lang().stopped_after(done)));
            }
            match lab::name_of(command[0]) {
                Some(_) => lab::run(self, command, out)?,
                None => self.send(command, out)?,
            }
        }
        Ok(())
    }

    /// Sends a command to Redis as the current client.
    #[inline]
    fn send(&mut self, args: &[&[u8]], out: &mut dyn Output) -> Outcome {
        if self.backend.remote().is_some() {
            return self.send_to_server(args, out);
        }
        self.wait_out(out)?;
        let was_listening = self.surface != Surface::Script && self.backend.standing().is_listening();
        let answer = self.coached(args, |shell| match shell.surface {
            Surface::Script => shell.backend.execute(args),
            _ => shell.following(|shell| shell.backend.execute(args)),
        });
        for redirect in self.backend.redirects_followed() {
            let line = self.lang().redirected(redirect.code(), redirect.slot, redirect.port);
            out.push(Block::Text(Span::styled(line, theme::FAINT).into()));
        }
        match answer {
            Answer::Reply(reply) => out.push(Block::Reply(reply, self.backend.standing().protocol)),
            Answer::Blocked if self.surface == Surface::Script => {}
            Answer::Blocked => out.push(Block::note(&self.lang().now_blocked(self.other_client()))),
        }
        self.deliver(out);
        if self.surface != Surface::Script && !was_listening && self.backend.standing().is_listening() {
            out.push(Block::note(&self.lang().now_listening(self.other_client())));
        }
        Ok(())
    }

    /// Makes sure that the current client can speak. A script skips the clock to its timeout.
    #[inline]
    pub fn wait_out(&mut self, out: &mut dyn Output) -> Outcome {
        if self.backend.remote().is_some() {
            return self.wait_for_server(out);
        }
        let standing = self.backend.standing();
        if !standing.is_blocked {
            return Ok(());
        }
        if self.surface == Surface::Script && self.backend.wait_for_other_nodes() {
            self.deliver(out);
            return Ok(());
        }
        let (lang, name) = (self.lang(), self.backend.client_name(self.backend.current_client()));
        match (self.surface, standing.deadline.filter(|at| *at <= limits::LAST_INSTANT)) {
            (Surface::Script, Some(deadline)) => self.backend.advance_to(deadline),
            (Surface::Script, None) => return Err(Stop::Refused(lang.would_wait_for_ever(name))),
            _ => return Err(Stop::Refused(lang.still_blocked(name, self.other_client()))),
        }
        self.deliver(out);
        // The wait may go on, if another client took what this one woke up for.
        if self.backend.standing().deadline == standing.deadline { Ok(()) } else { self.wait_out(out) }
    }

    /// A client to suggest in place of one that waits or listens: a free one, or else a new one.
    fn other_client(&self) -> &str {
        let backend = &self.backend;
        let is_free = |client: &usize| backend.standing_of(*client).marks().next().is_none();
        let is_new = |name: &&str| !backend.client_names().any(|known| known.eq_ignore_ascii_case(name));
        let free = (0..backend.client_names().len()).find(is_free).map(|client| backend.client_name(client));
        free.or_else(|| ["B", "C", "D", "E"].into_iter().find(is_new)).unwrap_or("NAME")
    }

    /// Shows what has arrived for the shell's clients, saying for whom if it could be doubted.
    #[inline]
    pub fn deliver(&mut self, out: &mut dyn Output) {
        if self.backend.remote().is_some() {
            return self.hear_server(false, out);
        }
        let deliveries = self.backend.take_deliveries();
        if self.backend.engine().has_notices() {
            self.tell_notices(out);
        }
        for delivery in deliveries {
            if delivery.client != self.backend.current_client() || delivery.node.is_some() {
                let (lang, name) = (self.lang(), self.backend.client_name(delivery.client));
                let label = delivery
                    .node
                    .map_or_else(|| lang.client_receives(name), |port| lang.node_answers(port, name));
                out.push(Block::Note(Span::styled(label, theme::client(delivery.client)).into()));
            }
            out.push(Block::Reply(delivery.reply, delivery.protocol));
        }
    }

    /// Brings the lab up to the wall clock.
    pub fn catch_up(&mut self, out: &mut dyn Output) {
        self.backend.catch_up();
        self.advance_replay();
        self.deliver(out);
        self.watch_server();
    }

    /// Ctrl-C with nothing typed: stops waiting or listening.
    pub fn cancel(&mut self, out: &mut dyn Output) {
        let standing = self.backend.standing();
        if self.backend.remote().is_some() {
            self.cancel_on_server(out);
        } else if standing.is_blocked {
            self.backend.unblock();
            self.deliver(out);
        } else if standing.is_monitor {
            self.backend.execute(&[b"reset"]);
            out.push(Block::note(self.lang().stopped_monitoring()));
        } else if standing.is_subscribed && !standing.in_transaction {
            for command in ["unsubscribe", "punsubscribe", "sunsubscribe"] {
                self.backend.execute(&[command.as_bytes()]);
            }
            out.push(Block::note(self.lang().unsubscribed()));
        } else {
            out.push(Block::note(self.lang().how_to_quit()));
        }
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
