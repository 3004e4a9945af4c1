//! Lengths and strings, from which the rest of the RDB format is built.
//!
//! The top two bits of a length's first byte say how to read it: `00` six bits, `01` fourteen bits,
//! `10` four or eight more bytes. `11` is no length, but a string kept as an integer or compressed.

use std::borrow::Cow;

use crate::base::number;
use crate::limits;

const FOURTEEN_BITS: u8 = 0x40;
const FOUR_BYTES: u8 = 0x80;
const EIGHT_BYTES: u8 = 0x81;
const INT8: u8 = 0xC0;
const INT16: u8 = 0xC1;
const INT32: u8 = 0xC2;
const LZF: u8 = 0xC3;

/// Redis does not try to compress a string of up to this length.
const LONGEST_UNCOMPRESSED: usize = 20;
/// Three bytes of LZF stand for at most 264.
const BEST_LZF_RATIO: usize = 88;

pub fn write_length(length: u64, out: &mut Vec<u8>) {
    match length {
        0..0x40 => out.push(length as u8),
        0x40..0x4000 => out.extend([FOURTEEN_BITS | (length >> 8) as u8, length as u8]),
        0x4000..=0xFFFF_FFFF => write_marked(FOUR_BYTES, &(length as u32).to_be_bytes(), out),
        _ => write_marked(EIGHT_BYTES, &length.to_be_bytes(), out),
    }
}

/// Writes a string in the shortest of its forms.
pub fn write_string(text: &[u8], out: &mut Vec<u8>) {
    if let Some(integer) = number::parse_int(text).and_then(|integer| i32::try_from(integer).ok()) {
        let bytes = integer.to_le_bytes();
        match integer {
            -0x80..0x80 => write_marked(INT8, &bytes[..1], out),
            -0x8000..0x8000 => write_marked(INT16, &bytes[..2], out),
            _ => write_marked(INT32, &bytes, out),
        }
    } else if text.len() > LONGEST_UNCOMPRESSED
        && let Ok(packed) = lzf::compress(text)
        && packed.len() + 4 <= text.len()
    {
        out.push(LZF);
        write_length(packed.len() as u64, out);
        write_length(text.len() as u64, out);
        out.extend(packed);
    } else {
        write_length(text.len() as u64, out);
        out.extend_from_slice(text);
    }
}

fn write_marked(marker: u8, bytes: &[u8], out: &mut Vec<u8>) {
    out.push(marker);
    out.extend_from_slice(bytes);
}

/// Why bytes could not be read, and at which offset.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Damage {
    Truncated { at: usize },
    BadLength { at: usize },
    BadCompression { at: usize },
}

pub struct Reader<'a> {
    rest: &'a [u8],
    total: usize,
}

impl<'a> Reader<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { rest: bytes, total: bytes.len() }
    }

    pub fn offset(&self) -> usize {
        self.total - self.rest.len()
    }

    pub fn take(&mut self, count: usize) -> Result<&'a [u8], Damage> {
        self.rest.split_off(..count).ok_or(Damage::Truncated { at: self.offset() })
    }

    pub fn array<const N: usize>(&mut self) -> Result<[u8; N], Damage> {
        Ok(self.take(N)?.try_into().expect("N bytes were taken"))
    }

    pub fn byte(&mut self) -> Result<u8, Damage> {
        Ok(self.take(1)?[0])
    }

    pub fn length(&mut self) -> Result<u64, Damage> {
        let at = self.offset();
        match self.byte()? {
            short @ ..FOURTEEN_BITS => Ok(short.into()),
            high @ ..FOUR_BYTES => Ok(u16::from_be_bytes([high ^ FOURTEEN_BITS, self.byte()?]).into()),
            FOUR_BYTES => Ok(u32::from_be_bytes(self.array()?).into()),
            EIGHT_BYTES => Ok(u64::from_be_bytes(self.array()?)),
            _ => Err(Damage::BadLength { at }),
        }
    }

    pub fn string(&mut self) -> Result<Cow<'a, [u8]>, Damage> {
        let at = self.offset();
        let Some(INT8..) = self.rest.first() else {
            let length = self.size()?;
            return self.take(length).map(Cow::Borrowed);
        };
        let integer = match self.byte()? {
            INT8 => i8::from_le_bytes(self.array()?).into(),
            INT16 => i16::from_le_bytes(self.array()?).into(),
            INT32 => i32::from_le_bytes(self.array()?),
            LZF => return self.compressed(at).map(Cow::Owned),
            _ => return Err(Damage::BadLength { at }),
        };
        Ok(integer.to_string().into_bytes().into())
    }

    fn size(&mut self) -> Result<usize, Damage> {
        Ok(self.length()?.try_into().unwrap_or(usize::MAX))
    }

    fn compressed(&mut self, at: usize) -> Result<Vec<u8>, Damage> {
        let (packed_length, length) = (self.size()?, self.size()?);
        let packed = self.take(packed_length)?;
        // The length is checked first, since that much memory is set aside.
        let is_possible = length <= packed.len().saturating_mul(BEST_LZF_RATIO).min(limits::VALUE_BYTES);
        let text = is_possible.then(|| lzf::decompress(packed, length).ok()).flatten();
        text.filter(|text| text.len() == length).ok_or(Damage::BadCompression { at })
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded(256))]

        #[test]
        fn what_is_written_is_read_back(bits: u64, shift in 0..64u32, text in "-?[0-9]{0,11}|[ab]{0,300}|.{0,40}") {
            let mut bytes = Vec::new();
            write_length(bits >> shift, &mut bytes);
            write_string(text.as_bytes(), &mut bytes);
            let mut reader = Reader::new(&bytes);
            prop_assert_eq!(reader.length(), Ok(bits >> shift));
            prop_assert_eq!(reader.string(), Ok(text.as_bytes().into()));
            prop_assert_eq!(reader.offset(), bytes.len());
        }

        #[test]
        fn noise_never_unpacks_to_the_wrong_length(length in 0..64u8, noise in prop::collection::vec(0..80u8, 0..6)) {
            let bytes = [&[LZF, noise.len() as u8, length], &noise[..]].concat();
            prop_assert!(Reader::new(&bytes).string().ok().is_none_or(|text| text.len() == usize::from(length)));
        }
    }
}
