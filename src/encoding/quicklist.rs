//! A long list, as a chain of short packed sequences.
//!
//! A linked list spends two pointers on each element; one packed sequence moves all of its bytes
//! on each change. A quicklist sits between the two: its nodes hold a few kilobytes each. A push
//! fills the end node and then starts another. An insert into a full node splits it, and merges the
//! pieces with their neighbours where they fit. An element too large for any node gets a "plain"
//! node to itself.
//!
//! Redis links the nodes both ways and can compress the inner ones. Here they stand in a deque,
//! each shared with snapshots until it is written to, and none is compressed.
//!
//! In Redis 6.2 the nodes are ziplists, and none is plain.

use std::collections::VecDeque;
use std::ops::Range;

use triomphe::Arc;

use super::packed::{Element, Packed, Packing};

/// However many elements a node may have, it takes no more once it is this large.
const SAFETY_BYTES: usize = 8192;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    Head,
    Tail,
}

/// How much one node may hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fill {
    Bytes(usize),
    Elements(usize),
}

impl Fill {
    /// Reads `list-max-listpack-size`: a count, or -1 to -5 for 4 to 64 KiB.
    #[inline]
    pub fn from_setting(setting: i64) -> Self {
        match setting {
            ..0 => Self::Bytes(2048 << setting.unsigned_abs().min(5)),
            _ => Self::Elements(setting.max(1) as usize),
        }
    }

    #[inline]
    pub fn max_bytes(self) -> usize {
        if let Self::Bytes(bytes) = self { bytes } else { SAFETY_BYTES }
    }

    #[inline]
    pub fn allows(self, bytes: usize, elements: usize) -> bool {
        bytes <= self.max_bytes() && !matches!(self, Self::Elements(most) if elements > most)
    }
}

#[derive(Clone, Debug)]
pub struct Node {
    packed: Arc<Packed>,
    plain: bool,
}

impl Node {
    pub fn packed(&self) -> &Packed {
        &self.packed
    }

    /// Whether this is one large element, which Redis stores bare, with no listpack around it.
    pub fn is_plain(&self) -> bool {
        self.plain
    }

    /// The size of what Redis's node points to.
    #[inline]
    pub fn bytes(&self) -> usize {
        let packed = self.packed();
        if self.plain {
            packed.read(packed.start()).0.with_text(<[u8]>::len)
        } else {
            packed.as_bytes().len()
        }
    }

    fn of(packed: Packed) -> Self {
        Self { packed: Arc::new(packed), plain: false }
    }
}

#[derive(Clone, Debug)]
pub struct Quicklist {
    /// None of them is empty.
    nodes: VecDeque<Node>,
    len: usize,
    bytes: usize,
    /// As it was set when the list became a quicklist.
    fill: Fill,
    /// The size from which an element gets a plain node, if the fill is not to decide that.
    pub plain_bytes: Option<usize>,
    packing: Packing,
    /// See [`Packed::take_grown`].
    grown: usize,
}

