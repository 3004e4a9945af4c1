//! Letting requests gather while many clients send them one after another.
//!
//! A server that is quicker than its clients falls asleep after every request or two, and the next
//! sender pays for waking it. A short nap away from the sockets lets one round serve many. It is
//! taken only while most of a crowd is busy elsewhere, so a lone client never waits for it.

use std::time::Duration;

use crate::base::UnixMillis;

/// Fewer connections than this within a millisecond would all be waiting before a nap had ended.
const LEAST: usize = 24;
const NAP: Duration = Duration::from_micros(20);

#[derive(Default)]
pub struct Crowd {
    /// A bit for each connection that has had a turn in this millisecond. Some may share one.
    seen: u128,
    millisecond: UnixMillis,
    /// How many had a turn in the millisecond before.
    size: usize,
    latest_round: usize,
}

impl Crowd {
    pub fn note_round(&mut self, slots: &[usize], now: UnixMillis) {
        if now != self.millisecond {
            self.size = if now == self.millisecond + 1 { self.seen.count_ones() as usize } else { 0 };
            (self.seen, self.millisecond) = (0, now);
        }
        self.seen = slots.iter().fold(self.seen, |seen, slot| seen | 1 << (slot % u128::BITS as usize));
        self.latest_round = slots.len();
    }

    /// How long to stay away from the sockets. Windows cannot sleep so briefly.
    pub fn nap(&self) -> Option<Duration> {
        (cfg!(unix) && self.size >= LEAST && self.latest_round < self.size / 2).then_some(NAP)
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    fn after(rounds: &[(std::ops::Range<usize>, UnixMillis)]) -> Option<Duration> {
        let mut crowd = Crowd::default();
        rounds.iter().for_each(|(slots, now)| crowd.note_round(&slots.clone().collect::<Vec<_>>(), *now));
        crowd.nap()
    }

    #[test]
    fn it_naps_only_while_most_of_a_crowd_is_elsewhere() {
        assert_eq!(after(&[(0..25, 1), (25..50, 1), (0..2, 2)]), Some(NAP));
        assert_eq!(after(&[(0..50, 1), (0..40, 2)]), None, "most were waiting");
        assert_eq!(after(&[(0..50, 1), (0..1, 9)]), None, "the crowd has gone");
        assert_eq!(after(&[(0..50, 1), (0..1, 2), (0..1, 2), (0..1, 3)]), None, "one client is left");
    }
}
