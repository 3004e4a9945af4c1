//! An RDB file: `REDIS` and four digits, records, an end marker and a checksum.
//!
//! A record's first byte is an [`opcode`], or else the [`tag`] of a key. What is known about a key,
//! such as its deadline, comes in records of its own just before it.

use std::borrow::Cow;

use super::{Damage, Fault, RDB_VERSION, Reader, Writer, filter, opcode, tag};
use crate::base::UnixMillis;

pub const MAGIC: &[u8] = b"REDIS";
const FIRST_VERSION_WITH_CHECKSUM: u16 = 5;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Record<'a> {
    /// A fact about the server that wrote the file.
    Aux {
        name: Cow<'a, [u8]>,
        value: Cow<'a, [u8]>,
    },
    Library(Cow<'a, [u8]>),
    Database(u64),
    /// A hint of how many keys follow, so that the dicts can be made large enough at once.
    Sizes {
        keys: u64,
        deadlines: u64,
    },
    /// The same for one slot of a cluster.
    SlotSizes {
        slot: u64,
        keys: u64,
        deadlines: u64,
    },
    Deadline(UnixMillis),
    IdleSeconds(u64),
    Frequency(u8),
    /// Its [`value`](super::value) comes next.
    Key {
        tag: u8,
        key: Cow<'a, [u8]>,
    },
    End,
}

pub fn write_header(version: u16, out: &mut Writer) {
    out.raw(MAGIC);
    out.raw(format!("{version:04}").as_bytes());
}

/// Returns the version.
pub fn read_header(input: &mut Reader) -> Result<u16, Damage> {
    let digits = input.take(MAGIC.len() + 4).ok().and_then(|header| header.strip_prefix(MAGIC));
    match digits.and_then(|digits| str::from_utf8(digits).ok()?.parse().ok()) {
        None | Some(0) => Err(Fault::NotRdb.at(0)),
        Some(version @ ..=RDB_VERSION) => Ok(version),
        Some(version) => Err(Fault::TooNew { version }.at(MAGIC.len())),
    }
}

/// Reads what follows [`Record::End`]. A checksum of zero says that none was computed.
pub fn read_checksum(version: u16, input: &mut Reader) -> Result<(), Damage> {
    if version < FIRST_VERSION_WITH_CHECKSUM {
        return Ok(());
    }
    let (at, computed) = (input.offset(), input.checksum());
    let stored = u64::from_le_bytes(input.array()?);
    if stored == 0 || stored == computed { Ok(()) } else { Err(Fault::BadChecksum.at(at)) }
}

impl<'a> Record<'a> {
    #[inline]
    pub fn read(input: &mut Reader<'a>) -> Result<Self, Damage> {
        let at = input.offset();
        Ok(match input.byte()? {
            tag @ (..=tag::MODULE | tag::HASH_ZIPMAP..=tag::ARRAY) => Self::Key { tag, key: input.string()? },
            opcode::AUX => Self::Aux { name: input.string()?, value: input.string()? },
            opcode::FUNCTION => Self::Library(input.string()?),
            opcode::SELECT_DB => Self::Database(input.length()?),
            opcode::SIZES => Self::Sizes { keys: input.length()?, deadlines: input.length()? },
            opcode::SLOT_SIZES => {
                Self::SlotSizes { slot: input.length()?, keys: input.length()?, deadlines: input.length()? }
            }
            opcode::DEADLINE_MILLIS => Self::Deadline(input.millis()?),
            opcode::DEADLINE_SECONDS => Self::Deadline(i64::from(i32::from_le_bytes(input.array()?)) * 1000),
            opcode::IDLE => Self::IdleSeconds(input.length()?),
            opcode::FREQUENCY => Self::Frequency(input.byte()?),
            opcode::END => Self::End,
            opcode::MODULE_DATA => return Err(filter::unknown_module(input.length()?).at(at)),
            opcode::KEY_METADATA => return Err(Fault::Module("key-metadata".into()).at(at)),
            opcode::FUNCTION_PRE_GA => return Err(Fault::PreRelease.at(at)),
            unknown => return Err(Fault::UnknownType(unknown).at(at)),
        })
    }

    #[inline]
    pub fn write(&self, out: &mut Writer) {
        let mut write = |first: u8, strings: &[&[u8]], lengths: &[u64]| {
            out.byte(first);
            strings.iter().for_each(|string| out.string(string));
            lengths.iter().for_each(|length| out.length(*length));
        };
        match self {
            Self::Key { tag, key } => write(*tag, &[key], &[]),
            Self::Aux { name, value } => write(opcode::AUX, &[name, value], &[]),
            Self::Library(source) => write(opcode::FUNCTION, &[source], &[]),
            Self::Database(index) => write(opcode::SELECT_DB, &[], &[*index]),
            Self::Sizes { keys, deadlines } => write(opcode::SIZES, &[], &[*keys, *deadlines]),
            Self::SlotSizes { slot, keys, deadlines } => {
                write(opcode::SLOT_SIZES, &[], &[*slot, *keys, *deadlines])
            }
            Self::IdleSeconds(seconds) => write(opcode::IDLE, &[], &[*seconds]),
            Self::End => out.byte(opcode::END),
            Self::Frequency(counter) => out.raw(&[opcode::FREQUENCY, *counter]),
            Self::Deadline(instant) => {
                out.byte(opcode::DEADLINE_MILLIS);
                out.millis(*instant);
            }
        }
    }
}
