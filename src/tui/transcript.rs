//! What has been typed and answered, and the page that may lie open over it.
//!
//! Lines are kept unwrapped and wrapped only when they are on screen, from the bottom up, so a
//! frame costs the same however much is kept and a resize needs no work.

use std::collections::VecDeque;

use ratatui::text::Line;

use crate::limits::{SCREEN_REPLY_BYTES, SCREEN_REPLY_LINES, SCROLLBACK_LINES};
use crate::shell::{Block, Output};
use crate::text::Lang;
use crate::view::{Panel, reply, styled, theme};

/// A longer line is kept as several, so that no frame wraps much more than it shows.
const LONGEST_LINE: usize = 2048;

pub struct Transcript {
    lang: Lang,
    entries: VecDeque<Entry>,
    /// How far the view is scrolled back: whole entries, then rows of the next one.
    hidden: (usize, usize),
    pub(super) page: Option<Page>,
}

pub(super) struct Page {
    pub panel: Panel,
    pub first_row: usize,
}

enum Entry {
    /// Breaks between words.
    Prose(Line<'static>),
    /// Breaks anywhere.
    Data(Line<'static>),
}

impl Entry {
    fn rows(&self, width: usize) -> Vec<Line<'static>> {
        match self {
            Self::Prose(line) => styled::wrap(line, width),
            Self::Data(line) => styled::fold(line, width),
        }
    }
}

impl Transcript {
    pub fn new(lang: Lang) -> Self {
        Self { lang, entries: VecDeque::new(), hidden: (0, 0), page: None }
    }

    pub(super) fn is_scrolled(&self) -> bool {
        self.hidden != (0, 0)
    }

    pub(super) fn scroll_to_end(&mut self) {
        self.hidden = (0, 0);
    }

    /// The rows in view, top first. There are fewer than `height` only at the very start.
    pub(super) fn view(&self, width: usize, height: usize) -> Vec<Line<'static>> {
        let mut rows: Vec<_> = self.rows_upward(width).take(height).map(|(_, row)| row).collect();
        rows.reverse();
        rows
    }

    pub(super) fn scroll_back(&mut self, rows: usize, width: usize, height: usize) {
        let places: Vec<_> = self.rows_upward(width).take(rows + height).map(|(place, _)| place).collect();
        self.hidden = places.get(places.len().saturating_sub(height)).copied().unwrap_or(self.hidden);
    }

    pub(super) fn scroll_forward(&mut self, rows: usize, width: usize) {
        for _ in 0..rows {
            self.hidden = match self.hidden {
                (0, 0) => return,
                (entries, 0) => {
                    (entries - 1, self.entries[self.entries.len() - entries].rows(width).len() - 1)
                }
                (entries, rows) => (entries, rows - 1),
            };
        }
    }

    /// The rows from the bottom of the view upward, each with the scroll that puts it at the bottom.
    fn rows_upward(&self, width: usize) -> impl Iterator<Item = ((usize, usize), Line<'static>)> {
        let entries = self.entries.iter().rev().enumerate().skip(self.hidden.0);
        let rows = entries.flat_map(move |(entry, each)| {
            each.rows(width).into_iter().rev().enumerate().map(move |(row, line)| ((entry, row), line))
        });
        rows.skip_while(|(place, _)| *place < self.hidden)
    }

    fn add(&mut self, line: Line<'static>, entry: fn(Line<'static>) -> Entry) {
        if line.iter().map(|span| span.content.len()).sum::<usize>() <= LONGEST_LINE {
            return self.keep(entry(line));
        }
        for part in styled::fold(&line, LONGEST_LINE) {
            self.keep(entry(part));
        }
    }

    fn keep(&mut self, entry: Entry) {
        if self.entries.len() == SCROLLBACK_LINES {
            self.entries.pop_front();
        }
        self.entries.push_back(entry);
        // What is being read stays where it is.
        if self.is_scrolled() {
            self.hidden.0 = (self.hidden.0 + 1).min(self.entries.len() - 1);
        }
    }
}

impl Output for Transcript {
    fn push(&mut self, block: Block) {
        match block {
            Block::Reply(reply, protocol) => {
                let excerpt = reply::excerpt(&reply, protocol, SCREEN_REPLY_LINES, SCREEN_REPLY_BYTES);
                let is_message = matches!(reply, crate::resp::Reply::Error(_));
                for line in excerpt.lines {
                    self.add(line, if is_message { Entry::Prose } else { Entry::Data });
                }
                if excerpt.cut {
                    self.add(styled::marked(self.lang.reply_was_cut(), theme::WARNING), Entry::Prose);
                }
            }
            Block::Echo(line) | Block::Text(line) | Block::Note(line) => self.add(line, Entry::Prose),
            Block::Drawing(lines) => lines.into_iter().for_each(|line| self.add(line, Entry::Data)),
            Block::Page(panel) => self.page = Some(Page { panel, first_row: 0 }),
            Block::Clear => *self = Self::new(self.lang),
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded(128))]

        #[test]
        fn the_view_is_a_window_on_all_the_rows(
            lines in prop::collection::vec("[a-z]{0,9}", 0..12),
            scrolls in prop::collection::vec(-6..7isize, 0..8),
        ) {
            let (width, height) = (4, 3);
            let mut transcript = Transcript::new(Lang::En);
            transcript.push(Block::Drawing(lines.into_iter().map(Line::from).collect()));
            let all = transcript.view(width, usize::MAX);
            let mut end = all.len();
            for rows in scrolls {
                match rows {
                    ..0 => transcript.scroll_back(rows.unsigned_abs(), width, height),
                    _ => transcript.scroll_forward(rows.unsigned_abs(), width),
                }
                end = end.saturating_add_signed(rows).clamp(height.min(all.len()), all.len());
                prop_assert_eq!(&transcript.view(width, height), &all[end.saturating_sub(height)..end]);
            }
        }
    }

    #[test]
    fn only_the_newest_lines_are_kept() {
        let mut transcript = Transcript::new(Lang::En);
        (0..SCROLLBACK_LINES + 5).for_each(|n| transcript.push(Block::text(&n.to_string())));
        assert_eq!(transcript.view(9, usize::MAX)[0].to_string(), "5");
    }
}
