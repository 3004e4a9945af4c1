//! A sequence of strings and integers packed into one allocation.
//!
//! Small hashes, lists, sets and sorted sets all live in one of these. There are no pointers, so
//! it takes little memory; there is no index either, so finding anything is a walk and changing
//! anything moves the bytes after it. That is a good trade only while it is small.
//!
//! Values use this interface and never the byte layout, which is the business of [`listpack`], or
//! of [`ziplist`] when the lab stands in for Redis 6.2.

use std::ops::Range;

pub use super::element::Element;
use super::{jemalloc, listpack, ziplist};

/// The most that an entry takes beyond the bytes of its string. It is also the widest integer's size.
const MOST_OVERHEAD: usize = 10;

/// The byte offset of an entry, or of the end marker. A change before it makes it stale.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position(usize);

impl Position {
    pub fn offset(self) -> usize {
        self.0
    }
}

/// How a sequence is laid out in its bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Packing {
    Listpack,
    Ziplist,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Packed {
    bytes: Vec<u8>,
    len: u32,
    packing: Packing,
    /// See [`Self::take_grown`].
    grown: u16,
}

impl Default for Packed {
    fn default() -> Self {
        let mut bytes = vec![listpack::END; listpack::HEADER_BYTES + 1];
        listpack::write_header(&mut bytes, 0);
        Self { bytes, len: 0, packing: Packing::Listpack, grown: 0 }
    }
}

impl Packed {
    pub fn new(packing: Packing) -> Self {
        match packing {
            Packing::Listpack => Self::default(),
            Packing::Ziplist => Self { bytes: ziplist::empty(), len: 0, packing, grown: 0 },
        }
    }

    pub fn of<'a>(packing: Packing, elements: impl IntoIterator<Item = Element<'a>>) -> Self {
        let mut packed = Self::new(packing);
        elements.into_iter().for_each(|element| packed.push(element));
        packed
    }

    /// Takes bytes from outside, if they are laid out as they claim.
    pub fn from_bytes(packing: Packing, bytes: Vec<u8>) -> Option<Self> {
        let len = match packing {
            Packing::Listpack => listpack::validate(&bytes)?,
            Packing::Ziplist => ziplist::validate(&bytes)?,
        };
        let packed = Self { bytes, len: len as u32, packing, grown: 0 };
        // A search for "7" looks for the integer, so the digits must not be kept as a string.
        let is_normal = packed.iter().all(|element| element == element.normalized());
        Some(if is_normal { packed } else { Self::of(packing, packed.iter().map(Element::normalized)) })
    }

    pub fn repacked(self, packing: Packing) -> Self {
        if self.packing == packing { self } else { Self::of(packing, self.iter()) }
    }

    pub fn packing(&self) -> Packing {
        self.packing
    }

    pub fn len(&self) -> usize {
        self.len as usize
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub fn start(&self) -> Position {
        Position(match self.packing {
            Packing::Listpack => listpack::HEADER_BYTES,
            Packing::Ziplist => ziplist::HEADER_BYTES,
        })
    }

    pub fn end(&self) -> Position {
        Position(self.bytes.len() - 1)
    }

    /// The element at `at`, which must not be the end, and the position after it.
    #[inline]
    pub fn read(&self, at: Position) -> (Element<'_>, Position) {
        let entry = &self.bytes[at.0..];
        let (element, size) = match self.packing {
            Packing::Listpack => listpack::read_entry(entry),
            Packing::Ziplist => ziplist::read_entry(entry).expect("a ziplist is checked when it is loaded"),
        };
        (element, Position(at.0 + size))
    }

    /// The position `count` entries further on.
    #[inline]
    pub fn forward(&self, from: Position, count: usize) -> Position {
        match self.packing {
            Packing::Listpack => Position(listpack::skip(&self.bytes, from.0, count)),
            Packing::Ziplist => (0..count).fold(from, |at, _| self.read(at).1),
        }
    }

    /// The position `count` entries earlier.
    #[inline]
    pub fn back(&self, from: Position, count: usize) -> Position {
        let size_before = |at: usize| match self.packing {
            Packing::Listpack => listpack::size_of_last_entry(&self.bytes[..at]),
            Packing::Ziplist => ziplist::size_before(&self.bytes, at),
        };
        (0..count).fold(from, |at, _| Position(at.0 - size_before(at.0)))
    }

    /// The position of entry `index`, walking from the nearer end. `len` gives the end.
    pub fn seek(&self, index: usize) -> Position {
        if index <= self.len() / 2 {
            self.forward(self.start(), index)
        } else {
            self.back(self.end(), self.len() - index)
        }
    }

    pub fn iter(&self) -> Iter<'_> {
        self.between(self.start(), self.end())
    }

    pub fn between(&self, from: Position, to: Position) -> Iter<'_> {
        Iter { packed: self, front: from, back: to }
    }

    /// Takes the entries as records of `stride`, and finds the record that starts with `wanted`.
    /// Returns the record's number and position.
    pub fn find(&self, wanted: Element, stride: usize) -> Option<(usize, Position)> {
        if self.packing == Packing::Listpack {
            return listpack::find(&self.bytes, wanted, stride).map(|(record, at)| (record, Position(at)));
        }
        let mut at = self.start();
        for record in 0..self.len() / stride {
            let (element, next) = self.read(at);
            if element == wanted {
                return Some((record, at));
            }
            at = self.forward(next, stride - 1);
        }
        None
    }

    /// A copy without the entries at these indexes, which must ascend.
    pub fn without(&self, indexes: impl Iterator<Item = usize>) -> Self {
        if self.packing == Packing::Ziplist {
            // Each deletion leaves its mark on the entries after it.
            let mut rest = self.clone();
            indexes.enumerate().for_each(|(gone, index)| rest.splice(rest.seek(index - gone), 1, &[]));
            return rest;
        }
        let mut indexes = indexes.peekable();
        let kept = self.iter().enumerate().filter(|(index, _)| indexes.next_if_eq(index).is_none());
        kept.map(|(_, element)| element).collect()
    }

    pub fn push(&mut self, element: Element) {
        self.splice(self.end(), 0, &[element]);
    }

    /// Replaces `remove` entries at `at` with `insert`: the one way that the bytes change.
    pub fn splice(&mut self, at: Position, remove: usize, insert: &[Element]) {
        let after = self.forward(at, remove).0;
        self.reserve(insert);
        self.len = (self.len() + insert.len() - remove) as u32;
        if self.packing == Packing::Ziplist {
            return self.splice_ziplist(at.0..after, insert);
        }
        // The new entries are written past the end, where their size becomes known.
        let old_total = self.bytes.len();
        insert.iter().for_each(|element| listpack::append_entry(*element, &mut self.bytes));
        let added = self.bytes.len() - old_total;
        if added <= after - at.0 {
            self.bytes.copy_within(old_total.., at.0);
            self.bytes.truncate(old_total);
            self.bytes.drain(at.0 + added..after);
        } else {
            self.bytes[after..].rotate_right(added);
            self.bytes.drain(at.0..after);
        }
        listpack::write_header(&mut self.bytes, self.len as usize);
    }

    #[cold]
    fn splice_ziplist(&mut self, old: Range<usize>, insert: &[Element]) {
        let grown = ziplist::splice(&mut self.bytes, old, insert);
        self.grown = self.grown.max(grown.try_into().unwrap_or(u16::MAX));
        ziplist::write_count(&mut self.bytes, self.len as usize);
    }

    /// The most entries that one change has made longer without writing to them, since this was
    /// last asked. It is always 0 in a listpack.
    #[inline]
    pub fn take_grown(&mut self) -> usize {
        std::mem::take(&mut self.grown).into()
    }

    /// Grows by the allocator's size classes. Doubling would leave up to half of each one unused.
    #[inline]
    fn reserve(&mut self, elements: &[Element]) {
        let text = |element: &Element| if let Element::Str(text) = element { text.len() } else { 0 };
        let needed = self.bytes.len() + elements.iter().map(|it| text(it) + MOST_OVERHEAD).sum::<usize>();
        if needed > self.bytes.capacity() {
            self.bytes.reserve_exact(jemalloc::size_class(needed) - self.bytes.len());
        }
    }
}

