//! Every policy on one workload: a table, with the hit ratios as bars.

use super::{about_workload, percent};
use crate::sim::cache::{Comparison, Contender, Placing};
use crate::text::Lang;
use crate::view::pane::kit::chart::{self, Series};
use crate::view::pane::kit::{Scene, Sheet};
use crate::view::{Panel, theme, units};

const NAME_COLUMNS: usize = 16;
const RATIO_COLUMNS: usize = 6;
/// With this much room for bars, half of it shows how each hit ratio went over time.
const ROOM_FOR_HISTORY: usize = 36;

pub fn draw(scene: &Scene, comparison: &Comparison) -> Panel {
    let (lang, placings) = (scene.lang, &comparison.placings);
    let mut sheet = Sheet::new(scene, placings.len() + 1);
    let is_done = comparison.progress >= 1.0;
    if !is_done {
        sheet.rows([scene.row().bar(
            (comparison.progress * 1000.0) as u64,
            1000,
            scene.width(),
            theme::ACCENT,
        )]);
    } else {
        let Comparison { requests, keys, rate, samples, seed, .. } = *comparison;
        sheet.say(lang.about_yardsticks(), theme::FAINT);
        if !comparison.has_ttls && placings.iter().any(|placing| placing.timeline.tally.refused > 0) {
            sheet.say(lang.compare_without_ttls(), theme::FAINT);
        }
        sheet.caption(about_workload(comparison.workload, lang));
        sheet.caption(&lang.compare_method(units::count(requests), units::count(keys), rate, samples, seed));
    }

    let count_columns = (units::count(comparison.requests).len() + 1).max(8);
    let room = scene.width().saturating_sub(NAME_COLUMNS + RATIO_COLUMNS + 2 * count_columns);
    let history = if room >= ROOM_FOR_HISTORY { room / 2 } else { 0 };
    let bar = room - history;
    let header =
        scene.row().right(lang.column_hit_ratio(), NAME_COLUMNS + bar + RATIO_COLUMNS, theme::STRONG);
    let header = header.right(lang.column_evicted(), count_columns, theme::STRONG);
    let header = header.right(lang.column_refused(), count_columns, theme::STRONG);
    let header =
        if history > 0 { header.gap(2).text(lang.column_over_time(), theme::STRONG) } else { header };
    let row = |Placing { contender, timeline }: &Placing| {
        let (tally, is_redis) = (timeline.tally, matches!(contender, Contender::Redis(_)));
        let style = if is_redis { theme::ACCENT } else { theme::FAINT };
        let count = |count| if count == 0 { "-".into() } else { units::count(count) };
        let row =
            scene.row().text(name(*contender, lang), if is_redis { theme::PLAIN } else { theme::FAINT });
        let row =
            row.pad_to(NAME_COLUMNS).text(chart::length(&scene.canvas, tally.hit_ratio(), 1.0, bar), style);
        let row = row.right(percent(tally.hit_ratio()), RATIO_COLUMNS, theme::NUMBER);
        let row = row.right(count(tally.evicted), count_columns, theme::PLAIN);
        let row = row.right(
            count(tally.refused),
            count_columns,
            if tally.refused > 0 { theme::ERROR } else { theme::PLAIN },
        );
        match history {
            0 => row,
            _ => row.gap(2).then(Series::new(&timeline.hit_ratio, style).sparkline(
                &scene.canvas,
                1.0,
                history - 2,
            )),
        }
    };
    let mut picture = vec![header];
    let room = sheet.room().saturating_sub(1);
    picture.extend(
        scene.listing((placings.len(), 1), room, 0, |shown| placings[shown].iter().map(row).collect()),
    );

    let facts = [comparison.workload.to_owned(), lang.room_for(units::count(comparison.room))];
    Panel::new(scene.title(scene.row().plain(lang.compare_title()), facts), sheet.finish(picture))
}

fn name(contender: Contender, lang: Lang) -> &'static str {
    match contender {
        Contender::Redis(policy) => policy.name,
        Contender::ExactLru => lang.contender_exact_lru(),
        Contender::Optimum => lang.contender_optimum(),
    }
}
