//! Setting, reading and removing a key's deadline.

use crate::engine::commands::expiration::{self, Form};
use crate::engine::{Args, Call, Error, Lookup, Outcome, int};
use crate::resp::Reply;

const NX_CLASHES: Error = Error::fixed("ERR NX and XX, GT or LT options at the same time are not compatible");
const GT_CLASHES: Error = Error::fixed("ERR GT and LT options at the same time are not compatible");

pub fn expire(call: &mut Call, mut args: Args, form: Form) -> Outcome {
    let (key, amount) = (args.bytes()?, args.bytes()?);
    let mut given = [false; 4];
    while !args.is_empty() {
        match args.choice(&[("nx", 0), ("xx", 1), ("gt", 2), ("lt", 3)]) {
            Some(option) => given[option] = true,
            None => return Err(Error::quoting("ERR Unsupported option ", args.bytes()?, "")),
        }
    }
    let [nx, xx, gt, lt] = given;
    if nx && (xx || gt || lt) {
        return Err(NX_CLASHES);
    }
    if gt && lt {
        return Err(GT_CLASHES);
    }
    let deadline = form.deadline(call, int(amount)?)?;
    let Some(id) = call.lookup(key, Lookup::Write) else { return Ok(Reply::Int(0)) };
    let refused = match call.db().deadline(id) {
        // No deadline counts as the latest possible one.
        None => xx || gt,
        Some(current) => nx || (gt && deadline <= current) || (lt && deadline >= current),
    };
    if !refused {
        expiration::expire_at(call, key, id, deadline);
    }
    Ok(Reply::flag(!refused))
}

/// TTL, PTTL, EXPIRETIME and PEXPIRETIME. -2 means no key, and -1 no deadline.
pub fn ttl(call: &mut Call, mut args: Args, form: Form) -> Outcome {
    let Some(id) = call.lookup(args.bytes()?, Lookup::Glance) else { return Ok(Reply::Int(-2)) };
    let Some(deadline) = call.db().deadline(id) else { return Ok(Reply::Int(-1)) };
    let millis = if form.is_relative() { deadline - call.now() } else { deadline };
    let unit = form.unit_millis();
    Ok(Reply::Int(millis / unit + i64::from(millis % unit * 2 >= unit)))
}

pub fn persist(call: &mut Call, mut args: Args) -> Outcome {
    let key = args.bytes()?;
    Ok(Reply::flag(call.lookup(key, Lookup::Write).is_some_and(|id| expiration::persist(call, key, id))))
}
