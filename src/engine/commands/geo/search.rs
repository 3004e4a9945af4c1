//! Finding the places in an area: GEOSEARCH, and the GEORADIUS commands that it replaced.

use super::places::position;
use super::{distance_reply, point, point_reply, unit};
use crate::base::number;
use crate::encoding::geohash::{Area, Point, Shape};
use crate::engine::command::Flags;
use crate::engine::commands::sorted_set;
use crate::engine::{Args, Call, Error, Outcome, Slot, errors};
use crate::resp::Reply;
use crate::value::ZSet;
use crate::value::zset::{End, Place};

const NO_SUCH_MEMBER: Error = Error::fixed("ERR could not decode requested zset member");
const NEGATIVE_RADIUS: Error = Error::fixed("ERR radius cannot be negative");
const NEGATIVE_SIDE: Error = Error::fixed("ERR height or width cannot be negative");
const COUNT_NOT_POSITIVE: Error = Error::fixed("ERR COUNT must be > 0");
const ANY_NEEDS_COUNT: Error = Error::fixed("ERR the ANY argument requires COUNT argument");

/// What all the forms share.
#[derive(Default)]
struct Options<'a> {
    with_distance: bool,
    with_hash: bool,
    with_point: bool,
    /// Which end of the distances comes first.
    order: Option<End>,
    count: Option<usize>,
    /// The first matches will do, in place of the nearest.
    any: bool,
    destination: Option<&'a [u8]>,
    store_distance: bool,
}

