//! Opening, using and ending a connection.

use crate::base::number;
use crate::engine::{Args, Call, DATABASES, Error, Outcome, errors};
use crate::resp::{Protocol, Reply};

pub fn ping(_: &mut Call, args: Args) -> Outcome {
    match args.rest() {
        [] => Ok(Reply::status("PONG")),
        [message] => Ok(Reply::bulk(*message)),
        _ => Err(errors::wrong_arity("ping")),
    }
}

pub fn echo(_: &mut Call, mut args: Args) -> Outcome {
    Ok(Reply::bulk(args.bytes()?))
}

pub fn select(call: &mut Call, mut args: Args) -> Outcome {
    let index = args.int_between(i32::MIN.into(), i32::MAX.into())?;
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
    call.client().protocol = protocol;
    Ok(Reply::fields([
        ("server", Reply::bulk("redis")),
        ("version", Reply::bulk("8.8.0")),
        ("proto", Reply::Int(if protocol == Protocol::Resp3 { 3 } else { 2 })),
        ("id", Reply::Int(call.client_id.0 as i64)),
        ("mode", Reply::bulk("standalone")),
        ("role", Reply::bulk("master")),
        ("modules", Reply::Array(Vec::new())),
    ]))
}
