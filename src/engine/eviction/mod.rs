//! Making room under `maxmemory`.
//!
//! Exact LRU needs every key on a linked list: two more pointers a key, and a move on every read.
//! Redis looks at a few keys at random instead, keeps the best that it has seen in a small pool,
//! and evicts the best of the pool. The victim is seldom the very oldest key, but nearly always an
//! old one.

mod policy;
mod pool;

pub use policy::{Policy, Rule, Scope};
pub use pool::{Candidate, POOL_SIZE, Pool, Score};
use rand::RngExt;

use super::{Class, DATABASES, Db, Engine, Event, State};
use crate::base::{Bytes, UnixMillis};
use crate::encoding::arena::Id;

/// The story of one eviction.
#[derive(Clone, Debug)]
pub struct Eviction {
    pub at: UnixMillis,
    pub policy: Policy,
    pub maxmemory: usize,
    pub used_before: usize,
    pub used_after: usize,
    /// How many keys the policy could choose from.
    pub eligible: usize,
    /// The keys just drawn. A random policy has no sample, pool or score.
    pub sample: Vec<Candidate>,
    /// The pool as the victim was taken from it, the victim first.
    pub pool: Vec<Candidate>,
    pub db: usize,
    pub victim: Bytes,
    pub score: Option<Score>,
}

/// Memory is over the limit, and the policy has nothing to evict.
#[derive(Clone, Copy, Debug)]
pub struct Refusal {
    pub policy: Policy,
    pub maxmemory: usize,
    pub used: usize,
}

impl Policy {
    /// How many keys of a database may be evicted.
    pub fn eligible(self, db: &Db) -> usize {
        match self.scope {
            Scope::Nothing => 0,
            Scope::Volatile => db.deadlines().len(),
            Scope::AllKeys => db.len(),
        }
    }
}

impl State {
    /// How the current policy rates a key. A random policy does not.
    pub fn score(&self, db: usize, id: Id) -> Option<Score> {
        let keys = &self.dbs[db];
        match self.config.policy.rule {
            Rule::Lru | Rule::Lrm => Some(Score::IdleSeconds(keys.access(id).idle_seconds(self.now))),
            Rule::Lfu => Some(Score::Frequency(keys.access(id).frequency(&self.config, self.now))),
            Rule::Ttl => keys.deadline(id).map(Score::Deadline),
            Rule::Random => None,
        }
    }
}

impl Engine {
    /// Evicts until memory is within the limit.
    #[inline]
    pub(super) fn make_room(&mut self) -> Result<(), Refusal> {
        while self.state.config.maxmemory != 0 {
            let (used, maxmemory) = (self.state.used_memory(), self.state.config.maxmemory);
            if used <= maxmemory {
                break;
            }
            if self.state.is_paused() {
                break;
            }
            self.evict_one(used)?;
        }
        Ok(())
    }

    fn evict_one(&mut self, used_before: usize) -> Result<(), Refusal> {
        let (policy, maxmemory) = (self.state.config.policy, self.state.config.maxmemory);
        let eligible = self.state.dbs.iter().map(|db| policy.eligible(db)).sum();
        if eligible == 0 {
            return Err(Refusal { policy, maxmemory, used: used_before });
        }
        let mut sample = Vec::new();
        let (db, id, chosen) = if policy.rule == Rule::Random {
            self.pick_at_random()
        } else {
            self.pick_from_pool(&mut sample)
        };

        let victim = Bytes::new(self.state.dbs[db].key(id));
        self.remove(db, id);
        self.state.stats.evicted += 1;
        self.trace.note(|| {
            let state = &self.state;
            Event::Evicted(Box::new(Eviction {
                at: state.now,
                policy,
                maxmemory,
                used_before,
                used_after: state.used_memory(),
                eligible,
                sample,
                pool: chosen
                    .iter()
                    .flat_map(|chosen| [chosen].into_iter().chain(state.pool.iter()))
                    .cloned()
                    .collect(),
                db,
                victim: victim.clone(),
                score: chosen.map(|chosen| chosen.score),
            }))
        });
        self.key_changed(db, &victim, Class::Evicted, "evicted");
        self.propagate(db, || vec!["DEL".into(), victim]);
        self.seal_log();
        Ok(())
    }

    /// Each database with an eligible key has the same chance, however few keys it has.
    fn pick_at_random(&mut self) -> (usize, Id, Option<Candidate>) {
        let State { dbs, config, rng, .. } = &mut self.state;
        let choices = || (0..DATABASES).filter(|db| config.policy.eligible(&dbs[*db]) > 0);
        let db = choices().nth(rng.random_range(0..choices().count())).expect("the choice is in range");
        let id = match config.policy.scope {
            Scope::Volatile => dbs[db].deadlines().random(rng).map(|entry| dbs[db].deadlines()[entry].object),
            _ => dbs[db].objects().random(rng),
        };
        (db, id.expect("the database has an eligible key"), None)
    }

    fn pick_from_pool(&mut self, sample: &mut Vec<Candidate>) -> (usize, Id, Option<Candidate>) {
        loop {
            for db in 0..DATABASES {
                if self.state.config.policy.eligible(&self.state.dbs[db]) > 0 {
                    self.sample_into_pool(db, sample);
                }
            }
            // A candidate from an earlier round may have been deleted since, or lost its TTL.
            while let Some(best) = self.state.pool.take_best() {
                let (keys, any_key) =
                    (&self.state.dbs[best.db], self.state.config.policy.scope == Scope::AllKeys);
                if let Some(id) = keys.peek(&best.key).filter(|id| any_key || keys.deadline(*id).is_some()) {
                    return (best.db, id, Some(best));
                }
            }
        }
    }

    fn sample_into_pool(&mut self, db: usize, sample: &mut Vec<Candidate>) {
        let state = &mut self.state;
        let (keys, count) = (&state.dbs[db], state.config.maxmemory_samples);
        let mut drawn = Vec::with_capacity(count);
        match state.config.policy.scope {
            Scope::Volatile => keys
                .deadlines()
                .sample(count, &mut state.rng, |entry| drawn.push(keys.deadlines()[entry].object)),
            _ => keys.objects().sample(count, &mut state.rng, |id| drawn.push(id)),
        }
        for id in drawn {
            let Some(score) = state.score(db, id) else { continue };
            state.pool.offer(db, keys.key(id), score);
            if self.trace.is_listening() {
                sample.push(Candidate { db, key: keys.key(id).into(), score });
            }
        }
    }
}
