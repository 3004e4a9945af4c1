//! Hit ratios: the same trace on real Redis, in real time, and in `redlab compare` with as many keys.

use std::process::Command;
use std::time::{Duration, Instant};
use std::{fs, thread};

use redlab::sim::cache::{Pattern, Shape, Workload};

use crate::Options;
use crate::support::server::Server;

const TOLERANCE: f64 = 0.03;
const ROOM: usize = 1000;
const RATE: usize = 1000;
const REQUESTS: usize = 20_000;
/// Large values keep the drift of Redis's own buffers to a few keys.
const VALUE_BYTES: usize = 4000;
const POLICIES: [&str; 3] = ["allkeys-lru", "allkeys-lfu", "allkeys-random"];

/// The hit ratio, and the keys that Redis held on average once it was full.
fn on_redis(keys: &[String], policy: &str) -> Result<(f64, usize), String> {
    let (server, value) = (Server::redis()?, "x".repeat(VALUE_BYTES));
    let mut redis = server.connect()?;
    (0..ROOM).for_each(|n| drop(redis.call(&["SET", &format!("item:{n}"), &value])));
    let info = redis.call(&["INFO", "memory"]).text();
    let used =
        info.lines().find_map(|line| line.strip_prefix("used_memory:")).ok_or("INFO has no used_memory")?;
    redis.call(&["FLUSHALL", "SYNC"]);
    redis.call(&["CONFIG", "SET", "maxmemory", used, "maxmemory-policy", policy]);
    // The lab's run lies within one minute, so no counter decays. This one could straddle two.
    redis.call(&["CONFIG", "SET", "lfu-decay-time", "0"]);

    let (began, mut hits, mut sizes) = (Instant::now(), 0, Vec::new());
    for (at, key) in keys.iter().enumerate() {
        thread::sleep(Duration::from_secs_f64(at as f64 / RATE as f64).saturating_sub(began.elapsed()));
        match redis.call(&["GET", key]).text() == value {
            true => hits += 1,
            false => drop(redis.call(&["SET", key, &value])),
        }
        if at > keys.len() / 2 && at % 200 == 0 {
            sizes.push(redis.call(&["DBSIZE"]).text().parse::<usize>().map_err(|error| error.to_string())?);
        }
    }
    Ok((f64::from(hits) / keys.len() as f64, sizes.iter().sum::<usize>() / sizes.len()))
}

fn on_redlab(keys: &[String], policy: &str, room: usize, seed: u64) -> Option<f64> {
    let trace = tempfile::NamedTempFile::new().ok()?;
    fs::write(&trace, keys.join("\n")).ok()?;
    let options =
        format!("compare --json --policy {policy} --room {room} --rate {RATE} --seed {seed} --trace");
    let output = Command::new(env!("CARGO_BIN_EXE_redlab"))
        .args(options.split(' '))
        .arg(trace.path())
        .output()
        .ok()?;
    let json: serde_json::Value = serde_json::from_slice(&output.stdout).ok()?;
    json["results"].as_array()?.iter().find(|result| result["policy"] == policy)?["hit_ratio"].as_f64()
}

pub fn check(options: &Options) -> Result<(), String> {
    let shape = Shape { room: Some(ROOM), requests: Some(REQUESTS), ..Shape::default() };
    let traces = [Pattern::Zipf, Pattern::Shift, Pattern::Scan].map(|pattern| {
        let requests = Workload::new(pattern, shape, options.seed).requests;
        (pattern.name(), requests.iter().map(|key| format!("item:{key}")).collect::<Vec<_>>())
    });
    // Each run mostly sleeps, so they all go at once.
    let runs: Vec<_> = thread::scope(|scope| {
        let cases = traces.iter().flat_map(|trace| POLICIES.map(|policy| (trace, policy)));
        let started: Vec<_> = cases
            .map(|(trace, policy)| (trace, policy, scope.spawn(move || on_redis(&trace.1, policy))))
            .collect();
        started.into_iter().map(|(trace, policy, run)| (trace, policy, run.join())).collect()
    });
    let mut failures = 0;
    for ((name, keys), policy, run) in runs {
        let (real, room) = run.map_err(|_| "a run panicked")??;
        let model = on_redlab(keys, policy, room, options.seed).ok_or("redlab compare gave no hit ratio")?;
        let [real_percent, model_percent] = [real, model].map(|ratio| 100.0 * ratio);
        println!(
            "{name:<6} {policy:<15} {room:>5} keys  Redis {real_percent:.1}%  redlab {model_percent:.1}%"
        );
        failures += usize::from((real - model).abs() > TOLERANCE);
    }
    if failures == 0 { Ok(()) } else { Err(format!("{failures} hit ratios are off by more than 3 points")) }
}
