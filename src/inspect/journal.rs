//! What has lately happened, gathered from the engine's events. Every list in it is bounded.

use std::collections::VecDeque;
use std::rc::Rc;

use super::bounded::keep;
use super::stories::Stories;
use super::{Collected, Departure, Departures, KeyName, Marks, Round, Rounds, Step, Story, invocation};
use crate::base::{Bytes, UnixMillis};
use crate::encoding::dict::Sweep;
use crate::engine::eviction::{Eviction, Refusal};
use crate::engine::{Error, Event, KeyEvent};

const KEPT_STEPS: usize = 100;
const KEPT_DEPARTURES: usize = 100;

#[derive(Clone, Debug, Default)]
pub struct Journal {
    steps: VecDeque<Rc<Step>>,
    last_command: Option<Rc<Step>>,
    /// The key last used, and the step that used it.
    last_key: Option<(KeyName, Rc<Step>)>,
    stories: Stories,
    /// Each with the serial of its step.
    evictions: VecDeque<(u64, Rc<Eviction>)>,
    collected: VecDeque<Collected>,
    departures: Departures,
    rounds: Rounds,
    refusal: Option<(u64, Refusal)>,
    /// The last [`Event::NotRun`], until a command runs.
    not_run: Option<Rc<Event>>,
    /// The last step that combined keys, until one of those keys changes.
    combination: Option<Rc<Step>>,
    /// The steps up to this one leave no marks.
    unmarked: u64,
    serial: u64,
}

impl Journal {
    /// Takes what [`Engine::take_events`](crate::engine::Engine::take_events) gave after any number
    /// of commands and ticks. Returns whether anything happened that a drawing could show.
    pub fn record(&mut self, mut events: Vec<Event>, now: UnixMillis) -> bool {
        let last_sent =
            events.iter().rfind(|event| matches!(event, Event::Started { .. } | Event::NotRun { .. }));
        if let Some(event) = last_sent {
            self.not_run = matches!(event, Event::NotRun { .. }).then(|| Rc::new(event.clone()));
        }
        events.retain(|event| match event {
            Event::NotRun { .. } => false,
            // Ten times a second, the periodic expiry usually finds nothing.
            &Event::ExpiryRound { at, db, number, ref sample, repeats } => {
                let round = Round { at, db, number, sample: sample[..].into(), repeats };
                let found_any = round.expired() > 0;
                self.rounds.add(round);
                found_any
            }
            _ => true,
        });
        let happened = !events.is_empty();
        let mut later_steps: Vec<_> =
            step_starts(&events).into_iter().rev().map(|start| events.split_off(start)).collect();
        later_steps.extend(happened.then_some(events));
        for events in later_steps.into_iter().rev() {
            self.add(Rc::new(Step::new(self.serial + 1, now, events)));
        }
        happened
    }

    /// Takes the marks off the drawings, until the next command.
    pub fn clear_marks(&mut self) {
        self.unmarked = self.serial;
    }

    fn add(&mut self, step: Rc<Step>) {
        self.serial = step.serial;
        self.combination.take_if(|combination| step.outdates(combination));
        for event in &step.events {
            match event {
                Event::Key { db, key, event } if Departure::is_removal(event) => {
                    if let Some(invocation) = step.invocation() {
                        let departure = Departure::removed_by(invocation.args, step.at);
                        self.departures.add(KeyName { db: *db, key: key.clone() }, departure);
                    }
                }
                &Event::Key { db, ref key, event: KeyEvent::Expired { deadline, collected: at, how } } => {
                    let collected = Collected { name: KeyName { db, key: key.clone() }, deadline, at, how };
                    self.departures.add(collected.name.clone(), Departure::Expired(collected.clone()));
                    keep(&mut self.collected, collected, KEPT_DEPARTURES);
                }
                Event::Key { db, key, event } => self.stories.note_event(*db, key, event, &step),
                Event::Evicted(eviction) => {
                    let name = KeyName { db: eviction.db, key: eviction.victim.clone() };
                    let eviction = Rc::new((**eviction).clone());
                    self.departures.add(name, Departure::Evicted(eviction.clone()));
                    keep(&mut self.evictions, (step.serial, eviction), KEPT_DEPARTURES)
                }
                Event::OutOfMemory(refusal) => self.refusal = Some((step.serial, *refusal)),
                Event::DbReplaced { db, .. } => {
                    self.stories.forget_database(*db);
                    self.departures.note_replacement(*db);
                }
                _ => {}
            }
        }
        if let Some((name, invocation)) = step.main_key() {
            self.stories.note_use(&name, invocation, &step);
            if invocation::combines(invocation.command) {
                self.combination = Some(step.clone());
            }
            self.last_key = Some((name, step.clone()));
        }
        if step.events.iter().any(|event| matches!(event, Event::Started { .. } | Event::OutOfMemory(_))) {
            self.last_command = Some(step.clone());
        }
        keep(&mut self.steps, step, KEPT_STEPS);
    }

