//! A sorted set as places on a plot, with the area of the last search.

use std::collections::BTreeMap;
use std::ops::Range;

use ratatui::text::Line;

use super::held::Held;
use super::kit::{Row, Scene, Sheet, marked};
use crate::base::{Bytes, Meter};
use crate::encoding::geohash::{Area, Point};
use crate::encoding::skiplist::{Key, Target};
use crate::inspect::Mark;
use crate::value::zset::{AreaSearch, Layout};
use crate::value::{Spot, ValueEvent, ZSet};
use crate::view::{theme, units};

/// A larger set is plotted by a sample of about this many members.
const PLOTTED: usize = 100;
/// Among more dots than this, only a place that was just written is named.
const NAMED: usize = 24;
const MOST_ROWS: usize = 24;
/// A character is about twice as tall as it is wide.
const CHARACTER_ASPECT: f64 = 2.0;
const METRES_PER_DEGREE: f64 = 111_226.3;
const SCALE_COLUMNS: usize = 8;

struct Spotted {
    member: Bytes,
    point: Point,
    mark: Mark,
}

/// The part of the map in view. A step east is as long as a step north.
struct Plot {
    centre: Point,
    columns: usize,
    rows: usize,
    /// Degrees of latitude to a row.
    row_degrees: f64,
}

pub fn draw(scene: &Scene, held: &Held, zset: &ZSet, mut sheet: Sheet) -> Vec<Line<'static>> {
    let lang = scene.lang;
    let search = held.marks.reports.iter().rev().find_map(|report| match report {
        ValueEvent::AreaSearched(search) => Some(&**search),
        _ => None,
    });
    sheet.keep(6);
    if let Some(search) = search {
        sheet.say(
            &lang.area_searched(
                search.cells.len(),
                units::count(search.measured),
                units::count(search.matched),
            ),
            theme::PLAIN,
        );
    } else if let Some(Spot::Member(member)) = held.marks.anchor()
        && let Some(score) = zset.peek(member)
    {
        sheet.say(&lang.place_score(scene.shown(member, 12), score as u64), theme::PLAIN);
    }
    sheet.keep(14);
    sheet.caption(lang.about_geo());

    let places = places(held, zset, search);
    let (columns, rows) = (scene.width(), sheet.room().saturating_sub(1).clamp(1, MOST_ROWS));
    let area = search.map(|search| &search.area);
    let plot = Plot::around(area, &places, columns, rows);
    let (mut picture, plotted) = plot.draw(scene, area, &places);

    let metres = plot.row_degrees / CHARACTER_ASPECT * SCALE_COLUMNS as f64 * METRES_PER_DEGREE;
    let length =
        if metres < 2000.0 { format!(" {metres:.0} m") } else { format!(" {:.1} km", metres / 1000.0) };
    let scale =
        scene.row().art("↑N ├", theme::FRAME).rule_to(3 + SCALE_COLUMNS).art("┤", theme::FRAME).faint(length);
    picture.push(if plotted < zset.len() {
        scale.gap(2).faint(lang.places_plotted(plotted, units::count(zset.len())))
    } else {
        scale
    });
    sheet.finish(picture)
}

/// An even sample of the cells that the search read, or else of the whole set, with the member last
/// used and any few matches. Those with marks come first.
fn places(held: &Held, zset: &ZSet, search: Option<&AreaSearch>) -> Vec<Spotted> {
    let ranges: Vec<Range<usize>> = match (search, zset.layout()) {
        (Some(search), Layout::Skiplist(indexed)) if zset.len() > PLOTTED => {
            let below = |score: u64| {
                indexed.skiplist().find(Target::before(Key::Score(score as f64)), &Meter::default()).rank
                    as usize
            };
            search.cells.iter().map(|cell| below(cell.scores().start)..below(cell.scores().end)).collect()
        }
        _ => std::iter::once(0..zset.len()).collect(),
    };
    let stride = ranges.iter().map(Range::len).sum::<usize>().div_ceil(PLOTTED).max(1);
    let mut scores: BTreeMap<_, _> = match stride {
        1 => ranges.into_iter().flat_map(|range| zset.range(range)).collect(),
        _ => ranges
            .into_iter()
            .flat_map(|range| range.step_by(stride))
            .flat_map(|index| zset.range(index..index + 1))
            .collect(),
    };
    if let Some(Spot::Member(member)) = held.marks.anchor() {
        scores.extend(zset.peek(member).map(|score| (member.clone(), score)));
    }
    let matches =
        search.filter(|search| search.matched <= PLOTTED).into_iter().flat_map(|search| &search.places);
    scores.extend(matches.map(|place| (place.member.clone(), place.score)));
    let spotted = |(member, score): (Bytes, f64)| {
        let point = Point::from_score(score);
        let inside =
            search.map(|search| search.area.distance_inside(point).map_or(Mark::None, |_| Mark::Read));
        Spotted { mark: inside.unwrap_or_else(|| held.marks.member(&member)), member, point }
    };
    let mut places: Vec<_> = scores.into_iter().map(spotted).collect();
    places.sort_by_key(|place| std::cmp::Reverse(place.mark));
    places
}

