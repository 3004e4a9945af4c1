//! How a change to the cluster spreads: the node that made it tells every other, once.

use std::cmp::Reverse;
use std::sync::Arc;

use super::{Cluster, HashSlot, Member, Owners, SLOTS, slot_of};
use crate::engine::deferred::Deferred;
use crate::engine::network::{HOST, Message, Port};
use crate::engine::{Class, Engine, State, log};

/// What a node says of itself.
#[derive(Clone, Debug)]
pub struct News {
    sender: Member,
    owners: Owners,
}

impl Cluster {
    /// Takes in a node's news. Returns whether it took slots from this node's shard.
    fn learn(&mut self, from: Port, news: &News) -> bool {
        self.members.insert(from, news.sender.clone());
        let (head, mut has_lost) = (self.head_of(self.myself), false);
        for slot in 0..SLOTS as HashSlot {
            let (known, Some(told)) = (self.owners.of(slot), news.owners.of(slot)) else { continue };
            if known == Some(told) || self.importing.contains_key(&slot) {
                continue;
            }
            let rank = |port| (self.members[&port].epoch, Reverse(port));
            let is_believed = match known {
                _ if told == from => known.is_none_or(|known| rank(known) < rank(from)),
                // A node is believed when it says that it has given a slot away.
                Some(known) => known == from && told != self.myself,
                None => false,
            };
            if is_believed {
                has_lost |= known == Some(head) && told == from;
                self.owners.set(slot, Some(told));
            }
        }
        has_lost
    }
}

impl State {
    pub(in crate::engine) fn news(&self) -> Option<Message> {
        let cluster = self.cluster.as_ref()?;
        let sender = Member { offset: self.replication.offset, ..cluster.me().clone() };
        Some(Message::News(News { sender, owners: cluster.owners.clone() }))
    }
}

impl Engine {
    /// Stands for CLUSTER MEET, and the gossip that follows it.
    pub fn meet(&mut self, port: Port, member: Member) {
        self.edit_cluster(|cluster| cluster.members.insert(port, member));
    }

    pub(in crate::engine) fn edit_cluster<T>(&mut self, edit: impl FnOnce(&mut Cluster) -> T) -> Option<T> {
        self.state.cluster.as_mut().map(Arc::make_mut).map(edit)
    }

    /// Tells every other node how this one stands.
    pub(in crate::engine) fn spread_news(&mut self) {
        let Some(news) = self.state.news() else { return };
        self.tell_cluster(&news);
        self.redirect_waiters();
    }

    pub(in crate::engine) fn tell_cluster(&mut self, message: &Message) {
        if let Some(cluster) = &self.state.cluster {
            let others = cluster.members.keys().filter(|port| **port != cluster.myself);
            self.outbox.extend(others.map(|port| (*port, message.clone())));
        }
    }

    pub(in crate::engine) fn hear_news(&mut self, from: Port, news: &News) {
        let has_lost = self.edit_cluster(|cluster| cluster.learn(from, news)) == Some(true);
        let Some(cluster) = &self.state.cluster else { return };
        let head = cluster.head_of(cluster.myself);
        if has_lost && !cluster.owners.has_any(head) {
            // This is how an old master, and its other replicas, come to follow the new one.
            self.replicate(from);
        } else if let Some(above) = cluster.members[&head].master.filter(|above| *above != cluster.myself) {
            self.replicate(above);
        } else if has_lost && !self.state.is_replica() {
            self.delete_strays(from);
        }
        self.redirect_waiters();
    }

    /// Deletes the keys that were left behind in slots that another master has taken.
    fn delete_strays(&mut self, by: Port) {
        let (Some(cluster), db) = (&self.state.cluster, &self.state.dbs[0]) else { return };
        let is_taken = |slot| cluster.owners.of(slot) == Some(by) && !cluster.importing.contains_key(&slot);
        let is_lazy = self.state.config.lazy_free.server_del;
        let strays = db.objects().iter().map(|(id, _)| id).filter(|id| is_taken(slot_of(db.key(*id))));
        for (id, key) in strays.map(|id| (id, db.key(id).to_vec())).collect::<Vec<_>>() {
            self.remove(0, id);
            self.key_changed(0, &key, Class::Generic, "del");
            self.propagate(0, || log::deletion(key, is_lazy));
            self.seal_log();
        }
    }

    pub(in crate::engine) fn replicate(&mut self, master: Port) {
        self.edit_cluster(|cluster| {
            cluster.me_mut().master = Some(master);
            cluster.migrating.clear();
            cluster.importing.clear();
        });
        self.spread_news();
        self.follow(HOST, master);
        // Writes that a failover held back are now redirected.
        self.defer(Deferred::Unpause);
    }

    /// A replica takes its master's slots.
    pub(in crate::engine) fn take_over(&mut self) {
        self.edit_cluster(|cluster| {
            let old = cluster.me_mut().master.take();
            for slot in 0..SLOTS as HashSlot {
                if old.is_some() && cluster.owners.of(slot) == old {
                    cluster.owners.set(slot, Some(cluster.myself));
                }
            }
            cluster.raise_epoch();
        });
        self.promote();
        self.spread_news();
    }
}
