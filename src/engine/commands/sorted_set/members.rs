//! Asking about members by name, at random or by cursor, and removing them by name.

use super::entries_reply;
use crate::base::{Bytes, number};
use crate::engine::commands::random::{self, RandomCount};
use crate::engine::commands::scan::{self, Scan};
use crate::engine::{Args, Call, Outcome, errors};
use crate::resp::Reply;
use crate::value::zset::{End, Layout};
use crate::value::{Draw, Type, ZSet};

pub fn zcard(call: &mut Call, mut args: Args) -> Outcome {
    Ok(Reply::count(call.find::<ZSet>(args.bytes()?)?.map_or(0, |slot| call.get(slot).len())))
}

pub fn zscore(call: &mut Call, mut args: Args) -> Outcome {
    let (slot, member) = (call.find::<ZSet>(args.bytes()?)?, args.bytes()?);
    Ok(super::score(call, slot, member).map_or(Reply::Nil, Reply::Double))
}

pub fn zmscore(call: &mut Call, mut args: Args) -> Outcome {
    let slot = call.find::<ZSet>(args.bytes()?)?;
    let scores = args.rest().iter().map(|member| super::score(call, slot, member));
    Ok(Reply::Array(scores.map(|score| score.map_or(Reply::Nil, Reply::Double)).collect()))
}

pub fn zrank(call: &mut Call, mut args: Args, from: End) -> Outcome {
    let (key, member) = (args.bytes()?, args.bytes()?);
    if args.len() > 1 {
        return Err(errors::wrong_arity(call.command.name));
    }
    let with_score = args.keyword("withscore");
    args.end()?;
    let found = call.find::<ZSet>(key)?.and_then(|slot| {
        call.edit(slot, |zset, env| {
            let (index, score) = zset.rank(member, env)?;
            Some((if from == End::Low { index } else { zset.len() - 1 - index }, score))
        })
    });
    Ok(match (found, with_score) {
        (Some((rank, score)), true) => Reply::Array(vec![Reply::count(rank), Reply::Double(score)]),
        (Some((rank, _)), false) => Reply::count(rank),
        (None, true) => Reply::NilArray,
        (None, false) => Reply::Nil,
    })
}

pub fn zrem(call: &mut Call, mut args: Args) -> Outcome {
    let Some(slot) = call.find_to_write::<ZSet>(args.bytes()?)? else { return Ok(Reply::Int(0)) };
    let removed =
        call.edit(slot, |zset, env| args.rest().iter().filter(|member| zset.remove(member, env)).count());
    if removed > 0 {
        call.changed(slot, "zrem", removed);
    }
    Ok(Reply::count(removed))
}

pub fn zrandmember(call: &mut Call, mut args: Args) -> Outcome {
    let key = args.bytes()?;
    if args.is_empty() {
        let Some(slot) = call.find::<ZSet>(key)? else { return Ok(Reply::Nil) };
        let mut drawn = call.view(slot, |zset, env| zset.draw(Draw::Repeating(1), env));
        return Ok(Reply::bulk_or_nil(drawn.pop().map(|(member, _)| member)));
    }
    let count = RandomCount::parse(args, Some("withscores"))?;
    let Some(slot) = call.find::<ZSet>(key)? else { return Ok(Reply::Array(Vec::new())) };
    let draw = count.draw()?;
    let drawn = call.view(slot, |zset, env| zset.draw(draw, env));
    random::check_size(draw, drawn.iter().map(|(member, _)| member.len()))?;
    Ok(entries_reply(drawn.into_iter(), count.paired))
}

pub fn zscan(call: &mut Call, mut args: Args) -> Outcome {
    let (key, cursor) = (args.bytes()?, scan::cursor(&mut args)?);
    let Some(slot) = call.find::<ZSet>(key)? else { return Ok(scan::page(0, Vec::new())) };
    let (scan, zset) = (Scan::parse(cursor, args, Some(Type::ZSet))?, call.get(slot));
    let mut seen = Vec::new();
    // Scores come as text in both protocols, and a skiplist's with 17 digits: 0.10000000000000001.
    let next_cursor = match zset.layout() {
        // A listpack's are as they were stored, which an older Redis may have done.
        Layout::Listpack(packed) => {
            let scores = packed.iter().skip(1).step_by(2).map(Bytes::from);
            seen.extend(zset.iter().map(|(member, _)| member).zip(scores));
            0
        }
        Layout::Skiplist(indexed) => scan.walk(indexed.dict(), |id| {
            let (member, score) = indexed.entry(id);
            seen.push((member, number::format_17_digits(score)));
        }),
    };
    scan.report(call, key, next_cursor);
    call.meter().elements(seen.len());
    let selected = seen.into_iter().filter(|(member, _)| scan.selects(member));
    Ok(scan::page(
        next_cursor,
        selected.flat_map(|(member, score)| [member, score]).map(Reply::Bulk).collect(),
    ))
}
