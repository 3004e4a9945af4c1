//! The drawings of what is inside the engine, one file each.
//!
//! A drawing reads the live structures through `&`, and only as much of them as its canvas can
//! show. What the last command wrote is signed `*` and what it read `>`, so that nothing depends on
//! colour.

mod bitop;
mod bits;
mod bloom;
mod choice;
mod clients;
mod cuckoo;
mod cycle;
mod dict;
mod disk;
mod disk_files;
mod encoding;
mod entries;
mod events;
pub mod evict;
mod fan_out;
mod follow;
mod geo;
mod headings;
mod held;
mod hyperloglog;
mod intset;
mod key;
mod keys;
pub mod kit;
mod lens;
mod listpack;
mod listpack_bytes;
mod nodes;
mod overlap;
mod packed_lines;
pub mod progress;
mod quicklist;
mod records;
mod remote;
pub mod report;
mod scores;
mod sim;
mod skiplist;
mod slots;
mod stream;
mod string;
mod ttl;
pub mod why;
mod ziplist_bytes;

use std::rc::Rc;

pub use kit::Viewport;
use kit::{Feedback, Scene};
pub use lens::Lens;
pub use remote::draw_remote;

use super::{Canvas, Panel, styled};
use crate::base::UnixMillis;
use crate::engine::Engine;
use crate::host::Backend;
use crate::inspect::{Journal, KeyName};
use crate::sim::scenario::Run;

/// What to draw.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Subject {
    /// The key last used, with clients, memory and deadlines below it when they matter.
    #[default]
    Follow,
    /// One key, through a lens or else as suits it.
    Key(KeyName, Option<Lens>),
    /// The keys of one database.
    Keys(usize),
    Ttl,
    Evict,
    Disk,
    Clients,
    Events,
    /// Every node of the lab, which takes [`draw_nodes`]. One engine alone knows of no others.
    Nodes,
    /// A run of `:sim`.
    Sim(Rc<Run>),
    /// What a workload or a comparison found.
    Report(report::Report),
}

/// The panels, with what a live screen must know about them.
#[derive(Clone, Debug, Default)]
pub struct Drawing {
    pub panels: Vec<Panel>,
    /// When, on the lab's clock, it will look different although no event has come.
    pub next_change: Option<UnixMillis>,
    /// The viewport that was asked for, held to what there is to see.
    pub viewport: Viewport,
    /// The rows to scroll for a page, or 0 if all is in view.
    pub page: usize,
    /// How many moves there are to step through.
    pub steps: usize,
    /// Whether there is another lens to zoom to.
    pub zooms: bool,
}

/// Panels that together are no larger than the canvas.
pub fn draw(subject: &Subject, engine: &Engine, journal: &Journal, canvas: &Canvas) -> Vec<Panel> {
    draw_live(subject, Viewport::default(), engine, journal, canvas).panels
}

/// As [`draw`], for a screen that scrolls and redraws.
pub fn draw_live(
    subject: &Subject,
    viewport: Viewport,
    engine: &Engine,
    journal: &Journal,
    canvas: &Canvas,
) -> Drawing {
    compose(viewport, engine, journal, canvas, |scene| match subject {
        Subject::Key(name, lens) => key::draw(scene, name, *lens),
        Subject::Ttl => vec![ttl::draw(scene)],
        Subject::Evict => vec![evict::draw(scene)],
        Subject::Disk => vec![disk::draw(scene)],
        Subject::Keys(db) => vec![keys::draw(scene, *db, Lens::Entries)],
        Subject::Events => vec![events::draw(scene)],
        Subject::Clients => vec![clients::draw(scene)],
        Subject::Sim(run) => vec![sim::draw(scene, run)],
        Subject::Report(found) => vec![report::draw(scene, found)],
        Subject::Follow => follow::draw(scene),
        Subject::Nodes => vec![nodes::draw(scene, None, &[])],
    })
}

pub fn draw_nodes(viewport: Viewport, lab: &Backend, canvas: &Canvas) -> Drawing {
    let states: Vec<_> = lab.engines().map(Engine::state).collect();
    compose(viewport, lab.engine(), lab.journal(), canvas, |scene| {
        vec![nodes::draw(scene, lab.topology(), &states)]
    })
}

fn compose(
    viewport: Viewport,
    engine: &Engine,
    journal: &Journal,
    canvas: &Canvas,
    draw: impl FnOnce(&Scene) -> Vec<Panel>,
) -> Drawing {
    if canvas.height <= Panel::FRAME_ROWS || canvas.width == 0 {
        return Drawing::default();
    }
    let feedback = &Feedback::default();
    let scene = Scene { viewport, steered: true, ..Scene::still(engine.state(), journal, canvas, feedback) };
    let mut panels = draw(&scene);
    for line in panels.iter_mut().flat_map(|panel| &mut panel.lines) {
        if line.width() > canvas.width {
            *line = styled::clip(line, canvas.width, canvas.ellipsis());
        }
    }
    Drawing {
        panels,
        next_change: feedback.next_change.get(),
        viewport: feedback.viewport.get(),
        page: feedback.page.get(),
        steps: feedback.steps.get(),
        zooms: feedback.zooms.get(),
    }
}
