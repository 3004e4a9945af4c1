//! A set operation, as groups that overlap. The parts that make the result are marked.
//!
//! ```text
//! ╭ a ──────────────╮
//! │        ╭────────┼──── b ╮
//! │ ann    │>bob    │ cat   │
//! ╰────────┼────────╯       │
//!          ╰────────────────╯
//! ```

use ratatui::text::Line;

use super::kit::{Row, Scene, Sheet, marked};
use crate::base::Bytes;
use crate::inspect::Mark;
use crate::inspect::operands::{LOOKED_AT, Operation, Regions};
use crate::view::theme;

const FRAME_ROWS: usize = 4;

pub fn draw(scene: &Scene, operation: &Operation, mut sheet: Sheet) -> Vec<Line<'static>> {
    let (lang, regions) = (scene.lang, operation.regions(scene.state));
    let is_pair = operation.sources.len() == 2 && !regions.overwritten;
    sheet.keep(FRAME_ROWS + 1);
    if regions.overwritten {
        sheet.say(lang.overlap_overwritten(), theme::WARNING);
    }
    if regions.partial {
        sheet.say(&lang.overlap_partial(LOOKED_AT), theme::FAINT);
    }
    let rule = match operation.name.as_str() {
        "INTER" => lang.overlap_inter(),
        "UNION" => lang.overlap_union(),
        _ => lang.overlap_diff(),
    };
    sheet.say(rule, theme::PLAIN);
    let picture = match is_pair && sheet.room() > FRAME_ROWS {
        true => pair(scene, operation, &regions, sheet.room() - FRAME_ROWS),
        false => matrix(scene, operation, &regions, sheet.room()),
    };
    sheet.finish(picture)
}

fn mark(operation: &Operation, region: u64) -> Mark {
    if operation.keeps(region) { Mark::Read } else { Mark::None }
}

fn pair(scene: &Scene, operation: &Operation, regions: &Regions, room: usize) -> Vec<Row> {
    let cell = (scene.width().saturating_sub(4) / 3).min(22);
    let edges = [1, 2, 3].map(|nth| nth * (cell + 1));
    let parts = [0b01, 0b11, 0b10]
        .map(|region| (regions.members.get(&region).map_or(&[][..], Vec::as_slice), mark(operation, region)));
    let name = |nth: usize| {
        scene.row().gap(1).data(operation.sources[nth], cell.saturating_sub(2), theme::KEY).gap(1)
    };
    let edge = |row: Row, art: &'static str| row.art(art, theme::FRAME);

    let second = edge(edge(edge(scene.row(), "│").pad_to(edges[0]), "╭").rule_to(edges[1]), "┼");
    let mut rows = vec![
        edge(edge(scene.row(), "╭").then(name(0)).rule_to(edges[1]), "╮"),
        edge(second.rule_to(edges[2].saturating_sub(name(1).width())).then(name(1)), "╮"),
    ];
    let lines = parts.iter().map(|(members, _)| members.len()).max().unwrap_or(0).clamp(1, room.min(12));
    for line in 0..lines {
        let mut row = edge(scene.row(), "│");
        for ((members, mark), right) in parts.iter().zip(edges) {
            row = match members.get(line) {
                Some(_) if line + 1 == lines && members.len() > lines => {
                    row.sign(*mark).faint(format!("+{}", members.len() - line))
                }
                Some(member) => {
                    row.sign(*mark).data(member, cell.saturating_sub(1), marked(*mark, theme::PLAIN))
                }
                None if line == 0 => row.sign(*mark).faint(scene.lang.overlap_empty()),
                None => row,
            };
            row = edge(row.pad_to(right), "│");
        }
        rows.push(row);
    }
    let under = edge(edge(edge(scene.row(), "╰").rule_to(edges[0]), "┼").rule_to(edges[1]), "╯");
    rows.extend([
        edge(under.pad_to(edges[2]), "│"),
        edge(edge(scene.row().gap(edges[0]), "╰").rule_to(edges[2]), "╯"),
    ]);
    rows
}

/// Any number of sets: a line for each combination of them that has members.
fn matrix(scene: &Scene, operation: &Operation, regions: &Regions, room: usize) -> Vec<Row> {
    let count = operation.sources.len();
    let column = (scene.width() / 2 / count).clamp(2, 10);
    let named = |(nth, key): (usize, &&Bytes)| (1 + nth * column, scene.shown(key, column - 1));
    let heading = operation
        .sources
        .iter()
        .enumerate()
        .map(named)
        .fold(scene.row(), |row, (at, name)| row.pad_to(at).text(name, theme::KEY));
    let mut parts: Vec<_> = regions.members.iter().collect();
    parts.sort_by_key(|(region, _)| (!operation.keeps(**region), region.count_zeros()));
    let line = |(region, members): &(&u64, &Vec<Bytes>)| {
        let mark = mark(operation, **region);
        let row = (0..count).fold(scene.row().sign(mark), |row, nth| match **region >> nth & 1 {
            0 => row.pad_to(1 + nth * column).art("·", theme::FAINT),
            _ => row.pad_to(1 + nth * column).art("●", theme::ACCENT),
        });
        let named = members.iter().map(|member| scene.row().data(member, 12, marked(mark, theme::PLAIN)));
        row.pad_to(count * column).listed(named, members.len())
    };
    let lines = scene.listing((parts.len(), 1), room.saturating_sub(1), 0, |shown| {
        parts[shown].iter().map(line).collect()
    });
    [heading].into_iter().chain(lines).collect()
}
