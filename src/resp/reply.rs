//! What a command answers, before any protocol or screen has shaped it.

use crate::base::{Bytes, number};

/// The version of RESP that a client speaks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Protocol {
    #[default]
    Resp2,
    Resp3,
}

impl Protocol {
    pub fn version(self) -> i64 {
        if self == Self::Resp3 { 3 } else { 2 }
    }
}

/// A reply says what it means (a map, a score), and each renderer picks the form for it.
#[derive(Clone, Debug, PartialEq)]
// A whole word for the tag lets a reply be moved a word at a time.
#[repr(u64)]
pub enum Reply {
    Status(Bytes),
    /// The whole text, starting with its code: `ERR syntax error`.
    Error(Bytes),
    Int(i64),
    Bulk(Bytes),
    /// A missing string.
    Nil,
    /// A missing array. Only RESP2 tells the two nils apart.
    NilArray,
    Double(f64),
    /// A double that is already written out, since it has more digits than an `f64` holds.
    Decimal(Bytes),
    Bool(bool),
    BigNumber(Bytes),
    /// Text to be shown unquoted, such as INFO's.
    Verbatim(Bytes),
    /// The RDB that answers SYNC: a bulk string with no line end after it.
    Snapshot(Bytes),
    Array(Vec<Reply>),
    Set(Vec<Reply>),
    Map(Vec<(Reply, Reply)>),
    /// Members with scores: one flat array in RESP2, an array of two-element arrays in RESP3.
    Pairs(Vec<(Reply, Reply)>),
    /// Facts about the reply that follows it, which only RESP3 can send.
    Attribute(Vec<(Reply, Reply)>),
    /// A message that the client did not just ask for.
    Push(Vec<Reply>),
    /// Any number of whole replies to one command: `SUBSCRIBE a b` gets two, and every command
    /// gets none after `CLIENT REPLY OFF`.
    Several(Vec<Reply>),
}

impl Reply {
    /// Nothing at all is sent.
    pub const NONE: Self = Self::Several(Vec::new());

    pub fn ok() -> Self {
        Self::status("OK")
    }

    pub fn status(text: &str) -> Self {
        Self::Status(text.into())
    }

    #[inline]
    pub fn bulk(bytes: impl Into<Bytes>) -> Self {
        Self::Bulk(bytes.into())
    }

    /// A length or a number of elements.
    pub fn count(count: usize) -> Self {
        Self::Int(count as i64)
    }

    /// 1 or 0, in both protocols.
    pub fn flag(flag: bool) -> Self {
        Self::Int(flag.into())
    }

    pub fn bulk_or_nil(bytes: Option<impl Into<Bytes>>) -> Self {
        bytes.map_or(Self::Nil, Self::bulk)
    }

    pub fn bulks(items: impl IntoIterator<Item = impl Into<Bytes>>) -> Self {
        Self::Array(items.into_iter().map(Self::bulk).collect())
    }

    /// A map from fixed field names.
    pub fn fields<'a>(fields: impl IntoIterator<Item = (&'a str, Reply)>) -> Self {
        Self::Map(fields.into_iter().map(|(name, value)| (Self::bulk(name), value)).collect())
    }

    /// The reply as a client of that protocol receives it, for renderers that want few cases.
    /// No [`Reply::Pairs`] is left, and in RESP2 no type that RESP3 added.
    pub fn seen_through(self, protocol: Protocol) -> Self {
        let each = |items: Vec<Self>| items.into_iter().map(|item| item.seen_through(protocol)).collect();
        let both = |(a, b): (Self, Self)| [a.seen_through(protocol), b.seen_through(protocol)];
        match (self, protocol) {
            (Self::Array(items), _) | (Self::Set(items) | Self::Push(items), Protocol::Resp2) => {
                Self::Array(each(items))
            }
            (Self::Several(items), _) => Self::Several(each(items)),
            (Self::Map(pairs) | Self::Pairs(pairs), Protocol::Resp2) => {
                Self::Array(pairs.into_iter().flat_map(both).collect())
            }
            (Self::Double(value), Protocol::Resp2) => Self::Bulk(number::format_double(value)),
            (Self::Bool(flag), Protocol::Resp2) => Self::flag(flag),
            (Self::BigNumber(text) | Self::Verbatim(text) | Self::Decimal(text), Protocol::Resp2) => {
                Self::Bulk(text)
            }
            (Self::NilArray, Protocol::Resp3) => Self::Nil,
            (Self::Set(items), Protocol::Resp3) => Self::Set(each(items)),
            (Self::Push(items), Protocol::Resp3) => Self::Push(each(items)),
            (Self::Map(pairs), Protocol::Resp3) => {
                Self::Map(pairs.into_iter().map(|pair| both(pair).into()).collect())
            }
            (Self::Pairs(pairs), Protocol::Resp3) => {
                Self::Array(pairs.into_iter().map(|pair| Self::Array(both(pair).into())).collect())
            }
            (same, _) => same,
        }
    }
}
