//! `redlab run`, against redis-cli and a server.

use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Stdio};

use rand::{RngExt, SeedableRng};
use redlab::base::Rng;

use crate::Outcome;
use crate::report::{heading, in_turn, timed, times};
use crate::support::server::{REDIS_88, Server};

pub const COMMANDS: usize = 200_000;

/// `{k}` is one of a thousand numbers, and `{n}` one of a hundred thousand.
#[rustfmt::skip]
pub const GROUPS: &[(&str, &[&str])] = &[
    ("string", &["SET s:{n} value-{n}", "GET s:{n}", "INCR c:{k}", "MSET s:{n} a s:{n} b", "APPEND a:{k} x"]),
    ("hash", &["HSET h:{k} f{k} {n}", "HGET h:{k} f{k}", "HINCRBY h:{k} f{k} 2", "HDEL h:{k} f{k}"]),
    ("list", &["LPUSH l:{k} {n}", "RPUSH l:{k} v{n}", "LPOP l:{k}", "LRANGE l:{k} 0 4"]),
    ("set", &["SADD t:{k} m{k}", "SISMEMBER t:{k} m{k}", "SADD i:{k} {n}", "SREM t:{k} m{k}"]),
    ("sorted set", &["ZADD z:{k} {n} m{k}", "ZINCRBY board 1 m{n}", "ZRANK board m{n}", "ZRANGE z:{k} 0 4"]),
    ("keyspace", &["SET e:{n} v EX 600", "EXPIRE e:{n} 900", "TTL e:{n}", "EXISTS e:{n}", "DEL e:{n}"]),
    ("bitmap", &["SETBIT b:{k} {k} 1", "GETBIT b:{k} {k}", "BITCOUNT b:{k}", "BITFIELD b:{k} INCRBY u8 {k} 1"]),
    ("stream", &["XADD x:{k} * user {n} page p{k}", "XLEN x:{k}", "XRANGE x:{k} - + COUNT 2"]),
    ("HyperLogLog", &["PFADD p:{k} u{n}", "PFADD all u{n}", "PFCOUNT p:{k}"]),
    ("geo", &["GEOADD g:{k} 116.{n} 39.{n} p{k}", "GEOSEARCH g:{k} FROMLONLAT 116.5 39.5 BYRADIUS 9 km"]),
    ("scripting", &["EVAL \"return redis.call('INCRBY', KEYS[1], ARGV[1])\" 1 c:{k} {k}"]),
];

/// The mixed script draws from these first groups: the commands that a class mostly types.
const MIXED_GROUPS: usize = 6;

pub fn redlab() -> Command {
    Command::new(env!("CARGO_BIN_EXE_redlab"))
}

pub fn redis_cli(server: &Server) -> Command {
    let mut cli = Command::new(REDIS_88.program("redis-cli"));
    cli.args(["-p", &server.port.to_string()]);
    cli
}

/// Runs a program to its end, with its output going to a pipe that is read.
pub fn finish(command: &mut Command) -> Outcome<String> {
    let output = command.stderr(Stdio::null()).output()?;
    match output.status.success() {
        true => Ok(String::from_utf8(output.stdout)?),
        false => Err(format!("{command:?} failed").into()),
    }
}

pub fn start() -> Outcome {
    let folder = tempfile::tempdir()?;
    let script = folder.path().join("ping");
    fs::write(&script, "PING\n")?;
    let figures = in_turn(21, |side| match side {
        0 => timed(|| finish(redlab().arg("run").arg(&script)).map(drop)),
        _ => {
            let server = Server::redis()?;
            Ok(server.startup.as_secs_f64() + timed(|| finish(redis_cli(&server).arg("PING")).map(drop))?)
        }
    })?;
    heading("Start", "redlab", "Redis", "Times as fast");
    times("to the first reply", figures);
    Ok(())
}

pub fn run() -> Outcome {
    let mixed: Vec<_> = GROUPS[..MIXED_GROUPS].iter().flat_map(|(_, lines)| *lines).copied().collect();
    heading("A script of mixed commands", "`redlab run`", "`redis-cli --pipe`", "Times as fast");
    for count in [COMMANDS / 100, COMMANDS, COMMANDS * 10] {
        times(&count.to_string(), race(&mixed, count)?);
    }
    Ok(())
}

/// redlab starts up and prints every reply. Redis is already running, and redis-cli prints none.
pub fn race(templates: &[&str], count: usize) -> Outcome<[f64; 2]> {
    let (folder, server) = (tempfile::tempdir()?, Server::redis()?);
    let script = folder.path().join("script");
    write_script(&script, templates, count)?;
    in_turn(5, |side| {
        server.connect()?.call(&["FLUSHALL"]);
        let input = File::open(&script)?;
        timed(|| match side {
            0 if finish(redlab().arg("run").arg(&script))?.contains("(error)") => {
                Err("a reply was an error".into())
            }
            0 => Ok(()),
            _ => finish(redis_cli(&server).arg("--pipe").stdin(input)).map(drop),
        })
    })
}

pub fn write_script(path: &Path, templates: &[&str], count: usize) -> Outcome {
    Ok(fs::write(path, lines(templates, 1).take(count).map(|line| line + "\r\n").collect::<String>())?)
}

/// Commands without end, drawn from the templates.
pub fn lines(templates: &[&str], seed: u64) -> impl Iterator<Item = String> {
    let mut rng = Rng::seed_from_u64(seed);
    std::iter::repeat_with(move || {
        let mut parts = templates[rng.random_range(0..templates.len())].split('{');
        let mut line = String::from_iter(parts.next());
        for part in parts {
            let below = if part.starts_with('k') { 1000 } else { 100_000 };
            line.extend([&rng.random_range(0..below).to_string(), &part[2..]]);
        }
        line
    })
}
