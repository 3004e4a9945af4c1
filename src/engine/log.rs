//! The writes that an append-only file or a replica must repeat to reach the same data.
//!
//! A command is logged as it was typed only if repeating it later gives the same result. One that
//! depends on the clock or on chance logs its effect instead: `EXPIRE` becomes `PEXPIREAT`.

use super::{Engine, Event};
use crate::base::Bytes;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Logged {
    pub db: usize,
    pub args: Vec<Bytes>,
}

#[derive(Default)]
pub(super) struct Log {
    wanted: bool,
    /// A script has asked, with `redis.set_repl`, that its writes be left out.
    pub muted: bool,
    entries: Vec<Logged>,
    /// The entries before this one belong to commands that have finished.
    sealed: usize,
}

impl Engine {
    pub fn set_logging(&mut self, wanted: bool) {
        self.log.wanted = wanted;
    }

    /// The writes since the last call, if logging is on.
    pub fn take_log(&mut self) -> Vec<Logged> {
        self.log.sealed = 0;
        std::mem::take(&mut self.log.entries)
    }

    #[inline]
    pub(super) fn propagate(&mut self, db: usize, args: impl FnOnce() -> Vec<Bytes>) {
        if self.log.muted {
            return;
        }
        self.state.disk.history.count += 1;
        let feeds_replicas = self.state.feeds_replicas();
        if feeds_replicas
            || self.log.wanted
            || self.trace.is_listening()
            || self.state.disk.aof.current.is_some()
        {
            let entry = Logged { db, args: args() };
            self.log_to_disk(db, &entry.args);
            self.trace.note(|| Event::Propagated(entry.clone()));
            self.unfed.extend(feeds_replicas.then(|| entry.clone()));
            if self.log.wanted {
                self.log.entries.push(entry);
            }
        }
    }

    /// Ends one atomic step. If it logged several writes, MULTI and EXEC keep them together.
    #[inline]
    pub(super) fn seal_log(&mut self) {
        if !self.unfed.is_empty() {
            self.feed_replicas();
        }
        self.state.disk.aof.seal();
        let Log { entries, sealed, .. } = &mut self.log;
        if let [first, .., last] = &entries[*sealed..] {
            let marker = |db, name: &str| Logged { db, args: vec![name.into()] };
            let (multi, exec) = (marker(first.db, "MULTI"), marker(last.db, "EXEC"));
            entries.insert(*sealed, multi);
            entries.push(exec);
        }
        *sealed = entries.len();
    }
}
