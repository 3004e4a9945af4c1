//! Giving fields deadlines, reading them and taking them away.
//!
//! Each of these commands answers with one number for each field. None of them collects a field
//! that has expired, so HEXPIRE can even bring one back.

use std::iter;

use crate::base::{Bytes, UnixMillis};
use crate::engine::commands::expiration::Form;
use crate::engine::{Args, Call, Error, Outcome, Slot, errors, int};
use crate::resp::Reply;
use crate::value::Hash;

/// Redis keeps a field's deadline in 46 bits.
const LATEST_DEADLINE: UnixMillis = (1 << 46) - 1;

const NO_FIELD: i64 = -2;
const NO_DEADLINE: i64 = -1;
const CONDITION_NOT_MET: i64 = 0;
const CHANGED: i64 = 1;
const DELETED: i64 = 2;

const NEGATIVE_TIME: Error = Error::fixed("ERR invalid expire time, must be >= 0");
const FIELDS_MISPLACED: Error =
    Error::fixed("ERR Mandatory argument FIELDS is missing or not at the right position");
const COUNT_NOT_POSITIVE: Error = Error::fixed("ERR Number of fields must be a positive integer");
const COUNT_MISMATCH: Error =
    Error::fixed("ERR The `numfields` parameter must match the number of arguments");
const FIELDS_CUT_SHORT: Error = Error::fixed("ERR FIELDS requires at least numfields and one field argument");
const BAD_NUMFIELDS: Error = Error::fixed("ERR Parameter `numFields` should be greater than 0");
const SEVERAL_CONDITIONS: Error = Error::fixed("ERR Multiple condition flags specified");
const FIELDS_TWICE: Error = Error::fixed("ERR FIELDS keyword specified multiple times");
const TOO_FEW_FIELDS: Error = Error::fixed("ERR wrong number of arguments");
pub const NO_FIELDS: Error = Error::fixed("ERR missing FIELDS argument");

pub type Words<'a> = &'a [&'a [u8]];

/// Reads `FIELDS numfields field [field ...]`, where nothing else may come.
pub fn only_fields(mut args: Args<'_>) -> Result<Words<'_>, Error> {
    if !args.keyword("fields") {
        return Err(FIELDS_MISPLACED);
    }
    let count = args.int_at_least(1, COUNT_NOT_POSITIVE)?;
    if count as usize == args.len() { Ok(args.rest()) } else { Err(COUNT_MISMATCH) }
}

/// Takes the keyword FIELDS, where it may stand anywhere among the options but only once.
pub fn fields_keyword(args: &mut Args, earlier: Option<Words>) -> Result<bool, Error> {
    let found = args.keyword("fields");
    if found && earlier.is_some() { Err(FIELDS_TWICE) } else { Ok(found) }
}

/// Reads `numfields`, and then `each` words for every field.
pub fn counted_fields<'a>(args: &mut Args<'a>, each: usize, bad_count: Error) -> Result<Words<'a>, Error> {
    let count = args.optional().and_then(|count| i32::try_from(int(count).ok()?).ok());
    let count = count.filter(|count| *count > 0).ok_or(bad_count)?;
    args.take(count as usize * each).map_err(|_| TOO_FEW_FIELDS)
}

pub fn unknown_argument(args: Args) -> Error {
    Error::quoting("ERR unknown argument: ", args.rest()[0], "")
}

/// Unlike a key's, a field's time may be zero but not negative.
pub fn parse_deadline(call: &Call, form: Form, amount: &[u8]) -> Result<UnixMillis, Error> {
    let amount = Some(int(amount)?).filter(|amount| *amount >= 0).ok_or(NEGATIVE_TIME)?;
    let deadline = form.deadline(call, amount)?;
    if deadline <= LATEST_DEADLINE {
        Ok(deadline)
    } else {
        Err(errors::invalid_expire_time(call.command.name))
    }
}

/// Gives a field a deadline. If that has already come, deletes the field and logs just that.
pub fn expire_at(call: &mut Call, slot: Slot<Hash>, name: &[u8], deadline: UnixMillis) {
    if !call.has_passed(deadline) {
        call.edit(slot, |hash, env| hash.set_deadline(name, Some(deadline), env));
    } else {
        call.edit(slot, |hash, env| hash.remove(name, env));
        call.log_as(|| vec!["HDEL".into(), slot.key.into(), name.into()]);
    }
}

/// `numfields field [field ...]`, for the log.
pub fn with_count(names: Words) -> impl Iterator<Item = Bytes> {
    iter::once(Bytes::decimal(names.len())).chain(names.iter().copied().map(Bytes::new))
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Condition {
    Nx,
    Xx,
    Gt,
    Lt,
}

impl Condition {
    const KEYWORDS: [(&str, Self); 4] =
        [("nx", Self::Nx), ("xx", Self::Xx), ("gt", Self::Gt), ("lt", Self::Lt)];

    /// No deadline counts as the latest of all.
    fn allows(self, old: Option<UnixMillis>, new: UnixMillis) -> bool {
        match self {
            Self::Nx => old.is_none(),
            Self::Xx => old.is_some(),
            Self::Gt => old.is_some_and(|old| new > old),
            Self::Lt => old.is_none_or(|old| new < old),
        }
    }
}

/// What follows the time in HEXPIRE and its kin.
struct Expire<'a> {
    condition: Option<Condition>,
    /// The words up to FIELDS, that included, and those after the last field.
    before: Words<'a>,
    names: Words<'a>,
    after: Words<'a>,
}

