//! What a run leaves behind: a log of commands, a lane for each actor, and counts over time.

use std::ops::Range;

use super::Micros;
use crate::limits;

/// The equal parts in which traffic is counted. More than a plot has columns.
const SLICES: usize = 240;

#[derive(Debug, Default)]
pub struct Record {
    pub actors: Vec<Actor>,
    /// In the order of their times.
    pub entries: Vec<Entry>,
    /// Entries past [`limits::SIM_ENTRIES`].
    pub left_out: usize,
    pub traffic: Option<Traffic>,
    /// When the last client finished.
    pub end: Micros,
    /// The commands that the clients sent.
    pub commands: u64,
}

/// A client, or anything else with a name on the timeline.
#[derive(Debug)]
pub struct Actor {
    pub name: String,
    /// An empty range is an instant.
    pub lane: Vec<(Activity, Range<Micros>)>,
    last_entry: Option<usize>,
}

/// Where several fall in one column of a lane, the greatest shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Activity {
    Served,
    Waiting,
    Working,
    Stopped,
    Harm,
}

#[derive(Debug)]
pub struct Entry {
    pub at: Micros,
    /// Its place in [`Record::actors`].
    pub actor: usize,
    /// A command as it was sent, or else a remark.
    pub text: String,
    /// Only a command has one.
    pub reply: Option<String>,
    pub tone: Tone,
    /// When the actor did just the same again, with nothing else in between.
    pub repeats: Vec<Micros>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Plain,
    /// Here it goes wrong.
    Wrong,
    /// Here the repair works.
    Right,
}

impl Record {
    pub(super) fn add_actor(&mut self, name: String) -> usize {
        self.actors.push(Actor { name, lane: Vec::new(), last_entry: None });
        self.actors.len() - 1
    }

    pub(super) fn log(&mut self, at: Micros, actor: usize, text: &str, reply: Option<String>) {
        let (last, count) = (&mut self.actors[actor].last_entry, self.entries.len());
        match last.map(|last| &mut self.entries[last]) {
            Some(entry) if entry.text == text && entry.reply == reply => entry.repeats.push(at),
            _ if count == limits::SIM_ENTRIES => (*last, self.left_out) = (None, self.left_out + 1),
            _ => {
                *last = Some(count);
                let (text, tone) = (text.into(), Tone::Plain);
                self.entries.push(Entry { at, actor, text, reply, tone, repeats: Vec::new() });
            }
        }
    }

    /// Points out the actor's latest entry.
    pub(super) fn stress(&mut self, actor: usize, tone: Tone) {
        if let Some(last) = self.actors[actor].last_entry {
            self.entries[last].tone = tone;
        }
    }
}

/// The requests to a cache and the queries to its database, by when they began.
#[derive(Debug)]
pub struct Traffic {
    pub span: Micros,
    /// The queries that the database can answer in one slice.
    pub capacity: f64,
    pub slices: Vec<Slice>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Slice {
    pub requests: u64,
    /// The requests that looked in the cache, and those of them that found an answer at once.
    pub lookups: u64,
    pub hits: u64,
    pub queries: u64,
    pub timeouts: u64,
    pub longest_wait: Micros,
}

impl Traffic {
    pub(super) fn new(span: Micros, queries_a_micro: f64) -> Self {
        let capacity = queries_a_micro * span as f64 / SLICES as f64;
        Self { span, capacity, slices: vec![Slice::default(); SLICES] }
    }

    /// How many slices are over by then.
    pub fn slices_by(&self, instant: Micros) -> usize {
        (instant.min(self.span) * SLICES as u64 / self.span) as usize
    }

    pub(super) fn at(&mut self, instant: Micros) -> &mut Slice {
        let slice = self.slices_by(instant).min(SLICES - 1);
        &mut self.slices[slice]
    }
}

impl Slice {
    pub fn total(slices: &[Self]) -> Self {
        slices.iter().fold(Self::default(), |sum, slice| Self {
            requests: sum.requests + slice.requests,
            lookups: sum.lookups + slice.lookups,
            hits: sum.hits + slice.hits,
            queries: sum.queries + slice.queries,
            timeouts: sum.timeouts + slice.timeouts,
            longest_wait: sum.longest_wait.max(slice.longest_wait),
        })
    }

    pub fn hit_ratio(&self) -> f64 {
        self.hits as f64 / self.lookups.max(1) as f64
    }
}
