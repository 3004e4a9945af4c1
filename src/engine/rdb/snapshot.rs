//! Writing all the data as an RDB.

use std::borrow::Cow;
use std::io;

use crate::base::{Bytes, UnixMillis};
use crate::engine::{Config, Db, REDIS_VERSION, State};
use crate::format::file::{self, Record};
use crate::format::{RDB_VERSION, Writer, value};

/// The data at one instant. It shares its memory with the engine, and can go to another thread.
#[derive(Clone)]
pub struct Snapshot {
    dbs: Vec<Db>,
    libraries: Vec<Bytes>,
    pub(super) config: Config,
    now: UnixMillis,
    aux: Vec<(Bytes, Bytes)>,
}

impl Snapshot {
    pub fn of(state: &State) -> Self {
        let libraries = state.scripts.libraries().map(|library| library.source.clone()).collect();
        Self {
            dbs: state.dbs.clone(),
            libraries,
            config: state.config.clone(),
            now: state.now,
            aux: Vec::new(),
        }
        .with_aux("redis-ver", REDIS_VERSION)
        .with_aux("redis-bits", "64")
        .with_aux("ctime", Bytes::decimal(state.now / 1000))
        .with_aux("used-mem", Bytes::decimal(state.used_memory()))
        .with_aux("aof-base", "0")
    }

    /// Adds or replaces an auxiliary field, such as `aof-base` or `repl-id`.
    pub fn with_aux(mut self, name: &str, value: impl Into<Bytes>) -> Self {
        self.aux.retain(|(other, _)| **other != *name.as_bytes());
        self.aux.push((name.into(), value.into()));
        self
    }

    /// Writes in pieces of about 64 KiB, so `sink` needs no buffer. An error from it stops the work.
    pub fn write(&self, sink: &mut dyn io::Write) -> io::Result<()> {
        let mut out = Writer::new(sink, self.config.rdb_compression);
        let version = self.version();
        file::write_header(version, &mut out);
        for (name, value) in &self.aux {
            Record::Aux { name: Cow::Borrowed(name), value: Cow::Borrowed(value) }.write(&mut out);
        }
        self.libraries.iter().for_each(|source| Record::Library(Cow::Borrowed(source)).write(&mut out));
        for (index, db) in self.dbs.iter().enumerate().filter(|(_, db)| !db.is_empty()) {
            Record::Database(index as u64).write(&mut out);
            Record::Sizes { keys: db.len() as u64, deadlines: db.deadlines().len() as u64 }.write(&mut out);
            self.write_keys(db, version, &mut out)?;
        }
        Record::End.write(&mut out);
        out.finish()
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.write(&mut bytes).expect("writing to memory does not fail");
        bytes
    }

    fn version(&self) -> u16 {
        let values = self.dbs.iter().flat_map(|db| db.objects().ids().map(|id| db.value(id)));
        if self.libraries.is_empty() {
            value::version_for(self.config.thresholds.release, values)
        } else {
            RDB_VERSION
        }
    }

    /// Keys that have expired but not been collected are written too. The loader skips them.
    fn write_keys(&self, db: &Db, version: u16, out: &mut Writer) -> io::Result<()> {
        let (policy, now) = (self.config.policy, self.now);
        for id in db.objects().ids() {
            db.deadline(id).inspect(|deadline| Record::Deadline(*deadline).write(out));
            if policy.is_lfu() {
                Record::Frequency(db.access(id).frequency(&self.config, now)).write(out);
            } else if policy.is_lru() {
                Record::IdleSeconds(db.access(id).idle_seconds(now).into()).write(out);
            }
            let value = db.value(id);
            let tag = value::tag_of(value, version);
            Record::Key { tag, key: db.key(id).into() }.write(out);
            value::write(value, tag, now, out);
            out.check()?;
        }
        Ok(())
    }
}
