//! The declarations of the stream commands.

use super::{add, claim, delete, group, idempotence, info, pending, range, read, trim};
use crate::engine::command::{Begin, Command, Find, Keys};
use crate::engine::commands::help;

/// The lines with which the examples set the scene.
const TEA: &str = "XADD orders 1-0 item tea";
const RICE: &str = "XADD orders 2-0 item rice";
const GROUP: &str = "XGROUP CREATE orders kitchen 0";
const READ: &str = "XREADGROUP GROUP kitchen ann STREAMS orders >";

pub const COMMANDS: &[Command] = &[
    Command::new("xadd", -5, add::xadd)
        .flags("write denyoom fast")
        .keys(&[Keys::at(1, "RW update")])
        .syntax("key [NOMKSTREAM] [KEEPREF|DELREF|ACKED] [IDMPAUTO pid|IDMP pid iid] [<MAXLEN|MINID> [=|~] threshold [LIMIT count]] <*|id> field value [field value ...]")
        .about("Append an entry to a stream; * lets Redis choose its ID.", "向流的末尾追加一条消息；写 * 则由 Redis 生成 ID。")
        .facts("5.0.0", "O(1)", "@stream")
        .tips("nondeterministic_output")
        .example(&["XADD orders * item tea cups 2"]),
    Command::new("xlen", 2, range::xlen)
        .flags("readonly fast")
        .keys(&[Keys::at(1, "RO")])
        .syntax("key")
        .about("Count the entries in a stream.", "返回流中的消息条数。")
        .facts("5.0.0", "O(1)", "@stream")
        .example(&[TEA, "XLEN orders"]),
    Command::new("xrange", -4, range::xrange)
        .flags("readonly")
        .keys(&[Keys::at(1, "RO access")])
        .syntax("key start end [COUNT count]")
        .about("List the entries between two IDs; - and + are the two ends.", "列出两个 ID 之间的消息；- 和 + 表示两端。")
        .facts("5.0.0", "O(N)", "@stream")
        .example(&[TEA, RICE, "XRANGE orders - +"]),
    Command::new("xrevrange", -4, range::xrevrange)
        .flags("readonly")
        .keys(&[Keys::at(1, "RO access")])
        .syntax("key end start [COUNT count]")
        .about("List the entries between two IDs, newest first.", "从新到旧列出两个 ID 之间的消息。")
        .facts("5.0.0", "O(N)", "@stream")
        .example(&[TEA, RICE, "XREVRANGE orders + - COUNT 1"]),
    Command::new("xread", -4, read::xread)
        .flags("readonly blocking movablekeys")
        .keys(&[Keys { begin: Begin::Keyword { word: "STREAMS", from: 1 }, find: Find::Range { last: -1, step: 1, share: 2 }, flags: "RO access" }])
        .syntax("[COUNT count] [BLOCK milliseconds] STREAMS key [key ...] id [id ...]")
        .about("Read the entries after an ID, or wait for some. Nothing is taken away.", "读取某个 ID 之后的消息，也可以阻塞等待；读取不会取走消息。")
        .facts("5.0.0", "O(M)", "@stream")
        .example(&[TEA, RICE, "XREAD STREAMS orders 1-0"]),
    Command::new("xdel", -3, delete::xdel)
        .flags("write fast")
        .keys(&[Keys::at(1, "RW delete")])
        .syntax("key id [id ...]")
        .about("Delete entries by ID. They are only flagged until their whole node is empty.", "按 ID 删除消息。消息只是被打上标记，整个节点删空后才释放内存。")
        .facts("5.0.0", "O(1)", "@stream")
        .example(&[TEA, RICE, "XDEL orders 1-0"]),
    Command::new("xdelex", -5, delete::xdelex)
        .flags("write fast")
        .keys(&[Keys::at(1, "RW delete")])
        .syntax("key [KEEPREF|DELREF|ACKED] IDS numids id [id ...]")
        .about("Delete entries, and choose what happens if a group still needs them.", "删除消息，并指定消费者组仍需要它们时如何处理。")
        .facts("8.2.0", "O(1)", "@stream")
        .example(&[TEA, GROUP, "XDELEX orders ACKED IDS 1 1-0"]),
    Command::new("xtrim", -4, trim::xtrim)
        .flags("write")
        .keys(&[Keys::at(1, "RW delete")])
        .syntax("key <MAXLEN|MINID> [=|~] threshold [LIMIT count] [KEEPREF|DELREF|ACKED]")
        .about("Drop the oldest entries. With ~, only whole nodes go, which is cheaper.", "裁掉最旧的消息。加 ~ 则只删除整个节点，开销更小。")
        .facts("5.0.0", "O(N)", "@stream")
        .tips("nondeterministic_output")
        .example(&[TEA, RICE, "XTRIM orders MAXLEN 1"]),
    Command::new("xsetid", -3, add::xsetid)
        .flags("write denyoom fast")
        .keys(&[Keys::at(1, "RW update")])
        .syntax("key last-id [ENTRIESADDED entries-added] [MAXDELETEDID max-deleted-id]")
        .about("Set a stream's last ID and counters, as a rewritten AOF does.", "设置流的最后 ID 和计数器，AOF 重写时会用到。")
        .facts("5.0.0", "O(1)", "@stream")
        .example(&[TEA, "XSETID orders 100-0"]),
    Command::new("xcfgset", -2, idempotence::xcfgset)
        .flags("write fast")
        .keys(&[Keys::at(1, "RW update")])
        .syntax("key [IDMP-DURATION idmp-duration] [IDMP-MAXSIZE idmp-maxsize]")
        .about("Set how long, and how many, of each producer's messages a stream remembers.", "设置流为每个生产者记住多少条消息、记多久。")
        .facts("8.6.0", "O(1)", "@stream")
        .example(&[TEA, "XCFGSET orders IDMP-DURATION 600"]),
    Command::new("xidmprecord", 5, idempotence::xidmprecord)
        .flags("write denyoom fast")
        .keys(&[Keys::at(1, "RW update")])
        .syntax("key pid iid stream-id")
        .about("Note which producer sent an entry, as a rewritten AOF does.", "记录某条消息来自哪个生产者，AOF 重写时会用到。")
        .facts("8.6.2", "O(1)", "@stream")
        .example(&["XADD orders 1-1 item tea", "XIDMPRECORD orders till receipt 1-1"]),
    Command::container("xgroup", XGROUP)
        .about("Manage consumer groups and their consumers.", "管理消费者组及其消费者。")
        .facts("5.0.0", "", "")
        .example(&[TEA, GROUP]),
    Command::new("xreadgroup", -7, read::xreadgroup)
        .flags("write blocking movablekeys")
        .keys(&[Keys { begin: Begin::Keyword { word: "STREAMS", from: 4 }, find: Find::Range { last: -1, step: 1, share: 2 }, flags: "RO access" }])
        .syntax("GROUP group consumer [COUNT count] [BLOCK milliseconds] [CLAIM min-idle-time] [NOACK] STREAMS key [key ...] id [id ...]")
        .about("Read as one consumer of a group: > for new entries, an ID for its own pending ones.", "以消费者组成员的身份读取：> 读新消息，写 ID 则读自己尚未确认的消息。")
        .facts("5.0.0", "O(M)", "@stream")
        .example(&[TEA, GROUP, READ]),
    Command::new("xack", -4, pending::xack)
        .flags("write fast")
        .keys(&[Keys::at(1, "RW update")])
        .syntax("key group id [id ...]")
        .about("Acknowledge entries, which takes them off the group's pending list.", "确认消息，把它们移出消费者组的待确认列表。")
        .facts("5.0.0", "O(1)", "@stream")
        .example(&[TEA, GROUP, READ, "XACK orders kitchen 1-0"]),
    Command::new("xackdel", -6, delete::xackdel)
        .flags("write fast")
        .keys(&[Keys::at(1, "RW update delete")])
        .syntax("key group [KEEPREF|DELREF|ACKED] IDS numids id [id ...]")
        .about("Acknowledge entries and delete them in one step.", "确认消息并同时删除它们。")
        .facts("8.2.0", "O(1)", "@stream")
        .example(&[TEA, GROUP, READ, "XACKDEL orders kitchen IDS 1 1-0"]),
    Command::new("xnack", -7, pending::xnack)
        .flags("write fast")
        .keys(&[Keys::at(1, "RW update")])
        .syntax("key group <SILENT|FAIL|FATAL> IDS numids id [id ...] [RETRYCOUNT count] [FORCE]")
        .about("Hand pending entries back, for any consumer to claim at once.", "退回待确认的消息，任何消费者都可以立即认领。")
        .facts("8.8.0", "O(1)", "@stream")
        .example(&[TEA, GROUP, READ, "XNACK orders kitchen FAIL IDS 1 1-0"]),
    Command::new("xpending", -3, pending::xpending)
        .flags("readonly")
        .keys(&[Keys::at(1, "RO access")])
        .syntax("key group [[IDLE min-idle-time] start end count [consumer]]")
        .about("Show what a group has delivered but not seen acknowledged.", "查看消费者组中已投递但尚未确认的消息。")
        .facts("5.0.0", "O(N)", "@stream")
        .tips("nondeterministic_output")
        .example(&[TEA, GROUP, READ, "XPENDING orders kitchen - + 10"]),
    Command::new("xclaim", -6, claim::xclaim)
        .flags("write fast")
        .keys(&[Keys::at(1, "RW update")])
        .syntax("key group consumer min-idle-time id [id ...] [IDLE ms] [TIME unix-time-milliseconds] [RETRYCOUNT count] [FORCE] [JUSTID] [LASTID lastid]")
        .about("Take over the named pending entries, if they have been idle long enough.", "认领指定的待确认消息，前提是它们闲置得足够久。")
        .facts("5.0.0", "O(log N)", "@stream")
        .tips("nondeterministic_output")
        .example(&[TEA, GROUP, READ, "XCLAIM orders kitchen bob 0 1-0"]),
    Command::new("xautoclaim", -6, claim::xautoclaim)
        .flags("write fast")
        .keys(&[Keys::at(1, "RW delete")])
        .syntax("key group consumer min-idle-time start [COUNT count] [JUSTID]")
        .about("Scan the pending list, and take over what has been idle long enough.", "扫描待确认列表，认领闲置得足够久的消息。")
        .facts("6.2.0", "O(1)", "@stream")
        .tips("nondeterministic_output")
        .example(&[TEA, GROUP, READ, "XAUTOCLAIM orders kitchen bob 0 0"]),
    Command::container("xinfo", XINFO)
        .about("Look inside a stream, its groups and their consumers.", "查看流、消费者组和消费者的内部状态。")
        .facts("5.0.0", "", "")
        .example(&[TEA, "XINFO STREAM orders"]),
];

