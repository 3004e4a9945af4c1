//! Collecting keys that are past their deadline.
//!
//! Redis keeps no timer for each key. An expired key stays in memory until a command asks for it
//! (lazy expiry, in `keyspace`) or the periodic cycle here comes across it. Each tick, the cycle
//! checks about 20 deadlines from where it last stopped, and goes again while more than a tenth of
//! them had passed. So it works hard only when there is much to collect.
//!
//! Redis ends a cycle after a quarter of the tick, by the wall clock, and squeezes in extra short
//! cycles between commands. The lab has the first as a budget of keys, and leaves out the second.

use super::event::{Event, Expiry, KeyEvent};
use super::{Class, Config, DATABASES, Engine, log};
use crate::base::Bytes;
use crate::encoding::arena::Id;

const KEYS_PER_ROUND: usize = 20;
const ACCEPTABLE_STALE_PERCENT: usize = 10;
/// A round gives up on a sparse table after this many buckets for each key that it wanted.
const BUCKETS_PER_KEY: usize = 20;
/// About what Redis gets through in the quarter of each second that it allows itself.
const KEYS_PER_SECOND: usize = 500_000;

impl Config {
    /// A round that finds more than this share of its keys expired is followed by another.
    pub fn acceptable_stale_percent(&self) -> usize {
        ACCEPTABLE_STALE_PERCENT + 1 - self.active_expire_effort
    }
}

impl Engine {
    pub(super) fn expire(&mut self, db: usize, id: Id, how: Expiry) {
        let (key, collected) = (Bytes::new(self.state.dbs[db].key(id)), self.state.now);
        let deadline = self.state.dbs[db].deadline(id).unwrap_or(collected);
        self.remove(db, id);
        self.state.stats.expired += 1;
        self.state.stats.expired_by_cycle += u64::from(how == Expiry::Active);
        self.note(db, &key, || KeyEvent::Expired { deadline, collected, how });
        self.key_changed(db, &key, Class::Expired, "expired");
        let is_lazy = self.state.config.lazy_free.expire;
        self.propagate(db, || log::deletion(key, is_lazy));
        if how == Expiry::Active {
            self.seal_log();
        }
    }

    pub(super) fn expiry_cycle(&mut self) {
        let effort = self.state.config.active_expire_effort - 1;
        let mut budget = KEYS_PER_SECOND / self.state.config.hz as usize;
        for db in 0..DATABASES {
            let mut number = 0;
            while !self.state.dbs[db].deadlines().is_empty() {
                number += 1;
                let sample = self.next_deadlines(db, KEYS_PER_ROUND + 5 * effort);
                let (keys, now) = (&self.state.dbs[db], self.state.now);
                let stale: Vec<Id> = sample.iter().copied().filter(|id| keys.is_expired(*id, now)).collect();
                budget = budget.saturating_sub(sample.len().max(1));
                let worthwhile = sample.is_empty()
                    || stale.len() * 100 / sample.len() > self.state.config.acceptable_stale_percent();
                let repeats = worthwhile && budget > 0 && stale.len() < keys.deadlines().len();
                self.trace.note(|| {
                    let sample =
                        sample.iter().filter_map(|id| Some((keys.key(*id).into(), keys.deadline(*id)?)));
                    Event::ExpiryRound { at: now, db, number, sample: sample.collect(), repeats }
                });
                self.state.stats.deadlines_checked += sample.len() as u64;
                stale.into_iter().for_each(|id| self.expire(db, id, Expiry::Active));
                if !repeats {
                    break;
                }
            }
        }
    }

    /// The next keys with deadlines, by the database's scan cursor.
    fn next_deadlines(&mut self, db: usize, wanted: usize) -> Vec<Id> {
        let db = &mut self.state.dbs[db];
        let wanted = wanted.min(db.deadlines().len());
        let mut sample = Vec::with_capacity(wanted + 4);
        for _ in 0..wanted * BUCKETS_PER_KEY {
            let deadlines = db.deadlines();
            db.expiry_cursor = deadlines.scan(db.expiry_cursor, |entry| {
                // The cursor can lap a small table within one round.
                if !sample.contains(&deadlines[entry].object) {
                    sample.push(deadlines[entry].object);
                }
            });
            if sample.len() >= wanted {
                break;
            }
        }
        sample
    }

    /// How many ticks the cycle needs, at the most, to check every deadline once.
    pub(super) fn ticks_per_lap(&self) -> i64 {
        let most = self.state.dbs.iter().map(|db| db.deadlines().len()).max().unwrap_or(0);
        most.div_ceil(KEYS_PER_ROUND) as i64 + 1
    }

    /// Collects, in order, each key whose deadline is before `until`, at the tick after that
    /// deadline. This stands in for the cycles of a long stretch that the clock skips.
    pub(super) fn sweep(&mut self, mut tick: i64, until: i64) {
        let mut due = Vec::new();
        for (db, keys) in self.state.dbs.iter().enumerate() {
            let passed = keys.deadlines().iter().filter(|(_, deadline)| deadline.at < until);
            due.extend(passed.map(|(_, it)| (it.at, db, it.object, Bytes::new(keys.key(it.object)))));
        }
        due.sort_unstable();
        for (deadline, db, id, key) in due {
            let collected = self.state.now.max(self.first_tick_after(deadline));
            tick = self.sweep_fields(tick, collected);
            // A hash may have gone with its last field meanwhile.
            if self.state.dbs[db].peek(&key).is_some() {
                self.state.now = collected;
                self.expire(db, id, Expiry::Active);
            }
        }
        self.sweep_fields(tick, until);
    }
}
