//! The slots and their masters, the way that the last command went, and where the load falls.

use super::{Lab, Need, Rows, replication};
use crate::engine::State;
use crate::engine::cluster::{Cluster, HashSlot, SLOTS, hashed_part, slot_of};
use crate::engine::network::Port;
use crate::host::topology::{Routing, Trip};
use crate::view::pane::kit::{Row, Sheet};
use crate::view::pane::slots;
use crate::view::{theme, units};

/// The keys of a slot that is moving are counted only on a node with at most this many.
const COUNTED_KEYS: usize = 20_000;
const DRAWN_MIGRATIONS: usize = 3;
/// A share is worth a remark only out of this many requests, or bytes.
const FEW_REQUESTS: u64 = 20;
const FEW_BYTES: usize = 4096;
const SLOTS_COLUMN: usize = 7;
const KEYS_END: usize = 24;
/// From this width on, memory has a column.
const WIDE: usize = 50;

fn members<'a>(lab: &'a Lab) -> impl Iterator<Item = (&'a State, &'a Cluster)> {
    lab.states.iter().filter_map(|state| Some((*state, state.cluster.as_deref()?)))
}

fn masters<'a>(lab: &'a Lab) -> impl Iterator<Item = (&'a State, &'a Cluster)> {
    members(lab).filter(|(state, _)| !state.is_replica())
}

fn requests(lab: &Lab) -> u64 {
    members(lab).map(|(state, _)| state.stats.load.requests).sum()
}

pub(super) fn rows(lab: &Lab) -> Rows {
    let (scene, lang) = (lab.scene, lab.scene.lang);
    let Some(view) = scene.state.cluster.as_deref().or(members(lab).next().map(|(_, view)| view)) else {
        return Rows::new();
    };
    let trip = lab.topology.router.trip.as_ref();
    let mut rows = vec![(Need::Detail, strip(lab, view, trip.map(|trip| slot_of(&trip.key))))];
    let mut heading =
        scene.row().gap(2).faint(lang.column_node()).pad_to(SLOTS_COLUMN).faint(lang.column_slots());
    heading = heading.pad_to(KEYS_END - 6).right(lang.column_keys(), 6, theme::FAINT);
    if scene.width() >= WIDE {
        heading = heading.right(lang.column_memory(), 10, theme::FAINT);
    }
    rows.push((Need::Detail, heading.gap(1).faint(lang.column_requests())));
    let head = |view: &Cluster| view.me().master.filter(|master| !lab.state(*master).is_replica());
    for (state, own) in members(lab).filter(|(_, own)| head(own).is_none()) {
        rows.push((Need::Node, master_row(lab, state, own)));
        for (replica, _) in members(lab).filter(|(_, other)| head(other) == Some(own.myself)) {
            rows.extend(replica_row(lab, replica));
        }
    }
    rows
}

/// The slots on the move, and the way of the last command, each set apart if there is room.
pub(super) fn traffic(lab: &Lab) -> Rows {
    let moves = migrations(lab).into_iter().map(|row| (Need::Trouble, row)).collect();
    let trip = lab.topology.router.trip.as_ref().map(|trip| trip_rows(lab, trip)).unwrap_or_default();
    let parts = [moves, trip].into_iter().filter(|part: &Rows| !part.is_empty());
    parts.flat_map(|part| [(Need::Extra, lab.scene.row())].into_iter().chain(part)).collect()
}

/// All slots in a line, as one node has them, with a dot at the slot last used.
fn strip(lab: &Lab, view: &Cluster, marked: Option<HashSlot>) -> Row {
    slots::strip(
        lab.scene,
        |slot| view.owners.of(slot).map(|port| (port, lab.topology.place_of(port))),
        marked,
    )
}

fn master_row(lab: &Lab, state: &State, own: &Cluster) -> Row {
    let scene = lab.scene;
    let slots = slots::described(&own.owners.runs_of(own.myself).collect::<Vec<_>>(), scene.lang);
    let row = lab.pointer(own.myself).then(lab.name(own.myself)).pad_to(SLOTS_COLUMN).plain(slots);
    let room = KEYS_END.saturating_sub(row.width() + 1);
    let mut row = row.gap(1).right(units::count(state.key_count()), room, theme::NUMBER);
    if scene.width() >= WIDE {
        row = row.right(units::size(state.used_memory()), 10, theme::PLAIN);
    }
    let most = members(lab).map(|(state, _)| state.stats.load.requests).max().unwrap_or(0);
    let (served, digits) = (state.stats.load.requests, units::count(most).len());
    let width = row.room().saturating_sub(digits + 2).min(24);
    row.gap(1).bar(served, most, width, theme::ACCENT).right(units::count(served), digits + 1, theme::PLAIN)
}

fn replica_row(lab: &Lab, state: &State) -> Option<(Need, Row)> {
    let (port, (need, status)) =
        (state.place.port, replication::status(lab, state, state.replication.master.as_ref()?));
    let mut row = lab.pointer(port).art("└─", theme::FRAME).then(lab.name(port)).gap(1);
    row = row.faint(lab.scene.lang.role_replica()).gap(1).then(status);
    let served = state.stats.load.requests;
    if served > 0 {
        let served = lab.scene.row().gap(1).plain(units::count(served));
        let column = lab.scene.width().min(if lab.scene.width() >= WIDE { KEYS_END + 38 } else { WIDE });
        row = row.pad_to(column.saturating_sub(served.width())).then(served);
    }
    Some((
        if lab.is_current(port) {
            Need::Node
        } else if need == Need::Trouble {
            need
        } else {
            Need::Detail
        },
        row,
    ))
}

