//! One eviction, from memory over the limit to the key that an exact policy would have taken.

use unicode_width::UnicodeWidthStr;

use super::story::{self, Stage};
use crate::engine::eviction::{Candidate, Eviction, Pooled, Scope, Standing};
use crate::view::pane::kit::{Row, Scene};
use crate::view::{theme, units};

/// The rows that the steps take apart from the sample and the pool.
pub const FIXED_ROWS: usize = 5;
const LABEL_COLUMNS: usize = 13;
const LONGEST_NAME: usize = 24;

/// The steps up to `until`, with at most `room` rows for the sample and the pool.
pub fn rows(scene: &Scene, eviction: &Eviction, until: Stage, room: usize) -> Vec<Row> {
    let (lang, policy) = (scene.lang, eviction.policy);
    let label = |stage: Stage| {
        let number = Stage::all(policy).iter().position(|each| *each == stage).unwrap_or(0) + 1;
        let row = scene.row().text(format!("{number} "), theme::ACCENT);
        row.text(stage.name(policy, lang), theme::STRONG).gap(1)
    };
    let labelled = |stage| label(stage).pad_to(LABEL_COLUMNS);
    let key = |db, key: &[u8]| scene.key_label(db, key, scene.width() / 4);
    let mut rows = Vec::new();
    for &stage in Stage::all(policy).iter().filter(|stage| **stage <= until) {
        let row = labelled(stage);
        match stage {
            Stage::Over => {
                let (used, limit) = (units::count(eviction.used_before), units::count(eviction.maxmemory));
                rows.push(row.plain(format!("{used} > {limit} B")));
            }
            Stage::Eligible => rows.push(row.plain(match policy.scope {
                Scope::Volatile => {
                    lang.eligible_volatile(units::count(eviction.eligible), units::count(eviction.keys))
                }
                _ => lang.eligible_all(units::count(eviction.keys)),
            })),
            Stage::Sample if eviction.pool.is_empty() => rows.push(row.faint(lang.no_sample())),
            Stage::Sample => {
                let column = (scene.width() * 9 / 20).min(LONGEST_NAME + 12);
                let heading = label(stage).faint(story::column_name(policy, lang));
                let left = [vec![heading], sample(scene, eviction, column.saturating_sub(2), room)].concat();
                let mut right = Vec::new();
                if until >= Stage::Pool {
                    right.push(label(Stage::Pool).faint(eviction.pool.len().to_string()));
                    let width = scene.width() - column;
                    right.extend(pool(
                        scene,
                        &eviction.pool,
                        eviction.at,
                        until >= Stage::Victim,
                        (width, room),
                    ));
                }
                rows.extend(scene.beside(left, column, right));
            }
            Stage::Pool => {}
            Stage::Victim => {
                let row = row.text(key(eviction.db, &eviction.victim), theme::GONE);
                let row = row.plain(format!(", {}", story::reason(eviction, lang)));
                let freed = format!(", -{}", story::freed(eviction));
                rows.push(if freed.len() <= row.room() { row.text(freed, theme::NUMBER) } else { row });
            }
            Stage::Exact => rows.push(match &eviction.exact {
                None => row.faint(lang.exact_unranked()),
                Some(exact) if exact.ahead == 0 && exact.tied == 1 => {
                    row.text(lang.exact_same(), theme::GOOD)
                }
                Some(exact) => {
                    let row = match exact.tied {
                        1 => row.text(key(exact.best.db, &exact.best.key), theme::KEY),
                        tied => row.text(lang.exact_tied(tied), theme::WARNING),
                    };
                    row.plain(format!(", {}", story::described(exact.best.score, eviction, lang)))
                }
            }),
        }
    }
    rows
}

fn sample(scene: &Scene, eviction: &Eviction, width: usize, room: usize) -> Vec<Row> {
    let columns = Columns::of(scene, eviction.sample.iter(), eviction.at, width.saturating_sub(2));
    let rows =
        eviction.sample.iter().map(|candidate| columns.row(scene, scene.row().gap(2), candidate, theme::KEY));
    shortened(scene, rows, room)
}

/// The pool, the next victim first, in at most so many columns and rows.
pub fn pool(
    scene: &Scene,
    pool: &[Pooled],
    now: i64,
    has_struck: bool,
    (width, room): (usize, usize),
) -> Vec<Row> {
    const NOTE_COLUMNS: usize = 6;
    let lang = scene.lang;
    let candidates = pool.iter().map(|pooled| &pooled.candidate);
    let columns = Columns::of(scene, candidates, now, width.saturating_sub(2 + NOTE_COLUMNS));
    let row = |(place, Pooled { candidate, standing }): (usize, &Pooled)| {
        let first = &pool[0].candidate;
        let is_tied = candidate.score == first.score && candidate != first;
        let (row, style) = match standing {
            _ if place == 0 && has_struck => (scene.row().art("× ", theme::ERROR), theme::GONE),
            Standing::Gone => (scene.row().gap(2), theme::FAINT),
            _ => (scene.row().plain(if is_tied { "= " } else { "  " }), theme::KEY),
        };
        let row = columns.row(scene, row, candidate, style).gap(1);
        match standing {
            Standing::Outdated => row.text(lang.pooled_outdated(), theme::WARNING),
            Standing::Gone => row.faint(lang.pooled_gone()),
            _ if is_tied => row.text(lang.pooled_tie(), theme::WARNING),
            Standing::New => row.text(lang.pooled_new(), theme::GOOD),
            Standing::Kept => row,
        }
    };
    shortened(scene, pool.iter().enumerate().map(row), room)
}

/// As many rows as there is room for, the last saying how many are left out.
fn shortened(scene: &Scene, rows: impl ExactSizeIterator<Item = Row>, room: usize) -> Vec<Row> {
    let total = rows.len();
    let shown = if total > room && room > 1 { room - 1 } else { room.min(total) };
    let rest = scene.left_out(&(0..shown), total).filter(|_| shown < room);
    rows.take(shown).chain(rest.map(|rest| scene.row().gap(2).then(rest))).collect()
}

/// The widths that line up some candidates' names and scores.
struct Columns {
    name: usize,
    score: usize,
    now: i64,
}

impl Columns {
    fn of<'a>(scene: &Scene, all: impl Iterator<Item = &'a Candidate>, now: i64, width: usize) -> Self {
        let (name, score) = all.fold((0, 0), |(name, score), each| {
            let label = scene.key_label(each.db, &each.key, LONGEST_NAME);
            (label.width().max(name), (story::figure(each.score, now).len() + 1).max(score))
        });
        Self { name: name.min(width.saturating_sub(score)), score, now }
    }

    fn row(&self, scene: &Scene, row: Row, candidate: &Candidate, style: ratatui::style::Style) -> Row {
        let end = row.width() + self.name;
        let row = row.text(scene.key_label(candidate.db, &candidate.key, self.name), style).pad_to(end);
        row.right(story::figure(candidate.score, self.now), self.score, theme::NUMBER)
    }
}
