//! Strings, in their three encodings.
//!
//! - `int`: the text spells a 64-bit integer, so only the number is kept.
//! - `embstr`: the text is short enough to share one 64-byte allocation with its key.
//! - `raw`: the text has an allocation of its own, which can grow. Any edit in place needs this.

use std::ops::Deref;

use super::{Cause, DataType, Encoding, Env, Thresholds, ValueEvent};
use crate::base::{Bytes, number};
use crate::encoding::jemalloc;

/// A growing string doubles its room up to this size, and then adds this much at a time.
const MAX_SPARE_BYTES: usize = 1024 * 1024;

#[derive(Clone, Debug)]
pub enum Str {
    Int(i64),
    Embstr(Bytes),
    Raw(Raw),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StrRef<'a> {
    Int(i64),
    Embstr(&'a [u8]),
    /// `allocated` is the size that Redis's copy would have, spare room included.
    Raw {
        bytes: &'a [u8],
        allocated: usize,
    },
}

/// A string that can be edited. It keeps track of the spare room that Redis would have made.
#[derive(Clone, Debug)]
pub struct Raw {
    bytes: Vec<u8>,
    allocated: usize,
}

/// A string's text, whichever encoding it came from.
pub enum Text<'a> {
    Digits(Bytes),
    Stored(&'a [u8]),
}

impl Deref for Text<'_> {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        match self {
            Self::Digits(digits) => digits,
            Self::Stored(bytes) => bytes,
        }
    }
}

impl<'a> StrRef<'a> {
    /// Picks the encoding as SET does.
    #[inline]
    pub fn encode(key: &[u8], text: &'a [u8], thresholds: &Thresholds) -> Self {
        number::parse_int(text).map_or_else(|| Self::encode_as_text(key, text, thresholds), Self::Int)
    }

    /// Picks between `embstr` and `raw`, even for digits.
    #[inline]
    pub fn encode_as_text(key: &[u8], text: &'a [u8], thresholds: &Thresholds) -> Self {
        if thresholds.embedded_bytes(key, text) <= thresholds.embstr_bytes {
            Self::Embstr(text)
        } else {
            Self::raw(text)
        }
    }

    /// A raw string with no more spare room than the allocator gives.
    #[inline]
    pub fn raw(bytes: &'a [u8]) -> Self {
        Self::Raw { bytes, allocated: jemalloc::sds_usage(bytes.len()) }
    }

    #[inline]
    pub fn text(self) -> Text<'a> {
        match self {
            Self::Int(number) => Text::Digits(Bytes::decimal(number)),
            Self::Embstr(bytes) | Self::Raw { bytes, .. } => Text::Stored(bytes),
        }
    }

    pub fn as_int(self) -> Option<i64> {
        match self {
            Self::Int(number) => Some(number),
            Self::Embstr(bytes) | Self::Raw { bytes, .. } => number::parse_int(bytes),
        }
    }
}

impl From<StrRef<'_>> for Bytes {
    #[inline]
    fn from(string: StrRef) -> Self {
        Self::new(&string.text())
    }
}

impl From<StrRef<'_>> for Str {
    fn from(string: StrRef) -> Self {
        match string {
            StrRef::Int(number) => Self::Int(number),
            StrRef::Embstr(bytes) => Self::Embstr(bytes.into()),
            StrRef::Raw { bytes, allocated } => Self::Raw(Raw { bytes: bytes.to_vec(), allocated }),
        }
    }
}

impl DataType for StrRef<'_> {
    fn encoding(&self) -> Encoding {
        match self {
            Self::Int(_) => Encoding::Int,
            Self::Embstr(_) => Encoding::Embstr,
            Self::Raw { .. } => Encoding::Raw,
        }
    }

    fn size(&self) -> usize {
        self.text().len()
    }

    fn is_spent(&self) -> bool {
        false
    }

    fn memory_usage(&self) -> usize {
        if let Self::Raw { allocated, .. } = self { *allocated } else { 0 }
    }
}

impl Str {
    pub fn raw(bytes: Vec<u8>) -> Self {
        Self::Raw(Raw { allocated: jemalloc::sds_usage(bytes.len()), bytes })
    }

    #[inline]
    pub fn view(&self) -> StrRef<'_> {
        match self {
            Self::Int(number) => StrRef::Int(*number),
            Self::Embstr(bytes) => StrRef::Embstr(bytes),
            Self::Raw(raw) => StrRef::Raw { bytes: &raw.bytes, allocated: raw.allocated },
        }
    }

    /// Opens the string for editing in place, which makes it `raw`.
    pub fn make_raw(&mut self, env: &mut Env) -> &mut Raw {
        let from = self.view().encoding();
        if from != Encoding::Raw {
            env.trace.note(|| ValueEvent::Converted { from, to: Encoding::Raw, cause: Cause::EditedInPlace });
            *self = Self::raw(self.view().text().to_vec());
        }
        let Self::Raw(raw) = self else { unreachable!("it has just been made raw") };
        raw
    }
}

impl Raw {
    /// Makes the string at least `len` bytes long, padding it with zeros, and lends all of it.
    pub fn grow_to(&mut self, len: usize) -> &mut [u8] {
        if len > self.bytes.len() {
            self.make_room(len);
            self.bytes.resize(len, 0);
        }
        &mut self.bytes
    }

    /// Lends the bytes for any edit, one that changes their length included.
    pub fn edit<R>(&mut self, edit: impl FnOnce(&mut Vec<u8>) -> R) -> R {
        let len_before = self.bytes.len();
        let result = edit(&mut self.bytes);
        if self.bytes.len() > len_before {
            self.make_room(self.bytes.len());
        }
        result
    }

    /// Whether Redis's copy could grow to `len` bytes without moving.
    pub fn has_room(&self, len: usize) -> bool {
        request_with_room(len) <= self.allocated
    }

    /// Gives it room for `len` bytes and no more, for a value that plans its own growth.
    pub fn set_room(&mut self, len: usize) {
        self.allocated = jemalloc::sds(len.max(self.bytes.len()));
    }

    /// Redis asks for more than it needs, so that a run of APPENDs seldom has to move the string.
    fn make_room(&mut self, len: usize) {
        if !self.has_room(len) {
            let room = len + len.min(MAX_SPARE_BYTES);
            self.allocated = jemalloc::size_class(request_with_room(room));
        }
    }
}

/// A string with spare room needs a header that can record it, which the smallest cannot.
fn request_with_room(len: usize) -> usize {
    jemalloc::sds_request(len).max(len + 4)
}

impl Deref for Raw {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.bytes
    }
}
