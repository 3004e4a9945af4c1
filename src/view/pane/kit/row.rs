//! A line under construction, which knows how wide it is so far.

use std::borrow::Cow;

use ratatui::style::Style;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use crate::base::Bytes;
use crate::engine::command::Command;
use crate::inspect::Mark;
use crate::view::{Canvas, escape, theme, units};

#[derive(Clone, Debug)]
pub struct Row {
    spans: Vec<Span<'static>>,
    width: usize,
    canvas: Canvas,
}

impl Row {
    pub fn new(canvas: Canvas) -> Self {
        Self { spans: Vec::new(), width: 0, canvas }
    }

    pub fn width(&self) -> usize {
        self.width
    }

    /// The columns that are left on the canvas.
    pub fn room(&self) -> usize {
        self.canvas.width.saturating_sub(self.width)
    }

    /// Our own words and numbers.
    pub fn text(mut self, text: impl Into<Cow<'static, str>>, style: Style) -> Self {
        let text = text.into();
        self.width += columns(&text);
        match self.spans.last_mut() {
            Some(last) if last.style == style => last.content.to_mut().push_str(&text),
            _ => self.spans.push(Span::styled(text, style)),
        }
        self
    }

    pub fn plain(self, text: impl Into<Cow<'static, str>>) -> Self {
        self.text(text, theme::PLAIN)
    }

    pub fn faint(self, text: impl Into<Cow<'static, str>>) -> Self {
        self.text(text, theme::FAINT)
    }

    /// Lines, arrows and blocks. Under `--ascii` each has a stand-in of the same width.
    pub fn art(self, art: impl Into<Cow<'static, str>>, style: Style) -> Self {
        let art = art.into();
        let art = if self.canvas.ascii { art.chars().map(stand_in).collect() } else { art };
        self.text(art, style)
    }

    /// A user's bytes, escaped and cut to `width` columns.
    pub fn data(self, bytes: &[u8], width: usize, style: Style) -> Self {
        let shown = shown(&self.canvas, bytes, width);
        self.text(shown, style)
    }

    /// A user's bytes, in all the columns that are left.
    pub fn data_to_end(self, bytes: &[u8], style: Style) -> Self {
        let room = self.room();
        self.data(bytes, room, style)
    }

    /// The sign of a highlight, for where there is no colour. It takes one column.
    pub fn sign(self, mark: Mark) -> Self {
        match mark {
            Mark::None => self.plain(" "),
            Mark::Read => self.text(">", theme::VISITED),
            Mark::Wrote => self.text("*", theme::STRONG),
        }
    }

    /// Text that ends at the right of a field `width` columns wide.
    pub fn right(self, text: impl Into<Cow<'static, str>>, width: usize, style: Style) -> Self {
        let text = text.into();
        self.gap(width.saturating_sub(columns(&text))).text(text, style)
    }

    pub fn gap(self, columns: usize) -> Self {
        if columns == 0 { self } else { self.plain(" ".repeat(columns)) }
    }

    pub fn pad_to(self, column: usize) -> Self {
        let gap = column.saturating_sub(self.width);
        self.gap(gap)
    }

    /// A line from here to `column`.
    pub fn rule_to(self, column: usize) -> Self {
        let rule = "─".repeat(column.saturating_sub(self.width));
        self.art(rule, theme::FRAME)
    }

    /// Bytes in hex, in the room that `most` of them take.
    pub fn hex(self, bytes: &[u8], most: usize, style: Style) -> Self {
        let shown = if bytes.len() > most { most - 1 } else { bytes.len() };
        let hex: Vec<_> = bytes[..shown].iter().map(|byte| format!("{byte:02x}")).collect();
        let row = self.text(hex.join(" "), style);
        if shown < bytes.len() { row.art(" …", theme::FAINT) } else { row }
    }

    /// A command as it could be typed, as far as there is room.
    pub fn command(self, command: &Command, args: &[Bytes]) -> Self {
        let words = escape::without_passwords(args, self.canvas.width);
        let arguments = words.get(1 + usize::from(command.is_subcommand)..).unwrap_or_default();
        self.text(command.title(), theme::COMMAND).arguments(arguments, theme::PLAIN)
    }

