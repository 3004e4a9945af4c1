//! One key: through the lab's own drawings where they are true of it, and otherwise as a list.

use ratatui::text::Line;

use crate::base::Bytes;
use crate::engine::cluster::slot_of;
use crate::host::remote::{Key, Mirror, Seen, Sight, Unread};
use crate::inspect::{KeyName, Marks};
use crate::value::Type;
use crate::view::pane::held::{self, Held};
use crate::view::pane::kit::{Row, Scene, Sheet};
use crate::view::pane::{Lens, choice, entries};
use crate::view::{Panel, escape, theme, units};

pub fn draw(
    scene: &Scene,
    key: &Key,
    (seen, sight): (&Seen, &Sight),
    asked: Option<Lens>,
    used_as: Option<&str>,
) -> Panel {
    let (facts, lang) = (&key.facts, scene.lang);
    let mut sheet = Sheet::new(scene, 0);
    let time_left = facts.ttl_millis.map(|ttl| scene.time_to(seen.at.saturating_add(ttl as i64)));
    let ttl = time_left.as_ref().map(|left| format!("TTL {left}"));
    let idle = key.idle_seconds.map(|idle| match idle {
        ..=10 => format!("{idle} s"),
        _ => units::duration((idle as i64).saturating_mul(1000)),
    });
    let standing: Vec<_> = [ttl, idle.map(|idle| lang.idle_for(idle)), slot(scene, &facts.name, sight)]
        .into_iter()
        .flatten()
        .collect();
    if !standing.is_empty() {
        sheet.headline(Line::styled(standing.join(scene.canvas.separator()), theme::ACCENT));
    }
    let kind = Type::named(facts.kind.as_bytes());
    let length = key.length.zip(kind).map(|(length, kind)| held::length(scene, kind, length));
    let fetched = key.text().map(|text| text.len()).or(key.contents.as_ref().ok().map(Vec::len));
    let mirror = seen.mirror.as_ref().filter(|mirror| mirror.holds(&facts.name));
    let mirror =
        mirror.filter(|mirror| mirror.has_true_layout || matches!(kind, Some(Type::String | Type::ZSet)));
    sheet.keep(1);
    if !mirror.is_some_and(|mirror| mirror.has_true_layout) && key.contents.is_ok() {
        sheet.caption(match facts.encoding.as_deref() {
            Some("skiplist") => lang.unknown_heights(),
            Some("hashtable") => lang.unknown_buckets(),
            Some("raw") => lang.unknown_spare(),
            _ => lang.unknown_layout(),
        });
    }
    if let (Some(fetched), Some(length)) = (fetched.filter(|fetched| Some(*fetched) < key.length), &length)
        && (mirror.is_none() || kind == Some(Type::String))
    {
        sheet.say(&lang.only_fetched(units::count(fetched), length), theme::WARNING);
    }
    let lines = match (mirror, &key.contents) {
        (Some(mirror), _) => mirrored(scene, key, mirror, (asked, used_as), time_left, sheet),
        (None, Ok(elements)) => {
            refuse_lens(scene, asked, &[Lens::Entries], &mut sheet);
            let picture = listed(scene, elements, kind, sheet.room());
            sheet.finish(picture)
        }
        (None, Err(unread)) => {
            sheet.keep(0);
            let why = match unread {
                Unread::WouldTouch => lang.unread_would_touch(),
                Unread::TooLarge => lang.unread_too_large(),
                Unread::NotAllowed => lang.unread_not_allowed(),
                Unread::OtherType => lang.unread_other_type(),
            };
            sheet.say(why, theme::PLAIN);
            sheet.finish(Vec::new())
        }
    };
    let named = [Some(&facts.kind), facts.encoding.as_ref()].into_iter().flatten();
    let mut named: Vec<_> = named.map(|word| escape::text(word.as_bytes())).chain(length).collect();
    named.dedup();
    let name = scene.row().data(&facts.name, held::name_columns(scene), theme::KEY);
    let mut panel = Panel::new(scene.title(name, named), lines);
    panel.corner = scene.row().faint(facts.memory.map(units::size).unwrap_or_default()).into();
    panel
}

