format: 1
id: penetration
title: {en: Users who do not exist, zh: 缓存穿透：查无此人}
summary: {en: "Cache penetration: validation, cached nulls, a Bloom filter", zh: 参数校验、缓存空值、布隆过滤器}
setup: ["SET user:1001 ann EX 3600", "SET user:1002 bob EX 3600"]

steps:
  - say:
      en: >-
        Your site caches profiles, and its database has an easy life. Tonight the database is on
        fire, yet no key has expired and Redis is well. The access log is full of one request: the
        profile of user **-1**. This lesson is a duel with whoever sends it.
      zh: >-
        你的网站缓存了用户资料，数据库一向很清闲。今晚它却被打满了，可是没有键过期，Redis 也一切正常。访问日志里全是同一个请求：查询
        ID 为 **-1** 的用户。这一课，就是你和发请求的人过招。
    pane: keys
    show:
      - {run: "GET user:1001", reply: ann}
      - {run: "GET user:-1", reply: nil}

  - say:
      en: On a miss, the app asks the database and caches the row that it finds. Of 1,000 requests for user -1, how many go to the database?
      zh: 未命中时，应用会查库，并把查到的那一行写入缓存。1000 个查询用户 -1 的请求，有多少会打到数据库？
    choices:
      - text: {en: Only the first, zh: 只有第一个}
        say:
          en: That is so for a real user. Here the first request finds no row. What would it cache?
          zh: 真实用户确实如此。可这里第一个请求什么也没查到，它能缓存什么呢？
      - text: {en: All of them, zh: 全部}
        right: true
        say:
          en: >-
            There is never a row to cache. The database is sent twice what it can answer, and 437
            requests time out. This is **penetration**. It is often miscalled breakdown, which is
            about a key that does exist.
          zh: 永远没有可缓存的结果。数据库收到的查询是它处理能力的两倍，437 个请求超时。这叫**缓存穿透**。它常被误称为缓存击穿，但击穿说的是确实存在的键。
      - text: {en: "None: Redis has answered nil", zh: 一个也没有，Redis 已经回答了 nil}
        say:
          en: Nil means "not in the cache". The app cannot tell that from "not cached yet".
          zh: nil 只表示“缓存里没有”，应用分不清是不存在，还是尚未缓存。
    show:
      - run: ":sim penetration plain"
        prints: ["437 of 2000 time out"]

  - say:
      en: >-
        Your move. Ids start at 1, so one `if` in the app can refuse the rest before Redis or the
        database hears of them. That version is called `validate`. Add its name to
        `:sim penetration`, to see it beside the broken one.
      zh: 该你出招了。ID 从 1 开始，所以应用里加一个 `if`，就能在访问 Redis 和数据库之前拒掉非法 ID。这个版本叫 `validate`。把它加在 `:sim penetration` 后面，和出故障的版本对比。
    setup: [":sim penetration plain"]
    exercise:
      goal:
        typed: "*sim penetration *"
        state:
          - {run: ":sim end", prints: ["✓ validate"]}
      solution: ":sim penetration validate"
      hints:
        - en: The scenario comes first, and then the version. Tab completes both.
          zh: 先写场景，再写版本。两者都能用 Tab 补全。
        - en: Type `:sim penetration validate`.
          zh: 输入 `:sim penetration validate`。
      mistakes:
        - attempt: ":sim penetration"
          say:
            en: That shows a stronger weapon, which comes later. Name the version `validate`.
            zh: 这是后面才讲的更强的招数。请写上版本名 `validate`。
      explain:
        en: The load on the right never rises. Validation costs next to nothing, so always do it.
        zh: 右边的负载纹丝不动。参数校验几乎没有成本，任何时候都该做。

  - say:
      en: >-
        Their move. They now ask for ten ids that look perfectly good, such as 9999. No rule can
        refuse those, and the same 437 requests time out. Only the database knows that there is no
        user 9999, and you keep throwing its answer away.
      zh: 对方变招了，改查十个看起来完全合法的 ID，比如 9999。任何规则都拒不掉它们，照样有 437 个请求超时。只有数据库知道没有 9999 这个用户，而你每次都把它的回答扔掉了。
    show:
      - run: ":sim penetration validate ids=few"
        prints: ["validate: 437 of 2000 time out"]

  - say:
      en: >-
        "No such user" is an answer too, so cache it. Store a marker, such as the word `null`, under
        `user:9999`. Let it live for a minute or so, and five at the most.
      zh: “查无此人”也是一个结果，那就把它缓存起来。在 `user:9999` 里存一个标记，比如 `null` 这个词。让它活一分钟左右，最多五分钟。
    pane: ttl
    exercise:
      goal:
        state:
          - {run: "GET user:9999", reply: {not: (nil)}}
          - {run: "TTL user:9999", reply: {between: [1, 300]}}
      solution: "SET user:9999 null EX 60"
      hints:
        - en: To Redis the marker is an ordinary string. It is the app that gives it a meaning.
          zh: 对 Redis 来说，标记只是普通的字符串，含义由应用来赋予。
        - en: Type `SET user:9999 null EX 60`.
          zh: 输入 `SET user:9999 null EX 60`。
      mistakes:
        - attempt: "SET user:9999 null"
          when: {state: [{run: "TTL user:9999", reply: -1}]}
          say:
            en: With no TTL, every id that they invent would take your memory for good.
            zh: 不设 TTL，对方编出的每个 ID 都会永远占着你的内存。
        - attempt: "SET user:9999 null EX 3600"
          when: {state: [{run: "TTL user:9999", reply: {between: [301, 999999999]}}]}
          say:
            en: Too long. Id 9999 may soon belong to a real person.
            zh: 太久了。9999 这个 ID 可能很快就会分给真实用户。
      explain:
        en: Now GET has three answers. A profile is a hit, nil is a miss, and the marker says not to bother the database.
        zh: 现在 GET 有三种结果：用户资料表示命中，nil 表示未命中，标记则表示不必再去查库。

  - say:
      en: >-
        It works: ten markers absorb the attack. Then dee signs up, is given id 9999, opens her
        profile, and reads "no such user". Put that right, as the sign-up code should have done.
      zh: 奏效了：十个标记就挡住了攻击。这时 dee 注册成功，分到的 ID 正是 9999。她打开个人主页，看到的却是“查无此人”。请补上注册流程漏掉的那一步。
    setup: ["SET user:9999 null EX 60"]
    show:
      - {run: "GET user:9999", reply: "null"}
      - run: ":sim penetration validate nulls ids=few"
        prints: ["nulls: no timeout; null keys: 10"]
    exercise:
      goal:
        state:
          - {run: "GET user:9999", reply: {one_of: [nil, dee]}}
      solution: "DEL user:9999"
      hints:
        - en: The marker is a cached answer that is no longer true.
          zh: 这个标记是一条已经不成立的缓存。
        - en: Type `DEL user:9999`. Her next visit then misses, and finds her in the database.
          zh: 输入 `DEL user:9999`。她下次访问就会未命中，然后在库里查到自己。
      mistakes:
        - attempt: "SET user:9999 dee NX"
          when: {typed: ["set *nx*", "setnx *"]}
          say:
            en: NX writes only where there is no key, and the marker is a key.
            zh: NX 只在键不存在时才写入，而标记本身就是一个键。
      explain:
        en: Creating a row is a write like any other, and must clear the cache. The short TTL is for the day when that is forgotten.
        zh: 新增一行也是写操作，同样要清缓存。TTL 设得短，是为了万一漏删时能兜底。

  - say:
      en: Their move again. Now every request names a new, random id. What do your cached nulls do?
      zh: 对方又变招了：每个请求都换一个随机的新 ID。缓存空值这时会怎样？
    setup: [":sim penetration validate nulls ids=few"]
    choices:
      - text: {en: "Stop the attack, as before", zh: 照样挡住攻击}
        say:
          en: A marker helps the second request for an id. Will there be one?
          zh: 标记帮的是同一个 ID 的第二次请求。还会有第二次吗？
      - text: {en: "Nothing, good or bad", zh: 没有用，但也没坏处}
        say:
          en: Each "not found" is still written to Redis. Think of where those keys go.
          zh: 每个“查无此人”仍然会写进 Redis。想想这些键的去处。
      - text: {en: "Stop nothing, and fill Redis with markers", zh: 什么也挡不住，还往 Redis 里塞满标记}
        right: true
        say:
          en: >-
            The timeouts are back, with 580 useless keys on top. You cannot list all the ids that do
            not exist. But you can list those that do, if it can be done in little memory.
          zh: 超时又回来了，还多了 580 个没用的键。不存在的 ID 列举不完，存在的 ID 却可以，只要内存够省。
    show:
      - run: ":sim penetration nulls ids=random"
        prints: ["nulls: 437 time out; null keys: 580"]

  - say:
      en: >-
        A shortcut often found online: hash each id, and set that one bit in a bitmap. In Java,
        `"1001".hashCode()` is 1507424. Set that bit of `user_bloom_filter`, and look at the size in the
        corner of the pane.
      zh: 网上流传一种简便做法：对每个 ID 求哈希，把位图里对应的那一位置 1。Java 里 `"1001".hashCode()` 是 1507424。请把 `user_bloom_filter` 的这一位置 1，再看看面板角上的大小。
    view: user_bloom_filter
    exercise:
      goal:
        state:
          - {run: GETBIT user_bloom_filter 1507424, reply: 1}
          - {run: STRLEN user_bloom_filter, reply: 188429}
      solution: SETBIT user_bloom_filter 1507424 1
      hints:
        - en: SETBIT takes the key, the offset and the bit.
          zh: SETBIT 的参数依次是键、偏移量和位的值。
        - en: Type `SETBIT user_bloom_filter 1507424 1`.
          zh: 输入 `SETBIT user_bloom_filter 1507424 1`。
      mistakes:
        - attempt: SETBIT user_bloom_filter 1507424
          when: {reply: {contains: wrong number}}
          say:
            en: SETBIT wants three words after it. The last is the bit, 1.
            zh: SETBIT 后面要跟三个词，最后一个是位的值 1。
      explain:
        en: >-
          A string of 188,429 bytes, in a block of 192 KiB, for one user. A bitmap reaches as far as its
          highest bit, so a large hash code would cost up to 256 MiB. A real **Bloom filter** is sized for
          its items, and sets several bits for each.
        zh: >-
          只存了一个用户，字符串就有 188429 字节，实际分配了 192 KiB。位图的长度取决于最高的那一位，
          哈希值大的话最多要占 256 MiB。真正的**布隆过滤器**按元素数量确定大小，并为每个元素设置好几位。

  - say:
      en: >-
        We have made such a filter for 500 ids, with an error rate of 1%. It is empty, so it would turn
        everyone away. Add your three users to `users`: 1001, 1002 and 9999.
      zh: >-
        我们建好了一个能装 500 个 ID、误判率 1% 的过滤器。它现在是空的，会把所有人都拒之门外。
        请把三位用户 1001、1002 和 9999 加进 `users`。
    setup: [DEL user_bloom_filter users]
    view: users
    show:
      - {run: BF.RESERVE users 0.01 500, reply: OK}
    exercise:
      goal:
        state:
          - {run: BF.MEXISTS users 1001 1002 9999, reply: [1, 1, 1]}
      solution: BF.MADD users 1001 1002 9999
      hints:
        - en: BF.ADD adds one item, and BF.MADD several.
          zh: BF.ADD 添加一个元素，BF.MADD 可以一次加多个。
        - en: Type `BF.MADD users 1001 1002 9999`.
          zh: 输入 `BF.MADD users 1001 1002 9999`。
      mistakes:
        - attempt: BF.ADD users 1001 1002 9999
          when: {reply: {contains: wrong number}}
          say:
            en: BF.ADD takes just one item. For several there is BF.MADD.
            zh: BF.ADD 只接受一个元素，多个要用 BF.MADD。
        - attempt: "BF.MADD users user:1001 user:1002 user:9999"
          when: {typed: "bf.* user:*"}
          say:
            en: The app will ask about the bare id, and to a filter `user:1001` is another item altogether.
            zh: 应用查询时用的是纯 ID，而对过滤器来说，`user:1001` 完全是另一个元素。
      explain:
        en: From now on, every request starts with `BF.EXISTS users` and the id. On a 0, it ends there.
        zh: 从现在起，每个请求都先用 `BF.EXISTS users` 查一下 ID，返回 0 就到此为止。

  - say:
      en: For one of the random ids, `BF.EXISTS` answers 1. What should the app do?
      zh: 对某个随机 ID，`BF.EXISTS` 返回了 1。应用该怎么做？
    choices:
      - text: {en: Take it that the user exists, zh: 认定这个用户存在}
        say:
          en: Other ids may have set all of its bits between them. Only a 0 is certain.
          zh: 它的那几位可能恰好都被别的 ID 置过 1。只有 0 才是确定的。
      - text: {en: Go on to the cache and the database, zh: 继续查缓存和数据库}
        right: true
        say:
          en: >-
            1 means "perhaps". Of 1,000 random ids, 3 got through, and the database hardly noticed.
            The filter need not be perfect: it only has to keep the load below what the database can
            bear. You win the duel.
          zh: 1 的意思是“可能存在”。1000 个随机 ID 里漏过去 3 个，数据库几乎没有感觉。过滤器不必完美，只要把负载压到数据库扛得住就行。这场较量你赢了。
      - text: {en: Rebuild the filter, zh: 重建过滤器}
        say:
          en: Nothing is broken. A few false positives are the price of its small size.
          zh: 过滤器没有坏。少量误判正是它省内存的代价。
    show:
      - run: ":sim penetration nulls bloom ids=random"
        prints: ["bloom: no timeout; false positives: 3"]

  - say:
      en: >-
        Your site now has all three defences. A complaint comes in: eve has just signed up, her row
        is in the database with id 1003, and the site tells her "no such user". Clear everything that
        stands in her way, and keep the defences up.
      zh: 现在网站三道防线都齐了。这时来了一条投诉：eve 刚刚注册，数据库里已有她的记录，ID 是 1003，网站却说“查无此人”。请清除挡住她的所有障碍，同时保住防线。
    setup: ["SET user:1003 null EX 60"]
    pane: keys
    challenge:
      goal:
        state:
          - {run: BF.MEXISTS users 1001 1002 1003, reply: [1, 1, 1]}
          - {run: "GET user:1003", reply: {one_of: [nil, eve]}}
      solution: [BF.ADD users 1003, "DEL user:1003"]
      hints:
        - en: Follow her request. What does the filter say of 1003? And if it let her by, what would the cache say?
          zh: 顺着她的请求走一遍：过滤器对 1003 怎么回答？就算放行了，缓存又会怎么回答？
        - en: Add 1003 to `users`, and remove the marker under `user:1003`.
          zh: 把 1003 加进 `users`，再删掉 `user:1003` 里的标记。
      mistakes:
        - attempt: DEL users
          when: {state: [{run: EXISTS users, reply: 0}]}
          say:
            en: With no filter, BF.EXISTS answers 0 for everyone. Bring it back with `:undo`.
            zh: 过滤器没了，BF.EXISTS 对所有人都返回 0。用 `:undo` 把它找回来。
      explain:
        en: >-
          The marker and the filter can each say "no such user", so both must hear of each sign-up. A
          marker heals when its TTL ends. A filter that misses an id turns that user away for good.
        zh: >-
          空值标记和过滤器都会回答“查无此人”，所以每次注册都得通知它们。空值标记到期后会自愈，
          过滤器漏了一个 ID，却会永远把这位用户挡在门外。

recap:
  - en: "**Penetration**: requests for what does not exist miss every time, and all reach the database."
    zh: "**缓存穿透**：查询不存在的数据，每次都未命中，全部打到数据库。"
  - en: Validation stops impossible ids. A cached null with a short TTL stops repeated ones.
    zh: 参数校验挡住非法 ID；带短 TTL 的空值缓存挡住重复的 ID。
  - en: A Bloom filter stops nearly all the rest. Its 0 is certain, and its 1 means perhaps.
    zh: 布隆过滤器挡住其余的绝大部分。它说 0 就一定没有，说 1 只是可能有。
  - en: A new row must be added to the filter, and its cached null deleted.
    zh: 新增数据时，要把它加进过滤器，并删掉对应的空值缓存。
