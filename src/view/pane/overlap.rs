//! A set operation, as groups that overlap. The parts that make the result are marked.
//!
//! ```text
//! ╭ a ──────────────╮
//! │        ╭────────┼───────╮
//! │ ann    │>bob    │ cat   │
//! ╰────────┼────────╯       │
//!          ╰───────────── b ╯
//! ```

use ratatui::text::Line;

use super::kit::{Row, Scene, Sheet, marked};
use super::{headings, scores};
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
    let has_scores = operation.has_scores && !regions.overwritten;
    if has_scores {
        sheet.keep(operation.sources.len() + 6);
        let aggregate = operation.option("aggregate").first().map(|word| word.to_ascii_uppercase());
        let merging = match aggregate.as_deref() {
            Some(b"MIN") => lang.scores_min(),
            Some(b"MAX") => lang.scores_max(),
            Some(b"COUNT") => lang.scores_count(),
            _ if operation.option("weights").is_empty() => lang.scores_sum(),
            _ => lang.scores_weighted_sum(),
        };
        sheet.say(merging, theme::PLAIN);
    }
    let picture = match is_pair && sheet.room() > FRAME_ROWS {
        _ if has_scores => scores::draw(scene, operation, &regions, sheet.room()),
        true => pair(scene, operation, &regions, sheet.room() - FRAME_ROWS),
        false => matrix(scene, operation, &regions, sheet.room()),
    };
    sheet.finish(picture)
}

fn mark(operation: &Operation, region: u64) -> Mark {
    if operation.keeps(region) { Mark::Read } else { Mark::None }
}

fn pair(scene: &Scene, operation: &Operation, regions: &Regions, room: usize) -> Vec<Row> {
    let cell = (scene.width().saturating_sub(4) / 3).min(28);
    let edges = [1, 2, 3].map(|nth| nth * (cell + 1));
    let parts = [0b01, 0b11, 0b10]
        .map(|region| (regions.members.get(&region).map_or(&[][..], Vec::as_slice), mark(operation, region)));
    let name = |nth: usize| {
        scene.row().gap(1).data(operation.sources[nth], (2 * cell).saturating_sub(2), theme::KEY).gap(1)
    };
    let edge = |row: Row, art: &'static str| row.art(art, theme::FRAME);

    let second = edge(edge(edge(scene.row(), "│").pad_to(edges[0]), "╭").rule_to(edges[1]), "┼");
    let mut rows = vec![
        edge(edge(scene.row(), "╭").then(name(0)).rule_to(edges[1]), "╮"),
        edge(second.rule_to(edges[2]), "╮"),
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
    let bottom = edge(scene.row().gap(edges[0]), "╰").rule_to(edges[2].saturating_sub(name(1).width()));
    rows.extend([edge(under.pad_to(edges[2]), "│"), edge(bottom.then(name(1)), "╯")]);
    rows
}

/// Any number of sets: a line for each combination of them that has members.
fn matrix(scene: &Scene, operation: &Operation, regions: &Regions, room: usize) -> Vec<Row> {
    let widths = vec![2; operation.sources.len()];
    let (mut rows, starts) =
        headings::draw(scene, &operation.sources, &widths, 1..scene.width() * 2 / 3, room);
    let mut parts: Vec<_> = regions.members.iter().collect();
    parts.sort_by_key(|(region, _)| (!operation.keeps(**region), region.count_zeros()));
    let line = |(region, members): &(&u64, &Vec<Bytes>)| {
        let mark = mark(operation, **region);
        let dot = |row: Row, (nth, at): (usize, &usize)| match **region >> nth & 1 {
            0 => row.pad_to(*at).art("·", theme::FAINT),
            _ => row.pad_to(*at).art("●", theme::ACCENT),
        };
        let row = starts.iter().enumerate().fold(scene.row().sign(mark), dot).gap(1);
        let most = row.room().saturating_sub(5);
        let named = members.iter().map(|member| scene.row().data(member, most, marked(mark, theme::PLAIN)));
        row.listed(named, members.len())
    };
    let room = room.saturating_sub(rows.len());
    rows.extend(scene.listing((parts.len(), 1), room, 0, |shown| parts[shown].iter().map(line).collect()));
    rows
}
