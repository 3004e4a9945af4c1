//! Strings as numbers.

use rustc_apfloat::Float;

use crate::base::long_double::{self, LongDouble};
use crate::engine::{Args, Call, Class, Error, Outcome, Slot, errors};
use crate::resp::Reply;
use crate::value::{Str, StrRef, Type};

/// A missing key counts as zero.
#[inline]
pub fn stored_int(call: &Call, slot: Option<Slot<Str>>) -> Result<i64, Error> {
    slot.map_or(Some(0), |slot| call.get(slot).as_int()).ok_or(errors::NOT_AN_INTEGER)
}

pub fn stored_float(call: &Call, slot: Option<Slot<Str>>) -> Result<LongDouble, Error> {
    slot.map_or(Some(LongDouble::ZERO), |slot| long_double::parse(&call.get(slot).text()))
        .ok_or(errors::NOT_A_FLOAT)
}

fn add(call: &mut Call, key: &[u8], amount: i64) -> Outcome {
    let slot = call.find_to_write(key)?;
    let sum = stored_int(call, slot)?.checked_add(amount).ok_or(errors::OVERFLOW)?;
    call.update(key, slot.map(|slot| slot.id), StrRef::Int(sum));
    call.changed_key(key, Class::Of(Type::String), "incrby", 1);
    Ok(Reply::Int(sum))
}

pub fn incr(call: &mut Call, mut args: Args) -> Outcome {
    add(call, args.bytes()?, 1)
}

pub fn decr(call: &mut Call, mut args: Args) -> Outcome {
    add(call, args.bytes()?, -1)
}

pub fn incrby(call: &mut Call, mut args: Args) -> Outcome {
    add(call, args.bytes()?, args.int()?)
}

pub fn decrby(call: &mut Call, mut args: Args) -> Outcome {
    add(call, args.bytes()?, args.int()?.checked_neg().ok_or(Error::fixed("ERR decrement would overflow"))?)
}

pub fn incrbyfloat(call: &mut Call, mut args: Args) -> Outcome {
    let key = args.bytes()?;
    let slot = call.find_to_write(key)?;
    let sum =
        (stored_float(call, slot)? + long_double::parse(args.bytes()?).ok_or(errors::NOT_A_FLOAT)?).value;
    if !sum.is_finite() {
        return Err(errors::NAN_OR_INFINITY);
    }
    let text = long_double::format(sum).into_bytes();
    call.update(key, slot.map(|slot| slot.id), StrRef::encode_as_text(key, &text, call.thresholds()));
    call.changed_key(key, Class::Of(Type::String), "incrbyfloat", 1);
    // Another machine might round the sum differently, so the result is logged.
    call.log_as(|| vec!["SET".into(), key.into(), text[..].into(), "KEEPTTL".into()]);
    Ok(Reply::bulk(text))
}
