//! A cluster's slots and who has them, for the lab's nodes and for real ones.

use std::ops::RangeInclusive;

use super::kit::{Row, Scene};
use crate::engine::cluster::{HashSlot, SLOTS, show_run};
use crate::engine::network::Port;
use crate::text::Lang;
use crate::view::theme;

/// One master's slots: their range, or else how many they are.
pub fn described(runs: &[RangeInclusive<HashSlot>], lang: Lang) -> String {
    match runs {
        [] => lang.no_slots().into(),
        [run] => show_run(run),
        _ => lang.slot_count(runs.iter().map(ExactSizeIterator::len).sum::<usize>()),
    }
}

/// All slots in a line, with a dot at the `marked` one.
/// `owner` gives the port of a slot's node, and its place among the nodes for its colour.
pub fn strip(
    scene: &Scene,
    owner: impl Fn(HashSlot) -> Option<(Port, Option<usize>)>,
    marked: Option<HashSlot>,
) -> Row {
    let width = scene.width().min(96);
    let owners: Vec<_> =
        (0..width).map(|column| owner(((2 * column + 1) * SLOTS / (2 * width)) as HashSlot)).collect();
    let mut glyphs: Vec<char> = Vec::new();
    for run in owners.chunk_by(PartialEq::eq) {
        let label = run[0].map(|(port, _)| port.to_string()).filter(|label| label.len() + 2 <= run.len());
        let (label, length) = (label.unwrap_or_default(), run.len() - 1);
        glyphs.extend(
            if run[0].is_some() { format!("├{label:━<length$}") } else { "·".repeat(run.len()) }.chars(),
        );
    }
    let dot = marked.map(|slot| usize::from(slot) * width / SLOTS);
    glyphs.into_iter().zip(owners).enumerate().fold(scene.row(), |row, (column, (glyph, owner))| {
        let place = owner.and_then(|(_, place)| place);
        match Some(column) == dot {
            true if glyph.is_ascii_digit() => row.art(glyph.to_string(), theme::CHANGED),
            true => row.art("●", theme::CHANGED),
            false => row.art(glyph.to_string(), place.map_or(theme::ERROR, theme::client)),
        }
    })
}
