//! What each key means. Nothing here knows the state of the screen.

use crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseEventKind};
use ratatui::layout::Rect;
use tui_input::InputRequest;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Action {
    Edit(InputRequest),
    Paste(String),
    Submit,
    Complete(Direction),
    Recall(Direction),
    Search,
    ScrollPage(Direction),
    ScrollWheel(Direction),
    Function(u8),
    ClearScreen,
    /// Esc: close whatever is open.
    Dismiss,
    /// Ctrl-C.
    Cancel,
    /// Ctrl-D: quit on an empty line, otherwise delete.
    EndOfInput,
    Switch,
    Resize(Rect),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Back,
    Forward,
}

impl Action {
    pub fn of(event: Event) -> Option<Self> {
        match event {
            Event::Key(key) if key.kind != KeyEventKind::Release => Self::of_key(key),
            Event::Paste(text) => Some(Self::Paste(text)),
            Event::Resize(columns, rows) => Some(Self::Resize(Rect::new(0, 0, columns, rows))),
            Event::Mouse(mouse) => match mouse.kind {
                MouseEventKind::ScrollUp => Some(Self::ScrollWheel(Direction::Back)),
                MouseEventKind::ScrollDown => Some(Self::ScrollWheel(Direction::Forward)),
                _ => None,
            },
            _ => None,
        }
    }

    fn of_key(key: KeyEvent) -> Option<Self> {
        use Direction::{Back, Forward};
        use KeyCode::*;
        const CTRL: KeyModifiers = KeyModifiers::CONTROL;
        const ALT: KeyModifiers = KeyModifiers::ALT;

        Some(match (key.code, key.modifiers) {
            (Enter, _) | (Char('j'), CTRL) => Self::Submit,
            (Tab, _) => Self::Complete(Forward),
            (BackTab, _) => Self::Complete(Back),
            (Up, _) | (Char('p'), CTRL) => Self::Recall(Back),
            (Down, _) | (Char('n'), CTRL) => Self::Recall(Forward),
            (Char('r'), CTRL) => Self::Search,
            (PageUp, _) => Self::ScrollPage(Back),
            (PageDown, _) => Self::ScrollPage(Forward),
            (F(2), _) => Self::Switch,
            (F(number), _) => Self::Function(number),
            (Char('l'), CTRL) => Self::ClearScreen,
            (Esc, _) | (Char('g'), CTRL) => Self::Dismiss,
            (Char('c'), CTRL) => Self::Cancel,
            (Char('d'), CTRL) => Self::EndOfInput,
            // These are as in line mode, where tui-input's own bindings differ.
            (Char('u'), CTRL) => Self::Edit(InputRequest::DeleteFromStart),
            (Char('b') | Left, ALT) => Self::Edit(InputRequest::GoToPrevWord),
            (Char('f') | Right, ALT) => Self::Edit(InputRequest::GoToNextWord),
            (Char('d'), ALT) => Self::Edit(InputRequest::DeleteNextWord),
            _ => Self::Edit(tui_input::backend::crossterm::to_input_request(&Event::Key(key))?),
        })
    }
}
