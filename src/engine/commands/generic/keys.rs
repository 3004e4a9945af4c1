//! Testing, deleting, renaming, moving and copying keys.

use crate::encoding::arena::Id;
use crate::engine::{Args, Call, Class, DATABASES, Db, Error, Lookup, NewValue, Outcome, Ttl, errors};
use crate::resp::Reply;
use crate::value::{List, StrRef, ValueRef};

const SAME_OBJECT: Error = Error::fixed("ERR source and destination objects are the same");

/// Up to this many allocations, freeing a value costs Redis less than handing it to another thread.
const FREED_AT_ONCE: usize = 64;

/// About how many allocations a value has.
fn allocations(value: ValueRef) -> usize {
    match value {
        ValueRef::List(List::Quicklist(chain)) => chain.nodes().len(),
        ValueRef::Stream(stream) => {
            let pending: usize = stream.groups.iter().map(|group| 1 + group.pending_count()).sum();
            stream.entries().radix_tree_nodes() + pending
        }
        ValueRef::Hash(_) | ValueRef::Set(_) | ValueRef::ZSet(_) if !value.encoding().is_one_allocation() => {
            value.size()
        }
        _ => 1,
    }
}

/// UNLINK too: nothing here is slow enough to free that it needs another thread.
pub fn del(call: &mut Call, args: Args) -> Outcome {
    let mut deleted = 0;
    for key in args.rest() {
        if let Some(id) = call.lookup(key, Lookup::Quiet) {
            let value = call.db().value(id);
            let unlinks =
                call.command.name == "unlink" || (call.command.name == "del" && call.lazy_free().user_del);
            let is_lazy = unlinks && allocations(value) > FREED_AT_ONCE;
            let frees_each_element =
                !unlinks && !value.encoding().is_one_allocation() && !matches!(value, ValueRef::Str(_));
            call.meter().elements(if frees_each_element { value.size() } else { 1 });
            call.engine.state.stats.freed_lazily += u64::from(is_lazy);
            call.delete(key, id);
            deleted += 1;
        }
    }
    Ok(Reply::Int(deleted))
}

/// EXISTS and TOUCH, which differ only in the trace that they leave.
pub fn count_existing(call: &mut Call, args: Args, purpose: Lookup) -> Outcome {
    call.meter().elements(args.len());
    Ok(Reply::count(args.rest().iter().filter_map(|key| call.lookup(key, purpose)).count()))
}

pub fn type_of(call: &mut Call, mut args: Args) -> Outcome {
    let id = call.lookup(args.bytes()?, Lookup::Glance);
    Ok(Reply::status(id.map_or("none", |id| call.db().value(id).kind().name())))
}

pub fn dbsize(call: &mut Call, _: Args) -> Outcome {
    Ok(Reply::count(call.db().len()))
}

pub fn flushdb(call: &mut Call, args: Args) -> Outcome {
    flush(call, args, call.db_index..call.db_index + 1)
}

pub fn flushall(call: &mut Call, args: Args) -> Outcome {
    let reply = flush(call, args, 0..DATABASES)?;
    // Logged first, so that the empty snapshot counts as holding this write.
    call.log_as(|| args.copy_of_all());
    call.engine.save_after_flush();
    Ok(reply)
}

fn flush(call: &mut Call, mut args: Args, dbs: std::ops::Range<usize>) -> Outcome {
    let in_background =
        args.choice(&[("sync", false), ("async", true)]).unwrap_or(call.lazy_free().user_flush);
    args.end()?;
    for db in dbs {
        let keys = call.engine.replace_db(db, Db::new(call.engine.state.hash_seed)).len();
        call.meter().elements(if in_background { 0 } else { keys });
        // Where it may keep the client waiting, Redis frees in the background even for SYNC.
        call.engine.state.stats.freed_lazily +=
            if in_background || call.may_block() { keys as u64 } else { 0 };
        call.count_changes(keys);
    }
    call.engine.invalidate_everything();
    Ok(Reply::ok())
}

/// Clients keep their numbers, so each of them sees the other data at once.
pub fn swapdb(call: &mut Call, mut args: Args) -> Outcome {
    call.needs_databases()?;
    let mut index =
        |invalid| args.int_between(i32::MIN.into(), i32::MAX.into()).or(Err(Error::fixed(invalid)));
    let indexes = [index("ERR invalid first DB index")?, index("ERR invalid second DB index")?];
    let [Ok(first @ ..DATABASES), Ok(second @ ..DATABASES)] = indexes.map(usize::try_from) else {
        return Err(errors::DB_OUT_OF_RANGE);
    };
    if first != second {
        let moved = call.engine.replace_db(first, call.engine.state.dbs[second].clone());
        call.engine.replace_db(second, moved);
    }
    call.count_changes(1);
    Ok(Reply::ok())
}

