//! Deadlines for the items of an arena, with the earliest always at hand.
//!
//! This is a binary heap that also remembers where each item stands in it, so that a deadline can
//! be read at once, and changed or removed in O(log N). Redis keeps the deadlines of hash fields in
//! order too, in a radix tree of time buckets. No command shows the difference.

use super::arena::Id;
use super::pages::Pages;
use crate::base::UnixMillis;

#[derive(Clone, Debug, Default)]
pub struct Timers {
    /// No entry is earlier than its parent, which is at `(place - 1) / 2`.
    heap: Pages<(UnixMillis, Id)>,
    /// By item, its place in the heap.
    places: Pages<Option<Id>>,
}

impl Timers {
    pub fn len(&self) -> usize {
        self.heap.len()
    }

    pub fn is_empty(&self) -> bool {
        self.heap.is_empty()
    }

    #[inline]
    pub fn earliest(&self) -> Option<(UnixMillis, Id)> {
        (!self.is_empty()).then(|| self.heap[0])
    }

    #[inline]
    pub fn get(&self, item: Id) -> Option<UnixMillis> {
        self.place_of(item).map(|place| self.heap[place].0)
    }

    #[inline]
    pub fn set(&mut self, item: Id, deadline: Option<UnixMillis>) {
        if self.get(item) != deadline {
            self.change(item, deadline);
        }
    }

    fn change(&mut self, item: Id, deadline: Option<UnixMillis>) {
        if let Some(place) = self.place_of(item) {
            self.places[item.index()] = None;
            if let Some(last) = self.heap.pop().filter(|_| place < self.heap.len()) {
                self.settle(place, last);
            }
        }
        if let Some(at) = deadline {
            (self.places.len()..=item.index()).for_each(|_| self.places.push(None));
            self.heap.push((at, item));
            self.settle(self.heap.len() - 1, (at, item));
        }
    }

    #[inline]
    fn place_of(&self, item: Id) -> Option<usize> {
        (item.index() < self.places.len()).then(|| self.places[item.index()])?.map(Id::index)
    }

    /// Moves the gap at `place` up or down until `entry` belongs in it.
    fn settle(&mut self, mut place: usize, entry: (UnixMillis, Id)) {
        loop {
            let parent = place.checked_sub(1).map(|before| before / 2);
            let children = 2 * place + 1..self.heap.len().min(2 * place + 3);
            let child = children.min_by_key(|child| self.heap[*child]);
            let later_parent = parent.filter(|parent| self.heap[*parent] > entry);
            let Some(next) = later_parent.or(child.filter(|child| self.heap[*child] < entry)) else { break };
            self.put(place, self.heap[next]);
            place = next;
        }
        self.put(place, entry);
    }

    fn put(&mut self, place: usize, entry: (UnixMillis, Id)) {
        self.heap[place] = entry;
        self.places[entry.1.index()] = Some(Id::from_index(place));
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded(48))]

        #[test]
        fn it_behaves_as_a_map_that_knows_its_least_value(
            steps in prop::collection::vec((0..40usize, prop::option::weighted(0.7, 0..50i64)), 0..200),
        ) {
            let (mut timers, mut model) = (Timers::default(), BTreeMap::new());
            for (item, deadline) in steps {
                let item = Id::from_index(item);
                prop_assert_eq!(timers.get(item), model.remove(&item));
                timers.set(item, deadline);
                model.extend(deadline.map(|at| (item, at)));
                prop_assert_eq!(timers.earliest(), model.iter().map(|(item, at)| (*at, *item)).min());
                prop_assert_eq!(timers.len(), model.len());
            }
        }
    }
}
