//! Finding out which keys there are.

use crate::base::{Bytes, glob};
use crate::encoding::arena::Id;
use crate::encoding::dict::Sweep;
use crate::engine::commands::scan::{self, Scan};
use crate::engine::{Args, Call, Event, Expiry, Outcome};
use crate::resp::Reply;

/// It hides the keys that have expired, but leaves them to be collected.
pub fn keys(call: &mut Call, mut args: Args) -> Outcome {
    let (pattern, db) = (args.bytes()?, call.db());
    let mut found = Vec::new();
    for (id, _) in db.objects().iter() {
        let key = db.key(id);
        call.meter().poll(1 + key.len() * pattern.len() / 256)?;
        if glob::selects(pattern, key) && !call.engine.counts_as_expired(call.db_index, id) {
            found.push(Reply::bulk(key));
        }
    }
    Ok(Reply::Array(found))
}

pub fn scan(call: &mut Call, mut args: Args) -> Outcome {
    let scan = Scan::parse(scan::cursor(&mut args)?, args, None)?;
    let mut visited = Vec::new();
    let next_cursor = scan.walk(call.db().objects(), |id| visited.push(id));
    let sweep = Sweep { from: scan.cursor, to: next_cursor };
    call.engine.trace.note(|| Event::Scanned { db: call.db_index, sweep });
    let mut found = Vec::new();
    for id in visited {
        call.meter().poll(1)?;
        let db = call.db();
        if !scan.selects(db.key(id)) {
            continue;
        }
        if call.engine.counts_as_expired(call.db_index, id) {
            collect(call, id);
        } else if scan
            .type_name
            .is_none_or(|name| name.eq_ignore_ascii_case(db.value(id).kind().name().as_bytes()))
        {
            found.push(Reply::bulk(db.key(id)));
        }
    }
    Ok(scan::page(next_cursor, found))
}

pub fn randomkey(call: &mut Call, _: Args) -> Outcome {
    // A server may be unable to delete what it draws, so in the end it settles for an expired key.
    let mut draws_left = 100;
    while let Some(id) = call.with_env(b"", |db, env| db.objects().random(env.rng)) {
        if !call.engine.counts_as_expired(call.db_index, id) || draws_left == 0 {
            return Ok(Reply::Bulk(Bytes::new(call.db().key(id))));
        }
        if !collect(call, id) {
            draws_left -= 1;
        }
    }
    Ok(Reply::Nil)
}

/// Deletes an expired key that was met by chance, and tells whether that was allowed.
fn collect(call: &mut Call, id: Id) -> bool {
    let is_nested = !call.may_block();
    let engine = &mut *call.engine;
    if !engine.may_collect_key() || (is_nested && !engine.state.config.nested_browsing_expires) {
        return false;
    }
    engine.expire(call.db_index, id, Expiry::Lazy);
    // Such keys have nothing to do with each other, so no MULTI binds their DELs together.
    if !is_nested {
        engine.seal_log();
    }
    true
}
