//! The AOF in both directions, what is logged in it, and the replies of the persistence commands.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use tempfile::TempDir;

use crate::Options;
use crate::support::connection::Connection;
use crate::support::samples;
use crate::support::server::{REDIS_62, REDIS_88, Release, Server};

const DESCRIBE: &str = include_str!("describe.lua");
const NEW_SAMPLES: &[&str] = &["large", "since 7"];
const OLD_SAMPLES: &[&str] = &["large"];
const MANIFEST: &str = "appendonlydir/appendonly.aof.manifest";

/// Commands that are logged otherwise than they are typed. The key `late` outlives its first deadline.
const REWRITTEN: &str = "SET t:a 1 EX 1000;SETEX t:b 1000 v;EXPIRE t:a 2000;GETEX t:b PX 900000;\
    INCRBYFLOAT t:f 1.5;HINCRBYFLOAT t:h f 0.1;SADD t:s only;SPOP t:s;RPUSH t:l a b c;BLPOP t:l 0;\
    MULTI;INCR t:n;SELECT 3;INCR t:n;SELECT 0;EXEC;EVAL redis.call('incr','t:n')redis.call('incr','t:m') 0;\
    XADD t:x 1-1 f v;XADD t:x MINID ~ 1 LIMIT 10 2-1 f v;XTRIM t:x MAXLEN ~ 1 LIMIT 10;\
    XGROUP CREATE t:x g 0;XREADGROUP GROUP g c STREAMS t:x >;XACK t:x g 1-1;\
    SET late 1 PX 400;INCR late;PERSIST late";

/// Both servers answer these alike, while a slow child is running and while none is.
const CONVERSATION: &str = "SET a 1;SAVE;BGSAVE x;BGSAVE SCHEDULE x;SAVE x;DEBUG RELOAD x;DEBUG RELOAD;\
    SET b 2;DEBUG RELOAD NOSAVE;DBSIZE;CONFIG SET dir /;CONFIG SET dbfilename ../x;CONFIG SET appenddirname x;\
    CONFIG SET appendfilename x;CONFIG SET appendfsync sometimes;CONFIG GET rdb-key-save-dela*;\
    CONFIG SET rdb-key-save-delay 900000;MULTI;BGREWRITEAOF;SAVE;DISCARD;BGREWRITEAOF;BGREWRITEAOF;BGSAVE;\
    BGSAVE SCHEDULE;MULTI;BGSAVE;EXEC;CONFIG SET rdb-key-save-delay 0;wait;\
    CONFIG SET rdb-key-save-delay 900000;BGSAVE;BGSAVE;BGSAVE SCHEDULE;SAVE;BGREWRITEAOF;\
    CONFIG SET rdb-key-save-delay 0;wait;CONFIG SET appendonly yes;wait;INCR a;DEBUG LOADAOF;GET a;\
    SHUTDOWN SAVE NOSAVE;SHUTDOWN ABORT";

type Outcome<T = ()> = Result<T, String>;

struct Running {
    connection: Connection,
    _server: Server,
}

fn failed(error: std::io::Error) -> String {
    error.to_string()
}

impl Running {
    /// redlab, unless a release is given.
    fn start(release: Option<Release>, folder: &Path, appendonly: &str) -> Outcome<Self> {
        let (dir, conf) = (folder.to_string_lossy(), folder.join("redis.conf"));
        fs::write(&conf, format!("appendonly {appendonly}\nsave \"\"\n")).map_err(failed)?;
        let server = match release {
            Some(release) => release.start(&["--dir", &dir, "--appendonly", appendonly])?,
            None => Server::redlab_with(&["--dir", &dir, "--config", &conf.to_string_lossy()])?,
        };
        Ok(Self { connection: server.connect()?, _server: server })
    }

    fn call(&mut self, args: &[impl AsRef<[u8]>]) -> Outcome<String> {
        let reply = self.connection.call(args);
        match reply.is_error() || reply.is_fault() {
            true => Err(format!("{}: {}", args[0].as_ref().escape_ascii(), reply.text())),
            false => Ok(reply.leaves().concat().escape_ascii().to_string()),
        }
    }

    fn run(&mut self, lines: &str) -> Outcome<String> {
        lines.split(';').try_fold(String::new(), |_, line| self.call(&line.split(' ').collect::<Vec<_>>()))
    }

    fn wait_for_jobs(&mut self) -> Outcome {
        let (began, mut quiet) = (Instant::now(), 0);
        // A scheduled save shows nowhere, and starts at the next tick.
        while quiet < 15 {
            let info = self.run("INFO persistence")?;
            quiet =
                if info.contains("in_progress:1") || info.contains("scheduled:1") { 0 } else { quiet + 1 };
            std::thread::sleep(Duration::from_millis(10));
            if began.elapsed() > Duration::from_secs(60) {
                return Err("a background job never ended".into());
            }
        }
        Ok(())
    }

    /// A consumer's times are those of the replay, so they are left out.
    fn describe(&mut self) -> Outcome<Vec<String>> {
        let text = self.call(&["EVAL", DESCRIBE, "0", "new"])?;
        let without_times = |line: &str| {
            let words: Vec<&str> = line.split(' ').collect();
            let kept = (0..words.len())
                .filter(|at| *at == 0 || !matches!(words[at - 1], "seen-time" | "active-time"));
            kept.map(|at| words[at]).collect::<Vec<_>>().join(" ")
        };
        let functions = self.run("FUNCTION LIST WITHCODE")?.len().to_string();
        Ok(text.split("\\n").map(without_times).chain([functions]).collect())
    }
}

fn copy_of(folder: &Path) -> Outcome<TempDir> {
    let copy = TempDir::new().map_err(failed)?;
    let copied =
        Command::new("cp").arg("-R").arg(folder.join(".")).arg(copy.path()).status().map_err(failed)?;
    if copied.success() { Ok(copy) } else { Err("cannot copy the folder".into()) }
}

