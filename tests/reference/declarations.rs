//! COMMAND INFO of every command equals Redis's, and each of Redis's others is known to be left out.

use std::collections::BTreeSet;

use crate::Options;
use crate::support::connection::Connection;
use crate::support::reply::Reply;
use crate::support::server::Server;

/// The reference build has no Bloom or cuckoo filters.
const WITHOUT_REFERENCE: [&str; 2] = ["bf.", "cf."];

pub fn check(_: &Options) -> Result<(), String> {
    let (redis, redlab) = (Server::redis()?, Server::redlab(1)?);
    let (mut redis, mut redlab) = (redis.connect()?, redlab.connect()?);
    let (real, own) = (names(&mut redis), names(&mut redlab));
    let mut faults = Vec::new();
    for name in own.iter().filter(|name| !WITHOUT_REFERENCE.iter().any(|group| name.starts_with(group))) {
        let (expected, given) = (facts(&mut redis, name), facts(&mut redlab, name));
        if expected != given {
            faults.push(format!("{name}\n  redis:  {expected}\n  redlab: {given}"));
        }
    }
    for name in real.difference(&own) {
        let reply = redlab.call(&name.split('|').collect::<Vec<_>>()).text();
        if !reply.contains("is real Redis") {
            faults.push(format!("{name} is missing, and answers: {reply}"));
        }
    }
    println!("{} commands and subcommands; Redis has {} more.", own.len(), real.difference(&own).count());
    if faults.is_empty() { Ok(()) } else { Err(faults.join("\n")) }
}

fn names(server: &mut Connection) -> BTreeSet<String> {
    server.call(&["COMMAND", "LIST"]).items().iter().map(Reply::text).collect()
}

/// All that COMMAND INFO says, but for its subcommands and Redis's notes on key specifications.
fn facts(server: &mut Connection, name: &str) -> String {
    let reply = server.call(&["COMMAND", "INFO", name]);
    let Some([plain @ .., key_specs, _]) = reply.items().first().map(Reply::items) else {
        return "unknown".into();
    };
    let parts = ["flags", "begin_search", "find_keys"];
    let key_specs =
        key_specs.items().iter().flat_map(|spec| parts.iter().filter_map(|part| spec.field(part)));
    let words: Vec<&[u8]> = plain.iter().chain(key_specs).flat_map(Reply::leaves).collect();
    String::from_utf8_lossy(&words.join(&b' ')).into_owned()
}
