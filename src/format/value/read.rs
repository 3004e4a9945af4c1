//! Reading a value, in any form that Redis has ever written.
//!
//! The data structures trust their own bytes, so all that they rely on is checked here, once.

use std::borrow::Cow;

use foldhash::HashSet;
use triomphe::Arc;

use super::{PACKED_NODE, PLAIN_NODE};
use crate::base::{UnixMillis, number};
use crate::encoding::intset::Intset;
use crate::encoding::packed::{Element, Packed, Packing};
use crate::format::{Damage, Fault, Reader, filter, stream, tag, zipmap};
use crate::limits;
use crate::value::list::End;
use crate::value::{DataType, Encoding, Env, Hash, List, Set, Value, ZSet};

/// The latest deadline that Redis's 48 bits can give a field.
const LAST_FIELD_DEADLINE: UnixMillis = (1 << 48) - 1;
/// Up to this many names are compared with each other, which is quicker than hashing them.
const FEW_NAMES: usize = 16;

pub enum Loaded<'a> {
    /// A string's encoding depends on its key, so it is left for whoever knows that.
    Text(Cow<'a, [u8]>),
    /// It may be empty: bugs in old versions left such keys behind.
    Value(Arc<Value>),
}

/// Reads what follows a tag and its key.
#[inline]
pub fn read<'a>(tag: u8, input: &mut Reader<'a>, env: &mut Env) -> Result<Loaded<'a>, Damage> {
    if tag == tag::STRING {
        return input.string().map(Loaded::Text);
    }
    let at = input.offset();
    let value: Value = match tag {
        tag::LIST | tag::LIST_ZIPLIST | tag::LIST_OF_ZIPLISTS | tag::LIST_OF_LISTPACKS => {
            list(tag, input, env)?.into()
        }
        tag::SET => set(input, env)?.into(),
        tag::SET_INTSET | tag::SET_LISTPACK => compact_set(tag, input, env)?.into(),
        tag::ZSET | tag::ZSET_TEXT => zset(tag, input, env)?.into(),
        tag::ZSET_ZIPLIST | tag::ZSET_LISTPACK => {
            let packed = records(tag, 2, input)?.repacked(env.thresholds.packing());
            let mut zset = ZSet::from_packed(packed).ok_or(Fault::BadScore.at(at))?;
            zset.expect(zset.len(), env);
            zset.into()
        }
        tag::HASH | tag::HASH_TTL | tag::HASH_TTL_PRE_GA => hash(tag, input, env)?.into(),
        tag::HASH_ZIPMAP
        | tag::HASH_ZIPLIST
        | tag::HASH_LISTPACK
        | tag::HASH_LISTPACK_TTL
        | tag::HASH_LISTPACK_TTL_PRE_GA => {
            let mut hash = compact_hash(tag, input, env)?;
            hash.expect(hash.size(), env);
            hash.into()
        }
        tag::STREAM_1 | tag::STREAM_2 | tag::STREAM_3 | tag::STREAM_4 | tag::STREAM_5 => {
            stream::read(tag, input, env)?.into()
        }
        tag::MODULE => filter::read(input)?,
        tag::MODULE_PRE_GA => return Err(Fault::PreRelease.at(at)),
        tag::ARRAY => return Err(Fault::Array.at(at)),
        _ => return Err(Fault::UnknownType(tag).at(at)),
    };
    Ok(Loaded::Value(Arc::new(value)))
}

/// Reads `count` elements into a value. `add` says whether its element was new.
fn fill<T: DataType>(
    mut value: T,
    count: usize,
    input: &mut Reader,
    mut add: impl FnMut(&mut T, &mut Reader) -> Result<bool, Damage>,
) -> Result<T, Damage> {
    for _ in 0..count {
        let at = input.offset();
        if !add(&mut value, input)? {
            return Err(Fault::DuplicateElement.at(at));
        } else if value.memory_usage() > limits::DATA_BYTES {
            return Err(Fault::TooLarge.at(at));
        }
    }
    Ok(value)
}

