//! Making cuckoo filters, adding to them and deleting from them.

use std::ops::RangeInclusive;

use crate::engine::commands::filters::{self, BAD_CAPACITY, MAX_CAPACITY, MAX_EXPANSION};
use crate::engine::errors::{self, Error};
use crate::engine::{Args, Call, Outcome};
use crate::resp::{Protocol, Reply};
use crate::value::Cuckoo;
use crate::value::cuckoo::Shape;
use crate::value::filter::{Filter, NoRoom};

const DEFAULT_CAPACITY: i64 = 1024;
/// A filter with this many layers takes no more items.
const MAX_LAYERS: usize = 32;

pub fn reserve(call: &mut Call, mut args: Args) -> Outcome {
    if args.len() % 2 == 1 {
        return Err(errors::wrong_arity(call.command.name));
    }
    let (key, capacity) = (args.bytes()?, filters::int(args.bytes()?, BAD_CAPACITY)?);
    let default = Shape::default();
    let shape = Shape {
        max_kicks: option(args, "MAXITERATIONS", 1..=u16::MAX.into())?
            .map_or(default.max_kicks, |kicks| kicks as u16),
        bucket_size: option(args, "BUCKETSIZE", 1..=u8::MAX.into())?
            .map_or(default.bucket_size, |size| size as u8),
        expansion: option(args, "EXPANSION", 0..=MAX_EXPANSION)?
            .map_or(default.expansion, |times| times as u16),
    };
    check_capacity(capacity, shape, "2 * BUCKETSIZE")?;
    filters::reserve(call, key, Cuckoo::new(capacity as u64, shape))
}

fn option(args: Args, name: &str, range: RangeInclusive<i64>) -> Result<Option<i64>, Error> {
    let Some(rest) = filters::after_option(args, name) else { return Ok(None) };
    let number = filters::int(
        rest.first().copied().unwrap_or_default(),
        Error::new(format!("Couldn't parse {name}")),
    )?;
    if range.contains(&number) {
        Ok(Some(number))
    } else {
        Err(Error::new(format!("{name}: value must be in the range [{}, {}]", range.start(), range.end())))
    }
}

fn check_capacity(capacity: i64, shape: Shape, least: &str) -> Result<(), Error> {
    if (2 * i64::from(shape.bucket_size)..=MAX_CAPACITY).contains(&capacity) {
        Ok(())
    } else {
        Err(Error::new(format!("Capacity must be in the range [{least}, {MAX_CAPACITY}]")))
    }
}

/// CF.ADD, or with `ONLY_NEW`, CF.ADDNX.
pub fn add<const ONLY_NEW: bool>(call: &mut Call, mut args: Args) -> Outcome {
    match add_all(call, args.bytes()?, args.rest(), Some(DEFAULT_CAPACITY), ONLY_NEW)?[0] {
        Ok(added) => Ok(Reply::Bool(added)),
        Err(NoRoom::Full) => Err(Error::fixed("Filter is full")),
        Err(NoRoom::TooLarge) => Err(filters::too_large()),
    }
}

/// CF.INSERT, or with `ONLY_NEW`, CF.INSERTNX.
pub fn insert<const ONLY_NEW: bool>(call: &mut Call, mut args: Args) -> Outcome {
    let (key, mut capacity, mut may_create) = (args.bytes()?, DEFAULT_CAPACITY, true);
    let arity = || errors::wrong_arity(call.command.name);
    while !args.is_empty() && !args.keyword("items") {
        if args.keyword("capacity") {
            capacity = filters::int(args.optional().ok_or_else(arity)?, BAD_CAPACITY)?;
            check_capacity(capacity, Shape::default(), "cf-bucket-size * 2")?;
        } else if args.keyword("nocreate") {
            may_create = false;
        } else {
            return Err(filters::UNKNOWN_ARGUMENT);
        }
    }
    if args.is_empty() {
        return Err(arity());
    }
    let as_booleans = !ONLY_NEW && call.client().protocol == Protocol::Resp3;
    let reply = |outcome| match outcome {
        Err(NoRoom::TooLarge) => filters::too_large().into(),
        _ if as_booleans => Reply::Bool(outcome.is_ok()),
        Ok(added) => Reply::flag(added),
        Err(NoRoom::Full) => Reply::Int(-1),
    };
    let outcomes = add_all(call, key, args.rest(), may_create.then_some(capacity), ONLY_NEW)?;
    Ok(Reply::Array(outcomes.into_iter().map(reply).collect()))
}

fn add_all(
    call: &mut Call,
    key: &[u8],
    items: &[&[u8]],
    capacity: Option<i64>,
    only_new: bool,
) -> Result<Vec<Result<bool, NoRoom>>, Error> {
    let slot = match call.find_to_write(key)? {
        Some(slot) => slot,
        None => filters::create(
            call,
            key,
            Cuckoo::new(capacity.ok_or(filters::NOT_FOUND)? as u64, Shape::default()),
        )?,
    };
    if call.get(slot).layer_count() >= MAX_LAYERS {
        return Err(Error::fixed("Maximum expansions reached"));
    }
    let outcomes: Vec<_> = call.edit(slot, |cuckoo, env| {
        let add = |item: &&[u8]| {
            if only_new && cuckoo.may_contain(item, env) {
                Ok(false)
            } else {
                cuckoo.add(item, env).map(|()| true)
            }
        };
        items.iter().map(add).collect()
    });
    if outcomes.contains(&Ok(true)) {
        filters::changed::<Cuckoo>(call, key);
    }
    Ok(outcomes)
}

pub fn del(call: &mut Call, mut args: Args) -> Outcome {
    let slot =
        call.find_to_write::<Cuckoo>(args.bytes()?).unwrap_or(None).ok_or(Error::fixed("Not found"))?;
    let item = args.bytes()?;
    let removed = call.edit(slot, |cuckoo, env| cuckoo.remove(item, env));
    if removed {
        filters::changed::<Cuckoo>(call, slot.key);
    }
    Ok(Reply::Bool(removed))
}

pub fn compact(call: &mut Call, mut args: Args) -> Outcome {
    let slot = call.find_to_write::<Cuckoo>(args.bytes()?).unwrap_or(None);
    let slot = slot.ok_or(Error::fixed("Cuckoo filter was not found"))?;
    call.edit(slot, |cuckoo, env| cuckoo.compact(true, env));
    filters::changed::<Cuckoo>(call, slot.key);
    Ok(Reply::ok())
}
