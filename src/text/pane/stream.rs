//! What the drawing of a stream says.

messages! {
    stream_empty(id) {
        en: "No entries. The stream stays, to remember its last ID, {id}.",
        zh: "没有消息。流仍然保留，以记住最后的 ID {id}。",
    }
    group_standing(pending, lag) { en: ": {pending} pending, {lag} unread", zh: "：{pending} 条待确认，{lag} 条未读" }
    groups_left_out(count) { en: "Groups not drawn: {count}", zh: "还有 {count} 个消费者组未画出" }
    group_cursor { en: " has read to here", zh: " 已读到这里" }
    entries_drawn(drawn, total) { en: "{drawn} of {total} entries drawn", zh: "共 {total} 条，画出 {drawn} 条" }
    entry_deleted { en: "deleted", zh: "已删除" }
    entry_pending(owner) { en: "pending: {owner}", zh: "待确认：{owner}" }
    entry_released { en: "released for anyone to claim", zh: "已释放，等待认领" }
    entry_acknowledged { en: "acknowledged", zh: "已确认" }
    node_opened(cause) { en: "A new node: {cause}", zh: "新开一个节点：{cause}" }
    node_spared(count) {
        en: "~ trims only whole nodes, so this node of {count} stays.",
        zh: "~ 只整个节点地裁剪，所以这个有 {count} 条的节点保留了。",
    }
    entry_flagged {
        en: "A deleted entry is only flagged. Its bytes go with its node.",
        zh: "删除只是打个标记，整个节点删除时才释放内存。",
    }
    entry_repeated { en: "A repeat of this entry, so nothing was added.", zh: "和这条消息重复，所以没有添加。" }
    entry_claimed(to, from) { en: "{to} took it over from {from}.", zh: "{to} 从 {from} 手里认领了它。" }
    entry_still_needed(group) { en: "It stays: {group} has not finished with it.", zh: "没有删除：{group} 还没处理完它。" }
    about_stream {
        en: "A log that grows at its end. An ID is milliseconds-sequence. Reading takes nothing away.",
        zh: "只在末尾追加的日志。ID 是“毫秒-序号”。读取不会删除消息。",
    }
    about_groups {
        en: "A group hands each entry to one consumer. It stays pending until XACK, with its deliveries and idle time.",
        zh: "组里每条消息只交给一个消费者，XACK 之前一直待确认。后面的数字是投递次数和空闲时间。",
    }
}
