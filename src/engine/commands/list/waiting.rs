//! The pops and moves that wait for an element.
//!
//! Each is logged as the plain command that it came to, since a replay must never wait.

use super::ends::{self, ENDS, Move};
use crate::base::{Bytes, UnixMillis};
use crate::engine::commands::numkeys::MultiPop;
use crate::engine::{Args, Call, Outcome, Wait};
use crate::resp::Reply;
use crate::value::list::End;
use crate::value::{List, Type};

fn wait_for(call: &mut Call, keys: &[&[u8]], deadline: Option<UnixMillis>) -> Outcome {
    call.block(Wait::for_keys(keys, Type::List, deadline))
}

pub fn pop(call: &mut Call, mut args: Args, end: End) -> Outcome {
    let keys = args.take(args.len() - 1)?;
    let deadline = args.timeout_seconds(call.now())?;
    let Some(slot) = call.find_first_to_write(keys)? else { return wait_for(call, keys, deadline) };
    let element = ends::pop_one(call, slot, end);
    call.log_as(|| vec![ends::pop_command(end), slot.key.into()]);
    Ok(Reply::Array(vec![Reply::bulk(slot.key), element]))
}

pub fn blmpop(call: &mut Call, mut args: Args) -> Outcome {
    let timeout = args.timeout_seconds(call.now());
    let (pop, deadline) = (MultiPop::parse(args, &ENDS)?, timeout?);
    ends::pop_from_first(call, &pop)?.map_or_else(|| wait_for(call, pop.keys, deadline), Ok)
}

pub fn blmove(call: &mut Call, mut args: Args, fixed: Option<(End, End)>) -> Outcome {
    let without_timeout = &args.rest()[..args.len() - 1];
    let step = Move::parse(&mut args, fixed)?;
    let deadline = args.timeout_seconds(call.now())?;
    // Redis looks once to decide whether to block and again to move, and LFU counts both.
    call.find_to_write::<List>(step.source)?;
    match step.carry_out(call)? {
        Some(element) => {
            let name = if fixed.is_some() { "RPOPLPUSH" } else { "LMOVE" };
            call.log_as(|| {
                [name.as_bytes()].iter().chain(without_timeout).copied().map(Bytes::new).collect()
            });
            Ok(Reply::Bulk(element))
        }
        None if call.may_block() => wait_for(call, &[step.source], deadline),
        // Not the nil array of a timeout.
        None => Ok(Reply::Nil),
    }
}
