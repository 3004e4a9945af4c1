//! The demo's `:commands`, and the single keys that stand for them.

use super::run::Beat;
use super::{Demo, Plan, Script};
use crate::shell::lab::{self, LabCommand};
use crate::shell::{Hotkey, Outcome, Output, Shortcut, Stop};
use crate::sim::cache::MOST_SAMPLES;

/// In the order in which a class meets them.
const POLICIES: [&str; 10] = [
    "allkeys-lru",
    "allkeys-lfu",
    "allkeys-random",
    "volatile-lru",
    "volatile-ttl",
    "noeviction",
    "volatile-lfu",
    "volatile-random",
    "allkeys-lrm",
    "volatile-lrm",
];
const SAMPLES: [usize; 5] = [1, 2, 3, 5, 10];

pub const COMMANDS: &[LabCommand<Demo>] = &[
    LabCommand::new("next", "", |demo: &mut Demo, _, out| {
        demo.step(out);
        Ok(())
    })
    .about("Take one step.", "前进一步。"),
    LabCommand::new("back", "", |demo: &mut Demo, _, out| {
        demo.back(out);
        Ok(())
    })
    .about("Take back a step, or a line that you typed.", "后退一步，或撤销你输入的一行。"),
    LabCommand::new("play", "", |demo: &mut Demo, _, out| {
        demo.play_or_pause(out);
        Ok(())
    })
    .about("Play, or pause.", "播放或暂停。"),
    LabCommand::new("speed", "<faster|slower>", speed).about("Change the speed of play.", "改变播放速度。"),
    LabCommand::new("again", "", |demo: &mut Demo, _, out| {
        demo.begin_again(demo.run.plan, out);
        Ok(())
    })
    .about("Start from the first request.", "从第一个请求重新开始。"),
    LabCommand::new("policy", "[POLICY]", policy)
        .about("Start again under this policy, or the next.", "换一种淘汰策略重新开始；不写则换到下一种。"),
    LabCommand::new("samples", "[N]", samples)
        .about("Sample this many keys from now on.", "从现在起，每次抽样这么多个键。"),
    LabCommand::new("workload", "[story|zipf|scan|loop|shift|uniform]", workload)
        .about("Start again with this workload, or the next.", "换一种负载重新开始；不写则换到下一种。"),
];

/// The shell's own ways back would leave the demo's place behind, so they mean the demo's.
pub fn named(name: &[u8]) -> Option<&'static LabCommand<Demo>> {
    let name: &[u8] = match &*name.to_ascii_lowercase() {
        b"undo" => b"back",
        b"redo" => b"next",
        b"reset" => b"again",
        _ => name,
    };
    COMMANDS.iter().find(|command| command.about.is_named(name))
}

/// No Redis command starts with one of these keys, so any can be typed.
pub fn shortcuts(demo: &Demo) -> Vec<Shortcut> {
    let lang = demo.shell.lang();
    let keys = [
        (Hotkey::Right, lang.key_demo_step(), ":next"),
        (Hotkey::Char(' '), "", ":next"),
        (Hotkey::Left, lang.key_back(), ":back"),
        (
            Hotkey::Enter,
            if demo.is_playing() { lang.key_demo_pause() } else { lang.key_demo_play() },
            ":play",
        ),
        (Hotkey::Char('+'), lang.key_demo_faster(), ":speed faster"),
        (Hotkey::Char('='), "", ":speed faster"),
        (Hotkey::Char('-'), lang.key_demo_slower(), ":speed slower"),
        (Hotkey::Char('0'), lang.key_demo_again(), ":again"),
        (Hotkey::Char('1'), "", ":policy"),
        (Hotkey::Char('2'), "", ":samples"),
        (Hotkey::Char('3'), "", ":workload"),
    ];
    let own = keys.into_iter().map(|(key, label, line)| Shortcut { key, label, line: line.into() });
    own.chain(demo.shell.function_keys()).collect()
}

fn speed(demo: &mut Demo, args: &[&[u8]], _: &mut dyn Output) -> Outcome {
    demo.change_speed(if args[0].eq_ignore_ascii_case(b"faster") { 1 } else { -1 });
    Ok(())
}

fn policy(demo: &mut Demo, args: &[&[u8]], out: &mut dyn Output) -> Outcome {
    let name = args.first().copied().unwrap_or(after(&POLICIES, demo.run.plan.policy.name).as_bytes());
    let policy = lab::policy_named(name, demo.shell.lang()).map_err(Stop::Refused)?;
    demo.begin_again(Plan { policy, ..demo.run.plan }, out);
    Ok(())
}

fn workload(demo: &mut Demo, args: &[&[u8]], out: &mut dyn Output) -> Outcome {
    let script = args
        .first()
        .and_then(|name| Script::named(name))
        .unwrap_or(after(&Script::ALL, demo.run.plan.script));
    demo.begin_again(Plan { script, ..demo.run.plan }, out);
    Ok(())
}

fn samples(demo: &mut Demo, args: &[&[u8]], out: &mut dyn Output) -> Outcome {
    let lang = demo.shell.lang();
    let samples = match args {
        [word] => lab::size_named(b"samples", word, 1..=MOST_SAMPLES, lang).map_err(Stop::Refused)?,
        _ => after(&SAMPLES, demo.run.plan.samples),
    };
    demo.remember();
    demo.shell.backend.with_engine(|engine| engine.set_samples(samples));
    (demo.run.plan.samples, demo.run.beat) = (samples, Beat::Aside(lang.demo_resampled(samples)));
    demo.present(out);
    Ok(())
}

/// The next of `all`, round and round.
fn after<T: Copy + PartialEq>(all: &[T], current: T) -> T {
    all[all.iter().position(|each| *each == current).map_or(0, |at| (at + 1) % all.len())]
}
