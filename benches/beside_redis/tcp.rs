//! `redlab serve` against redis-server. CPU time and memory are read from Linux's /proc.

use std::fs;
use std::process::Command;

use crate::Outcome;
use crate::report::{self, heading, median, row};
use crate::script::finish;
use crate::support::server::{REDIS_88, Server};

/// redis-benchmark's default tests, and how many times less work each can be given.
#[rustfmt::skip]
const TESTS: &[(&str, usize)] = &[
    ("ping_inline", 1), ("ping_mbulk", 1), ("set", 1), ("get", 1), ("incr", 1), ("lpush", 1), ("rpush", 1),
    ("lpop", 1), ("rpop", 1), ("sadd", 1), ("hset", 1), ("spop", 1), ("zadd", 1), ("zpopmin", 1),
    ("lrange_100", 5), ("lrange_300", 10), ("lrange_500", 20), ("lrange_600", 20), ("mset", 3), ("xadd", 2),
];
const ROUNDS: usize = 7;

fn servers() -> Outcome<[Server; 2]> {
    Ok([Server::redlab(1)?, Server::redis()?])
}

pub fn requests() -> Outcome {
    for (pipeline, requests) in [(16, 500_000), (1, 60_000)] {
        println!(
            "\n| `redis-benchmark -P {pipeline}` | redlab | Redis | Times as fast | CPU a request | Redis's | Times less |"
        );
        println!("|---|--:|--:|--:|--:|--:|--:|");
        let servers = servers()?;
        for (test, fewer) in TESTS {
            let mut rounds = [Vec::new(), Vec::new()];
            for turn in 0..ROUNDS * 2 {
                rounds[turn % 2].push(benchmark(&servers[turn % 2], test, pipeline, requests / fewer)?);
            }
            // The machine's speed drifts, so each round is compared with the one next to it.
            let ratio = |at: usize| {
                median(rounds[0].iter().zip(&rounds[1]).map(|(ours, theirs)| ours[at] / theirs[at]).collect())
            };
            let (times_as_fast, times_less) = (ratio(0), ratio(1).recip());
            let [[rate, cpu], [redis_rate, redis_cpu]] =
                rounds.map(|rounds| [0, 1].map(|at| median(rounds.iter().map(|round| round[at]).collect())));
            println!(
                "| {test} | {:.0}k/s | {:.0}k/s | {:.2} | {} | {} | {:.2} |",
                rate / 1e3,
                redis_rate / 1e3,
                times_as_fast,
                report::duration(cpu),
                report::duration(redis_cpu),
                times_less
            );
        }
    }
    Ok(())
}

/// Requests a second, and the server's seconds of CPU a request.
fn benchmark(server: &Server, test: &str, pipeline: usize, requests: usize) -> Outcome<[f64; 2]> {
    let run = |test: &str, requests: usize| {
        let options = format!("--csv -p {} -P {pipeline} -n {requests} -t {test}", server.port);
        finish(Command::new(REDIS_88.program("redis-benchmark")).args(options.split(' ')))
    };
    // The LRANGE tests begin by pushing as many elements as they make requests.
    let mut pushing = 0.0;
    if test.starts_with("lrange") {
        pushing = cpu_spent(server, || run("lpush", requests))?.1;
    }
    let (csv, cpu) = cpu_spent(server, || run(test, requests))?;
    let rate = csv.lines().last().and_then(|line| line.split("\",\"").nth(1)).ok_or("no rate was printed")?;
    Ok([rate.parse()?, (cpu - pushing) / requests as f64])
}

fn cpu_spent<T>(server: &Server, work: impl FnOnce() -> Outcome<T>) -> Outcome<(T, f64)> {
    let so_far = || -> Outcome<f64> {
        let mut nanoseconds = 0.0;
        for thread in fs::read_dir(format!("/proc/{}/task", server.pid()))? {
            let stats = fs::read_to_string(thread?.path().join("schedstat"))?;
            nanoseconds += stats.split(' ').next().unwrap_or_default().parse::<f64>()?;
        }
        Ok(nanoseconds / 1e9)
    };
    let (before, result) = (so_far()?, work()?);
    Ok((result, so_far()? - before))
}

pub fn memory() -> Outcome {
    heading("Resident memory", "redlab", "Redis", "Times less");
    let servers = servers()?;
    for keys in [0, 1_000_000] {
        let mut megabytes = Vec::new();
        for server in &servers {
            let mut connection = server.connect()?;
            for first in (0..keys).step_by(500) {
                let pairs = (first..first + 500).flat_map(|n| [format!("key:{n}"), format!("value:{n}")]);
                connection.call(&["MSET".to_owned()].into_iter().chain(pairs).collect::<Vec<_>>());
            }
            let status = fs::read_to_string(format!("/proc/{}/status", server.pid()))?;
            let kilobytes = status.split_whitespace().skip_while(|word| *word != "VmRSS:").nth(1);
            megabytes.push(kilobytes.ok_or("no VmRSS")?.parse::<f64>()? / 1024.0);
        }
        let [ours, theirs] = [0, 1].map(|side| format!("{:.1} MiB", megabytes[side]));
        row(&format!("{keys} small strings"), &ours, &theirs, megabytes[1] / megabytes[0]);
    }
    Ok(())
}
