//! A large sorted set: a skiplist for order, and a dict for membership.
//!
//! The skiplist is ordered by score, so it cannot find a member whose score is not known. The dict
//! can, in one step, but knows no order. Its entries are only pointers to the skiplist's nodes, so
//! each member is stored once.

use std::ops::Range;

use super::{Edge, End, Entry, Interval};
use crate::base::Meter;
use crate::encoding::arena::Id;
use crate::encoding::dict::Dict;
use crate::encoding::skiplist::{self, Key, Node, Skiplist, Target};
use crate::value::{Env, ValueEvent};

/// What Redis's set, dict, list and head node take before there are any members.
const EMPTY_BYTES: usize = 752;
/// What MEMORY USAGE counts for each entry of the dict.
const DICT_ENTRY_BYTES: usize = 24;

/// Why a skiplist was searched.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// For a member's rank.
    Rank,
    /// For one end of a range.
    Range(End),
    /// For the place of a new node, which has drawn this height. It goes just after where the
    /// search stopped.
    Insert { height: usize },
    /// For the links into the node just after where the search stopped.
    Delete { height: usize },
    /// For the new place of a node whose score has changed. The search is recorded after the move,
    /// so the node is just after where it stopped.
    Move,
}

#[derive(Clone, Debug)]
pub struct Indexed {
    list: Skiplist,
    dict: Dict<Id>,
    node_bytes: usize,
}

#[inline]
pub(super) fn entry(node: &Node) -> Entry {
    (node.member.clone(), node.score)
}

impl Indexed {
    /// The members must be distinct.
    pub(super) fn from_entries(room: usize, entries: impl IntoIterator<Item = Entry>, env: &mut Env) -> Self {
        let mut indexed = Self { list: Skiplist::default(), dict: Dict::new(env.hash_seed), node_bytes: 0 };
        indexed.dict.reserve(room);
        for entry in entries {
            indexed.dict.step_rehash();
            indexed.add(indexed.dict.hash(&entry.0), entry, skiplist::random_height(env.rng), env.meter);
        }
        indexed
    }

    pub fn skiplist(&self) -> &Skiplist {
        &self.list
    }

    /// Each entry is the id of a node in the skiplist.
    pub fn dict(&self) -> &Dict<Id> {
        &self.dict
    }

    /// The member that an entry of the dict points to.
    pub fn entry(&self, dict_entry: Id) -> Entry {
        entry(&self.list[self.dict[dict_entry]])
    }

    pub(super) fn memory_usage(&self) -> usize {
        EMPTY_BYTES + self.node_bytes + self.dict.table_bytes() + DICT_ENTRY_BYTES * self.dict.len()
    }

    #[inline]
    fn find(&self, hash: u32, member: &[u8]) -> Option<Id> {
        self.dict.find(hash, |node| *self.list[*node].member == *member)
    }

    /// The member's hash and its entry in the dict, for one step of any rehash.
    #[inline]
    fn lookup(&mut self, member: &[u8], meter: &Meter) -> (u32, Option<Id>) {
        meter.elements(1);
        self.dict.step_rehash();
        let hash = self.dict.hash(member);
        (hash, self.find(hash, member))
    }

    pub(super) fn peek(&self, member: &[u8]) -> Option<f64> {
        self.find(self.dict.hash(member), member).map(|found| self.list[self.dict[found]].score)
    }

    pub(super) fn score(&mut self, member: &[u8], meter: &Meter) -> Option<f64> {
        self.lookup(member, meter).1.map(|found| self.list[self.dict[found]].score)
    }

    /// The dict gives the score, and with that the skiplist can search.
    pub(super) fn rank(&mut self, member: &[u8], env: &mut Env) -> Option<(usize, f64)> {
        let score = self.score(member, env.meter)?;
        let target = Target::on(Key::Entry(score, member));
        self.report(Purpose::Rank, target, env);
        Some((self.list.find(target, env.meter).rank as usize - 1, score))
    }

