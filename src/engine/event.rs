//! What the engine reports about its own workings. Panes and explanations are drawn from these.

use super::command::Command;
use super::eviction::{Eviction, Refusal};
use super::{ClientId, Error};
use crate::base::{Bytes, UnixMillis, Work};
use crate::encoding::dict::Sweep;
use crate::value::{Type, ValueEvent};

/// The families of `notify-keyspace-events`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Generic,
    Of(Type),
    Expired,
    Evicted,
    Miss,
    New,
    Overwritten,
    TypeChanged,
}

/// A write as the AOF and the replicas get it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Logged {
    pub db: usize,
    pub args: Vec<Bytes>,
}

#[derive(Clone, Debug)]
pub enum Event {
    /// A command passed the gate. Those inside EXEC or a script start before the outer one ends.
    Started {
        client: ClientId,
        db: usize,
        command: &'static Command,
        args: Vec<Bytes>,
    },
    Finished {
        work: Work,
        memory_before: usize,
        memory_after: usize,
    },
    /// A command stopped at the gate: it was refused with this error, or else queued by MULTI.
    NotRun {
        args: Vec<Bytes>,
        error: Option<Error>,
    },
    Key {
        db: usize,
        key: Bytes,
        event: KeyEvent,
    },
    /// A flush, a swap, a load or a restart.
    DbReplaced {
        db: usize,
        keys_before: usize,
        is_restart: bool,
    },
    /// One round of the periodic expiry. `sample` holds each key checked, with its deadline.
    ExpiryRound {
        at: UnixMillis,
        db: usize,
        /// Its place in the cycle, from 1.
        number: usize,
        sample: Vec<(Bytes, UnixMillis)>,
        repeats: bool,
    },
    /// SCAN read some buckets of a database.
    Scanned {
        db: usize,
        sweep: Sweep,
    },
    Evicted(Box<Eviction>),
    /// A command got the OOM error.
    OutOfMemory(Refusal),
    Blocked {
        client: ClientId,
    },
    Unblocked {
        client: ClientId,
    },
    Propagated(Logged),
}

#[derive(Clone, Debug)]
pub enum KeyEvent {
    LookedUp {
        found: bool,
    },
    /// A lookup compared the key's deadline with the clock, and let it live.
    Unexpired {
        deadline: UnixMillis,
    },
    /// It is past its deadline, but a replica or a paused server may not delete it.
    Overlooked,
    Created,
    /// The whole value was replaced, as by SET. This is what it had been.
    Overwritten {
        kind: Type,
    },
    /// Something happened inside the value.
    Value(ValueEvent),
    DeadlineChanged {
        from: Option<UnixMillis>,
        to: Option<UnixMillis>,
    },
    /// A keyspace notification, whether or not anyone has subscribed: `hset`, `del`, `expired`.
    Announced {
        class: Class,
        action: &'static str,
    },
    /// The key went with its last element.
    Emptied,
    Expired {
        deadline: UnixMillis,
        collected: UnixMillis,
        how: Expiry,
    },
    /// A field of a hash was collected.
    FieldExpired {
        field: Bytes,
        deadline: UnixMillis,
        collected: UnixMillis,
        how: Expiry,
    },
}

/// Who found that a key had expired.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Expiry {
    /// A command that wanted it.
    Lazy,
    /// The periodic cycle.
    Active,
}
