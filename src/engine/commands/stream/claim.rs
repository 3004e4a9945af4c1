//! XCLAIM and XAUTOCLAIM: taking over what another consumer has left pending.

use std::collections::BTreeSet;

use super::{GroupSlot, entry_reply, ids, no_key_or_group, reply_bytes};
use crate::base::{Bytes, number};
use crate::engine::commands::room::Room;
use crate::engine::errors::{self, Error};
use crate::engine::{Args, Call, Lookup, Outcome};
use crate::resp::Reply;
use crate::value::stream::{Claim, Claimed, Deliveries, Pending, StreamId};

const DEFAULT_COUNT: i64 = 100;
/// XAUTOCLAIM looks at this many pending entries for each that it may claim.
const ATTEMPTS_PER_CLAIM: usize = 10;

#[derive(Default)]
struct Haul {
    just_ids: bool,
    taken: Vec<Reply>,
    gone: Vec<Reply>,
}

impl Haul {
    fn len(&self) -> usize {
        self.taken.len() + self.gone.len()
    }

    /// `spelling` is how the ID is to be logged.
    fn claim(
        &mut self,
        call: &mut Call,
        group: GroupSlot,
        id: StreamId,
        spelling: impl Into<Bytes>,
        claim: Claim,
    ) {
        let changed = group.edit(call, |group, entries, env| match group.claim(id, claim, entries, env) {
            Claimed::Taken(entry, pending) => {
                self.taken.push(if self.just_ids { Reply::bulk(id) } else { entry_reply(entry) });
                Some((pending, group.last_id))
            }
            Claimed::Gone(pending) => {
                self.gone.push(Reply::bulk(id));
                Some((pending, group.last_id))
            }
            Claimed::Refused => None,
        });
        call.count_changes(changed.iter().len());
        match changed {
            Some((Pending { owner: None, .. }, _)) => {
                call.log_as(|| {
                    vec!["XACK".into(), group.stream.key.into(), group.name.into(), spelling.into()]
                });
            }
            Some((pending, last_id)) => group.log_claim(call, spelling, &pending, last_id),
            None => {}
        }
    }
}

/// Refuses a reply that would be too large, while nothing has been claimed. The claims would end
/// after `most` of `ids` had been taken or found gone.
fn check_room(
    call: &Call,
    group: GroupSlot,
    ids: impl Iterator<Item = StreamId>,
    most: usize,
    claim: Claim,
) -> Result<(), Error> {
    let (entries, group, now) = (call.get(group.stream).entries(), group.get(call), call.now());
    let (mut room, mut taken) = (Room::default(), BTreeSet::new());
    let stays_idle = now - claim.delivered_at >= claim.min_idle;
    let sizes = ids.filter_map(|id| {
        let Some(entry) = entries.get(id) else { return Some(0) };
        let is_due = group.pending(id).map_or(claim.force, |pending| pending.has_idled(claim.min_idle, now));
        (is_due && (stays_idle || taken.insert(id))).then(|| reply_bytes(entry))
    });
    sizes.take(most).try_for_each(|bytes| room.take(bytes))
}

fn int(args: &mut Args, what: &str, command: &str) -> Result<i64, Error> {
    number::parse_int(args.bytes()?)
        .ok_or_else(|| Error::new(format!("ERR Invalid {what} argument for {command}")))
}

