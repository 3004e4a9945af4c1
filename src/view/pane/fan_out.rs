//! Where the message that was just published went.
//!
//! ```text
//! PUBLISH news hello
//! ├─▶ A news
//! ╰─▶ B pattern n*
//! ```

use super::kit::{Row, Scene};
use crate::engine::Topic;
use crate::inspect::Invocation;
use crate::view::{theme, units};

/// The last command, if it published.
pub fn published<'a>(scene: &Scene<'a>) -> Option<Invocation<'a>> {
    let last = scene.journal.marked_command()?.events.iter().rev().find_map(Invocation::of)?;
    matches!(last.command.name, "publish" | "spublish").then_some(last)
}

/// At most `room` rows, or none if the last command published nothing.
pub fn rows(scene: &Scene, room: usize) -> Vec<Row> {
    let Some(Invocation { command, args, .. }) = published(scene).filter(|_| room > 1) else {
        return Vec::new();
    };
    let topic = if command.name == "publish" { Topic::Channel } else { Topic::Shard };
    let copies = scene.state.subscribers.receivers(topic, &args[1]);
    let mut rows = vec![scene.row().command(command, args)];
    if copies.is_empty() {
        rows.push(scene.row().art("╰─× ", theme::ERROR).text(scene.lang.nobody_listens(), theme::ERROR));
    }
    let drawn = if copies.len() < room { copies.len() } else { room - 2 };
    for (nth, (client, pattern)) in copies[..drawn].iter().enumerate() {
        let branch = if nth + 1 == copies.len() { "╰─▶ " } else { "├─▶ " };
        let row = scene.row().art(branch, theme::VISITED).then(scene.client(*client)).gap(1);
        let row =
            row.faint(if pattern.is_some() { scene.lang.by_pattern() } else { scene.lang.by_channel() });
        rows.push(row.data_to_end(pattern.as_ref().unwrap_or(&args[1]), theme::VALUE));
    }
    if drawn < copies.len() {
        let more = scene.lang.more_after(units::count(copies.len() - drawn));
        rows.push(scene.row().art("╰─▶ ", theme::VISITED).faint(more));
    }
    rows
}