fn packed(tag: u8, input: &mut Reader) -> Result<Packed, Damage> {
    let packing = if tag <= tag::LIST_OF_ZIPLISTS { Packing::Ziplist } else { Packing::Listpack };
    let (at, bytes) = (input.offset(), input.string()?);
    Packed::from_bytes(packing, bytes.into_owned()).ok_or_else(|| malformed(packing).at(at))
}

fn malformed(packing: Packing) -> Fault {
    Fault::Malformed(Encoding::from(packing).name())
}

/// A packed sequence of records, each of `stride` entries that start with a name of its own.
fn records(tag: u8, stride: usize, input: &mut Reader) -> Result<Packed, Damage> {
    let (at, packed) = (input.offset(), packed(tag, input)?);
    check_records(&packed, stride).map_err(|fault| fault.at(at))?;
    Ok(packed)
}

fn check_records(packed: &Packed, stride: usize) -> Result<(), Fault> {
    let (count, mut names) = (packed.len() / stride, packed.iter().step_by(stride));
    if !packed.len().is_multiple_of(stride) {
        return Err(malformed(packed.packing()));
    } else if count > limits::COMPACT_RECORDS {
        return Err(Fault::TooLarge);
    }
    let distinct = if count <= FEW_NAMES {
        let mut seen = [Element::Int(0); FEW_NAMES];
        names.enumerate().all(|(index, name)| {
            seen[index] = name;
            !seen[..index].contains(&name)
        })
    } else {
        let mut seen = HashSet::with_capacity_and_hasher(count, Default::default());
        names.all(|name| seen.insert(name))
    };
    if distinct { Ok(()) } else { Err(Fault::DuplicateElement) }
}

fn list(tag: u8, input: &mut Reader, env: &Env) -> Result<List, Damage> {
    let mut chain = List::new_chain(env.thresholds);
    for _ in 0..if tag == tag::LIST_ZIPLIST { 1 } else { input.count()? } {
        let at = input.offset();
        match (tag, if tag == tag::LIST_OF_LISTPACKS { input.length()? } else { PACKED_NODE }) {
            (tag::LIST, _) => chain.push(End::Tail, &input.string()?),
            (tag::LIST_ZIPLIST, _) => packed(tag, input)?
                .iter()
                .for_each(|element| element.with_text(|text| chain.push(End::Tail, text))),
            (_, PLAIN_NODE) => chain.push_plain_node(&input.string()?),
            (_, PACKED_NODE) => {
                let node = packed(tag, input)?.repacked(chain.packing());
                if !node.is_empty() {
                    chain.push_node(node);
                }
            }
            _ => return Err(Fault::Malformed("quicklist").at(at)),
        }
        if chain.bytes() > limits::DATA_BYTES {
            return Err(Fault::TooLarge.at(at));
        }
    }
    // For this one form Redis does not ask whether a listpack would do.
    Ok(if tag == tag::LIST_ZIPLIST { List::Quicklist(chain.into()) } else { List::from_chain(chain) })
}

fn set(input: &mut Reader, env: &mut Env) -> Result<Set, Damage> {
    let (count, mut set) = (input.count()?, Set::default());
    set.make_room(count, env);
    fill(set, count, input, |set, input| Ok(set.add(&input.string()?, env)))
}

fn compact_set(tag: u8, input: &mut Reader, env: &mut Env) -> Result<Set, Damage> {
    let at = input.offset();
    let mut set = if tag == tag::SET_INTSET {
        let ints =
            Intset::from_bytes(input.string()?.into_owned()).ok_or(Fault::Malformed("intset").at(at))?;
        if ints.len() > limits::COMPACT_RECORDS {
            return Err(Fault::TooLarge.at(at));
        }
        Set::Intset(ints)
    } else if env.thresholds.is_6_2() {
        Set::default().with(records(tag, 1, input)?.iter(), env)
    } else {
        Set::Listpack(records(tag, 1, input)?)
    };
    set.make_room(set.size(), env);
    Ok(set)
}

