//! The bytes of a listpack, one entry a line.
//!
//! ```text
//!  at head data        back
//!   0      12 00 00 00      18 bytes in all
//!   6 84   6e 61 6d 65 05   name  str, 6-bit length
//! ```

use ratatui::text::Line;

use super::key::Held;
use super::kit::{Row, Scene, Sheet, marked, units};
use super::listpack::Shape;
use crate::encoding::listpack;
use crate::encoding::packed::{Element, Packed};
use crate::inspect::Mark;
use crate::view::theme;

/// The lines for the total size and the count.
const HEADER_LINES: usize = 2;

pub fn draw(
    scene: &Scene,
    held: &Held,
    packed: &Packed,
    shape: Shape,
    mut sheet: Sheet,
) -> Vec<Line<'static>> {
    let (lang, bytes, stride) = (scene.lang, packed.as_bytes(), shape.stride());
    let total = HEADER_LINES + packed.len() + 1;
    sheet.keep((total + 1).min(12));
    sheet.caption(lang.about_listpack_bytes());

    let head_at = units::digits(bytes.len()).max(2) + 2;
    let data_at = head_at + 6;
    // The column is only as wide as an entry of twice the usual size needs.
    let usual = bytes.len() / packed.len().max(1);
    let data_bytes =
        (scene.width().saturating_sub(data_at + 16) / 5).min(2 * usual.saturating_sub(2)).clamp(4, 10);
    let back_at = data_at + 3 * data_bytes;
    let meaning_at = back_at + 5;
    let start = |mark, offset: usize| {
        scene.row().sign(mark).right(offset.to_string(), head_at - 2, theme::FAINT).gap(1)
    };
    let fixed = |offset: usize, len: usize, meaning: String| {
        let row = start(Mark::None, offset).hex(&bytes[offset..offset + len], len, theme::ACCENT);
        row.pad_to(back_at).plain(meaning)
    };
    let entry = |index: usize, at| -> Row {
        let (element, next) = packed.read(at);
        let mark = shape.mark(held.marks, index / stride, packed.read(packed.back(at, index % stride)).0);
        let [head, data, back] = listpack::parts(&bytes[at.offset()..next.offset()]);
        let style = marked(mark, shape.styles()[index % stride]);
        let row =
            start(mark, at.offset()).hex(head, 2, theme::ACCENT).pad_to(data_at).hex(data, data_bytes, style);
        let row = row.pad_to(back_at).hex(back, 2, theme::FAINT).gap(1).pad_to(meaning_at);
        let format = match element {
            Element::Int(_) => format!("int{}", listpack::integer_bits(head[0])),
            Element::Str(text) => format!("str({})", text.len()),
        };
        let room = row.room().saturating_sub(format.len() + 1);
        element.with_text(|text| row.faint(format).gap(1).data(text, room, style))
    };

    let anchor = HEADER_LINES + shape.anchor(held.marks, packed) * stride + stride - 1;
    let heading =
        scene.row().pad_to(head_at).faint(lang.column_head()).pad_to(data_at).faint(lang.column_data());
    let mut picture = vec![heading.pad_to(back_at).faint(lang.column_back())];
    picture.extend(scene.listing((total, 1), sheet.room().saturating_sub(1), anchor, |shown| {
        let mut at = packed.seek(shown.start.saturating_sub(HEADER_LINES).min(packed.len()));
        let line = |line: usize| match line {
            0 => fixed(0, 4, lang.bytes_in_all(bytes.len())),
            1 => fixed(4, 2, units::counted(packed.len(), |n| lang.n_entries(n))),
            _ if line + 1 == total => fixed(bytes.len() - 1, 1, lang.part_end().into()),
            _ => {
                let next = packed.forward(at, 1);
                entry(line - HEADER_LINES, std::mem::replace(&mut at, next))
            }
        };
        shown.map(line).collect()
    }));
    sheet.finish(picture)
}
