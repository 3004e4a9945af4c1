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
    /// Draws from a compact encoding. Distinct elements keep their order.
    pub fn among<T: Clone>(self, all: impl Iterator<Item = T>, env: &mut Env) -> Vec<T> {
        let all: Vec<T> = all.collect();
        env.meter.elements(all.len());
        match self {
            Self::Distinct(count) if count < all.len() => {
                let mut indexes = index::sample(env.rng, all.len(), count).into_vec();
                indexes.sort_unstable();
                indexes.into_iter().map(|index| all[index].clone()).collect()
            }
            Self::Repeating(count) if !all.is_empty() => {
                env.meter.elements(count);
                (0..count).map(|_| all[env.rng.random_range(0..all.len())].clone()).collect()
            }
            _ => all,
        }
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
