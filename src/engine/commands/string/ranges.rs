//! Reading and editing part of a string.

use crate::engine::commands::index_range;
use crate::engine::{Args, Call, Class, Error, Outcome, Slot, errors};
use crate::resp::Reply;
use crate::value::{DataType, Spot, Str, StrRef, Type, ValueEvent};

pub fn strlen(call: &mut Call, mut args: Args) -> Outcome {
    Ok(Reply::count(call.find::<Str>(args.bytes()?)?.map_or(0, |slot| call.get(slot).size())))
}

pub fn getrange(call: &mut Call, mut args: Args) -> Outcome {
    let (key, start, end) = (args.bytes()?, args.int()?, args.int()?);
    let Some(slot) = call.find::<Str>(key)?.filter(|_| start <= end || start >= 0) else {
        return Ok(Reply::bulk(""));
    };
    let text = call.get(slot).text();
    // Unlike a list's, an end before the first byte means the first byte.
    let range = index_range(start, end.max(-(text.len() as i64)), text.len());
    call.meter().bytes(range.len());
    let reply = Reply::bulk(&text[range.clone()]);
    call.note(key, || ValueEvent::Read(Spot::bytes(range)));
    Ok(reply)
}

pub fn append(call: &mut Call, mut args: Args) -> Outcome {
    let (key, text) = (args.bytes()?, args.bytes()?);
    let Some(slot) = call.find_to_write::<Str>(key)? else {
        call.update(key, None, StrRef::encode(key, text, call.thresholds()));
        call.changed_key(key, Class::Of(Type::String), "append", 1);
        return Ok(Reply::count(text.len()));
    };
    let offset = call.get(slot).size();
    end_of(call, offset, text)?;
    Ok(write_at(call, slot, offset, text, "append"))
}

pub fn setrange(call: &mut Call, mut args: Args) -> Outcome {
    let (key, offset, text) = (args.bytes()?, args.int()?, args.bytes()?);
    let offset = usize::try_from(offset).map_err(|_| Error::fixed("ERR offset is out of range"))?;
    let slot = call.find_to_write::<Str>(key)?;
    if text.is_empty() {
        return Ok(Reply::count(slot.map_or(0, |slot| call.get(slot).size())));
    }
    let end = end_of(call, offset, text)?;
    let slot = slot.unwrap_or_else(|| call.create(key, |_| Str::raw(vec![0; end])));
    Ok(write_at(call, slot, offset, text, "setrange"))
}

fn end_of(call: &Call, offset: usize, text: &[u8]) -> Result<usize, Error> {
    offset.checked_add(text.len()).filter(|end| *end <= call.longest_string()).ok_or(errors::STRING_TOO_LONG)
}

fn write_at(call: &mut Call, slot: Slot<Str>, offset: usize, text: &[u8], action: &'static str) -> Reply {
    let range = offset..offset + text.len();
    let len = call.edit(slot, |string, env| {
        let bytes = string.make_raw(env).grow_to(range.end);
        bytes[range.clone()].copy_from_slice(text);
        env.meter.bytes(text.len());
        env.trace.note(|| ValueEvent::Wrote(Spot::bytes(range)));
        bytes.len()
    });
    call.changed(slot, action, 1);
    Reply::count(len)
}
