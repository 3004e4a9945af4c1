//! Deadlines, as bars that run down, and the keys that have lately been collected.

use unicode_width::UnicodeWidthStr;

use super::cycle;
use super::kit::{Row, Scene, Sheet};
use crate::engine::Expiry;
use crate::inspect::deadlines::{self, Deadlines, Timed};
use crate::inspect::{Collected, KeyName};
use crate::view::{Panel, theme, units};

/// How long the compact panel goes on showing a key that has been collected.
const LINGER_MILLIS: i64 = 10_000;
const RECENT_MILLIS: i64 = 60_000;
const TIME_COLUMNS: usize = 8;

pub fn draw(scene: &Scene) -> Panel {
    let deadlines = deadlines::soonest(scene.state, scene.journal);
    let gone: Vec<_> = scene.journal.collected().collect();
    let mut sheet = Sheet::new(scene, (deadlines.seen.len() + gone.len()).min(2));
    if deadlines.total == 0 {
        let none = if gone.is_empty() { scene.lang.ttl_none() } else { scene.lang.ttl_none_left() };
        sheet.headline(crate::view::styled::marked(none, theme::PLAIN));
    } else if deadlines.seen.len() < deadlines.total {
        sheet.say(&scene.lang.ttl_partial(deadlines.seen.len(), units::count(deadlines.total)), theme::FAINT);
    }
    if !scene.state.config.active_expire {
        sheet.say(scene.lang.ttl_cycle_off(), theme::WARNING);
    }
    let wanted = deadlines.seen.len() + gone.len();
    let for_rounds = sheet.room().saturating_sub(wanted.min(sheet.room() / 2) + 1);
    sheet.rows(cycle::rows(scene, for_rounds));
    sheet.keep(wanted.min(8));
    sheet.caption(if scene.state.is_replica() {
        scene.lang.about_ttl_on_replica()
    } else {
        scene.lang.about_ttl()
    });
    let picture = rows(scene, &deadlines, &gone, sheet.room());
    Panel::new(title(scene, &deadlines), sheet.finish(picture))
}

/// The rows that the compact panel could fill. 0 means that it has nothing to tell.
pub fn rows_wanted(scene: &Scene) -> usize {
    scene.state.dbs.iter().map(|db| db.deadlines().len()).sum::<usize>() + lately_collected(scene).count()
}

pub fn draw_compact(scene: &Scene) -> Panel {
    let deadlines = deadlines::soonest(scene.state, scene.journal);
    let gone: Vec<_> = lately_collected(scene).collect();
    gone.iter().for_each(|gone| scene.changes_at(gone.at.saturating_add(LINGER_MILLIS)));
    let picture = rows(scene, &deadlines, &gone, scene.rows());
    let mut panel = Panel::new(title(scene, &deadlines), Sheet::new(scene, 0).finish(picture));
    if deadlines.seen.len() < deadlines.total {
        panel.corner = scene.row().faint(scene.lang.ttl_looked_at(deadlines.seen.len())).into();
    }
    panel
}

fn lately_collected<'a>(scene: &Scene<'a>) -> impl Iterator<Item = &'a Collected> {
    let now = scene.state.now;
    scene.journal.collected().take_while(move |gone| now.saturating_sub(gone.at) < LINGER_MILLIS)
}

fn title(scene: &Scene, deadlines: &Deadlines) -> ratatui::text::Line<'static> {
    let keys = (deadlines.total > 0).then(|| units::counted(deadlines.total, |n| scene.lang.n_keys(n)));
    scene.title(scene.row().plain("TTL"), keys)
}

fn rows(scene: &Scene, deadlines: &Deadlines, gone: &[&Collected], room: usize) -> Vec<Row> {
    let (seen, now) = (&deadlines.seen, scene.state.now);
    let gone = &gone[..gone.len().min(room.saturating_sub(seen.len()).max(room / 3))];
    let room = room - gone.len();
    let anchor = seen.iter().position(|timed| !scene.steered && scene.is_last_key(timed.db, timed.key));
    // The title has the count, so a short panel spends no row on saying what it leaves out.
    let footer = usize::from(seen.len() > room && room > 3);
    let shown = scene.window(seen.len(), room - footer, anchor.unwrap_or(0));

    let label = |db, key: &[u8]| scene.key_label(db, key, scene.width() / 3);
    let live: Vec<_> = seen[shown.clone()].iter().map(|timed| (label(timed.db, timed.key), timed)).collect();
    let gone: Vec<_> = gone.iter().map(|gone| (label(gone.name.db, &gone.name.key), gone)).collect();
    let labels = live.iter().map(|(label, _)| label).chain(gone.iter().map(|(label, _)| label));
    let column = labels.map(|label| label.width()).max().unwrap_or(0) + 1;
    let named = |label, style| scene.row().text(label, style).pad_to(column);

    let mut rows = Vec::new();
    for (label, timed) in live {
        rows.push(match scene.state.now > timed.deadline {
            true => {
                named(label, theme::ERROR).art("▒▒ ", theme::ERROR).text(scene.lang.ttl_stale(), theme::ERROR)
            }
            false => countdown(scene, named(label, theme::KEY), timed),
        });
    }
    rows.extend(scene.left_out(&shown, seen.len()).filter(|_| footer > 0));
    for (label, gone) in gone {
        let (late, age) =
            (units::duration(gone.at.saturating_sub(gone.deadline)), now.saturating_sub(gone.at));
        // What went a while ago says when, so that it is not taken for news.
        let ago = (age >= RECENT_MILLIS).then(|| units::duration(age));
        scene.changes_at(now.saturating_add(RECENT_MILLIS - age % RECENT_MILLIS));
        let how = match (gone.how, ago) {
            (Expiry::Lazy, None) => scene.lang.ttl_went_lazily(late),
            (Expiry::Active, None) => scene.lang.ttl_went_actively(late),
            (Expiry::Lazy, Some(ago)) => scene.lang.ttl_went_lazily_before(ago),
            (Expiry::Active, Some(ago)) => scene.lang.ttl_went_actively_before(ago),
        };
        rows.push(named(label, theme::GONE).art("× ", theme::ERROR).faint(how));
    }
    rows
}

fn countdown(scene: &Scene, row: Row, timed: &Timed) -> Row {
    let story = scene.journal.story(&KeyName { db: timed.db, key: timed.key.into() });
    // Redis does not record when a deadline was set. If the journal no longer knows, the bar
    // starts when the lab did.
    let lifetime = story.and_then(|story| story.lifetime.clone()).filter(|life| life.end == timed.deadline);
    let start = lifetime.map_or(scene.state.started, |life| life.start);
    let (left, whole) = (timed.deadline.abs_diff(scene.state.now), timed.deadline.abs_diff(start));
    let style = if left <= whole / 5 { theme::WARNING } else { theme::ACCENT };
    let width = row.room().saturating_sub(TIME_COLUMNS);
    row.low_bar(left, whole, width, style).right(scene.countdown(timed.deadline), TIME_COLUMNS, theme::PLAIN)
}
