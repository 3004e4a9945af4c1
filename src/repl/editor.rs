//! rustyline, on a thread of its own.
//!
//! Reading a line blocks, but time must go on and outside clients must be served. So the editor
//! waits for keys here, and asks the main thread for hints and completions.

use std::borrow::Cow;
use std::io::{self, Write};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};

use rustyline::completion::{Completer, Pair};
use rustyline::error::ReadlineError;
use rustyline::highlight::{CmdKind, Highlighter};
use rustyline::hint::{Hint, Hinter};
use rustyline::history::MemHistory;
use rustyline::{
    Cmd, ColorMode, CompletionType, ConditionalEventHandler, Config, Context, Event, EventContext,
    EventHandler, ExternalPrinter, KeyCode, KeyEvent, Modifiers, RepeatCount,
};

use crate::host::Doorbell;
use crate::limits::{HISTORY_LINE_BYTES, HISTORY_LINES};
use crate::resp::secret;
use crate::shell::{self, Completion, Hotkey, Shortcut};
use crate::term::Draft;
use crate::view::styled;
use crate::view::theme::{self, Ink};

/// A longer line gets no hint, since each key would wait for one and then redraw the whole line.
const HINTED_BYTES: usize = 512;

/// Asks the editor for one line.
pub struct Order {
    /// Bare, and with its colours.
    pub prompt: (String, String),
    pub draft: Draft,
    pub shortcuts: Vec<Shortcut>,
    /// Lines that joined the history since the last order.
    pub history: Vec<String>,
}

pub enum Report {
    /// The line has been opened, or is short and has changed. The answer is its hint.
    Hint(Draft, Sender<Option<String>>),
    Complete(Draft, Sender<Completion>),
    Done(Ending),
}

pub enum Ending {
    /// One line, or several if they were pasted.
    Text(String),
    Shortcut(String, Draft),
    Cancel(Draft),
    Switch(Draft),
    /// A signal broke the reading off.
    Broken(Draft),
    EndOfInput,
    Failed(io::Error),
}

pub struct Editor {
    orders: Sender<Order>,
    pub reports: Receiver<Report>,
    thread: JoinHandle<()>,
}

impl Editor {
    /// Starts the thread. The stream prints above a half-typed line.
    pub fn start(ink: Ink, doorbell: Doorbell) -> io::Result<(Self, Box<dyn Write>)> {
        let config = Config::builder()
            .completion_type(CompletionType::List)
            .color_mode(ColorMode::Forced)
            .max_history_size(HISTORY_LINES)
            .map_err(io::Error::other)?
            .build();
        let history = MemHistory::with_config(&config);
        let mut editor = rustyline::Editor::with_history(config, history).map_err(io::Error::other)?;
        let above: Box<dyn Write> = match editor.create_external_printer() {
            Ok(printer) => Box::new(Above::start(printer)),
            Err(_) => Box::new(io::stdout()),
        };
        let (reports, inbox) = mpsc::channel();
        let (orders, queue) = mpsc::channel();
        let keys = Keys::default();
        let helper = Helper { reports, doorbell, ink, keys: keys.clone() };
        editor.set_helper(Some(helper.clone()));
        editor.bind_sequence(Event::Any, EventHandler::Conditional(Box::new(keys.clone())));
        let thread = thread::spawn(move || {
            for order in queue {
                helper.report(Report::Done(read_line(&mut editor, &keys, order)));
            }
        });
        let editor = Self { orders, reports: inbox, thread };
        Ok((editor, above))
    }

    pub fn order(&self, order: Order) {
        let _ = self.orders.send(order);
    }

    /// Lets go of the terminal. No order may be open.
    pub fn finish(self) {
        drop(self.orders);
        let _ = self.thread.join();
    }
}

fn read_line(editor: &mut rustyline::Editor<Helper, MemHistory>, keys: &Keys, order: Order) -> Ending {
    for line in order.history {
        let _ = editor.add_history_entry(line);
    }
    keys.state().shortcuts = order.shortcuts;
    let read = editor.readline_with_initial(&order.prompt, (&order.draft.before, &order.draft.after));
    let KeyState { ending, draft, .. } = std::mem::take(&mut *keys.state());
    let broken = Ending::Broken(draft.unwrap_or(order.draft));
    match read {
        Ok(text) => Ending::Text(text),
        Err(ReadlineError::Interrupted) => ending.unwrap_or(broken),
        Err(ReadlineError::Eof) => Ending::EndOfInput,
        // Bytes that are not UTF-8, as a terminal set to another encoding sends.
        Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => broken,
        Err(ReadlineError::Io(error)) => Ending::Failed(error),
        #[cfg(unix)]
        Err(ReadlineError::Errno(code)) => Ending::Failed(code.into()),
        Err(error) => Ending::Failed(io::Error::other(error)),
    }
}

/// Prints from a third thread, because printing waits for the editor, which may at that moment be
/// waiting for a hint from the main thread.
struct Above(Sender<String>);

