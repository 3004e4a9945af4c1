//! Ways to collect expired keys: the memory that each leaves stale, against its work.

use crate::sim::cache::expiry::{Outcome, SECONDS, Strategy, WRITES_A_SECOND};
use crate::view::pane::kit::chart::{self, Series};
use crate::view::pane::kit::{Scene, Sheet};
use crate::view::{Panel, theme, units};

const NAME_COLUMNS: usize = 15;
const FIGURE_COLUMNS: usize = 10;

pub fn draw(scene: &Scene, outcomes: &[Outcome]) -> Panel {
    let lang = scene.lang;
    let mut sheet = Sheet::new(scene, 2 * outcomes.len() + 2);
    if let Some(outcome) = outcomes.iter().find(|outcome| outcome.stale_reads > 0) {
        sheet.say(&lang.expiry_stale_reads(units::count(outcome.stale_reads)), theme::WARNING);
    }
    sheet.say(lang.expiry_redis_uses_both(), theme::PLAIN);
    sheet.caption(&lang.expiry_method(WRITES_A_SECOND, SECONDS));

    let width = scene.width().saturating_sub(NAME_COLUMNS + FIGURE_COLUMNS);
    let named = |outcome: &Outcome| {
        let name = match outcome.strategy {
            Strategy::Timers => lang.strategy_timers(),
            Strategy::Lazy => lang.strategy_lazy(),
            Strategy::Periodic => lang.strategy_periodic(),
            Strategy::Both => lang.strategy_both(),
        };
        scene.row().plain(name).pad_to(NAME_COLUMNS)
    };
    let most_stale = outcomes.iter().map(|outcome| stale(outcome).peak()).fold(0.0, f64::max);
    let most_work = outcomes.iter().map(|outcome| outcome.work).max().unwrap_or(0);

    let mut picture = vec![scene.row().text(lang.expiry_stale_heading(SECONDS), theme::STRONG)];
    picture.extend(outcomes.iter().map(|outcome| {
        let at_end = units::size(outcome.stale_bytes.last().map_or(0, |bytes| *bytes as usize));
        let row = named(outcome).then(stale(outcome).sparkline(&scene.canvas, most_stale, width));
        row.right(at_end, FIGURE_COLUMNS, theme::NUMBER)
    }));
    picture.extend((sheet.room() > 2 * outcomes.len() + 2).then(|| scene.row()));
    picture.push(scene.row().text(lang.expiry_work_heading(), theme::STRONG));
    picture.extend(outcomes.iter().map(|outcome| {
        let bar = chart::length(&scene.canvas, outcome.work as f64, most_work as f64, width);
        named(outcome).text(bar, theme::ACCENT).right(
            units::count(outcome.work),
            FIGURE_COLUMNS,
            theme::NUMBER,
        )
    }));
    Panel::new(scene.title(scene.row().plain(lang.expiry_title()), None), sheet.finish(picture))
}

fn stale(outcome: &Outcome) -> Series<'_> {
    Series::new(&outcome.stale_bytes, theme::ERROR)
}
