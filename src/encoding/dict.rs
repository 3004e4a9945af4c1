//! A chained hash table that grows and shrinks a little at a time.
//!
//! The number of buckets is a power of two, and an entry's bucket is the low bits of its hash.
//! Entries that share a bucket form a chain, newest first.
//!
//! Moving a million entries to a larger table at once would stall every client. So a resize only
//! makes the new table, and each later operation moves one bucket across. Until the old table is
//! empty, lookups try both and inserts go to the new one.
//!
//! The dict does not know what a key is: the caller gives a hash and recognises its own entry.
//! That lets one entry point into another structure, as a sorted set's does into its skiplist.

mod placement;

use std::ops::{Index, IndexMut};

use rand::RngExt;

use super::arena::{Arena, Id};
use super::pages::Pages;
use crate::base::Rng;

const MIN_BUCKETS: usize = 4;
/// The table shrinks when no more than one bucket in this many would be used.
const SPARSE_RATIO: usize = 8;
/// One step of a rehash gives up after this many empty buckets, so that it stays short.
const EMPTY_BUCKETS_PER_STEP: usize = 10;
/// A rehash has the processor fetch the entry that it will move this many buckets later.
const BUCKETS_AHEAD: usize = 4;
/// A random entry is picked from a run of this many, lest long chains be picked too seldom.
const FAIR_SAMPLE: usize = 15;
/// The sizes of Redis's own structs.
const DICT_BYTES: usize = 56;
const ENTRY_BYTES: usize = 24;

#[derive(Clone, Debug, Default)]
struct Node<T> {
    entry: T,
    hash: u32,
    next: Option<Id>,
}

/// The first node of each bucket's chain.
type Table = Pages<Option<Id>>;

#[derive(Clone, Debug, Default)]
pub struct Dict<T> {
    nodes: Arena<Node<T>>,
    table: Table,
    /// The table being emptied. It has no buckets unless a rehash is under way.
    old_table: Table,
    /// The buckets of the old table before this one have been moved.
    moved: usize,
    seed: u64,
}

/// One call of a scan: the cursor that it was given, and the one that it returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sweep {
    pub from: u64,
    pub to: u64,
}

impl Sweep {
    /// Whether it visited this bucket of a table of `buckets`. See [`Dict::scan`] for the order.
    pub fn visited(self, bucket: usize, buckets: usize) -> bool {
        let place = (bucket as u64).reverse_bits();
        (self.from & (buckets as u64 - 1)).reverse_bits() <= place
            && (self.to == 0 || place < self.to.reverse_bits())
    }
}

/// An entry that carries its own key.
pub trait Keyed {
    fn key(&self) -> &[u8];
}

impl<T: Clone + Default> Dict<T> {
    pub fn new(seed: u64) -> Self {
        Self { seed, ..Self::default() }
    }

    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    pub fn is_empty(&self) -> bool {
        self.nodes.is_empty()
    }

    #[inline]
    pub fn hash(&self, key: &[u8]) -> u32 {
        xxhash_rust::xxh3::xxh3_64_with_seed(key, self.seed) as u32
    }

    pub fn hash_of(&self, id: Id) -> u32 {
        self.nodes[id].hash
    }

    /// Looks without moving anything. A command calls [`Self::step_rehash`] first.
    #[inline]
    pub fn find(&self, hash: u32, mut is_wanted: impl FnMut(&T) -> bool) -> Option<Id> {
        let is_unmoved = self.is_rehashing() && bucket_in(&self.old_table, hash) >= self.moved;
        if is_unmoved && let Some(id) = self.find_in(&self.old_table, hash, &mut is_wanted) {
            return Some(id);
        }
        if self.table.is_empty() { None } else { self.find_in(&self.table, hash, &mut is_wanted) }
    }

    #[inline(always)]
    fn find_in(&self, table: &Table, hash: u32, is_wanted: &mut impl FnMut(&T) -> bool) -> Option<Id> {
        let mut link = table[bucket_in(table, hash)];
        while let Some(id) = link {
            let node = &self.nodes[id];
            if node.hash == hash && is_wanted(&node.entry) {
                return Some(id);
            }
            link = node.next;
        }
        None
    }

    /// Adds an entry that the caller knows to be absent.
    pub fn insert(&mut self, hash: u32, entry: T) -> Id {
        if self.is_full() {
            self.resize(self.len() + 1);
        }
        self.insert_without_growing(hash, entry)
    }

