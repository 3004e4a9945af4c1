//! A program in a real pseudo-terminal, and the screen that a person would see.
//!
//! Nothing here sleeps. A test types, then waits until the screen shows what it expects, so it is
//! as quick as the machine allows and as patient as a busy one needs.

use std::io::{Read, Write};
use std::num::NonZero;
use std::path::Path;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize};
use tempfile::TempDir;

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

/// What a terminal sends for each key.
pub mod key {
    pub const ENTER: &str = "\r";
    pub const TAB: &str = "\t";
    pub const BACKSPACE: &str = "\x7f";
    pub const ESC: &str = "\x1b";
    pub const UP: &str = "\x1b[A";
    pub const RIGHT: &str = "\x1b[C";
    pub const LEFT: &str = "\x1b[D";
    pub const SHIFT_DOWN: &str = "\x1b[1;2B";
    pub const PAGE_UP: &str = "\x1b[5~";
    pub const F1: &str = "\x1bOP";
    pub const F2: &str = "\x1bOQ";
    pub const F3: &str = "\x1bOR";
    pub const CTRL_A: &str = "\x01";
    pub const CTRL_C: &str = "\x03";
    pub const CTRL_D: &str = "\x04";
    pub const CTRL_R: &str = "\x12";
    pub const CTRL_U: &str = "\x15";
    pub const CTRL_W: &str = "\x17";
}

pub struct Pty {
    master: Box<dyn MasterPty + Send>,
    child: Box<dyn Child + Send + Sync>,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    parser: vt100::Parser,
    /// Every byte that has been read from the program so far.
    pub written: Vec<u8>,
    modes_at_start: String,
    home: TempDir,
}

impl Pty {
    /// `redlab --seed 1` with these arguments, at 80x24, in English, with an empty home folder.
    pub fn redlab(args: &[&str]) -> Self {
        Self::redlab_with(args, &[])
    }

    /// The same, with these variables in its environment.
    pub fn redlab_with(args: &[&str], env: &[(&str, &str)]) -> Self {
        Self::start(env!("CARGO_BIN_EXE_redlab").as_ref(), &[&["--seed", "1"], args].concat(), env)
    }

    pub fn start(program: &Path, args: &[&str], env: &[(&str, &str)]) -> Self {
        let (columns, rows) = (80, 24);
        let home = tempfile::tempdir().unwrap();
        let mut command = CommandBuilder::new(program);
        command.args(args);
        command.env_clear();
        command.cwd(home.path());
        command.env("HOME", home.path());
        for (name, value) in [("TERM", "xterm-256color"), ("LANG", "en_US.UTF-8")].iter().chain(env) {
            command.env(name, value);
        }
        let pair = portable_pty::native_pty_system().openpty(size(columns, rows)).unwrap();
        let modes_at_start = modes(&*pair.master);
        let child = pair.slave.spawn_command(command).unwrap();
        let mut reader = pair.master.try_clone_reader().unwrap();
        let (sender, output) = mpsc::channel();
        std::thread::spawn(move || {
            let mut buffer = [0; 16 * 1024];
            while let Ok(count @ 1..) = reader.read(&mut buffer) {
                let _ = sender.send(buffer[..count].to_vec());
            }
        });
        let (keyboard, parser) =
            (pair.master.take_writer().unwrap(), vt100::Parser::new(side(rows), side(columns), 0));
        Self {
            master: pair.master,
            child,
            keyboard,
            output,
            parser,
            written: Vec::new(),
            modes_at_start,
            home,
        }
    }

    /// Its home and working folder, which goes when this does.
    pub fn home(&self) -> &Path {
        self.home.path()
    }

    /// Types text, or presses one of [`key`].
    pub fn send(&mut self, keys: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    /// Types a line and Enter.
    pub fn enter(&mut self, line: &str) -> &mut Self {
        self.send(line).send(key::ENTER)
    }

    pub fn paste(&mut self, text: &str) -> &mut Self {
        self.send(&format!("\x1b[200~{}\x1b[201~", text.replace('\n', "\r")))
    }

    pub fn resize(&mut self, columns: u16, rows: u16) -> &mut Self {
        self.master.resize(size(columns, rows)).unwrap();
        self.parser.screen_mut().set_size(side(rows), side(columns));
        self
    }

    /// Sends a signal, such as `TERM`.
    pub fn signal(&mut self, name: &str) -> &mut Self {
        let kill = format!("kill -s {name} {}", self.child.process_id().unwrap());
        assert!(std::process::Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        self
    }

    pub fn screen(&self) -> &vt100::Screen {
        self.parser.screen()
    }

    /// The screen as it was when last waited for.
    pub fn text(&self) -> String {
        rows(self.screen()).join("\n")
    }

    #[track_caller]
    pub fn expect(&mut self, text: &str) -> &mut Self {
        self.wait_until(text, |screen| rows(screen).iter().any(|row| row.contains(text)))
    }

    #[track_caller]
    pub fn expect_gone(&mut self, text: &str) -> &mut Self {
        self.wait_until(&format!("no {text}"), |screen| !rows(screen).iter().any(|row| row.contains(text)))
    }

    /// Waits until the cursor's row reads so: the prompt, what is typed, and its hint.
    #[track_caller]
    pub fn expect_input(&mut self, line: &str) -> &mut Self {
        self.wait_until(line, |screen| rows(screen)[usize::from(screen.cursor_position().0)].trim() == line)
    }

    #[track_caller]
    pub fn wait_until(&mut self, what: &str, holds: impl Fn(&vt100::Screen) -> bool) -> &mut Self {
        let deadline = Instant::now() + PATIENCE;
        while !holds(self.screen()) {
            assert!(self.read(deadline), "it ended before {what:?}:\n{}", self.text());
        }
        self
    }

    /// Waits for the end, checks that the terminal is as it was found, and returns the exit status.
    #[track_caller]
    pub fn finish(&mut self) -> u32 {
        let deadline = Instant::now() + PATIENCE;
        while self.read(deadline) {}
        let screen = self.screen();
        assert!(!screen.alternate_screen() && !screen.hide_cursor() && !screen.bracketed_paste());
        assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        assert_eq!(modes(&*self.master), self.modes_at_start);
        self.child.wait().unwrap().exit_code()
    }

    /// Takes in what the program has written. False once it has ended.
    #[track_caller]
    fn read(&mut self, deadline: Instant) -> bool {
        assert!(Instant::now() < deadline, "it never showed what was expected:\n{}", self.text());
        match self.output.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
            Ok(bytes) => {
                self.parser.process(&bytes);
                self.written.extend(bytes);
                true
            }
            Err(error) => error == RecvTimeoutError::Timeout,
        }
    }
}

impl Drop for Pty {
    fn drop(&mut self) {
        if self.child.try_wait().is_ok_and(|status| status.is_none()) {
            self.signal("KILL");
            let _ = self.child.wait();
        }
    }
}

fn rows(screen: &vt100::Screen) -> Vec<String> {
    screen.rows(0, screen.size().1.get()).collect()
}

fn size(cols: u16, rows: u16) -> PtySize {
    PtySize { rows, cols, ..PtySize::default() }
}

fn modes(master: &dyn MasterPty) -> String {
    let modes = master.get_termios().expect("a pseudo-terminal has modes");
    format!("{:?}", (modes.input_flags, modes.output_flags, modes.local_flags))
}

/// The emulator needs two columns for a wide character, and a test has nothing to read in fewer.
fn side(cells: u16) -> NonZero<u16> {
    NonZero::new(cells.max(2)).unwrap()
}
