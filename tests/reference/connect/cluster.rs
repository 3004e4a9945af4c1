//! Redirections in a real cluster, and what the pane says of its slots.

use super::{Checked, require, shows};
use crate::support::cluster;
use crate::support::script::run_on;

pub fn check() -> Checked {
    let nodes = cluster::start(1, &[])?;
    let [first, second, third] = [0, 1, 2].map(|place| format!("127.0.0.1:{}", nodes[place].port));
    let on = |place: usize, command: &[&str]| Ok::<_, String>(nodes[place].connect()?.call(command));

    // The slots of a, b and c are 15495, 3300 and 7365.
    let ran =
        run_on(nodes[0].port, "incr a\nincr b\nincr c\nincr a\nmget a b\n:view b\n:pane keys\n:pane nodes");
    let (moved, place) = (format!("MOVED: slot 15495, on to {third}"), format!("slot 3300 on {first}"));
    shows(&ran, 0, &[&moved, &place, "CROSSSLOT", "3 keys", &format!("{second} 5461-10922"), "replica"])?;
    require(ran.out.starts_with("(integer) 1\n(integer) 1\n(integer) 1\n(integer) 2\n"), &ran)?;

    shows(&run_on(nodes[0].port, "multi\nincr a\nexec"), 0, &["(error) MOVED", "Not followed", "EXECABORT"])?;
    shows(&run_on(nodes[0].port, "watch a\nmulti\nincr a\nexec"), 0, &["1) (integer) 3"])?;

    let [giver, taker] = [on(2, &["CLUSTER", "MYID"])?.text(), on(1, &["CLUSTER", "MYID"])?.text()];
    on(1, &["CLUSTER", "SETSLOT", "15495", "IMPORTING", &giver])?;
    on(2, &["CLUSTER", "SETSLOT", "15495", "MIGRATING", &taker])?;
    on(2, &["MIGRATE", "127.0.0.1", &nodes[1].port.to_string(), "a", "0", "5000"])?;
    let ran = run_on(nodes[0].port, "incr a\n:view a\n:pane nodes");
    shows(&ran, 0, &[&format!("ASK: slot 15495, on to {second}"), "(integer) 4", "string", "15495 is moving"])
}
