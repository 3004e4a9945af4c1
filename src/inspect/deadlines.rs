//! The keys that have a deadline.
//!
//! Redis keeps deadlines in a hash table, in no order. Finding the soonest of a million would mean
//! reading them all, so past a point this is the soonest of those looked at.

use super::{Journal, table};
use crate::base::UnixMillis;
use crate::engine::State;

const LOOKED_AT: usize = 128;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Timed<'a> {
    pub deadline: UnixMillis,
    pub db: usize,
    pub key: &'a [u8],
}

pub struct Deadlines<'a> {
    /// Soonest first. The key last used is among them, if it has a deadline.
    pub seen: Vec<Timed<'a>>,
    pub total: usize,
}

pub fn soonest<'a>(state: &'a State, journal: &Journal) -> Deadlines<'a> {
    let mut seen = Vec::new();
    for (db, keys) in state.dbs.iter().enumerate() {
        for entry in table::entries_from(keys.deadlines(), 0, LOOKED_AT - seen.len()) {
            let deadline = keys.deadlines()[entry];
            seen.push(Timed { deadline: deadline.at, db, key: keys.key(deadline.object) });
        }
    }
    seen.extend(journal.last_key().and_then(|name| {
        let keys = &state.dbs[name.db];
        let id = keys.peek(&name.key)?;
        Some(Timed { deadline: keys.deadline(id)?, db: name.db, key: keys.key(id) })
    }));
    seen.sort_unstable();
    seen.dedup();
    Deadlines { seen, total: state.dbs.iter().map(|db| db.deadlines().len()).sum() }
}
