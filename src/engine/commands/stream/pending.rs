//! XACK, XNACK and XPENDING: settling and listing what a group has pending.

use super::{GroupSlot, ids};
use crate::base::number;
use crate::base::{Bytes, UnixMillis};
use crate::engine::errors::{self, Error};
use crate::engine::{Args, Call, Lookup, Outcome};
use crate::resp::Reply;
use crate::value::stream::{Deliveries, Group, Pending, StreamId};

/// SILENT takes the delivery back, FAIL lets it count, and FATAL marks the entry as poison.
const NACK_MODES: &[(&str, Deliveries)] =
    &[("silent", Deliveries::Add(-1)), ("fail", Deliveries::Add(0)), ("fatal", Deliveries::Set(i64::MAX))];

pub fn xack(call: &mut Call, mut args: Args) -> Outcome {
    let Some(group) = GroupSlot::find(call, args.bytes()?, args.bytes()?, Lookup::Read)? else {
        return Ok(Reply::Int(0));
    };
    let ids = ids::all_exact(args.rest())?;
    let acknowledged =
        group.edit(call, |group, _, env| ids.iter().filter(|id| group.acknowledge(**id, env)).count());
    Ok(count_of_changes(call, acknowledged))
}

pub fn xnack(call: &mut Call, mut args: Args) -> Outcome {
    let group = GroupSlot::require(call, args.bytes()?, args.bytes()?, Lookup::Write)?;
    let mut deliveries =
        args.choice(NACK_MODES).ok_or(Error::fixed("ERR mode must be SILENT, FAIL, or FATAL"))?;
    let (mut ids, mut force) = (None, false);
    while !args.is_empty() {
        if args.keyword_with("ids", 1) {
            let count =
                number::parse_int(args.bytes()?).filter(|count| (1..=i32::MAX.into()).contains(count));
            let count = count.ok_or(Error::fixed("ERR numids must be a positive integer"))?;
            ids = Some(
                args.take(count as usize).or(Err(Error::fixed("ERR number of IDs doesn't match numids")))?,
            );
        } else if args.keyword("force") {
            force = true;
        } else if args.keyword_with("retrycount", 1) {
            deliveries = match args.int()? {
                ..0 => return Err(Error::fixed("ERR Invalid RETRYCOUNT value, must be >= 0")),
                count => Deliveries::Set(count),
            };
        } else {
            return Err(Error::quoting("ERR Unrecognized XNACK option '", args.bytes()?, "'"));
        }
    }
    let ids = ids::all_exact(ids.ok_or(Error::fixed("ERR syntax error, expected IDS keyword"))?)?;
    let released = group.edit(call, |group, entries, env| {
        let mut released = 0;
        for id in ids {
            if group.pending(id).is_some() || (force && entries.get(id).is_some()) {
                group.release(id, deliveries, env);
                released += 1;
            }
        }
        released
    });
    if released > 0 {
        group.wake_readers(call);
    }
    Ok(count_of_changes(call, released))
}

fn count_of_changes(call: &mut Call, count: usize) -> Reply {
    if count > 0 {
        call.count_changes(count);
    }
    Reply::count(count)
}

pub fn xpending(call: &mut Call, mut args: Args) -> Outcome {
    let (key, name) = (args.bytes()?, args.bytes()?);
    if args.is_empty() {
        return Ok(summary(GroupSlot::require(call, key, name, Lookup::Read)?.get(call)));
    } else if !(3..=6).contains(&args.len()) {
        return Err(errors::SYNTAX);
    }
    let min_idle = if args.keyword("idle") { args.int()? } else { 0 };
    let (start, end, count) = (args.bytes()?, args.bytes()?, args.int()?.max(0) as usize);
    let (start, end) = (ids::range_start(start)?, ids::range_end(end)?);
    let (group, now) = (GroupSlot::require(call, key, name, Lookup::Read)?.get(call), call.now());
    let candidates: Box<dyn Iterator<Item = (StreamId, &Pending)>> = match args.optional() {
        Some(consumer) => {
            let ids = group.consumer(consumer).into_iter().flat_map(|consumer| consumer.pending_from(start));
            Box::new(ids.filter_map(|id| Some((id, group.pending(id)?))))
        }
        None => Box::new(group.pending_from(start)),
    };
    let in_range = candidates.take_while(|(id, _)| *id <= end).inspect(|_| call.meter().elements(1));
    let idle = in_range.filter(|(_, pending)| pending.has_idled(min_idle, now));
    Ok(Reply::Array(idle.take(count).map(|(id, pending)| detail(id, pending, now)).collect()))
}

fn detail(id: StreamId, pending: &Pending, now: UnixMillis) -> Reply {
    let (owner, idle) = match &pending.owner {
        Some(owner) => (owner.clone(), now.saturating_sub(pending.delivered_at).max(0)),
        None => (Bytes::default(), -1),
    };
    Reply::Array(vec![Reply::bulk(id), Reply::Bulk(owner), Reply::Int(idle), Reply::Int(pending.deliveries)])
}

fn summary(group: &Group) -> Reply {
    let ids = || group.pending_from(StreamId::MIN).map(|(id, _)| id);
    let busy = group.consumers().filter(|(_, consumer)| consumer.pending_count() > 0);
    let counts =
        busy.map(|(name, consumer)| Reply::bulks([name.clone(), Bytes::decimal(consumer.pending_count())]));
    Reply::Array(vec![
        Reply::count(group.pending_count()),
        Reply::bulk_or_nil(ids().next()),
        Reply::bulk_or_nil(ids().next_back()),
        if group.pending_count() == 0 { Reply::NilArray } else { Reply::Array(counts.collect()) },
    ])
}
