//! Picking elements at random, for SRANDMEMBER, HRANDFIELD, ZRANDMEMBER and SPOP.

use std::collections::BTreeSet;

use rand::RngExt;
use rand::seq::index;

use super::Env;
use crate::encoding::arena::Id;
use crate::encoding::dict::Dict;

/// Drawing until enough different entries have come up is quick only while they are few.
/// From one entry in this many, the whole table is walked instead.
const WALK_FROM_SHARE: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Draw {
    /// This many different elements, or all if there are fewer.
    Distinct(usize),
    /// Exactly this many, each drawn afresh.
    Repeating(usize),
}

impl Draw {
    /// Draws places in a sequence of `len`. Distinct ones ascend.
    pub fn indexes(self, len: usize, env: &mut Env) -> Vec<usize> {
        let indexes: Vec<usize> = match self {
            Self::Distinct(count) if count < len => {
                let mut indexes = index::sample(env.rng, len, count).into_vec();
                indexes.sort_unstable();
                indexes
            }
            Self::Repeating(count) if len > 0 => (0..count).map(|_| env.rng.random_range(0..len)).collect(),
            _ => (0..len).collect(),
        };
        env.meter.elements(indexes.len());
        indexes
    }

    /// Draws from an encoding that has to be walked. Distinct elements keep their order.
    pub fn among<T: Clone>(self, all: impl Iterator<Item = T>, env: &mut Env) -> Vec<T> {
        let all: Vec<T> = all.collect();
        env.meter.elements(all.len());
        self.indexes(all.len(), env).into_iter().map(|index| all[index].clone()).collect()
    }

    pub fn in_dict<T: Clone + Default>(self, dict: &Dict<T>, env: &mut Env) -> Vec<Id> {
        let (Self::Distinct(count) | Self::Repeating(count)) = self;
        if count.saturating_mul(WALK_FROM_SHARE) > dict.len() {
            return self.among(dict.iter().map(|(id, _)| id), env);
        }
        env.meter.elements(count);
        let mut seen = BTreeSet::new();
        let draws = std::iter::from_fn(|| dict.random(env.rng));
        draws.filter(|id| matches!(self, Self::Repeating(_)) || seen.insert(*id)).take(count).collect()
    }
}
