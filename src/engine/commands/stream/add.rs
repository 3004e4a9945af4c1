//! XADD and XSETID.

use xxhash_rust::xxh3::Xxh3;

use super::trim::{Outline, TrimOptions};
use super::{announce, ids};
use crate::base::{Bytes, UnixMillis};
use crate::engine::errors::{self, Error};
use crate::engine::{Args, Call, Class, Outcome};
use crate::limits;
use crate::resp::Reply;
use crate::value::stream::{History, StreamEvent, StreamId};
use crate::value::{Stream, Type};

#[derive(Clone, Copy, PartialEq, Eq)]
enum NewId {
    /// `*`
    Auto,
    /// `5-*`
    Within(u64),
    Exact(StreamId),
}

impl NewId {
    fn parse(text: &[u8]) -> Result<Self, Error> {
        match text {
            b"*" => Ok(Self::Auto),
            [ms @ .., b'-', b'*'] => ids::part(ms).map(Self::Within),
            _ => ids::exact(text).map(Self::Exact),
        }
    }

    /// If the clock has not moved on, or has gone back, the sequence number keeps the IDs rising.
    fn after(self, last: StreamId, now: UnixMillis) -> Result<StreamId, Error> {
        let next = last.next().ok_or(Error::fixed(
            "ERR The stream has exhausted the last possible ID, unable to add more items",
        ))?;
        match self {
            Self::Auto => Ok(next.max(StreamId { ms: now as u64, seq: 0 })),
            Self::Within(ms) if ms >= next.ms => Ok(next.max(StreamId { ms, seq: 0 })),
            Self::Exact(id) if id >= next => Ok(id),
            _ => Err(Error::fixed(
                "ERR The ID specified in XADD is equal or smaller than the target stream top item",
            )),
        }
    }
}

/// IDMP or IDMPAUTO. Without a name, a message is known by its contents.
#[derive(Clone, Copy)]
struct Idempotent<'a> {
    producer: &'a [u8],
    name: Option<&'a [u8]>,
}

impl<'a> Idempotent<'a> {
    fn take(args: &mut Args<'a>, earlier: Option<Self>) -> Result<Option<Self>, Error> {
        let named = args.keyword_with("idmp", 2);
        if !named && !args.keyword_with("idmpauto", 1) {
            return Ok(None);
        }
        let (producer, name) = (args.bytes()?, if named { args.optional() } else { None });
        let complaint = match (earlier, producer, name) {
            (Some(_), ..) => "IDMP/IDMPAUTO specified multiple times",
            (_, b"", None) => "IDMPAUTO requires a non-empty producer ID",
            (_, b"", _) => "IDMP requires a non-empty producer ID",
            (_, _, Some(b"")) => "IDMP requires a non-empty idempotent ID",
            _ => return Ok(Some(Self { producer, name })),
        };
        Err(Error::new(format!("ERR syntax error, {complaint}")))
    }

    fn message(self, fields: &[&[u8]]) -> Bytes {
        let hash = |pair: &[&[u8]]| {
            let mut hasher = Xxh3::new();
            [&(pair[0].len() as u64).to_le_bytes(), pair[0], pair[1]]
                .iter()
                .for_each(|part| hasher.update(part));
            hasher.digest128()
        };
        // A sum, so that the order of the fields does not matter.
        let digest = || Bytes::new(&fields.chunks(2).map(hash).fold(0, u128::wrapping_add).to_le_bytes());
        self.name.map_or_else(digest, Bytes::new)
    }
}

