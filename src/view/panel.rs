//! The room that a drawing is given, and the frames around what it draws.

use ratatui::text::{Line, Span};

use super::{styled, theme};
use crate::text::Lang;

/// The room for one drawing, and how to speak and draw in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Canvas {
    /// Columns for the lines of a panel, inside its frame.
    pub width: usize,
    /// Rows for all panels together, counting [`Panel::FRAME_ROWS`] for each.
    pub height: usize,
    pub lang: Lang,
    /// Draw with no box or block characters.
    pub ascii: bool,
}

impl Canvas {
    /// The same canvas, for panels whose frames must fit in `columns` by `rows`.
    pub fn within(self, columns: usize, rows: usize) -> Self {
        Self { width: columns.saturating_sub(Panel::FRAME_COLUMNS), height: rows, ..self }
    }

    /// The width of a panel with its frame, which is also the room for unframed text.
    pub fn outer_width(&self) -> usize {
        self.width + Panel::FRAME_COLUMNS
    }

    /// A glyph, or its stand-in under `--ascii`.
    pub fn glyph<T>(&self, drawn: T, ascii: T) -> T {
        if self.ascii { ascii } else { drawn }
    }

    /// The mark at the end of text that was cut short.
    pub fn ellipsis(&self) -> &'static str {
        self.glyph("…", "~")
    }

    /// What stands between the facts of a title.
    pub fn separator(&self) -> &'static str {
        self.glyph(" · ", " | ")
    }
}

/// A titled box of lines.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Panel {
    pub title: Line<'static>,
    /// A few words at the right end of the top edge. If the title leaves no room, they go below.
    pub corner: Line<'static>,
    pub lines: Vec<Line<'static>>,
}

impl Panel {
    /// The top and bottom edges.
    pub const FRAME_ROWS: usize = 2;
    /// An edge and a space on each side.
    pub const FRAME_COLUMNS: usize = 4;

    pub fn new(title: impl Into<Line<'static>>, lines: Vec<Line<'static>>) -> Self {
        Self { title: title.into(), corner: Line::default(), lines }
    }

    /// Rows taken, with the frame.
    pub fn height(&self) -> usize {
        self.lines.len() + Self::FRAME_ROWS
    }

    /// The panel in its frame, every line [`Canvas::outer_width`] wide. Longer lines are cut.
    pub fn framed(&self, canvas: &Canvas) -> Vec<Line<'static>> {
        let side = canvas.glyph("│", "|");
        let mut framed = Vec::with_capacity(self.height());
        let (top, displaced) = self.top_edge(canvas);
        framed.push(top);
        for line in &self.lines {
            let inside = styled::clip(line, canvas.width, canvas.ellipsis());
            let gap = " ".repeat(canvas.width.saturating_sub(inside.width()) + 1);
            let mut spans = vec![edge(side), Span::raw(" ")];
            spans.extend(inside.spans);
            spans.extend([Span::raw(gap), edge(side)]);
            framed.push(spans.into());
        }
        let (left, right) = canvas.glyph(("╰", "╯"), ("+", "+"));
        let rule = rule(canvas, canvas.width + 2 - displaced.width());
        framed.push([edge(left)].into_iter().chain(displaced).chain([edge(rule + right)]).collect());
        framed
    }

    /// The columns that are free for a label at the right of the bottom edge.
    pub fn room_below(&self, canvas: &Canvas) -> usize {
        canvas.width.saturating_sub(self.top_edge(canvas).1.width())
    }

    /// The edge, and the corner's words if they have to go below.
    fn top_edge(&self, canvas: &Canvas) -> (Line<'static>, Line<'static>) {
        let spaced = |label: Line<'static>| match label.width() {
            0 => Line::default(),
            _ => Line::from_iter([" ".into()].into_iter().chain(label).chain([" ".into()])),
        };
        let title = self.title.clone().style(theme::TITLE.patch(self.title.style));
        let title = spaced(styled::clip(&title, canvas.width, canvas.ellipsis()));
        let room = (canvas.width + 2).saturating_sub(title.width());
        let (corner, displaced) = match spaced(styled::clip(&self.corner, usize::MAX, "")) {
            corner if corner.width() < room => (corner, Line::default()),
            corner if corner.width() <= canvas.width => (Line::default(), corner),
            _ => Default::default(),
        };
        let (left, right) = canvas.glyph(("╭", "╮"), ("+", "+"));
        let mut spans = vec![edge(left)];
        spans.extend(title);
        spans.push(edge(rule(canvas, room - corner.width())));
        spans.extend(corner);
        spans.push(edge(right));
        (spans.into(), displaced)
    }
}

fn rule(canvas: &Canvas, width: usize) -> String {
    canvas.glyph("─", "-").repeat(width)
}

fn edge(text: impl Into<std::borrow::Cow<'static, str>>) -> Span<'static> {
    Span::styled(text, theme::FRAME)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded(128))]

        #[test]
        fn every_framed_line_is_as_wide_as_the_canvas(
            [title, corner, line] in ["[a 跳]{0,12}", "[a 跳]{0,12}", "[a 跳]{0,24}"],
            width in 0..30usize,
            ascii: bool,
        ) {
            let canvas = Canvas { width, height: 9, lang: Lang::En, ascii };
            let panel = Panel { corner: corner.into(), ..Panel::new(title, vec![line.into()]) };
            for line in panel.framed(&canvas) {
                prop_assert_eq!(line.width(), canvas.outer_width());
            }
        }
    }
}
