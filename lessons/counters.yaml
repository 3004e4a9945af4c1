format: 1
id: counters
title: {en: Counters and IDs, zh: 计数器与全局 ID}
summary:
  en: Count reads without losing one; hand out IDs by the thousand
  zh: 一次不漏地统计阅读量，成批发放 ID
setup: [SET article:001 40]

steps:
  - say:
      en: >-
        An article has 40 reads. Two readers open it at once, on servers A and B. Each server GETs the
        count, adds one, and SETs the result. Both GETs happen first. What is the count afterwards?
      zh: >-
        一篇文章有 40 次阅读。两位读者同时打开它，请求分别落到服务器 A 和 B。两台服务器都是先 GET，
        加一，再 SET 回去，而且两个 GET 都发生在 SET 之前。最后的计数是多少？
    view: article:001
    choices:
      - text: {en: "42: Redis runs one command at a time", zh: 42：Redis 一次只执行一条命令}
        say:
          en: It does, but each server sent two, and the other got in between.
          zh: 的确如此，但每台服务器发的是两条命令，对方插到了中间。
      - text: {en: "41: one read is lost", zh: 41：丢了一次阅读}
        right: true
        say:
          en: >-
            Both read 40, so both wrote 41. Each command was atomic, but the **pair** was not. The
            busier the article, the more reads vanish.
          zh: >-
            两边读到的都是 40，于是都写回 41。每条命令都是原子的，但**两条合起来**不是。文章越热门，
            丢得越多。
      - text: {en: "41, and B gets an error", zh: 41，而且 B 会收到报错}
        say:
          en: Redis cannot know that B's SET rests on an old GET.
          zh: Redis 不可能知道 B 的 SET 依据的是一个过时的值。
    show:
      - run: GET article:001
        reply: 40
      - ":client B"
      - run: GET article:001
        reply: 40
      - run: SET article:001 41
        reply: OK
      - ":client A"
      - run: SET article:001 41
        reply: OK

  - say:
      en: The cure is to let Redis do the adding. Count the lost read of `article:001` with `INCR`.
      zh: 解决办法是让 Redis 自己来加。请用 `INCR` 把 `article:001` 丢掉的那次阅读补上。
    view: article:001
    exercise:
      goal:
        typed: incr*
        state:
          - {run: GET article:001, reply: 42}
      solution: INCR article:001
      hints:
        - en: INCR needs only the key. You do not have to know the count.
          zh: INCR 只需要键名，你不必知道现在是多少。
        - en: Type `INCR article:001`.
          zh: 输入 `INCR article:001`。
      mistakes:
        - attempt: SET article:001 42
          when:
            typed: set article:001 *
          say:
            en: "That is the race again: you worked out the sum yourself. Type `:retry`."
            zh: 这还是刚才的竞态：结果是你自己算的。输入 `:retry` 重来。
        - attempt: INCR article:1
          when:
            typed: incr *
            reply: 1
          say:
            en: "1? Then that was a new key. The name is text, so its zeros count: `article:001`."
            zh: 返回 1，说明这是个新键。键名是文本，前面的 0 不能省：`article:001`。
      explain:
        en: >-
          Read, add and write are now one command, so nobody can get in between. The reply is the new
          count, ready to show on the page. `DECR` counts down, and `INCRBYFLOAT` takes fractions.
        zh: >-
          读、加、写合成了一条命令，谁也插不进来。返回值就是最新的计数，
          可以直接显示在页面上。`DECR` 用来减一，`INCRBYFLOAT` 可以加小数。

  - say:
      en: >-
        A new article has no key yet. Its first reader arrives: `INCR article:readcount:002`. What
        happens?
      zh: 新文章还没有对应的键。第一位读者来了：`INCR article:readcount:002`。会发生什么？
    setup: [DEL article:readcount:002]
    view: article:readcount:002
    choices:
      - text: {en: It answers 1, zh: 返回 1}
        right: true
        say:
          en: >-
            A missing key counts as 0, so counters need no setting up. There is no counter type,
            either: this is a **string** that spells a number, and int is only its encoding. On text
            that is not an integer, INCR fails.
          zh: >-
            不存在的键按 0 处理，所以计数器不需要初始化。Redis 也没有计数器类型：
            这是一个内容为数字的**字符串**，int 只是它的编码。如果内容不是整数，INCR 会报错。
      - text: {en: It answers (nil), zh: 返回 (nil)}
        say:
          en: GET would. INCR is a write, and writes create their keys.
          zh: GET 才会这样。INCR 是写命令，会自动创建键。
      - text: {en: "An error: SET it to 0 first", zh: 报错：要先 SET 成 0}
        say:
          en: Two servers that both did so could wipe out a read. Redis spares you that.
          zh: 如果两台服务器都去初始化，又可能抹掉一次阅读。Redis 替你省了这一步。
    show:
      - run: INCR article:readcount:002
        reply: 1
      - run: TYPE article:readcount:002
        reply: string

  - say:
      en: >-
        Once a minute, a job moves the new reads to the SQL database. It GETs 42, adds that to the
        article's row, and DELs the key. Meanwhile one more reader comes. Where does that read end up?
      zh: >-
        有个定时任务每分钟把新增的阅读量同步到数据库：先 GET 到 42，累加到文章那一行，再 DEL 这个键。
        就在这期间，又来了一位读者。这次阅读最后去了哪里？
    view: article:001
    choices:
      - text: {en: In the database, zh: 进了数据库}
        say:
          en: The job had already read its 42.
          zh: 任务早就把 42 读走了。
      - text: {en: "In Redis, for the next minute", zh: 留在 Redis 里，等下一分钟}
        say:
          en: It was there, until the job's last command.
          zh: 它本来是在的，直到任务执行最后一条命令。
      - text: {en: Nowhere, zh: 哪里都没有}
        right: true
        say:
          en: >-
            The database got 42, and DEL threw away 43. It is the first bug in new clothes: a read, a
            gap, and a write that trusts the read.
          zh: >-
            数据库拿到的是 42，DEL 扔掉的却是 43。这还是开头那个 bug，只是换了个马甲：先读，隔一会儿，
            再凭着旧值去写。
    show:
      - run: GET article:001
        reply: 42
      - run: INCR article:001
        reply: 43
      - run: DEL article:001
        reply: 1

  - say:
      en: >-
        We have put the 42 back. Be the job, and close the gap: read `article:001` and clear it with
        **one** command.
      zh: >-
        我们把 42 放回去了。现在你来当这个任务，把空隙堵上：
        用**一条**命令读出 `article:001` 并把它清掉。
    setup: [SET article:001 42]
    view: article:001
    exercise:
      goal:
        reply: 42
        state:
          - {run: GET article:001, reply: {one_of: [nil, 0]}}
      solution: GETDEL article:001
      hints:
        - en: Its name is the two commands that it replaces, joined together.
          zh: 它的名字就是被它取代的那两条命令拼在一起。
        - en: Type `GETDEL article:001`.
          zh: 输入 `GETDEL article:001`。
      mistakes:
        - attempt: GET article:001
          when:
            typed: get article:001
          say:
            en: You have the count, but it is still there, and the gap is open.
            zh: 计数读到了，但键还在，空隙又出现了。
        - attempt: DEL article:001
          when:
            state:
              - {run: EXISTS article:001, reply: 0}
          say:
            en: Cleared, but that reply is not the count. Type `:retry`.
            zh: 清是清了，可返回的不是计数。输入 `:retry` 重来。
      explain:
        en: >-
          Each read now falls either in this batch or in the next. The database takes one write a
          minute instead of one per reader; the price is that it runs a minute behind.
        zh: >-
          现在每一次阅读，要么算进这一批，要么算进下一批。数据库从每位读者写一次，变成每分钟写一次，
          代价是数据最多晚一分钟。

  - say:
      en: >-
        INCR never gives two callers the same number, so it can issue order IDs to all your servers.
        To save trips, each takes **1000 at a time**. A teammate's attempt failed. Take the first
        thousand from the key `orderId`.
      zh: >-
        INCR 绝不会把同一个数给两个调用方，所以能为所有服务器生成订单号。为了少跑几趟，
        每台服务器**一次领 1000 个**。同事的写法报错了，请你从键 `orderId` 领走第一批。
    view: orderId
    show:
      - run: INCR orderId 1000
        reply: {contains: wrong number of arguments}
    exercise:
      goal:
        typed: incr*
        state:
          - {run: GET orderId, reply: 1000}
      solution: INCRBY orderId 1000
      hints:
        - en: INCR always adds one. A relative of it adds **by** any amount.
          zh: INCR 只能加一。它有个兄弟命令可以指定增量，名字里多了 **BY**。
        - en: Type `INCRBY orderId 1000`.
          zh: 输入 `INCRBY orderId 1000`。
      mistakes:
        - attempt: INCRBY orderId 1000 //one batch
          when:
            typed: [incrby * //*, "incrby * #*"]
          say:
            en: Redis has no comments. Your remark was sent as more arguments.
            zh: Redis 命令没有注释，后面的说明被当成了多余的参数。
        - attempt: SET orderId 1000
          when:
            typed: set orderid *
          say:
            en: Every server that did so would get the same IDs. Type `:retry`, and add instead.
            zh: 每台服务器都这么写，领到的就是同一批 ID。输入 `:retry`，改用加法。
        - attempt: INCRBY orderid 1000
          when:
            state:
              - {run: EXISTS orderid, reply: 1}
              - {run: EXISTS orderId, reply: 0}
          say:
            en: "That is another key. This one has a capital I: `orderId`."
            zh: 这是另一个键。我们用的是大写的 I：`orderId`。
      explain:
        en: >-
          Server A now owns 1 to 1000, and hands them out from its own memory. It need not ask Redis
          again for a thousand orders.
        zh: >-
          现在 1 到 1000 都归服务器 A 所有，它在本地内存里逐个发放，
          接下来的一千个订单都不用再找 Redis。

  - say:
      en: >-
        Server A uses three of its IDs, and crashes. Server B sends `INCRBY orderId 1000`. Which IDs
        may B use?
      zh: 服务器 A 刚用掉三个 ID 就宕机了。服务器 B 发出 `INCRBY orderId 1000`。B 可以使用哪些 ID？
    view: orderId
    choices:
      - text: {en: 4 to 1003, zh: 4 到 1003}
        say:
          en: Redis never heard how many A had used.
          zh: Redis 并不知道 A 用掉了几个。
      - text: {en: 1001 to 2000, zh: 1001 到 2000}
        right: true
        say:
          en: >-
            The reply is the **last** ID of your block. 4 to 1000 will never be used: such IDs are
            unique, but have gaps. And they stay unique only while Redis keeps the counter, so this
            key must survive a restart.
          zh: >-
            返回值是你这一段的**最后一个** ID。4 到 1000 永远不会再用到：这种 ID 唯一，但不连续。
            而且唯一的前提是计数器不丢，所以这个键必须做好持久化。
      - text: {en: 2000 to 2999, zh: 2000 到 2999}
        say:
          en: The reply is the count after adding, so it is where the block ends.
          zh: 返回的是加完之后的值，所以它是这一段的终点。
    show:
      - ":client B"
      - run: INCRBY orderId 1000
        reply: 2000

  - say:
      en: >-
        Daily counters pile up, one key for each day, because a key that INCR creates has **no TTL**.
        Make this one clean itself away after 30 days, which is 2592000 seconds.
      zh: >-
        按天统计的计数器每天多一个键，越积越多，因为 INCR 创建的键**没有 TTL**。
        请让下面这个键在 30 天（2592000 秒）后自动清除。
    setup: [":client A", DEL reads:0101]
    pane: ttl
    show:
      - run: INCR reads:0101
        reply: 1
      - run: TTL reads:0101
        reply: -1
    exercise:
      goal:
        state:
          - {run: TTL reads:0101, reply: {between: [2591000, 2592000]}}
      solution: EXPIRE reads:0101 2592000
      hints:
        - en: INCR has no option for it. It takes a second command.
          zh: INCR 没有这样的选项，需要再发一条命令。
        - en: Type `EXPIRE reads:0101 2592000`.
          zh: 输入 `EXPIRE reads:0101 2592000`。
      mistakes:
        - attempt: EXPIRE reads:0101 30
          when:
            state:
              - {run: TTL reads:0101, reply: {between: [0, 100]}}
          say:
            en: That is seconds, not days.
            zh: 单位是秒，不是天。
        - attempt: INCR reads:0101 EX 2592000
          when:
            typed: incr * ex *
          say:
            en: EX belongs to SET. Use EXPIRE.
            zh: EX 是 SET 的选项，这里请用 EXPIRE。
      explain:
        en: >-
          That took two commands, and a crash between them would leave the key for ever. Since Redis
          8.8, `INCREX key EX seconds` counts and sets the TTL in one step.
        zh: >-
          这用了两条命令，如果程序在两者之间崩溃，这个键就会永远留着。
          从 Redis 8.8 起，`INCREX key EX seconds` 可以一步完成计数和设置 TTL。

  - say:
      en: Ten days later, a straggler is counted with `INCR reads:0101`. What is the TTL afterwards?
      zh: 十天后，一条迟到的记录又执行了一次 `INCR reads:0101`。之后它的 TTL 是多少？
    setup: [":time +10d"]
    pane: ttl
    choices:
      - text: {en: 30 days again, zh: 重新变成 30 天}
        say:
          en: Only another EXPIRE would do that.
          zh: 只有再执行一次 EXPIRE 才会这样。
      - text: {en: "None: a write clears it", zh: 没有了：写入会清除 TTL}
        say:
          en: SET would, since it replaces the key. INCR only edits the value.
          zh: SET 会，因为它替换的是整个键；INCR 只是修改值。
      - text: {en: 20 days, zh: 还剩 20 天}
        right: true
        say:
          en: >-
            INCR neither renews a deadline nor removes it. A counter that dies on time, however often
            it is counted, is the heart of a rate limit.
          zh: INCR 既不续期，也不清除过期时间。不管加多少次都会准时消失的计数器，正是做限流所需要的。
    show:
      - INCR reads:0101
      - run: TTL reads:0101
        reply: {between: [1727000, 1728000]}

  - say:
      en: >-
        Trouble: the job took its 42 reads with GETDEL, and then the database refused the write.
        Readers are still arriving. Return the 42 to `article:001`, in a way that could lose none of
        theirs.
      zh: >-
        出问题了：任务用 GETDEL 取走了 42 次阅读，数据库却写入失败，而新的读者还在不断到来。
        请把这 42 次还给 `article:001`，并且保证不会弄丢任何一次新的阅读。
    setup: [SET article:001 3]
    view: article:001
    challenge:
      goal:
        typed: [incr*, decrby *]
        state:
          - {run: GET article:001, reply: 45}
      solution: INCRBY article:001 42
      hints:
        - en: Whatever you read now may be out of date when you write. Do not read.
          zh: 现在读到的值，等你写入时可能已经变了。所以不要读。
        - en: Have Redis add 42 to whatever is there.
          zh: 让 Redis 在当前值上直接加 42。
      mistakes:
        - attempt: SET article:001 42
          when:
            typed: set article:001 42
          say:
            en: That wiped out the three new reads. Type `:retry`.
            zh: 新来的三次阅读被抹掉了。输入 `:retry` 重来。
        - attempt: SET article:001 45
          when:
            typed: set article:001 *
          say:
            en: Right only if nobody came while you did the sum. Type `:retry`.
            zh: 只有在你做加法的时候恰好没人来，这才是对的。输入 `:retry` 重来。
      explain:
        en: >-
          You sent the **change**, not the result. Changes add up to the same total in any order,
          which is why a thousand servers can share one counter with no lock.
        zh: >-
          你发送的是**增量**，而不是结果。增量无论按什么顺序相加，总和都一样，
          所以上千台服务器不加锁也能共用一个计数器。

recap:
  - en: GET and then SET loses updates. `INCR` and `INCRBY` cannot.
    zh: 先 GET 再 SET 会丢失更新，`INCR` 和 `INCRBY` 不会。
  - en: "`GETDEL` takes a count and clears it in one step."
    zh: "`GETDEL` 一步完成取值和清零。"
  - en: "`INCRBY key 1000` reserves a block of IDs that ends at the reply."
    zh: "`INCRBY key 1000` 领取一段 ID，返回值是这一段的终点。"
  - en: A new counter has no TTL, and INCR leaves an existing TTL alone.
    zh: 新建的计数器没有 TTL；INCR 也不会改动已有的 TTL。
