//! Describing, saving and loading cuckoo filters.

use crate::engine::commands::filters;
use crate::engine::errors::Error;
use crate::engine::{Args, Call, Outcome};
use crate::resp::Reply;
use crate::value::cuckoo::Shape;
use crate::value::filter::Filter;
use crate::value::{Cuckoo, DataType};

const BAD_CURSOR: Error = Error::fixed("Invalid position");
const HEADER_BYTES: usize = 38;

pub fn count(call: &mut Call, mut args: Args) -> Outcome {
    let (slot, item) = (call.find::<Cuckoo>(args.bytes()?).unwrap_or(None), args.bytes()?);
    Ok(Reply::count(slot.map_or(0, |slot| call.view(slot, |cuckoo, env| cuckoo.count(item, env)))))
}

pub fn info(call: &mut Call, mut args: Args) -> Outcome {
    let slot = filters::existing::<Cuckoo>(call, args.bytes()?)?;
    let (cuckoo, shape) = (call.get(slot), call.get(slot).shape());
    Ok(filters::figures([
        ("Size", Reply::count(cuckoo.memory_usage())),
        ("Number of buckets", Reply::count(cuckoo.bucket_count(0))),
        ("Number of filters", Reply::count(cuckoo.layer_count())),
        ("Number of items inserted", Reply::count(cuckoo.size())),
        ("Number of items deleted", Reply::Int(cuckoo.deletes() as i64)),
        ("Bucket size", Reply::Int(shape.bucket_size.into())),
        ("Expansion rate", Reply::Int(shape.expansion.into())),
        ("Max iterations", Reply::Int(shape.max_kicks.into())),
    ]))
}

pub fn debug(call: &mut Call, mut args: Args) -> Outcome {
    let slot = filters::existing::<Cuckoo>(call, args.bytes()?)?;
    let cuckoo = call.get(slot);
    let Shape { bucket_size, max_kicks, expansion } = cuckoo.shape();
    let (buckets, items, deletes, layers) =
        (cuckoo.bucket_count(0), cuckoo.size(), cuckoo.deletes(), cuckoo.layer_count());
    Ok(Reply::bulk(format!(
        "bktsize:{bucket_size} buckets:{buckets} items:{items} deletes:{deletes} filters:{layers} \
         max_iterations:{max_kicks} expansion:{expansion}"
    )))
}

pub fn scandump(call: &mut Call, mut args: Args) -> Outcome {
    let slot = filters::existing::<Cuckoo>(call, args.bytes()?)?;
    let (cuckoo, cursor) = (call.get(slot), args.int_at_least(0, BAD_CURSOR)?);
    let step = if cuckoo.size() == 0 { None } else { filters::dump_step(call, cuckoo, cursor) };
    Ok(step.unwrap_or_else(|| Reply::Array(vec![Reply::Int(0), Reply::Nil])))
}

pub fn loadchunk(call: &mut Call, mut args: Args) -> Outcome {
    let (key, cursor, chunk) = (args.bytes()?, filters::int(args.bytes()?, BAD_CURSOR)?, args.bytes()?);
    if cursor == 0 {
        return Err(BAD_CURSOR);
    }
    match (call.find_to_write::<Cuckoo>(key)?, cursor) {
        (None, 1) if chunk.len() != HEADER_BYTES => return Err(Error::fixed("Invalid header")),
        (None, 1) => {
            let cuckoo: Cuckoo =
                filters::from_header(chunk).ok_or(Error::fixed("Couldn't create filter!"))?;
            call.create(key, |_| cuckoo);
        }
        (None, _) => return Err(filters::NOT_FOUND),
        (Some(_), 1) => return Err(filters::EXISTS),
        (Some(slot), _) => {
            let offset = filters::chunk_offset(cursor, chunk);
            if !offset.is_some_and(|offset| call.edit(slot, |cuckoo, _| cuckoo.load_chunk(offset, chunk))) {
                return Err(Error::fixed("Couldn't load chunk!"));
            }
        }
    }
    filters::changed::<Cuckoo>(call, key);
    Ok(Reply::ok())
}
