//! A union or an intersection of sorted sets: each member's scores, and what they came to.
//!
//! ```text
//!         mon  tue  week
//!  weight ×1   ×2
//! >ann    10   5   =20
//! >bob    ·    4   =8
//! ```

use unicode_width::UnicodeWidthStr;

use super::headings;
use super::kit::{Row, Scene, marked};
use crate::base::{Bytes, number};
use crate::inspect::Mark;
use crate::inspect::operands::{Operation, Regions};
use crate::value::ValueRef;
use crate::view::theme;

pub fn draw(scene: &Scene, operation: &Operation, regions: &Regions, room: usize) -> Vec<Row> {
    let count = operation.sources.len();
    let score = |key: &[u8], member: &[u8]| match operation.value(scene.state, key)? {
        ValueRef::ZSet(zset) => zset.peek(member),
        ValueRef::Set(set) => set.peek(member).then_some(1.0),
        _ => None,
    };
    let columns: Vec<&Bytes> = operation.sources.iter().copied().chain(operation.destination).collect();
    let mut members: Vec<_> = (regions.members.iter())
        .flat_map(|(region, members)| members.iter().map(|member| (operation.keeps(*region), member)))
        .map(|(kept, member)| {
            (kept, member, columns.iter().map(|key| score(key, member)).collect::<Vec<_>>())
        })
        .collect();
    // The result comes first, from its highest score down.
    let total = |scores: &[Option<f64>]| scores.get(count).copied().flatten().unwrap_or(0.0);
    members.sort_by(|a, b| b.0.cmp(&a.0).then(total(&b.2).total_cmp(&total(&a.2))).then(a.1.cmp(b.1)));

    let digits = (scene.width() / (columns.len() + 1)).clamp(6, 18);
    let spelt = |score: f64| scene.shown(&number::format_double(score), digits);
    let weights: Vec<_> = (operation.option("weights").iter().take(count))
        .map(|weight| format!("{}{}", scene.canvas.glyph("×", "x"), scene.shown(weight, digits - 1)))
        .collect();
    let width_of = |column: usize| {
        let scores =
            members.iter().filter_map(|(.., scores)| scores[column]).map(|score| spelt(score).width());
        scores.chain(weights.get(column).map(|weight| weight.width())).max().unwrap_or(1) + 2
    };
    let widths: Vec<_> = (0..columns.len()).map(width_of).collect();
    let most = scene.width().saturating_sub(widths.iter().sum::<usize>() + 3).clamp(6, 32);
    let label = if weights.is_empty() { "" } else { scene.lang.overlap_weight() };
    let names = members.iter().map(|(_, member, _)| scene.shown(member, most).width());
    let left = names.chain([label.width()]).max().unwrap_or(0) + 3;
    let (mut rows, starts) = headings::draw(scene, &columns, &widths, left..scene.width(), room);

    if !weights.is_empty() {
        let row = scene.row().gap(1).faint(label);
        let cells = weights.into_iter().zip(&starts);
        rows.push(cells.fold(row, |row, (weight, at)| row.pad_to(*at).text(weight, theme::ACCENT)));
    }
    let line = |(kept, member, scores): &(bool, &Bytes, Vec<Option<f64>>)| {
        let mark = if *kept { Mark::Read } else { Mark::None };
        let row = scene.row().sign(mark).data(member, most, marked(mark, theme::PLAIN));
        scores.iter().zip(&starts).enumerate().fold(row, |row, (column, (score, at))| match score {
            Some(score) if column == count => {
                row.pad_to(at.saturating_sub(1)).faint("=").text(spelt(*score), theme::GOOD)
            }
            Some(score) => row.pad_to(*at).plain(spelt(*score)),
            None => row.pad_to(*at).art("·", theme::FAINT),
        })
    };
    let room = room.saturating_sub(rows.len());
    rows.extend(
        scene.listing((members.len(), 1), room, 0, |shown| members[shown].iter().map(line).collect()),
    );
    rows
}
