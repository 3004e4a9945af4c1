//! What only a socket can do to `redlab serve`.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::process::Command;

#[cfg(unix)]
use crate::pty::{Pty, key};
use crate::support::connection::Connection;
use crate::support::reply::CLOSED;
use crate::support::server::{Server, free_port};
use crate::support::session::PATIENCE;

fn start() -> (Server, Connection) {
    let server = Server::redlab(1).unwrap();
    let connection = server.connect().unwrap();
    (server, connection)
}

fn call(connection: &mut Connection, line: &str) -> String {
    connection.call(&line.split(' ').collect::<Vec<_>>()).text()
}

/// Sends raw bytes on a new connection, and returns all that comes back before it is closed.
fn last_words(server: &Server, bytes: &[u8]) -> String {
    let mut stream = TcpStream::connect((Ipv4Addr::LOCALHOST, server.port)).unwrap();
    stream.set_read_timeout(Some(PATIENCE)).unwrap();
    stream.write_all(bytes).unwrap();
    let mut heard = String::new();
    stream.read_to_string(&mut heard).unwrap();
    heard
}

/// Asks again until the server gives the wanted answer.
fn until(connection: &mut Connection, line: &str, wanted: &str) {
    let start = std::time::Instant::now();
    while !call(connection, line).contains(wanted) {
        assert!(start.elapsed() < PATIENCE, "{line} never said {wanted}");
    }
}

#[test]
fn inline_commands_and_frames_can_be_pipelined() {
    let (server, _) = start();
    let heard = last_words(&server, b"SET a \"x y\"\r\n*2\r\n$3\r\nGET\r\n$1\r\na\r\n\r\nQUIT\nPING\r\n");
    assert_eq!(heard, "+OK\r\n$3\r\nx y\r\n+OK\r\n");
}

#[test]
fn a_malformed_frame_costs_only_its_connection() {
    let (server, mut other) = start();
    let heard = last_words(&server, b"SET a 1\r\n*1\r\n$2000000000\r\nSET a 2\r\n");
    assert_eq!(heard, "+OK\r\n-ERR Protocol error: invalid bulk length\r\n");
    assert_eq!(call(&mut other, "GET a"), "1");
}

#[test]
fn http_is_dropped_unexecuted() {
    let (server, mut other) = start();
    for start in ["POST / HTTP/1.1\r\n", "PUT / HTTP/1.1\r\nHost: localhost\r\n"] {
        last_words(&server, format!("{start}\r\nSET a 1\r\n").as_bytes());
    }
    assert_eq!(call(&mut other, "EXISTS a"), "0");
}

#[test]
fn a_stranger_may_send_only_a_little() {
    let (server, mut owner) = start();
    call(&mut owner, "CONFIG SET requirepass secret");
    assert_eq!(last_words(&server, b"*11\r\n"), "-ERR Protocol error: unauthenticated multibulk length\r\n");
}

#[test]
fn a_client_that_never_reads_is_made_to_wait() {
    let (server, mut other) = start();
    call(&mut other, "SETRANGE big 1048575 x");
    let mut deaf = server.connect().unwrap();
    (0..200).for_each(|_| deaf.send(&["GET", "big"]));
    deaf.send(&["SET", "done", "1"]);
    until(&mut other, "INFO commandstats", "cmdstat_get");
    assert_eq!(call(&mut other, "EXISTS done"), "0");
    assert!((0..200).all(|_| deaf.read().bytes().len() == 1 << 20));
    assert!(deaf.read().is_status("OK"));
}

#[test]
fn a_subscriber_that_never_reads_is_closed() {
    let (server, mut publisher) = start();
    let mut deaf = server.connect().unwrap();
    deaf.call(&["SUBSCRIBE", "news"]);
    let message = "x".repeat(1 << 20);
    let mut receivers = (0..100).map(|_| publisher.call(&["PUBLISH", "news", &message]).text());
    assert!(receivers.position(|count| count == "0").is_some_and(|sent| sent >= 32));
    assert!(call(&mut publisher, "INFO stats").contains("client_output_buffer_limit_disconnections:1"));
}

