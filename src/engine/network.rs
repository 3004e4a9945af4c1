//! An engine as one node among several.
//!
//! Nodes speak in [`Message`]s. The engine only leaves them in an outbox and is handed those of
//! others; when they arrive, and whether, is for the host to say.

use std::sync::Arc;

use super::cluster::{Cluster, News};
use super::replication::{Connection, Signal};
use super::{ClientId, Engine, Error, Logged, State, Topic};
use crate::base::Bytes;
use crate::resp::Reply;

/// A node's name. Nothing listens on it.
pub type Port = u16;

/// Where every node says that it is.
pub const HOST: &str = "127.0.0.1";

#[derive(Clone, Debug)]
pub enum Message {
    Replication(Connection, Signal),
    News(News),
    /// A cluster passes every message on to the subscribers of all its nodes.
    Publish {
        channel: Bytes,
        message: Bytes,
    },
}

/// What a node knows of the lab around it. A lone engine knows nothing, nor does one just restarted.
#[derive(Clone, Debug, Default)]
pub struct Place {
    pub port: Port,
    /// Of all nodes, this one included.
    pub ports: Vec<Port>,
}

impl State {
    /// The node at an address. No other address can be named, so nothing ever leaves the process.
    pub(super) fn node_at(&self, command: &str, host: &[u8], port: i64) -> Result<Port, Error> {
        let is_here = host == HOST.as_bytes() || host.eq_ignore_ascii_case(b"localhost");
        self.place.ports.iter().copied().find(|known| is_here && i64::from(*known) == port).ok_or_else(|| {
            let ports: Vec<_> = self.place.ports.iter().map(Port::to_string).collect();
            let nodes = match ports.is_empty() {
                true => "In the lab, add one with :node add".into(),
                false => format!("They are at {HOST}, ports {}", ports.join(" ")),
            };
            Error::new(format!(
                "ERR redlab: {command} opens no connection, and names only the lab's nodes. {nodes}"
            ))
        })
    }

    /// 40 hex digits that follow from the seed, where Redis draws them at random.
    pub fn identifier(&self, purpose: &str) -> String {
        sha1_smol::Sha1::from(format!("{purpose} {} {}", self.hash_seed, self.started)).digest().to_string()
    }
}

impl Engine {
    /// Tells the engine which node it is. `life` differs each time that a node starts.
    pub fn join(&mut self, port: Port, life: u64, cluster: Option<Arc<Cluster>>) {
        self.state.place.port = port;
        self.state.replication.life = life;
        if self.state.config.port == 0 {
            self.state.config.port = port;
        }
        self.state.config.replication.cluster_enabled = cluster.is_some();
        if let Some(master) = cluster.as_ref().and_then(|cluster| cluster.me().master) {
            self.follow(HOST, master);
        }
        self.state.cluster = cluster;
    }

    pub fn set_neighbours(&mut self, ports: &[Port]) {
        self.state.place.ports = ports.to_vec();
    }

    /// What it has sent since the last call, and to whom.
    pub fn take_messages(&mut self) -> Vec<(Port, Message)> {
        std::mem::take(&mut self.outbox)
    }

    pub fn receive(&mut self, from: Port, message: &Message) {
        match message {
            Message::Replication(connection, signal) if connection.replica == from => {
                self.hear_replica(*connection, signal);
            }
            Message::Replication(connection, signal) => self.hear_master(*connection, signal),
            Message::News(news) => self.hear_news(from, news),
            Message::Publish { channel, message } => _ = self.publish(Topic::Channel, channel, message),
        }
        self.serve_ready_keys();
        self.do_deferred();
    }

    /// Closes the connections to a node that has been cut off or restarted, and sends it the news again.
    pub fn lose_touch(&mut self, port: Port) {
        self.drop_replicas(|replica| replica.connection.replica == port);
        if self.state.replication.master.as_ref().is_some_and(|master| master.port == port) {
            self.hang_up_on_master();
        }
        let is_member =
            self.state.cluster.as_ref().is_some_and(|cluster| cluster.members.contains_key(&port));
        self.outbox.extend(self.state.news().filter(|_| is_member).map(|news| (port, news)));
    }

    /// Takes back the reply that has just ended a client's wait, for a host that has not seen it wait.
    pub fn take_late_reply(&mut self, client: ClientId) -> Option<Reply> {
        let is_reply = |(to, reply): &(ClientId, Reply)| *to == client && !matches!(reply, Reply::Push(_));
        Some(self.deliveries.remove(self.deliveries.iter().rposition(is_reply)?).1)
    }

    /// Passes a published message on: through the stream, or in a cluster to every node.
    #[inline]
    pub(super) fn share_message(&mut self, db: usize, topic: Topic, args: &[&[u8]]) {
        if self.state.cluster.is_some() && topic == Topic::Channel {
            self.tell_cluster(&Message::Publish { channel: args[1].into(), message: args[2].into() });
        } else if self.state.feeds_replicas() {
            self.unfed.push(Logged { db, args: args.iter().copied().map(Bytes::new).collect() });
        }
    }
}
