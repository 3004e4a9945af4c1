//! Reading a hash without naming its fields: whole, by cursor or at random.

use crate::engine::commands::random::{self, RandomCount};
use crate::engine::commands::scan::{self, Scan};
use crate::engine::{Args, Call, Error, Expiry, Outcome};
use crate::resp::Reply;
use crate::value::hash::Field;
use crate::value::{DataType, Draw, Hash, Type};

fn name(field: Field) -> Reply {
    Reply::bulk(field.name)
}

fn pair(field: Field) -> (Reply, Reply) {
    (Reply::bulk(field.name), Reply::bulk(field.value))
}

/// Expired fields are passed over, but left where they are.
fn live_fields<T>(call: &mut Call, mut args: Args, show: impl Fn(Field) -> T) -> Result<Vec<T>, Error> {
    let Some(slot) = call.find::<Hash>(args.bytes()?)? else { return Ok(Vec::new()) };
    let (hash, now) = (call.get(slot), call.now());
    call.meter().elements(hash.size());
    let mut shown = Vec::with_capacity(hash.size());
    shown.extend(hash.iter().filter(|field| !field.is_expired(now)).map(show));
    Ok(shown)
}

pub fn hgetall(call: &mut Call, args: Args) -> Outcome {
    live_fields(call, args, pair).map(Reply::Map)
}

pub fn hkeys(call: &mut Call, args: Args) -> Outcome {
    live_fields(call, args, name).map(Reply::Array)
}

pub fn hvals(call: &mut Call, args: Args) -> Outcome {
    live_fields(call, args, |field| Reply::bulk(field.value)).map(Reply::Array)
}

/// All expired fields are collected first, or a draw could keep hitting them.
/// `texts` is how many of its name and value `show` copies.
fn draw_fields<T>(
    call: &mut Call,
    key: &[u8],
    draw: Result<Draw, Error>,
    texts: usize,
    show: impl Fn(Field) -> T,
) -> Result<Vec<T>, Error> {
    let Some(slot) = call.find::<Hash>(key)? else { return Ok(Vec::new()) };
    if !call.engine.expire_due_fields(call.db_index, slot.id, Expiry::Lazy) {
        return Ok(Vec::new());
    }
    let draw = draw?;
    call.view(slot, |hash, env| {
        let fields = hash.draw(draw, env);
        let shown = fields.iter().flat_map(|field| [field.name, field.value].into_iter().take(texts));
        random::check_size(draw, shown.map(|element| element.with_text(<[u8]>::len)))?;
        Ok(fields.into_iter().map(show).collect())
    })
}

pub fn hrandfield(call: &mut Call, mut args: Args) -> Outcome {
    let key = args.bytes()?;
    if args.is_empty() {
        return Ok(draw_fields(call, key, Ok(Draw::Repeating(1)), 1, name)?.pop().unwrap_or(Reply::Nil));
    }
    let count = RandomCount::parse(args, Some("withvalues"))?;
    if count.paired {
        draw_fields(call, key, count.draw(), 2, pair).map(Reply::Pairs)
    } else {
        draw_fields(call, key, count.draw(), 1, name).map(Reply::Array)
    }
}

pub fn hscan(call: &mut Call, mut args: Args) -> Outcome {
    let (key, cursor) = (args.bytes()?, scan::cursor(&mut args)?);
    let Some(slot) = call.find::<Hash>(key)? else { return Ok(scan::page(0, Vec::new())) };
    let (scan, mut items) = (Scan::parse(cursor, args, Some(Type::Hash))?, Vec::new());
    let mut visit = |field: Field| {
        call.meter().elements(1);
        if !field.is_expired(call.now()) && field.name.with_text(|name| scan.selects(name)) {
            items.push(name(field));
            items.extend((!scan.no_values).then(|| Reply::bulk(field.value)));
        }
    };
    let next = match call.get(slot) {
        Hash::Table(table) => scan.walk(table.dict(), |id| visit(table.field(id))),
        // A listpack has no buckets for a cursor to name, so it comes whole.
        compact => {
            compact.iter().for_each(visit);
            0
        }
    };
    scan.report(call, key, next);
    Ok(scan::page(next, items))
}
