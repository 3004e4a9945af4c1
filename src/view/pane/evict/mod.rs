//! Memory against `maxmemory`, and each eviction in its steps.

pub mod board;
mod standings;
mod steps;
pub mod story;

use unicode_width::UnicodeWidthStr;

use self::story::Stage;
use super::kit::{Row, Scene, Sheet};
use crate::engine::command::Flags;
use crate::engine::eviction::{Eviction, Rule, Scope};
use crate::inspect::Mark;
use crate::view::{Panel, theme, units};

/// The least rows for the sample and the pool, and those that show a usual sample whole.
const LEAST_TABLE_ROWS: usize = 2;
const USUAL_TABLE_ROWS: usize = 5;

/// Scrolling goes back to earlier evictions, and stepping tells one step at a time.
pub(super) fn draw(scene: &Scene) -> Panel {
    let (lang, config) = (scene.lang, &scene.state.config);
    let mut sheet = head(scene);
    let kept = scene.journal.evictions().len();
    let back = scene.scrolled(0, kept.saturating_sub(1), 1, 1);
    let shown = scene.journal.evictions().nth(back).filter(|_| back > 0 || scene.journal.refusal().is_none());
    let stage = shown.and_then(|(eviction, _)| {
        let stages = Stage::all(eviction.policy);
        scene.step_of(stages.len() - 1).map(|step| stages[step])
    });
    sheet.keep(shown.map_or(0, |_| steps::FIXED_ROWS + LEAST_TABLE_ROWS));
    if let Some(((eviction, _), stage)) = shown.zip(stage) {
        sheet.say(&stage.tell(eviction, lang), theme::PLAIN);
    } else {
        if let Some(refusal) = scene.journal.refusal() {
            sheet.say(&story::refusal(refusal.policy, lang), theme::PLAIN);
        }
        standings::counter_of_last_key(scene).into_iter().for_each(|row| sheet.fact(row));
        sheet.keep(shown.map_or(0, |_| steps::FIXED_ROWS + USUAL_TABLE_ROWS));
        sheet.rows(earlier(scene, back + usize::from(shown.is_some())));
        if config.maxmemory == 0 && !config.policy.is_lfu() {
            sheet.say(lang.memory_unlimited(), theme::PLAIN);
        }
        if let Some((eviction, _)) = shown {
            sheet.say(&Stage::Exact.tell(eviction, lang), theme::PLAIN);
        }
        let is_over = config.maxmemory > 0 && scene.state.used_memory() > config.maxmemory;
        let last = scene.journal.last_command().and_then(|step| step.invocation());
        if is_over && last.is_some_and(|last| last.command.flags.contains(Flags::DENYOOM)) {
            sheet.say(lang.memory_overshot(), theme::FAINT);
        }
    }
    let wanted =
        shown.map_or(0, |(eviction, _)| steps::FIXED_ROWS + eviction.pool.len().max(eviction.sample.len()));
    sheet.keep(wanted + scene.state.dbs.iter().map(|db| config.policy.eligible(db)).sum::<usize>().min(8));
    explain_policy(scene, &mut sheet);

    let until = stage.unwrap_or(Stage::Exact);
    let still_to_come = [Stage::Victim, Stage::Exact].into_iter().filter(|stage| *stage > until).count();
    let table_rows = sheet.room().saturating_sub(steps::FIXED_ROWS - still_to_come);
    let mut picture =
        shown.map_or(Vec::new(), |(eviction, _)| steps::rows(scene, eviction, until, table_rows));
    if stage.is_none() {
        let gap = usize::from(!picture.is_empty());
        let standings = standings::rows(scene, sheet.room().saturating_sub(picture.len() + 2 * gap));
        picture.extend((gap > 0 && !standings.is_empty()).then(|| scene.row()));
        picture.extend(standings);
    }
    let mut panel =
        Panel::new(title(scene, (back > 0).then(|| lang.nth_latest(back))), sheet.finish(picture));
    if let Some((eviction, false)) = shown.filter(|(eviction, _)| eviction.policy != config.policy) {
        panel.corner = scene.row().faint(eviction.policy.name).into();
    }
    panel
}

/// The victims from this far back, with a count of all that there is no room for.
fn earlier(scene: &Scene, from: usize) -> Option<Row> {
    let victims = scene.journal.evictions().skip(from);
    let count = (scene.state.stats.evicted as usize).saturating_sub(from).max(victims.len());
    let names = victims.map(|(it, _)| scene.row().text(scene.key_label(it.db, &it.victim, 16), theme::GONE));
    (count > 0).then(|| scene.row().faint(scene.lang.earlier_victims()).listed(names, count))
}

