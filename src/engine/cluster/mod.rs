//! Redis Cluster: keys fall into slots, and each slot has one master.
//!
//! A node never forwards a command. It runs it, or tells the client where to go (`route`). Each
//! node has its own map of the slots, and tells the others when its part changes (`news`).
//!
//! The lab has no gossip and no elections, so no node is ever declared failed, and a replica takes
//! over only when it is told to.

mod load;
mod news;
mod route;
mod slot;

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::Arc;

pub use load::Load;
pub use news::News;
pub use route::{Redirect, keys_of};
pub use slot::{HashSlot, SLOTS, hashed_part, slot_of};

use super::network::Port;
use super::{Db, State};
use crate::encoding::arena::Id;

/// One node's view of the cluster: what Redis keeps in `nodes.conf`.
#[derive(Clone, Debug)]
pub struct Cluster {
    pub myself: Port,
    pub members: BTreeMap<Port, Member>,
    pub owners: Owners,
    /// Slots that are leaving this node, and where to.
    pub migrating: BTreeMap<HashSlot, Port>,
    /// Slots that are coming to it, and where from.
    pub importing: BTreeMap<HashSlot, Port>,
}

#[derive(Clone, Debug, Default)]
pub struct Member {
    pub id: String,
    /// Present for a replica.
    pub master: Option<Port>,
    /// Of two masters that claim a slot, the one with the higher epoch has it.
    pub epoch: u64,
    /// Its replication offset when it last sent news.
    pub offset: u64,
}

/// The master of each slot. Copies share the table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Owners {
    table: Arc<Vec<Option<Port>>>,
    assigned: usize,
}

impl Owners {
    /// Equal shares, cut where `redis-cli --cluster create` cuts them.
    pub fn shared_among(masters: &[Port]) -> Self {
        let mut table = Vec::with_capacity(SLOTS);
        for (place, master) in masters.iter().enumerate() {
            table.resize((2 * SLOTS * (place + 1) / masters.len()).div_ceil(2), Some(*master));
        }
        let assigned = table.len();
        table.resize(SLOTS, None);
        Self { table: Arc::new(table), assigned }
    }

    pub fn of(&self, slot: HashSlot) -> Option<Port> {
        self.table[usize::from(slot)]
    }

    pub(super) fn set(&mut self, slot: HashSlot, owner: Option<Port>) {
        let old = std::mem::replace(&mut Arc::make_mut(&mut self.table)[usize::from(slot)], owner);
        self.assigned = self.assigned + usize::from(owner.is_some()) - usize::from(old.is_some());
    }

    pub fn assigned(&self) -> usize {
        self.assigned
    }

    pub fn has_any(&self, port: Port) -> bool {
        self.table.contains(&Some(port))
    }

    /// Each run of slots that have one owner, in order.
    pub fn runs(&self) -> impl Iterator<Item = (RangeInclusive<HashSlot>, Port)> {
        let mut next = 0;
        self.table.chunk_by(PartialEq::eq).filter_map(move |run| {
            let first = next;
            next += run.len() as HashSlot;
            Some((first..=next - 1, run[0]?))
        })
    }

    pub fn runs_of(&self, port: Port) -> impl Iterator<Item = RangeInclusive<HashSlot>> {
        self.runs().filter(move |(_, owner)| *owner == port).map(|(run, _)| run)
    }
}

/// `0-5460`, or `7` for one slot.
pub fn show_run(run: &RangeInclusive<HashSlot>) -> String {
    if run.start() == run.end() { run.start().to_string() } else { format!("{}-{}", run.start(), run.end()) }
}

impl Cluster {
    pub fn new(myself: Port, members: BTreeMap<Port, Member>, owners: Owners) -> Self {
        Self { myself, members, owners, migrating: BTreeMap::new(), importing: BTreeMap::new() }
    }

    pub fn me(&self) -> &Member {
        &self.members[&self.myself]
    }

    fn me_mut(&mut self) -> &mut Member {
        self.members.entry(self.myself).or_default()
    }

    /// The master of a node's shard, which may be the node itself.
    pub fn head_of(&self, port: Port) -> Port {
        self.members[&port].master.unwrap_or(port)
    }

    pub fn replicas_of(&self, master: Port) -> impl Iterator<Item = Port> {
        self.members.iter().filter(move |(_, member)| member.master == Some(master)).map(|(port, _)| *port)
    }

    pub fn current_epoch(&self) -> u64 {
        self.members.values().map(|member| member.epoch).max().unwrap_or(0)
    }

    /// Makes this node's claims beat all that it knows of.
    pub(super) fn raise_epoch(&mut self) {
        let (own, myself) = (self.me().epoch, self.myself);
        if self.members.iter().any(|(port, member)| *port != myself && member.epoch >= own) {
            self.me_mut().epoch = self.current_epoch() + 1;
        }
    }
}

impl State {
    /// Whether the cluster, as this node sees it, serves any key at all.
    pub fn cluster_is_up(&self) -> bool {
        let is_covered = |cluster: &Arc<Cluster>| cluster.owners.assigned == SLOTS;
        !self.config.replication.needs_all_slots || self.cluster.as_ref().is_some_and(is_covered)
    }

    pub fn mode(&self) -> &'static str {
        if self.cluster.is_some() { "cluster" } else { "standalone" }
    }
}

impl Db {
    /// Redis keeps a table for each slot. The lab has one for all, so this reads every key.
    pub fn keys_in_slot(&self, slot: HashSlot) -> impl Iterator<Item = Id> {
        self.objects().iter().map(|(id, _)| id).filter(move |id| slot_of(self.key(*id)) == slot)
    }
}
