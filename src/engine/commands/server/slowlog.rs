//! SLOWLOG.

use crate::engine::{Args, Call, Error, Outcome, SlowCommand, errors};
use crate::resp::Reply;

const DEFAULT_COUNT: i64 = 10;

pub fn get(call: &mut Call, mut args: Args) -> Outcome {
    let count = match args.len() {
        0 => DEFAULT_COUNT,
        1 => args.int_at_least(-1, Error::fixed("ERR count should be greater than or equal to -1"))?,
        _ => return Err(errors::bad_subcommand("slowlog", args.all()[1])),
    };
    let entries = call.engine.state.slow_log.entries.iter();
    Ok(Reply::Array(entries.take(count.try_into().unwrap_or(usize::MAX)).map(describe).collect()))
}

fn describe(entry: &SlowCommand) -> Reply {
    Reply::Array(vec![
        Reply::Int(entry.id as i64),
        Reply::Int(entry.at / 1000),
        Reply::Int(entry.micros as i64),
        Reply::bulks(entry.args.iter().cloned()),
        Reply::bulk(&*entry.address),
        Reply::Bulk(entry.client_name.clone()),
    ])
}

pub fn len(call: &mut Call, _: Args) -> Outcome {
    Ok(Reply::count(call.engine.state.slow_log.entries.len()))
}

pub fn reset(call: &mut Call, _: Args) -> Outcome {
    call.engine.state.slow_log.entries.clear();
    Ok(Reply::ok())
}