const XGROUP: &[Command] = &[
    Command::new("xgroup|create", -5, group::create)
        .flags("write denyoom")
        .keys(&[Keys::at(2, "RW insert")])
        .syntax("key group <id|$> [MKSTREAM] [ENTRIESREAD entries-read]")
        .about(
            "Make a group that reads on from an ID; $ means new entries only.",
            "创建消费者组，从某个 ID 之后开始读；$ 表示只读新消息。",
        )
        .facts("5.0.0", "O(1)", "@stream")
        .example(&["XGROUP CREATE orders kitchen $ MKSTREAM"]),
    Command::new("xgroup|setid", -5, group::setid)
        .flags("write")
        .keys(&[Keys::at(2, "RW update")])
        .syntax("key group <id|$> [ENTRIESREAD entries-read]")
        .about(
            "Move a group to another ID, to skip entries or to read them again.",
            "把消费者组移到另一个 ID，用来跳过或重读消息。",
        )
        .facts("5.0.0", "O(1)", "@stream")
        .example(&[TEA, GROUP, "XGROUP SETID orders kitchen $"]),
    Command::new("xgroup|destroy", 4, group::destroy)
        .flags("write")
        .keys(&[Keys::at(2, "RW delete")])
        .syntax("key group")
        .about(
            "Remove a group, with its consumers and its pending list.",
            "删除消费者组，连同它的消费者和待确认列表。",
        )
        .facts("5.0.0", "O(N)", "@stream")
        .example(&[TEA, GROUP, "XGROUP DESTROY orders kitchen"]),
    Command::new("xgroup|createconsumer", 5, group::createconsumer)
        .flags("write denyoom")
        .keys(&[Keys::at(2, "RW insert")])
        .syntax("key group consumer")
        .about(
            "Add a consumer to a group. Its first read would add it too.",
            "向组里添加消费者。消费者第一次读取时也会自动加入。",
        )
        .facts("6.2.0", "O(1)", "@stream")
        .example(&[TEA, GROUP, "XGROUP CREATECONSUMER orders kitchen ann"]),
    Command::new("xgroup|delconsumer", 5, group::delconsumer)
        .flags("write")
        .keys(&[Keys::at(2, "RW delete")])
        .syntax("key group consumer")
        .about(
            "Remove a consumer. What it had pending can no longer be claimed.",
            "删除消费者。它尚未确认的消息将无法再被认领。",
        )
        .facts("5.0.0", "O(1)", "@stream")
        .example(&[TEA, GROUP, READ, "XGROUP DELCONSUMER orders kitchen ann"]),
    Command::new("xgroup|help", 2, help)
        .flags("loading stale")
        .about("List the subcommands.", "列出各个子命令。")
        .facts("5.0.0", "O(1)", "@stream")
        .example(&["XGROUP HELP"]),
];

