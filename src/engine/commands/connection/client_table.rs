//! The declarations of CLIENT and its subcommands.

use super::{options, others, tracking};
use crate::engine::Modes;
use crate::engine::command::Command;
use crate::engine::commands::help;

pub const CLIENT_COMMAND: &[Command] = &[Command::container("client", CLIENT)
    .about("Inspects and controls connections.", "查看和管理客户端连接。")
    .facts("2.4.0", "", "")];

const CLIENT: &[Command] = &[
    Command::new("client|caching", 3, tracking::caching)
            .flags("noscript loading stale")
            .syntax("<YES|NO>")
            .about("Says whether the keys of the next command are to be tracked.", "指定是否跟踪下一条命令读取的键。")
            .facts("6.0.0", "O(1)", "@connection")
            .example(&["CLIENT TRACKING ON OPTIN", "CLIENT CACHING YES", "GET price", "CLIENT TRACKING OFF"]),
    Command::new("client|getname", 2, options::getname)
            .flags("noscript loading stale")
            .about("Shows this connection's name.", "显示当前连接的名字。")
            .facts("2.6.9", "O(1)", "@connection")
            .example(&["CLIENT SETNAME worker", "CLIENT GETNAME"]),
    Command::new("client|getredir", 2, tracking::getredir)
            .flags("noscript loading stale")
            .about("Shows which client gets this one's invalidations.", "显示失效通知被转发给了哪个客户端。")
            .facts("6.0.0", "O(1)", "@connection")
            .example(&["CLIENT GETREDIR"]),
    Command::new("client|id", 2, options::id)
            .flags("noscript loading stale")
            .about("Shows this connection's number.", "显示当前连接的编号。")
            .facts("5.0.0", "O(1)", "@connection")
            .example(&["CLIENT ID"]),
    Command::new("client|info", 2, others::info)
            .flags("noscript loading stale")
            .about("Describes this connection.", "显示当前连接的详细信息。")
            .facts("6.2.0", "O(1)", "@connection")
            .tips("nondeterministic_output")
            .example(&["CLIENT INFO"]),
    Command::new("client|kill", -3, others::kill)
            .flags("admin noscript loading stale")
            .syntax("[ip:port] [ID client-id] [TYPE <NORMAL|MASTER|REPLICA|PUBSUB>] [USER username] [ADDR ip:port] [LADDR ip:port] [SKIPME <YES|NO>] [MAXAGE maxage]")
            .about("Closes the connections that match.", "关闭符合条件的连接。")
            .facts("2.4.0", "O(N)", "@connection")
            .example(&["CLIENT KILL TYPE pubsub"]),
    Command::new("client|list", -2, others::list)
            .flags("admin noscript loading stale")
            .syntax("[TYPE <NORMAL|MASTER|REPLICA|PUBSUB>] [ID client-id [client-id ...]]")
            .about("Describes every connection, one on each line.", "列出所有连接，每行一个。")
            .facts("2.4.0", "O(N)", "@connection")
            .tips("nondeterministic_output")
            .example(&["CLIENT LIST"]),
    Command::new("client|no-evict", 3, |call, args| options::switch(call, args, Modes::NO_EVICT))
            .flags("admin noscript loading stale")
            .syntax("<ON|OFF>")
            .about("Marks this connection as one not to close when clients use too much memory.", "标记当前连接：客户端占用内存过多时也不断开它。")
            .facts("7.0.0", "O(1)", "@connection")
            .example(&["CLIENT NO-EVICT ON"]),
    Command::new("client|no-touch", 3, |call, args| options::switch(call, args, Modes::NO_TOUCH))
            .flags("noscript loading stale")
            .syntax("<ON|OFF>")
            .about("Keeps this connection's commands from counting as uses for LRU and LFU.", "让当前连接的命令不更新键的 LRU 和 LFU 信息。")
            .facts("7.2.0", "O(1)", "@connection")
            .example(&["CLIENT NO-TOUCH ON", "CLIENT NO-TOUCH OFF"]),
    Command::new("client|pause", -3, others::pause)
            .flags("admin noscript loading stale")
            .syntax("timeout [WRITE|ALL]")
            .about("Holds back all commands, or only writes, for some milliseconds.", "在指定的毫秒数内暂停所有命令，或只暂停写命令。")
            .facts("3.0.0", "O(1)", "@connection")
            .example(&["CLIENT PAUSE 5000 WRITE", "GET price", "CLIENT UNPAUSE"]),
    Command::new("client|reply", 3, options::reply)
            .flags("noscript loading stale")
            .syntax("<ON|OFF|SKIP>")
            .about("Turns the replies to this connection off or on, or skips one.", "关闭或开启对当前连接的回复，或跳过下一条回复。")
            .facts("3.2.0", "O(1)", "@connection")
            .example(&["CLIENT REPLY SKIP", "INCR visits", "GET visits"]),
    Command::new("client|setinfo", 4, options::setinfo)
            .flags("noscript loading stale")
            .syntax("<LIB-NAME libname|LIB-VER libver>")
            .about("Records which client library is in use.", "记录所用客户端库的名称或版本。")
            .facts("7.2.0", "O(1)", "@connection")
            .tips("request_policy:all_nodes response_policy:all_succeeded")
            .example(&["CLIENT SETINFO LIB-NAME jedis"]),
    Command::new("client|setname", 3, options::setname)
            .flags("noscript loading stale")
            .syntax("connection-name")
            .about("Names this connection, for CLIENT LIST and the slow log.", "给当前连接起名，便于在 CLIENT LIST 和慢日志中辨认。")
            .facts("2.6.9", "O(1)", "@connection")
            .tips("request_policy:all_nodes response_policy:all_succeeded")
            .example(&["CLIENT SETNAME worker"]),
    Command::new("client|tracking", -3, tracking::tracking)
            .flags("noscript loading stale")
            .syntax("<ON|OFF> [REDIRECT client-id] [PREFIX prefix [PREFIX prefix ...]] [BCAST] [OPTIN] [OPTOUT] [NOLOOP]")
            .about("Asks to be told when keys that this client may have cached change.", "开启或关闭客户端缓存跟踪：读过的键一旦变动就会收到通知。")
            .facts("6.0.0", "O(1)", "@connection")
            .example(&["HELLO 3", "CLIENT TRACKING ON", "GET price", "SET price 5", "RESET"]),
    Command::new("client|trackinginfo", 2, tracking::trackinginfo)
            .flags("noscript loading stale")
            .about("Shows how this connection is tracking keys.", "显示当前连接的跟踪设置。")
            .facts("6.2.0", "O(1)", "@connection")
            .example(&["CLIENT TRACKINGINFO"]),
    Command::new("client|unblock", -3, others::unblock)
            .flags("admin noscript loading stale")
            .syntax("client-id [TIMEOUT|ERROR]")
            .about("Ends another client's wait, with a timeout or an error.", "以超时或报错的方式结束另一个客户端的阻塞。")
            .facts("5.0.0", "O(log N)", "@connection")
            .example(&["CLIENT UNBLOCK 2"]),
    Command::new("client|unpause", 2, others::unpause)
            .flags("admin noscript loading stale")
            .about("Ends a pause early.", "提前结束暂停。")
            .facts("6.2.0", "O(N)", "@connection")
            .example(&["CLIENT PAUSE 5000 WRITE", "CLIENT UNPAUSE"]),
    Command::new("client|help", 2, help)
            .flags("loading stale")
            .about("Lists the subcommands.", "列出所有子命令。")
            .facts("5.0.0", "O(1)", "@connection")
            .example(&["CLIENT HELP"]),
];
