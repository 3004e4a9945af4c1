//! The one mechanism under every scenario: a clock, a Redis with one thread, and clients that sleep.
//!
//! A client is a future that only ever waits for an instant. [`Cast::play`] wakes whichever is due
//! first and moves the clock there, so a minute of waiting costs nothing and no run differs from
//! the last.

use std::cell::{Cell, RefCell, RefMut};
use std::collections::BTreeMap;
use std::future::poll_fn;
use std::ops::Range;
use std::pin::Pin;
use std::task::{Context, Poll, Waker};

use rand::{RngExt, SeedableRng};

use super::{Activity, MILLI, Micros, Record, SEED, Setting, Settings};
use crate::base::{Rng, UnixMillis};
use crate::engine::{Answer, ClientId, Engine};
use crate::host::Interrupt;
use crate::limits;
use crate::resp::Reply;
use crate::text::Lang;

/// What a run takes from the lab. It gets none of the lab's data.
pub struct Surroundings {
    pub now: UnixMillis,
    pub lang: Lang,
    pub interrupt: Interrupt,
}

/// Why a run did not reach its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    Interrupted,
    /// It needs more than [`limits::SIM_WAKES`].
    TooLong,
}

pub struct World<'a> {
    pub lang: Lang,
    /// From a client to Redis and back, give or take a tenth.
    pub round_trip: Cell<Micros>,
    settings: &'a Settings,
    interrupt: &'a Interrupt,
    /// The engine's time at instant 0.
    start: UnixMillis,
    now: Cell<Micros>,
    /// When the client that has just gone to sleep wants to wake.
    alarm: Cell<Micros>,
    engine: RefCell<Engine>,
    /// No client blocks or opens a transaction, so one connection can carry the commands of all.
    connection: ClientId,
    /// When Redis's one thread will have finished all that has reached it.
    busy_until: Cell<Micros>,
    /// Apart from the network's, so that every version meets the same traffic.
    chance: RefCell<Rng>,
    network: RefCell<Rng>,
    record: RefCell<Record>,
}

impl<'a> World<'a> {
    pub(super) fn new(settings: &'a Settings, surroundings: &'a Surroundings) -> Self {
        // On a whole second, Redis's periodic work falls at the same instants of every run.
        let (seed, start) = (settings.get(&SEED), surroundings.now / 1000 * 1000);
        let mut engine = Engine::new(seed, start);
        Self {
            lang: surroundings.lang,
            round_trip: MILLI.into(),
            settings,
            interrupt: &surroundings.interrupt,
            start,
            now: Cell::default(),
            alarm: Cell::default(),
            connection: engine.connect("sim"),
            engine: engine.into(),
            busy_until: Cell::default(),
            chance: Rng::seed_from_u64(seed).into(),
            network: Rng::seed_from_u64(!seed).into(),
            record: RefCell::default(),
        }
    }

    pub(super) fn into_record(self) -> Record {
        let mut record = Record { end: self.now(), ..self.record.into_inner() };
        record.entries.sort_by_key(|entry| entry.at);
        record
    }

    pub fn get(&self, setting: &Setting) -> u64 {
        self.settings.get(setting)
    }

    pub fn now(&self) -> Micros {
        self.now.get()
    }

    /// A number from 0 up to `end`, or 0 if there is none.
    pub fn random(&self, end: u64) -> u64 {
        self.chance.borrow_mut().random_range(0..end.max(1))
    }

