format: 1
id: avalanche
title: {en: The outage that came on time, zh: 缓存雪崩：准时到来的故障}
summary: {en: "Cache avalanche: jitter, a semaphore, and degrading", zh: TTL 加随机值、信号量限流与降级}

steps:
  - say:
      en: >-
        Three releases in a row, the shop has gone down exactly 100 minutes later. Nothing is
        scheduled for then. Here is part of the script that warms the cache at each release. Study
        the bars, then skip the clock ahead to just after the outage begins.
      zh: 连续三次发版，商城都在整整 100 分钟后宕机，而那个时间并没有任何定时任务。这是每次发版时预热缓存的脚本片段。看看这些进度条，再把时钟快进到故障刚发生之后。
    pane: ttl
    show:
      - "SET item:1 page EX 6000"
      - "SET item:2 page EX 6000"
      - "SET item:3 page EX 6000"
    exercise:
      goal:
        typed: "*time *"
        state:
          - {run: "EXISTS item:1 item:2 item:3", reply: 0}
      solution: ":time +101m"
      hints:
        - en: "`:time` moves the lab's clock. 6000 seconds are 100 minutes."
          zh: "`:time` 可以拨动实验室的时钟。6000 秒就是 100 分钟。"
        - en: Type `:time +101m`.
          zh: 输入 `:time +101m`。
      mistakes:
        - attempt: ":time +100s"
          when: {typed: "*time +*"}
          say:
            en: Not quite there. The pane shows how long is left; go a little past that.
            zh: 还没到。面板上写着剩余时间，要比它再多一点。
      explain:
        en: Written together with one TTL, the keys die together. The release itself set the alarm clock.
        zh: 同时写入、TTL 又相同的键，也会同时消失。这个闹钟正是发版自己定下的。

  - say:
      en: The real cache has 400 such keys and gets 150 requests a second. The database can answer 50. Would a mutex on each key save it?
      zh: 真实的缓存里有 400 个这样的键，每秒 150 个请求，而数据库每秒只能处理 50 个。给每个键加互斥锁，能解决吗？
    choices:
      - text: {en: "Yes: one query for each key is few enough", zh: 能，每个键只查一次，量就够小了}
        say:
          en: That is still 400 different queries, wanted at nearly 150 a second.
          zh: 那也还有 400 条不同的查询，以每秒近 150 条的速度涌来。
      - text: {en: "No: the queries are all for different keys", zh: 不能，这些查询针对的是不同的键}
        right: true
        say:
          en: >-
            A mutex merges copies of one query, and these are not copies. This is an **avalanche**:
            the hit ratio falls off a cliff, the load nears three times what the database can bear,
            and 261 requests time out.
          zh: 互斥锁合并的是重复的查询，而这些并不重复。这叫**缓存雪崩**：命中率断崖式下跌，负载接近数据库处理能力的三倍，261 个请求超时。
    show:
      - run: ":sim avalanche plain"
        prints: ["261 of 3000 time out"]

  - say:
      en: >-
        The cure is to add a random 10 to 100 minutes to each TTL. Redis will not roll the dice for
        you, so be the dice: give `item:1`, `item:2` and `item:3` three different TTLs, each from
        110 to 200 minutes. That is 6600 to 12000 seconds.
      zh: 办法是给每个 TTL 随机加上 10 到 100 分钟。Redis 不会替你掷骰子，那就由你来：给 `item:1`、`item:2`、`item:3` 设三个不同的 TTL，都在 110 到 200 分钟之间，也就是 6600 到 12000 秒。
    setup: ["SET item:1 page EX 6000", "SET item:2 page EX 6000", "SET item:3 page EX 6000"]
    pane: ttl
    exercise:
      goal:
        state:
          - {run: "TTL item:1", reply: {between: [6590, 12000], not: {same_as: "TTL item:2"}}}
          - {run: "TTL item:2", reply: {between: [6590, 12000], not: {same_as: "TTL item:3"}}}
          - {run: "TTL item:3", reply: {between: [6590, 12000], not: {same_as: "TTL item:1"}}}
      solution: ["EXPIRE item:1 7100", "EXPIRE item:2 11400", "EXPIRE item:3 9020"]
      hints:
        - en: EXPIRE replaces a key's TTL. You need it three times, with three numbers.
          zh: EXPIRE 会替换键的 TTL。用三个不同的数，执行三次。
        - en: Start with `EXPIRE item:1 7100`, and pick other numbers for the other two.
          zh: 先输入 `EXPIRE item:1 7100`，另外两个键换别的数。
      mistakes:
        - attempt: "EXPIRE item:1 150"
          when: {typed: ["expire item:? ???", "expire item:? ??"]}
          say:
            en: EXPIRE counts seconds, not minutes.
            zh: EXPIRE 的单位是秒，不是分钟。
        - attempt: ["EXPIRE item:1 9000", "EXPIRE item:2 9000"]
          when:
            state: [{run: "TTL item:1", reply: {between: [6590, 12000], same_as: "TTL item:2"}}]
          say:
            en: The same extra for each only moves the outage. They must differ.
            zh: 每个键加得一样多，只是把故障挪了个时间。它们必须各不相同。
      explain:
        en: The three deadlines have come apart. This is **jitter**, and in the app it is one call to a random function.
        zh: 三个到期时间错开了。这叫给 TTL 加**随机抖动**，在应用里不过是调用一次随机函数。

  - say:
      en: >-
        Will any jitter do? On the right, the 400 keys expire over 1 second, and it has barely
        helped. Remember that the database answers 50 queries a second. Work out a `spread` that it
        can survive, and run `:sim avalanche` with that.
      zh: 随便加点抖动就行吗？右边的 400 个键分散在 1 秒内过期，几乎没起作用。别忘了数据库每秒只能处理 50 条查询。算一个它扛得住的 `spread`，再用它运行 `:sim avalanche`。
    show:
      - run: ":sim avalanche spread=1s"
        prints: ["jitter: 224 of 3000 time out"]
    exercise:
      goal:
        typed: "*sim avalanche*"
        state:
          - {run: ":sim end", prints: ["✓ jitter"]}
      solution: ":sim avalanche spread=10s"
      hints:
        - en: Every key must be fetched once. How long do 400 queries take, at 50 a second?
          zh: 每个键都得查一次库。每秒 50 条，400 条要多久？
        - en: Eight seconds, so leave some room. Type `:sim avalanche spread=10s`.
          zh: 要八秒，再留点余量。输入 `:sim avalanche spread=10s`。
      mistakes:
        - attempt: ":sim avalanche spread=3s"
          when:
            typed: "*sim avalanche*spread=*s"
            state: [{run: ":sim end", prints: ["✗ jitter"]}]
          say:
            en: The load on the right still goes over 100%. Spread the keys wider.
            zh: 右边的负载仍然超过了 100%。再分散一些。
      explain:
        en: >-
          Each key must still be fetched, but now at a pace that the database can keep up with. So make
          the jitter at least as wide as the number of keys, divided by the queries a second that the
          database can spare.
        zh: >-
          每个键还是要查库，只是节奏慢到了数据库跟得上的程度。所以抖动的范围至少要达到：
          键的数量除以数据库每秒还能多处理的查询数。

  - say:
      en: A month later, a report writes one huge value, and Redis evicts the whole cache to stay under `maxmemory`. Does your jitter help?
      zh: 一个月后，某个报表任务写入了一个超大的值，Redis 为了不超过 `maxmemory`，把缓存全淘汰了。抖动还管用吗？
    setup: [":sim avalanche jitter"]
    choices:
      - text: {en: "Yes: the keys still have different TTLs", zh: 管用，各个键的 TTL 仍然不同}
        say:
          en: They had. Eviction takes a key however long it had left.
          zh: 那是之前。淘汰可不管键还剩多少时间。
      - text: {en: "No: they all go at once anyway", zh: 不管用，它们照样同时消失}
        right: true
        say:
          en: >-
            With jitter or without, the plots are the same. Eviction, a restart and a stray FLUSHALL all
            ignore TTLs. You cannot prevent every avalanche, so the database also needs a guard at its own
            door.
          zh: >-
            加不加抖动，两边的图都一样。内存淘汰、重启、误执行的 FLUSHALL 都不看 TTL。雪崩不可能全部预防，
            所以数据库自己门口也得有人把守。
    show:
      - run: ":sim avalanche jitter cause=eviction"
        prints: ["jitter: 260 of 3000 time out"]

  - say:
      en: >-
        The guard is a **semaphore**: a fixed number of permits, and no query without one. The
        database has five connections. Make a list `permits` of five elements; what they say does
        not matter.
      zh: >-
        负责把守的是**信号量**：许可的数量固定，没有许可就不准查库。数据库有五个连接。
        请建一个有五个元素的列表 `permits`，元素内容随意。
    setup: [FLUSHDB]
    view: permits
    exercise:
      goal:
        state:
          - {run: LLEN permits, reply: 5}
      solution: RPUSH permits p p p p p
      hints:
        - en: RPUSH takes several elements, and a list does not mind if they are all alike.
          zh: RPUSH 可以一次放入多个元素，列表也不介意它们完全相同。
        - en: Type `RPUSH permits p p p p p`.
          zh: 输入 `RPUSH permits p p p p p`。
      mistakes:
        - attempt: RPUSH permits 5
          when: {typed: "?push permits 5"}
          say:
            en: That is one permit, with a 5 written on it. It is the length of the list that counts.
            zh: 这是一个写着 5 的许可。起作用的是列表的长度。
        - attempt: SET permits 5
          when: {state: [{run: TYPE permits, reply: {one_of: [string, set]}}]}
          say:
            en: Here we want a list, whose pop both checks and takes in one step. `DEL permits` first.
            zh: 这里要用列表，弹出操作能一步完成检查和领取。先 `DEL permits`。
      explain:
        en: >-
          All your servers share this list. A semaphore inside the app, like Java's, limits only one
          process, so ten servers would let 50 queries through. But that kind still works when Redis is
          down.
        zh: >-
          这个列表由所有服务器共用。应用内的信号量（比如 Java 的 Semaphore）只管一个进程，
          十台服务器就会放过 50 条查询；不过它也有长处：Redis 宕机时照样有效。

  - say:
      en: >-
        The avalanche is on, and four permits are out. Play the next two requests: each tries to
        take a permit from the list, and neither may wait for one.
      zh: 雪崩来了，四个许可已被领走。请扮演接下来的两个请求：各自尝试从列表里取一个许可，都不许等待。
    setup: [DEL permits, RPUSH permits p]
    view: permits
    exercise:
      goal:
        key: permits
        typed: "[lr]pop *"
        reply: nil
      solution: [LPOP permits, LPOP permits]
      hints:
        - en: To take a permit is to pop an element.
          zh: 领取许可，就是弹出一个元素。
        - en: Type `LPOP permits` twice.
          zh: 输入两次 `LPOP permits`。
      mistakes:
        - attempt: LLEN permits
          when: {typed: ["llen *", "lindex *", "lrange *"]}
          say:
            en: Looking takes nothing. A hundred requests could all see that last permit.
            zh: 只看不取没有用，一百个请求可能同时看到这最后一个许可。
        - attempt: BLPOP permits 1
          when: {typed: "b[lr]pop *"}
          say:
            en: That one waits when the list is empty, and waiting requests pile up. Use the pop that answers at once.
            zh: 列表为空时它会等待，而等待的请求会越积越多。请用立即返回的那个命令。
      explain:
        en: >-
          The first goes to the database. The second got nil, and answers at once with something
          less: a default page, or "busy, try again". That is **degrading**.
        zh: 第一个请求去查库。第二个得到 nil，于是立刻返回一个退而求其次的结果：默认页面，或者“系统繁忙，请稍后再试”。这叫**降级**。

  - say:
      en: The code gives its permit back in a `finally` block, which also runs for a request that got nil. What comes of that?
      zh: 代码在 `finally` 块里归还许可，而得到 nil 的请求也会执行这个块。结果会怎样？
    view: permits
    choices:
      - text: {en: "Nothing: the list holds five at most", zh: 没事，列表最多只有五个元素}
        say:
          en: A list has no such limit. Nor has Java's Semaphore.
          zh: 列表没有这种上限，Java 的 Semaphore 也没有。
      - text: {en: Each refusal makes a new permit, zh: 每拒绝一次，就凭空多出一个许可}
        right: true
        say:
          en: >-
            Five are still out, and here is a sixth. The harder the avalanche, the faster the limit
            melts away. Give back only what you took.
          zh: 五个许可都还没还，这里却出现了第六个。雪崩越猛，限流失效得越快。领到了才归还。
      - text: {en: Redis answers with an error, zh: Redis 会报错}
        say:
          en: Redis does not know that these are permits. It sees an ordinary push.
          zh: Redis 不知道这些是许可，在它看来只是一次普通的入队。
    show:
      - {run: RPUSH permits p, reply: 1}

  - say:
      en: >-
        The same eviction, with the semaphore on the right. The load stays at the database's limit,
        nobody times out, and the longest wait is 104 ms. It is not free: 354 visitors got the lesser
        page. But they got it at once, and the cache refilled all the while.
      zh: 同样是大量淘汰，右边加了信号量。负载不再超出数据库的能力，没有超时，最长只等 104 ms。这并非没有代价：354 位访客看到的是降级页面。但他们立刻就得到了响应，缓存也一直在回填。
    show:
      - run: ":sim avalanche jitter semaphore cause=eviction"
        prints: ["semaphore: no timeout; 354 degraded", "at worst 104 ms"]

  - say:
      en: >-
        Handle one request from start to finish. `item:7` has missed, two permits are free, and the
        database would answer `page`. Do all that the request should do in Redis, with both of this
        lesson's repairs. The base TTL is 6000 seconds.
      zh: 请完整处理一个请求。`item:7` 未命中，还有两个空闲许可，数据库会返回 `page`。把这个请求该在 Redis 里做的事都做完，本课的两种修复都要用上。基础 TTL 是 6000 秒。
    setup: [FLUSHDB, RPUSH permits p p]
    pane: keys
    challenge:
      goal:
        typed: "?push permits *"
        after: ["*pop permits*", "*set* item:7 *"]
        state:
          - {run: "GET item:7", reply: page}
          - {run: "TTL item:7", reply: {between: [6001, 12000]}}
          - {run: LLEN permits, reply: 2}
      solution: [LPOP permits, "SET item:7 page EX 8130", RPUSH permits p]
      hints:
        - en: Three moves. One comes before the query, one stores its result, and the last lets the next request in.
          zh: 三步：查库之前一步，保存结果一步，最后一步让下一个请求进来。
        - en: Pop a permit, SET the item with more than 6000 seconds (12000 at most), and end by pushing the permit back.
          zh: 弹出一个许可；SET 这个键，TTL 大于 6000 秒、不超过 12000；最后把许可放回去。
      mistakes:
        - attempt: [LPOP permits, "SET item:7 page EX 6000"]
          when:
            key: "item:7"
            state: [{run: "TTL item:7", reply: {one_of: [6000, -1]}}]
          say:
            en: Keys that are refilled together would expire together again. Give it 6000 plus a random extra.
            zh: 一起回填的键，下次又会一起过期。TTL 要用 6000 再加一个随机值。
        - attempt: "SET item:7 page EX 8130"
          when:
            typed: "set* item:7 *"
            state: [{run: LLEN permits, reply: 2}]
          say:
            en: You have been to the database with no permit. Take one first.
            zh: 你没领许可就查了库。先领一个。
        - attempt: RPUSH permits p
          when: {state: [{run: LLEN permits, reply: {between: [3, 99]}}]}
          say:
            en: You gave back a permit that you never took. `:undo` that.
            zh: 你归还了一个没领过的许可。用 `:undo` 撤销。
        - attempt: ["SET item:7 page EX 8130", LPOP permits, RPUSH permits p]
          when:
            typed: "?push permits *"
            state: [{run: "TTL item:7", reply: {between: [6001, 12000]}}]
          say:
            en: The permit must be in your hand **during** the query. Take it, store the page, and then give it back.
            zh: 查库**期间**许可必须在你手里。先领许可，再写缓存，最后归还。
      explain:
        en: >-
          Take, query, store with jitter, give back. One weakness is left: a server that crashes
          with a permit loses it for good. A production semaphore lends each one with a deadline,
          as the lesson on locks does.
        zh: 领许可、查库、带抖动地写缓存、还许可。还剩一个弱点：服务器拿着许可崩溃，这个许可就永远丢了。生产级的信号量会给每个许可设期限，就像分布式锁那一课的做法。

recap:
  - en: "**Avalanche**: many keys vanish together, and the database gets the cache's traffic."
    zh: "**缓存雪崩**：大量键同时消失，本该由缓存承担的流量全部落到数据库。"
  - en: Jitter on TTLs prevents mass expiry, if it is wide enough. It does nothing for eviction or a restart.
    zh: TTL 加上足够大的随机值，可以避免同时过期，但对淘汰和重启无效。
  - en: A semaphore caps the queries whatever the cause. Requests with no permit degrade at once.
    zh: 信号量不论起因都能限制查询数；拿不到许可的请求立即降级。
  - en: "Penetration: no such data. Breakdown: one hot key. Avalanche: many keys."
    zh: 穿透是数据不存在，击穿是一个热点键，雪崩是一大批键。
