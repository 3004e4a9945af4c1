//! Showing long work as it goes, although the front end cannot draw until the line is done.

use ratatui::text::Line;

use super::{Shell, Surface};
use crate::view::pane::{self, Subject};
use crate::view::{Canvas, Panel};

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
        self.project_panels(|shell, canvas| {
            pane::draw(&subject(), shell.backend.engine(), shell.backend.journal(), canvas)
        });
    }

    /// Shows how far some long work has come.
    pub(super) fn project_progress(&mut self, done: usize, total: usize) {
        self.project_panels(|_, canvas| vec![pane::progress::draw(done, total, canvas)]);
    }

    fn project_panels(&mut self, draw: impl FnOnce(&Self, &Canvas) -> Vec<Panel>) {
        let room = self.projector.as_ref().filter(|_| self.is_watched()).map(|projector| projector.room());
        let Some((columns, rows)) = room else { return };
        let canvas = self.canvas.within(columns, rows);
        let mut panels = draw(self, &canvas);
        if let (Surface::Pane, [only]) = (self.surface, &mut panels[..]) {
            only.lines.resize(only.lines.len() + rows.saturating_sub(only.height()), Line::default());
        }
        let lines: Vec<_> = panels.iter().flat_map(|panel| panel.framed(&canvas)).collect();
        self.projector.iter_mut().for_each(|projector| projector.show(&lines));
    }

    pub(super) fn end_projection(&mut self) {
        self.projector.iter_mut().for_each(|projector| projector.end());
    }
}