pub fn missing(scene: &Scene, name: &[u8], sight: &Sight) -> Panel {
    let (label, mut sheet) = (scene.shown(name, scene.width() / 2), Sheet::new(scene, 0));
    sheet.fact(scene.row().plain(scene.lang.no_such_key(&label)));
    if let Some(slot) = slot(scene, name, sight) {
        sheet.fact(Line::styled(slot, theme::ACCENT));
    }
    Panel::new(scene.row().text(label, theme::KEY), sheet.finish(Vec::new()))
}

fn slot(scene: &Scene, key: &[u8], sight: &Sight) -> Option<String> {
    let owner = sight.members.iter().find(|member| member.owns(slot_of(key)))?;
    Some(scene.lang.slot_on(slot_of(key), &owner.address))
}

fn refuse_lens(scene: &Scene, asked: Option<Lens>, lenses: &[Lens], sheet: &mut Sheet) {
    if let Some(asked) = asked.filter(|asked| !lenses.contains(asked)) {
        let names: Vec<_> = lenses.iter().map(|lens| lens.name()).collect();
        sheet.headline(Line::styled(
            scene.lang.no_lens_on_server(asked.name(), names.join(", ")),
            theme::WARNING,
        ));
    }
}

fn mirrored(
    scene: &Scene,
    key: &Key,
    mirror: &Mirror,
    (asked, used_as): (Option<Lens>, Option<&str>),
    time_left: Option<String>,
    mut sheet: Sheet,
) -> Vec<Line<'static>> {
    let scene = &Scene { state: mirror.engine.state(), journal: &mirror.journal, ..*scene };
    let (name, unmarked, keys) =
        (&KeyName { db: 0, key: key.facts.name.clone() }, Marks::default(), &scene.state.dbs[0]);
    let Some(id) = keys.peek(&name.key) else { return Vec::new() };
    let held = Held {
        name,
        value: keys.value(id),
        marks: scene.journal.marks(name).unwrap_or(&unmarked),
        story: None,
        time_left,
    };
    let meant = match used_as {
        Some("bitmap") => Some(Lens::Bits),
        Some("geo") => Some(Lens::Geo),
        _ => None,
    };
    let mut views = choice::views(scene, &held, asked.or(meant));
    let shows_layout = |lens: &Lens| {
        matches!(lens, Lens::Structure | Lens::Dict) || (*lens == Lens::Bytes && key.facts.kind != "string")
    };
    views.lenses.retain(|lens| mirror.has_true_layout || !shows_layout(lens));
    refuse_lens(scene, asked, &views.lenses, &mut sheet);
    let wanted =
        [asked, meant, Some(views.usual)].into_iter().flatten().find(|lens| views.lenses.contains(lens));
    let lens = wanted.unwrap_or(views.lenses[0]).zoomed(scene, &views.lenses);
    choice::picture(scene, &held, lens, sheet)
}

fn listed(scene: &Scene, elements: &[(Bytes, Option<Bytes>)], kind: Option<Type>, room: usize) -> Vec<Row> {
    scene.listing((elements.len(), 1), room, 0, |shown| {
        let column = entries::name_column(scene, elements[shown.clone()].iter().map(|(name, _)| name));
        let line = |index: usize| {
            let row = match kind {
                Some(Type::List | Type::ZSet) => {
                    entries::numbered(scene, Default::default(), index, elements.len())
                }
                _ => scene.row().gap(1),
            };
            let (row, last, style) = match &elements[index] {
                (element, None) => (row, element, theme::VALUE),
                (member, Some(score)) if kind == Some(Type::ZSet) => {
                    (row.then(entries::name(scene, member, column, theme::VALUE)), score, theme::NUMBER)
                }
                (field, Some(value)) => {
                    (row.then(entries::name(scene, field, column, theme::PLAIN)), value, theme::VALUE)
                }
            };
            row.data_to_end(last, style)
        };
        shown.map(line).collect()
    })
}
