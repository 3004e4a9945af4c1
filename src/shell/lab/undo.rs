//! Stepping back and forth through what has been typed.

use super::{LabCommand, shown};
use crate::base::number;
use crate::shell::{Block, Outcome, Output, Shell, Stop};

pub const COMMANDS: &[LabCommand] = &[
    LabCommand::new("undo", "[N]", undo)
        .about(
            "Take back the last line, or N lines: data, clock, chance and clients.",
            "撤销上一行或最近 N 行：数据、时钟、随机数和客户端都会还原。",
        )
        .examples(&["SET k v", "FLUSHALL", ":undo"]),
    LabCommand::new("redo", "[N]", redo)
        .about("Bring back what was undone.", "重做刚撤销的操作。")
        .examples(&["INCR n", "INCR n", ":undo 2", ":redo"]),
];

fn undo(shell: &mut Shell, args: &[&[u8]], out: &mut dyn Output) -> Outcome {
    let lang = shell.lang();
    let steps = steps(shell, args, shell.history.undoable(), lang.nothing_to_undo())?;
    let line = shown(&shell.undo(steps).ok_or(Stop::Refused(lang.undo_stopped().into()))?);
    out.push(Block::text(&if steps == 1 { lang.undid(line) } else { lang.undid_several(steps, line) }));
    Ok(())
}

fn redo(shell: &mut Shell, args: &[&[u8]], out: &mut dyn Output) -> Outcome {
    let lang = shell.lang();
    let steps = steps(shell, args, shell.history.redoable(), lang.nothing_to_redo())?;
    let line = shown(&shell.redo(steps).ok_or(Stop::Refused(lang.undo_stopped().into()))?);
    out.push(Block::text(&if steps == 1 { lang.redid(line) } else { lang.redid_several(steps, line) }));
    Ok(())
}

/// How many steps are asked for, if there are that many.
fn steps(shell: &Shell, args: &[&[u8]], there_are: usize, if_none: &str) -> Result<usize, Stop> {
    let word = args.first().copied().unwrap_or(b"1");
    match number::parse_as::<usize>(word) {
        _ if there_are == 0 => Err(Stop::Refused(if_none.into())),
        Some(steps) if (1..=there_are).contains(&steps) => Ok(steps),
        _ => Err(Stop::Refused(shell.lang().bad_step_count(shown(word), there_are))),
    }
}
