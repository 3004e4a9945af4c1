//! A Bloom filter: its bits, the ones that the last item picked, and how far it can be trusted.

use ratatui::text::Line;

use super::held::Held;
use super::kit::{Row, Scene, Sheet};
use crate::value::bloom::{BloomEvent, Layer, Probe};
use crate::value::{Bloom, ValueEvent};
use crate::view::{theme, units};

/// In a larger layer, the share of bits that are on is worked out and not counted.
const COUNTED_BITS: u64 = 16_384;
const MOST_ROWS: usize = 20;

/// The bits of one item in one layer.
struct Lookup<'a> {
    item: &'a [u8],
    layer: usize,
    probes: &'a [Probe],
    added: bool,
}

pub fn draw(scene: &Scene, held: &Held, bloom: &Bloom, mut sheet: Sheet) -> Vec<Line<'static>> {
    let (lang, layers) = (scene.lang, bloom.layers());
    let lookups = held.marks.reports.iter().filter_map(|report| match report {
        ValueEvent::Bloom(BloomEvent::Checked { item, layer, probes }) => {
            Some(Lookup { item, layer: *layer, probes, added: false })
        }
        ValueEvent::Bloom(BloomEvent::Added { item, layer, probes }) => {
            Some(Lookup { item, layer: *layer, probes, added: true })
        }
        _ => None,
    });
    // An item may be tried in several layers. What happened to it last is what counts.
    let mut lookups: Vec<_> = lookups.filter(|lookup| lookup.layer < layers.len()).rev().collect();
    lookups.dedup_by_key(|lookup| lookup.item);
    lookups.reverse();
    let number = lookups.last().map_or(layers.len() - 1, |lookup| lookup.layer);
    let layer = &layers[number];

    sheet.keep(3);
    if held.marks.reports.iter().any(|report| matches!(report, ValueEvent::Bloom(BloomEvent::Grew { .. }))) {
        sheet.headline(scene.row().text(format!("* {} ", lang.bloom_grew()), theme::CHANGED));
    }
    if let [lookup] = &lookups[..] {
        let (item, count) = (scene.shown(lookup.item, 14), lookup.probes.len());
        let off = lookup.probes.iter().filter(|probe| !probe.was_set).count();
        let verdict = match (lookup.added, off) {
            (true, _) => lang.bloom_added(item, count, off),
            (false, 0) => lang.bloom_maybe(item, count),
            (false, _) => lang.bloom_absent(item, count, off),
        };
        sheet.say(&verdict, theme::STRONG);
    } else {
        sheet.rows(verdicts(scene, &lookups, sheet.room().saturating_sub(4).min(MOST_ROWS)));
    }
    lookups.retain(|lookup| lookup.layer == number);
    sheet.keep(4);
    // A chance too small for a float is still a chance.
    let least = if layers[0].items > 0 { f64::MIN_POSITIVE } else { 0.0 };
    sheet.say(&lang.false_positives(units::percent(bloom.expected_error().max(least))), theme::PLAIN);
    sheet.keep((layer.hashes as usize).min(8));
    sheet.rows([scene.gauge(layer.items as usize, layer.capacity as usize, lang.of_capacity())]);
    sheet.rows([match layer.bits() {
        bits @ ..=COUNTED_BITS => {
            scene.gauge((0..bits).filter(|bit| layer.is_set(*bit)).count(), bits as usize, lang.bits_on())
        }
        bits => {
            let share = layer.expected_error().powf(1.0 / f64::from(layer.hashes));
            scene.row().plain(lang.bits_on_expected(units::percent(share), units::count(bits)))
        }
    }]);
    if layers.len() > 1 {
        sheet.say(&lang.layer_shown(number + 1, layers.len()), theme::FAINT);
    }
    sheet.caption(lang.about_bloom());

    let (bits, room) = (layer.bits() as usize, sheet.room().min(MOST_ROWS));
    let margin = units::digits(bits);
    let per_row = (scene.width().saturating_sub(margin + 1) / 8 * 8).clamp(1, 64);
    let picture = match &lookups[..] {
        [.., lookup] if bits.div_ceil(per_row) > room => {
            let line = |probe| around(scene, layer, lookup, probe, margin);
            // Among several items, it must be said whose bits these are.
            let whose = (lookups.len() > 1 && room > 2)
                .then(|| scene.row().faint(lang.bloom_bits_of(scene.shown(lookup.item, 14))));
            let room = room - usize::from(whose.is_some());
            let bits = scene.listing((lookup.probes.len(), 1), room, 0, |shown| {
                lookup.probes[shown].iter().map(line).collect()
            });
            whose.into_iter().chain(bits).collect()
        }
        _ => {
            let line = |first: usize| {
                let row = scene.row().right(first.to_string(), margin, theme::FAINT).gap(1);
                (first..bits.min(first + per_row))
                    .fold(row, |row, bit| cell(row, layer, &lookups, bit as u64))
            };
            scene.listing((bits, per_row), room, 0, |shown| shown.step_by(per_row).map(line).collect())
        }
    };
    sheet.finish(picture)
}

