//! Storing places, and reading them back by name.

use super::{distance_reply, point, point_reply, unit};
use crate::base::Bytes;
use crate::encoding::geohash::Point;
use crate::engine::commands::sorted_set::{self, AddOptions};
use crate::engine::{Args, Call, Outcome, Slot, errors};
use crate::resp::Reply;
use crate::value::ZSet;

/// This is ZADD with the scores worked out, and it is logged as that.
pub fn geoadd(call: &mut Call, mut args: Args) -> Outcome {
    let (key, mut options) = (args.bytes()?, AddOptions::default());
    while options.read_shared(&mut args) {}
    if args.is_empty() || !args.len().is_multiple_of(3) || (options.only_new && options.only_existing) {
        return Err(errors::SYNTAX);
    }
    let key_and_options = &args.all()[1..args.all().len() - args.len()];
    let mut entries = Vec::with_capacity(args.len() / 3);
    while !args.is_empty() {
        entries.push((point(&mut args)?.score() as f64, args.bytes()?));
    }
    let reply = sorted_set::add(call, key, &entries, options)?;
    if call.has_written() {
        call.log_as(|| {
            let start = std::iter::once("zadd".into()).chain(key_and_options.iter().copied().map(Bytes::new));
            start
                .chain(
                    entries
                        .iter()
                        .flat_map(|(score, member)| [Bytes::decimal(*score as u64), Bytes::new(member)]),
                )
                .collect()
        });
    }
    Ok(reply)
}

pub fn geopos(call: &mut Call, args: Args) -> Outcome {
    describe_each(call, args, |point| point.map_or(Reply::NilArray, point_reply))
}

pub fn geohash(call: &mut Call, args: Args) -> Outcome {
    describe_each(call, args, |point| {
        point.map_or(Reply::Nil, |point| Reply::bulk(&point.standard_geohash()[..]))
    })
}

pub fn geodist(call: &mut Call, mut args: Args) -> Outcome {
    let (key, from, to) = (args.bytes()?, args.bytes()?, args.bytes()?);
    let unit = if args.len() == 1 { unit(&mut args)? } else { 1.0 };
    args.end()?;
    let slot = call.find::<ZSet>(key)?;
    let ends = position(call, slot, from).zip(position(call, slot, to));
    Ok(ends.map_or(Reply::Nil, |(from, to)| distance_reply(from.distance(to) / unit)))
}

pub fn position(call: &mut Call, slot: Option<Slot<ZSet>>, member: &[u8]) -> Option<Point> {
    sorted_set::score(call, slot, member).map(Point::from_score)
}

fn describe_each(call: &mut Call, mut args: Args, describe: fn(Option<Point>) -> Reply) -> Outcome {
    let slot = call.find::<ZSet>(args.bytes()?)?;
    Ok(Reply::Array(args.rest().iter().map(|member| describe(position(call, slot, member))).collect()))
}