const XINFO: &[Command] = &[
    Command::new("xinfo|stream", -3, info::stream)
        .flags("readonly")
        .keys(&[Keys::at(2, "RO access")])
        .syntax("key [FULL [COUNT count]]")
        .about(
            "Describe a stream; FULL adds its entries, groups and pending lists.",
            "查看流的概况；加 FULL 还会列出消息、消费者组和待确认列表。",
        )
        .facts("5.0.0", "O(1)", "@stream")
        .example(&[TEA, "XINFO STREAM orders"]),
    Command::new("xinfo|groups", 3, info::groups)
        .flags("readonly")
        .keys(&[Keys::at(2, "RO access")])
        .syntax("key")
        .about(
            "List a stream's groups, with how far behind each one is.",
            "列出流的消费者组，以及各组落后多少条消息。",
        )
        .facts("5.0.0", "O(1)", "@stream")
        .example(&[TEA, GROUP, "XINFO GROUPS orders"]),
    Command::new("xinfo|consumers", 4, info::consumers)
        .flags("readonly")
        .keys(&[Keys::at(2, "RO access")])
        .syntax("key group")
        .about(
            "List a group's consumers, with their pending counts and idle times.",
            "列出组内的消费者，以及各自的待确认数量和闲置时间。",
        )
        .facts("5.0.0", "O(1)", "@stream")
        .tips("nondeterministic_output")
        .example(&[TEA, GROUP, READ, "XINFO CONSUMERS orders kitchen"]),
    Command::new("xinfo|help", 2, help)
        .flags("loading stale")
        .about("List the subcommands.", "列出各个子命令。")
        .facts("5.0.0", "O(1)", "@stream")
        .example(&["XINFO HELP"]),
];
