//! The three places where a write can be, and what will move it on.

use unicode_width::UnicodeWidthStr;

use super::disk_files;
use super::kit::{Row, Scene, Sheet};
use crate::encoding::pages::Pages;
use crate::engine::config::Fsync;
use crate::engine::disk::{AofStatus, Job, Task};
use crate::view::{Panel, recovery, theme, units};

/// The width of a place's name, with the arrow before it.
const PLACE_COLUMNS: usize = 11;
const HOUR_MILLIS: i64 = 3_600_000;

pub fn draw(scene: &Scene) -> Panel {
    let (lang, state) = (scene.lang, scene.state);
    let (disk, config) = (&state.disk, &state.config.disk);
    let files = disk_files::Listing::of(state);
    let mut sheet = Sheet::new(scene, 0);
    places(scene).into_iter().for_each(|row| sheet.headline(row));
    if let Some(job) = &disk.job {
        progress(scene, job).into_iter().for_each(|row| sheet.headline(row));
        sheet.headline(scene.row().faint(lang.disk_page_size(units::size(Pages::<u8>::PER_PAGE))));
    }
    if disk.saves.failures + disk.rewrites.failures > 0 || disk.aof.error.is_some() {
        sheet.say(lang.disk_is_failing(), theme::ERROR);
    }
    sheet.keep(files.len().min(3));
    if disk.aof.status == AofStatus::On {
        sheet.rows(rewriting(scene));
    } else {
        sheet.rows(save_points(scene, if scene.rows() >= 24 { usize::MAX } else { 1 }));
    }
    sheet.keep(files.len().min(6));
    if let Some(dump) = state.dump_file().filter(|_| disk.aof.status == AofStatus::On) {
        sheet.say(&lang.disk_dump_unused(&*config.rdb_name, units::size(dump.size())), theme::FAINT);
    }
    let backups = disk.backups().map(|(name, _)| scene.row().data(name.as_bytes(), 20, theme::ACCENT));
    if let count @ 1.. = disk.backups().count() {
        sheet.rows([scene.row().faint(lang.disk_backups()).listed(backups, count)]);
    }
    sheet.footnote(lang.disk_try());
    let mode = match disk.aof.status {
        AofStatus::On => format!("appendfsync {}", config.fsync.name()),
        AofStatus::Waiting => lang.disk_aof_waiting().into(),
        AofStatus::Off => lang.disk_aof_off().into(),
    };
    let picture = files.draw(scene, sheet.room());
    Panel::new(scene.title(scene.row().plain(lang.disk_title()), [mode]), sheet.finish(picture))
}

/// For each place, the writes that have got no further.
fn places(scene: &Scene) -> [Row; 3] {
    let (lang, state) = (scene.lang, scene.state);
    let (history, (on_disk, in_cache)) = (&state.disk.history, state.safe_writes());
    let named =
        |arrow, name| scene.row().art(arrow, theme::FRAME).text(name, theme::STRONG).pad_to(PLACE_COLUMNS);
    let held = |row: Row, after: i64, last: i64, note: String| {
        if last <= after {
            return row.faint("-");
        }
        let row = row.text(recovery::writes((last - after) as usize, lang), theme::WARNING);
        let row = if note.width() + 2 <= row.room() { row.gap(2).faint(note) } else { row };
        match history.find(last).filter(|_| row.room() >= 20) {
            Some(write) => row.gap(2).words(&write.logged, [theme::COMMAND, theme::PLAIN]),
            None => row,
        }
    };
    let fsync = state.next_fsync().map(|at| match state.config.disk.fsync {
        Fsync::No => lang.disk_os_flushes(scene.countdown(at)),
        _ if state.is_fsync_suspended() => lang.disk_fsync_held().into(),
        _ => lang.disk_fsync_in(scene.countdown(at)),
    });
    let stored = match state.dump_file() {
        _ if state.disk.aof.status == AofStatus::On => {
            let cached = state.disk.current_increment().map_or(0, |file| file.cached_bytes());
            Some(format!("AOF, {}", units::size(state.disk.aof.size - cached)))
        }
        dump => dump.map(|dump| format!("{}, {}", &*state.config.disk.rdb_name, units::size(dump.size()))),
    };
    let disk = named("└ ", lang.disk_place_disk());
    [
        held(named("┌ ", lang.disk_place_process()), in_cache, history.count, lang.disk_memory_only().into()),
        held(named("↓ ", lang.disk_place_cache()), on_disk, in_cache, fsync.unwrap_or_default()),
        match stored {
            Some(stored) => disk.text(stored, theme::GOOD),
            None => disk.faint(lang.disk_no_file()),
        },
    ]
}

fn progress(scene: &Scene, job: &Job) -> [Row; 2] {
    let (lang, now) = (scene.lang, scene.state.now);
    let name = if job.task == Task::Save { "BGSAVE " } else { "BGREWRITEAOF " };
    let (row, left) = (scene.row().text(name, theme::COMMAND), format!(" {}", scene.countdown(job.due)));
    let width = row.room().saturating_sub(left.len()).min(40);
    let sharing = job.sharing(scene.state);
    let copied = lang.disk_pages_copied(
        units::count(sharing.copied),
        units::count(sharing.pages),
        units::size(sharing.copied_bytes),
    );
    [
        row.bar((now - job.started) as u64, (job.due - job.started) as u64, width, theme::ACCENT).plain(left),
        scene.row().text(copied, if sharing.copied > 0 { theme::WARNING } else { theme::FAINT }),
    ]
}

/// The one that will fire first comes first.
fn save_points(scene: &Scene, most: usize) -> Vec<Row> {
    let (lang, state) = (scene.lang, scene.state);
    let mut points = state.config.disk.save_points.0.to_vec();
    if points.is_empty() {
        return vec![scene.row().text("save \"\"", theme::ACCENT).gap(2).faint(lang.disk_never_saves())];
    }
    points.sort_by_key(
        |point| if state.has_changes_for(*point) { (0, point.seconds) } else { (1, point.changes) },
    );
    let names: Vec<_> = points
        .iter()
        .take(most.min(4))
        .map(|point| format!("save {} {}", point.seconds, point.changes))
        .collect();
    let column = names.iter().map(String::len).max().unwrap_or(0) + 2;
    let rows = names.into_iter().zip(points).map(|(name, point)| {
        let row = scene.row().text(name, theme::ACCENT).pad_to(column);
        // Redis's extra second would round an hour up to 1h 01m.
        let due = state.ripens_at(point);
        let due = if due - state.now > HOUR_MILLIS { due - 1000 } else { due };
        match state.has_changes_for(point) {
            true => row.plain(lang.disk_saves_in(scene.countdown(due))),
            false => row.faint(lang.disk_changes_so_far(
                units::count(state.changes_since_save()),
                units::count(point.changes.max(1)),
            )),
        }
    });
    rows.collect()
}

/// What the last rewrite gained, or else when the next will come.
fn rewriting(scene: &Scene) -> Option<Row> {
    let (lang, aof) = (scene.lang, &scene.state.disk.aof);
    Some(match aof.size_before_rewrite {
        Some(before) => {
            let row = scene.row().plain(lang.disk_rewritten()).text(units::size(before), theme::NUMBER);
            row.art(" → ", theme::FAINT).text(units::size(aof.base_size), theme::GOOD)
        }
        None => scene.row().faint(lang.disk_rewrites_at(units::size(scene.state.rewrite_threshold()?))),
    })
}