impl<'a> FromIterator<Element<'a>> for Packed {
    fn from_iter<I: IntoIterator<Item = Element<'a>>>(elements: I) -> Self {
        Self::of(Packing::Listpack, elements)
    }
}

#[derive(Clone)]
pub struct Iter<'a> {
    packed: &'a Packed,
    front: Position,
    back: Position,
}

impl<'a> Iterator for Iter<'a> {
    type Item = Element<'a>;

    #[inline]
    fn next(&mut self) -> Option<Element<'a>> {
        (self.front < self.back).then(|| {
            let (element, next) = self.packed.read(self.front);
            self.front = next;
            element
        })
    }
}

impl DoubleEndedIterator for Iter<'_> {
    #[inline]
    fn next_back(&mut self) -> Option<Self::Item> {
        (self.front < self.back).then(|| {
            self.back = self.packed.back(self.back, 1);
            self.packed.read(self.back).0
        })
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn text() -> impl Strategy<Value = Vec<u8>> {
        prop_oneof![
            (any::<i64>(), 0..64u32).prop_map(|(number, shift)| (number >> shift).to_string().into_bytes()),
            prop::collection::vec(any::<u8>(), 0..4),
            prop_oneof![
                60..70usize,
                120..130usize,
                246..254usize,
                246..254usize,
                4090..4100usize,
                16_375..16_385usize
            ]
            .prop_map(|len| vec![b'x'; len]),
        ]
    }

    proptest! {
        #![proptest_config(crate::seeded(128))]

        #[test]
        fn it_behaves_as_a_vec(packing in prop::sample::select(&[Packing::Listpack, Packing::Ziplist]), steps in prop::collection::vec((any::<usize>(), 0..3usize, prop::collection::vec(text(), 0..4)), 0..30)) {
            let (mut packed, mut model) = (Packed::new(packing), Vec::new());
            for (place, remove, texts) in &steps {
                let index = place % (model.len() + 1);
                let remove = (model.len() - index).min(*remove);
                let elements: Vec<_> = texts.iter().map(|text| Element::of(text)).collect();
                packed.splice(packed.seek(index), remove, &elements);
                model.splice(index..index + remove, elements);
            }
            prop_assert!(packed.iter().eq(model.iter().copied()));
            for wanted in model.iter().copied().chain([Element::Str(b"absent")]) {
                let first = model.iter().position(|element| *element == wanted);
                prop_assert_eq!(packed.find(wanted, 1), first.map(|index| (index, packed.seek(index))));
            }
            prop_assert!(packed.iter().rev().eq(model.iter().rev().copied()));
            let checked = Packed::from_bytes(packing, packed.as_bytes().to_vec());
            prop_assert_eq!(checked.map(|packed| packed.repacked(Packing::Listpack)), Some(Packed::from_iter(model)));
        }
    }
}
