format: 1
id: recovery
title: {en: Starting again, zh: 重启与恢复}
summary: {en: "Which file is read, a torn log, a costly switch", zh: 读哪个文件、日志残缺、错误的开启方式}

setup:
  - MSET order:1 paid order:2 paid order:3 paid
  - SAVE

steps:
  - say:
      en: >-
        You are on call for a shop with three orders, safe in `dump.rdb`. Today's ticket: turn on the AOF.
        The wiki says to put `appendonly yes` in `redis.conf` and restart. How many orders are there afterwards?
      zh: 今天你值班。商店有三个订单，都已存进 `dump.rdb`。工单要求开启 AOF，文档上写着：在 `redis.conf` 里加上 `appendonly yes`，然后重启。重启后还有几个订单？
    pane: disk
    choices:
      - text: {en: "Three: it loads the snapshot, then starts a log", zh: 三个：先加载快照，再开始记日志}
        say:
          en: It would be kind. But Redis chooses one source by the setting, and has no second choice.
          zh: 要是这样就好了。Redis 只按配置选一个来源，不会退而求其次。
      - text: {en: "It refuses to start, having no AOF", zh: 找不到 AOF，拒绝启动}
        say:
          en: To Redis, no AOF just means a new server. It starts without a complaint.
          zh: 在 Redis 看来，没有 AOF 就是一台新服务器，它会照常启动。
      - text: {en: None, zh: 一个也没有}
        right: true
        say:
          en: >-
            With `appendonly yes`, Redis reads the AOF and **nothing else**. There was none, so it made an empty one.
            The orders are still in `dump.rdb`, until the next save or shutdown writes the empty data over them.
          zh: >-
            `appendonly yes` 时，Redis **只**读 AOF。找不到，就新建一个空的。订单此刻还在 `dump.rdb` 里，
            但下一次保存或关闭就会用空数据把它覆盖。
    show:
      - {run: ":restart appendonly yes", prints: [found no AOF]}
      - {run: DBSIZE, reply: 0}

  - say:
      en: >-
        Careful now. You need Redis to start with `appendonly no`, and it must **not save** on its way down.
        `:restart NAME VALUE` is a clean stop, and a start with that setting. Get the orders back.
      zh: 现在要小心。你得让 Redis 以 `appendonly no` 启动，而且它关闭时**不能保存**。`:restart <配置名> <值>` 会正常关闭，再按这项配置启动。请把订单找回来。
    pane: disk
    exercise:
      goal:
        state:
          - {run: MGET order:1 order:2 order:3, reply: [paid, paid, paid]}
          - {run: CONFIG GET appendonly, reply: [appendonly, "no"]}
      solution: [CONFIG SET save "", ":restart appendonly no"]
      hints:
        - en: A clean stop saves if there is a save point. Remove them first.
          zh: 只要有保存点，正常关闭就会保存。先把保存点去掉。
        - en: Type `CONFIG SET save ""`, and then `:restart appendonly no`.
          zh: 先输入 `CONFIG SET save ""`，再输入 `:restart appendonly no`。
      mistakes:
        - attempt: ":restart appendonly no"
          when: {typed: ["*restart*", save, bgsave, shutdown]}
          say:
            en: If that saved, the empty data is now in `dump.rdb`. Real life has no `:undo`; you do.
            zh: 如果刚才做了保存，`dump.rdb` 就已经被空数据覆盖了。现实中没有 `:undo`，好在这里有。
      explain:
        en: >-
          That was close. The lab had kept a copy, `before-aof`; a real Redis keeps none. When a server comes
          up empty, **copy its files** before you do anything else.
        zh: 好险。实验室替你留了一份副本 `before-aof`，真正的 Redis 可不会。发现服务器启动后是空的，第一件事就是**把数据文件复制出来**。

  - say:
      en: The ticket is still open. Turn on the AOF so that it has the orders in it from the start.
      zh: 工单还没完成。换个办法开启 AOF，让它一开始就包含这些订单。
    pane: disk
    setup: [":reset", MSET order:1 paid order:2 paid order:3 paid, SAVE]
    exercise:
      goal:
        state:
          - ":crash"
          - {run: CONFIG GET appendonly, reply: [appendonly, "yes"]}
          - {run: EXISTS order:1 order:2 order:3, reply: 3}
      solution: CONFIG SET appendonly yes
      hints:
        - en: Only the running server has the orders in memory. Do not restart it.
          zh: 订单在正在运行的服务器的内存里，不要重启它。
        - en: Type `CONFIG SET appendonly yes`.
          zh: 输入 `CONFIG SET appendonly yes`。
      mistakes:
        - attempt: ":restart appendonly yes"
          say:
            en: That is the wiki's way again. `:undo` it, and change the setting while Redis runs.
            zh: 这又是文档里的老办法。用 `:undo` 撤销，然后在运行时修改配置。
      explain:
        en: >-
          That starts a rewrite, which writes memory out as the base. Wait until `INFO persistence` shows that it
          has ended well. **Then** edit `redis.conf`, or the next start will forget the setting.
        zh: 这会触发一次重写，把内存里的数据写成 base。等 `INFO persistence` 显示重写成功结束，**然后**再改 `redis.conf`，否则下次启动时这项配置就没了。

  - say:
      en: >-
        Look at the base: it is in the **RDB format**, and commands follow in the incr file. This is the mixed
        format, quick to load and up to date. A **manifest** lists the parts, so back up all of `appendonlydir`.
      zh: >-
        看看 base：它是 **RDB 格式**的，后面的命令记在 incr 文件里。这就是混合持久化：加载快，数据又新。
        各个文件由一份 **manifest** 清单列出，所以备份时要复制整个 `appendonlydir`。
    pane: disk
    show:
      - {run: SET order:4 paid, reply: OK}

  - say:
      en: A `SAVE` at 8:00 put four orders in `dump.rdb`. A fifth comes at 8:05, and then a crash. What does Redis read?
      zh: 8:00 执行 `SAVE`，`dump.rdb` 里有四个订单。8:05 来了第五个，随后进程崩溃。Redis 重启时读什么？
    pane: disk
    setup: [SAVE, ":time +5m", SET order:5 paid]
    choices:
      - text: {en: "dump.rdb, then the log from 8:00 on", zh: 先读 dump.rdb，再读 8:00 之后的日志}
        say:
          en: '"Mixed" does not mean that. The log has no idea when `dump.rdb` was written.'
          zh: “混合”不是这个意思。日志并不知道 `dump.rdb` 是什么时候写的。
      - text: {en: Whichever file is newer, zh: 哪个文件新就读哪个}
        say:
          en: Redis compares no dates. One setting decides.
          zh: Redis 不比较时间，只看一项配置。
      - text: {en: "The AOF's own base, then its incr file", zh: 先读 AOF 自己的 base，再读 incr}
        right: true
        say:
          en: Three orders came from the base and two from the log. `dump.rdb` was never opened.
          zh: 三个订单来自 base，两个来自日志。`dump.rdb` 根本没有被打开。
    show:
      - {run: ":crash", prints: [Nothing was lost]}

  - say:
      en: >-
        Order 6 is paid and its stock taken, in one transaction. Power can fail half way through writing that.
        Make it happen: `:tear` cuts the last command of the log in two.
      zh: 订单 6 的付款和扣库存放在同一个事务里。日志写到一半时也可能断电。来模拟一下：`:tear` 会把日志的最后一条命令拦腰截断。
    pane: disk
    setup: [SET stock 10, ":time +2s"]
    show: [MULTI, SET order:6 paid, DECR stock, EXEC]
    exercise:
      goal:
        typed: "?*tear*"
        state:
          - {run: EXISTS order:6, reply: 0}
      solution: ":tear"
      hints:
        - en: It is a lab command, and needs no argument.
          zh: 这是实验室命令，不需要参数。
        - en: Type `:tear`.
          zh: 输入 `:tear`。
      mistakes:
        - attempt: ":crash"
          say:
            en: A killed process leaves whole commands behind. Use `:tear`.
            zh: 进程被杀时留下的命令都是完整的。请用 `:tear`。
      explain:
        en: >-
          Only `EXEC` was torn, yet both writes are gone. Redis cut the file back to before `MULTI`, since
          half a transaction is worse than none. Then it started as usual.
        zh: 被截断的只是 `EXEC`，两次写入却都没了。Redis 把文件截回到 `MULTI` 之前，因为半个事务比没有更糟。然后它照常启动。

  - say:
      en: >-
        That mercy is `aof-load-truncated yes`, the default. Suppose that a bad disk had put garbage in the
        **middle** of the log. What then?
      zh: 能这样宽容，是因为默认配置了 `aof-load-truncated yes`。假如磁盘故障，让日志的**中间**出现了乱码，会怎样？
    pane: disk
    choices:
      - text: {en: It skips the bad part and reads on, zh: 跳过损坏的部分，继续往下读}
        say:
          en: Later commands build on earlier ones. It would end up with data that never existed.
          zh: 后面的命令依赖前面的结果，跳过会得到一份从未存在过的数据。
      - text: {en: It falls back on dump.rdb, zh: 改为加载 dump.rdb}
        say:
          en: With the AOF on, `dump.rdb` is not read, whatever happens.
          zh: 只要开着 AOF，无论如何都不会读 `dump.rdb`。
      - text: {en: It refuses to start, zh: 拒绝启动}
        right: true
        say:
          en: >-
            A short tail is to be expected; anything else needs a person. Copy the folder, and then run
            `redis-check-aof --fix`, which cuts off **everything** from the damage on.
          zh: 末尾残缺在意料之中，其他损坏则要人来处理。先复制整个目录，再运行 `redis-check-aof --fix`，它会把损坏处之后的内容**全部**截掉。

  - say:
      en: >-
        Night. A bad release has deleted orders, and the log has faithfully recorded it. There is a good snapshot,
        the backup `evening`. Bring back all five orders, with the AOF on and holding them.
      zh: 深夜，一次有问题的发布删掉了订单，日志也如实记下了这次删除。好在有一份完好的快照备份 `evening`。请找回全部五个订单，并且最后 AOF 要开着，里面也有这些订单。
    pane: disk
    setup:
      - MSET order:1 paid order:2 paid order:3 paid order:4 paid order:5 paid
      - SAVE
      - ":backup evening"
    show:
      - {run: DEL order:1 order:2 order:3 order:4, reply: 4}
    challenge:
      goal:
        state:
          # A new process has run no DEL, so orders typed back in by hand do not pass.
          - {run: INFO commandstats, reply: {not: {contains: cmdstat_del}}}
          - ":crash"
          - {run: CONFIG GET appendonly, reply: [appendonly, "yes"]}
          - {run: EXISTS order:1 order:2 order:3 order:4 order:5, reply: 5}
      solution: [":restore evening appendonly no", CONFIG SET appendonly yes]
      hints:
        - en: "`:restore BACKUP NAME VALUE` also takes a setting. Under which is a snapshot read?"
          zh: "`:restore <备份名> <配置名> <值>` 也可以带配置。什么配置下才会读快照？"
        - en: "`:restore evening appendonly no`, and then turn the AOF on the safe way."
          zh: 先 `:restore evening appendonly no`，再用安全的方式开启 AOF。
      mistakes:
        - attempt: ":restore evening"
          when:
            typed: "*restore evening"
            state:
              - {run: EXISTS order:1, reply: 0}
          say:
            en: The snapshot is in place, but the AOF is on, so Redis replayed the `DEL`.
            zh: 快照放好了，可 AOF 开着，Redis 又把那条 `DEL` 重放了一遍。
        - attempt: MSET order:1 paid order:2 paid order:3 paid order:4 paid
          when: {typed: ["set order*", "mset order*"]}
          say:
            en: In a real shop, nobody remembers what the orders held. Get them from the backup.
            zh: 真实的订单里有什么，谁也记不住。请从备份恢复。
        - attempt: ":restart appendonly yes"
          say:
            en: That reads the old log, `DEL` and all. The log must be made afresh from good data.
            zh: 这样读的还是旧日志，连同那条 `DEL`。得用正确的数据重新生成日志。
      explain:
        en: >-
          Start from the snapshot with the AOF off, check the data, and turn the AOF on while running. A log
          guards against crashes, not against mistakes: for those you keep snapshots. Run both.
        zh: 关掉 AOF 从快照启动，核对数据，再在运行时开启 AOF。日志防的是故障，防不了误操作，后者要靠快照备份。所以两者都要开。

recap:
  - en: "`appendonly yes` reads only the AOF, and `no` only `dump.rdb`. There is no fallback."
    zh: "`appendonly yes` 只读 AOF，`no` 只读 `dump.rdb`，不会互相兜底。"
  - en: Turn the AOF on with `CONFIG SET`, wait for the rewrite, then edit `redis.conf`.
    zh: 开启 AOF：先 `CONFIG SET`，等重写完成，再改 `redis.conf`。
  - en: The AOF is a folder, with a base in RDB format, increments and a manifest.
    zh: AOF 是一个目录：RDB 格式的 base、若干 incr 和一份 manifest。
  - en: A torn tail is cut off. Damage elsewhere stops the start.
    zh: 末尾残缺会被截掉，其他位置损坏则无法启动。
