//! The clients: who waits for what, what is queued or watched, and who is subscribed.

use super::fan_out;
use super::kit::{Row, Scene, Sheet};
use crate::base::Bytes;
use crate::engine::{Client, Modes, Topic};
use crate::resp::Protocol;
use crate::view::{Panel, theme, units};

const INDENT: usize = 2;
const DRAWN_QUEUES: usize = 3;

pub fn draw(scene: &Scene) -> Panel {
    let clients: Vec<_> = scene.state.clients.iter().collect();
    let mut sheet = Sheet::new(scene, clients.len().min(4));
    sheet.keep(clients.len().min(3));
    sheet.rows(fan_out::rows(scene, (sheet.room() / 2).max(4)));
    sheet.rows(scene.state.waiters.iter().take(DRAWN_QUEUES).map(|(db, key, queue)| {
        let row = scene
            .row()
            .faint(scene.lang.queue_for())
            .text(scene.key_label(db, key, scene.width() / 3), theme::KEY);
        row.listed(
            queue.iter().map(|client| scene.row().art("← ", theme::ACCENT).then(scene.client(*client))),
            queue.len(),
        )
    }));
    sheet.keep(clients.len() + rows_wanted(scene));
    sheet.caption(if clients.len() == 1 { scene.lang.clients_alone() } else { scene.lang.about_clients() });
    let picture = rows(scene, &clients, sheet.room());
    Panel::new(title(scene), sheet.finish(picture))
}

/// The rows that the compact panel could fill. 0 means that it has nothing to tell.
pub fn rows_wanted(scene: &Scene) -> usize {
    let rows = |client: &Client| {
        let queued = client.transaction.as_ref().map_or(0, |transaction| transaction.queued.len());
        1 + queued
            + usize::from(is_watching(client))
            + usize::from(client.blocked.is_some() || client.is_subscribed())
    };
    busy(scene).map(rows).sum()
}

pub fn draw_compact(scene: &Scene) -> Panel {
    let picture = rows(scene, &busy(scene).collect::<Vec<_>>(), scene.rows());
    Panel::new(title(scene), Sheet::new(scene, 0).finish(picture))
}

fn is_watching(client: &Client) -> bool {
    !client.watched.is_empty() || client.changed_under_watch.is_some()
}

fn busy<'a>(scene: &Scene<'a>) -> impl Iterator<Item = &'a Client> {
    let is_busy = |client: &&Client| {
        client.blocked.is_some()
            || client.transaction.is_some()
            || client.is_subscribed()
            || is_watching(client)
    };
    scene.state.clients.iter().filter(is_busy)
}

fn title(scene: &Scene) -> ratatui::text::Line<'static> {
    scene.title(
        scene.row().plain(scene.lang.clients_title()),
        [units::count(scene.state.clients.iter().len())],
    )
}

/// As many clients as fit. Scrolling moves by whole clients.
fn rows(scene: &Scene, clients: &[&Client], room: usize) -> Vec<Row> {
    let share = (room / clients.len().max(1)).saturating_sub(2).max(2);
    let fitting = |first: usize| {
        let (mut rows, mut end) = (Vec::new(), first);
        for block in clients[first..].iter().map(|client| block(scene, client, share)) {
            let footer = usize::from(first > 0 || end + 1 < clients.len());
            if end > first && rows.len() + block.len() + footer > room {
                break;
            }
            rows.extend(block);
            end += 1;
        }
        rows.extend(scene.left_out(&(first..end), clients.len()));
        (rows, end)
    };
    let (rows, end) = fitting(0);
    match scene.scrolled(0, if end == clients.len() { 0 } else { clients.len() - 1 }, 1, end) {
        0 => rows,
        first => fitting(first).0,
    }
}

/// One client, with up to `most_queued` of the commands that it has queued.
fn block(scene: &Scene, client: &Client, most_queued: usize) -> Vec<Row> {
    let (lang, detail) = (scene.lang, || scene.row().gap(INDENT));
    let mut head = scene.client(client.id);
    if !client.name.is_empty() {
        head = head.gap(1).data(&client.name, 12, theme::PLAIN);
    }
    head = head.faint(format!(
        " db{}{} ",
        client.db,
        if client.protocol == Protocol::Resp3 { " RESP3" } else { "" }
    ));
    let mut rows = Vec::new();
    if let Some(blocked) = &client.blocked {
        let left = blocked.wait.deadline.map(|deadline| lang.blocked_for(scene.countdown(deadline)));
        rows.push(head.text(left.unwrap_or_else(|| lang.blocked_for_ever().into()), theme::WARNING));
        rows.push(detail().command(blocked.command, &blocked.args));
    } else if let Some(transaction) = &client.transaction {
        let queued = &transaction.queued;
        rows.push(head.text(lang.in_multi(units::count(queued.len())), theme::ACCENT));
        if transaction.doomed {
            rows.push(detail().art("× ", theme::ERROR).text(lang.multi_doomed(), theme::ERROR));
        }
        // The latest are kept, and their numbers say how many came before.
        let latest = queued.iter().enumerate().skip(queued.len().saturating_sub(most_queued));
        rows.extend(
            latest.map(|(nth, (command, args))| {
                detail().faint(format!("{}) ", nth + 1)).command(command, args)
            }),
        );
    } else if client.is_subscribed() {
        rows.push(head.text(lang.subscribed(), theme::GOOD));
    } else if client.modes.contains(Modes::MONITOR) {
        rows.push(head.text("MONITOR", theme::GOOD));
    } else {
        rows.push(
            head.faint(client.last_command.map(|command| lang.last_ran(command.title())).unwrap_or_default()),
        );
    }

    let name = |name: &Bytes, style| scene.row().data(name, scene.width() / 2, style);
    if let Some(key) = scene.state.broken_watch(client.id) {
        let told = lang.watch_broken(scene.shown(key, scene.width() / 4));
        rows.insert(1, detail().art("× ", theme::ERROR).text(told, theme::ERROR));
    } else if !client.watched.is_empty() {
        let keys = client.watched.keys().map(|(_, key)| name(key, theme::KEY));
        rows.insert(1, detail().faint(lang.watches()).listed(keys, client.watched.len()));
    }
    for (topic, label) in
        Topic::ALL.into_iter().zip([lang.to_channels(), lang.to_patterns(), lang.to_shards()])
    {
        let names = &client.subscriptions[topic];
        if !names.is_empty() {
            rows.push(
                detail()
                    .faint(label)
                    .listed(names.iter().map(|channel| name(channel, theme::VALUE)), names.len()),
            );
        }
    }
    rows
}