    /// For a caller that cannot afford a larger table. There must be a table already.
    pub fn insert_without_growing(&mut self, hash: u32, entry: T) -> Id {
        let id = self.nodes.insert(Node { entry, hash, next: None });
        self.link(id);
        id
    }

    /// Whether the next insert starts a resize: there are as many entries as buckets.
    pub fn is_full(&self) -> bool {
        self.len() >= self.table.len() && !self.is_rehashing()
    }

    /// Makes room for `entries` in all, so that adding them needs no further resize.
    pub fn reserve(&mut self, entries: usize) {
        if entries > self.table.len() && !self.is_rehashing() {
            self.resize(entries);
        }
    }

    pub fn remove(&mut self, id: Id) -> T {
        let Node { entry, hash, next } = self.nodes.remove(id);
        for table in [&mut self.old_table, &mut self.table].into_iter().filter(|table| !table.is_empty()) {
            let bucket = bucket_in(table, hash);
            if table[bucket] == Some(id) {
                table[bucket] = next;
                break;
            }
            let previous = chain(&self.nodes, table[bucket]).find(|node| self.nodes[*node].next == Some(id));
            if let Some(previous) = previous {
                self.nodes[previous].next = next;
                break;
            }
        }
        self.shrink_if_sparse();
        entry
    }

    pub fn shrink_if_sparse(&mut self) {
        if self.is_sparse() {
            self.resize(self.len());
        }
    }

    /// Whether the table is due to shrink.
    pub fn is_sparse(&self) -> bool {
        self.table.len() > MIN_BUCKETS
            && self.len() * SPARSE_RATIO <= self.table.len()
            && !self.is_rehashing()
    }

    fn resize(&mut self, entries: usize) {
        let new_table = Table::blank(entries.next_power_of_two().max(MIN_BUCKETS));
        let old_table = std::mem::replace(&mut self.table, new_table);
        if !self.is_empty() {
            self.old_table = old_table;
        }
    }

    /// Puts a node at the head of its chain, and returns the node that followed it before.
    fn link(&mut self, id: Id) -> Option<Id> {
        let node = &mut self.nodes[id];
        let bucket = bucket_in(&self.table, node.hash);
        std::mem::replace(&mut node.next, self.table[bucket].replace(id))
    }

    #[inline]
    pub fn is_rehashing(&self) -> bool {
        !self.old_table.is_empty()
    }

    /// Moves one bucket to the new table, if a rehash is under way.
    #[inline]
    pub fn step_rehash(&mut self) {
        if self.is_rehashing() {
            self.move_one_bucket();
        }
    }

    fn move_one_bucket(&mut self) {
        for _ in 0..EMPTY_BUCKETS_PER_STEP {
            let bucket = self.moved;
            self.moved += 1;
            let mut link = self.old_table[bucket];
            let was_empty = link.is_none();
            if bucket + BUCKETS_AHEAD < self.old_table.len() {
                self.prefetch_node(self.old_table[bucket + BUCKETS_AHEAD]);
            }
            while let Some(id) = link {
                link = self.link(id);
            }
            if self.moved == self.old_table.len() {
                (self.old_table, self.moved) = (Table::default(), 0);
                return;
            }
            if !was_empty {
                self.old_table[bucket] = None;
                return;
            }
        }
    }

    /// Every entry, bucket by bucket.
    pub fn iter(&self) -> impl Iterator<Item = (Id, &T)> {
        let old = (self.moved..self.old_table.len()).flat_map(|bucket| self.old_chain(bucket));
        old.chain((0..self.table.len()).flat_map(|bucket| self.chain(bucket))).map(|id| (id, &self[id]))
    }

    /// Visits the bucket that `cursor` names and returns the next cursor, 0 after the last.
    ///
    /// The cursor counts with its bits reversed: 0, 4, 2, 6, 1, 5, 3, 7 for eight buckets. When the
    /// table doubles, bucket 2 splits into 2 and 10, which that order puts side by side. So what has
    /// been visited stays visited across a resize, and no entry is missed.
    pub fn scan(&self, mut cursor: u64, mut visit: impl FnMut(Id)) -> u64 {
        if self.is_empty() {
            return 0;
        }
        let mut visit_bucket = |table: &Table, cursor: u64| {
            chain(&self.nodes, table[bucket_in(table, cursor as u32)]).for_each(&mut visit);
            let unused_bits = !(table.len() as u64 - 1);
            (cursor | unused_bits).reverse_bits().wrapping_add(1).reverse_bits()
        };
        if !self.is_rehashing() {
            return visit_bucket(&self.table, cursor);
        }
        let mut tables = [&self.old_table, &self.table];
        tables.sort_by_key(|table| table.len());
        let [small, large] = tables;
        visit_bucket(small, cursor);
        // Then every bucket of the large table that the small one's bucket splits into.
        loop {
            cursor = visit_bucket(large, cursor);
            if cursor & (large.len() - small.len()) as u64 == 0 {
                return cursor;
            }
        }
    }

