//! Memory against `maxmemory`, and each victim as it goes.

use unicode_width::UnicodeWidthStr;

use super::kit::{Row, Scene, Sheet, units};
use crate::engine::eviction::{Eviction, Rule, Scope, Score};
use crate::inspect::Mark;
use crate::view::{Panel, theme};

pub fn draw(scene: &Scene) -> Panel {
    let (lang, config) = (scene.lang, &scene.state.config);
    let mut sheet = head(scene);
    if config.maxmemory == 0 {
        sheet.say(lang.memory_unlimited(), theme::PLAIN);
    } else if scene.state.used_memory() > config.maxmemory && scene.journal.refusal().is_none() {
        sheet.say(lang.memory_overshot(), theme::FAINT);
    }
    sheet.keep(scene.journal.evictions().len().min(6));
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
    finish(scene, sheet)
}

/// The rows that the compact panel could fill. 0 means that it has nothing to tell.
pub fn rows_wanted(scene: &Scene) -> usize {
    let refusal = if scene.journal.refusal().is_some() { 2 } else { 0 };
    if scene.state.config.maxmemory == 0 { 0 } else { 1 + refusal + scene.journal.evictions().len() }
}

pub fn draw_compact(scene: &Scene) -> Panel {
    finish(scene, head(scene))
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

fn finish(scene: &Scene, sheet: Sheet) -> Panel {
    let evictions = scene.journal.evictions();
    let shown = scene.window(evictions.len(), sheet.room(), 0);
    let label = |eviction: &Eviction| scene.key_label(eviction.db, &eviction.victim, scene.width() / 3);
    let victims: Vec<_> = evictions.skip(shown.start).take(shown.len()).collect();
    let column = victims.iter().map(|(eviction, _)| label(eviction).width()).max().unwrap_or(0) + 4;
    let victim = |(eviction, fresh): (&Eviction, bool)| -> Row {
        let row = scene.row().sign(if fresh { Mark::Wrote } else { Mark::None }).art("× ", theme::ERROR);
        let row = row.text(label(eviction), theme::GONE).pad_to(column);
        let freed = eviction.used_before.saturating_sub(eviction.used_after);
        row.right(format!("-{}", units::size(freed)), 7, theme::NUMBER).gap(2).plain(reason(scene, eviction))
    };
    let mut facts = vec![scene.state.config.policy.name.to_owned()];
    let evicted = scene.state.stats.evicted;
    facts.extend((evicted > 0).then(|| scene.lang.n_evicted(units::count(evicted))));
    let title = scene.title(scene.row().plain(scene.lang.memory_title()), facts);
    Panel::new(title, sheet.finish(victims.into_iter().map(victim).collect()))
}

/// How the victim stood when it was picked.
pub fn reason(scene: &Scene, eviction: &Eviction) -> String {
    match eviction.score {
        None => scene.lang.score_random().into(),
        Some(Score::IdleSeconds(seconds)) if eviction.policy.is_lrm() => scene.lang.score_unwritten(seconds),
        Some(Score::IdleSeconds(seconds)) => scene.lang.score_idle(seconds),
        Some(Score::Frequency(counter)) => scene.lang.score_frequency(counter),
        Some(Score::Deadline(at)) => scene.lang.score_ttl(units::time_left(at.saturating_sub(eviction.at)).0),
    }
}
