//! The server as a whole: some of its keys, what INFO tells, and the slots of a cluster.

use unicode_width::UnicodeWidthStr;

use crate::base::UnixMillis;
use crate::engine::cluster::{HashSlot, slot_of};
use crate::host::remote::{Address, Facts, Member, Sight};
use crate::inspect::Mark;
use crate::view::pane::keys::{self, Listed};
use crate::view::pane::kit::{Row, Scene, Sheet};
use crate::view::pane::{Subject, slots};
use crate::view::{Panel, escape, theme, units};

const MOVING_SLOTS: usize = 3;

/// `seen` are some of the `count` keys of `db`, as they were at `at`.
pub fn keys(
    scene: &Scene,
    seen: &[Facts],
    count: usize,
    (db, at): (usize, UnixMillis),
    by_ttl: bool,
) -> Panel {
    let (lang, mut sheet) = (scene.lang, Sheet::new(scene, 0));
    let mut shown: Vec<_> = seen.iter().filter(|key| !by_ttl || key.ttl_millis.is_some()).collect();
    shown.sort_by_key(|key| key.ttl_millis.filter(|_| by_ttl));
    if count == 0 {
        sheet.say(lang.keys_none(), theme::PLAIN);
    } else if shown.is_empty() && by_ttl {
        sheet.say(lang.no_ttl_seen(), theme::PLAIN);
    }
    if seen.len() < count {
        sheet.caption(&lang.keys_sampled(seen.len()));
    }
    let listed = |key: &&Facts| Listed {
        name: key.name.clone(),
        mark: Mark::None,
        is_stale: false,
        facts: [
            escape::text(key.kind.as_bytes()),
            escape::text(key.encoding.as_deref().unwrap_or_default().as_bytes()),
            String::new(),
            key.memory.map(units::size).unwrap_or_default(),
            key.ttl_millis.map(|ttl| scene.time_to(at.saturating_add(ttl as i64))).unwrap_or_default(),
        ],
    };
    let picture = match shown.len() {
        0 => Vec::new(),
        total => scene.listing((total, 1), sheet.room().saturating_sub(1), 0, |rows| {
            keys::table(scene, &shown[rows].iter().map(listed).collect::<Vec<_>>())
        }),
    };
    let name = scene.row().plain(if by_ttl { "TTL".into() } else { format!("db{db}") });
    Panel::new(scene.title(name, [units::counted(count, |n| lang.n_keys(n))]), sheet.finish(picture))
}

/// The fields of INFO that bear on one side of the server.
pub fn side(scene: &Scene, sight: &Sight, subject: &Subject) -> Panel {
    let lang = scene.lang;
    let (section, names, unknown) = match subject {
        Subject::Evict => (
            "memory",
            "used_memory_human maxmemory_human maxmemory_policy evicted_keys expired_keys keyspace_hits \
             keyspace_misses used_memory_peak_human mem_fragmentation_ratio",
            lang.unknown_victims(),
        ),
        Subject::Disk => (
            "persistence",
            "rdb_changes_since_last_save rdb_bgsave_in_progress rdb_last_bgsave_status rdb_saves aof_enabled \
             aof_rewrite_in_progress aof_last_write_status aof_current_size aof_base_size",
            lang.unknown_files(),
        ),
        Subject::Clients => (
            "clients",
            "connected_clients blocked_clients pubsub_clients watching_clients tracking_clients maxclients \
             pubsub_channels pubsub_patterns",
            lang.unknown_clients(),
        ),
        Subject::Nodes => (
            "replication",
            "role master_host master_port master_link_status connected_slaves slave0 slave1 slave2 \
             master_repl_offset repl_backlog_size",
            lang.unknown_links(),
        ),
        _ => (
            "stats",
            "total_commands_processed instantaneous_ops_per_sec total_error_replies expired_keys evicted_keys \
             keyspace_hits keyspace_misses uptime_in_seconds",
            lang.unknown_events(),
        ),
    };
    let fields: Vec<_> = names.split(' ').filter_map(|name| Some((name, sight.field(name)?))).collect();
    let mut sheet = Sheet::new(scene, usize::from(!fields.is_empty()));
    sheet.caption(if fields.is_empty() { lang.info_refused() } else { unknown });
    let column = fields.iter().map(|(name, _)| name.width()).max().unwrap_or(0);
    let line = |(name, value): &(&str, &str)| {
        let start = column.min(scene.width().saturating_sub(value.len() + 1)).max(name.width()) + 1;
        let row = scene.row().data(name.as_bytes(), column, theme::PLAIN).pad_to(start);
        row.data_to_end(value.as_bytes(), theme::NUMBER)
    };
    let picture =
        scene.listing((fields.len(), 1), sheet.room(), 0, |rows| fields[rows].iter().map(line).collect());
    Panel::new(format!("INFO {section}"), sheet.finish(picture))
}

/// Who owns which slots, as the node that is being typed on has it. `key` is the one last used.
pub fn cluster(scene: &Scene, sight: &Sight, key: Option<&[u8]>) -> Panel {
    let (lang, members, mut sheet) = (scene.lang, &sight.members, Sheet::new(scene, 2));
    let owner = |slot: HashSlot| {
        let place = members.iter().position(|member| member.owns(slot))?;
        let port = if let Address::Tcp(_, port) = members[place].address { port } else { 0 };
        Some((port, Some(place)))
    };
    sheet.headline(slots::strip(scene, owner, key.map(slot_of)));
    if let Some(key) = key {
        sheet
            .fact(scene.row().data(key, scene.width() / 2, theme::KEY).plain(lang.key_in_slot(slot_of(key))));
    }
    for slot in members.iter().flat_map(|member| &member.moving).take(MOVING_SLOTS) {
        sheet.say(&lang.slot_is_moving(slot), theme::WARNING);
    }
    sheet.caption(lang.unknown_links());
    let mut rows = Vec::new();
    for (place, master) in members.iter().enumerate().filter(|(_, member)| member.master.is_none()) {
        rows.push(node(scene, sight, master, place, slots::described(&master.slots, lang)));
        let replicas = members.iter().filter(|member| member.master.as_ref() == Some(&master.id));
        rows.extend(replicas.map(|replica| node(scene, sight, replica, place, lang.role_replica().into())));
    }
    let picture = scene.listing((rows.len(), 1), sheet.room(), 0, |shown| rows[shown].to_vec());
    Panel::new(
        scene.title(
            scene.row().plain(lang.real_cluster()),
            [units::counted(members.len(), |n| lang.n_nodes(n))],
        ),
        sheet.finish(picture),
    )
}

fn node(scene: &Scene, sight: &Sight, member: &Member, place: usize, role: String) -> Row {
    let row = scene.row().art(if member.address == sight.node { "▶ " } else { "  " }, theme::STRONG);
    let row = if member.master.is_some() { row.art("└─", theme::FRAME) } else { row };
    let room = row.room().saturating_sub(role.width() + 1);
    let row = row.data(member.address.to_string().as_bytes(), room, theme::client(place)).gap(1).plain(role);
    if member.is_failing { row.gap(1).text(scene.lang.node_is_failing(), theme::ERROR) } else { row }
}
