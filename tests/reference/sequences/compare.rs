//! Decides whether two replies agree under a command's rules.

use std::collections::BTreeSet;
use std::time::Duration;

use crate::support::command::Command;
use crate::support::reply::Reply;
use crate::support::rules::{Rule, Rules, is_place};

/// No count or length gets this large, so such an integer is a Unix time in milliseconds.
const SMALLEST_UNIX_MS: u64 = 1_000_000_000_000;

/// `elapsed` is how long the sequence has run, which bounds how far apart the servers' times are.
pub fn agree(rules: &Rules, elapsed: Duration, real: &Reply, lab: &Reply) -> bool {
    if real == lab {
        return true;
    }
    let (real, lab) = (rules.normalise(real), rules.normalise(lab));
    let slack_ms = u64::try_from(elapsed.as_millis()).unwrap_or(0) + 500;
    real == lab
        || rules.iter().any(|rule| match rule {
            Rule::Time { unit_ms, places } => {
                let slack = slack_ms.div_ceil(*unit_ms);
                is_near(&real, &lab, slack, places, places.is_empty())
            }
            _ => false,
        })
}

fn is_near(real: &Reply, lab: &Reply, slack: u64, places: &[String], is_time: bool) -> bool {
    match (real, lab) {
        _ if real == lab => true,
        (Reply::Aggregate(kind, reals), Reply::Aggregate(lab_kind, labs)) => {
            let is_item_near = |index| {
                let is_time = places.is_empty() || is_place(places, reals, index);
                is_near(&reals[index], &labs[index], slack, places, is_time)
            };
            kind == lab_kind && reals.len() == labs.len() && (0..reals.len()).all(is_item_near)
        }
        (Reply::Scalar(kind, _), Reply::Scalar(lab_kind, _)) if kind == lab_kind => {
            let times = time_in(real).zip(time_in(lab));
            times.is_some_and(|(real, lab)| {
                (is_time || *kind == b':' && real >= SMALLEST_UNIX_MS) && real.abs_diff(lab) <= slack
            })
        }
        _ => false,
    }
}

/// A number that is not negative, or the time in a stream ID that the clock gave.
fn time_in(reply: &Reply) -> Option<u64> {
    let text = reply.text();
    match text.split_once('-') {
        Some((ms, "0")) => ms.parse().ok().filter(|&ms| ms >= SMALLEST_UNIX_MS),
        _ => text.parse().ok(),
    }
}

/// Whether `picked` is a fair answer to a command like SRANDMEMBER. `pool` has every member,
/// followed by its value or score if `pool_width` is 2.
pub fn is_among(command: &Command, picked: &Reply, pool: &Reply, pool_width: usize) -> bool {
    let has_values = command.has_option("WITHVALUES") || command.has_option("WITHSCORES");
    let width = if has_values { pool_width } else { 1 };
    let (pool, picked) = (pool.leaves(), picked.leaves());
    let pool: BTreeSet<_> = pool.chunks_exact(pool_width).map(|it| &it[..width]).collect();
    let distinct: BTreeSet<_> = picked.chunks(width).collect();
    let may_repeat = command.arg(2).starts_with(b"-");
    distinct.is_subset(&pool) && (may_repeat || distinct.len() * width == picked.len())
}
