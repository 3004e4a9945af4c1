//! RDB files in both directions: what Redis writes loads here, and what the lab writes loads there.

use std::fs;
use std::path::Path;
use std::process::Command;

use redlab::engine::rdb::{Expired, Snapshot};
use redlab::engine::{Answer, ClientId, Engine};
use redlab::format::Damage;
use redlab::host::server::wall_clock;
use redlab::resp::Reply;
use redlab::text::Lang;
use redlab::value::Release::{self, V6_2, V8_8};
use tempfile::TempDir;

use crate::Options;
use crate::support::connection::Connection;
use crate::support::samples;
use crate::support::server::{self, REDIS_62, REDIS_88, Server};

const DESCRIBE: &str = include_str!("describe.lua");
/// Under these, each key has a counter to be saved, which time does not change.
const COUNT_USES: [[&str; 2]; 2] = [["maxmemory-policy", "allkeys-lfu"], ["lfu-decay-time", "0"]];

type Outcome<T = ()> = Result<T, String>;

trait Store {
    /// The reply's text, if it is a string.
    fn call(&mut self, args: &[&[u8]]) -> Outcome<Vec<u8>>;

    fn run(&mut self, line: &str) -> Outcome<Vec<u8>> {
        self.call(&line.split(' ').map(str::as_bytes).collect::<Vec<_>>())
    }

    fn fill(&mut self, headings: &[&str]) -> Outcome {
        let mut send = |words: Vec<Vec<u8>>| self.call(&words.iter().map(Vec::as_slice).collect::<Vec<_>>());
        samples::commands(headings).into_iter().try_for_each(|words| send(words).map(drop))
    }

    fn describe(&mut self, release: Release) -> Outcome<Vec<u8>> {
        let age = if release == V6_2 { b"old" } else { b"new" };
        let mut lines = self.call(&[b"EVAL", DESCRIBE.as_bytes(), b"0", age])?;
        if release == V8_8 {
            self.run("CONFIG SET rdbcompression no")?;
            lines.extend(self.run("FUNCTION DUMP")?);
        }
        Ok(lines)
    }
}

struct Real {
    connection: Connection,
    folder: TempDir,
    _server: Server,
}

fn programs(release: Release) -> server::Release {
    if release == V6_2 { REDIS_62 } else { REDIS_88 }
}

impl Real {
    fn start(release: Release, file: Option<&[u8]>) -> Outcome<Self> {
        let folder = folder_with(file)?;
        let settings = COUNT_USES.map(|[name, value]| [format!("--{name}"), value.into()]);
        let mut options = vec!["--dir", folder.path().to_str().ok_or("the scratch folder has an odd name")?];
        options.extend(settings.as_flattened().iter().map(String::as_str));
        let server = programs(release).start(&options)?;
        Ok(Self { connection: server.connect()?, folder, _server: server })
    }

    fn save(&mut self) -> Outcome<Vec<u8>> {
        self.run("SAVE")?;
        fs::read(self.folder.path().join("dump.rdb")).map_err(|error| error.to_string())
    }
}

impl Store for Real {
    fn call(&mut self, args: &[&[u8]]) -> Outcome<Vec<u8>> {
        let reply = self.connection.call(args);
        if reply.is_error() || reply.is_fault() {
            Err(format!("Redis: {}", reply.text()))
        } else {
            Ok(reply.bytes().into())
        }
    }
}

struct Lab(Engine, ClientId);

impl Lab {
    fn start(release: Release, file: Option<&[u8]>) -> Outcome<Self> {
        let mut engine = Engine::new(1, wall_clock());
        let client = engine.connect("test");
        let mut lab = Self(engine, client);
        lab.run(&format!("CONFIG SET {}", COUNT_USES.as_flattened().join(" ")))?;
        let refusal = |damage: Damage| format!("redlab: {}", damage.describe(Lang::En));
        lab.0.set_release(release).map_err(refusal)?;
        file.map(|file| lab.0.load_rdb(file, Expired::Skip)).transpose().map_err(refusal)?;
        Ok(lab)
    }

    /// The file, once the release's own checker has passed it.
    fn save(&self, release: Release) -> Outcome<Vec<u8>> {
        let file = Snapshot::of(self.0.state()).to_bytes();
        let folder = folder_with(Some(&file))?;
        let checked = Command::new(programs(release).program("redis-check-rdb"))
            .arg(folder.path().join("dump.rdb"))
            .output();
        let printed =
            String::from_utf8_lossy(&checked.map_err(|error| error.to_string())?.stdout).into_owned();
        if printed.contains("Checksum OK") && printed.contains("RDB looks OK") {
            Ok(file)
        } else {
            Err(printed)
        }
    }
}

