//! The memory model: MEMORY USAGE of every core type, in each encoding and at many sizes.

use std::collections::BTreeMap;

use crate::Options;
use crate::support::connection::Connection;
use crate::support::server::Server;

const TOLERANCE: f64 = 0.15;
const COUNTS: [usize; 12] = [3, 5, 10, 17, 40, 100, 129, 300, 513, 700, 2000, 5000];
/// The bytes of an element. 0 stands for an integer.
const WIDTHS: [usize; 8] = [0, 5, 12, 30, 60, 70, 120, 300];

type Words = Vec<String>;

fn element(index: usize, width: usize) -> String {
    if width == 0 { (index * 37).to_string() } else { format!("{index:x>width$}") }
}

/// The radix trees depend on the spacing of the IDs, so some widths come in bursts and others far apart.
fn stream_id(index: usize, width: usize) -> String {
    let (burst, gap) = [(1, 1), (50, 1), (1, 60_000), (1000, 1)][width % 7 % 4];
    format!("{}-{}", 1_700_000_000_000 + index / burst * gap, index % burst)
}

/// The commands that give `key` that many elements, one at a time.
fn fill(shape: &str, count: usize, width: usize) -> Vec<Words> {
    let command = |start: &str, last: String| start.split(' ').map(str::to_owned).chain([last]).collect();
    let each = |start: &dyn Fn(usize) -> String| {
        (0..count).map(|index| command(&start(index), element(index, width))).collect()
    };
    match shape {
        "string" if width == 0 => vec![command("SET key", count.to_string())],
        "string" => vec![command("SET key", "x".repeat(count * width / 5))],
        "appended string" => each(&|_| "APPEND key".into()),
        "list" => each(&|_| "RPUSH key".into()),
        "set" => each(&|_| "SADD key".into()),
        "sorted set" => each(&|index| format!("ZADD key {}", index as f64 * 1.5)),
        "bitmap" => (0..count)
            .map(|index| command(&format!("SETBIT key {}", index * (width + 1)), "1".into()))
            .collect(),
        "HyperLogLog" => each(&|_| "PFADD key".into()),
        "stream" => each(&|index| format!("XADD key {} item", stream_id(index, width))),
        "stream, all pending" => {
            let group = [
                command("XGROUP CREATE key g", "0".into()),
                command("XREADGROUP GROUP g ann STREAMS key", ">".into()),
            ];
            [fill("stream", count, width), group.into()].concat()
        }
        "hash" => each(&|index| format!("HSET key field:{index}")),
        _ => each(&|index| format!("HSETEX key EXAT {} FIELDS 1 field:{index}", 4_102_444_800 + index)),
    }
}

fn measure(server: &mut Connection, commands: &[Words]) -> Result<(String, f64), String> {
    server.call(&["DEL", "key"]);
    for batch in commands.chunks(500) {
        batch.iter().for_each(|command| server.send(command));
        batch.iter().for_each(|_| drop(server.read()));
    }
    let usage = server.call(&["MEMORY", "USAGE", "key", "SAMPLES", "0"]).text();
    let bytes = usage.parse().map_err(|_| format!("MEMORY USAGE answered {usage}"))?;
    Ok((server.call(&["OBJECT", "ENCODING", "key"]).text(), bytes))
}

pub fn check(options: &Options) -> Result<(), String> {
    let (redis, redlab) = (Server::redis()?, Server::redlab(options.seed)?);
    let (mut redis, mut redlab) = (redis.connect()?, redlab.connect()?);
    let (mut errors, mut failures) = (BTreeMap::<_, Vec<f64>>::new(), 0);
    for shape in [
        "string",
        "appended string",
        "list",
        "set",
        "sorted set",
        "bitmap",
        "HyperLogLog",
        "hash",
        "hash with field TTLs",
        "stream",
        "stream, all pending",
    ] {
        for (count, width) in COUNTS.into_iter().flat_map(|count| WIDTHS.map(|width| (count, width))) {
            let commands = fill(shape, count, width);
            let (real, model) = (measure(&mut redis, &commands)?, measure(&mut redlab, &commands)?);
            let error = model.1 / real.1 - 1.0;
            if model.0 != real.0 || error.abs() > TOLERANCE {
                println!("{shape}, {count} of {width} bytes: Redis {real:?}, redlab {model:?}");
                failures += 1;
            }
            errors.entry((shape, real.0)).or_default().push(100.0 * error);
        }
    }
    for ((shape, encoding), mut errors) in errors {
        errors.sort_by(f64::total_cmp);
        let (least, most, cases) = (errors[0], errors[errors.len() - 1], errors.len());
        println!("{shape:<21} {encoding:<11} {cases:>3} sizes  {least:+5.1}% to {most:+5.1}%");
    }
    if failures == 0 { Ok(()) } else { Err(format!("{failures} sizes are off by more than 15%")) }
}
