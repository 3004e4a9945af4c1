//! A string as bits, grouped by byte.
//!
//! ```text
//!  0  1  2  3  4  5  6  7
//!  0  1  1  0  0  0  1  1
//! ╰──────────────────*───╯
//!     0x63 = 99 = 'c'
//! ```

use ratatui::text::Line;

use super::held::Held;
use super::kit::{Row, Scene, Sheet, marked};
use super::string::anchor_byte;
use crate::inspect::{Mark, Marks};
use crate::view::{theme, units};

/// Ones are counted only in a value this short, so that a frame stays cheap.
const COUNTED_BYTES: usize = 4096;
/// A byte with a column and an offset for each bit.
const WIDE_BYTE: usize = 8 * 3 + 2;
const WIDE_ROWS: usize = 4;
/// Offsets of up to two digits fit over a bit.
const WIDE_BYTES: usize = 12;

pub fn draw(scene: &Scene, held: &Held, bytes: &[u8], mut sheet: Sheet) -> Vec<Line<'static>> {
    let lang = scene.lang;
    sheet.keep(3);
    if let Some(bit) = held.marks.anchor_bit() {
        let is_beyond = bit / 8 >= bytes.len() as u64;
        sheet.say(
            &if is_beyond { lang.bit_beyond(bit) } else { lang.bit_place(bit, bit / 8, bit % 8) },
            theme::PLAIN,
        );
    }
    let wide_per_row = (scene.width() + 2) / WIDE_BYTE;
    let wide_rows = bytes.len().div_ceil(wide_per_row.max(1)) * WIDE_ROWS;
    let wide = wide_per_row > 0 && bytes.len() <= WIDE_BYTES && wide_rows <= sheet.room();
    sheet.keep(if wide { wide_rows } else { 7 });
    if bytes.len() <= COUNTED_BYTES {
        let ones: u32 = bytes.iter().map(|byte| byte.count_ones()).sum();
        sheet.say(&lang.bits_set(units::count(ones), units::count(bytes.len() * 8)), theme::PLAIN);
    }
    sheet.caption(lang.about_bits());
    let picture = if wide {
        let starts = (0..bytes.len()).step_by(wide_per_row);
        starts.flat_map(|start| wide_band(scene, held.marks, bytes, start, wide_per_row)).collect()
    } else {
        narrow(scene, held, bytes, sheet.room())
    };
    sheet.finish(picture)
}

fn wide_band(scene: &Scene, marks: &Marks, bytes: &[u8], start: usize, count: usize) -> [Row; WIDE_ROWS] {
    let [mut offsets, mut digits, mut brace, mut meaning] = [(); WIDE_ROWS].map(|()| scene.row());
    for (index, byte) in bytes.iter().enumerate().skip(start).take(count) {
        let left = (index - start) * WIDE_BYTE;
        (offsets, digits, brace) =
            (offsets.pad_to(left), digits.pad_to(left), brace.pad_to(left).art("╰", theme::FRAME));
        for bit in index as u64 * 8..index as u64 * 8 + 8 {
            let mark = marks.bits(bit..bit + 1);
            offsets = offsets.right(bit.to_string(), 2, theme::FAINT).gap(1);
            digits = digit(digits.gap(1), *byte, bit, mark).gap(1);
            brace = if mark == Mark::None { brace.art("─", theme::FRAME) } else { brace.sign(mark) };
            brace = brace.art(if bit % 8 == 7 { "╯" } else { "──" }, theme::FRAME);
        }
        meaning =
            meaning.pad_to(left + 4).faint(format!("0x{byte:02x} = ")).text(byte.to_string(), theme::NUMBER);
        if let Some(spelt) = spelt(*byte) {
            meaning = meaning.faint(" = ").text(spelt, marked(marks.byte(index), theme::GOOD));
        }
    }
    [offsets, digits, brace, meaning]
}

/// Bytes of eight columns, each under the offset of its first bit and the character that it spells.
fn narrow(scene: &Scene, held: &Held, bytes: &[u8], room: usize) -> Vec<Row> {
    let (marks, margin) = (held.marks, units::digits(bytes.len() * 8) + 1);
    let per_row = ((scene.width() + 1).saturating_sub(margin) / 9).clamp(1, 8);
    let per_row = if per_row == 7 { 6 } else { per_row };
    let bands = bytes.len().div_ceil(per_row);
    let fitting = if bands * 2 <= room { bands } else { (room.saturating_sub(1) / 2).max(1) };
    let shown = scene.window(bands, fitting, anchor_byte(held) / per_row);
    let shown = shown.start * per_row..bytes.len().min(shown.end * per_row);
    let mut rows = Vec::new();
    for start in shown.clone().step_by(per_row) {
        let mut digits = scene.row().right((start * 8).to_string(), margin - 1, theme::FAINT);
        let mut under = scene.row();
        for (index, byte) in bytes.iter().enumerate().skip(start).take(per_row) {
            digits = digits.gap(1);
            under = under.pad_to(digits.width()).then(underline(scene, marks, index, *byte));
            digits = eight_digits(digits, marks, index, *byte);
        }
        rows.extend([digits, under]);
    }
    rows.extend(scene.left_out(&(shown.start * 8..shown.end * 8), bytes.len() * 8));
    rows
}

pub fn eight_digits(row: Row, marks: &Marks, index: usize, byte: u8) -> Row {
    let touched = marks.byte(index) != Mark::None;
    if !touched && byte == 0 {
        return row.faint("00000000");
    }
    let mark = |bit| if touched { marks.bits(bit..bit + 1) } else { Mark::None };
    (index as u64 * 8..index as u64 * 8 + 8).fold(row, |row, bit| digit(row, byte, bit, mark(bit)))
}

/// The signs under a byte's marked bits, and its character where they leave room.
fn underline(scene: &Scene, marks: &Marks, index: usize, byte: u8) -> Row {
    let first = index as u64 * 8;
    let signs: [Mark; 8] = match marks.byte(index) {
        Mark::None => Default::default(),
        _ => std::array::from_fn(|bit| marks.bits(first + bit as u64..first + bit as u64 + 1)),
    };
    let signed = |row, signs: &[Mark]| signs.iter().fold(row, |row: Row, mark| row.sign(*mark));
    let Some(spelt) = spelt(byte) else { return signed(scene.row(), &signs) };
    let free = [2, 3, 1, 4, 0, 5]
        .into_iter()
        .find(|at| signs[*at..at + 3].iter().all(|sign| *sign == signs[0].min(signs[7])));
    let at = free.unwrap_or(2);
    signed(signed(scene.row(), &signs[..at]).text(spelt, theme::VALUE), &signs[at + 3..])
}

fn digit(row: Row, byte: u8, bit: u64, mark: Mark) -> Row {
    match byte >> (7 - bit % 8) & 1 {
        0 => row.text("0", marked(mark, theme::FAINT)),
        _ => row.text("1", marked(mark, theme::COMMAND)),
    }
}

pub fn spelt(byte: u8) -> Option<String> {
    matches!(byte, b' '..=b'~').then(|| format!("'{}'", char::from(byte)))
}
