//! XDEL, XDELEX and XACKDEL.

use super::{GroupSlot, REFERENCES, ids};
use crate::engine::errors::{self, Error};
use crate::engine::{Args, Call, Lookup, Outcome};
use crate::resp::Reply;
use crate::value::Stream;
use crate::value::stream::{Deletion, References};

/// What XDELEX and XACKDEL answer for each ID.
const NOT_FOUND: Reply = Reply::Int(-1);
const DELETED: Reply = Reply::Int(1);
const STILL_NEEDED: Reply = Reply::Int(2);

pub fn xdel(call: &mut Call, mut args: Args) -> Outcome {
    let Some(slot) = call.find_to_write::<Stream>(args.bytes()?)? else { return Ok(Reply::Int(0)) };
    let ids = ids::all_exact(args.rest())?;
    let deleted = call.edit(slot, |stream, env| {
        ids.iter().filter(|id| stream.delete(**id, References::Keep, env) == Deletion::Deleted).count()
    });
    if deleted > 0 {
        call.changed(slot, "xdel", deleted);
    }
    Ok(Reply::count(deleted))
}

pub fn xdelex(call: &mut Call, mut args: Args) -> Outcome {
    let slot = call.find_to_write::<Stream>(args.bytes()?)?;
    let (references, ids) = options(args)?;
    let Some(slot) = slot else { return Ok(Reply::Array(vec![NOT_FOUND; ids.len()])) };
    let ids = ids::all_exact(ids)?;
    let replies: Vec<_> = call.edit(slot, |stream, env| {
        let delete = |id| match stream.delete(id, references, env) {
            Deletion::Deleted => DELETED,
            Deletion::NoSuchEntry => NOT_FOUND,
            Deletion::StillNeeded => STILL_NEEDED,
        };
        ids.into_iter().map(delete).collect()
    });
    if let deleted @ 1.. = replies.iter().filter(|reply| **reply == DELETED).count() {
        call.changed(slot, "xdel", deleted);
    }
    Ok(Reply::Array(replies))
}

pub fn xackdel(call: &mut Call, mut args: Args) -> Outcome {
    let group = GroupSlot::find(call, args.bytes()?, args.bytes()?, Lookup::Read)?;
    let (references, ids) = options(args)?;
    let Some(group) = group else { return Ok(Reply::Array(vec![NOT_FOUND; ids.len()])) };
    let (mut replies, mut deleted) = (Vec::new(), false);
    for id in ids::all_exact(ids)? {
        if !group.edit(call, |group, _, env| group.acknowledge(id, env)) {
            replies.push(NOT_FOUND);
            continue;
        }
        call.count_changes(1);
        let deletion = call.edit(group.stream, |stream, env| stream.delete(id, references, env));
        deleted |= deletion == Deletion::Deleted;
        replies.push(if deletion == Deletion::StillNeeded { STILL_NEEDED } else { DELETED });
    }
    if deleted {
        call.changed(group.stream, "xdel", 0);
    }
    Ok(Reply::Array(replies))
}

fn options(mut args: Args<'_>) -> Result<(References, &[&[u8]]), Error> {
    let (mut references, mut ids) = (None, None);
    while !args.is_empty() {
        if references.is_none()
            && let Some(choice) = args.choice(REFERENCES)
        {
            references = Some(choice);
        } else if args.keyword_with("ids", 1) {
            let count = args.int_at_least(1, Error::fixed("ERR Number of IDs must be a positive integer"))?;
            let too_few = Error::fixed("ERR The `numids` parameter must match the number of arguments");
            ids = Some(args.take(count as usize).or(Err(too_few))?);
        } else {
            return Err(errors::SYNTAX);
        }
    }
    Ok((references.unwrap_or(References::Keep), ids.ok_or(Error::fixed("ERR IDS option is required"))?))
}