    pub fn record(&self) -> RefMut<'_, Record> {
        self.record.borrow_mut()
    }

    /// Gives something a name on the timeline.
    pub fn actor(&self, name: impl Into<String>) -> usize {
        self.record().add_actor(name.into())
    }

    pub fn paint(&self, actor: usize, activity: Activity, during: Range<Micros>) {
        self.record().actors[actor].lane.push((activity, during));
    }

    pub async fn sleep(&self, time: Micros) {
        self.sleep_until(self.now() + time).await;
    }

    pub async fn sleep_until(&self, instant: Micros) {
        self.alarm.set(instant.max(self.now()));
        let mut has_slept = false;
        poll_fn(|_| if std::mem::replace(&mut has_slept, true) { Poll::Ready(()) } else { Poll::Pending })
            .await;
    }

    /// The time that one message takes between a client and Redis.
    pub(super) fn one_way(&self) -> Micros {
        self.round_trip.get() * self.network.borrow_mut().random_range(900..=1100) / 2000
    }

    pub fn used_memory(&self) -> usize {
        self.engine.borrow().state().used_memory()
    }

    /// A command that takes no time and is no part of the story: to set the scene, or to measure.
    pub fn backstage(&self, command: &str) -> Reply {
        self.execute(self.now(), command.split(' ')).0
    }

    /// Loads a library of Lua functions, backstage.
    pub fn load_functions(&self, code: &str) {
        self.execute(self.now(), ["FUNCTION", "LOAD", code].into_iter());
    }

    /// Runs a command that has just reached Redis, after all that came before it. Its modelled
    /// duration keeps the thread from the next.
    pub(super) fn serve(&self, command: &str) -> (Reply, Range<Micros>) {
        let (reply, duration) = self.execute(self.busy_until.get().max(self.now()), command.split(' '));
        self.record().commands += 1;
        (reply, self.occupy(duration))
    }

    /// Takes Redis's thread for this long, as soon as it is free.
    pub fn occupy(&self, duration: Micros) -> Range<Micros> {
        let start = self.busy_until.get().max(self.now());
        self.busy_until.set(start + duration);
        start..start + duration
    }

    fn execute<'w>(&self, at: Micros, words: impl Iterator<Item = &'w str>) -> (Reply, Micros) {
        let mut engine = self.engine.borrow_mut();
        let instant = self.start + (at / MILLI) as UnixMillis;
        if instant > engine.now() {
            engine.advance_to(instant);
        }
        let before = engine.work();
        match engine.execute(self.connection, &words.map(str::as_bytes).collect::<Vec<_>>()) {
            Answer::Reply(reply) => {
                debug_assert!(!matches!(reply, Reply::Error(_)), "{reply:?}");
                (reply, engine.work().since(before).modelled_micros())
            }
            Answer::Blocked => unreachable!("no scenario sends a blocking command"),
        }
    }
}

type Part<'a> = Pin<Box<dyn Future<Output = ()> + 'a>>;

/// The clients of a run, each asleep until its next move.
pub struct Cast<'a> {
    world: &'a World<'a>,
    /// By when each wakes, and then by who fell asleep first.
    sleepers: BTreeMap<(Micros, u64), Part<'a>>,
    sleeps: u64,
}

impl<'a> Cast<'a> {
    pub fn new(world: &'a World) -> Self {
        Self { world, sleepers: BTreeMap::new(), sleeps: 0 }
    }

    /// Adds a client that starts at that instant.
    pub fn enter(&mut self, at: Micros, part: impl Future<Output = ()> + 'a) {
        self.wake_at(at, Box::pin(part));
    }

    fn wake_at(&mut self, at: Micros, part: Part<'a>) {
        self.sleeps += 1;
        self.sleepers.insert((at, self.sleeps), part);
    }

    /// Runs until every client has finished.
    pub fn play(mut self) -> Result<(), Halt> {
        let mut context = Context::from_waker(Waker::noop());
        while let Some(((at, _), mut part)) = self.sleepers.pop_first() {
            if self.world.interrupt.is_raised() {
                return Err(Halt::Interrupted);
            }
            if self.sleeps > limits::SIM_WAKES {
                return Err(Halt::TooLong);
            }
            self.world.now.set(at);
            if part.as_mut().poll(&mut context).is_pending() {
                self.wake_at(self.world.alarm.get(), part);
            }
        }
        Ok(())
    }
}
