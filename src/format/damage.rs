//! Why bytes are refused.

use super::RDB_VERSION;
use crate::limits;
use crate::text::Lang;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Damage {
    /// The offset of the first byte of what could not be read.
    pub at: usize,
    pub fault: Fault,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    NotRdb,
    TooNew {
        version: u16,
    },
    Truncated,
    BadChecksum,
    BadLength,
    BadCompression,
    UnknownType(u8),
    /// Sound data of a type that the lab lacks.
    Array,
    /// The same, of the module type of this name. The name has only letters, digits, `-` and `_`.
    Module(Box<str>),
    /// A form that only a release candidate wrote, and that Redis itself no longer reads.
    PreRelease,
    /// The encoding of this name breaks its own layout.
    Malformed(&'static str),
    DuplicateKey,
    DuplicateElement,
    BadScore,
    BadDeadline,
    NoSuchDatabase(u64),
    BadLibrary,
    TooLarge,
}

impl Fault {
    pub fn at(self, at: usize) -> Damage {
        Damage { at, fault: self }
    }

    pub fn describe(&self, lang: Lang) -> String {
        match self {
            Self::NotRdb => lang.rdb_not_rdb().into(),
            Self::TooNew { version } => lang.rdb_too_new(version, RDB_VERSION),
            Self::Truncated => lang.rdb_truncated().into(),
            Self::BadChecksum => lang.rdb_bad_checksum().into(),
            Self::BadLength => lang.rdb_bad_length().into(),
            Self::BadCompression => lang.rdb_bad_compression().into(),
            Self::UnknownType(byte) => lang.rdb_unknown_type(byte),
            Self::Array => lang.rdb_array().into(),
            Self::Module(name) => lang.rdb_module(name),
            Self::PreRelease => lang.rdb_pre_release().into(),
            Self::Malformed(encoding) => lang.rdb_malformed(encoding),
            Self::DuplicateKey => lang.rdb_duplicate_key().into(),
            Self::DuplicateElement => lang.rdb_duplicate_element().into(),
            Self::BadScore => lang.rdb_bad_score().into(),
            Self::BadDeadline => lang.rdb_bad_deadline().into(),
            Self::NoSuchDatabase(index) => lang.rdb_no_such_database(index),
            Self::BadLibrary => lang.rdb_bad_library().into(),
            Self::TooLarge => lang.rdb_too_large(limits::VALUE_BYTES >> 20, limits::DATA_BYTES >> 20),
        }
    }
}

impl Damage {
    /// The offset and the cause, to follow the name of the file.
    pub fn describe(&self, lang: Lang) -> String {
        lang.rdb_damage(self.at, self.fault.describe(lang))
    }
}
