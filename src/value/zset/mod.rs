//! Sorted sets: unique members, in order of score and then of bytes.
//!
//! A small one is a `listpack` of member, score, member, score, kept in order. A large one, the
//! `skiplist` encoding, is two structures over the same nodes: see [`Indexed`]. It never turns
//! back, though a command that builds a new set picks afresh.
//!
//! An *index* here counts from 0, as ZRANGE does. A skiplist's *rank* counts from 1.

pub mod algebra;
mod compact;
mod geo;
mod indexed;
mod interval;
#[cfg(test)]
mod tests;

use std::ops::Range;

use self::compact::Compact;
pub use self::geo::{AreaSearch, Place};
pub use self::indexed::{Indexed, Purpose};
pub use self::interval::{Edge, End, Interval};
use super::{Cause, DataType, Draw, Encoding, Env, Spot, Thresholds, ValueEvent};
use crate::base::Bytes;
use crate::encoding::packed::Packed;
use crate::encoding::skiplist;

/// A member and its score, which is never NaN.
pub type Entry = (Bytes, f64);

#[derive(Clone, Debug)]
pub struct ZSet(Storage);

#[derive(Clone, Debug)]
enum Storage {
    Compact(Compact),
    Indexed(Box<Indexed>),
}

/// How a sorted set is stored, for those who draw or save it.
#[derive(Clone, Copy)]
pub enum Layout<'a> {
    /// Or, in Redis 6.2, a ziplist.
    Listpack(&'a Packed),
    Skiplist(&'a Indexed),
}

/// The order of a sorted set.
pub fn order((member, score): &Entry, (other_member, other_score): &Entry) -> std::cmp::Ordering {
    score.partial_cmp(other_score).unwrap_or(std::cmp::Ordering::Equal).then_with(|| member.cmp(other_member))
}

/// Why a listpack cannot hold `count` members, one of them `bytes` long.
fn outgrows_listpack(count: usize, bytes: usize, thresholds: &Thresholds) -> Option<Cause> {
    thresholds.zset_entries.check_count(count).or_else(|| thresholds.zset_value.check_bytes(bytes))
}

impl ZSet {
    pub fn new(env: &mut Env) -> Self {
        Self(Storage::Compact(Compact::from_sorted(env.thresholds.packing(), &[])))
    }

    /// Builds a set of distinct members, in the smallest encoding that holds them.
    pub fn from_entries(mut entries: Vec<Entry>, env: &mut Env) -> Self {
        entries.sort_unstable_by(order);
        let longest = entries.iter().map(|(member, _)| member.len()).max().unwrap_or(0);
        Self(match outgrows_listpack(entries.len(), longest, env.thresholds) {
            None => Storage::Compact(Compact::from_sorted(env.thresholds.packing(), &entries)),
            Some(_) => Storage::Indexed(Indexed::from_entries(entries.len(), entries, env).into()),
        })
    }

    /// Takes distinct members and their scores, if those are numbers and in order.
    pub fn from_packed(packed: Packed) -> Option<Self> {
        Compact::from_packed(packed).map(|compact| Self(Storage::Compact(compact)))
    }

    pub fn layout(&self) -> Layout<'_> {
        match &self.0 {
            Storage::Compact(compact) => Layout::Listpack(compact.packed()),
            Storage::Indexed(indexed) => Layout::Skiplist(indexed),
        }
    }

    pub fn len(&self) -> usize {
        match &self.0 {
            Storage::Compact(compact) => compact.len(),
            Storage::Indexed(indexed) => indexed.skiplist().len(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Looks without leaving a trace.
    pub fn peek(&self, member: &[u8]) -> Option<f64> {
        match &self.0 {
            Storage::Compact(compact) => compact.find(member).map(|found| found.score),
            Storage::Indexed(indexed) => indexed.peek(member),
        }
    }

    /// Looks as a command does.
    pub fn score(&mut self, member: &[u8], env: &mut Env) -> Option<f64> {
        let score = match &mut self.0 {
            Storage::Compact(compact) => compact.lookup(member, env.meter).map(|found| found.score),
            Storage::Indexed(indexed) => indexed.score(member, env.meter),
        };
        score.inspect(|_| note_read(member, env))
    }

    /// A member's index from the low end, and its score.
    pub fn rank(&mut self, member: &[u8], env: &mut Env) -> Option<(usize, f64)> {
        let found = match &mut self.0 {
            Storage::Compact(compact) => {
                compact.lookup(member, env.meter).map(|found| (found.index, found.score))
            }
            Storage::Indexed(indexed) => indexed.rank(member, env),
        };
        found.inspect(|_| note_read(member, env))
    }

    /// Converts ahead of a command that names `count` members, however many of them are new.
    pub fn expect(&mut self, count: usize, env: &mut Env) {
        if let Some(cause) = env.thresholds.zset_entries.check_count(count) {
            self.convert(cause, count, env);
        }
    }

    /// Makes it a skiplist with room for `room` members, if it is not one already.
    pub fn convert(&mut self, cause: Cause, room: usize, env: &mut Env) {
        if let Storage::Compact(_) = self.0 {
            env.trace.note(|| ValueEvent::Converted { from: self.encoding(), to: Encoding::Skiplist, cause });
            self.0 = Storage::Indexed(Indexed::from_entries(room, self.iter(), env).into());
        }
    }

    pub fn insert(&mut self, member: &[u8], score: f64, env: &mut Env) -> Option<f64> {
        self.update(member, |_| Some(score), env).0
    }

    /// Shows `decide` the member's score, if it has one, and stores the score that it answers, if
    /// any. Returns both.
    #[inline]
    pub fn update(
        &mut self,
        member: &[u8],
        decide: impl FnOnce(Option<f64>) -> Option<f64>,
        env: &mut Env,
    ) -> (Option<f64>, Option<f64>) {
        let (old, new) = match &mut self.0 {
            Storage::Indexed(indexed) => indexed.update(member, decide, env),
            Storage::Compact(compact) => {
                let found = compact.lookup(member, env.meter);
                let old = found.map(|found| found.score);
                let new = decide(old);
                if let Some(score) = new.filter(|_| new != old) {
                    let count = compact.len() + 1;
                    // Only a new member is held against the limits.
                    if old.is_none()
                        && let Some(cause) = outgrows_listpack(count, member.len(), env.thresholds)
                    {
                        self.convert(cause, count, env);
                        return (self.insert(member, score, env), new);
                    }
                    found.inspect(|found| compact.remove(*found));
                    compact.insert(member, score, env.meter);
                    super::note_cascade(compact.take_grown(), env);
                }
                (old, new)
            }
        };
        if new.is_some() && new != old {
            env.trace.note(|| ValueEvent::Wrote(Spot::Member(member.into())));
        }
        (old, new)
    }

    /// Returns whether the member was there.
    pub fn remove(&mut self, member: &[u8], env: &mut Env) -> bool {
        let removed = match &mut self.0 {
            Storage::Compact(compact) => {
                let found = compact.lookup(member, env.meter).inspect(|found| compact.remove(*found));
                super::note_cascade(compact.take_grown(), env);
                found.is_some()
            }
            Storage::Indexed(indexed) => indexed.remove(member, env),
        };
        if removed {
            env.trace.note(|| ValueEvent::Removed(Spot::Member(member.into())));
        }
        removed
    }

    /// Removes the members at `indexes`, which must all exist, and hands over each, lowest first.
    pub fn drain(&mut self, indexes: Range<usize>, env: &mut Env, mut take: impl FnMut(Entry)) {
        let Env { meter, trace, .. } = env;
        meter.elements(indexes.len());
        let mut removed = |entry: Entry| {
            trace.note(|| ValueEvent::Removed(Spot::Member(entry.0.clone())));
            take(entry);
        };
        match &mut self.0 {
            _ if indexes.is_empty() => {}
            Storage::Compact(compact) => compact.drain(indexes, &mut removed),
            Storage::Indexed(indexed) => indexed.drain(indexes, meter, &mut removed),
        }
        if let Storage::Compact(compact) = &mut self.0 {
            super::note_cascade(compact.take_grown(), env);
        }
    }

    /// The indexes that an interval covers, for a command that will read them starting at `from`.
    pub fn select(&self, interval: &Interval, from: End, env: &mut Env) -> Range<usize> {
        match &self.0 {
            Storage::Compact(compact) => compact.select(interval, from, env.meter),
            Storage::Indexed(indexed) => indexed.select(interval, &[from], env),
        }
    }

    /// How many members an interval covers. A skiplist subtracts two ranks, and visits none of them.
    pub fn count(&self, interval: &Interval, env: &mut Env) -> usize {
        match &self.0 {
            Storage::Compact(compact) => compact.select(interval, End::Low, env.meter).len(),
            Storage::Indexed(indexed) => indexed.select(interval, &[End::Low, End::High], env).len(),
        }
    }

    pub fn draw(&self, draw: Draw, env: &mut Env) -> Vec<Entry> {
        let drawn: Vec<Entry> = match &self.0 {
            // Asked for all of them, Redis draws nothing and lists them from the highest down.
            _ if matches!(draw, Draw::Distinct(count) if count >= self.len()) => {
                draw.among(self.iter().rev(), env)
            }
            Storage::Compact(_) => draw.among(self.iter(), env),
            Storage::Indexed(indexed) => {
                draw.in_dict(indexed.dict(), env).into_iter().map(|id| indexed.entry(id)).collect()
            }
        };
        drawn.iter().for_each(|(member, _)| note_read(member, env));
        drawn
    }

    /// Every member, lowest first.
    pub fn iter(&self) -> Iter<'_> {
        self.range(0..self.len())
    }

    /// The members at those of `indexes` that exist. It can be read from either end.
    pub fn range(&self, indexes: Range<usize>) -> Iter<'_> {
        let end = indexes.end.min(self.len());
        let indexes = indexes.start.min(end)..end;
        Iter(match &self.0 {
            Storage::Compact(compact) => Walk::Compact(compact.range(indexes)),
            Storage::Indexed(indexed) => Walk::Indexed(indexed.skiplist().range(indexes)),
        })
    }
}

fn note_read(member: &[u8], env: &mut Env) {
    env.trace.note(|| ValueEvent::Read(Spot::Member(member.into())));
}

impl DataType for ZSet {
    fn encoding(&self) -> Encoding {
        match &self.0 {
            Storage::Compact(compact) => compact.packed().packing().into(),
            Storage::Indexed(_) => Encoding::Skiplist,
        }
    }

    fn size(&self) -> usize {
        self.len()
    }

    fn memory_usage(&self) -> usize {
        match self.layout() {
            Layout::Listpack(packed) => packed.as_bytes().len(),
            Layout::Skiplist(indexed) => indexed.memory_usage(),
        }
    }
}

#[derive(Clone)]
pub struct Iter<'a>(Walk<'a>);

#[derive(Clone)]
enum Walk<'a> {
    Compact(compact::Iter<'a>),
    Indexed(skiplist::Iter<'a>),
}

impl Iterator for Iter<'_> {
    type Item = Entry;

    #[inline]
    fn next(&mut self) -> Option<Entry> {
        match &mut self.0 {
            Walk::Compact(entries) => entries.next(),
            Walk::Indexed(nodes) => nodes.next().map(indexed::entry),
        }
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        match &self.0 {
            Walk::Compact(entries) => entries.size_hint(),
            Walk::Indexed(nodes) => nodes.size_hint(),
        }
    }
}

impl DoubleEndedIterator for Iter<'_> {
    #[inline]
    fn next_back(&mut self) -> Option<Entry> {
        match &mut self.0 {
            Walk::Compact(entries) => entries.next_back(),
            Walk::Indexed(nodes) => nodes.next_back().map(indexed::entry),
        }
    }
}

impl ExactSizeIterator for Iter<'_> {}
