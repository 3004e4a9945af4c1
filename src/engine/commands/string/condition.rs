//! Compare-and-set: the IFEQ family of SET and DELEX, and the DIGEST that two of them compare.

use crate::base::Bytes;
use crate::engine::commands::expiration::delete_and_log;
use crate::engine::{Args, Call, Error, Lookup, Outcome, errors};
use crate::resp::Reply;
use crate::value::{Str, ValueRef};

const BAD_DIGEST: Error = Error::fixed("ERR must be exactly 16 hexadecimal characters");
const BAD_CONDITION: Error = Error::fixed("ERR Invalid condition. Use IFEQ, IFNE, IFDEQ, or IFDNE");
const NOT_A_STRING: Error = Error::fixed("ERR Key should be of string type if conditions are specified");

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Comparison {
    by_digest: bool,
    pub wants_equal: bool,
}

impl Comparison {
    pub const KEYWORDS: [(&str, Self); 4] = [
        ("ifeq", Self { by_digest: false, wants_equal: true }),
        ("ifne", Self { by_digest: false, wants_equal: false }),
        ("ifdeq", Self { by_digest: true, wants_equal: true }),
        ("ifdne", Self { by_digest: true, wants_equal: false }),
    ];

    pub fn holds(self, current: &[u8], operand: &[u8]) -> Result<bool, Error> {
        let equal = match (self.by_digest, operand.len()) {
            (false, _) => current == operand,
            (true, 16) => digest_of(current).eq_ignore_ascii_case(operand),
            (true, _) => return Err(BAD_DIGEST),
        };
        Ok(equal == self.wants_equal)
    }
}

fn digest_of(text: &[u8]) -> Bytes {
    format!("{:016x}", xxhash_rust::xxh3::xxh3_64(text)).into()
}

pub fn digest(call: &mut Call, mut args: Args) -> Outcome {
    let Some(slot) = call.find::<Str>(args.bytes()?)? else { return Ok(Reply::Nil) };
    let text = call.get(slot).text();
    call.meter().bytes(text.len());
    Ok(Reply::Bulk(digest_of(&text)))
}

pub fn delex(call: &mut Call, mut args: Args) -> Outcome {
    match args.len() {
        1 => return crate::engine::commands::generic::del(call, args),
        3 => {}
        _ => return Err(errors::wrong_arity(call.command.name)),
    }
    let key = args.bytes()?;
    let Some(id) = call.lookup(key, Lookup::Read) else { return Ok(Reply::Int(0)) };
    let ValueRef::Str(current) = call.db().value(id) else { return Err(NOT_A_STRING) };
    let comparison = args.choice(&Comparison::KEYWORDS).ok_or(BAD_CONDITION)?;
    let holds = comparison.holds(&current.text(), args.bytes()?)?;
    if holds {
        delete_and_log(call, key, id, false);
    }
    Ok(Reply::flag(holds))
}
