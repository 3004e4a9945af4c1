//! Adding, finding, drawing and removing the members of a set.

use crate::base::Bytes;
use crate::encoding::packed::Element;
use crate::engine::commands::random::{self, RandomCount};
use crate::engine::commands::scan::{self, Scan};
use crate::engine::{Args, Call, Class, Error, Lookup, Outcome, Slot, errors, log};
use crate::resp::Reply;
use crate::value::{DataType, Draw, Env, Set, Spot, Type, ValueEvent};

/// SPOP is logged as SREMs of up to this many members.
const MEMBERS_PER_LOGGED_SREM: usize = 1024;

pub fn sadd(call: &mut Call, mut args: Args) -> Outcome {
    let (key, members) = (args.bytes()?, args.rest());
    let slot = call.find_or_create(key, |env| Set::new(members[0], members.len(), env))?;
    let added = call.edit(slot, |set, env| {
        set.make_room(env.thresholds.foreseen(members.len()), env);
        members.iter().filter(|member| set.add(member, env)).count()
    });
    if added > 0 {
        call.changed(slot, "sadd", added);
    }
    Ok(Reply::count(added))
}

pub fn srem(call: &mut Call, mut args: Args) -> Outcome {
    let Some(slot) = call.find_to_write::<Set>(args.bytes()?)? else { return Ok(Reply::Int(0)) };
    let removed = call.edit(slot, |set, env| args.rest().iter().filter(|it| set.remove(it, env)).count());
    if removed > 0 {
        call.changed(slot, "srem", removed);
    }
    Ok(Reply::count(removed))
}

pub fn scard(call: &mut Call, mut args: Args) -> Outcome {
    Ok(Reply::count(call.find::<Set>(args.bytes()?)?.map_or(0, |slot| call.get(slot).size())))
}

/// Reading a hashtable moves a rehash on, as writing does: a step for each member read.
fn step_rehash(call: &mut Call, slot: Slot<Set>, reads: usize) {
    if call.get(slot).is_rehashing() {
        call.edit(slot, |set, _| (0..reads).for_each(|_| set.step_rehash()));
    }
}

fn is_member(call: &mut Call, slot: Option<Slot<Set>>, member: &[u8]) -> Reply {
    let Some(slot) = slot else { return Reply::Int(0) };
    step_rehash(call, slot, 1);
    call.note(slot.key, || ValueEvent::Read(Spot::Member(member.into())));
    Reply::flag(call.view(slot, |set, env| set.contains(member, env)))
}

pub fn sismember(call: &mut Call, mut args: Args) -> Outcome {
    let slot = call.find(args.bytes()?)?;
    Ok(is_member(call, slot, args.bytes()?))
}

pub fn smismember(call: &mut Call, mut args: Args) -> Outcome {
    let slot = call.find(args.bytes()?)?;
    Ok(Reply::Array(args.rest().iter().map(|member| is_member(call, slot, member)).collect()))
}

pub fn all_members(call: &Call, set: &Set) -> Reply {
    call.meter().elements(set.size());
    let mut members = Vec::with_capacity(set.size());
    members.extend(set.iter().map(Reply::bulk));
    Reply::Set(members)
}

pub fn smembers(call: &mut Call, mut args: Args) -> Outcome {
    let slot = call.find::<Set>(args.bytes()?)?;
    Ok(slot.map_or(Reply::Set(Vec::new()), |slot| all_members(call, call.get(slot))))
}

pub fn smove(call: &mut Call, mut args: Args) -> Outcome {
    let (from, to, member) = (args.bytes()?, args.bytes()?, args.bytes()?);
    let (source, destination) = (call.lookup(from, Lookup::Write), call.lookup(to, Lookup::Write));
    let Some(source) = source else { return Ok(Reply::Int(0)) };
    let source = call.slot::<Set>(from, source)?;
    let destination = destination.map(|id| call.slot::<Set>(to, id)).transpose()?;
    if from == to {
        return Ok(is_member(call, Some(source), member));
    }
    if !call.edit(source, |set, env| set.remove(member, env)) {
        return Ok(Reply::Int(0));
    }
    call.changed(source, "srem", 1);
    let destination = destination.unwrap_or_else(|| call.create(to, |env| Set::new(member, 1, env)));
    if call.edit(destination, |set, env| set.add(member, env)) {
        call.changed(destination, "sadd", 1);
    }
    Ok(Reply::Int(1))
}

