//! Reading and replacing whole strings.

use super::condition::Comparison;
use crate::base::{Bytes, UnixMillis};
use crate::encoding::arena::Id;
use crate::engine::commands::expiration::{self, Form};
use crate::engine::commands::room::Room;
use crate::engine::{Args, Call, Class, Error, Lookup, Outcome, Slot, Ttl, errors};
use crate::resp::Reply;
use crate::value::{Str, StrRef, Type};

const STRING: Class = Class::Of(Type::String);

/// The options of SET, of which GETEX and MSETEX each take some.
#[derive(Default)]
struct Options<'a> {
    /// Whether the key must exist (XX) or must not (NX).
    must_exist: Option<bool>,
    comparison: Option<(Comparison, &'a [u8])>,
    get: bool,
    expiration: Option<(Form, &'a [u8])>,
    /// KEEPTTL, or GETEX's PERSIST.
    ttl_keyword: bool,
}

impl<'a> Options<'a> {
    /// An option may be repeated, and then the last value counts. It may not meet a rival.
    fn parse(mut args: Args<'a>, command: &str) -> Result<Self, Error> {
        let mut options = Self::default();
        while !args.is_empty() {
            let agrees = if let Some(form) = args.choice(&Form::KEYWORDS) {
                let earlier = options.expiration.replace((form, args.bytes()?));
                !options.ttl_keyword && earlier.is_none_or(|(earlier, _)| earlier == form)
            } else if args.keyword(if command == "getex" { "persist" } else { "keepttl" }) {
                options.ttl_keyword = true;
                options.expiration.is_none()
            } else if let Some(must_exist) = args.choice(&[("nx", false), ("xx", true)]) {
                command != "getex" && options.must_exist.replace(must_exist) != Some(!must_exist)
            } else if let Some(comparison) = args.choice(&Comparison::KEYWORDS) {
                let earlier = options.comparison.replace((comparison, args.bytes()?));
                command == "set"
                    && options.must_exist.is_none()
                    && earlier.is_none_or(|(earlier, _)| earlier == comparison)
            } else {
                options.get = true;
                command == "set" && args.keyword("get")
            };
            if !agrees {
                return Err(errors::SYNTAX);
            }
        }
        Ok(options)
    }

    fn deadline(&self, call: &Call) -> Result<Option<UnixMillis>, Error> {
        self.expiration.map(|(form, amount)| form.positive_deadline(call, amount)).transpose()
    }

    fn ttl(&self, call: &Call) -> Result<Ttl, Error> {
        Ok(self.deadline(call)?.map_or(if self.ttl_keyword { Ttl::Keep } else { Ttl::Clear }, Ttl::Until))
    }

    fn allow(&self, call: &mut Call, key: &[u8], existing: Option<Id>) -> Result<bool, Error> {
        if self.must_exist.is_some_and(|must_exist| must_exist != existing.is_some()) {
            return Ok(false);
        }
        match (self.comparison, existing) {
            (None, _) => Ok(true),
            (Some((comparison, _)), None) => Ok(!comparison.wants_equal),
            (Some((comparison, operand)), Some(id)) => {
                // Comparing is a read: it counts as a hit, and as a second use.
                call.lookup(key, Lookup::Read);
                comparison.holds(&call.get(call.slot::<Str>(key, id)?).text(), operand)
            }
        }
    }
}

#[inline]
fn read(call: &Call, slot: Option<Slot<Str>>) -> Reply {
    let Some(slot) = slot else { return Reply::Nil };
    let text = call.get(slot).text();
    call.meter().bytes(text.len());
    Reply::bulk(&*text)
}

#[inline]
fn write(call: &mut Call, key: &[u8], existing: Option<Id>, text: &[u8], ttl: Ttl) {
    call.meter().bytes(text.len());
    call.overwrite(key, existing, StrRef::encode(key, text, call.thresholds()), ttl);
}

pub fn get(call: &mut Call, mut args: Args) -> Outcome {
    let slot = call.find(args.bytes()?)?;
    Ok(read(call, slot))
}

pub fn mget(call: &mut Call, args: Args) -> Outcome {
    call.meter().elements(args.len());
    let mut room = Room::default();
    let each = |key: &&[u8]| {
        let slot = call.find(key).unwrap_or(None);
        room.admit(read(call, slot))
    };
    args.rest().iter().map(each).collect::<Result<_, _>>().map(Reply::Array)
}

pub fn getdel(call: &mut Call, mut args: Args) -> Outcome {
    let slot = call.find(args.bytes()?)?;
    let reply = read(call, slot);
    if let Some(slot) = slot {
        expiration::delete_and_log(call, slot.key, slot.id, false);
    }
    Ok(reply)
}

pub fn getex(call: &mut Call, mut args: Args) -> Outcome {
    let key = args.bytes()?;
    let options = Options::parse(args, "getex")?;
    let Some(slot) = call.find(key)? else { return Ok(Reply::Nil) };
    let reply = read(call, Some(slot));
    if let Some(deadline) = options.deadline(call)? {
        expiration::expire_at(call, key, slot.id, deadline);
    } else if options.ttl_keyword && expiration::persist(call, key, slot.id) {
        call.log_as(|| vec!["PERSIST".into(), key.into()]);
    }
    Ok(reply)
}

pub fn set(call: &mut Call, mut args: Args) -> Outcome {
    let (key, text) = (args.bytes()?, args.bytes()?);
    let options = Options::parse(args, "set")?;
    let ttl = options.ttl(call)?;
    let old = if options.get { Some(call.find(key).map(|slot| read(call, slot))?) } else { None };
    let done = set_with(call, key, text, &options, ttl)?;
    if done && options.get && options.expiration.is_none() {
        let kept = args.rest().iter().filter(|word| {
            !word.eq_ignore_ascii_case(b"get")
                || options.comparison.is_some_and(|(_, operand)| std::ptr::eq(operand, **word))
        });
        call.log_as(|| args.all()[..3].iter().chain(kept).copied().map(Bytes::new).collect());
    }
    Ok(old.unwrap_or_else(|| if done { Reply::ok() } else { Reply::Nil }))
}

/// Sets the key if the options allow, and tells whether they did.
#[inline]
fn set_with(call: &mut Call, key: &[u8], text: &[u8], options: &Options, ttl: Ttl) -> Result<bool, Error> {
    let existing = call.lookup(key, Lookup::Write);
    if !options.allow(call, key, existing)? {
        return Ok(false);
    }
    if matches!(ttl, Ttl::Until(deadline) if call.has_passed(deadline)) {
        if let Some(id) = existing {
            expiration::delete_and_log(call, key, id, call.lazy_free().server_del);
        }
        return Ok(true);
    }
    write(call, key, existing, text, ttl);
    call.changed_key(key, STRING, "set", 1);
    if let Ttl::Until(deadline) = ttl {
        call.notify(key, Class::Generic, "expire");
        if options.expiration.is_some_and(|(form, _)| form != Form::PxAt) {
            call.log_as(|| {
                vec!["SET".into(), key.into(), text.into(), "PXAT".into(), Bytes::decimal(deadline)]
            });
        }
    }
    Ok(true)
}

pub fn setnx(call: &mut Call, mut args: Args) -> Outcome {
    let options = Options { must_exist: Some(false), ..Options::default() };
    set_with(call, args.bytes()?, args.bytes()?, &options, Ttl::Clear).map(Reply::flag)
}

pub fn setex(call: &mut Call, mut args: Args, form: Form) -> Outcome {
    let key = args.bytes()?;
    let options = Options { expiration: Some((form, args.bytes()?)), ..Options::default() };
    set_with(call, key, args.bytes()?, &options, options.ttl(call)?)?;
    Ok(Reply::ok())
}

pub fn getset(call: &mut Call, mut args: Args) -> Outcome {
    let (key, text) = (args.bytes()?, args.bytes()?);
    let old = call.find(key).map(|slot| read(call, slot))?;
    set_with(call, key, text, &Options::default(), Ttl::Clear)?;
    call.log_as(|| vec!["SET".into(), key.into(), text.into()]);
    Ok(old)
}

pub fn mset(call: &mut Call, args: Args) -> Outcome {
    set_all(call, args.rest(), None, Ttl::Clear).map(|_| Reply::ok())
}

pub fn msetnx(call: &mut Call, args: Args) -> Outcome {
    set_all(call, args.rest(), Some(false), Ttl::Clear).map(Reply::flag)
}

pub fn msetex(call: &mut Call, mut args: Args) -> Outcome {
    let count =
        args.int_between(1, i32::MAX.into()).map_err(|_| Error::fixed("ERR invalid numkeys value"))?;
    let pairs =
        args.take(2 * count as usize).map_err(|_| Error::fixed("ERR wrong number of key-value pairs"))?;
    let options = Options::parse(args, "msetex")?;
    let ttl = options.ttl(call)?;
    let done = set_all(call, pairs, options.must_exist, ttl)?;
    if let (true, Ttl::Until(deadline), Some((Form::Ex | Form::Px, _))) = (done, ttl, options.expiration) {
        let typed = args.all()[..2 + pairs.len()].iter().copied().map(Bytes::new);
        call.log_as(|| typed.chain(["PXAT".into(), Bytes::decimal(deadline)]).collect());
    }
    Ok(Reply::flag(done))
}

/// Sets every key, or none if one of them fails `must_exist`.
fn set_all(call: &mut Call, words: &[&[u8]], must_exist: Option<bool>, ttl: Ttl) -> Result<bool, Error> {
    let (pairs, []) = words.as_chunks() else { return Err(errors::wrong_arity(call.command.name)) };
    call.meter().elements(pairs.len());
    if let Some(must_exist) = must_exist
        && pairs.iter().any(|[key, _]| call.lookup(key, Lookup::Write).is_some() != must_exist)
    {
        return Ok(false);
    }
    for [key, text] in pairs {
        let existing = call.lookup(key, Lookup::Write);
        write(call, key, existing, text, ttl);
        if matches!(ttl, Ttl::Until(_)) {
            call.notify(key, Class::Generic, "expire");
        }
        call.changed_key(key, STRING, "set", 1);
    }
    Ok(true)
}
