//! Which of the 16,384 slots a key belongs to.

use crc::{CRC_16_XMODEM, Crc};

pub const SLOTS: usize = 16_384;

pub type HashSlot = u16;

static CRC16: Crc<u16> = Crc::<u16>::new(&CRC_16_XMODEM);

/// What stands between the first `{` and the next `}`, if anything does. Otherwise the whole key.
pub fn hashed_part(key: &[u8]) -> &[u8] {
    let after = memchr::memchr(b'{', key).map(|open| &key[open + 1..]);
    let tag = after.and_then(|after| Some(&after[..memchr::memchr(b'}', after)?]));
    tag.filter(|tag| !tag.is_empty()).unwrap_or(key)
}

pub fn slot_of(key: &[u8]) -> HashSlot {
    CRC16.checksum(hashed_part(key)) % SLOTS as HashSlot
}
