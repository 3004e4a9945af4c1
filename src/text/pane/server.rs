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
}
