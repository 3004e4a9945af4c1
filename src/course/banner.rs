//! A lesson's words as rows: the step, the remark on an attempt, and the recap.

use ratatui::text::{Line, Span};

use crate::lesson::{Lesson, Step};
use crate::view::{Canvas, prose, theme};

/// What the lesson says in answer to the learner.
#[derive(Clone, Debug)]
pub struct Remark {
    pub tone: Tone,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Right,
    Wrong,
    Help,
}

impl Remark {
    pub fn rows(&self, canvas: &Canvas) -> Vec<Line<'static>> {
        let sign = match self.tone {
            Tone::Right => Span::styled(canvas.glyph("✓ ", "+ "), theme::GOOD),
            Tone::Wrong => Span::styled(canvas.glyph("✗ ", "x "), theme::ERROR),
            Tone::Help => Span::styled(canvas.glyph("» ", "> "), theme::WARNING),
        };
        prose::rows(&sign, &self.text, theme::PLAIN, canvas.width)
    }
}

/// What is typed to pick choice number `at`.
pub fn letter(at: usize) -> char {
    char::from(b'a' + at as u8)
}

/// What the step says, with its choices.
pub fn prompt(step: &Step, canvas: &Canvas) -> Vec<Line<'static>> {
    let mut rows = prose::rows(&Span::default(), step.say.in_lang(canvas.lang), theme::PLAIN, canvas.width);
    for (at, choice) in step.choices.iter().enumerate() {
        let lead = Span::styled(format!("  {}) ", letter(at)), theme::WARNING);
        rows.extend(prose::rows(&lead, choice.text.in_lang(canvas.lang), theme::PLAIN, canvas.width));
    }
    rows
}

pub fn recap(lesson: &Lesson, canvas: &Canvas) -> Vec<Line<'static>> {
    let bullet = Span::styled(canvas.glyph("• ", "- "), theme::GOOD);
    let rows = |line: &crate::lesson::Text| {
        prose::rows(&bullet, line.in_lang(canvas.lang), theme::PLAIN, canvas.width)
    };
    lesson.recap.iter().flat_map(rows).collect()
}
