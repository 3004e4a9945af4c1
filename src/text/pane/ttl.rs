//! What the drawing of deadlines says.

messages! {
    ttl_none { en: "No key has a TTL. Try `SET code 1234 EX 10`.", zh: "没有键设置了 TTL。试试 `SET code 1234 EX 10`。" }
    ttl_none_left { en: "No key with a TTL is left.", zh: "带 TTL 的键都不在了。" }
    ttl_partial(seen, total) {
        en: "The soonest among {seen} of {total} deadlines: Redis keeps them in no order.",
        zh: "只看了 {total} 个过期时间中的 {seen} 个：Redis 并不给它们排序。",
    }
    ttl_looked_at(seen) { en: "sample of {seen}", zh: "抽样 {seen} 个" }
    ttl_cycle_off { en: "The periodic cycle is switched off.", zh: "定期删除已关闭。" }
    ttl_stale { en: "expired, still in memory", zh: "已过期，仍占着内存" }
    ttl_went_lazily(late) { en: "on access, {late} late", zh: "惰性删除，晚了 {late}" }
    ttl_went_actively(late) { en: "by the cycle, {late} late", zh: "定期删除，晚了 {late}" }
    ttl_went_lazily_before(time) { en: "on access, {time} ago", zh: "惰性删除，{time} 前" }
    ttl_went_actively_before(time) { en: "by the cycle, {time} ago", zh: "定期删除，{time} 前" }
    cycle_heading(hz) { en: "Periodic cycle, {hz} a second", zh: "定期删除，每秒 {hz} 次" }
    cycle_live { en: "live", zh: "未过期" }
    cycle_expired { en: "expired", zh: "已过期" }
    cycle_repeats { en: "again", zh: "再查" }
    cycle_stops { en: "stop", zh: "结束" }
    cycle_rule(percent) { en: "Rule: repeat if over {percent}% had expired.", zh: "规则：过期的超过 {percent}% 才再查一轮。" }
    about_ttl {
        en: "Redis sets no timers. An expired key stays until a command asks for it or the periodic cycle samples it.",
        zh: "Redis 不设定时器。过期的键要等到被命令访问，或被定期删除抽查到，才真正删除。",
    }
}
