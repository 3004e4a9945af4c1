//! Lists: one listpack while that fits a node, and a quicklist beyond.
//!
//! Only lists ever convert back. They wait until one node is left and it is no more than half full,
//! so that a list near the limit does not convert on every push and pop.
//!
//! In Redis 6.2 even the shortest list is a quicklist.

#[cfg(test)]
mod tests;

use std::ops::Range;

use super::{Cause, DataType, Encoding, Env, Spot, Thresholds, ValueEvent};
use crate::base::Bytes;
use crate::encoding::packed::{Element, Packed, Packing};
pub use crate::encoding::quicklist::End;
use crate::encoding::quicklist::{Fill, Quicklist};

/// The sizes of Redis's own structs.
const QUICKLIST_BYTES: usize = 48;
const NODE_BYTES: usize = 40;

#[derive(Clone, Debug)]
pub enum List {
    Listpack(Packed),
    Quicklist(Box<Quicklist>),
}

impl DataType for List {
    fn encoding(&self) -> Encoding {
        match self {
            Self::Listpack(_) => Encoding::Listpack,
            Self::Quicklist(_) => Encoding::Quicklist,
        }
    }

    #[inline]
    fn size(&self) -> usize {
        match self {
            Self::Listpack(packed) => packed.len(),
            Self::Quicklist(chain) => chain.len(),
        }
    }

    fn memory_usage(&self) -> usize {
        match self {
            Self::Listpack(packed) => packed.as_bytes().len(),
            Self::Quicklist(chain) => QUICKLIST_BYTES + NODE_BYTES * chain.nodes().len() + chain.bytes(),
        }
    }
}

impl List {
    pub fn new(env: &mut Env) -> Self {
        match env.thresholds.packing() {
            Packing::Listpack => Self::Listpack(Packed::default()),
            Packing::Ziplist => Self::Quicklist(Box::new(Self::new_chain(env.thresholds))),
        }
    }

    /// An empty chain, under the settings of the moment.
    pub fn new_chain(thresholds: &Thresholds) -> Quicklist {
        let mut chain = Quicklist::new(Fill::from_setting(thresholds.list_fill), thresholds.packing());
        chain.plain_bytes = thresholds.list_plain_bytes;
        chain
    }

    /// A list that has been loaded. One node that is not overfull needs no chain around it.
    pub fn from_chain(chain: Quicklist) -> Self {
        match only_listpack(&chain) {
            Some(packed) if chain.fill().allows(chain.bytes(), chain.len()) => Self::Listpack(packed.clone()),
            _ => Self::Quicklist(Box::new(chain)),
        }
    }

