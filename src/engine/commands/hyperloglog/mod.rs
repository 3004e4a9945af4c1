//! The HyperLogLog commands.

mod count;
mod debug;
mod table;

pub use table::COMMANDS;

use crate::encoding::hyperloglog::Corrupt;
use crate::engine::{Call, Error, Lookup, Slot};
use crate::value::Env;
use crate::value::Str;
use crate::value::hyperloglog::Counter;

const NOT_A_HYPERLOGLOG: Error = Error::fixed("WRONGTYPE Key is not a valid HyperLogLog string value.");

impl From<Corrupt> for Error {
    fn from(_: Corrupt) -> Self {
        Self::fixed("INVALIDOBJ Corrupted HLL object detected")
    }
}

/// Finds a string that starts as a HyperLogLog does.
fn find<'k>(call: &mut Call, key: &'k [u8], purpose: Lookup) -> Result<Option<Slot<'k, Str>>, Error> {
    let Some(id) = call.lookup(key, purpose) else { return Ok(None) };
    let slot = call.slot::<Str>(key, id)?;
    call.get(slot).as_hyperloglog().map(|_| Some(slot)).ok_or(NOT_A_HYPERLOGLOG)
}

/// Lends a HyperLogLog that [`find`] has found.
fn edit<R>(call: &mut Call, slot: Slot<Str>, edit: impl FnOnce(&mut Counter, &mut Env) -> R) -> R {
    call.edit(slot, |string, env| edit(&mut Counter::open(string, env), env))
}
