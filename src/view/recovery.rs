//! A start or a restart in words: what was read, what was cut off, and what did not come back.

use super::{escape, units};
use crate::base::Bytes;
use crate::engine::disk::{Cause, Ending, FileRead, Notice, Recovery, Refusal, Task, Write};
use crate::text::Lang;

/// Of more lost writes than this, the first and the last few are listed.
const LISTED_WRITES: usize = 12;

/// One line of a report. What is to be typed stands between backticks, except in a `Lost` line.
pub enum Told {
    Plain(String),
    Good(String),
    Bad(String),
    /// A write, or a gap in the list of them.
    Lost(String),
}

impl Told {
    pub fn into_text(self) -> String {
        let (Self::Plain(text) | Self::Good(text) | Self::Bad(text) | Self::Lost(text)) = self;
        text
    }
}

pub fn keys(count: usize, lang: Lang) -> String {
    units::counted(count, |count| lang.n_keys(count))
}

pub fn writes(count: usize, lang: Lang) -> String {
    units::counted(count, |count| lang.disk_n_writes(count))
}

/// A command as it could be typed.
pub fn command(args: &[impl AsRef<[u8]>]) -> String {
    args.iter().map(|arg| escape::word(arg.as_ref())).collect::<Vec<_>>().join(" ")
}

/// Bytes from a file, fit to stand in a message.
fn quoted(bytes: &[u8]) -> String {
    escape::in_message(bytes, 160)
}

pub fn of_refusal(refusal: &Refusal, name: &str, lang: Lang) -> String {
    let cause = match &refusal.cause {
        Cause::Rdb(damage) => damage.describe(lang),
        Cause::Manifest { line, fault } => lang.manifest_line(line, fault.describe(lang)),
        Cause::Missing => lang.file_missing().into(),
        Cause::Garbage { at } => lang.rdb_damage(at, lang.aof_garbage()),
        Cause::Torn { at } => lang.rdb_damage(at, lang.aof_torn()),
        Cause::Command { at, error } => lang.rdb_damage(at, lang.aof_command(quoted(error))),
        Cause::Interrupted => lang.load_interrupted().into(),
        Cause::Unwritable(error) => return lang.cannot_store(quoted(error.as_bytes())),
    };
    lang.cannot_load(name, cause)
}

pub fn of_notice(notice: &Notice, lang: Lang) -> Vec<Told> {
    match notice {
        Notice::Restarted(outcome) => match &**outcome {
            Ok(report) => of_restart(report, lang),
            Err(refusal) => vec![Told::Bad(of_refused_restart(refusal, lang))],
        },
        Notice::Failed(task, error) => {
            let error = quoted(error.as_bytes());
            vec![Told::Bad(match task {
                Some(Task::Save) => lang.save_failed(error),
                Some(Task::Rewrite) => lang.rewrite_failed(error),
                None => lang.cannot_store(error),
            })]
        }
        Notice::Replaced { backup, appendonly } => {
            vec![Told::Plain(lang.replaced_by_sync(restoring(backup, *appendonly)))]
        }
    }
}

/// With the AOF on, Redis would not read the backup.
fn restoring(backup: &str, appendonly: bool) -> String {
    format!(":restore {backup}{}", if appendonly { " appendonly no" } else { "" })
}

pub fn of_refused_restart(refusal: &Refusal, lang: Lang) -> String {
    format!("{} {}", of_refusal(refusal, &quoted(refusal.path.as_bytes()), lang), lang.restart_refused())
}

pub fn of_first_start(report: &Recovery, lang: Lang) -> Vec<String> {
    let mut lines = Vec::new();
    if let Some(first) = report.read.first().filter(|_| report.keys > 0) {
        let source = first.path.split('/').next().unwrap_or_default();
        lines.push(lang.loaded_at_start(keys(report.keys, lang), quoted(source.as_bytes())));
    }
    lines.extend(oddities(report, lang));
    lines
}

