//! EVAL and the script cache.

use super::{invocation, is_flush_mode};
use crate::engine::script::{NO_SCRIPT, Retention, Sha};
use crate::engine::{Args, Call, Error, Outcome};
use crate::resp::Reply;

pub fn eval(call: &mut Call, mut args: Args) -> Outcome {
    let source = args.bytes()?;
    let invocation = invocation(call, args.int()?, args)?;
    let sha = call.engine.cache_script(source, Retention::WhileRecent)?;
    call.engine.run_script(sha, invocation)
}

pub fn evalsha(call: &mut Call, mut args: Args) -> Outcome {
    let sha = Sha::parse(args.bytes()?).ok_or(NO_SCRIPT)?;
    let invocation = invocation(call, args.int()?, args)?;
    call.engine.run_script(sha, invocation)
}

pub fn load(call: &mut Call, mut args: Args) -> Outcome {
    let sha = call.engine.cache_script(args.bytes()?, Retention::UntilFlushed)?;
    Ok(Reply::bulk(&sha.0[..]))
}

pub fn exists(call: &mut Call, args: Args) -> Outcome {
    let is_cached =
        |name: &&[u8]| Sha::parse(name).is_some_and(|sha| call.engine.state.scripts.is_cached(&sha));
    Ok(Reply::Array(args.rest().iter().map(is_cached).map(Reply::flag).collect()))
}

pub fn flush(call: &mut Call, args: Args) -> Outcome {
    if !is_flush_mode(args) {
        return Err(Error::fixed("ERR SCRIPT FLUSH only support SYNC|ASYNC option"));
    }
    call.engine.flush_scripts();
    Ok(Reply::ok())
}

pub fn debug(_: &mut Call, mut args: Args) -> Outcome {
    match args.choice(&[("no", false), ("yes", true), ("sync", true)]) {
        Some(false) => Ok(Reply::ok()),
        Some(true) => Err(Error::fixed("ERR redlab: the Lua debugger is in real Redis, but not in the lab")),
        None => Err(Error::fixed("ERR Use SCRIPT DEBUG YES/SYNC/NO")),
    }
}
