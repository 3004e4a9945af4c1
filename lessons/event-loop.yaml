format: 1
id: event-loop
title: {en: "Who is holding the thread?", zh: 是谁占住了线程？}
summary: {en: "One thread, many sockets, and the command that stalls them all", zh: 单线程、多路复用，以及卡住所有人的慢命令}

steps:
  - say:
      en: >-
        Every night, all the shop's requests to Redis stall for a moment, even a plain GET. The
        machine has idle cores. One clue: Redis runs every client's commands on **one thread**, one
        after another. Someone is holding that thread, and there are three suspects.
      zh: 每天夜里，商城发给 Redis 的请求都会集体卡一下，连简单的 GET 也不例外，可机器上明明还有空闲的核。线索只有一条：Redis 用**一个线程**依次执行所有客户端的命令。有人占住了这个线程，嫌疑人有三个。
    view: orders
    show:
      - {run: INCR orders, reply: 1}
      - ":client B"
      - {run: INCR orders, reply: 2}
      - ":client A"

  - say:
      en: >-
        **Suspect one** is a worker that sits in `BLPOP jobs 0` for hours. Does it keep the thread
        while it waits? Find out: block on `jobs`, then become another client with `:client B`, and
        see whether Redis will let you push a job.
      zh: "**一号嫌疑人**是一个 worker，它一执行 `BLPOP jobs 0` 就是几个小时。等待期间它会占着线程吗？试一试：先阻塞在 `jobs` 上，再用 `:client B` 换一个客户端，看看还能不能放入一个任务。"
    pane: clients
    exercise:
      goal:
        typed: "?push jobs *"
        reply: {includes: [jobs]}
      solution: [BLPOP jobs 0, ":client B", RPUSH jobs mail]
      hints:
        - en: Three lines. The pane shows A waiting after the first.
          zh: 一共三行。输入第一行后，面板会显示 A 在等待。
        - en: "`BLPOP jobs 0`, then `:client B`, then `RPUSH jobs mail`."
          zh: 依次输入 `BLPOP jobs 0`、`:client B`、`RPUSH jobs mail`。
      mistakes:
        - attempt: RPUSH jobs mail
          when: {typed: "?push jobs *", state: [{run: EXISTS jobs, reply: 1}]}
          say:
            en: Nobody was waiting, so that proves nothing. `DEL jobs`, and block first.
            zh: 没有人在等，这证明不了什么。先 `DEL jobs`，再从阻塞开始。
      explain:
        en: >-
          Innocent. It is the client that blocks, not the thread: Redis notes that A wants `jobs`,
          and goes on to the next request.
        zh: 它是清白的。阻塞的是客户端，不是线程：Redis 只是记下 A 在等 `jobs`，就去处理下一个请求了。

  - say:
      en: "**Suspect two** is a client S on a bad network, whose requests come in halves. Imagine a simple server that reads a socket until the request is whole. Who waits?"
      zh: >-
        **二号嫌疑人**是网络很差的客户端 S，它的请求总是分两半到达。设想一个简单的服务器，
        守着一个连接直到读完整个请求。谁会被迫等待？
    choices:
      - text: {en: Only S, zh: 只有 S}
        say:
          en: While the one thread sits in that read, who is reading the other sockets?
          zh: 唯一的线程卡在这次读取上，其他连接由谁来读？
      - text: {en: Everyone, zh: 所有人}
        right: true
        say:
          en: >-
            All 20 other clients queue for up to 5 ms, while the thread does nothing at all. A and B
            are two of them. If Redis were built like that, S would be our culprit.
          zh: 其余 20 个客户端全在排队，最长 5 ms，而线程什么也没干。A 和 B 就是其中两个。如果 Redis 是这么写的，S 就是元凶。
    show:
      - run: ":sim event-loop blocking"
        prints: ["20 held up, for up to 5 ms"]

  - say:
      en: >-
        Redis works as in the lower run. It asks the kernel which sockets are ready, reads what has come,
        runs each whole command, and asks again. Half a request just waits in a buffer. That is **I/O
        multiplexing**. Run `:sim event-loop` again, with `sockets` at 200.
      zh: >-
        Redis 的做法是下面那种：问内核哪些连接已就绪，读出已到的数据，执行完整的命令，然后再问。
        半个请求就先留在缓冲区里。这叫 **I/O 多路复用**。请把 `sockets` 设为 200，
        再运行一次 `:sim event-loop`。
    show:
      - run: ":sim event-loop"
        prints: ["✓ epoll"]
    exercise:
      goal:
        typed: ["*sim event-loop *sockets=[2-4]??", "*sim event-loop *sockets=[2-4]?? *", "*sim event-loop *sockets=500"]
      solution: ":sim event-loop sockets=200"
      hints:
        - en: A setting goes after the scenario's name, as a name, an equals sign and a value.
          zh: 参数写在场景名后面，格式是名字、等号、值。
        - en: Type `:sim event-loop sockets=200`.
          zh: 输入 `:sim event-loop sockets=200`。
      mistakes:
        - attempt: ":sim event-loop sockets 200"
          when: {typed: "*sockets *"}
          say:
            en: Join the name and the number with an equals sign, and no spaces.
            zh: 名字和数字要用等号连起来，中间不留空格。
      explain:
        en: >-
          Still hardly a queue, so S is innocent too. A command on data in memory takes about a
          microsecond, and one thread needs no locks and no switching. It is fast as long as it
          never waits.
        zh: 依然几乎不用排队，所以 S 也是清白的。操作内存数据的命令只要一微秒左右，单线程又不需要加锁和切换。只要从不等待，它就很快。

  - say:
      en: On Linux, Redis puts that question to the kernel with `epoll`. What does epoll give back?
      zh: 在 Linux 上，Redis 通过 `epoll` 向内核提这个问题。epoll 返回的是什么？
    setup: [":sim event-loop"]
    choices:
      - text: {en: "The requests, which the kernel has read for it", zh: 内核替它读好的请求}
        say:
          en: A common belief, but epoll hands over no data. Redis calls read on each socket itself.
          zh: 很多人这么以为，但 epoll 不交付任何数据。每个连接都是 Redis 自己调用 read 去读的。
      - text: {en: A list of the sockets that are ready, zh: 已就绪的连接的列表}
        right: true
        say:
          en: >-
            Only that. Redis does the reading. Idle sockets cost epoll nothing on each call, whereas
            the older `select` goes through all of them every time. Newer versions can give the
            reading and writing to I/O threads, but commands still run on one.
          zh: 仅此而已，读数据的是 Redis 自己。每次调用时，空闲连接不给 epoll 增加开销，而更老的 `select` 每次都要遍历全部连接。较新的版本可以把读写交给 I/O 线程，但命令仍由一个线程执行。
      - text: {en: A new thread for each busy socket, zh: 为每个活跃连接新开的线程}
        say:
          en: That is what multiplexing avoids. One thread serves them all.
          zh: 多路复用要避免的正是这个。所有连接都由一个线程服务。

  - say:
      en: >-
        **Suspect three** is a nightly job that only wants ten keys. We have made 20,000 users, and
        asked Redis to log any command that takes over 500 microseconds. Do what the job does: list
        the keys that match `user:1999?`, with KEYS.
      zh: "**三号嫌疑人**是一个夜间任务，它只想要十个键。我们造了 20000 个用户，并让 Redis 记录所有耗时超过 500 微秒的命令。请照这个任务的做法，用 KEYS 列出匹配 `user:1999?` 的键。"
    setup: [":reset", ":fill string user 20000"]
    pane: keys
    show:
      - {run: CONFIG SET slowlog-log-slower-than 500, reply: OK}
    exercise:
      goal:
        typed: "keys *"
        reply: {length: 10}
      solution: "KEYS user:1999?"
      hints:
        - en: KEYS takes one pattern, in which `?` stands for any one character.
          zh: KEYS 接受一个模式，其中 `?` 代表任意一个字符。
        - en: Type `KEYS user:1999?`.
          zh: 输入 `KEYS user:1999?`。
      mistakes:
        - attempt: "KEYS user:1999"
          when: {typed: "keys *"}
          say:
            en: Not those ten. The question mark at the end is part of the pattern.
            zh: 不是那十个键。末尾的问号也是模式的一部分。
      explain:
        en: Ten keys, and the answer seemed instant. Could so small a reply do any harm?
        zh: 只有十个键，而且瞬间就返回了。这么小的结果，能有什么危害？

  - say:
      en: Redis keeps a record of commands that held its thread too long, called the **slow log**. Read it.
      zh: 占用线程太久的命令，Redis 都会记下来，这份记录叫**慢查询日志**（slow log）。把它读出来。
    pane: keys
    exercise:
      goal:
        typed: "slowlog get*"
        reply: {contains: "user:1999"}
      solution: SLOWLOG GET
      hints:
        - en: The command is SLOWLOG, and it needs a subcommand. Tab lists them.
          zh: 命令是 SLOWLOG，后面要跟子命令，按 Tab 可以列出来。
        - en: Type `SLOWLOG GET`.
          zh: 输入 `SLOWLOG GET`。
      mistakes:
        - attempt: SLOWLOG LEN
          say:
            en: So there is something in it. Now get the entries themselves.
            zh: 可见里面有记录。现在把记录本身取出来。
      explain:
        en: >-
          Caught. The third number is its time in microseconds: about 1,000 by the lab's model, or as
          long as a thousand GETs. To find ten keys, KEYS tested all 20,000, and it cannot be
          interrupted.
        zh: 抓到了。第三个数字是耗时，单位微秒：按实验室的模型约为 1000，相当于一千条 GET。为了找出十个键，KEYS 把 20000 个键全查了一遍，而且中途不能被打断。

  - say:
      en: >-
        Here is the scene of the crime. While S runs its KEYS, the GETs of A and B can only queue.
        Multiplexing is no help, because this time the thread is really working. It is 1 ms for
        20,000 keys, so ten million would stop everyone for half a second or more.
      zh: 这就是案发现场。S 执行 KEYS 时，A 和 B 的 GET 只能排队。多路复用帮不上忙，因为这一次线程是真的在干活。20000 个键要 1 ms，一千万个键就会让所有人停顿半秒以上。
    show:
      - run: ":sim slow-command keys"
        prints: ["held up, for up to 0.98 ms"]

  - say:
      en: >-
        The job still needs its keys. SCAN looks at a few at a time, and gives you a cursor to go on
        from. Send its first call, from cursor 0 and with the same pattern, and stay out of the slow log.
      zh: 任务还是得找到那些键。SCAN 每次只看一小批，并返回一个游标供下次继续。请发出第一次调用：游标从 0 开始，模式不变，而且不能进慢查询日志。
    setup: [SLOWLOG RESET]
    exercise:
      goal:
        typed: "scan 0 *match user:1999*"
        reply: {length: 2}
        state:
          - {run: SLOWLOG LEN, reply: 0}
      solution: "SCAN 0 MATCH user:1999? COUNT 100"
      hints:
        - en: The cursor comes first, and the pattern after MATCH. COUNT says about how many keys to look at.
          zh: 先写游标，模式写在 MATCH 后面。COUNT 表示大约查看多少个键。
        - en: Type `SCAN 0 MATCH user:1999? COUNT 100`.
          zh: 输入 `SCAN 0 MATCH user:1999? COUNT 100`。
      mistakes:
        - attempt: "SCAN 0 MATCH user:1999? COUNT 20000"
          when: {state: [{run: SLOWLOG LEN, reply: {not: 0}}]}
          say:
            en: That is in the slow log. A SCAN with a huge COUNT is KEYS by another name. `SLOWLOG RESET`, and look at fewer.
            zh: 它进了慢查询日志。COUNT 很大的 SCAN 和 KEYS 没有区别。先 `SLOWLOG RESET`，再少看一些。
        - attempt: "SCAN 0 user:1999?"
          when: {reply: {contains: ERR}}
          say:
            en: The order is SCAN, the cursor, the word MATCH, and then the pattern.
            zh: 顺序是：SCAN、游标、MATCH 这个词，然后才是模式。
      explain:
        en: >-
          An empty page is normal, since MATCH only filters what this call looked at. The job goes on
          from the cursor that it got, until that is 0 again.
        zh: 返回空页很正常，MATCH 只过滤本次看到的那些键。任务要拿返回的游标继续调用，直到游标重新变成 0。

  - say:
      en: >-
        In the lower run, S does the same work in slices, and the others get in between them. The job
        itself takes longer, for all its round trips. But the longest that anyone queues falls from
        0.98 ms to 0.05 ms, and that no longer grows with the database.
      zh: 下面那次运行里，S 把同样的工作切成许多小片，其他请求可以见缝插针。因为多了很多次往返，任务本身变慢了；但最长的排队时间从 0.98 ms 降到了 0.05 ms，而且不再随数据量增长。
    show:
      - run: ":sim slow-command"
        prints: ["up to 0.98 ms", "longest in the queue: 0.05 ms"]

  - say:
      en: The same job also runs `DBSIZE`, to report how many keys there are. Must that go too?
      zh: 这个任务还会执行 `DBSIZE`，汇报一共有多少个键。这条命令也得去掉吗？
    setup: [SLOWLOG RESET]
    pane: keys
    choices:
      - text: {en: "Yes: it counts all 20,000", zh: 得去掉，它要把 20000 个键数一遍}
        say:
          en: It is often blamed along with KEYS. But would Redis have to count, if it kept a tally?
          zh: 它常和 KEYS 一起背锅。可如果 Redis 本来就记着总数，还用得着数吗？
      - text: {en: "No: it takes the same time at any size", zh: 不用，数据再多它的耗时也一样}
        right: true
        say:
          en: >-
            Redis keeps the number up to date, so DBSIZE is O(1), and the slow log stays empty. What
            matters is how many elements a command must visit. `:help` gives that for each one.
          zh: Redis 一直维护着这个数，所以 DBSIZE 是 O(1)，慢查询日志仍是空的。关键在于一条命令要访问多少个元素，`:help` 里写着每条命令的复杂度。
    show:
      - {run: DBSIZE, reply: 20000}
      - {run: SLOWLOG LEN, reply: 0}

  - say:
      en: >-
        A week later the stall is back, and nobody has used KEYS. A new dashboard shows just one
        number: how many people have visited. Find the command that it sends, and then get that
        number in a way that stalls no one.
      zh: 一周后卡顿又出现了，可没有人用过 KEYS。新上线的看板只显示一个数字：有多少人访问过。请查出它发的是什么命令，再用不会卡住任何人的方式得到这个数字。
    setup:
      - ":reset"
      - ":fill set uv:shop 15000"
      - CONFIG SET slowlog-log-slower-than 500
      - ":client dashboard"
      - "SMEMBERS uv:shop"
      - ":client A"
    pane: keys
    challenge:
      goal:
        key: "uv:shop"
        typed: "scard *"
        reply: 15000
      solution: [SLOWLOG GET, "SCARD uv:shop"]
      hints:
        - en: Start where you caught the last culprit. The entry names the command, its key and the client.
          zh: 从上次抓到元凶的地方查起。记录里有命令、键和客户端。
        - en: "`SLOWLOG GET` shows that it fetches a whole set only to count it. A set knows its own size."
          zh: "`SLOWLOG GET` 显示它取回整个集合只是为了数个数。集合自己就知道有多少成员。"
      mistakes:
        - attempt: "SSCAN uv:shop 0"
          when: {typed: "sscan *"}
          say:
            en: That stalls no one, but it still fetches every member. The dashboard wants only their number.
            zh: 这样不会卡住别人，但仍要取回所有成员，而看板只需要个数。
        - attempt: "KEYS *"
          when: {typed: ["keys *", "smembers *"]}
          say:
            en: That visits every element, which is the very thing to avoid. The slow log has what you need.
            zh: 这会遍历所有元素，正是要避免的做法。你要的线索在慢查询日志里。
      explain:
        en: >-
          Case closed. SMEMBERS, HGETALL and LRANGE of a whole list are to one big key what KEYS is
          to the database. Ask for the count, or take it in pages.
        zh: >-
          结案。对一个大 key 执行 SMEMBERS、HGETALL 或 `LRANGE 键 0 -1`，就相当于对整个库执行 KEYS。
          要么只问个数，要么分页读取。

recap:
  - en: One thread runs all commands, one at a time. Each is atomic, and each delays the rest.
    zh: 所有命令由一个线程逐条执行：每条都是原子的，每条也都会耽误其他命令。
  - en: The kernel says which sockets are ready, and Redis reads them. A slow or blocked client holds no one up.
    zh: 内核告知哪些连接就绪，Redis 自己去读。慢客户端和阻塞的客户端不会拖累别人。
  - en: "A command that visits many elements does. Use `SCAN` for `KEYS`, and ask for counts."
    zh: 要访问大量元素的命令才会。用 `SCAN` 代替 `KEYS`，只要个数就别取全部。
  - en: When everything stalls, read `SLOWLOG GET`.
    zh: 所有请求都卡时，先看 `SLOWLOG GET`。
