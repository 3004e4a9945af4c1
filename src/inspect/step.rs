//! One command, or one move of the clock, with all that the engine reported during it.

use std::cell::OnceCell;
use std::collections::BTreeMap;

use super::{Invocation, KeyName, Marks};
use crate::base::{Bytes, UnixMillis};
use crate::engine::{Event, KeyEvent};

/// A remembered command keeps this many of its arguments, and this much of each.
const KEPT_ARGS: usize = 64;
const KEPT_ARG_BYTES: usize = 4096;

#[derive(Debug)]
pub struct Step {
    /// Counts the steps, from 1.
    pub serial: u64,
    pub at: UnixMillis,
    /// In order. The evictions that made room for a command come before its start.
    pub events: Vec<Event>,
    /// Sorted out when first drawn, which most steps of a script never are.
    marks: OnceCell<BTreeMap<KeyName, Marks>>,
}

impl Step {
    pub(super) fn new(serial: u64, at: UnixMillis, mut events: Vec<Event>) -> Self {
        for event in &mut events {
            match event {
                Event::Started { args, .. } => abridge(args),
                Event::Propagated(logged) => abridge(&mut logged.args),
                _ => {}
            }
        }
        Self { serial, at, events, marks: OnceCell::new() }
    }

    /// The command that was typed, if it was not the clock that moved.
    pub fn invocation(&self) -> Option<Invocation<'_>> {
        self.events.iter().find_map(Invocation::of)
    }

    /// What the step did to a key, if it came near it.
    pub fn marks(&self, name: &KeyName) -> Option<&Marks> {
        self.marks.get_or_init(|| Marks::by_key(&self.events)).get(name)
    }

    /// Whether this step changed a key that an earlier one came near.
    pub(super) fn outdates(&self, earlier: &Self) -> bool {
        self.events.iter().any(|event| match event {
            Event::Key { event: KeyEvent::Announced { action: "keymiss" | "expire", .. }, .. } => false,
            Event::Key { db, key, event: KeyEvent::Announced { .. } } => {
                earlier.marks(&KeyName { db: *db, key: key.clone() }).is_some()
            }
            event => matches!(event, Event::DbReplaced { .. }),
        })
    }

    /// The key that the step was most about, with the command that used it: one that was made,
    /// else one that was changed, else one that was found. In a transaction, the last command counts.
    pub(super) fn main_key(&self) -> Option<(KeyName, Invocation<'_>)> {
        let (mut running, mut best, mut best_weight) = (None, None, 0);
        for event in &self.events {
            match event {
                Event::Started { .. } => (running, best_weight) = (Invocation::of(event), 0),
                Event::Key { db, key, event } => {
                    let weight = match event {
                        KeyEvent::Created | KeyEvent::Overwritten { .. } => 4,
                        KeyEvent::Announced { action: "keymiss" | "expired", .. } => 1,
                        KeyEvent::Announced { .. } => 3,
                        KeyEvent::LookedUp { found: true } => 2,
                        _ => 1,
                    };
                    if let Some(invocation) = running.filter(|_| weight > best_weight) {
                        (best, best_weight) = (Some((*db, key, invocation)), weight);
                    }
                }
                _ => {}
            }
        }
        best.map(|(db, key, invocation)| (KeyName { db, key: key.clone() }, invocation))
    }
}

fn abridge(args: &mut Vec<Bytes>) {
    if args.len() > KEPT_ARGS {
        *args = args[..KEPT_ARGS].to_vec();
    }
    for arg in args.iter_mut().filter(|arg| arg.len() > KEPT_ARG_BYTES) {
        *arg = Bytes::new(&arg[..KEPT_ARG_BYTES]);
    }
}
