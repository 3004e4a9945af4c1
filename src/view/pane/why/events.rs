//! Each of the engine's events as a sentence.

use ratatui::text::Line;

use super::{typed, word};
use crate::base::UnixMillis;
use crate::engine::eviction::{Eviction, Refusal};
use crate::engine::{ClientId, Event, Expiry, KeyEvent};
use crate::inspect::{KeyName, Step};
use crate::text::Lang;
use crate::value::bloom::BloomEvent;
use crate::value::cuckoo::CuckooEvent;
use crate::value::stream::StreamEvent;
use crate::value::{Spot, ValueEvent};
use crate::view::pane::evict::story;
use crate::view::pane::kit::Scene;
use crate::view::pane::{encoding, hyperloglog};
use crate::view::{escape, units};

/// The stages of a command.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Topic {
    Eviction,
    /// The commands inside EXEC or a script.
    Ran,
    Lookup,
    Expiry,
    Search,
    Encoding,
    Change,
    Wait,
}

impl Topic {
    pub const ALL: [Self; 8] = [
        Self::Eviction,
        Self::Ran,
        Self::Lookup,
        Self::Expiry,
        Self::Search,
        Self::Encoding,
        Self::Change,
        Self::Wait,
    ];

    pub fn label(self, lang: Lang) -> &'static str {
        match self {
            Self::Eviction => lang.why_eviction(),
            Self::Ran => lang.why_ran(),
            Self::Lookup => lang.why_lookup(),
            Self::Expiry => lang.why_expiry(),
            Self::Search => lang.why_search(),
            Self::Encoding => lang.why_encoding(),
            Self::Change => lang.why_change(),
            Self::Wait => lang.why_wait(),
        }
    }
}

pub type Sentence = (Topic, String);

/// What a step did, to one key or to all.
pub fn of_step(scene: &Scene, step: &Step, only: Option<&KeyName>) -> Vec<Sentence> {
    let lang = scene.lang;
    let concerns = |db: usize, key: &[u8]| only.is_none_or(|name| name.db == db && *name.key == *key);
    let (mut sentences, mut has_started) = (Vec::new(), false);
    for (at, event) in step.events.iter().enumerate() {
        let (before, after) = (&step.events[..at], &step.events[at + 1..]);
        match event {
            Event::Key { db, key, event } if concerns(*db, key) => {
                let key = word(scene, key);
                sentences.extend(of_key(scene, &key, event, before.last(), step.at));
                let has_ttl =
                    matches!(after.first(), Some(Event::Key { event: KeyEvent::Unexpired { .. }, .. }));
                if matches!(event, KeyEvent::LookedUp { found: true }) && !has_ttl {
                    sentences.push((Topic::Expiry, lang.why_no_ttl(key)));
                }
            }
            Event::Evicted(eviction) if concerns(eviction.db, &eviction.victim) => {
                sentences.extend(
                    of_eviction(scene, eviction, only.is_some())
                        .into_iter()
                        .map(|told| (Topic::Eviction, told)),
                );
            }
            Event::DbReplaced { db, is_restart: true, .. } if only.is_none_or(|name| name.db == *db) => {
                sentences.push((Topic::Change, lang.why_restarted().into()));
            }
            Event::DbReplaced { db, keys_before, .. } if only.is_none_or(|name| name.db == *db) => {
                let keys = units::counted(*keys_before, |count| lang.n_keys(count));
                sentences.extend((*keys_before > 0).then(|| (Topic::Change, lang.why_db_replaced(db, keys))));
            }
            _ if only.is_some() => {}
            Event::OutOfMemory(refusal) => {
                sentences.extend(of_refusal(scene, refusal).into_iter().map(|told| (Topic::Eviction, told)));
            }
            Event::Started { args, .. } if has_started => sentences.push((Topic::Ran, typed(scene, args))),
            Event::Started { .. } => has_started = true,
            Event::Scanned { sweep, .. } => {
                sentences.push((Topic::Search, lang.why_scanned(sweep.from, sweep.to)))
            }
            Event::Blocked { client: id } => {
                sentences.push((Topic::Wait, lang.why_blocked(client(scene, *id))))
            }
            _ => {}
        }
    }
    // A transaction may look the same key up many times.
    let mut said = std::collections::BTreeSet::new();
    sentences.retain(|(topic, sentence)| *topic == Topic::Ran || said.insert(sentence.clone()));
    sentences
}

