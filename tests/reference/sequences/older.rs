//! `--redis 6.2` against real Redis 6.2: the same encodings, and in the compact ones the same bytes.

use std::collections::{BTreeMap, BTreeSet};

use super::generate::Generator;
use super::group;
use crate::Options;
use crate::support::command::{Command, FIRST_CLIENT};
use crate::support::connection::Connection;
use crate::support::reply::quoted;
use crate::support::server::{REDIS_62, Server};

const SEQUENCES: usize = 300;
/// The errors of a command that 8.8 might take.
const NOT_IN_6_2: [&str; 4] = ["syntax error", "wrong number", "Unknown subcommand", "CONFIG"];
const ENCODINGS: usize = 8;

pub fn check(options: &Options) -> Result<(), String> {
    let servers = [REDIS_62.start(&[])?, Server::redlab_with(&["--redis", "6.2"])?];
    let mut sides = [servers[0].connect()?, servers[1].connect()?];
    for pattern in ["hash-max-*", "list-max-*", "set-max-*", "zset-max-*"] {
        let [real, lab] = sides.each_mut().map(|side| {
            let reply = side.call(&["CONFIG", "GET", pattern]);
            reply.items().chunks(2).map(|pair| (pair[0].text(), pair[1].text())).collect::<BTreeMap<_, _>>()
        });
        if real != lab {
            return Err(format!("CONFIG GET {pattern}: Redis {real:?}, redlab {lab:?}"));
        }
    }

    let groups = &group::load_groups(&["6.2/encodings".into()])?;
    let (favoured, dropped) = Default::default();
    let generator = Generator { groups, seed: options.seed, resp3_share: 0.0, favoured, dropped };
    let mut compared = BTreeMap::<String, usize>::new();
    for index in 0..options.sequences.unwrap_or(SEQUENCES) {
        sides.iter_mut().for_each(|side| drop(side.call(&["FLUSHALL"])));
        let mut sent = Vec::new();
        let commands = generator.sequence(index).steps.into_iter().flat_map(|step| step.commands);
        let reload = Command::new(FIRST_CLIENT, &[b"DEBUG", b"RELOAD"]);
        for command in commands.chain([reload]) {
            let reply = sides[0].call(&command.args);
            if reply.is_fault() {
                return Err(format!("Redis 6.2 did not survive:\n{}\n{}", sent.join("\n"), command.line()));
            }
            if reply.is_error() && NOT_IN_6_2.iter().any(|words| reply.text().contains(words)) {
                continue;
            }
            sides[1].call(&command.args);
            sent.push(command.args.iter().map(|arg| brief(arg)).collect::<Vec<_>>().join(" "));
            let keys = sides[0].call(&["KEYS", "*"]);
            for key in keys.leaves().into_iter().collect::<BTreeSet<_>>() {
                let encoding = compare(&mut sides, key, command.name().starts_with("debug"));
                let failed = |why| format!("sequence {index}:\n{}\n{}: {why}", sent.join("\n"), brief(key));
                *compared.entry(encoding.map_err(failed)?).or_default() += 1;
            }
        }
    }
    println!("Values compared: {compared:?}");
    if compared.len() < ENCODINGS { Err("some encoding never came up".into()) } else { Ok(()) }
}

/// Gives the encoding, if both servers store `key` alike. A reload may have packed a hashtable, in any order.
fn compare(sides: &mut [Connection; 2], key: &[u8], was_reloaded: bool) -> Result<String, String> {
    let mut ask = |args: &[&[u8]]| sides.each_mut().map(|side| side.call(args));
    let [real, lab] = ask(&[b"OBJECT", b"ENCODING", key]).map(|reply| reply.text());
    if real != lab {
        return Err(format!("{real} in Redis, {lab} in redlab"));
    }
    let [in_real, in_lab] =
        if real == "hashtable" || (was_reloaded && ask(&[b"TYPE", key])[0].is_status("hash")) {
            ask(&[b"DEBUG", b"DIGEST-VALUE", key])
        } else {
            ask(&[b"DUMP", key])
        };
    let [in_real, in_lab] = [in_real.leaves().concat(), in_lab.leaves().concat()];
    if in_real == in_lab {
        Ok(real)
    } else {
        Err(format!("{real}\nRedis  {}\nredlab {}", brief(&in_real), brief(&in_lab)))
    }
}

/// Bytes with each long run written as in the templates.
fn brief(bytes: &[u8]) -> String {
    let run = |run: &[u8]| match run.len() {
        ..8 => run.to_vec(),
        count => format!("{}^{count}", char::from(run[0])).into_bytes(),
    };
    quoted(&bytes.chunk_by(u8::eq).flat_map(run).collect::<Vec<_>>())
}
