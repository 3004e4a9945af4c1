//! Making room under `maxmemory`.
//!
//! Exact LRU needs every key on a linked list: two more pointers a key, and a move on every read.
//! Redis looks at a few keys at random instead, keeps the best that it has seen in a small pool,
//! and evicts the best of the pool. The victim is seldom the very oldest key, but nearly always an
//! old one.

mod account;
mod policy;
mod pool;

pub use account::{Eviction, Exact, Pooled, Standing};
pub use policy::{Policy, Rule, Scope};
pub use pool::{Candidate, POOL_SIZE, Pool, Score};
use rand::RngExt;

use super::{Class, DATABASES, Db, Engine, Event, State, log};
use crate::base::Bytes;
use crate::encoding::arena::Id;

/// What the smallest key takes in the memory model, with its share of the dict.
pub(super) const LEAST_KEY_BYTES: usize = 48;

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
    /// The model leaves out what an empty server takes. So that `maxmemory 1` refuses writes as it
    /// does in Redis, a limit with no room for any key counts as passed.
    #[inline]
    pub(super) fn is_over_maxmemory(&self) -> bool {
        self.config.maxmemory != 0 && self.used_memory().max(LEAST_KEY_BYTES) > self.config.maxmemory
    }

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

    fn still_eligible(&self, candidate: &Candidate) -> Option<Id> {
        let (keys, any_key) = (&self.dbs[candidate.db], self.config.policy.scope == Scope::AllKeys);
        keys.peek(&candidate.key).filter(|id| any_key || keys.deadline(*id).is_some())
    }
}

impl Engine {
    /// As CONFIG SET maxmemory-samples, which being a command would evict first, with the old size.
    pub fn set_samples(&mut self, samples: usize) {
        self.state.config.maxmemory_samples = samples.max(1);
    }

    /// Evicts until memory is within the limit.
    #[inline]
    pub(super) fn make_room(&mut self) -> Result<(), Refusal> {
        while self.state.is_over_maxmemory() {
            // A replica leaves eviction to its master, which sends a DEL.
            if self.state.is_paused() || self.state.is_replica() {
                break;
            }
            self.evict_one(self.state.used_memory())?;
        }
        Ok(())
    }

    fn evict_one(&mut self, used: usize) -> Result<(), Refusal> {
        let (policy, maxmemory) = (self.state.config.policy, self.state.config.maxmemory);
        if self.state.dbs.iter().all(|db| policy.eligible(db) == 0) {
            return Err(Refusal { policy, maxmemory, used });
        }
        let mut sample = Vec::new();
        let (db, id, chosen) = if policy.rule == Rule::Random {
            self.pick_at_random()
        } else {
            self.pick_from_pool(&mut sample)
        };

        let account = self.trace.is_listening().then(|| self.state.account_for((db, id), chosen, sample));
        let victim = Bytes::new(self.state.dbs[db].key(id));
        self.remove(db, id);
        self.state.stats.evicted += 1;
        if let Some(account) = account {
            let used_after = self.state.used_memory();
            self.trace.note(|| Event::Evicted(Box::new(Eviction { used_after, ..account })));
        }
        self.key_changed(db, &victim, Class::Evicted, "evicted");
        self.news_of_eviction = self.deliveries.len();
        let is_lazy = self.state.config.lazy_free.eviction;
        self.propagate(db, || log::deletion(victim, is_lazy));
        self.seal_log();
        Ok(())
    }

    /// Each database with an eligible key has the same chance, however few keys it has.
    fn pick_at_random(&mut self) -> (usize, Id, Option<Candidate>) {
        let State { dbs, config, rng, .. } = &mut *self.state;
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
                if let Some(id) = self.state.still_eligible(&best) {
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
