//! CLIENT TRACKING and the subcommands that go with it.

use super::options::on_or_off;
use crate::base::Bytes;
use crate::engine::TrackingScope::{Broadcast, EveryRead, OptIn, OptOut};
use crate::engine::{Args, Call, Client, ClientId, Error, Modes, Outcome, Tracking, errors};
use crate::resp::Reply;

#[derive(Default)]
struct Options<'a> {
    redirect: Option<ClientId>,
    prefixes: Vec<&'a [u8]>,
    broadcast: bool,
    opt_in: bool,
    opt_out: bool,
    no_loop: bool,
}

pub fn tracking(call: &mut Call, mut args: Args) -> Outcome {
    let mut switch = args;
    args.bytes()?;
    let options = parse_options(call, args)?;
    let tracking = match on_or_off(&mut switch)? {
        true => Some(combine(call.client().tracking.as_ref(), options)?),
        false => None,
    };
    if tracking.is_none() {
        call.client().modes.remove(Modes::CACHING);
    }
    call.engine.set_tracking(call.client_id, tracking);
    Ok(Reply::ok())
}

fn parse_options<'a>(call: &Call, mut args: Args<'a>) -> Result<Options<'a>, Error> {
    let mut options = Options::default();
    while !args.is_empty() {
        if args.keyword_with("redirect", 1) {
            if options.redirect.is_some() {
                return Err(Error::fixed("ERR A client can only redirect to a single other client"));
            }
            let target = call.engine.state.clients.get(ClientId(args.int()? as u64));
            let missing = Error::fixed("ERR The client ID you want redirect to does not exist");
            options.redirect = Some(target.ok_or(missing)?.id);
        } else if args.keyword("prefix") {
            options.prefixes.push(args.bytes()?);
        } else {
            *match &args.bytes()?.to_ascii_lowercase()[..] {
                b"bcast" => &mut options.broadcast,
                b"optin" => &mut options.opt_in,
                b"optout" => &mut options.opt_out,
                b"noloop" => &mut options.no_loop,
                _ => return Err(errors::SYNTAX),
            } = true;
        }
    }
    Ok(options)
}

/// Turning tracking on again adds prefixes, but cannot change the kind of tracking.
fn combine(current: Option<&Tracking>, options: Options) -> Result<Tracking, Error> {
    let cannot_switch = |what: &str| {
        Err(Error::new(format!(
            "ERR You can't switch {what} before disabling tracking for this client, and then re-enabling it with a different mode."
        )))
    };
    if !options.broadcast && !options.prefixes.is_empty() {
        return Err(Error::fixed("ERR PREFIX option requires BCAST mode to be enabled"));
    }
    if current.is_some_and(|current| (current.scope == Broadcast) != options.broadcast) {
        return cannot_switch("BCAST mode on/off");
    }
    let scope = match (options.broadcast, options.opt_in, options.opt_out) {
        (true, false, false) => Broadcast,
        (true, _, _) => return Err(Error::fixed("ERR OPTIN and OPTOUT are not compatible with BCAST")),
        (_, true, true) => return Err(Error::fixed("ERR You can't specify both OPTIN mode and OPTOUT mode")),
        (_, true, _) => OptIn,
        (_, _, true) => OptOut,
        _ => EveryRead,
    };
    if current.is_some_and(|current| matches!((current.scope, scope), (OptIn, OptOut) | (OptOut, OptIn))) {
        return cannot_switch("OPTIN/OPTOUT mode");
    }
    let mut prefixes = current.map(|current| current.prefixes.clone()).unwrap_or_default();
    for (place, prefix) in options.prefixes.iter().enumerate() {
        check_overlap(prefix, prefixes.iter().map(|known| &**known), "an existing")?;
        check_overlap(prefix, options.prefixes[place + 1..].iter().copied(), "another provided")?;
    }
    prefixes.extend(options.prefixes.iter().copied().map(Bytes::new));
    prefixes.extend((scope == Broadcast && options.prefixes.is_empty()).then(Bytes::default));
    Ok(Tracking {
        scope,
        prefixes,
        redirect: options.redirect,
        redirect_broken: false,
        skips_own_writes: options.no_loop,
    })
}

fn check_overlap<'a>(
    prefix: &[u8],
    mut others: impl Iterator<Item = &'a [u8]>,
    which: &str,
) -> Result<(), Error> {
    let Some(other) = others.find(|other| other.starts_with(prefix) || prefix.starts_with(other)) else {
        return Ok(());
    };
    let middle = format!("' overlaps with {which} prefix '");
    let end = b"'. Prefixes for a single client must not overlap.";
    Err(Error::new([b"ERR Prefix '", prefix, middle.as_bytes(), other, end].concat()))
}

pub fn caching(call: &mut Call, mut args: Args) -> Outcome {
    let client = call.client();
    let tracking = client.tracking.as_ref().ok_or(Error::fixed(
        "ERR CLIENT CACHING can be called only when the client is in tracking mode with OPTIN or OPTOUT mode enabled",
    ))?;
    let choices = [("yes", (OptIn, "YES", "OPTIN")), ("no", (OptOut, "NO", "OPTOUT"))];
    let (needed, word, mode) = args.choice(&choices).ok_or(errors::SYNTAX)?;
    if tracking.scope != needed {
        return Err(Error::new(format!(
            "ERR CLIENT CACHING {word} is only valid when tracking is enabled in {mode} mode."
        )));
    }
    client.modes.insert(Modes::CACHING);
    Ok(Reply::ok())
}

/// -1 without tracking, and 0 if it is not redirected.
pub fn redirect_of(client: &Client) -> i64 {
    client.tracking.as_ref().map_or(-1, |tracking| tracking.redirect.unwrap_or_default().0 as i64)
}

pub fn getredir(call: &mut Call, _: Args) -> Outcome {
    Ok(Reply::Int(redirect_of(call.client())))
}

pub fn trackinginfo(call: &mut Call, _: Args) -> Outcome {
    let client = &*call.client();
    let (tracking, is_exception) =
        (client.tracking.clone().unwrap_or_default(), client.modes.contains(Modes::CACHING));
    let flags = [
        (if client.tracking.is_some() { "on" } else { "off" }, true),
        ("bcast", tracking.scope == Broadcast),
        ("optin", tracking.scope == OptIn),
        ("caching-yes", tracking.scope == OptIn && is_exception),
        ("optout", tracking.scope == OptOut),
        ("caching-no", tracking.scope == OptOut && is_exception),
        ("noloop", tracking.skips_own_writes),
        ("broken_redirect", tracking.redirect_broken),
    ];
    let flags = flags.into_iter().filter(|(_, holds)| *holds).map(|(flag, _)| Reply::bulk(flag));
    Ok(Reply::fields([
        ("flags", Reply::Set(flags.collect())),
        ("redirect", Reply::Int(redirect_of(client))),
        ("prefixes", Reply::bulks(tracking.prefixes)),
    ]))
}
