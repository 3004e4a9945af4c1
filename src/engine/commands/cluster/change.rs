//! Moving slots between masters, and changing a node's role.

use std::collections::BTreeSet;

use super::describe::as_slot;
use super::{cluster_of, member};
use crate::base::number;
use crate::engine::cluster::{Cluster, HashSlot};
use crate::engine::network::Port;
use crate::engine::{Args, Call, Error, Outcome, errors};
use crate::resp::Reply;

fn slot(word: &[u8]) -> Result<HashSlot, Error> {
    number::parse_int(word).and_then(as_slot).ok_or(Error::fixed("ERR Invalid or out of range slot"))
}

fn master(cluster: &Cluster, name: &[u8], complaint: &str) -> Result<Port, Error> {
    let port = member(cluster, name, complaint)?;
    if cluster.head_of(port) == port {
        Ok(port)
    } else {
        Err(Error::fixed("ERR Target node is not a master"))
    }
}

pub fn setslot(call: &mut Call, mut args: Args) -> Outcome {
    const STRANGER: &str = "ERR I don't know about node ";
    let cluster = cluster_of(call)?;
    if cluster.me().master.is_some() {
        return Err(Error::fixed("ERR Please use SETSLOT only with masters."));
    }
    let slot = slot(args.bytes()?)?;
    let is_mine = cluster.owners.of(slot) == Some(cluster.myself);
    match (&args.bytes()?.to_ascii_lowercase()[..], args.rest()) {
        (b"migrating", [_]) if !is_mine => {
            return Err(Error::new(format!("ERR I'm not the owner of hash slot {slot}")));
        }
        (b"importing", [_]) if is_mine => {
            return Err(Error::new(format!("ERR I'm already the owner of hash slot {slot}")));
        }
        (b"migrating", [name]) => {
            let target = master(&cluster, name, STRANGER)?;
            call.engine.edit_cluster(|cluster| cluster.migrating.insert(slot, target));
        }
        (b"importing", [name]) => {
            let source = master(&cluster, name, STRANGER)?;
            call.engine.edit_cluster(|cluster| cluster.importing.insert(slot, source));
        }
        (b"stable", []) => {
            call.engine
                .edit_cluster(|cluster| (cluster.migrating.remove(&slot), cluster.importing.remove(&slot)));
        }
        (b"node", [name]) => assign(call, slot, master(&cluster, name, "ERR Unknown node ")?, is_mine)?,
        _ => {
            return Err(Error::fixed(
                "ERR Invalid CLUSTER SETSLOT action or number of arguments. Try CLUSTER HELP",
            ));
        }
    }
    Ok(Reply::ok())
}

/// Ends a migration. The node that gains the slot raises its epoch, so that all believe its claim.
fn assign(call: &mut Call, slot: HashSlot, owner: Port, was_mine: bool) -> Result<(), Error> {
    let has_keys = call.db().keys_in_slot(slot).next().is_some();
    let engine = &mut *call.engine;
    let is_given_away = was_mine && owner != engine.state.place.port;
    if is_given_away && has_keys {
        return Err(Error::new(format!(
            "ERR Can't assign hashslot {slot} to a different node while I still hold keys for this hash slot."
        )));
    }
    let has_slots = engine.edit_cluster(|cluster| {
        if !has_keys {
            cluster.migrating.remove(&slot);
        }
        cluster.owners.set(slot, Some(owner));
        if owner == cluster.myself && cluster.importing.remove(&slot).is_some() {
            cluster.raise_epoch();
        }
        cluster.owners.has_any(cluster.myself)
    });
    if is_given_away && has_slots == Some(false) {
        engine.replicate(owner)
    } else {
        engine.spread_news()
    }
    Ok(())
}

/// ADDSLOTS and DELSLOTS, with single slots or with ranges.
pub fn claim(call: &mut Call, args: Args, is_adding: bool, words_each: usize) -> Outcome {
    let cluster = cluster_of(call)?;
    if !args.len().is_multiple_of(words_each) {
        return Err(errors::wrong_arity(call.command.name));
    }
    let numbers = args.rest().iter().map(|word| slot(word)).collect::<Result<Vec<_>, _>>()?;
    let mut slots = BTreeSet::new();
    for range in numbers.chunks(words_each) {
        let (first, last) = (range[0], range[words_each - 1]);
        if first > last {
            return Err(Error::new(format!(
                "ERR start slot number {first} is greater than end slot number {last}"
            )));
        }
        for slot in first..=last {
            let complaint = match cluster.owners.of(slot) {
                Some(_) if is_adding => "is already busy",
                None if !is_adding => "is already unassigned",
                _ if !slots.insert(slot) => "specified multiple times",
                _ => continue,
            };
            return Err(Error::new(format!("ERR Slot {slot} {complaint}")));
        }
    }
    if is_adding && cluster.me().master.is_some() {
        return Err(Error::fixed("ERR redlab: only a master takes slots"));
    }
    call.engine.edit_cluster(|cluster| {
        for slot in slots {
            cluster.importing.remove(&slot);
            cluster.owners.set(slot, is_adding.then_some(cluster.myself));
        }
    });
    call.engine.spread_news();
    Ok(Reply::ok())
}

pub fn replicate(call: &mut Call, mut args: Args) -> Outcome {
    let cluster = cluster_of(call)?;
    let master = member(&cluster, args.bytes()?, "ERR Unknown node ")?;
    let has_something = cluster.owners.has_any(cluster.myself) || !call.db().is_empty();
    Err(Error::fixed(match cluster.me().master {
        _ if master == cluster.myself => "ERR Can't replicate myself",
        _ if cluster.head_of(master) != master => "ERR I can only replicate a master, not a replica.",
        None if has_something => "ERR To set a master the node must be empty and without assigned slots.",
        _ => {
            call.engine.replicate(master);
            return Ok(Reply::ok());
        }
    }))
}

/// Plain, it waits for the master's last write. FORCE and TAKEOVER do not, and may lose some.
pub fn failover(call: &mut Call, mut args: Args) -> Outcome {
    let cluster = cluster_of(call)?;
    if args.len() > 1 {
        return Err(errors::bad_subcommand("cluster", args.all()[1]));
    }
    let is_forced = args.keyword("force") || args.keyword("takeover");
    args.end()?;
    if cluster.me().master.is_none() {
        return Err(Error::fixed("ERR You should send CLUSTER FAILOVER to a replica"));
    }
    if is_forced {
        call.engine.take_over();
    } else if !call.engine.ask_master_to_stop() {
        return Err(Error::fixed("ERR Master is down or failed, please use CLUSTER FAILOVER FORCE"));
    }
    Ok(Reply::ok())
}
