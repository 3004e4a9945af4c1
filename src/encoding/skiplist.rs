//! A sorted linked list with express lanes.
//!
//! ```text
//! level 2   head ------------3-----------> cat
//! level 1   head -------2------> bob --1-> cat -------2------> eve
//! level 0   head --1-> ann --1-> bob --1-> cat --1-> dee --1-> eve
//! rank        0         1         2         3         4         5
//! ```
//!
//! Level 0 links every node, in order of score and then of member. Each level above links about a
//! quarter of the nodes below it. A search starts on the top level, goes forward until the next
//! node would be too far, and drops a level. That is about four steps on each of log4(N) levels.
//!
//! Nothing is ever rebalanced. A node draws its height by chance when it is made, so adding or
//! removing it touches only the links that pass its place.
//!
//! Redis adds two things to Pugh's skiplist. Each link records its *span*, the number of ranks that
//! it advances, so the spans along a search add up to the rank where it ends: dee is 3 + 1 = 4th.
//! And each node links *backward* on level 0, for reading a range in reverse.
//!
//! There is one search, `Skiplist::descend`. Every operation is that and a little relinking.

mod node;
mod search;
#[cfg(test)]
mod tests;

use std::cmp::Ordering;
use std::ops::{Index, Range};

use rand::RngExt;

pub use self::node::{Link, Node};
pub use self::search::{Hop, Key, Search, Stop, Target};
use super::arena::{Arena, Id};
use crate::base::{Bytes, Meter, Rng};

/// Enough for 4^32 nodes.
pub const MAX_HEIGHT: usize = 32;
/// One node in this many grows another level: p = 1/4.
const PROMOTION_ODDS: u32 = 4;

#[derive(Clone, Debug)]
pub struct Skiplist {
    nodes: Arena<Node>,
    /// A node of full height that holds no member. Its rank is 0, so members count from 1.
    head: Id,
    tail: Option<Id>,
    len: usize,
    /// The number of levels in use: the height of the tallest member, and at least 1.
    height: usize,
}

/// A node, and how far along the list it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    pub id: Id,
    pub rank: u32,
}

/// Where a search left each level. These nodes own the links that pass the place where it ended.
type Path = [Place; MAX_HEIGHT];

/// 1 with chance 3/4, 2 with chance 3/16, and so on: 1.33 links a node on average.
pub fn random_height(rng: &mut Rng) -> usize {
    let mut height = 1;
    while height < MAX_HEIGHT && rng.random_ratio(1, PROMOTION_ODDS) {
        height += 1;
    }
    height
}

impl Default for Skiplist {
    fn default() -> Self {
        let mut nodes = Arena::default();
        let head = nodes.insert(Node::new(0.0, Bytes::default(), MAX_HEIGHT));
        Self { nodes, head, tail: None, len: 0, height: 1 }
    }
}

impl Skiplist {
    /// The search. `watch` is told of each link that it looks at, and whether it follows it.
    #[inline(always)]
    fn descend(&self, target: Target<&[u8]>, mut watch: impl FnMut(Hop, bool)) -> Path {
        let mut here = Place { id: self.head, rank: 0 };
        let mut path = [here; MAX_HEIGHT];
        let mut links = self[self.head].links();
        // The node that stopped one level often stops the next, and need not be compared again.
        let mut too_far = None;

        for level in (0..self.height).rev() {
            while let Link { forward: Some(id), span } = links[level]
                && Some(id) != too_far
            {
                let (next, rank) = (&self[id], here.rank + span);
                let order = target.key.locate(next, rank as usize);
                let follow = order.is_lt() || (order.is_eq() && target.stop != Stop::Before);
                watch(Hop { level, from: here.rank as usize, to: rank as usize }, follow);
                if !follow {
                    too_far = Some(id);
                    break;
                }
                (here, links) = (Place { id, rank }, next.links());
                if order == Ordering::Equal && target.stop == Stop::On {
                    path[..=level].fill(here);
                    return path;
                }
            }
            path[level] = here;
        }
        path
    }

    /// Searches, and counts each node compared as work.
    #[inline]
    fn path_to(&self, target: Target<&[u8]>, meter: &Meter) -> Path {
        let mut compared = 0;
        let path = self.descend(target, |_, _| compared += 1);
        meter.elements(compared);
        path
    }

    /// Where the search for `target` ends. That is the head if every member is too far.
    pub fn find(&self, target: Target<&[u8]>, meter: &Meter) -> Place {
        self.path_to(target, meter)[0]
    }

    /// Adds a member that the caller knows to be absent. The score must not be NaN.
    pub fn insert(&mut self, score: f64, member: Bytes, height: usize, meter: &Meter) -> Id {
        let path = self.path_to(Target::before(Key::Entry(score, &member)), meter);
        let id = self.nodes.insert(Node::new(score, member, height));
        self.link(id, &path);
        id
    }

    pub fn remove(&mut self, id: Id, meter: &Meter) -> Node {
        let path = self.path_to(Target::before(self[id].key()), meter);
        self.unlink(id, &path);
        self.nodes.remove(id)
    }

