//! `redlab lesson ...`.

use std::borrow::Cow;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use super::options::{LessonCommand, Options};
use super::{Failure, interact, script, script_from};
use crate::course::{self, Classroom, Manner, Progress, check, menu};
use crate::lesson::{self, Catalogue, Fault};
use crate::shell::{Block, Output, Session};
use crate::term;
use crate::text::Lang;
use crate::view::Canvas;

pub fn run(command: &LessonCommand, room: &mut Classroom, options: &Options) -> Result<(), Failure> {
    match command {
        LessonCommand::Start { lesson } => take(room, lesson, Manner::Taken, options),
        LessonCommand::Play { lesson } => take(room, lesson, Manner::Played, options),
        _ => {
            let (columns, rows) = term::printing_room();
            let canvas = room.shell().canvas().within(columns, rows);
            let mut blocks = Vec::new();
            let outcome = report(command, &canvas, &mut room.progress, &mut blocks);
            let printed = super::print(&blocks, usize::MAX, canvas.lang);
            room.progress.take_trouble(canvas.lang).into_iter().for_each(|trouble| super::say(&trouble));
            printed.and(outcome)
        }
    }
}

fn take(room: &mut Classroom, name: &Path, manner: Manner, options: &Options) -> Result<(), Failure> {
    let steps = &room.begin_with(name, manner).map_err(Failure)?.lesson.steps;
    let keypresses =
        steps.len() + steps.iter().filter(|step| step.is_question() || step.task().is_some()).count();
    match manner {
        Manner::Played if !io::stdin().is_terminal() || !io::stdout().is_terminal() => {
            script_from(room, None, io::Cursor::new(":next\n".repeat(keypresses)))
        }
        Manner::Taken if !io::stdin().is_terminal() => script(room, Path::new("-")),
        _ => interact(room, options),
    }
}

fn report(
    command: &LessonCommand,
    canvas: &Canvas,
    progress: &mut Progress,
    out: &mut dyn Output,
) -> Result<(), Failure> {
    let lang = canvas.lang;
    let verbatim = |text: &str| Block::Drawing(text.lines().map(|line| line.to_owned().into()).collect());
    match command {
        LessonCommand::List { filter, json } => {
            let path = filter.as_deref().filter(|filter| filter.exists());
            let word = filter.as_deref().filter(|_| path.is_none()).map_or("".into(), Path::to_string_lossy);
            let (catalogue, marks) = (open(path, lang)?, progress.load());
            out.push(match json {
                true => verbatim(&format!("{:#}", menu::json(&catalogue, &marks, &word, lang))),
                false => {
                    let page = menu::page(&catalogue, &marks, &word, canvas);
                    Block::Page(page.ok_or_else(|| Failure(menu::not_found(&word, lang)))?)
                }
            });
        }
        LessonCommand::Progress { path, json } => {
            let (catalogue, marks) = (open(path.as_deref(), lang)?, progress.load());
            out.push(match json {
                true => verbatim(&format!("{:#}", menu::json(&catalogue, &marks, "", lang))),
                false => Block::Drawing(menu::progress_table(&catalogue, &marks, canvas)),
            });
        }
        LessonCommand::Check { paths, strict } => return prove(paths, *strict, lang, out),
        LessonCommand::New { path } => {
            out.push(Block::text(&course::write_lesson(path, lesson::STARTER, lang).map_err(Failure)?))
        }
        _ => out.push(verbatim(lesson::SCHEMA)),
    }
    Ok(())
}

fn open(path: Option<&Path>, lang: Lang) -> Result<Cow<'static, Catalogue>, Failure> {
    match path {
        Some(path) => {
            Catalogue::open(path, lang).map(Cow::Owned).map_err(|faults| Failure(Fault::list(&faults)))
        }
        None => Ok(Cow::Borrowed(Catalogue::built_in())),
    }
}

/// Goes on past a broken lesson, so that one run names every fault.
fn prove(paths: &[PathBuf], strict: bool, lang: Lang, out: &mut dyn Output) -> Result<(), Failure> {
    let paths = paths.iter().map(|path| Some(&**path)).chain(paths.is_empty().then_some(None));
    let mut faults = Vec::new();
    for path in paths {
        let catalogue = open(path, lang).unwrap_or_else(|Failure(listed)| {
            faults.push(listed);
            Cow::Owned(Catalogue::default())
        });
        for entry in &catalogue.entries {
            match &check::faults(entry, lang, strict || entry.source.is_built_in)[..] {
                [] => {
                    out.push(Block::text(&lang.lesson_is_sound(&entry.lesson.id, entry.lesson.steps.len())))
                }
                found => faults.push(Fault::list(found)),
            }
        }
    }
    if faults.is_empty() { Ok(()) } else { Err(Failure(faults.join("\n"))) }
}
