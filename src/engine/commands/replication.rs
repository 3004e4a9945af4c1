//! Choosing a master, asking for one's role, and waiting for replicas.

use crate::base::{Bytes, number};
use crate::engine::command::Command;
use crate::engine::network::HOST;
use crate::engine::replication::{Link, Replica};
use crate::engine::{Args, Call, Error, Outcome, Wait};
use crate::resp::Reply;

const REPLICAOF: Command = Command::new("replicaof", 3, replicaof)
    .flags("admin noscript stale no_async_loading")
    .syntax("<host port|NO ONE>")
    .about(
        "Makes this node a copy of another node of the lab, or a master again.",
        "让本节点成为实验室中另一个节点的从节点，或恢复为主节点。",
    )
    .facts("5.0.0", "O(1)", "")
    .example(&[":node add", "REPLICAOF 127.0.0.1 6379", "ROLE", "REPLICAOF NO ONE"]);

pub const COMMANDS: &[Command] = &[
    REPLICAOF,
    Command { name: "slaveof", since: "1.0.0", ..REPLICAOF }.replaced_by("REPLICAOF").example(&[
        ":node add",
        "SLAVEOF 127.0.0.1 6379",
        "SLAVEOF NO ONE",
    ]),
];

fn replicaof(call: &mut Call, mut args: Args) -> Outcome {
    let (host, port, engine) = (args.bytes()?, args.bytes()?, &mut *call.engine);
    if engine.state.cluster.is_some() {
        return Err(Error::fixed("ERR REPLICAOF not allowed in cluster mode."));
    }
    if host.eq_ignore_ascii_case(b"no") && port.eq_ignore_ascii_case(b"one") {
        engine.promote();
        return Ok(Reply::ok());
    }
    let port = number::parse_int(port).filter(|port| (0..=65_535).contains(port));
    let port =
        engine.state.node_at("REPLICAOF", host, port.ok_or(Error::fixed("ERR Invalid master port"))?)?;
    let (host, known) = (String::from_utf8_lossy(host), &engine.state.replication.master);
    if known.as_ref().is_some_and(|known| known.port == port && known.host.eq_ignore_ascii_case(&host)) {
        return Ok(Reply::status("OK Already connected to specified master"));
    }
    engine.follow(&host, port);
    Ok(Reply::ok())
}

pub fn role(call: &mut Call, _: Args) -> Outcome {
    let own = &call.engine.state.replication;
    let offset = Reply::Int(own.offset as i64);
    let Some(master) = &own.master else {
        let describe = |replica: &Replica| {
            let [port, offset] =
                [replica.connection.replica.into(), replica.acknowledged?].map(Bytes::decimal);
            Some(Reply::bulks([HOST.into(), port, offset]))
        };
        let replicas = own.replicas.iter().filter_map(describe).collect();
        return Ok(Reply::Array(vec![Reply::bulk("master"), offset, Reply::Array(replicas)]));
    };
    let (link, offset) = match master.link {
        Link::Down | Link::Failed => ("connect", Reply::Int(-1)),
        Link::Handshake(_) => ("handshake", Reply::Int(-1)),
        Link::Up(..) => ("connected", offset),
    };
    let (host, port) = (Reply::bulk(&*master.host), Reply::Int(master.port.into()));
    Ok(Reply::Array(vec![Reply::bulk("slave"), host, port, Reply::bulk(link), offset]))
}

/// It only reports. The write stays on the master, however few replicas have it.
pub fn wait(call: &mut Call, mut args: Args) -> Outcome {
    if call.engine.state.is_replica() {
        return Err(Error::fixed(
            "ERR WAIT cannot be used with replica instances. Please also note that since Redis 4.0 if a replica \
             is configured to be writable (which is not the default) writes to replicas are just local and are \
             not propagated.",
        ));
    }
    let (wanted, deadline) = (args.int()?, args.timeout_millis(call.now())?);
    let count = call.engine.state.replicas_in_step_with(call.client_id) as i64;
    if count >= wanted { Ok(Reply::Int(count)) } else { call.block(Wait::until(deadline, Reply::Int(count))) }
}

pub fn sync(call: &mut Call, _: Args) -> Outcome {
    if call.engine.state.is_replica() {
        return Err(Error::fixed("ERR redlab: only a master answers SYNC"));
    }
    Ok(call.engine.take_on_listener(call.client_id))
}