    /// The same for a command that is only words, as in a file or on a wire.
    pub fn words(self, words: &[impl AsRef<[u8]>], [name, rest]: [Style; 2]) -> Self {
        let Some((first, arguments)) = words.split_first() else { return self };
        self.data_to_end(first.as_ref(), name).arguments(arguments, rest)
    }

    fn arguments(mut self, arguments: &[impl AsRef<[u8]>], style: Style) -> Self {
        for argument in arguments {
            let word =
                escape::clipped_word(argument.as_ref(), self.room().max(4) - 1, self.canvas.ellipsis());
            if word.width() >= self.room() {
                return self.art(" …", theme::FAINT);
            }
            self = self.gap(1).text(word, style);
        }
        self
    }

    /// As many of `count` items as there is room for, each after a space, then how many are left.
    pub fn listed(mut self, items: impl IntoIterator<Item = Self>, count: usize) -> Self {
        let mut left = count;
        for item in items {
            let for_the_rest = if left > 1 { units::digits(left) + 2 } else { 0 };
            if 1 + item.width + for_the_rest > self.room() {
                break;
            }
            (self, left) = (self.gap(1).then(item), left - 1);
        }
        if left > 0 { self.faint(format!(" +{left}")) } else { self }
    }

    /// A bar `width` columns wide. It is empty or full only if `part` is nothing or all.
    pub fn bar(self, part: u64, whole: u64, width: usize, style: Style) -> Self {
        self.bar_of(["█", "░"], part, whole, width, style)
    }

    /// A bar for a stack of many, which would otherwise run together into one block.
    pub fn low_bar(self, part: u64, whole: u64, width: usize, style: Style) -> Self {
        self.bar_of(["▆", "▁"], part, whole, width, style)
    }

    fn bar_of(self, [full, empty]: [&str; 2], part: u64, whole: u64, width: usize, style: Style) -> Self {
        let filled = match part {
            0 => 0,
            _ if part >= whole => width,
            _ => ((part as f64 / whole as f64 * width as f64).round() as usize)
                .min(width.saturating_sub(1))
                .max(1),
        };
        self.art(full.repeat(filled), style).art(empty.repeat(width.saturating_sub(filled)), theme::FAINT)
    }

    pub fn then(mut self, other: Self) -> Self {
        self.width += other.width;
        self.spans.extend(other.spans);
        self
    }
}

impl From<Row> for Line<'static> {
    fn from(row: Row) -> Self {
        row.spans.into()
    }
}

/// The style of something that may be highlighted.
pub fn marked(mark: Mark, otherwise: Style) -> Style {
    match mark {
        Mark::None => otherwise,
        Mark::Read => theme::VISITED,
        Mark::Wrote => theme::CHANGED,
    }
}

pub(super) fn shown(canvas: &Canvas, bytes: &[u8], width: usize) -> String {
    match bytes {
        [] => "\"\"".into(),
        _ => escape::clipped(bytes, width, canvas.ellipsis()),
    }
}

fn columns(text: &str) -> usize {
    if text.is_ascii() { text.len() } else { text.width() }
}

fn stand_in(glyph: char) -> char {
    match glyph {
        '─' => '-',
        '━' => '=',
        '│' | '┃' => '|',
        '┌' | '┐' | '└' | '┘' | '┬' | '┴' | '├' | '┤' | '╭' | '╮' | '╰' | '╯' | '┼' => {
            '+'
        }
        '┆' => ':',
        '═' => '~',
        '○' => 'x',
        '█' | '▆' => '#',
        '▓' => '%',
        '▒' => ':',
        '░' | '▁' | '·' | '┄' => '.',
        '▶' | '→' => '>',
        '◀' | '←' => '<',
        '▲' | '↑' => '^',
        '▼' | '↓' => 'v',
        '●' => 'o',
        '◉' => '@',
        '×' => 'x',
        '✓' => '/',
        '…' => '~',
        _ => glyph,
    }
}
