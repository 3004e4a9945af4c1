//! One key: choosing its drawing, and the parts that all such drawings share.

use ratatui::text::Line;
use unicode_width::UnicodeWidthStr;

use super::kit::{Row, Scene, Sheet, units};
use super::{Lens, bits, string};
use crate::engine::Expiry;
use crate::inspect::{KeyName, Marks, Story};
use crate::value::{Cause, Limit, Type, ValueRef};
use crate::view::{Panel, theme};

/// A second view of the value is added if this many rows are spare.
const COMPANION_HEIGHT: usize = 12;

/// A key that exists, with what is known of it.
#[derive(Clone, Copy)]
pub struct Held<'a> {
    pub name: &'a KeyName,
    pub value: ValueRef<'a>,
    pub marks: &'a Marks,
    pub story: Option<&'a Story>,
    /// What MEMORY USAGE answers.
    pub memory: usize,
    pub has_deadline: bool,
}

/// The lenses that suit a value.
pub struct Views {
    /// From far to near.
    pub lenses: &'static [Lens],
    pub usual: Lens,
    /// What to show below the usual one, given room.
    pub companion: Option<Lens>,
}

pub fn draw(scene: &Scene, name: &KeyName, asked: Option<Lens>) -> Vec<Panel> {
    let (keys, unmarked) = (&scene.state.dbs[name.db], Marks::default());
    let Some(id) = keys.peek(&name.key) else { return vec![missing(scene, name)] };
    let held = Held {
        name,
        value: keys.value(id),
        marks: scene.journal.marks(name).unwrap_or(&unmarked),
        story: scene.journal.story(name),
        memory: keys.memory_usage(id),
        has_deadline: keys.deadline(id).is_some(),
    };
    let views = views(&held);
    let suitable = asked.filter(|lens| views.lenses.contains(lens));
    let lens = suitable.unwrap_or(views.usual).zoomed(scene, views.lenses);

    let mut sheet = Sheet::new(scene, 1);
    if let Some(deadline) = keys.deadline(id) {
        if scene.state.now > deadline {
            sheet.headline(scene.row().text(scene.lang.key_is_stale(), theme::ERROR));
        } else {
            scene.changes_at(deadline.saturating_add(1));
        }
    }
    if let Some(asked) = asked.filter(|_| suitable.is_none()) {
        let names: Vec<_> = views.lenses.iter().map(|lens| lens.name()).collect();
        sheet.headline(
            scene.row().text(scene.lang.no_such_lens(asked.name(), names.join(", ")), theme::WARNING),
        );
    }
    tell_conversion(scene, &held, lens == views.usual, &mut sheet);
    let mut panel = Panel::new(title(scene, &held), picture(scene, &held, lens, sheet));
    panel.corner = scene.row().faint(units::size(held.memory)).into();

    let spare = scene.canvas.height - panel.height();
    let companion =
        views.companion.filter(|_| lens == views.usual && spare >= COMPANION_HEIGHT).map(|lens| {
            let scene = scene.aside(spare);
            let title =
                scene.row().plain(scene.lang.seen_as(scene.shown(&name.key, scene.width() / 2), lens.name()));
            Panel::new(title, picture(&scene, &held, lens, Sheet::new(&scene, 1)))
        });
    [panel].into_iter().chain(companion).collect()
}

fn views(held: &Held) -> Views {
    match held.value {
        ValueRef::Str(_) => string::views(held),
        _ => Views { lenses: &[Lens::Structure], usual: Lens::Structure, companion: None },
    }
}

fn picture(scene: &Scene, held: &Held, lens: Lens, sheet: Sheet) -> Vec<Line<'static>> {
    match (held.value, lens) {
        (ValueRef::Str(text), Lens::Bits) => bits::draw(scene, held, &text.text(), sheet),
        (ValueRef::Str(text), Lens::Bytes) => string::draw_bytes(scene, held, text, sheet),
        (ValueRef::Str(text), _) => string::draw(scene, held, text, sheet),
        _ => sheet.finish(Vec::new()),
    }
}

fn title(scene: &Scene, held: &Held) -> Line<'static> {
    let kind = held.value.kind();
    let size = units::counted(held.value.size(), |size| match kind {
        Type::String => scene.lang.n_bytes(size),
        Type::Hash => scene.lang.n_fields(size),
        Type::Set | Type::ZSet => scene.lang.n_members(size),
        Type::Stream => scene.lang.n_entries(size),
        Type::List | Type::Bloom | Type::Cuckoo => scene.lang.n_items(size),
    });
    let mut facts = vec![kind.name().to_owned(), held.value.encoding().name().to_owned(), size];
    facts.dedup();
    let room = scene.width().saturating_sub(22).max(scene.width() / 3);
    scene.title(scene.row().text(scene.key_label(held.name.db, &held.name.key, room), theme::KEY), facts)
}

/// Why the value has the encoding that it has: news if it has just changed, and a footnote after.
fn tell_conversion(scene: &Scene, held: &Held, with_footnote: bool, sheet: &mut Sheet) {
    let conversion = held.story.and_then(|story| story.conversion.as_ref());
    let Some(conversion) = conversion.filter(|conversion| conversion.to == held.value.encoding()) else {
        return;
    };
    let fresh = scene.journal.last_key_step().is_some_and(|step| step.serial == conversion.serial);
    let (from, cause) = (conversion.from.name(), cause(scene, &conversion.cause));
    if fresh {
        let change = scene
            .row()
            .text(format!("* {from} "), theme::CHANGED)
            .art(scene.canvas.glyph("→", "->"), theme::CHANGED);
        let change = change.text(format!(" {} ", conversion.to.name()), theme::CHANGED);
        if cause.width() < change.room() {
            sheet.headline(change.gap(1).text(cause, theme::STRONG));
        } else {
            sheet.headline(change);
            sheet.headline(scene.row().text(cause, theme::STRONG));
        }
    } else if with_footnote {
        sheet.keep(8);
        sheet.headline(scene.row().faint(scene.lang.was_encoded(from, cause)));
    }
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

fn missing(scene: &Scene, name: &KeyName) -> Panel {
    let (journal, lang) = (scene.journal, scene.lang);
    let label = scene.key_label(name.db, &name.key, scene.width() / 2);
    let expired = journal.collected().find(|gone| gone.name == *name).map(|gone| match gone.how {
        Expiry::Lazy => (gone.at, lang.gone_lazily().to_owned()),
        Expiry::Active => (gone.at, lang.gone_actively().to_owned()),
    });
    let evicted = journal.evictions().find(|(gone, _)| gone.db == name.db && gone.victim == name.key);
    let evicted = evicted.map(|(gone, _)| (gone.at, lang.gone_evicted(gone.policy.name)));
    let marks = journal.marks(name);
    let fate = match marks.and_then(|marks| marks.deleted_by) {
        Some(command) if marks.is_some_and(|marks| marks.emptied) => Some(lang.gone_emptied(command.title())),
        Some(command) => Some(lang.gone_deleted(command.title())),
        None => expired.into_iter().chain(evicted).max().map(|(_, fate)| fate),
    };
    let mut sheet = Sheet::new(scene, 0);
    sheet.fact(scene.row().plain(lang.no_such_key(&label)));
    if let Some(fate) = fate {
        sheet.say(&fate, theme::FAINT);
    }
    Panel::new(scene.row().text(label, theme::KEY), sheet.finish(Vec::new()))
}