/// Writes an AOF and kills the writer. Redis 8.8 and redlab must then make the same of it.
fn round_trip(name: &str, writer: Option<Release>, headings: &[&str], rewrite: Option<&str>) -> Outcome {
    let folder = TempDir::new().map_err(failed)?;
    let mut server = Running::start(writer, folder.path(), "yes")?;
    samples::commands(headings).iter().try_for_each(|args| server.call(args).map(drop))?;
    if let Some(settings) = rewrite {
        server.run(&format!("CONFIG SET {settings};BGREWRITEAOF"))?;
        server.wait_for_jobs()?;
    }
    server.run(&format!("SELECT 0;{REWRITTEN}"))?;
    std::thread::sleep(Duration::from_millis(400));
    let digest = server.run("DEBUG DIGEST")?;
    drop(server);
    if writer.is_none() {
        let checked =
            Command::new(REDIS_88.program("redis-check-aof")).arg(folder.path().join(MANIFEST)).output();
        let printed = String::from_utf8_lossy(&checked.map_err(failed)?.stdout).into_owned();
        printed.contains("All AOF files and manifest are valid").then_some(()).ok_or(printed)?;
    }
    let copy = copy_of(folder.path())?;
    let mut real = Running::start(Some(REDIS_88), copy.path(), "yes")?;
    let mut lab = Running::start(None, folder.path(), "yes")?;
    let (expected, found) = (real.describe()?, lab.describe()?);
    if let Some((expected, found)) = expected.iter().zip(&found).find(|(expected, found)| expected != found) {
        return Err(format!("{name}:\nRedis loads  {expected:.1500}\nredlab loads {found:.1500}"));
    }
    // The digest of 6.2 is not comparable with that of 8.8.
    let digest = if headings == OLD_SAMPLES { real.run("DEBUG DIGEST")? } else { digest };
    if [real.run("DEBUG DIGEST")?, lab.run("DEBUG DIGEST")?] != [digest.clone(), digest] {
        return Err(format!("{name}: what was loaded is not what was written"));
    }
    // The lab goes on with the files that it found, and Redis takes them back.
    let digest = lab.run("SET after 1;DEBUG DIGEST")?;
    drop(lab);
    if Running::start(Some(REDIS_88), folder.path(), "yes")?.run("DEBUG DIGEST")? != digest {
        return Err(format!("{name}: Redis loads something else once redlab has appended"));
    }
    println!("{name}: {} keys load alike.", expected.len() - 1);
    Ok(())
}

/// The first increment after the same commands, with its Unix times blanked.
fn logged(release: Option<Release>) -> Outcome<String> {
    let folder = TempDir::new().map_err(failed)?;
    Running::start(release, folder.path(), "yes")?.run(REWRITTEN)?;
    let text =
        fs::read_to_string(folder.path().join("appendonlydir/appendonly.aof.1.incr.aof")).map_err(failed)?;
    let words = text.lines().filter(|line| !line.starts_with('$')).map(|word| match word {
        _ if word.starts_with('*') => "\n",
        _ if word.len() == 13 && word.parse::<u64>().is_ok() => "TIME",
        _ => word,
    });
    Ok(words.collect::<Vec<_>>().join(" "))
}

fn converse(release: Option<Release>) -> Outcome<Vec<String>> {
    let folder = TempDir::new().map_err(failed)?;
    let (mut server, mut heard) = (Running::start(release, folder.path(), "no")?, Vec::new());
    for line in CONVERSATION.split(';') {
        match line {
            "wait" => server.wait_for_jobs()?,
            _ => heard.push(format!(
                "{line}: {}",
                server.connection.call(&line.split(' ').collect::<Vec<_>>()).text()
            )),
        }
    }
    let (info, last_save) = (server.run("INFO persistence")?, server.run("LASTSAVE")?);
    heard.push(format!(
        "LASTSAVE is in INFO: {}",
        info.contains(&format!("rdb_last_save_time:{last_save}\\r"))
    ));
    let varies =
        |field: &str| ["time", "size", "module", "bio", "cow"].iter().any(|word| field.contains(word));
    let fields = info.split("\\r\\n").filter(|field| !field.starts_with("module"));
    heard.extend(fields.map(|field| {
        if varies(field) { field.split(':').next().unwrap_or(field) } else { field }.to_owned()
    }));
    Ok(heard)
}

pub fn check(_: &Options) -> Outcome {
    for (name, writer, headings) in [
        ("redlab", None, NEW_SAMPLES),
        ("Redis 8.8", Some(REDIS_88), NEW_SAMPLES),
        ("Redis 6.2", Some(REDIS_62), OLD_SAMPLES),
    ] {
        round_trip(&format!("{name}, never rewritten"), writer, headings, None)?;
        round_trip(&format!("{name}, RDB base"), writer, headings, Some("aof-use-rdb-preamble yes"))?;
        round_trip(&format!("{name}, base of commands"), writer, headings, Some("aof-use-rdb-preamble no"))?;
    }
    let (expected, found) = (logged(Some(REDIS_88))?, logged(None)?);
    if expected != found {
        return Err(format!("Redis logs:{expected}\nredlab logs:{found}"));
    }
    let (expected, found) = (converse(Some(REDIS_88))?, converse(None)?);
    if let Some(at) = (0..expected.len().max(found.len())).find(|at| expected.get(*at) != found.get(*at)) {
        return Err(format!("Redis: {:?}\nredlab: {:?}", expected.get(at), found.get(at)));
    }
    println!("The same commands are logged alike, and {} replies and INFO fields agree.", expected.len());
    Ok(())
}
