//! INCREX: an increment with bounds and a deadline, in integers or in floats.

use rustc_apfloat::Float;

use super::counters::{stored_float, stored_int};
use crate::base::long_double::{self, LongDouble};
use crate::base::{Bytes, number};
use crate::engine::commands::expiration::{self, Form};
use crate::engine::{Args, Call, Class, Error, Outcome, Slot, Ttl, errors};
use crate::resp::Reply;
use crate::value::{Str, StrRef, Type};

/// What differs between counting in integers and in floats.
trait Number: Copy + PartialOrd {
    const ZERO: Self;
    const ACTION: &'static str;
    /// How an error says that an argument is not such a number.
    const IS_NOT: &'static str;

    fn widest_bounds() -> (Self, Self);
    fn parse(text: &[u8]) -> Option<Self>;
    fn stored(call: &Call, slot: Option<Slot<Str>>) -> Result<Self, Error>;
    fn plus(self, other: Self) -> Option<Self>;
    fn minus(self, other: Self) -> Result<Self, Error>;
    fn text(self) -> Bytes;
    fn reply(self) -> Reply;
}

impl Number for i64 {
    const ZERO: Self = 0;
    const ACTION: &'static str = "incrby";
    const IS_NOT: &'static str = "is not an integer or out of range";

    fn widest_bounds() -> (Self, Self) {
        (Self::MIN, Self::MAX)
    }

    fn parse(text: &[u8]) -> Option<Self> {
        number::parse_int(text)
    }

    fn stored(call: &Call, slot: Option<Slot<Str>>) -> Result<Self, Error> {
        stored_int(call, slot)
    }

    fn plus(self, other: Self) -> Option<Self> {
        self.checked_add(other)
    }

    fn minus(self, other: Self) -> Result<Self, Error> {
        self.checked_sub(other).ok_or(Error::fixed("ERR applied increment would overflow"))
    }

    fn text(self) -> Bytes {
        Bytes::decimal(self)
    }

    fn reply(self) -> Reply {
        Reply::Int(self)
    }
}

impl Number for LongDouble {
    const ZERO: Self = <Self as Float>::ZERO;
    const ACTION: &'static str = "incrbyfloat";
    const IS_NOT: &'static str = "is not a valid float";

    fn widest_bounds() -> (Self, Self) {
        (-Self::largest(), Self::largest())
    }

    fn parse(text: &[u8]) -> Option<Self> {
        long_double::parse(text)
    }

    fn stored(call: &Call, slot: Option<Slot<Str>>) -> Result<Self, Error> {
        Some(stored_float(call, slot)?)
            .filter(|value| value.is_finite())
            .ok_or(Error::fixed("ERR value cannot be Infinity"))
    }

    fn plus(self, other: Self) -> Option<Self> {
        Some((self + other).value).filter(|sum| sum.is_finite())
    }

    fn minus(self, other: Self) -> Result<Self, Error> {
        self.plus(-other).ok_or(Error::fixed("ERR applied increment would be Infinity"))
    }

    fn text(self) -> Bytes {
        long_double::format(self).into()
    }

    fn reply(self) -> Reply {
        Reply::Decimal(self.text())
    }
}

#[derive(Default)]
struct Options<'a> {
    by_int: Option<i64>,
    by_float: Option<LongDouble>,
    lower: Option<&'a [u8]>,
    upper: Option<&'a [u8]>,
    saturate: bool,
    expiration: Option<(Form, &'a [u8])>,
    persist: bool,
    only_if_persistent: bool,
}

