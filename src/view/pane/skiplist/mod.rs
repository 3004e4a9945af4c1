//! A skiplist: its levels and spans, and the path of the last search.
//!
//! ```text
//! L3 ●━━━━━━3━━━━━▶▼──────────────nil
//! L2 ●───2───▶●─1─▶▼×────2───▶●───nil
//! L1 ●─1─▶●─1▶●─1─▶●━1━▶◉──1─▶●───nil
//!    head ann bob  cat  dee   eve
//! ```
//!
//! A long list is drawn by the nodes that the search stood on, so the picture shows the whole way
//! from the head to the target, and the spans say how many nodes each link passes.

mod lanes;
mod narration;

use ratatui::text::Line;

use super::held::Held;
use super::kit::{Scene, Sheet};
use super::{encoding, entries};
use crate::inspect::walk::{Towers, Walk};
use crate::value::ZSet;
use crate::value::zset::{Indexed, Purpose};
use crate::view::{theme, units};

pub fn draw(
    scene: &Scene,
    held: &Held,
    zset: &ZSet,
    indexed: &Indexed,
    mut sheet: Sheet,
) -> Vec<Line<'static>> {
    let (lang, list) = (scene.lang, indexed.skiplist());
    let mut walk = Walk::last(held.marks, list);
    let step = walk.as_ref().and_then(|walk| scene.step_of(walk.moves.len()));
    let towers = Towers::new(list, walk.as_ref().filter(|_| step.is_some()));
    let needed = towers.height() + lanes::LABEL_ROWS;

    sheet.keep(needed.min(5));
    match (&mut walk, step) {
        (Some(walk), Some(step)) => {
            sheet.say(&narration::of_move(scene, &towers, walk, step), theme::PLAIN);
            walk.stop_after(step);
        }
        (Some(walk), None) => {
            sheet.say(&narration::of_result(scene, held, walk), theme::PLAIN);
            sheet.keep(needed.min(7));
            sheet.say(
                &lang.skiplist_compared(walk.search.compared(), units::count(walk.search.len)),
                theme::PLAIN,
            );
        }
        (None, _) => encoding::tell_removed(scene, held.marks, &mut sheet),
    }
    sheet.keep(needed + 1);
    if let Some(told) = narration::of_dict(scene, held.marks, zset, walk.as_ref()) {
        sheet.say(&told, theme::PLAIN);
    }
    if walk.is_some() {
        sheet.rows([lanes::legend(scene)]);
    }
    sheet.caption(lang.about_skiplist());
    if walk.as_ref().is_some_and(|walk| matches!(walk.purpose, Purpose::Rank))
        && !scene.state.config.thresholds.is_6_2()
    {
        // It matters less than the blank rows that set the picture apart.
        sheet.keep(needed + 3);
        sheet.caption(lang.about_rank_shortcut());
    }

    let focus = walk.as_ref().map_or_else(|| entries::zset_anchor(held.marks, zset) + 1, Walk::focus);
    let picture =
        lanes::draw(scene, held.marks, &towers, walk.as_ref(), focus.min(towers.len()), sheet.room());
    sheet.finish(picture)
}
