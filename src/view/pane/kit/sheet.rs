//! Sharing a panel's rows between a picture and the words around it.
//!
//! A drawing offers its words in order of importance. Each is taken whole if the picture still has
//! the rows that it needs, and the picture gets all that is left.

use ratatui::style::Style;
use ratatui::text::Line;

use super::{Row, Scene};
use crate::view::{styled, theme};

pub struct Sheet {
    width: usize,
    free: usize,
    kept: usize,
    above: Vec<Line<'static>>,
    below: Vec<Line<'static>>,
    caption: Vec<Line<'static>>,
    footnote: Vec<Line<'static>>,
}

impl Sheet {
    /// The picture needs at least `kept` rows.
    pub fn new(scene: &Scene, kept: usize) -> Self {
        Self {
            width: scene.width(),
            free: scene.rows(),
            kept,
            above: vec![],
            below: vec![],
            caption: vec![],
            footnote: vec![],
        }
    }

    /// What is offered from now on matters less than giving the picture this many rows.
    pub fn keep(&mut self, rows: usize) {
        self.kept = rows;
    }

    /// The rows that the picture has.
    pub fn room(&self) -> usize {
        self.free
    }

    /// News, above the picture.
    pub fn headline(&mut self, line: impl Into<Line<'static>>) {
        let lines = self.take(styled::wrap(&line.into(), self.width));
        self.above.extend(lines);
    }

    /// A sentence below the picture. What is to be typed stands between backticks.
    pub fn say(&mut self, sentence: &str, style: Style) {
        self.fact(styled::marked(sentence, style));
    }

    /// A line below the picture, which wraps.
    pub fn fact(&mut self, line: impl Into<Line<'static>>) {
        let lines = self.take(styled::wrap(&line.into(), self.width));
        self.below.extend(lines);
    }

    /// Rows below the picture that were laid out to fit.
    pub fn rows(&mut self, rows: impl IntoIterator<Item = Row>) {
        let lines = self.take(rows.into_iter().map(Line::from).collect());
        self.below.extend(lines);
    }

    /// What one is looking at, and why it matters.
    pub fn caption(&mut self, caption: &str) {
        let lines = self.take(styled::wrap(&styled::marked(caption, theme::FAINT), self.width));
        self.caption.extend(lines);
    }

    /// Words that are shown only in rows that nothing else wants.
    pub fn footnote(&mut self, footnote: &str) {
        self.footnote = styled::wrap(&styled::marked(footnote, theme::FAINT), self.width);
    }

    fn take(&mut self, lines: Vec<Line<'static>>) -> Vec<Line<'static>> {
        if lines.len() + self.kept > self.free {
            return Vec::new();
        }
        self.free -= lines.len();
        lines
    }

    /// All the lines. Rows that the picture did not need set the parts apart.
    pub fn finish(mut self, picture: Vec<Row>) -> Vec<Line<'static>> {
        let picture: Vec<_> = picture.into_iter().take(self.free).map(Line::from).collect();
        let mut spare = self.free - picture.len();
        if self.footnote.len() + 2 <= spare {
            spare -= self.footnote.len();
            self.below.extend(self.footnote);
        }
        let mut lines = self.above;
        for (part, set_apart) in [(picture, false), (self.below, true), (self.caption, true)] {
            if set_apart && spare > 0 && !lines.is_empty() && !part.is_empty() {
                lines.push(Line::default());
                spare -= 1;
            }
            lines.extend(part);
        }
        lines
    }
}
