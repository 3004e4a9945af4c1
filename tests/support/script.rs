//! Running a script through `redlab run`.

use std::io::Write;
use std::process::{Command, Stdio};

#[derive(Debug)]
pub struct Ran {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

/// In English, with a scratch home folder.
pub fn run(options: &[&str], env: &[(&str, &str)], script: &str) -> Ran {
    let home = tempfile::tempdir().unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_redlab"));
    command.args(["--lang", "en", "run", "-"]).args(options).env_clear().env("HOME", home.path());
    feed(command.envs(env.iter().copied()), script)
}

/// Runs the command to its end, with `input` piped in.
pub fn feed(command: &mut Command, input: impl Into<Vec<u8>>) -> Ran {
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.into());
    // It may answer at length before it has read everything, or end before it reads anything.
    std::thread::spawn(move || stdin.write_all(&input));
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran { status: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
}

/// With `--connect`, to a port on loopback.
pub fn run_on(port: u16, script: &str) -> Ran {
    run(&["--connect", &format!("redis://127.0.0.1:{port}")], &[], script)
}
