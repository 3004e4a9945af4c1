//! A run of a scenario, up to the step that the learner is at: its versions on one scale.

mod plots;
mod timeline;

use ratatui::text::Line;

use super::kit::{Row, Scene};
use crate::sim::scenario::{Micros, Run, Side, spoken};
use crate::view::{Canvas, Panel, styled, theme};

pub fn draw(scene: &Scene, run: &Run) -> Panel {
    let step = scene.step_of(run.moments.len() - 1);
    let moment = step.map(|step| run.moments[step]);
    let mut lines =
        if run.has_plots() { plots::draw(scene, run, moment) } else { timeline::draw(scene, run, moment) };
    lines.truncate(scene.rows());
    let place = step.map(|step| scene.lang.sim_step(step + 1, run.moments.len(), spoken(run.moments[step])));
    let changed = run.settings.own().iter().filter(|(setting, value)| *value != setting.default);
    let facts = place.into_iter().chain(changed.map(|(setting, value)| setting.with(*value)));
    let title = scene.title(scene.row().plain(run.scenario.name), facts);
    Panel { corner: Line::styled(scene.lang.sim_model(), theme::FAINT), ..Panel::new(title, lines) }
}

/// A version's name. Once the run is over, it is signed with how it went.
fn label(canvas: Canvas, side: &Side, moment: Option<Micros>) -> Row {
    let (sign, style) = match moment {
        Some(_) => ("", theme::STRONG),
        None if side.verdict.failed => (canvas.glyph("✗ ", "x "), theme::STRONG.patch(theme::ERROR)),
        None => (canvas.glyph("✓ ", "+ "), theme::GOOD),
    };
    Row::new(canvas).text(format!("{sign}{}", side.version.name), style)
}

/// Its name and what it came to, or while under way what it does.
fn heading(canvas: Canvas, side: &Side, moment: Option<Micros>) -> Vec<Line<'static>> {
    let row = label(canvas, side, moment).plain(": ");
    let row = match moment {
        Some(_) => row.faint(side.version.about.in_lang(canvas.lang)),
        None => row.plain(side.verdict.says.clone()),
    };
    match moment {
        Some(_) => vec![styled::clip(&row.into(), canvas.width, canvas.ellipsis())],
        None => styled::wrap(&row.into(), canvas.width),
    }
}

/// Two columns of lines, the second starting at `column`.
fn beside(mut left: Vec<Line<'static>>, column: usize, right: Vec<Line<'static>>) -> Vec<Line<'static>> {
    left.resize(left.len().max(right.len()), Line::default());
    for (line, right) in left.iter_mut().zip(right) {
        line.push_span(" ".repeat(column.saturating_sub(line.width())));
        line.extend(right);
    }
    left
}
