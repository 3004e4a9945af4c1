//! The panels of one key: its title, its news and its picture, or else where it went.

use ratatui::text::Line;

use super::held::{self, Held};
use super::kit::{Scene, Sheet};
use super::{Lens, choice, encoding, ziplist_bytes};
use crate::engine::Expiry;
use crate::inspect::{Departure, KeyName, Marks};
use crate::view::{Panel, escape, theme, units};

/// A second view of the value is added if this many rows are spare.
const COMPANION_HEIGHT: usize = 12;

pub fn draw(scene: &Scene, name: &KeyName, asked: Option<Lens>) -> Vec<Panel> {
    let (keys, unmarked) = (&scene.state.dbs[name.db], Marks::default());
    let Some(id) = keys.peek(&name.key) else { return vec![missing(scene, name)] };
    let held = Held {
        name,
        value: keys.value(id),
        marks: scene.journal.marks(name).unwrap_or(&unmarked),
        story: scene.journal.story(name),
        time_left: keys.deadline(id).map(|deadline| scene.time_to(deadline)),
    };
    let views = choice::views(scene, &held, asked);
    let suitable = asked.filter(|lens| views.lenses.contains(lens));
    let lens = suitable.unwrap_or(views.usual).zoomed(scene, &views.lenses);

    let mut sheet = Sheet::new(scene, 1);
    if keys.is_expired(id, scene.state.now) {
        sheet.headline(scene.row().text(scene.lang.key_is_stale(), theme::ERROR));
    }
    if let Some(asked) = asked.filter(|_| suitable.is_none()) {
        let names: Vec<_> = views.lenses.iter().map(|lens| lens.name()).collect();
        sheet.headline(
            scene.row().text(scene.lang.no_such_lens(asked.name(), names.join(", ")), theme::WARNING),
        );
    }
    encoding::tell_conversion(scene, &held, lens == views.usual, &mut sheet);
    ziplist_bytes::tell_cascade(scene, held.marks, &mut sheet);
    let mut panel = Panel::new(title(scene, &held), choice::picture(scene, &held, lens, sheet));
    panel.corner = scene.row().faint(units::size(keys.memory_usage(id))).into();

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
        vec![kind.name().to_owned(), held.value.encoding().name().to_owned(), held::size(scene, held.value)];
    facts.dedup();
    let room = held::name_columns(scene);
    scene.title(scene.row().text(scene.key_label(held.name.db, &held.name.key, room), theme::KEY), facts)
}

fn missing(scene: &Scene, name: &KeyName) -> Panel {
    let (journal, lang) = (scene.journal, scene.lang);
    let label = scene.key_label(name.db, &name.key, scene.width() / 2);
    let marks = journal.marks(name);
    let fate = match marks.and_then(|marks| marks.deleted_by) {
        Some(command) if marks.is_some_and(|marks| marks.emptied) => Some(lang.gone_emptied(command.title())),
        Some(command) => Some(lang.gone_deleted(command.title())),
        None => journal.departures().still_explaining(name).map(|departure| match departure {
            Departure::Expired(gone) if gone.how == Expiry::Lazy => lang.gone_lazily().into(),
            Departure::Expired(_) => lang.gone_actively().into(),
            Departure::Evicted(gone) => lang.gone_evicted(gone.policy.name),
            Departure::Removed { by, .. } => lang.gone_deleted(escape::text(&by[0]).to_uppercase()),
        }),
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
