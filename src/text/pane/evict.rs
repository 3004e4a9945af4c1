//! What the drawing of memory and eviction says.

messages! {
    memory_title { en: "Memory", zh: "内存" }
    n_evicted(count) { en: "{count} evicted", zh: "已淘汰 {count}" }
    memory_used(size) { en: "The data takes {size}.", zh: "数据占用 {size}。" }
    memory_unlimited {
        en: "There is no limit. Try `CONFIG SET maxmemory 4kb`.",
        zh: "没有设置上限。试试 `CONFIG SET maxmemory 4kb`。",
    }
    memory_overshot {
        en: "Redis checks before each command, so the last write can go over.",
        zh: "Redis 在执行命令之前检查内存，所以最后一次写入可以超限。",
    }
    oom_noeviction { en: "OOM: noeviction refuses the write.", zh: "OOM：noeviction 策略拒绝写入。" }
    oom_no_ttl { en: "OOM: no key has a TTL, so none may go.", zh: "OOM：没有带 TTL 的键可供淘汰。" }
    oom_no_keys { en: "OOM: no key is left to evict.", zh: "OOM：已经没有键可以淘汰。" }
    score_random { en: "at random", zh: "随机选中" }
    score_idle(seconds) { en: "idle {seconds} s", zh: "空闲 {seconds} 秒" }
    score_unwritten(seconds) { en: "unwritten {seconds} s", zh: "{seconds} 秒未修改" }
    score_frequency(counter) { en: "counter {counter}", zh: "计数器 {counter}" }
    score_ttl(left) { en: "TTL {left}", zh: "TTL {left}" }
    about_noeviction {
        en: "Over the limit, noeviction keeps every key and refuses writes that add data.",
        zh: "超过上限后，noeviction 保留所有键，拒绝会增加数据的写入。",
    }
    about_random_eviction { en: "Over the limit, keys go at random.", zh: "超过上限后，随机淘汰键。" }
    about_sampling(samples, rule) {
        en: "Over the limit, Redis samples {samples} keys and evicts the one {rule} of those it has seen.",
        zh: "超过上限后，Redis 每次抽样 {samples} 个键，淘汰见过的键里{rule}的那个。",
    }
    rule_lru { en: "idle longest", zh: "空闲最久" }
    rule_lrm { en: "unwritten longest", zh: "最久未修改" }
    rule_lfu { en: "used least often", zh: "访问频率最低" }
    rule_ttl { en: "due to expire first", zh: "最快过期" }
    about_volatile { en: "Only keys with a TTL may go.", zh: "只有带 TTL 的键会被淘汰。" }
}
