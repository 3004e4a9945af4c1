//! The bytes of a ziplist, one entry a line, and the news of a cascading update.
//!
//! ```text
//!  at prevlen        head  data    size
//!  10 00             41 04 78 78 …  263 xxxx…
//! 273 fe 07 01 00 00 40 fa 61 61 …  257 aaaa…
//! ```

use ratatui::text::Line;

use super::kit::{Row, Scene, Sheet};
use super::packed_lines::{self, Entry, Format, PackedLine};
use super::records::Records;
use crate::encoding::ziplist::{self, WIDE_PREVLEN};
use crate::inspect::{Mark, Marks};
use crate::value::ValueEvent;
use crate::view::theme;

/// The total size, the last entry's offset and the count.
const HEADER_FIELDS: usize = 3;

/// Says so if the last command made entries grow that it did not write.
pub fn tell_cascade(scene: &Scene, marks: &Marks, sheet: &mut Sheet) {
    for report in &marks.reports {
        if let ValueEvent::Cascaded { entries } = report {
            sheet.headline(scene.row().text(format!("* {}", scene.lang.cascaded(entries)), theme::CHANGED));
        }
    }
}

pub fn draw(scene: &Scene, records: Records, sheet: Sheet) -> Vec<Line<'static>> {
    let (lang, packed, bytes) = (scene.lang, records.packed, records.packed.as_bytes());
    let prevlen_at = packed_lines::margin(records);
    let is_long = bytes.len() > WIDE_PREVLEN;
    let head_at = prevlen_at + if is_long { 15 } else { 8 };
    let data_at = head_at + 6;
    let data_bytes = (scene.width().saturating_sub(data_at + 12) / 4).clamp(2, 10);
    let size_at = data_at + 3 * data_bytes;
    let start = |mark, offset| packed_lines::start(scene, records, mark, offset);
    let field = |at: usize, len: usize, name: &'static str, meaning: String| {
        let row = start(Mark::None, at).hex(&bytes[at..at + len], len, theme::ACCENT);
        row.pad_to(if is_long { head_at } else { data_at }).faint(name).gap(1).plain(meaning)
    };
    let entry = |Entry { offset, bytes: whole, element, mark, style }: Entry| -> Row {
        let [prevlen, head, data] = ziplist::parts(whole);
        let warn_if = |is_wide: bool| if is_wide { theme::WARNING } else { theme::FAINT };
        let row = start(mark, offset).hex(prevlen, 5, warn_if(prevlen.len() > 1));
        let row =
            row.pad_to(head_at).hex(head, 2, theme::ACCENT).pad_to(data_at).hex(data, data_bytes, style);
        let row = row.pad_to(size_at).right(whole.len().to_string(), 4, warn_if(whole.len() >= WIDE_PREVLEN));
        element.with_text(|text| row.gap(1).data_to_end(text, style))
    };

    let heading = scene.row().pad_to(prevlen_at).faint("prevlen").pad_to(head_at).faint(lang.column_head());
    let heading =
        heading.pad_to(data_at).faint(lang.column_data()).pad_to(size_at).faint(lang.column_entry_size());
    let format = Format { header_fields: HEADER_FIELDS, heading, caption: lang.about_ziplist_bytes() };
    packed_lines::draw(scene, records, format, sheet, |line| match line {
        PackedLine::Header(0) => field(0, 4, "zlbytes", bytes.len().to_string()),
        PackedLine::Header(1) => field(4, 4, "zltail", ziplist::tail(bytes).to_string()),
        PackedLine::Header(_) => field(8, 2, "zllen", packed.len().to_string()),
        PackedLine::Entry(each) => entry(each),
        PackedLine::End => field(bytes.len() - 1, 1, "zlend", String::new()),
    })
}
