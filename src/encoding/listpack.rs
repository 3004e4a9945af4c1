//! The bytes of a listpack, exactly as Redis lays them out.
//!
//! ```text
//! | total bytes: u32 | count: u16 | entry | entry | ... | FF |
//!
//! entry = | header | data | backlen |
//!
//! 0xxxxxxx             integer 0 to 127
//! 10llllll             string of up to 63 bytes
//! 110xxxxx xxxxxxxx    13-bit integer
//! 1110llll llllllll    string of up to 4095 bytes
//! F0 + u32             longer string
//! F1, F2, F3, F4       16, 24, 32 or 64-bit integer
//! ```
//!
//! The backlen is the size of the entry's own header and data, written so that it can be read from
//! its last byte. That is what lets a reader walk backward. Since no entry records anything about
//! its neighbours, changing one never changes another.

use super::element::Element;
use crate::base::number::sign_extend;

pub const HEADER_BYTES: usize = 6;
pub const END: u8 = 0xFF;

/// The wide integers: each one's marker, and how many bytes follow it.
const WIDE_INTEGERS: [(u8, usize); 4] = [(0xF1, 2), (0xF2, 3), (0xF3, 4), (0xF4, 8)];

/// Records the size, and the count if it fits. A count of 65535 means "walk and see".
pub fn write_header(bytes: &mut [u8], count: usize) {
    let total = bytes.len() as u32;
    bytes[..4].copy_from_slice(&total.to_le_bytes());
    bytes[4..HEADER_BYTES].copy_from_slice(&u16::try_from(count).unwrap_or(u16::MAX).to_le_bytes());
}

pub fn append_entry(element: Element, out: &mut Vec<u8>) {
    let start = out.len();
    match element {
        Element::Int(number @ 0..=127) => out.push(number as u8),
        Element::Int(number @ -4096..=4095) => out.extend((0xC000 | (number as u16 & 0x1FFF)).to_be_bytes()),
        Element::Int(number) => {
            let fits = |(_, width): &(u8, usize)| sign_extend(number, width * 8) == number;
            let (marker, width) = WIDE_INTEGERS.into_iter().find(fits).expect("64 bits fit any integer");
            out.push(marker);
            out.extend_from_slice(&number.to_le_bytes()[..width]);
        }
        Element::Str(text) => {
            match text.len() {
                len @ 0..64 => out.push(0x80 | len as u8),
                len @ 64..4096 => out.extend((0xE000 | len as u16).to_be_bytes()),
                len => out.extend([0xF0].into_iter().chain((len as u32).to_le_bytes())),
            }
            out.extend_from_slice(text);
        }
    }
    backlen(out.len() - start).for_each(|byte| out.push(byte));
}

/// Seven bits to a byte. The top bit says that there is more to the left.
#[inline]
fn backlen(size: usize) -> impl Iterator<Item = u8> {
    let groups = backlen_bytes(size);
    (0..groups).rev().map(move |group| {
        let more = if group + 1 < groups { 0x80 } else { 0 };
        more | ((size >> (7 * group)) & 0x7F) as u8
    })
}

/// Checks bytes from outside. If they are a listpack, returns the number of its entries.
pub fn validate(bytes: &[u8]) -> Option<usize> {
    let (header, mut entries) = bytes.strip_suffix(&[END])?.split_at_checked(HEADER_BYTES)?;
    let mut count = 0;
    while let Some(first) = entries.first() {
        let size = match *first {
            0..0x80 => 1,
            short @ 0x80..0xC0 => 1 + usize::from(short & 0x3F),
            0xC0..0xE0 => 2,
            high @ 0xE0..0xF0 => 2 + usize::from(u16::from_be_bytes([high & 0x0F, *entries.get(1)?])),
            0xF0 => 5 + little_endian(entries.get(1..5)?) as usize,
            marker => 1 + WIDE_INTEGERS.get(usize::from(marker - 0xF1))?.1,
        };
        let entry = entries.split_off(..size + backlen_bytes(size))?;
        backlen(size).eq(entry[size..].iter().copied()).then_some(())?;
        count += 1;
    }
    let [total, said] = [&header[..4], &header[4..]].map(|field| little_endian(field) as usize);
    (total == bytes.len() && (said == count || said == usize::from(u16::MAX))).then_some(count)
}