impl Options<'_> {
    /// Reads one option. Anything else is a syntax error.
    fn read(&mut self, args: &mut Args) -> Result<(), Error> {
        match () {
            () if args.keyword("withdist") => self.with_distance = true,
            () if args.keyword("withhash") => self.with_hash = true,
            () if args.keyword("withcoord") => self.with_point = true,
            () if args.keyword("any") => self.any = true,
            () if args.keyword("asc") => self.order = Some(End::Low),
            () if args.keyword("desc") => self.order = Some(End::High),
            () if args.keyword("count") => {
                let count @ 1.. = args.int()? else { return Err(COUNT_NOT_POSITIVE) };
                self.count = Some(count as usize);
            }
            () => return Err(errors::SYNTAX),
        }
        Ok(())
    }

    fn has_details(&self) -> bool {
        self.with_distance || self.with_hash || self.with_point
    }

    fn check_storing(&self, what: &str) -> Result<(), Error> {
        if self.destination.is_some() && self.has_details() {
            return Err(Error::new(format!(
                "ERR {what} is not compatible with WITHDIST, WITHHASH and WITHCOORD options"
            )));
        }
        Ok(())
    }

    fn describe(&self, place: Place, unit: f64) -> Reply {
        if !self.has_details() {
            return Reply::Bulk(place.member);
        }
        let details = [
            Some(Reply::Bulk(place.member)),
            self.with_distance.then(|| distance_reply(place.metres / unit)),
            self.with_hash.then_some(Reply::Int(place.score as i64)),
            self.with_point.then(|| point_reply(place.point)),
        ];
        Reply::Array(details.into_iter().flatten().collect())
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Centre {
    Coordinates,
    Member,
}

pub fn georadius(call: &mut Call, mut args: Args, centre: Centre) -> Outcome {
    let slot = call.find::<ZSet>(args.bytes()?)?;
    let area = if centre == Centre::Member && slot.is_none() {
        // With no key there is no member to start from, and Redis does not even read the radius.
        args.take(3)?;
        None
    } else {
        let (centre, (shape, unit)) = (read_centre(call, slot, &mut args, centre)?, circle(&mut args)?);
        Some(Area { centre, shape, unit })
    };
    let (mut options, may_store) = (Options::default(), call.command.flags.contains(Flags::WRITE));
    while !args.is_empty() {
        match may_store.then(|| args.choice(&[("store", false), ("storedist", true)])).flatten() {
            Some(distances) => {
                (options.destination, options.store_distance) = (Some(args.bytes()?), distances)
            }
            None => options.read(&mut args)?,
        }
    }
    options.check_storing("STORE option in GEORADIUS")?;
    search(call, slot.zip(area), &options, "georadiusstore")
}

pub fn geosearch(call: &mut Call, mut args: Args) -> Outcome {
    let stores = call.command.flags.contains(Flags::WRITE);
    let mut options =
        Options { destination: stores.then(|| args.bytes()).transpose()?, ..Options::default() };
    let slot = call.find::<ZSet>(args.bytes()?)?;
    let (mut from, mut centre, mut extent) = (None, Point::default(), None);
    // A centre or a shape may be given again, but not in the other way.
    while !args.is_empty() {
        if from != Some(Centre::Coordinates) && args.keyword_with("frommember", 1) {
            (from, centre) = (Some(Centre::Member), read_centre(call, slot, &mut args, Centre::Member)?);
        } else if from != Some(Centre::Member) && args.keyword_with("fromlonlat", 2) {
            (from, centre) = (Some(Centre::Coordinates), point(&mut args)?);
        } else if !matches!(extent, Some((Shape::Box { .. }, _))) && args.keyword_with("byradius", 2) {
            extent = Some(circle(&mut args)?);
        } else if !matches!(extent, Some((Shape::Circle { .. }, _))) && args.keyword_with("bybox", 3) {
            extent = Some(rectangle(&mut args)?);
        } else if stores && args.keyword("storedist") {
            options.store_distance = true;
        } else {
            options.read(&mut args)?;
        }
    }
    options.check_storing("GEOSEARCHSTORE")?;
    let missing =
        |what| Error::quoting(&format!("ERR exactly one of {what} can be specified for "), args.all()[0], "");
    from.ok_or_else(|| missing("FROMMEMBER or FROMLONLAT"))?;
    let (shape, unit) = extent.ok_or_else(|| missing("BYRADIUS and BYBOX"))?;
    search(call, slot.zip(Some(Area { centre, shape, unit })), &options, "geosearchstore")
}

fn search(
    call: &mut Call,
    source: Option<(Slot<ZSet>, Area)>,
    options: &Options,
    action: &'static str,
) -> Outcome {
    if options.any && options.count.is_none() {
        return Err(ANY_NEEDS_COUNT);
    }
    let count = options.count.unwrap_or(usize::MAX);
    let enough = if options.any { count } else { usize::MAX };
    let (mut places, unit) = match source {
        Some((slot, area)) => (call.view(slot, |zset, env| zset.places_in(&area, enough, env))?, area.unit),
        None => (Vec::new(), 1.0),
    };
    match options.order.or((options.count.is_some() && !options.any).then_some(End::Low)) {
        Some(End::Low) => places.sort_by(|a, b| a.metres.total_cmp(&b.metres)),
        Some(End::High) => places.sort_by(|a, b| b.metres.total_cmp(&a.metres)),
        None => {}
    }
    let places = places.into_iter().take(count);
    let Some(destination) = options.destination else {
        return Ok(Reply::Array(places.map(|place| options.describe(place, unit)).collect()));
    };
    let entry =
        |place: Place| (place.member, if options.store_distance { place.metres / unit } else { place.score });
    Ok(sorted_set::store(call, destination, places.map(entry).collect(), action))
}

/// A member of a missing key is no error, since nothing will be searched.
fn read_centre(
    call: &mut Call,
    slot: Option<Slot<ZSet>>,
    args: &mut Args,
    centre: Centre,
) -> Result<Point, Error> {
    match centre {
        Centre::Coordinates => point(args),
        Centre::Member => {
            position(call, slot, args.bytes()?).or(slot.is_none().then(Point::default)).ok_or(NO_SUCH_MEMBER)
        }
    }
}

/// Reads `radius unit`.
fn circle(args: &mut Args) -> Result<(Shape, f64), Error> {
    let radius = length(args, "radius")?;
    if radius < 0.0 { Err(NEGATIVE_RADIUS) } else { Ok((Shape::Circle { radius }, unit(args)?)) }
}

/// Reads `width height unit`.
fn rectangle(args: &mut Args) -> Result<(Shape, f64), Error> {
    let (width, height) = (length(args, "width")?, length(args, "height")?);
    if width < 0.0 || height < 0.0 {
        Err(NEGATIVE_SIDE)
    } else {
        Ok((Shape::Box { width, height }, unit(args)?))
    }
}

fn length(args: &mut Args, name: &str) -> Result<f64, Error> {
    number::parse_double(args.bytes()?).ok_or_else(|| Error::new(format!("ERR need numeric {name}")))
}
