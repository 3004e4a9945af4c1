//! The account of one eviction. It is put together only while somebody listens, and by looking
//! alone, so the victim is the same either way.

use std::mem::discriminant;

use super::{Candidate, Policy, Rule, Scope, Score};
use crate::base::{Bytes, UnixMillis};
use crate::encoding::arena::Id;
use crate::engine::State;
use crate::limits;

#[derive(Clone, Debug)]
pub struct Eviction {
    pub at: UnixMillis,
    pub policy: Policy,
    pub maxmemory: usize,
    pub used_before: usize,
    pub used_after: usize,
    /// How many keys there were, and how many of them the policy could choose from.
    pub keys: usize,
    pub eligible: usize,
    /// The keys just drawn. A random policy has no sample, pool or score.
    pub sample: Vec<Candidate>,
    /// The pool as the victim was taken from it, the victim first.
    pub pool: Vec<Pooled>,
    pub db: usize,
    pub victim: Bytes,
    pub score: Option<Score>,
    /// `None` past [`limits::RANKED_KEYS`].
    pub exact: Option<Exact>,
}

#[derive(Clone, Debug)]
pub struct Pooled {
    pub candidate: Candidate,
    pub standing: Standing,
}

/// How far a score in the pool can be trusted. Redis does not ask.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    /// From the sample just drawn.
    New,
    /// From an earlier sample.
    Kept,
    /// The key has since been used, or given longer to live, or the policy has changed.
    Outdated,
    /// The key is gone, or may no longer be evicted. It is passed over when its turn comes.
    Gone,
}

/// What a look at every eligible key would have found. A random policy is held against exact LRU.
#[derive(Clone, Debug)]
pub struct Exact {
    /// The victim, if it is one of the best.
    pub best: Candidate,
    /// How many keys share that score, `best` included.
    pub tied: usize,
    /// The victim's score as it went, and how many keys deserved more to go.
    pub victim_score: Score,
    pub ahead: usize,
}

impl State {
    /// The account of evicting this key, which is still there. `chosen` is its entry from the pool.
    #[cold]
    pub(super) fn account_for(
        &self,
        (db, id): (usize, Id),
        chosen: Option<Candidate>,
        sample: Vec<Candidate>,
    ) -> Eviction {
        let (policy, used) = (self.config.policy, self.used_memory());
        let eligible = self.dbs.iter().map(|db| policy.eligible(db)).sum();
        let pool: Vec<_> =
            chosen.iter().flat_map(|first| [first].into_iter().chain(self.pool.iter())).collect();
        let pooled = |(place, candidate): (usize, &&Candidate)| {
            // Of two equal entries, the later arrival stands further back.
            let is_new = sample.contains(candidate) && !pool[place + 1..].contains(candidate);
            let standing = if is_new { Standing::New } else { self.standing(candidate) };
            Pooled { candidate: (*candidate).clone(), standing }
        };
        Eviction {
            at: self.now,
            policy,
            maxmemory: self.config.maxmemory,
            used_before: used,
            used_after: used,
            keys: self.key_count(),
            eligible,
            pool: pool.iter().enumerate().map(pooled).collect(),
            sample,
            db,
            victim: self.dbs[db].key(id).into(),
            score: chosen.map(|chosen| chosen.score),
            exact: if eligible <= limits::RANKED_KEYS { self.exact((db, id)) } else { None },
        }
    }

    /// How an entry from an earlier sample stands now.
    pub fn standing(&self, candidate: &Candidate) -> Standing {
        match self.still_eligible(candidate).and_then(|id| self.score(candidate.db, id)) {
            None => Standing::Gone,
            Some(now) if discriminant(&now) != discriminant(&candidate.score) => Standing::Outdated,
            Some(now) if now.urgency() < candidate.score.urgency() => Standing::Outdated,
            Some(_) => Standing::Kept,
        }
    }

    /// The policy's score, or the idle time where it has none.
    pub fn rating(&self, db: usize, id: Id) -> Option<Score> {
        match self.config.policy.rule {
            Rule::Random => Some(Score::IdleSeconds(self.dbs[db].access(id).idle_seconds(self.now))),
            _ => self.score(db, id),
        }
    }

    fn exact(&self, victim: (usize, Id)) -> Option<Exact> {
        let victim_score = self.rating(victim.0, victim.1)?;
        let (mut best, mut tied, mut ahead) = ((victim, victim_score), 0, 0);
        for (db, keys) in self.dbs.iter().enumerate() {
            let mut rank = |id| {
                let Some(score) = self.rating(db, id) else { return };
                ahead += usize::from(score.urgency() > victim_score.urgency());
                if score.urgency() > best.1.urgency() {
                    (best, tied) = (((db, id), score), 0);
                }
                tied += usize::from(score == best.1);
            };
            match self.config.policy.scope {
                Scope::Volatile => keys.deadlines().iter().for_each(|(_, deadline)| rank(deadline.object)),
                _ => keys.objects().iter().for_each(|(id, _)| rank(id)),
            }
        }
        let ((db, id), score) = best;
        Some(Exact {
            best: Candidate { db, key: self.dbs[db].key(id).into(), score },
            tied,
            victim_score,
            ahead,
        })
    }
}
