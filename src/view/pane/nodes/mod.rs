//! The nodes: who copies whom and how far behind, and which master has which slots.

mod cluster;
mod replication;

use super::kit::{Row, Scene, Sheet};
use crate::engine::State;
use crate::engine::network::Port;
use crate::host::topology::{Topology, Wire};
use crate::view::{Panel, theme, units};

/// Where rows are short, they go from the last of these to the second.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Need {
    Node,
    Trouble,
    News,
    Detail,
    Extra,
}

type Rows = Vec<(Need, Row)>;

struct Lab<'a> {
    scene: &'a Scene<'a>,
    topology: &'a Topology,
    /// In the order of the topology's ports.
    states: &'a [&'a State],
}

impl Lab<'_> {
    fn state(&self, port: Port) -> &State {
        self.states[self.topology.place_of(port).unwrap_or(0)]
    }

    fn is_current(&self, port: Port) -> bool {
        port == self.scene.state.place.port
    }

    /// The start of a node's row, which points at the node that is being typed on.
    fn pointer(&self, port: Port) -> Row {
        self.scene.row().art(if self.is_current(port) { "▶ " } else { "  " }, theme::STRONG)
    }

    fn name(&self, port: Port) -> Row {
        self.scene.row().text(port.to_string(), theme::client(self.topology.place_of(port).unwrap_or(0)))
    }

    /// The wires that are cut or slow, and that no replica's row tells of.
    fn wires(&self) -> Rows {
        let (scene, topology) = (self.scene, self.topology);
        let follows =
            |one, other| self.state(one).replication.master.as_ref().is_some_and(|it| it.port == other);
        let is_alike = |port: Port, wire: Wire| {
            topology.ports.iter().all(|other| *other == port || topology.wires.between(port, *other) == wire)
        };
        let mut untold = Vec::new();
        for ((one, other), wire) in topology.wires.altered() {
            // A node whose wires are all alike takes one row, unless it is a replica, which has one.
            let whole = [other, one].into_iter().find(|port| is_alike(*port, wire));
            let is_told = follows(one, other)
                || follows(other, one)
                || whole.is_some_and(|it| self.state(it).is_replica());
            let entry = (whole.map_or((one, Some(other)), |port| (port, None)), wire);
            untold.extend((!is_told && !untold.contains(&entry)).then_some(entry));
        }
        let row = |((one, other), wire): ((Port, Option<Port>), Wire)| {
            let ends = other.map_or(one.to_string(), |other| format!("{one}-{other}"));
            match wire.is_cut {
                true if other.is_none() => {
                    scene.row().art("× ", theme::ERROR).text(scene.lang.wire_cut_off(one), theme::ERROR)
                }
                true => scene
                    .row()
                    .art("× ", theme::ERROR)
                    .text(format!("{ends} {}", scene.lang.obstacle_cut()), theme::ERROR),
                false => scene
                    .row()
                    .faint(format!("  {ends} {}", scene.lang.wire_delay(units::duration(wire.delay)))),
            }
        };
        untold.into_iter().map(|entry| (Need::Trouble, row(entry))).collect()
    }
}

/// There is no topology while the lab has one node.
pub fn draw(scene: &Scene, topology: Option<&Topology>, states: &[&State]) -> Panel {
    let lang = scene.lang;
    let title = scene.title(scene.row().plain(lang.nodes_title()), [lang.nodes_a_model().into()]);
    let Some(topology) = topology else {
        let mut sheet = Sheet::new(scene, 0);
        sheet.say(lang.nodes_alone(), theme::PLAIN);
        return Panel::new(title, sheet.finish(Vec::new()));
    };
    let lab = Lab { scene, topology, states };
    let mut rows = cluster::rows(&lab);
    rows.extend(replication::rows(&lab));
    rows.extend(lab.wires());
    rows.extend(cluster::traffic(&lab));
    let needing = |need: Need| rows.iter().filter(|(own, _)| *own <= need).count();

    let mut sheet = Sheet::new(scene, needing(Need::Trouble));
    cluster::remark(&lab, &mut sheet);
    if scene.state.cluster.is_none() {
        sheet.keep(needing(Need::News));
        replication::remark(&lab, &mut sheet);
    }
    sheet.keep(rows.len());
    sheet.caption(lang.about_nodes());

    let room = sheet.room();
    while rows.len() > room
        && let Some((last, _)) = rows
            .iter()
            .enumerate()
            .filter(|(_, (need, _))| *need > Need::Node)
            .max_by_key(|(_, (need, _))| *need)
    {
        rows.remove(last);
    }
    let anchor = topology.place_of(scene.state.place.port).unwrap_or(0);
    let picture =
        scene.listing((rows.len(), 1), room, anchor, |shown| rows.drain(shown).map(|(_, row)| row).collect());
    Panel::new(title, sheet.finish(picture))
}
