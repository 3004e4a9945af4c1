//! The declarations of the cluster's commands.

use super::{change, describe, help, migrate, set_mode};
use crate::engine::Modes;
use crate::engine::command::{Begin, Command, Find, Keys};
use crate::engine::commands::generic::restore;

const UNSTABLE: &str = "nondeterministic_output";
const CHANGES: &str = "admin stale no_async_loading";
const MOVE_A_KEY: &[&str] = &[
    ":cluster",
    "SET bar 1",
    ":node 7002",
    "CLUSTER SETSLOT 5061 IMPORTING 7001",
    ":node 7001",
    "CLUSTER SETSLOT 5061 MIGRATING 7002",
    "MIGRATE 127.0.0.1 7002 bar 0 1000",
    ":node 7002",
    "ASKING",
    "GET bar",
    "CLUSTER SETSLOT 5061 NODE 7002",
];

pub const COMMANDS: &[Command] = &[
    Command::new("asking", 1, |call, _| set_mode(call, Modes::ASKING, true))
        .flags("fast")
        .about(
            "Lets the next command use a slot that this node is still importing.",
            "允许下一条命令访问本节点正在导入的槽。",
        )
        .facts("3.0.0", "O(1)", "@connection")
        .example(MOVE_A_KEY),
    Command::new("readonly", 1, |call, _| set_mode(call, Modes::READS_REPLICA, true))
        .flags("loading stale fast")
        .about(
            "Lets this connection read from a replica in a cluster, stale or not.",
            "允许本连接从集群的从节点读取数据，读到的可能是旧值。",
        )
        .facts("3.0.0", "O(1)", "@connection")
        .example(&[":cluster 3 replicas 1", "SET bar 1", ":node 7004", "READONLY", "GET bar"]),
    Command::new("readwrite", 1, |call, _| set_mode(call, Modes::READS_REPLICA, false))
        .flags("loading stale fast")
        .about(
            "Undoes READONLY: a replica sends reads to its master again.",
            "撤销 READONLY，从节点重新把读请求重定向到主节点。",
        )
        .facts("3.0.0", "O(1)", "@connection")
        .example(&[":cluster 3 replicas 1", ":node 7004", "READONLY", "READWRITE"]),
    Command::container("cluster", CLUSTER)
        .about("Shows and changes which node has which slots.", "查看和修改槽在各节点上的分配。")
        .facts("3.0.0", "Depends on subcommand.", ""),
];

pub const MIGRATE: &[Command] = &[Command::new("migrate", -6, migrate::migrate)
    .flags("write movablekeys")
    .keys(&[
        Keys::at(3, "RW access delete"),
        Keys {
            begin: Begin::Keyword { word: "KEYS", from: -2 },
            find: Find::Range { last: -1, step: 1, share: 0 },
            flags: "RW access delete incomplete",
        },
    ])
    .syntax("host port key destination-db timeout [COPY] [REPLACE] [AUTH password|AUTH2 username password] [KEYS key [key ...]]")
    .about("Moves keys to another node of the lab, in one step.", "把键原子地迁移到实验室的另一个节点。")
    .facts("2.6.0", "O(N) in the size of the values", "@keyspace @dangerous")
    .tips(UNSTABLE)
    .example(&["SET name ann", ":node add", ":node 6379", "MIGRATE 127.0.0.1 6380 name 0 1000"])];

