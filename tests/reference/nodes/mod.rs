//! The lab's nodes answer as real ones do: a master with replicas, and a cluster of three masters.
//!
//! A line of a script is `NODE> command`, where nodes count from 0. With `~` in place of `>`, the
//! command only reads, and is sent to Redis until it agrees: real nodes take time to hear of a change.
//! `$1` is the port of node 1, and `#1` its id.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use redlab::base::Rng;
use redlab::engine::Answer;
use redlab::host::{Backend, Origin};
use redlab::resp::{self, Protocol, Words};

use crate::Options;
use crate::support::cluster;
use crate::support::connection::Connection;
use crate::support::reply::Reply;
use crate::support::server::{REDIS_88, Server};

/// The lab sends no heartbeat, which would move the offsets.
const QUIET: [&str; 4] = ["--repl-ping-replica-period", "3600", "--repl-diskless-sync-delay", "0"];
const RANDOM_KEYS: usize = 3000;
const RANDOM_COMMANDS: usize = 3000;
/// Of those that led to a difference.
const SHOWN_LINES: usize = 20;
/// Fields of INFO that tell the time, or are drawn at random.
const UNSTEADY: [&str; 3] = ["_seconds", "replid", "slave0:"];

struct Twins {
    lab: Backend,
    /// Each real node's port, which names its twin too, and a connection to it.
    real: Vec<(u16, Connection)>,
    /// Each node's id in Redis, and in the lab.
    ids: Vec<[String; 2]>,
    compared: usize,
}

pub fn check(options: &Options) -> Result<(), String> {
    let servers = [(); 3].map(|()| REDIS_88.start(&QUIET)).into_iter().collect::<Result<Vec<_>, _>>()?;
    let mut twins = Twins::of(&servers, options.seed)?;
    servers.iter().for_each(|server| twins.lab.add_node(server.port));
    twins.play(include_str!("replication.txt"))?;
    println!("{} replies of a master and its replicas agree.", twins.compared);

    let servers = cluster::start(1, &QUIET)?;
    let mut twins = Twins::of(&servers, options.seed)?;
    twins.lab.form_cluster(&servers.iter().map(|server| server.port).collect::<Vec<_>>(), 3);
    for node in 0..servers.len() {
        let id = ["CLUSTER", "MYID"].map(str::as_bytes);
        let ids = [twins.real[node].1.call(&id).text(), twins.ask_lab(node, &id).text()];
        twins.ids.push(ids);
    }
    let mut rng = Rng::seed_from_u64(options.seed);
    twins.play(&random_keys(&mut rng))?;
    twins.play(&random_migration(&mut rng))?;
    twins.play(include_str!("cluster.txt"))?;
    println!("{} replies of a cluster agree.", twins.compared);
    Ok(())
}

/// Keys full of braces, each asked of any master.
fn random_keys(rng: &mut Rng) -> String {
    let pieces = ["{", "}", "{", "}", "a", "b", "user:", "17", "\\x00", "\\xff", "购"];
    let line = |_| {
        let key: String = (0..rng.random_range(0..8)).map(|_| *pieces.choose(rng).unwrap()).collect();
        format!("0> CLUSTER KEYSLOT \"{key}\"\n{}> GET \"{key}\"\n", rng.random_range(0..3))
    };
    (0..RANDOM_KEYS).map(line).collect()
}

/// Commands on any master while slot 5061, that of `bar`, is moving from node 0 to node 1.
fn random_migration(rng: &mut Rng) -> String {
    let commands = "GET K|SET K v|DEL K|MGET K K|MSET K 1 K 2|EXISTS K K K|ASKING|ASKING|ASKING|MULTI|EXEC|EXEC|PING|\
                    RENAME K K|SORT K STORE K|EVAL \"return redis.call('get',KEYS[1])\" 1 K|SPUBLISH K m|\
                    CLUSTER COUNTKEYSINSLOT 5061";
    let commands: Vec<_> = commands.split('|').collect();
    let keys = ["{bar}1", "{bar}2", "{bar}3", "{bar}4", "{bar}1", "{bar}2", "bar", "b", "foo"];
    let mut script = "1> CLUSTER SETSLOT 5061 IMPORTING #0\n0> MSET {bar}1 a {bar}2 b {bar}3 c {bar}4 d\n\
                      0> CLUSTER SETSLOT 5061 MIGRATING #1\n"
        .to_owned();
    for _ in 0..RANDOM_COMMANDS {
        let node = *[0, 0, 1, 1, 1, 2].choose(rng).unwrap();
        let mut line = match rng.random_range(0..40) {
            0 => "0> DISCARD\n0> MIGRATE 127.0.0.1 $1 K 0 5000 REPLACE".to_owned(),
            1 => "1> DISCARD\n0> DISCARD\n1> MIGRATE 127.0.0.1 $0 K 0 5000 REPLACE".to_owned(),
            _ => format!("{node}> {}", commands.choose(rng).unwrap()),
        };
        while line.contains(" K ") || line.ends_with(" K") {
            line = (line + " ")
                .replacen(" K ", &format!(" {} ", keys.choose(rng).unwrap()), 1)
                .trim_end()
                .into();
        }
        script += &(line + "\n");
    }
    let tidy = |node| format!("{node}> DISCARD\n{node}> FLUSHALL\n{node}> CLUSTER SETSLOT 5061 STABLE\n");
    script + &(0..3).map(tidy).collect::<String>()
}

impl Twins {
    fn of(servers: &[Server], seed: u64) -> Result<Self, String> {
        let real = servers
            .iter()
            .map(|server| Ok((server.port, server.connect()?)))
            .collect::<Result<_, String>>()?;
        Ok(Self { lab: Backend::new(Origin { seed, clock: None }), real, ids: Vec::new(), compared: 0 })
    }

