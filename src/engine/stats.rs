//! The counters that INFO reports.

use std::collections::BTreeMap;

use super::cluster::Load;
use crate::base::Bytes;

/// Scripts can make up error codes, so Redis counts only this many different ones.
const MAX_ERROR_CODES: usize = 128;

#[derive(Clone, Debug, Default)]
pub struct Stats {
    pub commands: u64,
    pub connections: u64,
    pub hits: u64,
    pub misses: u64,
    pub expired: u64,
    pub expired_by_cycle: u64,
    /// The work of the periodic cycle. INFO has no field for it.
    pub deadlines_checked: u64,
    /// Fields of hashes, and those of them that the periodic cycle collected.
    pub expired_fields: u64,
    pub expired_fields_by_cycle: u64,
    pub evicted: u64,
    pub evicted_scripts: u64,
    /// The values that Redis would have left to its background thread to free.
    pub freed_lazily: u64,
    pub errors: u64,
    /// Writes so far, each counted by the elements that it changed. It only ever grows.
    pub changes: u64,
    pub peak_memory: usize,
    pub network: NetworkStats,
    /// The replicas that were sent an RDB, and those that the backlog was enough for.
    pub full_syncs: u64,
    pub partial_syncs: u64,
    /// Counted only in a cluster.
    pub load: Load,
    pub errors_by_code: BTreeMap<Bytes, u64>,
    /// Indexed by command id, and only as long as it needs to be.
    pub by_command: Vec<CommandStats>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct NetworkStats {
    pub bytes_in: u64,
    pub bytes_out: u64,
    /// Connections turned away by `maxclients`.
    pub rejected: u64,
    /// Connections closed for sending too much.
    pub input_overflows: u64,
    /// Connections closed for reading too little.
    pub output_overflows: u64,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct CommandStats {
    pub calls: u64,
    /// Modelled from the work done.
    pub micros: u64,
    /// Refused by the gate.
    pub rejected: u64,
    /// Ran, and answered with an error.
    pub failed: u64,
    /// The calls that went into the slow log, their time together, and the longest.
    pub slow_calls: u64,
    pub slow_micros: u64,
    pub slowest_micros: u64,
}

impl Stats {
    #[inline]
    pub(super) fn of_command(&mut self, id: usize) -> &mut CommandStats {
        if id >= self.by_command.len() {
            self.by_command.resize(id + 1, CommandStats::default());
        }
        &mut self.by_command[id]
    }

    /// Takes back the count of an error that a script passes on, and that is about to be counted again.
    pub(super) fn discount_error(&mut self, text: &[u8]) {
        if let Some(count @ 1..) = self.errors_by_code.get_mut(error_code(text)) {
            *count -= 1;
            self.errors -= 1;
        }
    }

    pub(super) fn count_error(&mut self, text: &[u8]) {
        self.errors += 1;
        let code = error_code(text);
        if self.errors_by_code.len() < MAX_ERROR_CODES || self.errors_by_code.contains_key(code) {
            *self.errors_by_code.entry(code.into()).or_default() += 1;
        }
    }
}

fn error_code(text: &[u8]) -> &[u8] {
    text.split(|byte| *byte == b' ').next().unwrap_or_default()
}
