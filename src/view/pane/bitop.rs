//! BITOP: the operands over the result, bit under bit.

use ratatui::text::Line;
use unicode_width::UnicodeWidthStr;

use super::bits;
use super::held::Held;
use super::kit::{Row, Scene, Sheet, marked};
use crate::inspect::operands::Operation;
use crate::inspect::{KeyName, Mark, Marks};
use crate::value::ValueRef;
use crate::view::{theme, units};

/// The offsets, the rule, the result and its characters.
const FIXED_ROWS: usize = 4;

pub fn draw(
    scene: &Scene,
    held: &Held,
    operation: &Operation,
    result: &[u8],
    mut sheet: Sheet,
) -> Vec<Line<'static>> {
    let (lang, name, unmarked) = (scene.lang, operation.name.as_str(), Marks::default());
    let sources =
        &operation.sources[..operation.sources.len().min(sheet.room().saturating_sub(FIXED_ROWS + 1).max(1))];
    let label = |key: &[u8]| {
        scene.shown(key, scene.width().saturating_sub(9 * result.len() + 1).max(scene.width() / 4))
    };
    let margin = sources
        .iter()
        .map(|key| label(key).width())
        .chain([label(&held.name.key).width(), name.len()])
        .max()
        .unwrap_or(0)
        + 1;
    let per_row = (scene.width().saturating_sub(margin) / 9).max(1);
    let first = scene.scrolled(0, result.len().saturating_sub(per_row), 1, per_row);
    let shown = first..result.len().min(first + per_row);
    let across = |row: Row, byte: &dyn Fn(Row, usize) -> Row| {
        shown.clone().fold(row, |row, index| byte(row.pad_to(margin + 1 + (index - first) * 9), index))
    };

    let mut picture = vec![across(scene.row(), &|row, index| row.faint((index * 8).to_string()))];
    let (mut padded, mut is_text) = (false, true);
    for key in sources {
        let row = scene.row().gap(1).text(label(key), theme::KEY);
        let text = match operation.value(scene.state, key) {
            _ if **key == held.name.key => {
                picture.push(row.pad_to(margin + 1).faint(lang.operand_overwritten()));
                continue;
            }
            Some(ValueRef::Str(string)) => Some(string.text()),
            _ => None,
        };
        let bytes: &[u8] = text.as_deref().unwrap_or_default();
        let story = scene.journal.story(&KeyName { db: held.name.db, key: (*key).clone() });
        is_text &= story.is_none_or(|story| story.used_as.is_none());
        padded |= bytes.len() < shown.end;
        picture.push(across(row, &|row, index| match bytes.get(index) {
            Some(byte) => bits::eight_digits(row, &unmarked, index, *byte),
            None => row.art("········", theme::FAINT),
        }));
    }
    let rule =
        scene.row().gap(1).text(name.to_owned(), theme::STRONG).gap(1).rule_to(margin + shown.len() * 9);
    let mark = if held.marks.replaced { Mark::Wrote } else { Mark::None };
    let row = scene.row().sign(mark).text(label(&held.name.key), marked(mark, theme::KEY));
    picture
        .extend([rule, across(row, &|row, index| bits::eight_digits(row, &unmarked, index, result[index]))]);
    // Where the operands were set bit by bit, the result spells a character only by chance.
    if is_text && result[shown.clone()].iter().any(|byte| bits::spelt(*byte).is_some()) {
        picture.push(across(scene.row(), &|row, index| {
            row.gap(2).text(bits::spelt(result[index]).unwrap_or_default(), theme::VALUE)
        }));
    }
    picture.extend(scene.left_out(&(shown.start * 8..shown.end * 8), result.len() * 8));

    sheet.keep(picture.len());
    if sources.len() < operation.sources.len() {
        sheet.say(
            &lang.operands_left_out(units::count(operation.sources.len() - sources.len())),
            theme::FAINT,
        );
    }
    let rule = match name {
        "AND" => lang.bitop_and(),
        "OR" => lang.bitop_or(),
        "XOR" => lang.bitop_xor(),
        "NOT" => lang.bitop_not(),
        "DIFF" => lang.bitop_diff(),
        "DIFF1" => lang.bitop_diff1(),
        "ANDOR" => lang.bitop_andor(),
        _ => lang.bitop_one(),
    };
    sheet.say(rule, theme::PLAIN);
    if padded {
        sheet.caption(lang.bitop_padding());
    }
    sheet.finish(picture)
}
