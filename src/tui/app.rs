//! The state of the full screen, and what each action does to it.

use ratatui::layout::Rect;
use tui_input::InputRequest;

use super::action::Action;
use super::input::{InputLine, Mode};
use super::layout::Layout;
use super::steer::{Direction, Steer};
use super::{Transcript, columns, rows};
use crate::shell::{Block, Hotkey, Output, Session, Surface};
use crate::term::{self, Console, Leave};
use crate::view::Panel;
use crate::view::pane::Subject;

const WHEEL_ROWS: usize = 3;
/// The two bars, the input, and one row of the transcript.
const ROWS_OFF_STAGE: usize = 4;

pub struct App<'a> {
    pub session: &'a mut dyn Session,
    pub console: &'a mut Console,
    pub transcript: &'a mut Transcript,
    pub input: InputLine,
    pub screen: Rect,
    pub layout: Layout,
}

impl<'a> App<'a> {
    pub fn new(
        session: &'a mut dyn Session,
        console: &'a mut Console,
        transcript: &'a mut Transcript,
    ) -> Self {
        let mut input = InputLine::default();
        input.set(&console.draft.before, &console.draft.after);
        Self { session, console, transcript, input, screen: Rect::ZERO, layout: Layout::default() }
    }

    pub fn resize(&mut self, screen: Rect) {
        self.screen = screen;
        self.arrange();
    }

    /// Shares out the screen, and returns the banner that it made room for.
    pub fn arrange(&mut self) -> Option<Panel> {
        let is_staged = self.session.takes_the_stage();
        let most =
            if is_staged { rows(self.screen).saturating_sub(ROWS_OFF_STAGE) } else { rows(self.screen) / 2 };
        let width = if is_staged { self.screen.width } else { Layout::banner_columns(self.screen) };
        let banner = self.session.banner(&self.session.shell().canvas().within(width.into(), most));
        let banner_rows = banner.as_ref().map_or(0, |banner| banner.height().min(most));
        self.layout = Layout::new(self.screen, width, banner_rows as u16);
        if is_staged {
            self.layout.drop_pane();
        }
        let Layout { pane, page, transcript, .. } = self.layout;
        let (shell, surface) = (
            self.session.shell_mut(),
            if pane.is_empty() && !is_staged { Surface::Lines } else { Surface::Pane },
        );
        shell.show_on(surface, columns(transcript), rows(transcript));
        shell.show_pages_in(columns(page).saturating_sub(Panel::FRAME_COLUMNS));
        let place = if pane.is_empty() { transcript } else { pane };
        shell.projector = self.console.projector(Some((place.x, place.y)), (columns(place), rows(place)));
        banner
    }

    pub fn act(&mut self, action: Action) -> Option<Leave> {
        if let Some(line) = self.shortcut(&action) {
            return self.submit(&line);
        }
        let action = if self.is_idle() { action.on_empty_line() } else { action };
        let history = self.console.history.lines();
        match action {
            Action::Edit(request) => self.input.edit(request, history),
            Action::Paste(text) => return self.paste(&text),
            Action::Submit => return self.submit_input(false),
            Action::Complete(direction) => {
                self.input.complete(direction, |typed| self.session.shell().complete(typed));
            }
            Action::Recall(direction) => self.input.recall(direction, history),
            Action::Search => self.input.search(history),
            Action::ScrollPage(direction) => {
                self.scroll(direction, rows(self.layout.page).saturating_sub(3).max(1))
            }
            Action::Steer(Steer::Row, direction) if self.transcript.page.is_some() => {
                self.scroll(direction, 1)
            }
            Action::Steer(steer, direction) => self.steer(steer, direction),
            Action::Mouse(steer, direction, at)
                if self.transcript.page.is_none() && self.layout.pane.contains(at) =>
            {
                self.steer(steer, direction);
            }
            Action::Mouse(Steer::Row, direction, _) => self.scroll(direction, WHEEL_ROWS),
            Action::Mouse(..) | Action::Function(_) | Action::Resize => {}
            Action::ClearScreen => self.transcript.push(Block::Clear),
            Action::Dismiss => {
                if !self.input.dismiss() && !self.close_page() {
                    self.session.shell_mut().look_at(Subject::Follow);
                }
            }
            Action::Cancel => self.cancel(),
            Action::EndOfInput if self.input.text().is_empty() => return Some(Leave::Quit),
            Action::EndOfInput => self.input.edit(InputRequest::DeleteNextChar, history),
            Action::Switch => {
                self.console.draft = self.input.draft();
                return Some(Leave::Switch);
            }
        }
        None
    }

