//! Who did what when: for each version, a lane for each actor and the log of their commands.
//!
//! ```text
//! ✗ del: locks deleted by others: 2
//! A ███████████████████▓▓▓▓▓▓▓▓▓
//! B ░░░░░░░░░░░░░░░░░░░▓▓▓▓▓▓▓▓▓▓▓▓▓▓
//!   15.0s A DEL lock → 1
//! ! 15.0s A has deleted B's lock
//! ```
//!
//! The versions stand side by side where commands fit in half the width, and otherwise one above
//! the other. They always share one time axis.

use ratatui::style::Style;
use ratatui::text::Line;
use unicode_width::UnicodeWidthStr;

use super::{beside, heading};
use crate::sim::scenario::{Activity, Actor, Entry, Micros, Run, Side, Tone, spoken};
use crate::view::pane::kit::{Row, Scene};
use crate::view::{Canvas, escape, styled, theme, units};

const LEAST_COLUMN: usize = 44;
const GUTTER: usize = 3;
/// With this many rows for each version, a blank one sets them apart.
const ROOMY_ROWS: usize = 9;
const MOST_LANES: usize = 6;
const TIME_COLUMNS: usize = 6;

/// One version, with all but its log laid out.
struct Part<'a> {
    side: &'a Side,
    top: Vec<Line<'static>>,
    /// The entries that have happened by now.
    entries: &'a [Entry],
    log_rows: usize,
    /// The first entry in view, before any scrolling.
    home: usize,
}

pub fn draw(scene: &Scene, run: &Run, moment: Option<Micros>) -> Vec<Line<'static>> {
    let (count, half) = (run.sides.len(), scene.width().saturating_sub(GUTTER) / 2);
    let is_beside = count > 1 && half >= LEAST_COLUMN;
    let canvas = Canvas { width: if is_beside { half } else { scene.width() }, ..scene.canvas };
    let stacked = if is_beside { 1 } else { count };
    let gap = usize::from(scene.rows() >= ROOMY_ROWS * stacked);
    let rows = scene.rows() - gap * (stacked - 1);
    // Lanes need a row for their legend.
    let has_lanes = lanes_fit(run, rows.saturating_sub(1) / stacked);
    let rows = rows.saturating_sub(has_lanes.into());
    let part = |at: usize, moment| {
        let height = (rows + (stacked - 1).saturating_sub(at)) / stacked;
        Part::new(canvas, run, &run.sides[at], moment, height, has_lanes)
    };
    let parts: Vec<_> = (0..count).map(|at| part(at, moment)).collect();

    let most = |of: fn(&Part) -> usize| parts.iter().map(of).max().unwrap_or(0);
    let (above, below) = (most(|part| part.home), most(|part| part.last_start() - part.home));
    let scroll =
        scene.scrolled(above, above + below, 1, most(|part| part.log_rows)) as isize - above as isize;

    let mut lines = Vec::new();
    for (at, shown) in parts.into_iter().enumerate() {
        let mut own = shown.finish(canvas, run, moment, scroll);
        // While stepping, what lies below must not move as the log grows.
        let finished = part(at, None);
        let full_height = finished.top.len() + finished.log_rows.min(finished.entries.len());
        own.resize(own.len().max(full_height), Line::default());
        match at {
            0 => lines = own,
            _ if is_beside => lines = beside(lines, half + GUTTER, own),
            _ => lines.extend(vec![Line::default(); gap].into_iter().chain(own)),
        }
    }
    if has_lanes {
        lines.push(legend(scene, run).into());
    }
    lines
}

fn lanes(side: &Side) -> impl Iterator<Item = (usize, &Actor)> {
    side.record.actors.iter().enumerate().filter(|(_, actor)| !actor.lane.is_empty()).take(MOST_LANES)
}

fn lanes_fit(run: &Run, height: usize) -> bool {
    let wanted = run.scenario.log_rows;
    wanted == 0 || run.sides.iter().all(|side| 1 + lanes(side).count() + wanted <= height)
}

impl<'a> Part<'a> {
    fn new(
        canvas: Canvas,
        run: &Run,
        side: &'a Side,
        moment: Option<Micros>,
        height: usize,
        has_lanes: bool,
    ) -> Self {
        let mut top = heading(canvas, side, moment);
        top.truncate(height);
        if has_lanes {
            let names = run.sides.iter().flat_map(lanes).map(|(_, actor)| actor.name.width());
            let margin = names.max().unwrap_or(0) + 1;
            top.extend(lanes(side).take(height.saturating_sub(top.len())).map(|(number, actor)| {
                let row = Row::new(canvas).text(actor.name.clone(), theme::client(number)).pad_to(margin);
                lane(row, actor, run.span, moment.unwrap_or(run.span)).into()
            }));
        }
        let all = &side.record.entries;
        let entries = &all[..all.partition_point(|entry| moment.is_none_or(|now| entry.at <= now))];
        // A finished run shows where it first went wrong, or else where the repair first worked.
        let first = |tone| entries.iter().position(|entry| entry.tone == tone).filter(|_| moment.is_none());
        let end = first(Tone::Wrong).or(first(Tone::Right)).map_or(entries.len(), |at| at + 1);
        let log_rows = height.saturating_sub(top.len());
        Self { side, top, entries, log_rows, home: end.saturating_sub(log_rows) }
    }