impl<'a> Options<'a> {
    /// No option may come twice.
    fn parse(mut args: Args<'a>) -> Result<Self, Error> {
        let mut options = Self::default();
        while !args.is_empty() {
            let no_increment = options.by_int.is_none() && options.by_float.is_none();
            if no_increment && args.keyword("byint") {
                options.by_int = Some(named("Increment", args.bytes()?)?);
            } else if no_increment && args.keyword("byfloat") {
                let increment: LongDouble = named("Increment", args.bytes()?)?;
                if increment.is_infinite() {
                    return Err(Error::fixed("ERR BYFLOAT increment cannot be Infinity"));
                }
                options.by_float = Some(increment);
            } else if options.lower.is_none() && args.keyword("lbound") {
                options.lower = Some(args.bytes()?);
            } else if options.upper.is_none() && args.keyword("ubound") {
                options.upper = Some(args.bytes()?);
            } else if !options.saturate && args.keyword("saturate") {
                options.saturate = true;
            } else if !options.only_if_persistent && !options.persist && args.keyword("enx") {
                options.only_if_persistent = true;
            } else if options.persist || options.expiration.is_some() {
                return Err(errors::SYNTAX);
            } else if !options.only_if_persistent && args.keyword("persist") {
                options.persist = true;
            } else {
                let form = args.choice(&Form::KEYWORDS).ok_or(errors::SYNTAX)?;
                options.expiration = Some((form, args.bytes()?));
            }
        }
        Ok(options)
    }
}

fn named<N: Number>(name: &str, text: &[u8]) -> Result<N, Error> {
    N::parse(text).ok_or_else(|| Error::new(format!("ERR {name} {}", N::IS_NOT)))
}

pub fn increx(call: &mut Call, mut args: Args) -> Outcome {
    let key = args.bytes()?;
    let options = Options::parse(args)?;
    match options.by_float {
        Some(increment) => add_within_bounds(call, key, increment, &options),
        None => add_within_bounds(call, key, options.by_int.unwrap_or(1), &options),
    }
}

fn add_within_bounds<N: Number>(call: &mut Call, key: &[u8], increment: N, options: &Options) -> Outcome {
    let (lowest, highest) = N::widest_bounds();
    let lower = options.lower.map_or(Ok(lowest), |text| named("LBOUND", text))?;
    let upper = options.upper.map_or(Ok(highest), |text| named("UBOUND", text))?;
    if lower > upper {
        return Err(Error::fixed("ERR LBOUND can't be greater than UBOUND"));
    }
    if options.only_if_persistent && options.expiration.is_none() {
        return Err(Error::fixed("ERR ENX flag requires an expiration"));
    }
    let ttl = match options.expiration {
        Some((form, amount)) => Ttl::Until(form.positive_deadline(call, amount)?),
        None if options.persist => Ttl::Clear,
        None => Ttl::Keep,
    };
    let slot = call.find_to_write(key)?;
    let old = N::stored(call, slot)?;
    let new = match old.plus(increment) {
        Some(sum) if lower <= sum && sum <= upper => sum,
        _ if !options.saturate => return Ok(Reply::Array(vec![old.reply(), N::ZERO.reply()])),
        Some(sum) if sum < lower => lower,
        None if increment < N::ZERO => lower,
        _ => upper,
    };
    let applied = new.minus(old)?;
    store(call, key, slot, new, ttl, options);
    Ok(Reply::Array(vec![new.reply(), applied.reply()]))
}

fn store<N: Number>(
    call: &mut Call,
    key: &[u8],
    slot: Option<Slot<Str>>,
    new: N,
    ttl: Ttl,
    options: &Options,
) {
    let existing = slot.map(|slot| slot.id);
    let had_deadline = existing.and_then(|id| call.db().deadline(id)).is_some();
    let ttl = if options.only_if_persistent && had_deadline { Ttl::Keep } else { ttl };
    if matches!(ttl, Ttl::Until(deadline) if call.has_passed(deadline)) {
        if let Some(id) = existing {
            expiration::delete_and_log(call, key, id, call.lazy_free().expire);
        }
        return;
    }
    let text = new.text();
    let encode = if options.by_float.is_some() { StrRef::encode_as_text } else { StrRef::encode };
    call.engine.put(call.db_index, key, existing, encode(key, &text, call.thresholds()).into(), ttl);
    call.changed_key(key, Class::Of(Type::String), N::ACTION, 1);
    match ttl {
        Ttl::Until(_) => call.notify(key, Class::Generic, "expire"),
        Ttl::Clear if had_deadline => call.notify(key, Class::Generic, "persist"),
        _ => {}
    }
    call.log_as(|| {
        let ttl = match ttl {
            Ttl::Until(deadline) => vec!["PXAT".into(), Bytes::decimal(deadline)],
            Ttl::Keep => vec!["KEEPTTL".into()],
            Ttl::Clear => vec![],
        };
        [vec!["SET".into(), key.into(), text], ttl].concat()
    });
}
