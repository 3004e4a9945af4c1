//! CONFIG.

use crate::base::{Bytes, glob};
use crate::engine::config::{Change, SETTINGS, Setting};
use crate::engine::deferred::Deferred;
use crate::engine::{Args, Call, Error, Outcome, Stats, errors};
use crate::resp::Reply;

pub fn get(call: &mut Call, args: Args) -> Outcome {
    let mut found: Vec<(Bytes, &Setting)> = Vec::new();
    let mut add = |name: &[u8], setting| {
        if !found.iter().any(|(known, _)| known.eq_ignore_ascii_case(name)) {
            found.push((name.into(), setting));
        }
    };
    let is_6_2 = call.thresholds().is_6_2();
    for pattern in args.rest() {
        // A plain name comes back as it was typed.
        Setting::named(pattern).into_iter().for_each(|setting| add(pattern, setting));
        if pattern.iter().any(|byte| b"*?[".contains(byte)) {
            let pattern = pattern.to_ascii_lowercase();
            for setting in SETTINGS.iter().filter(|setting| !setting.is_hidden) {
                let names = setting.names().filter(|name| !(is_6_2 && name.contains("listpack")));
                let names = names.filter(|name| glob::matches(&pattern, name.as_bytes()));
                names.for_each(|name| add(name.as_bytes(), setting));
            }
        }
    }
    let config = &call.engine.state.config;
    let pair = |(name, setting)| (Reply::Bulk(name), Reply::Bulk(config.get(setting)));
    Ok(Reply::Map(found.into_iter().map(pair).collect()))
}

/// Either every setting is changed or none is.
pub fn set(call: &mut Call, args: Args) -> Outcome {
    let (pairs, []) = args.rest().as_chunks() else { return Err(errors::SYNTAX) };
    let failed = |name: &[u8], cause: &str| {
        Error::quoting(
            "ERR CONFIG SET failed (possibly related to argument '",
            name,
            &format!("') - {cause}"),
        )
    };
    let mut settings: Vec<&Setting> = Vec::new();
    for [name, value] in pairs {
        let unknown =
            || Error::quoting("ERR Unknown option or number of arguments for CONFIG SET - '", name, "'");
        let setting = Setting::named(name).ok_or_else(unknown)?;
        match setting.change {
            Change::Immutable => return Err(failed(name, "can't set immutable config")),
            Change::Protected => return Err(failed(name, "can't set protected config")),
            Change::Listening if *call.engine.state.config.get(setting) != **value => {
                return Err(failed(
                    name,
                    "Unable to listen on this port or address: redlab stays where it started",
                ));
            }
            Change::Allowed | Change::Listening => {}
        }
        if pairs[..settings.len()].iter().any(|[earlier, _]| earlier.eq_ignore_ascii_case(name)) {
            return Err(failed(name, "duplicate parameter"));
        }
        settings.push(setting);
    }
    let mut config = call.engine.state.config.clone();
    for (setting, [name, value]) in settings.into_iter().zip(pairs) {
        config.set(setting, value).map_err(|cause| failed(&name.to_ascii_lowercase(), &cause))?;
    }
    let before = std::mem::replace(&mut call.engine.state.config, config);
    if call.engine.apply_disk_settings(call.may_block()).is_err() {
        call.engine.state.config = before;
        return Err(failed(b"appendonly", "Unable to turn on AOF. Check server logs."));
    }
    // A lower limit takes effect without waiting for the next command.
    if call.engine.state.config.maxmemory != before.maxmemory {
        call.engine.defer(Deferred::MakeRoom);
    }
    call.engine.defer(Deferred::TrimTracking);
    Ok(Reply::ok())
}

pub fn resetstat(call: &mut Call, _: Args) -> Outcome {
    let stats = &mut call.engine.state.stats;
    *stats = Stats { changes: stats.changes, peak_memory: stats.peak_memory, ..Stats::default() };
    Ok(Reply::ok())
}

pub fn rewrite(_: &mut Call, _: Args) -> Outcome {
    // The file of `--config` is only ever read.
    Err(Error::fixed("ERR The server is running without a config file"))
}