impl Store for Lab {
    fn call(&mut self, args: &[&[u8]]) -> Outcome<Vec<u8>> {
        match self.0.execute(self.1, args) {
            Answer::Reply(Reply::Error(error)) => Err(format!("redlab: {}", error.escape_ascii())),
            Answer::Reply(Reply::Bulk(text) | Reply::Status(text)) => Ok(text.to_vec()),
            _ => Ok(Vec::new()),
        }
    }
}

fn folder_with(file: Option<&[u8]>) -> Outcome<TempDir> {
    let folder = TempDir::new().map_err(|error| error.to_string())?;
    file.map_or(Ok(()), |file| fs::write(folder.path().join("dump.rdb"), file))
        .map_err(|error| error.to_string())?;
    Ok(folder)
}

fn same(what: &str, expected: &[u8], found: &[u8]) -> Outcome {
    let lines =
        |text: &[u8]| text.split(|byte| *byte == b'\n').map(|line| line.escape_ascii().to_string()).collect();
    let [expected, found]: [Vec<_>; 2] = [lines(expected), lines(found)];
    match (0..expected.len().max(found.len())).find(|at| expected.get(*at) != found.get(*at)) {
        None => Ok(()),
        Some(at) => {
            let [expected, found] =
                [&expected, &found].map(|lines| lines.get(at).map_or("nothing", String::as_str));
            Err(format!("{what}:\nexpected {expected:.1500}\nfound    {found:.1500}"))
        }
    }
}

/// The lab makes of `file` what 8.8 does. And `release` makes the same of it whether the lab has
/// saved it again or that release itself has.
fn compare_loads(name: &str, file: &[u8], release: Release) -> Outcome {
    let expected = Real::start(V8_8, Some(file))?.describe(V8_8)?;
    same(&format!("{name}, loaded"), &expected, &Lab::start(V8_8, Some(file))?.describe(V8_8)?)?;
    let rewritten = Lab::start(release, Some(file))?.save(release)?;
    let by_redis = Real::start(release, Some(file))?.save()?;
    let [before, after] =
        [&by_redis, &rewritten].map(|file| Real::start(release, Some(file))?.describe(release));
    same(&format!("{name}, rewritten"), &before?, &after?)
}

pub fn check(_: &Options) -> Outcome {
    for (release, name, headings) in [(V8_8, "8.8", &["large", "since 7"][..]), (V6_2, "6.2", &["large"])] {
        let (mut real, mut lab) = (Real::start(release, None)?, Lab::start(release, None)?);
        real.fill(headings)?;
        lab.fill(headings)?;
        let (theirs, ours) = (real.save()?, lab.save(release)?);
        compare_loads(&format!("the file of Redis {name}"), &theirs, release)?;
        compare_loads(&format!("redlab's file for {name}"), &ours, release)?;
        let digest = Real::start(release, Some(&ours))?.run("DEBUG DIGEST")?;
        same(&format!("the digest of the same commands in {name}"), &real.run("DEBUG DIGEST")?, &digest)?;
        println!(
            "Redis {name}: both directions agree. Its file has {} bytes, redlab's {}.",
            theirs.len(),
            ours.len()
        );
    }

    let mut lab = Lab::start(V8_8, None)?;
    lab.fill(&["filters"])?;
    match Real::start(V8_8, Some(&lab.save(V8_8)?)) {
        Ok(_) => return Err("Redis loaded filters without their module".into()),
        Err(_) => println!("Filters pass redis-check-rdb, and Redis without RedisBloom refuses them."),
    }
    Ok(())
}

/// The public files of versions 2 to 9. Either both servers refuse one, or they make the same of it.
pub fn check_old_files(_: &Options) -> Outcome {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/rdb");
    let entries = fs::read_dir(&folder).map_err(|error| format!("{}: {error}", folder.display()))?;
    let mut paths: Vec<_> = entries.flatten().map(|entry| entry.path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "rdb"));
    paths.sort();
    let mut loaded = 0;
    for path in &paths {
        let (name, file) = (
            path.file_name().unwrap_or_default().display(),
            fs::read(path).map_err(|error| error.to_string())?,
        );
        match (Lab::start(V8_8, Some(&file)), Real::start(V8_8, Some(&file))) {
            (Err(why), Err(_)) => println!("{name}: both refuse it. {why}"),
            _ => {
                compare_loads(&name.to_string(), &file, V8_8)?;
                compare_loads(&format!("{name} as 6.2"), &file, V6_2)?;
                loaded += 1;
            }
        }
    }
    println!("{loaded} of {} files load, and agree.", paths.len());
    if loaded == 0 { Err("no file was compared".into()) } else { Ok(()) }
}