fn zset(tag: u8, input: &mut Reader, env: &mut Env) -> Result<ZSet, Damage> {
    let (count, mut zset) = (input.count()?, ZSet::new(env));
    zset.expect(count, env);
    let zset = fill(zset, count, input, |zset, input| {
        let (member, at) = (input.string()?, input.offset());
        let score =
            if tag == tag::ZSET { Some(f64::from_le_bytes(input.array()?)) } else { text_score(input)? };
        let score = score.filter(|score| !score.is_nan()).ok_or(Fault::BadScore.at(at))?;
        Ok(zset.insert(&member, score, env).is_none())
    })?;
    // Redis packs it in one pass, and a ziplist's bytes depend on the order of its insertions.
    Ok(if zset.encoding() == Encoding::Ziplist {
        ZSet::from_entries(zset.iter().collect(), env)
    } else {
        zset
    })
}

/// A byte for the length, of which the last three stand for NaN and the infinities.
fn text_score(input: &mut Reader) -> Result<Option<f64>, Damage> {
    Ok(match input.byte()? {
        253 => None,
        254 => Some(f64::INFINITY),
        255 => Some(f64::NEG_INFINITY),
        length => number::parse_double(input.take(length.into())?),
    })
}

fn hash(tag: u8, input: &mut Reader, env: &mut Env) -> Result<Hash, Damage> {
    let earliest = if tag == tag::HASH_TTL { input.millis()? } else { 1 };
    let (count, mut hash) = (input.count()?, Hash::new(env));
    hash.expect(count, env);
    if tag != tag::HASH {
        hash.allow_deadlines(env);
    }
    fill(hash, count, input, |hash, input| {
        let (at, later) = (input.offset(), if tag == tag::HASH { 0 } else { input.length()? });
        let name = input.string()?;
        let is_new = hash.set_keeping_deadline(&name, &input.string()?, env);
        if let Some(later) = later.checked_sub(1) {
            let deadline =
                earliest.checked_add_unsigned(later).filter(|at| (1..=LAST_FIELD_DEADLINE).contains(at));
            hash.set_deadline(&name, Some(deadline.ok_or(Fault::BadDeadline.at(at))?), env);
        }
        Ok(is_new)
    })
}

fn compact_hash(tag: u8, input: &mut Reader, env: &mut Env) -> Result<Hash, Damage> {
    let at = input.offset();
    match tag {
        tag::HASH_ZIPLIST | tag::HASH_LISTPACK => {
            Ok(Hash::Listpack(records(tag, 2, input)?.repacked(env.thresholds.packing())))
        }
        tag::HASH_ZIPMAP => {
            let bytes = input.string()?;
            let texts = zipmap::texts(&bytes).ok_or(Fault::Malformed("zipmap").at(at))?;
            let packed = Packed::of(env.thresholds.packing(), texts.iter().map(|text| Element::of(text)));
            check_records(&packed, 2).map_err(|fault| fault.at(at))?;
            let mut hash = Hash::Listpack(packed);
            hash.make_room(&texts, env);
            Ok(hash)
        }
        _ => {
            // The earliest deadline is in the listpack too.
            if tag == tag::HASH_LISTPACK_TTL {
                input.millis()?;
            }
            let packed = records(tag, 3, input)?;
            let mut previous = 0;
            for deadline in packed.iter().skip(2).step_by(3) {
                previous = match deadline {
                    Element::Int(0) => UnixMillis::MAX,
                    Element::Int(deadline @ 1..=LAST_FIELD_DEADLINE) if deadline >= previous => deadline,
                    _ => return Err(Fault::BadDeadline.at(at)),
                };
            }
            Ok(Hash::ListpackEx(packed))
        }
    }
}
