//! The 24 bits in which each key remembers how it has been used.
//!
//! ```text
//! LRU and LRM:  | the second of the last use (24 bits)              |
//! LFU:          | the minute of the last use (16) | a counter (8)   |
//! ```
//!
//! The policy decides how the bits are read. So after a change of policy they mean nothing until
//! the key is used again, here as in Redis.

use rand::RngExt;

use super::Config;
use crate::base::{Rng, UnixMillis};

const SECONDS_MASK: u32 = (1 << 24) - 1;
/// A new key starts above zero, so that it is not evicted before it has had a chance to be read.
const NEW_COUNTER: u8 = 5;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Access(u32);

impl Access {
    #[inline]
    pub fn new(config: &Config, now: UnixMillis) -> Self {
        if config.policy.is_lfu() { Self::with_counter(NEW_COUNTER, now) } else { Self::at(now) }
    }

    #[inline]
    pub fn at(instant: UnixMillis) -> Self {
        Self((instant / 1000) as u32 & SECONDS_MASK)
    }

    pub fn with_counter(counter: u8, now: UnixMillis) -> Self {
        Self(u32::from(minute(now)) << 8 | u32::from(counter))
    }

    /// The bits for a key that is loaded or restored. Only what the policy tracks is taken over.
    #[inline]
    pub fn restored(
        idle_seconds: Option<u64>,
        counter: Option<u8>,
        config: &Config,
        now: UnixMillis,
    ) -> Self {
        match (config.policy.is_lfu(), counter, idle_seconds) {
            (true, Some(counter), _) => Self::with_counter(counter, now),
            (false, _, Some(idle)) => Self(Self::at(now).0.wrapping_sub(idle as u32) & SECONDS_MASK),
            _ => Self::new(config, now),
        }
    }

    pub fn bits(self) -> u32 {
        self.0
    }

    /// Whole seconds since the last use. The clock wraps after 194 days.
    pub fn idle_seconds(self, now: UnixMillis) -> u32 {
        Self::at(now).0.wrapping_sub(self.0) & SECONDS_MASK
    }

    /// The LFU counter, less one for each decay period that has passed since the last use.
    pub fn frequency(self, config: &Config, now: UnixMillis) -> u8 {
        let idle_minutes = minute(now).wrapping_sub((self.0 >> 8) as u16);
        let decay = u32::from(idle_minutes).checked_div(config.lfu_decay_time).unwrap_or(0);
        u32::from(self.stored_counter()).saturating_sub(decay) as u8
    }

    /// The counter as the last use left it. Decay is worked out when it is read, and not stored.
    pub fn stored_counter(self) -> u8 {
        self.0 as u8
    }

    /// When the counter will next fall, if the key is left alone.
    pub fn next_decay(self, config: &Config, now: UnixMillis) -> Option<UnixMillis> {
        let idle_minutes = u32::from(minute(now).wrapping_sub((self.0 >> 8) as u16));
        let minutes = config.lfu_decay_time - idle_minutes.checked_rem(config.lfu_decay_time)?;
        (self.frequency(config, now) > 0).then(|| (now / 60_000 + i64::from(minutes)) * 60_000)
    }

    /// How many uses it takes, on average, to bring a new key's counter this high.
    pub fn uses_to_reach(counter: u8, config: &Config) -> u64 {
        (NEW_COUNTER..counter).map(|below| Self::chance_to_rise(below, config).recip().round() as u64).sum()
    }

    /// The chance that one more use raises the counter. It falls as the counter rises, which is how
    /// eight bits tell a hundred uses from a million.
    pub fn chance_to_rise(counter: u8, config: &Config) -> f64 {
        1.0 / (f64::from(counter.saturating_sub(NEW_COUNTER)) * f64::from(config.lfu_log_factor) + 1.0)
    }

    /// The bits after a command has looked the key up.
    #[inline]
    pub fn used(self, config: &Config, now: UnixMillis, rng: &mut Rng) -> Self {
        if config.policy.is_lfu() {
            let counter = self.frequency(config, now);
            let rises = rng.random::<f64>() < Self::chance_to_rise(counter, config);
            Self::with_counter(counter.saturating_add(rises.into()), now)
        } else if config.policy.is_lrm() {
            self
        } else {
            Self::at(now)
        }
    }
}

fn minute(now: UnixMillis) -> u16 {
    (now / 60_000) as u16
}
