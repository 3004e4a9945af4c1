//! Counting the writes, so that a recovery can say exactly which of them it did not bring back.
//!
//! Writes are numbered along one line. A recovery goes back on that line, and later writes take the
//! numbers of those that were lost.

use crate::base::{Bytes, UnixMillis};
use crate::limits;

/// No more of a write than this is kept for showing.
const SHOWN_WORDS: usize = 24;
const SHOWN_BYTES: usize = 120;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Write {
    pub number: i64,
    pub db: usize,
    pub logged: Vec<Bytes>,
    /// The command that caused it, if that was not logged as it came.
    pub typed: Option<Vec<Bytes>>,
}

/// A place on the line of writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mark {
    writes: i64,
    /// How many recoveries had come before it.
    life: usize,
    /// When the file that bears it was made.
    pub at: UnixMillis,
}

#[derive(Clone, Default)]
pub struct History {
    /// The number of the latest write.
    pub count: i64,
    /// The latest of those that were made while someone could be watching.
    recent: imbl::Vector<Write>,
    /// How far back each recovery went.
    recoveries: imbl::Vector<i64>,
}

impl History {
    /// The place `before` writes ago.
    pub(super) fn mark(&self, before: i64, at: UnixMillis) -> Mark {
        Mark { writes: self.count - before, life: self.recoveries.len(), at }
    }

    /// The number of the last write that is both in memory and in a file with `more` past `mark`.
    pub fn shared_with(&self, mark: Mark, more: i64) -> i64 {
        self.recoveries
            .iter()
            .skip(mark.life)
            .fold((mark.writes + more).min(self.count), |shared, to| shared.min(*to))
    }

    /// The writes after that one which are still remembered, oldest first.
    pub fn after(&self, number: i64) -> impl DoubleEndedIterator<Item = &Write> {
        self.recent.iter().filter(move |write| write.number > number)
    }

    pub fn find(&self, number: i64) -> Option<&Write> {
        self.recent.binary_search_by_key(&number, |write| write.number).ok().map(|at| &self.recent[at])
    }

    /// Keeps the words of the write that has just been counted.
    pub(super) fn remember(&mut self, db: usize, args: &[Bytes]) {
        if self.recent.len() >= limits::REMEMBERED_WRITES {
            self.recent.pop_front();
        }
        self.recent.push_back(Write { number: self.count, db, logged: abridged(args), typed: None });
    }

    /// Puts the writes after that one down to `typed`, unless a command inside it has claimed them.
    pub(in crate::engine) fn attribute(&mut self, number: i64, typed: &[&[u8]]) {
        for at in (0..self.recent.len()).rev() {
            match &self.recent[at] {
                write if write.number <= number => break,
                Write { typed: None, .. } => self.recent[at].typed = Some(abridged(typed)),
                _ => {}
            }
        }
    }

    pub(super) fn go_back_to(&mut self, number: i64) {
        self.recent.truncate(self.recent.len() - self.after(number).count());
        self.recoveries.push_back(number);
        self.count = number;
    }
}

fn abridged(args: &[impl AsRef<[u8]>]) -> Vec<Bytes> {
    let shorten = |arg: &[u8]| match arg.len() {
        ..=SHOWN_BYTES => arg.into(),
        _ => [&arg[..SHOWN_BYTES], b"..."].concat().into(),
    };
    let rest = (args.len() > SHOWN_WORDS).then(|| "...".into());
    args.iter().take(SHOWN_WORDS).map(|arg| shorten(arg.as_ref())).chain(rest).collect()
}
