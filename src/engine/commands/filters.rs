//! What the BF and CF commands share. They belong to the RedisBloom module, whose errors do not
//! all start with a code.

use crate::base::number;
use crate::engine::call::Slot;
use crate::engine::errors::Error;
use crate::engine::{Args, Call, Class, Outcome};
use crate::limits;
use crate::resp::Reply;
use crate::value::filter::{Filter, NoRoom};

pub const MAX_CAPACITY: i64 = 1 << 30;
pub const MAX_EXPANSION: i64 = 32768;
const CHUNK_BYTES: usize = 16 << 20;

pub const EXISTS: Error = Error::fixed("ERR item exists");
pub const NOT_FOUND: Error = Error::fixed("ERR not found");
pub const BAD_CAPACITY: Error = Error::fixed("Bad capacity");
pub const UNKNOWN_ARGUMENT: Error = Error::fixed("Unknown argument received");

pub fn too_large() -> Error {
    let (mib, layers) = (limits::FILTER_BYTES >> 20, limits::FILTER_LAYERS);
    Error::new(format!("ERR redlab: a filter may take at most {mib} MiB, in at most {layers} layers"))
}

pub fn int(text: &[u8], error: Error) -> Result<i64, Error> {
    number::parse_int(text).ok_or(error)
}

/// The RESERVE commands look for each option wherever it stands, and ignore all else.
/// This gives the words after it.
pub fn after_option<'a>(args: Args<'a>, option: &str) -> Option<&'a [&'a [u8]]> {
    let at = args.rest().iter().position(|word| word.eq_ignore_ascii_case(option.as_bytes()))?;
    Some(&args.rest()[at + 1..])
}

pub fn existing<'k, F: Filter>(call: &mut Call, key: &'k [u8]) -> Result<Slot<'k, F>, Error> {
    call.find(key)?.ok_or(NOT_FOUND)
}

pub fn create<'k, F: Filter>(
    call: &mut Call,
    key: &'k [u8],
    filter: Result<F, NoRoom>,
) -> Result<Slot<'k, F>, Error> {
    let filter = filter.map_err(|_| too_large())?;
    Ok(call.create(key, |_| filter))
}

pub fn reserve<F: Filter>(call: &mut Call, key: &[u8], filter: Result<F, NoRoom>) -> Outcome {
    if call.find_to_write::<F>(key)?.is_some() {
        return Err(EXISTS);
    }
    create(call, key, filter)?;
    changed::<F>(call, key);
    Ok(Reply::ok())
}

pub fn changed<F: Filter>(call: &mut Call, key: &[u8]) {
    call.changed_key(key, Class::Of(F::TYPE), call.command.name, 1);
}

/// EXISTS. A key of another type has no items, and is no error.
pub fn exists<F: Filter>(call: &mut Call, mut args: Args) -> Outcome {
    let slot = call.find::<F>(args.bytes()?).unwrap_or(None);
    Ok(verdict(call, slot, args.bytes()?))
}

pub fn mexists<F: Filter>(call: &mut Call, mut args: Args) -> Outcome {
    let slot = call.find::<F>(args.bytes()?).unwrap_or(None);
    Ok(Reply::Array(args.rest().iter().map(|item| verdict(call, slot, item)).collect()))
}

fn verdict<F: Filter>(call: &mut Call, slot: Option<Slot<F>>, item: &[u8]) -> Reply {
    Reply::Bool(slot.is_some_and(|slot| call.view(slot, |filter, env| filter.may_contain(item, env))))
}

/// One step of SCANDUMP. Cursor 0 gives the header. After that, a cursor is one more than the
/// number of bytes given so far, and comes with the chunk that it ends.
pub fn dump_step(call: &Call, filter: &impl Filter, cursor: i64) -> Option<Reply> {
    let (next, chunk) = match cursor {
        0 => (1, filter.header()),
        _ => {
            let chunk = filter.chunk(usize::try_from(cursor.checked_sub(1)?).ok()?, CHUNK_BYTES);
            (cursor + chunk.len() as i64, chunk)
        }
    };
    call.meter().bytes(chunk.len());
    (!chunk.is_empty()).then(|| Reply::Array(vec![Reply::Int(next), Reply::bulk(chunk)]))
}

/// Where the chunk that came with `cursor` begins.
pub fn chunk_offset(cursor: i64, chunk: &[u8]) -> Option<usize> {
    usize::try_from(cursor).ok()?.checked_sub(chunk.len() + 1)
}

pub fn from_header<F: Filter>(mut header: &[u8]) -> Option<F> {
    F::from_header(&mut header).filter(|_| header.is_empty())
}

/// The module names its figures with status replies.
pub fn figures<'a>(figures: impl IntoIterator<Item = (&'a str, Reply)>) -> Reply {
    Reply::Map(figures.into_iter().map(|(name, figure)| (Reply::status(name), figure)).collect())
}
