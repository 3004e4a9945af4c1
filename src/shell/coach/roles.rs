//! The same job is done by another command for each type. This is the table of them.

use super::spelling::slip_cost;
use crate::engine::command::Command;
use crate::value::Type;

pub struct Role {
    /// What people call the job, when they guess at a name.
    verbs: &'static str,
    /// In the order of [`Type::ALL`]: string, list, set, hash, zset, stream, Bloom, cuckoo.
    /// Where there are several, the first is the one to suggest.
    commands: [&'static str; 8],
}

const fn role(verbs: &'static str, commands: [&'static str; 8]) -> Role {
    Role { verbs, commands }
}

pub const READ_ALL: Role = role(
    "get getall all range members list show read view print items values elements select fetch",
    [
        "get mget",
        "lrange",
        "smembers",
        "hgetall hkeys hvals",
        "zrange zrevrange",
        "xrange",
        "bf.info",
        "cf.info",
    ],
);

#[rustfmt::skip]
const ROLES: &[Role] = &[
    role("values value vals getvalues", ["", "", "", "hvals", "", "", "", ""]),
    role("fields keys getkeys", ["", "", "", "hkeys", "", "", "", ""]),
    role("get read fetch at index getscore", ["get", "lindex", "sismember", "hget hmget", "zscore", "", "", ""]),
    READ_ALL,
    role("add put insert push set append create store write update new",
        ["set append", "rpush lpush", "sadd", "hset hmset", "zadd", "xadd", "bf.add", "cf.add"]),
    role("len length size count card",
        ["strlen", "llen", "scard", "hlen", "zcard", "xlen", "bf.card", ""]),
    role("del delete rem remove rm erase drop unset",
        ["del", "lrem", "srem", "hdel", "zrem", "xdel", "", "cf.del"]),
    role("exists exist has haskey contains ismember member find check",
        ["exists", "lpos", "sismember", "hexists", "zscore", "", "bf.exists", "cf.exists"]),
    role("incr incrby inc increment increase add plus", ["incr incrby", "", "", "hincrby", "zincrby", "", "", ""]),
    role("decr decrby dec decrement decrease sub minus", ["decr decrby", "", "", "hincrby", "zincrby", "", "", ""]),
    role("pop take shift dequeue", ["", "lpop rpop", "spop", "", "zpopmin zpopmax", "", "", ""]),
    role("rand random randmember", ["", "", "srandmember", "hrandfield", "zrandmember", "", "", ""]),
    role("scan", ["", "", "sscan", "hscan", "zscan", "", "", ""]),
    role("rank indexof position", ["", "lpos", "", "", "zrank", "", "", ""]),
    role("inter intersect intersection", ["", "", "sinter", "", "zinter", "", "", ""]),
    role("union", ["", "", "sunion", "", "zunion", "", "", ""]),
    role("diff difference", ["", "", "sdiff", "", "zdiff", "", "", ""]),
    role("expire", ["expire", "expire", "expire", "expire hexpire", "expire", "expire", "", ""]),
    role("ttl", ["ttl", "ttl", "ttl", "ttl httl", "ttl", "ttl", "", ""]),
];

/// What a guessed name starts with, for each type.
#[rustfmt::skip]
pub const PREFIXES: [(&str, Type); 15] = [
    ("str", Type::String), ("list", Type::List), ("l", Type::List), ("r", Type::List), ("set", Type::Set),
    ("s", Type::Set), ("hash", Type::Hash), ("hm", Type::Hash), ("h", Type::Hash), ("zset", Type::ZSet),
    ("z", Type::ZSet), ("stream", Type::Stream), ("x", Type::Stream), ("bf.", Type::Bloom), ("cf.", Type::Cuckoo),
];

impl Role {
    pub fn commands(&self, kind: Type) -> impl Iterator<Item = &'static str> + use<> {
        let column = Type::ALL.iter().position(|each| *each == kind).unwrap_or(0);
        self.commands[column].split_whitespace()
    }

    pub fn is_called(&self, verb: &str) -> bool {
        self.verbs.split(' ').any(|known| known == verb)
    }

    /// Hashes and sorted sets have no command that subtracts, so they add a negative number.
    pub fn negates(&self, kind: Type) -> bool {
        self.verbs.starts_with("decr") && kind != Type::String
    }
}

pub fn called(verb: &str) -> impl Iterator<Item = &'static Role> {
    let is_slip = move |known: &str| verb.len() > 4 && slip_cost(verb, known).is_some_and(|cost| cost < 3);
    ROLES.iter().filter(move |role| role.verbs.split(' ').any(|known| known == verb || is_slip(known)))
}

pub fn played_by(command: &Command) -> impl Iterator<Item = &'static Role> {
    ROLES.iter().filter(|role| {
        role.commands.iter().flat_map(|names| names.split(' ')).any(|name| name == command.name)
    })
}

/// `None` if it works on any type, or on none.
pub fn type_for(command: &Command) -> Option<Type> {
    Some(match command.group {
        "string" | "bitmap" | "hyperloglog" => Type::String,
        "list" => Type::List,
        "set" => Type::Set,
        "hash" => Type::Hash,
        "sorted-set" | "geo" => Type::ZSet,
        "stream" => Type::Stream,
        "bf" => Type::Bloom,
        "cf" => Type::Cuckoo,
        _ => return None,
    })
}

pub fn type_name(kind: Type) -> &'static str {
    match kind {
        Type::Bloom => "Bloom filter",
        Type::Cuckoo => "cuckoo filter",
        _ => kind.name(),
    }
}
