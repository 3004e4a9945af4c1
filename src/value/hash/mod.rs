//! Hashes: a listpack while the fields are few and short, and a hashtable beyond.
//!
//! The listpack alternates fields and values, in the order in which they came. The first field to
//! get a deadline turns it into a `listpackex`, which holds triples of field, value and deadline
//! (0 for none), earliest deadline first. So the fields that have expired are always at the front.
//!
//! A field that is past its deadline stays here until the engine removes it.

mod table;
#[cfg(test)]
mod tests;

pub use table::{Entry, Table};

use super::{Cause, DataType, Draw, Encoding, Env, Spot, ValueEvent};
use crate::base::{Bytes, UnixMillis};
use crate::encoding::packed::{Element, Packed, Position};

/// The struct that Redis wraps around a listpack with deadlines.
const LISTPACK_EX_BYTES: usize = 24;

#[derive(Clone, Debug)]
pub enum Hash {
    /// Or, in Redis 6.2, a ziplist.
    Listpack(Packed),
    ListpackEx(Packed),
    Table(Box<Table>),
}

/// A hashtable gives names and values as [`Element::Str`], digits or not.
#[derive(Clone, Copy, Debug)]
pub struct Field<'a> {
    pub name: Element<'a>,
    pub value: Element<'a>,
    pub deadline: Option<UnixMillis>,
}

impl Field<'_> {
    /// Like a key, a field lives through the millisecond of its deadline.
    #[inline]
    pub fn is_expired(&self, now: UnixMillis) -> bool {
        self.deadline.is_some_and(|deadline| now > deadline)
    }
}

impl DataType for Hash {
    fn encoding(&self) -> Encoding {
        match self {
            Self::Listpack(packed) => packed.packing().into(),
            Self::ListpackEx(_) => Encoding::ListpackEx,
            Self::Table(_) => Encoding::Hashtable,
        }
    }

    #[inline]
    fn size(&self) -> usize {
        match self {
            Self::Listpack(packed) => packed.len() / 2,
            Self::ListpackEx(packed) => packed.len() / 3,
            Self::Table(table) => table.dict().len(),
        }
    }

    fn memory_usage(&self) -> usize {
        match self {
            Self::Listpack(packed) => packed.as_bytes().len(),
            Self::ListpackEx(packed) => LISTPACK_EX_BYTES + packed.as_bytes().len(),
            Self::Table(table) => table.memory_usage(),
        }
    }
}

impl Hash {
    pub fn new(env: &mut Env) -> Self {
        Self::Listpack(Packed::new(env.thresholds.packing()))
    }

    /// Every field, expired or not.
    pub fn iter(&self) -> Box<dyn Iterator<Item = Field<'_>> + '_> {
        match self {
            Self::Listpack(packed) | Self::ListpackEx(packed) => {
                Box::new(records(packed, self.stride()).map(|(_, field)| field))
            }
            Self::Table(table) => Box::new(table.dict().iter().map(|(id, _)| table.field(id))),
        }
    }

