//! The pane as it is by default: the key last used, and below it whatever else is going on.

use super::kit::{Scene, Sheet};
use super::{Lens, clients, evict, fan_out, key, keys, ttl};
use crate::view::{Panel, styled, theme};

/// The key's panel is never squeezed below this height for the sake of the others.
const LEAST_KEY_HEIGHT: usize = 6;
const LEAST_SIDE_HEIGHT: usize = Panel::FRAME_ROWS + 1;

pub fn draw(scene: &Scene) -> Vec<Panel> {
    // A message touches no key, so all that there is to see of it is who got it.
    if fan_out::published(scene).is_some() {
        return vec![clients::draw(scene)];
    }
    let height = scene.canvas.height;
    let wanted = [clients::rows_wanted(scene), evict::rows_wanted(scene), ttl::rows_wanted(scene)];
    let compact = [clients::draw_compact, evict::draw_compact, ttl::draw_compact];
    let mut sides_left = wanted.iter().filter(|rows| **rows > 0).count();
    let mut room =
        height.saturating_sub(LEAST_KEY_HEIGHT).min((height * sides_left / 3).min(height / 2 + 1).max(3));
    let mut sides = Vec::new();
    for (rows, draw) in wanted.into_iter().zip(compact).filter(|(rows, _)| *rows > 0) {
        if room >= LEAST_SIDE_HEIGHT {
            let share = room.div_ceil(sides_left).max(LEAST_SIDE_HEIGHT);
            let panel = draw(&scene.aside(share.min(rows + Panel::FRAME_ROWS)));
            room -= panel.height();
            sides.push(panel);
        }
        sides_left -= 1;
    }
    let scene = scene.with_height(height - sides.iter().map(Panel::height).sum::<usize>());
    let mut panels = match (scene.journal.key_scan(), scene.journal.last_key()) {
        (Some((db, _)), _) => vec![keys::draw(&scene, db, Lens::Dict)],
        (None, Some(name)) => key::draw(&scene, name, None),
        (None, None) => vec![invitation(&scene)],
    };
    panels.extend(sides);
    panels
}

fn invitation(scene: &Scene) -> Panel {
    let mut sheet = Sheet::new(scene, 0);
    sheet.headline(styled::marked(scene.lang.pane_invitation(), theme::PLAIN));
    sheet.caption(scene.lang.pane_signs());
    let ways = scene.lang.pane_ways().lines().filter_map(|way| way.split_once('|'));
    sheet.rows(ways.map(|(line, does)| scene.row().gap(2).text(line, theme::COMMAND).pad_to(14).plain(does)));
    Panel::new(scene.lang.pane_title(), sheet.finish(Vec::new()))
}
