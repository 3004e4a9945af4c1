//! Showing long work as it goes, although the front end cannot draw until the line is done.

use ratatui::text::Line;

use super::{Shell, Surface};
use crate::view::pane::{self, Subject};

/// A place on the terminal, lent by the front end.
pub trait Projector {
    /// Its columns and rows.
    fn room(&self) -> (usize, usize);
    /// Puts these lines in place of the last.
    fn show(&mut self, lines: &[Line]);
    /// Gives the place back.
    fn end(&mut self);
}

impl Shell {
    pub(super) fn is_watched(&self) -> bool {
        self.projector.is_some() && self.surface != Surface::Script
    }

    /// Shows a drawing at once, if anybody is there to see it.
    pub(super) fn project(&mut self, subject: impl FnOnce() -> Subject) {
        let is_watched = self.is_watched();
        let Some(projector) = self.projector.as_mut().filter(|_| is_watched) else { return };
        let (columns, rows) = projector.room();
        let canvas = self.canvas.within(columns, rows);
        let mut panels = pane::draw(&subject(), self.backend.engine(), self.backend.journal(), &canvas);
        if let (Surface::Pane, [only]) = (self.surface, &mut panels[..]) {
            only.lines.resize(only.lines.len() + rows.saturating_sub(only.height()), Line::default());
        }
        projector.show(&panels.iter().flat_map(|panel| panel.framed(&canvas)).collect::<Vec<_>>());
    }

    pub(super) fn end_projection(&mut self) {
        self.projector.iter_mut().for_each(|projector| projector.end());
    }
}