fn explain_policy(scene: &Scene, sheet: &mut Sheet) {
    let (lang, config) = (scene.lang, &scene.state.config);
    sheet.caption(&match (config.policy.scope, config.policy.rule) {
        (Scope::Nothing, _) => lang.about_noeviction().into(),
        (_, Rule::Random) => lang.about_random_eviction().into(),
        (_, Rule::Lru) => lang.about_sampling(config.maxmemory_samples, lang.rule_lru()),
        (_, Rule::Lrm) => lang.about_sampling(config.maxmemory_samples, lang.rule_lrm()),
        (_, Rule::Lfu) => lang.about_sampling(config.maxmemory_samples, lang.rule_lfu()),
        (_, Rule::Ttl) => lang.about_sampling(config.maxmemory_samples, lang.rule_ttl()),
    });
    if config.policy.scope == Scope::Volatile {
        sheet.caption(lang.about_volatile());
    }
}

/// The rows that the compact panel could fill. 0 means that it has nothing to tell.
pub(super) fn rows_wanted(scene: &Scene) -> usize {
    let refusal = if scene.journal.refusal().is_some() { 2 } else { 0 };
    let victims = scene.journal.evictions().len();
    if scene.state.config.maxmemory == 0 { 0 } else { 1 + refusal + victims + victims.min(1) }
}

pub(super) fn draw_compact(scene: &Scene) -> Panel {
    let (sheet, evictions) = (head(scene), scene.journal.evictions());
    let label = |eviction: &Eviction| scene.key_label(eviction.db, &eviction.victim, scene.width() / 3);
    let victims: Vec<_> = evictions.take(sheet.room()).collect();
    let column = victims.iter().map(|(eviction, _)| label(eviction).width()).max().unwrap_or(0) + 4;
    let victim = |(eviction, fresh): (&Eviction, bool)| -> Row {
        let row = scene.row().sign(if fresh { Mark::Wrote } else { Mark::None }).art("× ", theme::ERROR);
        let row = row.text(label(eviction), theme::GONE).pad_to(column);
        let freed = format!("-{}", story::freed(eviction));
        row.right(freed, 7, theme::NUMBER).gap(2).plain(story::reason(eviction, scene.lang))
    };
    let mut rows: Vec<_> = victims.into_iter().map(victim).collect();
    // The figure is larger than the size in the key's corner.
    if (1..sheet.room()).contains(&rows.len()) {
        rows.push(scene.row().faint(scene.lang.freed_with_entry()));
    }
    Panel::new(title(scene, None), sheet.finish(rows))
}

/// The gauge, and the reason for an OOM error.
fn head(scene: &Scene) -> Sheet {
    let (used, limit) = (scene.state.used_memory(), scene.state.config.maxmemory);
    let mut sheet = Sheet::new(scene, 0);
    sheet.headline(if limit == 0 {
        scene.row().plain(scene.lang.memory_used(units::size(used)))
    } else {
        // Near the limit, rounding would hide which side of it memory is on.
        let exact = limit < 100_000;
        let (part, whole) = if exact {
            (units::count(used), format!("{} B", units::count(limit)))
        } else {
            (units::size(used), units::size(limit))
        };
        let (sign, style) = if used > limit { (">", theme::ERROR) } else { ("/", theme::ACCENT) };
        let amount = format!(" {part} {sign} {whole}");
        scene
            .row()
            .bar(used as u64, limit as u64, scene.width().saturating_sub(amount.len()), style)
            .plain(amount)
    });
    if let Some(refusal) = scene.journal.refusal() {
        let reason = match refusal.policy.scope {
            Scope::Nothing => scene.lang.oom_noeviction(),
            Scope::Volatile => scene.lang.oom_no_ttl(),
            Scope::AllKeys => scene.lang.oom_no_keys(),
        };
        sheet.headline(scene.row().text(reason, theme::ERROR));
    }
    sheet
}

fn title(scene: &Scene, first_fact: Option<String>) -> ratatui::text::Line<'static> {
    let evicted = scene.state.stats.evicted;
    let facts = first_fact.into_iter().chain([scene.state.config.policy.name.to_owned()]);
    let facts = facts.chain((evicted > 0).then(|| scene.lang.n_evicted(units::count(evicted))));
    scene.title(scene.row().plain(scene.lang.memory_title()), facts)
}
