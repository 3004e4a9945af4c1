//! Charts made of text: a sparkline, a plot over time, and a bar.
//!
//! Every scale starts at zero, and nothing above zero is drawn as nothing. Series differ in their
//! glyphs as well as their colours.

use ratatui::style::Style;
use unicode_width::UnicodeWidthStr;

use super::Row;
use crate::view::{Canvas, theme};

const EIGHTHS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
const ASCII_EIGHTHS: [char; 9] = [' ', '_', '_', '.', '-', '=', '=', '#', '#'];
/// For the series of a plot after the first, which is filled.
const DOTS: [&str; 3] = ["●", "×", "─"];

/// Values at even intervals. A run that is under way has fewer than its `slots`.
#[derive(Clone, Copy)]
pub struct Series<'a> {
    pub values: &'a [f64],
    pub slots: usize,
    pub style: Style,
}

impl<'a> Series<'a> {
    pub fn new(values: &'a [f64], style: Style) -> Self {
        Self { values, slots: values.len(), style }
    }

    pub fn peak(&self) -> f64 {
        self.values.iter().copied().fold(0.0, f64::max)
    }

    /// The mean of the values that fall in one of `width` columns.
    fn at(&self, column: usize, width: usize) -> Option<f64> {
        let first = column * self.slots / width;
        let end = ((column + 1) * self.slots / width).max(first + 1).min(self.values.len());
        let values = self.values.get(first..end).filter(|values| !values.is_empty())?;
        Some(values.iter().sum::<f64>() / values.len() as f64)
    }

    /// One row, `width` columns wide, in which `top` is a full block.
    pub fn sparkline(&self, canvas: &Canvas, top: f64, width: usize) -> Row {
        let cell = |column| block(canvas, self.at(column, width).map_or(0, |value| steps(value, top, 8)));
        Row::new(*canvas).text((0..width).map(cell).collect::<String>(), self.style)
    }
}

/// Series over one axis. The first is filled, and up to three more are drawn over it as dots.
pub struct Plot<'a> {
    pub series: &'a [Series<'a>],
    pub top: f64,
    /// What `top` is called, such as `100%`.
    pub top_label: String,
    /// What the two ends of the axis are called. With neither, it takes no row.
    pub ends: [String; 2],
    /// The columns before the axis, so that it can line up with other rows. It is at least the label's.
    pub margin: usize,
}

impl Plot<'_> {
    /// Exactly `rows` rows, as wide as the canvas.
    pub fn draw(&self, canvas: &Canvas, rows: usize) -> Vec<Row> {
        let margin = self.margin.max(self.top_label.width());
        let width = canvas.width.saturating_sub(margin + 1);
        let has_axis = rows > 2 && self.ends.iter().any(|end| !end.is_empty());
        let height = rows - usize::from(has_axis);
        let mut lines = Vec::with_capacity(rows);
        for level in (0..height).rev() {
            let label = match level {
                _ if level + 1 == height => self.top_label.clone(),
                0 => "0".into(),
                _ => String::new(),
            };
            let edge = if label.is_empty() { "│" } else { "┤" };
            let row = Row::new(*canvas).right(label, margin, theme::FAINT).art(edge, theme::FRAME);
            lines.push(
                (0..width).fold(row, |row, column| self.cell(canvas, row, (column, width), (level, height))),
            );
        }
        if has_axis {
            let [first, last] = self.ends.clone();
            let row = Row::new(*canvas).gap(margin).art("└", theme::FRAME).faint(first);
            lines.push(row.rule_to(canvas.width.saturating_sub(last.width())).faint(last));
        }
        lines
    }

    /// One filled series with no axes, in so many columns and rows.
    pub fn bare(canvas: &Canvas, series: Series, top: f64, (width, height): (usize, usize)) -> Vec<Row> {
        let plot =
            Plot { series: &[series], top, top_label: String::new(), ends: Default::default(), margin: 0 };
        let row = |level| {
            (0..width).fold(Row::new(*canvas), |row, column| {
                plot.cell(canvas, row, (column, width), (level, height))
            })
        };
        (0..height).rev().map(row).collect()
    }

    fn cell(
        &self,
        canvas: &Canvas,
        row: Row,
        (column, width): (usize, usize),
        (level, height): (usize, usize),
    ) -> Row {
        let Some((filled, dotted)) = self.series.split_first() else { return row };
        for (series, dot) in dotted.iter().zip(DOTS) {
            if series
                .at(column, width)
                .is_some_and(|value| steps(value, self.top, height).max(1) == level + 1)
            {
                return row.art(dot, series.style);
            }
        }
        let eighths = filled.at(column, width).map_or(0, |value| steps(value, self.top, 8 * height));
        row.text(block(canvas, eighths.saturating_sub(8 * level).min(8)).to_string(), filled.style)
    }
}

/// A bar to an eighth of a column, padded to `width`.
pub fn length(canvas: &Canvas, value: f64, top: f64, width: usize) -> String {
    const TIPS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];
    let eighths = steps(value, top, 8 * width);
    let bar = canvas.glyph("█".repeat(eighths / 8) + TIPS[eighths % 8], "#".repeat(steps(value, top, width)));
    format!("{bar:width$}")
}

/// How many of `most` steps a value takes.
fn steps(value: f64, top: f64, most: usize) -> usize {
    if value > 0.0 { ((value / top * most as f64).round() as usize).max(1).min(most) } else { 0 }
}

fn block(canvas: &Canvas, eighths: usize) -> char {
    canvas.glyph(EIGHTHS, ASCII_EIGHTHS)[eighths]
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use ratatui::text::Line;

    use super::*;
    use crate::text::Lang;

    const CANVAS: Canvas = Canvas { width: 8, height: 9, lang: Lang::En, ascii: false };

    #[test]
    fn a_run_under_way_fills_only_its_part_and_a_little_is_not_nothing() {
        let series = Series { slots: 8, ..Series::new(&[0.0, 0.001, 4.0, 8.0], theme::PLAIN) };
        assert_eq!(Line::from(series.sparkline(&CANVAS, 8.0, 8)).to_string(), " ▁▄█    ");
    }

    proptest! {
        #![proptest_config(crate::seeded(128))]

        #[test]
        fn a_plot_takes_exactly_its_room(
            values in prop::collection::vec(0.0..20.0, 0..50),
            top in 0..20u8,
            width in 8..60usize,
            rows in 0..9usize,
        ) {
            let (canvas, series) = (Canvas { width, ..CANVAS }, [Series::new(&values, theme::PLAIN); 2]);
            let ends = ["0".into(), "9 s".into()];
            let plot = Plot { series: &series, top: top.into(), top_label: top.to_string(), ends, margin: 0 };
            let lines = plot.draw(&canvas, rows);
            prop_assert_eq!(lines.len(), rows);
            prop_assert!(lines.iter().all(|line| line.width() == width));
        }
    }
}
