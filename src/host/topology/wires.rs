//! The network between the nodes: it delays messages, or is cut, and never reorders them.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use crate::base::UnixMillis;
use crate::engine::network::{Message, Port};
use crate::engine::replication::Signal;

/// Writes that are sent at one instant travel together, up to about this size.
const PACKET_BYTES: usize = 16 * 1024;

/// The way between two nodes, which is the same in both directions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Wire {
    pub is_cut: bool,
    /// Each way, in milliseconds.
    pub delay: i64,
}

#[derive(Clone, Debug)]
pub(super) struct Packet {
    sent: UnixMillis,
    pub message: Message,
}

/// Copies share the messages.
#[derive(Clone, Debug, Default)]
pub struct Wires {
    /// By the lower port and the higher. One that is not here is whole and instant.
    altered: BTreeMap<(Port, Port), Wire>,
    /// By sender and receiver. No queue is empty.
    queues: BTreeMap<(Port, Port), Arc<VecDeque<Arc<Packet>>>>,
}

impl Wires {
    pub fn between(&self, one: Port, other: Port) -> Wire {
        self.altered.get(&(one.min(other), one.max(other))).copied().unwrap_or_default()
    }

    /// Every wire that is cut or slow.
    pub fn altered(&self) -> impl Iterator<Item = ((Port, Port), Wire)> {
        self.altered.iter().map(|(ends, wire)| (*ends, *wire)).filter(|(_, wire)| *wire != Wire::default())
    }

    /// What is on its way, oldest first, and when each will arrive.
    pub fn on_the_way(&self, from: Port, to: Port) -> impl Iterator<Item = (UnixMillis, &Message)> {
        let delay = self.between(from, to).delay;
        let packets = self.queues.get(&(from, to)).into_iter().flat_map(|queue| queue.iter());
        packets.map(move |packet| (packet.sent + delay, &packet.message))
    }

    /// A new delay holds for what is already on its way too.
    pub(super) fn set(&mut self, one: Port, other: Port, wire: Wire) {
        self.altered.insert((one.min(other), one.max(other)), wire);
    }

    pub(super) fn lose_all_between(&mut self, one: Port, other: Port) {
        self.queues.remove(&(one, other));
        self.queues.remove(&(other, one));
    }

    pub(super) fn send(&mut self, from: Port, to: Port, sent: UnixMillis, message: Message) {
        if self.between(from, to).is_cut {
            return;
        }
        let queue = Arc::make_mut(self.queues.entry((from, to)).or_default());
        if let Message::Replication(connection, Signal::Stream(more)) = &message
            && let Some(last) = queue.back_mut().filter(|last| last.sent == sent)
            && matches!(&last.message, Message::Replication(same, Signal::Stream(bytes)) if same == connection && bytes.len() < PACKET_BYTES)
            && let Message::Replication(_, Signal::Stream(bytes)) = &mut Arc::make_mut(last).message
        {
            return bytes.extend_from_slice(more);
        }
        queue.push_back(Arc::new(Packet { sent, message }));
    }

    /// When the next message arrives, from whom and to whom.
    pub(super) fn next_arrival(&self) -> Option<(UnixMillis, Port, Port)> {
        self.queues
            .keys()
            .filter_map(|&(from, to)| Some((self.on_the_way(from, to).next()?.0, from, to)))
            .min()
    }

    pub(super) fn take_arrived(&mut self, now: UnixMillis) -> Option<(Port, Port, Arc<Packet>)> {
        let (_, from, to) = self.next_arrival().filter(|(arrival, ..)| *arrival <= now)?;
        let queue = Arc::make_mut(self.queues.get_mut(&(from, to))?);
        let packet = queue.pop_front()?;
        if queue.is_empty() {
            self.queues.remove(&(from, to));
        }
        Some((from, to, packet))
    }
}
