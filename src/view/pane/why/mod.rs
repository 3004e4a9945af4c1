//! `:why`: what a command did inside, or what happened to a key, told from the engine's events.

mod command;
mod events;
mod history;

use ratatui::text::Line;
use unicode_width::UnicodeWidthStr;

use super::kit::{Feedback, Scene};
use crate::base::Bytes;
use crate::engine::Engine;
use crate::inspect::{Journal, KeyName};
use crate::view::{Canvas, Panel, escape, styled, theme};

/// The columns that one word of a user's may take.
const WORD_WIDTH: usize = 32;

/// A page about a key, or else about the last command.
pub fn explain(key: Option<&KeyName>, engine: &Engine, journal: &Journal, canvas: &Canvas) -> Panel {
    let feedback = &Feedback::default();
    let scene = Scene::still(engine.state(), journal, canvas, feedback);
    let mut account = Account::default();
    match key {
        Some(name) => history::tell(&scene, name, &mut account),
        None => command::tell(&scene, &mut account),
    }
    Panel::new(canvas.lang.why_title(), account.lines(canvas.outer_width()))
}

/// Sentences, each behind a label. In a sentence, `commands and keys` stand between backticks.
#[derive(Default)]
struct Account(Vec<(String, String)>);

impl Account {
    fn say(&mut self, label: impl Into<String>, sentence: impl Into<String>) {
        self.0.push((label.into(), sentence.into()));
    }

    /// Two columns. A label that repeats is shown once.
    fn lines(&self, width: usize) -> Vec<Line<'static>> {
        let column =
            self.0.iter().map(|(label, _)| label.width() + 2).max().filter(|most| *most > 2).unwrap_or(0);
        let (mut lines, mut last_label) = (Vec::new(), "");
        for (label, sentence) in &self.0 {
            let rows = styled::wrap(&styled::marked(sentence, theme::PLAIN), width.saturating_sub(column));
            for mut row in rows {
                let shown = if label == last_label { "" } else { label };
                let lead = format!("{shown}{}", " ".repeat(column - shown.width()));
                row.spans.insert(0, ratatui::text::Span::styled(lead, theme::STRONG));
                lines.push(row);
                last_label = label;
            }
        }
        lines
    }
}

/// A user's word, fit for a sentence.
fn word(scene: &Scene, bytes: &[u8]) -> String {
    escape::backticks(&scene.shown(bytes, WORD_WIDTH))
}

/// A command as it could be typed, cut short if it is long.
fn typed(scene: &Scene, args: &[Bytes]) -> String {
    const WORDS: usize = 10;
    let quoted =
        |arg: &[u8]| escape::backticks(&escape::clipped_word(arg, WORD_WIDTH, scene.canvas.ellipsis()));
    let mut words: Vec<_> = escape::without_passwords(args, WORDS).into_iter().map(quoted).collect();
    words.extend((args.len() > WORDS).then(|| scene.canvas.ellipsis().into()));
    format!("`{}`", words.join(" "))
}
