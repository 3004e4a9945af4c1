//! Cutting, wrapping and printing styled lines, by the columns that a terminal gives them.

use std::fmt::Write;
use std::ops::Range;

use ratatui::backend::IntoCrossterm;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use textwrap::{WordSeparator, core::break_words, wrap_algorithms::wrap_first_fit};
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::escape::fitting;
use super::theme::{self, Ink};

/// A message in which `what to type` stands between backticks.
pub fn marked(message: &str, style: Style) -> Line<'static> {
    let styles = [style, theme::COMMAND].into_iter().cycle();
    (message.split('`').zip(styles)).map(|(text, style)| Span::styled(text.to_owned(), style)).collect()
}

/// Such a message where there are no styles.
pub fn unmarked(message: &str) -> String {
    message.replace('`', "")
}

/// The line cut to `width` columns, ending in `ellipsis` if anything was lost.
pub fn clip(line: &Line, width: usize, ellipsis: &'static str) -> Line<'static> {
    if line.width() <= width {
        return slice(line, 0..usize::MAX);
    }
    let ellipsis = fitting(ellipsis, width);
    let kept = fitting(&line.to_string(), width - ellipsis.width()).len();
    slice(line, 0..kept) + Span::styled(ellipsis, theme::FAINT)
}

/// Prose as rows of at most `width` columns, broken between words or Chinese characters.
/// Later rows keep the indent of the first.
pub fn wrap(line: &Line, width: usize) -> Vec<Line<'static>> {
    let text = line.to_string();
    let indent = (text.len() - text.trim_start_matches(' ').len()).min(width / 2);
    let room = (width - indent).max(1);
    // Unicode would not break before the colon of `:help`, so spaces come first.
    let spaced = text[indent..].split_inclusive(' ');
    let words = spaced.flat_map(|word| WordSeparator::UnicodeBreakProperties.find_words(word));
    let words = break_words(words, room);
    let mut at = indent;
    let row = |words: &[textwrap::core::Word]| {
        let start = at;
        at += (words.iter().map(|word| word.len() + word.whitespace.len())).sum::<usize>();
        let end = at - words.last().map_or(0, |word| word.whitespace.len());
        let mut row = slice(line, 0..indent);
        row.extend(slice(line, start..end));
        row
    };
    let rows = wrap_first_fit(&words, &[room as f64]);
    rows.into_iter().map(row).collect()
}

/// Data as rows of at most `width` columns, broken where a terminal would break it.
pub fn fold(line: &Line, width: usize) -> Vec<Line<'static>> {
    let mut rows = Vec::new();
    let (mut start, mut used) = (0, 0);
    for (at, grapheme) in line.to_string().grapheme_indices(true) {
        if used > 0 && used + grapheme.width() > width {
            rows.push(slice(line, start..at));
            (start, used) = (at, 0);
        }
        used += grapheme.width();
    }
    rows.push(slice(line, start..usize::MAX));
    rows
}

/// The part of the line between two byte offsets, with the line's own style moved to its spans.
pub fn slice(line: &Line, range: Range<usize>) -> Line<'static> {
    let mut end = 0;
    let part = |span: &Span| {
        let start = end;
        end += span.content.len();
        let within = |offset: usize| offset.clamp(start, end) - start;
        let text = &span.content[within(range.start)..within(range.end)];
        (!text.is_empty()).then(|| Span::styled(text.to_owned(), line.style.patch(span.style)))
    };
    line.iter().filter_map(part).collect()
}

/// Appends the line for printing, with the escape codes that `ink` allows.
pub fn push_printed(out: &mut String, line: &Line, ink: Ink) {
    for span in line {
        push_inked(out, &span.content, line.style.patch(span.style), ink);
    }
}

pub fn push_inked(out: &mut String, text: &str, style: Style, ink: Ink) {
    match ink.apply(style) {
        theme::PLAIN => out.push_str(text),
        style => {
            let style: crossterm::style::ContentStyle = style.into_crossterm();
            write!(out, "{}", style.apply(text)).expect("a string takes any text");
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn wrapping_keeps_styles_and_the_indent() {
        let rows = wrap(&marked("  try `get key` now", theme::PLAIN), 10);
        let texts: Vec<_> = rows.iter().map(Line::to_string).collect();
        assert_eq!(texts, ["  try get", "  key now"]);
        assert_eq!(rows[1].spans[1], Span::styled("key", theme::COMMAND));
    }

    proptest! {
        #![proptest_config(crate::seeded(256))]

        #[test]
        fn rows_fit_and_lose_nothing(text in "[ab `跳表。]{0,40}", width in 4..20usize) {
            let line = marked(&text, theme::PLAIN);
            let ink = |rows: &[Line]| rows.iter().map(Line::to_string).collect::<String>().replace(' ', "");
            for rows in [wrap(&line, width), fold(&line, width)] {
                prop_assert!(rows.iter().all(|row| row.width() <= width));
                prop_assert_eq!(ink(&rows), ink(std::slice::from_ref(&line)));
            }
            prop_assert!(clip(&line, width, "…").width() <= width);
        }
    }
}
