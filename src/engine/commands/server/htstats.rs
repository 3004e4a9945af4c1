//! DEBUG HTSTATS and HTSTATS-KEY: the tables of a dict, and the lengths of their chains.

use std::fmt::Write;

use super::memory::percent;
use crate::encoding::dict::Dict;
use crate::engine::{Args, Call, Error, Outcome, errors};
use crate::resp::Reply;
use crate::value::zset::Layout;
use crate::value::{Hash, Set, ValueRef};

pub fn of_database(call: &mut Call, mut args: Args) -> Outcome {
    let db = usize::try_from(args.int()?).ok().and_then(|index| call.engine.state.dbs.get(index));
    let (db, full) = (db.ok_or(Error::fixed("ERR Out of range database"))?, args.keyword("full"));
    let (keys, deadlines) = (dict_stats(db.objects(), full), dict_stats(db.deadlines(), full));
    Ok(Reply::Verbatim(format!("[Dictionary HT]\n{keys}[Expires HT]\n{deadlines}").into()))
}

pub fn of_key(call: &mut Call, mut args: Args) -> Outcome {
    let id = call.db().peek(args.bytes()?).ok_or(errors::NO_SUCH_KEY)?;
    let (value, full) = (call.db().value(id), args.keyword("full"));
    let stats = match value {
        ValueRef::Hash(Hash::Table(table)) => Some(dict_stats(table.dict(), full)),
        ValueRef::Set(Set::Table(table)) => Some(dict_stats(table.dict(), full)),
        ValueRef::ZSet(zset) => match zset.layout() {
            Layout::Skiplist(indexed) => Some(dict_stats(indexed.dict(), full)),
            Layout::Listpack(_) => None,
        },
        _ => None,
    };
    let no_dict =
        Error::fixed("ERR The value stored at the specified key is not represented using an hash table");
    Ok(Reply::Verbatim(stats.ok_or(no_dict)?.into()))
}

/// Without `full` it walks only what a rehash has yet to move, since it is asked over and over.
fn dict_stats<T: Clone + Default>(dict: &Dict<T>, full: bool) -> String {
    let (old_chain, chain) = (|bucket| dict.old_chain(bucket).count(), |bucket| dict.chain(bucket).count());
    let unmoved = (dict.moved_buckets()..dict.old_buckets()).map(old_chain).sum();
    let tables: [(_, _, &dyn Fn(usize) -> usize); 2] =
        [(dict.old_buckets(), unmoved, &old_chain), (dict.buckets(), dict.len() - unmoved, &chain)];
    let titles = ["0 stats (main hash table)", "1 stats (rehashing target)"];
    let in_use = tables.into_iter().filter(|(size, ..)| *size > 0).zip(titles);
    in_use
        .map(|((size, entries, chain), title)| {
            table_stats(title, size, entries, full.then(|| (0..size).map(chain).collect()))
        })
        .collect()
}

/// `chains` has the length of each bucket's chain.
fn table_stats(title: &str, size: usize, entries: usize, chains: Option<Vec<usize>>) -> String {
    if entries == 0 {
        return format!("Hash table {title}:\nNo stats available for empty dictionaries\n");
    }
    let mut text = format!("Hash table {title}:\n table size: {size}\n number of elements: {entries}\n");
    if let Some(chains) = chains {
        let mut buckets_by_length = vec![0; chains.iter().max().unwrap_or(&0) + 1];
        chains.iter().for_each(|length| buckets_by_length[*length] += 1);
        let (used, longest) = (size - buckets_by_length[0], buckets_by_length.len() - 1);
        let average = entries as f64 / used as f64;
        _ = write!(
            text,
            " different slots: {used}\n max chain length: {longest}\n avg chain length (counted): {average:.2}\n \
             avg chain length (computed): {average:.2}\n Chain length distribution:\n"
        );
        for (length, buckets) in buckets_by_length.into_iter().enumerate().filter(|(_, buckets)| *buckets > 0)
        {
            _ = writeln!(text, "   {length}: {buckets} ({:.2}%)", percent(buckets, size));
        }
    }
    text
}
