format: 1
id: pipeline
title: {en: Pipelines and transactions, zh: 管道与事务}
summary:
  en: Save round trips, and learn what only MULTI and WATCH can promise
  zh: 省下网络往返，再看哪些事只有 MULTI 和 WATCH 能保证

steps:
  - say:
      en: >-
        A script loads 1,000 keys, one `SET` after another. Redis needs about a microsecond for each, and
        a round trip to it takes 10 ms. How long does the script run?
      zh: >-
        脚本要写入 1,000 个键，一条 `SET` 接一条。Redis 执行每条大约只要一微秒，网络往返一次是 10 毫秒。
        脚本要跑多久？
    choices:
      - text: {en: About 11 ms, zh: 大约 11 毫秒}
        say:
          en: That would be one trip for them all. This script waits for each `OK` before it goes on.
          zh: 那是全部命令只跑一趟的情况。这个脚本每次都要等到 `OK` 才发下一条。
      - text: {en: About 10 seconds, zh: 大约 10 秒}
        right: true
        say:
          en: >-
            A thousand trips take 10 seconds, and Redis works for 1 ms of them. A faster server would
            change nothing: the time is spent **on the wire**.
          zh: 一千次往返就是 10 秒，其中 Redis 只干了 1 毫秒的活。换更快的服务器也没用，时间全花在**网络上**了。
    show:
      - run: ":sim pipeline single commands=1000"
        prints: ["1000 round trips, 10 s", "Redis worked 1 ms"]

  - say:
      en: >-
        A **pipeline** sends many commands without waiting, and reads the replies afterwards. There is no
        command for it: it is something that a client does. Type `:sim pipeline` to race ten commands both
        ways.
      zh: >-
        **管道**（pipeline）就是不等回复，连续发出多条命令，之后再一起读回复。它不是一条命令，
        而是客户端的一种发送方式。输入 `:sim pipeline`，用十条命令把两种方式比一比。
    exercise:
      goal:
        typed: [":sim pipeline", ":sim pipeline *batched*"]
      solution: ":sim pipeline"
      hints:
        - en: The line is for the lab, so it starts with a colon.
          zh: 这一行是对实验室说的，要以冒号开头。
        - en: Type `:sim pipeline`.
          zh: 输入 `:sim pipeline`。
      mistakes:
        - attempt: PIPELINE
          when: {typed: ["pipeline*", "sim *"]}
          say:
            en: Redis knows no such command. Type `:sim pipeline`, with the colon.
            zh: Redis 没有这条命令。请输入 `:sim pipeline`，别漏了冒号。
      explain:
        en: >-
          Each dot is Redis at work. Above, ten dots lie a round trip apart. Below, the same ten fall
          together, and the app waits once. The replies come in the order of the commands.
        zh: >-
          每个圆点是 Redis 在干活。上面的十个点，彼此隔着一次往返；下面同样的十个点挤在一起，
          应用只等了一次。回复的顺序和命令的顺序一致。

  - say:
      en: >-
        Back to the big load. `:sim pipeline` takes settings, such as `commands=1000`, and `batch=` for
        the most commands in one pipeline. Get the 1,000 through in **four** equal trips.
      zh: >-
        回到那一千个键。`:sim pipeline` 可以带参数，比如 `commands=1000`，还有表示每批最多几条命令的
        `batch=`。请把这 1,000 条命令平均分成**四**趟发完。
    setup: [":sim pipeline"]
    exercise:
      goal:
        typed: [":sim pipeline *commands=1000 *batch=250", ":sim pipeline *batch=250 *commands=1000"]
      solution: ":sim pipeline commands=1000 batch=250"
      hints:
        - en: Each trip must carry a quarter of the commands.
          zh: 每趟要带四分之一的命令。
        - en: Type `:sim pipeline commands=1000 batch=250`.
          zh: 输入 `:sim pipeline commands=1000 batch=250`。
      mistakes:
        - attempt: ":sim pipeline commands=1000 batch=4"
          when: {typed: [":sim pipeline *batch=4", ":sim pipeline *batch=4 *"]}
          say:
            en: That is four commands in each trip, not four trips.
            zh: 这是每趟四条命令，不是一共四趟。
        - attempt: ":sim pipeline batch=250"
          say:
            en: That sent only ten commands. Add `commands=1000`.
            zh: 这只发了十条命令。再加上 `commands=1000`。
      explain:
        en: >-
          From 10 seconds to about 40 ms. Why not put a million in one batch? Replies wait in Redis's
          memory until you read them, and a few hundred to a batch already save almost all of the time.
        zh: >-
          从 10 秒降到了 40 毫秒左右。为什么不一批发一百万条？因为没被读走的回复都堆在 Redis 的内存里，
          而每批几百条就已经省下了绝大部分时间。

  - say:
      en: >-
        Often you need no pipeline, because one command takes many keys. The strings `ann` and `bob` hold
        two wallets. Read both in a single round trip.
      zh: >-
        很多时候连管道都用不着，因为一条命令就能带多个键。字符串 `ann` 和 `bob` 是两个钱包的余额，
        请用一次往返把它们都读出来。
    setup: [MSET ann 100 bob 100]
    pane: keys
    exercise:
      goal:
        typed: ["*ann*bob*", "*bob*ann*"]
        reply: [100, 100]
      solution: MGET ann bob
      hints:
        - en: "`GET` has a form for **m**any keys."
          zh: "`GET` 有一个能读多个（**m**any）键的版本。"
        - en: Type `MGET ann bob`.
          zh: 输入 `MGET ann bob`。
      mistakes:
        - attempt: GET ann bob
          when: {typed: "get *"}
          say:
            en: "`GET` reads one key, so two wallets would be two trips. Its relative starts with M."
            zh: "`GET` 一次只读一个键，两个钱包就得跑两趟。它有个以 M 开头的兄弟。"
      explain:
        en: >-
          200 in all. One command is also **atomic**: nothing can change between the two reads. Is the
          same true of a pipeline?
        zh: 一共 200。单条命令还是**原子**的：读这两个键的中间，什么都不会变。管道也是这样吗？

  - say:
      en: >-
        Ann pays Bob 30, with a `DECRBY` and an `INCRBY` in one pipeline. Can an auditor, client B, ever
        see a total other than 200?
      zh: >-
        ann 给 bob 转 30，把 `DECRBY` 和 `INCRBY` 放在同一个管道里发出。负责对账的客户端 B，
        有可能看到总额不是 200 吗？
    pane: events
    choices:
      - text: {en: "Yes, B may run in between", zh: "可能，B 也许会插到中间"}
        right: true
        say:
          en: >-
            Redis runs what has arrived, and serves others while the rest is on its way. Here we act that
            out, and B counts 170. It is rare, so it passes every test. A pipeline promises **speed**, not
            isolation.
          zh: >-
            Redis 收到多少执行多少，剩下的还在路上时，它就去服务别人。下面演示的就是这种情况，B
            算出的总额是 170。它很少发生，所以测试总能通过。管道保证的是**快**，不是隔离。
      - text: {en: "No, they were sent together", zh: 不可能，它们是一起发出的}
        say:
          en: Sent together is not received together. The network may split them anywhere.
          zh: 一起发出不等于一起到达，网络可能在任何位置把它们拆开。
    show:
      - {run: DECRBY ann 30, reply: 70}
      - ":client B"
      - {run: MGET ann bob, reply: [70, 100]}
      - ":client A"
      - {run: INCRBY bob 30, reply: 130}

  - say:
      en: >-
        After `MULTI`, Redis only queues your commands. `EXEC` then runs them all, with nobody in between.
        Use that to move another **20** from `ann` to `bob`, and watch the queue grow.
      zh: >-
        输入 `MULTI` 之后，Redis 只把命令排进队列；`EXEC` 再一口气执行完，谁也插不进来。请用这种方式再从
        `ann` 转 **20** 给 `bob`，同时看着队列变长。
    pane: clients
    exercise:
      goal:
        typed: exec
        reply: {not: {one_of: [{length: 0}, {contains: ERR}]}}
        state:
          - {run: MGET ann bob, reply: [50, 150]}
      solution: [MULTI, DECRBY ann 20, INCRBY bob 20, EXEC]
      hints:
        - en: "It takes four lines: open, take, give, run."
          zh: 一共四行：开启、扣款、入账、执行。
        - en: "`MULTI`, then `DECRBY ann 20`, `INCRBY bob 20` and `EXEC`."
          zh: 依次输入 `MULTI`、`DECRBY ann 20`、`INCRBY bob 20`、`EXEC`。
      mistakes:
        - attempt: DECRBY ann 20
          when:
            state:
              - {run: MGET ann bob, reply: {not: [70, 130]}}
          say:
            en: The wallets have changed, but not by 20 in one transaction. `:retry`, and begin with `MULTI`.
            zh: 余额变了，但不是在一个事务里转了 20。输入 `:retry`，从 `MULTI` 开始。
      explain:
        en: >-
          Until `EXEC`, neither wallet moved; then both did. Typed like this, it took four round trips. So
          clients send the whole transaction **in** a pipeline, and get both speed and isolation.
        zh: >-
          `EXEC` 之前两个钱包都没动，之后两个一起变。像这样逐条输入要四次往返，
          所以客户端通常把整个事务**放进**管道里发送，又快又不被打断。

  - say:
      en: >-
        Ann pays 10 to `shop`, in a transaction. But `shop` is a hash, so the `INCRBY` will fail. She had
        50. What does she have afterwards?
      zh: ann 在事务里付 10 给 `shop`。可 `shop` 是个哈希，`INCRBY` 会失败。她原来有 50，之后还有多少？
    setup: [HSET shop name corner]
    view: ann
    choices:
      - text: {en: "40, and the 10 are gone", zh: 40，那 10 块不见了}
        right: true
        say:
          en: >-
            There is **no rollback**. A command that fails as it runs leaves an error in its place, and
            the others stand. Only an error while queueing, such as a misspelt command, cancels them all.
          zh: >-
            Redis **没有回滚**。执行时失败的命令只在自己的位置留下一个错误，其他命令照样生效。
            只有排队时就发现的错误，比如命令拼错，才会让整个事务作废。
      - text: {en: "50, since it is rolled back", zh: 50，事务回滚了}
        say:
          en: A SQL database could do that. Redis keeps no record with which to undo.
          zh: SQL 数据库可以这样，但 Redis 不记录用于撤销的信息。
    show:
      - {run: MULTI, reply: OK}
      - {run: DECRBY ann 10, reply: QUEUED}
      - {run: INCRBY shop 10, reply: QUEUED}
      - {run: EXEC, reply: [40, {contains: WRONGTYPE}]}

  - say:
      en: >-
        Ann may pay 40 only if she has it, but a `GET` inside `MULTI` just says QUEUED. So A reads first,
        and asks Redis to `WATCH` the key for changes. A has queued the payment. Now you are B, her other
        phone. Spend **25** of her money.
      zh: >-
        ann 余额够 40 才能付款，可 `MULTI` 里的 `GET` 只会返回 QUEUED。所以 A 先用 `WATCH` 监视这个键，
        读出余额，再把付款排进队列。现在你是 B，她的另一部手机。请从她的余额里花掉 **25**。
    pane: clients
    show:
      - {run: WATCH ann, reply: OK}
      - {run: GET ann, reply: 40}
      - {run: MULTI, reply: OK}
      - {run: DECRBY ann 40, reply: QUEUED}
      - {run: INCRBY bob 40, reply: QUEUED}
      - ":client B"
    exercise:
      goal:
        state:
          - {run: GET ann, reply: 15}
      solution: DECRBY ann 25
      hints:
        - en: B is in no transaction, so one plain command does it.
          zh: B 不在事务里，一条普通命令就够了。
        - en: Type `DECRBY ann 25`.
          zh: 输入 `DECRBY ann 25`。
      mistakes:
        - attempt: EXEC
          say:
            en: The transaction is A's. Each connection has its own.
            zh: 那个事务是 A 的，每个连接各管各的。
      explain:
        en: >-
          Nothing stopped you: `WATCH` is **no lock**. But Redis has noted, beside A, that a key which it
          watches has changed.
        zh: 没有任何东西拦你：`WATCH` **不是锁**。但 Redis 已经在 A 那里记了一笔：它监视的键变了。

  - say:
      en: A still believes that Ann has 40. She has 15. What happens when A sends `EXEC`?
      zh: A 还以为 ann 有 40，其实只剩 15 了。A 发出 `EXEC` 时会怎样？
    setup: [":client A"]
    view: ann
    choices:
      - text: {en: Ann ends up at -25, zh: ann 的余额变成 -25}
        say:
          en: Without the `WATCH`, she would.
          zh: 如果没有 `WATCH`，确实会这样。
      - text: {en: Only Bob's half runs, zh: 只有给 bob 入账的那条会执行}
        say:
          en: "`WATCH` guards the whole transaction, not one command of it."
          zh: "`WATCH` 保护的是整个事务，不是其中某一条命令。"
      - text: {en: Nothing runs, zh: 一条也不执行}
        right: true
        say:
          en: >-
            `(nil)` means that what you read is out of date, so start again. This is **optimistic
            locking**: nobody waits, and whoever loses the race retries. `EXEC` also ends the watch.
          zh: >-
            `(nil)` 的意思是：你读到的数据过时了，请重来。这就是**乐观锁**：谁都不用等，
            竞争失败的一方重试。`EXEC` 之后，监视也随之结束。
    show:
      - {run: EXEC, reply: nil}
      - {run: MGET ann bob, reply: [15, 150]}

  - say:
      en: >-
        Ann closes her account, just as some more money comes in. With a transaction, move **all** that
        she has to `bob`. It must be impossible for a payment to slip in unnoticed between your reading
        and your moving.
      zh: >-
        ann 要销户，偏偏刚才又有一笔钱进账。请用事务把她的**全部**余额转给 `bob`，
        并保证从读余额到转账之间，不会有别的收支悄悄插进来。
    setup: [CONFIG RESETSTAT, INCRBY ann 22]
    pane: clients
    challenge:
      goal:
        typed: exec
        after: ["watch *ann*", "*get*ann*", multi, "*ann*"]
        without: [discard, unwatch]
        reply: {not: {one_of: [nil, {length: 0}, {contains: ERR}]}}
        state:
          - {run: GET ann, reply: {one_of: [0, nil]}}
          - {run: GET bob, reply: 187}
      solution: [WATCH ann, GET ann, MULTI, DECRBY ann 37, INCRBY bob 37, EXEC]
      hints:
        - en: Do as A did. The watch must begin **before** you read.
          zh: 照 A 刚才的做法来。监视必须在读取**之前**开始。
        - en: "`WATCH ann`, `GET ann`, `MULTI`, take that amount from her, give it to Bob, and `EXEC`."
          zh: "`WATCH ann`、`GET ann`、`MULTI`，按读到的金额扣款、入账，最后 `EXEC`。"
      mistakes:
        - attempt: [MULTI, GET ann]
          when: {typed: "get *", reply: QUEUED}
          say:
            en: Inside `MULTI` you cannot see the answer. `DISCARD` ends the watch too, so then watch and read first.
            zh: 在 `MULTI` 里面看不到结果。`DISCARD` 会连监视一起取消，之后要重新监视，先读再开启事务。
        - attempt: WATCH bob
          when: {typed: watch bob}
          say:
            en: Bob's balance decides nothing here. Watch the key that you are going to read.
            zh: 转多少和 bob 的余额无关。要监视的是你准备读取的那个键。
        - attempt: GET ann
          when:
            typed: ["get ann", "mget *", multi, exec]
            state:
              - {run: INFO commandstats, reply: {not: {contains: cmdstat_watch}}}
          say:
            en: Nothing is watching her balance, so it could change unnoticed. `:retry`, and begin with `WATCH`.
            zh: 还没有监视她的余额，它变了你也不会知道。输入 `:retry`，从 `WATCH` 开始。
        - attempt: [GET ann, WATCH ann, MULTI, DECRBY ann 37, INCRBY bob 37, EXEC]
          when:
            typed: exec
            state:
              - {run: GET ann, reply: {one_of: [0, nil]}}
              - {run: GET bob, reply: 187}
          say:
            en: "The sum is right, but only by luck. `:retry`: watch `ann`, **then** read her, and move it all inside `MULTI`."
            zh: 金额对了，但只是运气好。输入 `:retry`：先监视 `ann`，**然后**读取，再在 `MULTI` 里完成转账。
        - attempt: [WATCH ann, MULTI, DECRBY ann 15, INCRBY bob 15, EXEC]
          when: {typed: exec, reply: {not: nil}}
          say:
            en: That was not her whole balance. Read it afresh after the `WATCH`; `:retry` starts over.
            zh: 转的不是她的全部余额。`WATCH` 之后要重新读一次；输入 `:retry` 重来。
      explain:
        en: >-
          Watch, read, decide, queue, run; and on `(nil)`, go round again. For a key that many fight over,
          those retries add up. A Lua script then does better: it reads and decides inside Redis, in one
          trip.
        zh: >-
          监视、读取、判断、排队、执行，得到 `(nil)` 就再来一遍。如果很多人争同一个键，重试会越来越多，
          这时 Lua 脚本更合适：在 Redis 内部读取和判断，一次往返就完成。

recap:
  - en: A pipeline saves round trips. Other clients may still run in between.
    zh: 管道省的是网络往返，其他客户端仍然可能插进来。
  - en: "`MULTI` and `EXEC` keep others out, but never roll back."
    zh: "`MULTI` 和 `EXEC` 不让别人插队，但不会回滚。"
  - en: To act on what you read, `WATCH` first, and retry when `EXEC` answers `(nil)`.
    zh: 要根据读到的值做决定，就先 `WATCH`；`EXEC` 返回 `(nil)` 时重试。
