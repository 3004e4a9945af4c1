//! The three ways to ask for part of a sorted set.

use std::ops::Range;

/// An end of a sorted set, or of an interval.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    Low,
    High,
}

impl End {
    /// What is left of `indexes` after passing `skip` of them from this end and keeping `take`.
    pub fn part(self, indexes: Range<usize>, skip: usize, take: usize) -> Range<usize> {
        let skip = skip.min(indexes.len());
        let take = take.min(indexes.len() - skip);
        let start = if self == Self::Low { indexes.start + skip } else { indexes.end - skip - take };
        start..start + take
    }
}

/// A cut in an order of `T`. It falls between values, so each member is on one side or the other:
/// `[b` as a minimum and `(b` as a maximum are both `Before(b)`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Edge<T> {
    Start,
    Before(T),
    After(T),
    Finish,
}

impl<T: PartialOrd> Edge<T> {
    /// The edge of an interval that has `value` at its `end`.
    pub fn at(value: T, end: End, inclusive: bool) -> Self {
        if inclusive == (end == End::Low) { Self::Before(value) } else { Self::After(value) }
    }

    /// Whether `value` is on the low side of the cut.
    pub fn is_above(&self, value: T) -> bool {
        match self {
            Self::Start => false,
            Self::Before(edge) => value < *edge,
            Self::After(edge) => value <= *edge,
            Self::Finish => true,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Interval<'a> {
    /// These must all exist.
    Indexes(Range<usize>),
    Scores(Edge<f64>, Edge<f64>),
    /// Meant for a set whose scores are all equal.
    Members(Edge<&'a [u8]>, Edge<&'a [u8]>),
}
