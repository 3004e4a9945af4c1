//! The area of a search, and the cells that cover it.
//!
//! Near places can lie on two sides of a cell's edge and have far-apart scores. So a search reads
//! the cell of its centre and up to eight around it, then measures each place that it finds there.

use super::{Bounds, Cell, EARTH_RADIUS_METRES, Point, RADIANS_PER_DEGREE, STEPS};

/// Half of the equator on the Mercator map.
const HALF_MAP_METRES: f64 = 20_037_726.37;

/// Steps east and north, in the order in which Redis searches. Unsorted results show that order.
const NEIGHBOURHOOD: [(i32, i32); 9] =
    [(0, 0), (0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (-1, 1), (1, -1), (-1, -1)];

/// In the unit that was typed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    Circle { radius: f64 },
    Box { width: f64, height: f64 },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Area {
    pub centre: Point,
    pub shape: Shape,
    /// The metres in one unit of the shape.
    pub unit: f64,
}

impl Area {
    /// The metres from the centre to a point, if it is inside.
    pub fn distance_inside(&self, point: Point) -> Option<f64> {
        match self.shape {
            // Too far north or south needs no trigonometry. The extra metre covers rounding.
            Shape::Circle { radius } if point.distance_north(self.centre) > radius * self.unit + 1.0 => None,
            Shape::Circle { radius } => {
                Some(self.centre.distance(point)).filter(|metres| *metres <= radius * self.unit)
            }
            Shape::Box { width, height } => {
                let abreast = Point { longitude: self.centre.longitude, ..point };
                let inside = point.distance_north(self.centre) <= height * self.unit / 2.0
                    && point.distance(abreast) <= width * self.unit / 2.0;
                inside.then(|| self.centre.distance(point))
            }
        }
    }

    /// A rectangle around the area. It may reach beyond the map.
    pub fn bounds(&self) -> Bounds {
        let (across, up) = match self.shape {
            Shape::Circle { radius } => (radius, radius),
            Shape::Box { width, height } => (width / 2.0, height / 2.0),
        };
        let Point { longitude, latitude } = self.centre;
        let up = self.unit * up / EARTH_RADIUS_METRES / RADIANS_PER_DEGREE;
        // A degree of longitude is shortest on the side nearer the pole.
        let poleward = if latitude < 0.0 { latitude - up } else { latitude + up };
        let across = self.unit * across
            / EARTH_RADIUS_METRES
            / (poleward * RADIANS_PER_DEGREE).cos()
            / RADIANS_PER_DEGREE;
        Bounds {
            west: longitude - across,
            east: longitude + across,
            south: latitude - up,
            north: latitude + up,
        }
    }

    /// The cells to read, the centre's first.
    pub fn cells(&self) -> Vec<Cell> {
        let (needed, mut middle) = (self.bounds(), Cell::around(self.centre, self.steps()));
        let beside = |east, north| middle.neighbour(east, north).bounds();
        let falls_short = beside(0, 1).north < needed.north
            || beside(0, -1).south > needed.south
            || beside(1, 0).east < needed.east
            || beside(-1, 0).west > needed.west;
        if falls_short && middle.steps > 1 {
            middle = Cell::around(self.centre, middle.steps - 1);
        }
        let covered = middle.bounds();
        let is_needless = |(east, north): (i32, i32)| {
            (north < 0 && covered.south < needed.south)
                || (north > 0 && covered.north > needed.north)
                || (east < 0 && covered.west < needed.west)
                || (east > 0 && covered.east > needed.east)
        };
        let ways = NEIGHBOURHOOD.into_iter().filter(|way| middle.steps < 2 || !is_needless(*way));
        let mut cells: Vec<Cell> = ways.map(|(east, north)| middle.neighbour(east, north)).collect();
        // On a map of two cells by two, opposite neighbours are one and the same.
        cells.dedup();
        cells
    }

    /// How often the map can be halved with a cell still about as large as the area.
    fn steps(&self) -> u32 {
        let mut reach = self.unit
            * match self.shape {
                Shape::Circle { radius } => radius,
                Shape::Box { width, height } => ((width / 2.0).powi(2) + (height / 2.0).powi(2)).sqrt(),
            };
        if reach == 0.0 {
            return STEPS;
        }
        let mut doublings = 0u32;
        while reach < HALF_MAP_METRES {
            (reach, doublings) = (reach * 2.0, doublings + 1);
        }
        // Cells get narrow toward the poles.
        let latitude = self.centre.latitude.abs();
        doublings.saturating_sub(1 + u32::from(latitude > 66.0) + u32::from(latitude > 80.0)).clamp(1, STEPS)
    }
}
