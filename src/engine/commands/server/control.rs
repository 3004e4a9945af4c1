//! The server's clock, and watching it.

use crate::base::Bytes;
use crate::engine::{Args, Call, Error, Modes, Outcome};
use crate::resp::Reply;

pub fn time(call: &mut Call, _: Args) -> Outcome {
    Ok(Reply::bulks([call.now() / 1000, call.now() % 1000 * 1000].map(Bytes::decimal)))
}

pub fn monitor(call: &mut Call, _: Args) -> Outcome {
    if !call.may_block() {
        return Err(Error::fixed("ERR MONITOR isn't allowed for DENY BLOCKING client"));
    }
    call.client().modes.insert(Modes::MONITOR);
    Ok(if call.engine.state.monitors.insert(call.client_id) { Reply::ok() } else { Reply::NONE })
}