impl Quicklist {
    pub fn new(fill: Fill, packing: Packing) -> Self {
        Self { nodes: VecDeque::new(), len: 0, bytes: 0, fill, plain_bytes: None, packing, grown: 0 }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The sizes of all nodes together.
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    pub fn fill(&self) -> Fill {
        self.fill
    }

    pub fn packing(&self) -> Packing {
        self.packing
    }

    #[inline]
    pub fn take_grown(&mut self) -> usize {
        std::mem::take(&mut self.grown)
    }

    pub fn nodes(&self) -> &VecDeque<Node> {
        &self.nodes
    }

    /// The node that holds element `index`, and the element's index within it.
    /// Whole nodes are skipped by their counts, from the nearer end.
    #[inline]
    pub fn locate(&self, index: usize) -> (usize, usize) {
        let len_of = |node: usize| self.nodes[node].packed.len();
        if index < self.len / 2 {
            let (mut node, mut start) = (0, 0);
            while index >= start + len_of(node) {
                (node, start) = (node + 1, start + len_of(node));
            }
            (node, index - start)
        } else {
            let (mut node, mut start) = (self.nodes.len(), self.len);
            while index < start {
                (node, start) = (node - 1, start - len_of(node - 1));
            }
            (node, index - start)
        }
    }

    /// Adds a whole packed sequence as the last node, whatever its size.
    pub fn push_node(&mut self, packed: Packed) {
        self.add_node(self.nodes.len(), Node::of(packed));
    }

    /// Adds an element as the last node, a plain one, whatever its size.
    pub fn push_plain_node(&mut self, text: &[u8]) {
        self.add_node(
            self.nodes.len(),
            Node { plain: self.packing == Packing::Listpack, ..self.node_for(text) },
        );
    }

    #[inline]
    pub fn push(&mut self, end: End, text: &[u8]) {
        let last = self.nodes.len().wrapping_sub(1);
        match end {
            End::Head if self.has_room(0, text) => self.put(0, 0, text),
            End::Tail if self.has_room(last, text) => self.put(last, self.nodes[last].packed.len(), text),
            End::Head => self.add_node(0, self.node_for(text)),
            End::Tail => self.add_node(self.nodes.len(), self.node_for(text)),
        }
    }

    /// Inserts next to element `pivot`, on the side toward `side`.
    pub fn insert(&mut self, pivot: usize, side: End, text: &[u8]) {
        let (node, offset) = self.locate(pivot);
        self.insert_in(node, offset + usize::from(side == End::Tail), side, text);
    }

    fn insert_in(&mut self, node: usize, offset: usize, side: End, text: &[u8]) {
        let (previous, next) = (node.wrapping_sub(1), node + 1);
        let (at_start, at_end) = (offset == 0, offset == self.nodes[node].packed.len());
        if self.has_room(node, text) {
            self.put(node, offset, text);
        } else if self.packing == Packing::Ziplist && (at_end || (at_start && node == 0)) {
            // Redis 6.2 takes these for the middle, and splits off an empty piece.
            self.add_node(if at_end { next } else { node }, self.node_for(text));
            self.merge_around(if at_end { node } else { next });
        } else if at_end && self.has_room(next, text) {
            self.put(next, 0, text);
        } else if at_start && self.has_room(previous, text) {
            self.put(previous, self.nodes[previous].packed.len(), text);
        } else if at_start || at_end {
            self.add_node(if at_start { node } else { next }, self.node_for(text));
        } else {
            self.split(node, offset);
            // The element joins the piece that the pivot is not in.
            if self.is_large(text) {
                self.add_node(next, self.node_for(text));
            } else if side == End::Tail {
                self.put(next, 0, text);
                self.merge_around(node);
            } else {
                self.put(node, offset, text);
                self.merge_around(next);
            }
        }
    }

    /// An ordinary element is replaced where it is, even if its node then exceeds the fill.
    pub fn replace(&mut self, index: usize, text: &[u8]) {
        let (node, offset) = self.locate(index);
        if self.nodes[node].plain {
            self.insert_in(node, 1, End::Tail, text);
            self.remove_node(node);
        } else if !self.is_large(text) {
            self.edit(node, |packed| packed.splice(packed.seek(offset), 1, &[Element::of(text)]));
        } else {
            if offset + 1 < self.nodes[node].packed.len() {
                self.split(node, offset + 1);
            }
            self.add_node(node + 1, self.node_for(text));
            if self.remove_in(node, offset, 1) {
                self.merge_around(node + 1);
            }
        }
    }

    /// Removing never merges nodes: one goes only with its last element.
    #[inline]
    pub fn remove(&mut self, range: Range<usize>) {
        let mut left = range.len();
        let (mut node, mut offset) = if left == 0 { (0, 0) } else { self.locate(range.start) };
        // The nodes that go whole are neighbours, so the deque closes the gap only once.
        let mut emptied = 0..0;
        while left > 0 {
            let count = left.min(self.nodes[node].packed.len() - offset);
            if count < self.nodes[node].packed.len() {
                self.remove_in(node, offset, count);
            } else {
                self.uncount(node);
                emptied = node - emptied.len()..node + 1;
            }
            (node, left, offset) = (node + 1, left - count, 0);
        }
        if !emptied.is_empty() {
            self.nodes.drain(emptied);
        }
    }

    /// Removes the elements at these indexes, which must ascend.
    pub fn remove_each(&mut self, mut indexes: &[usize]) {
        let mut start = 0;
        for node in 0..self.nodes.len() {
            let end = start + self.nodes[node].packed.len();
            let (here, later) = indexes.split_at(indexes.partition_point(|index| *index < end));
            if here.len() == end - start {
                self.uncount(node);
                self.nodes[node] = Node::of(Packed::default());
            } else if !here.is_empty() {
                self.edit(node, |packed| *packed = packed.without(here.iter().map(|index| index - start)));
            }
            (indexes, start) = (later, end);
        }
        self.nodes.retain(|node| !node.packed.is_empty());
    }

    #[inline]
    fn is_large(&self, text: &[u8]) -> bool {
        self.packing == Packing::Listpack
            && self.plain_bytes.map_or(text.len() > self.fill.max_bytes(), |least| text.len() >= least)
    }

    /// False too if there is no such node.
    #[inline]
    fn has_room(&self, node: usize, text: &[u8]) -> bool {
        self.nodes.get(node).is_some_and(|node| {
            !node.plain
                && !self.is_large(text)
                && self.fill.allows(node.bytes() + text.len() + self.overhead(text), node.packed.len() + 1)
        })
    }

    /// What Redis assumes that an entry will take beyond its text.
    #[inline]
    fn overhead(&self, text: &[u8]) -> usize {
        match (self.packing, text.len()) {
            (Packing::Listpack, _) => 8,
            (Packing::Ziplist, ..64) => 2,
            (Packing::Ziplist, 64..254) => 3,
            (Packing::Ziplist, 254..16_384) => 7,
            (Packing::Ziplist, _) => 10,
        }
    }

    fn node_for(&self, text: &[u8]) -> Node {
        Node { plain: self.is_large(text), ..Node::of(Packed::of(self.packing, [Element::of(text)])) }
    }

    #[inline]
    fn put(&mut self, node: usize, offset: usize, text: &[u8]) {
        self.edit(node, |packed| packed.splice(packed.seek(offset), 0, &[Element::of(text)]));
    }

    /// Returns whether the node is still there.
    #[inline]
    fn remove_in(&mut self, node: usize, offset: usize, count: usize) -> bool {
        let stays = count < self.nodes[node].packed.len();
        if stays {
            self.edit(node, |packed| packed.splice(packed.seek(offset), count, &[]));
        } else {
            self.remove_node(node);
        }
        stays
    }

    /// Moves the elements from `offset` on to a new node.
    fn split(&mut self, node: usize, offset: usize) {
        let mut rest = self.nodes[node].packed().clone();
        rest.splice(rest.start(), offset, &[]);
        self.remove_in(node, offset, rest.len());
        self.add_node(node + 1, Node::of(rest));
    }

    /// Tries the pair before `centre`, the pair after it, then `centre` with each neighbour.
    fn merge_around(&mut self, mut centre: usize) {
        centre -= usize::from(centre >= 2 && self.merge_with_next(centre - 2));
        self.merge_with_next(centre + 1);
        centre -= usize::from(centre >= 1 && self.merge_with_next(centre - 1));
        self.merge_with_next(centre);
    }

    fn merge_with_next(&mut self, node: usize) -> bool {
        let (Some(first), Some(second)) = (self.nodes.get(node), self.nodes.get(node + 1)) else {
            return false;
        };
        let bytes =
            first.packed.as_bytes().len() + second.packed.end().offset() - second.packed.start().offset();
        let fits = !first.plain
            && !second.plain
            && self.fill.allows(bytes, first.packed.len() + second.packed.len());
        if fits {
            let second = second.packed.clone();
            self.remove_node(node + 1);
            self.edit(node, |packed| second.iter().for_each(|element| packed.push(element)));
        }
        fits
    }

    // Every change goes through one of the next three, which keep the totals right.

    #[inline]
    fn edit(&mut self, node: usize, change: impl FnOnce(&mut Packed)) {
        let packed = Arc::make_mut(&mut self.nodes[node].packed);
        let (len, bytes) = (self.len - packed.len(), self.bytes - packed.as_bytes().len());
        change(packed);
        self.grown = self.grown.max(packed.take_grown());
        (self.len, self.bytes) = (len + packed.len(), bytes + packed.as_bytes().len());
    }

    fn add_node(&mut self, at: usize, node: Node) {
        self.len += node.packed.len();
        self.bytes += node.bytes();
        self.nodes.insert(at, node);
    }

    fn remove_node(&mut self, node: usize) {
        self.uncount(node);
        self.nodes.remove(node);
    }

    fn uncount(&mut self, node: usize) {
        self.len -= self.nodes[node].packed.len();
        self.bytes -= self.nodes[node].bytes();
    }
}
