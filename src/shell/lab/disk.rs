//! The crash lab: stopping the server in every way, and backups.

use ratatui::text::Line;

use super::{LabCommand, shown, unknown_setting};
use crate::base::number;
use crate::engine::config::{Change, Setting};
use crate::engine::disk::{AofStatus, Ending, File, Restart};
use crate::limits;
use crate::shell::{Block, Outcome, Output, Shell, Stop};
use crate::view::recovery::{self, Told};
use crate::view::{styled, theme};

const DEFAULT_BACKUP: &str = "copy";

pub const COMMANDS: &[LabCommand] = &[
    LabCommand::new("restart", "[SETTING VALUE [SETTING VALUE ...]]", |shell: &mut Shell, args, out| {
        let saves = shell.backend.engine().state().config.disk.saves();
        restart(shell, Ending::Clean { saves }, args, out)
    })
    .about(
        "Stop the server cleanly and start it again, perhaps with other settings.",
        "正常关闭服务器再启动，可以同时改配置。",
    )
    .examples(&[":restart", ":restart appendonly yes"]),
    LabCommand::new("crash", "", |shell, _, out| restart(shell, Ending::Crash, &[], out)).about(
        "Kill the server's process, start it again, and list what was lost.",
        "杀死服务器进程再启动，并列出丢失的写入。",
    ),
    LabCommand::new("powercut", "", |shell, _, out| restart(shell, Ending::PowerCut, &[], out))
        .about("As :crash, but the OS cache is lost too.", "同 :crash，但操作系统缓存里的内容也一起丢失。"),
    LabCommand::new("tear", "[BYTES]", tear)
        .about("Cut the power in the middle of a write to the AOF.", "在 AOF 写到一半时断电。")
        .examples(&["CONFIG SET appendonly yes", "SET a 1", ":tear"]),
    LabCommand::new("backup", "[BACKUP]", backup)
        .about("Copy the snapshot that is on the disk.", "把磁盘上的快照复制一份作为备份。")
        .examples(&["SAVE", ":backup monday"]),
    LabCommand::new("restore", "[BACKUP [SETTING VALUE [SETTING VALUE ...]]]", restore)
        .about(
            "Stop the server, copy a backup over the snapshot, and start.",
            "关闭服务器，用备份覆盖快照，再启动。",
        )
        .examples(&["SAVE", ":backup monday", ":restore monday", ":restore monday appendonly no"]),
];

fn restart(shell: &mut Shell, ending: Ending, settings: &[&[u8]], out: &mut dyn Output) -> Outcome {
    let (lang, mut config) = (shell.lang(), shell.backend.engine().state().config.clone());
    for [name, value] in settings.as_chunks().0 {
        let setting = Setting::named(name).ok_or_else(|| Stop::Refused(unknown_setting(name, lang)))?;
        if setting.change != Change::Allowed {
            return Err(Stop::Refused(lang.setting_is_fixed(setting.name)));
        }
        config
            .set(setting, value)
            .map_err(|complaint| Stop::Refused(format!("{}: {complaint}", setting.name)))?;
    }
    let outcome = shell.backend.with_engine(|engine| engine.restart(Restart { ending, config }));
    // That Redis will not start is a result of the experiment, so a script goes on.
    let lines = match outcome {
        Ok(report) => recovery::of_restart(&report, lang),
        Err(refusal) => vec![Told::Bad(recovery::of_refused_restart(&refusal, lang))],
    };
    lines.into_iter().for_each(|line| out.push(Block::Text(styled_line(line))));
    Ok(())
}

fn styled_line(told: Told) -> Line<'static> {
    match told {
        Told::Plain(text) => styled::marked(&text, theme::PLAIN),
        Told::Good(text) => styled::marked(&text, theme::GOOD),
        Told::Bad(text) => styled::marked(&text, theme::ERROR),
        Told::Lost(text) => Line::styled(format!("  - {text}"), theme::ERROR),
    }
}

impl Shell {
    /// Shows what Redis would have written to its log.
    #[cold]
    pub(in crate::shell) fn tell_notices(&mut self, out: &mut dyn Output) {
        for notice in self.backend.take_notices() {
            let lines = recovery::of_notice(&notice, self.lang());
            lines.into_iter().for_each(|line| out.push(Block::Note(styled_line(line))));
        }
    }
}

fn tear(shell: &mut Shell, args: &[&[u8]], out: &mut dyn Output) -> Outcome {
    let (lang, disk) = (shell.lang(), &shell.backend.engine().state().disk);
    let size = disk.current_increment().filter(|_| disk.aof.status == AofStatus::On).map_or(0, File::size);
    if size == 0 {
        return Err(Stop::Refused(lang.nothing_to_tear().into()));
    }
    let bytes = args.first().map(|word| {
        let bytes = number::parse_as::<usize>(word);
        bytes.filter(|bytes| (1..=size).contains(bytes)).ok_or(Stop::Refused(lang.bad_tear(size)))
    });
    restart(shell, Ending::Tear(bytes.transpose()?), &[], out)
}

fn backup(shell: &mut Shell, args: &[&[u8]], out: &mut dyn Output) -> Outcome {
    let (lang, state) = (shell.lang(), shell.backend.engine().state());
    let is_fit = |name: &&str| {
        (1..=limits::BACKUP_NAME_CHARS).contains(&name.chars().count())
            && name.chars().all(|c| c.is_alphanumeric() || matches!(c, '-' | '_'))
    };
    let name = args.first().map_or(Some(DEFAULT_BACKUP), |word| str::from_utf8(word).ok()).filter(is_fit);
    // On some systems, names that differ only in letter case are one file.
    let name = name.ok_or(Stop::Refused(lang.bad_backup_name(limits::BACKUP_NAME_CHARS)))?.to_lowercase();
    let dump = state.dump_file().ok_or(Stop::Refused(lang.nothing_to_back_up().into()))?;
    if state.disk.backups().filter(|(known, _)| *known != name).count() >= limits::BACKUPS {
        return Err(Stop::Refused(lang.too_many_backups(limits::BACKUPS)));
    }
    let history = &state.disk.history;
    let newer = dump.mark.map_or(0, |mark| history.count - history.shared_with(mark, 0)) as usize;
    let copied = shell.backend.with_engine(|engine| engine.back_up(&name));
    copied.map_err(|error| Stop::Refused(lang.cannot_store(error)))?;
    out.push(Block::text(&lang.backed_up(&name)));
    if newer > 0 {
        out.push(Block::text(&lang.backup_lacks(recovery::writes(newer, lang))));
    }
    Ok(())
}

fn restore(shell: &mut Shell, args: &[&[u8]], out: &mut dyn Output) -> Outcome {
    let (lang, disk) = (shell.lang(), &shell.backend.engine().state().disk);
    let (wanted, settings) =
        args.split_first().map_or((DEFAULT_BACKUP.as_bytes(), args), |(name, rest)| (name, rest));
    let names: Vec<&str> = disk.backups().map(|(name, _)| name).collect();
    let lower = String::from_utf8_lossy(wanted).to_lowercase();
    match names.iter().find(|name| name.to_lowercase() == lower) {
        Some(name) => restart(shell, Ending::Restore((*name).to_owned()), settings, out),
        None if names.is_empty() => Err(Stop::Refused(lang.no_backups().into())),
        None => {
            let known: Vec<String> = names.iter().map(|name| shown(name.as_bytes())).collect();
            Err(Stop::Refused(lang.no_such_backup(shown(wanted), known.join(", "))))
        }
    }
}
