//! BITFIELD: integers of any width at any bit offset.

use std::ops::{Range, RangeInclusive};

use super::bits::{self, bit_at, put_bit};
use crate::base::number;
use crate::engine::command::Flags;
use crate::engine::{Args, Call, Error, Outcome, errors};
use crate::resp::Reply;
use crate::value::{Spot, Str, ValueEvent};

const BAD_TYPE: Error = Error::fixed(
    "ERR Invalid bitfield type. Use something like i16 u8. Note that u64 is not supported but i64 is.",
);
const BAD_OVERFLOW: Error = Error::fixed("ERR Invalid OVERFLOW type specified");
const ONLY_GET: Error = Error::fixed("ERR BITFIELD_RO only supports the GET subcommand");

#[derive(Clone, Copy)]
enum Overflow {
    Wrap,
    Saturate,
    Fail,
}

#[derive(Clone, Copy)]
enum Action {
    Get,
    Set(i64, Overflow),
    Add(i64, Overflow),
}

struct Field {
    signed: bool,
    width: u32,
    offset: u64,
}

impl Field {
    /// `i16 100` is 16 signed bits at bit 100. `u8 #3` is the fourth field of that width.
    fn parse(call: &Call, args: &mut Args) -> Result<Self, Error> {
        let (signed, widest, width) = match args.bytes()? {
            [b'i', width @ ..] => (true, 64, width),
            [b'u', width @ ..] => (false, 63, width),
            _ => return Err(BAD_TYPE),
        };
        let width =
            number::parse_int(width).filter(|width| (1..=widest).contains(width)).ok_or(BAD_TYPE)? as u32;
        let offset = match args.bytes()? {
            [b'#', fields @ ..] => bits::offset(call, fields, width)?,
            offset => bits::offset(call, offset, 1)?,
        };
        Ok(Self { signed, width, offset })
    }

    fn bits(&self) -> Range<u64> {
        self.offset..self.offset + u64::from(self.width)
    }

    fn values(&self) -> RangeInclusive<i128> {
        let lowest = if self.signed { -(1 << (self.width - 1)) } else { 0 };
        lowest..=lowest + (1 << self.width) - 1
    }

    fn wrap(&self, value: i128) -> i128 {
        let lowest = *self.values().start();
        (value - lowest).rem_euclid(1 << self.width) + lowest
    }

    fn read(&self, bytes: &[u8]) -> i128 {
        self.wrap(self.bits().fold(0, |value, offset| value << 1 | i128::from(bit_at(bytes, offset))))
    }

    /// Stores `value` as `overflow` says, and returns what was stored.
    fn write(&self, bytes: &mut [u8], value: i128, overflow: Overflow) -> Option<i128> {
        let values = self.values();
        let value = match overflow {
            Overflow::Wrap => self.wrap(value),
            Overflow::Saturate => value.clamp(*values.start(), *values.end()),
            Overflow::Fail => values.contains(&value).then_some(value)?,
        };
        self.bits()
            .rev()
            .enumerate()
            .for_each(|(place, offset)| put_bit(bytes, offset, value >> place & 1 == 1));
        Some(value)
    }
}

fn parse_steps(call: &Call, mut args: Args) -> Result<Vec<(Field, Action)>, Error> {
    let (mut steps, mut overflow) = (Vec::new(), Overflow::Wrap);
    while !args.is_empty() {
        if args.keyword_with("get", 2) {
            steps.push((Field::parse(call, &mut args)?, Action::Get));
        } else if args.keyword_with("set", 3) {
            steps.push((Field::parse(call, &mut args)?, Action::Set(args.int()?, overflow)));
        } else if args.keyword_with("incrby", 3) {
            steps.push((Field::parse(call, &mut args)?, Action::Add(args.int()?, overflow)));
        } else if args.keyword_with("overflow", 1) {
            let choices = [("wrap", Overflow::Wrap), ("sat", Overflow::Saturate), ("fail", Overflow::Fail)];
            overflow = args.choice(&choices).ok_or(BAD_OVERFLOW)?;
        } else {
            return Err(errors::SYNTAX);
        }
    }
    Ok(steps)
}

pub fn bitfield(call: &mut Call, mut args: Args) -> Outcome {
    let (key, steps) = (args.bytes()?, parse_steps(call, args)?);
    call.meter().elements(steps.len());
    let writes = steps.iter().filter(|(_, action)| !matches!(action, Action::Get));
    let Some(bits_needed) = writes.map(|(field, _)| field.bits().end).max() else {
        let text = call.find::<Str>(key)?.map(|slot| call.get(slot).text());
        let values =
            steps.iter().map(|(field, _)| Reply::Int(field.read(text.as_deref().unwrap_or_default()) as i64));
        let reply = Reply::Array(values.collect());
        steps.iter().for_each(|(field, _)| call.note(key, || ValueEvent::Read(Spot::Bits(field.bits()))));
        return Ok(reply);
    };
    if call.command.flags.contains(Flags::READONLY) {
        return Err(ONLY_GET);
    }

    let mut replies = Vec::with_capacity(steps.len());
    bits::edit_bits(call, key, bits_needed, |bytes, grew, env| {
        let mut changes = 0;
        for (field, action) in &steps {
            let old = field.read(bytes);
            let answer = match *action {
                Action::Get => Some(old),
                // For an unsigned field, Redis takes a negative value's bits as a huge positive one.
                Action::Set(value, overflow) if !field.signed => {
                    field.write(bytes, value.cast_unsigned().into(), overflow).and(Some(old))
                }
                Action::Set(value, overflow) => field.write(bytes, value.into(), overflow).and(Some(old)),
                Action::Add(amount, overflow) => field.write(bytes, old + i128::from(amount), overflow),
            };
            // A write that OVERFLOW FAIL refused is no change, even if the string grew for it.
            let wrote = answer.is_some() && !matches!(action, Action::Get);
            if wrote && (grew || field.read(bytes) != old) {
                changes += 1;
                env.trace.note(|| ValueEvent::Wrote(Spot::Bits(field.bits())));
            }
            replies.push(answer.map_or(Reply::Nil, |value| Reply::Int(value as i64)));
        }
        changes
    })?;
    Ok(Reply::Array(replies))
}
