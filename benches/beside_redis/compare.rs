//! `redlab compare`, against replaying the same trace on a server under each policy.

use std::fs::{self, File};

use redlab::engine::eviction::Policy;
use redlab::sim::cache::{Pattern, Shape, VALUE, Workload};

use crate::Outcome;
use crate::report::{heading, median, timed, times};
use crate::script::{finish, redis_cli, redlab};
use crate::support::server::Server;

const REQUESTS: usize = 1_000_000;
const ROOM: usize = 10_000;
/// A client that waits for each reply would take minutes, so it is timed on this many, and scaled.
const AWAITED_REQUESTS: usize = 50_000;

pub fn policies() -> Outcome {
    let shape = Shape { room: Some(ROOM), requests: Some(REQUESTS), ..Shape::default() };
    let requests = Workload::new(Pattern::Zipf, shape, 1).requests;
    let keys: Vec<_> = requests.iter().map(|key| format!("item:{key}")).collect();
    let (folder, value) = (tempfile::tempdir()?, str::from_utf8(VALUE)?);
    let (trace, script) = (folder.path().join("trace"), folder.path().join("script"));
    fs::write(&trace, keys.join("\n"))?;
    // A pipeline cannot wait to see a miss. This one command reads the key, and stores it if it is missing.
    fs::write(
        &script,
        keys.iter().map(|key| format!("SET {key} \"{value}\" NX GET\r\n")).collect::<String>(),
    )?;

    let compare = || finish(redlab().args(["compare", "--room", &ROOM.to_string(), "--trace"]).arg(&trace));
    let ours = median((0..3).map(|_| timed(|| compare().map(drop))).collect::<Outcome<_>>()?);
    let (mut awaited, mut piped) = (0.0, 0.0);
    for policy in Policy::ALL {
        let server = Server::redis()?;
        let mut redis = server.connect()?;
        (0..ROOM).for_each(|n| drop(redis.call(&["SET", &format!("item:{n}"), value])));
        let info = redis.call(&["INFO", "memory"]).text();
        let used = info.lines().find_map(|line| line.strip_prefix("used_memory:")).ok_or("no used_memory")?;
        redis.call(&["FLUSHALL", "SYNC"]);
        redis.call(&["CONFIG", "SET", "maxmemory", used, "maxmemory-policy", policy.name]);
        awaited += timed(|| {
            for key in &keys[..AWAITED_REQUESTS] {
                if redis.call(&["GET", key]).text() != value {
                    redis.call(&["SET", key, value]);
                }
            }
            Ok(())
        })?;
        redis.call(&["FLUSHALL", "SYNC"]);
        // Refused writes are part of the run, and make redis-cli exit with 1.
        let input = File::open(&script)?;
        piped += timed(|| {
            let said =
                redis_cli(&server).arg("--pipe").stdin(input).stderr(std::process::Stdio::null()).output()?;
            let is_whole = String::from_utf8(said.stdout)?.contains(&format!("replies: {REQUESTS}"));
            if is_whole { Ok(()) } else { Err("redis-cli did not get every reply".into()) }
        })?;
    }
    heading("A million requests under ten policies", "`redlab compare`", "Redis", "Times as fast");
    times("cache-aside, a reply at a time", [ours, awaited * (REQUESTS / AWAITED_REQUESTS) as f64]);
    times("`SET NX GET` through `redis-cli --pipe`", [ours, piped]);
    Ok(())
}
