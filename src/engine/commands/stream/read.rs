//! XREAD and XREADGROUP.

use std::collections::BTreeMap;

use super::{
    BARE_ENTRY_BYTES, GroupSlot, count_or_all, entry_reply, fields_reply, ids, no_key_or_group, range,
    reply_bytes,
};
use crate::base::{Bytes, UnixMillis, number};
use crate::engine::commands::room::{self, Room};
use crate::engine::errors::{self, Error};
use crate::engine::{Args, Call, Lookup, Outcome, Wait};
use crate::resp::{Protocol, Reply};
use crate::value::stream::{Claim, Claimed, Deliveries, Pending, StreamId};
use crate::value::{Stream, Type};

#[derive(Default)]
struct Read<'a> {
    count: usize,
    /// BLOCK, with its deadline if it has one.
    block: Option<Option<UnixMillis>>,
    group: Option<&'a [u8]>,
    consumer: &'a [u8],
    claim_idle: Option<i64>,
    no_ack: bool,
    keys: &'a [&'a [u8]],
    ids: &'a [&'a [u8]],
}

impl<'a> Read<'a> {
    fn parse(call: &Call, mut args: Args<'a>) -> Result<Self, Error> {
        let (name, mut read) = (call.command.name, Self { count: usize::MAX, ..Self::default() });
        let only_in_groups = |option: &str| match name {
            "xread" => Err(Error::new(format!(
                "ERR The {option} option is only supported by XREADGROUP. You called XREAD instead."
            ))),
            _ => Ok(()),
        };
        while !args.keyword_with("streams", 1) {
            if args.keyword_with("block", 1) {
                read.block = Some(args.timeout_millis(call.now())?);
            } else if args.keyword_with("count", 1) {
                read.count = count_or_all(args.int()?);
            } else if args.keyword_with("group", 2) {
                only_in_groups("GROUP")?;
                (read.group, read.consumer) = (args.optional(), args.bytes()?);
            } else if args.keyword("noack") {
                only_in_groups("NOACK")?;
                read.no_ack = true;
            } else if args.keyword_with("claim", 1) {
                only_in_groups("CLAIM")?;
                read.claim_idle = match number::parse_int(args.bytes()?) {
                    None => return Err(Error::fixed("ERR min-idle-time is not an integer or out of range")),
                    Some(..0) => return Err(Error::fixed("ERR min-idle-time must be a positive integer")),
                    idle => idle,
                };
            } else {
                return Err(errors::SYNTAX);
            }
        }
        if args.len() % 2 == 1 {
            let ids = if name == "xread" { "ID, '+', or '$'" } else { "ID or '>'" };
            return Err(Error::new(format!(
                "ERR Unbalanced '{name}' list of streams: for each stream key an {ids} must be specified."
            )));
        }
        (read.keys, read.ids) = args.rest().split_at(args.len() / 2);
        Ok(read)
    }
}

pub fn xread(call: &mut Call, args: Args) -> Outcome {
    let read = Read::parse(call, args)?;
    let mut positions = Vec::with_capacity(read.keys.len());
    for (key, id) in read.keys.iter().zip(read.ids) {
        let entries = call.find::<Stream>(key)?.map(|slot| call.get(slot).entries());
        positions.push(match *id {
            b"$" => entries.map(|entries| entries.history().last_id).unwrap_or_default(),
            b"+" => entries.and_then(|entries| entries.last()?.id.previous()).unwrap_or_default(),
            b">" => {
                return Err(Error::fixed(
                    "ERR The > ID can be specified only when calling XREADGROUP using the GROUP <group> <consumer> option.",
                ));
            }
            id => ids::exact(id)?,
        });
    }
    let (mut found, mut room) = (Vec::new(), Room::default());
    for (key, after) in read.keys.iter().zip(&positions) {
        let Some(slot) = call.find::<Stream>(key)? else { continue };
        let (mut seen, entries) = (range::Seen::default(), call.get(slot).entries().after(*after));
        let entries =
            range::replies(entries.take(read.count).inspect(|entry| seen.add(entry)), call.meter())?;
        seen.report(call, key);
        if read.keys.len() > 1 {
            room.take(entries.iter().map(room::data_bytes).sum())?;
        }
        if !entries.is_empty() {
            found.push((*key, entries));
        }
    }
    let Some(deadline) = read.block.filter(|_| found.is_empty()) else { return Ok(reply(call, found)) };
    // `$` means the last ID now, and not when the command is tried again.
    let before_ids = args.all()[..args.all().len() - read.ids.len()].iter().copied().map(Bytes::new);
    let fixed =
        read.ids.iter().zip(positions).map(|(id, at)| if *id == b"$" { at.into() } else { Bytes::new(id) });
    let retry_as = Some(before_ids.chain(fixed).collect());
    call.block(Wait { retry_as, ..Wait::for_keys(read.keys, Type::Stream, deadline) })
}

