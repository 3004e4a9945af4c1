//! Opening, using and ending a connection.

use super::options::client_name;
use crate::base::number;
use crate::engine::deferred::Deferred;
use crate::engine::{Args, Call, DATABASES, Error, Modes, Outcome, REDIS_VERSION, errors};
use crate::resp::{Protocol, Reply};

/// The only user, since the lab has no ACL.
pub const USER: &str = "default";

const HELLO_NEEDS_PASSWORD: Error = Error::fixed(
    "NOAUTH HELLO must be called with the client already authenticated, otherwise the HELLO <proto> AUTH <user> <pass> option can be used to authenticate the client and select the RESP protocol version at the same time",
);
const NO_PASSWORD_IS_SET: Error = Error::fixed(
    "ERR AUTH <password> called without any password configured for the default user. Are you sure your configuration is correct?",
);

pub fn ping(call: &mut Call, args: Args) -> Outcome {
    match args.rest() {
        [_, _, ..] => Err(errors::wrong_arity("ping")),
        message if call.client().only_listens() => {
            Ok(Reply::bulks([b"pong", message.first().copied().unwrap_or_default()]))
        }
        [] => Ok(Reply::status("PONG")),
        [message] => Ok(Reply::bulk(*message)),
    }
}

pub fn echo(_: &mut Call, mut args: Args) -> Outcome {
    Ok(Reply::bulk(args.bytes()?))
}

pub fn select(call: &mut Call, mut args: Args) -> Outcome {
    let index = args.int_between(i32::MIN.into(), i32::MAX.into())?;
    if index != 0 {
        call.needs_databases()?;
    }
    call.client().db =
        usize::try_from(index).ok().filter(|db| *db < DATABASES).ok_or(errors::DB_OUT_OF_RANGE)?;
    Ok(Reply::ok())
}

pub fn hello(call: &mut Call, mut args: Args) -> Outcome {
    let protocol = match args.optional().map(number::parse_int) {
        None => call.client().protocol,
        Some(Some(2)) => Protocol::Resp2,
        Some(Some(3)) => Protocol::Resp3,
        Some(Some(_)) => return Err(Error::fixed("NOPROTO unsupported protocol version")),
        Some(None) => return Err(Error::fixed("ERR Protocol version is not an integer or out of range")),
    };
    let (mut credentials, mut name) = (None, None);
    while !args.is_empty() {
        if args.keyword_with("auth", 2) {
            credentials = Some((args.bytes()?, args.bytes()?));
        } else if args.keyword_with("setname", 1) {
            name = Some(client_name(args.bytes()?)?);
        } else {
            return Err(Error::quoting("ERR Syntax error in HELLO option '", args.bytes()?, "'"));
        }
    }
    if let Some((user, password)) = credentials {
        log_in(call, user, password)?;
    }
    if call.engine.is_stranger(&call.engine.state.clients[call.client_id]) {
        return Err(HELLO_NEEDS_PASSWORD);
    }
    if let Some(name) = name {
        call.client().name = name;
    }
    call.client().protocol = protocol;
    Ok(Reply::fields([
        ("server", Reply::bulk("redis")),
        ("version", Reply::bulk(REDIS_VERSION)),
        ("proto", Reply::Int(protocol.version())),
        ("id", Reply::Int(call.client_id.0 as i64)),
        ("mode", Reply::bulk(call.engine.state.mode())),
        ("role", Reply::bulk(if call.engine.state.is_replica() { "replica" } else { "master" })),
        ("modules", Reply::Array(Vec::new())),
    ]))
}

pub fn auth(call: &mut Call, args: Args) -> Outcome {
    match args.rest() {
        [_] if call.engine.state.config.password.is_empty() => return Err(NO_PASSWORD_IS_SET),
        [password] => log_in(call, USER.as_bytes(), password)?,
        [user, password] => log_in(call, user, password)?,
        _ => return Err(errors::SYNTAX),
    }
    Ok(Reply::ok())
}

fn log_in(call: &mut Call, user: &[u8], password: &[u8]) -> Result<(), Error> {
    let needed = &call.engine.state.config.password;
    if user != USER.as_bytes() || !(needed.is_empty() || **needed == *password) {
        return Err(Error::fixed("WRONGPASS invalid username-password pair or user is disabled."));
    }
    call.client().modes.remove(Modes::STRANGER);
    Ok(())
}

pub fn reset(call: &mut Call, _: Args) -> Outcome {
    call.engine.reset_client(call.client_id);
    Ok(Reply::status("RESET"))
}

pub fn quit(call: &mut Call, _: Args) -> Outcome {
    call.engine.defer(Deferred::Close(call.client_id));
    Ok(Reply::ok())
}
