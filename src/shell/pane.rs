//! What the pane is looking at, and how the learner has moved it.

use super::Shell;
use crate::view::pane::{self, Drawing, Subject, Viewport};
use crate::view::{Canvas, Panel};

/// A pane of this many rows has room for more than one drawing.
pub const TALL_PANE: usize = 28;
const LEAST_KEYS_HEIGHT: usize = 7;

impl Shell {
    pub fn subject(&self) -> &Subject {
        &self.subject
    }

    /// Turns the pane to a subject, unscrolled.
    pub fn look_at(&mut self, subject: Subject) {
        (self.subject, self.viewport) = (subject, Viewport::default());
    }

    pub fn pane(&self, canvas: &Canvas) -> Drawing {
        let backend = &self.backend;
        if let Some(remote) = backend.remote() {
            return pane::draw_remote(&self.subject, self.viewport, backend, remote, canvas);
        }
        let subject = match self.subject {
            Subject::Keys(_) => &Subject::Keys(backend.standing().db),
            Subject::Nodes => return pane::draw_nodes(self.viewport, backend, canvas),
            ref subject => subject,
        };
        pane::draw_live(subject, self.viewport, backend.engine(), backend.journal(), canvas)
    }

    /// The table of keys, for the rows that a tall pane has spare under a drawing of data.
    pub fn keys_below(&self, drawing: &Drawing, canvas: &Canvas) -> Option<Panel> {
        let (engine, journal, db) =
            (self.backend.engine(), self.backend.journal(), self.backend.standing().db);
        let height = canvas.height.saturating_sub(drawing.panels.iter().map(Panel::height).sum());
        let is_of_data = match self.subject {
            _ if self.backend.remote().is_some() => false,
            Subject::Follow => journal.key_scan().is_none(),
            Subject::Key(..) | Subject::Ttl | Subject::Clients => true,
            _ => false,
        };
        let is_tall = canvas.height >= TALL_PANE && height >= LEAST_KEYS_HEIGHT;
        if !is_of_data || !is_tall || engine.state().dbs[db].is_empty() {
            return None;
        }
        pane::draw(&Subject::Keys(db), engine, journal, &Canvas { height, ..*canvas }).pop()
    }

    /// Does some typed work, and lets the pane follow the key that it used. A lens stays on for as
    /// long as the key is the same. Outside clients never take the pane from a key that was asked
    /// for, and nothing takes it from a side of the server.
    pub(super) fn following<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let last_use = |shell: &Self| shell.backend.journal().last_key_step().map(|step| step.serial);
        let use_before = last_use(self);
        let shown = match &self.subject {
            Subject::Key(name, _) => Some(name.clone()),
            _ => self.backend.journal().last_key().cloned(),
        };
        let result = work(self);
        if last_use(self) != use_before && matches!(self.subject, Subject::Sim(_) | Subject::Report(_)) {
            self.look_at(Subject::Follow);
        }
        if last_use(self) != use_before && matches!(self.subject, Subject::Follow | Subject::Key(..)) {
            match self.backend.journal().last_key() == shown.as_ref() {
                true => self.viewport = Viewport { zoom: self.viewport.zoom, ..Viewport::default() },
                false => self.look_at(Subject::Follow),
            }
        }
        result
    }
}
