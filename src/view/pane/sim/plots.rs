//! Database load, hit ratio and waiting time, with a column for each version.
//!
//! ```text
//!       ✗ plain             ✓ mutex
//! load  200 DB queries      1 DB query
//! 2000%┤     ███▇          ┤
//!     0┤     ████          ┤     ▁
//! ```

use ratatui::style::Style;
use ratatui::text::Line;

use super::{beside, heading, label};
use crate::sim::scenario::{Micros, Run, Slice, Traffic, spoken};
use crate::text::Lang;
use crate::view::pane::kit::chart::{Plot, Series};
use crate::view::pane::kit::{Row, Scene};
use crate::view::{Canvas, styled, theme, units};

const MARGIN: usize = 6;
const TALLEST_PLOT: usize = 8;

struct Measure {
    name: fn(Lang) -> &'static str,
    /// Its value over these slices.
    of: fn(&Traffic, &[Slice]) -> f64,
    /// The scale reaches at least this.
    least_top: f64,
    label: fn(f64) -> String,
    summary: fn(Lang, Slice) -> String,
    style: Style,
}

const MEASURES: [Measure; 3] = [
    Measure {
        name: Lang::sim_load,
        of: |traffic, slices| Slice::total(slices).queries as f64 / traffic.capacity / slices.len() as f64,
        least_top: 1.0,
        label: |top| if top < 1000.0 { format!("{:.0}%", top * 100.0) } else { format!("{top:.0}x") },
        summary: |lang, total| units::counted(total.queries as usize, |count| lang.sim_queries(count)),
        style: theme::ERROR,
    },
    Measure {
        name: Lang::sim_hits,
        of: |_, slices| Slice::total(slices).hit_ratio(),
        least_top: 1.0,
        label: units::percent,
        summary: |lang, total| lang.sim_hit_ratio(units::percent(total.hit_ratio())),
        style: theme::VALUE,
    },
    Measure {
        name: Lang::sim_wait,
        of: |_, slices| Slice::total(slices).longest_wait as f64,
        least_top: 1000.0,
        label: |top| spoken(top as Micros).replace(' ', ""),
        summary: |lang, total| lang.sim_longest(spoken(total.longest_wait)),
        style: theme::NUMBER,
    },
];

pub fn draw(scene: &Scene, run: &Run, moment: Option<Micros>) -> Vec<Line<'static>> {
    let traffics: Vec<_> = run.sides.iter().filter_map(|side| side.record.traffic.as_ref()).collect();
    // A column is an axis, the plot, and a space before the next.
    let column = (scene.width() + 1).saturating_sub(MARGIN) / traffics.len();
    let width = column.saturating_sub(2).max(1);
    let across = |first: Row, cells: &mut dyn Iterator<Item = Row>| {
        let place = |row: Row, (at, cell)| row.pad_to(MARGIN + 1 + at * column).then(cell);
        Line::from(cells.enumerate().fold(first, place))
    };

    let verdicts: Vec<_> = run.sides.iter().flat_map(|side| heading(scene.canvas, side, moment)).collect();
    let caption = styled::wrap(&Line::styled(scene.lang.sim_plots_caption(), theme::FAINT), scene.width());
    let mut room = scene.rows().saturating_sub(1 + MEASURES.len() + verdicts.len());
    let mut afford = |rows: usize, plot_rows: usize| {
        let fits = room >= rows + plot_rows * MEASURES.len();
        room -= if fits { rows } else { 0 };
        fits
    };
    let (has_axis, has_caption) = (afford(1, 1), afford(caption.len(), 4));

    let mut lines =
        vec![across(scene.row(), &mut run.sides.iter().map(|side| label(scene.canvas, side, moment)))];
    for (place, measure) in MEASURES.iter().enumerate() {
        let over = |traffic: &Traffic| traffic.slices_by(moment.unwrap_or(run.span));
        let summary = |traffic: &&Traffic| {
            scene.row().plain((measure.summary)(scene.lang, Slice::total(&traffic.slices[..over(traffic)])))
        };
        let name = scene.row().text((measure.name)(scene.lang), theme::STRONG);
        lines.push(across(name, &mut traffics.iter().map(summary)));

        let curves: Vec<_> = traffics.iter().map(|traffic| curve(measure, traffic, width)).collect();
        let top = curves.iter().flatten().copied().fold(measure.least_top, f64::max);
        // Spare rows go to the load first, and then to the wait.
        let rows = ((room + [2, 0, 1][place]) / MEASURES.len()).min(TALLEST_PLOT);
        let mut plots = Vec::new();
        for (at, (curve, traffic)) in curves.iter().zip(&traffics).enumerate() {
            let values = &curve[..over(traffic) * width / traffic.slices.len()];
            let series = [Series { values, slots: width, style: measure.style }];
            let top_label = (measure.label)(top);
            let margin = MARGIN.max(top_label.len());
            let plot = Plot { series: &series, top, top_label, ends: Default::default(), margin };
            let rows = plot.draw(&Canvas { width: margin + 1 + width, ..scene.canvas }, rows);
            // Only the first column keeps its labels, since the scale is the same.
            let unlabelled = |row: Row| styled::slice(&row.into(), at.min(1) * margin..usize::MAX);
            plots = beside(
                plots,
                if at == 0 { 0 } else { MARGIN + at * column },
                rows.into_iter().map(unlabelled).collect(),
            );
        }
        lines.extend(plots);
    }
    if has_axis {
        let end = spoken(run.span);
        let axis = |row: Row, at: usize| {
            let row = row.pad_to(MARGIN + at * column).art("└", theme::FRAME).faint("0");
            row.rule_to((MARGIN + at * column + 1 + width).saturating_sub(end.len())).faint(end.clone())
        };
        lines.push((0..traffics.len()).fold(scene.row(), axis).into());
    }
    lines.extend(verdicts);
    lines.extend(caption.into_iter().filter(|_| has_caption));
    lines
}

/// The measure in each of `width` columns.
fn curve(measure: &Measure, traffic: &Traffic, width: usize) -> Vec<f64> {
    let edge = |column: usize| column * traffic.slices.len() / width;
    let value = |at| (measure.of)(traffic, &traffic.slices[edge(at)..edge(at + 1).max(edge(at) + 1)]);
    (0..width).map(value).collect()
}
