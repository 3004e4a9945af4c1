//! Setting, reading, counting and finding single bits.

use std::ops::Range;

use crate::base::number;
use crate::engine::commands::index_range;
use crate::engine::{Args, Call, Error, Outcome, errors, int};
use crate::resp::Reply;
use crate::value::{DataType, Env, Spot, Str, ValueEvent};

const BAD_BIT: Error = Error::fixed("ERR bit is not an integer or out of range");
const BAD_OFFSET: Error = Error::fixed("ERR bit offset is not an integer or out of range");

/// An offset written as a number of `unit`-bit steps.
pub fn offset(call: &Call, text: &[u8], unit: u32) -> Result<u64, Error> {
    let offset =
        number::parse_int(text).and_then(|steps| u64::try_from(steps).ok()?.checked_mul(unit.into()));
    offset.filter(|offset| offset / 8 < call.longest_string() as u64).ok_or(BAD_OFFSET)
}

/// Bits past the end read as zero.
pub fn bit_at(bytes: &[u8], offset: u64) -> bool {
    bytes.get((offset / 8) as usize).is_some_and(|byte| byte & mask(offset) != 0)
}

pub fn put_bit(bytes: &mut [u8], offset: u64, on: bool) {
    let byte = &mut bytes[(offset / 8) as usize];
    *byte = if on { *byte | mask(offset) } else { *byte & !mask(offset) };
}

fn mask(offset: u64) -> u8 {
    0x80 >> (offset % 8)
}

/// Lets `edit` change a string that has been made at least `bits` long. It answers how many changes
/// it made. Growing counts as one, even if no bit changed.
/// `edit` is told whether the string grew.
pub fn edit_bits(
    call: &mut Call,
    key: &[u8],
    bits: u64,
    edit: impl FnOnce(&mut [u8], bool, &mut Env) -> usize,
) -> Result<(), Error> {
    let len = bits.div_ceil(8) as usize;
    let found = call.find_to_write::<Str>(key)?;
    let grows = found.is_none_or(|slot| call.get(slot).size() < len);
    let slot = found.unwrap_or_else(|| call.create(key, |_| Str::raw(vec![0; len])));
    let changes = call.edit(slot, |string, env| edit(string.make_raw(env).grow_to(len), grows, env));
    if changes > 0 {
        call.changed(slot, "setbit", changes);
    }
    Ok(())
}

pub fn setbit(call: &mut Call, mut args: Args) -> Outcome {
    let (key, offset) = (args.bytes()?, offset(call, args.bytes()?, 1)?);
    let on = args.choice(&[("0", false), ("1", true)]).ok_or(BAD_BIT)?;
    let mut was_on = false;
    edit_bits(call, key, offset + 1, |bytes, grew, env| {
        was_on = bit_at(bytes, offset);
        put_bit(bytes, offset, on);
        env.trace.note(|| ValueEvent::Wrote(Spot::Bits(offset..offset + 1)));
        usize::from(grew || was_on != on)
    })?;
    Ok(Reply::flag(was_on))
}

pub fn getbit(call: &mut Call, mut args: Args) -> Outcome {
    let (key, offset) = (args.bytes()?, offset(call, args.bytes()?, 1)?);
    let Some(slot) = call.find::<Str>(key)? else { return Ok(Reply::Int(0)) };
    call.note(key, || ValueEvent::Read(Spot::Bits(offset..offset + 1)));
    Ok(Reply::flag(bit_at(&call.get(slot).text(), offset)))
}

/// `start end [BYTE|BIT]`. It counts bytes unless BIT is given.
struct Span {
    start: i64,
    end: i64,
    unit_bits: u64,
}

impl Span {
    const WHOLE: Self = Self { start: 0, end: -1, unit_bits: 8 };

    fn unit(mut args: Args) -> Result<u64, Error> {
        let unit_bits = args.choice(&[("byte", 8), ("bit", 1)]).unwrap_or(8);
        args.end().map(|()| unit_bits)
    }