/// The element at the start of `entry`, and the size of its whole entry.
#[inline]
pub fn read_entry(entry: &[u8]) -> (Element<'_>, usize) {
    let string = |header: usize, len: usize| (Element::Str(&entry[header..header + len]), header + len);
    let integer =
        |width| (Element::Int(sign_extend(little_endian(&entry[1..][..width]), width * 8)), 1 + width);
    let two_bytes = || u16::from_be_bytes([entry[0], entry[1]]);
    let (element, size) = match entry[0] {
        small @ 0..0x80 => return (Element::Int(small.into()), 2),
        short @ 0x80..0xC0 => string(1, usize::from(short & 0x3F)),
        0xC0..0xE0 => (Element::Int(sign_extend(two_bytes().into(), 13)), 2),
        0xE0..0xF0 => string(2, usize::from(two_bytes() & 0x0FFF)),
        0xF0 => string(5, little_endian(&entry[1..5]) as usize),
        0xF1 => integer(2),
        0xF2 => integer(3),
        0xF3 => integer(4),
        _ => integer(8),
    };
    (element, size + backlen_bytes(size))
}

/// The size of a whole entry, by its first byte. 0 where the next bytes must be read as well.
/// A table, because a walk that branches on each header guesses wrong all the time.
const ENTRY_SIZES: [u8; 256] = {
    let (mut sizes, mut first) = ([0; 256], 0);
    while first < sizes.len() {
        sizes[first] = match first {
            0..0x80 => 2,
            0x80..0xC0 => 2 + (first & 0x3F) as u8,
            0xC0..0xE0 => 3,
            0xF1..=0xF4 => 2 + WIDE_INTEGERS[first - 0xF1].1 as u8,
            _ => 0,
        };
        first += 1;
    }
    sizes
};

/// The offset of the entry `count` further on from the one at `at`.
#[inline]
pub fn skip(bytes: &[u8], at: usize, count: usize) -> usize {
    (0..count).fold(at, |at, _| match ENTRY_SIZES[usize::from(bytes[at])] {
        0 => at + read_entry(&bytes[at..]).1,
        size => at + usize::from(size),
    })
}

/// Looks for `wanted` in every `stride`th entry. Returns how many it passed, and its offset.
pub fn find(bytes: &[u8], wanted: Element, stride: usize) -> Option<(usize, usize)> {
    let (mut passed, mut at) = (0, HEADER_BYTES);
    while bytes[at] != END {
        let next = skip(bytes, at, 1);
        // Names that differ mostly do so in their last byte, which lies just before the backlen.
        let may_match = match wanted {
            Element::Str(text @ [.., last]) if text.len() < 64 => bytes[next - 2] == *last,
            _ => true,
        };
        if may_match && read_entry(&bytes[at..]).0 == wanted {
            return Some((passed, at));
        }
        (passed, at) = (passed + 1, skip(bytes, next, stride - 1));
    }
    None
}

/// One whole entry, cut into its header, data and backlen.
pub fn parts(entry: &[u8]) -> [&[u8]; 3] {
    let header = match entry[0] {
        0xC0..0xF0 => 2,
        0xF0 => 5,
        _ => 1,
    };
    let backlen = 1 + entry.iter().rev().take_while(|byte| *byte & 0x80 != 0).count();
    let (data, backlen) = entry[header..].split_at(entry.len() - header - backlen);
    [&entry[..header], data, backlen]
}

/// The width of the integer whose entry starts with this byte.
pub fn integer_bits(first: u8) -> usize {
    match first {
        0..0x80 => 7,
        0xC0..0xE0 => 13,
        marker => 8 * WIDE_INTEGERS[usize::from(marker - 0xF1)].1,
    }
}

/// The size of the whole entry that `before` ends with.
#[inline]
pub fn size_of_last_entry(before: &[u8]) -> usize {
    let mut size = 0;
    for (group, byte) in before.iter().rev().enumerate() {
        size |= usize::from(byte & 0x7F) << (7 * group);
        if byte & 0x80 == 0 {
            break;
        }
    }
    size + backlen_bytes(size)
}

#[inline]
fn backlen_bytes(size: usize) -> usize {
    match size {
        0..=127 => 1,
        128..16_383 => 2,
        16_383..2_097_151 => 3,
        2_097_151..268_435_455 => 4,
        _ => 5,
    }
}

#[inline]
pub(super) fn little_endian(bytes: &[u8]) -> i64 {
    let mut padded = [0; 8];
    padded[..bytes.len()].copy_from_slice(bytes);
    i64::from_le_bytes(padded)
}
