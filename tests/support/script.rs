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
    command.envs(env.iter().copied()).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    // It may have ended before it reads anything.
    let _ = child.stdin.take().unwrap().write_all(script.as_bytes());
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran { status: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
}

/// With `--connect`, to a port on loopback.
pub fn run_on(port: u16, script: &str) -> Ran {
    run(&["--connect", &format!("redis://127.0.0.1:{port}")], &[], script)
}
