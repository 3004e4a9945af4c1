//! The base of an AOF as commands, for `aof-use-rdb-preamble no`.

use super::Blob;
use crate::base::number::format_double;
use crate::base::{Bytes, UnixMillis};
use crate::encoding::arena::Id;
use crate::engine::{Db, State};
use crate::format::{RDB_VERSION, aof, payload};
use crate::value::ValueRef;

/// As in Redis, so that no command grows without bound.
const ELEMENTS_PER_COMMAND: usize = 64;

pub fn of(state: &State) -> Blob {
    let libraries: Vec<Bytes> = state.scripts.libraries().map(|library| library.source.clone()).collect();
    let (dbs, now) = (state.dbs.clone(), state.now);
    Blob::lazy(move || {
        let mut out = Vec::new();
        libraries
            .iter()
            .for_each(|source| aof::write_command(&[b"FUNCTION", &b"LOAD"[..], source], &mut out));
        for (index, db) in dbs.iter().enumerate().filter(|(_, db)| !db.is_empty()) {
            aof::write_command(&["SELECT".into(), Bytes::decimal(index)], &mut out);
            db.objects().iter().for_each(|(id, _)| write_key(db, id, now, &mut out));
        }
        out
    })
}

fn write_key(db: &Db, id: Id, now: UnixMillis, out: &mut Vec<u8>) {
    let key = db.key(id);
    let mut write = |name: &str, words_each: usize, words: &mut dyn Iterator<Item = Bytes>| loop {
        let mut args = vec![name.into(), key.into()];
        args.extend(words.take(words_each * ELEMENTS_PER_COMMAND));
        if args.len() == 2 {
            break;
        }
        aof::write_command(&args, out);
    };
    match db.value(id) {
        ValueRef::Str(string) => write("SET", 1, &mut [Bytes::new(&string.text())].into_iter()),
        ValueRef::List(list) => write("RPUSH", 1, &mut list.iter().map(Bytes::from)),
        ValueRef::Set(set) => write("SADD", 1, &mut set.iter().map(Bytes::from)),
        ValueRef::ZSet(zset) => {
            write("ZADD", 2, &mut zset.iter().flat_map(|(member, score)| [format_double(score), member]));
        }
        ValueRef::Hash(hash) => {
            write("HMSET", 2, &mut hash.iter().flat_map(|field| [field.name, field.value].map(Bytes::from)));
            for (deadline, name) in hash.iter().filter_map(|field| Some((field.deadline?, field.name))) {
                let words = [Bytes::decimal(deadline), "FIELDS".into(), "1".into(), name.into()];
                write("HPEXPIREAT", 1, &mut words.into_iter());
            }
        }
        // Redis spells these out too. A payload restores them just as exactly, here and there.
        other @ (ValueRef::Stream(_) | ValueRef::Bloom(_) | ValueRef::Cuckoo(_)) => {
            let payload = payload::of_value(other, RDB_VERSION, true, now);
            write("RESTORE", 1, &mut ["0".into(), payload.into()].into_iter());
        }
    }
    write("PEXPIREAT", 1, &mut db.deadline(id).map(Bytes::decimal).into_iter());
}
