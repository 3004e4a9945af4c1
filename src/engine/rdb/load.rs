//! Loading an RDB beside the data, which it replaces only once the whole file has been read.

use std::borrow::Cow;

use super::Snapshot;
use crate::base::{Bytes, Trace, UnixMillis};
use crate::engine::script::OnConflict;
use crate::engine::{Access, Config, DATABASES, Db, Engine, NewValue, State};
use crate::format::file::{self, Record};
use crate::format::value::{self, Loaded};
use crate::format::{Damage, Fault, Reader};
use crate::limits;
use crate::value::{Env, Release, StrRef, Thresholds};

/// Redis writes fewer than ten auxiliary fields.
const KEPT_AUX_FIELDS: usize = 32;
/// Keys are added in batches of up to this size, so that their buckets can be fetched together.
const BATCH_KEYS: usize = 64;
const BATCH_BYTES: usize = 64 * 1024;

/// What becomes of keys that are past their deadlines when they are loaded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Expired {
    Skip,
    /// For the base of an AOF and for a replica, where later commands may still refer to them.
    Keep,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct LoadReport {
    pub version: u16,
    /// Where the RDB ended. In an AOF of one file, commands follow.
    pub bytes: usize,
    pub keys: usize,
    pub expired_keys: usize,
    /// Collections without elements, which are skipped as Redis skips them.
    pub empty_keys: usize,
    pub libraries: usize,
    pub aux: Vec<(Bytes, Bytes)>,
}

impl Engine {
    /// Replaces all keys and function libraries with those of an RDB. If it is refused, nothing changes.
    /// Nothing is logged, and nothing counts toward a save point.
    pub fn load_rdb(&mut self, bytes: &[u8], expired: Expired) -> Result<LoadReport, Damage> {
        self.merge_rdb(bytes, expired, OnConflict::Flush)
    }

    /// The same, but `on_conflict` says what becomes of the keys and libraries that are there.
    pub(in crate::engine) fn merge_rdb(
        &mut self,
        bytes: &[u8],
        expired: Expired,
        on_conflict: OnConflict,
    ) -> Result<LoadReport, Damage> {
        let State { config, now, hash_seed, .. } = &*self.state;
        let (mut rng, meter) = (self.state.rng.clone(), &Default::default());
        let (thresholds, trace) = (&config.thresholds, &mut Trace::default());
        let env = Env { thresholds, now: *now, rng: &mut rng, hash_seed: *hash_seed, meter, trace };
        let dbs = match on_conflict {
            OnConflict::Flush => vec![Db::new(*hash_seed); DATABASES],
            OnConflict::Refuse | OnConflict::Replace => self.state.dbs.clone(),
        };
        let mut load = Load {
            dbs,
            libraries: Vec::new(),
            first_library_at: 0,
            report: LoadReport::default(),
            config,
            expired,
            replaces_keys: matches!(on_conflict, OnConflict::Replace),
            env,
        };
        load.read(&mut Reader::new(bytes))?;
        let Load { dbs, libraries, first_library_at, report, .. } = load;
        self.load_libraries(&libraries, on_conflict).or(Err(Fault::BadLibrary.at(first_library_at)))?;
        self.state.rng = rng;
        for (index, db) in dbs.into_iter().enumerate() {
            if !(db.is_empty() && self.state.dbs[index].is_empty()) {
                self.replace_db(index, db);
            }
        }
        self.invalidate_everything();
        Ok(report)
    }

    /// Goes over to another release's encodings, as if its server had loaded the data.
    pub fn set_release(&mut self, release: Release) -> Result<(), Damage> {
        let thresholds = &self.state.config.thresholds;
        if thresholds.release == release {
            return Ok(());
        }
        // The newest format loses nothing.
        let mut snapshot = Snapshot::of(&self.state);
        snapshot.config.thresholds.release = Release::V8_8;
        let new = thresholds.under(release);
        let old = std::mem::replace(&mut self.state.config.thresholds, new);
        let loaded = self.load_rdb(&snapshot.to_bytes(), Expired::Keep);
        loaded.map(drop).inspect_err(|_| self.state.config.thresholds = old)
    }
}

struct Load<'a> {
    dbs: Vec<Db>,
    libraries: Vec<Bytes>,
    first_library_at: usize,
    report: LoadReport,
    config: &'a Config,
    expired: Expired,
    replaces_keys: bool,
    env: Env<'a>,
}

/// What the records before a key have said about it.
#[derive(Default)]
struct Facts {
    deadline: Option<UnixMillis>,
    idle_seconds: Option<u64>,
    frequency: Option<u8>,
}

/// A key that has been read, and not yet added.
struct Arrival<'a> {
    at: usize,
    key: Cow<'a, [u8]>,
    value: Loaded<'a>,
    facts: Facts,
}

