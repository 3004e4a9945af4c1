//! Reading and writing the fields of a hash by name.

use rustc_apfloat::Float;

use super::reader::{Reader, read_one};
use crate::base::long_double::{self, LongDouble};
use crate::base::{Bytes, number};
use crate::engine::commands::room::Room;
use crate::engine::{Args, Call, Class, Error, Outcome, errors};
use crate::resp::Reply;
use crate::value::{DataType, Hash, Type};

const FIELD_NOT_AN_INTEGER: Error = Error::fixed("ERR hash value is not an integer");
const FIELD_NOT_A_FLOAT: Error = Error::fixed("ERR hash value is not a float");
const INFINITE_INCREMENT: Error = Error::fixed("ERR value is NaN or Infinity");

/// The value for `key field`.
#[inline]
fn named_value(call: &mut Call, mut args: Args) -> Result<Option<Bytes>, Error> {
    let mut slot = call.find(args.bytes()?)?;
    Ok(read_one(call, &mut slot, args.bytes()?))
}

pub fn hget(call: &mut Call, args: Args) -> Outcome {
    Ok(Reply::bulk_or_nil(named_value(call, args)?))
}

pub fn hexists(call: &mut Call, args: Args) -> Outcome {
    Ok(Reply::flag(named_value(call, args)?.is_some()))
}

pub fn hstrlen(call: &mut Call, args: Args) -> Outcome {
    Ok(Reply::count(named_value(call, args)?.map_or(0, |value| value.len())))
}

pub fn hmget(call: &mut Call, mut args: Args) -> Outcome {
    let Some(slot) = call.find(args.bytes()?)? else { return Ok(Reply::Array(vec![Reply::Nil; args.len()])) };
    let (mut reader, mut room) = (Reader::new(slot), Room::default());
    let values = args.rest().iter().map(|name| room.admit(Reply::bulk_or_nil(reader.value(call, name))));
    let values = values.collect::<Result<_, _>>();
    reader.finish(call);
    values.map(Reply::Array)
}

/// Fields that have expired count until they are collected.
pub fn hlen(call: &mut Call, mut args: Args) -> Outcome {
    Ok(Reply::count(call.find::<Hash>(args.bytes()?)?.map_or(0, |slot| call.get(slot).size())))
}

pub fn hset(call: &mut Call, mut args: Args) -> Outcome {
    let (key, pairs) = (args.bytes()?, args.rest());
    if pairs.len() % 2 != 0 {
        return Err(errors::wrong_arity(call.command.name));
    }
    let slot = call.find_or_create(key, Hash::new)?;
    let added = call.edit(slot, |hash, env| {
        hash.make_room(pairs, env);
        pairs.chunks(2).filter(|pair| hash.set(pair[0], pair[1], env)).count()
    });
    call.name_fields(pairs.iter().step_by(2).copied());
    call.changed_key(key, Class::Of(Type::Hash), "hset", pairs.len() / 2);
    Ok(Reply::count(added))
}

pub fn hmset(call: &mut Call, args: Args) -> Outcome {
    hset(call, args).map(|_| Reply::ok())
}

/// Gives a field the value that `new` makes of the old one, unless that is `None`. A deadline stays.
fn update(
    call: &mut Call,
    (key, name): (&[u8], &[u8]),
    action: &'static str,
    new: impl FnOnce(Option<Bytes>) -> Result<Option<Bytes>, Error>,
) -> Result<Option<Bytes>, Error> {
    let mut slot = call.find_to_write(key)?;
    let Some(value) = new(read_one(call, &mut slot, name))? else { return Ok(None) };
    let slot = slot.unwrap_or_else(|| call.create(key, Hash::new));
    let set = if action == "hset" { Hash::set_keeping_deadline } else { Hash::set_sum };
    call.edit(slot, |hash, env| set(hash, name, &value, env));
    call.name_fields([name]);
    call.changed(slot, action, 1);
    Ok(Some(value))
}

pub fn hsetnx(call: &mut Call, mut args: Args) -> Outcome {
    let (field, value) = ((args.bytes()?, args.bytes()?), args.bytes()?);
    // Redis 6.2 makes room even for a field that it will not write.
    if call.thresholds().is_6_2()
        && let Some(id) = call.db().peek(field.0)
    {
        call.slot(field.0, id)
            .into_iter()
            .for_each(|slot| call.edit(slot, |hash: &mut Hash, env| hash.make_room(&[field.1, value], env)));
    }
    let written = update(call, field, "hset", |old| Ok(old.is_none().then(|| value.into())))?;
    Ok(Reply::flag(written.is_some()))
}

pub fn hincrby(call: &mut Call, mut args: Args) -> Outcome {
    let (field, mut sum) = ((args.bytes()?, args.bytes()?), args.int()?);
    update(call, field, "hincrby", |old| {
        let old = old.map_or(Some(0), |old| number::parse_int(&old)).ok_or(FIELD_NOT_AN_INTEGER)?;
        sum = sum.checked_add(old).ok_or(errors::OVERFLOW)?;
        Ok(Some(Bytes::decimal(sum)))
    })?;
    Ok(Reply::Int(sum))
}

pub fn hincrbyfloat(call: &mut Call, mut args: Args) -> Outcome {
    let (key, name) = (args.bytes()?, args.bytes()?);
    let amount = long_double::parse(args.bytes()?).ok_or(errors::NOT_A_FLOAT)?;
    if !amount.is_finite() {
        return Err(INFINITE_INCREMENT);
    }
    let sum = update(call, (key, name), "hincrbyfloat", |old| {
        let old = old.map_or(Some(LongDouble::ZERO), |old| long_double::parse(&old));
        let sum = (old.ok_or(FIELD_NOT_A_FLOAT)? + amount).value;
        if sum.is_finite() { Ok(Some(long_double::format(sum).into())) } else { Err(errors::NAN_OR_INFINITY) }
    })?
    .unwrap_or_default();
    // Another machine might round the sum differently, so the result is logged.
    call.log_as(|| [b"HSETEX", key, b"KEEPTTL", b"FIELDS", b"1", name, &sum].map(Bytes::new).into());
    Ok(Reply::Bulk(sum))
}

pub fn hdel(call: &mut Call, mut args: Args) -> Outcome {
    let Some(slot) = call.find_to_write::<Hash>(args.bytes()?)? else { return Ok(Reply::Int(0)) };
    let mut removed = 0;
    for name in args.rest() {
        if call.edit(slot, |hash, env| hash.remove(name, env)) {
            call.name_fields([*name]);
            removed += 1;
        }
    }
    if removed > 0 {
        call.changed(slot, "hdel", removed);
    }
    Ok(Reply::count(removed))
}