/// Why this key was the one to go.
pub fn of_eviction(scene: &Scene, eviction: &Eviction, in_full: bool) -> Vec<String> {
    let (used, limit) = (units::count(eviction.used_before), units::count(eviction.maxmemory));
    let (victim, reason) = (word(scene, &eviction.victim), story::reason(eviction, scene.lang));
    let steps = match in_full {
        true => story::in_full(eviction, scene.lang),
        false => vec![story::Stage::Exact.tell(eviction, scene.lang)],
    };
    [vec![scene.lang.why_evicted(used, limit, eviction.policy.name, victim, reason)], steps].concat()
}

/// Why a command got the OOM error.
fn of_refusal(scene: &Scene, refusal: &Refusal) -> Vec<String> {
    let (used, limit) = (units::count(refusal.used), units::count(refusal.maxmemory));
    vec![scene.lang.why_oom(used, limit, refusal.policy.name), story::refusal(refusal.policy, scene.lang)]
}

pub fn of_expiry(scene: &Scene, what: &str, overdue: UnixMillis, how: Expiry) -> String {
    match how {
        Expiry::Lazy => scene.lang.why_expired_lazily(what, units::duration(overdue)),
        Expiry::Active => scene.lang.why_expired_actively(what, units::duration(overdue)),
    }
}

pub fn client(scene: &Scene, id: ClientId) -> String {
    escape::backticks(&Line::from(scene.client(id)).to_string())
}

fn of_key(
    scene: &Scene,
    key: &str,
    event: &KeyEvent,
    previous: Option<&Event>,
    now: UnixMillis,
) -> Option<Sentence> {
    let lang = scene.lang;
    let until = |deadline: &UnixMillis| units::duration(deadline.saturating_sub(now));
    Some(match event {
        KeyEvent::LookedUp { found: true } => (Topic::Lookup, lang.why_found(key)),
        KeyEvent::Overlooked => (Topic::Expiry, lang.why_overlooked(key)),
        KeyEvent::LookedUp { .. }
            if matches!(previous, Some(Event::Key { event: KeyEvent::Overlooked, .. })) =>
        {
            return None;
        }
        KeyEvent::LookedUp { found: false } => (Topic::Lookup, lang.why_missed(key)),
        KeyEvent::Unexpired { deadline } => (Topic::Expiry, lang.why_unexpired(key, until(deadline))),
        KeyEvent::Expired { deadline, collected, how } => {
            (Topic::Expiry, of_expiry(scene, key, collected.saturating_sub(*deadline), *how))
        }
        KeyEvent::FieldExpired { field, deadline, collected, how } => {
            let field = format!("{key}[{}]", word(scene, field));
            (Topic::Expiry, of_expiry(scene, &field, collected.saturating_sub(*deadline), *how))
        }
        KeyEvent::Created => (Topic::Change, lang.why_created(key)),
        KeyEvent::Overwritten { kind } => (Topic::Change, lang.why_overwritten(key, kind.name())),
        KeyEvent::DeadlineChanged { to: Some(to), .. } => (Topic::Change, lang.why_ttl_set(key, until(to))),
        KeyEvent::DeadlineChanged { from, .. } => {
            (Topic::Change, lang.why_ttl_cleared(key, until(from.as_ref()?)))
        }
        KeyEvent::Emptied => (Topic::Change, lang.why_emptied(key)),
        KeyEvent::Announced { .. }
            if matches!(previous, Some(Event::Key { event: KeyEvent::Emptied, .. })) =>
        {
            return None;
        }
        KeyEvent::Announced { action: "del", .. } => (Topic::Change, lang.why_deleted(key)),
        KeyEvent::Announced { action: "rename_from" | "move_from", .. } => {
            (Topic::Change, lang.why_moved(key))
        }
        KeyEvent::Announced { .. } => return None,
        KeyEvent::Value(event) => return of_value(scene, key, event, now),
    })
}

