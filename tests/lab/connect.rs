//! `--connect`, with `redlab serve` or a misbehaving mock as the server. tests/reference has the real one.

use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};

use crate::pty::{Pty, key};
use crate::support::script::{run, run_on};
use crate::support::server::{Server, free_port};

/// A server that answers each command as `answer` says, or hangs up on `None`. It keeps what it was sent.
fn mock(answer: fn(&str) -> Option<&'static str>) -> (u16, Arc<Mutex<Vec<String>>>) {
    let (listener, heard) = (TcpListener::bind("127.0.0.1:0").unwrap(), Arc::<Mutex<Vec<_>>>::default());
    let (port, log) = (listener.local_addr().unwrap().port(), heard.clone());
    let serve = move |mut socket: TcpStream| {
        let mut lines = BufReader::new(socket.try_clone().ok()?).lines().map_while(Result::ok);
        loop {
            let count: usize = lines.next()?[1..].parse().ok()?;
            let command = lines.by_ref().take(2 * count).skip(1).step_by(2).collect::<Vec<_>>().join(" ");
            log.lock().unwrap().push(command.clone());
            socket.write_all(answer(&command)?.as_bytes()).ok()?;
        }
    };
    std::thread::spawn(move || {
        for socket in listener.incoming().flatten() {
            let serve = serve.clone();
            std::thread::spawn(move || -> Option<()> { serve(socket) });
        }
    });
    (port, heard)
}

fn open(port: u16, options: &[&str]) -> Pty {
    let mut pty = Pty::redlab(&[&["--connect", &format!("127.0.0.1:{port}")], options].concat());
    pty.expect(&format!("REAL 127.0.0.1:{port}>"));
    pty
}

#[test]
fn a_write_whose_reply_is_lost_is_sent_once_and_ends_the_script() {
    let (port, heard) = mock(|command| (command != "incr n").then_some("+none\r\n"));
    let ran = run_on(port, "incr n\nincr m\n");
    assert!(ran.status == Some(1) && ran.err.contains("may or may not have run"), "{ran:?}");
    let heard = heard.lock().unwrap();
    assert_eq!(heard.iter().filter(|command| command.starts_with("incr")).count(), 1, "{heard:?}");
}

#[test]
fn the_rest_of_a_lost_transaction_is_held_back() {
    let (port, heard) = mock(|command| (command != "incr a").then_some("+OK\r\n"));
    let mut pty = open(port, &["--plain"]);
    pty.paste("multi\nincr a\nincr b\nexec\nincr c").send(key::ENTER).expect("is over").expect("> incr c");
    pty.expect_input(&format!("REAL 127.0.0.1:{port}>"));
    let heard = heard.lock().unwrap();
    assert!(heard.contains(&"incr c".into()) && !heard.contains(&"incr b".into()), "{heard:?}");
}

#[test]
fn a_server_that_is_not_there_or_not_redis_is_named_without_the_password() {
    let (web, _) = mock(|_| Some("HTTP/1.1 400 Bad Request\r\n"));
    for (port, cause) in [(free_port().unwrap(), "nothing is listening"), (web, "not Redis's protocol")] {
        let ran = run(&["--connect", &format!("redis://ann:sesame@127.0.0.1:{port}")], &[], "ping");
        assert!(ran.status == Some(1) && ran.err.contains(cause) && !ran.err.contains("sesame"), "{ran:?}");
    }
    for options in [&["--connect", "redis://:sesame@127.0.0.1:1/x"][..], &["redis://:sesame@127.0.0.1:1"]] {
        let ran = run(options, &[], "");
        assert!(ran.status == Some(2) && !ran.err.contains("sesame"), "{ran:?}");
    }
}

#[test]
fn only_the_lab_commands_that_opt_in_run_and_a_lesson_has_its_own_engine() {
    let (port, heard) = mock(|_| Some("+OK\r\n"));
    let allowed = ["help", "view", "pane", "client", "coach", "clear", "quit"];
    let shell = redlab::shell::Shell::new(
        redlab::host::Backend::new(redlab::host::Origin { seed: 1, clock: Some(0) }),
        redlab::text::Lang::En,
        false,
    );
    let names = shell.complete(":").candidates;
    assert!(names.contains(&":crash".into()));
    for name in names.iter().filter(|name| !allowed.contains(&&name[1..])) {
        let ran = run_on(port, name);
        assert!(ran.status == Some(1) && ran.err.contains("never on a real server"), "{name}: {ran:?}");
    }
    let ran = run_on(port, ":lesson tour\nset a 1\n:fill list l 3\nflushall\n:undo\n:next\n:leave\ntime\n");
    assert_eq!(ran.status, Some(0), "{ran:?}");
    let heard = heard.lock().unwrap();
    assert_eq!(heard.iter().filter(|command| *command != "PING").collect::<Vec<_>>(), ["time"]);
}

