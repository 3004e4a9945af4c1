//! Hit ratio, memory and evictions over one run of a workload.

use super::{about_workload, percent};
use crate::engine::eviction::Policy;
use crate::sim::cache::Timeline;
use crate::view::pane::kit::chart::{Plot, Series};
use crate::view::pane::kit::{Scene, Sheet};
use crate::view::{Panel, theme, units};

const MARGIN: usize = 4;
/// A heading and two rows for each plot, and the axis.
const LEAST_ROWS: usize = 11;
const MOST_ROWS: usize = 30;

#[derive(Clone, Debug)]
pub struct Traffic {
    pub workload: &'static str,
    pub policy: Policy,
    pub maxmemory: usize,
    /// How long the whole run takes on the lab's clock.
    pub millis: i64,
    pub timeline: Timeline,
}

pub fn draw(scene: &Scene, traffic: &Traffic) -> Panel {
    let (lang, timeline, tally) = (scene.lang, &traffic.timeline, traffic.timeline.tally);
    let mut sheet = Sheet::new(scene, LEAST_ROWS);
    if traffic.maxmemory == 0 {
        sheet.say(lang.traffic_unlimited(), theme::PLAIN);
    }
    sheet.keep(LEAST_ROWS + 3);
    sheet.caption(about_workload(traffic.workload, lang));
    sheet.keep(MOST_ROWS - 6);
    sheet.caption(lang.about_cache_aside());

    let rows = sheet.room().min(MOST_ROWS).saturating_sub(4);
    let small = (rows / 4).max(1);
    let series = |values, style| Series { slots: timeline.slots, ..Series::new(values, style) };
    let plot = |series: &[Series], top, top_label: &str, ends, rows| {
        Plot { series, top, top_label: top_label.into(), ends, margin: MARGIN }.draw(&scene.canvas, rows)
    };
    let heading = |name: &'static str, figure: String| {
        scene.row().text(name, theme::STRONG).gap(1).text(figure, theme::NUMBER).gap(1)
    };

    let hits = lang.hits_of(units::count(tally.hits), units::count(tally.requests));
    let mut picture = vec![heading(lang.hit_ratio(), percent(tally.hit_ratio())).faint(hits)];
    let hit_ratio = [series(&timeline.hit_ratio, theme::VALUE)];
    picture.extend(plot(&hit_ratio, 1.0, "100%", Default::default(), rows.saturating_sub(2 * small).max(1)));

    let memory = series(&timeline.memory, theme::ACCENT);
    let used =
        heading(lang.memory_title(), units::size(timeline.memory.last().map_or(0, |used| *used as usize)));
    let (used, top, top_label) = match traffic.maxmemory {
        0 => (used, memory.peak(), " "),
        limit => (used.faint(format!("/ {}", units::size(limit))), limit as f64, "max"),
    };
    picture.push(used);
    picture.extend(plot(&[memory], top, top_label, Default::default(), small));

    let losses = [series(&timeline.evictions, theme::ERROR), series(&timeline.refusals, theme::WARNING)];
    let mut lost = heading(lang.evictions(), units::count(tally.evicted));
    if tally.refused > 0 {
        lost = lost.art(" ● ", theme::WARNING).then(heading(lang.refused(), units::count(tally.refused)));
    }
    if tally.expired > 0 {
        lost = lost.faint(lang.n_expired(units::count(tally.expired)));
    }
    picture.push(lost);
    let ends = [String::new(), format!(" {}", units::duration(traffic.millis))];
    picture.extend(plot(&losses[..1 + usize::from(tally.refused > 0)], 1.0, "100%", ends, small + 1));

    let facts = [traffic.workload.to_owned(), traffic.policy.name.to_owned()];
    let mut panel =
        Panel::new(scene.title(scene.row().plain(lang.traffic_title()), facts), sheet.finish(picture));
    if tally.requests < timeline.requests as u64 {
        panel.corner = format!("{}%", 100 * tally.requests / timeline.requests as u64).into();
    }
    panel
}
