//! Writing a value.

use super::{PACKED_NODE, PLAIN_NODE};
use crate::base::UnixMillis;
use crate::encoding::packed::{Packed, Packing};
use crate::format::{RDB_VERSION, RDB_VERSION_OF_6_2, Writer, filter, stream, tag};
use crate::value::zset::Layout;
use crate::value::{DataType, Hash, List, Release, Set, StrRef, ValueRef};

/// The version in which to write these values: that of 6.2 only if 6.2 could hold them all.
pub fn version_for<'a>(release: Release, values: impl IntoIterator<Item = ValueRef<'a>>) -> u16 {
    let is_old = |value| tag_of(value, RDB_VERSION_OF_6_2) <= tag::STREAM_1;
    if release == Release::V6_2 && values.into_iter().all(is_old) { RDB_VERSION_OF_6_2 } else { RDB_VERSION }
}

#[inline]
pub fn tag_of(value: ValueRef, version: u16) -> u8 {
    let is_ziplist = |packed: &Packed| packed.packing() == Packing::Ziplist;
    match value {
        ValueRef::Str(_) => tag::STRING,
        ValueRef::List(List::Quicklist(chain)) if chain.packing() == Packing::Ziplist => {
            tag::LIST_OF_ZIPLISTS
        }
        ValueRef::List(_) => tag::LIST_OF_LISTPACKS,
        ValueRef::Set(Set::Intset(_)) => tag::SET_INTSET,
        ValueRef::Set(Set::Listpack(_)) => tag::SET_LISTPACK,
        ValueRef::Set(Set::Table(_)) => tag::SET,
        ValueRef::Hash(Hash::Listpack(packed)) if is_ziplist(packed) => tag::HASH_ZIPLIST,
        ValueRef::Hash(Hash::Listpack(_)) => tag::HASH_LISTPACK,
        ValueRef::Hash(Hash::ListpackEx(_)) => tag::HASH_LISTPACK_TTL,
        ValueRef::Hash(table) if table.next_to_expire().is_some() => tag::HASH_TTL,
        ValueRef::Hash(_) => tag::HASH,
        ValueRef::ZSet(zset) => match zset.layout() {
            Layout::Listpack(packed) if is_ziplist(packed) => tag::ZSET_ZIPLIST,
            Layout::Listpack(_) => tag::ZSET_LISTPACK,
            Layout::Skiplist(_) => tag::ZSET,
        },
        ValueRef::Stream(value) if version < RDB_VERSION && stream::fits_first_form(value) => tag::STREAM_1,
        ValueRef::Stream(_) => tag::STREAM_5,
        ValueRef::Bloom(_) | ValueRef::Cuckoo(_) => tag::MODULE,
    }
}

/// Writes what follows the tag and the key.
#[inline]
pub fn write(value: ValueRef, tag: u8, now: UnixMillis, out: &mut Writer) {
    match value {
        ValueRef::Str(StrRef::Int(integer)) => out.integer(integer),
        ValueRef::Str(StrRef::Embstr(bytes) | StrRef::Raw { bytes, .. }) => out.string(bytes),
        ValueRef::List(list) => write_list(list, out),
        ValueRef::Set(Set::Intset(ints)) => out.string(ints.as_bytes()),
        ValueRef::Set(Set::Listpack(packed)) => out.string(packed.as_bytes()),
        ValueRef::Set(table) => {
            out.count(table.size());
            table.iter().for_each(|member| out.element(member));
        }
        ValueRef::Hash(hash) => write_hash(hash, out),
        ValueRef::ZSet(zset) => match zset.layout() {
            Layout::Listpack(packed) => out.string(packed.as_bytes()),
            // Highest first, so that the loader always inserts at the head and never has to search.
            Layout::Skiplist(_) => {
                out.count(zset.len());
                for (member, score) in zset.iter().rev() {
                    out.string(&member);
                    out.raw(&score.to_le_bytes());
                }
            }
        },
        ValueRef::Stream(value) => stream::write(value, tag, now, out),
        ValueRef::Bloom(bloom) => filter::write_bloom(bloom, out),
        ValueRef::Cuckoo(cuckoo) => filter::write_cuckoo(cuckoo, out),
    }
}

fn write_list(list: &List, out: &mut Writer) {
    let write_node = |packed: &Packed, is_plain: bool, out: &mut Writer| {
        if is_plain {
            out.length(PLAIN_NODE);
            out.element(packed.read(packed.start()).0);
        } else {
            if packed.packing() == Packing::Listpack {
                out.length(PACKED_NODE);
            }
            out.string(packed.as_bytes());
        }
    };
    match list {
        List::Listpack(packed) => {
            out.count(1);
            write_node(packed, false, out);
        }
        List::Quicklist(chain) => {
            out.count(chain.nodes().len());
            chain.nodes().iter().for_each(|node| write_node(node.packed(), node.is_plain(), out));
        }
    }
}

fn write_hash(hash: &Hash, out: &mut Writer) {
    let earliest = hash.next_to_expire().and_then(|field| field.deadline);
    match hash {
        Hash::Listpack(packed) => out.string(packed.as_bytes()),
        Hash::ListpackEx(packed) => {
            out.millis(earliest.unwrap_or(0));
            out.string(packed.as_bytes());
        }
        Hash::Table(_) => {
            earliest.inspect(|earliest| out.millis(*earliest));
            out.count(hash.size());
            for field in hash.iter() {
                // Counted from the earliest, a deadline takes few bytes. 0 stands for none.
                if let Some(earliest) = earliest {
                    out.length(field.deadline.map_or(0, |deadline| (deadline - earliest + 1) as u64));
                }
                out.element(field.name);
                out.element(field.value);
            }
        }
    }
}
