//! The latest rounds of the periodic expiry.

use std::collections::VecDeque;
use std::rc::Rc;

use super::bounded::keep;
use crate::base::{Bytes, UnixMillis};

const KEPT_ROUNDS: usize = 40;

#[derive(Clone, Debug)]
pub struct Round {
    pub at: UnixMillis,
    pub db: usize,
    /// Its place in its cycle, from 1.
    pub number: usize,
    /// Each key checked, with its deadline.
    pub sample: Rc<[(Bytes, UnixMillis)]>,
    pub repeats: bool,
}

impl Round {
    pub fn expired(&self) -> usize {
        self.sample.iter().filter(|(_, deadline)| self.at > *deadline).count()
    }

    /// A whole cycle that found nothing.
    fn is_quiet(&self) -> bool {
        self.number == 1 && self.expired() == 0
    }
}

/// Most cycles find nothing, so of several such in a row only the last is kept.
#[derive(Clone, Debug, Default)]
pub struct Rounds(VecDeque<Round>);

impl Rounds {
    pub fn latest_first(&self) -> impl ExactSizeIterator<Item = &Round> {
        self.0.iter().rev()
    }

    pub(super) fn add(&mut self, round: Round) {
        if self.0.back().is_some_and(Round::is_quiet) {
            self.0.pop_back();
        }
        keep(&mut self.0, round, KEPT_ROUNDS);
    }
}
