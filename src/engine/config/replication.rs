//! The settings of replication and of the cluster.

use super::kind::{Complaint, Kind};
use crate::base::{Bytes, number};

#[derive(Clone, Debug)]
pub struct ReplicationSettings {
    pub backlog_bytes: usize,
    pub read_only: bool,
    pub serves_stale: bool,
    pub min_replicas: usize,
    /// Only whether it is 0 matters, which turns `min_replicas` off: a connected replica is never silent.
    pub max_lag: usize,
    pub master_password: Bytes,
    /// Shown in INFO, for a Sentinel to read.
    pub priority: usize,
    pub cluster_enabled: bool,
    pub needs_all_slots: bool,
}

impl Default for ReplicationSettings {
    fn default() -> Self {
        Self {
            backlog_bytes: 1 << 20,
            read_only: true,
            serves_stale: true,
            min_replicas: 0,
            max_lag: 10,
            master_password: Bytes::default(),
            priority: 100,
            cluster_enabled: false,
            needs_all_slots: true,
        }
    }
}

/// Redis takes any size, and then makes it at least 16 KiB.
pub fn backlog_size(text: &[u8]) -> Result<Bytes, Complaint> {
    let size = number::parse_int(&Kind::Memory(1, i64::MAX as u64).normalise(text)?).unwrap_or_default();
    Ok(Bytes::decimal(size.max(16 * 1024)))
}