/// A replay would draw other members, so the log names those that went.
fn log_removal(call: &mut Call, key: &[u8], members: &[Bytes]) {
    for batch in members.chunks(MEMBERS_PER_LOGGED_SREM) {
        call.log_as(|| [&["SREM".into(), key.into()], batch].concat());
    }
}

pub fn spop(call: &mut Call, mut args: Args) -> Outcome {
    let key = args.bytes()?;
    if !args.is_empty() {
        return pop_many(call, key, only_count(args)?.int_at_least(0, errors::NOT_POSITIVE)? as usize);
    }
    let Some(slot) = call.find_to_write::<Set>(key)? else { return Ok(Reply::Nil) };
    let member = call.edit(slot, Set::pop);
    call.changed(slot, "spop", 1);
    log_removal(call, key, std::slice::from_ref(&member));
    Ok(Reply::Bulk(member))
}

fn pop_many(call: &mut Call, key: &[u8], count: usize) -> Outcome {
    let Some(slot) = call.find_to_write::<Set>(key)?.filter(|_| count > 0) else {
        return Ok(Reply::Set(Vec::new()));
    };
    let size = call.get(slot).size();
    if count >= size {
        // Redis answers by way of SUNION, which looks the key up again and counts a hit.
        call.lookup(key, Lookup::Read);
        let members = all_members(call, call.get(slot));
        call.edit(slot, |set, _| *set = Set::default());
        call.changed(slot, "spop", size);
        let is_lazy = call.lazy_free().server_del;
        call.log_as(|| log::deletion(key, is_lazy));
        return Ok(members);
    }
    let members = call.edit(slot, |set, env| set.pop_many(count, env));
    call.changed_key(key, Class::Of(Type::Set), "spop", count);
    log_removal(call, key, &members);
    Ok(Reply::Set(members.into_iter().map(Reply::Bulk).collect()))
}

/// A stray argument is noticed before a bad count.
fn only_count(args: Args) -> Result<Args, Error> {
    if args.len() == 1 { Ok(args) } else { Err(errors::SYNTAX) }
}

pub fn srandmember(call: &mut Call, mut args: Args) -> Outcome {
    let key = args.bytes()?;
    if args.is_empty() {
        let draw = |set: &Set, env: &mut Env| set.draw(Draw::Repeating(1), env).pop();
        let slot = call.find::<Set>(key)?.inspect(|slot| step_rehash(call, *slot, 1));
        return Ok(Reply::bulk_or_nil(slot.and_then(|slot| call.view(slot, draw))));
    }
    let count = RandomCount::parse(only_count(args)?, None)?;
    let Some(slot) = call.find::<Set>(key)? else { return Ok(Reply::Array(Vec::new())) };
    let draw = count.draw()?;
    let members = call.view(slot, |set, env| set.draw(draw, env));
    step_rehash(call, slot, members.len());
    random::check_size(draw, members.iter().map(|member| member.len()))?;
    Ok(Reply::bulks(members))
}

pub fn sscan(call: &mut Call, mut args: Args) -> Outcome {
    let (key, cursor) = (args.bytes()?, scan::cursor(&mut args)?);
    let Some(slot) = call.find::<Set>(key)? else { return Ok(scan::page(0, Vec::new())) };
    let (scan, mut members) = (Scan::parse(cursor, args, Some(Type::Set))?, Vec::new());
    let mut visit = |member: Element| {
        call.meter().elements(1);
        if member.with_text(|member| scan.selects(member)) {
            members.push(Reply::bulk(member));
        }
    };
    let next = match call.get(slot) {
        Set::Table(table) => scan.walk(table.dict(), |id| visit(Element::Str(&table.dict()[id]))),
        // A compact set has no buckets for a cursor to name, so it comes whole.
        compact => {
            compact.iter().for_each(visit);
            0
        }
    };
    scan.report(call, key, next);
    Ok(scan::page(next, members))
}
