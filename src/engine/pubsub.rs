//! Channels.
//!
//! A message is handed to those who are subscribed at that instant, and is kept nowhere. Channels
//! are found by name, but every pattern has to be tried against every message.

use std::collections::BTreeSet;
use std::ops::{Index, IndexMut};

use super::config::Notify;
use super::{Audience, ClientId, Engine, Modes};
use crate::base::{Bytes, glob};
use crate::resp::Reply;

/// What can be subscribed to. Each has names of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    Channel,
    Pattern,
    /// In a cluster, a channel that lives on one shard, like a key.
    Shard,
}

impl Topic {
    pub const ALL: [Self; 3] = [Self::Channel, Self::Pattern, Self::Shard];
}

#[derive(Clone, Debug, Default)]
pub struct ByTopic<T>([T; 3]);

impl<T> Index<Topic> for ByTopic<T> {
    type Output = T;

    fn index(&self, topic: Topic) -> &T {
        &self.0[topic as usize]
    }
}

impl<T> IndexMut<Topic> for ByTopic<T> {
    fn index_mut(&mut self, topic: Topic) -> &mut T {
        &mut self.0[topic as usize]
    }
}

pub type Subscriptions = ByTopic<BTreeSet<Bytes>>;
pub type Subscribers = ByTopic<Audience>;

impl Subscribers {
    /// Who gets a copy of a message, each with the pattern that it came by, if any.
    pub fn receivers(&self, topic: Topic, channel: &[u8]) -> Vec<(ClientId, Option<Bytes>)> {
        let mut receivers: Vec<_> = self[topic].of(channel).map(|client| (client, None)).collect();
        let patterns = self[Topic::Pattern].iter().take_while(|_| topic == Topic::Channel);
        for (pattern, clients) in patterns.filter(|(pattern, _)| glob::matches(pattern, channel)) {
            receivers.extend(clients.iter().map(|client| (*client, Some(pattern.clone()))));
        }
        receivers
    }
}

impl Engine {
    pub(super) fn subscribe(&mut self, id: ClientId, topic: Topic, name: &[u8]) {
        let client = &mut self.state.clients[id];
        client.subscriptions[topic].insert(name.into());
        client.modes.insert(Modes::SUBSCRIBED);
        self.state.subscribers[topic].join(name, id);
    }

    pub(super) fn unsubscribe(&mut self, id: ClientId, topic: Topic, name: &[u8]) {
        let client = &mut self.state.clients[id];
        client.subscriptions[topic].remove(name);
        client.modes.set(Modes::SUBSCRIBED, client.subscriptions.0.iter().any(|names| !names.is_empty()));
        self.state.subscribers[topic].leave(name, id);
    }

    pub(super) fn unsubscribe_from_all(&mut self, id: ClientId) {
        for topic in Topic::ALL {
            for name in std::mem::take(&mut self.state.clients[id].subscriptions[topic]) {
                self.unsubscribe(id, topic, &name);
            }
        }
    }

    /// Returns how many copies were sent. A client gets one for each of its matching subscriptions.
    pub(super) fn publish(&mut self, topic: Topic, channel: &[u8], message: &[u8]) -> usize {
        let receivers = self.state.subscribers.receivers(topic, channel);
        if topic == Topic::Channel {
            self.meter.elements(self.state.subscribers[Topic::Pattern].len());
        }
        let copies = receivers.len();
        if copies > 0 {
            self.meter.elements(copies);
            self.undelivered_bytes += channel.len() + message.len();
            let body = [Reply::bulk(channel), Reply::bulk(message)];
            for (client, pattern) in receivers {
                let kind = match (topic, &pattern) {
                    (_, Some(_)) => "pmessage",
                    (Topic::Shard, _) => "smessage",
                    _ => "message",
                };
                let head = [Reply::bulk(kind)].into_iter().chain(pattern.map(Reply::Bulk));
                self.push_to(client, Reply::Push(head.chain(body.clone()).collect()));
            }
        }
        copies
    }

    /// A keyspace notification: the action on the key's channel, and the key on the action's.
    pub(super) fn publish_action(&mut self, db: usize, key: &[u8], action: &str) {
        let wanted = self.state.config.notify;
        if wanted.contains(Notify::KEYSPACE) {
            let channel = [format!("__keyspace@{db}__:").as_bytes(), key].concat();
            self.publish(Topic::Channel, &channel, action.as_bytes());
        }
        if wanted.contains(Notify::KEYEVENT) {
            self.publish(Topic::Channel, format!("__keyevent@{db}__:{action}").as_bytes(), key);
        }
    }
}
