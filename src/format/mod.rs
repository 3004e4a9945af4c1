//! The bytes that Redis stores and exchanges. Nothing here reads or writes a file.

pub mod payload;
pub mod primitives;

/// The version of the RDB format that Redis 8.8 writes.
pub const RDB_VERSION: u16 = 14;

/// The checksum that ends an RDB file or a payload.
pub static CRC64: crc::Crc<u64, crc::Table<16>> = crc::Crc::<u64, crc::Table<16>>::new(&crc::CRC_64_REDIS);

/// Bytes that announce something other than a key.
pub mod opcode {
    /// The source of a function library follows, as a string.
    pub const FUNCTION: u8 = 0xF5;
    /// A function as release candidates of Redis 7.0 stored it. No release reads these.
    pub const FUNCTION_PRE_GA: u8 = 0xF6;
}