    /// Removes up to `count` members that follow rank `after`. One search serves for them all,
    /// since each in turn becomes the node just after the path.
    pub fn remove_run(
        &mut self,
        after: usize,
        count: usize,
        meter: &Meter,
        mut removed: impl FnMut(Id, Node),
    ) {
        let path = self.path_to(Target::after(Key::Rank(after)), meter);
        for _ in 0..count {
            let Some(id) = self[path[0].id].next() else { break };
            self.unlink(id, &path);
            removed(id, self.nodes.remove(id));
        }
    }

    /// Whether a node with this score would still lie strictly between its neighbours.
    pub fn keeps_its_place(&self, id: Id, score: f64) -> bool {
        self[id].backward.is_none_or(|before| self[before].score < score)
            && self[id].next().is_none_or(|after| self[after].score > score)
    }

    /// Gives a node another score, and moves it if it must. It keeps its id and its height.
    pub fn rescore(&mut self, id: Id, score: f64, meter: &Meter) {
        if !self.keeps_its_place(id, score) {
            self.unlink(id, &self.path_to(Target::before(self[id].key()), meter));
            self.link(id, &self.path_to(Target::before(Key::Entry(score, &self[id].member)), meter));
        }
        self.nodes[id].score = score;
    }

    /// Puts a node just after the end of `path`.
    fn link(&mut self, id: Id, path: &Path) {
        let (height, rank) = (self[id].height(), path[0].rank + 1);
        // A link with nothing ahead spans the rest of the list, so a new level starts that way.
        for level in self.height..height {
            *self.link_mut(self.head, level) = Link { forward: None, span: self.len as u32 };
        }
        self.height = self.height.max(height);

        for (level, before) in path[..self.height].iter().enumerate() {
            let passing = self.link_mut(before.id, level);
            passing.span += 1;
            if level < height {
                // The node is tall enough to cut this link in two.
                let near = Link { forward: Some(id), span: rank - before.rank };
                let far = Link { forward: passing.forward, span: passing.span - near.span };
                *passing = near;
                *self.link_mut(id, level) = far;
            }
        }
        let before = Some(path[0].id).filter(|before| *before != self.head);
        self.nodes[id].backward = before;
        *self.backward_from(self[id].next()) = Some(id);
        self.len += 1;
    }

    /// Takes out the node just after the end of `path`.
    fn unlink(&mut self, id: Id, path: &Path) {
        for (level, before) in path[..self.height].iter().enumerate() {
            let far = self[id].links().get(level).copied();
            let passing = self.link_mut(before.id, level);
            if let Some(far) = far {
                // The links into and out of the node become one.
                *passing = Link { forward: far.forward, span: passing.span + far.span };
            }
            passing.span -= 1;
        }
        *self.backward_from(self[id].next()) = self[id].backward;
        while self.height > 1 && self[self.head].links()[self.height - 1].forward.is_none() {
            self.height -= 1;
        }
        self.len -= 1;
    }

    #[inline]
    fn link_mut(&mut self, id: Id, level: usize) -> &mut Link {
        &mut self.nodes[id].links_mut()[level]
    }

    /// A node's backward link. The tail is the backward link from beyond the end.
    fn backward_from(&mut self, id: Option<Id>) -> &mut Option<Id> {
        match id {
            Some(id) => &mut self.nodes[id].backward,
            None => &mut self.tail,
        }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The number of levels in use.
    pub fn height(&self) -> usize {
        self.height
    }

    /// The node at `rank`. Rank 0 is the head, of whose links only [`Self::height`] are in use.
    pub fn at_rank(&self, rank: usize) -> Option<&Node> {
        match rank {
            0 => Some(&self[self.head]),
            _ if rank == self.len => self.tail.map(|tail| &self[tail]),
            _ if rank > self.len => None,
            _ => Some(&self[self.descend(Target::on(Key::Rank(rank)), |_, _| {})[0].id]),
        }
    }

    /// The members at `indexes`, which count from 0, to be read from either end.
    pub fn range(&self, indexes: Range<usize>) -> Iter<'_> {
        Iter { list: self, indexes: indexes.start..indexes.end.min(self.len), front: None, back: None }
    }
}

impl Index<Id> for Skiplist {
    type Output = Node;

    #[inline]
    fn index(&self, id: Id) -> &Node {
        &self.nodes[id]
    }
}

/// Finds its first node by rank, and from there walks level 0.
#[derive(Clone)]
pub struct Iter<'a> {
    list: &'a Skiplist,
    indexes: Range<usize>,
    front: Option<Id>,
    back: Option<Id>,
}

impl<'a> Iter<'a> {
    #[inline]
    fn node(&self, known: Option<Id>, index: usize) -> Option<&'a Node> {
        known.map(|id| &self.list[id]).or_else(|| self.list.at_rank(index + 1))
    }
}

impl<'a> Iterator for Iter<'a> {
    type Item = &'a Node;

    #[inline]
    fn next(&mut self) -> Option<&'a Node> {
        let index = self.indexes.next()?;
        self.node(self.front, index).inspect(|node| self.front = node.next())
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.indexes.size_hint()
    }
}

impl DoubleEndedIterator for Iter<'_> {
    #[inline]
    fn next_back(&mut self) -> Option<Self::Item> {
        let index = self.indexes.next_back()?;
        self.node(self.back, index).inspect(|node| self.back = node.backward)
    }
}
