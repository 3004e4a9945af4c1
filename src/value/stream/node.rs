//! One node of a stream: a listpack of entries, laid out exactly as Redis does it.
//!
//! ```text
//! master entry   | live | deleted | field count | name | ... | 0 |
//! entry          | flags | ms delta | seq delta | value | ... | elements |
//! or             | flags | ms delta | seq delta | field count | name | value | ... | elements |
//! ```
//!
//! Entries mostly have the same fields and nearby IDs, so the node's first entry sets the names
//! and the ID once, and the others record only how they differ. `elements` counts what came before
//! it in the entry, for walking backward. Deleting an entry only sets a flag.

use super::StreamId;
use crate::encoding::packed::{Element, Packed, Position};

const DELETED: i64 = 1;
const SAME_FIELDS: i64 = 2;
/// The flags and the two deltas.
const ENTRY_HEADER: usize = 3;

#[derive(Clone, Debug)]
pub struct Node {
    master_id: StreamId,
    packed: Packed,
}

#[derive(Clone, Copy)]
pub struct Entry<'a> {
    pub id: StreamId,
    node: &'a Node,
    flags: i64,
    start: Position,
    /// Where the values, or the names and values, begin.
    body: Position,
    field_count: usize,
}

impl<'a> Entry<'a> {
    pub fn is_deleted(self) -> bool {
        self.flags & DELETED != 0
    }

    /// Whether its field names are those of the master entry, and so are not stored again.
    pub fn shares_fields(self) -> bool {
        self.flags & SAME_FIELDS != 0
    }

    /// Each field's name and value.
    pub fn fields(self) -> impl ExactSizeIterator<Item = (Element<'a>, Element<'a>)> {
        let packed = &self.node.packed;
        let mut names = self.shares_fields().then(|| self.node.master_fields());
        let mut body = packed.between(self.body, packed.end());
        (0..self.field_count).map(move |_| {
            let name = names.as_mut().map_or_else(|| body.next(), Iterator::next);
            name.zip(body.next()).expect("an entry has as many fields as it says")
        })
    }

    fn body_elements(self) -> usize {
        if self.shares_fields() { self.field_count } else { 2 * self.field_count }
    }
}

impl Node {
    /// A node with no entry yet, whose master entry has the names among these names and values.
    pub(super) fn new(master_id: StreamId, fields: &[&[u8]]) -> Self {
        let counts = [0, 0, fields.len() as i64 / 2].map(Element::Int);
        Self { master_id, packed: counts.into_iter().chain(names(fields)).chain([Element::Int(0)]).collect() }
    }

    /// Takes a listpack from a file, if it is laid out as a node and its IDs ascend.
    pub fn from_packed(master_id: StreamId, packed: Packed) -> Option<Self> {
        let mut elements = packed.iter();
        let int = |element| if let Some(Element::Int(number)) = element { Some(number) } else { None };
        let count = |element| usize::try_from(int(element)?).ok();
        let mut expected = [count(elements.next())?, count(elements.next())?];
        let master_fields = count(elements.next())?;
        count(elements.nth(master_fields)).filter(|end| *end == 0)?;
        while let Some(flags) = elements.next() {
            let flags = int(Some(flags))?;
            int(elements.next()).and(int(elements.next()))?;
            let shares = flags & SAME_FIELDS != 0;
            let body = if shares { master_fields } else { count(elements.next())?.checked_mul(2)? };
            count(elements.nth(body)).filter(|said| *said == ENTRY_HEADER + usize::from(!shares) + body)?;
            let left = &mut expected[usize::from(flags & DELETED != 0)];
            *left = left.checked_sub(1)?;
        }
        let node = Self { master_id, packed };
        let ids = || node.entries().map(|entry| entry.id);
        (expected == [0, 0] && ids().next()? >= master_id && ids().is_sorted_by(|a, b| a < b)).then_some(node)
    }

    /// The ID of the first entry that the node ever held. It is the node's key.
    pub fn master_id(&self) -> StreamId {
        self.master_id
    }

    pub fn packed(&self) -> &Packed {
        &self.packed
    }

    pub fn bytes(&self) -> usize {
        self.packed.as_bytes().len()
    }

    pub fn live(&self) -> usize {
        self.int_at(self.packed.start()).0 as usize
    }

    pub fn deleted(&self) -> usize {
        self.int_at(self.packed.forward(self.packed.start(), 1)).0 as usize
    }