impl Load<'_> {
    fn read(&mut self, input: &mut Reader) -> Result<(), Damage> {
        self.report.version = file::read_header(input)?;
        let (mut db, mut facts, mut batch) = (0, Facts::default(), Vec::new());
        loop {
            let at = input.offset();
            match Record::read(input)? {
                Record::Key { tag, key } => {
                    let value = value::read(tag, input, &mut self.env)?;
                    batch.push(Arrival { at, key, value, facts: std::mem::take(&mut facts) });
                    if batch.len() == BATCH_KEYS || input.offset() - batch[0].at > BATCH_BYTES {
                        self.add_all(db, &mut batch)?;
                    }
                }
                Record::Deadline(-1) => facts.deadline = None,
                Record::Deadline(instant) => facts.deadline = Some(instant.max(0)),
                Record::IdleSeconds(seconds) => facts.idle_seconds = Some(seconds),
                Record::Frequency(counter) => facts.frequency = Some(counter),
                Record::Database(index) => {
                    self.add_all(db, &mut batch)?;
                    db = usize::try_from(index)
                        .ok()
                        .filter(|db| *db < DATABASES)
                        .ok_or(Fault::NoSuchDatabase(index).at(at))?;
                }
                Record::Sizes { keys, deadlines } => {
                    // A key takes at least three bytes, which bounds what a false hint can cost.
                    let [keys, deadlines] =
                        [keys, deadlines].map(|count| count.min(input.remaining() as u64 / 3) as usize);
                    self.dbs[db].reserve(keys, deadlines);
                }
                Record::Library(source) => {
                    if self.libraries.is_empty() {
                        self.first_library_at = at;
                    }
                    self.libraries.push(Bytes::new(&source));
                }
                Record::Aux { name, value } if self.report.aux.len() < KEPT_AUX_FIELDS => {
                    self.report.aux.push((Bytes::new(&name), Bytes::new(&value)));
                }
                Record::Aux { .. } | Record::SlotSizes { .. } => {}
                Record::End => break,
            }
        }
        self.add_all(db, &mut batch)?;
        file::read_checksum(self.report.version, input)?;
        (self.report.bytes, self.report.libraries) = (input.offset(), self.libraries.len());
        Ok(())
    }

    fn add_all(&mut self, db: usize, batch: &mut Vec<Arrival>) -> Result<(), Damage> {
        let Some(at) = batch.first().map(|first| first.at) else { return Ok(()) };
        let keys = &self.dbs[db];
        let hashes: Vec<_> = batch.iter().map(|arrival| keys.objects().hash(&arrival.key)).collect();
        keys.objects().prefetch(&hashes);
        if batch.iter().any(|arrival| arrival.facts.deadline.is_some()) {
            keys.deadlines().prefetch(&hashes);
        }
        for Arrival { at, key, value, facts } in batch.drain(..) {
            self.add(db, &key, value, facts).map_err(|fault| fault.at(at))?;
        }
        let fits = self.dbs.iter().map(Db::memory).sum::<usize>() <= limits::DATA_BYTES;
        fits.then_some(()).ok_or(Fault::TooLarge.at(at))
    }

    #[inline]
    fn add(&mut self, db: usize, key: &[u8], value: Loaded, facts: Facts) -> Result<(), Fault> {
        let (db, now) = (&mut self.dbs[db], self.env.now);
        let Some(value) = new_value(key, &value, self.env.thresholds) else {
            self.report.empty_keys += 1;
            return Ok(());
        };
        if self.expired == Expired::Skip && facts.deadline.is_some_and(|deadline| deadline < now) {
            self.report.expired_keys += 1;
            return Ok(());
        }
        db.step_rehash();
        match db.peek(key) {
            Some(id) if self.replaces_keys => db.remove(id),
            Some(_) => return Err(Fault::DuplicateKey),
            None => {}
        }
        let id = db.insert(
            key,
            value,
            Access::restored(facts.idle_seconds, facts.frequency, self.config, now),
            true,
        );
        db.set_deadline(id, facts.deadline);
        self.report.keys += 1;
        Ok(())
    }
}

/// A loaded value as it is to be stored under `key`, unless it is an empty collection.
#[inline]
pub(in crate::engine) fn new_value<'a>(
    key: &[u8],
    loaded: &'a Loaded,
    thresholds: &Thresholds,
) -> Option<NewValue<'a>> {
    match loaded {
        Loaded::Text(text) => Some(StrRef::encode(key, text, thresholds).into()),
        Loaded::Value(value) if value.view().is_spent() => None,
        Loaded::Value(value) => Some(NewValue::Shared(value.clone())),
    }
}
