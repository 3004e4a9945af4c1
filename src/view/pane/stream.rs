//! A stream: its entries in their nodes, how far each group has read, and what is pending.
//!
//! ```text
//! ╭ listpack · 2 entries · 52 B
//! │ 1-0 job=a
//! │ ╰ pending: ann, 1x, 3 s
//! ├◀━ workers has read to here
//! │*2-0 job=b
//! ```

use std::ops::RangeInclusive;

use ratatui::text::Line;

use super::encoding;
use super::held::Held;
use super::kit::{Row, Scene, Sheet, marked};
use crate::base::Bytes;
use crate::inspect::Mark;
use crate::value::stream::{Entries, Entry, Group, Node, StreamEvent, StreamId};
use crate::value::{Stream, ValueEvent};
use crate::view::{theme, units};

/// The group last used is always among those drawn.
const DRAWN_GROUPS: usize = 4;
const MOST_ROWS: usize = 30;
/// The fields of one entry wrap onto this many rows.
const ENTRY_ROWS: usize = 3;

/// What the last command did to an entry, and for which group.
struct Touch<'a> {
    ids: RangeInclusive<StreamId>,
    group: Option<&'a Bytes>,
    mark: Mark,
    acknowledged: bool,
}

impl<'a> Touch<'a> {
    fn of(event: &'a StreamEvent) -> Option<Self> {
        use StreamEvent::*;
        let (id, group, mark) = match event {
            Added(id) | Deleted(id) => (id, None, Mark::Wrote),
            Repeated(id) | Read(id, _) => (id, None, Mark::Read),
            Delivered { group, id, .. }
            | DeliveredAgain { group, id, .. }
            | Acknowledged { group, id, .. }
            | Claimed { group, id, .. }
            | Released { group, id, .. }
            | ReferenceDropped { group, id }
            | StillNeeded { group, id } => (id, Some(group), Mark::Read),
            NodeOpened { .. } | NodeDropped { .. } | NodeSpared { .. } => return None,
        };
        let last = if let Read(_, last) = event { last } else { id };
        Some(Self { ids: *id..=*last, group, mark, acknowledged: matches!(event, Acknowledged { .. }) })
    }
}

struct Log<'a> {
    scene: &'a Scene<'a>,
    entries: &'a Entries,
    groups: Vec<&'a Group>,
    touches: Vec<Touch<'a>>,
}

pub fn draw(scene: &Scene, held: &Held, stream: &Stream, mut sheet: Sheet) -> Vec<Line<'static>> {
    let (lang, entries) = (scene.lang, stream.entries());
    let events = held.marks.reports.iter().filter_map(|report| match report {
        ValueEvent::Stream(event) => Some(event),
        _ => None,
    });
    let touches: Vec<_> = events.clone().filter_map(Touch::of).collect();
    let used = touches.iter().rev().find_map(|touch| stream.groups.get(touch.group?));
    let others = stream.groups.iter().filter(|group| used.is_none_or(|used| used.name() != group.name()));
    let groups = used.into_iter().chain(others).take(DRAWN_GROUPS).collect();
    let log = Log { scene, entries, groups, touches };

    sheet.keep(4);
    if let Some(news) = events.rev().find_map(|event| news(scene, event)) {
        sheet.say(&news, theme::STRONG);
    }
    if entries.is_empty() {
        sheet.keep(0);
        sheet.headline(scene.row().plain(lang.stream_empty(entries.history().last_id)));
    }
    for group in &log.groups {
        let lag = group.lag(entries).map_or_else(|| "?".into(), units::count);
        let name = scene.row().data(group.name(), scene.width() / 3, theme::ACCENT);
        sheet.fact(name.plain(lang.group_standing(units::count(group.pending_count()), lag)));
    }
    if let more @ 1.. = stream.groups.iter().len() - log.groups.len() {
        sheet.say(&lang.groups_left_out(more), theme::FAINT);
    }
    sheet.keep((2 * entries.len() + 2).min(12));
    sheet.caption(if log.groups.is_empty() { lang.about_stream() } else { lang.about_groups() });
    let picture = log.picture(sheet.room().min(MOST_ROWS));
    sheet.finish(picture)
}

fn news(scene: &Scene, event: &StreamEvent) -> Option<String> {
    let (lang, name) = (scene.lang, |name: &Bytes| scene.shown(name, 12));
    Some(match event {
        StreamEvent::NodeOpened { cause: Some(cause), .. } => lang.node_opened(encoding::cause(scene, cause)),
        StreamEvent::NodeSpared { entries, .. } => lang.node_spared(entries),
        StreamEvent::Deleted(_) => lang.entry_flagged().into(),
        StreamEvent::Repeated(_) => lang.entry_repeated().into(),
        StreamEvent::Claimed { from: Some(from), to, .. } => lang.entry_claimed(name(to), name(from)),
        StreamEvent::StillNeeded { group, .. } => lang.entry_still_needed(name(group)),
        _ => return None,
    })
}

