//! What each key means. Nothing here knows the state of the screen.

use crossterm::event::{
    Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use ratatui::layout::Position;
use tui_input::InputRequest;

use super::steer::{Direction, Steer};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Action {
    Edit(InputRequest),
    Paste(String),
    Submit,
    Complete(Direction),
    Recall(Direction),
    Search,
    ScrollPage(Direction),
    Steer(Steer, Direction),
    /// The wheel or a click: it steers the pane if it is over it.
    Mouse(Steer, Direction, Position),
    Function(u8),
    ClearScreen,
    /// Esc: close whatever is open.
    Dismiss,
    /// Ctrl-C.
    Cancel,
    /// Ctrl-D: quit on an empty line, otherwise delete.
    EndOfInput,
    Switch,
    Resize,
}

impl Action {
    pub fn of(event: Event) -> Option<Self> {
        match event {
            Event::Key(key) if key.kind != KeyEventKind::Release => Self::of_key(key),
            Event::Paste(text) => Some(Self::Paste(text)),
            Event::Resize(..) => Some(Self::Resize),
            Event::Mouse(mouse) => Self::of_mouse(mouse),
            _ => None,
        }
    }

    /// What it means while nothing is typed. No command starts with one of these signs.
    pub fn on_empty_line(self) -> Self {
        match self {
            Self::Edit(InputRequest::InsertChar('+' | '=')) => Self::Steer(Steer::Zoom, Direction::Forward),
            Self::Edit(InputRequest::InsertChar('-')) => Self::Steer(Steer::Zoom, Direction::Back),
            Self::Edit(InputRequest::GoToNextChar) => Self::Steer(Steer::Step, Direction::Forward),
            Self::Edit(InputRequest::GoToPrevChar) => Self::Steer(Steer::Step, Direction::Back),
            other => other,
        }
    }

    fn of_mouse(mouse: MouseEvent) -> Option<Self> {
        use Direction::{Back, Forward};
        let zooms = mouse.modifiers.intersects(KeyModifiers::CONTROL | KeyModifiers::ALT);
        let (steer, direction) = match mouse.kind {
            MouseEventKind::ScrollUp if zooms => (Steer::Zoom, Forward),
            MouseEventKind::ScrollDown if zooms => (Steer::Zoom, Back),
            MouseEventKind::ScrollUp => (Steer::Row, Back),
            MouseEventKind::ScrollDown => (Steer::Row, Forward),
            MouseEventKind::Down(MouseButton::Left) => (Steer::Step, Forward),
            MouseEventKind::Down(MouseButton::Right) => (Steer::Step, Back),
            _ => return None,
        };
        Some(Self::Mouse(steer, direction, Position::new(mouse.column, mouse.row)))
    }

    fn of_key(key: KeyEvent) -> Option<Self> {
        use Direction::{Back, Forward};
        use KeyCode::*;
        const CTRL: KeyModifiers = KeyModifiers::CONTROL;
        const ALT: KeyModifiers = KeyModifiers::ALT;

        // Terminals each keep some modifiers for themselves, so any will do.
        let is_modified = !key.modifiers.is_empty();
        Some(match (key.code, key.modifiers) {
            (Up, _) if is_modified => Self::Steer(Steer::Row, Back),
            (Down, _) if is_modified => Self::Steer(Steer::Row, Forward),
            (PageUp, _) if is_modified => Self::Steer(Steer::Page, Back),
            (PageDown, _) if is_modified => Self::Steer(Steer::Page, Forward),
            (Left, KeyModifiers::SHIFT) => Self::Steer(Steer::Step, Back),
            (Right, KeyModifiers::SHIFT) => Self::Steer(Steer::Step, Forward),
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
