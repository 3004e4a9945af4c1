//! The bytes of a listpack, one entry a line.
//!
//! ```text
//!  at head data        back
//!   0      12 00 00 00      18 bytes in all
//!   6 84   6e 61 6d 65 05   name  str, 6-bit length
//! ```

use ratatui::text::Line;

use super::kit::{Row, Scene, Sheet};
use super::packed_lines::{self, Entry, Format, PackedLine};
use super::records::Records;
use crate::encoding::listpack;
use crate::encoding::packed::Element;
use crate::inspect::Mark;
use crate::view::{theme, units};

/// The total size and the count.
const HEADER_FIELDS: usize = 2;

pub fn draw(scene: &Scene, records: Records, sheet: Sheet) -> Vec<Line<'static>> {
    let (lang, packed, bytes) = (scene.lang, records.packed, records.packed.as_bytes());
    let head_at = packed_lines::margin(records);
    let data_at = head_at + 6;
    // The column is only as wide as an entry of twice the usual size needs.
    let usual = bytes.len() / packed.len().max(1);
    let data_bytes =
        (scene.width().saturating_sub(data_at + 16) / 5).min(2 * usual.saturating_sub(2)).clamp(4, 10);
    let back_at = data_at + 3 * data_bytes;
    let meaning_at = back_at + 5;
    let start = |mark, offset| packed_lines::start(scene, records, mark, offset);
    let fixed = |offset: usize, len: usize, meaning: String| {
        let row = start(Mark::None, offset).hex(&bytes[offset..offset + len], len, theme::ACCENT);
        row.pad_to(back_at).plain(meaning)
    };
    let entry = |Entry { offset, bytes: whole, element, mark, style }: Entry| -> Row {
        let [head, data, back] = listpack::parts(whole);
        let row =
            start(mark, offset).hex(head, 2, theme::ACCENT).pad_to(data_at).hex(data, data_bytes, style);
        let row = row.pad_to(back_at).hex(back, 2, theme::FAINT).gap(1).pad_to(meaning_at);
        let format = match element {
            Element::Int(_) => format!("int{}", listpack::integer_bits(head[0])),
            Element::Str(text) => format!("str({})", text.len()),
        };
        let room = row.room().saturating_sub(format.len() + 1);
        element.with_text(|text| row.faint(format).gap(1).data(text, room, style))
    };

    let heading =
        scene.row().pad_to(head_at).faint(lang.column_head()).pad_to(data_at).faint(lang.column_data());
    let heading = heading.pad_to(back_at).faint(lang.column_back());
    let format = Format { header_fields: HEADER_FIELDS, heading, caption: lang.about_listpack_bytes() };
    packed_lines::draw(scene, records, format, sheet, |line| match line {
        PackedLine::Header(0) => fixed(0, 4, lang.bytes_in_all(bytes.len())),
        PackedLine::Header(_) => fixed(4, 2, units::counted(packed.len(), |n| lang.n_entries(n))),
        PackedLine::Entry(each) => entry(each),
        PackedLine::End => fixed(bytes.len() - 1, 1, lang.part_end().into()),
    })
}
