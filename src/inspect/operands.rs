//! A command that combines keys, and how the members of those keys overlap.

use std::collections::{BTreeMap, BTreeSet};

use super::invocation::set_operation;
use super::{Journal, KeyName, Marks, table};
use crate::base::Bytes;
use crate::engine::{Db, State};
use crate::value::{Set, ValueRef};

/// The overlap is worked out from this many members of each key.
pub const LOOKED_AT: usize = 64;
/// An operation on more keys than this has no useful picture.
const MOST_SOURCES: usize = 16;

pub struct Operation<'a> {
    /// BITOP's `AND` or `XOR`, or else `INTER`, `UNION` or `DIFF`.
    pub name: String,
    db: usize,
    pub sources: Vec<&'a Bytes>,
    pub destination: Option<&'a Bytes>,
    /// Whether it merges scores, as ZUNION and ZINTER do.
    pub has_scores: bool,
    /// The words after the last key.
    options: &'a [Bytes],
}

pub struct Regions {
    /// Bit `n` of a region says whether its members are in the `n`th source.
    pub members: BTreeMap<u64, Vec<Bytes>>,
    /// Some members were not looked at.
    pub partial: bool,
    /// The result has taken the place of a source.
    pub overwritten: bool,
}

impl<'a> Operation<'a> {
    /// The last command, if it combined keys and this one is its result or, lacking one, an operand.
    /// A stored result keeps its operation until it or an operand changes.
    pub fn involving(state: &State, journal: &'a Journal, name: &KeyName) -> Option<Self> {
        let lately = journal.marks(name).and_then(|marks| Self::marked(state, marks, name));
        let earlier = || Self::marked(state, journal.combination()?.marks(name)?, name);
        lately.or_else(|| earlier().filter(|operation| operation.destination.is_some()))
    }

    fn marked(state: &State, marks: &'a Marks, name: &KeyName) -> Option<Self> {
        let (command, args) = marks.command.as_ref()?;
        let operation = match command.name {
            "bitop" => String::from_utf8_lossy(&args[1]).to_uppercase(),
            _ => set_operation(command)?.to_uppercase(),
        };
        let words: Vec<&[u8]> = args.iter().map(|arg| &**arg).collect();
        let mut positions = command.key_positions(&words);
        positions.sort_unstable();
        let options = args.get(positions.last()? + 1..).unwrap_or_default();
        let has_scores = command.group == "sorted-set" && operation != "DIFF" && command.name != "zintercard";
        let mut sources: Vec<_> = positions.into_iter().filter_map(|position| args.get(position)).collect();
        let stores = command.name == "bitop" || command.name.ends_with("store");
        let destination = (stores && !sources.is_empty()).then(|| sources.remove(0));
        let is_subject = destination.is_none_or(|key| *key == name.key && marks.replaced);
        let keys = &state.dbs[name.db];
        let is_operand = |key: &&Bytes| match value_in(keys, key) {
            None => true,
            Some(ValueRef::Str(_)) => command.name == "bitop",
            Some(ValueRef::ZSet(_)) => command.group == "sorted-set",
            Some(value) => matches!(value, ValueRef::Set(_)),
        };
        let least = if command.name == "bitop" { 1 } else { 2 };
        (is_subject && sources.iter().all(is_operand) && (least..=MOST_SOURCES).contains(&sources.len()))
            .then_some(Self { name: operation, db: name.db, sources, destination, has_scores, options })
    }

    /// The words that follow an option's name, if it was given.
    pub fn option(&self, name: &str) -> &'a [Bytes] {
        let at = self.options.iter().rposition(|word| word.eq_ignore_ascii_case(name.as_bytes()));
        at.map_or(&[], |at| &self.options[at + 1..])
    }

    /// Whether the members of a region are in the result.
    pub fn keeps(&self, region: u64) -> bool {
        match self.name.as_str() {
            "INTER" => region.count_ones() as usize == self.sources.len(),
            "DIFF" => region == 1,
            _ => true,
        }
    }

    /// What one of its keys holds now.
    pub fn value<'s>(&self, state: &'s State, key: &[u8]) -> Option<ValueRef<'s>> {
        value_in(&state.dbs[self.db], key)
    }

    pub fn regions(&self, state: &State) -> Regions {
        let value = |key: &[u8]| self.value(state, key);
        let values: Vec<_> = self.sources.iter().map(|key| value(key)).collect();
        // The stored result is looked at too, so that a small overlap of large sets is not missed.
        let sampled = values.iter().copied().chain([self.destination.and_then(|key| value(key))]);
        let mut members = BTreeMap::<u64, Vec<Bytes>>::new();
        for member in sampled.flatten().flat_map(some_members).collect::<BTreeSet<_>>() {
            let holds = |value: &Option<ValueRef>| match value {
                Some(ValueRef::Set(set)) => set.peek(&member),
                Some(ValueRef::ZSet(zset)) => zset.peek(&member).is_some(),
                _ => false,
            };
            let region = values.iter().rev().fold(0, |region, value| region << 1 | u64::from(holds(value)));
            members.entry(region).or_default().push(member);
        }
        Regions {
            members,
            partial: values.iter().flatten().any(|value| value.size() > LOOKED_AT),
            overwritten: self.destination.is_some_and(|key| self.sources.contains(&key)),
        }
    }
}

fn value_in<'a>(keys: &'a Db, key: &[u8]) -> Option<ValueRef<'a>> {
    keys.peek(key).map(|id| keys.value(id))
}

fn some_members(value: ValueRef) -> Vec<Bytes> {
    match value {
        ValueRef::Set(Set::Table(set)) => table::entries_from(set.dict(), 0, LOOKED_AT)
            .into_iter()
            .map(|id| set.dict()[id].clone())
            .collect(),
        ValueRef::Set(set) => set.iter().take(LOOKED_AT).map(Bytes::from).collect(),
        ValueRef::ZSet(zset) => zset.range(0..LOOKED_AT).map(|(member, _)| member).collect(),
        _ => Vec::new(),
    }
}