fn of_value(scene: &Scene, key: &str, event: &ValueEvent, now: UnixMillis) -> Option<Sentence> {
    let lang = scene.lang;
    let converted = |from: &str, to: &str, cause: String| {
        (Topic::Encoding, lang.why_converted(key, from, to, escape::backticks(&cause)))
    };
    Some(match event {
        ValueEvent::Converted { from, to, cause } => {
            converted(from.name(), to.name(), encoding::cause(scene, cause))
        }
        ValueEvent::MadeDense(cause) => converted("sparse", "dense", hyperloglog::dense_cause(scene, cause)),
        ValueEvent::Widened { from, by } => {
            (Topic::Encoding, lang.intset_widened(by, format!("int{}", from * 8)))
        }
        ValueEvent::Cascaded { entries } => (Topic::Encoding, lang.cascaded(entries)),
        ValueEvent::Wrote(part) => (Topic::Change, lang.why_wrote(spot(scene, part)?, key)),
        ValueEvent::Removed(part) => (Topic::Change, lang.why_removed(spot(scene, part)?, key)),
        ValueEvent::Read(part) => (Topic::Search, lang.why_read(spot(scene, part)?, key)),
        ValueEvent::FieldDeadlineChanged { field, from, to } => {
            let field = format!("{key}[{}]", word(scene, field));
            let left = units::duration(to.or(*from)?.saturating_sub(now));
            (
                Topic::Change,
                if to.is_some() { lang.why_ttl_set(field, left) } else { lang.why_ttl_cleared(field, left) },
            )
        }
        ValueEvent::Scanned(sweep) => (Topic::Search, lang.why_scanned(sweep.from, sweep.to)),
        ValueEvent::Searched { search, .. } => {
            (Topic::Search, lang.why_skiplist(search.hops.len(), search.compared(), units::count(search.len)))
        }
        ValueEvent::Hashed { element, hit, before } => {
            let after = hit.value.max(*before);
            (Topic::Search, lang.why_register(word(scene, element), hit.register, before, after))
        }
        ValueEvent::Estimated { cached: true, .. } => (Topic::Search, lang.count_was_cached().into()),
        ValueEvent::Bloom(BloomEvent::Checked { item, probes, .. }) => {
            let set = probes.iter().filter(|probe| probe.was_set).count();
            (Topic::Search, lang.why_probed(word(scene, item), probes.len(), set))
        }
        ValueEvent::Bloom(BloomEvent::Added { item, probes, .. }) => {
            (Topic::Change, lang.why_bits_set(word(scene, item), probes.len()))
        }
        ValueEvent::Bloom(BloomEvent::Grew { .. }) => (Topic::Encoding, lang.why_filter_grew(key)),
        ValueEvent::Cuckoo(CuckooEvent::Hashed { item, fingerprint, buckets }) => {
            let [one, other] = buckets.last()?;
            (Topic::Search, lang.why_fingerprint(word(scene, item), format!("{fingerprint:02x}"), one, other))
        }
        ValueEvent::Stream(StreamEvent::Added(id)) => (Topic::Change, lang.why_wrote(id, key)),
        ValueEvent::Stream(StreamEvent::Deleted(id)) => (Topic::Change, lang.why_removed(id, key)),
        ValueEvent::Stream(StreamEvent::Read(from, to)) => {
            (Topic::Search, lang.why_read(format!("{from}..{to}"), key))
        }
        ValueEvent::Stream(StreamEvent::NodeDropped { entries, .. }) => {
            (Topic::Change, lang.why_removed(units::counted(*entries, |count| lang.n_entries(count)), key))
        }
        ValueEvent::Stream(StreamEvent::Delivered { group, id, .. }) => {
            (Topic::Change, lang.why_delivered(id, word(scene, group)))
        }
        ValueEvent::Stream(StreamEvent::Acknowledged { group, id, .. }) => {
            (Topic::Change, lang.why_acknowledged(id, word(scene, group)))
        }
        ValueEvent::Stream(StreamEvent::Claimed { id, to, .. }) => {
            (Topic::Change, lang.why_claimed(id, word(scene, to)))
        }
        _ => return None,
    })
}

/// `None` for an empty range.
fn spot(scene: &Scene, spot: &Spot) -> Option<String> {
    let span = |first: u64, end: u64| match end.checked_sub(first + 1)? {
        0 => Some(first.to_string()),
        _ => Some(format!("{first}..{}", end - 1)),
    };
    Some(match spot {
        Spot::Member(member) => format!("`{}`", word(scene, member)),
        Spot::Indexes(at) => scene.lang.why_index(span(at.start as u64, at.end as u64)?),
        Spot::Bits(at) if at.start % 8 == 0 && at.end % 8 == 0 => {
            scene.lang.why_byte(span(at.start / 8, at.end / 8)?)
        }
        Spot::Bits(at) => scene.lang.why_bit(span(at.start, at.end)?),
    })
}
