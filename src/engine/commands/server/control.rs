//! The server's clock, watching it and stopping it.

use crate::base::Bytes;
use crate::engine::{Args, Call, Error, Modes, Outcome, errors, left_out};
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

/// Like Redis, it does not answer: the connection just closes.
pub fn shutdown(call: &mut Call, args: Args) -> Outcome {
    let words = ["nosave", "save", "now", "force", "abort"];
    let is = |arg: &[u8], word: &str| arg.eq_ignore_ascii_case(word.as_bytes());
    let [nosave, save, now, force, abort] = words.map(|word| args.rest().iter().any(|arg| is(arg, word)));
    let all_known = args.rest().iter().all(|arg| words.iter().any(|word| is(arg, word)));
    if !all_known || (save && nosave) || (abort && (save || nosave || now || force)) {
        return Err(errors::SYNTAX);
    }
    if abort {
        return Err(Error::fixed("ERR No shutdown in progress."));
    }
    if save {
        return Err(left_out::error("shutdown save"));
    }
    let in_a_lab =
        Error::fixed("ERR redlab: SHUTDOWN stops only 'redlab serve'. To leave the lab, type :quit");
    call.engine.process.as_mut().ok_or(in_a_lab)?.shut_down = true;
    Ok(Reply::NONE)
}