impl Above {
    fn start(mut printer: impl ExternalPrinter + Send + 'static) -> Self {
        let (sender, texts) = mpsc::channel::<String>();
        thread::spawn(move || {
            while let Ok(mut text) = texts.recv() {
                text.extend(texts.try_iter());
                let _ = printer.print(text);
            }
        });
        Self(sender)
    }
}

impl Write for Above {
    fn write(&mut self, text: &[u8]) -> io::Result<usize> {
        let sent = self.0.send(String::from_utf8_lossy(text).into_owned());
        sent.map(|()| text.len()).map_err(io::Error::other)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// The keys that end a line in some other way than Enter.
#[derive(Clone, Default)]
struct Keys(Arc<Mutex<KeyState>>);

#[derive(Default)]
struct KeyState {
    shortcuts: Vec<Shortcut>,
    ending: Option<Ending>,
    /// The line so far, which rustyline does not give back when it is broken off.
    draft: Option<Draft>,
}

impl Keys {
    fn state(&self) -> std::sync::MutexGuard<'_, KeyState> {
        self.0.lock().expect("nothing panics while holding it")
    }
}

impl ConditionalEventHandler for Keys {
    fn handle(&self, event: &Event, _: RepeatCount, _: bool, at: &EventContext) -> Option<Cmd> {
        let draft = || Draft::new(at.line(), at.pos());
        let mut state = self.state();
        state.ending = Some(match *event.get(0)? {
            KeyEvent(KeyCode::Char('C' | 'c'), Modifiers::CTRL) => Ending::Cancel(draft()),
            KeyEvent(KeyCode::F(2), _) => Ending::Switch(draft()),
            KeyEvent(code, Modifiers::NONE) => {
                let key = match code {
                    KeyCode::F(number) => Hotkey::Function(number),
                    _ if !at.line().is_empty() => return None,
                    KeyCode::Char(c) => Hotkey::Char(c),
                    KeyCode::Enter => Hotkey::Enter,
                    KeyCode::Left => Hotkey::Left,
                    KeyCode::Right => Hotkey::Right,
                    _ => return None,
                };
                let shortcut = state.shortcuts.iter().find(|each| each.key == key)?;
                Ending::Shortcut(shortcut.line.clone(), draft())
            }
            _ => return None,
        });
        Some(Cmd::Interrupt)
    }
}

#[derive(Clone)]
struct Helper {
    reports: Sender<Report>,
    doorbell: Doorbell,
    ink: Ink,
    keys: Keys,
}

impl Helper {
    fn report(&self, report: Report) {
        let _ = self.reports.send(report);
        self.doorbell.ring();
    }

    fn ask<T: Default>(&self, question: impl FnOnce(Sender<T>) -> Report) -> T {
        let (sender, answer) = mpsc::channel();
        self.report(question(sender));
        answer.recv().unwrap_or_default()
    }
}

impl rustyline::Helper for Helper {}
impl rustyline::validate::Validator for Helper {}

impl Completer for Helper {
    type Candidate = Pair;

    fn complete(&self, line: &str, at: usize, _: &Context) -> rustyline::Result<(usize, Vec<Pair>)> {
        let found = self.ask(|answer| Report::Complete(Draft::new(line, at), answer));
        let ending = if found.candidates.len() == 1 { " " } else { "" };
        let pair = |display: String| Pair { replacement: format!("{display}{ending}"), display };
        Ok((found.start, found.candidates.into_iter().map(pair).collect()))
    }
}

/// A hint describes what may come. The right arrow must not type it.
struct Description(String);

impl Hint for Description {
    fn display(&self) -> &str {
        &self.0
    }

    fn completion(&self) -> Option<&str> {
        None
    }
}

impl Hinter for Helper {
    type Hint = Description;

    fn hint(&self, line: &str, at: usize, _: &Context) -> Option<Description> {
        let was_open = self.keys.state().draft.replace(Draft::new(line, at)).is_some();
        if was_open && line.len() > HINTED_BYTES {
            return None;
        }
        self.ask(|answer| Report::Hint(Draft::new(line, at), answer)).map(Description)
    }
}

impl Highlighter for Helper {
    fn highlight<'l>(&self, text: &'l str, _: usize) -> Cow<'l, str> {
        let mut out = String::new();
        for (at, line) in text.split('\n').enumerate() {
            out.push_str(if at == 0 { "" } else { "\n" });
            styled::push_printed(&mut out, &shell::highlight(line), self.ink);
        }
        out.into()
    }

    fn highlight_hint<'h>(&self, hint: &'h str) -> Cow<'h, str> {
        let mut out = String::new();
        styled::push_inked(&mut out, hint, theme::FAINT, self.ink);
        out.into()
    }

    /// Only the first word and passwords are changed, so typing far into a long line need not redraw it.
    fn highlight_char(&self, text: &str, at: usize, kind: CmdKind) -> bool {
        const PAST_THE_COMMAND: usize = 80;
        let has_password = || text.len() <= HISTORY_LINE_BYTES && secret::is_in(text.as_bytes());
        kind != CmdKind::MoveCursor && (at < PAST_THE_COMMAND || has_password())
    }
}
