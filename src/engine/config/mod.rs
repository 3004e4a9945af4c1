//! Settings, as CONFIG GET and CONFIG SET see them.
//!
//! Each of Redis's settings is declared once, in `settings`. Those that change what the lab does
//! are kept in a field of [`Config`]. The rest are checked and remembered, and have no effect.

mod checks;
mod fields;
mod file;
mod kind;
mod persistence;
mod replication;
mod setting;
mod settings;

use std::collections::BTreeMap;

pub use fields::{Notify, OutputLimit, OutputLimits};
pub use file::{ConfigFault, ConfigFile};
pub use kind::{Complaint, Kind, memory};
pub use persistence::{BACKUP_FOLDER, FileName, Fsync, MEMO_FILE, Persistence, SavePoint};
pub use replication::ReplicationSettings;
pub use setting::{Change, Setting};
pub use settings::SETTINGS;

use super::eviction::Policy;
use crate::base::Bytes;
use crate::limits;
use crate::value::Thresholds;

#[derive(Clone, Debug)]
pub struct Config {
    pub thresholds: Thresholds,
    pub disk: Persistence,
    /// 0 means no limit.
    pub maxmemory: usize,
    pub policy: Policy,
    pub maxmemory_samples: usize,
    pub lfu_log_factor: u32,
    /// Minutes of idleness for each point that the LFU counter loses. 0 means never.
    pub lfu_decay_time: u32,
    /// Ticks a second.
    pub hz: u32,
    pub active_expire_effort: usize,
    /// Whether SCAN and RANDOMKEY collect expired keys inside a transaction or a script.
    pub nested_browsing_expires: bool,
    pub lazy_free: LazyFree,
    /// Off after `DEBUG SET-ACTIVE-EXPIRE 0`.
    pub active_expire: bool,
    /// On after `DEBUG PAUSE-CRON 1`.
    pub ticks_paused: bool,
    /// On after `DEBUG SET-ALLOW-ACCESS-EXPIRED 1`.
    pub ignores_deadlines: bool,
    /// On after `DEBUG SET-DISABLE-DENY-SCRIPTS 1`.
    pub scripts_may_debug: bool,
    pub notify: Notify,
    /// Empty if none is needed.
    pub password: Bytes,
    /// Where the host listens. 0 if it does not.
    pub port: u16,
    pub max_clients: usize,
    /// Seconds of silence after which a connection is closed. 0 means never.
    pub idle_timeout: u32,
    pub max_bulk_bytes: usize,
    pub max_request_bytes: usize,
    pub output_limits: OutputLimits,
    /// How long a script runs before other connections are told BUSY.
    pub busy_millis: usize,
    /// Negative if nothing is logged.
    pub slowlog_micros: i64,
    pub slowlog_len: usize,
    pub slowlog_args: usize,
    pub slowlog_arg_bytes: usize,
    /// 0 means no limit.
    pub max_tracked_keys: usize,
    /// Whether long strings are compressed in an RDB or a DUMP.
    pub rdb_compression: bool,
    pub replication: ReplicationSettings,
    /// The settings without effect that have been changed.
    remembered: BTreeMap<&'static str, Bytes>,
}

/// Which deletions leave the freeing to another thread, as UNLINK does.
#[derive(Clone, Copy, Debug, Default)]
pub struct LazyFree {
    pub eviction: bool,
    pub expire: bool,
    /// Those that are a side effect of some other command.
    pub server_del: bool,
    pub user_del: bool,
    pub user_flush: bool,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            thresholds: Thresholds::default(),
            disk: Persistence::default(),
            maxmemory: 0,
            policy: Policy::NO_EVICTION,
            maxmemory_samples: 5,
            lfu_log_factor: 10,
            lfu_decay_time: 1,
            hz: 10,
            active_expire_effort: 1,
            nested_browsing_expires: true,
            lazy_free: LazyFree::default(),
            active_expire: true,
            ticks_paused: false,
            ignores_deadlines: false,
            scripts_may_debug: false,
            notify: Notify::empty(),
            password: Bytes::default(),
            port: 0,
            max_clients: 10_000,
            idle_timeout: 0,
            max_bulk_bytes: limits::VALUE_BYTES,
            max_request_bytes: 1 << 30,
            output_limits: OutputLimits::default(),
            busy_millis: 5000,
            slowlog_micros: 10_000,
            slowlog_len: 128,
            slowlog_args: 32,
            slowlog_arg_bytes: 128,
            max_tracked_keys: 1_000_000,
            rdb_compression: true,
            replication: ReplicationSettings::default(),
            remembered: BTreeMap::new(),
        }
    }
}