impl Log<'_> {
    fn picture(&self, room: usize) -> Vec<Row> {
        let (scene, scroll) = (self.scene, self.scene.viewport.scroll);
        let newest = self.entries.nodes().next_back().map(Node::last_id).unwrap_or_default();
        let anchor = self.touches.last().map_or(newest, |touch| *touch.ids.start());
        // Entries have no index, so only those within reach of the anchor are walked.
        let stored = |from, to| {
            self.entries
                .nodes_covering(from, to)
                .flat_map(|node| node.entries().map(move |entry| (node, entry)))
        };
        let before = stored(StreamId::MIN, anchor).rev().skip_while(|(_, entry)| entry.id >= anchor);
        let mut near: Vec<_> = before.take(scroll.min(0).unsigned_abs().saturating_add(room + 1)).collect();
        near.reverse();
        let after = stored(anchor, StreamId::MAX).skip_while(|(_, entry)| entry.id < anchor);
        near.extend(after.take(scroll.max(0).unsigned_abs().saturating_add(room + 1)));

        // Each row comes with whether it is a live entry.
        let (mut rows, mut anchor_row) = (Vec::new(), 0);
        for (index, (node, entry)) in near.iter().enumerate() {
            if entry.id == node.master_id() {
                rows.push((self.node(node), false));
            }
            if index == 0 && self.entries.nodes().next().is_some_and(|first| first.master_id() == entry.id) {
                rows.extend(self.cursors(|last| last < entry.id).map(|row| (row, false)));
            }
            let lines = self.entry(*entry).into_iter().enumerate();
            rows.extend(lines.map(|(nth, row)| (row, nth == 0 && !entry.is_deleted())));
            rows.extend(
                self.groups.iter().filter_map(|group| self.pending(group, entry.id)).map(|row| (row, false)),
            );
            let next = near.get(index + 1).map(|(_, next)| next.id);
            let reaches = |last| entry.id <= last && next.map_or(entry.id == newest, |next| last < next);
            rows.extend(self.cursors(reaches).map(|row| (row, false)));
            if entry.id <= anchor {
                anchor_row = rows.len() - 1;
            }
        }
        let shown = scene.window(rows.len(), room - usize::from(rows.len() > room && room > 1), anchor_row);
        let drawn = rows[shown.clone()].iter().filter(|(_, is_entry)| *is_entry).count();
        let mut note = scene.row();
        for (more, arrow) in [(shown.start > 0, "↑ "), (shown.end < rows.len(), "↓ ")] {
            note = if more { note.art(arrow, theme::FAINT) } else { note };
        }
        let note = (note.width() > 0)
            .then(|| note.faint(scene.lang.entries_drawn(drawn, units::count(self.entries.len()))));
        rows.drain(shown).map(|(row, _)| row).chain(note).collect()
    }

    fn node(&self, node: &Node) -> Row {
        let (lang, dot) = (self.scene.lang, self.scene.canvas.separator());
        let count = units::counted(node.live(), |n| lang.n_entries(n));
        self.scene
            .row()
            .art("╭ ", theme::FRAME)
            .faint(format!("listpack{dot}{count}{dot}{}", units::size(node.bytes())))
    }

    fn entry(&self, entry: Entry) -> Vec<Row> {
        let marks = self.touches.iter().filter(|touch| touch.ids.contains(&entry.id)).map(|touch| touch.mark);
        let mark = marks.max().unwrap_or_default();
        let mut row = self.scene.row().art("│", theme::FRAME).sign(mark);
        if entry.is_deleted() {
            return vec![
                row.text(entry.id.to_string(), theme::GONE).gap(1).faint(self.scene.lang.entry_deleted()),
            ];
        }
        row = row.text(entry.id.to_string(), marked(mark, theme::NUMBER));
        let (mut rows, indented) = (Vec::new(), self.scene.row().art("│", theme::FRAME).gap(3));
        let room = indented.room().saturating_sub(2);
        for (name, value) in entry.fields() {
            let field = name.with_text(|name| self.scene.row().data(name, room / 2, theme::PLAIN)).faint("=");
            let room = room.saturating_sub(field.width());
            let field = value.with_text(|value| field.data(value, room, theme::VALUE));
            if field.width() >= row.room() {
                if rows.len() + 1 == ENTRY_ROWS {
                    row = row.art("…", theme::FAINT);
                    break;
                }
                rows.push(std::mem::replace(&mut row, indented.clone()));
            }
            row = row.gap(1).then(field);
        }
        rows.push(row);
        rows
    }

    fn pending(&self, group: &Group, id: StreamId) -> Option<Row> {
        let (scene, lang) = (self.scene, self.scene.lang);
        let touch =
            self.touches.iter().rfind(|touch| touch.ids.contains(&id) && touch.group == Some(group.name()));
        let pending = group.pending(id);
        if pending.is_none() && !touch?.acknowledged {
            return None;
        }
        let row =
            scene.row().art("│ ╰", theme::FRAME).sign(if touch.is_some() { Mark::Wrote } else { Mark::None });
        let row = if self.groups.len() > 1 { row.data(group.name(), 8, theme::ACCENT).gap(1) } else { row };
        let Some(pending) = pending else { return Some(row.text(lang.entry_acknowledged(), theme::GOOD)) };
        let Some(owner) = &pending.owner else {
            return Some(row.text(lang.entry_released(), theme::WARNING));
        };
        let idle = scene.time_since(pending.delivered_at);
        let row = row.text(lang.entry_pending(scene.shown(owner, 10)), theme::WARNING);
        Some(row.faint(format!(", {}x, {idle}", pending.deliveries)))
    }

    /// A line for each group whose last delivered ID is `here`.
    fn cursors(&self, here: impl Fn(StreamId) -> bool) -> impl Iterator<Item = Row> {
        let scene = self.scene;
        self.groups.iter().filter(move |group| here(group.last_id)).map(move |group| {
            let row =
                scene.row().art("├◀━ ", theme::ACCENT).data(group.name(), scene.width() / 3, theme::COMMAND);
            row.text(scene.lang.group_cursor(), theme::ACCENT)
        })
    }
}