pub fn of_restart(report: &Recovery, lang: Lang) -> Vec<Told> {
    let mut lines = vec![Told::Plain(match &report.ending {
        Some(Ending::Crash) => lang.ended_by_crash().into(),
        Some(Ending::PowerCut) => lang.ended_by_power_cut().into(),
        Some(Ending::Tear(_)) => lang.ended_by_tear().into(),
        Some(Ending::Restore(name)) => lang.ended_for_restore(quoted(name.as_bytes())),
        _ if report.saved_on_exit => lang.ended_with_save().into(),
        _ => lang.ended_without_save().into(),
    })];
    lines.extend(report.unfinished.map(|task| {
        Told::Plain(
            if task == Task::Save { lang.save_unfinished() } else { lang.rewrite_unfinished() }.into(),
        )
    }));
    let read: Vec<String> = report.read.iter().map(|file| file_read(file, lang)).collect();
    lines.push(Told::Plain(match read.is_empty() {
        true if report.appendonly => lang.no_aof_to_read().into(),
        true => lang.no_snapshot_to_read().into(),
        false => lang.files_read(read.join(lang.and_then())),
    }));
    lines.extend(oddities(report, lang).into_iter().map(Told::Plain));
    let (before, now) = (units::count(report.keys_before), units::count(report.keys));
    lines.push(match (report.lost, report.missing_keys()) {
        (0, 0) if report.replaced_keys > 0 => {
            Told::Bad(lang.keys_replaced(units::count(report.replaced_keys), keys(report.keys, lang)))
        }
        (0, 0) => Told::Good(lang.nothing_lost(keys(report.keys, lang))),
        (_, 1..) if report.read.is_empty() => Told::Bad(lang.all_lost(keys(report.keys_before, lang))),
        (0, _) => Told::Bad(lang.keys_lost(before, now)),
        (lost, _) if before == now => Told::Bad(lang.writes_lost(writes(lost, lang))),
        (lost, _) => Told::Bad(lang.writes_and_keys_lost(writes(lost, lang), before, now)),
    });
    lines.extend(lost_writes(report, lang).into_iter().map(Told::Lost));
    if report.lost > 0 && report.is_from_earlier_run {
        lines.push(Told::Plain(lang.earlier_writes_unknown().into()));
    }
    lines.extend(
        report.kept_memory.map(|name| Told::Plain(lang.way_back(restoring(name, report.appendonly)))),
    );
    lines
}

fn file_read(file: &FileRead, lang: Lang) -> String {
    let commands = (file.commands > 0 || file.keys.is_none()).then(|| writes(file.commands, lang));
    let held: Vec<String> = file.keys.map(|count| keys(count, lang)).into_iter().chain(commands).collect();
    lang.file_and_contents(
        quoted(file.path.rsplit('/').next().unwrap_or_default().as_bytes()),
        held.join(" + "),
    )
}

fn oddities(report: &Recovery, lang: Lang) -> Vec<String> {
    let mut lines = Vec::new();
    if let Some(torn) = &report.torn {
        let name = quoted(torn.path.rsplit('/').next().unwrap_or_default().as_bytes());
        lines.push(lang.tail_cut(name, torn.at, units::size(torn.len), quoted(&torn.sample)));
        lines.extend(torn.kept_in.as_ref().map(|path| lang.tail_kept(path)));
    }
    if let Some(name) = &report.passed_over {
        let name = quoted(name.as_bytes());
        lines.push(if report.appendonly {
            lang.snapshot_passed_over(name)
        } else {
            lang.aof_passed_over(name)
        });
    }
    lines.extend(report.kept_snapshot.as_ref().map(|name| lang.snapshot_kept(name)));
    lines.extend((report.expired_keys > 0).then(|| lang.expired_on_load(units::count(report.expired_keys))));
    lines.extend(
        (report.failed_commands > 0).then(|| lang.commands_failed(units::count(report.failed_commands))),
    );
    lines
}

fn lost_writes(report: &Recovery, lang: Lang) -> Vec<String> {
    let line = |write: &Write| {
        let shown: &[Bytes] = &write.logged;
        let db = if write.db == 0 { String::new() } else { format!("[{}] ", write.db) };
        format!("{db}{}", command(shown))
    };
    let known = &report.lost_writes;
    let is_whole = known.len() == report.lost;
    let (first, last) = match known.len() {
        ..=LISTED_WRITES if is_whole => (known.len(), 0),
        _ if is_whole => (LISTED_WRITES / 3, LISTED_WRITES / 3),
        len => (0, len.min(LISTED_WRITES / 2)),
    };
    let gap = (first + last < report.lost)
        .then(|| lang.writes_not_listed(units::count(report.lost - first - last)));
    known[..first].iter().map(line).chain(gap).chain(known[known.len() - last..].iter().map(line)).collect()
}