#[test]
fn a_waiting_client_that_leaves_takes_nothing_with_it() {
    let (server, mut other) = start();
    let mut waiter = server.connect().unwrap();
    waiter.send(&["BLPOP", "jobs", "0"]);
    until(&mut other, "INFO clients", "blocked_clients:1");
    drop(waiter);
    until(&mut other, "INFO clients", "blocked_clients:0");
    call(&mut other, "RPUSH jobs mail");
    assert_eq!(call(&mut other, "LLEN jobs"), "1");
}

#[test]
fn maxclients_turns_newcomers_away() {
    let (server, mut first) = start();
    call(&mut first, "CONFIG SET maxclients 1");
    assert_eq!(last_words(&server, b""), "-ERR max number of clients reached\r\n");
}

#[test]
fn shutdown_closes_every_connection() {
    let (server, mut other) = start();
    assert_eq!(last_words(&server, b"PING\r\nSHUTDOWN NOSAVE\r\nPING\r\n"), "+PONG\r\n");
    assert_eq!(other.read(), CLOSED);
}

#[test]
fn an_attribute_comes_before_its_reply() {
    let (server, _) = start();
    let heard = last_words(&server, b"HELLO 3\r\nDEBUG PROTOCOL attrib\r\nQUIT\r\n");
    assert!(heard.contains("|1\r\n$14\r\nkey-popularity\r\n*2\r\n$7\r\nkey:123\r\n:90\r\n$39\r\nSome"));
}

#[test]
fn a_client_hears_of_an_eviction_before_the_reply_to_the_command_that_caused_it() {
    let (server, _) = start();
    let heard = last_words(
        &server,
        b"HELLO 3\r\nCLIENT TRACKING ON\r\nCONFIG SET maxmemory 9kb maxmemory-policy volatile-ttl\r\n\
          SETEX cached 99 x\r\nGET cached\r\nSETRANGE big 20000 x\r\nPING\r\nQUIT\r\n",
    );
    assert!(heard.ends_with("invalidate\r\n*1\r\n$6\r\ncached\r\n+PONG\r\n+OK\r\n"), "{heard}");
}

#[test]
fn sync_gets_a_snapshot_and_then_the_writes() {
    /// What Redis 8.8 sends for the same commands.
    const STREAM: &str = "*2 $6 SELECT $1 0 *3 $4 SADD $1 s $1 a *3 $4 SREM $1 s $1 a \
                          *1 $5 MULTI *2 $4 INCR $1 n *2 $4 INCR $1 n *1 $4 EXEC ";
    let (server, mut writer) = start();
    let mut listener = BufReader::new(TcpStream::connect((Ipv4Addr::LOCALHOST, server.port)).unwrap());
    listener.get_ref().set_read_timeout(Some(PATIENCE)).unwrap();
    listener.get_mut().write_all(b"SYNC\r\n").unwrap();
    let mut header = String::new();
    listener.read_line(&mut header).unwrap();
    for line in ["SADD s a", "SPOP s", "GET x", "MULTI", "INCR n", "INCR n", "EXEC"] {
        call(&mut writer, line);
    }
    let (rdb_bytes, stream) = (header[1..].trim().parse::<usize>().unwrap(), STREAM.replace(' ', "\r\n"));
    let mut heard = vec![0; rdb_bytes + stream.len()];
    listener.read_exact(&mut heard).unwrap();
    assert!(heard.starts_with(b"REDIS0014"));
    assert_eq!(String::from_utf8_lossy(&heard[rdb_bytes..]), stream);
}

#[test]
fn a_port_in_use_is_explained() {
    let taken = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    let port = taken.local_addr().unwrap().port().to_string();
    let mut serve = Command::new(env!("CARGO_BIN_EXE_redlab"));
    let output = serve.args(["serve", "--lang", "en", "--port", &port]).output().unwrap();
    assert!(!output.status.success());
    assert!(String::from_utf8_lossy(&output.stderr).contains(&format!("Port {port} is in use")));
}

#[test]
fn it_listens_on_loopback() {
    assert!(redlab::host::server::Server::bind(0).unwrap().address().ip().is_loopback());
}

