//! Lengths and strings, from which the rest of the RDB format is built.
//!
//! The top two bits of a length's first byte say how to read it: `00` six bits, `01` fourteen bits,
//! `10` four or eight more bytes. `11` is no length, but a string kept as an integer or compressed.

use std::borrow::Cow;
use std::io;

use super::{CRC64, Damage, Fault, lzf};
use crate::base::number;
use crate::encoding::packed::Element;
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
const BUFFER_BYTES: usize = 64 * 1024;

/// Writes to a sink in large pieces, and keeps the checksum of all that has passed.
/// The first error is kept for [`Self::check`] or [`Self::finish`], and nothing is written after it.
pub struct Writer<'a> {
    sink: &'a mut dyn io::Write,
    buffer: Vec<u8>,
    checksum: crc::Digest<'static, u64, crc::Table<16>>,
    compressor: Option<lzf::Compressor>,
    error: Option<io::Error>,
}

impl<'a> Writer<'a> {
    pub fn new(sink: &'a mut dyn io::Write, compresses: bool) -> Self {
        let compressor = compresses.then(lzf::Compressor::default);
        Self { sink, buffer: Vec::new(), checksum: CRC64.digest(), compressor, error: None }
    }

    #[inline]
    pub fn byte(&mut self, byte: u8) {
        self.buffer.push(byte);
    }

    #[inline]
    pub fn raw(&mut self, bytes: &[u8]) {
        if self.buffer.len() + bytes.len() <= BUFFER_BYTES {
            self.buffer.extend_from_slice(bytes);
        } else {
            self.pass_on(bytes);
        }
    }

    #[inline]
    pub fn length(&mut self, length: u64) {
        match length {
            0..0x40 => self.byte(length as u8),
            0x40..0x4000 => self.marked(FOURTEEN_BITS | (length >> 8) as u8, &[length as u8]),
            0x4000..=0xFFFF_FFFF => self.marked(FOUR_BYTES, &(length as u32).to_be_bytes()),
            _ => self.marked(EIGHT_BYTES, &length.to_be_bytes()),
        }
    }

    #[inline]
    pub fn count(&mut self, count: usize) {
        self.length(count as u64);
    }

    pub fn millis(&mut self, instant: i64) {
        self.raw(&instant.to_le_bytes());
    }

    /// Writes a string in the shortest of its forms.
    #[inline]
    pub fn string(&mut self, text: &[u8]) {
        if text.len() <= LONGEST_UNCOMPRESSED {
            match number::parse_int(text) {
                Some(integer) => self.integer(integer),
                None => self.plain(text),
            }
        } else if let Some(mut compressor) = self.compressor.take() {
            let packed = compressor.compress(text);
            if packed.len() + 4 <= text.len() {
                self.byte(LZF);
                self.count(packed.len());
                self.count(text.len());
                self.raw(packed);
            } else {
                self.plain(text);
            }
            self.compressor = Some(compressor);
        } else {
            self.plain(text);
        }
    }

    #[inline]
    pub fn element(&mut self, element: Element) {
        match element {
            Element::Int(integer) => self.integer(integer),
            Element::Str(text) => self.string(text),
        }
    }

    /// Writes the string that spells an integer.
    pub fn integer(&mut self, integer: i64) {
        let bytes = integer.to_le_bytes();
        match integer {
            -0x80..0x80 => self.marked(INT8, &bytes[..1]),
            -0x8000..0x8000 => self.marked(INT16, &bytes[..2]),
            -0x8000_0000..0x8000_0000 => self.marked(INT32, &bytes[..4]),
            _ => self.plain(itoa::Buffer::new().format(integer).as_bytes()),
        }
    }

    pub fn check(&mut self) -> io::Result<()> {
        self.error.take().map_or(Ok(()), Err)
    }

    /// Ends with the checksum.
    pub fn finish(mut self) -> io::Result<()> {
        self.pass_on(&[]);
        self.check()?;
        self.sink.write_all(&self.checksum.finalize().to_le_bytes())
    }

    #[inline]
    fn plain(&mut self, text: &[u8]) {
        self.count(text.len());
        self.raw(text);
    }

    #[inline]
    fn marked(&mut self, marker: u8, bytes: &[u8]) {
        self.byte(marker);
        self.raw(bytes);
    }

    #[cold]
    fn pass_on(&mut self, more: &[u8]) {
        for bytes in [&self.buffer, more] {
            if self.error.is_none() {
                self.checksum.update(bytes);
                self.error = self.sink.write_all(bytes).err();
            }
        }
        self.buffer.clear();
    }
}

