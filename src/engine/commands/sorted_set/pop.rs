//! Taking the lowest or highest members, at once or when there are some.

use super::entries_reply;
use crate::base::{Bytes, UnixMillis};
use crate::engine::commands::numkeys::MultiPop;
use crate::engine::{Args, Call, Error, Outcome, Slot, Wait, errors};
use crate::resp::Reply;
use crate::value::zset::{End, Entry};
use crate::value::{Type, ZSet};

const ENDS: &[(&str, End)] = &[("min", End::Low), ("max", End::High)];

pub fn zpop(call: &mut Call, mut args: Args, from: End) -> Outcome {
    let key = args.bytes()?;
    let count = match args.len() {
        0 => None,
        1 => Some(args.int_at_least(0, errors::NOT_POSITIVE)? as usize),
        _ => return Err(errors::SYNTAX),
    };
    Ok(match (call.find_to_write::<ZSet>(key)?, count) {
        (None, _) | (_, Some(0)) => Reply::Array(Vec::new()),
        (Some(slot), None) => Reply::Array(pop_one(call, slot, from).into()),
        (Some(slot), Some(count)) => entries_reply(pop_many(call, slot, from, count).into_iter(), true),
    })
}

pub fn bzpop(call: &mut Call, mut args: Args, from: End) -> Outcome {
    let (keys, deadline) = (args.take(args.len() - 1)?, args.timeout_seconds(call.now())?);
    let Some(slot) = call.find_first_to_write(keys)? else { return wait(call, keys, deadline) };
    // Redis looks once to decide whether to block and again to pop, and LFU counts both.
    call.find_to_write::<ZSet>(slot.key)?;
    let [member, score] = pop_one(call, slot, from);
    call.log_as(|| vec![action(from).to_uppercase().into(), slot.key.into()]);
    Ok(Reply::Array(vec![Reply::bulk(slot.key), member, score]))
}

pub fn zmpop(call: &mut Call, args: Args) -> Outcome {
    Ok(pop_from_first(call, &MultiPop::parse(args, ENDS)?)?.unwrap_or(Reply::NilArray))
}

pub fn bzmpop(call: &mut Call, mut args: Args) -> Outcome {
    let mut timeout = args;
    args.bytes()?;
    let (request, deadline) = (MultiPop::parse(args, ENDS)?, timeout.timeout_seconds(call.now())?);
    let Some(slot) = call.find_first_to_write::<ZSet>(request.keys)? else {
        return wait(call, request.keys, deadline);
    };
    let request = MultiPop { keys: &[slot.key], ..request };
    pop_from_first(call, &request).map(|popped| popped.unwrap_or(Reply::NilArray))
}

fn pop_from_first(call: &mut Call, request: &MultiPop<End>) -> Result<Option<Reply>, Error> {
    let Some(slot) = call.find_first_to_write(request.keys)? else { return Ok(None) };
    let popped = pop_many(call, slot, request.from, request.count);
    call.log_as(|| {
        vec![action(request.from).to_uppercase().into(), slot.key.into(), Bytes::decimal(popped.len())]
    });
    let pairs = popped.into_iter().map(|entry| Reply::Array(pair(entry).into()));
    Ok(Some(Reply::Array(vec![Reply::bulk(slot.key), Reply::Array(pairs.collect())])))
}

fn wait(call: &mut Call, keys: &[&[u8]], deadline: Option<UnixMillis>) -> Outcome {
    call.block(Wait::for_keys(keys, Type::ZSet, deadline))
}

fn pop_one(call: &mut Call, slot: Slot<ZSet>, from: End) -> [Reply; 2] {
    let mut popped = [Reply::Nil, Reply::Nil];
    pop(call, slot, from, 1, |entry| popped = pair(entry));
    popped
}

fn pop_many(call: &mut Call, slot: Slot<ZSet>, from: End, count: usize) -> Vec<Entry> {
    let mut popped = Vec::new();
    pop(call, slot, from, count, |entry| popped.push(entry));
    if from == End::High {
        popped.reverse();
    }
    popped
}

/// Hands over the members lowest first, from whichever end they are taken.
fn pop(call: &mut Call, slot: Slot<ZSet>, from: End, count: usize, take: impl FnMut(Entry)) {
    let indexes = from.part(0..call.get(slot).len(), 0, count);
    call.edit(slot, |zset, env| zset.drain(indexes.clone(), env, take));
    call.changed(slot, action(from), indexes.len());
}

fn pair((member, score): Entry) -> [Reply; 2] {
    [Reply::Bulk(member), Reply::Double(score)]
}

fn action(from: End) -> &'static str {
    if from == End::Low { "zpopmin" } else { "zpopmax" }
}
