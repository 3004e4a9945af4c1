//! The last search of a skiplist, move by move, and the list as that search saw it.

use std::ops::Range;

use super::Marks;
use crate::encoding::skiplist::{Hop, Key, Search, Skiplist};
use crate::value::ValueEvent;
use crate::value::zset::Purpose;

pub struct Walk<'a> {
    pub purpose: Purpose,
    pub search: &'a Search,
    /// Each link that was looked at, in order, and whether it was followed.
    pub moves: Vec<(Hop, bool)>,
    /// Whether the search has run to its end, and any insert or delete has been made.
    finished: bool,
    top_level: usize,
}

impl<'a> Walk<'a> {
    /// The last search that the marks hold, unless the list has changed too much since to show it.
    pub fn last(marks: &'a Marks, list: &Skiplist) -> Option<Self> {
        let (purpose, search) = marks.reports.iter().rev().find_map(|report| match report {
            ValueEvent::Searched { purpose, search } => Some((*purpose, &**search)),
            _ => None,
        })?;
        let len_after = match purpose {
            Purpose::Insert { .. } => search.len + 1,
            Purpose::Delete { .. } => search.len - 1,
            _ => search.len,
        };
        let followed = search.hops.iter().map(|hop| (*hop, true));
        let mut moves: Vec<_> = followed.chain(search.overshoots.iter().map(|hop| (*hop, false))).collect();
        moves.sort_by_key(|(hop, _)| (std::cmp::Reverse(hop.level), hop.from));
        let top_level = moves.first().map_or(0, |(hop, _)| hop.level);
        (len_after == list.len()).then_some(Self { purpose, search, moves, finished: true, top_level })
    }

    /// Goes back to when only `moves` had been made.
    pub fn stop_after(&mut self, moves: usize) {
        self.moves.truncate(moves);
        self.finished = false;
    }

    /// The level that the search is on.
    pub fn level(&self) -> usize {
        match self.moves.last() {
            Some((hop, true)) => hop.level,
            _ if self.finished => 0,
            Some((hop, false)) => hop.level.saturating_sub(1),
            None => self.top_level,
        }
    }

    /// The rank of the node at which the search left `level`, or stands now.
    pub fn left_at(&self, level: usize) -> usize {
        self.moves
            .iter()
            .rfind(|(hop, followed)| *followed && hop.level >= level)
            .map_or(0, |(hop, _)| hop.to)
    }

    /// The ranks at which the search came onto `level` and left it, if it has been and gone.
    pub fn stretch(&self, level: usize) -> Option<Range<usize>> {
        self.dropped(self.left_at(level), level).then(|| self.left_at(level + 1)..self.left_at(level))
    }

    /// The rank of the node that matters most now.
    pub fn focus(&self) -> usize {
        let placed = self.finished && matches!(self.purpose, Purpose::Insert { .. } | Purpose::Move);
        self.left_at(0) + usize::from(placed)
    }

    /// The ranks of the nodes on the path, latest first, led by a node just found to be too far.
    pub fn stood_on(&self) -> impl Iterator<Item = usize> {
        let too_far = self.moves.last().filter(|_| !self.finished).map(|(hop, _)| hop.to);
        too_far
            .into_iter()
            .chain(self.moves.iter().rev().filter(|(_, followed)| *followed).map(|(hop, _)| hop.to))
    }

    /// Those of [`Self::stood_on`] where the search went down a level: the outline of the path.
    pub fn turns(&self) -> impl Iterator<Item = usize> {
        let goes_on = |rank: usize| {
            self.moves.windows(2).any(|pair| {
                pair[0].0.to == rank && pair[0].1 && pair[1].1 && pair[0].0.level == pair[1].0.level
            })
        };
        self.stood_on().filter(move |rank| !goes_on(*rank))
    }

    fn looked(&self, from: usize, level: usize, followed: bool) -> bool {
        self.moves.iter().any(|(hop, went)| (hop.from, hop.level, *went) == (from, level, followed))
    }

    pub fn followed(&self, from: usize, level: usize) -> bool {
        self.looked(from, level, true)
    }

    /// Whether this link was found to lead too far, and still leads there.
    pub fn overshot(&self, from: usize, level: usize) -> bool {
        self.looked(from, level, false) && !self.relinked(from, level)
    }

    /// Whether the insert or delete has given this link a new end.
    pub fn relinked(&self, from: usize, level: usize) -> bool {
        let (Purpose::Insert { height } | Purpose::Delete { height }) = self.purpose else { return false };
        self.finished
            && level < height
            && (from == self.left_at(level) || from == self.focus() && from != self.left_at(0))
    }

    pub fn dropped(&self, rank: usize, level: usize) -> bool {
        (self.level() + 1..=self.top_level).contains(&level) && rank == self.left_at(level)
    }

    pub fn ends_at(&self, rank: usize, level: usize) -> bool {
        level == self.level() && rank == self.left_at(0)
    }
}

