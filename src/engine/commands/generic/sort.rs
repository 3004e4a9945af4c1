//! SORT: ordering a collection by its elements, or by other keys named after them.

use std::ops::Range;

use crate::base::{Bytes, number, up_to_nul};
use crate::engine::cluster::{hashed_part, slot_of};
use crate::engine::command::Flags;
use crate::engine::commands::hash;
use crate::engine::commands::room::Room;
use crate::engine::{Args, Call, Class, Error, Lookup, Outcome, Ttl, errors};
use crate::resp::Reply;
use crate::value::list::End;
use crate::value::{Cause, Encoding, Hash, List, Type, ValueRef, ZSet};

const NOT_NUMBERS: Error = Error::fixed("ERR One or more scores can't be converted into double");

#[derive(Default)]
struct Options<'a> {
    descending: bool,
    alpha: bool,
    limit: Option<(i64, i64)>,
    by: Option<&'a [u8]>,
    /// A BY pattern with no `*` gives every element the same weight.
    unsorted: bool,
    get: Vec<&'a [u8]>,
    store: Option<&'a [u8]>,
}

impl<'a> Options<'a> {
    fn parse(mut args: Args<'a>, may_store: bool) -> Result<Self, Error> {
        let mut options = Self::default();
        while !args.is_empty() {
            if let Some(descending) = args.choice(&[("asc", false), ("desc", true)]) {
                options.descending = descending;
            } else if args.keyword("alpha") {
                options.alpha = true;
            } else if args.keyword_with("limit", 2) {
                options.limit = Some((args.int()?, args.int()?));
            } else if may_store && args.keyword("store") {
                options.store = Some(args.bytes()?);
            } else if args.keyword("by") {
                let pattern = args.bytes()?;
                options.by = Some(pattern);
                options.unsorted |= star_in(pattern).is_none();
            } else if args.keyword("get") {
                options.get.push(args.bytes()?);
            } else {
                return Err(errors::SYNTAX);
            }
        }
        Ok(options)
    }

    /// In a cluster, a pattern must have a hash tag that keeps its keys in the slot of `key`.
    fn check_slots(&self, key: &[u8]) -> Result<(), Error> {
        let strays = |pattern: &&[u8]| {
            let fixed =
                &pattern[..pattern.iter().position(|byte| b"*?[\\".contains(byte)).unwrap_or(pattern.len())];
            (fixed.len() < pattern.len() && hashed_part(fixed) == fixed) || slot_of(fixed) != slot_of(key)
        };
        let option = match self.by.filter(|by| star_in(by).is_some()) {
            Some(by) if strays(&by) => "BY",
            _ if self.get.iter().any(|get| *get != b"#" && strays(get)) => "GET",
            _ => return Ok(()),
        };
        Err(Error::new(format!(
            "ERR {option} option of SORT denied in Cluster mode when keys formed by the pattern may be in different slots."
        )))
    }

    fn window(&self, len: usize) -> Range<usize> {
        let (offset, count) = self.limit.unwrap_or((0, -1));
        let start = usize::try_from(offset).unwrap_or(0).min(len);
        start..usize::try_from(count).map_or(len, |count| start.saturating_add(count).min(len))
    }
}

pub fn sort(call: &mut Call, mut args: Args) -> Outcome {
    let key = args.bytes()?;
    let mut options = Options::parse(args, call.command.flags.contains(Flags::WRITE))?;
    if call.engine.state.cluster.is_some() {
        options.check_slots(key)?;
    }
    let (mut elements, is_set) = elements_of(call, key)?;
    let in_script = call.engine.in_script();
    // A set has no order of its own, and what is stored must come out the same on a replica.
    if options.unsorted && is_set && (options.store.is_some() || in_script) {
        options = Options { unsorted: false, alpha: true, by: None, ..options };
    }
    if !options.unsorted {
        elements = sorted(call, elements, &options)?;
    } else if options.descending && !is_set {
        elements.reverse();
    }

    let patterns = if options.get.is_empty() { &[&b"#"[..]] } else { &options.get[..] };
    let (mut results, mut room) = (Vec::new(), Room::default());
    for element in &elements[options.window(elements.len())] {
        call.meter().poll(patterns.len())?;
        for pattern in patterns {
            let result = follow(call, pattern, element);
            room.take(size_of::<Bytes>() + result.as_deref().map_or(0, <[u8]>::len))?;
            results.push(result);
        }
    }
    let Some(destination) = options.store else {
        return Ok(Reply::Array(results.into_iter().map(Reply::bulk_or_nil).collect()));
    };

    let list = call.with_env(destination, |_, env| {
        let mut list = List::new(env);
        results.iter().for_each(|result| list.push(End::Tail, &[result.as_deref().unwrap_or_default()], env));
        list
    });
    let existing = call.lookup(destination, Lookup::Write);
    if !results.is_empty() {
        call.overwrite(destination, existing, list, Ttl::Clear);
        call.changed_key(destination, Class::Of(Type::List), "sortstore", results.len());
    } else if let Some(id) = existing {
        call.delete(destination, id);
    }
    Ok(Reply::count(results.len()))
}

