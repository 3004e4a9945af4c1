//! Pushing, popping and moving at the two ends of a list.

use crate::base::Bytes;
use crate::engine::commands::numkeys::MultiPop;
use crate::engine::{Args, Call, Class, Error, Outcome, Slot, errors};
use crate::resp::Reply;
use crate::value::list::End;
use crate::value::{DataType, List, Type};

pub const ENDS: [(&str, End); 2] = [("left", End::Head), ("right", End::Tail)];

pub fn parse_end(args: &mut Args) -> Result<End, Error> {
    args.choice(&ENDS).ok_or(errors::SYNTAX)
}

fn push_action(end: End) -> &'static str {
    if end == End::Head { "lpush" } else { "rpush" }
}

fn pop_action(end: End) -> &'static str {
    if end == End::Head { "lpop" } else { "rpop" }
}

/// The plain pop that stands in the log for a command that had to choose its key.
pub fn pop_command(end: End) -> Bytes {
    pop_action(end).to_uppercase().into()
}

#[inline]
fn push_all(call: &mut Call, slot: Slot<List>, end: End, elements: &[&[u8]]) -> Outcome {
    let len = call.edit(slot, |list, env| {
        list.push(end, elements, env);
        list.size()
    });
    call.changed_key(slot.key, Class::Of(Type::List), push_action(end), elements.len());
    Ok(Reply::count(len))
}

pub fn push(call: &mut Call, mut args: Args, end: End) -> Outcome {
    let slot = call.find_or_create(args.bytes()?, List::new)?;
    push_all(call, slot, end, args.rest())
}

pub fn push_if_exists(call: &mut Call, mut args: Args, end: End) -> Outcome {
    let Some(slot) = call.find_to_write(args.bytes()?)? else { return Ok(Reply::Int(0)) };
    push_all(call, slot, end, args.rest())
}

#[inline]
pub fn pop_one(call: &mut Call, slot: Slot<List>, end: End) -> Reply {
    let element = call.edit(slot, |list, env| list.pop(end, env));
    call.changed(slot, pop_action(end), 1);
    Reply::Bulk(element)
}

fn pop_many(call: &mut Call, slot: Slot<List>, end: End, count: usize) -> Vec<Bytes> {
    let elements = call.edit(slot, |list, env| list.pop_many(end, count, env));
    call.changed(slot, pop_action(end), elements.len());
    elements
}

pub fn pop(call: &mut Call, mut args: Args, end: End) -> Outcome {
    let key = args.bytes()?;
    let count = match args.len() {
        0 => None,
        1 => Some(args.int_at_least(0, errors::NOT_POSITIVE)? as usize),
        _ => return Err(errors::wrong_arity(call.command.name)),
    };
    Ok(match (call.find_to_write(key)?, count) {
        (None, None) => Reply::Nil,
        (None, Some(_)) => Reply::NilArray,
        (Some(slot), None) => pop_one(call, slot, end),
        (Some(_), Some(0)) => Reply::Array(Vec::new()),
        (Some(slot), Some(count)) => Reply::bulks(pop_many(call, slot, end, count)),
    })
}

pub fn pop_from_first(call: &mut Call, pop: &MultiPop<End>) -> Result<Option<Reply>, Error> {
    let Some(slot) = call.find_first_to_write(pop.keys)? else { return Ok(None) };
    let elements = pop_many(call, slot, pop.from, pop.count);
    call.log_as(|| vec![pop_command(pop.from), slot.key.into(), Bytes::decimal(elements.len())]);
    Ok(Some(Reply::Array(vec![Reply::bulk(slot.key), Reply::bulks(elements)])))
}

pub fn lmpop(call: &mut Call, args: Args) -> Outcome {
    Ok(pop_from_first(call, &MultiPop::parse(args, &ENDS)?)?.unwrap_or(Reply::NilArray))
}

/// One element on its way from one list to another, or to the same one.
pub struct Move<'a> {
    pub source: &'a [u8],
    destination: &'a [u8],
    from: End,
    to: End,
}

impl<'a> Move<'a> {
    /// Reads `source destination`, and then the two ends unless the command has them `fixed`.
    pub fn parse(args: &mut Args<'a>, fixed: Option<(End, End)>) -> Result<Self, Error> {
        let (source, destination) = (args.bytes()?, args.bytes()?);
        let (from, to) = match fixed {
            Some(ends) => ends,
            None => (parse_end(args)?, parse_end(args)?),
        };
        Ok(Self { source, destination, from, to })
    }

    /// Returns the element, if the source has one.
    pub fn carry_out(&self, call: &mut Call) -> Result<Option<Bytes>, Error> {
        let Some(source) = call.find_to_write::<List>(self.source)? else { return Ok(None) };
        let destination = call.find_or_create(self.destination, List::new)?;
        let element = if source.id == destination.id {
            call.edit(source, |list, env| list.rotate(self.from, self.to, env))
        } else {
            let element = call.edit(source, |list, env| list.pop(self.from, env));
            call.edit(destination, |list, env| list.push(self.to, &[&element], env));
            element
        };
        call.changed(destination, push_action(self.to), 0);
        call.changed(source, pop_action(self.from), 1);
        Ok(Some(element))
    }
}

pub fn lmove(call: &mut Call, mut args: Args, fixed: Option<(End, End)>) -> Outcome {
    Ok(Reply::bulk_or_nil(Move::parse(&mut args, fixed)?.carry_out(call)?))
}