    /// Nothing is being typed, so plain keys are free to mean something else.
    fn is_idle(&self) -> bool {
        self.input.text().is_empty() && matches!(self.input.mode, Mode::Typing)
    }

    fn steer(&mut self, steer: Steer, direction: Direction) {
        let (shell, pane) = (self.session.shell_mut(), self.layout.pane);
        let drawing = shell.pane(&shell.canvas().within(columns(pane), rows(pane)));
        shell.viewport = steer.apply(direction, &drawing);
    }

    fn shortcut(&self, action: &Action) -> Option<String> {
        let key = match *action {
            Action::Function(number) => Hotkey::Function(number),
            _ if !self.is_idle() => return None,
            Action::Submit => Hotkey::Enter,
            Action::Edit(InputRequest::InsertChar(c)) => Hotkey::Char(c),
            Action::Edit(InputRequest::GoToPrevChar) => Hotkey::Left,
            Action::Edit(InputRequest::GoToNextChar) => Hotkey::Right,
            _ => return None,
        };
        self.session.shortcuts().into_iter().find(|each| each.key == key).map(|each| each.line)
    }

    /// Runs each finished line of the text, and leaves the last part to be edited.
    fn paste(&mut self, text: &str) -> Option<Leave> {
        let text = text.replace("\r\n", "\n");
        for (at, line) in text.split(['\n', '\r']).enumerate() {
            if at > 0 {
                let leave = self.submit_input(true);
                if leave.is_some() || self.session.shell().interrupt().is_raised() {
                    return leave;
                }
            }
            self.input.insert(line);
        }
        None
    }

    fn submit_input(&mut self, is_paste: bool) -> Option<Leave> {
        let line = term::unpasted(self.session, &self.input.take(), is_paste, self.transcript)?;
        // What fell due while the line was typed belongs above it.
        self.session.tick(self.transcript);
        if !line.trim().is_empty() {
            self.transcript.push(Block::Echo(self.session.shell().echo(&line)));
            self.console.history.add(&line);
        }
        self.submit(&line)
    }

    fn submit(&mut self, line: &str) -> Option<Leave> {
        self.close_page();
        let leave = term::submit(self.session, line, self.transcript);
        self.arrange();
        leave
    }

    /// Brings the end of the transcript into view, and says whether it was hidden.
    fn close_page(&mut self) -> bool {
        let was_hidden = self.transcript.page.take().is_some() || self.transcript.is_scrolled();
        self.transcript.scroll_to_end();
        was_hidden
    }

    fn cancel(&mut self) {
        let was_busy = self.input.dismiss() | !self.input.take().is_empty() | self.close_page();
        if !was_busy {
            self.session.shell_mut().cancel(self.transcript);
        }
        self.session.shell().interrupt().clear();
    }

    fn scroll(&mut self, direction: Direction, by: usize) {
        let area = self.layout.transcript;
        match (&mut self.transcript.page, direction) {
            (Some(page), Direction::Back) => page.first_row = page.first_row.saturating_sub(by),
            (Some(page), Direction::Forward) => page.first_row += by,
            (None, Direction::Back) => self.transcript.scroll_back(by, columns(area), rows(area)),
            (None, Direction::Forward) => self.transcript.scroll_forward(by, columns(area)),
        }
    }
}
