//! The stream commands.

mod add;
mod claim;
mod delete;
mod group;
mod idempotence;
mod ids;
mod info;
mod pending;
mod range;
mod read;
mod table;
mod trim;

pub use table::COMMANDS;

use crate::base::Bytes;
use crate::engine::call::Slot;
use crate::engine::errors::Error;
use crate::engine::{Call, Class, Lookup};
use crate::limits;
use crate::resp::Reply;
use crate::value::stream::{Entries, Entry, Group, Pending, References, StreamId};
use crate::value::{Env, Stream, Type};

const REFERENCES: &[(&str, References)] =
    &[("keepref", References::Keep), ("delref", References::Delete), ("acked", References::AwaitAcks)];

/// The reply for an entry, apart from its fields: a pair of its ID and their list.
const BARE_ENTRY_BYTES: usize = 3 * size_of::<Reply>();

fn entry_reply(entry: Entry) -> Reply {
    Reply::Array(vec![Reply::bulk(entry.id), fields_reply(entry)])
}

fn fields_reply(entry: Entry) -> Reply {
    let fields = entry.fields();
    let mut flat = Vec::with_capacity(2 * fields.len());
    fields.for_each(|(name, value)| flat.extend([Reply::bulk(name), Reply::bulk(value)]));
    Reply::Array(flat)
}

/// What [`entry_reply`] would hold, as a reply's room counts it, without building it.
fn reply_bytes(entry: Entry) -> usize {
    let parts = entry.fields().flat_map(<[_; 2]>::from);
    parts.map(|part| size_of::<Reply>() + part.with_text(<[u8]>::len)).sum::<usize>() + BARE_ENTRY_BYTES
}

/// COUNT as most stream commands read it: 0 or less means all.
fn count_or_all(count: i64) -> usize {
    if count > 0 { count as usize } else { usize::MAX }
}

/// A consumer group that was found to exist.
#[derive(Clone, Copy)]
struct GroupSlot<'a> {
    stream: Slot<'a, Stream>,
    name: &'a [u8],
}

impl<'a> GroupSlot<'a> {
    fn within(call: &Call, stream: Slot<'a, Stream>, name: &'a [u8]) -> Option<Self> {
        call.get(stream).groups.get(name).map(|_| Self { stream, name })
    }

    fn find(call: &mut Call, key: &'a [u8], name: &'a [u8], purpose: Lookup) -> Result<Option<Self>, Error> {
        let stream = call.lookup(key, purpose).map(|id| call.slot(key, id)).transpose()?;
        Ok(stream.and_then(|stream| Self::within(call, stream, name)))
    }

    fn require(call: &mut Call, key: &'a [u8], name: &'a [u8], purpose: Lookup) -> Result<Self, Error> {
        Self::find(call, key, name, purpose)?.ok_or_else(|| no_key_or_group(key, name, ""))
    }

    fn get<'c>(self, call: &'c Call) -> &'c Group {
        call.get(self.stream).groups.get(self.name).expect("a slot keeps its group")
    }

    fn edit<R>(self, call: &mut Call, edit: impl FnOnce(&mut Group, &Entries, &mut Env) -> R) -> R {
        call.edit(self.stream, |stream, env| {
            stream.edit_group(self.name, |group, entries| edit(group, entries, env))
        })
        .expect("a slot keeps its group")
    }

    /// Notes that a consumer has been seen, and adds it if it is new. Returns whether it was.
    fn greet(self, call: &mut Call, consumer: &[u8]) -> bool {
        let is_new = self.get(call).consumer(consumer).is_none();
        self.edit(call, |group, _, env| group.enrol(consumer, env.now).seen_at = env.now);
        if is_new {
            announce(call, self.stream.key, "xgroup-createconsumer");
        }
        is_new
    }

    /// Has whoever is blocked on the stream look again, for a change that is not a write to its entries.
    fn wake_readers(self, call: &mut Call) {
        call.engine.state.waiters.mark_ready(call.db_index, self.stream.key);
    }

    /// Reads and claims depend on the clock, so each is logged as an XCLAIM that forces its outcome.
    /// Each entry that a consumer is given repeats the three names, in its record and in the log.
    /// Refuses names that would come to too much for up to `entries` of them.
    fn check_names(self, consumer: &[u8], entries: usize) -> Result<(), Error> {
        const ORDINARY_BYTES: usize = 1024;
        let bytes = self.stream.key.len() + self.name.len() + consumer.len();
        let fits = bytes <= ORDINARY_BYTES
            || entries <= 1
            || bytes.saturating_mul(entries) <= limits::REPEATED_BYTES;
        let most = limits::REPEATED_BYTES >> 20;
        let refusal = || {
            format!("ERR redlab: the names of key, group and consumer, once for each entry, pass {most} MiB")
        };
        if fits { Ok(()) } else { Err(Error::new(refusal())) }
    }

    fn log_claim(self, call: &mut Call, id: impl Into<Bytes>, pending: &Pending, last_id: StreamId) {
        call.log_as(|| {
            let owner = pending.owner.clone().unwrap_or_default();
            let mut args = vec!["XCLAIM".into(), self.stream.key.into(), self.name.into(), owner, "0".into()];
            args.extend([id.into(), "TIME".into(), Bytes::decimal(pending.delivered_at)]);
            args.extend(["RETRYCOUNT".into(), Bytes::decimal(pending.deliveries)]);
            args.extend(["FORCE".into(), "JUSTID".into(), "LASTID".into(), last_id.into()]);
            args
        });
    }

    fn log_position(self, call: &mut Call) {
        let Group { last_id, entries_read, .. } = *self.get(call);
        let entries_read = || Bytes::decimal(entries_read.map_or(-1, |read| read as i64));
        self.log_xgroup(call, "SETID", || vec![last_id.into(), "ENTRIESREAD".into(), entries_read()]);
    }

    fn log_xgroup(self, call: &mut Call, subcommand: &str, rest: impl FnOnce() -> Vec<Bytes>) {
        let start = [b"XGROUP", subcommand.as_bytes(), self.stream.key, self.name];
        call.log_as(|| start.into_iter().map(Bytes::new).chain(rest()).collect());
    }
}

/// A change to a stream's groups or counters is a write, but does not disturb WATCH.
fn announce(call: &mut Call, key: &[u8], action: &'static str) {
    call.count_changes(1);
    call.notify(key, Class::Of(Type::Stream), action);
}

fn no_key_or_group(key: &[u8], group: &[u8], context: &str) -> Error {
    Error::new(
        [b"NOGROUP No such key '", key, b"' or consumer group '", group, b"'", context.as_bytes()].concat(),
    )
}

fn no_group(key: &[u8], group: &[u8]) -> Error {
    Error::new([b"NOGROUP No such consumer group '", group, b"' for key name '", key, b"'"].concat())
}
