//! Reading the two ends of a range: `0 -1`, `(5 +inf` or `[a (c`.

use crate::base::number;
use crate::engine::commands::index_range;
use crate::engine::{Error, int};
use crate::value::zset::{Edge, End, Interval};

const NOT_A_SCORE: Error = Error::fixed("ERR min or max is not a float");
const NOT_A_MEMBER: Error = Error::fixed("ERR min or max not valid string range item");

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum By {
    Index,
    Score,
    Member,
}

/// A range as it was typed. Indexes mean nothing until the size of the set is known.
pub enum Bounds<'a> {
    Indexes(i64, i64),
    Values(Interval<'a>),
}

impl<'a> Bounds<'a> {
    pub fn parse(by: By, min: &'a [u8], max: &'a [u8]) -> Result<Self, Error> {
        Ok(match by {
            By::Index => Self::Indexes(int(min)?, int(max)?),
            By::Score => Self::Values(Interval::Scores(score(min, End::Low)?, score(max, End::High)?)),
            By::Member => Self::Values(Interval::Members(member(min, End::Low)?, member(max, End::High)?)),
        })
    }

    /// The interval in a set of `len` members, where index 0 is at the end `from`.
    pub fn within(self, len: usize, from: End) -> Interval<'a> {
        match self {
            Self::Indexes(start, stop) => {
                let steps = index_range(start, stop, len);
                Interval::Indexes(from.part(0..len, steps.start, steps.len()))
            }
            Self::Values(interval) => interval,
        }
    }
}

fn score(text: &[u8], end: End) -> Result<Edge<f64>, Error> {
    let exclusive = text.strip_prefix(b"(");
    let score = number::parse_double_loosely(exclusive.unwrap_or(text)).ok_or(NOT_A_SCORE)?;
    Ok(Edge::at(score, end, exclusive.is_none()))
}

fn member(text: &[u8], end: End) -> Result<Edge<&[u8]>, Error> {
    match text {
        b"-" => Ok(Edge::Start),
        b"+" => Ok(Edge::Finish),
        [bracket @ (b'[' | b'('), member @ ..] => Ok(Edge::at(member, end, *bracket == b'[')),
        _ => Err(NOT_A_MEMBER),
    }
}
