//! Adding, counting and merging.

use super::{NOT_A_HYPERLOGLOG, edit, find};
use crate::encoding::hyperloglog::{self, Corrupt, REGISTERS, Registers};
use crate::engine::{Args, Call, Error, Lookup, Outcome, Slot};
use crate::resp::Reply;
use crate::value::{DataType, Str, ValueEvent};

pub fn pfadd(call: &mut Call, mut args: Args) -> Outcome {
    let key = args.bytes()?;
    let found = find(call, key, Lookup::Write)?;
    let slot = found.unwrap_or_else(|| create(call, key));
    let raised = edit(call, slot, |counter, env| {
        if found.is_none() {
            counter.forget_count();
        }
        args.rest()
            .iter()
            .map(|element| counter.add(element, env).map(usize::from))
            .sum::<Result<usize, Corrupt>>()
    })?;
    let changes = raised + usize::from(found.is_none());
    if changes > 0 {
        call.changed(slot, "pfadd", changes);
    }
    Ok(Reply::flag(changes > 0))
}

pub fn pfcount(call: &mut Call, args: Args) -> Outcome {
    let [key] = args.rest() else {
        let (registers, _) = union(call, args.rest())?;
        return Ok(Reply::Int(hyperloglog::estimate(&hyperloglog::histogram(&registers)) as i64));
    };
    let Some(slot) = find(call, key, Lookup::Read)? else { return Ok(Reply::Int(0)) };
    let (count, cached) = edit(call, slot, |counter, env| match counter.read().cached_count() {
        Some(count) => Ok((count, true)),
        None => counter.recount(env).map(|count| (count, false)),
    })?;
    call.note(key, || ValueEvent::Estimated { count, cached });
    if !cached {
        // The cache is part of the string, so this read has turned out to be a write.
        call.changed_quietly(key);
    }
    Ok(Reply::Int(count as i64))
}

pub fn pfmerge(call: &mut Call, mut args: Args) -> Outcome {
    let ((registers, any_dense), key) = (union(call, args.rest())?, args.bytes()?);
    let slot = find(call, key, Lookup::Write)?.unwrap_or_else(|| create(call, key));
    edit(call, slot, |counter, env| counter.merge(&registers, any_dense, env))?;
    call.changed(slot, "pfadd", 1);
    Ok(Reply::ok())
}

fn create<'k>(call: &mut Call, key: &'k [u8]) -> Slot<'k, Str> {
    call.create(key, |_| Str::raw(hyperloglog::empty()))
}

/// The highest value of each register among `keys`, and whether any of them is dense.
fn union(call: &mut Call, keys: &[&[u8]]) -> Result<(Registers, bool), Error> {
    let (mut registers, mut any_dense) = ([0; REGISTERS], false);
    for key in keys {
        let Some(slot) = call.find::<Str>(key)? else { continue };
        let log = call.get(slot).as_hyperloglog().ok_or(NOT_A_HYPERLOGLOG)?;
        call.meter().poll(1)?;
        call.meter().bytes(call.get(slot).size());
        any_dense |= log.is_dense();
        log.merge_into(&mut registers)?;
    }
    Ok((registers, any_dense))
}