pub fn xreadgroup(call: &mut Call, args: Args) -> Outcome {
    let read = Read::parse(call, args)?;
    let name = read.group.ok_or(Error::fixed("ERR Missing GROUP option for XREADGROUP"))?;
    let mut sources = Vec::with_capacity(read.keys.len());
    for (key, id) in read.keys.iter().zip(read.ids) {
        let group = GroupSlot::find(call, key, name, Lookup::Read)?
            .ok_or_else(|| no_key_or_group(key, name, " in XREADGROUP with GROUP option"))?;
        let after = match *id {
            b">" => StreamId::MAX,
            [sign @ (b'$' | b'+')] => return Err(meaningless_id(char::from(*sign))),
            id => ids::exact(id)?,
        };
        group.check_names(read.consumer, call.get(group.stream).entries().len().min(read.count))?;
        sources.push((group, after.next()));
    }
    if sources.len() > 1 {
        check_room(call, &read, &sources)?;
    }
    let mut found = Vec::new();
    for &(group, history_from) in &sources {
        // Redis looks each key up again, which shows in its count of hits.
        call.lookup(group.stream.key, Lookup::Read);
        let is_new_consumer = group.greet(call, read.consumer);
        let entries = match history_from {
            Some(start) => read_history(call, group, &read, start),
            None => {
                let mut entries =
                    read.claim_idle.map_or_else(Vec::new, |idle| claim_idle(call, group, &read, idle));
                read_news(call, group, &read, &mut entries);
                if !entries.is_empty() {
                    call.count_changes(1);
                }
                entries
            }
        };
        // A logged XCLAIM would make the consumer too.
        if is_new_consumer && (entries.is_empty() || read.no_ack) {
            group.log_xgroup(call, "CREATECONSUMER", || vec![read.consumer.into()]);
        }
        if history_from.is_some() || !entries.is_empty() {
            found.push((group.stream.key, entries));
        }
    }
    let Some(deadline) = read.block.filter(|_| found.is_empty()) else { return Ok(reply(call, found)) };
    let retry_at = read.claim_idle.and_then(|idle| {
        let oldest = sources.iter().filter_map(|(group, _)| claimable(call, *group).next());
        oldest.filter_map(|(_, pending)| pending.delivered_at.checked_add(idle)).min()
    });
    // Deleting the stream ends the wait too, with an error.
    call.block(Wait { wants: None, retry_at, ..Wait::for_keys(read.keys, Type::Stream, deadline) })
}

/// Refuses a reply that could be too large, while nothing has been delivered. A stream that is named
/// again may give again whatever it has given, so for such a stream this is an upper estimate.
fn check_room(call: &Call, read: &Read, sources: &[(GroupSlot, Option<StreamId>)]) -> Result<(), Error> {
    // For each stream: how far its new entries have been read, and the bytes that became the consumer's.
    let (mut room, mut so_far) = (Room::default(), BTreeMap::new());
    for &(slot, history_from) in sources {
        let (entries, group) = (call.get(slot.stream).entries(), slot.get(call));
        let bytes_of = |id| entries.get(id).map_or(BARE_ENTRY_BYTES, reply_bytes);
        let most_claimed = if so_far.contains_key(slot.stream.key) { usize::MAX } else { read.count };
        let (last_id, gained) = so_far.entry(slot.stream.key).or_insert((group.last_id, 0));
        if let Some(start) = history_from {
            let pending = group.consumer(read.consumer).into_iter().flat_map(|it| it.pending_from(start));
            room.take(*gained + pending.take(read.count).map(bytes_of).sum::<usize>())?;
            continue;
        }
        let idle = read.claim_idle.into_iter().flat_map(|min_idle| {
            claimable(call, slot).take_while(move |(_, pending)| pending.has_idled(min_idle, call.now()))
        });
        let mut bytes: usize = idle.take(most_claimed).map(|(id, _)| bytes_of(id)).sum();
        for entry in entries.after(*last_id).take(read.count) {
            (*last_id, bytes) = (entry.id, bytes + reply_bytes(entry));
        }
        room.take(bytes + if read.claim_idle == Some(0) { *gained } else { 0 })?;
        *gained += bytes;
    }
    Ok(())
}