pub fn xclaim(call: &mut Call, mut args: Args) -> Outcome {
    let group = GroupSlot::require(call, args.bytes()?, args.bytes()?, Lookup::Read)?;
    let (consumer, min_idle) = (args.bytes()?, int(&mut args, "min-idle-time", "XCLAIM")?.max(0));
    let ids: Vec<_> = args.rest().iter().map_while(|text| ids::exact(text).ok()).collect();
    let spellings = args.take(ids.len())?;
    let (now, mut haul) = (call.now(), Haul::default());
    let (mut force, mut time, mut retries, mut last_id) = (false, now, -1, StreamId::MIN);
    while !args.is_empty() {
        if args.keyword("force") {
            force = true;
        } else if args.keyword("justid") {
            haul.just_ids = true;
        } else if args.keyword_with("idle", 1) {
            time = now.wrapping_sub(int(&mut args, "IDLE option", "XCLAIM")?);
        } else if args.keyword_with("time", 1) {
            time = int(&mut args, "TIME option", "XCLAIM")?;
        } else if args.keyword_with("retrycount", 1) {
            retries = int(&mut args, "RETRYCOUNT option", "XCLAIM")?;
        } else if args.keyword_with("lastid", 1) {
            last_id = ids::exact(args.bytes()?)?;
        } else {
            return Err(Error::quoting("ERR Unrecognized XCLAIM option '", args.bytes()?, "'"));
        }
    }
    // The client's clock may differ from the server's, so a time in the future is no error.
    let delivered_at = if (0..=now).contains(&time) { time } else { now };
    let deliveries =
        if retries < 0 { Deliveries::Add((!haul.just_ids).into()) } else { Deliveries::Set(retries) };
    let claim = Claim { consumer, min_idle, delivered_at, deliveries, force };
    group.check_names(consumer, ids.len())?;
    if !haul.just_ids && ids.len() > 1 {
        check_room(call, group, ids.iter().copied(), usize::MAX, claim)?;
    }

    let moves = last_id > group.get(call).last_id;
    if moves {
        group.edit(call, |group, _, _| group.last_id = last_id);
    }
    group.greet(call, consumer);
    for (id, spelling) in ids.into_iter().zip(spellings) {
        haul.claim(call, group, id, *spelling, claim);
    }
    if moves && haul.len() == 0 {
        call.count_changes(1);
        group.log_position(call);
    }
    if !haul.taken.is_empty() && (force || delivered_at < now) && someone_waits_to_claim(call) {
        // Its wait may now be shorter.
        group.wake_readers(call);
    }
    call.log_only_effects();
    Ok(Reply::Array(haul.taken))
}

fn someone_waits_to_claim(call: &Call) -> bool {
    let state = &call.engine.state;
    let waiting = state.waiters.iter().flat_map(|(_, _, queue)| queue);
    let mut words =
        waiting.filter_map(|client| state.clients[*client].blocked.as_ref()).flat_map(|it| &it.args);
    words.any(|word| word.eq_ignore_ascii_case(b"claim"))
}

pub fn xautoclaim(call: &mut Call, mut args: Args) -> Outcome {
    let (key, name, consumer) = (args.bytes()?, args.bytes()?, args.bytes()?);
    let found = call.lookup(key, Lookup::Read);
    let min_idle = int(&mut args, "min-idle-time", "XAUTOCLAIM")?.max(0);
    let (start, mut count, mut haul) = (ids::range_start(args.bytes()?)?, DEFAULT_COUNT, Haul::default());
    while !args.is_empty() {
        if args.keyword_with("count", 1) {
            let valid = number::parse_int(args.bytes()?).filter(|count| (1..=i64::MAX / 16).contains(count));
            count = valid.ok_or(Error::fixed("ERR COUNT must be > 0"))?;
        } else if args.keyword("justid") {
            haul.just_ids = true;
        } else {
            return Err(errors::SYNTAX);
        }
    }
    let stream = found.map(|id| call.slot(key, id)).transpose()?;
    let group = stream.and_then(|stream| GroupSlot::within(call, stream, name));
    let group = group.ok_or_else(|| no_key_or_group(key, name, ""))?;
    let deliveries = Deliveries::Add((!haul.just_ids).into());
    let claim = Claim { consumer, min_idle, delivered_at: call.now(), deliveries, force: false };
    group.check_names(consumer, group.get(call).pending_count().min(count as usize))?;
    let attempts = count as usize * ATTEMPTS_PER_CLAIM;
    if !haul.just_ids {
        let ids = group.get(call).pending_from(start).map(|(id, _)| id).take(attempts);
        check_room(call, group, ids, count as usize, claim)?;
    }
    group.greet(call, consumer);
    let pending_from = |call: &Call, start| group.get(call).pending_from(start).next().map(|(id, _)| id);
    let mut cursor = pending_from(call, start);
    for _ in 0..attempts {
        let Some(id) = cursor.filter(|_| haul.len() < count as usize) else { break };
        haul.claim(call, group, id, id, claim);
        cursor = id.next().and_then(|next| pending_from(call, next));
    }
    call.log_only_effects();
    Ok(Reply::Array(vec![
        Reply::bulk(cursor.unwrap_or_default()),
        Reply::Array(haul.taken),
        Reply::Array(haul.gone),
    ]))
}
