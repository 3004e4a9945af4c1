//! XINFO.

use super::{count_or_all, entry_reply, no_group, range};
use crate::base::{Bytes, Meter};
use crate::engine::call::Slot;
use crate::engine::errors::{self, Error};
use crate::engine::{Args, Call, Outcome};
use crate::resp::Reply;
use crate::value::Stream;
use crate::value::stream::{Consumer, Entries, Group, Pending, StreamId};

/// How many entries of each list XINFO STREAM FULL shows.
const DEFAULT_COUNT: usize = 10;

fn existing<'a>(call: &mut Call, key: &'a [u8]) -> Result<Slot<'a, Stream>, Error> {
    call.find(key)?.ok_or(errors::NO_SUCH_KEY)
}

pub fn stream(call: &mut Call, mut args: Args) -> Outcome {
    let slot = existing(call, args.bytes()?)?;
    let full = args.keyword("full");
    let count = if full && args.len() == 2 && args.keyword("count") { args.int()? } else { -1 };
    if !args.is_empty() {
        return Err(errors::bad_subcommand("xinfo", args.all()[1]));
    }
    let count = if count < 0 { DEFAULT_COUNT } else { count_or_all(count) };

    let stream = call.get(slot);
    let (entries, producers, history) = (stream.entries(), &stream.producers, stream.entries().history());
    let tracked: Vec<_> = producers.iter(call.now()).map(|(_, messages)| messages.len()).collect();
    let mut fields = vec![
        ("length", Reply::count(entries.len())),
        ("radix-tree-keys", Reply::count(entries.node_count())),
        ("radix-tree-nodes", Reply::count(entries.radix_tree_nodes())),
        ("last-generated-id", Reply::bulk(history.last_id)),
        ("max-deleted-entry-id", Reply::bulk(history.max_deleted_id)),
        ("entries-added", Reply::Int(history.entries_added as i64)),
        ("recorded-first-entry-id", Reply::bulk(entries.first_id())),
        ("idmp-duration", Reply::Int(producers.duration as i64)),
        ("idmp-maxsize", Reply::count(producers.max_size)),
        ("pids-tracked", Reply::count(tracked.len())),
        ("iids-tracked", Reply::count(tracked.iter().sum())),
        ("iids-added", Reply::Int(producers.added as i64)),
        ("iids-duplicates", Reply::Int(producers.duplicates as i64)),
    ];
    let mut all = entries.range(StreamId::MIN, StreamId::MAX);
    if full {
        let groups = stream.groups.iter().map(|group| full_group(group, entries, count, call.meter()));
        fields.push(("entries", Reply::Array(range::replies(all.take(count), call.meter())?)));
        fields.push(("groups", Reply::Array(groups.collect())));
    } else {
        fields.push(("groups", Reply::count(stream.groups.iter().len())));
        fields.push(("first-entry", all.next().map_or(Reply::Nil, entry_reply)));
        fields.push(("last-entry", entries.last().map_or(Reply::Nil, entry_reply)));
    }
    Ok(Reply::fields(fields))
}

fn full_group(group: &Group, entries: &Entries, count: usize, meter: &Meter) -> Reply {
    let record = |id: StreamId, owner: Option<Bytes>, pending: &Pending| {
        meter.elements(1);
        let numbers = [pending.delivered_at, pending.deliveries].map(Reply::Int);
        Reply::Array([Reply::bulk(id)].into_iter().chain(owner.map(Reply::Bulk)).chain(numbers).collect())
    };
    let consumer = |(name, consumer): (&Bytes, &Consumer)| {
        let ids = consumer.pending_from(StreamId::MIN).take(count);
        Reply::fields([
            ("name", Reply::bulk(name.clone())),
            ("seen-time", Reply::Int(consumer.seen_at)),
            ("active-time", Reply::Int(consumer.active_at.unwrap_or(-1))),
            ("pel-count", Reply::count(consumer.pending_count())),
            (
                "pending",
                Reply::Array(ids.filter_map(|id| Some(record(id, None, group.pending(id)?))).collect()),
            ),
        ])
    };
    let pending = group.pending_from(StreamId::MIN).take(count);
    let pending =
        pending.map(|(id, pending)| record(id, Some(pending.owner.clone().unwrap_or_default()), pending));
    let lists = [
        ("pel-count", Reply::count(group.pending_count())),
        ("nacked-count", Reply::count(group.released().count())),
        ("pending", Reply::Array(pending.collect())),
        ("consumers", Reply::Array(group.consumers().map(consumer).collect())),
    ];
    Reply::fields(
        [("name", Reply::bulk(group.name().clone()))]
            .into_iter()
            .chain(progress(group, entries))
            .chain(lists),
    )
}

fn progress(group: &Group, entries: &Entries) -> [(&'static str, Reply); 3] {
    [
        ("last-delivered-id", Reply::bulk(group.last_id)),
        ("entries-read", group.entries_read.map_or(Reply::Nil, |read| Reply::Int(read as i64))),
        ("lag", group.lag(entries).map_or(Reply::Nil, Reply::Int)),
    ]
}

pub fn groups(call: &mut Call, mut args: Args) -> Outcome {
    let slot = existing(call, args.bytes()?)?;
    let stream = call.get(slot);
    let describe = |group: &Group| {
        let sizes = [
            ("name", Reply::bulk(group.name().clone())),
            ("consumers", Reply::count(group.consumers().len())),
            ("pending", Reply::count(group.pending_count())),
        ];
        Reply::fields(sizes.into_iter().chain(progress(group, stream.entries())))
    };
    Ok(Reply::Array(stream.groups.iter().map(describe).collect()))
}

pub fn consumers(call: &mut Call, mut args: Args) -> Outcome {
    let (slot, name, now) = (existing(call, args.bytes()?)?, args.bytes()?, call.now());
    let group = call.get(slot).groups.get(name).ok_or_else(|| no_group(slot.key, name))?;
    let describe = |(name, consumer): (&Bytes, &Consumer)| {
        Reply::fields([
            ("name", Reply::bulk(name.clone())),
            ("pending", Reply::count(consumer.pending_count())),
            ("idle", Reply::Int(now.saturating_sub(consumer.seen_at).max(0))),
            ("inactive", Reply::Int(consumer.active_at.map_or(-1, |active| now.saturating_sub(active)))),
        ])
    };
    Ok(Reply::Array(group.consumers().map(describe).collect()))
}
