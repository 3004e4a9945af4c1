//! A quicklist: a chain of listpacks, each with how full it is.
//!
//! ```text
//! ╭ head [0..2] ────────── █████ 3/3 ╮
//! │  a  b  c                         │
//! ╰───↕──────────────────────────────╯
//! ```

use ratatui::text::Line;
use unicode_width::UnicodeWidthStr;

use super::held::Held;
use super::kit::{Row, Scene, Sheet, marked};
use crate::encoding::packed::{Element, Packed};
use crate::encoding::quicklist::{Fill, Quicklist};
use crate::inspect::Marks;
use crate::value::Encoding;
use crate::view::{theme, units};

const NODE_ROWS: usize = 3;

/// The node that the last command touched, and the index of its first element.
pub fn anchor(marks: &Marks, chain: &Quicklist) -> (usize, usize) {
    let index = marks.anchor_index().min(chain.len() - 1);
    let (node, offset) = chain.locate(index);
    (node, index - offset)
}

pub fn draw(scene: &Scene, held: &Held, chain: &Quicklist, mut sheet: Sheet) -> Vec<Line<'static>> {
    let (lang, nodes) = (scene.lang, chain.nodes());
    sheet.keep(nodes.len().min(2) * NODE_ROWS + 1);
    let count = units::counted(nodes.len(), |n| lang.n_nodes(n));
    sheet.say(
        &match chain.fill() {
            Fill::Bytes(max) => lang.quicklist_by_bytes(count, units::size(max)),
            Fill::Elements(max) => lang.quicklist_by_count(count, max),
        },
        theme::PLAIN,
    );
    sheet.keep(nodes.len().min(4) * NODE_ROWS + 1);
    sheet.caption(&lang.about_quicklist(Encoding::from(chain.packing()).name()));

    let (anchor, anchor_start) = anchor(held.marks, chain);
    let len_of = |nodes_between| nodes.range(nodes_between).map(|node| node.packed().len()).sum::<usize>();
    let picture = scene.tall_listing(nodes.len(), NODE_ROWS, sheet.room(), anchor, |shown| {
        let mut start =
            anchor_start + len_of(anchor..shown.start.max(anchor)) - len_of(shown.start.min(anchor)..anchor);
        let mut rows = Vec::new();
        for node in shown {
            rows.extend(node_box(scene, held.marks, chain, node, start));
            start += nodes[node].packed().len();
        }
        rows
    });
    sheet.finish(picture)
}

fn node_box(scene: &Scene, marks: &Marks, chain: &Quicklist, index: usize, start: usize) -> [Row; NODE_ROWS] {
    let (node, is_tail) = (&chain.nodes()[index], index + 1 == chain.nodes().len());
    let (len, inside) = (node.packed().len(), scene.width().saturating_sub(2));
    let name = match index {
        0 => "head".into(),
        _ if is_tail => "tail".into(),
        _ => format!("#{index}"),
    };
    let (used, max, unit) = match chain.fill() {
        Fill::Bytes(max) => (node.bytes(), max, " B"),
        Fill::Elements(max) => (len, max, ""),
    };
    let fullness = match node.is_plain() {
        true => scene.row().text(scene.lang.plain_node(units::size(node.bytes())), theme::WARNING),
        false => {
            let bar = scene.row().bar(used as u64, max as u64, (inside / 6).min(12), theme::ACCENT);
            bar.plain(if unit.is_empty() { format!(" {used}/{max}") } else { format!(" {used}{unit}") })
        }
    };
    let top = scene.row().art("╭ ", theme::FRAME).text(name, theme::STRONG);
    let top = top
        .faint(format!(" [{start}..{}] ", start + len - 1))
        .rule_to(inside.saturating_sub(fullness.width() + 1));
    let middle =
        scene.row().art("│", theme::FRAME).then(elements(scene, marks, node.packed(), start, inside));
    let bottom = scene.row().art("╰──", theme::FRAME);
    let bottom = if is_tail { bottom } else { bottom.art("↑↓", theme::ACCENT) };
    [
        top.gap(1).then(fullness).art(" ╮", theme::FRAME),
        middle.pad_to(inside + 1).art("│", theme::FRAME),
        bottom.rule_to(inside + 1).art("╯", theme::FRAME),
    ]
}

/// A node's elements: all, or those at its two ends and the one last touched.
fn elements(scene: &Scene, marks: &Marks, packed: &Packed, start: usize, room: usize) -> Row {
    let len = packed.len();
    let text =
        |element: Element| element.with_text(|text| scene.shown(text, (room / len.min(3)).saturating_sub(4)));
    let touched = marks.anchor_index().checked_sub(start).filter(|offset| *offset < len);
    let from_ends = (0..len).map(|turn| if turn % 2 == 0 { turn / 2 } else { len - 1 - turn / 2 });
    let (mut chosen, mut width) = (std::collections::BTreeMap::new(), 0);
    for offset in touched.into_iter().chain(from_ends.filter(|offset| Some(*offset) != touched)) {
        let text = text(packed.read(packed.seek(offset)).0);
        width += text.width() + 2;
        // There may be a gap to mark on each side of the touched one.
        if width + if chosen.len() + 1 == len { 0 } else { 4 } > room {
            break;
        }
        chosen.insert(offset, text);
    }
    let (mut row, mut next) = (scene.row(), 0);
    for (offset, text) in chosen {
        let mark = marks.index(start + offset);
        row = if offset > next { row.art(" …", theme::FAINT) } else { row };
        (row, next) = (row.gap(1).sign(mark).text(text, marked(mark, theme::VALUE)), offset + 1);
    }
    if next < len { row.art(" …", theme::FAINT) } else { row }
}
