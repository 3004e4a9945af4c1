//! `--connect` against a real server, a real cluster, TLS and Redis 6.2.

mod cluster;
mod tls;

use crate::Options;
use crate::support::script::{Ran, run, run_on};
use crate::support::server::{REDIS_62, REDIS_88, Server};

type Checked = Result<(), String>;
type Case = (&'static str, fn() -> Checked);

pub fn check(_: &Options) -> Checked {
    let cases: [Case; 9] = [
        ("replies print as the lab's do", replies),
        ("small values are drawn as the lab draws them", drawings),
        ("looking is bounded, and disturbs nothing", looking),
        ("Redis 6.2 is looked at with care", older),
        ("the coach asks the server", coach),
        ("passwords", passwords),
        ("a lost connection", losses),
        ("a cluster", cluster::check),
        ("TLS", tls::check),
    ];
    let failure = |(name, case): &Case| {
        case().inspect(|()| println!("ok: {name}")).err().map(|why| format!("{name}: {why}"))
    };
    let failures: Vec<_> = cases.iter().filter_map(failure).collect();
    if failures.is_empty() { Ok(()) } else { Err(failures.join("\n\n")) }
}

fn require(holds: bool, seen: impl std::fmt::Debug) -> Checked {
    if holds { Ok(()) } else { Err(format!("{seen:?}").replace("\\n", "\n")) }
}

/// It ended with that status, and printed all these on one stream or the other.
fn shows(ran: &Ran, status: i32, texts: &[&str]) -> Checked {
    let missing: Vec<_> =
        texts.iter().filter(|text| !ran.out.contains(**text) && !ran.err.contains(**text)).collect();
    require(ran.status == Some(status) && missing.is_empty(), (missing, ran))
}

fn replies() -> Checked {
    let script = r#"
        set 键 "值\xff\n"
        get 键
        nosuch "\xff"
        hset h a 1 b 2
        zadd z 1.5 a inf b
        sadd s x
        info cluster
        multi
        select 1
        incr n
        lpush n x
        exec
        :client B
        subscribe a b
        ping
        :client C
        blpop jobs 0
        :client A
        select 0
        publish a hello
        rpush jobs mail
        :client B
        unsubscribe a b
        client reply skip
        incr n
        client reply off
        incr n
        client reply on
        blpop jobs 0.3
        hgetall h
        zrange z 0 -1 withscores
        3 incr n
    "#;
    let in_resp3 = "hello 3\necho start\nhgetall h\nzrange z 0 -1 withscores\nsmembers s\nget none\nsubscribe a\npublish a x\nping";
    let (server, script) = (Server::redis()?, format!("{script}\n{in_resp3}"));
    let (real, lab) = (run_on(server.port, &script), run(&[], &[], &script));
    // HELLO names the server.
    let parts = |ran: &Ran| {
        Some((
            ran.out.split_once("1# \"server\"")?.0.to_owned(),
            ran.out.split_once("\"start\"")?.1.to_owned(),
        ))
    };
    require(real.status == Some(0) && parts(&real).is_some() && parts(&real) == parts(&lab), (&real, &lab))
}

fn drawings() -> Checked {
    let server = Server::redis()?;
    let fill = "hset h a 1 b two\nrpush l a 300\nsadd i 1 70000\nzadd z 1 a 2.5 b\nset s hello\nsetbit b 9 1\nconfig set list-max-listpack-size 2\nrpush q a b c d e\n";
    shows(&run_on(server.port, fill), 0, &[])?;
    for view in ["h", "h as bytes", "l", "i", "i as bytes", "z", "s", "b as bits", "q"] {
        let (real, lab) = (
            run_on(server.port, &format!(":view {view}")),
            run(&[], &[], &format!("{fill}ping\n:view {view}")),
        );
        // The lab also marks what was last written, and tells how the value came to be.
        let plain = |line: &str| line.replace(['*', ' ', '─'], "");
        let known: Vec<_> = lab.out.lines().map(plain).collect();
        let is_known = |line: &&str| {
            known.contains(&plain(line)) || line.contains("idle") || line.contains("spare bytes")
        };
        let strange: Vec<_> = real.out.lines().filter(|line| !is_known(line)).collect();
        require(real.out.lines().count() > 4 && strange.is_empty(), (strange, &real.out, &lab.out))?;
    }
    let ran = run_on(server.port, "config set hll-sparse-max-bytes 777\npfadd p a\n:view p");
    shows(&ran, 0, &["/777 hll-sparse-max-bytes"])?;
    // Without the server's limits, none are drawn.
    let ran = run_on(server.port, "acl setuser default -config\n:view h");
    require(ran.out.contains("b  two") && !ran.out.contains("hash-max"), ran)
}

fn looking() -> Checked {
    let server = Server::redis()?;
    let mut admin = server.connect()?;
    let fill = "for i = 1, 50000 do redis.call('zadd', 'z', i, 'm' .. i) redis.call('hset', 'h', i, i) \
        redis.call('rpush', 'l', i) redis.call('set', 'k' .. i, i) end \
        redis.call('setrange', 's', 50000000, 'x') redis.call('hset', 'fat', 'f', string.rep('x', 5000000))";
    admin.call(&["EVAL", fill, "0"]);
    admin.call(&["HSET", "small", "a", "1"]);
    admin.call(&[
        "CONFIG",
        "SET",
        "maxmemory-policy",
        "allkeys-lfu",
        "lfu-log-factor",
        "0",
        "lfu-decay-time",
        "0",
    ]);
    let keys = ["z", "h", "l", "s", "fat", "small"];
    let mut uses = || keys.map(|key| admin.call(&["OBJECT", "FREQ", key]).to_string());
    let before = uses();
    server.connect()?.call(&["CONFIG", "RESETSTAT"]);
    let views: String = keys.iter().map(|key| format!(":view {key}\n")).collect();
    let ran = run_on(
        server.port,
        &format!("watch w\nmulti\n{views}:view z as structure\n:pane keys\n:pane evict\nincr n\nexec"),
    );
    let said = [
        "skiplist's heights",
        "the buckets",
        "100 of 50,000 members",
        "too large",
        "No structure view",
        "SCAN",
        "allkeys-lfu",
    ];
    shows(&ran, 0, &said)?;
    require(ran.out.ends_with("QUEUED\n1) (integer) 1\n") && before == uses(), (&ran, before, uses()))?;
    let info = admin.call(&["INFO", "all"]).text();
    let sent =
        info.lines().find_map(|line| line.strip_prefix("total_net_output_bytes:")?.parse::<usize>().ok());
    require(
        sent.is_some_and(|bytes| bytes < 200_000)
            && !info.contains("cmdstat_keys")
            && !info.contains("errorstat"),
        info,
    )
}

fn older() -> Checked {
    let server = REDIS_62.start(&[
        "--maxmemory-policy",
        "allkeys-lfu",
        "--lfu-log-factor",
        "0",
        "--lfu-decay-time",
        "0",
    ])?;
    let mut admin = server.connect()?;
    admin.call(&["HSET", "h", "name", "ann"]);
    let before = admin.call(&["OBJECT", "FREQ", "h"]).to_string();
    shows(&run_on(server.port, ":pane keys\nlpush h"), 0, &["ziplist"])?;
    require(admin.call(&["OBJECT", "FREQ", "h"]).to_string() == before, "the key was touched")?;
    shows(&run_on(server.port, "atuh sesame\nhttl h fields 1 name"), 0, &["`(hidden)`", "Redis 7.4"])?;
    shows(&run_on(server.port, ":view h as bytes"), 0, &["ziplist", "ann", "prevlen"])
}

fn coach() -> Checked {
    let server = Server::redis()?;
    let script = "hset cart apple 3\nhvalues cart\nget cart\nhget Cart apple\nhget cart aple\nset code 1 ex 100\nset code 2";
    let (real, lab) = (run_on(server.port, script), run(&[], &[], script));
    let notes = |ran: &Ran| {
        ran.err.lines().map(|line| line.replace(|c: char| c.is_ascii_digit(), "")).collect::<Vec<_>>()
    };
    require(notes(&real).len() == 5 && notes(&real) == notes(&lab), (real, lab))
}

fn passwords() -> Checked {
    let server = REDIS_88.start(&["--requirepass", "sesame"])?;
    let url = |login: &str| format!("redis://{login}127.0.0.1:{}/3", server.port);
    let script = "acl setuser ann on >sesame2 ~* +@all\nacl setuser bob sesame\nconfig get requirepass\n\
        multi\nconfig get *pass*\nexec\nautj sesame\nhello 3 auth ann sesame2\nconfig get requirepass\nacl whoami\nset k v\n:view k";
    let cases = [
        (run(&["--connect", &url(":sesame@")], &[], script), 0, &["(hidden)", "\"ann\"", "embstr"][..]),
        (run(&["--connect", &url("ann@")], &[("REDLAB_PASSWORD", "sesame2")], "get k"), 0, &["\"v\""]),
        (run(&["--connect", &url("ann:sesame3@")], &[], "get k"), 1, &["WRONGPASS"]),
        (
            run_on(server.port, "get k\n:view k\nauth sesame\nselect 3\n:view k"),
            0,
            &["NOAUTH", "Cannot look", "embstr"],
        ),
    ];
    for (ran, status, texts) in cases {
        shows(&ran, status, texts)?;
        require(!format!("{ran:?}").contains("sesame"), ran)?;
    }
    Ok(())
}

fn losses() -> Checked {
    let server = Server::redis()?;
    shows(&run_on(server.port, "client reply off\n5000 incr unheard"), 0, &[])?;
    require(server.connect()?.call(&["GET", "unheard"]).text() == "5000", "a write with no reply was lost")?;
    let kill = ":client B\nclient kill type normal\nblpop pause 0.2\nping\n:client A";
    let ran = run_on(server.port, &format!("select 4\nclient setname ann\n{kill}\nclient info"));
    shows(&ran, 0, &["connects again", "name=ann", "db=4"])?;
    shows(
        &run_on(server.port, &format!("multi\nincr n\n{kill}\nincr n\nexec")),
        1,
        &["MULTI and WATCH ended"],
    )?;
    require(server.connect()?.call(&["EXISTS", "n"]).to_string() == "(integer) 0", "a queued write ran")?;
    let url = format!("127.0.0.1:{}", server.port);
    shows(&run(&["--connect", &url, "--yes"], &[], "shutdown\nping"), 1, &["has shut down", "was not sent"])
}
