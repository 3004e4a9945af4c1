//! What is worth knowing of the keys lately used, and that their values cannot tell.

use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;

use super::{Invocation, KeyName, Marks, Step};
use crate::base::{Bytes, UnixMillis};
use crate::engine::KeyEvent;
use crate::value::{Cause, Encoding, Spot, ValueEvent};

const KEPT_STORIES: usize = 512;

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

/// A copy shares its memory.
#[derive(Clone, Debug, Default)]
pub(super) struct Stories(Rc<BTreeMap<KeyName, Story>>);

impl Stories {
    pub fn of(&self, name: &KeyName) -> Option<&Story> {
        self.0.get(name)
    }

    pub fn note_event(&mut self, db: usize, key: &Bytes, event: &KeyEvent, step: &Step) {
        let (name, serial) = (|| KeyName { db, key: key.clone() }, step.serial);
        match event {
            // A stored result can convert while it is being built, before it has its key.
            KeyEvent::Created | KeyEvent::Overwritten { .. }
                if self.of(&name()).is_some_and(|story| story.serial != serial) =>
            {
                let story = self.open(name(), step);
                *story = Story { lifetime: story.lifetime.take(), serial, ..Story::default() };
            }
            KeyEvent::Value(ValueEvent::Converted { from, to, cause }) => {
                self.open(name(), step).conversion =
                    Some(Conversion { from: *from, to: *to, cause: cause.clone(), serial });
            }
            KeyEvent::DeadlineChanged { to, .. } => {
                self.open(name(), step).lifetime = to.map(|to| step.at..to)
            }
            _ => {}
        }
    }

    /// Notes how a command looked at the key that its step was most about.
    pub fn note_use(&mut self, name: &KeyName, invocation: Invocation, step: &Step) {
        match invocation.command.group {
            group @ ("bitmap" | "geo") => {
                let story = self.open(name.clone(), step);
                story.used_as = Some(group);
                if let Some(Spot::Bits(bits)) = step.marks(name).and_then(Marks::anchor) {
                    story.byte = (bits.start / 8) as usize;
                }
            }
            // GET on a bitmap is a look at the same bits, but ZRANGE on places asks for the scores.
            "sorted-set" => {
                let is_reversed = invocation.counts_from_highest();
                if is_reversed == Some(true) || self.of(name).is_some() {
                    let story = self.open(name.clone(), step);
                    (story.used_as, story.is_reversed) = (None, is_reversed.unwrap_or(story.is_reversed));
                }
            }
            _ => {}
        }
    }

    pub fn forget_database(&mut self, db: usize) {
        Rc::make_mut(&mut self.0).retain(|name, _| name.db != db);
    }

    /// A key's story, for this step to add to.
    fn open(&mut self, name: KeyName, step: &Step) -> &mut Story {
        let stories = Rc::make_mut(&mut self.0);
        if stories.len() >= KEPT_STORIES {
            // The older half goes. Deadlines come in floods, so they go before rarer things.
            let worth = |story: &Story| (story.conversion.is_some() || story.used_as.is_some(), story.serial);
            let mut worths: Vec<_> = stories.values().map(worth).collect();
            let median = *worths.select_nth_unstable(KEPT_STORIES / 2).1;
            stories.retain(|_, story| worth(story) > median);
        }
        let story = stories.entry(name).or_default();
        story.serial = step.serial;
        story
    }
}
