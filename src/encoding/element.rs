//! What a packed sequence holds: text, or the integer that the text spells.

use crate::base::{Bytes, number};

/// One item of a packed sequence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Element<'a> {
    Int(i64),
    Str(&'a [u8]),
}

impl<'a> Element<'a> {
    /// Text that spells an integer is stored as one. Elements made here are equal if their text is.
    #[inline]
    pub fn of(text: &'a [u8]) -> Self {
        number::parse_int(text).map_or(Self::Str(text), Self::Int)
    }

    /// The same element as [`Self::of`] would make it.
    #[inline]
    pub fn normalized(self) -> Self {
        if let Self::Str(text) = self { Self::of(text) } else { self }
    }

    /// Lends the element as text, without allocating.
    #[inline]
    pub fn with_text<R>(self, read: impl FnOnce(&[u8]) -> R) -> R {
        match self {
            Self::Int(number) => read(itoa::Buffer::new().format(number).as_bytes()),
            Self::Str(text) => read(text),
        }
    }
}

impl From<Element<'_>> for Bytes {
    #[inline]
    fn from(element: Element) -> Self {
        element.with_text(Bytes::new)
    }
}
