//! What the byte listings of a listpack and a ziplist share: a line for each field of the header,
//! for each entry, and for the end.

use ratatui::style::Style;

use super::key::Held;
use super::kit::{Row, Scene, marked};
use super::listpack::Shape;
use crate::encoding::packed::{Element, Packed};
use crate::inspect::Mark;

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

pub struct PackedLines<'a> {
    pub packed: &'a Packed,
    pub shape: Shape,
    pub header_fields: usize,
}

impl PackedLines<'_> {
    /// The rows worth keeping from the words around the listing, with one for its heading.
    pub fn rows_wanted(&self) -> usize {
        (self.total() + 1).min(12)
    }

    fn total(&self) -> usize {
        self.header_fields + self.packed.len() + 1
    }

    /// As many lines as fit in `room` rows, around what the last command touched.
    pub fn listing(
        &self,
        scene: &Scene,
        held: &Held,
        room: usize,
        draw: impl Fn(PackedLine) -> Row,
    ) -> Vec<Row> {
        let Self { packed, shape, header_fields } = *self;
        let (total, stride) = (self.total(), shape.stride());
        let anchor = header_fields + shape.anchor(held.marks, packed) * stride + stride - 1;
        scene.listing((total, 1), room, anchor, |shown| {
            let mut next = packed.seek(shown.start.saturating_sub(header_fields).min(packed.len()));
            let line = |line: usize| match line.checked_sub(header_fields) {
                None => PackedLine::Header(line),
                Some(index) if index == packed.len() => PackedLine::End,
                Some(index) => {
                    let (element, after) = packed.read(next);
                    let at = std::mem::replace(&mut next, after);
                    let first = packed.read(packed.back(at, index % stride)).0;
                    let mark = shape.mark(held.marks, index / stride, first);
                    let style = marked(mark, shape.styles()[index % stride]);
                    let bytes = &packed.as_bytes()[at.offset()..next.offset()];
                    PackedLine::Entry(Entry { offset: at.offset(), bytes, element, mark, style })
                }
            };
            shown.map(line).map(draw).collect()
        })
    }
}