/// The elements in the collection's own order, and whether it is a set.
fn elements_of(call: &mut Call, key: &[u8]) -> Result<(Vec<Bytes>, bool), Error> {
    let Some(id) = call.lookup(key, Lookup::Read) else { return Ok((Vec::new(), false)) };
    let value = call.db().value(id);
    let elements = match value {
        ValueRef::List(list) => list.iter().map(Bytes::from).collect(),
        ValueRef::Set(set) => set.iter().map(Bytes::from).collect(),
        ValueRef::ZSet(zset) => zset.iter().map(|(member, _)| member).collect(),
        _ => return Err(errors::WRONG_TYPE),
    };
    let (kind, encoding, len) = (value.kind(), value.encoding(), value.size());
    call.meter().elements(len);
    if kind == Type::ZSet && encoding != Encoding::Skiplist {
        call.edit(call.slot::<ZSet>(key, id)?, |zset, env| zset.convert(Cause::Sorted, len, env));
    }
    Ok((elements, kind == Type::Set))
}

fn sorted(call: &mut Call, elements: Vec<Bytes>, options: &Options) -> Result<Vec<Bytes>, Error> {
    let (mut weighed, mut room) = (Vec::with_capacity(elements.len()), Room::default());
    for element in elements {
        call.meter().poll(1)?;
        let weight = follow(call, options.by.unwrap_or(b"#"), &element);
        room.take(weight.as_deref().map_or(0, <[u8]>::len))?;
        weighed.push(if options.alpha { (0.0, weight, element) } else { (score(weight)?, None, element) });
    }
    call.meter().elements(weighed.len() * weighed.len().max(1).ilog2() as usize);
    weighed.sort_by(|(score_a, text_a, a), (score_b, text_b, b)| {
        let order = if options.alpha && options.store.is_none() {
            text_a.as_deref().map(up_to_nul).cmp(&text_b.as_deref().map(up_to_nul))
        } else if options.alpha {
            text_a.cmp(text_b)
        } else {
            score_a.total_cmp(score_b).then_with(|| a.cmp(b))
        };
        if options.descending { order.reverse() } else { order }
    });
    Ok(weighed.into_iter().map(|(_, _, element)| element).collect())
}

/// A missing weight counts as zero.
fn score(weight: Option<Bytes>) -> Result<f64, Error> {
    // Adding zero turns -0 into 0, so that the two tie.
    number::parse_double(weight.as_deref().unwrap_or(b"0")).map(|score| score + 0.0).ok_or(NOT_NUMBERS)
}

/// What a pattern says for one element: `#` is the element, `weight_*` a string named after it, and
/// `user_*->age` a field of a hash named after it.
fn follow(call: &mut Call, pattern: &[u8], element: &Bytes) -> Option<Bytes> {
    if pattern == b"#" {
        return Some(element.clone());
    }
    let star = star_in(pattern)?;
    let (before, after) = (&pattern[..star], &pattern[star + 1..]);
    let arrow = memchr::memmem::find(after, b"->").filter(|arrow| arrow + 2 < after.len());
    let key = [before, element, &after[..arrow.unwrap_or(after.len())]].concat();
    let id = call.lookup(&key, Lookup::Read)?;
    match (arrow, call.db().value(id)) {
        (None, ValueRef::Str(string)) => Some(string.into()),
        (Some(arrow), ValueRef::Hash(_)) => {
            hash::read_one(call, &mut call.slot::<Hash>(&key, id).ok(), &after[arrow + 2..])
        }
        _ => None,
    }
}

fn star_in(pattern: &[u8]) -> Option<usize> {
    memchr::memchr(b'*', up_to_nul(pattern))
}
