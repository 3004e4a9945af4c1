//! XGROUP: making, moving and removing groups and consumers.

use super::{GroupSlot, announce, ids, no_group};
use crate::engine::call::Slot;
use crate::engine::errors::{self, Error};
use crate::engine::{Args, Call, Outcome};
use crate::resp::Reply;
use crate::value::Stream;
use crate::value::stream::{Group, History, StreamId};

const NEEDS_KEY: Error = Error::fixed(
    "ERR The XGROUP subcommand requires the key to exist. \
     Note that for CREATE you may want to use the MKSTREAM option to create an empty stream automatically.",
);

#[derive(Default)]
struct Options {
    make_stream: bool,
    entries_read: Option<u64>,
}

impl Options {
    fn parse(mut args: Args, creating: bool) -> Result<Self, Error> {
        let mut options = Self::default();
        while !args.is_empty() {
            if creating && args.keyword("mkstream") {
                options.make_stream = true;
            } else if args.keyword_with("entriesread", 1) {
                options.entries_read = match args.int()? {
                    ..-1 => return Err(Error::fixed("ERR value for ENTRIESREAD must be positive or -1")),
                    read => u64::try_from(read).ok(),
                };
            } else {
                return Err(bad_usage(args));
            }
        }
        Ok(options)
    }

    /// A group cannot have read more than was ever added.
    fn entries_read(&self, history: History) -> Option<u64> {
        self.entries_read.map(|read| read.min(history.entries_added))
    }
}

fn bad_usage(args: Args) -> Error {
    errors::bad_subcommand("xgroup", args.all()[1])
}

fn existing_stream<'a>(call: &mut Call, key: &'a [u8]) -> Result<Slot<'a, Stream>, Error> {
    call.find_to_write(key)?.ok_or(NEEDS_KEY)
}

fn existing_group<'a>(call: &mut Call, key: &'a [u8], name: &'a [u8]) -> Result<GroupSlot<'a>, Error> {
    let stream = existing_stream(call, key)?;
    GroupSlot::within(call, stream, name).ok_or_else(|| no_group(key, name))
}

pub fn create(call: &mut Call, mut args: Args) -> Outcome {
    let (key, name, id) = (args.bytes()?, args.bytes()?, args.bytes()?);
    let options = Options::parse(args, true)?;
    let slot = if options.make_stream { call.find_to_write(key)? } else { Some(existing_stream(call, key)?) };
    if args.len() > 3 {
        return Err(bad_usage(args));
    }
    let history = slot.map(|slot| call.get(slot).entries().history()).unwrap_or_default();
    let last_id = if id == b"$" { history.last_id } else { ids::exact(id)? };
    let slot = slot.unwrap_or_else(|| {
        let slot = call.create(key, Stream::new);
        call.engine.key_modified(call.db_index, key);
        slot
    });
    let group = Group::new(name, last_id, options.entries_read(history));
    if !call.edit(slot, |stream, _| stream.groups.add(group)) {
        return Err(Error::fixed("BUSYGROUP Consumer Group name already exists"));
    }
    announce(call, key, "xgroup-create");
    Ok(Reply::ok())
}

pub fn setid(call: &mut Call, mut args: Args) -> Outcome {
    let (key, name, id) = (args.bytes()?, args.bytes()?, args.bytes()?);
    let options = Options::parse(args, false)?;
    let group = existing_group(call, key, name)?;
    if args.len() > 2 {
        return Err(bad_usage(args));
    }
    let history = call.get(group.stream).entries().history();
    let last_id: StreamId = if id == b"$" { history.last_id } else { ids::or_extreme(id, 0)? };
    group.edit(call, |group, _, _| {
        (group.last_id, group.entries_read) = (last_id, options.entries_read(history))
    });
    announce(call, key, "xgroup-setid");
    Ok(Reply::ok())
}

pub fn destroy(call: &mut Call, mut args: Args) -> Outcome {
    let (slot, name) = (existing_stream(call, args.bytes()?)?, args.bytes()?);
    let Some(group) = GroupSlot::within(call, slot, name) else { return Ok(Reply::Int(0)) };
    group.wake_readers(call);
    call.edit(slot, |stream, _| stream.groups.remove(name));
    announce(call, slot.key, "xgroup-destroy");
    Ok(Reply::Int(1))
}

pub fn createconsumer(call: &mut Call, mut args: Args) -> Outcome {
    let (group, consumer) = (existing_group(call, args.bytes()?, args.bytes()?)?, args.bytes()?);
    Ok(Reply::flag(group.get(call).consumer(consumer).is_none() && group.greet(call, consumer)))
}

pub fn delconsumer(call: &mut Call, mut args: Args) -> Outcome {
    let (group, consumer) = (existing_group(call, args.bytes()?, args.bytes()?)?, args.bytes()?);
    let forgotten = group.edit(call, |group, _, _| group.remove_consumer(consumer));
    if let Some(pending) = forgotten {
        call.meter().elements(pending);
        announce(call, group.stream.key, "xgroup-delconsumer");
    }
    Ok(Reply::count(forgotten.unwrap_or(0)))
}
