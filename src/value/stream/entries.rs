//! The entries of a stream, in nodes, and the counters that outlive them.

use triomphe::Arc;

use super::id_map::IdMap;
use super::{Entry, Node, StreamEvent, StreamId};
use crate::limits;
use crate::value::{Cause, Env, Limit, Thresholds};

/// What a stream remembers of entries that may be gone. XSETID sets these.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct History {
    pub last_id: StreamId,
    /// The greatest ID that was deleted by name. Trimming does not count.
    pub max_deleted_id: StreamId,
    pub entries_added: u64,
}

#[derive(Clone, Debug, Default)]
pub struct Entries {
    nodes: IdMap<Arc<Node>>,
    len: usize,
    node_bytes: usize,
    first_id: StreamId,
    history: History,
}

impl Entries {
    /// Takes the nodes of a file, if they come in order and none is later than the last ID.
    pub fn restore(nodes: impl IntoIterator<Item = Node>, history: History) -> Option<Self> {
        let (mut entries, mut newest) = (Self { history, ..Self::default() }, None);
        for node in nodes {
            if newest.replace(node.last_id()) >= Some(node.master_id()) {
                return None;
            }
            entries.insert_node(node);
        }
        entries.find_first_id();
        entries.last().is_none_or(|last| last.id <= history.last_id).then_some(entries)
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    pub fn history(&self) -> History {
        self.history
    }

    /// The ID of the first live entry, or 0-0.
    pub fn first_id(&self) -> StreamId {
        self.first_id
    }

    pub fn nodes(&self) -> impl DoubleEndedIterator<Item = &Node> {
        self.nodes_covering(StreamId::MIN, StreamId::MAX)
    }

    /// The nodes that may hold IDs from `start` to `end`.
    pub fn nodes_covering(&self, start: StreamId, end: StreamId) -> impl DoubleEndedIterator<Item = &Node> {
        let first = self.nodes.at_or_before(start).unwrap_or(start);
        self.nodes.range(first.min(end)..=end).map(|(_, node)| &**node)
    }

    pub fn node_count(&self) -> usize {
        self.nodes.len()
    }

    /// The size of the radix tree in which Redis would keep the nodes. This visits each of them.
    pub fn radix_tree_nodes(&self) -> usize {
        self.nodes.tree_nodes()
    }

    /// The live entries from `start` to `end`, oldest first.
    pub fn range(&self, start: StreamId, end: StreamId) -> impl Iterator<Item = Entry<'_>> {
        let entries = self.nodes_covering(start, end).flat_map(Node::entries);
        let entries = entries.skip_while(move |entry| entry.id < start);
        entries.take_while(move |entry| entry.id <= end).filter(|entry| !entry.is_deleted())
    }

