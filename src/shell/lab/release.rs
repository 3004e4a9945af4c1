//! Choosing whose encodings the lab uses.

use clap::ValueEnum;

use super::LabCommand;
use crate::shell::{Block, Outcome, Output, Shell, Stop};
use crate::value::Release;

pub const COMMANDS: &[LabCommand] = &[LabCommand::new("redis", "[8.8|6.2]", redis)
    .about(
        "Use the encodings of this Redis, and store every key afresh in them. Commands and replies stay those of 8.8.",
        "改用这个 Redis 版本的编码，并按它重新存储所有键。命令和回复仍然是 8.8 的。",
    )
    .examples(&[":redis 6.2", "hset user name ann", "object encoding user"])
    .ignores_events()];

fn redis(shell: &mut Shell, args: &[&[u8]], out: &mut dyn Output) -> Outcome {
    let lang = shell.lang();
    if let Some(release) =
        args.first().and_then(|name| Release::from_str(str::from_utf8(name).ok()?, false).ok())
    {
        let switched = shell.backend.with_engine(|engine| engine.set_release(release));
        switched.map_err(|damage| Stop::Refused(lang.cannot_reencode(damage.fault.describe(lang))))?;
    }
    out.push(Block::text(match shell.backend.release() {
        Release::V8_8 => lang.using_8_8(),
        Release::V6_2 => lang.using_6_2(),
    }));
    Ok(())
}
