//! Drawing straight onto the terminal while a line is still being carried out.

use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crossterm::cursor::{MoveTo, MoveToPreviousLine};
use crossterm::queue;
use crossterm::terminal::{Clear, ClearType};
use ratatui::text::Line;

use crate::shell::Projector;
use crate::view::styled;
use crate::view::theme::Ink;

pub struct Projection {
    /// The top left corner on the full screen. With none, it is at the cursor.
    corner: Option<(u16, u16)>,
    room: (usize, usize),
    ink: Ink,
    rows_shown: u16,
    needs_repaint: Arc<AtomicBool>,
}

impl Projection {
    pub fn new(
        corner: Option<(u16, u16)>,
        room: (usize, usize),
        ink: Ink,
        needs_repaint: Arc<AtomicBool>,
    ) -> Self {
        Self { corner, room, ink, rows_shown: 0, needs_repaint }
    }

    fn paint(&mut self, lines: &[Line]) -> io::Result<()> {
        let mut frame = Vec::new();
        if self.corner.is_none() && self.rows_shown > 0 {
            queue!(frame, MoveToPreviousLine(self.rows_shown))?;
        }
        for (line, row) in lines.iter().zip(0..) {
            let mut text = String::new();
            styled::push_printed(&mut text, line, self.ink);
            match self.corner {
                Some((x, y)) => queue!(frame, MoveTo(x, y + row)).and_then(|()| write!(frame, "{text}"))?,
                None => write!(frame, "{text}\r\n")?,
            }
        }
        if self.corner.is_none() {
            queue!(frame, Clear(ClearType::FromCursorDown))?;
        }
        self.rows_shown = lines.len() as u16;
        let mut out = io::stdout().lock();
        out.write_all(&frame).and_then(|()| out.flush())
    }
}

/// A terminal that has gone is noticed by the front end, when it next writes.
impl Projector for Projection {
    fn room(&self) -> (usize, usize) {
        self.room
    }

    fn show(&mut self, lines: &[Line]) {
        drop(self.paint(lines));
    }

    fn end(&mut self) {
        if self.rows_shown > 0 {
            self.show(&[]);
            self.needs_repaint.store(true, Ordering::SeqCst);
        }
    }
}
