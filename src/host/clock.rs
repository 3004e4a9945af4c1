//! How the lab's clock follows the wall clock: at some speed, or not at all.
//!
//! The engine holds the time. This only says how far to move it, so skipping ahead and going back
//! to a snapshot need no bookkeeping here.

use std::time::{Duration, Instant};

use jiff::Timestamp;
use jiff::fmt::temporal::Pieces;
use jiff::tz::{Offset, TimeZone};

use crate::base::UnixMillis;
use crate::limits::LAST_INSTANT;

/// The instant at which a clock starts.
#[derive(Clone, Copy)]
pub struct Start {
    pub instant: UnixMillis,
    offset: Offset,
}

impl Start {
    pub fn parse(text: &str) -> Result<Self, String> {
        let advice = |error: jiff::Error| format!("write it as 2030-01-01T12:00:00Z ({error})");
        let instant = text.parse::<Timestamp>().map_err(advice)?.as_millisecond();
        let offset = Pieces::parse(text).map_err(advice)?.to_numeric_offset().unwrap_or(Offset::UTC);
        match instant {
            0..=LAST_INSTANT => Ok(Self { instant, offset }),
            _ => Err("the clock runs from 1970 to 9999".into()),
        }
    }

    /// A fixed clock is shown in the offset that it was given in, so output is the same everywhere.
    pub fn zone(self) -> TimeZone {
        TimeZone::fixed(self.offset)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Pace {
    /// Lab seconds in a wall second.
    speed: f64,
    /// The wall time already paid out as lab time. `None` while paused.
    paid_until: Option<Instant>,
    /// Lab time owed, less than a millisecond.
    owed: Duration,
}

impl Pace {
    pub const PAUSED: Self = Self { speed: 1.0, paid_until: None, owed: Duration::ZERO };

    pub fn speed(&self) -> f64 {
        self.speed
    }

    pub fn is_paused(&self) -> bool {
        self.paid_until.is_none()
    }

    pub fn pause(&mut self) {
        self.paid_until = None;
    }

    /// Runs from `now` on. The speed must be within [`crate::limits::CLOCK_SPEEDS`].
    pub fn run(&mut self, speed: f64, now: Instant) {
        self.speed = speed;
        self.paid_until = Some(now);
    }

    /// The lab milliseconds that have passed since the last call.
    pub fn take_millis(&mut self, now: Instant) -> u64 {
        let Some(paid_until) = &mut self.paid_until else {
            return 0;
        };
        self.owed += (now - std::mem::replace(paid_until, now)).mul_f64(self.speed);
        let millis = self.owed.as_millis() as u64;
        self.owed -= Duration::from_millis(millis);
        millis
    }

    /// The wall time in which that much lab time passes. `None` if it never does.
    pub fn wall_time(&self, lab_millis: u64) -> Option<Duration> {
        let seconds = lab_millis as f64 / 1000.0 / self.speed;
        self.paid_until.and(Duration::try_from_secs_f64(seconds).ok())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fractions_add_up_and_a_pause_is_not_paid_back() {
        let start = Instant::now();
        let at = |micros| start + Duration::from_micros(micros);
        let mut pace = Pace::PAUSED;
        pace.run(10.0, start);
        let paid: u64 = (1..=100).map(|step| pace.take_millis(at(step * 30))).sum();
        assert_eq!(paid, 30);
        pace.pause();
        assert_eq!((pace.take_millis(at(9000)), pace.wall_time(5)), (0, None));
        pace.run(0.5, at(10_000));
        assert_eq!(pace.take_millis(at(14_000)), 2);
        assert_eq!(pace.wall_time(500), Some(Duration::from_secs(1)));
    }
}
