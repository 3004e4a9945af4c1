//! Keeping the data that a master's snapshot replaces. Redis would keep nothing, but the files of
//! this node may be all that its user has.

use super::{Notice, Task};
use crate::engine::{Engine, State};

/// Differs after any write. DEBUG POPULATE adds keys without counting changes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::engine) struct Stamp {
    changes: u64,
    keys: usize,
}

impl State {
    fn stamp(&self) -> Stamp {
        Stamp { changes: self.stats.changes, keys: self.key_count() }
    }

    /// Whether all the data came from a master, so that none of it is this node's own.
    pub(in crate::engine) fn is_mere_copy(&self) -> bool {
        self.disk.copied.is_some_and(|stamp| stamp == self.stamp())
    }

    pub(in crate::engine) fn mark_as_copy(&mut self) {
        self.disk.copied = Some(self.stamp());
    }
}

impl Engine {
    pub(in crate::engine) fn keep_what_a_sync_replaced(&mut self, before: &State) {
        let libraries = |state: &State| state.scripts.libraries().len();
        if !before.is_mere_copy() && before.key_count() + libraries(before) > 0 {
            if before.keys_not_kept_by(&self.state) == 0 && libraries(before) <= libraries(&self.state) {
                // The node's own data has come back to it, and is in no backup yet.
                return;
            }
            let backup = self.state.disk.keep_backup("before-sync", before.image(Task::Save));
            self.give_notice(Notice::Replaced { backup, appendonly: self.state.config.disk.appendonly });
            self.store_or_tell();
        }
        self.state.mark_as_copy();
    }
}
