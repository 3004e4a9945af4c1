//! The best candidates for eviction that sampling has come across so far.

use crate::base::{Bytes, UnixMillis};

pub const POOL_SIZE: usize = 16;

/// How a key stood when it was sampled. It is not updated if the key is used afterwards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Score {
    IdleSeconds(u32),
    Frequency(u8),
    Deadline(UnixMillis),
}

impl Score {
    /// The higher, the sooner the key goes.
    pub fn urgency(self) -> u64 {
        match self {
            Self::IdleSeconds(seconds) => u64::from(seconds) * 1000,
            Self::Frequency(counter) => u64::from(u8::MAX - counter),
            Self::Deadline(at) => u64::MAX - at as u64,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Candidate {
    pub db: usize,
    pub key: Bytes,
    pub score: Score,
}

/// Sorted, with the next victim last. It lasts from one eviction to the next, so each eviction
/// profits from the samples of those before it. As in Redis, a key sampled twice is in it twice.
#[derive(Clone, Debug, Default)]
pub struct Pool {
    candidates: Vec<Candidate>,
}

impl Pool {
    /// The next victim first.
    pub fn iter(&self) -> impl Iterator<Item = &Candidate> {
        self.candidates.iter().rev()
    }

    /// Takes the key in if there is room, or if it beats the weakest. An earlier arrival wins a tie.
    pub(super) fn offer(&mut self, db: usize, key: &[u8], score: Score) {
        let place = self.candidates.partition_point(|other| other.score.urgency() < score.urgency());
        let candidate = || Candidate { db, key: key.into(), score };
        if self.candidates.len() < POOL_SIZE {
            self.candidates.insert(place, candidate());
        } else if place > 0 {
            self.candidates[0] = candidate();
            self.candidates[..place].rotate_left(1);
        }
    }

    pub(super) fn take_best(&mut self) -> Option<Candidate> {
        self.candidates.pop()
    }
}
