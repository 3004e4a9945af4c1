//! OBJECT: a look at how a key is kept, which does not count as using it.

use crate::encoding::arena::Id;
use crate::engine::{Args, Call, Error, Lookup, Outcome};
use crate::resp::Reply;

const NO_FREQUENCY: Error = Error::fixed(
    "ERR An LFU maxmemory policy is not selected, access frequency not tracked. Please note that when switching between policies at runtime LRU and LFU data will take some time to adjust.",
);
const NO_IDLE_TIME: Error = Error::fixed(
    "ERR An LFU maxmemory policy is selected, idle time not tracked. Please note that when switching between policies at runtime LRU and LFU data will take some time to adjust.",
);

fn about_key(call: &mut Call, mut args: Args, answer: impl FnOnce(&Call, Id) -> Outcome) -> Outcome {
    call.lookup(args.bytes()?, Lookup::Inspect).map_or(Ok(Reply::Nil), |id| answer(call, id))
}

pub fn encoding(call: &mut Call, args: Args) -> Outcome {
    about_key(call, args, |call, id| Ok(Reply::bulk(call.db().value(id).encoding().name())))
}

/// Since keys live inside their objects, no two keys share one.
pub fn refcount(call: &mut Call, args: Args) -> Outcome {
    about_key(call, args, |_, _| Ok(Reply::Int(1)))
}

pub fn idletime(call: &mut Call, args: Args) -> Outcome {
    about_key(call, args, |call, id| {
        if call.engine.state.config.policy.is_lfu() {
            return Err(NO_IDLE_TIME);
        }
        Ok(Reply::Int(call.db().access(id).idle_seconds(call.now()).into()))
    })
}

pub fn freq(call: &mut Call, args: Args) -> Outcome {
    about_key(call, args, |call, id| {
        let config = &call.engine.state.config;
        if !config.policy.is_lfu() {
            return Err(NO_FREQUENCY);
        }
        Ok(Reply::Int(call.db().access(id).frequency(config, call.now()).into()))
    })
}
