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
/// More boxes than this teach nothing new, and would crowd out the rest.
const MOST_STRIPS: usize = 6;

#[derive(Clone, Default)]
pub struct Cell {
    pub above: String,
    pub text: String,
    pub below: String,
    pub style: Style,
    pub mark: Mark,
    /// It belongs with the cell before it, as a value does with its field.
    pub joined: bool,
}

impl Cell {
    pub fn new(text: impl Into<String>, style: Style, below: impl ToString) -> Self {
        Self { text: text.into(), style, below: below.to_string(), ..Self::default() }
    }

    pub fn labelled(above: &str, text: impl Into<String>, style: Style, below: impl ToString) -> Self {
        Self { above: above.into(), ..Self::new(text, style, below) }
    }

    fn is_signed(&self) -> bool {
        self.mark != Mark::None && !self.joined
    }

    fn inside(&self) -> usize {
        let sign = usize::from(self.is_signed());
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
        let sign = if cell.is_signed() { scene.row().sign(cell.mark) } else { scene.row() };
        top = centred(top, upper, "─", sign.faint(cell.above.clone()));
        middle = centred(
            middle,
            if cell.joined { "┆" } else { "│" },
            " ",
            scene.row().text(cell.text.clone(), marked(cell.mark, cell.style)),
        );
        bottom = centred(bottom, lower, "─", scene.row().faint(cell.below.clone()));
    }
    [top.art("┐", theme::FRAME), middle.art("│", theme::FRAME), bottom.art("┘", theme::FRAME)]
}

/// Records of a few cells each, which wrap onto as many strips as there is room for.
pub struct Flow {
    /// What stands before the first record, and after the last.
    pub lead: Vec<Cell>,
    pub records: usize,
    pub trail: Vec<Cell>,
}

impl Flow {
    /// The rows that would show every record, if `room` has that many.
    pub fn rows_for_all(
        &self,
        scene: &Scene,
        room: usize,
        cells: impl Fn(usize) -> Vec<Cell>,
    ) -> Option<usize> {
        let records = (0..self.records).map(|record| width(&cells(record)));
        let (mut strips, mut used) = (1, width(&self.lead));
        for width in records.chain([width(&self.trail)]) {
            if used + width >= scene.width() {
                (strips, used) = (strips + 1, 0);
            }
            if strips > MOST_STRIPS.min(room / ROWS) {
                return None;
            }
            used += width;
        }
        Some(strips * ROWS)
    }

    /// Only the records near the `anchor` and the end are asked for their cells.
    pub fn draw(
        &self,
        scene: &Scene,
        room: usize,
        anchor: usize,
        cells: impl Fn(usize) -> Vec<Cell>,
    ) -> Vec<Row> {
        // The lead is group 0, so record n is group n + 1.
        let groups = 1 + self.records + usize::from(!self.trail.is_empty());
        let group = |group: usize| match group.checked_sub(1) {
            None => self.lead.clone(),
            Some(record) if record == self.records => self.trail.clone(),
            Some(record) => cells(record),
        };
        let fill = |order: &mut dyn Iterator<Item = usize>, most: usize| {
            let (mut strips, mut taken) = (Vec::<Vec<Cell>>::new(), 0);
            for cells in order.map(group) {
                let is_full = strips.len() == most;
                match strips.last_mut() {
                    Some(last) if width(last) + width(&cells) < scene.width() => last.extend(cells),
                    _ if is_full => break,
                    _ => strips.push(cells),
                }
                taken += 1;
            }
            (strips, taken)
        };
        let strips_in = |rows: usize| (rows / ROWS).clamp(1, MOST_STRIPS);
        let all_fit = fill(&mut (0..groups), strips_in(room)).1 == groups;
        let most = strips_in(room.saturating_sub(usize::from(!all_fit)));
        let ending_at = |end: usize| end - fill(&mut (0..end).rev(), most).1;
        let home = ending_at(groups.min(anchor + 2 + most)).min(anchor + 1);
        let last = ending_at(groups);
        let pace = (groups - last).div_ceil(most);
        let first = scene.scrolled(home, last, pace, most);

        let (strips, taken) = fill(&mut (first..groups), most);
        let mut rows: Vec<_> = strips.iter().flat_map(|strip| draw(scene, strip)).collect();
        if room < ROWS {
            rows.remove(0);
        }
        rows.extend(
            scene.left_out(&(first.saturating_sub(1)..self.records.min(first + taken - 1)), self.records),
        );
        rows
    }
}
