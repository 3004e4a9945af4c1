//! A small sorted set: member, score, member, score, in order, in one packed sequence.

use std::iter::successors;
use std::ops::Range;

use super::{Edge, End, Entry, Interval};
use crate::base::{Bytes, Meter, number};
use crate::encoding::packed::{self, Element, Packed, Packing, Position};

#[derive(Clone, Debug)]
pub struct Compact(Packed);

#[derive(Clone, Copy)]
pub struct Found {
    pub index: usize,
    pub score: f64,
    at: Position,
}

/// A whole score is stored as an integer, and any other as text.
#[inline]
fn read_score(element: Element) -> f64 {
    match element {
        Element::Int(whole) => whole as f64,
        Element::Str(text) => {
            str::from_utf8(text).ok().and_then(|text| text.parse().ok()).unwrap_or(f64::NAN)
        }
    }
}

impl Compact {
    pub fn from_packed(packed: Packed) -> Option<Self> {
        let (mut elements, mut previous) = (packed.iter(), None);
        while let Some(member) = elements.next() {
            let score = Some(read_score(elements.next()?)).filter(|score| !score.is_nan())?;
            if let Some((before, lower)) = previous.replace((member, score))
                && (lower > score || (lower == score && Bytes::from(before) > Bytes::from(member)))
            {
                return None;
            }
        }
        Some(Self(packed))
    }

    pub fn from_sorted(packing: Packing, entries: &[Entry]) -> Self {
        let mut compact = Self(Packed::new(packing));
        entries.iter().for_each(|(member, score)| compact.write(compact.0.end(), member, *score));
        compact
    }

    pub fn packed(&self) -> &Packed {
        &self.0
    }

    pub fn take_grown(&mut self) -> usize {
        self.0.take_grown()
    }

    pub fn len(&self) -> usize {
        self.0.len() / 2
    }

    pub fn find(&self, member: &[u8]) -> Option<Found> {
        let (index, at) = self.0.find(Element::of(member), 2)?;
        Some(Found { index, score: read_score(self.0.read(self.0.forward(at, 1)).0), at })
    }

    /// Finds a member, and counts the walk as work.
    pub fn lookup(&self, member: &[u8], meter: &Meter) -> Option<Found> {
        let found = self.find(member);
        meter.elements(found.map_or(self.len(), |found| found.index + 1));
        found
    }

    /// Adds a member that the caller knows to be absent.
    pub fn insert(&mut self, member: &[u8], score: f64, meter: &Meter) {
        let mut at = self.0.start();
        while at != self.0.end() {
            meter.elements(1);
            let (other_score, next) = self.0.read(self.0.forward(at, 1));
            let other_score = read_score(other_score);
            let sorts_later = || self.0.read(at).0.with_text(|other| other > member);
            if other_score > score || (other_score == score && sorts_later()) {
                break;
            }
            at = next;
        }
        self.write(at, member, score);
    }

    fn write(&mut self, at: Position, member: &[u8], score: f64) {
        let is_ziplist = self.0.packing() == Packing::Ziplist;
        let mut splice = |score| self.0.splice(at, 0, &[Element::of(member), score]);
        match number::whole_double(score) {
            _ if is_ziplist => splice(Element::of(&number::format_17_digits(score))),
            Some(whole) => splice(Element::Int(whole)),
            None => splice(Element::of(&number::format_double(score))),
        }
    }

    pub fn remove(&mut self, found: Found) {
        self.0.splice(found.at, 2, &[]);
    }

    pub fn drain(&mut self, indexes: Range<usize>, removed: impl FnMut(Entry)) {
        self.range(indexes.clone()).for_each(removed);
        self.0.splice(self.0.seek(2 * indexes.start), 2 * indexes.len(), &[]);
    }

