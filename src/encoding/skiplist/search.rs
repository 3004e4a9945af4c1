//! What a search looks for, and the record of how it went.

use std::cmp::Ordering;

use super::{Node, Skiplist};
use crate::base::{Bytes, compare};

/// The four ways to name a place in the list. `M` is a member, borrowed or owned.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Key<M> {
    /// A score, and the member that breaks a tie: the order of the list itself.
    Entry(f64, M),
    /// Counted from 1.
    Rank(usize),
    Score(f64),
    /// This follows the order of the list only if all scores are equal.
    Member(M),
}

/// What a search does about nodes that equal its key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// It ends on the last node before them.
    Before,
    /// It ends as soon as it reaches one, on whatever level.
    On,
    /// It passes them, and ends on the last.
    After,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Target<M> {
    pub key: Key<M>,
    pub stop: Stop,
}

impl<M> Target<M> {
    pub fn before(key: Key<M>) -> Self {
        Self { key, stop: Stop::Before }
    }

    pub fn on(key: Key<M>) -> Self {
        Self { key, stop: Stop::On }
    }

    pub fn after(key: Key<M>) -> Self {
        Self { key, stop: Stop::After }
    }
}

impl Node {
    /// What to search for to find this very node.
    #[inline]
    pub fn key(&self) -> Key<&[u8]> {
        Key::Entry(self.score, &self.member)
    }
}

impl Key<&[u8]> {
    /// Whether the node at `rank` is before this key, at it, or past it.
    #[inline(always)]
    pub(super) fn locate(self, node: &Node, rank: usize) -> Ordering {
        // Scores are never NaN, and 0 ties with -0.
        let by_score = |score| node.score.partial_cmp(&score).unwrap_or(Ordering::Equal);
        match self {
            Self::Entry(score, member) => by_score(score).then_with(|| compare(&node.member, member)),
            Self::Rank(wanted) => rank.cmp(&wanted),
            Self::Score(score) => by_score(score),
            Self::Member(member) => compare(&node.member, member),
        }
    }

    fn owned(self) -> Key<Bytes> {
        match self {
            Self::Entry(score, member) => Key::Entry(score, member.into()),
            Self::Rank(rank) => Key::Rank(rank),
            Self::Score(score) => Key::Score(score),
            Self::Member(member) => Key::Member(member.into()),
        }
    }
}

/// A link, by its level (0 is the lowest) and the ranks at its two ends (0 is the head).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hop {
    pub level: usize,
    pub from: usize,
    pub to: usize,
}

/// One search, step by step. Ranks are those that the nodes had at the time.
#[derive(Clone, Debug, PartialEq)]
pub struct Search {
    pub target: Target<Bytes>,
    /// The links that it followed, in order.
    pub hops: Vec<Hop>,
    /// The links that it found to lead too far, each of which made it drop a level.
    pub overshoots: Vec<Hop>,
    /// The number of members in the list.
    pub len: usize,
}

impl Search {
    /// The rank of the node where it ended.
    pub fn stopped_at(&self) -> usize {
        self.hops.last().map_or(0, |hop| hop.to)
    }

    /// How many nodes it looked at. It looks at none twice.
    pub fn compared(&self) -> usize {
        self.hops.len() + self.overshoots.len()
    }
}

impl Skiplist {
    /// Runs a search only to record it. A search always goes the same way, so the one that does
    /// the work need keep no notes.
    pub fn explain(&self, target: Target<&[u8]>) -> Search {
        let (mut hops, mut overshoots) = (Vec::new(), Vec::new());
        self.descend(target, |hop, followed| if followed { hops.push(hop) } else { overshoots.push(hop) });
        Search {
            target: Target { key: target.key.owned(), stop: target.stop },
            hops,
            overshoots,
            len: self.len,
        }
    }
}
