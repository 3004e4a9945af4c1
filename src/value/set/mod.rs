//! Sets: an intset while all members are integers, a listpack while they are few and short, and a
//! hashtable beyond. Removing members never converts a set back. Redis 6.2 has no listpack sets.

mod algebra;
#[cfg(test)]
mod tests;

pub use algebra::{difference, intersect, intersection, union};
use rand::RngExt;

use super::{Cause, DataType, Draw, Encoding, Env, Spot, ValueEvent};
use crate::base::{Bytes, number};
use crate::encoding::arena::Id;
use crate::encoding::dict::Dict;
use crate::encoding::intset::Intset;
use crate::encoding::jemalloc;
use crate::encoding::packed::{Element, Packed};

/// When a pop leaves no more than one member for this many taken, Redis builds a new set of those.
const REBUILD_RATIO: usize = 5;

#[derive(Clone, Debug)]
pub enum Set {
    Intset(Intset),
    Listpack(Packed),
    Table(Box<Table>),
}

#[derive(Clone, Debug)]
pub struct Table {
    dict: Dict<Bytes>,
    /// What Redis would have allocated for the members.
    member_bytes: usize,
}

impl Table {
    pub fn dict(&self) -> &Dict<Bytes> {
        &self.dict
    }

    /// Returns whether the member is new.
    #[inline]
    fn add(&mut self, member: &[u8]) -> bool {
        let hash = self.dict.hash(member);
        let is_new = self.dict.find(hash, |other| **other == *member).is_none();
        if is_new {
            self.member_bytes += jemalloc::sds_usage(member.len());
            self.dict.insert(hash, member.into());
        }
        is_new
    }

    fn remove(&mut self, id: Id) -> Bytes {
        let member = self.dict.remove(id);
        self.member_bytes -= jemalloc::sds_usage(member.len());
        member
    }
}

impl Default for Set {
    fn default() -> Self {
        Self::Intset(Intset::default())
    }
}

impl DataType for Set {
    fn encoding(&self) -> Encoding {
        match self {
            Self::Intset(_) => Encoding::Intset,
            Self::Listpack(_) => Encoding::Listpack,
            Self::Table(_) => Encoding::Hashtable,
        }
    }

    #[inline]
    fn size(&self) -> usize {
        match self {
            Self::Intset(ints) => ints.len(),
            Self::Listpack(packed) => packed.len(),
            Self::Table(table) => table.dict.len(),
        }
    }

    fn memory_usage(&self) -> usize {
        match self {
            Self::Intset(ints) => ints.as_bytes().len(),
            Self::Listpack(packed) => packed.as_bytes().len(),
            Self::Table(table) => table.dict.memory_usage() + table.member_bytes,
        }
    }
}

impl Set {
    /// An empty set in the encoding that suits `count` members that start with `first`.
    pub fn new(first: &[u8], count: usize, env: &Env) -> Self {
        let is_integer = number::parse_int(first).is_some();
        if env.thresholds.is_6_2() {
            return if is_integer { Self::default() } else { Self::default().to_table(0, env) };
        }
        let too_many_for_intset = count > env.thresholds.set_intset_entries.max;
        // One that fits neither starts as what it resembles, so that its conversion names the limit.
        if is_integer && (!too_many_for_intset || count > env.thresholds.set_entries.max) {
            Self::default()
        } else {
            Self::Listpack(Packed::default())
        }
    }

    /// An empty set in which to gather members that need not be integers.
    fn for_any_members(env: &Env) -> Self {
        if env.thresholds.is_6_2() { Self::default() } else { Self::Listpack(Packed::default()) }
    }

    /// A hashtable gives every member as [`Element::Str`], digits or not.
    pub fn iter(&self) -> Box<dyn Iterator<Item = Element<'_>> + '_> {
        match self {
            Self::Intset(ints) => Box::new(ints.iter().map(Element::Int)),
            Self::Listpack(packed) => Box::new(packed.iter()),
            Self::Table(table) => Box::new(table.dict.iter().map(|(_, member)| Element::Str(member))),
        }
    }