impl Plot {
    fn around(area: Option<&Area>, places: &[Spotted], columns: usize, rows: usize) -> Self {
        let extent = |of: fn(&Point) -> f64| {
            let degrees = places.iter().map(|place| of(&place.point));
            (degrees.clone().fold(f64::MAX, f64::min), degrees.fold(f64::MIN, f64::max))
        };
        let (((west, east), (south, north)), margin) = match area.map(Area::bounds) {
            Some(bounds)
                if bounds.north - bounds.south < 90.0
                    && (0.0..180.0).contains(&(bounds.east - bounds.west)) =>
            {
                (((bounds.west, bounds.east), (bounds.south, bounds.north)), 1.3)
            }
            _ => ((extent(|point| point.longitude), extent(|point| point.latitude)), 1.1),
        };
        let centre = Point { longitude: west.midpoint(east), latitude: south.midpoint(north) };
        let across = (east - west) * centre.latitude.to_radians().cos() * CHARACTER_ASPECT
            / columns.saturating_sub(2).max(1) as f64;
        let row_degrees =
            across.max((north - south) / rows.saturating_sub(1).max(1) as f64).max(1e-4) * margin;
        Self { centre, columns, rows, row_degrees }
    }

    fn column_degrees(&self) -> f64 {
        self.row_degrees / CHARACTER_ASPECT / self.centre.latitude.to_radians().cos()
    }

    /// The row and column of a point that is in view.
    fn locate(&self, point: Point) -> Option<(usize, usize)> {
        let east = (point.longitude - self.centre.longitude + 180.0).rem_euclid(360.0) - 180.0;
        let column = self.columns as f64 / 2.0 + east / self.column_degrees();
        let row = self.rows as f64 / 2.0 - (point.latitude - self.centre.latitude) / self.row_degrees;
        ((0.0..self.rows as f64).contains(&row) && (0.0..self.columns as f64).contains(&column))
            .then_some((row as usize, column as usize))
    }

    fn point_at(&self, row: usize, column: usize) -> Point {
        let from_middle = |at: usize, of: usize| at as f64 + 0.5 - of as f64 / 2.0;
        Point {
            longitude: self.centre.longitude + from_middle(column, self.columns) * self.column_degrees(),
            latitude: self.centre.latitude - from_middle(row, self.rows) * self.row_degrees,
        }
    }

    /// The rows, and how many of the places are in view.
    fn draw(&self, scene: &Scene, area: Option<&Area>, places: &[Spotted]) -> (Vec<Row>, usize) {
        let in_view: Vec<_> =
            places.iter().filter_map(|place| Some((self.locate(place.point)?, place))).collect();
        let mut pieces = vec![BTreeMap::<usize, Row>::new(); self.rows];
        let mut dots = Vec::new();
        for ((row, column), place) in &in_view {
            let glyph = if area.is_some() && place.mark == Mark::None { "○" } else { "●" };
            if put(&mut pieces[*row], *column, scene.row().art(glyph, marked(place.mark, theme::ACCENT))) {
                dots.push((*row, *column, place));
            }
        }
        if let Some((row, column)) = area.and_then(|area| self.locate(area.centre)) {
            put(&mut pieces[row], column, scene.row().text("+", theme::STRONG));
        }
        // A name goes to the right of its dot, or else to the left, or else nowhere.
        let crowded = dots.len() > NAMED;
        for (row, column, place) in
            dots.into_iter().filter(|(.., place)| !crowded || place.mark == Mark::Wrote)
        {
            let name = scene.row().data(&place.member, 12, marked(place.mark, theme::PLAIN));
            let right = scene.row().sign(place.mark).then(name.clone());
            if !(column + right.width() < self.columns && put(&mut pieces[row], column + 1, right))
                && let Some(left) = column.checked_sub(name.width() + 1)
            {
                put(&mut pieces[row], left, name.sign(place.mark));
            }
        }
        let line = |(index, mut pieces): (usize, BTreeMap<usize, Row>)| {
            let mut row = scene.row();
            while row.width() < self.columns {
                let inside = || {
                    area.is_some_and(|area| area.distance_inside(self.point_at(index, row.width())).is_some())
                };
                row = match pieces.remove(&row.width()) {
                    Some(piece) => row.then(piece),
                    None if inside() => row.art("·", theme::ACCENT),
                    None => row.gap(1),
                };
            }
            row
        };
        (pieces.into_iter().enumerate().map(line).collect(), in_view.len())
    }
}

/// Puts a piece on a line, unless it would cover another.
fn put(line: &mut BTreeMap<usize, Row>, column: usize, piece: Row) -> bool {
    let before_its_end = line.range(..column + piece.width()).next_back();
    let is_free = before_its_end.is_none_or(|(at, other)| at + other.width() <= column);
    if is_free {
        line.insert(column, piece);
    }
    is_free
}
