format: 1
id: eviction
title: {en: When memory is full, zh: 内存满了怎么办}
summary: {en: "maxmemory, the OOM error, and choosing which keys may go", zh: maxmemory、OOM 错误，以及该让哪些键被淘汰}

setup:
  - SETRANGE page:home 399 x
  - ":time +10s"
  - SETRANGE page:hats 399 x
  - ":time +10s"
  - SETRANGE page:bags 399 x
  - ":time +10s"
  - SETRANGE page:toys 399 x
  - ":time +10s"
  - SETRANGE page:pens 399 x
  - ":time +10s"
  - SETRANGE page:mugs 399 x
  - ":time +10s"
  - SETRANGE page:maps 399 x
  - ":time +10s"
  - SETRANGE page:kits 399 x
  - ":time +10s"
  - SETRANGE page:help 399 x
  - ":time +10s"

steps:
  - say:
      en: >-
        A shop caches each page that it renders, and nothing ever deletes one. A `maxmemory` of 0
        means no limit: Redis will grow until the operating system kills it, probably on the busiest
        day of the year. Our shop is tiny, with nine pages of about 500 bytes.
      zh: >-
        一家网店把渲染好的页面都放进缓存，却从来不删。`maxmemory` 为 0 表示没有上限：Redis
        会一直涨，直到被操作系统杀掉，而且多半就在全年最忙的那天。我们的店很小，只有九个页面，每个约 500 字节。
    pane: keys
    show:
      - {run: CONFIG GET maxmemory, reply: [maxmemory, 0]}

  - say:
      en: >-
        Limit the memory to `4kb` while the server runs. That is a little less than the pages take.
        (The lab counts only data. A real server needs about 750 KB before its first key.)
      zh: >-
        不重启服务器，把内存上限设为 `4kb`，比这些页面占用的略少一点。（实验室只统计数据；真实的服务器一个键都没有时就要约 750 KB。）
    pane: evict
    exercise:
      goal:
        state:
          - {run: CONFIG GET maxmemory, reply: [maxmemory, 4096]}
      solution: CONFIG SET maxmemory 4kb
      hints:
        - en: "`CONFIG GET` read the setting. Its twin changes one."
          zh: "`CONFIG GET` 读取配置，和它成对的命令用来修改。"
        - en: Type `CONFIG SET maxmemory 4kb`.
          zh: 输入 `CONFIG SET maxmemory 4kb`。
      mistakes:
        - attempt: CONFIG SET maxmemory 4k
          say:
            en: To Redis, `4k` is 4000 bytes and `4kb` is 4096. We want the second.
            zh: 在 Redis 里，`4k` 是 4000 字节，`4kb` 才是 4096 字节。这里要后者。
        - attempt: SET maxmemory 4kb
          say:
            en: That made a key called maxmemory. Settings are changed with `CONFIG SET`.
            zh: 这只是创建了一个叫 maxmemory 的键。修改配置要用 `CONFIG SET`。
      explain:
        en: >-
          The gauge is over the limit, and yet all nine pages are still there. What happens next is
          up to a second setting, `maxmemory-policy`, whose default is **noeviction**.
        zh: 内存已经超限，九个页面却一个没少。接下来怎么办，由另一项配置 `maxmemory-policy` 决定，它的默认值是 **noeviction**。

  - say:
      en: Memory is over the limit, and noeviction lets no key go. Which commands fail now?
      zh: 内存超限，而 noeviction 不允许淘汰任何键。现在哪些命令会失败？
    pane: keys
    choices:
      - text: {en: All of them, zh: 所有命令}
        say:
          en: Then nobody could even look at what is filling the memory. Reads still run.
          zh: 那样的话，连查看是什么占了内存都做不到了。读命令照常执行。
      - text: {en: Every write, zh: 所有写命令}
        say:
          en: DEL is a write too. If it were refused, how would you ever get out?
          zh: DEL 也是写命令。连它都拒绝的话，还怎么把内存降下来？
      - text: {en: Only those that may add data, zh: 只有可能增加数据的命令}
        right: true
        say:
          en: >-
            Reads, DEL, EXPIRE and pops all run. SET, INCR, HSET and the like get the **OOM** error.
            So the shop looks healthy, until a customer tries to put something in a cart.
          zh: >-
            读命令、DEL、EXPIRE 和各种 POP 都能执行；SET、INCR、HSET 之类则返回 **OOM**
            错误。所以网店看上去一切正常，直到有顾客想往购物车里加东西。
    show:
      - {run: STRLEN page:help, reply: 400}
      - {run: DEL page:gone, reply: 0}
      - {run: SET page:sale new, reply: {contains: OOM}}

  - say:
      en: >-
        A colleague has read that LRU evicts the **least recently used** key, and suggests the policy
        `volatile-lru`. Switch to it, then try `SET page:sale new` again.
      zh: 同事听说 LRU 会淘汰**最近最少使用**的键，建议用 `volatile-lru` 策略。切换过去，再试一次 `SET page:sale new`。
    pane: evict
    exercise:
      goal:
        reply: {contains: OOM}
        state:
          - {run: CONFIG GET maxmemory-policy, reply: [maxmemory-policy, volatile-lru]}
      solution: [CONFIG SET maxmemory-policy volatile-lru, SET page:sale new]
      hints:
        - en: Two commands. The setting is called `maxmemory-policy`.
          zh: 需要两条命令。配置项叫 `maxmemory-policy`。
        - en: "`CONFIG SET maxmemory-policy volatile-lru`, and then the SET."
          zh: 先 `CONFIG SET maxmemory-policy volatile-lru`，再执行那条 SET。
      mistakes:
        - attempt: CONFIG SET maxmemory volatile-lru
          say:
            en: "`maxmemory` is the size. The policy has a setting of its own, `maxmemory-policy`."
            zh: "`maxmemory` 是大小，策略是另一项配置：`maxmemory-policy`。"
      explain:
        en: >-
          Still OOM! A policy's name has two halves: **which keys** may go, and **how** one is picked.
          Volatile means keys with a TTL, and no page has one. With nothing to pick from, every
          volatile policy acts like noeviction.
        zh: >-
          还是 OOM！策略名分两半：前一半是**哪些键**可以淘汰，后一半是**怎么挑**。volatile 指带 TTL
          的键，而这些页面都没有 TTL。无键可挑时，所有 volatile 策略都等同于 noeviction。

  - say:
      en: >-
        Any page can be rendered again, so any may go. Keep LRU, but let it pick from **all keys**.
        Then store `page:sale`.
      zh: 页面都可以重新渲染，淘汰哪个都行。仍然用 LRU，但让它在**所有键**里挑，然后写入 `page:sale`。
    pane: evict
    exercise:
      goal:
        state:
          - {run: CONFIG GET maxmemory-policy, reply: [maxmemory-policy, allkeys-lru]}
          - {run: EXISTS page:sale, reply: 1}
      solution: [CONFIG SET maxmemory-policy allkeys-lru, SET page:sale new]
      hints:
        - en: Only the first half of the name changes. A wrong name makes Redis list them all.
          zh: 只需改策略名的前一半。写错名字时，Redis 会列出所有可选值。
        - en: "`CONFIG SET maxmemory-policy allkeys-lru`, then `SET page:sale new`."
          zh: 先 `CONFIG SET maxmemory-policy allkeys-lru`，再 `SET page:sale new`。
      mistakes:
        - attempt: CONFIG SET maxmemory-policy all-keys-lru
          say:
            en: "`allkeys` is one word."
            zh: "`allkeys` 是一个词，中间没有连字符。"
      explain:
        en: >-
          The write went in, and a page paid for it. Redis made room **before** it ran your command,
          and told nobody: the next reader of that page just gets `(nil)`.
        zh: 写入成功了，代价是一个页面。Redis 在执行你的命令**之前**腾出了空间，而且不声不响：下一个来读那个页面的人只会得到 `(nil)`。

  - say:
      en: >-
        How was it picked? Redis keeps no list of keys by age. It draws a **sample** of 5, puts them in a
        **pool** of the idlest that it has seen, and evicts the first. The line marked 6 says what exact
        LRU would have picked. Press `←` and `→` to go through the steps.
      zh: >-
        它是怎么被挑中的？Redis 并不按新旧给键排队，而是随机**抽样** 5 个，
        放进保存着最空闲的键的**候选池**，再淘汰池里的第一名。标着 6 的那行是精确 LRU 会挑中的键。
        按 `←` 和 `→` 可以逐步查看。
    pane: evict

  - say:
      en: LRU goes by idle time. A monitor checks `EXISTS page:help` every minute. Does that protect the page?
      zh: LRU 看的是空闲时间。监控程序每分钟执行一次 `EXISTS page:help`，这能保住这个页面吗？
    setup: [":reset", CONFIG SET maxmemory 4kb maxmemory-policy allkeys-lru, MSET page:help x page:home x, ":time +60s"]
    pane: evict
    choices:
      - text: {en: "Yes: any command that names a key counts as a use", zh: 能：只要命令提到这个键，就算一次使用}
        say:
          en: Then every tool that looks over the keys would make them all look fresh.
          zh: 那样的话，任何巡检工具都会让所有键显得刚被用过。
      - text: {en: "No: it must be read or written", zh: 不能：要读写它的值才算}
        right: true
        say:
          en: >-
            EXISTS, TYPE and TTL leave the idle time alone, so `page:help` is still at 60 seconds and
            first in line. GET sent `page:home` back to 0. To do that without reading, use `TOUCH`.
          zh: >-
            EXISTS、TYPE 和 TTL 都不影响空闲时间，所以 `page:help` 仍是 60 秒，排在第一个；GET 则让
            `page:home` 归零。不想读值又想刷新，可以用 `TOUCH`。
    show:
      - {run: EXISTS page:help, reply: 1}
      - {run: GET page:home, reply: x}
      - {run: OBJECT IDLETIME page:home, reply: 0}

  - say:
      en: >-
        Another server is full, with three ads that end in a year, a week and 90 seconds. The one that
        ends soonest is worth least, however often it is read. Pick the policy that evicts that one first,
        then `SET ad:new 1`.
      zh: >-
        另一台服务器被三条广告占满了，TTL 分别是一年、一周和 90 秒。最快下线的广告最不值得留，
        不管它被读得多频繁。选一个会先淘汰它的策略，然后执行 `SET ad:new 1`。
    setup:
      - ":reset"
      - SETRANGE ad:year 1199 x
      - EXPIRE ad:year 31536000
      - SETRANGE ad:week 1199 x
      - EXPIRE ad:week 604800
      - ":time +30s"
      - SETRANGE ad:flash 1499 x
      - EXPIRE ad:flash 90
      - CONFIG SET maxmemory 4kb
    pane: evict
    exercise:
      goal:
        state:
          - {run: CONFIG GET maxmemory-policy, reply: [maxmemory-policy, volatile-ttl]}
          - {run: EXISTS ad:new, reply: 1}
      solution: [CONFIG SET maxmemory-policy volatile-ttl, SET ad:new 1]
      hints:
        - en: Only keys with a TTL can be ranked this way, so the first half is `volatile`.
          zh: 只有带 TTL 的键才能这样排序，所以前一半是 `volatile`。
        - en: The policy is `volatile-ttl`.
          zh: 这个策略叫 `volatile-ttl`。
      mistakes:
        - attempt: CONFIG SET maxmemory-policy allkeys-ttl
          say:
            en: "There is no such policy: a key without a TTL would have no rank. Change the first half."
            zh: 没有这个策略：不带 TTL 的键没法参与排序。改一下前一半。
        - attempt: CONFIG SET maxmemory-policy volatile-lru
          say:
            en: LRU would take an idle ad that has days to run. Rank by the time left instead.
            zh: LRU 会淘汰空闲但还有很多天的广告。应该按剩余时间排序。
      explain:
        en: >-
          The pool is ranked by TTL now, so your TTLs say what matters least. That leaves two of the
          six classic policies: `allkeys-random` and `volatile-random`, which rank nothing.
        zh: 现在候选池按 TTL 排序，你设的 TTL 就成了优先级。六种经典策略还剩两种：`allkeys-random` 和 `volatile-random`，它们完全不排序。

  - say:
      en: Suppose that every page is equally popular. Which gets more hits, LRU or random?
      zh: 假设每个页面被访问的机会都一样。LRU 和随机淘汰，谁的命中率高？
    choices:
      - text: {en: LRU, zh: LRU 更高}
        say:
          en: LRU bets that a page just read will soon be read again. Is that so here?
          zh: LRU 赌的是刚读过的页面很快会再被读到。这里是这样吗？
      - text: {en: Random, zh: 随机更高}
        say:
          en: It would have to know something about the next request. Nobody does, here.
          zh: 那它得对下一个请求有所了解才行，可这里谁也猜不到。
      - text: {en: They tie, zh: 不相上下}
        right: true
        say:
          en: >-
            A quarter of the pages fit, so both hit a quarter of the time. LRU pays only when some
            keys are hotter than others, as they usually are: try `:compare zipf`. That also lists
            the four newer policies, which end in `lfu` and `lrm`.
          zh: >-
            内存放得下四分之一的页面，所以两者都只命中四分之一。只有键有冷热之分时 LRU 才占优，而现实通常如此：试试
            `:compare zipf`。那里还会列出以 `lfu` 和 `lrm` 结尾的四种较新的策略。
    show:
      - run: ":compare uniform room 50 policy allkeys-lru,allkeys-random"
        prints: [allkeys-random]

  - say:
      en: >-
        Carts now share the full server with `page:home` and `page:hats`, and no key has a TTL. Set
        things up so that Redis evicts pages but **never a cart**, and get `SET cart:cy mug` accepted.
        Delete nothing, and leave the limit as it is.
      zh: >-
        现在购物车和 `page:home`、`page:hats` 挤在同一台已满的服务器上，所有键都没有 TTL。请让 Redis
        可以淘汰页面但**绝不淘汰购物车**，并让 `SET cart:cy mug` 写入成功。不许删除键，也不许改上限。
    setup:
      - ":reset"
      - MSET cart:ann hat cart:bo pen
      - ":time +60s"
      - SETRANGE page:home 1999 x
      - SETRANGE page:hats 1999 x
      - CONFIG SET maxmemory 4kb
    pane: evict
    challenge:
      goal:
        state:
          - {run: CONFIG GET maxmemory, reply: [maxmemory, 4096]}
          - {run: CONFIG GET maxmemory-policy, reply: {contains: volatile}}
          - {run: INFO stats, reply: {not: {contains: "evicted_keys:0"}}}
          - {run: TTL cart:ann, reply: -1}
          - {run: TTL cart:bo, reply: -1}
          - {run: TTL cart:cy, reply: -1}
      solution:
        - EXPIRE page:home 3600
        - EXPIRE page:hats 3600
        - CONFIG SET maxmemory-policy volatile-lru
        - SET cart:cy mug
      hints:
        - en: One family of policies never touches a key that has no TTL.
          zh: 有一类策略绝不会动没有 TTL 的键。
        - en: EXPIRE runs even when memory is full. Give the pages a TTL, then pick a volatile policy.
          zh: 内存满了 EXPIRE 也能执行。先给页面设置 TTL，再选一个 volatile 策略。
      mistakes:
        - attempt: CONFIG SET maxmemory-policy allkeys-lru
          when: {typed: "config set maxmemory-policy allkeys*"}
          say:
            en: That lets carts go too, and they are the idlest keys here. `:undo` takes it back.
            zh: 这样购物车也会被淘汰，而它们正是这里最空闲的键。用 `:undo` 撤销。
        - attempt: DEL page:home
          when: {typed: ["del page*", "unlink page*"]}
          say:
            en: That helps once, and tomorrow it is full again. `:undo`, and let Redis do it.
            zh: 这只管一时，明天又会满。先 `:undo`，让 Redis 自己来淘汰。
      explain:
        en: >-
          The TTL now marks what can be spared. Mind the catch: if carts ever fill the memory by
          themselves, the OOM error is back. That is why a cache and data that must last often get a
          server each.
        zh: 现在 TTL 成了“可以丢”的标记。但要留神：一旦购物车自己占满内存，OOM 又会回来。所以缓存和不能丢的数据常常各用一台服务器。

recap:
  - en: Set `maxmemory`. The default policy, noeviction, then refuses commands that may add data.
    zh: 一定要设置 `maxmemory`。默认策略 noeviction 会拒绝可能增加数据的命令。
  - en: "`allkeys` lets any key go. `volatile` needs keys with a TTL, or it acts like noeviction."
    zh: "`allkeys` 可淘汰任何键；`volatile` 只淘汰带 TTL 的键，没有就等同于 noeviction。"
  - en: For a pure cache, start with `allkeys-lru`. It needs no TTLs, which take memory too.
    zh: 纯缓存先用 `allkeys-lru`。它不需要 TTL，而 TTL 本身也占内存。
  - en: Redis evicts the best of a sample, before a command, and silently.
    zh: Redis 在执行命令之前悄悄淘汰，挑的是抽样里最该走的键。
