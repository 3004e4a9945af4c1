//! The writes that an append-only file or a replica must repeat to reach the same data.
//!
//! A command is logged as it was typed only if repeating it later gives the same result. One that
//! depends on the clock or on chance logs its effect instead: `EXPIRE` becomes `PEXPIREAT`.

use super::{Engine, Event, Logged};
use crate::base::Bytes;

/// A deletion as it is logged: lazily done here, it is to be lazily done by a replica too.
pub(super) fn deletion(key: impl Into<Bytes>, is_lazy: bool) -> Vec<Bytes> {
    vec![if is_lazy { "UNLINK" } else { "DEL" }.into(), key.into()]
}

impl Engine {
    #[inline]
    pub(super) fn propagate(&mut self, db: usize, args: impl FnOnce() -> Vec<Bytes>) {
        if self.is_log_muted {
            return;
        }
        self.state.disk.history.count += 1;
        let feeds_replicas = self.state.feeds_replicas();
        if feeds_replicas || self.trace.is_listening() || self.state.disk.aof.current.is_some() {
            let entry = Logged { db, args: args() };
            self.log_to_disk(db, &entry.args);
            self.trace.note(|| Event::Propagated(entry.clone()));
            self.unfed.extend(feeds_replicas.then_some(entry));
        }
    }

    /// Ends one atomic step. If it logged several writes, MULTI and EXEC keep them together.
    #[inline]
    pub(super) fn seal_log(&mut self) {
        if !self.unfed.is_empty() {
            self.feed_replicas();
        }
        self.state.disk.aof.seal();
    }
}