    pub fn range(&self, indexes: Range<usize>) -> Iter<'_> {
        let elements = self.0.between(self.0.seek(2 * indexes.start), self.0.seek(2 * indexes.end));
        Iter { elements, left: indexes.len() }
    }

    pub fn scores(&self) -> Scores<'_> {
        let (mut records, mut at) = (Vec::with_capacity(self.len()), self.0.start());
        while at != self.0.end() {
            let (score, next) = self.0.read(self.0.forward(at, 1));
            records.push((read_score(score), at));
            at = next;
        }
        Scores { packed: &self.0, records }
    }

    /// Walks in from one end to the first member inside the interval, and on to the first outside.
    pub fn select(&self, interval: &Interval, from: End, meter: &Meter) -> Range<usize> {
        match interval {
            Interval::Indexes(indexes) => indexes.clone(),
            Interval::Scores(low, high) => {
                let is_below =
                    |edge: &Edge<f64>, at| edge.is_above(read_score(self.0.read(self.0.forward(at, 1)).0));
                self.walk(from, meter, |at| is_below(low, at), |at| !is_below(high, at))
            }
            Interval::Members(low, high) => {
                let is_below =
                    |edge: &Edge<&[u8]>, at| self.0.read(at).0.with_text(|text| edge.is_above(text));
                self.walk(from, meter, |at| is_below(low, at), |at| !is_below(high, at))
            }
        }
    }

    /// The two tests are given the position of a member, and read only what they need.
    fn walk(
        &self,
        from: End,
        meter: &Meter,
        too_low: impl Fn(Position) -> bool,
        too_high: impl Fn(Position) -> bool,
    ) -> Range<usize> {
        let (packed, start, end) = (&self.0, self.0.start(), self.0.end());
        let after = |at: &Position| Some(packed.forward(*at, 2)).filter(|next| *next != end);
        let before = |at: &Position| (*at != start).then(|| packed.back(*at, 2));
        if before(&end).is_none_or(&too_low) || too_high(start) {
            return 0..0;
        }
        let (skipped, inside) = match from {
            End::Low => measure(successors(Some(start), after), too_low, too_high),
            End::High => measure(successors(before(&end), before), too_high, too_low),
        };
        meter.elements(skipped);
        let start = if from == End::Low { skipped } else { self.len() - skipped - inside };
        start..start + inside
    }
}

/// Each score with the position of its member, for taking several ranges after one walk.
pub struct Scores<'a> {
    packed: &'a Packed,
    records: Vec<(f64, Position)>,
}

impl<'a> Scores<'a> {
    /// From `low` to just below `high`. It counts the work of the walk that Redis would make.
    pub fn between(&self, low: f64, high: f64, meter: &Meter) -> Iter<'a> {
        let [start, end] = [low, high].map(|edge| self.records.partition_point(|(score, _)| *score < edge));
        meter.elements(if start < self.records.len() { start } else { 0 });
        let [from, to] =
            [start, end].map(|index| self.records.get(index).map_or(self.packed.end(), |it| it.1));
        Iter { elements: self.packed.between(from, to), left: end - start }
    }
}

/// How many entries come too early, and how many follow them before one that comes too late.
fn measure(
    entries: impl Iterator<Item = Position>,
    too_early: impl Fn(Position) -> bool,
    too_late: impl Fn(Position) -> bool,
) -> (usize, usize) {
    let mut entries = entries.peekable();
    let skipped = std::iter::from_fn(|| entries.next_if(|at| too_early(*at))).count();
    (skipped, entries.take_while(|at| !too_late(*at)).count())
}

#[derive(Clone)]
pub struct Iter<'a> {
    elements: packed::Iter<'a>,
    left: usize,
}

impl Iterator for Iter<'_> {
    type Item = Entry;

    #[inline]
    fn next(&mut self) -> Option<Entry> {
        self.left = self.left.checked_sub(1)?;
        Some((self.elements.next()?.into(), read_score(self.elements.next()?)))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.left, Some(self.left))
    }
}

impl DoubleEndedIterator for Iter<'_> {
    #[inline]
    fn next_back(&mut self) -> Option<Entry> {
        self.left = self.left.checked_sub(1)?;
        let score = read_score(self.elements.next_back()?);
        Some((self.elements.next_back()?.into(), score))
    }
}
