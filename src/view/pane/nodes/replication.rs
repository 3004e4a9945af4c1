//! Each master with the tree of its replicas, and what is on its way to them.

use std::ops::ControlFlow;

use super::{Lab, Need, Rows};
use crate::engine::State;
use crate::engine::network::{Message, Port};
use crate::engine::replication::{Cause, Link, Master, Resync, Signal, each_command};
use crate::host::FIRST_PORT;
use crate::host::topology::Obstacle;
use crate::view::pane::kit::{Row, Sheet};
use crate::view::{theme, units};

/// Of the commands on their way to one replica.
const DRAWN_COMMANDS: usize = 3;
const ID_DIGITS: usize = 6;

fn size(bytes: u64) -> String {
    units::size(bytes as usize)
}

/// The nodes outside the cluster.
pub(super) fn rows(lab: &Lab) -> Rows {
    let mut order = Vec::new();
    let outside = || lab.states.iter().filter(|state| state.cluster.is_none());
    // After the masters come the replicas that hang from none of them, as those of a ring do.
    for state in outside().filter(|state| !state.is_replica()).chain(outside()) {
        walk(lab, state.place.port, String::new(), "", &mut order);
    }
    let column = order
        .iter()
        .map(|(port, stem, branch)| {
            stem.chars().count() + branch.chars().count() + units::digits((*port).into())
        })
        .max();
    let has_cluster = outside().count() < lab.states.len();
    let mut rows = Rows::new();
    for (port, stem, branch) in order {
        let (state, scene) = (lab.state(port), lab.scene);
        let has_replicas = replicas_of(lab, port).next().is_some();
        let role = if state.is_replica() { scene.lang.role_replica() } else { scene.lang.role_master() };
        let head = lab.pointer(port).art(format!("{stem}{branch}"), theme::FRAME).then(lab.name(port));
        let mut head = head.pad_to(column.unwrap_or(0) + 3);
        let role_column = head.width();
        let offset = scene.lang.node_offset(units::count(state.replication.offset));
        let facts = [
            scene.row().plain(role).pad_to(7),
            scene.row().gap(1).text(offset, theme::NUMBER).gap(1).pad_to(12),
            scene
                .row()
                .gap(1)
                .plain(units::counted(state.key_count(), |count| scene.lang.n_keys(count)))
                .pad_to(8),
            scene.row().gap(2).faint(scene.lang.node_history(&state.replication_id()[..ID_DIGITS])),
        ];
        for fact in facts {
            if fact.width() > head.room() + 1 {
                break;
            }
            head = head.then(fact);
        }
        let is_idle = has_cluster && !lab.is_current(port) && !has_replicas && !state.is_replica();
        if is_idle && state.key_count() == 0 && port == FIRST_PORT {
            continue;
        }
        rows.push((if is_idle { Need::Extra } else { Need::Node }, head));

        let below = format!("  {stem}{}{}", continued(branch), if has_replicas { "│" } else { "" });
        let indent = || scene.row().art(below.clone(), theme::FRAME).pad_to(role_column);
        rows.extend(details(lab, state, &indent));
    }
    rows
}

fn replicas_of(lab: &Lab, port: Port) -> impl Iterator<Item = Port> {
    let follows =
        move |state: &&&State| state.replication.master.as_ref().is_some_and(|master| master.port == port);
    lab.states.iter().filter(follows).map(|state| state.place.port)
}

/// What stands under a branch, in the rows that follow it.
fn continued(branch: &str) -> &'static str {
    match branch {
        "├─" => "│ ",
        "└─" => "  ",
        _ => "",
    }
}