    pub fn master_fields(&self) -> impl Iterator<Item = Element<'_>> {
        let (count, names) = self.master_names();
        self.packed.between(names, self.packed.end()).take(count)
    }

    /// Every entry, the deleted ones too.
    pub fn entries(&self) -> Walk<'_> {
        let (master_fields, names) = self.master_names();
        let front = self.packed.forward(names, master_fields + 1);
        Walk { node: self, master_fields, front, back: self.packed.end() }
    }

    pub fn last_id(&self) -> StreamId {
        self.entries().next_back().map_or(self.master_id, |entry| entry.id)
    }

    /// Adds an entry, given as names and values in turn.
    pub(super) fn push(&mut self, id: StreamId, fields: &[&[u8]]) {
        let shares = self.master_fields().eq(names(fields));
        let deltas = [id.ms.wrapping_sub(self.master_id.ms), id.seq.wrapping_sub(self.master_id.seq)];
        let header = [if shares { SAME_FIELDS } else { 0 }, deltas[0] as i64, deltas[1] as i64];
        let field_count = (!shares).then_some(fields.len() as i64 / 2);
        let body = fields.iter().skip(shares.into()).step_by(1 + usize::from(shares));
        let elements = ENTRY_HEADER + usize::from(!shares) + body.len();
        let entry = header.into_iter().chain(field_count).map(Element::Int);
        let entry = entry.chain(body.map(|text| Element::of(text)));
        entry.chain([Element::Int(elements as i64)]).for_each(|element| self.packed.push(element));
        self.packed.splice(self.packed.start(), 1, &[Element::Int(self.live() as i64 + 1)]);
    }

    /// Flags the live entries with these IDs, which must ascend.
    pub(super) fn flag_deleted(&mut self, ids: &[StreamId]) {
        let mut wanted = ids.iter().peekable();
        let doomed = self.entries().filter(|entry| wanted.next_if_eq(&&entry.id).is_some()).take(ids.len());
        let doomed: Vec<_> = doomed.map(|entry| (entry.start, entry.flags)).collect();
        for (at, flags) in doomed {
            self.packed.splice(at, 1, &[Element::Int(flags | DELETED)]);
        }
        let counts = [self.live() - ids.len(), self.deleted() + ids.len()];
        self.packed.splice(self.packed.start(), 2, &counts.map(|count| Element::Int(count as i64)));
    }

    /// Cuts off the entries later than `id`, which must all be deleted ones.
    pub(super) fn cut_after(&mut self, id: StreamId) {
        let late = self.entries().rev().take_while(|entry| entry.id > id);
        let (cut, at) = late.fold((0, self.packed.end()), |(cut, _), entry| (cut + 1, entry.start));
        self.packed.splice(at, self.packed.between(at, self.packed.end()).count(), &[]);
        let deleted = Element::Int((self.deleted() - cut) as i64);
        self.packed.splice(self.packed.forward(self.packed.start(), 1), 1, &[deleted]);
    }

    fn master_names(&self) -> (usize, Position) {
        let (count, names) = self.int_at(self.packed.forward(self.packed.start(), 2));
        (count as usize, names)
    }

    #[inline]
    fn int_at(&self, at: Position) -> (i64, Position) {
        match self.packed.read(at) {
            (Element::Int(number), next) => (number, next),
            (Element::Str(_), _) => unreachable!("a node's layout is checked when it is loaded"),
        }
    }
}

fn names<'a>(fields: &[&'a [u8]]) -> impl Iterator<Item = Element<'a>> {
    fields.iter().step_by(2).map(|name| Element::of(name))
}

/// A walk over a node's entries, from either end.
pub struct Walk<'a> {
    node: &'a Node,
    master_fields: usize,
    front: Position,
    back: Position,
}

impl<'a> Walk<'a> {
    #[inline]
    fn entry_at(&self, start: Position) -> Entry<'a> {
        let node = self.node;
        let (flags, at) = node.int_at(start);
        let (ms, at) = node.int_at(at);
        let (seq, at) = node.int_at(at);
        let (count, body) =
            if flags & SAME_FIELDS == 0 { node.int_at(at) } else { (self.master_fields as i64, at) };
        let master = node.master_id;
        let id = StreamId { ms: master.ms.wrapping_add_signed(ms), seq: master.seq.wrapping_add_signed(seq) };
        Entry { id, node, flags, start, body, field_count: count as usize }
    }
}

impl<'a> Iterator for Walk<'a> {
    type Item = Entry<'a>;

    #[inline]
    fn next(&mut self) -> Option<Entry<'a>> {
        (self.front < self.back).then(|| {
            let entry = self.entry_at(self.front);
            self.front = self.node.packed.forward(entry.body, entry.body_elements() + 1);
            entry
        })
    }
}

impl DoubleEndedIterator for Walk<'_> {
    #[inline]
    fn next_back(&mut self) -> Option<Self::Item> {
        (self.front < self.back).then(|| {
            let packed = &self.node.packed;
            let trailer = packed.back(self.back, 1);
            self.back = packed.back(trailer, self.node.int_at(trailer).0 as usize);
            self.entry_at(self.back)
        })
    }
}
