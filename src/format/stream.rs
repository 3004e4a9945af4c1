//! A stream in RDB form: its nodes, its counters, its groups and its producers.
//!
//! The form has grown four times. Each later [`tag`] is a larger number, and only adds fields.

use std::collections::BTreeMap;

use super::{Damage, Fault, Reader, Writer, tag};
use crate::base::{Bytes, UnixMillis};
use crate::encoding::packed::{Packed, Packing};
use crate::value::stream::{Entries, Group, Groups, History, Node, Pending, Producers, StreamId};
use crate::value::{Env, Stream};

/// In place of a time or a count that is not known.
const UNKNOWN: i64 = -1;
/// The ranges of `stream-idmp-duration` and `stream-idmp-maxsize`.
const IDMP_SECONDS: std::ops::RangeInclusive<u64> = 1..=86_400;
const IDMP_SIZES: std::ops::RangeInclusive<u64> = 1..=10_000;

/// Whether the form of Redis 6.2 would lose no more than counters.
pub fn fits_first_form(stream: &Stream) -> bool {
    stream.producers.added == 0 && stream.groups.iter().all(|group| group.released().next().is_none())
}

/// Writes the first form or the last.
pub fn write(stream: &Stream, tag: u8, now: UnixMillis, out: &mut Writer) {
    let is_full = tag != tag::STREAM_1;
    let (entries, history) = (stream.entries(), stream.entries().history());
    out.count(entries.node_count());
    for node in entries.nodes() {
        out.string(&raw(node.master_id()));
        out.string(node.packed().as_bytes());
    }
    out.count(entries.len());
    write_id(history.last_id, out);
    if is_full {
        write_id(entries.first_id(), out);
        write_id(history.max_deleted_id, out);
        out.length(history.entries_added);
    }
    out.count(stream.groups.iter().len());
    stream.groups.iter().for_each(|group| write_group(group, is_full, out));
    if is_full {
        write_producers(&stream.producers, now, out);
    }
}

fn write_producers(producers: &Producers, now: UnixMillis, out: &mut Writer) {
    out.length(producers.duration);
    out.count(producers.max_size);
    out.count(producers.iter(now).count());
    for (name, messages) in producers.iter(now) {
        out.string(name);
        out.count(messages.len());
        for (message, id) in messages {
            out.string(message);
            write_id(id, out);
        }
    }
    out.length(producers.added);
    out.length(producers.duplicates);
}

/// Each pending entry is written once in full, and then named by whoever holds it.
fn write_group(group: &Group, is_full: bool, out: &mut Writer) {
    out.string(group.name());
    write_id(group.last_id, out);
    if is_full {
        out.length(group.entries_read.unwrap_or(UNKNOWN as u64));
    }
    out.count(group.pending_count());
    for (id, pending) in group.pending_from(StreamId::MIN) {
        out.raw(&raw(id));
        out.millis(pending.delivered_at);
        out.length(pending.deliveries as u64);
    }
    out.count(group.consumers().len());
    for (name, consumer) in group.consumers() {
        out.string(name);
        out.millis(consumer.seen_at);
        if is_full {
            out.millis(consumer.active_at.unwrap_or(UNKNOWN));
        }
        out.count(consumer.pending_count());
        consumer.pending_from(StreamId::MIN).for_each(|id| out.raw(&raw(id)));
    }
    if is_full {
        out.count(group.released().count());
        group.released().for_each(|id| out.raw(&raw(id)));
    }
}

fn raw(id: StreamId) -> [u8; 16] {
    u128::from(id).to_be_bytes()
}

fn write_id(id: StreamId, out: &mut Writer) {
    out.length(id.ms);
    out.length(id.seq);
}

pub fn read(tag: u8, input: &mut Reader, env: &mut Env) -> Result<Stream, Damage> {
    let nodes = (0..input.count()?).map(|_| read_node(input)).collect::<Result<Vec<_>, _>>()?;
    let (at, length) = (input.offset(), input.length()?);
    let mut history = History { last_id: read_id(input)?, entries_added: length, ..History::default() };
    if tag >= tag::STREAM_2 {
        let _first_id = read_id(input)?;
        (history.max_deleted_id, history.entries_added) = (read_id(input)?, input.length()?);
        // XADD can count on past the most that XSETID takes. That must not cost the whole file.
        history.entries_added = history.entries_added.min(i64::MAX as u64);
    }
    let entries = Entries::restore(nodes, history);
    let entries = entries.filter(|entries| entries.len() as u64 == length && length <= history.entries_added);
    let entries = entries.ok_or(malformed(at))?;

    let mut groups = Groups::default();
    for _ in 0..input.count()? {
        let at = input.offset();
        groups.add(read_group(tag, &entries, input)?).then_some(()).ok_or(malformed(at))?;
    }
    let producers = if tag >= tag::STREAM_4 { read_producers(input)? } else { *Stream::new(env).producers };
    let mut stream = Stream::from_parts(entries, groups, producers);
    stream.set_history(history, env);
    Ok(stream)
}