fn walk(
    lab: &Lab,
    port: Port,
    stem: String,
    branch: &'static str,
    order: &mut Vec<(Port, String, &'static str)>,
) {
    if order.iter().any(|(known, ..)| *known == port) {
        return;
    }
    let below = format!("{stem}{}", continued(branch));
    order.push((port, stem, branch));
    let replicas: Vec<_> = replicas_of(lab, port).collect();
    for replica in &replicas {
        walk(lab, *replica, below.clone(), if Some(replica) == replicas.last() { "└─" } else { "├─" }, order);
    }
}

fn details(lab: &Lab, state: &State, indent: &dyn Fn() -> Row) -> Rows {
    let (lang, own, mut rows) = (lab.scene.lang, &state.replication, Rows::new());
    if let Some(master) = &own.master {
        let (need, status) = status(lab, state, master);
        rows.push((need, indent().then(status)));
        rows.extend(arrivals(lab, master.port, state.place.port, indent));
    } else if let Some(backlog) = &own.backlog {
        let held =
            lang.node_backlog(size(backlog.held()), units::size(state.config.replication.backlog_bytes));
        rows.push((Need::Detail, indent().faint(held)));
    }
    for (_, wanted, count) in state.waits() {
        rows.push((Need::Trouble, indent().text(lang.node_waits(count, wanted), theme::WARNING)));
    }
    rows
}

/// How a replica stands with its master.
pub(super) fn status(lab: &Lab, state: &State, master: &Master) -> (Need, Row) {
    let (scene, lang, above) = (lab.scene, lab.scene.lang, lab.state(master.port));
    let trouble = match (master.link, lab.topology.obstacle(lab.states, state)) {
        (Link::Up(..), _) => None,
        (Link::Failed, _) => Some(lang.replica_failed()),
        (Link::Handshake(_), _) | (_, None) => Some(lang.replica_syncing()),
        (_, Some(Obstacle::Cut)) => Some(lang.obstacle_cut()),
        (_, Some(Obstacle::Ring)) => Some(lang.obstacle_ring()),
        (_, Some(Obstacle::MasterAdrift)) => Some(lang.obstacle_adrift()),
        (_, Some(Obstacle::Password)) => Some(lang.obstacle_password()),
    };
    // In a chain, what counts is the distance from its head.
    let upstream =
        std::iter::successors(Some(above), |it| Some(lab.state(it.replication.master.as_ref()?.port)));
    let id = state.replication_id();
    let offsets = upstream
        .take(lab.states.len())
        .filter(|it| it.replication_id() == id)
        .map(|it| it.replication.offset);
    let behind = offsets.max().unwrap_or(0).saturating_sub(state.replication.offset);
    let delay = lab.topology.wires.between(master.port, state.place.port).delay;
    let parts = [
        trouble.map(|trouble| scene.row().art("× ", theme::ERROR).text(trouble, theme::ERROR)),
        (behind > 0).then(|| scene.row().text(lang.replica_behind(size(behind)), theme::WARNING)),
        (behind == 0 && trouble.is_none()).then(|| scene.row().text(lang.replica_in_step(), theme::GOOD)),
        (delay > 0).then(|| scene.row().faint(lang.wire_delay(units::duration(delay)))),
    ];
    let row = parts.into_iter().flatten().reduce(|row, part| row.faint(scene.canvas.separator()).then(part));
    let is_well = trouble.is_none() && behind == 0 && delay == 0;
    (if is_well { Need::News } else { Need::Trouble }, row.unwrap_or_else(|| scene.row()))
}

/// The first commands that are on their way to a replica.
fn arrivals(lab: &Lab, from: Port, to: Port, indent: &dyn Fn() -> Row) -> Rows {
    let (scene, mut rows) = (lab.scene, Rows::new());
    for (arrival, message) in lab.topology.wires.on_the_way(from, to).take(DRAWN_COMMANDS) {
        let mut add = |words: &[&[u8]]| {
            let row = indent()
                .faint(scene.lang.arrives_in(scene.countdown(arrival)))
                .words(words, [theme::ACCENT; 2]);
            rows.push((if rows.is_empty() { Need::Trouble } else { Need::Detail }, row));
            if rows.len() < DRAWN_COMMANDS { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        match message {
            Message::Replication(_, Signal::FullResync { .. }) => _ = add(&[b"FULLRESYNC", b"+", b"RDB"]),
            Message::Replication(_, Signal::Continue { .. }) => _ = add(&[b"CONTINUE"]),
            Message::Replication(_, Signal::Stream(bytes)) => each_command(bytes, |words| match words {
                [b"SELECT", _] => ControlFlow::Continue(()),
                _ => add(words),
            }),
            _ => {}
        }
    }
    rows.truncate(DRAWN_COMMANDS);
    rows
}

/// Says how the last replica to connect caught up, and why in that way.
pub(super) fn remark(lab: &Lab, sheet: &mut Sheet) {
    let (lang, Some(port)) = (lab.scene.lang, lab.topology.last_synced) else { return };
    let master = lab.state(port).replication.master.as_ref().filter(|master| master.is_up());
    match master.and_then(|master| master.last_sync) {
        None => {}
        Some(Resync::Partial { missed }) => sheet.say(&lang.synced_partly(port, size(missed)), theme::PLAIN),
        Some(Resync::Full { rdb_bytes, cause }) => {
            let (why, style) = match cause {
                Cause::OtherHistory => (lang.cause_other_history().into(), theme::PLAIN),
                Cause::Ahead(bytes) => (lang.cause_ahead(size(bytes)), theme::WARNING),
                Cause::BeyondBacklog { missed, held } => {
                    (lang.cause_backlog(size(missed), size(held)), theme::PLAIN)
                }
            };
            sheet.say(&lang.synced_fully(port, units::size(rdb_bytes), why), style);
        }
    }
}