impl<'a> Expire<'a> {
    fn parse(mut args: Args<'a>) -> Result<Self, Error> {
        let all = args.rest();
        let (mut condition, mut conflict) = (None, false);
        let (mut before, mut names, mut after) = (all, None, all);
        while !args.is_empty() {
            if fields_keyword(&mut args, names)? {
                if args.len() < 2 {
                    return Err(FIELDS_CUT_SHORT);
                }
                before = &all[..all.len() - args.len()];
                names = Some(counted_fields(&mut args, 1, BAD_NUMFIELDS)?);
                after = args.rest();
            } else {
                let chosen = args.choice(&Condition::KEYWORDS).ok_or_else(|| unknown_argument(args))?;
                conflict |= condition.replace(chosen).is_some_and(|earlier| earlier != chosen);
            }
        }
        let names = names.ok_or(NO_FIELDS)?;
        if conflict { Err(SEVERAL_CONDITIONS) } else { Ok(Self { condition, before, names, after }) }
    }
}

fn for_each_field(names: Words, mut answer: impl FnMut(&[u8]) -> i64) -> Reply {
    Reply::Array(names.iter().map(|name| Reply::Int(answer(name))).collect())
}

/// `None` if the field is missing. One that has expired still has its deadline.
fn deadline_of(call: &mut Call, slot: Option<Slot<Hash>>, name: &[u8]) -> Option<Option<UnixMillis>> {
    call.view(slot?, |hash, env| hash.get(name, env).map(|field| field.deadline))
}

pub fn expire(call: &mut Call, mut args: Args, form: Form) -> Outcome {
    let slot = call.find_to_write::<Hash>(args.bytes()?)?;
    let deadline = parse_deadline(call, form, args.bytes()?)?;
    let Expire { condition, before, names, after } = Expire::parse(args)?;
    let Some(slot) = slot else { return Ok(for_each_field(names, |_| NO_FIELD)) };

    call.edit(slot, Hash::allow_deadlines);
    let (is_due, mut changed) = (call.has_passed(deadline), Vec::new());
    let answers = names.iter().map(|name| match deadline_of(call, Some(slot), name) {
        None => NO_FIELD,
        Some(old) if condition.is_some_and(|condition| !condition.allows(old, deadline)) => CONDITION_NOT_MET,
        Some(_) => {
            expire_at(call, slot, name, deadline);
            changed.push(*name);
            if is_due { DELETED } else { CHANGED }
        }
    });
    let answers = answers.map(Reply::Int).collect();
    if !changed.is_empty() {
        call.name_fields(changed.iter().copied());
        call.changed(slot, if is_due { "hdel" } else { "hexpire" }, changed.len());
    }
    if !changed.is_empty() && !is_due {
        call.log_as(|| {
            let name = if form == Form::PxAt { args.all()[0] } else { b"HPEXPIREAT" };
            let mut words = vec![name.into(), slot.key.into(), Bytes::decimal(deadline)];
            words.extend(before.iter().copied().map(Bytes::new).chain(with_count(&changed)));
            words.extend(after.iter().copied().map(Bytes::new));
            words
        });
    }
    Ok(Reply::Array(answers))
}

/// HTTL and its kin. Seconds are rounded up.
pub fn report(call: &mut Call, mut args: Args, form: Form) -> Outcome {
    let (slot, names, now) = (call.find(args.bytes()?)?, only_fields(args)?, call.now());
    let (origin, unit) = (if form.is_relative() { now } else { 0 }, form.unit_millis());
    Ok(for_each_field(names, |name| match deadline_of(call, slot, name) {
        Some(None) => NO_DEADLINE,
        Some(Some(deadline)) if deadline > now => (deadline - origin + unit - 1) / unit,
        _ => NO_FIELD,
    }))
}

/// Takes a field's deadline away, and answers as HPERSIST does.
fn persist_or_explain(call: &mut Call, slot: Slot<Hash>, name: &[u8]) -> i64 {
    match deadline_of(call, Some(slot), name) {
        Some(None) => NO_DEADLINE,
        Some(Some(deadline)) if deadline >= call.now() || call.engine.is_replaying => {
            call.edit(slot, |hash, env| hash.set_deadline(name, None, env));
            CHANGED
        }
        _ => NO_FIELD,
    }
}

/// Returns whether the field had a deadline.
pub fn persist(call: &mut Call, slot: Slot<Hash>, name: &[u8]) -> bool {
    persist_or_explain(call, slot, name) == CHANGED
}

pub fn hpersist(call: &mut Call, mut args: Args) -> Outcome {
    let (slot, names) = (call.find_to_write(args.bytes()?)?, only_fields(args)?);
    let Some(slot) = slot else { return Ok(for_each_field(names, |_| NO_FIELD)) };
    let answers: Vec<_> = names.iter().map(|name| persist_or_explain(call, slot, name)).collect();
    if answers.contains(&CHANGED) {
        call.name_fields(
            names.iter().zip(&answers).filter(|(_, answer)| **answer == CHANGED).map(|(name, _)| *name),
        );
        call.changed(slot, "hpersist", 1);
    }
    Ok(Reply::Array(answers.into_iter().map(Reply::Int).collect()))
}