    #[inline]
    pub(super) fn update(
        &mut self,
        member: &[u8],
        decide: impl FnOnce(Option<f64>) -> Option<f64>,
        env: &mut Env,
    ) -> (Option<f64>, Option<f64>) {
        let (hash, found) = self.lookup(member, env.meter);
        let node = found.map(|found| self.dict[found]);
        let old = node.map(|node| self.list[node].score);
        let new = decide(old);
        if let Some(score) = new.filter(|_| new != old) {
            let place = Target::before(Key::Entry(score, member));
            if let Some(node) = node {
                let moves = env.trace.is_listening() && !self.list.keeps_its_place(node, score);
                self.list.rescore(node, score, env.meter);
                if moves {
                    self.report(Purpose::Move, place, env);
                }
            } else {
                let height = skiplist::random_height(env.rng);
                self.report(Purpose::Insert { height }, place, env);
                self.add(hash, (member.into(), score), height, env.meter);
            }
        }
        (old, new)
    }

    fn add(&mut self, hash: u32, (member, score): Entry, height: usize, meter: &Meter) {
        let node = self.list.insert(score, member, height, meter);
        self.node_bytes += self.list[node].memory_usage();
        self.dict.insert(hash, node);
    }

    pub(super) fn remove(&mut self, member: &[u8], env: &mut Env) -> bool {
        let Some(found) = self.lookup(member, env.meter).1 else { return false };
        let node = self.dict.remove(found);
        let height = self.list[node].height();
        self.report(Purpose::Delete { height }, Target::before(self.list[node].key()), env);
        self.node_bytes -= self.list.remove(node, env.meter).memory_usage();
        true
    }

    pub(super) fn drain(&mut self, indexes: Range<usize>, meter: &Meter, mut removed: impl FnMut(Entry)) {
        let Self { list, dict, node_bytes } = self;
        list.remove_run(indexes.start, indexes.len(), meter, |id, node| {
            dict.step_rehash();
            let found = dict.find(dict.hash(&node.member), |pointer| *pointer == id);
            dict.remove(found.expect("the dict points to every node"));
            *node_bytes -= node.memory_usage();
            removed((node.member, node.score));
        });
    }

    /// Only the searches for the `shown` ends are reported and counted. To read a range, Redis
    /// searches for the near end and meets the far one by walking.
    pub(super) fn select(&self, interval: &Interval, shown: &[End], env: &mut Env) -> Range<usize> {
        let (low, high) = match interval {
            Interval::Indexes(indexes) => {
                for end in shown.iter().filter(|_| !indexes.is_empty()) {
                    let rank = if *end == End::Low { indexes.start + 1 } else { indexes.end };
                    // Either end of the list is a pointer away.
                    if rank != 1 && rank != self.list.len() {
                        self.search(*end, Target::on(Key::Rank(rank)), env);
                    }
                }
                return indexes.clone();
            }
            Interval::Scores(low, high) => (self.target(*low, Key::Score), self.target(*high, Key::Score)),
            Interval::Members(low, high) => (self.target(*low, Key::Member), self.target(*high, Key::Member)),
        };
        let [start, end] = [(End::Low, low), (End::High, high)].map(|(end, target)| {
            if shown.contains(&end) {
                self.search(end, target, env)
            } else {
                self.list.find(target, &Meter::default()).rank as usize
            }
        });
        start..end.max(start)
    }

    /// The search that ends on the last node below `edge`.
    fn target<'a, T>(&self, edge: Edge<T>, key: fn(T) -> Key<&'a [u8]>) -> Target<&'a [u8]> {
        match edge {
            Edge::Start => Target::before(Key::Rank(1)),
            Edge::Before(value) => Target::before(key(value)),
            Edge::After(value) => Target::after(key(value)),
            Edge::Finish => Target::on(Key::Rank(self.list.len())),
        }
    }

    fn search(&self, end: End, target: Target<&[u8]>, env: &mut Env) -> usize {
        self.report(Purpose::Range(end), target, env);
        self.list.find(target, env.meter).rank as usize
    }

    #[inline]
    fn report(&self, purpose: Purpose, target: Target<&[u8]>, env: &mut Env) {
        env.trace.note(|| ValueEvent::Searched { purpose, search: self.list.explain(target).into() });
    }
}
