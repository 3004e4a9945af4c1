//! One key: how it stands now, and what brought it there.

use super::events::{self, Topic};
use super::{Account, typed, word};
use crate::base::UnixMillis;
use crate::engine::{Event, KeyEvent};
use crate::inspect::{Departure, KeyName, Step};
use crate::view::pane::kit::Scene;
use crate::view::pane::{encoding, held};
use crate::view::{escape, units};

const STEPS_TOLD: usize = 8;
const SENTENCES_PER_STEP: usize = 8;

pub fn tell(scene: &Scene, name: &KeyName, account: &mut Account) {
    let (lang, journal) = (scene.lang, scene.journal);
    let label = word(scene, &name.key);
    tell_present(scene, name, &label, account);

    let mut steps: Vec<_> = journal.steps().skip_while(|step| !uses(step, name)).collect();
    let mut exists = true;
    steps.retain(|step| {
        // A flush is part of a key's story only if it came while the key may have been there.
        let flushes =
            step.events.iter().any(|event| matches!(event, Event::DbReplaced { db, .. } if *db == name.db));
        let is_told = uses(step, name) || (flushes && exists);
        exists = (exists || is_told) && !flushes;
        is_told
    });
    let all: Vec<_> = steps.iter().map(|step| (step, changes(scene, step, name))).collect();
    // Reads are left out before changes are.
    let has_room = all.len() <= STEPS_TOLD;
    let told = all
        .iter()
        .enumerate()
        .filter(|(at, (_, changes))| has_room || !changes.is_empty() || at + 1 == all.len());
    let told: Vec<_> = told.map(|(_, step)| step).collect();
    let told = &told[told.len().saturating_sub(STEPS_TOLD)..];

    let departed = |step: &&Step| {
        key_events(step, name).any(Departure::is_removal)
            || step.events.iter().any(|it| is_departure(it, name))
    };
    let departure = earlier_departure(scene, name, &label);
    if let Some((at, sentences)) = departure.filter(|_| !steps.iter().any(departed)) {
        sentences.into_iter().for_each(|sentence| account.say(ago(scene, at), sentence));
    } else if all.is_empty() {
        account.say("", lang.why_no_history(&label, journal.steps().len()));
    }
    if told.len() < all.len() {
        account.say("", lang.why_steps_left_out(all.len() - told.len()));
    }
    for (step, changes) in told {
        // A skip of the clock is one step, however early in it the key expired.
        let when = ago(scene, collected_at(step, name).unwrap_or(step.at));
        if let Some(invocation) = step.invocation() {
            account.say(&when, typed(scene, invocation.args));
        }
        let indent = if step.invocation().is_some() { "  " } else { "" };
        changes
            .iter()
            .take(SENTENCES_PER_STEP)
            .for_each(|change| account.say(&when, format!("{indent}{change}")));
        if let Some(more @ 1..) = changes.len().checked_sub(SENTENCES_PER_STEP) {
            account.say(&when, format!("{indent}{}", lang.why_more(units::count(more))));
        }
    }
}

fn tell_present(scene: &Scene, name: &KeyName, label: &str, account: &mut Account) {
    let (lang, keys) = (scene.lang, &scene.state.dbs[name.db]);
    let Some(id) = keys.peek(&name.key) else {
        account.say(lang.why_now(), lang.no_such_key(format!("`{label}`")));
        if let Some(db) = scene.state.dbs.iter().position(|db| db.peek(&name.key).is_some()) {
            account.say(lang.why_now(), lang.why_in_other_db(label, db));
        }
        return;
    };
    let value = keys.value(id);
    let (kind, size, memory) =
        (value.kind().name(), held::size(scene, value), units::size(keys.memory_usage(id)));
    account.say(lang.why_now(), lang.why_holds(label, kind, size, value.encoding().name(), memory));
    match keys.deadline(id) {
        Some(deadline) if scene.state.now > deadline => account.say(lang.why_now(), lang.key_is_stale()),
        Some(deadline) => account.say(lang.why_now(), lang.why_expires_in(scene.countdown(deadline))),
        None => {}
    }
    let conversion = scene.journal.story(name).and_then(|story| story.conversion.as_ref());
    if let Some(conversion) = conversion.filter(|conversion| conversion.to == value.encoding()) {
        let cause = escape::backticks(&encoding::cause(scene, &conversion.cause));
        account.say(lang.why_now(), lang.was_encoded(conversion.from.name(), cause));
    }
}

fn key_events<'a>(step: &'a Step, name: &KeyName) -> impl Iterator<Item = &'a KeyEvent> {
    step.events.iter().filter_map(move |event| match event {
        Event::Key { db, key, event } if *db == name.db && *key == name.key => Some(event),
        _ => None,
    })
}

fn uses(step: &Step, name: &KeyName) -> bool {
    key_events(step, name).next().is_some()
}

/// When the step last collected the key or one of its fields, if it did.
fn collected_at(step: &Step, name: &KeyName) -> Option<UnixMillis> {
    let instants = key_events(step, name).filter_map(|event| match event {
        KeyEvent::Expired { collected, .. } | KeyEvent::FieldExpired { collected, .. } => Some(*collected),
        _ => None,
    });
    instants.max()
}

fn is_departure(event: &Event, name: &KeyName) -> bool {
    match event {
        Event::Key { db, key, event: KeyEvent::Expired { .. } } => *db == name.db && *key == name.key,
        Event::Evicted(eviction) => eviction.db == name.db && eviction.victim == name.key,
        _ => false,
    }
}

/// What the step changed, without the routine of looking the key up.
fn changes(scene: &Scene, step: &Step, name: &KeyName) -> Vec<String> {
    let is_change = |topic: &Topic| match topic {
        Topic::Expiry => collected_at(step, name).is_some(),
        _ => matches!(topic, Topic::Eviction | Topic::Encoding | Topic::Change),
    };
    let sentences = events::of_step(scene, step, Some(name)).into_iter();
    sentences.filter(|(topic, _)| is_change(topic)).map(|(_, sentence)| sentence).collect()
}

/// Departures are remembered for longer than the steps in which they happened.
fn earlier_departure(scene: &Scene, name: &KeyName, label: &str) -> Option<(UnixMillis, Vec<String>)> {
    Some(match scene.journal.departures().of(name)? {
        Departure::Evicted(gone) => (gone.at, events::of_eviction(scene, gone, true)),
        Departure::Removed { at, by } => (*at, vec![scene.lang.why_deleted_by(label, typed(scene, by))]),
        Departure::Expired(gone) => {
            (gone.at, vec![events::of_expiry(scene, label, gone.at.saturating_sub(gone.deadline), gone.how)])
        }
    })
}

fn ago(scene: &Scene, at: UnixMillis) -> String {
    match scene.state.now.saturating_sub(at) {
        ..1000 => scene.lang.why_just_now().into(),
        passed => scene.lang.time_ago(units::duration(passed)),
    }
}