pub fn rename(call: &mut Call, args: Args) -> Outcome {
    rename_key(call, args, true).map(|_| Reply::ok())
}

pub fn renamenx(call: &mut Call, args: Args) -> Outcome {
    rename_key(call, args, false).map(Reply::flag)
}

fn rename_key(call: &mut Call, mut args: Args, replace: bool) -> Result<bool, Error> {
    let (from, to) = (args.bytes()?, args.bytes()?);
    let id = call.lookup(from, Lookup::Write).ok_or(errors::NO_SUCH_KEY)?;
    let source = Place { db: call.db_index, key: from };
    Ok(from != to && transfer(call, source, id, Place { key: to, ..source }, replace, &Transfer::RENAME))
}

pub fn move_key(call: &mut Call, mut args: Args) -> Outcome {
    call.needs_databases()?;
    let source = Place { db: call.db_index, key: args.bytes()? };
    let target = Place { db: database(&mut args)?, ..source };
    if source == target {
        return Err(SAME_OBJECT);
    }
    let id = call.lookup(source.key, Lookup::Write);
    Ok(Reply::flag(id.is_some_and(|id| transfer(call, source, id, target, false, &Transfer::MOVE))))
}

pub fn copy(call: &mut Call, mut args: Args) -> Outcome {
    let source = Place { db: call.db_index, key: args.bytes()? };
    let (mut target, mut replace) = (Place { key: args.bytes()?, ..source }, false);
    while !args.is_empty() {
        if args.keyword("replace") {
            replace = true;
        } else if args.keyword("db") {
            target.db = database(&mut args)?;
            if target.db != 0 {
                call.needs_databases().or(Err(errors::DB_OUT_OF_RANGE))?;
            }
        } else {
            return Err(errors::SYNTAX);
        }
    }
    if source == target {
        return Err(SAME_OBJECT);
    }
    let id = call.lookup(source.key, Lookup::Read);
    Ok(Reply::flag(id.is_some_and(|id| transfer(call, source, id, target, replace, &Transfer::COPY))))
}

fn database(args: &mut Args) -> Result<usize, Error> {
    let index = args.int_between(i32::MIN.into(), i32::MAX.into())?;
    usize::try_from(index).ok().filter(|index| *index < DATABASES).ok_or(errors::DB_OUT_OF_RANGE)
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Place<'a> {
    db: usize,
    key: &'a [u8],
}

/// The notifications that each end of a transfer gets. A source with none stays where it is.
struct Transfer {
    leaves: Option<&'static str>,
    arrives: &'static str,
}

impl Transfer {
    const RENAME: Self = Self { leaves: Some("rename_from"), arrives: "rename_to" };
    const MOVE: Self = Self { leaves: Some("move_from"), arrives: "move_to" };
    const COPY: Self = Self { leaves: None, arrives: "copy_to" };
}

/// Puts the value and the deadline of `source` under `target`, and tells whether it could.
fn transfer(call: &mut Call, source: Place, id: Id, target: Place, replace: bool, kind: &Transfer) -> bool {
    let engine = &mut *call.engine;
    let displaced = engine.lookup(target.db, target.key, Lookup::Write);
    if displaced.is_some() && !replace {
        return false;
    }
    let keys = &engine.state.dbs[source.db];
    let (value, ttl) = (keys.share_value(id), keys.deadline(id).map_or(Ttl::Clear, Ttl::Until));
    let displaced_kind = displaced.map(|displaced| engine.state.dbs[target.db].value(displaced).kind());
    displaced.into_iter().for_each(|displaced| engine.remove(target.db, displaced));
    if kind.leaves.is_some() {
        engine.remove(source.db, id);
    }

    let value_under_new_key = match value.view() {
        // Under a longer name the string may no longer fit beside its key.
        ValueRef::Str(StrRef::Embstr(text)) => {
            StrRef::encode_as_text(target.key, text, &engine.state.config.thresholds).into()
        }
        _ => NewValue::Shared(value.clone()),
    };
    // It arrives as a new key: its LRU and LFU history stays behind, as in Redis.
    engine.put(target.db, target.key, None, value_under_new_key, ttl);
    if let Some(action) = kind.leaves {
        engine.key_changed(source.db, source.key, Class::Generic, action);
    }
    engine.key_changed(target.db, target.key, Class::Generic, kind.arrives);
    engine.notify_displaced(target.db, target.key, displaced_kind, value.view().kind());
    call.count_changes(1);
    true
}