    pub fn contains(&self, member: &[u8], env: &Env) -> bool {
        match self {
            Self::Intset(ints) => {
                env.meter.elements(ints.len().max(1).ilog2() as usize + 1);
                number::parse_int(member).is_some_and(|number| ints.search(number).is_ok())
            }
            Self::Listpack(packed) => super::find_record(packed, member, 1, env).is_some(),
            Self::Table(table) => {
                env.meter.elements(1);
                table.dict.peek(member).is_some()
            }
        }
    }

    /// Looks without counting it as work.
    pub fn peek(&self, member: &[u8]) -> bool {
        match self {
            Self::Intset(ints) => number::parse_int(member).is_some_and(|number| ints.search(number).is_ok()),
            Self::Listpack(packed) => packed.find(Element::of(member), 1).is_some(),
            Self::Table(table) => table.dict.peek(member).is_some(),
        }
    }

    pub fn draw(&self, draw: Draw, env: &mut Env) -> Vec<Bytes> {
        let drawn: Vec<Bytes> = match self {
            Self::Table(table) => {
                draw.in_dict(&table.dict, env).into_iter().map(|id| table.dict[id].clone()).collect()
            }
            Self::Intset(ints) => {
                draw.indexes(ints.len(), env).into_iter().map(|at| Bytes::decimal(ints.get(at))).collect()
            }
            Self::Listpack(packed) => draw.among(packed.iter(), env).into_iter().map(Bytes::from).collect(),
        };
        drawn.iter().for_each(|member| env.trace.note(|| ValueEvent::Read(Spot::Member(member.clone()))));
        drawn
    }

    pub fn is_rehashing(&self) -> bool {
        matches!(self, Self::Table(table) if table.dict.is_rehashing())
    }

    #[inline]
    pub fn step_rehash(&mut self) {
        if let Self::Table(table) = self {
            table.dict.step_rehash();
        }
    }

    /// Converts ahead of `count` additions. Redis goes by their number, duplicates and all.
    #[inline]
    pub fn make_room(&mut self, count: usize, env: &mut Env) {
        let limit = match self {
            Self::Intset(_) => env.thresholds.set_intset_entries,
            Self::Listpack(_) => env.thresholds.set_entries,
            Self::Table(_) => return,
        };
        if let Some(cause) = limit.check_count(count) {
            super::convert(self, self.to_table(count, env), cause, env);
        }
    }

    /// Returns whether the member is new.
    #[inline]
    pub fn add(&mut self, member: &[u8], env: &mut Env) -> bool {
        let is_new = self.add_quietly(member, env);
        let spot = || Spot::Member(member.into());
        env.trace.note(|| if is_new { ValueEvent::Wrote(spot()) } else { ValueEvent::Read(spot()) });
        is_new
    }

    fn add_quietly(&mut self, member: &[u8], env: &mut Env) -> bool {
        if let Self::Table(table) = self {
            env.meter.elements(1);
            table.dict.step_rehash();
            return table.add(member);
        }
        if self.contains(member, env) {
            return false;
        }
        let element = Element::of(member);
        if !matches!((&*self, element), (Self::Intset(_), Element::Int(_))) {
            self.make_room_for_text(member, env);
        }
        match (&mut *self, element) {
            (Self::Intset(ints), Element::Int(number)) => {
                let from = ints.width();
                ints.insert(number);
                if ints.width() > from && ints.len() > 1 {
                    env.trace.note(|| ValueEvent::Widened { from, by: number });
                }
                self.make_room(self.size(), env);
            }
            (Self::Intset(_), _) => unreachable!("an intset has just been converted"),
            (Self::Listpack(packed), _) => packed.push(element),
            (Self::Table(table), _) => _ = table.add(member),
        }
        true
    }