pub struct Reader<'a> {
    all: &'a [u8],
    rest: &'a [u8],
    /// How much more compressed strings may unpack to.
    unpacking_room: usize,
}

impl<'a> Reader<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { all: bytes, rest: bytes, unpacking_room: limits::UNPACKED_BYTES }
    }

    #[inline]
    pub fn offset(&self) -> usize {
        self.all.len() - self.rest.len()
    }

    pub fn remaining(&self) -> usize {
        self.rest.len()
    }

    /// The checksum of all that has been read.
    pub fn checksum(&self) -> u64 {
        CRC64.checksum(&self.all[..self.offset()])
    }

    #[inline]
    pub fn take(&mut self, count: usize) -> Result<&'a [u8], Damage> {
        self.rest.split_off(..count).ok_or_else(|| Fault::Truncated.at(self.offset()))
    }

    #[inline]
    pub fn array<const N: usize>(&mut self) -> Result<[u8; N], Damage> {
        Ok(self.take(N)?.try_into().expect("N bytes were taken"))
    }

    #[inline]
    pub fn byte(&mut self) -> Result<u8, Damage> {
        Ok(self.take(1)?[0])
    }

    pub fn millis(&mut self) -> Result<i64, Damage> {
        self.array().map(i64::from_le_bytes)
    }

    #[inline]
    pub fn length(&mut self) -> Result<u64, Damage> {
        let at = self.offset();
        match self.byte()? {
            short @ ..FOURTEEN_BITS => Ok(short.into()),
            high @ ..FOUR_BYTES => Ok(u16::from_be_bytes([high ^ FOURTEEN_BITS, self.byte()?]).into()),
            FOUR_BYTES => Ok(u32::from_be_bytes(self.array()?).into()),
            EIGHT_BYTES => Ok(u64::from_be_bytes(self.array()?)),
            _ => Err(Fault::BadLength.at(at)),
        }
    }

    /// A number of things that follow. Each takes at least a byte, so a false count is caught here,
    /// before any room is made for it.
    #[inline]
    pub fn count(&mut self) -> Result<usize, Damage> {
        let at = self.offset();
        let count = self.length()?;
        if count <= self.rest.len() as u64 { Ok(count as usize) } else { Err(Fault::Truncated.at(at)) }
    }

    #[inline]
    pub fn string(&mut self) -> Result<Cow<'a, [u8]>, Damage> {
        let at = self.offset();
        let Some(INT8..) = self.rest.first() else {
            return match self.count()? {
                length @ ..=limits::VALUE_BYTES => self.take(length).map(Cow::Borrowed),
                _ => Err(Fault::TooLarge.at(at)),
            };
        };
        let integer = match self.byte()? {
            INT8 => i8::from_le_bytes(self.array()?).into(),
            INT16 => i16::from_le_bytes(self.array()?).into(),
            INT32 => i32::from_le_bytes(self.array()?),
            LZF => return self.compressed(at).map(Cow::Owned),
            _ => return Err(Fault::BadLength.at(at)),
        };
        Ok(itoa::Buffer::new().format(integer).as_bytes().to_vec().into())
    }

    fn compressed(&mut self, at: usize) -> Result<Vec<u8>, Damage> {
        let (packed_length, length) = (self.count()?, self.length()?);
        let packed = self.take(packed_length)?;
        if length > self.unpacking_room.min(limits::VALUE_BYTES) as u64 {
            return Err(Fault::TooLarge.at(at));
        }
        self.unpacking_room -= length as usize;
        lzf::decompress(packed, length as usize).ok_or(Fault::BadCompression.at(at))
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
            let mut writer = Writer::new(&mut bytes, true);
            writer.length(bits >> shift);
            writer.string(text.as_bytes());
            writer.finish().unwrap();
            let mut reader = Reader::new(&bytes);
            prop_assert_eq!(reader.length(), Ok(bits >> shift));
            prop_assert_eq!(reader.string(), Ok(text.as_bytes().into()));
            prop_assert_eq!(reader.checksum().to_le_bytes(), reader.take(reader.remaining()).unwrap());
        }

        #[test]
        fn noise_never_unpacks_to_the_wrong_length(length in 0..64u8, noise in prop::collection::vec(0..80u8, 0..6)) {
            let bytes = [&[LZF, noise.len() as u8, length], &noise[..]].concat();
            prop_assert!(Reader::new(&bytes).string().ok().is_none_or(|text| text.len() == usize::from(length)));
        }
    }
}
