//! A listpack or a ziplist: its entries side by side, as they lie in memory.

use ratatui::style::Style;
use ratatui::text::Line;

use super::encoding;
use super::kit::strip::{self, Cell};
use super::kit::{Scene, Sheet};
use super::records::{Records, Shape};
use crate::encoding::packed::{Element, Packing, Position};
use crate::encoding::quicklist::Fill;
use crate::value::Limit;
use crate::view::theme;

pub fn draw(scene: &Scene, records: Records, mut sheet: Sheet) -> Vec<Line<'static>> {
    let Records { packed, shape, marks } = records;
    let (lang, stride) = (scene.lang, shape.stride());
    // A listpack has no index, so one walk finds its records. Its limits keep that walk short.
    let (mut starts, mut longest, mut at) = (Vec::new(), 0, packed.start());
    for entry in 0..packed.len() {
        let (element, next) = packed.read(at);
        if entry % stride == 0 {
            starts.push(at);
        }
        // Scores and deadlines do not count toward the limit on a value's length.
        if entry % stride < if shape == Shape::ZSet { 1 } else { 2 } {
            longest = element.with_text(<[u8]>::len).max(longest);
        }
        at = next;
    }

    let header = Cell::labelled(
        lang.part_packed_header(),
        format!("n={}", packed.len()),
        theme::FAINT,
        packed.start().offset(),
    );
    let end = Cell::labelled(lang.part_end(), "FF", theme::FAINT, 1);
    let flow = strip::Flow { lead: vec![header], records: starts.len(), trail: vec![end] };
    let cells = |record: usize| cells(scene, records, record, starts[record]);

    sheet.keep(strip::ROWS + usize::from(starts.len() > 1));
    if shape == Shape::ZSet {
        // Ranks are counted along the members, so to see them all comes before any advice.
        if let Some(rows) = flow.rows_for_all(scene, sheet.room(), cells) {
            sheet.keep(rows);
        }
        sheet.say(&lang.zset_is_small(scene.state.config.thresholds.zset_entries.setting), theme::PLAIN);
    }
    sheet.rows(encoding::gauges(scene, &levels(scene, records, longest)));
    encoding::tell_removed(scene, marks, &mut sheet);
    sheet.keep(flow.rows_for_all(scene, sheet.room(), cells).unwrap_or(3 * strip::ROWS + 1));
    sheet.caption(match shape {
        Shape::HashWithDeadlines => lang.about_listpackex(),
        _ if packed.packing() == Packing::Ziplist => lang.about_ziplist(),
        _ => lang.about_listpack(),
    });

    let picture = flow.draw(scene, sheet.room(), records.anchor(), cells);
    sheet.finish(picture)
}

fn levels(scene: &Scene, records: Records, longest: usize) -> Vec<(usize, Limit)> {
    let (limits, count) = (&scene.state.config.thresholds, records.count());
    match records.shape {
        Shape::Hash | Shape::HashWithDeadlines => {
            vec![(count, limits.hash_entries), (longest, limits.hash_value)]
        }
        Shape::Set => vec![(count, limits.set_entries), (longest, limits.set_value)],
        Shape::ZSet => vec![(count, limits.zset_entries), (longest, limits.zset_value)],
        Shape::List(_) => vec![match Fill::from_setting(limits.list_fill) {
            Fill::Bytes(max) => (records.packed.as_bytes().len(), limits.list_limit(max)),
            Fill::Elements(max) => (count, limits.list_limit(max)),
        }],
    }
}

fn cells(scene: &Scene, records: Records, record: usize, mut at: Position) -> Vec<Cell> {
    let (lang, Records { packed, shape, .. }) = (scene.lang, records);
    let mark = records.mark(record, packed.read(at).0);
    let mut room = scene.width().saturating_sub(1 + if shape == Shape::HashWithDeadlines { 10 } else { 0 });
    let cell = |(part, style): (usize, &Style)| {
        let (element, next) = packed.read(at);
        let bytes = next.offset() - std::mem::replace(&mut at, next).offset();
        let share = if part == 0 && shape.stride() > 1 { room / 2 } else { room };
        let text = match (part, element) {
            (2, Element::Int(0)) => "-".into(),
            (2, Element::Int(deadline)) => scene.time_to(deadline),
            _ => element.with_text(|text| scene.shown(text, share.saturating_sub(3).min(24))),
        };
        let label = match shape {
            Shape::List(_) => record.to_string(),
            _ if record > 0 => String::new(),
            Shape::Set => String::new(),
            Shape::ZSet => [lang.part_member(), lang.part_score()][part].into(),
            _ => [lang.part_field(), lang.part_value(), "TTL"][part].into(),
        };
        let cell = Cell { mark, joined: part > 0, ..Cell::labelled(&label, text, *style, bytes) };
        room = room.saturating_sub(strip::width(std::slice::from_ref(&cell)));
        cell
    };
    shape.styles().iter().enumerate().map(cell).collect()
}
