//! XLEN, XRANGE and XREVRANGE.

use super::{entry_reply, ids};
use crate::base::{Interrupted, Meter};
use crate::engine::{Args, Call, Outcome, errors};
use crate::resp::Reply;
use crate::value::Stream;
use crate::value::stream::{Entry, StreamEvent, StreamId};

pub fn xlen(call: &mut Call, mut args: Args) -> Outcome {
    let slot = call.find::<Stream>(args.bytes()?)?;
    Ok(Reply::count(slot.map_or(0, |slot| call.get(slot).entries().len())))
}

pub fn xrange(call: &mut Call, args: Args) -> Outcome {
    range::<false>(call, args)
}

pub fn xrevrange(call: &mut Call, args: Args) -> Outcome {
    range::<true>(call, args)
}

fn range<const REVERSE: bool>(call: &mut Call, mut args: Args) -> Outcome {
    let (key, first, second) = (args.bytes()?, args.bytes()?, args.bytes()?);
    let (start, end) = if REVERSE { (second, first) } else { (first, second) };
    let (start, end, mut count) = (ids::range_start(start)?, ids::range_end(end)?, usize::MAX);
    while !args.is_empty() {
        if !args.keyword_with("count", 1) {
            return Err(errors::SYNTAX);
        }
        count = args.int()?.max(0) as usize;
    }
    let Some(slot) = call.find::<Stream>(key)? else { return Ok(Reply::Array(Vec::new())) };
    if count == 0 {
        return Ok(Reply::NilArray);
    }
    let (entries, mut seen) = (call.get(slot).entries(), Seen::default());
    let found = if REVERSE {
        replies(entries.range_rev(start, end).take(count).inspect(|entry| seen.add(entry)), call.meter())?
    } else {
        replies(entries.range(start, end).take(count).inspect(|entry| seen.add(entry)), call.meter())?
    };
    seen.report(call, key);
    Ok(Reply::Array(found))
}

/// The lowest and the highest ID that a command has read.
#[derive(Default)]
pub struct Seen(Option<(StreamId, StreamId)>);

impl Seen {
    pub fn add(&mut self, entry: &Entry) {
        let (low, high) = self.0.unwrap_or((entry.id, entry.id));
        self.0 = Some((low.min(entry.id), high.max(entry.id)));
    }

    pub fn report(self, call: &mut Call, key: &[u8]) {
        if let Some((low, high)) = self.0 {
            call.note(key, || StreamEvent::Read(low, high).into());
        }
    }
}

pub fn replies<'a>(
    entries: impl Iterator<Item = Entry<'a>>,
    meter: &Meter,
) -> Result<Vec<Reply>, Interrupted> {
    entries.map(|entry| meter.poll(1).map(|()| entry_reply(entry))).collect()
}