    /// Makes a compact set able to take `member` as text.
    fn make_room_for_text(&mut self, member: &[u8], env: &mut Env) {
        let (count, limits) = (self.size() + 1, env.thresholds);
        if limits.is_6_2() {
            return super::convert(self, self.to_table(count, env), Cause::NotAnInteger(member.into()), env);
        }
        let mut longest = member.len();
        if let Self::Intset(ints) = self {
            longest = ints.iter().map(|number| Bytes::decimal(number).len()).fold(longest, usize::max);
        }
        if let Some(cause) = limits.set_entries.check_count(count).or(limits.set_value.check_bytes(longest)) {
            super::convert(self, self.to_table(count, env), cause, env);
        } else if let Self::Intset(_) = self {
            let packed = Self::Listpack(self.iter().collect());
            super::convert(self, packed, Cause::NotAnInteger(member.into()), env);
        }
    }

    /// Returns whether the member was there.
    pub fn remove(&mut self, member: &[u8], env: &mut Env) -> bool {
        let removed = self.remove_quietly(member, env);
        if removed {
            env.trace.note(|| ValueEvent::Removed(Spot::Member(member.into())));
        }
        removed
    }

    fn remove_quietly(&mut self, member: &[u8], env: &Env) -> bool {
        env.meter.elements(1);
        let removed = match self {
            Self::Intset(ints) => {
                let found = number::parse_int(member).and_then(|number| ints.search(number).ok());
                found.map(|index| ints.remove_at(index))
            }
            Self::Listpack(packed) => {
                super::find_record(packed, member, 1, env).map(|at| packed.splice(at, 1, &[]))
            }
            Self::Table(table) => table.dict.lookup(member).map(|id| drop(table.remove(id))),
        };
        removed.is_some()
    }

    /// Takes a random member of a set that is not empty.
    #[inline]
    pub fn pop(&mut self, env: &mut Env) -> Bytes {
        self.step_rehash();
        let member = match self {
            Self::Intset(ints) => {
                let index = env.rng.random_range(0..ints.len());
                let member = Bytes::decimal(ints.get(index));
                ints.remove_at(index);
                member
            }
            Self::Listpack(packed) => {
                let at = packed.seek(env.rng.random_range(0..packed.len()));
                let member = Bytes::from(packed.read(at).0);
                packed.splice(at, 1, &[]);
                member
            }
            Self::Table(table) => table.remove(table.dict.random(env.rng).expect("the set is not empty")),
        };
        env.meter.elements(1);
        env.trace.note(|| ValueEvent::Removed(Spot::Member(member.clone())));
        member
    }

    /// Takes `count` random members, which must be fewer than all.
    pub fn pop_many(&mut self, count: usize, env: &mut Env) -> Vec<Bytes> {
        let popped = (0..count).map(|_| self.pop(env)).collect();
        let left = self.size();
        if left * REBUILD_RATIO <= count && !matches!(self, Self::Listpack(_)) {
            let start = if let Self::Table(_) = self { Self::for_any_members(env) } else { Self::default() };
            let rebuilt = env.quietly(|env| start.with(self.iter(), env));
            super::convert(self, rebuilt, Cause::Rebuilt { count: left }, env);
        }
        popped
    }

    /// Adds the members one by one, converting on the way.
    pub fn with<'a>(mut self, members: impl Iterator<Item = Element<'a>>, env: &mut Env) -> Self {
        members.for_each(|member| _ = member.with_text(|member| self.add_quietly(member, env)));
        self
    }

    fn to_table(&self, room: usize, env: &Env) -> Self {
        let mut table = Table { dict: Dict::new(env.hash_seed), member_bytes: 0 };
        table.dict.reserve(room.max(self.size()));
        self.iter().for_each(|member| _ = member.with_text(|member| table.add(member)));
        env.meter.elements(self.size());
        Self::Table(Box::new(table))
    }
}
