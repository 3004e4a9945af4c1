//! What the byte listings of a listpack and a ziplist share: a line for each field of the header,
//! for each entry, and for the end.

use ratatui::style::Style;
use ratatui::text::Line;

use super::kit::{Row, Scene, Sheet, marked};
use super::records::Records;
use crate::encoding::packed::Element;
use crate::inspect::Mark;
use crate::view::{theme, units};

pub enum PackedLine<'a> {
    /// Which field of the header.
    Header(usize),
    Entry(Entry<'a>),
    End,
}

pub struct Entry<'a> {
    pub offset: usize,
    /// All of it, as it is stored.
    pub bytes: &'a [u8],
    pub element: Element<'a>,
    pub mark: Mark,
    pub style: Style,
}

/// How one format is listed.
pub struct Format {
    pub header_fields: usize,
    /// The names of the columns.
    pub heading: Row,
    pub caption: &'static str,
}

/// The column at which a line's bytes start, after its sign and its offset.
pub fn margin(records: Records) -> usize {
    units::digits(records.packed.as_bytes().len()).max(2) + 2
}

/// A line as far as its [`margin`].
pub fn start(scene: &Scene, records: Records, mark: Mark, offset: usize) -> Row {
    scene.row().sign(mark).right(offset.to_string(), margin(records) - 2, theme::FAINT).gap(1)
}

/// As many lines as fit, around what the last command touched.
pub fn draw(
    scene: &Scene,
    records: Records,
    Format { header_fields, heading, caption }: Format,
    mut sheet: Sheet,
    draw_line: impl Fn(PackedLine) -> Row,
) -> Vec<Line<'static>> {
    let Records { packed, shape, .. } = records;
    let (total, stride) = (header_fields + packed.len() + 1, shape.stride());
    sheet.keep((total + 1).min(12));
    sheet.caption(caption);

    let anchor = header_fields + records.anchor() * stride + stride - 1;
    let lines = scene.listing((total, 1), sheet.room().saturating_sub(1), anchor, |shown| {
        let mut next = packed.seek(shown.start.saturating_sub(header_fields).min(packed.len()));
        let line = |line: usize| match line.checked_sub(header_fields) {
            None => PackedLine::Header(line),
            Some(index) if index == packed.len() => PackedLine::End,
            Some(index) => {
                let (element, after) = packed.read(next);
                let at = std::mem::replace(&mut next, after);
                let first = packed.read(packed.back(at, index % stride)).0;
                let mark = records.mark(index / stride, first);
                let style = marked(mark, shape.styles()[index % stride]);
                let bytes = &packed.as_bytes()[at.offset()..next.offset()];
                PackedLine::Entry(Entry { offset: at.offset(), bytes, element, mark, style })
            }
        };
        shown.map(line).map(draw_line).collect()
    });
    sheet.finish([heading].into_iter().chain(lines).collect())
}
