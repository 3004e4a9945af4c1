//! Boxes side by side, for things that lie side by side in memory.
//!
//! ```text
//! ┌────┬────┬─*─┐   a label or a highlight's sign
//! │head│name│ann│   what is stored
//! └─6──┴─6──┴─5─┘   its size in bytes
//! ```

use ratatui::style::Style;
use unicode_width::UnicodeWidthStr;

use super::{Row, Scene, marked};
use crate::inspect::Mark;
use crate::view::theme;

pub const ROWS: usize = 3;

#[derive(Clone, Default)]
pub struct Cell {
    pub above: String,
    pub text: String,
    pub below: String,
    pub style: Style,
    pub mark: Mark,
}

impl Cell {
    pub fn new(text: impl Into<String>, style: Style, below: impl ToString) -> Self {
        Self { text: text.into(), style, below: below.to_string(), ..Self::default() }
    }

    fn inside(&self) -> usize {
        let sign = usize::from(self.mark != Mark::None);
        (self.text.width() + 2).max(self.below.width()).max(self.above.width() + sign)
    }
}

/// The columns that the cells take, but for the last edge.
pub fn width(cells: &[Cell]) -> usize {
    cells.iter().map(|cell| cell.inside() + 1).sum()
}

pub fn draw(scene: &Scene, cells: &[Cell]) -> [Row; ROWS] {
    let [mut top, mut middle, mut bottom] = [scene.row(), scene.row(), scene.row()];
    for (index, cell) in cells.iter().enumerate() {
        let centred = |row: Row, corner: &str, fill: &str, label: Row| {
            let spare = cell.inside() - label.width();
            let row = row.art(corner.to_owned() + &fill.repeat(spare / 2), theme::FRAME);
            row.then(label).art(fill.repeat(spare - spare / 2), theme::FRAME)
        };
        let (upper, lower) = if index == 0 { ("┌", "└") } else { ("┬", "┴") };
        let sign = if cell.mark == Mark::None { scene.row() } else { scene.row().sign(cell.mark) };
        top = centred(top, upper, "─", sign.plain(cell.above.clone()));
        middle =
            centred(middle, "│", " ", scene.row().text(cell.text.clone(), marked(cell.mark, cell.style)));
        bottom = centred(bottom, lower, "─", scene.row().faint(cell.below.clone()));
    }
    [top.art("┐", theme::FRAME), middle.art("│", theme::FRAME), bottom.art("┘", theme::FRAME)]
}