pub fn xadd(call: &mut Call, mut args: Args) -> Outcome {
    let key = args.bytes()?;
    let (mut options, mut may_create, mut idempotent) = (TrimOptions::default(), true, None);
    while args.rest().first().is_some_and(|word| word.first().is_some_and(u8::is_ascii_alphabetic)) {
        if args.keyword("nomkstream") {
            may_create = false;
        } else if let Some(option) = Idempotent::take(&mut args, idempotent)? {
            idempotent = Some(option);
        } else if !options.take(&mut args)? {
            break;
        }
    }
    let id_at = args.all().len() - args.len();
    let new_id = args.optional().map_or(Ok(NewId::Auto), NewId::parse)?;
    if idempotent.is_some() && new_id != NewId::Auto && !call.engine.is_replaying {
        return Err(Error::fixed("ERR syntax error, IDMP/IDMPAUTO can be used only with auto-generated IDs"));
    }
    let (trim, fields) = (options.finish(call)?, args.rest());
    check_entry(new_id, fields)?;

    let slot = match call.find_to_write(key)? {
        Some(slot) => slot,
        None if may_create => call.create(key, Stream::new),
        None => return Ok(Reply::Nil),
    };
    let sent = idempotent.map(|option| (option.producer, option.message(fields)));
    // In a log, a repeat still has its `*`, and a new message has the ID that tells when it came.
    let now = match new_id {
        _ if !call.engine.is_replaying => call.now(),
        NewId::Exact(id) => id.ms as UnixMillis,
        _ => 0,
    };
    if let Some((producer, message)) = &sent
        && let Some(id) = call.edit(slot, |stream, _| stream.producers.recognise(producer, message, now))
    {
        call.note(key, || StreamEvent::Repeated(id).into());
        call.count_changes(1);
        return Ok(Reply::bulk(id));
    }
    let id = new_id.after(call.get(slot).entries().history().last_id, call.now())?;
    let trimmed = call.edit(slot, |stream, env| {
        stream.add(id, fields, env);
        if let Some((producer, message)) = &sent {
            stream.producers.remember(producer, message, id);
        }
        trim.map_or(0, |trim| stream.trim(trim, env))
    });
    call.changed(slot, "xadd", 1);
    if trimmed > 0 {
        call.notify(key, Class::Of(Type::Stream), "xtrim");
    }
    let left = Outline::of(call.get(slot));
    call.log_as(|| {
        let mut logged = args.copy_of_all();
        if !matches!(new_id, NewId::Exact(_)) {
            logged[id_at] = id.into();
        }
        options.make_exact(logged, left)
    });
    Ok(Reply::bulk(id))
}

fn check_entry(id: NewId, fields: &[&[u8]]) -> Result<(), Error> {
    if fields.is_empty() || fields.len() % 2 == 1 {
        Err(errors::wrong_arity("xadd"))
    } else if id == NewId::Exact(StreamId::MIN) {
        Err(Error::fixed("ERR The ID specified in XADD must be greater than 0-0"))
    } else if fields.iter().map(|text| text.len()).sum::<usize>() > limits::STREAM_NODE_BYTES {
        Err(Error::fixed("ERR Elements are too large to be stored"))
    } else {
        Ok(())
    }
}

pub fn xsetid(call: &mut Call, mut args: Args) -> Outcome {
    let too_small = |what: &str, than: &str| {
        Err(Error::new(format!("ERR The {what} specified in XSETID is smaller than {than}")))
    };
    let (key, last_id) = (args.bytes()?, ids::exact(args.bytes()?)?);
    let (mut entries_added, mut max_deleted_id) = (None, StreamId::MIN);
    while !args.is_empty() {
        if args.keyword_with("entriesadded", 1) {
            let negative = Error::fixed("ERR entries_added must be positive");
            entries_added = Some(u64::try_from(args.int()?).or(Err(negative))?);
        } else if args.keyword_with("maxdeletedid", 1) {
            max_deleted_id = ids::exact(args.bytes()?)?;
            if last_id < max_deleted_id {
                return too_small("ID", "the provided max_deleted_entry_id");
            }
        } else {
            return Err(errors::SYNTAX);
        }
    }
    let slot = call.find_to_write::<Stream>(key)?.ok_or(errors::NO_SUCH_KEY)?;
    let entries = call.get(slot).entries();
    let old = entries.history();
    if last_id < old.max_deleted_id {
        return too_small("ID", "current max_deleted_entry_id");
    } else if entries.last().is_some_and(|last| last_id < last.id) {
        return too_small("ID", "the target stream top item");
    } else if entries_added.is_some_and(|added| added < entries.len() as u64) {
        return too_small("entries_added", "the target stream length");
    }
    let history = History {
        last_id,
        max_deleted_id: if max_deleted_id == StreamId::MIN { old.max_deleted_id } else { max_deleted_id },
        entries_added: entries_added.unwrap_or(old.entries_added),
    };
    call.edit(slot, |stream, env| stream.set_history(history, env));
    announce(call, key, "xsetid");
    Ok(Reply::ok())
}
