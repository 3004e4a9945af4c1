//! Adding nodes, forming a cluster, and breaking the links between them.

use super::{LabCommand, shown, time};
use crate::base::number::parse_as;
use crate::engine::network::{HOST, Port};
use crate::host::topology::{Routing, Wire};
use crate::limits::{LINK_DELAY_SECONDS, NODES};
use crate::shell::{Block, Outcome, Output, Shell, Stop};
use crate::view::pane::Subject;
use crate::view::units;

pub const COMMANDS: &[LabCommand] = &[
    LabCommand::new("node", "<add [PORT]|PORT>", node)
        .about(
            "Start another Redis inside the lab, or type on one.",
            "在实验室里再启动一个 Redis 节点，或切换到某个节点。",
        )
        .examples(&[":node add", "REPLICAOF 127.0.0.1 6379", ":node 6379", ":pane nodes"])
        .ignores_events(),
    LabCommand::new("cluster", "[add|MASTERS [replicas COUNT]]", cluster)
        .about(
            "Start a cluster of new nodes, or add an empty master to it.",
            "用新节点组建集群，或向集群加入一个空的主节点。",
        )
        .examples(&[":cluster 3 replicas 1", "CLUSTER KEYSLOT foo", ":cluster add"])
        .ignores_events(),
    LabCommand::new("link", "PORT [PORT] <cut|mend|slow SPAN>", link)
        .about(
            "Cut, slow or mend a node's links, or the one between two nodes.",
            "断开、减慢或恢复一个节点的全部链路，或两个节点之间的链路。",
        )
        .examples(&[":node add", ":link 6380 slow 2s", ":link 6379 6380 cut", ":link 6380 mend"])
        .ignores_events(),
    LabCommand::new("redirect", "<off|follow|cache>", redirect)
        .about(
            "Choose what the client does with MOVED and ASK in a cluster.",
            "选择客户端在集群中如何处理 MOVED 和 ASK。",
        )
        .examples(&[":cluster", ":redirect follow", "SET foo 1", ":redirect cache", "GET bar"])
        .ignores_events(),
];

const FIRST_ADDED_PORT: Port = 6380;
const FIRST_CLUSTER_PORT: Port = 7001;
const USUAL_MASTERS: usize = 3;

fn is(word: &[u8], name: &str) -> bool {
    word.eq_ignore_ascii_case(name.as_bytes())
}

fn listed(ports: &[Port]) -> String {
    ports.iter().map(Port::to_string).collect::<Vec<_>>().join(" ")
}

fn known_port(shell: &Shell, word: &[u8]) -> Result<Port, Stop> {
    let ports = shell.backend.ports();
    let port = parse_as(word).filter(|port| ports.contains(port));
    port.ok_or_else(|| Stop::Refused(shell.lang().no_such_node(shown(word), listed(ports))))
}

fn free_ports(shell: &Shell, from: Port, count: usize) -> Result<Vec<Port>, Stop> {
    let taken = shell.backend.ports();
    if count > NODES - taken.len() {
        return Err(Stop::Refused(shell.lang().too_many_nodes(NODES)));
    }
    Ok((from..=Port::MAX).filter(|port| !taken.contains(port)).take(count).collect())
}

fn tell(shell: &mut Shell, out: &mut dyn Output, news: &str) -> Outcome {
    shell.look_at(Subject::Nodes);
    out.push(Block::text(news));
    Ok(())
}

fn node(shell: &mut Shell, args: &[&[u8]], out: &mut dyn Output) -> Outcome {
    let lang = shell.lang();
    if !is(args[0], "add") {
        shell.backend.switch_node(known_port(shell, args[0])?);
        return Ok(());
    }
    let (mut port, left) = (free_ports(shell, FIRST_ADDED_PORT, 1)?[0], shell.backend.port());
    if let Some(word) = args.get(1) {
        port = parse_as(word)
            .filter(|port| *port > 0)
            .ok_or_else(|| Stop::Refused(lang.bad_port(shown(word))))?;
        if shell.backend.ports().contains(&port) {
            return Err(Stop::Refused(lang.port_taken(port)));
        }
    }
    shell.backend.add_node(port);
    shell.backend.switch_node(port);
    tell(shell, out, &lang.node_added(port, HOST, left))
}

