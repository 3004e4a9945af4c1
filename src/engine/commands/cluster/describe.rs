//! What a node says about the cluster, and about its own keys.

use std::fmt::Write;

use super::{cluster_of, member};
use crate::engine::cluster::{Cluster, HashSlot, SLOTS, show_run, slot_of};
use crate::engine::network::{HOST, Port};
use crate::engine::{Args, Call, Error, Outcome};
use crate::resp::Reply;

/// A node's bus is this far above its port.
const BUS_OFFSET: u32 = 10_000;

pub fn keyslot(call: &mut Call, mut args: Args) -> Outcome {
    cluster_of(call)?;
    Ok(Reply::Int(slot_of(args.bytes()?).into()))
}

pub fn myid(call: &mut Call, _: Args) -> Outcome {
    Ok(Reply::bulk(&*cluster_of(call)?.me().id))
}

pub fn as_slot(number: i64) -> Option<HashSlot> {
    HashSlot::try_from(number).ok().filter(|slot| usize::from(*slot) < SLOTS)
}

pub fn countkeysinslot(call: &mut Call, mut args: Args) -> Outcome {
    cluster_of(call)?;
    let slot = as_slot(args.int()?).ok_or(Error::fixed("ERR Invalid slot"))?;
    Ok(Reply::count(call.db().keys_in_slot(slot).count()))
}

pub fn getkeysinslot(call: &mut Call, mut args: Args) -> Outcome {
    cluster_of(call)?;
    let (Some(slot), Ok(count)) = (as_slot(args.int()?), usize::try_from(args.int()?)) else {
        return Err(Error::fixed("ERR Invalid slot or number of keys"));
    };
    Ok(Reply::bulks(call.db().keys_in_slot(slot).take(count).map(|id| call.db().key(id))))
}

pub fn info(call: &mut Call, _: Args) -> Outcome {
    let cluster = cluster_of(call)?;
    let state = if call.engine.state.cluster_is_up() { "ok" } else { "fail" };
    let (assigned, known) = (cluster.owners.assigned(), cluster.members.len());
    let size = cluster.members.keys().filter(|port| cluster.owners.has_any(**port)).count();
    let (current, own) = (cluster.current_epoch(), cluster.members[&cluster.head_of(cluster.myself)].epoch);
    let text = format!(
        "cluster_state:{state}\r\ncluster_slots_assigned:{assigned}\r\ncluster_slots_ok:{assigned}\r\n\
         cluster_slots_pfail:0\r\ncluster_slots_fail:0\r\ncluster_known_nodes:{known}\r\ncluster_size:{size}\r\n\
         cluster_current_epoch:{current}\r\ncluster_my_epoch:{own}\r\n"
    );
    Ok(Reply::Verbatim(text.into()))
}

/// A line of CLUSTER NODES. Nodes do not ping each other, so the two times are 0.
fn line(cluster: &Cluster, port: Port) -> String {
    let id_of = |port: &Port| &*cluster.members[port].id;
    let (master, is_me) = (cluster.members[&port].master, port == cluster.myself);
    let mut line = format!(
        "{id} {HOST}:{port}@{bus} {myself}{role} {master} 0 0 {epoch} connected",
        id = id_of(&port),
        bus = u32::from(port) + BUS_OFFSET,
        myself = if is_me { "myself," } else { "" },
        role = if master.is_some() { "slave" } else { "master" },
        master = master.as_ref().map_or("-", id_of),
        epoch = cluster.members[&cluster.head_of(port)].epoch,
    );
    cluster.owners.runs_of(port).for_each(|run| _ = write!(line, " {}", show_run(&run)));
    if is_me {
        cluster.migrating.iter().for_each(|(slot, to)| _ = write!(line, " [{slot}->-{}]", id_of(to)));
        cluster.importing.iter().for_each(|(slot, from)| _ = write!(line, " [{slot}-<-{}]", id_of(from)));
    }
    line
}

pub fn nodes(call: &mut Call, _: Args) -> Outcome {
    let cluster = cluster_of(call)?;
    Ok(Reply::Verbatim(
        cluster.members.keys().map(|port| line(&cluster, *port) + "\n").collect::<String>().into(),
    ))
}

pub fn replicas(call: &mut Call, mut args: Args) -> Outcome {
    let cluster = cluster_of(call)?;
    let master = member(&cluster, args.bytes()?, "ERR Unknown node ")?;
    if cluster.head_of(master) != master {
        return Err(Error::fixed("ERR The specified node is not a master"));
    }
    Ok(Reply::bulks(cluster.replicas_of(master).map(|port| line(&cluster, port))))
}

fn shard(cluster: &Cluster, master: Port) -> impl Iterator<Item = Port> {
    [master].into_iter().chain(cluster.replicas_of(master))
}

pub fn slots(call: &mut Call, _: Args) -> Outcome {
    let cluster = cluster_of(call)?;
    let node = |port: Port| {
        let id = Reply::bulk(&*cluster.members[&port].id);
        Reply::Array(vec![Reply::bulk(HOST), Reply::Int(port.into()), id, Reply::Map(Vec::new())])
    };
    let runs = cluster.owners.runs().map(|(run, master)| {
        let ends = [*run.start(), *run.end()].map(|slot| Reply::Int(slot.into()));
        Reply::Array(ends.into_iter().chain(shard(&cluster, master).map(node)).collect())
    });
    Ok(Reply::Array(runs.collect()))
}

pub fn shards(call: &mut Call, _: Args) -> Outcome {
    let cluster = cluster_of(call)?;
    let node = |port: Port| {
        let member = &cluster.members[&port];
        let offset =
            if port == cluster.myself { call.engine.state.replication.offset } else { member.offset };
        Reply::fields([
            ("id", Reply::bulk(&*member.id)),
            ("port", Reply::Int(port.into())),
            ("ip", Reply::bulk(HOST)),
            ("endpoint", Reply::bulk(HOST)),
            ("role", Reply::bulk(if member.master.is_some() { "replica" } else { "master" })),
            ("replication-offset", Reply::Int(offset as i64)),
            ("health", Reply::bulk("online")),
        ])
    };
    let masters = cluster.members.keys().copied().filter(|port| cluster.head_of(*port) == *port);
    let shards = masters.map(|master| {
        let ends = cluster.owners.runs_of(master).flat_map(|run| [*run.start(), *run.end()]);
        Reply::fields([
            ("slots", Reply::Array(ends.map(|slot| Reply::Int(slot.into())).collect())),
            ("nodes", Reply::Array(shard(&cluster, master).map(node).collect())),
        ])
    });
    Ok(Reply::Array(shards.collect()))
}
