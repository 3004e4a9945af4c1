//! What the drawings of keys, events and clients say.

messages! {
    keys_none { en: "This database is empty. Try `SET name ann`.", zh: "这个数据库是空的。试试 `SET name ann`。" }
    keys_from_bucket(count, bucket) { en: "from bucket {bucket}; {count} more", zh: "从 {bucket} 号桶起；另有 {count} 个" }
    column_type { en: "type", zh: "类型" }
    column_encoding { en: "encoding", zh: "编码" }
    column_length { en: "len", zh: "长度" }
    column_memory { en: "size", zh: "内存" }
    events_title { en: "Events", zh: "事件" }
    events_none { en: "Nothing has happened yet.", zh: "还没有发生任何事。" }
    events_earlier { en: "earlier", zh: "更早" }
    events_later { en: "later", zh: "更晚" }
    event_lazily { en: "on access", zh: "惰性删除" }
    event_actively { en: "by the cycle", zh: "定期删除" }
    event_oom(used, limit) { en: "OOM: {used} > {limit} bytes", zh: "OOM：{used} > {limit} 字节" }
    event_db_replaced(db, keys) { en: "db{db} replaced; it had {keys}", zh: "db{db} 被整体替换，原有 {keys}" }
    event_blocked { en: "blocks", zh: "被阻塞" }
    event_unblocked { en: "stops waiting", zh: "结束等待" }
    clients_title { en: "Clients", zh: "客户端" }
    last_ran(command) { en: "last ran {command}", zh: "上一条：{command}" }
    blocked_for(left) { en: "blocked, {left} left", zh: "阻塞中，还剩 {left}" }
    blocked_for_ever { en: "blocked, no timeout", zh: "阻塞中，不会超时" }
    queue_for { en: "in line for ", zh: "排队等待 " }
    in_multi(count) { en: "in MULTI, {count} queued", zh: "MULTI 中，已排队 {count} 条" }
    multi_doomed { en: "one was refused: EXEC will abort", zh: "有命令被拒绝，EXEC 将放弃" }
    watches { en: "watches", zh: "监视" }
    watch_broken(key) { en: "{key} changed: EXEC will fail", zh: "{key} 已被改动，EXEC 将失败" }
    subscribed { en: "subscribed", zh: "订阅中" }
    to_channels { en: "channels", zh: "频道" }
    to_patterns { en: "patterns", zh: "模式" }
    to_shards { en: "shard channels", zh: "分片频道" }
    by_channel { en: "on channel ", zh: "订阅了频道 " }
    by_pattern { en: "by pattern ", zh: "匹配了模式 " }
    nobody_listens { en: "nobody listens, so it is lost", zh: "没有订阅者，消息就此丢失" }
    clients_alone { en: "To type as another client: `:client B`.", zh: "想换一个客户端输入：`:client B`。" }
    about_clients {
        en: "Redis runs one command at a time. A blocked client holds up nobody else; the first to wait is served first.",
        zh: "Redis 一次只执行一条命令。被阻塞的客户端不影响别人，先等的先得到服务。",
    }
}
