//! Reading and changing a list by index or by value, which takes a walk.

use crate::engine::commands::index_range;
use crate::engine::{Args, Call, Class, Error, Outcome, errors};
use crate::resp::Reply;
use crate::value::list::End;
use crate::value::{DataType, List, Spot, Type, ValueEvent};

const INDEX_OUT_OF_RANGE: Error = Error::fixed("ERR index out of range");
const ZERO_RANK: Error = Error::fixed(
    "ERR RANK can't be zero: use 1 to start from the first match, 2 from the second ... or use negative to start from the end of the list",
);
const NEGATIVE_COUNT: Error = Error::fixed("ERR COUNT can't be negative");
const NEGATIVE_MAXLEN: Error = Error::fixed("ERR MAXLEN can't be negative");

/// The place that `index` names, counting from the end if it is negative.
fn place(index: i64, len: usize) -> Option<usize> {
    usize::try_from(if index < 0 { index + len as i64 } else { index }).ok().filter(|index| *index < len)
}

/// A negative count or rank means "from the tail".
fn directed(number: i64) -> (End, usize) {
    (if number < 0 { End::Tail } else { End::Head }, number.unsigned_abs() as usize)
}

/// A limit of 0 means none.
fn at_most(limit: usize) -> usize {
    if limit == 0 { usize::MAX } else { limit }
}

pub fn llen(call: &mut Call, mut args: Args) -> Outcome {
    Ok(Reply::count(call.find::<List>(args.bytes()?)?.map_or(0, |slot| call.get(slot).size())))
}

pub fn lindex(call: &mut Call, mut args: Args) -> Outcome {
    let Some(slot) = call.find::<List>(args.bytes()?)? else { return Ok(Reply::Nil) };
    let Some(index) = place(args.int()?, call.get(slot).size()) else { return Ok(Reply::Nil) };
    call.note(slot.key, || ValueEvent::Read(Spot::Indexes(index..index + 1)));
    let list = call.get(slot);
    call.meter().elements(list.steps_to(index));
    Ok(Reply::bulk(list.get(index)))
}

pub fn lrange(call: &mut Call, mut args: Args) -> Outcome {
    let (key, start, stop) = (args.bytes()?, args.int()?, args.int()?);
    let mut elements = Vec::new();
    if let Some(slot) = call.find::<List>(key)? {
        let (list, meter) = (call.get(slot), call.meter());
        let range = index_range(start, stop, list.size());
        if !range.is_empty() {
            meter.elements(list.steps_to(range.start) - 1 + range.len());
            elements.reserve_exact(range.len());
            list.range(range.clone()).for_each(|element| elements.push(Reply::bulk(element)));
            call.note(key, || ValueEvent::Read(Spot::Indexes(range)));
        }
    }
    Ok(Reply::Array(elements))
}

pub fn lset(call: &mut Call, mut args: Args) -> Outcome {
    let slot = call.find_to_write::<List>(args.bytes()?)?.ok_or(errors::NO_SUCH_KEY)?;
    // Redis keeps only the low 32 bits of this one index.
    let index = place((args.int()? as i32).into(), call.get(slot).size());
    let element = args.bytes()?;
    call.edit(slot, |list, env| list.set(index, element, env));
    index.ok_or(INDEX_OUT_OF_RANGE)?;
    call.changed(slot, "lset", 1);
    Ok(Reply::ok())
}

pub fn linsert(call: &mut Call, mut args: Args) -> Outcome {
    let key = args.bytes()?;
    let side = args.choice(&[("before", End::Head), ("after", End::Tail)]).ok_or(errors::SYNTAX)?;
    let (pivot, element) = (args.bytes()?, args.bytes()?);
    let Some(slot) = call.find_to_write::<List>(key)? else { return Ok(Reply::Int(0)) };
    if !call.edit(slot, |list, env| list.insert(pivot, side, element, env)) {
        return Ok(Reply::Int(-1));
    }
    call.changed(slot, "linsert", 1);
    Ok(Reply::count(call.get(slot).size()))
}

pub fn lrem(call: &mut Call, mut args: Args) -> Outcome {
    let key = args.bytes()?;
    let ((from, count), element) = (directed(args.int_between(-i64::MAX, i64::MAX)?), args.bytes()?);
    let Some(slot) = call.find_to_write::<List>(key)? else { return Ok(Reply::Int(0)) };
    let removed = call.edit(slot, |list, env| list.remove_matches(element, from, at_most(count), env));
    if removed > 0 {
        call.changed(slot, "lrem", removed);
    }
    Ok(Reply::count(removed))
}

pub fn ltrim(call: &mut Call, mut args: Args) -> Outcome {
    let (key, start, stop) = (args.bytes()?, args.int()?, args.int()?);
    if let Some(slot) = call.find_to_write::<List>(key)? {
        let len = call.get(slot).size();
        let kept = index_range(start, stop, len);
        call.edit(slot, |list, env| list.remove(&[0..kept.start, kept.end..len], env));
        if kept.len() < len {
            call.changed(slot, "ltrim", len - kept.len());
        } else {
            // Watchers and subscribers hear of it all the same, but there is nothing to log.
            call.engine.key_changed(call.db_index, key, Class::Of(Type::List), "ltrim");
        }
    }
    Ok(Reply::ok())
}

pub fn lpos(call: &mut Call, mut args: Args) -> Outcome {
    let (key, element) = (args.bytes()?, args.bytes()?);
    let (mut rank, mut count, mut within) = (1, None, usize::MAX);
    while !args.is_empty() {
        if args.keyword("rank") {
            rank = Some(args.int_between(-i64::MAX, i64::MAX)?).filter(|rank| *rank != 0).ok_or(ZERO_RANK)?;
        } else if args.keyword("count") {
            count = Some(at_most(args.int_at_least(0, NEGATIVE_COUNT)? as usize));
        } else if args.keyword("maxlen") {
            within = at_most(args.int_at_least(0, NEGATIVE_MAXLEN)? as usize);
        } else {
            return Err(errors::SYNTAX);
        }
    }
    let (from, rank) = directed(rank);
    let found = call.find::<List>(key)?.map_or(Vec::new(), |slot| {
        call.view(slot, |list, env| {
            let matches = list.matches(element, from, within, env);
            let found: Vec<_> = matches.skip(rank - 1).take(count.unwrap_or(1)).collect();
            found.iter().for_each(|at| env.trace.note(|| ValueEvent::Read(Spot::Indexes(*at..at + 1))));
            found
        })
    });
    let mut found = found.into_iter().map(Reply::count);
    Ok(if count.is_some() { Reply::Array(found.collect()) } else { found.next().unwrap_or(Reply::Nil) })
}
