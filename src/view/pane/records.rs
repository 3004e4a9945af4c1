//! A listpack or a ziplist, read as the records of the value that it holds.

use ratatui::style::Style;

use crate::encoding::packed::{Element, Packed};
use crate::inspect::{Mark, Marks};
use crate::value::Spot;
use crate::view::theme;

#[derive(Clone, Copy)]
pub struct Records<'a> {
    pub packed: &'a Packed,
    pub shape: Shape,
    pub marks: &'a Marks,
}

/// What the entries stand for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    /// Elements of a list, the first of which has this index.
    List(usize),
    Set,
    Hash,
    HashWithDeadlines,
    ZSet,
}

impl Shape {
    /// The style of each entry of a record.
    pub fn styles(self) -> &'static [Style] {
        match self {
            Self::List(_) | Self::Set => &[theme::VALUE],
            Self::Hash => &[theme::PLAIN, theme::VALUE],
            Self::HashWithDeadlines => &[theme::PLAIN, theme::VALUE, theme::ACCENT],
            Self::ZSet => &[theme::VALUE, theme::NUMBER],
        }
    }

    pub fn stride(self) -> usize {
        self.styles().len()
    }
}

impl Records<'_> {
    pub fn count(&self) -> usize {
        self.packed.len() / self.shape.stride()
    }

    /// The highlight of the record that starts with `first`.
    pub fn mark(&self, record: usize, first: Element) -> Mark {
        let by_name = || first.with_text(|name| self.marks.member(name));
        match self.shape {
            Shape::List(start) => self.marks.index(start + record),
            Shape::ZSet => by_name().max(self.marks.index(record)),
            _ => by_name(),
        }
    }

    /// The record to bring into view.
    pub fn anchor(&self) -> usize {
        let record = match (self.shape, self.marks.anchor()) {
            (Shape::List(start), _) => self.marks.anchor_index().saturating_sub(start),
            (shape, Some(Spot::Member(name))) => {
                self.packed.find(Element::of(name), shape.stride()).map_or(0, |(record, _)| record)
            }
            (Shape::ZSet, _) => self.marks.anchor_index(),
            _ => 0,
        };
        record.min(self.count().saturating_sub(1))
    }
}
