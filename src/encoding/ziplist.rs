//! The bytes of a ziplist, which Redis used before the listpack, exactly as 6.2 lays them out.
//!
//! ```text
//! | total bytes: u32 | offset of the last entry: u32 | count: u16 | entry | entry | ... | FF |
//!
//! entry = | prevlen | header | data |
//!
//! prevlen              the size of the entry before: one byte below 254, else FE + u32
//! 00llllll             string of up to 63 bytes
//! 01llllll llllllll    string of up to 16383 bytes
//! 80 + u32             longer string (this one length is big-endian)
//! F1 to FD             integer 0 to 12
//! FE, C0, F0, D0, E0   8, 16, 24, 32 or 64-bit integer
//! ```
//!
//! A reader walks backward by the prevlen. So each entry depends on its neighbour: one that grows to
//! 254 bytes makes the next one four bytes longer, which may take that one to 254, and so on down
//! the list. This is the cascading update.

use super::listpack::{END, little_endian, sign_extend};
use super::packed::Element;

pub const HEADER_BYTES: usize = 10;
/// The first size that a one-byte prevlen cannot hold, and the marker of a five-byte one.
pub const WIDE_PREVLEN: usize = 254;

/// The integers beyond 0 to 12: each one's marker, and how many bytes follow it.
const INTEGERS: [(u8, usize); 5] = [(0xFE, 1), (0xC0, 2), (0xF0, 3), (0xD0, 4), (0xE0, 8)];

/// The size of the entry before `entry`, and how many bytes it takes to say so.
#[inline]
pub fn read_prevlen(entry: &[u8]) -> Option<(usize, usize)> {
    match usize::from(*entry.first()?) {
        size @ ..WIDE_PREVLEN => Some((size, 1)),
        WIDE_PREVLEN => Some((little_endian(entry.get(1..5)?) as usize, 5)),
        _ => None,
    }
}

/// The element at the start of `entry`, and the size of its whole entry.
pub fn read_entry(entry: &[u8]) -> Option<(Element<'_>, usize)> {
    let (_, prevlen) = read_prevlen(entry)?;
    let body = &entry[prevlen..];
    let string =
        |header: usize, len: usize| Some((Element::Str(body.get(header..header + len)?), header + len));
    let (element, size) = match *body.first()? {
        short @ 0..0x40 => string(1, short.into())?,
        high @ 0x40..0x80 => string(2, u16::from_be_bytes([high & 0x3F, *body.get(1)?]).into())?,
        0x80..0xC0 => string(5, u32::from_be_bytes(*body[1..].first_chunk()?) as usize)?,
        small @ 0xF1..=0xFD => (Element::Int((small - 0xF1).into()), 1),
        first => {
            let (_, width) = INTEGERS.into_iter().find(|(marker, _)| *marker == first)?;
            (Element::Int(sign_extend(little_endian(body.get(1..=width)?), width * 8)), 1 + width)
        }
    };
    Some((element, prevlen + size))
}

/// Checks bytes from outside. If they are a ziplist, returns the number of its entries.
pub fn validate(bytes: &[u8]) -> Option<usize> {
    let (header, mut entries) = bytes.strip_suffix(&[END])?.split_at_checked(HEADER_BYTES)?;
    let (mut count, mut previous) = (0, 0);
    while !entries.is_empty() {
        (read_prevlen(entries)?.0 == previous).then_some(())?;
        previous = read_entry(entries)?.1;
        (entries, count) = (&entries[previous..], count + 1);
    }
    let [total, tail, said] =
        [&header[..4], &header[4..8], &header[8..]].map(|field| little_endian(field) as usize);
    (total == bytes.len() && tail == total - 1 - previous && (said == count || said == usize::from(u16::MAX)))
        .then_some(count)
}

pub fn elements(bytes: &[u8]) -> impl Iterator<Item = Element<'_>> {
    let mut rest = &bytes[HEADER_BYTES..];
    std::iter::from_fn(move || {
        let (element, size) = read_entry(rest)?;
        rest = &rest[size..];
        Some(element)
    })
}
