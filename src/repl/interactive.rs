//! Line mode: a prompt in the terminal's own scrollback, with time running between lines.

use std::io::{self, Stdout, Write};
use std::sync::mpsc::TryRecvError;
use std::time::Duration;

use unicode_width::UnicodeWidthStr;

use super::Printer;
use super::editor::{Editor, Ending, Order, Report};
use crate::shell::{Block, Output, Session, Surface};
use crate::term::{self, Console, Draft, Leave};
use crate::view::styled;

/// The longest wait for the editor's first sign of life.
const EDITOR_START: Duration = Duration::from_secs(2);

/// Runs until the user quits or presses F2. `transcript` gets a copy of what is said, for the full screen.
pub fn line_mode(
    session: &mut dyn Session,
    console: &mut Console,
    transcript: &mut dyn Output,
) -> io::Result<Leave> {
    let (editor, above) = Editor::start(console.ink, session.shell().backend.doorbell())?;
    let mut mode = LineMode {
        out: Printer::new(io::stdout(), console.ink, 0),
        above: Printer::new(above, console.ink, 0),
        known_history: 0,
        editor,
        session,
        console,
        transcript,
    };
    let leave = mode.run()?;
    if leave == Leave::Switch {
        mode.editor.finish();
    }
    Ok(leave)
}

struct LineMode<'a> {
    session: &'a mut dyn Session,
    console: &'a mut Console,
    transcript: &'a mut dyn Output,
    editor: Editor,
    out: Printer<Stdout>,
    /// For what happens while a line is being typed.
    above: Printer<Box<dyn Write>>,
    /// How many lines of the history the editor has been given.
    known_history: usize,
}

/// Prints, and keeps the full screen's transcript up to date.
struct Both<'a, W>(&'a mut Printer<W>, &'a mut dyn Output);

impl<W: Write> Output for Both<'_, W> {
    fn push(&mut self, block: Block) {
        self.0.print(&block);
        // These were laid out for another width.
        if !matches!(block, Block::Drawing(_) | Block::Page(_)) {
            self.1.push(block);
        }
    }
}

impl LineMode<'_> {
    fn run(&mut self) -> io::Result<Leave> {
        self.measure();
        self.console.greet(self.session, &mut Both(&mut self.out, self.transcript));
        let lang = self.session.shell().lang();
        self.out.print(&Block::note(if term::is_capable() {
            lang.about_line_mode()
        } else {
            lang.how_to_draw()
        }));
        loop {
            self.out.flush()?;
            let ending = self.read_line()?;
            self.measure();
            self.session.shell().interrupt().clear();
            if let Some(leave) = self.act(ending)? {
                self.out.flush()?;
                return Ok(leave);
            }
        }
    }

    fn measure(&mut self) {
        let (columns, rows) = term::printing_room();
        (self.out.columns, self.above.columns) = (columns, columns);
        (self.session.shell_mut()).show_on(Surface::Lines, columns, rows);
        let in_view = rows.min(usize::from(term::size().1).saturating_sub(1));
        self.session.shell_mut().projector = self.console.projector(None, (columns, in_view));
    }

    /// Keeps the lab running until the editor has a line.
    fn read_line(&mut self) -> io::Result<Ending> {
        let prompt = self.session.shell().prompt();
        let mut coloured = String::new();
        styled::push_printed(&mut coloured, &prompt, self.console.ink);
        let history = self.console.history.lines()[self.known_history..].to_vec();
        self.known_history += history.len();
        self.editor.order(Order {
            prompt: (prompt.to_string(), coloured),
            draft: self.console.draft.clone(),
            shortcuts: self.session.shortcuts(),
            history,
        });
        let mut is_editing = false;
        while !self.console.is_terminated() {
            let shell = self.session.shell();
            match self.editor.reports.try_recv() {
                Ok(Report::Done(ending)) => {
                    if let Ending::Broken(Draft { before, after }) = &ending {
                        self.out.take_back_line(prompt.width() + before.width() + after.width());
                    }
                    self.out.append(&mut self.above);
                    return Ok(ending);
                }
                Ok(Report::Complete(draft, answer)) => drop(answer.send(shell.complete(&draft.before))),
                Ok(Report::Hint(draft, answer)) => {
                    let room = self.out.columns.saturating_sub(prompt.width() + draft.before.width());
                    let _ = answer.send(shell.hint(&draft.before, room).filter(|_| draft.after.is_empty()));
                    is_editing = true;
                }
                Err(TryRecvError::Disconnected) => break,
                Err(TryRecvError::Empty) if is_editing && shell.prompt() != prompt => {
                    is_editing = false;
                    break_off_editing();
                }
                Err(TryRecvError::Empty) => {
                    let timeout = self.session.next_tick();
                    self.session.shell_mut().backend.wait(timeout);
                    // While the editor has the keyboard, Ctrl-C is a key and not a signal.
                    self.session.shell().interrupt().clear();
                    self.session.tick(&mut Both(&mut self.above, self.transcript));
                    // What changed the prompt is printed between the old one and the new.
                    if self.session.shell().prompt() == prompt || !term::is_capable() {
                        self.above.flush()?;
                    }
                }
            }
        }
        // An editor that had yet to start would take the terminal after it has been put back.
        if !is_editing && term::is_capable() {
            _ = self.editor.reports.recv_timeout(EDITOR_START);
        }
        Ok(Ending::EndOfInput)
    }

    fn act(&mut self, ending: Ending) -> io::Result<Option<Leave>> {
        let draft = &mut self.console.draft;
        match ending {
            Ending::Text(text) => {
                *draft = Default::default();
                return Ok(self.submit_lines(&text));
            }
            Ending::Shortcut(line, typed) => {
                *draft = typed;
                return Ok(term::submit(self.session, &line, &mut Both(&mut self.out, self.transcript)));
            }
            Ending::Cancel(typed) => {
                *draft = Default::default();
                if typed == *draft {
                    self.session.shell_mut().cancel(&mut Both(&mut self.out, self.transcript));
                }
            }
            Ending::Switch(typed) => {
                *draft = typed;
                return Ok(Some(Leave::Switch));
            }
            Ending::Broken(typed) => *draft = typed,
            Ending::EndOfInput => return Ok(Some(Leave::Quit)),
            Ending::Failed(error) => return Err(error),
        }
        Ok(None)
    }

    fn submit_lines(&mut self, text: &str) -> Option<Leave> {
        let is_paste = text.trim().contains('\n');
        for line in text.lines() {
            let out = &mut Both(&mut self.out, self.transcript);
            let Some(line) = &term::unpasted(self.session, line, is_paste, out) else { continue };
            if !line.trim().is_empty() {
                let echo = Block::Echo(self.session.shell().echo(line));
                // Each reply to a paste stands under its own command.
                if is_paste {
                    self.out.print(&echo);
                }
                self.transcript.push(echo);
            }
            self.console.history.add(line);
            let leave = term::submit(self.session, line, &mut Both(&mut self.out, self.transcript));
            if leave.is_some() || self.session.shell().interrupt().is_raised() {
                return leave;
            }
        }
        None
    }
}

/// rustyline cannot change its prompt in mid-line, but it returns on SIGINT, and the next reading
/// starts from the same draft.
fn break_off_editing() {
    #[cfg(unix)]
    let _ = signal_hook::low_level::raise(signal_hook::consts::SIGINT);
}
