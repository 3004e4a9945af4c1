//! Scenarios: a failure of a system built on Redis, and its repairs.
//!
//! Each version of a scenario is a few simulated clients, written as `async` blocks. They send real
//! commands to an engine of their own, in a `World` that keeps the time. What they did is kept as
//! a [`Record`], so stepping through a run only reads it.

mod cache;
mod client;
mod delay_queue;
mod event_loop;
mod lock;
mod pipeline;
mod rate_limit;
mod record;
mod reentry;
mod setting;
mod stale_write;
mod time;
mod world;

use self::client::Client;
pub use self::record::{Activity, Actor, Entry, Record, Slice, Tone, Traffic};
pub use self::setting::{SEED, Setting, Settings};
use self::time::{MILLI, SECOND};
pub use self::time::{Micros, spoken};
use self::world::{Cast, World};
pub use self::world::{Halt, Surroundings};
use crate::text::Phrase;

/// In the order in which `:sim` lists them.
pub const SCENARIOS: &[Scenario] = &[
    stale_write::SCENARIO,
    cache::penetration::SCENARIO,
    cache::breakdown::SCENARIO,
    cache::avalanche::SCENARIO,
    lock::CRASH,
    lock::STOLEN,
    lock::WATCHDOG,
    reentry::SCENARIO,
    delay_queue::SCENARIO,
    rate_limit::SCENARIO,
    pipeline::SCENARIO,
    event_loop::SOCKETS,
    event_loop::SLOW_COMMAND,
];

/// The steps into which a run with plots is cut.
const PLOT_STEPS: u64 = 30;

#[derive(Debug)]
pub struct Scenario {
    pub name: &'static str,
    pub summary: Phrase,
    /// What happens, and what counts as the failure.
    pub story: Phrase,
    /// The first is broken, and the second is the repair that is shown unless another is named.
    pub versions: &'static [Version],
    /// The first is the size of the run.
    pub settings: &'static [Setting],
    /// What the marks in its lanes mean.
    pub legend: &'static [(Activity, Phrase)],
    /// The rows of commands that matter more than the lanes, where there is no room for both.
    pub log_rows: usize,
}

#[derive(Debug)]
pub struct Version {
    pub name: &'static str,
    pub about: Phrase,
    play: fn(&World) -> Result<Verdict, Halt>,
}

/// What a run came to. It is measured: a repair fails too, under settings that defeat it.
#[derive(Debug)]
pub struct Verdict {
    pub failed: bool,
    pub says: String,
}

/// One version, played out.
#[derive(Debug)]
pub struct Side {
    pub version: &'static Version,
    pub record: Record,
    pub verdict: Verdict,
}

/// Versions of a scenario under the same settings, seed and traffic.
#[derive(Debug)]
pub struct Run {
    pub scenario: &'static Scenario,
    pub settings: Settings,
    pub sides: Vec<Side>,
    /// The instants to step through, in order. There is at least one.
    pub moments: Vec<Micros>,
    /// The length of the time axis.
    pub span: Micros,
}

/// A run is only ever the same as itself.
impl PartialEq for Run {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Eq for Run {}

impl Scenario {
    pub fn named(name: &str) -> Option<&'static Self> {
        SCENARIOS.iter().find(|scenario| scenario.name == name)
    }

    pub fn version(&self, name: &str) -> Option<&'static Version> {
        self.versions.iter().find(|version| version.name == name)
    }

    pub fn run(
        &'static self,
        versions: &[&'static Version],
        settings: Settings,
        surroundings: &Surroundings,
    ) -> Result<Run, Halt> {
        let play = |&version: &&'static Version| {
            let world = World::new(&settings, surroundings);
            let verdict = (version.play)(&world)?;
            Ok(Side { version, verdict, record: world.into_record() })
        };
        let sides = versions.iter().map(play).collect::<Result<Vec<_>, _>>()?;
        let records = || sides.iter().map(|side| &side.record);
        let (span, mut moments): (_, Vec<_>) = match records().find_map(|record| record.traffic.as_ref()) {
            Some(Traffic { span, .. }) => (*span, (1..=PLOT_STEPS).map(|n| span * n / PLOT_STEPS).collect()),
            None => (
                records().map(|record| record.end).max().unwrap_or(0).max(1),
                records().flat_map(|record| &record.entries).map(|entry| entry.at).collect(),
            ),
        };
        moments.sort_unstable();
        moments.dedup();
        if moments.is_empty() {
            moments.push(span);
        }
        Ok(Run { scenario: self, settings, sides, moments, span })
    }
}

impl Run {
    pub fn has_plots(&self) -> bool {
        self.sides.iter().any(|side| side.record.traffic.is_some())
    }
}

const fn phrase(en: &'static str, zh: &'static str) -> Phrase {
    Phrase { en, zh }
}
