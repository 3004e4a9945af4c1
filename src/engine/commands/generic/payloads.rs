//! DUMP and RESTORE: one value in the form that it has in an RDB.

use crate::base::Bytes;
use crate::encoding::arena::Id;
use crate::engine::commands::expiration::delete_and_log;
use crate::engine::rdb::new_value;
use crate::engine::{Access, Args, Call, Class, Error, Lookup, Outcome, Ttl, errors, int};
use crate::format::{Fault, Reader, payload, value};
use crate::resp::Reply;

const BUSY_KEY: Error = Error::fixed("BUSYKEY Target key name already exists.");
const BAD_TTL: Error = Error::fixed("ERR Invalid TTL value, must be >= 0");
const BAD_IDLE_TIME: Error = Error::fixed("ERR Invalid IDLETIME value, must be >= 0");
const BAD_FREQUENCY: Error = Error::fixed("ERR Invalid FREQ value, must be >= 0 and <= 255");
const BAD_FORMAT: Error = Error::fixed("ERR Bad data format");

pub fn dump(call: &mut Call, mut args: Args) -> Outcome {
    let Some(id) = call.lookup(args.bytes()?, Lookup::Read) else { return Ok(Reply::Nil) };
    Ok(Reply::bulk(payload_of(call, id)))
}

pub fn payload_of(call: &Call, id: Id) -> Vec<u8> {
    let (config, held) = (&call.engine.state.config, call.db().value(id));
    let version = value::version_for(config.thresholds.release, [held]);
    let payload = payload::of_value(held, version, config.rdb_compression, call.now());
    call.meter().bytes(payload.len());
    payload
}

#[derive(Default)]
struct Options {
    replace: bool,
    is_absolute: bool,
    idle_seconds: Option<u64>,
    frequency: Option<u8>,
}

impl Options {
    fn parse(mut args: Args) -> Result<Self, Error> {
        let mut options = Self::default();
        while !args.is_empty() {
            if args.keyword("replace") {
                options.replace = true;
            } else if args.keyword("absttl") {
                options.is_absolute = true;
            } else if options.frequency.is_none() && args.keyword_with("idletime", 1) {
                options.idle_seconds = Some(args.int()?.try_into().or(Err(BAD_IDLE_TIME))?);
            } else if options.idle_seconds.is_none() && args.keyword_with("freq", 1) {
                options.frequency = Some(args.int()?.try_into().or(Err(BAD_FREQUENCY))?);
            } else {
                return Err(errors::SYNTAX);
            }
        }
        Ok(options)
    }
}

pub fn restore(call: &mut Call, mut args: Args) -> Outcome {
    let (key, ttl, sealed) = (args.bytes()?, args.bytes()?, args.bytes()?);
    let (options, now, db) = (Options::parse(args)?, call.now(), call.db_index);
    let existing = call.lookup(key, Lookup::Write);
    if existing.is_some() && !options.replace {
        return Err(BUSY_KEY);
    }
    let deadline = match int(ttl)? {
        ..0 => return Err(BAD_TTL),
        0 => None,
        instant if options.is_absolute => Some(instant),
        span => Some(now.wrapping_add(span)),
    };
    let mut input = Reader::new(payload::open(sealed).ok_or(errors::BAD_PAYLOAD)?);
    let loaded = call.with_env(key, |_, env| env.quietly(|env| value::read(input.byte()?, &mut input, env)));
    let loaded = loaded.map_err(|damage| match damage.fault {
        Fault::TooLarge => errors::lab_is_full(),
        _ => BAD_FORMAT,
    })?;
    call.meter().bytes(sealed.len());
    let value = new_value(key, &loaded, call.thresholds()).ok_or(BAD_FORMAT)?;

    if deadline.is_some_and(|deadline| call.has_passed(deadline)) {
        if let Some(id) = existing {
            delete_and_log(call, key, id, call.lazy_free().server_del);
        }
        call.engine.state.stats.expired += 1;
        return Ok(Reply::ok());
    }
    let (old_kind, kind) = (existing.map(|id| call.db().value(id).kind()), value.view().kind());
    existing.into_iter().for_each(|id| call.engine.remove(db, id));
    let id = call.engine.put(db, key, None, value, deadline.map_or(Ttl::Clear, Ttl::Until));
    let access = Access::restored(options.idle_seconds, options.frequency, &call.engine.state.config, now);
    call.engine.state.dbs[db].set_access(id, access);
    call.changed_key(key, Class::Generic, "restore", 1);
    call.engine.notify_displaced(db, key, old_kind, kind);
    if let Some(deadline) = deadline.filter(|_| !options.is_absolute) {
        call.log_as(|| {
            let mut words = args.copy_of_all();
            words[2] = Bytes::decimal(deadline);
            words.push("ABSTTL".into());
            words
        });
    }
    Ok(Reply::ok())
}
