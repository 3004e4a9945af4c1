//! A cache in front of a modelled database, and three ways in which requests get past it.
//!
//! The database is a pool of connections. A query holds one for a fixed time. The others queue for
//! one, first come first served, and give up after a timeout.

pub mod avalanche;
pub mod breakdown;
pub mod penetration;

use std::cell::RefCell;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{Client, MILLI, Micros, SECOND, Setting, Slice, Traffic, Verdict, World};

const POOL: Setting =
    Setting::count("pool", 5, [1, 10_000]).about("the database's connections", "数据库的连接数");
const QUERY: Setting = Setting::time("query", 100 * MILLI, [MILLI, 10 * SECOND])
    .about("how long one query takes", "一次查询的耗时");
const TIMEOUT: Setting = Setting::time("timeout", SECOND, [0, 60 * SECOND])
    .about("how long a request queues for a connection", "请求排队等连接的超时时间");

struct Site<'a> {
    world: &'a World<'a>,
    /// When each of the database's connections is next free.
    pool: RefCell<BinaryHeap<Reverse<Micros>>>,
    traffic: RefCell<Traffic>,
}

impl<'a> Site<'a> {
    fn new(world: &'a World, span: Micros) -> Self {
        let pool = world.get(&POOL);
        let traffic = Traffic::new(span, pool as f64 / world.get(&QUERY) as f64).into();
        Self { world, pool: RefCell::new(vec![Reverse(0); pool as usize].into()), traffic }
    }

    fn client(&self) -> Client<'a> {
        Client::unnamed(self.world)
    }

    /// `count` instants in order, each somewhere in its own equal share of the time.
    fn arrivals(&self, count: u64, from: Micros, until: Micros) -> impl Iterator<Item = Micros> {
        let world = self.world;
        (0..count).map(move |number| from + (number * (until - from) + world.random(until - from)) / count)
    }

    /// Handles one request, and counts how long its user waited.
    async fn request(&self, handling: impl Future<Output = ()>) {
        let began = self.world.now();
        handling.await;
        let mut traffic = self.traffic.borrow_mut();
        let slice = traffic.at(began);
        slice.requests += 1;
        slice.longest_wait = slice.longest_wait.max(self.world.now() - began);
    }

    /// A request's first look in the cache. `true` for a hit.
    async fn look_up(&self, key: &str) -> bool {
        let began = self.world.now();
        let is_hit = self.client().succeeds(format!("GET {key}")).await;
        let mut traffic = self.traffic.borrow_mut();
        traffic.at(began).lookups += 1;
        traffic.at(began).hits += u64::from(is_hit);
        is_hit
    }

    /// Asks the database. `false` if no connection came free in time.
    async fn query(&self) -> bool {
        let (now, timeout) = (self.world.now(), self.world.get(&TIMEOUT));
        let end = self.pool.borrow_mut().peek_mut().filter(|free| free.0 <= now + timeout).map(|mut free| {
            free.0 = free.0.max(now) + self.world.get(&QUERY);
            free.0
        });
        self.traffic.borrow_mut().at(now).queries += 1;
        self.traffic.borrow_mut().at(now).timeouts += u64::from(end.is_none());
        self.world.sleep_until(end.unwrap_or(now + timeout)).await;
        end.is_some()
    }

    /// Files the counts. The run has failed if any request timed out, and `aside` is what else to know.
    fn verdict(&self, aside: Option<String>) -> Verdict {
        let (lang, traffic) = (self.world.lang, self.traffic.replace(Traffic::new(1, 0.0)));
        let Slice { requests, timeouts, .. } = Slice::total(&traffic.slices);
        self.world.record().traffic = Some(traffic);
        let says = match (timeouts, aside) {
            (0, None) => lang.sim_no_timeouts(requests),
            (0, Some(aside)) => lang.sim_no_timeouts_but(aside),
            (_, None) => lang.sim_timeouts(timeouts, requests),
            (_, Some(aside)) => lang.sim_timeouts_and(timeouts, aside),
        };
        Verdict { failed: timeouts > 0, says }
    }
}
