//! What DUMP and FUNCTION DUMP hand out: RDB bytes, then the RDB version and a checksum of both.

use super::{CRC64, RDB_VERSION};

pub fn seal(mut body: Vec<u8>) -> Vec<u8> {
    body.extend(RDB_VERSION.to_le_bytes());
    body.extend(CRC64.checksum(&body).to_le_bytes());
    body
}

/// The body, unless the payload is damaged or comes from a newer Redis.
pub fn open(payload: &[u8]) -> Option<&[u8]> {
    let (checked, checksum) = payload.split_last_chunk()?;
    let (body, version) = checked.split_last_chunk()?;
    let is_sound = u16::from_le_bytes(*version) <= RDB_VERSION
        && u64::from_le_bytes(*checksum) == CRC64.checksum(checked);
    is_sound.then_some(body)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_footer_is_that_of_redis() {
        let empty_function_dump = b"\x0e\x00/\xc0\x84?\\L\xb6\xab";
        assert_eq!(seal(Vec::new()), empty_function_dump);
        assert_eq!(open(empty_function_dump), Some(&b""[..]));
        assert_eq!(open(b"\x0e\x00/\xc0\x84?\\L\xb6\xac"), None);
    }
}
