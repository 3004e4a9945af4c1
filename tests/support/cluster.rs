//! Starts a real Redis Cluster on loopback.

use std::thread;
use std::time::{Duration, Instant};

use super::server::{REDIS_88, Server, free_port};

const PATIENCE: Duration = Duration::from_secs(60);
/// What `redis-cli --cluster create` gives three masters.
const RANGES: [[&str; 2]; 3] = [["0", "5460"], ["5461", "10922"], ["10923", "16383"]];

/// Three masters in the order of their slots, then `replicas` replicas of the first.
/// It returns once they all agree. `options` are added to each server's.
pub fn start(replicas: usize, options: &[&str]) -> Result<Vec<Server>, String> {
    let mut nodes: Vec<Server> = Vec::new();
    for place in 0..RANGES.len() + replicas {
        let bus = free_port()?.to_string();
        let own = ["--cluster-enabled", "yes", "--cluster-port", &bus, "--repl-diskless-sync-delay", "0"];
        let node = REDIS_88.start(&[&own, options].concat())?;
        if let Some([first, last]) = RANGES.get(place) {
            order(&node, &["CLUSTER", "ADDSLOTSRANGE", first, last])?;
            order(&node, &["CLUSTER", "SET-CONFIG-EPOCH", &(place + 1).to_string()])?;
        }
        for earlier in &nodes {
            order(earlier, &["CLUSTER", "MEET", "127.0.0.1", &node.port.to_string(), &bus])?;
        }
        nodes.push(node);
    }
    let first = nodes[0].connect()?.call(&["CLUSTER", "MYID"]).text();
    for replica in &nodes[RANGES.len()..] {
        until("a replica has met its master", || {
            Ok(order(replica, &["CLUSTER", "REPLICATE", &first]).is_ok())
        })?;
        until("a replica is in step", || says(replica, &["INFO", "replication"], "master_link_status:up"))?;
    }
    for node in &nodes {
        until("the cluster is up", || says(node, &["CLUSTER", "INFO"], "cluster_state:ok"))?;
        until("every role is known", || {
            let known = node.connect()?.call(&["CLUSTER", "NODES"]).text();
            Ok(known.matches("slave").count() == replicas && known.matches("master").count() == RANGES.len())
        })?;
    }
    Ok(nodes)
}

/// Asks again and again, since real servers take their time to agree.
pub fn until(what: &str, mut holds: impl FnMut() -> Result<bool, String>) -> Result<(), String> {
    let began = Instant::now();
    while !holds()? {
        if began.elapsed() > PATIENCE {
            return Err(format!("gave up waiting until {what}"));
        }
        thread::sleep(Duration::from_millis(20));
    }
    Ok(())
}

fn says(node: &Server, command: &[&str], words: &str) -> Result<bool, String> {
    Ok(node.connect()?.call(command).text().contains(words))
}

fn order(node: &Server, command: &[&str]) -> Result<(), String> {
    let reply = node.connect()?.call(command);
    if reply.is_status("OK") { Ok(()) } else { Err(format!("{}: {reply}", command.join(" "))) }
}
