//! An intset: a sorted array in which every integer has the same width.

use ratatui::text::Line;

use super::encoding;
use super::held::Held;
use super::kit::strip::{self, Cell};
use super::kit::{Scene, Sheet, marked};
use crate::base::{Bytes, number};
use crate::encoding::intset::{HEADER_BYTES, Intset};
use crate::inspect::{Mark, Marks};
use crate::value::{Spot, ValueEvent};
use crate::view::{theme, units};

pub fn draw(scene: &Scene, held: &Held, ints: &Intset, mut sheet: Sheet) -> Vec<Line<'static>> {
    let (lang, width) = (scene.lang, ints.width());
    sheet.keep(strip::ROWS);
    tell_widening(scene, held.marks, ints, &mut sheet);
    sheet.keep(strip::ROWS + 1);
    sheet.rows(encoding::gauges(scene, &[(ints.len(), scene.state.config.thresholds.set_intset_entries)]));
    encoding::tell_removed(scene, held.marks, &mut sheet);
    sheet.say(&lang.intset_sum(HEADER_BYTES, ints.len(), width, ints.as_bytes().len()), theme::PLAIN);
    sheet.keep(ints.len().div_ceil(4).clamp(1, 3) * strip::ROWS + 1);
    sheet.caption(lang.about_intset());

    let kind = Cell::labelled(
        lang.part_packed_header(),
        format!("int{}", width * 8),
        theme::ACCENT,
        HEADER_BYTES / 2,
    );
    let count =
        Cell { joined: true, ..Cell::new(format!("n={}", ints.len()), theme::FAINT, HEADER_BYTES / 2) };
    let flow = strip::Flow { lead: vec![kind, count], records: ints.len(), trail: Vec::new() };
    // A box is as wide as its integer is in memory, so widening can be seen.
    let cell = |index| {
        let text = format!("{:^1$}", ints.get(index), width * 3 / 2 - 1);
        vec![Cell { mark: mark(held.marks, ints, index), ..Cell::new(text, theme::NUMBER, width) }]
    };
    let picture = flow.draw(scene, sheet.room(), anchor(held.marks, ints), cell);
    sheet.finish(picture)
}

pub fn draw_bytes(scene: &Scene, held: &Held, ints: &Intset, mut sheet: Sheet) -> Vec<Line<'static>> {
    let (lang, bytes, width) = (scene.lang, ints.as_bytes(), ints.width());
    sheet.keep((ints.len() + 2).min(10));
    sheet.caption(lang.about_intset_bytes());
    let margin = units::digits(bytes.len());
    let line = |line: usize| {
        let (offset, len, mark, meaning) = match line.checked_sub(2) {
            Some(index) => (
                HEADER_BYTES + index * width,
                width,
                mark(held.marks, ints, index),
                ints.get(index).to_string(),
            ),
            None if line == 0 => (0, 4, Mark::None, lang.bytes_each(width)),
            None => (4, 4, Mark::None, units::counted(ints.len(), |n| lang.n_members(n))),
        };
        let style = marked(mark, if line < 2 { theme::ACCENT } else { theme::NUMBER });
        let row = scene.row().sign(mark).right(offset.to_string(), margin, theme::FAINT).gap(1);
        row.hex(&bytes[offset..offset + len], len, style).pad_to(margin + 3 + 3 * width.max(4)).plain(meaning)
    };
    let anchor = anchor(held.marks, ints) + 2;
    let picture = scene.listing((ints.len() + 2, 1), sheet.room(), anchor, |shown| shown.map(line).collect());
    sheet.finish(picture)
}

fn tell_widening(scene: &Scene, marks: &Marks, ints: &Intset, sheet: &mut Sheet) {
    let widened = marks.reports.iter().rev().find_map(|report| match report {
        ValueEvent::Widened { from, by } => Some((*from, *by)),
        _ => None,
    });
    if let Some((from, by)) = widened {
        let (from, to) = (format!("int{}", from * 8), format!("int{}", ints.width() * 8));
        encoding::announce(scene, (&from, &to), scene.lang.intset_widened(by, &from), sheet);
    }
}

fn mark(marks: &Marks, ints: &Intset, index: usize) -> Mark {
    marks.member(&Bytes::decimal(ints.get(index)))
}

fn anchor(marks: &Marks, ints: &Intset) -> usize {
    let Some(Spot::Member(member)) = marks.anchor() else { return 0 };
    let (Ok(index) | Err(index)) = number::parse_int(member).map_or(Ok(0), |number| ints.search(number));
    index.min(ints.len().saturating_sub(1))
}
