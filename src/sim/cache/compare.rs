//! One workload under every policy, each on an engine of its own that holds the same number of keys.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use super::ideal::Ideal;
use super::scratch::{START, Scratch};
use super::{CacheAside, Tally, Timeline, Workload};
use crate::engine::Config;
use crate::engine::eviction::Policy;

const LOOK_EVERY: Duration = Duration::from_millis(40);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Contender {
    Redis(Policy),
    ExactLru,
    Optimum,
}

impl Contender {
    pub fn all() -> impl Iterator<Item = Self> {
        [Self::Optimum, Self::ExactLru].into_iter().chain(Policy::ALL.map(Self::Redis))
    }

    /// As JSON names it.
    pub fn id(self) -> &'static str {
        match self {
            Self::Redis(policy) => policy.name,
            Self::ExactLru => "exact-lru",
            Self::Optimum => "optimum",
        }
    }
}

#[derive(Clone, Debug)]
pub struct Placing {
    pub contender: Contender,
    pub timeline: Timeline,
}

#[derive(Clone, Debug)]
pub struct Comparison {
    pub workload: &'static str,
    pub requests: usize,
    /// How many different keys are asked for.
    pub keys: usize,
    pub room: usize,
    pub rate: usize,
    pub has_ttls: bool,
    pub samples: usize,
    pub seed: u64,
    /// Those that have finished, the best first.
    pub placings: Vec<Placing>,
    /// From 0 to 1.
    pub progress: f64,
}

/// What the threads share.
struct Race<'a> {
    workload: &'a Workload,
    seed: u64,
    /// `maxmemory-samples`, `lfu-log-factor` and `lfu-decay-time`.
    tuning: (usize, u32, u32),
    started: AtomicUsize,
    served: AtomicUsize,
    is_called_off: AtomicBool,
}

impl Comparison {
    /// With no `policies`, all ten run. Takes the sample size and LFU's settings from `config`.
    /// `goes_on` is asked now and then, and the answer is `None` if it says no.
    pub fn run(
        workload: Workload,
        policies: &[Policy],
        config: &Config,
        seed: u64,
        mut goes_on: impl FnMut(&Self) -> bool,
    ) -> Option<Self> {
        let workload = &workload.numbered();
        let mut is_asked = vec![false; workload.keys];
        workload.requests.iter().for_each(|key| is_asked[*key as usize] = true);
        let mut comparison = Self {
            workload: workload.name(),
            requests: workload.requests.len(),
            keys: is_asked.into_iter().filter(|is_asked| *is_asked).count(),
            room: workload.room,
            rate: workload.rate,
            has_ttls: workload.has_ttls(),
            samples: config.maxmemory_samples,
            seed,
            placings: Vec::new(),
            progress: 0.0,
        };
        let tuning = (config.maxmemory_samples, config.lfu_log_factor, config.lfu_decay_time);
        let race = &Race {
            workload,
            seed,
            tuning,
            started: 0.into(),
            served: 0.into(),
            is_called_off: false.into(),
        };
        let is_entered = |contender: &Contender| match contender {
            Contender::Redis(policy) => policies.is_empty() || policies.contains(policy),
            _ => true,
        };
        let entered = &Contender::all().filter(is_entered).collect::<Vec<_>>();
        let contenders = entered.len();
        thread::scope(|scope| {
            let (finish, finished) = mpsc::channel();
            let threads = thread::available_parallelism().map_or(1, usize::from).min(contenders);
            for finish in std::iter::repeat_n(finish, threads) {
                scope.spawn(move || {
                    let next = || entered.get(race.started.fetch_add(1, Ordering::Relaxed)).copied();
                    while let Some(placing) = next().and_then(|contender| race.run(contender)) {
                        drop(finish.send(placing));
                    }
                });
            }
            loop {
                match finished.recv_timeout(LOOK_EVERY) {
                    Ok(placing) => comparison.place(placing),
                    Err(RecvTimeoutError::Timeout) => {}
                    Err(RecvTimeoutError::Disconnected) => break,
                }
                let served = race.served.load(Ordering::Relaxed);
                comparison.progress = served as f64 / (contenders * comparison.requests + 1) as f64;
                if !goes_on(&comparison) {
                    race.is_called_off.store(true, Ordering::Relaxed);
                }
            }
        });
        (comparison.placings.len() == contenders).then_some(Self { progress: 1.0, ..comparison })
    }

    /// Ties keep the order of [`Contender::all`], whichever thread finished first.
    fn place(&mut self, placing: Placing) {
        self.placings.push(placing);
        self.placings.sort_by_key(|placing| {
            let usual = Contender::all().position(|contender| contender == placing.contender);
            (std::cmp::Reverse(placing.timeline.tally.hits), usual)
        });
    }

    pub fn json(&self) -> serde_json::Value {
        let result = |placing: &Placing| placing.timeline.tally.json(placing.contender.id());
        serde_json::json!({
            "workload": self.workload, "requests": self.requests, "keys": self.keys, "room": self.room,
            "rate": self.rate, "samples": self.samples, "seed": self.seed,
            "results": self.placings.iter().map(result).collect::<Vec<_>>(),
        })
    }
}

impl Race<'_> {
    fn run(&self, contender: Contender) -> Option<Placing> {
        let workload = self.workload;
        let ideally = |mut ideal: Ideal| {
            self.plot(|interval| {
                interval.for_each(|at| ideal.request(at));
                ideal.tally
            })
        };
        let timeline = match contender {
            Contender::ExactLru => ideally(Ideal::exact_lru(workload)),
            Contender::Optimum => ideally(Ideal::clairvoyant(workload)),
            Contender::Redis(policy) => self.replay(policy),
        };
        timeline.map(|timeline| Placing { contender, timeline })
    }

    fn replay(&self, policy: Policy) -> Option<Timeline> {
        let (workload, (samples, log_factor, decay_time)) = (self.workload, self.tuning);
        let mut scratch = Scratch::under(policy, samples, self.seed);
        scratch.configure("lfu-log-factor", &log_factor.to_string());
        scratch.configure("lfu-decay-time", &decay_time.to_string());
        let (mut client, mut tally) = (CacheAside::default(), Tally::default());
        self.plot(|interval| {
            for at in interval.clone() {
                scratch.reach(START + workload.instant(at));
                tally.count(&client.request(workload, at, |args| scratch.send_within(workload.room, args)));
            }
            // The eviction for the last write comes with the next command.
            if interval.end == workload.requests.len() {
                scratch.send_within(workload.room, &[b"PING"]);
            }
            let stats = &scratch.engine.state().stats;
            Tally { evicted: stats.evicted, expired: stats.expired, ..tally }
        })
    }

    fn plot(&self, mut serve: impl FnMut(std::ops::Range<usize>) -> Tally) -> Option<Timeline> {
        let mut timeline = Timeline::new(self.workload.requests.len());
        for interval in timeline.intervals() {
            if self.is_called_off.load(Ordering::Relaxed) {
                return None;
            }
            self.served.fetch_add(interval.len(), Ordering::Relaxed);
            timeline.note(serve(interval), 0);
        }
        Some(timeline)
    }
}
