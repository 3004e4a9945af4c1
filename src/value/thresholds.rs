//! The sizes at which values change encoding.

/// One threshold, with the name of the setting that holds it, so that a conversion can quote it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limit {
    pub setting: &'static str,
    /// The most that is still allowed.
    pub max: usize,
}

/// A profile of thresholds. The default is Redis 8.8's.
#[derive(Clone, Debug)]
pub struct Thresholds {
    /// A string is `embstr` while its key and value together are no longer than this.
    pub embstr_bytes: usize,
    pub hash_entries: Limit,
    pub hash_value: Limit,
    pub set_intset_entries: Limit,
    pub set_entries: Limit,
    pub set_value: Limit,
    pub zset_entries: Limit,
    pub zset_value: Limit,
    /// `list-max-listpack-size`: a count of elements, or -1 to -5 for 4 to 64 KiB.
    pub list_fill: i64,
    /// Set by DEBUG QUICKLIST-PACKED-THRESHOLD: the size from which an element gets a plain node.
    pub list_plain_bytes: Option<usize>,
    pub list_compress_depth: usize,
    pub stream_node_entries: Limit,
    pub stream_node_bytes: Limit,
    /// For how long, and how many of each producer's messages, a new stream remembers for IDMP.
    pub stream_idmp_seconds: usize,
    pub stream_idmp_size: usize,
    pub hll_sparse_bytes: Limit,
}

impl Default for Thresholds {
    fn default() -> Self {
        let limit = |setting, max| Limit { setting, max };
        Self {
            embstr_bytes: 41,
            hash_entries: limit("hash-max-listpack-entries", 512),
            hash_value: limit("hash-max-listpack-value", 64),
            set_intset_entries: limit("set-max-intset-entries", 512),
            set_entries: limit("set-max-listpack-entries", 128),
            set_value: limit("set-max-listpack-value", 64),
            zset_entries: limit("zset-max-listpack-entries", 128),
            zset_value: limit("zset-max-listpack-value", 64),
            list_fill: -2,
            list_plain_bytes: None,
            list_compress_depth: 0,
            stream_node_entries: limit("stream-node-max-entries", 100),
            stream_node_bytes: limit("stream-node-max-bytes", 4096),
            stream_idmp_seconds: 100,
            stream_idmp_size: 100,
            hll_sparse_bytes: limit("hll-sparse-max-bytes", 3000),
        }
    }
}
