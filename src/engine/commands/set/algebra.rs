//! Intersections, unions and differences: replied, counted or stored.

use super::members::all_members;
use crate::base::Interrupted;
use crate::engine::commands::numkeys;
use crate::engine::{Args, Call, Error, Outcome};
use crate::resp::Reply;
use crate::value::{DataType, Env, Set, set};

const TOO_FEW_KEYS: Error = Error::fixed("ERR Number of keys can't be greater than number of args");

pub type Operation = fn(&[Option<&Set>], &mut Env) -> Result<Set, Interrupted>;

/// Looks all keys up, so that a wrong type is an error even after a missing key, and lends their sets.
fn with_sets<R>(
    call: &mut Call,
    keys: &[&[u8]],
    work: impl FnOnce(&[Option<&Set>], &mut Env) -> Result<R, Interrupted>,
) -> Result<R, Error> {
    let slots = keys.iter().map(|key| call.find::<Set>(key)).collect::<Result<Vec<_>, _>>()?;
    Ok(call.with_env(keys[0], |db, env| {
        work(&slots.iter().map(|slot| slot.map(|slot| db.get(slot))).collect::<Vec<_>>(), env)
    })?)
}

pub fn sinter(call: &mut Call, args: Args) -> Outcome {
    with_sets(call, args.rest(), |sets, env| {
        Ok(Reply::Set(set::intersect(sets, usize::MAX, env)?.into_iter().map(Reply::bulk).collect()))
    })
}

pub fn sintercard(call: &mut Call, mut args: Args) -> Outcome {
    let (keys, limit) = (numkeys::keys(&mut args, TOO_FEW_KEYS)?, numkeys::limit(args)?);
    with_sets(call, keys, |sets, env| Ok(Reply::count(set::intersect(sets, limit, env)?.len())))
}

pub fn combine(call: &mut Call, args: Args, operation: Operation) -> Outcome {
    let result = with_sets(call, args.rest(), operation)?;
    Ok(all_members(call, &result))
}

pub fn store(call: &mut Call, mut args: Args, operation: Operation) -> Outcome {
    let destination = args.bytes()?;
    let result = with_sets(call, args.rest(), operation)?;
    let size = result.size();
    call.store_result(destination, result, call.command.name);
    Ok(Reply::count(size))
}