fn read_node(input: &mut Reader) -> Result<Node, Damage> {
    let at = input.offset();
    let master_id = u128::from_be_bytes((*input.string()?).try_into().or(Err(malformed(at)))?).into();
    let packed = Packed::from_bytes(Packing::Listpack, input.string()?.into_owned());
    packed.and_then(|packed| Node::from_packed(master_id, packed)).ok_or(malformed(at))
}

fn read_group(tag: u8, entries: &Entries, input: &mut Reader) -> Result<Group, Damage> {
    let (name, last_id) = (input.string()?, read_id(input)?);
    let entries_read = if tag >= tag::STREAM_2 {
        Some(input.length()?).filter(|read| *read as i64 >= 0)
    } else {
        entries.added_up_to(last_id)
    };
    let mut group = Group::new(&name, last_id, entries_read);

    let (start, mut unowned) = (input.offset(), BTreeMap::new());
    for _ in 0..input.count()? {
        let (at, id) = (input.offset(), read_raw_id(input)?);
        let pending = Pending { owner: None, delivered_at: instant(input)?, deliveries: counter(input)? };
        unowned.insert(id, pending).is_none().then_some(()).ok_or(malformed(at))?;
    }
    let mut take_pending = |input: &mut Reader| {
        let at = input.offset();
        unowned.remove_entry(&read_raw_id(input)?).ok_or(malformed(at))
    };
    let mut owned = BTreeMap::new();
    for _ in 0..input.count()? {
        let (at, name, seen_at) = (input.offset(), Bytes::new(&input.string()?), instant(input)?);
        group.consumer(&name).is_none().then_some(()).ok_or(malformed(at))?;
        let active_at = if tag >= tag::STREAM_3 { input.millis()? } else { seen_at };
        group.enrol(&name, seen_at).active_at = Some(active_at).filter(|at| *at >= 0);
        for _ in 0..input.count()? {
            let (id, pending) = take_pending(input)?;
            owned.insert(id, Pending { owner: Some(name.clone()), ..pending });
        }
    }
    // Entries delivered in the same millisecond are claimed in the order in which they are assigned.
    owned.into_iter().for_each(|(id, pending)| _ = group.assign(id, pending));
    for _ in 0..if tag >= tag::STREAM_5 { input.count()? } else { 0 } {
        let (id, pending) = take_pending(input)?;
        group.assign(id, pending);
    }
    unowned.is_empty().then_some(group).ok_or(malformed(start))
}

fn read_producers(input: &mut Reader) -> Result<Producers, Damage> {
    let (at, duration, max_size) = (input.offset(), input.length()?, input.length()?);
    if !IDMP_SECONDS.contains(&duration) || !IDMP_SIZES.contains(&max_size) {
        return Err(malformed(at));
    }
    let mut producers = Producers::new(duration, max_size as usize);
    for _ in 0..input.count()? {
        let name = Bytes::new(&input.string()?);
        for _ in 0..input.count()? {
            producers.remember(&name, &input.string()?, read_id(input)?);
        }
    }
    (producers.added, producers.duplicates) = (counter(input)? as u64, counter(input)? as u64);
    Ok(producers)
}

fn read_id(input: &mut Reader) -> Result<StreamId, Damage> {
    Ok(StreamId { ms: input.length()?, seq: input.length()? })
}

fn read_raw_id(input: &mut Reader) -> Result<StreamId, Damage> {
    Ok(u128::from_be_bytes(input.array()?).into())
}

/// A count that must fit a reply.
fn counter(input: &mut Reader) -> Result<i64, Damage> {
    let at = input.offset();
    input.length()?.try_into().or(Err(malformed(at)))
}

fn instant(input: &mut Reader) -> Result<UnixMillis, Damage> {
    let at = input.offset();
    Some(input.millis()?).filter(|instant| *instant >= 0).ok_or(malformed(at))
}

fn malformed(at: usize) -> Damage {
    Fault::Malformed("stream").at(at)
}
