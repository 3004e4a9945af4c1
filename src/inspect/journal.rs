//! What has lately happened, gathered from the engine's events. Every list in it is bounded.

use std::collections::{BTreeMap, VecDeque};
use std::ops::Range;
use std::rc::Rc;

use super::{Departure, Departures, Invocation, Marks, Round, Rounds, Step, operands};
use crate::base::{Bytes, UnixMillis};
use crate::encoding::dict::Sweep;
use crate::engine::eviction::{Eviction, Refusal};
use crate::engine::{Error, Event, Expiry, KeyEvent};
use crate::value::{Cause, Encoding, Spot, ValueEvent};

const KEPT_STEPS: usize = 100;
const KEPT_DEPARTURES: usize = 100;
const KEPT_STORIES: usize = 512;

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct KeyName {
    pub db: usize,
    pub key: Bytes,
}

/// What is worth knowing of a key that its value cannot tell.
#[derive(Clone, Debug, Default)]
pub struct Story {
    pub conversion: Option<Conversion>,
    /// From when its deadline was set until that deadline.
    pub lifetime: Option<Range<UnixMillis>>,
    /// The group, `bitmap` or `geo`, whose commands give the value a meaning beyond its type.
    pub used_as: Option<&'static str>,
    /// The byte that a bitmap command last came to.
    pub byte: usize,
    /// Its ranks were last counted from the highest score, as by ZREVRANK or REV.
    pub is_reversed: bool,
    /// The step that last added to the story.
    serial: u64,
}

#[derive(Clone, Debug)]
pub struct Conversion {
    pub from: Encoding,
    pub to: Encoding,
    pub cause: Cause,
    /// The [`Step::serial`] at which it happened.
    pub serial: u64,
}

/// A key that expired and has been deleted.
#[derive(Clone, Debug)]
pub struct Collected {
    pub name: KeyName,
    pub deadline: UnixMillis,
    pub at: UnixMillis,
    pub how: Expiry,
}

#[derive(Clone, Debug, Default)]
pub struct Journal {
    steps: VecDeque<Rc<Step>>,
    last_command: Option<Rc<Step>>,
    /// The key last used, and the step that used it.
    last_key: Option<(KeyName, Rc<Step>)>,
    stories: Rc<BTreeMap<KeyName, Story>>,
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
                Event::Key { db, key, event } => self.note_key(*db, key, event, step.at),
                Event::Evicted(eviction) => {
                    let name = KeyName { db: eviction.db, key: eviction.victim.clone() };
                    let eviction = Rc::new((**eviction).clone());
                    self.departures.add(name, Departure::Evicted(eviction.clone()));
                    keep(&mut self.evictions, (step.serial, eviction), KEPT_DEPARTURES)
                }
                Event::OutOfMemory(refusal) => self.refusal = Some((step.serial, *refusal)),
                Event::DbReplaced { db, .. } => {
                    Rc::make_mut(&mut self.stories).retain(|name, _| name.db != *db)
                }
                _ => {}
            }
        }
        if let Some((name, invocation)) = step.main_key() {
            self.note_use(&name, invocation, &step);
            if operands::combines(invocation.command) {
                self.combination = Some(step.clone());
            }
            self.last_key = Some((name, step.clone()));
        }
        if step.events.iter().any(|event| matches!(event, Event::Started { .. } | Event::OutOfMemory(_))) {
            self.last_command = Some(step.clone());
        }
        keep(&mut self.steps, step, KEPT_STEPS);
    }

    fn note_key(&mut self, db: usize, key: &Bytes, event: &KeyEvent, now: UnixMillis) {
        let (name, serial) = (|| KeyName { db, key: key.clone() }, self.serial);
        match event {
            // A stored result can convert while it is being built, before it has its key.
            KeyEvent::Created | KeyEvent::Overwritten { .. }
                if self.stories.get(&name()).is_some_and(|story| story.serial != serial) =>
            {
                let story = self.story_mut(name());
                *story = Story { lifetime: story.lifetime.take(), serial, ..Story::default() };
            }
            KeyEvent::Value(ValueEvent::Converted { from, to, cause }) => {
                self.story_mut(name()).conversion =
                    Some(Conversion { from: *from, to: *to, cause: cause.clone(), serial });
            }
            KeyEvent::DeadlineChanged { to, .. } => self.story_mut(name()).lifetime = to.map(|to| now..to),
            KeyEvent::Expired { deadline, collected, how } => {
                let collected = Collected { name: name(), deadline: *deadline, at: *collected, how: *how };
                self.departures.add(name(), Departure::Expired(collected.clone()));
                keep(&mut self.collected, collected, KEPT_DEPARTURES);
            }
            _ => {}
        }
    }

    fn note_use(&mut self, name: &KeyName, invocation: Invocation, step: &Step) {
        match invocation.command.group {
            group @ ("bitmap" | "geo") => {
                let story = self.story_mut(name.clone());
                story.used_as = Some(group);
                if let Some(Spot::Bits(bits)) = step.marks(name).and_then(Marks::anchor) {
                    story.byte = (bits.start / 8) as usize;
                }
            }
            // GET on a bitmap is a look at the same bits, but ZRANGE on places asks for the scores.
            "sorted-set" => {
                let is_reversed = invocation.counts_from_highest();
                if is_reversed == Some(true) || self.story(name).is_some() {
                    let story = self.story_mut(name.clone());
                    (story.used_as, story.is_reversed) = (None, is_reversed.unwrap_or(story.is_reversed));
                }
            }
            _ => {}
        }
    }

    fn story_mut(&mut self, name: KeyName) -> &mut Story {
        let stories = Rc::make_mut(&mut self.stories);
        if stories.len() >= KEPT_STORIES {
            // The older half goes. Deadlines come in floods, so they go before rarer things.
            let worth = |story: &Story| (story.conversion.is_some() || story.used_as.is_some(), story.serial);
            let mut worths: Vec<_> = stories.values().map(worth).collect();
            let median = *worths.select_nth_unstable(KEPT_STORIES / 2).1;
            stories.retain(|_, story| worth(story) > median);
        }
        let story = stories.entry(name).or_default();
        story.serial = self.serial;
        story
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
        self.stories.get(name)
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

    /// How a key last came to be gone, other than with its whole database.
    pub fn departure(&self, name: &KeyName) -> Option<&Departure> {
        self.departures.of(name)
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

fn keep<T>(kept: &mut VecDeque<T>, item: T, most: usize) {
    if kept.len() == most {
        kept.pop_front();
    }
    kept.push_back(item);
}
