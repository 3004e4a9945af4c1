//! The keys that survive, by age, as sampled LRU comes nearer to exact LRU.

use crate::sim::cache::Contender;
use crate::sim::cache::survivors::{KEYS, ROOM, Survivors};
use crate::view::pane::kit::chart::{Plot, Series};
use crate::view::pane::kit::{Scene, Sheet};
use crate::view::{Panel, theme};

const LABEL_COLUMNS: usize = 11;
const FIGURE_COLUMNS: usize = 5;
const TALLEST_MAP: usize = 5;

pub fn draw(scene: &Scene, maps: &[Survivors]) -> Panel {
    let lang = scene.lang;
    let mut sheet = Sheet::new(scene, maps.len() + 1);
    sheet.say(lang.survivors_legend(), theme::PLAIN);
    sheet.keep(2 * maps.len() + 1);
    sheet.caption(&lang.survivors_method(ROOM, KEYS - ROOM));

    // Three equal parts: the keys that should go, those that should stay, and the new ones.
    let third = scene.width().saturating_sub(LABEL_COLUMNS + FIGURE_COLUMNS) / 3;
    let parts = [lang.survivors_oldest(), lang.survivors_newer(), lang.survivors_added()];
    let header = parts.into_iter().zip(1..).fold(scene.row().gap(LABEL_COLUMNS), |row, (part, nth)| {
        row.art("┌", theme::FRAME).faint(part).rule_to(LABEL_COLUMNS + nth * third)
    });
    let mut picture = vec![header];
    let each = (sheet.room().saturating_sub(1) / maps.len().max(1)).clamp(1, TALLEST_MAP + 1);
    let height = if each > 2 { each - 1 } else { each };
    // Without a blank row between them, full maps would run into each other.
    let top = if each > height { 1.0 } else { 1.0 + 0.3 / height as f64 };
    for map in maps {
        let label = match (map.contender, map.samples) {
            (_, Some(samples)) => lang.samples_of(samples),
            (Contender::ExactLru, _) => lang.contender_exact_lru().into(),
            _ => lang.survivors_random().into(),
        };
        let style = if map.samples.is_some() { theme::ACCENT } else { theme::VALUE };
        let plot = Plot::bare(&scene.canvas, Series::new(&map.alive, style), top, (3 * third, height));
        for (level, row) in plot.into_iter().enumerate() {
            picture.push(match level + 1 == height {
                false => scene.row().gap(LABEL_COLUMNS).then(row),
                true => {
                    let accuracy = format!("{:.0}%", 100.0 * map.accuracy());
                    let row = scene.row().plain(label.clone()).pad_to(LABEL_COLUMNS).then(row);
                    row.right(accuracy, FIGURE_COLUMNS, theme::NUMBER)
                }
            });
        }
        picture.extend((each > height).then(|| scene.row()));
    }
    Panel::new(scene.title(scene.row().plain(lang.survivors_title()), None), sheet.finish(picture))
}
