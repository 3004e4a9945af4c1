//! What one step did to one key, in the form that a drawing asks about.

use std::collections::{BTreeMap, VecDeque};
use std::ops::Range;

use super::bounded::keep;
use super::{Departure, Invocation, KeyName};
use crate::base::Bytes;
use crate::encoding::dict::Sweep;
use crate::engine::command::Command;
use crate::engine::{Class, Event, KeyEvent};
use crate::value::{Spot, ValueEvent};

/// Only the latest ranges and removals are kept, so asking about each drawn element stays cheap.
const KEPT_SPOTS: usize = 64;

/// How a part of a value is highlighted. A write outranks a read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mark {
    #[default]
    None,
    Read,
    Wrote,
}

#[derive(Debug, Default)]
pub struct Marks {
    /// The last command that used the key, with its arguments.
    pub command: Option<(&'static Command, Vec<Bytes>)>,
    /// The key was made, or given a whole new value.
    pub replaced: bool,
    /// The value was written to, and not only its deadline.
    pub changed: bool,
    pub deadline_changed: bool,
    /// The command that deleted or renamed the key, and whether that was by taking its last element.
    pub deleted_by: Option<&'static Command>,
    pub emptied: bool,
    /// The part that was last written, or else last read.
    pub latest: Option<Spot>,
    /// The latest removals, and how many there were in all.
    pub removed: VecDeque<Spot>,
    pub removals: usize,
    pub scan: Option<Sweep>,
    /// What the value reported apart from its spots, latest last.
    pub reports: VecDeque<ValueEvent>,
    latest_mark: Mark,
    members: BTreeMap<Bytes, Mark>,
    ranges: VecDeque<(Spot, Mark)>,
}

impl Marks {
    pub(super) fn by_key(events: &[Event]) -> BTreeMap<KeyName, Self> {
        let (mut all, mut running) = (BTreeMap::<KeyName, Self>::new(), None);
        for event in events {
            running = Invocation::of(event).or(running);
            if let Event::Key { db, key, event } = event {
                let marks = all.entry(KeyName { db: *db, key: key.clone() }).or_default();
                if marks.command.is_none() || matches!(event, KeyEvent::LookedUp { .. }) {
                    marks.command = running.map(|running| (running.command, running.args.to_vec()));
                }
                marks.note(event);
            }
        }
        all
    }

    fn note(&mut self, event: &KeyEvent) {
        match event {
            KeyEvent::Created | KeyEvent::Overwritten { .. } => self.replaced = true,
            _ if Departure::is_removal(event) => {
                self.deleted_by = self.command.as_ref().map(|(command, _)| *command);
            }
            KeyEvent::Announced { class: Class::Of(_), .. } => self.changed = true,
            KeyEvent::DeadlineChanged { .. } => self.deadline_changed = true,
            KeyEvent::Emptied => self.emptied = true,
            KeyEvent::Value(ValueEvent::Wrote(spot)) => self.mark(spot, Mark::Wrote),
            KeyEvent::Value(ValueEvent::Read(spot)) => self.mark(spot, Mark::Read),
            KeyEvent::Value(ValueEvent::Removed(spot)) => {
                // Removing elements of a list moves the others, so earlier indexes no longer hold.
                self.ranges.retain(|(earlier, _)| !matches!(earlier, Spot::Indexes(_)));
                self.removals += if let Spot::Indexes(indexes) = spot { indexes.len() } else { 1 };
                keep(&mut self.removed, spot.clone(), KEPT_SPOTS);
            }
            KeyEvent::Value(ValueEvent::FieldDeadlineChanged { field, .. }) => {
                self.mark(&Spot::Member(field.clone()), Mark::Wrote)
            }
            KeyEvent::Value(ValueEvent::Scanned(sweep)) => self.scan = Some(*sweep),
            KeyEvent::Value(report) => keep(&mut self.reports, report.clone(), KEPT_SPOTS),
            _ => {}
        }
    }

    fn mark(&mut self, spot: &Spot, mark: Mark) {
        if mark >= self.latest_mark {
            (self.latest, self.latest_mark) = (Some(spot.clone()), mark);
        }
        if let Spot::Member(member) = spot {
            let known = self.members.entry(member.clone()).or_default();
            *known = mark.max(*known);
        } else {
            keep(&mut self.ranges, (spot.clone(), mark), KEPT_SPOTS);
        }
    }

    pub fn member(&self, member: &[u8]) -> Mark {
        self.members.get(member).copied().unwrap_or_default()
    }

    pub fn index(&self, index: usize) -> Mark {
        self.indexes(index..index + 1)
    }

    /// The strongest mark on any of these elements.
    pub fn indexes(&self, wanted: Range<usize>) -> Mark {
        self.strongest(|spot| matches!(spot, Spot::Indexes(marked) if overlap(marked, &wanted)))
    }

    /// The strongest mark on any of these bits.
    pub fn bits(&self, wanted: Range<u64>) -> Mark {
        self.strongest(|spot| matches!(spot, Spot::Bits(marked) if overlap(marked, &wanted)))
    }

    pub fn byte(&self, offset: usize) -> Mark {
        self.bits(offset as u64 * 8..offset as u64 * 8 + 8)
    }

    /// The strongest mark on any spot, other than a member, that `covers` accepts.
    fn strongest(&self, covers: impl Fn(&Spot) -> bool) -> Mark {
        self.ranges.iter().filter(|(spot, _)| covers(spot)).map(|(_, mark)| *mark).max().unwrap_or_default()
    }

    /// The part that a drawing should bring into view.
    pub fn anchor(&self) -> Option<&Spot> {
        self.latest.as_ref().or(self.removed.back())
    }

    /// The offset of that part, if it is a single bit.
    pub fn anchor_bit(&self) -> Option<u64> {
        match self.anchor()? {
            Spot::Bits(bits) if bits.end - bits.start == 1 => Some(bits.start),
            _ => None,
        }
    }

    /// The element to bring into view: the last of those written, or the first of those read.
    pub fn anchor_index(&self) -> usize {
        match self.anchor() {
            Some(Spot::Indexes(indexes)) if self.latest_mark == Mark::Wrote => indexes.end.saturating_sub(1),
            Some(Spot::Indexes(indexes)) => indexes.start,
            _ => 0,
        }
    }
}

fn overlap<T: Ord>(a: &Range<T>, b: &Range<T>) -> bool {
    a.start < b.end && b.start < a.end && a.start < a.end
}
