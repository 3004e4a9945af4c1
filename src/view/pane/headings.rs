//! The names of keys over the columns of a table.

use std::ops::Range;

use unicode_width::UnicodeWidthStr;

use super::kit::{Row, Scene};
use crate::base::Bytes;
use crate::view::theme;

/// The names over columns of at least these widths, and where each column starts.
///
/// Names that do not fit side by side `within` those places get a line each, if `room` allows:
///
/// ```text
/// ╭ brand:apple
/// │ ╭ brand:ios
/// ```
pub fn draw(
    scene: &Scene,
    keys: &[&Bytes],
    widths: &[usize],
    within: Range<usize>,
    room: usize,
) -> (Vec<Row>, Vec<usize>) {
    let whole = |nth: usize| widths[nth].max(scene.shown(keys[nth], scene.width()).width() + 2);
    let fits = (0..keys.len()).map(whole).sum::<usize>() <= within.len() + 2;
    let is_stepped = !fits && room >= keys.len() + 3;
    let width = |nth: usize| match fits {
        true => whole(nth),
        false if is_stepped => widths[nth],
        false => whole(nth).min(within.len() / keys.len()).max(widths[nth]),
    };
    let starts: Vec<_> =
        (0..keys.len()).map(|nth| within.start + (0..nth).map(width).sum::<usize>()).collect();
    if !is_stepped {
        let name = |row: Row, nth: usize| row.pad_to(starts[nth]).data(keys[nth], width(nth) - 1, theme::KEY);
        return (vec![(0..keys.len()).fold(scene.row(), name)], starts);
    }
    let step = |nth: usize| {
        let row = starts[..nth].iter().fold(scene.row(), |row, at| row.pad_to(*at).art("│", theme::FRAME));
        let name = scene.shown(keys[nth], scene.width() * 2 / 3);
        row.pad_to(starts[nth]).art("╭ ", theme::FRAME).text(name, theme::KEY)
    };
    ((0..keys.len()).map(step).collect(), starts)
}
