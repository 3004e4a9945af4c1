//! The keys of a database: a table of them, or the dict that holds them.

use unicode_width::UnicodeWidthStr;

use super::Lens;
use super::dict::{Entry, Table};
use super::kit::{Row, Scene, Sheet, marked};
use crate::base::Bytes;
use crate::encoding::arena::Id;
use crate::engine::Db;
use crate::inspect::{KeyName, Mark, table};
use crate::view::{Panel, styled, theme, units};

/// Up to this many keys are sorted by name. More are shown as they lie in the dict.
const SORTED_KEYS: usize = 256;

pub fn draw(scene: &Scene, db: usize, usual: Lens) -> Panel {
    let (keys, lang) = (&scene.state.dbs[db], scene.lang);
    let mut sheet = Sheet::new(scene, 3);
    let lines = if keys.is_empty() {
        sheet.keep(0);
        sheet.headline(styled::marked(lang.keys_none(), theme::PLAIN));
        sheet.finish(Vec::new())
    } else if usual.zoomed(scene, &[Lens::Entries, Lens::Dict]) == Lens::Dict {
        let scan = scene.journal.key_scan().filter(|(scanned, _)| *scanned == db).map(|(_, scan)| scan);
        let entry = |id| {
            let name = keys.key(id);
            Entry {
                name,
                detail: String::new(),
                mark: if scan.is_some() { Mark::None } else { mark(scene, db, name) },
            }
        };
        let sought = scene.journal.last_key().filter(|name| name.db == db).map(|name| &*name.key);
        Table { dict: keys.objects(), sought, scan, entry: &entry }.draw(scene, sheet)
    } else {
        let picture = browse(scene, db, keys, sheet.room().saturating_sub(1));
        sheet.finish(picture)
    };
    let count = units::counted(keys.len(), |n| lang.n_keys(n));
    let mut panel = Panel::new(scene.title(scene.row().plain(format!("db{db}")), [count]), lines);
    panel.corner = scene.row().faint(units::size(keys.memory())).into();
    panel
}

fn mark(scene: &Scene, db: usize, key: &[u8]) -> Mark {
    match scene.journal.marks(&KeyName { db, key: key.into() }) {
        None => Mark::None,
        Some(marks) if marks.changed || marks.replaced || marks.deadline_changed => Mark::Wrote,
        Some(_) => Mark::Read,
    }
}

fn browse(scene: &Scene, db: usize, keys: &Db, room: usize) -> Vec<Row> {
    let dict = keys.objects();
    let last = scene.journal.last_key().filter(|name| name.db == db).and_then(|name| keys.peek(&name.key));
    let rows = if keys.len() > room { room.saturating_sub(1) } else { room };
    if keys.len() <= SORTED_KEYS {
        let mut all = table::entries_from(dict, 0, SORTED_KEYS);
        all.sort_unstable_by_key(|id| keys.key(*id));
        let shown = scene.window(all.len(), rows, all.iter().position(|id| Some(*id) == last).unwrap_or(0));
        let mut lines = lines(scene, db, keys, &all[shown.clone()]);
        lines.extend(scene.left_out(&shown, all.len()));
        return lines;
    }
    let buckets = table::widest(dict);
    let home = last.map_or(0, |id| table::bucket_of(dict, id));
    let first = scene.scrolled(home, buckets - 1, buckets / keys.len(), rows);
    let shown = table::entries_from(dict, first, rows);
    let mut lines = lines(scene, db, keys, &shown);
    lines.push(scene.row().faint(scene.lang.keys_from_bucket(units::count(keys.len() - shown.len()), first)));
    lines
}

fn lines(scene: &Scene, db: usize, keys: &Db, ids: &[Id]) -> Vec<Row> {
    let listed = |id: &Id| {
        let value = keys.value(*id);
        let ttl = keys.deadline(*id).map(|deadline| scene.time_to(deadline)).unwrap_or_default();
        let facts = [
            value.kind().name().into(),
            value.encoding().name().into(),
            units::count(value.size()),
            units::size(keys.memory_usage(*id)),
            ttl,
        ];
        let (name, is_stale) = (keys.key(*id), keys.is_expired(*id, scene.state.now));
        Listed { name: name.into(), mark: mark(scene, db, name), is_stale, facts }
    };
    table(scene, &ids.iter().map(listed).collect::<Vec<_>>())
}

/// One line of the table.
pub struct Listed {
    pub name: Bytes,
    pub mark: Mark,
    pub is_stale: bool,
    /// Its type, encoding, length, memory and TTL. A column with nothing in it is left out.
    pub facts: [String; 5],
}

pub fn table(scene: &Scene, keys: &[Listed]) -> Vec<Row> {
    let lang = scene.lang;
    let headings =
        [lang.column_type(), lang.column_encoding(), lang.column_length(), lang.column_memory(), "TTL"]
            .map(String::from);
    let mut widths: [usize; 5] =
        std::array::from_fn(|column| match keys.iter().map(|key| key.facts[column].width()).max() {
            Some(widest @ 1..) => widest.max(headings[column].width()) + 1 + scene.width() / 70,
            _ => 0,
        });
    let names: Vec<_> = keys.iter().map(|key| scene.shown(&key.name, scene.width())).collect();
    let longest = names.iter().map(|name| name.width()).max().unwrap_or(0).max(lang.part_key().width());
    // A narrow panel gives up the length and then the memory, to leave the names readable.
    for (column, readable) in [(2, 24), (3, 14)] {
        if widths.iter().sum::<usize>() + 1 + longest.min(readable) > scene.width() {
            widths[column] = 0;
        }
    }
    let name_width = scene.width().saturating_sub(widths.iter().sum::<usize>() + 1).min(longest);
    let line = |row: Row, facts: &[String; 5], styles: [_; 5]| {
        (0..5).filter(|column| widths[*column] > 0).fold(row.pad_to(name_width + 1), |row, column| {
            let (text, end) = (facts[column].clone(), row.width() + widths[column]);
            match column {
                0 | 1 => row.gap(1 + scene.width() / 70).text(text, styles[column]).pad_to(end),
                _ => row.right(text, widths[column], styles[column]),
            }
        })
    };
    let mut rows = vec![line(scene.row().gap(1).faint(lang.part_key()), &headings, [theme::FAINT; 5])];
    for Listed { name, mark, is_stale, facts } in keys {
        let row = scene.row().sign(*mark).data(name, name_width, marked(*mark, theme::KEY));
        let ttl = if *is_stale { theme::ERROR } else { theme::PLAIN };
        rows.push(line(row, facts, [theme::PLAIN, theme::ACCENT, theme::NUMBER, theme::FAINT, ttl]));
    }
    rows
}
