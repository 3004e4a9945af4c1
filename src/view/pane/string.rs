//! A string: the allocations that it lives in, and its bytes.

use ratatui::text::Line;

use super::encoding;
use super::held::Held;
use super::kit::strip::{self, Cell};
use super::kit::{Row, Scene, Sheet, marked};
use crate::encoding::jemalloc;
use crate::inspect::Mark;
use crate::value::{Limit, Spot, StrRef};
use crate::view::{theme, units};

pub fn draw(scene: &Scene, held: &Held, string: StrRef, mut sheet: Sheet) -> Vec<Line<'static>> {
    let (lang, text) = (scene.lang, string.text());
    let read = match held.marks.anchor().filter(|_| !held.marks.changed) {
        Some(Spot::Bits(bits)) => (bits.start / 8) as usize..text.len().min(bits.end.div_ceil(8) as usize),
        _ => 0..0,
    };
    let mark = match held.marks.changed {
        true => Mark::Wrote,
        false if read.is_empty() => Mark::None,
        false => Mark::Read,
    };
    let limits = &scene.state.config.thresholds;
    // In 6.2 the key and its deadline lie elsewhere, in the database's dicts.
    let is_6_2 = limits.is_6_2();
    let time_left = held.time_left.iter().filter(|_| !is_6_2);
    let deadline_mark = if held.marks.deadline_changed { Mark::Wrote } else { Mark::None };
    let deadline =
        |left: &String| Cell { mark: deadline_mark, ..Cell::labelled("TTL", left, theme::ACCENT, 8) };
    // The deadline lies before the header, in the same allocation.
    let mut object: Vec<_> = time_left.map(deadline).collect();
    let header = object.len();
    object.push(Cell::labelled(lang.part_header(), "", theme::FAINT, 16));
    if !is_6_2 {
        // The title has the name too, so it is the name that makes room for a deadline.
        let share = if held.time_left.is_some() { 6 } else { 4 };
        let name = scene.shown(&held.name.key, scene.width() / share);
        object.push(Cell::labelled(lang.part_key(), name, theme::KEY, held.name.key.len()));
    }
    let value = |label: &str, taken: usize, bytes: String| {
        let shown = scene.shown(&text, scene.width().saturating_sub(taken + 4));
        Cell { mark, ..Cell::labelled(label, shown, theme::VALUE, bytes) }
    };
    let setting = if is_6_2 { lang.embstr_limit_6_2() } else { lang.embstr_limit() };
    let embedded = Limit { setting, max: limits.embstr_bytes };
    let together = limits.embedded_bytes(&held.name.key, &text);

    sheet.keep(strip::ROWS);
    if !read.is_empty() && read.len() < text.len() {
        let row = scene.row().sign(mark).gap(1).plain(lang.bytes_read(read.start, read.end - 1));
        sheet.rows([row.data_to_end(&text[read], theme::VISITED)]);
    }
    let (picture, caption) = match string {
        StrRef::Int(_) => {
            // The number takes the place of the header's pointer.
            let number = value(lang.part_number(), strip::width(&object), "8".into());
            object[header].below = "8".into();
            object.insert(header + 1, Cell { style: theme::NUMBER, ..number });
            (strip::draw(scene, &object).into(), lang.about_int())
        }
        StrRef::Embstr(_) => {
            object.push(value(lang.part_value(), strip::width(&object), text.len().to_string()));
            sheet.rows(encoding::gauges(scene, &[(together, embedded)]));
            (
                strip::draw(scene, &object).into(),
                if is_6_2 { lang.about_embstr_6_2() } else { lang.about_embstr() },
            )
        }
        StrRef::Raw { allocated, .. } => {
            let spare = allocated.saturating_sub(jemalloc::sds_request(text.len()));
            let spare = Cell::labelled(lang.part_spare(), "", theme::FAINT, units::count(spare));
            let mut picture = Vec::new();
            let mut indent = 2;
            if sheet.room() >= 2 * strip::ROWS {
                sheet.keep(2 * strip::ROWS);
                picture.extend(strip::draw(scene, &object));
                // The pointer leaves from the header.
                indent += strip::width(&object[..header]);
            }
            let used = value(
                lang.part_value(),
                indent + 4 + strip::width(std::slice::from_ref(&spare)),
                units::count(text.len()),
            );
            let [top, middle, bottom] = strip::draw(scene, &[used, spare]);
            let lead = |art| scene.row().gap(indent).art(art, theme::ACCENT);
            picture.extend([lead("│   ").then(top), lead("╰──▶").then(middle), lead("    ").then(bottom)]);
            if together > embedded.max && is_6_2 {
                sheet.say(&lang.too_long_to_embed_6_2(together, embedded.max), theme::PLAIN);
            } else if together > embedded.max {
                sheet.say(
                    &lang.too_long_to_embed(held.name.key.len(), text.len(), embedded.max),
                    theme::PLAIN,
                );
            }
            (picture, lang.about_raw())
        }
    };
    sheet.caption(caption);
    sheet.finish(picture)
}

/// A hex dump.
pub fn draw_bytes(scene: &Scene, held: &Held, string: StrRef, mut sheet: Sheet) -> Vec<Line<'static>> {
    let text = string.text();
    let margin = units::digits(text.len()) + 1;
    let per_row = 1 << (scene.width().saturating_sub(margin + 2) / 4).clamp(1, 16).ilog2();
    sheet.keep(text.len().div_ceil(per_row).clamp(1, 8));
    sheet.caption(match string {
        StrRef::Int(_) => scene.lang.about_int_bytes(),
        _ => scene.lang.about_string_bytes(),
    });
    let line = |start: usize| {
        let (mut hex, mut spelt) =
            (scene.row().right(start.to_string(), margin - 1, theme::FAINT).gap(1), scene.row());
        for (offset, byte) in (start..).zip(&text[start..text.len().min(start + per_row)]) {
            let mark = held.marks.byte(offset);
            hex = hex.sign(mark).text(format!("{byte:02x}"), marked(mark, theme::PLAIN));
            spelt = spell(spelt, *byte, mark);
        }
        hex.pad_to(margin + 3 * per_row.min(text.len()) + 2).then(spelt)
    };
    let anchor = anchor_byte(held);
    let picture = scene.listing((text.len(), per_row), sheet.room(), anchor, |shown| {
        shown.step_by(per_row).map(line).collect()
    });
    sheet.finish(picture)
}

/// Adds the ASCII character that a byte spells, or a dot.
fn spell(row: Row, byte: u8, mark: Mark) -> Row {
    match byte {
        b' '..=b'~' => row.text(char::from(byte).to_string(), marked(mark, theme::VALUE)),
        _ => row.art("·", marked(mark, theme::FAINT)),
    }
}

/// The byte to bring into view. A command such as STRLEN comes to none, and moves nothing.
pub fn anchor_byte(held: &Held) -> usize {
    match held.marks.anchor() {
        Some(Spot::Bits(bits)) => (bits.start / 8) as usize,
        _ => held.story.map_or(0, |story| story.byte),
    }
}
