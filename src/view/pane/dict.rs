//! A dict: buckets and their chains, both tables during a rehash, and the cursor of a scan.

use ratatui::text::Line;

use super::kit::{Row, Scene, Sheet, marked};
use crate::encoding::arena::Id;
use crate::encoding::dict::{Dict, Sweep};
use crate::inspect::Mark;
use crate::view::{theme, units};

/// A panel this wide has its buckets in two columns.
const TWO_COLUMNS: usize = 80;

/// How one entry is shown.
pub struct Entry<'a> {
    pub name: &'a [u8],
    /// Its value or score, shown where there is room.
    pub detail: String,
    pub mark: Mark,
}

pub struct Table<'a, T> {
    pub dict: &'a Dict<T>,
    /// The name last looked for, whether or not it is there.
    pub sought: Option<&'a [u8]>,
    pub scan: Option<Sweep>,
    pub entry: &'a dyn Fn(Id) -> Entry<'a>,
}

/// One of the dict's two tables.
#[derive(Clone, Copy)]
struct Side {
    buckets: usize,
    old: bool,
}

impl<T: Clone + Default> Table<'_, T> {
    pub fn draw(&self, scene: &Scene, mut sheet: Sheet) -> Vec<Line<'static>> {
        let (dict, lang) = (self.dict, scene.lang);
        let new = Side { buckets: dict.buckets(), old: false };
        sheet.keep(4);
        self.explain(scene, &mut sheet);
        sheet.keep(dict.buckets().max(dict.old_buckets()).min(8) + 1);
        sheet.caption(match self.scan {
            Some(_) => lang.about_scan(),
            None if dict.is_rehashing() => lang.about_rehash(),
            None => lang.about_dict(),
        });
        let room = sheet.room().min(24);
        let picture = if dict.is_rehashing() {
            self.both_tables(scene, Side { buckets: dict.old_buckets(), old: true }, new, room)
        } else {
            let columns = if scene.width() >= TWO_COLUMNS && new.buckets > room { 2 } else { 1 };
            scene.listing((new.buckets, columns), room, self.anchor(new), |shown| {
                let width = scene.width() / columns;
                let mut rows = shown.clone().map(|place| self.bucket(scene, new, place, width));
                let left = rows.by_ref().take(shown.len().div_ceil(columns)).collect();
                scene.beside(left, width, rows.collect())
            })
        };
        sheet.finish(picture)
    }

    fn explain(&self, scene: &Scene, sheet: &mut Sheet) {
        let (dict, lang) = (self.dict, scene.lang);
        if let Some(scan) = self.scan {
            let told =
                if scan.to == 0 { lang.scan_done(scan.from) } else { lang.scan_went(scan.from, scan.to) };
            sheet.say(&told, theme::PLAIN);
        } else if let Some(name) = self.sought.filter(|_| dict.buckets() > 0) {
            let bucket = dict.hash(name) as usize % dict.buckets();
            let name = scene.shown(name, scene.width().saturating_sub(28).max(8));
            sheet.say(&lang.hashes_to(name, dict.buckets(), bucket), theme::PLAIN);
        }
        let (part, whole, label) = match dict.is_rehashing() {
            true => (dict.moved_buckets(), dict.old_buckets(), lang.rehash_progress()),
            false => (dict.len(), dict.buckets(), lang.dict_load()),
        };
        sheet.rows([scene.gauge(part, whole, label)]);
    }

    fn both_tables(&self, scene: &Scene, old: Side, new: Side, room: usize) -> Vec<Row> {
        let width = scene.width() / 2;
        let column = |side: Side, name: &str| {
            // Each table is scrolled as far as it goes. The larger says how far that is.
            let scene =
                Scene { steered: scene.steered && side.buckets == old.buckets.max(new.buckets), ..*scene };
            let shown = scene.window(side.buckets, room.saturating_sub(1), self.anchor(side));
            let title = match units::count(side.buckets) {
                buckets if shown.len() == side.buckets => scene.lang.whole_table(name, buckets),
                buckets => scene.lang.part_of_table(name, shown.len(), buckets),
            };
            let buckets = shown.map(|place| self.bucket(&scene, side, place, width));
            [scene.row().text(title, theme::STRONG).gap(usize::from(side.old))]
                .into_iter()
                .chain(buckets)
                .collect()
        };
        let left = column(old, scene.lang.old_table());
        scene.beside(left, width, column(new, scene.lang.new_table()))
    }

    /// The bucket that is drawn in this place, and the other way round. During a scan, the buckets
    /// stand in the order of its visits.
    fn in_order(&self, side: Side, place: usize) -> usize {
        match self.scan {
            Some(_) => place.reverse_bits().unbounded_shr(usize::BITS - side.buckets.max(1).ilog2()),
            None => place,
        }
    }

    fn anchor(&self, side: Side) -> usize {
        let within = |number: usize| number & side.buckets.saturating_sub(1);
        match (self.scan, self.sought) {
            (Some(Sweep { to: 0, .. }), _) => side.buckets.saturating_sub(1),
            (Some(Sweep { to, .. }), _) => self.in_order(side, within(to as usize)),
            (None, Some(name)) if !side.old => within(self.dict.hash(name) as usize),
            // The old table shows where the rehash has got to, unless the name is still in it.
            (None, Some(name)) => {
                let bucket = within(self.dict.hash(name) as usize);
                let holds = self.dict.old_chain(bucket).any(|id| (self.entry)(id).name == name);
                if holds { bucket } else { self.dict.moved_buckets() }
            }
            (None, None) => self.dict.moved_buckets(),
        }
    }

    fn bucket(&self, scene: &Scene, side: Side, place: usize, width: usize) -> Row {
        let bucket = self.in_order(side, place);
        let chain: Vec<_> = match side.old {
            true => self.dict.old_chain(bucket).map(self.entry).collect(),
            false => self.dict.chain(bucket).map(self.entry).collect(),
        };
        let mut row = scene.row();
        let mut number = theme::FAINT;
        if let Some(scan) = self.scan {
            let visited = scan.visited(bucket, side.buckets);
            let is_next = scan.to != 0 && scan.to as usize % side.buckets == bucket;
            row = if is_next {
                row.art("◉", theme::GOOD)
            } else {
                row.sign(if visited { Mark::Read } else { Mark::None })
            };
            number = if is_next {
                theme::GOOD
            } else if visited {
                theme::VISITED
            } else {
                number
            };
            let bits = side.buckets.ilog2() as usize;
            if bits * 3 < width {
                row = row.text(format!("{bucket:0bits$b} "), number);
            }
        }
        row = row.right(bucket.to_string(), units::digits(side.buckets - 1), number).art(" │", theme::FRAME);
        if side.old && bucket < self.dict.moved_buckets() {
            return row.gap(1).faint(scene.lang.bucket_moved());
        }
        if chain.is_empty() {
            return row.art("·", theme::FAINT);
        }
        let room = width.saturating_sub(row.width() + 1);
        row.then(links(scene, &chain, room))
    }
}

