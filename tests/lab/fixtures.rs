//! What most tests start from: a shell, or a bare engine whose log can be read.

use redlab::engine::config::Config;
use redlab::engine::disk::Files;
use redlab::engine::{Answer, ClientId, Engine};
use redlab::format::aof;
use redlab::host::{Backend, Origin};
use redlab::resp::Reply;
use redlab::shell::Shell;
use redlab::text::Lang;

pub const START: i64 = 1_800_000_000_000;

/// An empty lab, in English, whose clock stands at `clock`.
pub fn shell_at(seed: u64, clock: i64) -> Shell {
    Shell::new(Backend::new(Origin { seed, clock: Some(clock) }), Lang::En, false)
}

/// An engine with one client and `appendonly yes`.
pub struct Lab {
    pub engine: Engine,
    pub client: ClientId,
    /// How many bytes of the AOF [`Self::logged`] has read.
    read: usize,
}

impl Lab {
    pub fn new() -> Self {
        let (mut engine, mut config) = (Engine::new(1, START), Config::default());
        config.disk.appendonly = true;
        assert!(engine.start(Files::new(), config, false).is_ok());
        Self { client: engine.connect("test"), engine, read: 0 }
    }

    pub fn run(&mut self, line: &str) -> Answer {
        self.engine.execute(self.client, &line.split(' ').map(str::as_bytes).collect::<Vec<_>>())
    }

    pub fn expect(&mut self, line: &str, reply: Reply) {
        assert_eq!(self.run(line), Answer::Reply(reply), "{line}");
    }

    /// The commands that the AOF has gained since the last call, apart from SELECT.
    pub fn logged(&mut self) -> Vec<Vec<Vec<u8>>> {
        let bytes = self.engine.state().disk.current_increment().unwrap().bytes();
        let (mut commands, mut args, mut logged) =
            (aof::Commands::new(&bytes, self.read), Vec::new(), Vec::new());
        while commands.read(&mut args).unwrap() {
            logged.extend((args[0] != b"SELECT").then(|| args.iter().map(|arg| arg.to_vec()).collect()));
        }
        self.read = commands.offset();
        logged
    }

    /// As [`Self::logged`], each command on a line.
    pub fn log(&mut self) -> Vec<String> {
        self.logged().iter().map(|args| String::from_utf8(args.join(&b' ')).unwrap()).collect()
    }
}
