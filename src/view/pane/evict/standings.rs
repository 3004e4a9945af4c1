//! How the keys stand now: idle times, LFU counters or TTLs, the likeliest victim first.

use std::cmp::Reverse;

use unicode_width::UnicodeWidthStr;

use super::story;
use crate::encoding::arena::Id;
use crate::engine::Access;
use crate::engine::eviction::{Scope, Score};
use crate::inspect::table;
use crate::view::pane::kit::{Row, Scene, chart};
use crate::view::{theme, units};

const LOOKED_AT: usize = 128;
const LONGEST_BAR: usize = 30;

/// At most `room` rows.
pub fn rows(scene: &Scene, room: usize) -> Vec<Row> {
    let (state, policy) = (scene.state, scene.state.config.policy);
    let mut keys = Vec::new();
    for (db, all) in state.dbs.iter().enumerate() {
        let most = LOOKED_AT - keys.len();
        let mut ids = match policy.scope {
            Scope::Nothing => Vec::new(),
            Scope::AllKeys => table::entries_from(all.objects(), 0, most),
            Scope::Volatile => table::entries_from(all.deadlines(), 0, most),
        };
        if policy.scope == Scope::Volatile {
            ids.iter_mut().for_each(|id| *id = all.deadlines()[*id].object);
        }
        keys.extend(ids.into_iter().filter_map(|id| Some((state.score(db, id)?, db, id))));
    }
    if keys.is_empty() || room < 3 {
        return Vec::new();
    }
    keys.sort_unstable_by_key(|(score, db, id)| (Reverse(score.urgency()), *db, state.dbs[*db].key(*id)));
    scene.changes_at((state.now / 1000 + 1) * 1000);

    let by = story::measure(policy, scene.lang);
    let heading = match state.dbs.iter().map(|db| policy.eligible(db)).sum::<usize>() {
        eligible if eligible > keys.len() => scene.lang.standings_partial(keys.len(), by),
        _ => scene.lang.standings(by),
    };
    let shown = if keys.len() < room { keys.len() } else { room - 2 };
    let label = |db: usize, id| scene.key_label(db, state.dbs[db].key(id), scene.width() / 4);
    let column = keys[..shown].iter().map(|(_, db, id)| label(*db, *id).width()).max().unwrap_or(0);
    let scale = Scale::of(scene, keys.iter().map(|(_, db, id)| (*db, *id)));
    let row = |&(_, db, id): &(Score, usize, Id)| {
        let row = scene.row().text(label(db, id), theme::KEY).pad_to(column);
        let notes = if policy.is_lfu() { 15 } else { 0 };
        let width = row.room().saturating_sub(notes).min(LONGEST_BAR + 6);
        let row = row.then(scale.gauge(scene, db, id, width));
        if policy.is_lfu() { row.gap(1).faint(counter_note(scene, state.dbs[db].access(id))) } else { row }
    };
    let mut rows = vec![scene.row().text(heading, theme::STRONG)];
    rows.extend(keys[..shown].iter().map(row));
    rows.extend(scene.left_out(&(0..shown), keys.len()));
    rows
}

fn counter_note(scene: &Scene, access: Access) -> String {
    let config = &scene.state.config;
    let counter = access.frequency(config, scene.state.now);
    match (access.stored_counter() - counter, Access::uses_to_reach(counter, config)) {
        (0, ..=1) => String::new(),
        (0, uses) => scene.lang.counter_uses(units::count(uses)),
        (lost, _) => scene.lang.counter_decayed(lost),
    }
}

/// Under LFU: how the counter of the key last used will rise and fall.
pub fn counter_of_last_key(scene: &Scene) -> Option<Row> {
    let (state, name) = (scene.state, scene.journal.last_key()?);
    let access = state.dbs[name.db].access(state.dbs[name.db].peek(&name.key)?);
    let counter = state.config.policy.is_lfu().then(|| access.frequency(&state.config, state.now))?;
    let odds = Access::chance_to_rise(counter, &state.config).recip().round();
    let row =
        scene.row().plain(scene.lang.counter_rises(scene.key_label(name.db, &name.key, 12), counter, odds));
    let falls = access.next_decay(&state.config, state.now);
    Some(row.plain(falls.map_or(String::new(), |at| scene.lang.counter_falls(scene.countdown(at)))))
}

/// One scale for the scores of some keys.
pub struct Scale {
    top: f64,
    figure_columns: usize,
}

impl Scale {
    pub fn of(scene: &Scene, keys: impl Iterator<Item = (usize, Id)>) -> Self {
        let mut scale = Self { top: 10.0, figure_columns: 0 };
        for (db, id) in keys {
            let Some(score) = scene.state.rating(db, id) else { continue };
            scale.top = scale.top.max(amounts(scene, score, db, id).1);
            scale.figure_columns = scale.figure_columns.max(story::figure(score, scene.state.now).len() + 1);
        }
        scale
    }

    /// A key's score and its bar, `width` columns in all. What a counter has lost to decay is shaded.
    pub fn gauge(&self, scene: &Scene, db: usize, id: Id, width: usize) -> Row {
        let Some(score) = scene.state.rating(db, id) else { return scene.row().gap(width) };
        let (now, before) = amounts(scene, score, db, id);
        let row =
            scene.row().right(story::figure(score, scene.state.now), self.figure_columns, theme::NUMBER);
        let room = width.saturating_sub(self.figure_columns + 1);
        let bar = |amount| chart::length(&scene.canvas, amount, self.top, room).trim_end().to_owned();
        let lost = bar(before).width() - bar(now).width();
        row.gap(1).text(bar(now), theme::ACCENT).art("░".repeat(lost), theme::FAINT).pad_to(width)
    }
}

/// A score as a length, and what it was before decay.
fn amounts(scene: &Scene, score: Score, db: usize, id: Id) -> (f64, f64) {
    match score {
        Score::IdleSeconds(seconds) => (seconds.into(), seconds.into()),
        Score::Frequency(counter) => (counter.into(), scene.state.dbs[db].access(id).stored_counter().into()),
        Score::Deadline(at) => [at.saturating_sub(scene.state.now) as f64 / 1000.0; 2].into(),
    }
}
