//! Kills the real process at random moments, during writes, saves and rewrites, and starts it again.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::thread;
use std::time::Duration;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use tempfile::TempDir;

use crate::Options;
use crate::support::connection::Connection;
use crate::support::server::{REDIS_88, Server};

const KILLS_PER_LANE: usize = 75;
const LONGEST_LIFE_MICROS: u64 = 120_000;

/// Each lane has a folder of its own. With no AOF, only a write that SAVE has covered counts as acknowledged.
const LANES: [&str; 4] = [
    "appendonly yes\nappendfsync always\n",
    "appendonly yes\nappendfsync always\naof-use-rdb-preamble no\nauto-aof-rewrite-min-size 1kb\nauto-aof-rewrite-percentage 1\n",
    "appendonly yes\nappendfsync everysec\nsave 1 1\n",
    "appendonly no\n",
];

#[derive(Default)]
struct Tally {
    writes: u64,
    /// Kills that left a temporary file, and so came while one was being written.
    mid_file: usize,
}

pub fn check(options: &Options) -> Result<(), String> {
    let tallies: Vec<Tally> = thread::scope(|scope| {
        let lanes = (options.seed..).zip(LANES).map(|(seed, conf)| scope.spawn(move || lane(conf, seed)));
        let lanes: Vec<_> = lanes.collect();
        lanes
            .into_iter()
            .map(|lane| lane.join().map_err(|_| "a lane panicked")?)
            .collect::<Result<_, String>>()
    })?;
    let (writes, mid_file) =
        tallies.iter().fold((0, 0), |sum, tally| (sum.0 + tally.writes, sum.1 + tally.mid_file));
    if mid_file == 0 || tallies.iter().any(|tally| tally.writes == 0) {
        return Err("the kills came too early or too late to prove anything".into());
    }
    let kills = KILLS_PER_LANE * LANES.len();
    println!(
        "{kills} kills, {mid_file} of them while a file was half written: none of {writes} acknowledged transactions lost."
    );
    Ok(())
}

fn lane(conf: &str, seed: u64) -> Result<Tally, String> {
    let folder = TempDir::new().map_err(|error| error.to_string())?;
    let (dir, conf_path) = (folder.path().join("data"), folder.path().join("redis.conf"));
    fs::write(&conf_path, conf).map_err(|error| error.to_string())?;
    let options =
        ["--dir", &dir.to_string_lossy(), "--config", &conf_path.to_string_lossy()].map(str::to_owned);
    let has_aof = conf.contains("appendonly yes");
    let (mut rng, mut tally, mut promised) = (Xoshiro256PlusPlus::seed_from_u64(seed), Tally::default(), 0);
    for kill in 0..=KILLS_PER_LANE {
        let server = Server::redlab_with(&options.each_ref().map(String::as_str))?;
        let mut connection = server.connect()?;
        let [count, twin] = ["count", "twin"].map(|key| number(&mut connection, &["INCRBY", key, "0"]));
        if count < Some(promised) || count != twin {
            return Err(format!(
                "after kill {kill} under {conf:?}: {promised} acknowledged, and {count:?} and {twin:?} found"
            ));
        }
        if kill == KILLS_PER_LANE {
            break;
        }
        let writer_seed = rng.random();
        let writer = thread::spawn(move || write_until_killed(connection, has_aof, writer_seed));
        thread::sleep(Duration::from_micros(rng.random_range(0..LONGEST_LIFE_MICROS)));
        drop(server);
        promised = promised.max(writer.join().map_err(|_| "the writer panicked")?);
        let names = fs::read_dir(&dir).into_iter().flatten().flatten().map(|entry| entry.file_name());
        tally.mid_file +=
            usize::from(names.into_iter().any(|name| name.to_string_lossy().starts_with("temp-")));
        if kill % 5 == 0 {
            kill_while_starting(&options, rng.random_range(0..20_000))?;
        }
    }
    tally.writes = promised;
    passes("redis-check-rdb", &dir.join("dump.rdb"))?;
    if has_aof {
        passes("redis-check-aof", &dir.join("appendonlydir/appendonly.aof.manifest"))?;
    }
    Ok(tally)
}

fn number(connection: &mut Connection, args: &[&str]) -> Option<u64> {
    str::from_utf8(connection.call(args).leaves().first()?).ok()?.parse().ok()
}

/// Returns the highest count that the server has promised to keep.
fn write_until_killed(mut connection: Connection, has_aof: bool, seed: u64) -> u64 {
    let (mut rng, mut promised) = (Xoshiro256PlusPlus::seed_from_u64(seed), 0);
    loop {
        let (key, value) =
            (format!("key:{}", rng.random_range(0..200)), "x".repeat(rng.random_range(1..3000)));
        for args in [&["MULTI"][..], &["INCR", "count"], &["SET", &key, &value], &["INCR", "twin"]] {
            connection.call(args);
        }
        let Some(count) = number(&mut connection, &["EXEC"]) else { return promised };
        let job = ["SAVE", "BGSAVE", "BGREWRITEAOF", "PING", "PING", "PING"][rng.random_range(0..6)];
        let is_saved = connection.call(&[job]).is_status("OK");
        if has_aof || is_saved {
            promised = count;
        }
    }
}

fn kill_while_starting(options: &[String], micros: u64) -> Result<(), String> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_redlab"));
    command.args(["serve", "--port", "0"]).args(options).stdout(Stdio::null()).stderr(Stdio::null());
    let mut process = command.spawn().map_err(|error| error.to_string())?;
    thread::sleep(Duration::from_micros(micros));
    process.kill().and_then(|()| process.wait()).map(drop).map_err(|error| error.to_string())
}

fn passes(checker: &str, file: &Path) -> Result<(), String> {
    let output =
        Command::new(REDIS_88.program(checker)).arg(file).output().map_err(|error| error.to_string())?;
    output.status.success().then_some(()).ok_or_else(|| String::from_utf8_lossy(&output.stdout).into_owned())
}
