//! A skiplist search in words, with its own numbers.

use crate::base::number;
use crate::encoding::skiplist::Key;
use crate::inspect::Marks;
use crate::inspect::walk::{Towers, Walk};
use crate::value::zset::{End, Purpose};
use crate::value::{Spot, ZSet};
use crate::view::pane::held::Held;
use crate::view::pane::kit::Scene;

pub fn score(scene: &Scene, score: f64) -> String {
    scene.shown(&number::format_double(score), 10)
}

fn target(scene: &Scene, walk: &Walk) -> String {
    match &walk.search.target.key {
        Key::Entry(points, member) => format!("{} ({})", scene.shown(member, 14), score(scene, *points)),
        Key::Rank(rank) => format!("#{rank}"),
        Key::Score(points) => score(scene, *points),
        Key::Member(member) => scene.shown(member, 14),
    }
}

/// What the search did at its `step`th comparison.
pub fn of_move(scene: &Scene, towers: &Towers, walk: &Walk, step: usize) -> String {
    let (lang, target) = (scene.lang, target(scene, walk));
    let told = match step.checked_sub(1).map(|last| walk.moves[last]) {
        None => lang.search_starts(target, towers.height()),
        Some((hop, followed)) => {
            let next = towers.at(hop.to);
            let next = format!("{} ({})", scene.shown(next.member, 14), score(scene, next.score));
            match followed {
                true => lang.search_follows(hop.level + 1, next, target, hop.from, hop.to - hop.from, hop.to),
                false if hop.level == 0 => lang.search_stops(next, target),
                false => lang.search_drops(hop.level + 1, next, target),
            }
        }
    };
    format!("[{step}/{}] {told}", walk.moves.len())
}

pub fn of_result(scene: &Scene, held: &Held, walk: &Walk) -> String {
    let (lang, search, target) = (scene.lang, walk.search, target(scene, walk));
    let mut spans: Vec<_> = search.hops.iter().map(|hop| (hop.to - hop.from).to_string()).collect();
    // A sum too long for the panel has one term for each level.
    if spans.len() > scene.width() / 6 {
        let levels = search.hops.chunk_by(|one, next| one.level == next.level);
        spans = levels.map(|hops| (hops[hops.len() - 1].to - hops[0].from).to_string()).collect();
    }
    let place = search.stopped_at();
    let sum = if spans.len() > 1 { format!("{} = {place}", spans.join("+")) } else { place.to_string() };
    let reversed = held.marks.command.as_ref().is_some_and(|(command, _)| command.name == "zrevrank");
    match walk.purpose {
        Purpose::Rank if reversed => lang.found_reverse_rank(sum, search.len, place, search.len - place),
        Purpose::Rank => lang.found_rank(sum, place.saturating_sub(1)),
        Purpose::Range(End::Low) => lang.found_low_end(sum, target),
        Purpose::Range(End::High) => lang.found_high_end(sum, target),
        Purpose::Insert { height } => lang.inserted_node(target, place + 1, height),
        Purpose::Delete { height } => lang.deleted_node(target, place + 1, height),
        Purpose::Move => lang.moved_node(target, place + 1),
    }
}

/// The dict's part: it turns a member into the score that the skiplist is ordered by.
pub fn of_dict(scene: &Scene, marks: &Marks, zset: &ZSet, walk: Option<&Walk>) -> Option<String> {
    let Some(Spot::Member(member)) = marks.anchor() else { return None };
    let (name, points) = (scene.shown(member, 14), score(scene, zset.peek(member)?));
    match walk.map(|walk| walk.purpose) {
        Some(Purpose::Rank) => Some(scene.lang.dict_gave_score(name, points)),
        None if !marks.changed
            && marks.command.as_ref().is_some_and(|(command, _)| command.name.ends_with("score")) =>
        {
            Some(scene.lang.dict_was_enough(name, points))
        }
        _ => None,
    }
}
