//! What the drawings of all types say.

messages! {
    pane_title { en: "Inside Redis", zh: "Redis 内部" }
    pane_invitation {
        en: "Type a command that uses a key, such as `SET name ann`. This pane draws how Redis stores it.",
        zh: "输入一条用到键的命令，比如 `SET name ann`，这里会画出 Redis 是怎么存它的。",
    }
    pane_signs { en: "* marks what was just written, > what was read.", zh: "* 表示刚写入，> 表示刚读到。" }
    pane_ways {
        en: ":why|what the last command did\n:undo|take it back\n:time +1m|skip ahead in time\n:pane keys|list every key\n:pane ttl|watch deadlines run out\n:client B|type as another client",
        zh: ":why|上一条命令做了什么\n:undo|撤销它\n:time +1m|快进时间\n:pane keys|列出所有的键\n:pane ttl|看 TTL 倒计时\n:client B|换一个客户端输入",
    }
    more_before(count) { en: "{count} before", zh: "前面还有 {count}" }
    more_after(count) { en: "{count} more", zh: "后面还有 {count}" }
    n_bytes(count) { en: "{count} bytes", zh: "{count} 字节" }
    n_fields(count) { en: "{count} fields", zh: "{count} 个字段" }
    n_members(count) { en: "{count} members", zh: "{count} 个成员" }
    n_entries(count) { en: "{count} entries", zh: "{count} 条" }
    n_items(count) { en: "{count} items", zh: "{count} 个元素" }
    n_keys(count) { en: "{count} keys", zh: "{count} 个键" }
    seen_as(key, lens) { en: "{key} as {lens}", zh: "{key} 的 {lens} 视图" }
    no_such_lens(lens, lenses) {
        en: "This value has no {lens} view. It has: {lenses}.",
        zh: "这个值没有 {lens} 视图，可用的有：{lenses}。",
    }
    key_is_stale { en: "Expired, but not yet collected.", zh: "已过期，但还没被回收。" }
    was_encoded(encoding, cause) { en: "No longer {encoding}, because {cause}.", zh: "已不再是 {encoding}，原因：{cause}。" }
    cause_too_many(count, setting, max) { en: "{count} > {setting} {max}", zh: "{count} > {setting} {max}" }
    cause_too_long(bytes, setting, max) { en: "{bytes} bytes > {setting} {max}", zh: "{bytes} 字节 > {setting} {max}" }
    cause_edited { en: "only raw can be edited in place", zh: "只有 raw 能原地修改" }
    cause_sorted { en: "SORT reads only skiplists", zh: "SORT 只能读跳表" }
    cause_not_integer(member) { en: "{member} is not an integer", zh: "{member} 不是整数" }
    cause_field_ttl { en: "a field got a TTL", zh: "有字段设置了 TTL" }
    cause_half_bytes(size, max, setting) {
        en: "{size} bytes <= half the {max} of {setting}",
        zh: "{size} 字节 <= {setting} 上限 {max} 的一半",
    }
    cause_half_items(size, max, setting) {
        en: "{size} <= half of {setting} {max}",
        zh: "{size} <= {setting} {max} 的一半",
    }
    cause_rebuilt(count) { en: "SPOP built a new set of the {count} left", zh: "SPOP 用剩下的 {count} 个成员重建了集合" }
    key_awaited(key) { en: "There is no key {key} yet.", zh: "还没有键 {key}。" }
    key_invitation { en: "Write to it, and it will be drawn here.", zh: "写入之后，它就会画在这里。" }
    gone_lazily {
        en: "It expired, and was deleted when a command asked for it.",
        zh: "它已过期，在被命令访问时删除（惰性删除）。",
    }
    gone_actively {
        en: "It expired, and the periodic cycle deleted it.",
        zh: "它已过期，被定期删除回收了。",
    }
    gone_evicted(policy) { en: "{policy} evicted it to make room.", zh: "它被 {policy} 淘汰，腾出了内存。" }
    gone_deleted(command) { en: "{command} removed it.", zh: "{command} 移除了它。" }
    gone_emptied(command) {
        en: "{command} took its last element, and Redis keeps no empty collection.",
        zh: "{command} 取走了最后一个元素，而 Redis 不保留空的集合类型。",
    }
    removed(count) { en: "removed {count}:", zh: "删除了 {count} 个：" }
    time_is_up { en: "expired", zh: "已过期" }
}
