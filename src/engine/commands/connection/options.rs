//! What a connection can set for itself with CLIENT.

use crate::base::Bytes;
use crate::engine::{Args, Call, Error, Modes, Outcome, errors};
use crate::resp::Reply;

pub fn id(call: &mut Call, _: Args) -> Outcome {
    Ok(Reply::Int(call.client_id.0 as i64))
}

pub fn getname(call: &mut Call, _: Args) -> Outcome {
    Ok(Reply::bulk_or_nil(Some(call.client().name.clone()).filter(|name| !name.is_empty())))
}

pub fn setname(call: &mut Call, mut args: Args) -> Outcome {
    call.client().name = client_name(args.bytes()?)?;
    Ok(Reply::ok())
}

pub fn client_name(text: &[u8]) -> Result<Bytes, Error> {
    label(b"Client names", text)
}

/// CLIENT LIST separates its fields with spaces and its clients with line ends.
fn label(what: &[u8], text: &[u8]) -> Result<Bytes, Error> {
    match text.iter().all(u8::is_ascii_graphic) {
        true => Ok(text.into()),
        false => Err(Error::quoting("ERR ", what, " cannot contain spaces, newlines or special characters.")),
    }
}

pub fn setinfo(call: &mut Call, mut args: Args) -> Outcome {
    let (client, attribute) = (call.client(), args.bytes()?);
    let field = match &attribute.to_ascii_lowercase()[..] {
        b"lib-name" => &mut client.library_name,
        b"lib-ver" => &mut client.library_version,
        _ => return Err(Error::quoting("ERR Unrecognized option '", attribute, "'")),
    };
    *field = label(attribute, args.bytes()?)?;
    Ok(Reply::ok())
}

pub fn on_or_off(args: &mut Args) -> Result<bool, Error> {
    args.choice(&[("on", true), ("off", false)]).ok_or(errors::SYNTAX)
}

pub fn switch(call: &mut Call, mut args: Args, mode: Modes) -> Outcome {
    call.client().modes.set(mode, on_or_off(&mut args)?);
    Ok(Reply::ok())
}

/// The gate drops the replies, this command's own among them.
pub fn reply(call: &mut Call, mut args: Args) -> Outcome {
    let modes = &mut call.client().modes;
    if args.keyword("skip") {
        modes.set(Modes::SKIP_NEXT_REPLY, !modes.contains(Modes::REPLY_OFF));
    } else if on_or_off(&mut args)? {
        modes.remove(Modes::REPLY_OFF | Modes::SKIP_REPLY);
    } else {
        modes.insert(Modes::REPLY_OFF);
    }
    Ok(Reply::ok())
}