pub const RESTORE_ASKING: &[Command] = &[Command::new("restore-asking", -4, restore)
    .flags("write denyoom asking")
    .keys(&[Keys::at(1, "OW update")])
    .syntax("key ttl serialized-value [REPLACE] [ABSTTL] [IDLETIME seconds] [FREQ frequency]")
    .about(
        "RESTORE into a slot that is being imported. MIGRATE sends it.",
        "向正在导入的槽执行 RESTORE，由 MIGRATE 发出。",
    )
    .facts("3.0.0", "O(N)", "@keyspace @dangerous")
    .example(&[r#"RESTORE-ASKING visits 0 "\x00\xc0\x0a\x0e\x00\x1c\xc4\x8f\x3a\x5d\x9d\x77\xca""#])];

const REPLICAS: Command = Command::new("cluster|replicas", 3, describe::replicas)
    .flags("admin loading stale")
    .syntax("node-id")
    .about("Describes the replicas of a master.", "列出一个主节点的从节点。")
    .facts("5.0.0", "O(N) in the nodes", "")
    .tips(UNSTABLE)
    .example(&[":cluster 3 replicas 1", "CLUSTER REPLICAS 7001"]);

const CLUSTER: &[Command] = &[
    Command::new("cluster|keyslot", 3, describe::keyslot)
        .flags("loading stale")
        .syntax("key")
        .about(
            "Gives a key's slot: CRC16 of the key, or of its {tag}, modulo 16384.",
            "计算键所在的槽：键或其 {tag} 的 CRC16 对 16384 取模。",
        )
        .facts("3.0.0", "O(N) in the length of the key", "")
        .example(&[":cluster", "CLUSTER KEYSLOT foo", "CLUSTER KEYSLOT {foo}:cart"]),
    Command::new("cluster|countkeysinslot", 3, describe::countkeysinslot)
        .flags("stale")
        .syntax("slot")
        .about("Counts this node's keys in a slot.", "统计本节点某个槽中的键数。")
        .facts("3.0.0", "O(1)", "")
        .example(&[":cluster", "SET bar 1", "CLUSTER COUNTKEYSINSLOT 5061"]),
    Command::new("cluster|getkeysinslot", 4, describe::getkeysinslot)
        .flags("stale")
        .syntax("slot count")
        .about("Lists some of this node's keys in a slot.", "列出本节点某个槽中的键。")
        .facts("3.0.0", "O(N) in the keys returned", "")
        .tips(UNSTABLE)
        .example(&[":cluster", "SET bar 1", "CLUSTER GETKEYSINSLOT 5061 10"]),
    Command::new("cluster|info", 2, describe::info)
        .flags("loading stale")
        .about("Says whether the cluster is up, and how large it is.", "显示集群的状态和规模。")
        .facts("3.0.0", "O(1)", "")
        .tips(UNSTABLE)
        .example(&[":cluster", "CLUSTER INFO"]),
    Command::new("cluster|myid", 2, describe::myid)
        .flags("loading stale")
        .about("Gives this node's id.", "返回本节点的 ID。")
        .facts("3.0.0", "O(1)", "")
        .example(&[":cluster", "CLUSTER MYID"]),
    Command::new("cluster|nodes", 2, describe::nodes)
        .flags("loading stale")
        .about(
            "Describes every node on a line: id, address, role and slots.",
            "每行描述一个节点：ID、地址、角色和槽。",
        )
        .facts("3.0.0", "O(N) in the nodes", "")
        .tips(UNSTABLE)
        .example(&[":cluster", "CLUSTER NODES"]),
    REPLICAS,
    Command { name: "cluster|slaves", since: "3.0.0", ..REPLICAS }
        .replaced_by("CLUSTER REPLICAS")
        .example(&[":cluster 3 replicas 1", "CLUSTER SLAVES 7001"]),
    Command::new("cluster|shards", 2, describe::shards)
        .flags("loading stale")
        .about("Gives each shard's slots and nodes.", "返回每个分片的槽和节点。")
        .facts("7.0.0", "O(N) in the nodes", "")
        .tips(UNSTABLE)
        .example(&[":cluster", "CLUSTER SHARDS"]),
    Command::new("cluster|slots", 2, describe::slots)
        .flags("loading stale")
        .about(
            "Gives each range of slots with its nodes: what a client caches.",
            "返回每段槽及其节点，客户端缓存的就是它。",
        )
        .facts("3.0.0", "O(N) in the nodes", "")
        .tips(UNSTABLE)
        .replaced_by("CLUSTER SHARDS")
        .example(&[":cluster", "CLUSTER SLOTS"]),
    Command::new("cluster|setslot", -4, change::setslot)
        .flags(CHANGES)
        .syntax("slot <IMPORTING node-id|MIGRATING node-id|NODE node-id|STABLE>")
        .about(
            "Begins, ends or abandons the move of a slot to another master.",
            "开始、完成或放弃一个槽的迁移。",
        )
        .facts("3.0.0", "O(1)", "")
        .example(MOVE_A_KEY),
    Command::new("cluster|addslots", -3, |call, args| change::claim(call, args, true, 1))
        .flags(CHANGES)
        .syntax("slot [slot ...]")
        .about("Gives this node slots that have no master.", "把尚未分配的槽指派给本节点。")
        .facts("3.0.0", "O(N) in the slots", "")
        .example(&[":cluster", "CLUSTER DELSLOTS 1 2", "CLUSTER ADDSLOTS 1 2"]),
    Command::new("cluster|addslotsrange", -4, |call, args| change::claim(call, args, true, 2))
        .flags(CHANGES)
        .syntax("start-slot end-slot [start-slot end-slot ...]")
        .about("Gives this node ranges of slots that have no master.", "把尚未分配的几段槽指派给本节点。")
        .facts("7.0.0", "O(N) in the slots", "")
        .example(&[":cluster", "CLUSTER DELSLOTSRANGE 0 99", "CLUSTER ADDSLOTSRANGE 0 99"]),
    Command::new("cluster|delslots", -3, |call, args| change::claim(call, args, false, 1))
        .flags(CHANGES)
        .syntax("slot [slot ...]")
        .about("Makes this node forget who has these slots.", "让本节点忘记这些槽的归属。")
        .facts("3.0.0", "O(N) in the slots", "")
        .example(&[":cluster", "CLUSTER DELSLOTS 1", "CLUSTER INFO"]),
    Command::new("cluster|delslotsrange", -4, |call, args| change::claim(call, args, false, 2))
        .flags(CHANGES)
        .syntax("start-slot end-slot [start-slot end-slot ...]")
        .about("Makes this node forget who has these ranges of slots.", "让本节点忘记这几段槽的归属。")
        .facts("7.0.0", "O(N) in the slots", "")
        .example(&[":cluster", "CLUSTER DELSLOTSRANGE 0 99", "CLUSTER INFO"]),
    Command::new("cluster|replicate", 3, change::replicate)
        .flags(CHANGES)
        .syntax("node-id")
        .about(
            "Makes this node a replica of a master in the cluster.",
            "让本节点成为集群中某个主节点的从节点。",
        )
        .facts("3.0.0", "O(1)", "")
        .example(&[":cluster", ":cluster add", "CLUSTER REPLICATE 7001"]),
    Command::new("cluster|failover", -2, change::failover)
        .flags(CHANGES)
        .syntax("[FORCE|TAKEOVER]")
        .about("Makes this replica take its master's place.", "让本从节点接替它的主节点。")
        .facts("3.0.0", "O(1)", "")
        .example(&[":cluster 3 replicas 1", ":node 7004", "CLUSTER FAILOVER", "ROLE"]),
    Command::new("cluster|help", 2, help)
        .flags("loading stale")
        .about("List the subcommands.", "列出子命令。")
        .facts("5.0.0", "O(1)", "")
        .example(&[":cluster", "CLUSTER HELP"]),
];
