//! Starts redlab or real Redis on a free loopback port, in a scratch folder, and stops it again.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::net::{Ipv4Addr, TcpListener};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc;
use std::time::{Duration, Instant};
use std::{env, thread};

use tempfile::TempDir;

use super::connection::Connection;
use super::session::PATIENCE;

const STARTUP_PATIENCE: Duration = Duration::from_secs(60);

/// A release of real Redis.
#[derive(Clone, Copy)]
pub struct Release {
    version: &'static str,
    /// Names the folder that holds its programs. Without it they are looked for on PATH.
    variable: &'static str,
    options: &'static [&'static str],
}

pub const REDIS_88: Release =
    Release { version: "8.8", variable: "REDLAB_REDIS_BIN", options: &["--enable-debug-command", "yes"] };
pub const REDIS_62: Release = Release { version: "6.2", variable: "REDLAB_REDIS62_BIN", options: &[] };

impl Release {
    /// One of its programs, such as `redis-cli` or `redis-check-rdb`.
    pub fn program(self, name: &str) -> PathBuf {
        let folder = env::var_os(self.variable).and_then(|it| std::path::absolute(it).ok());
        folder.unwrap_or_default().join(name)
    }

    /// Starts its server. `options` override the defaults, which save nothing.
    pub fn start(self, options: &[&str]) -> Result<Server, String> {
        self.start_in(&[], options)
    }

    pub fn start_in(self, environment: &[(&str, &OsStr)], options: &[&str]) -> Result<Server, String> {
        let Self { version, variable, .. } = self;
        let printed = Command::new(self.program("redis-server")).arg("--version").output();
        if !printed.is_ok_and(|it| String::from_utf8_lossy(&it.stdout).contains(&format!("v={version}."))) {
            return Err(format!("found no redis-server {version}; set {variable} to the folder that has it"));
        }
        // Redis cannot pick a port itself, and another process may take ours before it binds.
        let attempt = || self.try_start(environment, options);
        attempt().or_else(|_| attempt()).or_else(|_| attempt())
    }

    fn try_start(self, environment: &[(&str, &OsStr)], options: &[&str]) -> Result<Server, String> {
        let port = free_port()?;
        let mut command = Command::new(self.program("redis-server"));
        command.args(["--bind", "127.0.0.1", "--port", &port.to_string(), "--save", ""]);
        command.args(self.options).args(options);
        // SORT ALPHA collates by the locale.
        command.env("LC_ALL", "C").envs(environment.iter().copied());
        Server::start(command, |line| line.contains("Ready to accept connections").then_some(port))
    }
}

/// A loopback port that was free a moment ago.
pub fn free_port() -> Result<u16, String> {
    let free = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).and_then(|it| it.local_addr());
    free.map(|address| address.port()).map_err(|error| error.to_string())
}

/// A running server. Dropping it kills the process.
pub struct Server {
    pub port: u16,
    /// How long it took from being started to saying that it was ready.
    pub startup: Duration,
    process: Child,
    folder: TempDir,
}

impl Server {
    pub fn redlab(seed: u64) -> Result<Self, String> {
        Self::redlab_with(&["--seed", &seed.to_string()])
    }

    pub fn redlab_with(options: &[&str]) -> Result<Self, String> {
        let mut command = Command::new(env!("CARGO_BIN_EXE_redlab"));
        command.args(["serve", "--port", "0"]).args(options);
        Self::start(command, |line| line.rsplit_once("127.0.0.1:")?.1.trim().parse().ok())
    }

    /// The reference, with its default settings.
    pub fn redis() -> Result<Self, String> {
        REDIS_88.start(&[])
    }

    pub fn pid(&self) -> u32 {
        self.process.id()
    }

    /// Where it keeps its files.
    pub fn folder(&self) -> &std::path::Path {
        self.folder.path()
    }

    pub fn connect(&self) -> Result<Connection, String> {
        Connection::open(self.port, PATIENCE).map_err(|error| format!("cannot connect: {error}"))
    }

    /// Runs `command` and reads its output until `ready` finds the port in a line.
    fn start(mut command: Command, ready: impl Fn(&str) -> Option<u16>) -> Result<Self, String> {
        let program = command.get_program().display().to_string();
        let failed = |error| format!("cannot start {program}: {error}");
        let folder = TempDir::new().map_err(failed)?;
        let stderr = File::create(folder.path().join("stderr")).map_err(failed)?;
        command.current_dir(folder.path()).stdin(Stdio::null());
        command.stdout(Stdio::piped()).stderr(stderr);
        let began = Instant::now();
        let mut process = command.spawn().map_err(failed)?;

        let stdout = BufReader::new(process.stdout.take().expect("stdout is piped"));
        let (sender, lines) = mpsc::channel();
        // Reads on after the start, so that a full pipe never stalls the server.
        thread::spawn(move || {
            for line in stdout.split(b'\n').map_while(Result::ok) {
                let _ = sender.send(String::from_utf8_lossy(&line).into_owned());
            }
        });
        let mut server = Self { port: 0, startup: Duration::ZERO, process, folder };
        let mut last = String::new();
        while let Ok(line) = lines.recv_timeout(STARTUP_PATIENCE) {
            if let Some(port) = ready(&line) {
                (server.port, server.startup) = (port, began.elapsed());
                return Ok(server);
            }
            last = line;
        }
        Err(format!("{program} never got ready. {last} {}", server.stderr()))
    }

    /// What the server has written to stderr: a panic's message, if it has had one.
    pub fn stderr(&self) -> String {
        let bytes = fs::read(self.folder.path().join("stderr")).unwrap_or_default();
        String::from_utf8_lossy(&bytes).trim().to_owned()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