/// A chain in `room` columns. It gives up the details first, and then the entries with no mark.
fn links(scene: &Scene, chain: &[Entry], room: usize) -> Row {
    let link = |row: Row, entry: &Entry, name_room: usize| {
        // In ASCII, an arrowhead would look like the sign of a read.
        let gap = usize::from(row.width() > 0);
        let row = row.gap(gap).text(scene.canvas.glyph("→", "-"), theme::ACCENT).sign(entry.mark);
        row.data(entry.name, name_room, marked(entry.mark, theme::PLAIN))
    };
    let first = |count: usize, detailed: bool| {
        let row = chain[..count].iter().fold(scene.row(), |row, entry| {
            match link(row, entry, (room * 2 / 3).max(room.min(16).saturating_sub(2))) {
                row if detailed && !entry.detail.is_empty() => {
                    row.faint("=").text(entry.detail.clone(), theme::VALUE)
                }
                row => row,
            }
        });
        if count < chain.len() { row.faint(format!(" +{}", chain.len() - count)) } else { row }
    };
    let (place, best) =
        chain.iter().enumerate().rev().max_by_key(|(_, entry)| entry.mark).expect("it has entries");
    let shorter = (place + 1..=chain.len()).rev().map(|count| first(count, false));
    if let Some(row) = [first(chain.len(), true)].into_iter().chain(shorter).find(|row| row.width() <= room) {
        return row;
    }
    let others = if chain.len() > 1 { format!(" +{}", chain.len() - 1) } else { String::new() };
    link(scene.row(), best, room.saturating_sub(2 + others.len())).faint(others)
}
