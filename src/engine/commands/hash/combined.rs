//! The commands that do two things to fields in one step: HGETDEL, HGETEX and HSETEX.

use super::deadlines::{self, Words};
use super::reader::{self, Reader, read_each};
use crate::base::{Bytes, UnixMillis};
use crate::engine::commands::expiration::Form;
use crate::engine::{Args, Call, Class, Error, Outcome, errors};
use crate::resp::Reply;
use crate::value::{Hash, Type};

const BAD_NUMFIELDS: Error = Error::fixed("ERR invalid number of fields");
const NO_TIME: Error = Error::fixed("ERR missing expire time");
const FXX_AND_FNX: Error = Error::fixed("ERR Only one of FXX or FNX arguments can be specified");

/// What is to become of the fields' deadlines.
#[derive(Clone, Copy)]
enum Lifetime {
    Keep,
    Clear,
    /// `option` is the place of EX or its like in the command.
    Until {
        deadline: UnixMillis,
        form: Form,
        option: usize,
    },
}

/// The options of HGETEX and HSETEX, which may come in any order.
#[derive(Default)]
struct Options<'a> {
    lifetime: Option<Lifetime>,
    /// FXX or FNX: all of the fields must exist, or none.
    must_exist: Option<bool>,
    fields: Words<'a>,
    /// The same, with the options that follow them.
    fields_onward: Words<'a>,
}

impl<'a> Options<'a> {
    fn parse(call: &Call, mut args: Args<'a>, with_values: bool) -> Result<Self, Error> {
        let (keyword, meaning) =
            if with_values { ("KEEPTTL", Lifetime::Keep) } else { ("PERSIST", Lifetime::Clear) };
        let (mut options, mut fields) = (Self::default(), None);
        while !args.is_empty() {
            let option = args.all().len() - args.len();
            if deadlines::fields_keyword(&mut args, fields)? {
                if args.is_empty() {
                    return Err(errors::wrong_arity(call.command.name));
                }
                options.fields_onward = &args.rest()[1..];
                fields =
                    Some(deadlines::counted_fields(&mut args, 1 + usize::from(with_values), BAD_NUMFIELDS)?);
            } else if let Some(form) = args.choice(&Form::KEYWORDS) {
                options.check_no_lifetime(keyword)?;
                let deadline = deadlines::parse_deadline(call, form, args.optional().ok_or(NO_TIME)?)?;
                options.lifetime = Some(Lifetime::Until { deadline, form, option });
            } else if args.keyword(keyword) {
                options.check_no_lifetime(keyword)?;
                options.lifetime = Some(meaning);
            } else if with_values && let Some(must_exist) = args.choice(&[("fxx", true), ("fnx", false)]) {
                if options.must_exist.replace(must_exist).is_some() {
                    return Err(FXX_AND_FNX);
                }
            } else {
                return Err(deadlines::unknown_argument(args));
            }
        }
        Ok(Self { fields: fields.ok_or(deadlines::NO_FIELDS)?, ..options })
    }

    fn check_no_lifetime(&self, keyword: &str) -> Result<(), Error> {
        let conflict =
            || format!("ERR Only one of EX, PX, EXAT, PXAT or {keyword} arguments can be specified");
        self.lifetime.map_or(Ok(()), |_| Err(Error::new(conflict())))
    }
}

pub fn hgetdel(call: &mut Call, mut args: Args) -> Outcome {
    let key = args.bytes()?;
    let (slot, names) = (call.find_to_write(key)?, deadlines::only_fields(args)?);
    let (values, deleted) = read_each(call, slot, names, "hdel", |call, slot, name| {
        call.edit(slot, |hash, env| hash.remove(name, env))
    });
    if deleted {
        call.log_as(|| [b"HDEL", key].iter().chain(names).copied().map(Bytes::new).collect());
    }
    Ok(values)
}

pub fn hgetex(call: &mut Call, mut args: Args) -> Outcome {
    let key = args.bytes()?;
    let slot = call.find_to_write::<Hash>(key)?;
    let Options { lifetime, fields: names, .. } = Options::parse(call, args, false)?;
    if let (Some(slot), Some(_)) = (slot, lifetime) {
        call.edit(slot, Hash::allow_deadlines);
    }
    let logged = |start: Vec<Bytes>| {
        start.into_iter().chain(["FIELDS".into()]).chain(deadlines::with_count(names)).collect()
    };
    Ok(match lifetime.unwrap_or(Lifetime::Keep) {
        Lifetime::Keep => read_each(call, slot, names, "", |_, _, _| false).0,
        Lifetime::Clear => {
            let (values, changed) = read_each(call, slot, names, "hpersist", deadlines::persist);
            if changed {
                call.log_as(|| logged(vec!["HPERSIST".into(), key.into()]));
            }
            values
        }
        Lifetime::Until { deadline, .. } => {
            let is_due = call.has_passed(deadline);
            let action = if is_due { "hdel" } else { "hexpire" };
            let (values, changed) = read_each(call, slot, names, action, |call, slot, name| {
                deadlines::expire_at(call, slot, name, deadline);
                true
            });
            if changed && !is_due {
                call.log_as(|| logged(vec!["HPEXPIREAT".into(), key.into(), Bytes::decimal(deadline)]));
            }
            values
        }
    })
}

pub fn hsetex(call: &mut Call, mut args: Args) -> Outcome {
    let key = args.bytes()?;
    let Options { lifetime, must_exist, fields: pairs, fields_onward } = Options::parse(call, args, true)?;
    let slot = match call.find_to_write::<Hash>(key)? {
        Some(slot) => slot,
        None if must_exist == Some(true) => return Ok(Reply::Int(0)),
        None => call.create(key, Hash::new),
    };
    if let Some(must_exist) = must_exist {
        let mut reader = Reader::new(slot);
        let allowed = pairs.chunks(2).all(|pair| reader.value(call, pair[0]).is_some() == must_exist);
        reader.announce(call);
        if !allowed {
            reader::drop_if_empty(call, slot);
            return Ok(Reply::Int(0));
        }
    }

    call.edit(slot, |hash, env| {
        // Redis measures to the end of the command, so it takes trailing options for fields.
        hash.make_room(fields_onward, env);
        if let Some(Lifetime::Until { .. }) = lifetime {
            hash.allow_deadlines(env);
        }
    });
    let set = if lifetime.is_some() { Hash::set_keeping_deadline } else { Hash::set };
    for pair in pairs.chunks(2) {
        call.edit(slot, |hash, env| set(hash, pair[0], pair[1], env));
        if let Some(Lifetime::Until { deadline, .. }) = lifetime {
            deadlines::expire_at(call, slot, pair[0], deadline);
        }
    }
    call.name_fields(pairs.iter().step_by(2).copied());
    call.changed_key(key, Class::Of(Type::Hash), "hset", pairs.len() / 2);

    if let Some(Lifetime::Until { deadline, form, option }) = lifetime {
        let is_due = call.has_passed(deadline);
        call.name_fields(pairs.iter().step_by(2).copied());
        call.changed(slot, if is_due { "hdel" } else { "hexpire" }, 0);
        if !is_due && form != Form::PxAt {
            call.log_as(|| {
                let mut words = args.copy_of_all();
                (words[option], words[option + 1]) = ("PXAT".into(), Bytes::decimal(deadline));
                words
            });
        }
    }
    Ok(Reply::Int(1))
}
