//! What workloads and their comparisons say.

messages! {
    trace_too_large(name, most) { en: "{name} is larger than {most} MiB, the most that a trace may be.", zh: "{name} 超过了访问记录文件 {most} MiB 的上限。" }
    trace_too_long(name, most) { en: "{name} has more than {most} requests, the most that a trace may have.", zh: "{name} 的请求数超过了 {most} 条的上限。" }
    trace_empty(name) { en: "{name} has no keys. A trace is a text file of one key a line.", zh: "{name} 里没有键。访问记录应是每行一个键的文本文件。" }
    trace_not_text(name, line) {
        en: "{name}:{line}: this is UTF-16 or binary data. Save the trace as UTF-8 text, one key a line.",
        zh: "{name}:{line}: 这是 UTF-16 或二进制数据。请把访问记录存为 UTF-8 文本，每行一个键。",
    }
    trace_key_too_long(name, line, most) {
        en: "{name}:{line}: the line is longer than {most} bytes. A trace has one key a line.",
        zh: "{name}:{line}: 这一行超过了 {most} 字节。访问记录应是每行一个键。",
    }
    trace_has_its_keys { en: "A trace names its own keys, so `keys` does not apply.", zh: "访问记录自带键名，不能再指定 `keys`。" }
    no_files_in_lessons { en: "A lesson cannot read files. Leave it first.", zh: "课程里不能读取文件，请先退出课程。" }
    bad_size(name, word, least, most) {
        en: "`{name}` must be a whole number from {least} to {most}, not \"{word}\".",
        zh: "`{name}` 必须是 {least} 到 {most} 之间的整数，不能是“{word}”。",
    }
    no_room_for_a_key(limit, each) {
        en: "maxmemory is {limit} B, and one cached key takes about {each} B. Try `CONFIG SET maxmemory 16kb`.",
        zh: "maxmemory 只有 {limit} B，而一个缓存键约占 {each} B。试试 `CONFIG SET maxmemory 16kb`。",
    }
    unknown_policy(name, all) { en: "There is no policy \"{name}\". There are: {all}.", zh: "没有“{name}”这个策略。可选：{all}。" }
    unknown_policy_near(name, nearest) { en: "There is no policy \"{name}\". Did you mean `{nearest}`?", zh: "没有“{name}”这个策略。是不是 `{nearest}`？" }
    experiment_is_fixed {
        en: "`samples` and `expiry` bring their own workloads, and take no sizes or policy.",
        zh: "`samples` 和 `expiry` 自带负载，不能指定规模或策略。",
    }

    about_uniform { en: "Every key is as popular as any other.", zh: "每个键被访问的机会都一样。" }
    about_zipf { en: "A few keys get most of the requests, as on most sites.", zh: "少数键占了大部分请求，多数网站都是这样。" }
    about_shift { en: "The hot keys change, three times.", zh: "热点键先后换了三批。" }
    about_one_off_scan { en: "The hot keys fit, until a job reads many others once each.", zh: "热点键本来放得下，直到一个任务把大量冷键各读一遍。" }
    about_loop { en: "A loop over a few more keys than fit.", zh: "循环访问的键比内存放得下的略多。" }
    about_mixed_ttls { en: "A few keys are popular. TTLs are 10 s, a minute, an hour or none.", zh: "少数键很热门，TTL 有 10 秒、1 分钟、1 小时，也有不过期的。" }
    about_cache_aside {
        en: "Each request is a GET, and a miss is followed by a SET. `:pane evict` tells the last evictions.",
        zh: "每个请求先 GET，未命中再 SET。用 `:pane evict` 查看最后几次淘汰。",
    }

    traffic_title { en: "Traffic", zh: "流量" }
    traffic_unlimited {
        en: "Nothing is evicted without a limit: `CONFIG SET maxmemory 16kb maxmemory-policy allkeys-lru`",
        zh: "没有上限就不会淘汰：`CONFIG SET maxmemory 16kb maxmemory-policy allkeys-lru`",
    }
    traffic_done(policy, ratio) { en: "{policy}: {ratio} hits", zh: "{policy}：命中率 {ratio}" }
    traffic_stopped(done, all) { en: "Stopped after {done} of {all} requests.", zh: "已停止：{all} 个请求完成了 {done} 个。" }
    hit_ratio { en: "Hit ratio", zh: "命中率" }
    hits_of(hits, requests) { en: "{hits} of {requests}", zh: "{hits} / {requests}" }
    evictions { en: "Evictions", zh: "淘汰" }
    refused { en: "Refused", zh: "拒绝写入" }
    n_expired(count) { en: "{count} expired", zh: "过期 {count}" }

    compare_title { en: "Policies", zh: "策略对比" }
    compare_stopped { en: "The comparison was stopped.", zh: "对比已停止。" }
    room_for(keys) { en: "room for {keys}", zh: "容纳 {keys} 个键" }
    column_hit_ratio { en: "hit ratio", zh: "命中率" }
    column_evicted { en: "evicted", zh: "淘汰" }
    column_refused { en: "refused", zh: "拒写" }
    column_over_time { en: "hits over time", zh: "命中率走势" }
    contender_exact_lru { en: "exact LRU", zh: "精确 LRU" }
    contender_optimum { en: "optimum", zh: "理论最优" }
    about_yardsticks {
        en: "Exact LRU and the optimum, which knows the future, are not in Redis.",
        zh: "精确 LRU 和能预知未来的理论最优只是参照，Redis 里没有。",
    }
    compare_without_ttls {
        en: "No key has a TTL, so volatile policies act like noeviction: the first keys stay for ever, which pays only while the hot keys never change.",
        zh: "没有键带 TTL，所以 volatile 策略和 noeviction 一样：最早的键永远留着，只有热点不变时才划算。",
    }
    compare_method(requests, keys, rate, samples, seed) {
        en: "{requests} requests for {keys} keys, {rate} a second; {samples} samples; seed {seed}.",
        zh: "{requests} 个请求，涉及 {keys} 个键，每秒 {rate} 个；抽样 {samples} 个；种子 {seed}。",
    }

    survivors_title { en: "Survivors, by age", zh: "幸存的键，按新旧排列" }
    survivors_oldest { en: "oldest", zh: "最旧" }
    survivors_newer { en: "newer", zh: "较新" }
    survivors_added { en: "added", zh: "新写入" }
    survivors_random { en: "random", zh: "随机" }
    samples_of(count) { en: "samples {count}", zh: "抽样 {count} 个" }
    survivors_legend {
        en: "Height: keys still there. Right: victims that exact LRU takes too.",
        zh: "高度是仍在的键；右侧是与精确 LRU 一致的淘汰所占比例。",
    }
    survivors_method(room, added) {
        en: "{room} keys fill the cache, then {added} are added. Only the oldest should go.",
        zh: "先写 {room} 个键填满缓存，再写 {added} 个。该走的只有最旧的那些。",
    }

    expiry_title { en: "Ways to expire", zh: "过期删除方式" }
    strategy_timers { en: "per-key timers", zh: "定时删除" }
    strategy_lazy { en: "lazy only", zh: "仅惰性删除" }
    strategy_periodic { en: "periodic only", zh: "仅定期删除" }
    strategy_both { en: "both (Redis)", zh: "惰性 + 定期" }
    expiry_stale_heading(seconds) { en: "Memory held by expired keys, over {seconds} s", zh: "过期键占用的内存（{seconds} 秒内）" }
    expiry_work_heading { en: "Work: deadlines compared", zh: "开销：比较过期时间的次数" }
    expiry_stale_reads(count) { en: "Periodic only served {count} expired values.", zh: "仅定期删除时，读到了 {count} 次过期值。" }
    expiry_redis_uses_both { en: "Redis has no timers: it uses both.", zh: "Redis 不用定时器，而是惰性加定期。" }
    expiry_method(rate, seconds) {
        en: "{rate} writes and reads a second for {seconds} s. Half of the keys live for 1 to 5 s, the rest for an hour. The timers are a binary heap.",
        zh: "每秒读写各 {rate} 次，持续 {seconds} 秒。一半的键存活 1 到 5 秒，其余 1 小时。定时器用二叉堆实现。",
    }
}
