//! Moving the clock, and all that happens because it moves: ticks and timeouts.

use super::{Db, Engine};
use crate::base::UnixMillis;

/// Buckets that a tick moves for each dict: about the millisecond that Redis spends on it.
const REHASH_STEPS_PER_TICK: usize = 10_000;
/// Up to this many ticks are all run. A longer skip takes a short cut.
const TICKS_RUN_IN_FULL: i64 = 1000;

impl Engine {
    /// Moves the clock forward to `target`, doing on the way what Redis would have done.
    pub fn advance_to(&mut self, target: UnixMillis) {
        while let Some((deadline, client)) =
            self.state.waiters.next_deadline().filter(|(at, _)| *at <= target)
        {
            self.run_until(deadline);
            if self.state.pause.held.contains(&client) {
                self.resume();
            } else {
                self.sound_alarm(client);
            }
        }
        self.run_until(target);
        self.close_idle_clients();
        self.do_deferred();
    }

    /// When something will next happen by itself, if anything will.
    pub fn next_wake(&self) -> Option<UnixMillis> {
        let tick = self.has_housekeeping().then(|| self.first_tick_after(self.state.now));
        let timeout = self.state.waiters.next_deadline().map(|(deadline, _)| deadline);
        tick.into_iter().chain(timeout).chain(self.next_idle_deadline()).chain(self.next_disk_wake()).min()
    }

    /// Runs the ticks, and stops wherever the disk has something to do.
    fn run_until(&mut self, target: UnixMillis) {
        let mut is_held_up = false;
        loop {
            let stop = self.next_disk_event().filter(|at| *at <= target && !is_held_up);
            self.run_ticks(stop.unwrap_or(target));
            _ = self.write_aof();
            match stop {
                Some(_) => is_held_up = !self.tend_disk(),
                None if is_held_up || self.next_disk_event().is_none_or(|at| at > target) => return,
                None => {}
            }
        }
    }

    fn run_ticks(&mut self, target: UnixMillis) {
        // Nothing may expire during a pause.
        self.state.now = self.state.now.max(self.state.pause.writes_until.min(target));
        let mut tick = self.first_tick_after(self.state.now);
        if tick <= target && self.runs_expiry_cycle() {
            // A key that expired more than a lap of the cycle before the target is gone by then,
            // wherever the cursor stood. So only the last lap has to be run tick by tick.
            let last_ticks = TICKS_RUN_IN_FULL.max(self.ticks_per_lap());
            let resume = self.first_tick_after(target.saturating_sub(last_ticks * self.tick_millis()));
            if resume > tick {
                self.sweep(tick, resume);
                tick = resume;
            }
        }
        while tick <= target && self.has_housekeeping() {
            self.state.now = tick;
            self.tick();
            tick += self.tick_millis();
        }
        self.state.now = self.state.now.max(target);
    }

    fn tick(&mut self) {
        if self.runs_expiry_cycle() {
            self.expiry_cycle();
            self.field_expiry_cycle();
        }
        // Moving entries would make a background job cost a copy of every page.
        if self.state.disk.job.is_none() {
            self.state.dbs.iter_mut().for_each(|db| db.tidy(REHASH_STEPS_PER_TICK));
        }
        self.serve_ready_keys();
        _ = self.write_aof();
    }

    fn runs_expiry_cycle(&self) -> bool {
        let config = &self.state.config;
        config.active_expire && !config.ticks_paused && !config.ignores_deadlines && !self.state.is_replica()
    }

    fn has_housekeeping(&self) -> bool {
        let expiring = self.runs_expiry_cycle();
        let has_deadlines = |db: &Db| !db.deadlines().is_empty() || !db.field_deadlines().is_empty();
        let tidying = self.state.disk.job.is_none() && !self.state.config.ticks_paused;
        self.state.dbs.iter().any(|db| (tidying && db.needs_tidying()) || (expiring && has_deadlines(db)))
    }

    fn tick_millis(&self) -> i64 {
        1000 / i64::from(self.state.config.hz)
    }

    pub(super) fn first_tick_after(&self, instant: UnixMillis) -> UnixMillis {
        (instant.div_euclid(self.tick_millis()) + 1).saturating_mul(self.tick_millis())
    }
}
