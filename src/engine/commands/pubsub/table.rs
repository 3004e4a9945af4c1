//! The declarations of the pub/sub commands.

use super::{channels, numpat, numsub, publish, subscribe, unsubscribe};
use crate::engine::Topic::{Channel, Pattern, Shard};
use crate::engine::command::{Command, Keys};
use crate::engine::commands::help;

pub const COMMANDS: &[Command] = &[
    Command::new("psubscribe", -2, |call, args| subscribe(call, args, Pattern))
        .flags("denyoom pubsub noscript loading stale")
        .syntax("pattern [pattern ...]")
        .about(
            "Listens to every channel whose name matches a pattern.",
            "按模式订阅，接收名字匹配的所有频道的消息。",
        )
        .facts("2.0.0", "O(N)", "")
        .example(&["PSUBSCRIBE news.*", "PUNSUBSCRIBE"]),
    Command::new("publish", 3, |call, args| publish(call, args, Channel))
        .flags("pubsub loading stale fast may_replicate")
        .syntax("channel message")
        .about(
            "Sends a message to whoever listens now, and keeps no copy.",
            "把消息发给当前的订阅者，不作任何保存。",
        )
        .facts("2.0.0", "O(N+M)", "")
        .example(&["PUBLISH news hello"]),
    Command::container("pubsub", PUBSUB)
        .about("Shows who listens to what.", "查看订阅情况。")
        .facts("2.8.0", "", ""),
    Command::new("punsubscribe", -1, |call, args| unsubscribe(call, args, Pattern))
        .flags("pubsub noscript loading stale")
        .syntax("[pattern [pattern ...]]")
        .about("Stops listening to some patterns, or to all.", "退订指定的模式；不指定则全部退订。")
        .facts("2.0.0", "O(N)", "")
        .example(&["PSUBSCRIBE news.*", "PUNSUBSCRIBE news.*"]),
    Command::new("spublish", 3, |call, args| publish(call, args, Shard))
        .flags("pubsub loading stale fast may_replicate")
        .keys(&[Keys::at(1, "not_key")])
        .syntax("shardchannel message")
        .about("Sends a message to the listeners of a shard channel.", "把消息发给分片频道的订阅者。")
        .facts("7.0.0", "O(N)", "")
        .example(&["SPUBLISH orders hello"]),
    Command::new("ssubscribe", -2, |call, args| subscribe(call, args, Shard))
        .flags("denyoom pubsub noscript loading stale")
        .keys(&[Keys::range(1, -1, 1, "not_key")])
        .syntax("shardchannel [shardchannel ...]")
        .about(
            "Listens to shard channels, which a cluster places like keys.",
            "订阅分片频道；在集群中，它们像键一样按槽分布。",
        )
        .facts("7.0.0", "O(N)", "")
        .example(&["SSUBSCRIBE orders", "SUNSUBSCRIBE"]),
    Command::new("subscribe", -2, |call, args| subscribe(call, args, Channel))
        .flags("denyoom pubsub noscript loading stale")
        .syntax("channel [channel ...]")
        .about(
            "Listens to channels, for messages published from now on.",
            "订阅频道，接收从现在起发布的消息。",
        )
        .facts("2.0.0", "O(N)", "")
        .example(&["SUBSCRIBE news", "UNSUBSCRIBE"]),
    Command::new("sunsubscribe", -1, |call, args| unsubscribe(call, args, Shard))
        .flags("pubsub noscript loading stale")
        .keys(&[Keys::range(1, -1, 1, "not_key")])
        .syntax("[shardchannel [shardchannel ...]]")
        .about("Stops listening to some shard channels, or to all.", "退订指定的分片频道；不指定则全部退订。")
        .facts("7.0.0", "O(N)", "")
        .example(&["SSUBSCRIBE orders", "SUNSUBSCRIBE orders"]),
    Command::new("unsubscribe", -1, |call, args| unsubscribe(call, args, Channel))
        .flags("pubsub noscript loading stale")
        .syntax("[channel [channel ...]]")
        .about("Stops listening to some channels, or to all.", "退订指定的频道；不指定则全部退订。")
        .facts("2.0.0", "O(N)", "")
        .example(&["SUBSCRIBE news sport", "UNSUBSCRIBE sport", "UNSUBSCRIBE"]),
];

const PUBSUB: &[Command] = &[
    Command::new("pubsub|channels", -2, |call, args| channels(call, args, Channel))
        .flags("pubsub loading stale")
        .syntax("[pattern]")
        .about("Lists the channels that have a subscriber.", "列出至少有一个订阅者的频道。")
        .facts("2.8.0", "O(N)", "")
        .example(&["PUBSUB CHANNELS news*"]),
    Command::new("pubsub|numpat", 2, numpat)
        .flags("pubsub loading stale")
        .about("Counts the different patterns that are subscribed to.", "统计被订阅的模式有多少种。")
        .facts("2.8.0", "O(1)", "")
        .example(&["PUBSUB NUMPAT"]),
    Command::new("pubsub|numsub", -2, |call, args| numsub(call, args, Channel))
        .flags("pubsub loading stale")
        .syntax("[channel [channel ...]]")
        .about(
            "Counts the subscribers of each channel, leaving patterns out.",
            "统计每个频道的订阅者数量，不含模式订阅。",
        )
        .facts("2.8.0", "O(N)", "")
        .example(&["PUBSUB NUMSUB news"]),
    Command::new("pubsub|shardchannels", -2, |call, args| channels(call, args, Shard))
        .flags("pubsub loading stale")
        .syntax("[pattern]")
        .about("Lists the shard channels that have a subscriber.", "列出至少有一个订阅者的分片频道。")
        .facts("7.0.0", "O(N)", "")
        .example(&["PUBSUB SHARDCHANNELS"]),
    Command::new("pubsub|shardnumsub", -2, |call, args| numsub(call, args, Shard))
        .flags("pubsub loading stale")
        .syntax("[shardchannel [shardchannel ...]]")
        .about("Counts the subscribers of each shard channel.", "统计每个分片频道的订阅者数量。")
        .facts("7.0.0", "O(N)", "")
        .example(&["PUBSUB SHARDNUMSUB orders"]),
    Command::new("pubsub|help", 2, help)
        .flags("loading stale")
        .about("Lists the subcommands.", "列出所有子命令。")
        .facts("6.2.0", "O(1)", "")
        .example(&["PUBSUB HELP"]),
];
