//! Choosing the nodes that fit, and drawing the links between them.

use std::collections::BTreeMap;

use ratatui::style::Style;
use unicode_width::UnicodeWidthStr;

use super::narration;
use crate::inspect::walk::{Tower, Towers, Walk};
use crate::inspect::{Mark, Marks};
use crate::view::pane::kit::{Row, Scene, marked};
use crate::view::{theme, units};

/// Members, scores and places.
pub const LABEL_ROWS: usize = 3;
const SPARE_ROWS: usize = 12;
const NIL: &str = "nil";

/// A node that is drawn.
struct Column<'a> {
    tower: Tower<'a>,
    mark: Mark,
    member: String,
    score: String,
    /// Where it starts.
    left: usize,
}

/// The columns by rank.
type Columns<'a> = BTreeMap<usize, Column<'a>>;

struct Lanes<'a> {
    scene: &'a Scene<'a>,
    marks: &'a Marks,
    towers: &'a Towers<'a>,
    walk: Option<&'a Walk<'a>>,
    focus: usize,
    /// False once the learner has scrolled away from the path.
    follows_path: bool,
    margin: usize,
}

pub fn legend(scene: &Scene) -> Row {
    let [path, too_far, drop] =
        [scene.lang.legend_path(), scene.lang.legend_too_far(), scene.lang.legend_drop()];
    let row = scene.row().art("━━ ", theme::VISITED).faint(path).art("  × ", theme::ERROR).faint(too_far);
    row.art("  ▼ ", theme::VISITED).faint(drop)
}

pub fn draw(
    scene: &Scene,
    marks: &Marks,
    towers: &Towers,
    walk: Option<&Walk>,
    focus: usize,
    room: usize,
) -> Vec<Row> {
    let centre = scene.scrolled(focus, towers.len(), 1, (scene.width() / 10).max(1));
    let lanes = Lanes {
        scene,
        marks,
        towers,
        walk,
        focus,
        follows_path: centre == focus,
        margin: units::digits(towers.height()) + 2,
    };
    // When not all of the path fits, its turns matter most, and those nearest the target.
    let path = walk.filter(|_| lanes.follows_path);
    let needed: Vec<_> = [centre, 0].into_iter().chain(path.into_iter().flat_map(Walk::turns)).collect();
    let wanted: Vec<_> = needed.iter().copied().chain(path.into_iter().flat_map(Walk::stood_on)).collect();
    let (mut columns, mut named) = (lanes.choose(&wanted, centre, true), true);
    if needed.iter().any(|rank| !columns.contains_key(rank)) {
        (columns, named) = (lanes.choose(&wanted, centre, false), false);
    }

    let mut labels = lanes.labels(&columns, named);
    let hidden = towers.len() + 1 - columns.len().min(towers.len() + 1);
    if hidden == 0 {
        // There is nowhere to scroll to.
        scene.scrolled(0, 0, 1, 0);
    }
    let levels = towers.height().min(room.saturating_sub(labels.len()).max(room.div_ceil(2)));
    let top = walk.map_or(0, |walk| walk.level() + 1).clamp(levels, towers.height());
    let mut note = scene.row();
    if hidden > 0 {
        note = note.art("┄ ", theme::FAINT).faint(scene.lang.nodes_left_out(units::count(hidden)));
    }
    if path.is_some() && wanted.iter().any(|rank| !columns.contains_key(rank)) {
        note = note.art("  ═ ", theme::VISITED).faint(scene.lang.legend_hops());
    }
    labels.extend((note.width() > 0).then_some(note));
    let mut rows: Vec<_> = (top - levels..top).rev().map(|level| lanes.lane(&columns, level)).collect();
    if let Some(first) = rows.first_mut().filter(|_| top < towers.height()) {
        *first = scene.row().art("↑ ", theme::FAINT).faint(scene.lang.levels_above(top, towers.height()));
    }
    if room >= 2 * levels + labels.len() + SPARE_ROWS {
        // With rows to spare, the levels of each node are joined into a tower.
        let spaced = rows
            .into_iter()
            .zip((0..top).rev())
            .flat_map(|(lane, level)| [lane, lanes.posts(&columns, level)]);
        rows = spaced.take(2 * levels - 1).collect();
    }
    rows.extend(labels);
    rows
}

