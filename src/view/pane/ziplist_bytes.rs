//! The bytes of a ziplist, one entry a line, and the news of a cascading update.
//!
//! ```text
//!  at prevlen        head  data    size
//!  10 00             41 04 78 78 …  263 xxxx…
//! 273 fe 07 01 00 00 40 fa 61 61 …  257 aaaa…
//! ```

use ratatui::text::Line;

use super::key::Held;
use super::kit::{Row, Scene, Sheet, marked, units};
use super::listpack::Shape;
use crate::encoding::packed::Packed;
use crate::encoding::ziplist::{self, WIDE_PREVLEN};
use crate::inspect::Mark;
use crate::value::ValueEvent;
use crate::view::theme;

/// The lines for the total size, the last entry's offset and the count.
const HEADER_LINES: usize = 3;

/// Says so if the last command made entries grow that it did not write.
pub fn tell_cascade(scene: &Scene, held: &Held, sheet: &mut Sheet) {
    for report in &held.marks.reports {
        if let ValueEvent::Cascaded { entries } = report {
            sheet.headline(scene.row().text(format!("* {}", scene.lang.cascaded(entries)), theme::CHANGED));
        }
    }
}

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
    sheet.caption(lang.about_ziplist_bytes());

    let prevlen_at = units::digits(bytes.len()).max(2) + 2;
    let is_long = bytes.len() > WIDE_PREVLEN;
    let head_at = prevlen_at + if is_long { 15 } else { 8 };
    let data_at = head_at + 6;
    let data_bytes = (scene.width().saturating_sub(data_at + 12) / 4).clamp(2, 10);
    let size_at = data_at + 3 * data_bytes;
    let start =
        |mark, at: usize| scene.row().sign(mark).right(at.to_string(), prevlen_at - 2, theme::FAINT).gap(1);
    let field = |at: usize, len: usize, name: &'static str, meaning: String| {
        let row = start(Mark::None, at).hex(&bytes[at..at + len], len, theme::ACCENT);
        row.pad_to(if is_long { head_at } else { data_at }).faint(name).gap(1).plain(meaning)
    };
    let entry = |index: usize, at| -> Row {
        let (element, next) = packed.read(at);
        let mark = shape.mark(held.marks, index / stride, packed.read(packed.back(at, index % stride)).0);
        let whole = &bytes[at.offset()..next.offset()];
        let ([prevlen, head, data], style) =
            (ziplist::parts(whole), marked(mark, shape.styles()[index % stride]));
        let warn_if = |is_wide: bool| if is_wide { theme::WARNING } else { theme::FAINT };
        let row = start(mark, at.offset()).hex(prevlen, 5, warn_if(prevlen.len() > 1));
        let row =
            row.pad_to(head_at).hex(head, 2, theme::ACCENT).pad_to(data_at).hex(data, data_bytes, style);
        let row = row.pad_to(size_at).right(whole.len().to_string(), 4, warn_if(whole.len() >= WIDE_PREVLEN));
        let room = row.room().saturating_sub(1);
        element.with_text(|text| row.gap(1).data(text, room, style))
    };

    let heading = scene.row().pad_to(prevlen_at).faint("prevlen").pad_to(head_at).faint(lang.column_head());
    let mut picture = vec![
        heading.pad_to(data_at).faint(lang.column_data()).pad_to(size_at).faint(lang.column_entry_size()),
    ];
    let anchor = HEADER_LINES + shape.anchor(held.marks, packed) * stride + stride - 1;
    picture.extend(scene.listing((total, 1), sheet.room().saturating_sub(1), anchor, |shown| {
        let mut at = packed.seek(shown.start.saturating_sub(HEADER_LINES).min(packed.len()));
        let line = |line: usize| match line {
            0 => field(0, 4, "zlbytes", bytes.len().to_string()),
            1 => field(4, 4, "zltail", ziplist::tail(bytes).to_string()),
            2 => field(8, 2, "zllen", packed.len().to_string()),
            _ if line + 1 == total => field(bytes.len() - 1, 1, "zlend", String::new()),
            _ => {
                let next = packed.forward(at, 1);
                entry(line - HEADER_LINES, std::mem::replace(&mut at, next))
            }
        };
        shown.map(line).collect()
    }));
    sheet.finish(picture)
}
