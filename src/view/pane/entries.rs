//! The elements of a collection, one a line, whatever their encoding.

use ratatui::style::Style;
use ratatui::text::Line;
use unicode_width::UnicodeWidthStr;

use super::held::Held;
use super::kit::{Row, Scene, Sheet, marked};
use super::records::{Records, Shape};
use crate::base::{Bytes, Meter, number};
use crate::encoding::skiplist::{Key, Target};
use crate::inspect::{Mark, Marks};
use crate::value::hash::Field;
use crate::value::zset::Layout;
use crate::value::{DataType, Hash, List, Spot, ZSet};
use crate::view::{theme, units};

pub fn draw_list(scene: &Scene, held: &Held, list: &List, sheet: Sheet) -> Vec<Line<'static>> {
    let len = list.size();
    let anchor = held.marks.anchor_index().min(len - 1);
    let picture = scene.listing((len, 1), sheet.room(), anchor, |shown| {
        let line = |(index, element)| {
            let mark = held.marks.index(index);
            let row = numbered(scene, mark, index, len);
            let row = row.right(format!("-{}", len - index), units::digits(len) + 1, theme::FAINT).gap(2);
            row.data_to_end(&Bytes::from(element), marked(mark, theme::VALUE))
        };
        shown.clone().zip(list.range(shown)).map(line).collect()
    });
    sheet.finish(picture)
}

pub fn draw_zset(scene: &Scene, held: &Held, zset: &ZSet, mut sheet: Sheet) -> Vec<Line<'static>> {
    let (len, is_reversed) = (zset.len(), held.story.is_some_and(|story| story.is_reversed));
    let turned = |place: usize| if is_reversed { len - 1 - place } else { place };
    let anchor = match held.marks.anchor() {
        Some(Spot::Indexes(read)) if is_reversed => len.saturating_sub(read.end),
        Some(_) => turned(zset_anchor(held.marks, zset).min(len - 1)),
        None => 0,
    };
    if is_reversed {
        sheet.keep(len.min(5));
        sheet.headline(scene.row().faint(scene.lang.ranks_reversed()));
    }
    let picture = scene.listing((len, 1), sheet.room(), anchor, |shown| {
        let mut entries: Vec<_> = zset
            .range(if is_reversed { len - shown.end..len - shown.start } else { shown.clone() })
            .collect();
        if is_reversed {
            entries.reverse();
        }
        let column = name_column(scene, entries.iter().map(|(member, _)| member));
        let line = |(index, (member, score)): (usize, &(Bytes, f64))| {
            let mark = held.marks.member(member).max(held.marks.index(turned(index)));
            let row = numbered(scene, mark, index, len).then(name(
                scene,
                member,
                column,
                marked(mark, theme::VALUE),
            ));
            row.data(&number::format_double(*score), 24, theme::NUMBER)
        };
        shown.zip(&entries).map(line).collect()
    });
    sheet.finish(picture)
}

/// The index of the member that the last command touched.
pub fn zset_anchor(marks: &Marks, zset: &ZSet) -> usize {
    match (zset.layout(), marks.anchor()) {
        (Layout::Listpack(packed), Some(Spot::Member(_))) => {
            Records { packed, shape: Shape::ZSet, marks }.anchor()
        }
        (Layout::Skiplist(indexed), Some(Spot::Member(member))) => zset.peek(member).map_or(0, |score| {
            indexed.skiplist().find(Target::before(Key::Entry(score, member)), &Meter::default()).rank
                as usize
        }),
        _ => marks.anchor_index().min(zset.len() - 1),
    }
}

/// The fields of a hash that is a listpack.
pub fn draw_hash(scene: &Scene, hash: &Hash, records: Records, sheet: Sheet) -> Vec<Line<'static>> {
    let picture = scene.listing((hash.size(), 1), sheet.room(), records.anchor(), |shown| {
        let fields: Vec<_> = hash
            .iter()
            .skip(shown.start)
            .take(shown.len())
            .map(|field| (Bytes::from(field.name), field))
            .collect();
        let column = name_column(scene, fields.iter().map(|(name, _)| name));
        let line = |(field_name, field): &(Bytes, Field)| {
            let mark = records.marks.member(field_name);
            let row =
                scene.row().sign(mark).then(name(scene, field_name, column, marked(mark, theme::PLAIN)));
            let ttl = field
                .deadline
                .map(|deadline| format!("  TTL {}", scene.time_to(deadline)))
                .unwrap_or_default();
            let room = row.room().saturating_sub(ttl.width());
            row.data(&Bytes::from(field.value), room, theme::VALUE).text(ttl, theme::ACCENT)
        };
        fields.iter().map(line).collect()
    });
    sheet.finish(picture)
}

pub fn numbered(scene: &Scene, mark: Mark, index: usize, len: usize) -> Row {
    scene.row().sign(mark).right(index.to_string(), units::digits(len - 1), theme::FAINT).gap(2)
}

pub fn name_column<'a>(scene: &Scene, names: impl Iterator<Item = &'a Bytes>) -> usize {
    names.map(|name| scene.shown(name, scene.width() * 2 / 5).width()).max().unwrap_or(0)
}

pub fn name(scene: &Scene, name: &[u8], column: usize, style: Style) -> Row {
    scene.row().data(name, column, style).pad_to(column + 2)
}