/// A node with the rank that each of its links leads to, lowest level first.
pub struct Tower<'a> {
    pub member: &'a [u8],
    pub score: f64,
    pub links: Vec<Option<usize>>,
}

/// A skiplist by rank, as it is or as it was before the last insert or delete.
pub struct Towers<'a> {
    list: &'a Skiplist,
    change: Change<'a>,
}

/// What is undone. A rank here is that of the node which came or went.
enum Change<'a> {
    None,
    Inserted(usize),
    Deleted(usize, Tower<'a>),
}

impl<'a> Towers<'a> {
    pub fn new<'s: 'a>(list: &'a Skiplist, before: Option<&Walk<'s>>) -> Self {
        let mut towers = Self { list, change: Change::None };
        let Some(walk) = before else { return towers };
        let (search, rank) = (walk.search, walk.search.stopped_at() + 1);
        towers.change = match (walk.purpose, &search.target.key) {
            (Purpose::Insert { .. }, _) => Change::Inserted(rank),
            (Purpose::Delete { height }, Key::Entry(score, member)) => {
                // The links that now pass its place lead where its own did.
                let link = |level| {
                    towers.now(walk.left_at(level)).links.get(level).copied().flatten().map(|to| to + 1)
                };
                Change::Deleted(rank, Tower { member, score: *score, links: (0..height).map(link).collect() })
            }
            _ => Change::None,
        };
        towers
    }

    #[expect(clippy::len_without_is_empty, reason = "a sorted set that has a key is never empty")]
    pub fn len(&self) -> usize {
        match self.change {
            Change::None => self.list.len(),
            Change::Inserted(_) => self.list.len() - 1,
            Change::Deleted(..) => self.list.len() + 1,
        }
    }

    pub fn height(&self) -> usize {
        match &self.change {
            Change::Deleted(_, gone) => self.list.height().max(gone.links.len()),
            _ => self.list.height(),
        }
    }

    /// The node at `rank`, which must be no more than the length. Rank 0 is the head.
    pub fn at(&self, rank: usize) -> Tower<'a> {
        match &self.change {
            Change::None => self.now(rank),
            Change::Inserted(new) => {
                let (mut tower, beyond) = (self.now(rank + usize::from(rank >= *new)), self.now(*new).links);
                for (level, link) in tower.links.iter_mut().enumerate() {
                    let to = if *link == Some(*new) { beyond[level] } else { *link };
                    *link = to.map(|to| to - usize::from(to > *new));
                }
                tower
            }
            Change::Deleted(old, gone) if rank == *old => Tower { links: gone.links.clone(), ..*gone },
            Change::Deleted(old, gone) => {
                let mut tower = self.now(rank - usize::from(rank > *old));
                if rank == 0 {
                    tower.links.resize(self.height(), None);
                }
                for (level, link) in tower.links.iter_mut().enumerate() {
                    let to = link.map(|to| to + usize::from(to >= *old));
                    let passes = rank < *old && to.is_none_or(|to| to > *old);
                    *link = if passes && level < gone.links.len() { Some(*old) } else { to };
                }
                tower
            }
        }
    }

    fn now(&self, rank: usize) -> Tower<'a> {
        let node = self.list.at_rank(rank).expect("the rank is within the list");
        let links = node.links().iter().take(self.list.height());
        let links = links.map(|link| link.forward.map(|_| rank + link.span as usize)).collect();
        Tower { member: &node.member, score: node.score, links }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::base::{Bytes, Meter};
    use crate::encoding::skiplist::Target;

    /// Every node, without the head's links to nowhere, which a list keeps no record of.
    fn outline(towers: &Towers) -> Vec<(Bytes, Vec<Option<usize>>)> {
        let node = |rank| {
            let Tower { member, mut links, .. } = towers.at(rank);
            links.retain(|link| rank > 0 || link.is_some());
            (member.into(), links)
        };
        (0..=towers.len()).map(node).collect()
    }

    proptest! {
        #![proptest_config(crate::seeded(128))]

        #[test]
        fn the_list_before_a_change_is_recovered(
            heights in prop::collection::vec(1..5usize, 1..12),
            place in 0..13u8,
            height in 1..6usize,
        ) {
            let (mut without, meter) = (Skiplist::default(), Meter::default());
            for (score, height) in heights.into_iter().enumerate() {
                without.insert(score as f64, Bytes::decimal(score), height, &meter);
            }
            let (score, mut with) = (f64::from(place) - 0.5, without.clone());
            with.insert(score, Bytes::new(b"new"), height, &meter);
            for (before, after, purpose) in
                [(&without, &with, Purpose::Insert { height }), (&with, &without, Purpose::Delete { height })]
            {
                let mut marks = Marks::default();
                let search = before.explain(Target::before(Key::Entry(score, b"new"))).into();
                marks.reports.push_back(ValueEvent::Searched { purpose, search });
                let recovered = Towers::new(after, Walk::last(&marks, after).as_ref());
                prop_assert_eq!(outline(&recovered), outline(&Towers::new(before, None)));
            }
        }
    }
}
