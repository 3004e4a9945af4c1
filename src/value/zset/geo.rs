//! A sorted set read as places: each score is a geohash.

use super::{Edge, End, Interval, ZSet};
use crate::base::{Bytes, Interrupted};
use crate::encoding::geohash::{Area, Cell, Point};
use crate::limits;
use crate::value::{Env, ValueEvent};

/// A member that lies inside an area.
#[derive(Clone, Debug, PartialEq)]
pub struct Place {
    pub member: Bytes,
    pub score: f64,
    pub point: Point,
    /// From the centre of the area.
    pub metres: f64,
}

/// The record of one search.
#[derive(Clone, Debug, PartialEq)]
pub struct AreaSearch {
    pub area: Area,
    /// The cells that were read, in order.
    pub cells: Vec<Cell>,
    /// How many members those cells held, each of which had to be measured.
    pub measured: usize,
    /// How many of them were inside.
    pub matched: usize,
    /// The first of the matches, up to [`limits::TRACED_PLACES`].
    pub places: Vec<Place>,
}

impl ZSet {
    /// The members inside an area, cell by cell. It stops once it has `enough` of them.
    pub fn places_in(&self, area: &Area, enough: usize, env: &mut Env) -> Result<Vec<Place>, Interrupted> {
        let (mut cells, mut places, mut measured) = (Vec::new(), Vec::new(), 0);
        'cells: for cell in area.cells() {
            cells.push(cell);
            let scores = cell.scores();
            let interval =
                Interval::Scores(Edge::Before(scores.start as f64), Edge::Before(scores.end as f64));
            for (member, score) in self.range(self.select(&interval, End::Low, env)) {
                env.meter.poll(1)?;
                measured += 1;
                let point = Point::from_score(score);
                places.extend(area.distance_inside(point).map(|metres| Place {
                    member,
                    score,
                    point,
                    metres,
                }));
                if places.len() == enough {
                    break 'cells;
                }
            }
        }
        env.trace.note(|| {
            let (matched, places) =
                (places.len(), places.iter().take(limits::TRACED_PLACES).cloned().collect());
            ValueEvent::AreaSearched(AreaSearch { area: *area, cells, measured, matched, places }.into())
        });
        Ok(places)
    }
}