fn cluster(shell: &mut Shell, args: &[&[u8]], out: &mut dyn Output) -> Outcome {
    let lang = shell.lang();
    match (args.first().is_some_and(|word| is(word, "add")), shell.backend.has_cluster()) {
        (true, false) => Err(Stop::Refused(lang.no_cluster_yet().into())),
        (false, true) => Err(Stop::Refused(lang.cluster_exists().into())),
        (true, true) => {
            let port = free_ports(shell, FIRST_CLUSTER_PORT, 1)?[0];
            shell.backend.add_to_cluster(port);
            shell.backend.switch_node(port);
            tell(shell, out, &lang.cluster_grew(port))
        }
        (false, false) => {
            let count = |place: usize, least: usize, default| {
                let Some(word) = args.get(place) else { return Ok(default) };
                let count = parse_as::<usize>(word).filter(|count| *count >= least);
                count.ok_or_else(|| Stop::Refused(lang.bad_node_count(shown(word), least)))
            };
            let (masters, replicas) = (count(0, 1, USUAL_MASTERS)?, count(2, 0, 0)?);
            let ports = free_ports(shell, FIRST_CLUSTER_PORT, masters.saturating_mul(replicas + 1))?;
            shell.backend.form_cluster(&ports, masters);
            shell.backend.switch_node(ports[0]);
            tell(shell, out, &lang.cluster_formed(listed(&ports[..masters]), ports[0]))
        }
    }
}

fn link(shell: &mut Shell, args: &[&[u8]], out: &mut dyn Output) -> Outcome {
    let lang = shell.lang();
    let (ends, wire) = match args {
        [ends @ .., verb, span] if is(verb, "slow") && !ends.is_empty() => {
            let delay = time::span_millis(span).filter(|millis| *millis <= LINK_DELAY_SECONDS * 1000);
            let delay =
                delay.ok_or_else(|| Stop::Refused(lang.bad_delay(shown(span), LINK_DELAY_SECONDS)))?;
            (ends, Wire { is_cut: false, delay: delay as i64 })
        }
        _ => (&args[..args.len() - 1], Wire { is_cut: is(args[args.len() - 1], "cut"), delay: 0 }),
    };
    let one = known_port(shell, ends[0])?;
    let mut others = match ends.get(1) {
        Some(word) => vec![known_port(shell, word)?],
        None => shell.backend.ports().to_vec(),
    };
    others.retain(|other| *other != one);
    if others.is_empty() {
        return Err(Stop::Refused(lang.link_needs_two().into()));
    }
    shell.backend.rewire(one, &others, wire);
    let others = if others.len() == 1 { listed(&others) } else { lang.all_other_nodes().into() };
    let news = match wire {
        Wire { is_cut: true, .. } => lang.link_was_cut(one, others),
        Wire { delay: 0, .. } => lang.link_was_mended(one, others),
        Wire { delay, .. } => lang.link_was_slowed(one, others, units::duration(delay)),
    };
    tell(shell, out, &news)
}

fn redirect(shell: &mut Shell, args: &[&[u8]], out: &mut dyn Output) -> Outcome {
    let lang = shell.lang();
    if !shell.backend.has_cluster() {
        return Err(Stop::Refused(lang.no_cluster_yet().into()));
    }
    let (routing, news) = match args[0] {
        word if is(word, "follow") => (Routing::Follow, lang.routing_follow()),
        word if is(word, "cache") => (Routing::Cache, lang.routing_cache()),
        _ => (Routing::Off, lang.routing_off()),
    };
    shell.backend.set_routing(routing);
    out.push(Block::text(news));
    Ok(())
}
