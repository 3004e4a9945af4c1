//! A small value of the server's, copied into a scratch engine so that the lab's drawings can show it.
//!
//! DUMP carries the very bytes of a listpack or an intset, and the nodes of a quicklist or a stream.
//! It does not carry skiplist heights, buckets or spare capacity: the copy has its own of those.

use super::sight::{Key, Sight};
use super::words::{self, is_any};
use crate::base::{Bytes, UnixMillis};
use crate::engine::command::Flags;
use crate::engine::{Answer, Engine, table};
use crate::format::{RDB_VERSION, payload};
use crate::inspect::Journal;
use crate::limits::LOOK_STRING_BYTES;
use crate::resp::Reply;
use crate::value::Release;

/// The RDB types up to this one mean the same in Valkey, whose version numbers have gone their own way.
const LAST_SHARED_TYPE: u8 = 21;
const FOOTER_BYTES: usize = 10;

pub struct Mirror {
    pub engine: Engine,
    pub journal: Journal,
    /// The copy is laid out as the original is. Otherwise only its contents are the same.
    pub has_true_layout: bool,
}

impl Mirror {
    /// `last_use` is the command that last named the key. What it read is marked in the copy.
    pub(super) fn of(key: &Key, sight: &Sight, last_use: &[Bytes], now: UnixMillis) -> Option<Self> {
        let mut engine = Engine::new(0, now);
        let client = engine.connect("mirror");
        let product = sight.product().unwrap_or_default();
        let (name, encoding) = (&*key.facts.name, key.facts.encoding.as_deref().unwrap_or_default());
        if product.starts_with("Redis 6.") {
            engine.set_release(Release::V6_2).ok()?;
        }
        let mut call = |args: &[&[u8]]| match engine.execute(client, args) {
            Answer::Reply(Reply::Error(_)) | Answer::Blocked => None,
            Answer::Reply(reply) => Some(reply),
        };
        // The drawings show how near a value is to its limits, which must be the server's.
        if key.settings.is_empty() && (key.dump.is_some() || key.is_hyperloglog()) {
            return None;
        }
        for [setting, value] in key.settings.as_chunks().0 {
            call(&[b"CONFIG", b"SET", setting, value]);
        }
        let is_same = if let Some(text) = key.text() {
            match encoding {
                "raw" if !text.is_empty() => call(&[b"SETRANGE", name, b"0", text])?,
                _ => call(&[b"SET", name, text])?,
            };
            if let Some(ttl) = key.facts.ttl_millis {
                call(&[b"PEXPIRE", name, ttl.max(1).to_string().as_bytes()]);
            }
            // What an object holds besides its value differs from release to release.
            encoding != "raw" && ["Redis 8.8.", "Redis 6.2."].iter().any(|known| product.starts_with(known))
        } else {
            let (dump, settings) = (key.dump.as_ref()?, &key.settings);
            let body = &dump[..dump.len().checked_sub(FOOTER_BYTES)?];
            let is_shared = body.first().is_some_and(|kind| *kind <= LAST_SHARED_TYPE);
            let sealed = if is_shared {
                payload::seal(RDB_VERSION, false, |out| out.raw(body))
            } else {
                dump.to_vec()
            };
            call(&[b"RESTORE", name, b"0", &sealed])?;
            let is_compressed = settings
                .chunks(2)
                .any(|pair| is_any(pair, "list-compress-depth") && !is_any(&pair[1..], "0"));
            encoding != "skiplist" && !(encoding == "quicklist" && is_compressed)
        };
        let has_true_layout = is_same && words::text(&call(&[b"OBJECT", b"ENCODING", name])?)? == encoding;
        engine.set_tracing(true);
        match &words::borrowed(last_use)[..] {
            args @ [_, _, offset, ..]
                if is_any(args, "setbit, getbit")
                    && key.length.is_some_and(|bytes| bytes <= LOOK_STRING_BYTES) =>
            {
                engine.execute(client, &[b"GETBIT", name, offset]);
            }
            args if key.facts.kind != "string"
                && table::resolve(args)
                    .is_ok_and(|command| command.flags.contains(Flags::READONLY | Flags::FAST)) =>
            {
                engine.execute(client, args);
            }
            _ => {}
        }
        let mut journal = Journal::default();
        journal.record(engine.take_events(), now);
        Some(Self { engine, journal, has_true_layout })
    }

    pub(super) fn advance_to(&mut self, now: UnixMillis) {
        self.engine.advance_to(now);
        self.journal.record(self.engine.take_events(), now);
    }

    /// Whether the copy has not run out of time.
    pub fn holds(&self, name: &[u8]) -> bool {
        let db = &self.engine.state().dbs[0];
        db.peek(name).is_some_and(|id| !db.is_expired(id, self.engine.now()))
    }
}
