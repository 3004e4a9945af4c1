//! EVAL, FCALL and the commands that manage what they run.

mod eval;
mod function;
mod table;

pub use table::COMMANDS;

use crate::engine::command::Flags;
use crate::engine::script::Invocation;
use crate::engine::{Args, Call, Error, Outcome};

/// Splits what follows `numkeys` into keys and other arguments.
fn invocation<'a>(call: &Call, key_count: i64, mut args: Args<'a>) -> Result<Invocation<'a>, Error> {
    let key_count = key_count.try_into().map_err(|_| Error::fixed("ERR Number of keys can't be negative"))?;
    let keys = args
        .take(key_count)
        .map_err(|_| Error::fixed("ERR Number of keys can't be greater than number of args"))?;
    let read_only = call.command.flags.contains(Flags::READONLY);
    Ok(Invocation { client: call.client_id, keys, args: args.rest(), read_only })
}

/// Whether nothing is left but SYNC or ASYNC, which are the same in the lab.
fn is_flush_mode(mut args: Args) -> bool {
    args.choice(&[("sync", ()), ("async", ())]);
    args.is_empty()
}

/// While a script runs, the host answers in the engine's place. So if this is reached, none does.
fn kill(_: &mut Call, _: Args) -> Outcome {
    Err(Error::fixed("NOTBUSY No scripts in execution right now."))
}
