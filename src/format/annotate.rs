//! What the first bytes of an RDB mean, for drawing them.

use std::ops::Range;

use rand::SeedableRng;

use super::file::{self, Record};
use super::value::{self, Loaded};
use super::{Damage, Fault, Reader, tag};
use crate::base::{Bytes, Meter, Rng, Trace, UnixMillis};
use crate::text::Lang;
use crate::value::{Env, Thresholds};

/// With their types and values, that is some ten screens.
const MOST_RECORDS: usize = 128;
/// No more of a file than this is looked at, and no more of a text is quoted.
const READ_BYTES: usize = 16 * 1024;
const QUOTED_BYTES: usize = 200;

/// A run of bytes. Each note starts where the one before it ends.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    pub bytes: Range<usize>,
    pub meaning: Meaning,
    /// The start of the text that the bytes hold. It is the user's, so it must be escaped.
    pub text: Option<Bytes>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Meaning {
    Header {
        version: u16,
    },
    Aux,
    Library,
    Database(u64),
    Sizes {
        keys: u64,
        deadlines: u64,
    },
    Slot(u64),
    Deadline(UnixMillis),
    IdleSeconds(u64),
    Frequency(u8),
    Tag(u8),
    Key,
    String,
    Elements(usize),
    End,
    Checksum,
    /// The last note of a damaged file.
    Unreadable(Fault),
}

impl Meaning {
    /// A few words, which the note's text follows.
    pub fn describe(&self, lang: Lang) -> String {
        match self {
            Self::Header { version } => lang.rdb_note_header(version),
            Self::Aux => lang.rdb_note_aux().into(),
            Self::Library => lang.rdb_note_library().into(),
            Self::Database(index) => lang.rdb_note_database(index),
            Self::Sizes { keys, deadlines } => lang.rdb_note_sizes(keys, deadlines),
            Self::Slot(slot) => lang.rdb_note_slot(slot),
            Self::Deadline(instant) => lang.rdb_note_deadline(instant),
            Self::IdleSeconds(seconds) => lang.rdb_note_idle(seconds),
            Self::Frequency(counter) => lang.rdb_note_frequency(counter),
            Self::Tag(tag) => lang.rdb_note_type(tag_name(*tag)),
            Self::Key => lang.rdb_note_key().into(),
            Self::String => lang.rdb_note_string().into(),
            Self::Elements(count) => lang.rdb_note_elements(count),
            Self::End => lang.rdb_note_end().into(),
            Self::Checksum => lang.rdb_note_checksum().into(),
            Self::Unreadable(fault) => fault.describe(lang),
        }
    }
}

/// Notes on the first records, as far as they lie in the first 16 KiB. `start` is the file, or any start of it.
pub fn annotate(start: &[u8]) -> Vec<Note> {
    let (start, mut notes) = (&start[..start.len().min(READ_BYTES)], Vec::new());
    let mut note = |end: usize, meaning, text: Option<&[u8]>| {
        let bytes = notes.last().map_or(0, |note: &Note| note.bytes.end)..end;
        notes.push(Note {
            bytes,
            meaning,
            text: text.map(|text| text[..text.len().min(QUOTED_BYTES)].into()),
        });
    };
    match walk(&mut Reader::new(start), &mut note) {
        Ok(()) | Err(Damage { fault: Fault::Truncated, .. }) => {}
        Err(Damage { fault, .. }) => note(start.len(), Meaning::Unreadable(fault), None),
    }
    notes
}

fn walk(input: &mut Reader, note: &mut impl FnMut(usize, Meaning, Option<&[u8]>)) -> Result<(), Damage> {
    let (rng, trace) = (&mut Rng::seed_from_u64(0), &mut Trace::default());
    let mut env = Env {
        thresholds: &Thresholds::default(),
        now: 0,
        rng,
        hash_seed: 0,
        meter: &Meter::default(),
        trace,
    };
    let version = file::read_header(input)?;
    note(input.offset(), Meaning::Header { version }, None);
    for _ in 0..MOST_RECORDS {
        let at = input.offset();
        let (meaning, text) = match Record::read(input)? {
            Record::Aux { name, value } => (Meaning::Aux, Some([&name, &b" = "[..], &value].concat().into())),
            Record::Library(source) => (Meaning::Library, Some(source)),
            Record::Database(index) => (Meaning::Database(index), None),
            Record::Sizes { keys, deadlines } => (Meaning::Sizes { keys, deadlines }, None),
            Record::SlotSizes { slot, .. } => (Meaning::Slot(slot), None),
            Record::Deadline(instant) => (Meaning::Deadline(instant), None),
            Record::IdleSeconds(seconds) => (Meaning::IdleSeconds(seconds), None),
            Record::Frequency(counter) => (Meaning::Frequency(counter), None),
            Record::Key { tag, key } => {
                note(at + 1, Meaning::Tag(tag), None);
                note(input.offset(), Meaning::Key, Some(&key));
                match value::read(tag, input, &mut env)? {
                    Loaded::Text(text) => (Meaning::String, Some(text)),
                    Loaded::Value(value) => (Meaning::Elements(value.view().size()), None),
                }
            }
            Record::End => return end(version, input, note),
        };
        note(input.offset(), meaning, text.as_deref());
    }
    Ok(())
}

fn end(
    version: u16,
    input: &mut Reader,
    note: &mut impl FnMut(usize, Meaning, Option<&[u8]>),
) -> Result<(), Damage> {
    let end = input.offset();
    note(end, Meaning::End, None);
    file::read_checksum(version, input)?;
    if input.offset() > end {
        note(input.offset(), Meaning::Checksum, None);
    }
    Ok(())
}

fn tag_name(tag: u8) -> &'static str {
    match tag {
        tag::STRING => "string",
        tag::LIST | tag::LIST_ZIPLIST | tag::LIST_OF_ZIPLISTS | tag::LIST_OF_LISTPACKS => "list",
        tag::SET => "set",
        tag::SET_INTSET => "set, intset",
        tag::SET_LISTPACK => "set, listpack",
        tag::ZSET | tag::ZSET_TEXT => "zset",
        tag::ZSET_ZIPLIST => "zset, ziplist",
        tag::ZSET_LISTPACK => "zset, listpack",
        tag::HASH | tag::HASH_TTL | tag::HASH_TTL_PRE_GA => "hash",
        tag::HASH_ZIPMAP => "hash, zipmap",
        tag::HASH_ZIPLIST => "hash, ziplist",
        tag::HASH_LISTPACK => "hash, listpack",
        tag::HASH_LISTPACK_TTL | tag::HASH_LISTPACK_TTL_PRE_GA => "hash, listpackex",
        tag::MODULE | tag::MODULE_PRE_GA => "module",
        tag::ARRAY => "array",
        _ => "stream",
    }
}
