//! Saving a million keys to a file, with its fsync, and loading them from it.

use std::fs::{self, File};

use redlab::engine::Engine;
use redlab::engine::rdb::{Expired, Snapshot};
use redlab::text::Lang;

use crate::Outcome;
use crate::report::{heading, in_turn, timed, times};
use crate::support::server::REDIS_88;

const KEYS: usize = 1_000_000;
const ROUNDS: usize = 5;

/// Each key is made by one of the lines in turn, with its number in place of `#`.
#[rustfmt::skip]
const DATA: &[(&str, &[&str])] = &[
    ("small strings", &["SET key:# value:#"]),
    ("sessions with TTLs", &[r#"SET session:# {"user":#,"name":"user#","mail":"user#@example.com","roles":["reader"]} EXAT 4102444800"#]),
    ("keys of five types", &[
        "SET key:# #", "HSET user:# name user# age 30 city Paris visits #", "RPUSH list:# a# b# c# d# #",
        "SADD set:# red green tag#", "ZADD board:# 1 ann 2.5 bob # cat",
    ]),
];

pub fn save_and_load() -> Outcome {
    heading("A million", "redlab", "Redis", "Times as fast");
    for (name, lines) in DATA {
        let mut engine = Engine::new(1, 0);
        let client = engine.connect("bench");
        for (number, line) in (0..KEYS).zip(lines.iter().cycle()) {
            let line = line.replace('#', &number.to_string());
            engine.execute(client, &line.split(' ').map(str::as_bytes).collect::<Vec<_>>());
        }
        let folder = tempfile::tempdir()?;
        let (path, options) =
            (folder.path().join("dump.rdb"), ["--dir", folder.path().to_str().ok_or("odd path")?]);
        let save = || {
            let (mut file, temporary) = tempfile::NamedTempFile::new_in(&folder)?.into_parts();
            Snapshot::of(engine.state()).write(&mut file)?;
            File::sync_all(&file)?;
            Ok(temporary.persist(&path)?)
        };
        save()?;
        let redis = REDIS_88.start(&options)?;
        let mut connection = redis.connect()?;
        let saving = in_turn(ROUNDS, |side| match side {
            0 => timed(save),
            _ => {
                timed(|| Ok(connection.call(&["SAVE"]).is_status("OK").then_some(()).ok_or("SAVE failed")?))
            }
        })?;
        times(&format!("{name}: save"), saving);
        drop(redis);

        // Both load the file that Redis wrote last. Its time to start empty is taken off.
        let loading = in_turn(ROUNDS, |side| {
            if side == 1 {
                return Ok(REDIS_88
                    .start(&options)?
                    .startup
                    .saturating_sub(REDIS_88.start(&[])?.startup)
                    .as_secs_f64());
            }
            let mut fresh = Engine::new(1, 0);
            timed(|| match fresh.load_rdb(&fs::read(&path)?, Expired::Skip) {
                Ok(report) => Ok((report.keys == KEYS).then_some(()).ok_or("keys are missing")?),
                Err(damage) => Err(damage.describe(Lang::En).into()),
            })
        })?;
        times(&format!("{name}: load"), loading);
    }
    Ok(())
}