    /// The key that a command last used. It may be gone, or may never have been there.
    pub fn last_key(&self) -> Option<&KeyName> {
        self.last_key.as_ref().map(|(name, _)| name)
    }

    /// The last command that used any key. Its marks stay up through a PING or a CONFIG SET.
    pub fn last_key_step(&self) -> Option<&Step> {
        self.last_key.as_ref().map(|(_, step)| &**step).filter(|step| step.serial > self.unmarked)
    }

    /// The last command that ran, or was refused for lack of memory.
    pub fn last_command(&self) -> Option<&Step> {
        self.last_command.as_deref()
    }

    /// As [`Self::last_command`], unless its marks have been cleared.
    pub fn marked_command(&self) -> Option<&Step> {
        self.last_command().filter(|step| step.serial > self.unmarked)
    }

    /// The last step that combined keys, if those keys are still as it left them.
    pub fn combination(&self) -> Option<&Step> {
        self.combination.as_deref()
    }

    /// The words of the last command if it stopped at the gate, and its error unless it was queued.
    pub fn not_run(&self) -> Option<(&[Bytes], Option<&Error>)> {
        let Event::NotRun { args, error } = self.not_run.as_deref()? else { return None };
        Some((args, error.as_ref()))
    }

    /// The database that the last command scanned, and how far, if that was SCAN.
    pub fn key_scan(&self) -> Option<(usize, Sweep)> {
        self.last_command()?.events.iter().find_map(|event| match event {
            Event::Scanned { db, sweep } => Some((*db, *sweep)),
            _ => None,
        })
    }

    /// What [`Self::last_key_step`] did to this key.
    pub fn marks(&self, name: &KeyName) -> Option<&Marks> {
        self.last_key_step()?.marks(name)
    }

    pub fn story(&self, name: &KeyName) -> Option<&Story> {
        self.stories.of(name)
    }

    /// Oldest first.
    pub fn steps(&self) -> impl DoubleEndedIterator<Item = &Step> + ExactSizeIterator + Clone {
        self.steps.iter().map(|step| &**step)
    }

    /// Latest first, each with whether it made room for the last command.
    pub fn evictions(&self) -> impl ExactSizeIterator<Item = (&Eviction, bool)> {
        self.evictions.iter().rev().map(|(serial, eviction)| (&**eviction, self.is_last_command(*serial)))
    }

    /// Latest first.
    pub fn collected(&self) -> impl ExactSizeIterator<Item = &Collected> {
        self.collected.iter().rev()
    }

    pub fn departures(&self) -> &Departures {
        &self.departures
    }

    pub fn rounds(&self) -> &Rounds {
        &self.rounds
    }

    /// Why the last command got the OOM error, if it did.
    pub fn refusal(&self) -> Option<Refusal> {
        self.refusal.filter(|(serial, _)| self.is_last_command(*serial)).map(|(_, refusal)| refusal)
    }

    fn is_last_command(&self, serial: u64) -> bool {
        self.marked_command().is_some_and(|step| step.serial == serial)
    }
}

/// Where each step but the first begins. A step ends when its outermost command does.
fn step_starts(events: &[Event]) -> Vec<usize> {
    let (mut starts, mut depth, mut ended, mut ticking) = (Vec::new(), 0usize, false, false);
    for (index, event) in events.iter().enumerate() {
        let opens_command =
            matches!(event, Event::Started { .. } | Event::Evicted(_) | Event::OutOfMemory(_));
        let opens_tick =
            matches!(event, Event::ExpiryRound { .. } | Event::Key { event: KeyEvent::Expired { .. }, .. });
        if depth == 0 && (ended && (opens_command || opens_tick) || ticking && opens_command) {
            starts.push(index);
            (ended, ticking) = (false, false);
        }
        match event {
            Event::Started { .. } => depth += 1,
            Event::Finished { .. } => (depth, ended) = (depth.saturating_sub(1), true),
            Event::OutOfMemory(_) => ended = true,
            _ => ticking |= opens_tick && depth == 0,
        }
    }
    starts
}