    /// Finds a field, expired or not.
    #[inline]
    pub fn get(&self, name: &[u8], env: &Env) -> Option<Field<'_>> {
        match self {
            Self::Listpack(packed) | Self::ListpackEx(packed) => {
                let at = super::find_record(packed, name, self.stride(), env)?;
                Some(read_record(packed, at, self.stride()).0)
            }
            Self::Table(table) => {
                env.meter.elements(1);
                table.dict().peek(name).map(|id| table.field(id))
            }
        }
    }

    /// The field with the earliest deadline, if any has one.
    #[inline]
    pub fn next_to_expire(&self) -> Option<Field<'_>> {
        match self {
            Self::Listpack(_) => None,
            Self::ListpackEx(packed) => {
                records(packed, 3).next().map(|(_, field)| field).filter(|field| field.deadline.is_some())
            }
            Self::Table(table) => table.deadlines().earliest().map(|(_, id)| table.field(id)),
        }
    }

    pub fn draw(&self, draw: Draw, env: &mut Env) -> Vec<Field<'_>> {
        let drawn = match self {
            Self::Table(table) => {
                draw.in_dict(table.dict(), env).into_iter().map(|id| table.field(id)).collect()
            }
            compact => draw.among(compact.iter(), env),
        };
        drawn.iter().for_each(|field| env.trace.note(|| ValueEvent::Read(Spot::Member(field.name.into()))));
        drawn
    }

    pub fn is_rehashing(&self) -> bool {
        matches!(self, Self::Table(table) if table.dict().is_rehashing())
    }

    pub fn step_rehash(&mut self) {
        if let Self::Table(table) = self {
            table.step_rehash();
        }
    }

    /// Converts if `count` fields would be too many for a listpack.
    #[inline]
    pub fn expect(&mut self, count: usize, env: &mut Env) {
        if let (Self::Listpack(_) | Self::ListpackEx(_), Some(cause)) =
            (&self, env.thresholds.hash_entries.check_count(count))
        {
            self.convert_to_table(count, cause, env);
        }
    }

    /// Converts ahead of setting these names and values. Redis goes by their number, duplicates and all.
    #[inline]
    pub fn make_room(&mut self, texts: &[impl AsRef<[u8]>], env: &mut Env) {
        self.expect(env.thresholds.foreseen(texts.len() / 2), env);
        if let Self::Table(_) = self {
            return;
        }
        let limit = env.thresholds.hash_value;
        if let Some(cause) = texts.iter().find_map(|text| limit.check_bytes(text.as_ref().len())) {
            self.convert_to_table(0, cause, env);
        }
    }

    /// Sets a field and takes away any deadline. Returns whether the field is new.
    #[inline]
    pub fn set(&mut self, name: &[u8], value: &[u8], env: &mut Env) -> bool {
        let is_new = self.set_keeping_deadline(name, value, env);
        if !is_new && self.next_to_expire().is_some() {
            self.set_deadline(name, None, env);
        }
        is_new
    }

    pub fn set_keeping_deadline(&mut self, name: &[u8], value: &[u8], env: &mut Env) -> bool {
        self.make_room(&[name, value], env);
        self.write(name, value, env)
    }

    /// The same for the result of an increment, whose length Redis 6.2 does not check.
    pub fn set_sum(&mut self, name: &[u8], sum: &[u8], env: &mut Env) -> bool {
        if env.thresholds.is_6_2() {
            self.write(name, sum, env)
        } else {
            self.set_keeping_deadline(name, sum, env)
        }
    }

    #[inline]
    fn write(&mut self, name: &[u8], value: &[u8], env: &mut Env) -> bool {
        let stride = self.stride();
        let is_new = match self {
            Self::Listpack(packed) | Self::ListpackEx(packed) => {
                let found = super::find_record(packed, name, stride, env);
                if let Some(at) = found {
                    packed.splice(packed.forward(at, 1), 1, &[Element::of(value)]);
                } else {
                    let record = [Element::of(name), Element::of(value), Element::Int(0)];
                    packed.splice(packed.end(), 0, &record[..stride]);
                }
                super::note_cascade(packed.take_grown(), env);
                if let Some(cause) = env.thresholds.hash_entries.check_count(self.size()) {
                    self.convert_to_table(0, cause, env);
                }
                found.is_none()
            }
            Self::Table(table) => {
                env.meter.elements(1);
                table.set(name, value)
            }
        };
        env.trace.note(|| ValueEvent::Wrote(Spot::Member(name.into())));
        is_new
    }

    /// Returns whether the field was there.
    pub fn remove(&mut self, name: &[u8], env: &mut Env) -> bool {
        let stride = self.stride();
        let removed = match self {
            Self::Listpack(packed) | Self::ListpackEx(packed) => {
                let found = super::find_record(packed, name, stride, env);
                found.inspect(|at| packed.splice(*at, stride, &[]));
                super::note_cascade(packed.take_grown(), env);
                found.is_some()
            }
            Self::Table(table) => {
                env.meter.elements(1);
                table.remove(name)
            }
        };
        if removed {
            env.trace.note(|| ValueEvent::Removed(Spot::Member(name.into())));
        }
        removed
    }

    /// Gives a listpack room for deadlines. Redis does so before it knows whether any will be set.
    pub fn allow_deadlines(&mut self, env: &mut Env) {
        if let Self::Listpack(_) = self {
            let triples = self.iter().flat_map(|field| [field.name, field.value, Element::Int(0)]).collect();
            super::convert(self, Self::ListpackEx(triples), Cause::FieldTtl, env);
        }
    }

    /// Gives a field a deadline, which must be positive, or takes it away. A missing field stays missing.
    pub fn set_deadline(&mut self, name: &[u8], to: Option<UnixMillis>, env: &mut Env) {
        if to.is_some() {
            self.allow_deadlines(env);
        }
        let from = match self {
            Self::Listpack(_) => return,
            Self::ListpackEx(packed) => {
                let Some(at) = super::find_record(packed, name, 3, env) else { return };
                move_record(packed, at, to)
            }
            Self::Table(table) => {
                let Some(id) = table.dict().peek(name) else { return };
                table.set_deadline(id, to)
            }
        };
        if from != to {
            env.trace.note(|| ValueEvent::FieldDeadlineChanged { field: name.into(), from, to });
        }
    }

    /// The entries that each field takes in a listpack.
    #[inline]
    fn stride(&self) -> usize {
        if let Self::ListpackEx(_) = self { 3 } else { 2 }
    }

    fn convert_to_table(&mut self, room: usize, cause: Cause, env: &mut Env) {
        let table = Table::of(self.iter(), room.max(self.size()), env.hash_seed);
        env.meter.elements(self.size());
        super::convert(self, Self::Table(Box::new(table)), cause, env);
    }
}

fn records(packed: &Packed, stride: usize) -> impl Iterator<Item = (Position, Field<'_>)> {
    let mut next = packed.start();
    std::iter::from_fn(move || {
        let at = next;
        let field;
        (field, next) = (at < packed.end()).then(|| read_record(packed, at, stride))?;
        Some((at, field))
    })
}

#[inline]
fn read_record(packed: &Packed, at: Position, stride: usize) -> (Field<'_>, Position) {
    let (name, at) = packed.read(at);
    let (value, at) = packed.read(at);
    let (deadline, next) = match (stride == 3).then(|| packed.read(at)) {
        Some((Element::Int(deadline @ 1..), next)) => (Some(deadline), next),
        Some((_, next)) => (None, next),
        None => (None, at),
    };
    (Field { name, value, deadline }, next)
}

/// Changes the deadline of a triple and moves it to its new place. Returns the old deadline.
fn move_record(packed: &mut Packed, at: Position, to: Option<UnixMillis>) -> Option<UnixMillis> {
    let (field, _) = read_record(packed, at, 3);
    let (name, value, from) = (Bytes::from(field.name), Bytes::from(field.value), field.deadline);
    // Even the same deadline moves the field, ahead of the others that have it.
    if from.or(to).is_some() {
        packed.splice(at, 3, &[]);
        let not_earlier = |to| records(packed, 3).find(|(_, other)| other.deadline.is_none_or(|at| at >= to));
        let place = to.and_then(not_earlier).map_or(packed.end(), |(place, _)| place);
        packed.splice(place, 0, &[Element::of(&name), Element::of(&value), Element::Int(to.unwrap_or(0))]);
    }
    from
}
