//! The bytes that Redis stores and exchanges. Nothing here opens a file.
//!
//! `primitives` has the lengths and strings from which all else is built. A [`value`] is built of
//! those. A [`file`](mod@file) is a run of records around values, and a [`payload`] is one value with a
//! checksum. `docs/formats.md` has the layouts.

mod annotate;
pub mod aof;
mod damage;
pub mod file;
mod filter;
mod lzf;
pub mod manifest;
pub mod payload;
mod primitives;
mod stream;
pub mod value;
mod zipmap;

pub use annotate::{Meaning, Note, annotate};
pub use damage::{Damage, Fault};
pub use primitives::{Reader, Writer};

/// The version of the RDB format that Redis 8.8 writes.
pub const RDB_VERSION: u16 = 14;

/// The version that Redis 6.2 writes, which is the newest that it reads.
pub const RDB_VERSION_OF_6_2: u16 = 9;

/// The checksum that ends an RDB file or a payload.
static CRC64: crc::Crc<u64, crc::Table<16>> = crc::Crc::<u64, crc::Table<16>>::new(&crc::CRC_64_REDIS);

/// Bytes that announce something other than a key.
pub mod opcode {
    /// What modules have attached to the next key.
    pub const KEY_METADATA: u8 = 0xF3;
    pub const SLOT_SIZES: u8 = 0xF4;
    /// The source of a function library follows, as a string.
    pub const FUNCTION: u8 = 0xF5;
    /// A function as release candidates of Redis 7.0 stored it. No release reads these.
    pub const FUNCTION_PRE_GA: u8 = 0xF6;
    pub const MODULE_DATA: u8 = 0xF7;
    pub const IDLE: u8 = 0xF8;
    pub const FREQUENCY: u8 = 0xF9;
    pub const AUX: u8 = 0xFA;
    pub const SIZES: u8 = 0xFB;
    pub const DEADLINE_MILLIS: u8 = 0xFC;
    pub const DEADLINE_SECONDS: u8 = 0xFD;
    pub const SELECT_DB: u8 = 0xFE;
    pub const END: u8 = 0xFF;
}

/// Bytes that announce a key, and say how its value is stored.
pub mod tag {
    pub const STRING: u8 = 0;
    pub const LIST: u8 = 1;
    pub const SET: u8 = 2;
    /// Its scores are text.
    pub const ZSET_TEXT: u8 = 3;
    pub const HASH: u8 = 4;
    pub const ZSET: u8 = 5;
    pub const MODULE_PRE_GA: u8 = 6;
    pub const MODULE: u8 = 7;
    pub const HASH_ZIPMAP: u8 = 9;
    pub const LIST_ZIPLIST: u8 = 10;
    pub const SET_INTSET: u8 = 11;
    pub const ZSET_ZIPLIST: u8 = 12;
    pub const HASH_ZIPLIST: u8 = 13;
    pub const LIST_OF_ZIPLISTS: u8 = 14;
    pub const STREAM_1: u8 = 15;
    pub const HASH_LISTPACK: u8 = 16;
    pub const ZSET_LISTPACK: u8 = 17;
    pub const LIST_OF_LISTPACKS: u8 = 18;
    /// Adds the counters from which a group's lag is worked out.
    pub const STREAM_2: u8 = 19;
    pub const SET_LISTPACK: u8 = 20;
    /// Adds when each consumer was last active.
    pub const STREAM_3: u8 = 21;
    /// As [`HASH_TTL`] and [`HASH_LISTPACK_TTL`], without the earliest deadline in front.
    pub const HASH_TTL_PRE_GA: u8 = 22;
    pub const HASH_LISTPACK_TTL_PRE_GA: u8 = 23;
    pub const HASH_TTL: u8 = 24;
    pub const HASH_LISTPACK_TTL: u8 = 25;
    /// Adds idempotent producers.
    pub const STREAM_4: u8 = 26;
    /// Adds the entries that XNACK released.
    pub const STREAM_5: u8 = 27;
    pub const ARRAY: u8 = 28;
}

/// The lines of a text file that are neither blank nor comments, with their numbers.
pub fn meaningful_lines(text: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    let lines = crate::base::without_bom(text).split(|byte| *byte == b'\n');
    let lines = lines.flat_map(|line| line.strip_suffix(b"\r").unwrap_or(line).split(|byte| *byte == b'\r'));
    (1..).zip(lines.map(<[u8]>::trim_ascii)).filter(|(_, line)| !matches!(line, [] | [b'#', ..]))
}