/// Each slot on the move, with its keys at either end.
fn migrations(lab: &Lab) -> Vec<Row> {
    let (scene, mut moves) = (lab.scene, Vec::new());
    for (_, own) in masters(lab) {
        let leaving = own.migrating.iter().filter(|(slot, _)| own.owners.of(**slot) == Some(own.myself));
        moves.extend(leaving.take(DRAWN_MIGRATIONS).map(|(slot, to)| (*slot, own.myself, *to)));
        moves.extend(
            own.importing.iter().take(DRAWN_MIGRATIONS).map(|(slot, from)| (*slot, *from, own.myself)),
        );
    }
    moves.sort_unstable();
    moves.dedup();
    let end = |port: Port, slot: HashSlot| {
        let (state, row) = (lab.state(port), lab.name(port));
        let is_told = |own: &Cluster| own.migrating.contains_key(&slot) || own.importing.contains_key(&slot);
        match &state.dbs[0] {
            _ if !state.cluster.as_deref().is_some_and(is_told) => {
                row.faint(format!(" ({})", scene.lang.slot_half_open()))
            }
            db if db.len() > COUNTED_KEYS => row,
            db => row.plain(format!(
                " ({})",
                units::counted(db.keys_in_slot(slot).count(), |count| scene.lang.n_keys(count))
            )),
        }
    };
    let row = |(slot, from, to)| {
        let row =
            scene.row().text(scene.lang.slot_named(slot), theme::STRONG).faint(": ").then(end(from, slot));
        row.art(" → ", theme::WARNING).then(end(to, slot))
    };
    moves.into_iter().take(DRAWN_MIGRATIONS).map(row).collect()
}

/// The last key with the part of it that was hashed, the nodes that it went by, and the client's tally.
fn trip_rows(lab: &Lab, trip: &Trip) -> Rows {
    let (scene, lang, router) = (lab.scene, lab.scene.lang, &lab.topology.router);
    let (hashed, slot) = (hashed_part(&trip.key), lang.slot_named(slot_of(&trip.key)));
    let sum =
        scene.row().faint("CRC16(").data(hashed, scene.width().saturating_sub(21), theme::KEY).faint(")");
    let mut way = lab.name(trip.first);
    for redirect in trip.followed.iter().chain(&trip.refused) {
        way = way
            .gap(1)
            .text(redirect.code(), theme::PLAIN)
            .art(" → ", theme::FAINT)
            .then(lab.name(redirect.port));
    }
    way = match &trip.error {
        None => way.art(" ✓", theme::GOOD),
        Some(_) if trip.refused.is_some() => way,
        Some(code) => way.art(" × ", theme::ERROR).data(code, 12, theme::ERROR),
    };
    let kind = match router.routing {
        Routing::Off => lang.client_plain(),
        Routing::Follow => lang.client_follows(),
        Routing::Cache => lang.client_caches(),
    };
    let tally = lang.client_redirects(units::count(router.redirects), units::count(router.commands));
    vec![
        (Need::News, sum.art(" → ", theme::FAINT).text(slot, theme::NUMBER)),
        (Need::News, way),
        (
            if router.routing == Routing::Off { Need::Extra } else { Need::News },
            scene.row().faint(kind).plain(tally),
        ),
    ]
}

/// Says what is amiss: slots without a master, a hot key, or a master with most of the data.
pub(super) fn remark(lab: &Lab, sheet: &mut Sheet) {
    let (scene, lang) = (lab.scene, lab.scene.lang);
    if let Some(view) = scene.state.cluster.as_ref().filter(|_| !scene.state.cluster_is_up()) {
        let missing = units::counted(SLOTS - view.owners.assigned(), |count| lang.slot_count(count));
        sheet.say(&lang.cluster_is_down(missing), theme::ERROR);
    }
    if masters(lab).count() < 2 {
        return;
    }
    let (hottest, all) = (
        members(lab).filter_map(|(state, _)| state.stats.load.hottest()).max_by_key(|(_, seen)| *seen),
        requests(lab),
    );
    if let Some((key, seen)) = hottest.filter(|(_, seen)| *seen >= FEW_REQUESTS && *seen * 3 > all) {
        let hot = lang.hot_key(scene.shown(key, scene.width() / 3), units::percent(seen as f64 / all as f64));
        sheet.fact(scene.row().text(hot, theme::WARNING));
    }
    let (used, count) =
        (masters(lab).map(|(state, _)| state.used_memory()).sum::<usize>(), masters(lab).count());
    let fullest = masters(lab).map(|(state, own)| (state.used_memory(), own.myself)).max();
    if let Some((most, port)) =
        fullest.filter(|(most, _)| *most >= FEW_BYTES && most * count * 10 > used * 17)
    {
        sheet.say(&lang.data_skew(port, units::percent(most as f64 / used as f64)), theme::WARNING);
    }
}