/// The pending entries that are still in the stream, longest idle first.
fn claimable<'c>(
    call: &'c Call,
    group: GroupSlot,
) -> impl Iterator<Item = (StreamId, &'c Pending)> + use<'c> {
    let entries = call.get(group.stream).entries();
    group.get(call).longest_idle().filter(|(id, _)| entries.get(*id).is_some())
}

/// What the consumer was given before and has not acknowledged. A deleted entry has no fields.
fn read_history(call: &mut Call, group: GroupSlot, read: &Read, start: StreamId) -> Vec<Reply> {
    group.edit(call, |group, entries, env| {
        let pending =
            group.consumer(read.consumer).into_iter().flat_map(|consumer| consumer.pending_from(start));
        let ids: Vec<_> = pending.take(read.count).collect();
        env.meter.elements(ids.len());
        let deliver = |id| match entries.get(id) {
            Some(entry) => {
                group.deliver_again(id, env);
                entry_reply(entry)
            }
            None => Reply::Array(vec![Reply::bulk(id), Reply::NilArray]),
        };
        ids.into_iter().map(deliver).collect()
    })
}

/// With CLAIM, each entry comes with how long it had been idle and how often it had been delivered.
fn claim_idle(call: &mut Call, group: GroupSlot, read: &Read, min_idle: i64) -> Vec<Reply> {
    let (now, last_id) = (call.now(), group.get(call).last_id);
    let claim = Claim {
        consumer: read.consumer,
        min_idle,
        delivered_at: now,
        deliveries: Deliveries::Add(1),
        force: false,
    };
    let idle =
        claimable(call, group).take_while(|(_, pending)| pending.has_idled(min_idle, now)).take(read.count);
    let idle: Vec<_> = idle.map(|(id, old)| (id, now - old.delivered_at, old.deliveries)).collect();
    let mut replies = Vec::with_capacity(idle.len());
    for (id, idle_for, deliveries) in idle {
        let taken = group.edit(call, |group, entries, env| match group.claim(id, claim, entries, env) {
            Claimed::Taken(entry, pending) => Some((fields_reply(entry), pending)),
            _ => None,
        });
        let Some((fields, pending)) = taken else { continue };
        replies.push(Reply::Array(vec![
            Reply::bulk(id),
            fields,
            Reply::Int(idle_for),
            Reply::Int(deliveries),
        ]));
        group.log_claim(call, id, &pending, last_id);
    }
    replies
}

fn read_news(call: &mut Call, group: GroupSlot, read: &Read, replies: &mut Vec<Reply>) {
    let (owner, last_id) = ((!read.no_ack).then_some(read.consumer), group.get(call).last_id);
    let delivered: Vec<_> = group.edit(call, |group, entries, env| {
        let news = entries.after(last_id).take(read.count - replies.len()).map(|entry| {
            group.deliver(entry.id, owner, entries, env);
            let never_before = read.claim_idle.map(|_| [Reply::Int(0), Reply::Int(0)]).into_iter().flatten();
            let reply = [Reply::bulk(entry.id), fields_reply(entry)].into_iter().chain(never_before);
            replies.push(Reply::Array(reply.collect()));
            entry.id
        });
        let ids: Vec<_> = news.collect();
        if let Some(consumer) = owner.filter(|_| !ids.is_empty()) {
            group.enrol(consumer, env.now).active_at = Some(env.now);
        }
        ids
    });
    if delivered.is_empty() {
        return;
    }
    call.meter().elements(delivered.len());
    if let Some(owner) = owner {
        let pending = Pending { owner: Some(owner.into()), delivered_at: call.now(), deliveries: 1 };
        delivered.into_iter().for_each(|id| group.log_claim(call, id, &pending, last_id));
    }
    group.log_position(call);
}

/// A map from key to entries in RESP3, but in RESP2 a list of pairs, which no other map becomes.
fn reply(call: &mut Call, found: Vec<(&[u8], Vec<Reply>)>) -> Reply {
    if found.is_empty() {
        return Reply::NilArray;
    }
    let pairs = found.into_iter().map(|(key, entries)| (Reply::bulk(key), Reply::Array(entries)));
    match call.client().protocol {
        Protocol::Resp2 => {
            Reply::Array(pairs.map(|(key, entries)| Reply::Array(vec![key, entries])).collect())
        }
        Protocol::Resp3 => Reply::Map(pairs.collect()),
    }
}

fn meaningless_id(sign: char) -> Error {
    Error::new(format!(
        "ERR The {sign} ID is meaningless in the context of XREADGROUP: you want to read the history of this \
         consumer by specifying a proper ID, or use the > ID to get new messages. \
         The {sign} ID would just return an empty result set."
    ))
}
