//! A HyperLogLog: its registers as they are stored, and how many hold each value.

use ratatui::text::Line;

use super::encoding;
use super::held::Held;
use super::kit::strip::{self, Cell};
use super::kit::{Row, Scene, Sheet, marked};
use crate::encoding::hyperloglog::{
    self, HEADER_BYTES, Histogram, Hit, HyperLogLog, INDEX_BITS, REGISTERS, Registers, sparse,
};
use crate::inspect::{Mark, Marks};
use crate::value::hyperloglog::DenseCause;
use crate::value::{StrRef, ValueEvent};
use crate::view::{theme, units};

/// The most bits that are shown of the run of zeros.
const SHOWN_RUN_BITS: usize = 16;
const MOST_GRID_ROWS: usize = 12;

/// A string whose bytes are a whole, undamaged HyperLogLog.
pub struct Counter<'a> {
    log: HyperLogLog<&'a [u8]>,
    registers: Registers,
}

impl<'a> Counter<'a> {
    pub fn of(string: StrRef<'a>) -> Option<Self> {
        let log = string.as_hyperloglog()?;
        Some(Self { log, registers: log.registers().ok()? })
    }

    pub fn draw(&self, scene: &Scene, held: &Held, mut sheet: Sheet) -> Vec<Line<'static>> {
        let (lang, marks) = (scene.lang, held.marks);
        sheet.keep(strip::ROWS + 1);
        tell_dense(scene, marks, &mut sheet);
        let last = hits(marks).next_back();
        if let Some((element, hit, before)) = last {
            sheet.rows([hash_bits(scene, element, hit)]);
            let told = match before < hit.value {
                true => lang.register_rose(hit.value - 1, hit.value, hit.register, before),
                false => lang.register_stayed(hit.value - 1, hit.value, hit.register, before),
            };
            sheet.say(&told, theme::PLAIN);
        }
        self.tell_estimate(scene, marks, &hyperloglog::histogram(&self.registers), &mut sheet);
        let anchor = last.map_or(0, |(_, hit, _)| hit.register);
        let picture = if let Some(runs) = self.log.runs() {
            sheet.rows(encoding::gauges(
                scene,
                &[(held.value.size(), scene.state.config.thresholds.hll_sparse_bytes)],
            ));
            sheet.keep(2 * strip::ROWS + 1);
            sheet.caption(lang.about_sparse());
            draw_runs(scene, marks, runs, anchor, sheet.room())
        } else {
            sheet.keep(6);
            sheet.caption(lang.about_dense());
            self.grid(scene, marks, anchor, sheet.room().min(MOST_GRID_ROWS))
        };
        sheet.finish(picture)
    }

    pub fn draw_histogram(&self, scene: &Scene, held: &Held, mut sheet: Sheet) -> Vec<Line<'static>> {
        let histogram = hyperloglog::histogram(&self.registers);
        let values = histogram.iter().rposition(|count| *count > 0).unwrap_or(0) + 1;
        sheet.keep(values.min(8));
        self.tell_estimate(scene, held.marks, &histogram, &mut sheet);
        sheet.caption(scene.lang.about_histogram());
        // Empty registers would dwarf the rest, so their bar may run off the scale.
        let scale = histogram[1..].iter().copied().max().unwrap_or(0).max(1);
        let bar = |value: usize| {
            let row = scene
                .row()
                .right(value.to_string(), 2, theme::NUMBER)
                .right(units::count(histogram[value]), 7, theme::PLAIN)
                .gap(1);
            let (width, style) = (row.room().min(60), if value == 0 { theme::FAINT } else { theme::ACCENT });
            row.low_bar(histogram[value].into(), scale.into(), width, style)
        };
        let picture = scene.listing((values, 1), sheet.room(), 0, |shown| shown.map(bar).collect());
        sheet.finish(picture)
    }

    fn tell_estimate(&self, scene: &Scene, marks: &Marks, histogram: &Histogram, sheet: &mut Sheet) {
        let used = units::count(REGISTERS - histogram[0] as usize);
        sheet.say(
            &scene.lang.registers_used(used, units::count(hyperloglog::estimate(histogram))),
            theme::PLAIN,
        );
        if marks.reports.iter().any(|report| matches!(report, ValueEvent::Estimated { cached: true, .. })) {
            sheet.say(scene.lang.count_was_cached(), theme::PLAIN);
        }
    }

    fn grid(&self, scene: &Scene, marks: &Marks, anchor: usize, room: usize) -> Vec<Row> {
        let margin = units::digits(REGISTERS);
        let per_row = (scene.width().saturating_sub(margin + 1) / 3).clamp(1, 20);
        let per_row = if per_row >= 10 { per_row / 10 * 10 } else { per_row };
        let line = |first: usize| {
            let row = scene.row().right(first.to_string(), margin, theme::FAINT).art("│", theme::FRAME);
            (first..REGISTERS.min(first + per_row)).fold(row, |row, register| {
                let (value, mark) = (self.registers[register], mark(marks, register..register + 1));
                let row = row.gap(usize::from(value < 10)).sign(mark);
                row.text(
                    value.to_string(),
                    marked(mark, if value == 0 { theme::FAINT } else { theme::NUMBER }),
                )
            })
        };
        scene.listing((REGISTERS, per_row), room, anchor, |shown| shown.step_by(per_row).map(line).collect())
    }
}

