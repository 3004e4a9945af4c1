//! What DUMP and FUNCTION DUMP hand out: RDB bytes, then the RDB version and a checksum of both.

use super::{CRC64, RDB_VERSION, Writer, value};
use crate::base::UnixMillis;
use crate::value::ValueRef;

pub fn seal(version: u16, compresses: bool, write_body: impl FnOnce(&mut Writer)) -> Vec<u8> {
    let mut payload = Vec::new();
    let mut writer = Writer::new(&mut payload, compresses);
    write_body(&mut writer);
    writer.raw(&version.to_le_bytes());
    writer.finish().expect("writing to memory does not fail");
    payload
}

/// What DUMP gives for a value.
pub fn of_value(held: ValueRef, version: u16, compresses: bool, now: UnixMillis) -> Vec<u8> {
    seal(version, compresses, |out| {
        let tag = value::tag_of(held, version);
        out.byte(tag);
        value::write(held, tag, now, out);
    })
}

/// The bytes of a payload that are not the value itself: its tag, the version and the checksum.
pub const WRAPPING_BYTES: usize = 1 + size_of::<u16>() + size_of::<u64>();

/// The body, unless the payload is damaged or comes from a newer Redis.
pub fn open(payload: &[u8]) -> Option<&[u8]> {
    let (checked, checksum) = payload.split_last_chunk()?;
    let (body, version) = checked.split_last_chunk()?;
    let is_sound = u16::from_le_bytes(*version) <= RDB_VERSION
        // As in a file, zero stands for no checksum.
        && [0, CRC64.checksum(checked)].contains(&u64::from_le_bytes(*checksum));
    is_sound.then_some(body)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_footer_is_that_of_redis() {
        let empty_function_dump = b"\x0e\x00/\xc0\x84?\\L\xb6\xab";
        assert_eq!(seal(RDB_VERSION, true, |_| {}), empty_function_dump);
        assert_eq!(open(empty_function_dump), Some(&b""[..]));
        assert_eq!(open(b"\x0e\x00/\xc0\x84?\\L\xb6\xac"), None);
    }
}
