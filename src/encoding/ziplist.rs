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

use std::ops::Range;

use super::element::Element;
use super::listpack::{END, little_endian};
use crate::base::number::sign_extend;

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

pub fn empty() -> Vec<u8> {
    let mut bytes = vec![END; HEADER_BYTES + 1];
    write_sizes(&mut bytes, 0);
    write_count(&mut bytes, 0);
    bytes
}

/// A count of 65535 means "walk and see".
pub fn write_count(bytes: &mut [u8], count: usize) {
    bytes[8..HEADER_BYTES].copy_from_slice(&u16::try_from(count).unwrap_or(u16::MAX).to_le_bytes());
}

fn write_sizes(bytes: &mut [u8], last_entry: usize) {
    let fields = [bytes.len(), bytes.len() - 1 - last_entry].map(|field| (field as u32).to_le_bytes());
    bytes[..8].copy_from_slice(fields.as_flattened());
}

/// The offset of the last entry.
pub fn tail(bytes: &[u8]) -> usize {
    little_endian(&bytes[4..8]) as usize
}

/// The size of the entry that ends at offset `at`, or 0 if none does.
pub fn size_before(bytes: &[u8], at: usize) -> usize {
    read_prevlen(&bytes[at..]).map_or_else(|| at - tail(bytes), |(size, _)| size)
}

/// One whole entry, cut into its prevlen, header and data.
pub fn parts(entry: &[u8]) -> [&[u8]; 3] {
    let (prevlen, body) = entry.split_at(if usize::from(entry[0]) < WIDE_PREVLEN { 1 } else { 5 });
    let (header, data) = body.split_at(match body[0] {
        0x40..0x80 => 2,
        0x80..0xC0 => 5,
        _ => 1,
    });
    [prevlen, header, data]
}

/// An entry's header and data.
fn body_of(element: Element) -> Vec<u8> {
    match element {
        Element::Int(small @ 0..=12) => vec![0xF1 + small as u8],
        Element::Int(number) => {
            let fits = |(_, width): &(u8, usize)| sign_extend(number, width * 8) == number;
            let (marker, width) = INTEGERS.into_iter().find(fits).expect("64 bits fit any integer");
            [&[marker], &number.to_le_bytes()[..width]].concat()
        }
        Element::Str(text) => match text.len() {
            len @ 0..0x40 => [&[len as u8], text].concat(),
            len @ 0x40..0x4000 => [&(0x4000 | len as u16).to_be_bytes(), text].concat(),
            len => [&[0x80], &(len as u32).to_be_bytes()[..], text].concat(),
        },
    }
}

/// Writes `size` in at least `least` bytes, and returns how many it took.
fn append_prevlen(size: usize, least: usize, out: &mut Vec<u8>) -> usize {
    if size < WIDE_PREVLEN && least == 1 {
        out.push(size as u8);
        return 1;
    }
    out.push(WIDE_PREVLEN as u8);
    out.extend((size as u32).to_le_bytes());
    5
}

/// Replaces the entries that lie in `old`, in Redis's steps: one deletion, then each insertion.
/// Returns how many other entries had to grow. The count in the header is left to the caller.
pub fn splice(bytes: &mut Vec<u8>, old: Range<usize>, insert: &[Element]) -> usize {
    let bodies: Vec<_> = insert.iter().map(|element| body_of(*element)).collect();
    if let ([body], Some((_, size))) = (&bodies[..], read_entry(&bytes[old.clone()]))
        && size == old.len()
        && size == parts(&bytes[old.clone()])[0].len() + body.len()
    {
        bytes[old.end - body.len()..old.end].copy_from_slice(body);
        return 0;
    }
    let mut at = old.start;
    let mut grown = if old.is_empty() { 0 } else { rewrite(bytes, old, None) };
    for body in &bodies {
        grown += rewrite(bytes, at..at, Some(body));
        at += read_entry(&bytes[at..]).expect("it has just been written").1;
    }
    grown
}

/// Puts one entry or none in the place of `old`, and corrects each prevlen that this makes wrong.
fn rewrite(bytes: &mut Vec<u8>, old: Range<usize>, body: Option<&[u8]>) -> usize {
    let mut last_entry = size_before(bytes, bytes.len() - 1);
    let (mut previous, mut patch) = (size_before(bytes, old.start), Vec::new());
    if let Some(body) = body {
        previous = append_prevlen(previous, 1, &mut patch) + body.len();
        patch.extend_from_slice(body);
    }
    // Only the nearest prevlen ever narrows, and not if an insertion would then shrink the whole.
    let mut may_narrow = body.is_none() || previous >= 4;
    let (mut at, mut grown) = (old.end, 0);
    loop {
        let Some((_, size)) = read_entry(&bytes[at..]) else {
            last_entry = previous;
            break;
        };
        let width = parts(&bytes[at..])[0].len();
        let new_width = append_prevlen(previous, if may_narrow { 1 } else { width }, &mut patch);
        if new_width == width {
            at += width;
            break;
        }
        // This entry's own size has changed, so the next one's prevlen is wrong too.
        patch.extend_from_slice(&bytes[at + width..at + size]);
        grown += usize::from(new_width > width);
        (at, previous, may_narrow) = (at + size, size - width + new_width, false);
    }
    bytes.splice(old.start..at, patch);
    write_sizes(bytes, last_entry);
    grown
}