    fn last_start(&self) -> usize {
        self.entries.len().saturating_sub(self.log_rows)
    }

    fn finish(self, canvas: Canvas, run: &Run, moment: Option<Micros>, scroll: isize) -> Vec<Line<'static>> {
        let (start, record) =
            (self.home.saturating_add_signed(scroll).min(self.last_start()), &self.side.record);
        let shown = &self.entries[start..self.entries.len().min(start + self.log_rows)];
        let names = shown.iter().map(|entry| record.actors[entry.actor].name.width()).max().unwrap_or(0);
        let mut lines = self.top;
        lines.extend(shown.iter().map(|entry| {
            let row =
                sign(canvas, entry, moment).right(clock(entry.at, run.span), TIME_COLUMNS, theme::FAINT);
            let end = row.width() + names + 2;
            let row = row.gap(1).text(record.actors[entry.actor].name.clone(), theme::client(entry.actor));
            styled::clip(
                &deed(row.pad_to(end), canvas, entry, moment).into(),
                canvas.width,
                canvas.ellipsis(),
            )
        }));
        if record.left_out > 0 && shown.len() > 1 && start + shown.len() == record.entries.len() {
            lines.pop();
            lines.push(Line::styled(
                canvas.lang.sim_not_logged(units::count(record.left_out + 1)),
                theme::FAINT,
            ));
        }
        lines
    }
}

fn sign(canvas: Canvas, entry: &Entry, moment: Option<Micros>) -> Row {
    let row = Row::new(canvas);
    match entry.tone {
        _ if moment == Some(entry.at) => row.text(">", theme::VISITED),
        Tone::Plain => row.gap(1),
        Tone::Wrong => row.text("!", theme::ERROR),
        Tone::Right => row.text("+", theme::GOOD),
    }
}

/// An instant, in the one unit that suits the whole run.
fn clock(at: Micros, span: Micros) -> String {
    let (millis, seconds) = (at as f64 / 1e3, at as f64 / 1e6);
    match span {
        ..100_000 => format!("{millis:.1}ms"),
        100_000..2_000_000 => format!("{millis:.0}ms"),
        2_000_000..1_000_000_000 => format!("{seconds:.1}s"),
        _ => format!("{seconds:.0}s"),
    }
}

/// The command or remark. A command is cut short before its reply is.
fn deed(row: Row, canvas: Canvas, entry: &Entry, moment: Option<Micros>) -> Row {
    let style = match entry.tone {
        Tone::Plain => theme::PLAIN,
        Tone::Wrong => theme::ERROR,
        Tone::Right => theme::VALUE,
    };
    let mut ending = Row::new(canvas);
    if let Some(reply) = &entry.reply {
        ending = ending.art(" → ", theme::FAINT).text(reply.clone(), style.patch(theme::STRONG));
    }
    let repeats = entry.repeats.partition_point(|at| moment.is_none_or(|now| *at <= now));
    if repeats > 0 {
        ending = ending.art(format!(" ×{}", repeats + 1), theme::FAINT);
    }
    let text =
        escape::clipped(entry.text.as_bytes(), row.room().saturating_sub(ending.width()), canvas.ellipsis());
    row.text(text, style).then(ending)
}

/// A stretch shows in the columns whose middle it covers, and an instant in the one that holds it.
fn lane(row: Row, actor: &Actor, span: Micros, now: Micros) -> Row {
    let width = row.room() as u64;
    let (mut cells, mut slivers) = (vec![None; width as usize], vec![None; width as usize]);
    for (activity, during) in actor.lane.iter().filter(|(_, during)| during.start <= now && width > 0) {
        let edge = |at: Micros| ((at.min(now) * width + span / 2) / span).min(width) as usize;
        let within = (during.start * width / span).min(width - 1) as usize;
        let covered =
            if during.is_empty() { within..within + 1 } else { edge(during.start)..edge(during.end) };
        // Stretches that are too short for any column must not leave the whole lane blank.
        if covered.is_empty() {
            slivers[within] = Some(*activity).max(slivers[within]);
        }
        cells[covered].iter_mut().for_each(|cell| *cell = Some(*activity).max(*cell));
    }
    if cells.iter().all(Option::is_none) {
        cells = slivers;
    }
    cells.into_iter().fold(row, |row, cell| {
        let (glyph, style) = cell.map_or((" ", theme::PLAIN), look);
        row.art(glyph, style)
    })
}

fn look(activity: Activity) -> (&'static str, Style) {
    match activity {
        Activity::Served => ("●", theme::VALUE),
        Activity::Waiting => ("░", theme::FAINT),
        Activity::Working => ("█", theme::ACCENT),
        Activity::Stopped => ("×", theme::NUMBER),
        Activity::Harm => ("▓", theme::ERROR),
    }
}

/// What the marks mean, and at the right the instant at which the lanes end.
fn legend(scene: &Scene, run: &Run) -> Row {
    let row = run.scenario.legend.iter().fold(scene.row(), |row, (activity, meaning)| {
        let (glyph, style) = look(*activity);
        row.art(glyph, style).faint(format!(" {} ", meaning.in_lang(scene.lang)))
    });
    let end = scene.row().faint(spoken(run.span)).art("┘", theme::FRAME);
    row.pad_to(scene.width().saturating_sub(end.width())).then(end)
}