impl<'a> Lanes<'a> {
    /// The `needed` nodes while they fit, then those around the centre.
    fn choose(&self, needed: &[usize], centre: usize, named: bool) -> Columns<'a> {
        let len = self.towers.len();
        let around = (1..=len).flat_map(|away| [Some(centre + away), centre.checked_sub(away)]).flatten();
        // The last node's `nil` stands over its label, and needs one column more than the narrowest.
        let room = self.scene.width().saturating_sub(self.margin + 1);
        let (mut columns, mut width) = (Columns::new(), 0);
        for rank in needed.iter().copied().chain(around.filter(|rank| *rank <= len)) {
            if columns.contains_key(&rank) {
                continue;
            }
            let column = self.column(rank, named);
            width += column.left;
            if width > room && !columns.is_empty() {
                break;
            }
            columns.insert(rank, column);
        }
        // Spare room goes to the links.
        let spare = room.saturating_sub(columns.values().map(|column| column.left).sum()) / columns.len();
        let mut left = self.margin;
        for column in columns.values_mut() {
            left += std::mem::replace(&mut column.left, left) + spare.min(8);
        }
        columns
    }

    /// A column, with the width that it needs in place of where it starts.
    fn column(&self, rank: usize, named: bool) -> Column<'a> {
        let (scene, tower) = (self.scene, self.towers.at(rank));
        let (member, score, mark) = match rank {
            0 => ("head".into(), String::new(), Mark::None),
            _ => {
                let mark = self.marks.member(tower.member).max(self.marks.index(rank - 1));
                (scene.shown(tower.member, 12), narration::score(scene, tower.score), mark)
            }
        };
        // The spans of the path must fit on their links. Others are left off where they do not.
        let taken = |walk: &Walk| {
            (0..tower.links.len())
                .find(|level| walk.followed(rank, *level))
                .map(|level| walk.left_at(level) - rank)
        };
        let span = units::digits(self.walk.and_then(taken).unwrap_or(1));
        let mut width = (span + 3).max(units::digits(rank) + 1);
        // The head's name starts in the margin.
        if named && rank > 0 {
            width = width.max(4).max(member.width().max(score.width()) + 1);
        }
        Column { tower, mark, member, score, left: width }
    }

    fn lane(&self, columns: &Columns, level: usize) -> Row {
        let mut row = self.scene.row().faint(format!("L{}", level + 1)).pad_to(self.margin);
        let mut stops = columns.iter().filter(|(_, column)| level < column.tower.links.len()).peekable();
        let end = columns.values().last().map_or(0, |last| last.left + last.member.width().clamp(3, 6));
        let end = end.min(self.scene.width().saturating_sub(NIL.len()));
        while let Some((&rank, column)) = stops.next() {
            row = self.node(row, rank, column, level);
            let (to, next) = (column.tower.links[level], stops.peek());
            // The start of a long path is not drawn, but each level still says how far it went.
            if let Some(went) =
                self.walk.filter(|_| rank == 0 && self.follows_path).and_then(|walk| walk.stretch(level))
            {
                if !columns.contains_key(&went.end) {
                    let row = row.art("┄", theme::FRAME);
                    let row = if went.is_empty() {
                        row
                    } else {
                        link(row, went.len(), units::digits(went.len()) + 3, "═", theme::VISITED)
                    };
                    return row.art("▼", theme::VISITED);
                } else if !columns.contains_key(&went.start) {
                    let length = columns[&went.end].left.saturating_sub(row.width() + 1);
                    row = link(row.art("┄", theme::FRAME), went.len(), length, "═", theme::VISITED);
                    continue;
                }
            }
            if self.walk.is_some_and(|walk| walk.overshot(rank, level)) {
                row = row.art("×", theme::ERROR);
            }
            let length = next.map_or(end, |(_, next)| next.left).saturating_sub(row.width());
            let relinked = self.walk.is_some_and(|walk| walk.relinked(rank, level));
            let style = if relinked { theme::GOOD } else { theme::FRAME };
            row = match (to, next) {
                (None, _) => row.art("─".repeat(length), theme::FRAME).faint(NIL),
                (Some(to), Some((next, _))) if to == **next => match self.walk {
                    Some(walk) if walk.followed(rank, level) => {
                        link(row, to - rank, length, "━", theme::VISITED)
                    }
                    _ => link(row, to - rank, length, "─", style),
                },
                (Some(to), None) if units::digits(to - rank) + 2 < length + NIL.len() => {
                    link(row, to - rank, units::digits(to - rank) + 3, "┄", style)
                }
                (Some(_), None) => row.art("┄".repeat(length + NIL.len()), style),
                (Some(_), Some((next, _))) => match self.walk.filter(|walk| walk.followed(rank, level)) {
                    Some(walk) if **next <= walk.left_at(level) => {
                        link(row, **next - rank, length, "═", theme::VISITED)
                    }
                    Some(_) => row.art("═".repeat(length), theme::VISITED),
                    None => row.art("┄".repeat(length), style),
                },
            };
        }
        row
    }

    /// What joins the nodes on `level` to themselves on the level below.
    fn posts(&self, columns: &Columns, level: usize) -> Row {
        let tall = columns.iter().filter(|(_, column)| level < column.tower.links.len());
        tall.fold(self.scene.row(), |row, (rank, column)| match self.walk {
            Some(walk) if walk.dropped(*rank, level) => row.pad_to(column.left).art("┃", theme::VISITED),
            _ => row.pad_to(column.left).art("│", theme::ACCENT),
        })
    }

    fn node(&self, row: Row, rank: usize, column: &Column, level: usize) -> Row {
        match self.walk {
            Some(walk) if walk.ends_at(rank, level) => row.art("◉", theme::VISITED),
            Some(walk) if walk.dropped(rank, level) => row.art("▼", theme::VISITED),
            _ if column.mark == Mark::Wrote => row.art("●", theme::CHANGED),
            _ => row.art("●", theme::ACCENT),
        }
    }

    fn labels(&self, columns: &Columns, named: bool) -> Vec<Row> {
        let scene = self.scene;
        let (mut places, mut members, mut scores) = (scene.row().faint("#"), scene.row(), scene.row());
        for (rank, column) in columns {
            places = places.pad_to(column.left).faint(rank.to_string());
            let style = marked(column.mark, if *rank == 0 { theme::FAINT } else { theme::VALUE });
            if named && *rank == 0 {
                members = members.pad_to(column.left - 1).text(column.member.clone(), style);
            } else if named {
                members =
                    members.pad_to(column.left - 1).sign(column.mark).text(column.member.clone(), style);
                scores = scores.pad_to(column.left).text(column.score.clone(), theme::PLAIN);
            } else if *rank == self.focus {
                let label = scene.row().sign(column.mark).text(column.member.clone(), style).gap(1);
                let label = label.text(column.score.clone(), theme::PLAIN).gap(1);
                members = match column.left.checked_sub(label.width()) {
                    Some(left) => members.gap(left).then(label).art("▲", theme::FAINT),
                    None => members.gap(column.left).art("▲", theme::FAINT).then(label),
                };
            }
        }
        if named { vec![members, scores, places] } else { vec![places, members] }
    }
}

/// An arrow `length` columns long, with its span on it.
fn link(row: Row, span: usize, length: usize, stroke: &str, style: Style) -> Row {
    let span = span.to_string();
    let Some(spare @ 1..) = length.checked_sub(span.len()) else {
        return row.art(stroke.repeat(length), style);
    };
    let (strokes, tip) = if spare > 1 { (spare - 1, "▶") } else { (spare, "") };
    let number = if style == theme::FRAME { theme::PLAIN } else { style };
    let row = row.art(stroke.repeat(strokes.div_ceil(2)), style).text(span, number);
    row.art(stroke.repeat(strokes / 2) + tip, style)
}
