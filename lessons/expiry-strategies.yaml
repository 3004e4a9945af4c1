format: 1
id: expiry-strategies
title: {en: "Who deletes an expired key?", zh: 过期的键是谁删的}
summary: {en: "Timers, lazy and periodic deletion: memory against CPU", zh: 定时、惰性和定期删除：内存与 CPU 的取舍}

steps:
  - say:
      en: >-
        Three login codes expired five seconds ago, and yet `DBSIZE` still counts them, and they still
        take memory. A deadline is only a number stored with the key: a cleaner has to come and look at
        it. Redis has two cleaners. To meet them one at a time, we have switched one off.
      zh: >-
        三个验证码五秒前就过期了，可 `DBSIZE` 还把它们算在内，内存也还占着。
        过期时间只是和键存在一起的一个数字，总得有人来看它一眼。Redis 有两种清理机制，为了逐个观察，
        我们先关掉了其中一种。
    setup:
      - DEBUG SET-ACTIVE-EXPIRE 0
      - SET code:ann 4821 EX 5
      - SET code:bo 7730 EX 5
      - SET code:cy 1956 EX 5
      - ":time +10s"
    pane: ttl
    show:
      - {run: DBSIZE, reply: 3}

  - say:
      en: Ann's code is past its deadline, but still in memory. What does `GET code:ann` answer?
      zh: Ann 的验证码已经过期，但还在内存里。`GET code:ann` 会返回什么？
    pane: ttl
    choices:
      - text: {en: '"4821", since nothing has deleted it yet', zh: '"4821"，因为还没有人删除它'}
        say:
          en: Then an old code would open the account. Redis checks the deadline at every lookup.
          zh: 那样的话，过期的验证码也能登录了。Redis 每次查找键都会检查过期时间。
      - text: {en: "(nil), and the key stays", zh: (nil)，键还留着}
        say:
          en: Redis has the dead key in its hand at that moment. Why put it back?
          zh: 这个过期的键此刻就在 Redis 手里，何必再放回去？
      - text: {en: "(nil), and the key is deleted", zh: (nil)，键被删除}
        right: true
        say:
          en: >-
            This is **lazy** expiry: a lookup checks the deadline first, and deletes what is overdue.
            So an expired value is **never** returned, however late the cleaning is. Lateness costs
            memory, not correctness.
          zh: 这就是**惰性删除**：查找键时先看过期时间，过期了就顺手删掉。所以不管清理得多晚，都**绝不会**读到过期的值。删得晚只浪费内存，不影响正确性。
    show:
      - {run: GET code:ann, reply: nil}
      - {run: DBSIZE, reply: 2}

  - say:
      en: Get rid of `code:bo` and `code:cy` too, with commands that only read.
      zh: 只用读命令，把 `code:bo` 和 `code:cy` 也清理掉。
    pane: ttl
    exercise:
      goal:
        state:
          - {run: DBSIZE, reply: 0}
          - {run: INFO stats, reply: {contains: "expired_keys:3"}}
          - {run: INFO commandstats, reply: {not: {one_of: [{contains: cmdstat_del}, {contains: cmdstat_unlink}]}}}
      solution: EXISTS code:bo code:cy
      hints:
        - en: Any command that looks a key up by its name will do.
          zh: 任何按名字查找键的命令都可以。
        - en: Try `EXISTS code:bo code:cy`, or a GET for each.
          zh: 试试 `EXISTS code:bo code:cy`，或者各 GET 一次。
      mistakes:
        - attempt: KEYS *
          when: {typed: "keys *"}
          say:
            en: KEYS hides expired keys from its answer, but leaves them in memory. Ask for them by name.
            zh: KEYS 只是不显示过期的键，并不删除它们。要按名字访问。
        - attempt: DEL code:bo code:cy
          when: {typed: ["flush*", "del *", "unlink *"]}
          say:
            en: That is no read. `:undo`, then just ask for the keys.
            zh: 这可不是读命令。先 `:undo`，然后访问一下这两个键就行。
      explain:
        en: >-
          Lazy expiry costs one comparison for each lookup. Its weakness is the key that nobody asks
          for again, such as the code of a customer who gave up. That one would stay for ever.
        zh: 惰性删除的开销只是每次查找多比较一下。它的弱点是再也没人访问的键，比如放弃登录的用户留下的验证码，它们会永远留在内存里。

  - say:
      en: >-
        Here are 30 such codes among 40 live sessions. Switch the second cleaner on with
        `DEBUG SET-ACTIVE-EXPIRE 1`, then let a tenth of a second pass with `:time +100ms`.
      zh: >-
        这里有 30 个这样的验证码，混在 40 个有效的会话里。用 `DEBUG SET-ACTIVE-EXPIRE 1` 打开第二种机制，
        再用 `:time +100ms` 让时间走 0.1 秒。
    setup:
      - ":reset"
      - DEBUG SET-ACTIVE-EXPIRE 0
      - EVAL "for i = 1, 40 do redis.call('SET', 'session:' .. i, 'x', 'EX', 3600) end" 0
      - EVAL "for i = 1, 30 do redis.call('SET', 'code:' .. i, 'x', 'EX', 5) end" 0
      - ":time +10s"
    pane: ttl
    exercise:
      goal:
        state:
          - {run: INFO stats, reply: {not: {contains: "expired_keys_active:0"}}}
      solution: [DEBUG SET-ACTIVE-EXPIRE 1, ":time +100ms"]
      hints:
        - en: The clock is paused, so nothing happens by itself until you move it.
          zh: 时钟是暂停的，不拨动它就什么也不会发生。
        - en: Type `DEBUG SET-ACTIVE-EXPIRE 1`, and then `:time +100ms`.
          zh: 先输入 `DEBUG SET-ACTIVE-EXPIRE 1`，再输入 `:time +100ms`。
      mistakes:
        - attempt: DEBUG SET-ACTIVE-EXPIRE 0
          say:
            en: 0 switches it off, as it already is. Use 1.
            zh: 0 是关闭，它本来就关着。要用 1。
      explain:
        en: >-
          This is **periodic** expiry. Ten times a second, it checks about 20 deadlines, going on from
          where it last stopped. Each row of dots is one round. While more than 10% of a round had
          expired, it goes **again** at once.
        zh: >-
          这就是**定期删除**：每秒十次，每次从上回停下的地方接着检查约 20 个过期时间。每行圆点是一轮，只要一轮里过期的超过
          10%，就立刻**再查**一轮。

  - say:
      en: Now 90 codes expire among 3000 live sessions. How many are still in memory 2 seconds later?
      zh: 现在有 90 个验证码过期，混在 3000 个有效会话里。2 秒之后，还有多少个留在内存里？
    setup: &crowd
      - ":reset"
      - EVAL "for i = 1, 3000 do redis.call('SET', 'session:' .. i, 'x', 'EX', 3600) end" 0
      - EVAL "for i = 1, 90 do redis.call('SET', 'code:' .. i, 'x', 'PX', 1) end" 0
      - ":time +2ms"
    pane: ttl
    choices:
      - text: {en: "None: the cycle has run 20 times", zh: 一个不剩：定期删除已经跑了 20 次}
        say:
          en: Twenty rounds of 20 make 400 deadlines, out of 3090.
          zh: 20 轮，每轮 20 个，一共才检查 400 个，而总共有 3090 个。
      - text: {en: Most of them, zh: 大部分都还在}
        right: true
        say:
          en: >-
            Only 3% of the keys are dead, so a round seldom finds enough to go again. The cycle works
            hard when there is much to gain, and puts up with a little waste to save the CPU.
          zh: 过期的键只占 3%，一轮很少能查到足以再来一轮的数量。定期删除只在收获大时才卖力，平时宁可浪费一点内存来节省 CPU。
    show:
      - ":time +2s"
      - {run: DBSIZE, reply: {between: [3050, 3090]}}

  - say:
      en: >-
        You have CPU to spare, and want them all gone within 2 more seconds. The setting `hz` says how
        many times a second the cycle runs. Raise it far enough.
      zh: 你的 CPU 有富余，希望再过 2 秒就把它们清理干净。配置项 `hz` 决定定期删除每秒运行几次，把它调到够用。
    pane: ttl
    exercise:
      goal:
        typed: "config set *"
        state:
          - ":time +2s"
          - {run: DBSIZE, reply: 3000}
      solution: CONFIG SET hz 100
      hints:
        - en: About 3000 deadlines, 20 for each run, in 2 seconds. How many runs a second is that?
          zh: 约 3000 个过期时间，每次查 20 个，要在 2 秒内查完。每秒得运行几次？
        - en: About 75. Try `CONFIG SET hz 100`.
          zh: 大约 75 次。试试 `CONFIG SET hz 100`。
      mistakes:
        - attempt: CONFIG SET hz 20
          when: {typed: "config set hz *"}
          say:
            en: Not enough. Each run checks about 20 deadlines, and there are over 3000 to get through.
            zh: 还不够。每次只查约 20 个，而要查的有 3000 多个。
      explain:
        en: >-
          Type `:time +2s` and `DBSIZE` to see. The price is paid all day, on the thread that serves
          your commands, whether or not anything has expired. Most servers stay at 10.
        zh: 输入 `:time +2s` 和 `DBSIZE` 看看效果。代价是不管有没有键过期，处理命令的那个线程整天都要多干活。多数服务器保持默认的 10。

  - say:
      en: Why not set a **timer** for each key, and delete it on the dot?
      zh: 为什么不给每个键设一个**定时器**，到点就删？
    choices:
      - text: {en: "Redis does: that is its third way", zh: Redis 就是这么做的，这是它的第三种方式}
        say:
          en: It is often listed as one, but then no code would have outstayed its deadline just now.
          zh: 常有人这么说，可真是这样的话，刚才就不会有验证码过期了还留着。
      - text: {en: It would waste more memory on dead keys, zh: 过期的键会浪费更多内存}
        say:
          en: On the contrary, no dead key would stay at all. The cost is elsewhere.
          zh: 正相反，过期的键一个都不会留。代价在别处。
      - text: {en: Keeping the timers in order is more work, zh: 维持定时器的顺序开销更大}
        right: true
        say:
          en: >-
            One workload, four ways. Timers waste nothing, and work hardest. Lazy alone is cheap, and
            leaks. Periodic alone would serve expired values. Redis takes the last two together.
          zh: 同一份负载，四种做法。定时删除不浪费内存，但开销最大；只用惰性删除很省事，内存却只涨不降；只用定期删除会读到过期的值。Redis 把后两种合起来用。
    show:
      - run: ":compare expiry"
        prints: [per-key timers, expired values]

  - say:
      en: >-
        The 90 dead `code:` keys are back among the 3000 sessions, and you need their memory **now**.
        You do not know their names. Free them all without moving the clock, and keep every session.
      zh: 90 个过期的 `code:` 键又混进了 3000 个会话里，而你**现在**就要这些内存。你不知道它们的名字。不拨动时钟，把它们全部清理掉，会话一个都不能少。
    setup: *crowd
    pane: ttl
    challenge:
      goal:
        state:
          - {run: DBSIZE, reply: 3000}
          - {run: TTL session:1, reply: 3600}
      solution: SCAN 0 MATCH code:* COUNT 5000
      hints:
        - en: Lazy expiry needs a command that visits each key. Which one walks the whole keyspace?
          zh: 惰性删除需要有命令逐个访问这些键。哪个命令能遍历整个键空间？
        - en: SCAN deletes the expired keys that it meets. A large COUNT covers them all in one call.
          zh: SCAN 会删除它遇到的过期键。COUNT 给得够大，一次就能走完。
      mistakes:
        - attempt: KEYS code:*
          when: {typed: "keys *"}
          say:
            en: >-
              KEYS hides them, but `DBSIZE` shows that they are still there. Try the one that walks in
              batches.
            zh: KEYS 只是不显示它们，`DBSIZE` 说明它们还在。试试那条分批遍历的命令。
        - attempt: SCAN 0
          when: {typed: "scan *"}
          say:
            en: The right command, but that covered only part of the keys. Raise its COUNT.
            zh: 命令对了，但只走过了一部分键。把 COUNT 调大。
        - attempt: ":time +1m"
          when: {typed: ":time *"}
          say:
            en: That lets the cycle do it, in its own time. `:undo`, and find a command that does it now.
            zh: 这是让定期删除慢慢来。先 `:undo`，找一条立刻见效的命令。
      explain:
        en: >-
          SCAN looked each key up, and lazy expiry did the rest. On a real server, keep COUNT modest
          and follow the cursor, so that other clients get their turn.
        zh: SCAN 逐个查找了这些键，剩下的交给惰性删除。在真实的服务器上，COUNT 别给太大，顺着游标分批走，好让其他客户端也能执行。

recap:
  - en: Lazy expiry checks at every lookup, so an expired value is never returned.
    zh: 惰性删除在每次查找时检查，所以绝不会读到过期的值。
  - en: Periodic expiry checks 20 deadlines, `hz` times a second, and repeats while over 10% are dead.
    zh: 定期删除每秒运行 `hz` 次，每轮查 20 个，过期的超过 10% 就再查一轮。
  - en: There are no timers. Expired keys can linger, in memory and in `DBSIZE`.
    zh: Redis 没有定时删除。过期的键可能还占着内存，也还算在 `DBSIZE` 里。
