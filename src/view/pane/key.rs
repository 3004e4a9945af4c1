//! One key: choosing its drawing, and the parts that all such drawings share.

use ratatui::text::Line;

use super::kit::{Scene, Sheet, units};
use super::{Lens, choice, encoding, ziplist_bytes};
use crate::engine::Expiry;
use crate::inspect::{KeyName, Marks, Story};
use crate::value::{Type, ValueRef};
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
    let views = choice::views(scene, &held, asked);
    let suitable = asked.filter(|lens| views.lenses.contains(lens));
    let lens = suitable.unwrap_or(views.usual).zoomed(scene, &views.lenses);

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
    encoding::tell_conversion(scene, &held, lens == views.usual, &mut sheet);
    ziplist_bytes::tell_cascade(scene, &held, &mut sheet);
    let mut panel = Panel::new(title(scene, &held), choice::picture(scene, &held, lens, sheet));
    panel.corner = scene.row().faint(units::size(held.memory)).into();

    let spare = scene.canvas.height - panel.height();
    let companion =
        views.companion.filter(|_| lens == views.usual && spare >= COMPANION_HEIGHT).map(|lens| {
            let scene = scene.aside(spare);
            let title =
                scene.row().plain(scene.lang.seen_as(scene.shown(&name.key, scene.width() / 2), lens.name()));
            Panel::new(title, choice::picture(&scene, &held, lens, Sheet::new(&scene, 1)))
        });
    [panel].into_iter().chain(companion).collect()
}

fn title(scene: &Scene, held: &Held) -> Line<'static> {
    let kind = held.value.kind();
    let mut facts =
        vec![kind.name().to_owned(), held.value.encoding().name().to_owned(), size(scene, held.value)];
    facts.dedup();
    let room = scene.width().saturating_sub(22).max(scene.width() / 3);
    scene.title(scene.row().text(scene.key_label(held.name.db, &held.name.key, room), theme::KEY), facts)
}

/// `3 fields`, `12 bytes`.
pub fn size(scene: &Scene, value: ValueRef) -> String {
    length(scene, value.kind(), value.size())
}

pub fn length(scene: &Scene, kind: Type, length: usize) -> String {
    units::counted(length, |size| match kind {
        Type::String => scene.lang.n_bytes(size),
        Type::Hash => scene.lang.n_fields(size),
        Type::Set | Type::ZSet => scene.lang.n_members(size),
        Type::Stream => scene.lang.n_entries(size),
        Type::List | Type::Bloom | Type::Cuckoo => scene.lang.n_items(size),
    })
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
    let is_awaited = fate.is_none() && marks.is_none();
    sheet.fact(scene.row().plain(if is_awaited {
        lang.key_awaited(&label)
    } else {
        lang.no_such_key(&label)
    }));
    sheet.say(fate.as_deref().unwrap_or(lang.key_invitation()), theme::FAINT);
    Panel::new(scene.row().text(label, theme::KEY), sheet.finish(Vec::new()))
}