    /// The element at `index`, which must be in range.
    #[inline]
    pub fn get(&self, index: usize) -> Element<'_> {
        let (node, offset) = self.locate(index);
        let packed = self.node(node);
        packed.read(packed.seek(offset)).0
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = Element<'_>> {
        self.range(0..self.size())
    }

    /// The elements at these indexes, which must be in range.
    pub fn range(&self, range: Range<usize>) -> impl DoubleEndedIterator<Item = Element<'_>> {
        let ends = (!range.is_empty()).then(|| (self.locate(range.start), self.locate(range.end - 1)));
        ends.into_iter().flat_map(move |((first, from), (last, to))| {
            (first..last + 1).flat_map(move |node| {
                let packed = self.node(node);
                let start = if node == first { packed.seek(from) } else { packed.start() };
                packed.between(start, if node == last { packed.seek(to + 1) } else { packed.end() })
            })
        })
    }

    /// The indexes of the elements that equal `text`, among the first `within` from one end.
    pub fn matches<'a>(
        &'a self,
        text: &'a [u8],
        from: End,
        within: usize,
        env: &Env<'a>,
    ) -> impl Iterator<Item = usize> + use<'a> {
        let (wanted, meter) = (Element::of(text), env.meter);
        let mut steps = 0..self.size().min(within);
        let (mut all, len) = (self.iter(), self.size());
        std::iter::from_fn(move || {
            let step = steps.find(|_| {
                meter.elements(1);
                Some(wanted) == if from == End::Head { all.next() } else { all.next_back() }
            })?;
            Some(if from == End::Head { step } else { len - 1 - step })
        })
    }

    /// Adds the texts one after another, so at the head they end up reversed.
    #[inline]
    pub fn push(&mut self, end: End, texts: &[impl AsRef<[u8]>], env: &mut Env) {
        self.make_room(texts, env);
        for text in texts.iter().map(AsRef::as_ref) {
            match self {
                Self::Listpack(packed) => {
                    let at = if end == End::Head { packed.start() } else { packed.end() };
                    packed.splice(at, 0, &[Element::of(text)]);
                }
                Self::Quicklist(chain) => chain.push(end, text),
            }
        }
        self.note_cascade(env);
        env.meter.elements(texts.len());
        env.trace.note(|| ValueEvent::Wrote(Spot::Indexes(self.at_end(end, texts.len()))));
    }

    /// Takes the element at one end of a list that is not empty.
    #[inline]
    pub fn pop(&mut self, end: End, env: &mut Env) -> Bytes {
        let popped = self.take(end, env);
        self.shrink(env);
        popped
    }

    /// Pops and pushes again. The list is not given the chance to convert back in between.
    pub fn rotate(&mut self, from: End, to: End, env: &mut Env) -> Bytes {
        let moved = self.take(from, env);
        self.push(to, &[&moved], env);
        self.shrink(env);
        moved
    }

    #[inline]
    fn take(&mut self, end: End, env: &mut Env) -> Bytes {
        let range = self.at_end(end, 1);
        let taken = self.get(range.start).into();
        self.cut(range, env);
        taken
    }

    /// Takes up to `count` elements, the outermost first.
    pub fn pop_many(&mut self, end: End, count: usize, env: &mut Env) -> Vec<Bytes> {
        let range = self.at_end(end, count.min(self.size()));
        let mut popped: Vec<Bytes> = self.range(range.clone()).map(Bytes::from).collect();
        if end == End::Tail {
            popped.reverse();
        }
        self.remove(&[range], env);
        popped
    }

    /// Inserts next to the first element that equals `pivot`. Returns whether there is one.
    pub fn insert(&mut self, pivot: &[u8], side: End, text: &[u8], env: &mut Env) -> bool {
        self.make_room(&[text], env);
        let Some(pivot) = self.matches(pivot, End::Head, usize::MAX, env).next() else { return false };
        let index = pivot + usize::from(side == End::Tail);
        match self {
            Self::Listpack(packed) => packed.splice(packed.seek(index), 0, &[Element::of(text)]),
            Self::Quicklist(chain) => chain.insert(pivot, side, text),
        }
        self.note_cascade(env);
        env.trace.note(|| ValueEvent::Wrote(Spot::Indexes(index..index + 1)));
        true
    }

    /// Replaces an element. Redis makes room before it looks at the index, so even a miss (`None`)
    /// can convert the list.
    pub fn set(&mut self, index: Option<usize>, text: &[u8], env: &mut Env) {
        self.make_room(&[text], env);
        let Some(index) = index else { return };
        env.meter.elements(self.steps_to(index));
        match self {
            Self::Listpack(packed) => packed.splice(packed.seek(index), 1, &[Element::of(text)]),
            Self::Quicklist(chain) => chain.replace(index, text),
        }
        self.note_cascade(env);
        env.trace.note(|| ValueEvent::Wrote(Spot::Indexes(index..index + 1)));
        self.shrink(env);
    }

    /// Removes ranges, which must be in ascending order.
    #[inline]
    pub fn remove(&mut self, ranges: &[Range<usize>], env: &mut Env) {
        for range in ranges.iter().rev().filter(|range| !range.is_empty()) {
            self.cut(range.clone(), env);
        }
        self.shrink(env);
    }

    #[inline]
    fn cut(&mut self, range: Range<usize>, env: &mut Env) {
        match self {
            Self::Listpack(packed) => packed.splice(packed.seek(range.start), range.len(), &[]),
            Self::Quicklist(chain) => chain.remove(range.clone()),
        }
        self.note_cascade(env);
        env.meter.elements(range.len());
        env.trace.note(|| ValueEvent::Removed(Spot::Indexes(range)));
    }

    /// Removes up to `most` elements that equal `text`, and returns how many that was.
    pub fn remove_matches(&mut self, text: &[u8], from: End, most: usize, env: &mut Env) -> usize {
        let mut indexes: Vec<_> = self.matches(text, from, usize::MAX, env).take(most).collect();
        if indexes.is_empty() {
            return 0;
        }
        indexes.sort_unstable();
        match self {
            Self::Listpack(packed) => *packed = packed.without(indexes.iter().copied()),
            Self::Quicklist(chain) => chain.remove_each(&indexes),
        }
        self.note_cascade(env);
        for index in indexes.iter().rev() {
            env.trace.note(|| ValueEvent::Removed(Spot::Indexes(*index..index + 1)));
        }
        self.shrink(env);
        indexes.len()
    }

    /// How many nodes and entries are passed on the way to `index`.
    pub fn steps_to(&self, index: usize) -> usize {
        let (node, offset) = self.locate(index);
        let nodes = if let Self::Quicklist(chain) = self { chain.nodes().len() } else { 1 };
        node.min(nodes - 1 - node) + offset.min(self.node(node).len() - 1 - offset) + 1
    }

    #[inline]
    fn note_cascade(&mut self, env: &mut Env) {
        if let Self::Quicklist(chain) = self {
            super::note_cascade(chain.take_grown(), env);
        }
    }

    #[inline]
    fn at_end(&self, end: End, count: usize) -> Range<usize> {
        if end == End::Head { 0..count } else { self.size() - count..self.size() }
    }

    #[inline]
    fn locate(&self, index: usize) -> (usize, usize) {
        if let Self::Quicklist(chain) = self { chain.locate(index) } else { (0, index) }
    }

    #[inline]
    fn node(&self, node: usize) -> &Packed {
        match self {
            Self::Listpack(packed) => packed,
            Self::Quicklist(chain) => chain.nodes()[node].packed(),
        }
    }

    /// Converts if the listpack and the bare lengths of `texts` together would overfill a node.
    #[inline]
    fn make_room(&mut self, texts: &[impl AsRef<[u8]>], env: &mut Env) {
        let Self::Listpack(packed) = self else { return };
        let fill = Fill::from_setting(env.thresholds.list_fill);
        let bytes = packed.as_bytes().len() + texts.iter().map(|text| text.as_ref().len()).sum::<usize>();
        let limit = |max| env.thresholds.list_limit(max);
        let too_many = match fill {
            Fill::Elements(most) => limit(most).check_count(packed.len() + texts.len()),
            Fill::Bytes(_) => None,
        };
        let Some(cause) = too_many.or(limit(fill.max_bytes()).check_bytes(bytes)) else { return };
        let mut chain = Self::new_chain(env.thresholds);
        if !packed.is_empty() {
            chain.push_node(std::mem::take(packed));
        }
        super::convert(self, Self::Quicklist(Box::new(chain)), cause, env);
    }

    #[inline]
    fn shrink(&mut self, env: &mut Env) {
        let Self::Quicklist(chain) = self else { return };
        let Some(packed) = only_listpack(chain) else { return };
        let (size, max, in_bytes) = match Fill::from_setting(env.thresholds.list_fill) {
            Fill::Bytes(max) => (chain.bytes(), max, true),
            Fill::Elements(max) => (chain.len(), max, false),
        };
        if size <= max / 2 {
            let cause = Cause::HalfEmpty { size, in_bytes, limit: env.thresholds.list_limit(max) };
            let packed = packed.clone();
            super::convert(self, Self::Listpack(packed), cause, env);
        }
    }
}

#[inline]
fn only_listpack(chain: &Quicklist) -> Option<&Packed> {
    let node = chain.nodes().front().filter(|node| chain.nodes().len() == 1 && !node.is_plain())?;
    (chain.packing() == Packing::Listpack).then(|| node.packed())
}
