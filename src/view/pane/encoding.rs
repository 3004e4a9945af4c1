//! What drawings of all encodings tell: why it is this one, and how near the next one is.

use unicode_width::UnicodeWidthStr;

use super::held::Held;
use super::kit::{Row, Scene, Sheet};
use crate::inspect::Marks;
use crate::value::{Cause, Limit, Spot};
use crate::view::{theme, units};

/// Why the value has the encoding that it has: news if it has just changed, and a footnote after.
pub fn tell_conversion(scene: &Scene, held: &Held, with_footnote: bool, sheet: &mut Sheet) {
    let conversion = held.story.and_then(|story| story.conversion.as_ref());
    let Some(conversion) = conversion.filter(|conversion| conversion.to == held.value.encoding()) else {
        return;
    };
    let (from, cause) = (conversion.from.name(), cause(scene, &conversion.cause));
    if scene.journal.last_key_step().is_some_and(|step| step.serial == conversion.serial) {
        announce(scene, (from, conversion.to.name()), cause, sheet);
    } else if with_footnote {
        sheet.footnote(&scene.lang.was_encoded(from, cause));
    }
}

/// The news that the value has just changed its form.
pub fn announce(scene: &Scene, (from, to): (&str, &str), cause: String, sheet: &mut Sheet) {
    let change =
        scene.row().text(format!("* {from} {} {to} ", scene.canvas.glyph("→", "->")), theme::CHANGED);
    if cause.width() < change.room() {
        sheet.headline(change.gap(1).text(cause, theme::STRONG));
    } else {
        sheet.headline(change);
        sheet.headline(scene.row().text(cause, theme::STRONG));
    }
}

/// Names the members that have just gone, since the picture no longer holds them.
pub fn tell_removed(scene: &Scene, marks: &Marks, sheet: &mut Sheet) {
    if marks.removals == 0 {
        return;
    }
    let mut row = scene.row().art("× ", theme::ERROR).plain(scene.lang.removed(units::count(marks.removals)));
    for spot in &marks.removed {
        let gone = match spot {
            Spot::Member(member) => scene.row().gap(1).data(member, scene.width() / 2, theme::GONE),
            Spot::Indexes(at) if at.len() > 1 => {
                scene.row().faint(format!(" [{}..{}]", at.start, at.end - 1))
            }
            Spot::Indexes(at) => scene.row().faint(format!(" [{}]", at.start)),
            _ => continue,
        };
        if gone.width() + 2 > row.room() {
            row = row.art(" …", theme::FAINT);
            break;
        }
        row = row.then(gone);
    }
    sheet.rows([row]);
}

pub fn cause(scene: &Scene, cause: &Cause) -> String {
    match cause {
        Cause::TooMany { count, limit } => scene.lang.cause_too_many(count, limit.setting, limit.max),
        Cause::TooLong { bytes, limit } => scene.lang.cause_too_long(bytes, limit.setting, limit.max),
        Cause::EditedInPlace => scene.lang.cause_edited().into(),
        Cause::Sorted => scene.lang.cause_sorted().into(),
        Cause::NotAnInteger(member) => scene.lang.cause_not_integer(scene.shown(member, 16)),
        Cause::FieldTtl => scene.lang.cause_field_ttl().into(),
        Cause::HalfEmpty { size, in_bytes: true, limit } => {
            scene.lang.cause_half_bytes(size, limit.max, limit.setting)
        }
        Cause::HalfEmpty { size, limit, .. } => scene.lang.cause_half_items(size, limit.max, limit.setting),
        Cause::Rebuilt { count } => scene.lang.cause_rebuilt(count),
    }
}

/// How near a value is to each limit of its encoding, as bars that line up.
pub fn gauges(scene: &Scene, levels: &[(usize, Limit)]) -> Vec<Row> {
    let amount = |(used, limit): &(usize, Limit)| format!("{used}/{}", limit.max);
    let names = levels.iter().map(|(_, limit)| limit.setting.width()).max().unwrap_or(0);
    let amounts = levels.iter().map(|level| amount(level).len()).max().unwrap_or(0);
    let bar = scene.width().saturating_sub(names + amounts + 2).min(40);
    let gauge = |level: &(usize, Limit)| {
        let (used, limit) = *level;
        let style = if used as f64 >= limit.max as f64 * 0.9 { theme::WARNING } else { theme::ACCENT };
        let row = scene.row().bar(used as u64, limit.max as u64, bar, style);
        row.right(amount(level), amounts + 1, theme::PLAIN).gap(1).faint(limit.setting)
    };
    levels.iter().map(gauge).collect()
}