#[test]
fn flushall_takes_a_yes() {
    let server = Server::redlab(1).unwrap();
    let keys = || server.connect().unwrap().call(&["DBSIZE"]).to_string();
    let mut pty = open(server.port, &[]);
    pty.enter("set a 1").expect("1 key").enter("flushall").expect("(yes/no)>").enter("ping").expect("PONG");
    pty.enter("yes").expect("unknown command");
    for line in ["FlushDB async", "2 flushall", "eval \"redis.call('flushall')\" 0", "config set maxmemory 1"]
    {
        let ran = run_on(server.port, &format!("{line}\nyes\n"));
        assert!(ran.status == Some(1) && ran.err.contains("--yes"), "{ran:?}");
    }
    assert_eq!(keys(), "(integer) 1");
    pty.enter("flushall").expect("(yes/no)>").enter("yes").expect("0 keys");
    assert_eq!(keys(), "(integer) 0");
}

#[test]
fn ctrl_c_ends_a_wait_and_a_subscription_and_the_database_stays() {
    let server = Server::redlab(1).unwrap();
    let mut other = server.connect().unwrap();
    for options in [&[][..], &["--plain"]] {
        let mut pty = open(server.port, options);
        pty.enter("select 2").expect("[2]>").enter("blpop jobs 0").expect("(blocked)>");
        pty.send(key::CTRL_C).expect("ends the wait").enter("subscribe news").expect("(subscribed)>");
        other.call(&["PUBLISH", "news", "extra"]);
        pty.expect("\"extra\"").send(key::CTRL_C).expect("listening.");
        pty.enter("rpush jobs mail").enter("lpop jobs").expect("\"mail\"");
        pty.enter("monitor").expect("(monitor)>");
        other.call(&["ECHO", "seen"]);
        pty.expect("\"seen\"").send(key::CTRL_C).expect_input(&format!("REAL 127.0.0.1:{}[2]>", server.port));
        assert_eq!(pty.send(key::CTRL_D).finish(), 0);
    }
}

#[test]
fn the_screen_goes_on_while_the_server_is_silent() {
    let (port, _) = mock(|command| Some(if command == "PING" { "+PONG\r\n" } else { "" }));
    let mut pty = open(port, &[]);
    pty.enter("get a").expect("(waiting)>").enter(":help get").expect("GET key");
    pty.send(key::ESC).expect("Cannot look").send(key::CTRL_C).expect("Closed the connection");
    assert_eq!(pty.send(key::CTRL_D).finish(), 0);
}

#[test]
fn a_password_is_never_written_to_the_terminal_or_a_file() {
    let server = Server::redlab(1).unwrap();
    let prompt = format!("REAL 127.0.0.1:{}>", server.port);
    for options in [&[][..], &["--plain"]] {
        let mut pty = open(server.port, options);
        for line in [
            "auth Z",
            "atuh Z",
            "hello 2 auth ann Z",
            "config set requirepas Z",
            "auth \"Z",
            "acl setuser ann >Z",
        ] {
            // A terminal echoes what is typed while line mode is not yet reading.
            pty.expect_input(&prompt).send(&line[..2]).expect_input(&format!("{prompt} {}", &line[..2]));
            pty.enter(&line[2..]);
        }
        pty.enter("echo done").expect("\"done\"").enter(":record mine.yaml").expect("Wrote");
        pty.expect_input(&prompt).send(key::CTRL_D).finish();
        let files = [".local/share/redlab/history", "mine.yaml"]
            .map(|name| std::fs::read(pty.home().join(name)).unwrap());
        for written in files.iter().chain([&pty.written]) {
            assert!(!written.contains(&b'Z'), "{}", String::from_utf8_lossy(written));
        }
    }
}

#[test]
fn tab_completes_the_servers_keys_and_the_pane_follows_other_clients() {
    let server = Server::redlab(1).unwrap();
    let mut other = server.connect().unwrap();
    other.call(&["RPUSH", "jobs:[1]", "mail"]);
    let mut pty = open(server.port, &[]);
    pty.expect("listpack").send("llen jobs:[").send(key::TAB).enter("").expect("(integer) 1").expect("mail");
    other.call(&["RPUSH", "jobs:[1]", "backup"]);
    pty.expect("backup");
}

#[test]
fn a_script_goes_on_in_a_database_that_the_lab_does_not_have() {
    let (port, _) = mock(|_| Some("+OK\r\n"));
    let ran = run_on(port, &format!("select 20\n{}", "set k v\n".repeat(40)));
    assert!(ran.status == Some(0) && ran.out == "OK\n".repeat(41), "{ran:?}");
}
