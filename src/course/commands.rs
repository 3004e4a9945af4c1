//! The `:commands` of the course.

use std::path::Path;

use super::classroom::Classroom;
use super::menu;
use super::taking::{Manner, Taking};
use crate::shell::lab::{self, LabCommand};
use crate::shell::{Block, Outcome, Output, Shell, Stop};

pub const COMMANDS: &[LabCommand<Classroom>] = &[
    LabCommand::new("lesson", "[LESSON ...]", lesson)
        .about(
            "List the lessons, search them, or take one by id, number or path.",
            "列出或搜索课程，或按 id、编号、路径开始一课。",
        )
        .examples(&[":lesson", ":lesson tour", ":lesson zadd"]),
    LabCommand::new("next", "", next)
        .about("Go to the lesson's next step, solved or not.", "进入本课的下一步，未完成的练习会被跳过。"),
    LabCommand::new("back", "", |room, _, out| jump(room, out, |at| at.saturating_sub(1)))
        .about("Go to the lesson's previous step.", "回到本课的上一步。"),
    LabCommand::new("retry", "", |room, _, out| jump(room, out, |at| at))
        .about("Start this step again, with its data as it was.", "重做这一步，数据恢复到开始时的样子。"),
    LabCommand::new("goto", "STEP", goto)
        .about("Go to a step of the lesson, by its number.", "按编号跳到本课的某一步。"),
    LabCommand::new("hint", "", |room, _, out| {
        in_lesson(room).and_then(|(taking, shell)| taking.hint(shell, out))
    })
    .about("Get a hint. Each says more than the last.", "获取提示，一次比一次具体。"),
    LabCommand::new("solution", "", |room, _, out| {
        in_lesson(room).and_then(|(taking, shell)| taking.solution(shell, out))
    })
    .about("See the solution of this step.", "查看这一步的答案。"),
    LabCommand::new("leave", "", leave)
        .about("Leave the lesson, and get your own data back.", "离开本课，回到你自己的数据。"),
    LabCommand::new("record", "PATH", record)
        .about("Save what you have typed as a new lesson file.", "把输入过的命令保存为一个新的课程文件。"),
];

fn in_lesson(room: &mut Classroom) -> Result<(&mut Taking, &mut Shell), Stop> {
    match &mut room.taking {
        Some(taking) => Ok((taking, &mut room.shell)),
        None => Err(Stop::Refused(room.shell.lang().not_in_lesson().into())),
    }
}

fn lesson(room: &mut Classroom, args: &[&[u8]], out: &mut dyn Output) -> Outcome {
    let word = String::from_utf8_lossy(&args.join(&b' ')).into_owned();
    if !word.is_empty()
        && let Some(entry) = room.find(Path::new(&word)).map_err(Stop::Refused)?
    {
        room.start(entry, Manner::Taken, out);
        return Ok(());
    }
    let marks = room.progress.load();
    let page = menu::page(room.catalogue(), &marks, &word, &room.shell.page_canvas());
    out.push(Block::Page(page.ok_or_else(|| Stop::Refused(menu::not_found(&word, room.shell.lang())))?));
    Ok(())
}

pub fn next(room: &mut Classroom, _: &[&[u8]], out: &mut dyn Output) -> Outcome {
    let (taking, shell) = in_lesson(room)?;
    match taking.manner {
        manner if taking.is_finished() => {
            let finished = taking.entry.clone();
            match room.sequel_of(&finished).cloned() {
                Some(sequel) => room.start(sequel, manner, out),
                None => return leave(room, &[], out),
            }
        }
        Manner::Played if taking.is_open() => taking.reveal(shell, out),
        Manner::Taken if taking.is_open() => taking.skip(shell, out),
        _ => taking.advance(shell, out),
    }
    Ok(())
}

fn jump(room: &mut Classroom, out: &mut dyn Output, to: impl FnOnce(usize) -> usize) -> Outcome {
    let (taking, shell) = in_lesson(room)?;
    taking.jump(to(taking.at), shell, out);
    Ok(())
}

fn goto(room: &mut Classroom, args: &[&[u8]], out: &mut dyn Output) -> Outcome {
    let (taking, shell) = in_lesson(room)?;
    match String::from_utf8_lossy(args[0]).parse() {
        Ok(number) if (1..=taking.steps()).contains(&number) => jump(room, out, |_| number - 1),
        _ => Err(Stop::Refused(shell.lang().no_such_step(lab::shown(args[0]), taking.steps()))),
    }
}

fn leave(room: &mut Classroom, _: &[&[u8]], out: &mut dyn Output) -> Outcome {
    in_lesson(room)?;
    if !room.leave() {
        return Err(Stop::Quit);
    }
    out.push(Block::text(room.shell.lang().lesson_left()));
    Ok(())
}

fn record(room: &mut Classroom, args: &[&[u8]], out: &mut dyn Output) -> Outcome {
    let (path, lang) = (String::from_utf8_lossy(args[0]), room.shell.lang());
    let yaml = room.recording.lesson(room.shell.backend.origin().seed, lang).map_err(Stop::Refused)?;
    let written = super::write_lesson(Path::new(&*path), &yaml, lang).map_err(Stop::Refused)?;
    out.push(Block::text(&written));
    Ok(())
}