    /// The bits that it covers in a string of `len` bytes.
    fn bits(&self, len: usize) -> Range<u64> {
        let units = len * 8 / self.unit_bits as usize;
        let range = index_range(self.start, self.end.max(-(units as i64)), units);
        range.start as u64 * self.unit_bits..range.end as u64 * self.unit_bits
    }
}

/// Splits a range of bits into those before its first whole byte, its whole bytes, and the rest.
fn split_at_bytes(bits: &Range<u64>) -> (Range<u64>, Range<usize>, Range<u64>) {
    let (first, last) = (bits.start.div_ceil(8), bits.end / 8);
    if first >= last {
        (bits.clone(), 0..0, 0..0)
    } else {
        (bits.start..first * 8, first as usize..last as usize, last * 8..bits.end)
    }
}

pub fn bitcount(call: &mut Call, mut args: Args) -> Outcome {
    let key = args.bytes()?;
    let span = match args.len() {
        0 => Span::WHOLE,
        2 | 3 => Span { start: args.int()?, end: args.int()?, unit_bits: Span::unit(args)? },
        _ => return Err(errors::SYNTAX),
    };
    let Some(slot) = call.find::<Str>(key)?.filter(|_| span.start <= span.end || span.start >= 0) else {
        return Ok(Reply::Int(0));
    };
    let text = call.get(slot).text();
    let bits = span.bits(text.len());
    let (head, whole, tail) = split_at_bytes(&bits);
    call.meter().bytes(whole.len());
    let (words, bytes) = text[whole].as_chunks();
    let in_words: usize = words.iter().map(|word| u64::from_ne_bytes(*word).count_ones() as usize).sum();
    let in_bytes: usize = bytes.iter().map(|byte| byte.count_ones() as usize).sum();
    let at_edges = head.chain(tail).filter(|offset| bit_at(&text, *offset)).count();
    call.note(key, || ValueEvent::Read(Spot::Bits(bits)));
    Ok(Reply::count(in_words + in_bytes + at_edges))
}

pub fn bitpos(call: &mut Call, mut args: Args) -> Outcome {
    let key = args.bytes()?;
    let wanted = match args.int()? {
        bit @ (0 | 1) => bit == 1,
        _ => return Err(Error::fixed("ERR The bit argument must be 1 or 0.")),
    };
    let has_end = args.len() > 1;
    let span = match args.len() {
        0 => Span::WHOLE,
        1 => Span { start: args.int()?, ..Span::WHOLE },
        2 | 3 => {
            let (start, end, unit_bits) = (args.int()?, args.bytes()?, Span::unit(args)?);
            Span { start, end: int(end)?, unit_bits }
        }
        _ => return Err(errors::SYNTAX),
    };
    let Some(slot) = call.find::<Str>(key)? else { return Ok(Reply::Int(if wanted { -1 } else { 0 })) };
    let text = call.get(slot).text();
    let bits = span.bits(text.len());
    let (head, whole, tail) = split_at_bytes(&bits);
    let useless_byte = if wanted { 0x00 } else { 0xFF };
    let skipped = text[whole.clone()]
        .as_chunks::<32>()
        .0
        .iter()
        .take_while(|chunk| **chunk == [useless_byte; 32])
        .count()
        * 32;
    call.meter().bytes(skipped);
    let middle = (whole.start + skipped) as u64 * 8..whole.end as u64 * 8;
    let found = head.chain(middle).chain(tail).find(|offset| bit_at(&text, *offset) == wanted);
    // With no end given, the string counts as followed by zeros.
    let found = found.or((!wanted && !has_end && !bits.is_empty()).then_some(bits.end));
    call.note(key, || ValueEvent::Read(Spot::Bits(found.map_or(bits, |offset| offset..offset + 1))));
    Ok(Reply::Int(found.map_or(-1, |offset| offset as i64)))
}