/// One of an item's bits among its neighbours, for a layer too large to show whole.
fn around(scene: &Scene, layer: &Layer, lookup: &Lookup, probe: &Probe, margin: usize) -> Row {
    let reach = (scene.width().saturating_sub(margin + 12) / 2).min(24) as u64;
    let mut row = scene
        .row()
        .right(probe.bit.to_string(), margin, theme::NUMBER)
        .gap(1 + reach.saturating_sub(probe.bit) as usize);
    for bit in probe.bit.saturating_sub(reach)..layer.bits().min(probe.bit + reach + 1) {
        row = match bit == probe.bit {
            true => cell(row.faint("["), layer, std::slice::from_ref(lookup), bit).faint("]"),
            false => cell(row, layer, &[], bit),
        };
    }
    let row = row.pad_to(margin + 2 * reach as usize + 5);
    match (probe.was_set, lookup.added) {
        (true, _) => row.plain("1"),
        (false, true) => row.art("0 → 1", theme::PLAIN),
        (false, false) => row.text("0", theme::ERROR),
    }
}

/// A line for each of several items: what each of its bits was, and what follows from that.
fn verdicts(scene: &Scene, lookups: &[Lookup], room: usize) -> Vec<Row> {
    let name = |lookup: &Lookup| scene.row().data(lookup.item, scene.width() / 3, theme::STRONG);
    let column = lookups.iter().map(|lookup| name(lookup).width() + 1).max().unwrap_or(0);
    let line = |lookup: &Lookup| {
        let verdict = match lookup.probes.iter().all(|probe| probe.was_set) {
            _ if lookup.added => scene.lang.bloom_item_added(),
            true => scene.lang.bloom_item_maybe(),
            false => scene.lang.bloom_item_absent(),
        };
        let probes = lookup.probes.iter().take(scene.width() / 4);
        let row = probes.fold(name(lookup).pad_to(column), |row, probe| probed(row, probe, lookup));
        row.gap(1).plain(verdict)
    };
    let scene = scene.aside(scene.canvas.height);
    scene.listing((lookups.len(), 1), room, 0, |shown| lookups[shown].iter().map(line).collect())
}

fn probed(row: Row, probe: &Probe, lookup: &Lookup) -> Row {
    match (probe.was_set, lookup.added) {
        (true, _) => row.text(">", theme::VISITED.patch(theme::SELECTED)),
        (false, true) => row.text("*", theme::CHANGED),
        (false, false) => row.art("×", theme::ERROR.patch(theme::SELECTED)),
    }
}

fn cell(row: Row, layer: &Layer, lookups: &[Lookup], bit: u64) -> Row {
    let probe = |lookup: &Lookup| lookup.probes.iter().position(|probe| probe.bit == bit);
    match lookups.iter().find_map(|lookup| Some((lookup, probe(lookup)?))) {
        Some((lookup, nth)) => probed(row, &lookup.probes[nth], lookup),
        None if layer.is_set(bit) => row.art("█", theme::ACCENT),
        None => row.art("·", theme::FAINT),
    }
}
