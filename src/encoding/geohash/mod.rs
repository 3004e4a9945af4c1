//! Geohashes: a place on Earth as one number, such that near places mostly have near numbers.
//!
//! Halve the map east to west and north to south, 26 times each, and note each time which half the
//! place is in. The 52 bits, taken in turn from longitude and latitude, fit a double exactly, so
//! they can be a score. Every prefix of them names a cell, and a cell is a range of scores.
//!
//! The arithmetic is in Redis's order, so that the last digit is Redis's too.

mod area;
#[cfg(test)]
mod tests;

use std::ops::Range;

pub use area::{Area, Shape};

use crate::base::number;

/// How often each coordinate is halved.
pub const STEPS: u32 = 26;
pub const MAX_LONGITUDE: f64 = 180.0;
/// Where the square map of web Mercator ends.
pub const MAX_LATITUDE: f64 = 85.051_128_78;

const EARTH_RADIUS_METRES: f64 = 6_372_797.560_856;
const RADIANS_PER_DEGREE: f64 = std::f64::consts::PI / 180.0;
const BASE_32: &[u8; 32] = b"0123456789bcdefghjkmnpqrstuvwxyz";

/// A place, in degrees.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    pub longitude: f64,
    pub latitude: f64,
}

impl Point {
    pub fn is_on_the_map(self) -> bool {
        self.longitude.abs() <= MAX_LONGITUDE && self.latitude.abs() <= MAX_LATITUDE
    }

    pub fn score(self) -> u64 {
        Cell::around(self, STEPS).bits()
    }

    /// The centre of the cell that a score names, which is why GEOPOS is a little off.
    pub fn from_score(score: f64) -> Self {
        // ZADD can store any score.
        let bits = number::truncate_unsigned(score);
        let bounds = Cell { column: gather(bits >> 1), row: gather(bits), steps: STEPS }.bounds();
        Self {
            longitude: ((bounds.west + bounds.east) / 2.0).clamp(-MAX_LONGITUDE, MAX_LONGITUDE),
            latitude: ((bounds.south + bounds.north) / 2.0).clamp(-MAX_LATITUDE, MAX_LATITUDE),
        }
    }

    /// The geohash that the rest of the world uses, whose map reaches the poles. The 52 bits fill
    /// ten letters, and Redis pads them to the usual eleven.
    pub fn standard_geohash(self) -> [u8; 11] {
        let bits = Cell { row: slice_of(self.latitude, 90.0, STEPS), ..Cell::around(self, STEPS) }.bits();
        std::array::from_fn(|letter| {
            BASE_32[(2 * STEPS as usize).checked_sub(5 * (letter + 1)).map_or(0, |shift| bits >> shift & 31)
                as usize]
        })
    }

    /// Metres along the surface of a sphere, by the haversine formula.
    pub fn distance(self, other: Self) -> f64 {
        let half_sine =
            |from: f64, to: f64| ((to * RADIANS_PER_DEGREE - from * RADIANS_PER_DEGREE) / 2.0).sin();
        let across = half_sine(self.longitude, other.longitude);
        if across == 0.0 {
            return self.distance_north(other);
        }
        let up = half_sine(self.latitude, other.latitude);
        let [here, there] = [self, other].map(|point| (point.latitude * RADIANS_PER_DEGREE).cos());
        2.0 * EARTH_RADIUS_METRES * (up * up + here * there * across * across).sqrt().min(1.0).asin()
    }

    /// Metres between the two latitudes.
    fn distance_north(self, other: Self) -> f64 {
        EARTH_RADIUS_METRES * (other.latitude * RADIANS_PER_DEGREE - self.latitude * RADIANS_PER_DEGREE).abs()
    }
}

/// A rectangle on the map, in degrees.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    pub west: f64,
    pub east: f64,
    pub south: f64,
    pub north: f64,
}

/// One cell of the map after `steps` halvings each way, counted from the south-west corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    pub column: u32,
    pub row: u32,
    pub steps: u32,
}

impl Cell {
    pub fn around(point: Point, steps: u32) -> Self {
        let column = slice_of(point.longitude, MAX_LONGITUDE, steps);
        Self { column, row: slice_of(point.latitude, MAX_LATITUDE, steps), steps }
    }

    /// Longitude has the higher bit of each pair.
    pub fn bits(self) -> u64 {
        spread(self.column) << 1 | spread(self.row)
    }

    /// The scores of all places in the cell.
    pub fn scores(self) -> Range<u64> {
        let shift = 2 * (STEPS - self.steps);
        self.bits() << shift..(self.bits() + 1) << shift
    }

    pub fn bounds(self) -> Bounds {
        let edge =
            |slice: u32, max: f64| -max + f64::from(slice) / f64::from(1u32 << self.steps) * (2.0 * max);
        Bounds {
            west: edge(self.column, MAX_LONGITUDE),
            east: edge(self.column.wrapping_add(1), MAX_LONGITUDE),
            south: edge(self.row, MAX_LATITUDE),
            north: edge(self.row.wrapping_add(1), MAX_LATITUDE),
        }
    }

    /// The map wraps around at all four edges.
    fn neighbour(self, east: i32, north: i32) -> Self {
        let moved =
            |slice: u32, by| if by == 0 { slice } else { slice.wrapping_add_signed(by) % (1 << self.steps) };
        Self { column: moved(self.column, east), row: moved(self.row, north), ..self }
    }
}

/// Which of 2^`steps` equal slices of `-max..max` holds `degrees`.
fn slice_of(degrees: f64, max: f64, steps: u32) -> u32 {
    ((degrees + max) / (2.0 * max) * f64::from(1u32 << steps)) as u32
}

/// Each mask keeps alternate groups of bits: of 1, 2, 4, 8, 16 and 32.
const GROUPS: [u64; 6] = [
    0x5555_5555_5555_5555,
    0x3333_3333_3333_3333,
    0x0F0F_0F0F_0F0F_0F0F,
    0x00FF_00FF_00FF_00FF,
    0x0000_FFFF_0000_FFFF,
    0x0000_0000_FFFF_FFFF,
];

/// Moves bit n to bit 2n.
fn spread(bits: u32) -> u64 {
    (0..5).rfold(u64::from(bits), |bits, round| (bits | bits << (1 << round)) & GROUPS[round])
}

/// Moves bit 2n to bit n.
fn gather(bits: u64) -> u32 {
    (0..5).fold(bits & GROUPS[0], |bits, round| (bits | bits >> (1 << round)) & GROUPS[round + 1]) as u32
}