fn hits(marks: &Marks) -> impl DoubleEndedIterator<Item = (&[u8], Hit, u8)> {
    marks.reports.iter().filter_map(|report| match report {
        ValueEvent::Hashed { element, hit, before } => Some((&**element, *hit, *before)),
        _ => None,
    })
}

fn mark(marks: &Marks, registers: std::ops::Range<usize>) -> Mark {
    let inside = hits(marks).filter(|(_, hit, _)| registers.contains(&hit.register));
    inside
        .map(|(_, hit, before)| if before < hit.value { Mark::Wrote } else { Mark::Read })
        .max()
        .unwrap_or_default()
}

fn tell_dense(scene: &Scene, marks: &Marks, sheet: &mut Sheet) {
    let cause = marks.reports.iter().find_map(|report| match report {
        ValueEvent::MadeDense(cause) => Some(dense_cause(scene, cause)),
        _ => None,
    });
    if let Some(cause) = cause {
        encoding::announce(scene, ("sparse", "dense"), cause, sheet);
    }
}

pub fn dense_cause(scene: &Scene, cause: &DenseCause) -> String {
    match cause {
        DenseCause::Size(cause) => encoding::cause(scene, cause),
        DenseCause::Value(value) => scene.lang.dense_by_value(value, sparse::MAX_VALUE),
        DenseCause::Merged => scene.lang.dense_by_merge().into(),
        DenseCause::Asked => "PFDEBUG".into(),
    }
}

/// The low bits of an element's hash, cut into the run of zeros and the register's number.
fn hash_bits(scene: &Scene, element: &[u8], hit: Hit) -> Row {
    let (zeros, index_bits) = (usize::from(hit.value) - 1, INDEX_BITS as usize);
    let run =
        if zeros < SHOWN_RUN_BITS { format!("1{}", "0".repeat(zeros)) } else { "0".repeat(SHOWN_RUN_BITS) };
    let bits = scene.row().art("…", theme::FAINT).text(run, theme::VISITED).gap(1);
    let bits = bits.text(format!("{:0index_bits$b}", hit.register), theme::ACCENT);
    let room = bits.room().saturating_sub(9).max(4);
    scene.row().plain("hash(").data(element, room, theme::VALUE).plain(") = ").then(bits)
}

fn draw_runs(
    scene: &Scene,
    marks: &Marks,
    runs: impl Iterator<Item = sparse::Run>,
    anchor: usize,
    room: usize,
) -> Vec<Row> {
    let placed = |next: &mut usize, run: sparse::Run| Some((std::mem::replace(next, *next + run.len), run));
    let runs: Vec<_> = runs.scan(0, placed).collect();
    let cell = |index: usize| {
        let (first, run) = runs[index];
        let text = if run.len == 1 {
            run.value.to_string()
        } else {
            format!("{}{}{}", run.value, scene.canvas.glyph("×", "x"), run.len)
        };
        let (label, style) =
            if run.value == 0 { (String::new(), theme::FAINT) } else { (format!("#{first}"), theme::NUMBER) };
        vec![Cell {
            mark: mark(marks, first..first + run.len),
            ..Cell::labelled(&label, text, style, run.bytes)
        }]
    };
    let header = Cell::labelled(scene.lang.part_packed_header(), "HYLL", theme::FAINT, HEADER_BYTES);
    let flow = strip::Flow { lead: vec![header], records: runs.len(), trail: Vec::new() };
    flow.draw(scene, room, runs.partition_point(|(first, _)| *first <= anchor) - 1, cell)
}
