//! All that a snapshot must hold for the engine to go on from it exactly as before.

use std::sync::Arc;

use rand::{RngExt, SeedableRng};

use super::blocking::Waiters;
use super::client::Clients;
use super::cluster::Cluster;
use super::disk::Disk;
use super::eviction::Pool;
use super::network::Place;
use super::observers::{Monitors, SlowLog};
use super::pause::Pause;
use super::pubsub::Subscribers;
use super::replication::Replication;
use super::script::Scripts;
use super::tracking::Trackers;
use super::{Audience, Config, Db, Stats};
use crate::base::{Rng, UnixMillis};

pub const DATABASES: usize = 16;

#[derive(Clone)]
pub struct State {
    /// The one clock. It stands still while a command runs.
    pub now: UnixMillis,
    pub started: UnixMillis,
    pub dbs: Vec<Db>,
    pub config: Config,
    pub clients: Clients,
    pub waiters: Waiters,
    pub watchers: [Audience; DATABASES],
    pub subscribers: Subscribers,
    pub trackers: Trackers,
    pub monitors: Monitors,
    pub pause: Pause,
    pub slow_log: SlowLog,
    pub stats: Stats,
    pub pool: Pool,
    pub scripts: Scripts,
    pub place: Place,
    pub replication: Replication,
    pub cluster: Option<Arc<Cluster>>,
    pub disk: Disk,
    pub(super) rng: Rng,
    pub(super) hash_seed: u64,
}

impl State {
    pub fn new(seed: u64, now: UnixMillis) -> Self {
        let mut rng = Rng::seed_from_u64(seed);
        let hash_seed = rng.random();
        Self {
            now,
            started: now,
            dbs: vec![Db::new(hash_seed); DATABASES],
            config: Config::default(),
            clients: Clients::default(),
            waiters: Waiters::default(),
            watchers: Default::default(),
            subscribers: Subscribers::default(),
            trackers: Trackers::default(),
            monitors: Monitors::default(),
            pause: Pause::default(),
            slow_log: SlowLog::default(),
            stats: Stats::default(),
            pool: Pool::default(),
            scripts: Scripts::default(),
            place: Place::default(),
            replication: Replication::default(),
            cluster: None,
            disk: Disk::new(now),
            rng,
            hash_seed,
        }
    }

    /// An upper estimate of the memory that this snapshot does not share with a later one.
    pub fn bytes_apart_from(&self, later: Option<&Self>) -> usize {
        let apart = |later: &Self| {
            self.dbs.iter().zip(&later.dbs).map(|(db, it)| db.bytes_apart_from(it)).sum::<usize>()
        };
        later.map_or_else(|| self.used_memory(), |later| self.file_bytes_apart_from(later) + apart(later))
    }

    /// The modelled memory of all the data: what `maxmemory` is compared with.
    #[inline]
    pub fn used_memory(&self) -> usize {
        self.dbs.iter().map(Db::memory).sum()
    }
}