    fn play(&mut self, script: &str) -> Result<(), String> {
        let lines: Vec<_> =
            script.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).collect();
        for (place, line) in lines.iter().enumerate() {
            if let Some(millis) = line.strip_prefix("sleep ").and_then(|millis| millis.parse().ok()) {
                std::thread::sleep(std::time::Duration::from_millis(millis));
                self.lab.advance_to(self.lab.now() + millis as i64);
                continue;
            }
            let (node, is_patient) = (usize::from(line.as_bytes()[0] - b'0'), line.as_bytes()[1] == b'~');
            let [for_redis, for_lab] = [0, 1].map(|side| self.words(&line[2..], side));
            let for_lab: Vec<_> = for_lab.iter().collect();
            let given = self.ask_lab(node, &for_lab);
            let given = self.steady(&for_lab, &given, &given);
            let mut expected = String::new();
            let agreed = cluster::until(line, || {
                let reply = self.real[node].1.call(&for_redis.iter().collect::<Vec<_>>());
                expected = self.steady(&for_lab, &reply, &Reply::Scalar(b'$', given.clone().into()));
                Ok(expected == given || !is_patient)
            });
            if agreed.is_err() || expected != given {
                let story = lines[place.saturating_sub(SHOWN_LINES)..=place].join("\n");
                return Err(format!("\n{story}\nredis:\n{expected}\nredlab:\n{given}"));
            }
            self.compared += 1;
        }
        Ok(())
    }

    fn words(&self, command: &str, side: usize) -> Words {
        let mut command = command.to_owned();
        for (node, (port, _)) in self.real.iter().enumerate() {
            command = command.replace(&format!("${node}"), &port.to_string());
            command = command.replace(&format!("#{node}"), self.ids.get(node).map_or("", |ids| &ids[side]));
        }
        Words::of(command.as_bytes()).expect("the quotes of a script are balanced")
    }

    fn ask_lab(&mut self, node: usize, args: &[&[u8]]) -> Reply {
        self.lab.switch_node(self.real[node].0);
        if let Answer::Reply(reply) = self.lab.execute(args) {
            return as_on_the_wire(reply.seen_through(Protocol::Resp2));
        }
        self.lab.advance_to(self.lab.standing().deadline.expect("a script's waits time out"));
        as_on_the_wire(self.lab.take_deliveries().remove(0).reply.seen_through(Protocol::Resp2))
    }

    /// A reply as text, with ids by their node's number and without what differs from run to run.
    /// Of an INFO, only the fields that the lab gives are kept.
    fn steady(&self, args: &[&[u8]], reply: &Reply, of_lab: &Reply) -> String {
        let name = String::from_utf8_lossy(&args[..args.len().min(2)].join(&b' ')).to_uppercase();
        let text = reply.text();
        let mut lines: Vec<String> = match &*name {
            _ if reply.is_error() => vec![reply.to_string()],
            "INFO REPLICATION" | "INFO CLUSTER" | "CLUSTER INFO" => {
                let known = of_lab.text();
                let is_kept = |line: &&str| {
                    let field = line.split_inclusive(':').next().unwrap_or_default();
                    known.lines().any(|own| own.starts_with(field))
                        && !UNSTEADY.iter().any(|part| field.contains(part))
                };
                return text.lines().filter(is_kept).collect::<Vec<_>>().join("\n");
            }
            "CLUSTER NODES" => text.lines().map(without_times).collect(),
            "CLUSTER REPLICAS" => reply.items().iter().map(|line| without_times(&line.text())).collect(),
            "CLUSTER SHARDS" => reply.items().iter().map(without_offsets).collect(),
            "CLUSTER GETKEYSINSLOT" => reply.items().iter().map(Reply::text).collect(),
            _ => vec![reply.to_string()],
        };
        for (node, ids) in self.ids.iter().enumerate() {
            let numbered = |line: &mut String| {
                *line = line.replace(&ids[0], &format!("#{node}")).replace(&ids[1], &format!("#{node}"))
            };
            lines.iter_mut().for_each(numbered);
        }
        lines.sort();
        lines.join("\n")
    }
}

/// A line of CLUSTER NODES without its bus port, and the times of the last ping and pong.
fn without_times(line: &str) -> String {
    let words = line.split(' ').enumerate().filter(|(place, _)| !matches!(place, 4 | 5));
    words.filter_map(|(_, word)| word.split('@').next()).collect::<Vec<_>>().join(" ")
}

fn without_offsets(shard: &Reply) -> String {
    let leaves: Vec<_> = shard.leaves().into_iter().map(String::from_utf8_lossy).collect();
    let kept = leaves.windows(2).filter(|pair| pair[0] != "replication-offset").map(|pair| &*pair[1]);
    kept.collect::<Vec<_>>().join(" ")
}

fn as_on_the_wire(reply: resp::Reply) -> Reply {
    match reply {
        resp::Reply::Status(text) => Reply::Scalar(b'+', text.to_vec()),
        resp::Reply::Error(text) => Reply::Scalar(b'-', text.to_vec()),
        resp::Reply::Bulk(text) => Reply::Scalar(b'$', text.to_vec()),
        resp::Reply::Int(number) => Reply::Scalar(b':', number.to_string().into()),
        resp::Reply::Array(items) => Reply::Aggregate(b'*', items.into_iter().map(as_on_the_wire).collect()),
        resp::Reply::NilArray => Reply::Nil(b'*'),
        _ => Reply::Nil(b'$'),
    }
}
