format: 1
id: aof
title: {en: "The log: AOF", zh: AOF 日志}
summary: {en: "What a crash and a power cut each cost", zh: 进程崩溃和断电，各会丢多少}

steps:
  - say:
      en: >-
        A canteen keeps meal cards in Redis. Losing a minute of top-ups means angry people with receipts.
        Accountants solved this long ago: write down every change as it happens. Set `appendonly` to `yes`.
      zh: >-
        食堂把饭卡余额存在 Redis 里。哪怕只丢一分钟的充值记录，也会有人拿着小票来理论。
        会计早就有办法了：每一笔都当场记账。请把配置项 `appendonly` 设为 `yes`。
    pane: disk
    exercise:
      goal:
        state:
          - {run: CONFIG GET appendonly, reply: [appendonly, "yes"]}
      solution: CONFIG SET appendonly yes
      hints:
        - en: Settings are changed with `CONFIG SET`, a name and a value.
          zh: 用 `CONFIG SET` 修改配置，后面跟名字和值。
        - en: Type `CONFIG SET appendonly yes`.
          zh: 输入 `CONFIG SET appendonly yes`。
      mistakes:
        - attempt: SET appendonly yes
          say:
            en: That made a key called appendonly. A setting needs `CONFIG SET`.
            zh: 这只是建了一个叫 appendonly 的键。改配置要用 `CONFIG SET`。
      explain:
        en: >-
          This is the **append-only file**, or AOF. It has a **base**, which holds the data so far,
          and an **incr** file, still empty, to which each write will be added.
        zh: 这就是 **AOF**（只追加文件）。它由两部分组成：**base** 文件保存到目前为止的数据，**incr** 文件现在还是空的，之后的每次写入都追加在这里。

  - say:
      en: >-
        After noting the database, the log has two of these three commands: a read changes nothing. Now
        give Ann a voucher for an hour. Set `voucher` to `soup`, to expire in 3600 seconds, and see what
        is logged.
      zh: >-
        执行了三条命令，日志在记下库号之后只记了两条：读操作不改变数据。现在给 Ann 发一张一小时有效的券：
        把 `voucher` 设为 `soup`，3600 秒后过期，看看日志记了什么。
    pane: disk
    show:
      - {run: SET card:ann 20, reply: OK}
      - {run: GET card:ann, reply: 20}
      - {run: INCRBY card:ann 30, reply: 50}
    exercise:
      goal:
        state:
          - {run: TTL voucher, reply: {between: [3500, 3600]}}
      solution: SET voucher soup EX 3600
      hints:
        - en: "`SET` has an option for seconds to live."
          zh: "`SET` 有一个按秒设置过期时间的选项。"
        - en: Type `SET voucher soup EX 3600`.
          zh: 输入 `SET voucher soup EX 3600`。
      mistakes:
        - attempt: SET voucher soup 3600
          say:
            en: The number needs `EX` before it.
            zh: 数字前面要写 `EX`。
      explain:
        en: >-
          The log has an absolute time, not your 3600. Replayed tomorrow, "an hour from now" would bring
          the voucher back to life. Redis logs what gives the **same result**, so `SPOP` becomes `SREM` too.
        zh: >-
          日志里记的是绝对时间，不是你写的 3600。否则明天重放时，“从现在起一小时”会让这张券复活。Redis 记录的是能得到**相同结果**的命令，所以 `SPOP` 也会被记成 `SREM`。

  - say:
      en: >-
        By default, Redis syncs the log to disk once a second. Ann tops up to 60, and within that second
        the **process** is killed. What is on her card?
      zh: 默认配置下，Redis 每秒把日志同步到磁盘一次。Ann 充值到 60，还不到一秒，**进程**就被杀掉了。她卡里有多少钱？
    pane: disk
    setup: [SET card:ann 50, ":time +1s", INCRBY card:ann 10]
    choices:
      - text: {en: "50: the top-up was waiting in Redis's buffer", zh: 50：这笔充值还在 Redis 的缓冲区里}
        say:
          en: Redis does not wait for its buffer to fill. Look at the pane. Where is the write?
          zh: Redis 不会等缓冲区攒满再写。看看面板，这次写入在哪里？
      - text: {en: "60: it had already left the process", zh: 60：它已经不在进程里了}
        right: true
        say:
          en: >-
            Redis calls `write` before it replies. The bytes are then in the **OS cache**, which belongs
            to the kernel and outlives any process. One exception: while a struggling disk is still busy
            with the last sync, this default mode may hold writes back for up to 2 seconds.
          zh: >-
            Redis 先调用 `write` 再回复。这时数据已经进了**操作系统缓存**，它归内核管，进程死了也还在。
            有一个例外：磁盘太忙、上一次同步还没做完时，这种默认模式会把 `write` 推迟，最多 2 秒。
    show:
      - {run: ":crash", prints: [Nothing was lost]}
      - {run: GET card:ann, reply: 60}

  - say:
      en: >-
        Another top-up, to 70, and again it is in the OS cache. Only `fsync` moves it to the disk, and the
        clock is paused just before that. Find a way to lose it. `:help` lists what the lab can do to a server.
      zh: 又充了一笔，余额 70，同样停在系统缓存里。只有 `fsync` 才能让它落盘，而时钟正好停在那之前。想个办法把这笔钱弄丢。`:help` 列出了实验室能对服务器做的事。
    pane: disk
    show:
      - {run: INCRBY card:ann 10, reply: 70}
    exercise:
      goal:
        typed: ["?*powercut", "?*tear*"]
        state:
          - {run: GET card:ann, reply: {not: 70}}
      solution: ":powercut"
      hints:
        - en: The kernel's memory is memory too. What would empty it?
          zh: 内核的内存也是内存。什么情况下它会被清空？
        - en: Type `:powercut`.
          zh: 输入 `:powercut`。
      mistakes:
        - attempt: ":crash"
          when: {typed: ["?*crash", "*restart"]}
          say:
            en: The OS lived through that, and so did the money. `:retry`, and take the whole machine down.
            zh: 操作系统没受影响，钱还在。输入 `:retry`，这次让整台机器停掉。
        - attempt: [":time +2s", ":powercut"]
          when: {typed: "?*powercut"}
          say:
            en: Too late, for it had reached the disk by then. `:retry`, and do that first.
            zh: 晚了，这时它已经落盘。输入 `:retry`，一上来就断电。
      explain:
        en: >-
          That is the price of `appendfsync everysec`: if the **machine** fails, about a second of
          writes is lost, though every client was told that they had succeeded.
        zh: 这就是 `appendfsync everysec` 的代价：**机器**出故障时，会丢掉大约一秒的写入，尽管客户端都已经收到了成功的回复。

  - say:
      en: >-
        `appendfsync` has three values: `always`, `everysec` and `no`. Choose the one under which
        no top-up that was answered can be lost.
      zh: "`appendfsync` 有三个取值：`always`、`everysec` 和 `no`。请选一个，让已经回复成功的充值绝不丢失。"
    pane: disk
    exercise:
      goal:
        state: [SET probe 1, ":powercut", {run: GET probe, reply: 1}]
      solution: CONFIG SET appendfsync always
      hints:
        - en: The value says how often Redis calls `fsync`.
          zh: 这个值表示 Redis 多久调用一次 `fsync`。
        - en: Type `CONFIG SET appendfsync always`.
          zh: 输入 `CONFIG SET appendfsync always`。
      mistakes:
        - attempt: CONFIG SET appendfsync no
          say:
            en: "`no` leaves it to the OS, which on Linux takes up to about 30 seconds."
            zh: "`no` 表示交给操作系统决定，在 Linux 上最长要等 30 秒左右。"
      explain:
        en: >-
          Try a top-up: it goes straight to the disk. This is the safest mode. Its price is
          **throughput**, not consistency, for each reply now waits for the disk.
        zh: 再充一笔试试：它直接落盘。现在每次回复都要等磁盘，所以付出的代价是**吞吐量**，而不是一致性：这是最安全的模式。

  - say:
      en: The other extreme is `appendfsync no`. Bob tops up, ten seconds pass, and the process is killed. Is his money there?
      zh: 另一个极端是 `appendfsync no`。Bob 充了值，十秒后进程被杀掉。他的钱还在吗？
    pane: disk
    setup: [CONFIG SET appendfsync no, SET card:bob 15, ":time +10s"]
    choices:
      - text: {en: "No: with no, nothing is logged", zh: 不在：no 就是不写日志}
        say:
          en: That would be `appendonly no`. This setting is only about `fsync`.
          zh: 那是 `appendonly no`。这个配置只管 `fsync`。
      - text: {en: "No: it was not on the disk yet", zh: 不在：还没落盘}
        say:
          en: It was not. But what failed, the process or the machine?
          zh: 确实还没落盘。可出故障的是进程，还是机器？
      - text: {en: "Yes: only a power cut would lose it", zh: 在：只有断电才会丢}
        right: true
        say:
          en: >-
            With a healthy disk, the three modes are equal when the process dies. They differ when the
            machine dies: nothing, about a second, or about 30 seconds.
          zh: >-
            只要磁盘正常，进程崩溃时三种模式没有区别。区别在机器宕机时：
            分别是不丢、丢一秒左右、丢 30 秒左右。
    show:
      - {run: ":crash", prints: [Nothing was lost]}
      - {run: GET card:bob, reply: 15}

  - say:
      en: >-
        Lunch is over: 500 meals, and 500 lines of log for one number. Every start must replay them all.
        Have Redis **rewrite** the **AOF** in the **b**ack**g**round.
      zh: 午饭结束，卖了 500 份。为了一个数字，日志多了 500 行，每次启动都得全部重放。请让 Redis 在后台（BG）**重写**（REWRITE）**AOF**。
    pane: disk
    setup: [CONFIG SET appendfsync everysec, 500 INCR meals, ":time +2s"]
    exercise:
      goal:
        state:
          - {run: INFO persistence, reply: {not: {contains: "aof_rewrites:0"}}}
      solution: BGREWRITEAOF
      hints:
        - en: It is one word, made of three parts. Type `BG` and press Tab.
          zh: 命令是三部分连成的一个词。输入 `BG` 再按 Tab。
        - en: Type `BGREWRITEAOF`.
          zh: 输入 `BGREWRITEAOF`。
      mistakes:
        - attempt: BGSAVE
          say:
            en: That wrote `dump.rdb`, another file altogether. The log is as long as before.
            zh: 这写的是 `dump.rdb`，和日志无关。日志还是那么长。
      explain:
        en: >-
          The old log was never read. A child process wrote what is in **memory** as a new base, and the old
          files were deleted. New writes go to a new incr file.
        zh: 重写根本不读旧日志。子进程把**内存**里的数据写成新的 base，旧文件随后删除，新的写入追加到新的 incr 文件。

  - say:
      en: >-
        Redis rewrites by itself at `auto-aof-rewrite-percentage 100` and `auto-aof-rewrite-min-size 64mb`.
        The last rewrite left 50 MB. At what size is the next?
      zh: 按默认的 `auto-aof-rewrite-percentage 100` 和 `auto-aof-rewrite-min-size 64mb`，Redis 会自动重写。上次重写后是 50 MB，下次在多大时触发？
    pane: disk
    choices:
      - text: {en: 64 MB, zh: 64 MB}
        say:
          en: That is only the floor. The log must also have grown by 100%.
          zh: 这只是下限，日志还得比上次增长 100%。
      - text: {en: 100 MB, zh: 100 MB}
        right: true
        say:
          en: >-
            Both must hold: twice the size after the last rewrite, and over 64 MB. Without the floor, a log as
            tiny as ours would be rewritten every few commands.
          zh: 两个条件都要满足：达到上次重写后的两倍，并且超过 64 MB。要是没有下限，像我们这么小的日志，每写几条命令就得重写一次。
      - text: {en: 114 MB, zh: 114 MB}
        say:
          en: The two are not added. Each is a condition of its own.
          zh: 两个值不是相加的关系，而是各自独立的条件。

  - say:
      en: >-
        A rewrite keeps the disk busy, and `fsync` gets slow. So someone follows a tuning guide, and
        changes one setting. A rewrite is running, and the mode is `appendfsync always`. Yet see in the
        pane where this top-up has stopped.
      zh: >-
        重写时磁盘很忙，`fsync` 会变慢。有人照着调优文章改了一项配置。现在重写正在进行，
        模式是 `appendfsync always`。可你看看面板，这笔充值停在了哪里？
    pane: disk
    setup:
      - SET card:ann 60
      - CONFIG SET appendfsync always rdb-key-save-delay 5000000
      - BGREWRITEAOF
    show:
      - {run: CONFIG SET no-appendfsync-on-rewrite yes, reply: OK}
      - {run: INCRBY card:ann 40, reply: 100}

  - say:
      en: >-
        The power fails, and the top-up is lost in spite of `always`. The canteen's manager wants one
        promise: a top-up that was answered survives a power cut, **even during a rewrite**. Set the
        server up to keep it.
      zh: >-
        这时停电了。尽管是 `always`，这笔充值还是丢了。食堂经理只要一个承诺：回复成功的充值，
        断电也不能丢，**重写期间也一样**。请把服务器配置好。
    pane: disk
    show:
      - {run: ":powercut", prints: [Lost 1 write]}
    challenge:
      goal:
        state:
          - CONFIG SET rdb-key-save-delay 5000000
          - SET probe 0
          - ":time +10m"
          - BGREWRITEAOF
          - SET probe 1
          - ":powercut"
          - {run: GET probe, reply: 1}
      solution: CONFIG SET no-appendfsync-on-rewrite no
      hints:
        - en: "`CONFIG GET *fsync*` shows every setting that has a say."
          zh: "`CONFIG GET *fsync*` 能列出所有相关的配置。"
        - en: Mind the double negative. You want `fsync` to go on during a rewrite.
          zh: 小心双重否定：你要的是重写期间照常 `fsync`。
      mistakes:
        - attempt: CONFIG SET appendfsync always
          say:
            en: It is `always` already. Another setting overrules it while a child is running.
            zh: 现在已经是 `always` 了。是另一项配置在子进程运行期间压过了它。
        - attempt: CONFIG SET auto-aof-rewrite-percentage 0
          say:
            en: Then the log grows without end, and one `BGREWRITEAOF` still opens the gap.
            zh: 那样日志会无限增长，而且只要有人执行 `BGREWRITEAOF`，漏洞依然存在。
      explain:
        en: >-
          With `yes`, any mode acts as `appendfsync no` while a rewrite or a `BGSAVE` runs. It trades
          safety for steadier latency. The default is `no`; change it only knowing that.
        zh: 设为 `yes` 时，只要重写或 `BGSAVE` 在进行，任何模式都等同于 `appendfsync no`，这是用安全换平稳的延迟。默认值是 `no`，想清楚再改。

recap:
  - en: The AOF logs each write, in a form that gives the same result later.
    zh: AOF 记录每一次写入，记录的形式保证以后重放结果相同。
  - en: "If the disk keeps up, a killed process loses nothing: `write` comes before the reply."
    zh: 只要磁盘跟得上，进程被杀就不丢数据，因为先 `write` 后回复。
  - en: "A power cut loses nothing (`always`), about 1 s (`everysec`) or about 30 s (`no`)."
    zh: 断电时：`always` 不丢，`everysec` 丢约 1 秒，`no` 丢约 30 秒。
  - en: A rewrite replaces the log with a new base, made from memory.
    zh: 重写根据内存生成新的 base，取代旧日志。
