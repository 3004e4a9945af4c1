//! A sorted set read as places: each score is a geohash.

use super::{Edge, End, Interval, Iter, Storage, Walk, ZSet};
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
        // A listpack would be walked anew for each cell, so its scores are read once.
        let compact = if let Storage::Compact(compact) = &self.0 { Some(compact.scores()) } else { None };
        'cells: for cell in area.cells() {
            cells.push(cell);
            let (low, high) = (cell.scores().start as f64, cell.scores().end as f64);
            let inside = match &compact {
                Some(scores) => Iter(Walk::Compact(scores.between(low, high, env.meter))),
                None => self.range(self.select(
                    &Interval::Scores(Edge::Before(low), Edge::Before(high)),
                    End::Low,
                    env,
                )),
            };
            for (member, score) in inside {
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
