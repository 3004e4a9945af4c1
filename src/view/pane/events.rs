//! What has lately happened: each command, and under it what it set off.

use super::encoding;
use super::evict::story;
use super::kit::{Row, Scene, Sheet};
use crate::engine::{Event, Expiry, KeyEvent};
use crate::inspect::{Invocation, Step};
use crate::value::ValueEvent;
use crate::view::{Panel, theme, units};

/// A step with more lines than this shows its first ones and counts the rest.
const LINES_PER_STEP: usize = 8;

pub fn draw(scene: &Scene) -> Panel {
    let mut sheet = Sheet::new(scene, 0);
    let room = scene.rows();
    let wanted = room + scene.viewport.scroll.min(0).unsigned_abs();
    // Latest first, and only as far back as is in view.
    let steps = scene.journal.steps().rev().flat_map(|step| lines(scene, step).into_iter().rev());
    let mut rows: Vec<_> = steps.take(wanted.saturating_add(1)).collect();
    rows.reverse();
    if rows.is_empty() {
        sheet.say(scene.lang.events_none(), theme::PLAIN);
    }
    let (len, last_start) = (rows.len(), rows.len().saturating_sub(room));
    let start = scene.scrolled(last_start, last_start, 1, room);
    let mut panel = Panel::new(scene.lang.events_title(), sheet.finish(rows.split_off(start)));
    let mut corner = scene.row();
    for (more, arrow, word) in [
        (start > 0, "↑ ", scene.lang.events_earlier()),
        (start + room < len, " ↓ ", scene.lang.events_later()),
    ] {
        corner = if more { corner.art(arrow, theme::FAINT).faint(word) } else { corner };
    }
    panel.corner = corner.into();
    panel
}

fn lines(scene: &Scene, step: &Step) -> Vec<Row> {
    // The time since the lab started needs no time zone.
    let seconds = step.at.saturating_sub(scene.state.started).max(0) / 1000;
    let time = format!("{}:{:02} ", seconds / 60, seconds % 60);
    let mut events = step.events.iter().filter(|event| is_told(event));
    let mut rows = Vec::new();
    for event in events.by_ref().take(LINES_PER_STEP) {
        let row = if rows.is_empty() { scene.row().faint(time.clone()) } else { scene.row().gap(time.len()) };
        rows.push(line(scene, row, event));
        if let Event::Key { event: KeyEvent::Value(ValueEvent::Converted { cause, .. }), .. } = event {
            let cause = scene.row().faint(encoding::cause(scene, cause));
            rows.push(scene.row().gap(cause.room().min(time.len() + 2)).then(cause));
        }
    }
    let more = events.count();
    rows.extend(
        (more > 0).then(|| scene.row().gap(time.len() + 2).faint(scene.lang.more_after(units::count(more)))),
    );
    rows
}

fn is_told(event: &Event) -> bool {
    match event {
        // Evictions and expiries have lines of their own, which say more than their notifications.
        Event::Key { event: KeyEvent::Announced { action, .. }, .. } => {
            !matches!(*action, "evicted" | "expired" | "keymiss" | "new")
        }
        Event::Key { event, .. } => {
            matches!(event, KeyEvent::Expired { .. } | KeyEvent::Value(ValueEvent::Converted { .. }))
        }
        Event::Started { .. } | Event::Evicted(_) | Event::OutOfMemory(_) | Event::DbReplaced { .. } => true,
        Event::Blocked { .. } | Event::Unblocked { .. } => true,
        _ => false,
    }
}

fn line(scene: &Scene, row: Row, event: &Event) -> Row {
    let lang = scene.lang;
    if let Some(Invocation { client, command, args, .. }) = Invocation::of(event) {
        let row =
            if scene.state.clients.iter().len() > 1 { row.then(scene.client(client)).gap(1) } else { row };
        return row.command(command, args);
    }
    let row = row.art("· ", theme::FAINT);
    let named =
        |row: Row, db, key| row.gap(1).text(scene.key_label(db, key, scene.width() / 3), theme::KEY).gap(1);
    match event {
        Event::Key { db, key, event: KeyEvent::Announced { action, .. } } => {
            named(row.plain(*action), *db, key)
        }
        Event::Key { db, key, event: KeyEvent::Expired { how, .. } } => {
            let how = if *how == Expiry::Lazy { lang.event_lazily() } else { lang.event_actively() };
            named(row.text("expired", theme::ERROR), *db, key).faint(how)
        }
        Event::Key { event: KeyEvent::Value(ValueEvent::Converted { from, to, .. }), .. } => row
            .text(format!("{} {} {}", from.name(), scene.canvas.glyph("→", "->"), to.name()), theme::WARNING),
        Event::Evicted(eviction) => named(row.text("evicted", theme::ERROR), eviction.db, &eviction.victim)
            .faint(story::reason(eviction, lang)),
        Event::OutOfMemory(refusal) => row
            .text(lang.event_oom(units::count(refusal.used), units::count(refusal.maxmemory)), theme::ERROR),
        Event::DbReplaced { db, keys_before, .. } => {
            row.plain(lang.event_db_replaced(db, units::counted(*keys_before, |n| lang.n_keys(n))))
        }
        Event::Blocked { client } => row.then(scene.client(*client)).gap(1).plain(lang.event_blocked()),
        Event::Unblocked { client } => row.then(scene.client(*client)).gap(1).plain(lang.event_unblocked()),
        _ => row,
    }
}
