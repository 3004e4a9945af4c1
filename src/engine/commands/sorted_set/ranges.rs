//! Reading, counting and removing a range of members.

use std::ops::Range;

use super::bounds::{Bounds, By};
use super::entries_reply;
use crate::engine::{Args, Call, Error, Outcome, errors};
use crate::resp::Reply;
use crate::value::zset::End;
use crate::value::{Env, Spot, ValueEvent, ZSet};

const LIMIT_NEEDS_VALUES: Error =
    Error::fixed("ERR syntax error, LIMIT is only supported in combination with either BYSCORE or BYLEX");
const NO_SCORES_BY_LEX: Error =
    Error::fixed("ERR syntax error, WITHSCORES not supported in combination with BYLEX");

/// What ZRANGE and its older forms ask for.
struct Query<'a> {
    key: &'a [u8],
    bounds: Bounds<'a>,
    from: End,
    offset: usize,
    count: usize,
    with_scores: bool,
}

impl<'a> Query<'a> {
    /// An older form has `fixed` in its name what ZRANGE takes as options.
    fn parse(mut args: Args<'a>, fixed: Option<(By, End)>, stores: bool) -> Result<Self, Error> {
        let (key, first, second) = (args.bytes()?, args.bytes()?, args.bytes()?);
        let (mut by, mut from) = fixed.unzip();
        let (mut offset, mut count, mut with_scores) = (0, -1, false);
        while !args.is_empty() {
            if !stores && args.keyword("withscores") {
                with_scores = true;
            } else if args.keyword_with("limit", 2) {
                (offset, count) = (args.int()?, args.int()?);
            } else if from.is_none() && args.keyword("rev") {
                from = Some(End::High);
            } else if by.is_none() {
                by = Some(
                    args.choice(&[("byscore", By::Score), ("bylex", By::Member)]).ok_or(errors::SYNTAX)?,
                );
            } else {
                return Err(errors::SYNTAX);
            }
        }
        let (by, from) = (by.unwrap_or(By::Index), from.unwrap_or(End::Low));
        let bounds = match by {
            By::Index if count != -1 => return Err(LIMIT_NEEDS_VALUES),
            By::Member if with_scores => return Err(NO_SCORES_BY_LEX),
            By::Score | By::Member if from == End::High => Bounds::parse(by, second, first)?,
            _ => Bounds::parse(by, first, second)?,
        };
        // A negative offset skips everything, and a negative count takes everything.
        let [offset, count] = [if by == By::Index { 0 } else { offset }, count]
            .map(|n| usize::try_from(n).unwrap_or(usize::MAX));
        Ok(Self { key, bounds, from, offset, count, with_scores })
    }

    fn select(self, zset: &ZSet, env: &mut Env) -> Range<usize> {
        let inside = zset.select(&self.bounds.within(zset.len(), self.from), self.from, env);
        let indexes = self.from.part(inside, self.offset, self.count);
        env.meter.elements(indexes.len());
        env.trace.note(|| ValueEvent::Read(Spot::Indexes(indexes.clone())));
        indexes
    }
}

pub fn zrange(call: &mut Call, args: Args, fixed: Option<(By, End)>) -> Outcome {
    let query = Query::parse(args, fixed, false)?;
    let Some(slot) = call.find::<ZSet>(query.key)? else { return Ok(Reply::Array(Vec::new())) };
    let (from, with_scores) = (query.from, query.with_scores);
    Ok(call.view(slot, |zset, env| {
        let entries = zset.range(query.select(zset, env));
        match from {
            End::Low => entries_reply(entries, with_scores),
            End::High => entries_reply(entries.rev(), with_scores),
        }
    }))
}

pub fn zrangestore(call: &mut Call, mut args: Args) -> Outcome {
    let (destination, query) = (args.bytes()?, Query::parse(args, None, true)?);
    let (from, size_is_known) = (query.from, matches!(query.bounds, Bounds::Indexes(..)));
    let mut entries = match call.find::<ZSet>(query.key)? {
        Some(slot) => call.view(slot, |zset, env| zset.range(query.select(zset, env)).collect()),
        None => Vec::new(),
    };
    if from == End::High {
        entries.reverse();
    }
    // Redis adds the members as it meets them, so the result may start as a listpack and outgrow it.
    let result = call.with_env(destination, |_, env| {
        env.quietly(|env| {
            let mut result = ZSet::new(env);
            result.expect(if size_is_known { entries.len() } else { 0 }, env);
            entries.iter().for_each(|(member, score)| _ = result.insert(member, *score, env));
            result
        })
    });
    call.store_result(destination, result, "zrangestore");
    Ok(Reply::count(entries.len()))
}

pub fn zcount(call: &mut Call, mut args: Args, by: By) -> Outcome {
    let (key, bounds) = (args.bytes()?, Bounds::parse(by, args.bytes()?, args.bytes()?)?);
    let Some(slot) = call.find::<ZSet>(key)? else { return Ok(Reply::Int(0)) };
    Ok(Reply::count(call.view(slot, |zset, env| zset.count(&bounds.within(zset.len(), End::Low), env))))
}

pub fn zremrange(call: &mut Call, mut args: Args, by: By) -> Outcome {
    let (key, bounds) = (args.bytes()?, Bounds::parse(by, args.bytes()?, args.bytes()?)?);
    let Some(slot) = call.find_to_write::<ZSet>(key)? else { return Ok(Reply::Int(0)) };
    let removed = call.edit(slot, |zset, env| {
        let indexes = zset.select(&bounds.within(zset.len(), End::Low), End::Low, env);
        zset.drain(indexes.clone(), env, drop);
        indexes.len()
    });
    if removed > 0 {
        call.changed(slot, call.command.name, removed);
    }
    Ok(Reply::count(removed))
}
