//! How entries move through a consumer group: delivered, claimed, released, acknowledged.

use super::{Entries, Entry, Group, Pending, StreamEvent, StreamId};
use crate::base::{Bytes, UnixMillis};
use crate::value::Env;

/// The terms on which a consumer takes over a pending entry.
#[derive(Clone, Copy, Debug)]
pub struct Claim<'a> {
    pub consumer: &'a [u8],
    pub min_idle: i64,
    pub delivered_at: UnixMillis,
    pub deliveries: Deliveries,
    /// Take it even if it is not pending.
    pub force: bool,
}

/// What becomes of the count of an entry's deliveries.
#[derive(Clone, Copy, Debug)]
pub enum Deliveries {
    Add(i64),
    Set(i64),
}

impl Deliveries {
    fn applied_to(self, count: i64) -> i64 {
        match self {
            Self::Add(more) => count.saturating_add(more).max(0),
            Self::Set(count) => count,
        }
    }
}

pub enum Claimed<'e> {
    Taken(Entry<'e>, Pending),
    /// The entry has left the stream, so its record was dropped.
    Gone(Pending),
    Refused,
}

impl Group {
    /// Moves the group past a new entry. Unless `consumer` is `None`, as with NOACK, the entry is
    /// then pending.
    pub fn deliver(&mut self, id: StreamId, consumer: Option<&[u8]>, entries: &Entries, env: &mut Env) {
        let can_count_on = self.last_id >= entries.first_id() && !entries.has_gap_from(self.last_id);
        match self.entries_read {
            Some(read) if can_count_on => self.entries_read = Some(read + 1),
            _ if entries.history().entries_added > 0 => self.entries_read = entries.added_up_to(id),
            _ => {}
        }
        self.last_id = id;
        if let Some(consumer) = consumer {
            self.assign(id, Pending { owner: Some(consumer.into()), delivered_at: env.now, deliveries: 1 });
        }
        let consumer = consumer.map(Bytes::new);
        env.trace.note(|| StreamEvent::Delivered { group: self.name().clone(), id, consumer }.into());
    }

    /// Counts another delivery of a pending entry to the consumer that has it.
    pub fn deliver_again(&mut self, id: StreamId, env: &mut Env) {
        let Some(Pending { owner, deliveries, .. }) = self.pending(id).cloned() else { return };
        let deliveries = deliveries.saturating_add(1);
        self.assign(id, Pending { owner, delivered_at: env.now, deliveries });
        env.trace.note(|| StreamEvent::DeliveredAgain { group: self.name().clone(), id, deliveries }.into());
    }

    pub fn acknowledge(&mut self, id: StreamId, env: &mut Env) -> bool {
        env.meter.elements(1);
        let Some(Pending { owner, .. }) = self.forget(id) else { return false };
        env.trace.note(|| StreamEvent::Acknowledged { group: self.name().clone(), id, owner }.into());
        true
    }

    pub fn claim<'e>(
        &mut self,
        id: StreamId,
        claim: Claim,
        entries: &'e Entries,
        env: &mut Env,
    ) -> Claimed<'e> {
        env.meter.elements(1);
        let Some(entry) = entries.get(id) else {
            return self.drop_reference(id, env).map_or(Claimed::Refused, Claimed::Gone);
        };
        let deliveries = match self.pending(id) {
            Some(pending) if pending.has_idled(claim.min_idle, env.now) => pending.deliveries,
            None if claim.force => 1,
            _ => return Claimed::Refused,
        };
        let (to, deliveries) = (Bytes::new(claim.consumer), claim.deliveries.applied_to(deliveries));
        let pending = Pending { owner: Some(to.clone()), delivered_at: claim.delivered_at, deliveries };
        let from = self.assign(id, pending.clone()).and_then(|old| old.owner);
        self.enrol(claim.consumer, env.now).active_at = Some(env.now);
        env.trace.note(|| StreamEvent::Claimed { group: self.name().clone(), id, from, to }.into());
        Claimed::Taken(entry, pending)
    }

    /// Takes an entry from its consumer, and puts it ahead of all that are merely idle.
    pub fn release(&mut self, id: StreamId, deliveries: Deliveries, env: &mut Env) {
        env.meter.elements(1);
        let deliveries = deliveries.applied_to(self.pending(id).map_or(0, |pending| pending.deliveries));
        let from =
            self.assign(id, Pending { owner: None, delivered_at: 0, deliveries }).and_then(|old| old.owner);
        env.trace.note(|| StreamEvent::Released { group: self.name().clone(), id, from }.into());
    }

    pub(super) fn drop_reference(&mut self, id: StreamId, env: &mut Env) -> Option<Pending> {
        let pending = self.forget(id)?;
        env.trace.note(|| StreamEvent::ReferenceDropped { group: self.name().clone(), id }.into());
        Some(pending)
    }
}
