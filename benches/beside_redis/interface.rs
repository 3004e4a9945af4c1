//! The ways to give a line to redlab or to redis-cli, and how long its answer takes to show.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Stdio};

use tempfile::TempDir;

use crate::Outcome;
use crate::pty::Pty;
use crate::report::{median, timed};
use crate::script::redlab;
use crate::support::server::{REDIS_88, Server};

/// Wide enough that no line of the benchmarks wraps beside the pane.
const TERMINAL: (u16, u16) = (200, 48);
/// The last bytes of a line, by which it is known to be all on the screen.
const TAIL_BYTES: usize = 5;

pub enum Interface {
    Terminal(Box<Pty>),
    /// `redlab run -`, fed a line at a time.
    Script {
        process: Child,
        output: BufReader<ChildStdout>,
        _home: TempDir,
    },
}

pub type Opener = fn(&[&str]) -> Outcome<Interface>;

pub const OF_THE_LAB: [Opener; 3] = [Interface::full_screen, Interface::line_mode, Interface::script];
pub const NAMES: &str = "Full screen | Line mode | `run`";

impl Interface {
    pub fn full_screen(options: &[&str]) -> Outcome<Self> {
        Ok(Self::terminal(Pty::redlab(options)))
    }

    pub fn line_mode(options: &[&str]) -> Outcome<Self> {
        Self::full_screen(&[&["--plain"], options].concat())
    }

    pub fn redis_cli(server: &Server) -> Self {
        let (cli, port) = (REDIS_88.program("redis-cli"), server.port.to_string());
        Self::terminal(Pty::start(&cli, &["-p", &port], &[]))
    }

    pub fn script(options: &[&str]) -> Outcome<Self> {
        let (home, mut command) = (tempfile::tempdir()?, redlab());
        command.args(["--seed", "1", "run", "-"]).args(options).env_clear().env("HOME", home.path());
        let mut process =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
        let output = BufReader::new(process.stdout.take().ok_or("no stdout")?);
        Ok(Self::Script { process, output, _home: home })
    }

    fn terminal(mut terminal: Pty) -> Self {
        terminal.resize(TERMINAL.0, TERMINAL.1).wait_until("a prompt", |screen| is_after(screen, "> "));
        Self::Terminal(Box::new(terminal))
    }

    /// The seconds from Enter until the answer has been shown and the next line can be given.
    pub fn time(&mut self, line: &str) -> Outcome<f64> {
        match self {
            Self::Terminal(terminal) => {
                let tail = &line[line.len().saturating_sub(TAIL_BYTES)..];
                terminal.send(line).wait_until(line, |screen| is_after(screen, tail));
                timed(|| {
                    terminal.enter("").wait_until("the next prompt", |screen| is_after(screen, "> "));
                    Ok(())
                })
            }
            // A script has no prompt, so a line with a known answer marks the end of this one's.
            Self::Script { process, output, .. } => timed(|| {
                let input = process.stdin.as_mut().ok_or("no stdin")?;
                input.write_all(format!("{line}\n:help echo\n").as_bytes())?;
                let is_mark = |printed: String| printed == "ECHO message";
                let found = output.lines().map_while(Result::ok).any(is_mark);
                if found { Ok(()) } else { Err(format!("the script ended at {line}").into()) }
            }),
        }
    }

    pub fn median<L: AsRef<str>>(&mut self, lines: impl IntoIterator<Item = L>) -> Outcome<f64> {
        Ok(median(lines.into_iter().map(|line| self.time(line.as_ref())).collect::<Outcome<_>>()?))
    }
}

impl Drop for Interface {
    fn drop(&mut self) {
        if let Self::Script { process, .. } = self {
            _ = process.kill().and_then(|()| process.wait());
        }
    }
}

/// Whether the cursor stands just after this text.
fn is_after(screen: &vt100::Screen, text: &str) -> bool {
    let (row, column) = screen.cursor_position();
    let shown = |column| screen.cell(row, column).map(|cell| cell.contents().chars().next().unwrap_or(' '));
    text.chars().rev().zip(1..).all(|(wanted, back)| column.checked_sub(back).and_then(shown) == Some(wanted))
}