    /// Up to `count` entries from neighbouring buckets at a random place: quick rather than fair.
    /// It may find fewer, or meet an entry twice.
    pub fn sample(&self, count: usize, rng: &mut Rng, mut visit: impl FnMut(Id)) {
        let count = count.min(self.len());
        if count == 0 {
            return;
        }
        let buckets = self.table.len().max(self.old_table.len());
        let mut bucket = rng.random_range(0..buckets);
        let (mut found, mut empty_run) = (0, 0);
        for _ in 0..count * 10 {
            let found_before = found;
            for id in self.old_chain(bucket).chain(self.chain(bucket)) {
                visit(id);
                found += 1;
                if found == count {
                    return;
                }
            }
            empty_run = if found == found_before { empty_run + 1 } else { 0 };
            if empty_run >= 5 && empty_run > count {
                (bucket, empty_run) = (rng.random_range(0..buckets), 0);
            } else {
                bucket = (bucket + 1) % buckets;
            }
        }
    }

    pub fn random(&self, rng: &mut Rng) -> Option<Id> {
        let (mut run, mut len) = ([Id::default(); FAIR_SAMPLE], 0);
        while len == 0 && !self.is_empty() {
            self.sample(FAIR_SAMPLE, rng, |id| {
                run[len] = id;
                len += 1;
            });
        }
        (len > 0).then(|| run[rng.random_range(0..len)])
    }

    /// The number of buckets in the table that takes inserts.
    pub fn buckets(&self) -> usize {
        self.table.len()
    }

    /// The number of buckets in the table being emptied, or 0.
    pub fn old_buckets(&self) -> usize {
        self.old_table.len()
    }

    /// How many of the old buckets have been moved.
    pub fn moved_buckets(&self) -> usize {
        self.moved
    }

    /// What Redis's tables take: a pointer for each bucket.
    pub fn table_bytes(&self) -> usize {
        8 * (self.table.len() + self.old_table.len())
    }

    /// What MEMORY USAGE counts for a dict, apart from what its entries point to.
    pub fn memory_usage(&self) -> usize {
        DICT_BYTES + self.table_bytes() + ENTRY_BYTES * self.len()
    }

    pub fn chain(&self, bucket: usize) -> impl Iterator<Item = Id> {
        chain(&self.nodes, (bucket < self.table.len()).then(|| self.table[bucket]).flatten())
    }

    pub fn old_chain(&self, bucket: usize) -> impl Iterator<Item = Id> {
        chain(&self.nodes, (bucket < self.old_table.len()).then(|| self.old_table[bucket]).flatten())
    }
}

impl<T: Clone + Default + Keyed> Dict<T> {
    /// Looks without moving anything.
    pub fn peek(&self, key: &[u8]) -> Option<Id> {
        self.find(self.hash(key), |entry| entry.key() == key)
    }

    /// Looks as a command does, paying one step of any rehash.
    pub fn lookup(&mut self, key: &[u8]) -> Option<Id> {
        self.step_rehash();
        self.peek(key)
    }

    /// Adds an entry that the caller knows to be absent.
    pub fn add(&mut self, entry: T) -> Id {
        self.insert(self.hash(entry.key()), entry)
    }
}

impl Keyed for crate::base::Bytes {
    fn key(&self) -> &[u8] {
        self
    }
}

#[inline]
fn bucket_in(table: &Table, hash: u32) -> usize {
    hash as usize & (table.len() - 1)
}

fn chain<T: Clone + Default>(nodes: &Arena<Node<T>>, first: Option<Id>) -> impl Iterator<Item = Id> {
    std::iter::successors(first, |id| nodes[*id].next)
}

impl<T: Clone + Default> Index<Id> for Dict<T> {
    type Output = T;

    #[inline]
    fn index(&self, id: Id) -> &T {
        &self.nodes[id].entry
    }
}

impl<T: Clone + Default> IndexMut<Id> for Dict<T> {
    #[inline]
    fn index_mut(&mut self, id: Id) -> &mut T {
        &mut self.nodes[id].entry
    }
}

#[cfg(test)]
mod tests;
