//! The sizes at which values change encoding.

use crate::encoding::packed::Packing;

/// The Redis whose encodings are used.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Release {
    #[default]
    #[value(name = "8.8")]
    V8_8,
    #[value(name = "6.2")]
    V6_2,
}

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
    pub release: Release,
    /// A string is `embstr` while [`Self::embedded_bytes`] are no more than this.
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
            release: Release::V8_8,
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

impl Thresholds {
    /// The same limits, under the names and rules of a release.
    pub fn under(&self, release: Release) -> Self {
        let is_old = release == Release::V6_2;
        let new = Self::default();
        let named = |limit: Limit, new: Limit, old| Limit {
            setting: if is_old { old } else { new.setting },
            ..limit
        };
        Self {
            release,
            embstr_bytes: if is_old { 44 } else { new.embstr_bytes },
            hash_entries: named(self.hash_entries, new.hash_entries, "hash-max-ziplist-entries"),
            hash_value: named(self.hash_value, new.hash_value, "hash-max-ziplist-value"),
            zset_entries: named(self.zset_entries, new.zset_entries, "zset-max-ziplist-entries"),
            zset_value: named(self.zset_value, new.zset_value, "zset-max-ziplist-value"),
            ..self.clone()
        }
    }

    #[inline]
    pub fn is_6_2(&self) -> bool {
        self.release == Release::V6_2
    }

    /// The layout of small hashes and sorted sets, and of a list's nodes.
    #[inline]
    pub fn packing(&self) -> Packing {
        if self.is_6_2() { Packing::Ziplist } else { Packing::Listpack }
    }

    /// What counts toward `embstr_bytes`. In 6.2 a key does not share its value's allocation.
    #[inline]
    pub fn embedded_bytes(&self, key: &[u8], text: &[u8]) -> usize {
        text.len() + if self.is_6_2() { 0 } else { key.len() }
    }

    /// How many elements to make room for when a command names `count`. 6.2 does not look ahead.
    #[inline]
    pub fn foreseen(&self, count: usize) -> usize {
        if self.is_6_2() { 0 } else { count }
    }

    /// The limit on a list's node, which `list_fill` gives in bytes or in elements.
    pub fn list_limit(&self, max: usize) -> Limit {
        Limit { setting: if self.is_6_2() { "list-max-ziplist-size" } else { "list-max-listpack-size" }, max }
    }
}
