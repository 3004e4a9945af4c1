//! A map in the order of stream IDs.
//!
//! Redis uses a radix tree over the 16 bytes of each ID. The lab uses a B-tree whose clones share
//! their nodes, and works out what the radix tree would look like: its shape depends only on how
//! many leading bytes each key shares with the one before it.

use std::ops::{Bound, RangeBounds};

use imbl::OrdMap;

use super::StreamId;
use crate::encoding::jemalloc;

const KEY_BYTES: usize = 16;
/// The sizes of the parts of Redis's tree.
pub const EMPTY_TREE_BYTES: usize = 40;
const NODE_HEADER_BYTES: usize = 4;
const LEAF_BYTES: usize = 16;
/// A byte and a pointer in a node that branches, and a share of that node's slack.
const BRANCH_BYTES: usize = 10;

#[derive(Clone, Debug)]
pub struct IdMap<V> {
    map: OrdMap<StreamId, V>,
    /// The sum of [`path_bytes`] over all keys.
    path_bytes: usize,
}

impl<V> Default for IdMap<V> {
    fn default() -> Self {
        Self { map: OrdMap::new(), path_bytes: 0 }
    }
}

impl<V: Clone> IdMap<V> {
    pub fn len(&self) -> usize {
        self.map.len()
    }

    pub fn get(&self, id: StreamId) -> Option<&V> {
        self.map.get(&id)
    }

    pub fn get_mut(&mut self, id: StreamId) -> Option<&mut V> {
        self.map.get_mut(&id)
    }

    pub fn last(&self) -> Option<&V> {
        self.map.get_max().map(|(_, value)| value)
    }

    pub fn at_or_before(&self, id: StreamId) -> Option<StreamId> {
        self.map.get_prev(&id).map(|(id, _)| *id)
    }

    pub fn at_or_after(&self, id: StreamId) -> Option<(StreamId, &V)> {
        self.map.get_next(&id).map(|(id, value)| (*id, value))
    }

    pub fn range(&self, ids: impl RangeBounds<StreamId>) -> impl DoubleEndedIterator<Item = (StreamId, &V)> {
        let ids: (Bound<StreamId>, _) = (ids.start_bound().cloned(), ids.end_bound().cloned());
        self.map.range(ids).map(|(id, value)| (*id, value))
    }

    pub fn insert(&mut self, id: StreamId, value: V) -> Option<V> {
        let old = self.map.insert(id, value);
        if old.is_none() {
            self.path_bytes += self.cost_among_neighbours(id);
        }
        old
    }

    pub fn remove(&mut self, id: StreamId) -> Option<V> {
        let old = self.map.remove(&id)?;
        self.path_bytes -= self.cost_among_neighbours(id);
        Some(old)
    }

    /// About what the radix tree would take, without the values.
    pub fn tree_bytes(&self) -> usize {
        EMPTY_TREE_BYTES + self.path_bytes
    }

    /// How many nodes the radix tree would have: a leaf for each key, a node wherever keys part,
    /// and one for each run of bytes between those.
    pub fn tree_nodes(&self) -> usize {
        let keys: Vec<_> = self.map.keys().copied().collect();
        if keys.is_empty() { 1 } else { nodes_below(&keys, 0) }
    }

    fn cost_among_neighbours(&self, id: StreamId) -> usize {
        let before = id.previous().and_then(|id| self.at_or_before(id));
        let after = id.next().and_then(|id| self.at_or_after(id));
        let (with, without) =
            after.map_or((0, 0), |(after, _)| (path_bytes(Some(id), after), path_bytes(before, after)));
        path_bytes(before, id) + with - without
    }
}

fn shared_bytes(a: StreamId, b: StreamId) -> usize {
    (u128::from(a) ^ u128::from(b)).leading_zeros() as usize / 8
}

/// What a key adds to the tree: a branch off the key before it, the rest of its bytes, and a leaf.
fn path_bytes(before: Option<StreamId>, id: StreamId) -> usize {
    let run = |len: usize| jemalloc::size_class((NODE_HEADER_BYTES + len).next_multiple_of(8) + 8);
    match before.map(|before| KEY_BYTES - 1 - shared_bytes(before, id)) {
        // The first key's run takes the place of the empty root.
        None => run(KEY_BYTES) + LEAF_BYTES - 8,
        Some(0) => BRANCH_BYTES + LEAF_BYTES,
        Some(rest) => BRANCH_BYTES + run(rest) + LEAF_BYTES,
    }
}

/// The nodes for sorted keys that agree in their first `depth` bytes.
fn nodes_below(keys: &[StreamId], depth: usize) -> usize {
    let shared = shared_bytes(keys[0], keys[keys.len() - 1]);
    let own = 1 + usize::from(shared > depth);
    if keys.len() == 1 {
        return own;
    }
    let branches = keys.chunk_by(|a, b| shared_bytes(*a, *b) > shared);
    own + branches.map(|branch| nodes_below(branch, shared + 1)).sum::<usize>()
}