/// Starts a script that does not end, and returns its connection once another has been told BUSY.
fn run_away(server: &Server, other: &mut Connection, command: &[&str]) -> Connection {
    call(other, "CONFIG SET busy-reply-threshold 10");
    let mut runner = server.connect().unwrap();
    runner.send(command);
    until(other, "PING", "BUSY");
    runner
}

#[test]
fn a_runaway_script_yields_to_script_kill_from_a_new_connection() {
    let (server, mut other) = start();
    let mut runner = run_away(&server, &mut other, &["EVAL", "while true do end", "0"]);
    assert_eq!(call(&mut other, "MULTI"), "OK");
    assert!(call(&mut other, "SET a 1").starts_with("BUSY"));
    let mut killer = server.connect().unwrap();
    let id = killer.call(&["HELLO", "3"]).field("id").unwrap().text();
    assert!(call(&mut killer, "FUNCTION KILL").starts_with("BUSY"));
    assert_eq!(call(&mut killer, "SCRIPT KILL"), "OK");
    assert!(runner.read().text().contains("killed"));
    assert!(call(&mut other, "EXEC").starts_with("EXECABORT"));
    assert!(call(&mut killer, "CLIENT INFO").starts_with(&format!("txt:id={id} ")));
    assert_eq!(call(&mut runner, "PING"), "PONG");
}

#[test]
fn a_runaway_function_yields_to_function_kill() {
    let (server, mut other) = start();
    let library = "#!lua name=lab\nredis.register_function('spin', function() while true do end end)";
    other.call(&["FUNCTION", "LOAD", library]);
    let mut runner = run_away(&server, &mut other, &["FCALL", "spin", "0"]);
    assert!(call(&mut other, "SCRIPT KILL").contains("only call FUNCTION KILL"));
    let stats = other.call(&["FUNCTION", "STATS"]);
    assert_eq!(
        stats.field("running_script").and_then(|running| running.field("name")).unwrap().text(),
        "spin"
    );
    assert_eq!(call(&mut other, "FUNCTION KILL"), "OK");
    assert!(runner.read().text().contains("killed"));
}

#[test]
fn a_script_that_has_written_yields_only_to_shutdown() {
    let (server, mut other) = start();
    let _runner =
        run_away(&server, &mut other, &["EVAL", "redis.call('SET', 'a', 1) while true do end", "0"]);
    assert!(call(&mut other, "SCRIPT KILL").starts_with("UNKILLABLE"));
    assert_eq!(other.call(&["SHUTDOWN", "NOSAVE"]), CLOSED);
}

#[test]
#[cfg(unix)]
fn on_the_full_screen_a_runaway_script_is_announced_and_can_be_stopped_from_either_side() {
    let port = free_port().unwrap();
    let mut lab = Pty::redlab(&["--port", &port.to_string()]);
    lab.expect_input("redlab>");
    let [mut runner, mut other] = [(); 2].map(|()| Connection::open(port, PATIENCE).unwrap());
    call(&mut other, "CONFIG SET busy-reply-threshold 10");
    for stopper in ["SCRIPT KILL", key::CTRL_C, "SHUTDOWN NOSAVE"] {
        runner.send(&["EVAL", "while true do end", "0"]);
        until(&mut other, "PING", "BUSY");
        lab.expect("script holds the server");
        match stopper {
            key::CTRL_C => _ = lab.send(stopper),
            _ => _ = call(&mut other, stopper),
        }
        let last = runner.read();
        assert!(last.text().contains("killed") || (last == CLOSED && stopper.starts_with("SHUTDOWN")));
        lab.expect_gone("script holds the server");
    }
    lab.enter("ping").expect("PONG");
}

#[test]
#[cfg(unix)]
fn a_runaway_script_can_be_stopped_after_an_undo_on_another_node() {
    let port = free_port().unwrap();
    let mut lab = Pty::redlab(&["--port", &port.to_string()]);
    lab.expect_input("redlab>");
    lab.enter(":node add").enter("set a 1").enter(":undo").expect("Undid");
    let mut runner = Connection::open(port, PATIENCE).unwrap();
    runner.send(&["EVAL", "while true do end", "0"]);
    lab.expect("script holds the server").send(key::CTRL_C);
    assert!(runner.read().text().contains("killed"));
}
