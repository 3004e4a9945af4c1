format: 1
id: big-keys
title: {en: Big keys, zh: 大 key}
summary:
  en: What one large value costs everyone, and how to split it
  zh: 一个大 key 如何拖慢所有人，以及怎样拆分它
setup:
  - ":fill hash users 20000"
  - SET site:name shop
  - HSET cart:1001 10088 1
  - CONFIG SET slowlog-log-slower-than 500
  - SLOWLOG RESET

steps:
  - say:
      en: >-
        Now and then, every request to your Redis stalls at once, even a GET of four bytes. The server
        has just three keys, and memory to spare. But one of them is a hash into which someone put
        **every user**. Ask how many fields `users` has, without fetching them.
      zh: >-
        你的 Redis 时不时会整体卡一下，连读四个字节的 GET 也不例外。服务器上只有三个键，内存也很充裕，
        但其中一个是哈希，有人把**所有用户**都塞了进去。请查出 `users` 有多少个字段，
        但不要把它们读出来。
    pane: keys
    exercise:
      goal:
        key: users
        reply: 20000
      solution: HLEN users
      hints:
        - en: Every type has a command for its length, and all of them are O(1).
          zh: 每种类型都有查长度的命令，而且都是 O(1)。
        - en: Type `HLEN users`.
          zh: 输入 `HLEN users`。
      mistakes:
        - attempt: HGETALL users
          when:
            typed: [hgetall *, hkeys *, hvals *]
          say:
            en: You have just caused one of those stalls. Ask only for the length.
            zh: 你刚刚亲手制造了一次卡顿。只查长度就好。
        - attempt: MEMORY USAGE users
          when:
            typed: memory usage *
          say:
            en: "Useful too: that is its size in bytes. Now the number of fields."
            zh: 这个也有用，是它占的字节数。现在再查查字段个数。
      explain:
        en: >-
          20,000 fields, in over a megabyte: small enough for a lab, so imagine five million. On a
          real server, `redis-cli --bigkeys` finds such keys in the same way, with SCAN and a length
          for each.
        zh: >-
          两万个字段，一兆多字节。这是实验室的规模，你可以把它想象成五百万个。
          在真实的服务器上，`redis-cli --bigkeys` 找大 key 用的也是这个办法：SCAN 一遍，逐个查长度。

  - say:
      en: Three programs use this hash. Which one causes the stalls?
      zh: 有三个程序在用这个哈希。造成卡顿的是哪一个？
    pane: keys
    choices:
      - text: {en: "The login page: HGET, 1000 times a second", zh: 登录页：每秒 1000 次 HGET}
        say:
          en: HGET goes to one bucket, however large the hash is. Each is over in a moment.
          zh: 不管哈希多大，HGET 都只查一个桶，每次都是一瞬间的事。
      - text: {en: "A report: HGETALL, once a minute", zh: 报表：每分钟一次 HGETALL}
        right: true
        say:
          en: >-
            Size hurts when one command touches **all** of a value. Redis runs one command at a time,
            so everyone waits while it builds that reply. The reply then fills an output buffer, and
            the network.
          zh: >-
            只有一条命令要处理**整个**值时，大 key 才会出问题。Redis 一次只执行一条命令，
            它拼装这个回复时，所有人都得等着；随后这个回复还会占满输出缓冲区和网络带宽。
      - text: {en: "The sign-up page: HSET, which grows the table", zh: 注册页：HSET，它会让哈希表扩容}
        say:
          en: The table does double, but Redis moves it a bucket at a time, so that nobody waits.
          zh: 哈希表的确会扩容，但 Redis 是一个桶一个桶渐进搬迁的，不会让人久等。

  - say:
      en: >-
        Get proof. The report has just run, and so has a login. Redis notes each command that runs too
        long in its **slow log**; we set the bar at 500 microseconds. Read the log with `SLOWLOG GET`.
      zh: >-
        要拿出证据。报表刚刚跑过，登录页也是。Redis 会把执行太久的命令记进**慢查询日志**，
        我们把阈值设成了 500 微秒。请用 `SLOWLOG GET` 查看。
    setup: [SLOWLOG RESET, HGETALL users, HGET users f7]
    pane: keys
    exercise:
      goal:
        typed: slowlog get*
        reply: {contains: HGETALL}
      solution: SLOWLOG GET
      hints:
        - en: "It takes no key: the log is the whole server's."
          zh: 它不需要键名，慢查询日志属于整个服务器。
        - en: Type `SLOWLOG GET`.
          zh: 输入 `SLOWLOG GET`。
      mistakes:
        - attempt: SLOWLOG GET users
          when:
            typed: slowlog *
            reply: {contains: ERR}
          say:
            en: Just the two words. A number after them would limit how many entries you get.
            zh: 只要这两个词。后面如果跟数字，表示最多取几条。
      explain:
        en: >-
          Only HGETALL is there. The third number is its time in microseconds. The lab works that out
          from the elements visited, so a real server's figure will differ; but there too it grows
          with the size of the key.
        zh: >-
          日志里只有 HGETALL，第三个数字是它的耗时，单位是微秒。实验室是按访问的元素个数推算耗时的，
          真实服务器上的数字会不同，但同样随着键的大小增长。

  - say:
      en: >-
        The report does need every user, but not in one gulp. `HSCAN` walks a hash as SCAN walks the
        keys. Fetch a first small batch of `users`.
      zh: >-
        报表确实需要所有用户，但不必一口吞下。`HSCAN` 遍历哈希的方式，和 SCAN 遍历键一样。
        请从 `users` 里取出第一小批。
    setup: [SLOWLOG RESET]
    view: users
    exercise:
      goal:
        typed: hscan users 0*
        reply: [{not: "0"}, {not: nil}]
        state:
          - {run: SLOWLOG LEN, reply: 0}
      solution: HSCAN users 0 COUNT 3
      hints:
        - en: It takes the key and a cursor. Every walk starts at 0.
          zh: 参数是键和游标，遍历总是从 0 开始。
        - en: Type `HSCAN users 0 COUNT 3`.
          zh: 输入 `HSCAN users 0 COUNT 3`。
      mistakes:
        - attempt: HSCAN users
          when:
            reply: {contains: wrong number}
          say:
            en: It needs a cursor too. Start with 0.
            zh: 还需要游标，从 0 开始。
        - attempt: HSCAN users 0 COUNT 50000
          when:
            typed: hscan users 0*
            state:
              - {run: SLOWLOG LEN, reply: {not: 0}}
          say:
            en: So large a batch is HGETALL by another name. `:retry`, and keep COUNT small.
            zh: 一批取这么多，和 HGETALL 没有区别。输入 `:retry`，COUNT 要小一点。
      explain:
        en: >-
          The whole walk is no less work. But it comes in thousands of short turns, and the logins
          slip in between them. Sets have SSCAN, and sorted sets ZSCAN.
        zh: >-
          整个遍历的工作量并没有减少，但它被切成了几千小段，登录请求可以从中间插进来。集合有 SSCAN，
          有序集合有 ZSCAN。

  - say:
      en: >-
        Someone left a copy, `users:old`. Deleting it sends back only a 1. Will `DEL users:old` get
        into the slow log?
      zh: 有人留下了一份副本 `users:old`。删除它只会返回一个 1。`DEL users:old` 会进慢查询日志吗？
    setup: [COPY users users:old REPLACE, SLOWLOG RESET]
    pane: keys
    choices:
      - text: {en: "Yes: it frees every field first", zh: 会：它得先释放每一个字段}
        right: true
        say:
          en: >-
            Each field is an allocation of its own, and DEL frees them all before it answers. By
            default the same happens when a big key **expires** or is evicted, so a stall can come
            with no command to blame.
          zh: >-
            每个字段都是单独分配的内存，DEL 要全部释放完才返回。默认配置下，
            大 key **过期**或被淘汰时也是如此，所以有时卡顿了，却找不到肇事的命令。
      - text: {en: "No: it removes just one key", zh: 不会：它只删一个键}
        say:
          en: One name, yes. But what has to happen to the memory behind it?
          zh: 键名是只有一个，可它背后的内存要怎么处理？
    show:
      - run: DEL users:old
        reply: 1
      - run: SLOWLOG GET 1
        prints: '"DEL"'

  - say:
      en: There is another copy, `users:bak`. Remove it without making anyone wait.
      zh: 还有一份副本 `users:bak`。请删掉它，但别让任何人等待。
    setup: [COPY users users:bak REPLACE, SLOWLOG RESET]
    pane: keys
    exercise:
      goal:
        typed: unlink *
        state:
          - {run: EXISTS users:bak, reply: 0}
          - {run: EXISTS users, reply: 1}
      solution: UNLINK users:bak
      hints:
        - en: One command takes the name away now, and leaves the freeing to another thread.
          zh: 有一条命令会立即摘掉键名，把释放内存的事留给另一个线程。
        - en: Type `UNLINK users:bak`.
          zh: 输入 `UNLINK users:bak`。
      mistakes:
        - attempt: DEL users:bak
          when:
            typed: [del *, expire *, pexpire *]
          say:
            en: That frees it on the main thread, with everyone waiting. Type `:retry`.
            zh: 这样会在主线程里释放内存，所有人都得等。输入 `:retry` 重来。
        - attempt: UNLINK users
          when:
            state:
              - {run: EXISTS users, reply: 0}
          say:
            en: That was the live one. Type `:retry`.
            zh: 删掉的是正在用的那个。输入 `:retry` 重来。
      explain:
        en: >-
          Gone, and `SLOWLOG LEN` is still 0. To have expiry and eviction free in the background too,
          turn on `lazyfree-lazy-expire` and `lazyfree-lazy-eviction`.
        zh: >-
          删掉了，而 `SLOWLOG LEN` 仍然是 0。想让过期和淘汰也在后台释放内存，
          可以打开 `lazyfree-lazy-expire` 和 `lazyfree-lazy-eviction`。

  - say:
      en: >-
        Those were painkillers. The cure is to **split** the key. We will deal the users into 100
        hashes of 200 fields each. `users` takes 1.2 MB. What will the hundred take together?
      zh: >-
        这些都只是止痛药，根治的办法是**拆分**。我们要把用户分到 100 个哈希里，
        每个 200 个字段。`users` 现在占 1.2 MB，拆开后这一百个加起来会占多少？
    setup:
      - EVAL "for id = 1, 20000 do redis.call('HSET', 'users:' .. id % 100, 'f' .. id, 'v' .. id) end" 0
      - HLEN users
    choices:
      - text: {en: "A little more, for the extra keys", zh: 略多一些，因为键变多了}
        say:
          en: There are 99 more headers to pay for. But how is a hash of 200 fields stored?
          zh: 是多了 99 个对象头。但 200 个字段的哈希是怎么存的？
      - text: {en: "The same: it is the same data", zh: 一样多：数据没有变}
        say:
          en: Most of that 1.2 MB is not data, but pointers and allocations.
          zh: 这 1.2 MB 里大部分不是数据，而是指针和内存分配的开销。
      - text: {en: About a quarter as much, zh: 大约只有四分之一}
        right: true
        say:
          en: >-
            About 3 KB each, and 0.3 MB in all: with up to 512 short fields, each piece is a compact
            **listpack**. In a cluster the pieces can also spread over the nodes, which one key never
            can.
          zh: >-
            每个约 3 KB，总共 0.3 MB：不超过 512 个短字段时，每一片都是紧凑的 **listpack**。在集群里，
            这些分片还能分散到各个节点上，而单个键永远做不到。
    show:
      - run: MEMORY USAGE users
        reply: {between: [1000000, 1400000]}
      - run: MEMORY USAGE users:7
        reply: {between: [2800, 3200]}
      - run: ":view users:7"
        prints: listpack

  - say:
      en: >-
        Each user lives in the hash `users:N`, where N is the ID **modulo 100**. The field is still `f`
        and then the whole ID. User 12345 is logging in: read that user's value from the right piece.
      zh: >-
        每个用户存在哈希 `users:N` 里，N 是 ID **对 100 取模**的结果，
        字段名仍然是 `f` 加完整的 ID。12345 号用户正在登录，请从正确的分片里读出这位用户的值。
    setup: [UNLINK users, HLEN users:7]
    exercise:
      goal:
        key: "users:45"
        reply: {one_of: [v12345, [v12345]]}
      solution: HGET users:45 f12345
      hints:
        - en: Modulo 100 leaves the last two digits.
          zh: 对 100 取模，就是取最后两位数。
        - en: Type `HGET users:45 f12345`.
          zh: 输入 `HGET users:45 f12345`。
      mistakes:
        - attempt: HGET users f12345
          when:
            typed: hget users f*
          say:
            en: The big hash has been unlinked. Work out which piece has this user.
            zh: 那个大哈希已经删掉了。算一算他在哪个分片里。
        - attempt: HGET users:123 f12345
          when:
            typed: hget *
            reply: nil
          say:
            en: Not there. The piece is the remainder of 12345 / 100, and the field is `f12345`.
            zh: 不在这里。分片号是 12345 除以 100 的余数，字段名是 `f12345`。
      explain:
        en: >-
          Still one command, as the program works out the key by itself. Choose the number of pieces with
          room to grow: changing it later moves most users.
        zh: >-
          仍然只要一条命令，因为键名是程序自己算出来的。分片数要为增长留足余量：以后再改，
          大部分用户都得搬家。

  - say:
      en: >-
        One more is growing: `log`, a list that gets a line on its right end for each login. Nobody
        ever reads more than the **newest 100** lines. Make it a small key, and keep what they read.
      zh: >-
        还有一个键正在长大：列表 `log`，每次登录都会在它的右端追加一行。
        从来没有人看**最新 100 行**以外的内容。请把它变成一个小 key，同时保留大家要看的部分。
    setup: [DEL log, ":fill list log 5000"]
    view: log as structure
    challenge:
      goal:
        state:
          - {run: LLEN log, reply: 100}
          - {run: LINDEX log 0, reply: v4901}
          - {run: LINDEX log -1, reply: v5000}
      solution: LTRIM log -100 -1
      hints:
        - en: This one needs no splitting, only trimming. Negative indexes count from the right.
          zh: 这个不需要拆分，裁剪就行。负数下标从右端数起。
        - en: "LTRIM takes the range to keep: from -100 to -1."
          zh: LTRIM 的参数是要保留的范围：从 -100 到 -1。
      mistakes:
        - attempt: LTRIM log 0 99
          when:
            state:
              - {run: LINDEX log -1, reply: {not: v5000}}
          say:
            en: The newest lines were on the right, and they are gone. Type `:retry`.
            zh: 最新的内容在右端，现在已经没了。输入 `:retry` 重来。
        - attempt: LTRIM log -101 -1
          when:
            typed: ltrim *
          say:
            en: "Check the length in the pane: it should be exactly 100. `:retry` starts again."
            zh: 看看面板上的长度，应该正好是 100。输入 `:retry` 可以重来。
      explain:
        en: >-
          A chain of nodes has become one small listpack. Big keys are seldom designed; they are small
          keys that nothing limits. For each collection that you create, ask what will stop it
          growing.
        zh: >-
          一长串节点缩成了一个小小的 listpack。大 key 很少是设计出来的，
          多半是没人限制的小 key 慢慢长成的。每建一个集合类的键，都问一句：靠什么让它停止增长？

recap:
  - en: A command that touches all of a big key makes every client wait.
    zh: 处理整个大 key 的命令，会让所有客户端一起等待。
  - en: Find them with lengths, `MEMORY USAGE` and `SLOWLOG GET`.
    zh: 用长度命令、`MEMORY USAGE` 和 `SLOWLOG GET` 找出它们。
  - en: Read them with `HSCAN` and its kin, and remove them with `UNLINK`.
    zh: 读取用 `HSCAN` 这一类命令，删除用 `UNLINK`。
  - en: "Better, have none: split by ID, trim, or split by day and expire."
    zh: 最好别让它们出现：按 ID 拆分、定长裁剪，或者按天拆分并设置过期。
