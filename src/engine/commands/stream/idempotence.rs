//! XCFGSET and XIDMPRECORD: what a stream remembers of its producers. A rewritten AOF has both.
//! They are logged, but break no WATCH.

use super::ids;
use crate::engine::{Args, Call, Error, Outcome, errors};
use crate::resp::Reply;
use crate::value::Stream;
use crate::value::stream::Producers;

const OPTIONS: [(&str, i64, &str); 2] =
    [("IDMP-DURATION", 86_400, "seconds"), ("IDMP-MAXSIZE", 10_000, "entries")];

/// A change makes the stream forget all its producers.
pub fn xcfgset(call: &mut Call, mut args: Args) -> Outcome {
    let slot = call.find_to_write::<Stream>(args.bytes()?)?.ok_or(errors::NO_SUCH_KEY)?;
    let mut given = [None; 2];
    while !args.is_empty() {
        let at = OPTIONS
            .iter()
            .position(|(name, ..)| args.keyword_with(&name.to_lowercase(), 1))
            .ok_or(errors::SYNTAX)?;
        let (name, most, unit) = OPTIONS[at];
        if given[at].is_some() {
            return Err(Error::new(format!("ERR {name} specified multiple times")));
        }
        let number = Some(args.int()?).filter(|number| (1..=most).contains(number));
        given[at] = Some(
            number.ok_or_else(|| Error::new(format!("ERR {name} must be between 1 and {most} {unit}")))?,
        );
    }
    if given == [None; 2] {
        return Err(Error::fixed("ERR At least one parameter must be specified"));
    }
    let old = &call.get(slot).producers;
    let mut new = Producers::new(
        given[0].map_or(old.duration, |it| it as u64),
        given[1].map_or(old.max_size, |it| it as usize),
    );
    if (new.duration, new.max_size) != (old.duration, old.max_size) {
        (new.added, new.duplicates) = (old.added, old.duplicates);
        call.edit(slot, |stream, _| *stream.producers = new);
        call.count_changes(1);
    }
    Ok(Reply::ok())
}

pub fn xidmprecord(call: &mut Call, mut args: Args) -> Outcome {
    let (key, producer, message) = (args.bytes()?, args.bytes()?, args.bytes()?);
    let id = ids::exact(args.bytes()?)?;
    if producer.is_empty() {
        return Err(Error::fixed("ERR producer ID must be non-empty"));
    }
    if message.is_empty() {
        return Err(Error::fixed("ERR idempotent ID must be non-empty"));
    }
    let slot = call.find_to_write::<Stream>(key)?.ok_or(errors::NO_SUCH_KEY)?;
    let stream = call.get(slot);
    stream.entries().get(id).ok_or(Error::fixed("ERR No such message in stream"))?;
    match stream.producers.id_of(producer, message) {
        Some(known) if known == id => {}
        Some(_) => {
            return Err(Error::fixed("ERR IID already exists for this producer with a different stream ID"));
        }
        None => {
            call.edit(slot, |stream, _| stream.producers.remember(producer, message, id));
            call.count_changes(1);
        }
    }
    Ok(Reply::ok())
}
