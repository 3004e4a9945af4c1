//! Wiping the screen, and leaving it.

use super::LabCommand;
use crate::shell::{Block, Stop};

pub const COMMANDS: &[LabCommand] = &[
    LabCommand::new("clear", "", |_, _, out| {
        out.push(Block::Clear);
        Ok(())
    })
    .about("Wipe the screen. The data stays.", "清屏，数据不受影响。")
    .ignores_events()
    .suits_real_server(),
    LabCommand::new("quit", "", |_, _, _| Err(Stop::Quit))
        .about("Leave. So do exit, quit and Ctrl-D.", "退出。也可以用 exit、quit 或 Ctrl-D。")
        .ignores_events()
        .suits_real_server(),
];
