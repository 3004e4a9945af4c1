//! A cuckoo filter: fingerprints in their buckets, and the kicks that made room for the last one.

use std::collections::BTreeSet;

use ratatui::text::Line;

use super::held::Held;
use super::kit::{Row, Scene, Sheet, marked};
use crate::inspect::Mark;
use crate::value::cuckoo::{CuckooEvent, Place};
use crate::value::{Cuckoo, DataType, ValueEvent};
use crate::view::{theme, units};

const TOLD_KICKS: usize = 3;
const MOST_ROWS: usize = 16;

pub fn draw(scene: &Scene, held: &Held, cuckoo: &Cuckoo, mut sheet: Sheet) -> Vec<Line<'static>> {
    let lang = scene.lang;
    let mut events: Vec<_> = (held.marks.reports.iter())
        .filter_map(|report| if let ValueEvent::Cuckoo(event) = report { Some(event) } else { None })
        .collect();
    // Only the last item is shown.
    events.drain(..events.iter().rposition(|event| matches!(event, CuckooEvent::Hashed { .. })).unwrap_or(0));
    let undone = events.iter().any(|event| matches!(event, CuckooEvent::GaveUp { .. }));
    let touched: Vec<_> = (events.iter())
        .filter_map(|event| match event {
            CuckooEvent::Found(at) => Some((*at, Mark::Read)),
            CuckooEvent::Placed { at, .. } | CuckooEvent::Removed(at) => Some((*at, Mark::Wrote)),
            CuckooEvent::Kicked { at, .. } if !undone => Some((*at, Mark::Wrote)),
            _ => None,
        })
        .collect();
    let newest = cuckoo.layer_count() - 1;
    let layer = touched.last().map_or(newest, |(at, _)| at.layer.min(newest));

    sheet.keep(2);
    let mut involved: BTreeSet<_> =
        touched.iter().filter(|(at, _)| at.layer == layer).map(|(at, _)| at.bucket).collect();
    let mut homes = None;
    if let Some(CuckooEvent::Hashed { item, fingerprint, buckets }) = events.first() {
        let (item, fingerprint) = (scene.shown(item, 12), format!("{fingerprint:02x}"));
        homes = buckets.get(layer).copied();
        involved.extend(homes.into_iter().flatten());
        // A layer that was added for this item came after it was hashed.
        if let Some([first, second]) = homes.or(buckets.last().copied()) {
            sheet.say(&lang.cuckoo_hashed(item, fingerprint, first, second), theme::PLAIN);
        }
    }
    tell(scene, &events, undone, &mut sheet);
    sheet.keep(4);
    let size = usize::from(cuckoo.shape().bucket_size);
    let slots = (0..=newest).map(|layer| cuckoo.bucket_count(layer) * size).sum();
    sheet.rows([scene.gauge(cuckoo.size(), slots, lang.slots_taken())]);
    if newest > 0 {
        sheet.say(&lang.layer_shown(layer + 1, newest + 1), theme::FAINT);
    }
    sheet.caption(lang.about_cuckoo());

    let (buckets, room) = (cuckoo.bucket_count(layer), sheet.room().min(MOST_ROWS));
    let margin = units::digits(buckets - 1);
    let pitch = margin + 3 * size + 4;
    let per_row = ((scene.width() + 2) / pitch).clamp(1, 8);
    let boxed = |row: Row, bucket: usize| {
        let style =
            if homes.is_some_and(|homes| homes.contains(&bucket)) { theme::COMMAND } else { theme::FAINT };
        let row = row.right(bucket.to_string(), margin, style).text("[", style);
        let slot = |row: Row, (slot, held): (usize, Option<u8>)| {
            let here = touched.iter().filter(|(at, _)| *at == Place { layer, bucket, slot });
            let mark = here.map(|(_, mark)| *mark).max().unwrap_or_default();
            match held {
                Some(print) => row.sign(mark).text(format!("{print:02x}"), marked(mark, theme::VALUE)),
                None => row.sign(mark).art("··", marked(mark, theme::FAINT)),
            }
        };
        cuckoo.bucket(layer, bucket).enumerate().fold(row, slot).text("]", style)
    };
    let grid = |buckets: Vec<usize>| -> Vec<Row> {
        let line = |line: &[usize]| {
            line.iter()
                .enumerate()
                .fold(scene.row(), |row, (nth, bucket)| boxed(row.pad_to(nth * pitch), *bucket))
        };
        buckets.chunks(per_row).map(line).collect()
    };
    // An item's buckets lie far apart, so in a large filter they are shown by themselves.
    let picture = if buckets.div_ceil(per_row) > room && !involved.is_empty() {
        let shown: Vec<_> = involved.into_iter().take(per_row * room.saturating_sub(1).max(1)).collect();
        let note = scene.row().faint(lang.buckets_left_out(units::count(buckets - shown.len())));
        grid(shown).into_iter().chain([note]).collect()
    } else {
        scene.listing((buckets, per_row), room, 0, |shown| grid(shown.collect()))
    };
    sheet.finish(picture)
}

fn tell(scene: &Scene, events: &[&CuckooEvent], undone: bool, sheet: &mut Sheet) {
    let (lang, mut kicks) = (scene.lang, 0);
    for event in events {
        let told = match event {
            CuckooEvent::Kicked { at, by, evicted, to } if !undone => {
                kicks += 1;
                if kicks > TOLD_KICKS {
                    continue;
                }
                lang.cuckoo_kicked(format!("{by:02x}"), format!("{evicted:02x}"), at.bucket, to)
            }
            CuckooEvent::Placed { .. } if kicks > TOLD_KICKS => lang.cuckoo_more_kicks(kicks - TOLD_KICKS),
            CuckooEvent::GaveUp { kicks } => lang.cuckoo_gave_up(kicks),
            CuckooEvent::Grew { .. } => lang.cuckoo_grew().into(),
            CuckooEvent::Removed(at) => lang.cuckoo_removed(at.bucket),
            _ => continue,
        };
        sheet.say(&told, theme::STRONG);
    }
    match events {
        [CuckooEvent::Hashed { .. }] => sheet.say(lang.cuckoo_absent(), theme::STRONG),
        [.., CuckooEvent::Found(_)] => sheet.say(lang.cuckoo_maybe(), theme::STRONG),
        _ => {}
    }
}
