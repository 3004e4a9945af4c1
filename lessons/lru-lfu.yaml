format: 1
id: lru-lfu
title: {en: "Recent, or popular?", zh: LRU 与 LFU}
summary: {en: "Sampled LRU, the scan that flushes it, and LFU's counter", zh: 近似 LRU、冲垮它的全量扫描，以及 LFU 的计数器}

steps:
  - say:
      en: >-
        All day, a music site's cache answers nearly every request. Then the nightly report reads each
        song in the catalogue once, and the hit ratio drops into the hole in the top plot. The policy is
        `allkeys-lru`, and the popular songs fit in memory with room to spare. What pushed them out?
      zh: >-
        白天，音乐网站的缓存几乎百发百中。到了夜里，报表任务把曲库里每首歌都读一遍，
        最上面那张图里的命中率立刻跌进一个深坑。策略是 `allkeys-lru`，热门歌曲明明放得下，还有富余。
        是什么把它们挤了出去？
    setup: [CONFIG SET maxmemory 4kb maxmemory-policy allkeys-lru]
    show:
      - run: ":traffic scan"
        prints: [Hit ratio]

  - say:
      en: >-
        First suspect: Redis's LRU is not exact. Each key has 24 bits for the time of its last use.
        Ask Redis how long `song:old` has been **idle**, without disturbing it.
      zh: 第一个嫌疑：Redis 的 LRU 并不精确。每个键只用 24 位记录最后一次使用的时间。问问 Redis，`song:old` 已经**空闲**了多久，但别惊动它。
    setup:
      - ":reset"
      - CONFIG SET maxmemory 4kb maxmemory-policy allkeys-lru
      - SET song:old x
      - ":time +42s"
      - SET song:a x
      - ":time +900ms"
      - SET song:b x
    pane: evict
    exercise:
      goal:
        typed: "object idletime song:old"
      solution: OBJECT IDLETIME song:old
      hints:
        - en: It is a subcommand of `OBJECT`, like ENCODING.
          zh: 它和 ENCODING 一样，是 `OBJECT` 的子命令。
        - en: Type `OBJECT IDLETIME song:old`.
          zh: 输入 `OBJECT IDLETIME song:old`。
      mistakes:
        - attempt: GET song:old
          say:
            en: That was a use, so its idle time is now 0. `:undo`, and ask through `OBJECT`.
            zh: 这算一次使用，空闲时间归零了。先 `:undo`，再用 `OBJECT` 来问。
        - attempt: TTL song:old
          say:
            en: TTL is the time that a key has left. We want the time since it was last used.
            zh: TTL 是键还能活多久，我们要的是它多久没被用过。
      explain:
        en: >-
          The answer is in whole seconds, and so is all that LRU knows. `song:a` was set 0.9 seconds
          before `song:b`, and yet they tie at 0. Within one second, Redis cannot tell old from new.
        zh: 答案是整秒，LRU 知道的也就这么多。`song:a` 比 `song:b` 早写入 0.9 秒，两者却都是 0。在同一秒之内，Redis 分不出新旧。

  - say:
      en: >-
        Nor does Redis look at every key: it takes the best of a few **samples**. Each row shows which
        keys survive when new ones overfill a cache, oldest on the left. Exact LRU clears just the oldest;
        random takes keys of every age. More samples come closer to exact.
      zh: >-
        Redis 也不会看遍所有键，只在几个**抽样**里挑。图中每一行是新键挤进已满的缓存后幸存的键，
        越靠左越旧：精确 LRU 只清掉最旧的，随机淘汰则不分新旧。抽样越多，越接近精确 LRU。
    show:
      - run: ":compare samples"
        prints: [samples 10]

  - say:
      en: The default is 5 samples. Make it 10, and run the night again with `:traffic scan`.
      zh: 默认抽样 5 个。把它改成 10，再用 `:traffic scan` 把那一夜重放一遍。
    setup: [":reset", CONFIG SET maxmemory 4kb maxmemory-policy allkeys-lru]
    exercise:
      goal:
        typed: ":traffic scan*"
        state:
          - {run: CONFIG GET maxmemory-samples, reply: [maxmemory-samples, 10]}
      solution: [CONFIG SET maxmemory-samples 10, ":traffic scan"]
      hints:
        - en: "`CONFIG GET maxmemory*` lists the settings of this family."
          zh: "`CONFIG GET maxmemory*` 会列出这一组配置。"
        - en: "`CONFIG SET maxmemory-samples 10`, then `:traffic scan`."
          zh: 先 `CONFIG SET maxmemory-samples 10`，再 `:traffic scan`。
      mistakes:
        - attempt: ":traffic scan"
          say:
            en: That was not with 10 samples. Set `maxmemory-samples` first.
            zh: 这次的抽样数不是 10。先设置 `maxmemory-samples`。
      explain:
        en: >-
          The same hole, so sampling is innocent. The fault is in the idea: a song that the report has
          just read is more **recent** than a favourite that was played five seconds ago. LRU keeps the
          wrong one, and the more exact it is, the more surely it does so.
        zh: 还是同一个坑，可见抽样是无辜的。问题出在思路上：报表刚读过的冷门歌，比五秒前播放过的热门歌更“**新**”。LRU 留下的是前者，再精确也没用。

  - say:
      en: >-
        What sets the favourites apart is that they are read **often**. Switch to the policy that evicts
        the least **frequently** used of all keys, and run `:traffic scan` once more.
      zh: >-
        热门歌曲的特点是被读得**频繁**。换一种策略：在所有键里淘汰**使用频率最低**的。
        然后再运行一次 `:traffic scan`。
    setup: [":reset", CONFIG SET maxmemory 4kb maxmemory-policy allkeys-lru]
    exercise:
      goal:
        typed: ":traffic scan*"
        state:
          - {run: CONFIG GET maxmemory-policy, reply: [maxmemory-policy, allkeys-lfu]}
      solution: [CONFIG SET maxmemory-policy allkeys-lfu, ":traffic scan"]
      hints:
        - en: One letter of the policy's name changes, from Recently to Frequently.
          zh: 策略名只改一个字母：把 Recently 换成 Frequently。
        - en: "`CONFIG SET maxmemory-policy allkeys-lfu`, then `:traffic scan`."
          zh: 先 `CONFIG SET maxmemory-policy allkeys-lfu`，再 `:traffic scan`。
      mistakes:
        - attempt: CONFIG SET maxmemory-policy volatile-lfu
          say:
            en: No song has a TTL, so that would refuse writes. Let it pick from all keys.
            zh: 歌曲都没有 TTL，这样写入会被拒绝。让它在所有键里挑。
      explain:
        en: >-
          The hole is shallower now. During the report, two requests in three are for songs never seen
          before, so no policy could hit more than a third. LFU gets much of that third, because the
          report's songs mostly evict each other.
        zh: >-
          这回坑浅多了。报表运行时，三个请求里有两个是从没见过的歌，
          任何策略最多命中三分之一。LFU 拿到了其中的一大半，因为报表读的歌主要是在互相淘汰。

  - say:
      en: LFU has only 8 bits for its counter. A new key starts at 5. Where is it after 1000 reads?
      zh: LFU 的计数器只有 8 位，新键从 5 开始。读 1000 次之后，它会是多少？
    setup: [":reset", CONFIG SET maxmemory-policy allkeys-lfu, MSET song:hit x song:new x]
    pane: evict
    choices:
      - text: {en: "255, and stuck there", zh: 255，到顶了}
        say:
          en: Then a thousand reads would look the same as a million. Redis is thriftier.
          zh: 那样一千次和一百万次就没有区别了。Redis 用得更省。
      - text: {en: "237, having wrapped round", zh: 237，溢出后绕了回来}
        say:
          en: Then the hottest key would now and then look like the coldest.
          zh: 那样最热的键会时不时变成最冷的。
      - text: {en: About 20, zh: 20 左右}
        right: true
        say:
          en: >-
            A read raises the counter only by **chance**, and the higher it is, the smaller the chance.
            About 100 reads bring it to 10, 1000 to 19, and 300,000 to 255. Eight bits are enough to tell
            hot from warm.
          zh: 每次读取只是**有机会**让计数器加一，计数越高，机会越小。大约 100 次到 10，1000 次到 19，30 万次才到 255。区分冷热，8 位就够了。
    show:
      - EVAL "for i = 1, 1000 do redis.call('GET', KEYS[1]) end" 1 song:hit
      - {run: OBJECT FREQ song:hit, reply: {between: [12, 28]}}

  - say:
      en: >-
        Last year's hit must not stay for ever. Leave `song:hit` alone, and move the clock with `:time`
        until its counter is below the 5 of a new key. The pane says how fast it falls.
      zh: 去年的热门歌不能永远赖着不走。别碰 `song:hit`，用 `:time` 拨动时钟，直到它的计数器低于新键的 5。面板上写着它下降得多快。
    pane: evict
    exercise:
      goal:
        typed: ":time *"
        state:
          - {run: OBJECT FREQ song:hit, reply: {between: [0, 4]}}
      solution: ":time +25m"
      hints:
        - en: It loses one for each minute in which the key is not used.
          zh: 键每闲置一分钟，计数器就减一。
        - en: Try `:time +25m`.
          zh: 试试 `:time +25m`。
      mistakes:
        - attempt: ":time +5m"
          when: {typed: ":time *"}
          say:
            en: The shaded part of the bar is what it has lost so far. Keep going.
            zh: 条形里的阴影就是已经衰减掉的部分。继续。
      explain:
        en: >-
          That is **decay**. The other 16 bits hold the minute of the last use, and whoever reads the
          counter takes off one for every `lfu-decay-time` minutes since. No job has to visit the keys.
        zh: 这就是**衰减**。另外 16 位记着最后一次使用是哪一分钟，读取计数器时，每过去 `lfu-decay-time` 分钟就扣掉一，不需要后台任务去遍历。

  - say:
      en: The charts change every two minutes, and a new set of songs is hot. Which policy does better?
      zh: 榜单每两分钟换一次，热门歌曲整批更替。哪种策略表现更好？
    choices:
      - text: {en: LFU again, zh: 还是 LFU}
        say:
          en: Old hits have high counters, and new ones start at 5. Who gets evicted?
          zh: 旧热门的计数器很高，新热门却从 5 开始。被淘汰的会是谁？
      - text: {en: LRU, zh: 这回是 LRU}
        right: true
        say:
          en: >-
            LFU clings to the old hits until they decay, while LRU forgets them at once. So LFU suits
            steady favourites and scans, and LRU suits tastes that change. When in doubt, replay your
            own keys with `redlab compare --trace FILE`.
          zh: >-
            LFU 会守着旧热门直到它们衰减，LRU 则转眼就忘。所以热点稳定、常有扫描时用 LFU，热点变化快时用 LRU。拿不准就用
            `redlab compare --trace FILE` 重放你自己的访问记录。
    show:
      - run: ":compare shift room 60 policy allkeys-lru,allkeys-lfu"
        prints: [allkeys-lfu]

  - say:
      en: >-
        `song:hit` is played a thousand times on the hour, and not in between. Tune LFU so that after an
        hour's silence it still outranks a new key, and after a whole day's silence it does not.
      zh: "`song:hit` 每到整点被播放一千次，其余时间无人问津。请调整 LFU：沉寂一小时后，它的计数器仍要高于新键；沉寂一整天后，则要低于新键。"
    setup:
      - ":reset"
      - CONFIG SET maxmemory-policy allkeys-lfu
      - SET song:hit x
      - EVAL "for i = 1, 1000 do redis.call('GET', KEYS[1]) end" 1 song:hit
    pane: evict
    challenge:
      goal:
        state:
          - ":time +1h"
          - {run: OBJECT FREQ song:hit, reply: {between: [6, 255]}}
          - ":time +23h"
          - {run: OBJECT FREQ song:hit, reply: {between: [0, 4]}}
      solution: CONFIG SET lfu-decay-time 15
      hints:
        - en: "`CONFIG GET lfu*` shows two settings. One is the minutes for each point lost."
          zh: "`CONFIG GET lfu*` 会列出两项配置，其中一项是每隔几分钟减一。"
        - en: It can spare about 12 points in 60 minutes, and must lose about 16 in 1440. Try 15 minutes.
          zh: 60 分钟里最多能掉约 12 点，1440 分钟里至少要掉约 16 点。试试 15 分钟。
      mistakes:
        - attempt: CONFIG SET lfu-decay-time 0
          say:
            en: 0 switches decay off, so a song that was once a hit would stay for ever.
            zh: 0 表示永不衰减，红过一次的歌就再也不会走了。
        - attempt: CONFIG SET lfu-decay-time 3600
          when: {typed: "config set lfu-decay-time *"}
          say:
            en: The unit is minutes for each point. Work out what it loses in 60 minutes, and in 1440.
            zh: 单位是“每几分钟减一”。算算 60 分钟和 1440 分钟各会掉多少。
        - attempt: CONFIG SET lfu-log-factor 1
          when: {typed: "config set lfu-log-factor *"}
          say:
            en: That changes how fast counters rise from now on. This one needs to fall more slowly.
            zh: 这改变的是今后计数器上升的速度，而这里需要它降得慢一些。
      explain:
        en: >-
          `lfu-decay-time` is the length of LFU's memory: set it by the rhythm of your traffic.
          `lfu-log-factor` sets how many reads a point takes, and so how hot a key must be to reach 255.
        zh: "`lfu-decay-time` 决定 LFU 记性有多长，要按流量的节奏来定。`lfu-log-factor` 决定加一点需要多少次读取，也就是多热的键才会到 255。"

recap:
  - en: Redis's LRU takes the best of `maxmemory-samples` keys, timed to the second.
    zh: Redis 的 LRU 只在 `maxmemory-samples` 个抽样里挑，时间精确到秒。
  - en: A scan flushes LRU, however exact. LFU resists it, but is slower to follow a change.
    zh: 再精确的 LRU 也会被全量扫描冲垮。LFU 扛得住扫描，但跟上热点变化较慢。
  - en: LFU's counter rises by chance, ever more slowly, and decays while the key is idle.
    zh: LFU 的计数器按概率增长，越高越慢；键闲置时会衰减。
