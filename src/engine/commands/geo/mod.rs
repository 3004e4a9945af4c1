//! The geo commands. There is no geo type: they keep geohashes as the scores of a sorted set.

mod places;
mod search;
mod table;

pub use table::COMMANDS;

use crate::encoding::geohash::Point;
use crate::engine::{Args, Error};
use crate::resp::Reply;

const UNKNOWN_UNIT: Error = Error::fixed("ERR unsupported unit provided. please use M, KM, FT, MI");

/// Reads `longitude latitude`.
fn point(args: &mut Args) -> Result<Point, Error> {
    let (longitude, latitude) = (args.double()?, args.double()?);
    Some(Point { longitude, latitude }).filter(|point| point.is_on_the_map()).ok_or_else(|| {
        Error::new(format!("ERR invalid longitude,latitude pair {longitude:.6},{latitude:.6}"))
    })
}

/// Reads a unit, as the metres in it.
fn unit(args: &mut Args) -> Result<f64, Error> {
    args.choice(&[("m", 1.0), ("km", 1000.0), ("ft", 0.3048), ("mi", 1609.34)]).ok_or(UNKNOWN_UNIT)
}

fn point_reply(point: Point) -> Reply {
    Reply::Array(vec![Reply::Double(point.longitude), Reply::Double(point.latitude)])
}

/// A distance is text with four decimals, in both protocols.
fn distance_reply(distance: f64) -> Reply {
    let scaled = (distance * 10_000.0).round_ties_even() as u64;
    Reply::bulk(format!("{}.{:04}", scaled / 10_000, scaled % 10_000))
}