    /// The same, newest first.
    pub fn range_rev(&self, start: StreamId, end: StreamId) -> impl Iterator<Item = Entry<'_>> {
        let entries = self.nodes_covering(start, end).flat_map(Node::entries).rev();
        let entries = entries.skip_while(move |entry| entry.id > end);
        entries.take_while(move |entry| entry.id >= start).filter(|entry| !entry.is_deleted())
    }

    /// The live entries later than `id`.
    pub fn after(&self, id: StreamId) -> impl Iterator<Item = Entry<'_>> {
        let start = id.next().filter(|start| *start <= self.history.last_id);
        start.into_iter().flat_map(|start| self.range(start, StreamId::MAX))
    }

    pub fn get(&self, id: StreamId) -> Option<Entry<'_>> {
        let node = self.nodes.get(self.nodes.at_or_before(id)?)?;
        node.entries().find(|entry| entry.id >= id).filter(|entry| entry.id == id && !entry.is_deleted())
    }

    pub fn last(&self) -> Option<Entry<'_>> {
        self.range_rev(StreamId::MIN, StreamId::MAX).next()
    }

    /// How many entries had ever been added when `id` was, if that can be told without counting.
    pub fn added_up_to(&self, id: StreamId) -> Option<u64> {
        let History { last_id, max_deleted_id, entries_added } = self.history;
        if entries_added == 0 || (self.is_empty() && id <= last_id) {
            Some(entries_added)
        } else if id != StreamId::MIN && id < max_deleted_id {
            None
        } else if id >= last_id {
            (id == last_id).then_some(entries_added)
        } else if id <= self.first_id && (max_deleted_id == StreamId::MIN || max_deleted_id < self.first_id) {
            Some(entries_added.saturating_sub(self.len as u64) + u64::from(id == self.first_id))
        } else {
            None
        }
    }

    /// Whether an entry at or after `id` was deleted, which spoils any count of entries from there.
    pub(super) fn has_gap_from(&self, id: StreamId) -> bool {
        let deleted = self.history.max_deleted_id;
        !self.is_empty() && deleted != StreamId::MIN && id <= deleted
    }

    pub(super) fn memory_usage(&self) -> usize {
        self.nodes.tree_bytes() + self.node_bytes
    }

    pub(super) fn append(&mut self, id: StreamId, fields: &[&[u8]], env: &mut Env) {
        let bytes = fields.iter().map(|text| text.len()).sum();
        env.meter.elements(fields.len());
        env.meter.bytes(bytes);
        let tail = self.nodes.last().map(|tail| (tail.master_id(), why_full(tail, bytes, env.thresholds)));
        let master_id = match tail {
            Some((master_id, None)) => master_id,
            _ => {
                self.insert_node(Node::new(id, fields));
                let cause = tail.and_then(|(_, cause)| cause);
                env.trace.note(|| StreamEvent::NodeOpened { master_id: id, cause }.into());
                id
            }
        };
        self.edit_node(master_id, |node| node.push(id, fields));
        self.history.last_id = id;
        self.history.entries_added += 1;
        if self.len == 1 {
            self.first_id = id;
        }
        env.trace.note(|| StreamEvent::Added(id).into());
    }

    /// Deletes one entry, and its node too if no other is left there.
    pub(super) fn delete(&mut self, id: StreamId, env: &mut Env) -> bool {
        env.meter.elements(1);
        let Some(master_id) = self.get(id).and(self.nodes.at_or_before(id)) else { return false };
        self.flag_deleted(master_id, &[id], env);
        if self.nodes.get(master_id).is_some_and(|node| node.live() == 0) {
            self.drop_node(master_id, env);
        }
        self.history.max_deleted_id = self.history.max_deleted_id.max(id);
        if id == self.first_id {
            self.find_first_id();
        }
        true
    }

    /// Winding the last ID back can leave deleted entries beyond it, where new ones must go.
    pub(super) fn set_history(&mut self, history: History, env: &mut Env) {
        self.history = history;
        while let Some(tail) = self.nodes.last().filter(|tail| tail.last_id() > history.last_id) {
            match tail.master_id() {
                master_id if master_id > history.last_id => self.drop_node(master_id, env),
                master_id => self.edit_node(master_id, |node| node.cut_after(history.last_id)),
            }
        }
    }

    pub(super) fn node_from(&self, id: StreamId) -> Option<&Node> {
        self.nodes.at_or_after(id).map(|(_, node)| &**node)
    }

    pub(super) fn flag_deleted(&mut self, master_id: StreamId, ids: &[StreamId], env: &mut Env) {
        self.edit_node(master_id, |node| node.flag_deleted(ids));
        ids.iter().for_each(|id| env.trace.note(|| StreamEvent::Deleted(*id).into()));
    }

    pub(super) fn drop_node(&mut self, master_id: StreamId, env: &mut Env) {
        let node = self.nodes.remove(master_id).expect("the node has just been found");
        self.len -= node.live();
        self.node_bytes -= node.bytes();
        env.trace.note(|| StreamEvent::NodeDropped { master_id, entries: node.live() }.into());
    }

    pub(super) fn find_first_id(&mut self) {
        let first = self.range(StreamId::MIN, StreamId::MAX).next().map(|entry| entry.id);
        self.first_id = first.unwrap_or_default();
    }

    fn insert_node(&mut self, node: Node) {
        self.len += node.live();
        self.node_bytes += node.bytes();
        self.nodes.insert(node.master_id(), Arc::new(node));
    }

    fn edit_node(&mut self, master_id: StreamId, edit: impl FnOnce(&mut Node)) {
        let node = Arc::make_mut(self.nodes.get_mut(master_id).expect("the node has just been found"));
        let (live, bytes) = (node.live(), node.bytes());
        edit(node);
        self.len = self.len + node.live() - live;
        self.node_bytes = self.node_bytes + node.bytes() - bytes;
    }
}

/// Why a node has no room for an entry of `bytes`. Deleted entries still take their places.
fn why_full(node: &Node, bytes: usize, thresholds: &Thresholds) -> Option<Cause> {
    // A setting of 0 means no limit.
    let or_else = |limit: Limit, most: usize| Limit {
        max: if limit.max == 0 { most } else { limit.max.min(most) },
        ..limit
    };
    let (bytes, limit) =
        (node.bytes() + bytes, or_else(thresholds.stream_node_bytes, limits::STREAM_NODE_BYTES));
    if bytes >= limit.max {
        return Some(Cause::TooLong { bytes, limit });
    }
    or_else(thresholds.stream_node_entries, usize::MAX).check_count(node.live() + node.deleted() + 1)
}
