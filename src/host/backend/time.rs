//! Moving the lab's clock: by a skip, or after the wall clock.

use std::time::{Duration, Instant};

use super::Backend;
use crate::base::UnixMillis;
use crate::host::Pace;
use crate::limits;

impl Backend {
    pub fn now(&self) -> UnixMillis {
        self.engine.now()
    }

    pub fn pace(&self) -> Pace {
        self.pace
    }

    pub fn pause(&mut self) {
        self.pace.pause();
    }

    /// Follows the wall clock from now on, `speed` times as fast.
    pub fn run_clock(&mut self, speed: f64) {
        self.pace.run(speed, Instant::now());
    }

    /// Moves the clock forward, but never past [`limits::LAST_INSTANT`].
    pub fn advance_to(&mut self, instant: UnixMillis) {
        let instant = instant.min(limits::LAST_INSTANT);
        self.unasked(|lab| {
            if lab.peers.is_some() {
                lab.advance_nodes(instant);
            }
            lab.with_engine(|engine| engine.advance_to(instant));
        });
    }

    /// Moves the clock by as much as the wall clock has moved.
    pub fn catch_up(&mut self) {
        let passed = self.pace.take_millis(Instant::now());
        self.first_engine().set_hurried(true);
        self.advance_to(self.now().saturating_add_unsigned(passed));
        self.first_engine().set_hurried(false);
    }

    /// How long, by the wall clock, until the lab's reaches `instant`. `None` if it never does.
    pub fn time_until(&self, instant: UnixMillis) -> Option<Duration> {
        const SHORTEST_SLEEP: Duration = Duration::from_millis(2);
        if instant > limits::LAST_INSTANT {
            return None;
        }
        let ahead = instant.saturating_sub(self.now()).max(0);
        Some(self.pace.wall_time(ahead.unsigned_abs())?.max(SHORTEST_SLEEP))
    }

    /// How long until something happens by itself.
    pub fn next_wake(&self) -> Option<Duration> {
        self.time_until(self.next_event()?)
    }
}
