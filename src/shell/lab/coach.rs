//! Turning the coach on and off.

use super::LabCommand;
use crate::shell::{Block, Outcome, Output, Shell};

pub const COMMANDS: &[LabCommand] = &[LabCommand::new("coach", "[on|off]", coach)
    .about("Turn the notes on mistakes on or off.", "打开或关闭对错误的提示。")
    .examples(&[":coach off", ":coach on"])
    .ignores_events()
    .suits_real_server()];

fn coach(shell: &mut Shell, args: &[&[u8]], out: &mut dyn Output) -> Outcome {
    if let [word] = args {
        shell.coach.is_off = word.eq_ignore_ascii_case(b"off");
    }
    let lang = shell.lang();
    out.push(Block::text(if shell.coach.is_off { lang.coach_is_off() } else { lang.coach_is_on() }));
    Ok(())
}
