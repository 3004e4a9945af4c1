//! Unions, intersections and differences of sorted sets. The results are in no order.
//!
//! Redis takes the smallest set first. That spares an intersection work, and it also fixes the
//! order in which scores are added, which shows in the last digit of a sum.

use std::collections::HashMap;

use foldhash::fast::FixedState;

use super::Entry;
use crate::base::{Bytes, Interrupted};
use crate::value::{Env, ValueRef};

/// How the scores of a member that is in several sets become one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aggregate {
    Sum,
    Min,
    Max,
    /// Adds up the weights of the sets, whatever the scores.
    Count,
}

impl Aggregate {
    fn weigh(self, score: f64, weight: f64) -> f64 {
        if self == Self::Count { weight } else { score * weight }
    }

    fn merge(self, total: f64, next: f64) -> f64 {
        match self {
            Self::Sum | Self::Count => zero_if_nan(total + next),
            Self::Min if next < total => next,
            Self::Max if next > total => next,
            Self::Min | Self::Max => total,
        }
    }
}

/// Infinity times 0, and the sum of both infinities, count as 0.
fn zero_if_nan(score: f64) -> f64 {
    if score.is_nan() { 0.0 } else { score }
}

/// A sorted set, a plain set whose members all score 1, or a missing key.
pub struct Operand<'a> {
    pub value: Option<ValueRef<'a>>,
    pub weight: f64,
}

impl Operand<'_> {
    fn len(&self) -> usize {
        self.value.map_or(0, ValueRef::size)
    }

    fn entries(&self) -> Box<dyn Iterator<Item = Entry> + '_> {
        match self.value {
            Some(ValueRef::ZSet(zset)) => Box::new(zset.iter()),
            Some(ValueRef::Set(set)) => Box::new(set.iter().map(|member| (member.into(), 1.0))),
            _ => Box::new(std::iter::empty()),
        }
    }

    fn score(&self, member: &[u8], env: &Env) -> Result<Option<f64>, Interrupted> {
        env.meter.poll(1)?;
        Ok(match self.value {
            Some(ValueRef::ZSet(zset)) => zset.peek(member),
            Some(ValueRef::Set(set)) => set.contains(member, env).then_some(1.0),
            _ => None,
        })
    }
}

type Scores = HashMap<Bytes, f64, FixedState>;

pub fn union(mut operands: Vec<Operand>, aggregate: Aggregate, env: &Env) -> Result<Vec<Entry>, Interrupted> {
    operands.sort_by_key(Operand::len);
    let mut totals = Scores::default();
    totals.reserve(operands.last().map_or(0, Operand::len));
    for operand in &operands {
        for (member, score) in operand.entries() {
            env.meter.poll(1)?;
            let score = zero_if_nan(aggregate.weigh(score, operand.weight));
            totals.entry(member).and_modify(|total| *total = aggregate.merge(*total, score)).or_insert(score);
        }
    }
    Ok(totals.into_iter().collect())
}

/// Stops once it has `limit` members.
pub fn intersection(
    mut operands: Vec<Operand>,
    aggregate: Aggregate,
    limit: usize,
    env: &Env,
) -> Result<Vec<Entry>, Interrupted> {
    operands.sort_by_key(Operand::len);
    let mut common = Vec::new();
    let Some((smallest, others)) = operands.split_first() else { return Ok(common) };
    'members: for (member, score) in smallest.entries() {
        env.meter.poll(1)?;
        let mut total = zero_if_nan(aggregate.weigh(score, smallest.weight));
        for other in others {
            let Some(score) = other.score(&member, env)? else { continue 'members };
            total = aggregate.merge(total, aggregate.weigh(score, other.weight));
        }
        common.push((member, total));
        if common.len() == limit {
            break;
        }
    }
    Ok(common)
}

/// The members of the first set that are in none of the others.
pub fn difference(operands: Vec<Operand>, env: &Env) -> Result<Vec<Entry>, Interrupted> {
    let Some((first, others)) = operands.split_first() else { return Ok(Vec::new()) };
    env.meter.poll(first.len())?;
    let mut left: Scores = first.entries().collect();
    for other in others {
        // Walk whichever of the two is smaller.
        env.meter.poll(other.len().min(left.len()))?;
        if other.len() < left.len() {
            other.entries().for_each(|(member, _)| _ = left.remove(&member));
        } else {
            let mut kept = Scores::default();
            for (member, score) in left {
                if other.score(&member, env)?.is_none() {
                    kept.insert(member, score);
                }
            }
            left = kept;
        }
    }
    Ok(left.into_iter().collect())
}
