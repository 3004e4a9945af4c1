//! MEMORY. The figures come from the model of Redis's allocations, which has no fragmentation.

use crate::engine::{Args, Call, Db, Outcome, State, errors};
use crate::resp::Reply;

/// Below this, Redis's doctor declines to judge.
const LEAST_TO_JUDGE: usize = 5 << 20;

/// Redis estimates from a few elements. The model keeps running totals, so SAMPLES changes nothing.
pub fn usage(call: &mut Call, mut args: Args) -> Outcome {
    let key = args.bytes()?;
    while !args.is_empty() {
        if !args.keyword("samples") || args.int()? < 0 {
            return Err(errors::SYNTAX);
        }
    }
    Ok(call.db().peek(key).map_or(Reply::Nil, |id| Reply::count(call.db().memory_usage(id))))
}

/// The totals that INFO and MEMORY both report.
pub struct Totals {
    pub used: usize,
    pub peak: usize,
    /// What the dicts of the keyspace take.
    pub overhead: usize,
}

impl Totals {
    pub fn of(state: &State) -> Self {
        let used = state.used_memory();
        let overhead = state.dbs.iter().filter(|db| !db.is_empty()).map(Db::overhead).sum();
        Self { used, peak: state.stats.peak_memory.max(used), overhead }
    }

    pub fn dataset(&self) -> usize {
        self.used - self.overhead
    }
}

pub fn percent(part: usize, whole: usize) -> f64 {
    100.0 * part as f64 / whole.max(1) as f64
}

pub fn stats(call: &mut Call, _: Args) -> Outcome {
    let state = &call.engine.state;
    let (totals, keys) = (Totals::of(state), state.key_count());
    let count = |name: &str, count| (Reply::bulk(name), Reply::count(count));
    let share = |name: &str, part, whole| (Reply::bulk(name), Reply::Double(percent(part, whole)));
    let mut fields = vec![
        count("peak.allocated", totals.peak),
        count("total.allocated", totals.used),
        count("startup.allocated", 0),
    ];
    for (index, db) in state.dbs.iter().enumerate().filter(|(_, db)| !db.is_empty()) {
        let dicts = vec![
            count("overhead.hashtable.main", db.overhead() - db.deadline_overhead()),
            count("overhead.hashtable.expires", db.deadline_overhead()),
        ];
        fields.push((Reply::bulk(format!("db.{index}")), Reply::Map(dicts)));
    }
    fields.extend([
        count("overhead.total", totals.overhead),
        count("keys.count", keys),
        count("keys.bytes-per-key", totals.used / keys.max(1)),
        count("dataset.bytes", totals.dataset()),
        share("dataset.percentage", totals.dataset(), totals.used),
        share("peak.percentage", totals.used, totals.peak),
        (Reply::bulk("fragmentation"), Reply::Double(1.0)),
    ]);
    Ok(Reply::Map(fields))
}

/// Of all that Redis's doctor looks for, only a past peak can happen in the model.
pub fn doctor(call: &mut Call, _: Args) -> Outcome {
    let Totals { used, peak, .. } = Totals::of(&call.engine.state);
    let verdict = if used < LEAST_TO_JUDGE {
        "Hi Sam, this instance is empty or is using very little memory, my issues detector can't be used in these conditions. Please, leave for your mission on Earth and fill it with some data. The new Sam and I will be back to our programming as soon as I finished rebooting.\n"
    } else if percent(peak, used) > 150.0 {
        "Sam, I detected a few issues in this Redis instance memory implants:\n\n * Peak memory: In the past this instance used more than 150% the memory that is currently using.\n"
    } else {
        "Hi Sam, I can't find any memory issue in your instance. I can only account for what occurs on this base.\n"
    };
    Ok(Reply::Verbatim(verdict.into()))
}

/// In the words of a Redis that is built without jemalloc.
pub fn malloc_stats(_: &mut Call, _: Args) -> Outcome {
    Ok(Reply::Verbatim("Stats not supported for the current allocator".into()))
}

pub fn purge(_: &mut Call, _: Args) -> Outcome {
    Ok(Reply::ok())
}
