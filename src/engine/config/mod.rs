//! The settings that change what the engine does.

use super::eviction::Policy;
use crate::value::Thresholds;

#[derive(Clone, Debug)]
pub struct Config {
    pub thresholds: Thresholds,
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
    /// Off after `DEBUG SET-ACTIVE-EXPIRE 0`.
    pub active_expire: bool,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            thresholds: Thresholds::default(),
            maxmemory: 0,
            policy: Policy::NO_EVICTION,
            maxmemory_samples: 5,
            lfu_log_factor: 10,
            lfu_decay_time: 1,
            hz: 10,
            active_expire_effort: 1,
            active_expire: true,
        }
    }
}
