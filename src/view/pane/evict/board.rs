//! Every key on a row of its own, beside the pool: an eviction as the back row of a class sees it.

use ratatui::text::Line;
use unicode_width::UnicodeWidthStr;

use super::standings::Scale;
use super::steps;
use super::story::{self, Stage};
use crate::encoding::arena::Id;
use crate::engine::State;
use crate::engine::eviction::{Candidate, Eviction, POOL_SIZE, Pooled, Rule, Scope};
use crate::inspect::{Journal, table};
use crate::view::pane::kit::{Feedback, Row, Scene};
use crate::view::{Canvas, styled, theme, units};

/// A dozen keys, and the one that does not fit.
const KEY_ROWS: usize = 13;
const NARRATION_ROWS: usize = 3;
const LOOKED_AT: usize = 64;
const TTL_COLUMNS: usize = 8;
const NOTE_COLUMNS: usize = 16;
const POOL_COLUMNS: usize = 24;
const LEAST_GAUGE_COLUMNS: usize = 10;

pub struct Board<'a> {
    /// During an eviction, the state just before it.
    pub state: &'a State,
    pub spotlight: Spotlight<'a>,
    pub progress: String,
    pub narration: String,
}

#[derive(Clone, Copy)]
pub enum Spotlight<'a> {
    Nothing,
    Read(&'a [u8]),
    Written(&'a [u8]),
    Eviction(&'a Eviction, Stage),
}

/// The same number of lines at every step, so that nothing jumps.
pub fn draw(board: &Board, journal: &Journal, canvas: &Canvas) -> Vec<Line<'static>> {
    let feedback = &Feedback::default();
    let scene = &Scene::still(board.state, journal, canvas, feedback);
    let room = scene.rows().saturating_sub(2 + NARRATION_ROWS).min(POOL_SIZE);
    let room = if canvas.outer_width() > 80 { room } else { room.min(KEY_ROWS) };
    let has_pool = scene.width() >= 6 + TTL_COLUMNS + LEAST_GAUGE_COLUMNS + NOTE_COLUMNS + POOL_COLUMNS;
    let width = if has_pool { (scene.width() - POOL_COLUMNS).min(90) } else { scene.width() };

    let mut rows = keys(scene, board.spotlight, width, room);
    rows.resize(room + 1, scene.row());
    if has_pool {
        let mut pool = pool(scene, board.spotlight, room);
        pool.resize(room + 1, scene.row());
        let ruled = pool.into_iter().map(|row| scene.row().art("│ ", theme::FRAME).then(row));
        rows = scene.beside(rows, width, ruled.collect());
    }
    rows.push(strip(scene, board));
    let mut narration = styled::wrap(&styled::marked(&board.narration, theme::STRONG), scene.width());
    narration.resize(NARRATION_ROWS, Line::default());
    rows.into_iter().map(Line::from).chain(narration).collect()
}

fn keys(scene: &Scene, spotlight: Spotlight, width: usize, room: usize) -> Vec<Row> {
    let (state, policy) = (scene.state, scene.state.config.policy);
    let mut keys = Vec::new();
    for (db, all) in state.dbs.iter().enumerate() {
        keys.extend(
            table::entries_from(all.objects(), 0, LOOKED_AT - keys.len()).into_iter().map(|id| (db, id)),
        );
    }
    keys.sort_unstable_by_key(|(db, id)| (*db, state.dbs[*db].key(*id)));
    let total = state.dbs.iter().map(|db| db.len()).sum();
    keys.truncate(if total > room { room.saturating_sub(1) } else { room });

    let label = |(db, id): (usize, Id)| scene.key_label(db, state.dbs[db].key(id), 10);
    let name_columns = keys.iter().map(|key| label(*key).width()).max().unwrap_or(0).max(5);
    // Where the score is the TTL, one column is enough for both.
    let ttl_columns = if policy.rule == Rule::Ttl { 0 } else { TTL_COLUMNS };
    let gauge_columns = width.saturating_sub(name_columns + ttl_columns + NOTE_COLUMNS);
    let scale = Scale::of(scene, keys.iter().copied());
    let header = scene.row().plain(scene.lang.board_key()).pad_to(name_columns);
    let header = if ttl_columns > 0 { header.right("TTL", ttl_columns, theme::PLAIN) } else { header };
    let mut rows = vec![header.gap(2).plain(story::column_name(policy, scene.lang))];
    for (db, id) in keys.iter().copied() {
        let (style, note) = note(scene, spotlight, db, id);
        let mut row = scene.row().text(label((db, id)), style).pad_to(name_columns);
        if ttl_columns > 0 {
            let ttl = state.dbs[db].deadline(id).map(|at| units::time_left(at.saturating_sub(state.now)).0);
            row = row.right(ttl.unwrap_or("-".into()), ttl_columns, theme::PLAIN);
        }
        rows.push(
            row.gap(1).then(scale.gauge(scene, db, id, gauge_columns.saturating_sub(1))).gap(1).then(note),
        );
    }
    rows.extend(scene.left_out(&(0..keys.len()), total));
    rows
}

/// How a key's name is styled, and the words beside it that say the same.
fn note(scene: &Scene, spotlight: Spotlight, db: usize, id: Id) -> (ratatui::style::Style, Row) {
    let (lang, keys) = (scene.lang, &scene.state.dbs[db]);
    let pointed = |words: String, style| scene.row().art("◀ ", style).text(words, style);
    let is_it = |other: &Candidate| other.db == db && *other.key == *keys.key(id);
    let (eviction, stage) = match spotlight {
        Spotlight::Read(key) if db == 0 && key == keys.key(id) => {
            return (theme::CHANGED, pointed(lang.board_hit().into(), theme::GOOD));
        }
        Spotlight::Written(key) if db == 0 && key == keys.key(id) => {
            return (theme::CHANGED, pointed(lang.board_new().into(), theme::WARNING));
        }
        Spotlight::Eviction(eviction, stage) => (eviction, stage),
        _ => return (theme::KEY, scene.row()),
    };
    let is_eligible = eviction.policy.scope == Scope::AllKeys || keys.deadline(id).is_some();
    let best = eviction.exact.as_ref().filter(|exact| Some(exact.best.score) == scene.state.rating(db, id));
    match stage {
        Stage::Over => (theme::KEY, scene.row()),
        _ if !is_eligible => (theme::FAINT, scene.row().plain(lang.board_safe())),
        Stage::Eligible => (theme::KEY, pointed(lang.board_eligible().into(), theme::ACCENT)),
        Stage::Victim | Stage::Exact if eviction.db == db && *eviction.victim == *keys.key(id) => {
            let row = scene
                .row()
                .art("× ", theme::ERROR)
                .text(lang.board_evicted(), theme::ERROR.patch(theme::STRONG));
            match best.filter(|_| stage == Stage::Exact) {
                Some(exact) if exact.tied > 1 => {
                    (theme::GONE, row.gap(1).text(lang.pooled_tie(), theme::WARNING))
                }
                Some(_) => (theme::GONE, row.art(" ✓", theme::GOOD)),
                None => (theme::GONE, row),
            }
        }
        Stage::Exact => match best {
            Some(exact) => {
                let name = if exact.tied > 1 && exact.ahead == 0 {
                    lang.pooled_tie().into()
                } else {
                    stage.name(eviction.policy, lang)
                };
                (theme::CHANGED, pointed(name, theme::WARNING))
            }
            None => (theme::KEY, scene.row()),
        },
        _ if eviction.sample.iter().any(is_it) => {
            (theme::CHANGED, pointed(lang.board_sampled().into(), theme::WARNING))
        }
        _ => (theme::KEY, scene.row()),
    }
}

fn pool(scene: &Scene, spotlight: Spotlight, room: usize) -> Vec<Row> {
    let (state, size) = (scene.state, (POOL_COLUMNS - 2, room));
    let policy = state.config.policy;
    if policy.rule == Rule::Random || policy.scope == Scope::Nothing {
        return vec![scene.row().faint(scene.lang.board_no_pool())];
    }
    let entries = match spotlight {
        Spotlight::Eviction(eviction, stage) if stage >= Stage::Pool => {
            steps::pool(scene, &eviction.pool, eviction.at, stage >= Stage::Victim, size)
        }
        _ => {
            let pooled = |candidate: &Candidate| Pooled {
                candidate: candidate.clone(),
                standing: state.standing(candidate),
            };
            steps::pool(scene, &state.pool.iter().map(pooled).collect::<Vec<_>>(), state.now, false, size)
        }
    };
    let empty = entries.is_empty().then(|| scene.row().gap(2).faint(scene.lang.board_empty()));
    [scene.row().plain(scene.lang.board_pool())].into_iter().chain(entries).chain(empty).collect()
}

/// The steps of an eviction with the present one in brackets, or else how far the run has come.
fn strip(scene: &Scene, board: &Board) -> Row {
    let mut row = scene.row().rule_to(2);
    match board.spotlight {
        Spotlight::Eviction(eviction, present) => {
            for (at, stage) in Stage::all(eviction.policy).iter().enumerate() {
                let name = stage.name(eviction.policy, scene.lang);
                row = if at > 0 { row.art("→", theme::FRAME) } else { row };
                row = match *stage == present {
                    true => row.text(format!("[{name}]"), theme::SELECTED.patch(theme::STRONG)),
                    false => row.plain(format!(" {name} ")),
                };
            }
        }
        _ => row = row.plain(format!(" {} ", board.progress)),
    }
    let (used, limit) = match board.spotlight {
        Spotlight::Eviction(eviction, stage) if stage >= Stage::Victim => {
            (eviction.used_after, eviction.maxmemory)
        }
        _ => (scene.state.used_memory(), scene.state.config.maxmemory),
    };
    let (sign, style) = if used > limit { (">", theme::ERROR) } else { ("/", theme::PLAIN) };
    let memory = format!(" {} {sign} {} B", units::count(used), units::count(limit));
    match limit > 0 && memory.len() <= row.room() {
        true => row.rule_to(scene.width() - memory.len()).text(memory, style),
        false => row.rule_to(scene.width()),
    }
}
