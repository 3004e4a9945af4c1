//! Describing, saving and loading Bloom filters.

use crate::engine::commands::filters;
use crate::engine::errors::{self, Error};
use crate::engine::{Args, Call, Outcome};
use crate::resp::{Protocol, Reply};
use crate::value::bloom::Layer;
use crate::value::filter::Filter;
use crate::value::{Bloom, DataType};

const BAD_DATA: Error = Error::fixed("ERR received bad data");
const SELECTORS: &[(&str, usize)] =
    &[("capacity", 0), ("size", 1), ("filters", 2), ("items", 3), ("expansion", 4)];

pub fn card(call: &mut Call, mut args: Args) -> Outcome {
    Ok(Reply::count(call.find::<Bloom>(args.bytes()?)?.map_or(0, |slot| call.get(slot).size())))
}

pub fn info(call: &mut Call, mut args: Args) -> Outcome {
    if args.len() > 2 {
        return Err(errors::wrong_arity(call.command.name));
    }
    let slot = filters::existing::<Bloom>(call, args.bytes()?)?;
    let bloom = call.get(slot);
    let figures = [
        ("Capacity", Reply::Int(bloom.capacity() as i64)),
        ("Size", Reply::count(bloom.memory_usage())),
        ("Number of filters", Reply::count(bloom.layers().len())),
        ("Number of items inserted", Reply::count(bloom.size())),
        ("Expansion rate", bloom.expansion().map_or(Reply::Nil, |times| Reply::Int(times.into()))),
    ];
    if args.is_empty() {
        return Ok(filters::figures(figures));
    }
    let (name, figure) =
        figures[args.choice(SELECTORS).ok_or(Error::fixed("Invalid information value"))?].clone();
    Ok(match call.client().protocol {
        Protocol::Resp2 => Reply::Array(vec![figure]),
        Protocol::Resp3 => filters::figures([(name, figure)]),
    })
}

pub fn debug(call: &mut Call, mut args: Args) -> Outcome {
    let slot = filters::existing::<Bloom>(call, args.bytes()?)?;
    let bloom = call.get(slot);
    let describe = |layer: &Layer| {
        let (Layer { hashes, capacity, items, .. }, bits, ratio) =
            (layer, layer.bits(), six_digits(layer.error));
        let bytes = bits / 8;
        format!(
            "bytes:{bytes} bits:{bits} hashes:{hashes} hashwidth:64 capacity:{capacity} size:{items} ratio:{ratio}"
        )
    };
    Ok(Reply::bulks(
        [format!("size:{}", bloom.size())].into_iter().chain(bloom.layers().iter().map(describe)),
    ))
}

/// A rate below 1 as C's `%g` writes it.
fn six_digits(rate: f64) -> String {
    let rounded = format!("{rate:.5e}");
    match (rounded.parse::<f64>(), rounded.split_once("e-")) {
        (Ok(..1e-4), Some((digits, exponent))) => {
            format!("{}e-{exponent:0>2}", digits.trim_end_matches('0').trim_end_matches('.'))
        }
        (plain, _) => plain.unwrap_or(rate).to_string(),
    }
}

pub fn scandump(call: &mut Call, mut args: Args) -> Outcome {
    let slot = filters::existing::<Bloom>(call, args.bytes()?)?;
    let cursor = filters::int(args.bytes()?, Error::fixed("Second argument must be numeric"))?;
    let end = || Reply::Array(vec![Reply::Int(0), Reply::bulk("")]);
    Ok(filters::dump_step(call, call.get(slot), cursor).unwrap_or_else(end))
}

pub fn loadchunk(call: &mut Call, mut args: Args) -> Outcome {
    let key = args.bytes()?;
    let cursor = filters::int(args.bytes()?, Error::fixed("ERR Second argument must be numeric"))?;
    let chunk = args.bytes()?;
    match call.find_to_write::<Bloom>(key)? {
        None if cursor == 1 => {
            let bloom: Bloom = filters::from_header(chunk).ok_or(BAD_DATA)?;
            call.create(key, |_| bloom);
        }
        None => return Err(filters::NOT_FOUND),
        Some(slot) => {
            let offset = filters::chunk_offset(cursor, chunk).ok_or(BAD_DATA)?;
            if offset >= call.get(slot).cell_bytes() {
                return Err(Error::fixed("ERR invalid offset - no link found"));
            } else if !call.edit(slot, |bloom, _| bloom.load_chunk(offset, chunk)) {
                return Err(Error::fixed("ERR invalid chunk - Too big for current filter"));
            }
        }
    }
    filters::changed::<Bloom>(call, key);
    Ok(Reply::ok())
}
