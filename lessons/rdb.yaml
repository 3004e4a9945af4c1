format: 1
id: rdb
title: {en: "Snapshots: RDB", zh: RDB 快照}
summary: {en: "SAVE, BGSAVE, save points and a backup", zh: SAVE、BGSAVE、自动保存和备份}

steps:
  - say:
      en: >-
        A theatre keeps its count of free seats in Redis. The pane shows the three places where a
        write can be, and this one is in the first only. Tonight the process gets killed. Do it
        yourself: type `:crash`.
      zh: >-
        剧院把余票数存在 Redis 里。面板列出了一次写入可能所在的三个地方，而这次写入只到了第一个。
        今晚，进程会被杀掉。你来动手：输入 `:crash`。
    pane: disk
    show:
      - run: SET seats 300
        reply: OK
    exercise:
      goal:
        typed: ["?*crash", "?*powercut"]
      solution: ":crash"
      hints:
        - en: It is a command of the lab, so it starts with a colon.
          zh: 这是实验室的命令，要以冒号开头。
        - en: Type `:crash`. It is `kill -9`, followed by a fresh start.
          zh: 输入 `:crash`，相当于 `kill -9` 之后再启动。
      mistakes:
        - attempt: crash
          say:
            en: Redis has no such command. With a colon in front, the lab does it.
            zh: Redis 没有这个命令。前面加上冒号，由实验室来做。
      explain:
        en: >-
          `OK` meant "it is in memory", and no more. Memory goes with the process. The new process
          looked for a file, found none, and began with nothing.
        zh: "`OK` 只表示“已经写进内存”。进程没了，内存也就没了。新进程去找数据文件，没找到，只好从零开始。"

  - say:
      en: >-
        The count is back in. This time, have Redis write all its data to a file: a **snapshot**.
        The command is the plain English word for it.
      zh: 余票数已经重新写好。这一次，让 Redis 把全部数据写进一个文件，也就是**快照**。命令就是“保存”的英文。
    pane: disk
    show:
      - run: SET seats 300
        reply: OK
    exercise:
      goal:
        state: [":crash", {run: GET seats, reply: 300}]
      solution: SAVE
      hints:
        - en: Four letters, and no arguments.
          zh: 四个字母，不带参数。
        - en: Type `SAVE`.
          zh: 输入 `SAVE`。
      mistakes:
        - attempt: SAVE seats
          when: {typed: "*save *"}
          say:
            en: A snapshot is always of everything, all 16 databases. Name no key.
            zh: 快照总是包含全部数据，16 个库一个不少，所以不用写键名。
      explain:
        en: >-
          That is `dump.rdb`, byte by byte. It holds values, not commands: a type, the key, and
          300 as a two-byte number. A checksum ends it. Such a file is small, and quick to load.
        zh: >-
          这就是 `dump.rdb` 的每一个字节。里面存的是值，不是命令：类型、键名、用两个字节表示的
          300，最后是校验和。这样的文件体积小，加载快。

  - say:
      en: Two tickets are sold, and then the process is killed again. How many seats does Redis report?
      zh: 卖出两张票之后，进程又被杀掉了。重启后 Redis 里的余票是多少？
    pane: disk
    setup: [SET seats 300, SAVE, DECR seats, DECR seats]
    choices:
      - text: {en: "298: it saves as it dies", zh: 298：退出前会保存一次}
        say:
          en: A killed process gets no last word. It runs not one more instruction.
          zh: 被杀掉的进程没有机会善后，一条指令也执行不了。
      - text: {en: "300: as of the snapshot", zh: 300：快照那一刻的值}
        right: true
        say:
          en: >-
            A snapshot is one instant, and all that came after it is lost. Two seats will now be sold
            twice. So snapshots must be frequent, and `SAVE` makes **every client wait** until it is done.
          zh: >-
            快照只记录一个瞬间，之后的写入全部丢失，这两个座位会被再卖一次。所以快照得经常做，
            可是 `SAVE` 会让**所有客户端一直等**到它写完。
      - text: {en: "None: the file is out of date, and is refused", zh: 没有：文件过时了，不会加载}
        say:
          en: Nothing tells Redis that the file is out of date. It loads what it finds.
          zh: Redis 无从知道文件已经过时，找到什么就加载什么。
    show:
      - {run: ":crash", prints: [Lost 2 writes]}
      - {run: GET seats, reply: 300}

  - say:
      en: >-
        The theatre has grown to 10,000 keys, and we have slowed saving to ten seconds. The box office
        cannot stop for that long. Take the snapshot in the **b**ack**g**round.
      zh: 剧院的数据涨到了一万个键，我们还特意把保存放慢到十秒。售票窗口可停不了这么久。请在**后台**（background）做快照。
    pane: disk
    setup: [SET seats 300, DEBUG POPULATE 9999 ticket, ":time +1s", CONFIG SET rdb-key-save-delay 990]
    exercise:
      goal:
        state:
          - {run: INFO persistence, reply: {contains: "rdb_bgsave_in_progress:1"}}
      solution: BGSAVE
      hints:
        - en: Put two letters in front of the command that you know.
          zh: 在刚才那个命令前面加两个字母。
        - en: Type `BGSAVE`.
          zh: 输入 `BGSAVE`。
      mistakes:
        - attempt: SAVE
          say:
            en: On a real server, nobody could have bought a ticket until that ended.
            zh: 在真实的服务器上，这条命令结束之前谁也买不了票。
      explain:
        en: >-
          The reply says **started**, not done. The lab's clock is paused, so the save stands at its
          very beginning, and we can look around.
        zh: 回复说的是**已开始**，不是已完成。实验室的时钟停着，保存就停在刚起步的地方，正好让我们看个仔细。

  - say:
      en: The snapshot must show one instant, yet sales go on while it is written. How does Redis manage both?
      zh: 快照必须是同一瞬间的数据，可写快照的时候还在卖票。Redis 怎么做到两不误？
    pane: disk
    choices:
      - text: {en: "A second thread writes it, locking each key", zh: 另开一个线程来写，逐个给键加锁}
        say:
          en: A thread shares the live memory, so it would see early keys old and late keys new.
          zh: 线程看到的是同一份内存，先写的键是旧的，后写的键是新的，不是同一瞬间。
      - text: {en: It first copies all the data, zh: 先把全部数据复制一份}
        say:
          en: That would be a long pause, and twice the memory. See the pane for how much has been copied.
          zh: 那样既要停顿很久，又要两倍内存。看看面板，到现在复制了多少？
      - text: {en: A child process shares its memory, zh: 子进程和它共享内存}
        right: true
        say:
          en: >-
            `fork` makes a child **process**, not a thread. Both see the same pages of memory, and
            nothing is copied until one of them writes to a page. That is **copy-on-write**.
          zh: >-
            `fork` 出来的是子**进程**，不是线程。父子进程看到的是同一批内存页，只有某一方要修改某一页时，
            才复制那一页。这就是**写时复制**。

  - say:
      en: The child is still at work. Sell a ticket by taking one from `seats`, and watch the count of copied pages.
      zh: 子进程还在写。把 `seats` 减一，卖出一张票，同时留意已复制的页数。
    pane: disk
    setup: [":time +4s"]
    exercise:
      goal:
        state:
          - {run: GET seats, reply: 299}
          - {run: INFO persistence, reply: {contains: "rdb_bgsave_in_progress:1"}}
      solution: DECR seats
      hints:
        - en: The opposite of `INCR`.
          zh: 和 `INCR` 相反的那个命令。
        - en: Type `DECR seats`.
          zh: 输入 `DECR seats`。
      mistakes:
        - attempt: GET seats
          say:
            en: A read copies nothing, so the count stays. It takes a write.
            zh: 读操作不会引起复制，页数不变。得写一次才行。
      explain:
        en: >-
          A few bytes changed, and whole pages were copied. The more a server writes during a save, the
          more memory it needs: at worst, twice as much in all. Leave room for that.
        zh: >-
          只改了几个字节，复制的却是整页。保存期间写得越多，占用的内存就越多，最坏时总量会翻倍。
          部署时要留出余量。

  - say:
      en: The save finishes six seconds **after** that sale. Then the process is killed. How many seats?
      zh: 这张票卖出六秒**之后**，快照才写完。接着进程被杀掉。余票是多少？
    pane: disk
    setup: [":time +7s"]
    choices:
      - text: {en: "299: the sale came before the end", zh: 299：卖票发生在写完之前}
        say:
          en: The sale went to the parent's copy of the page. The child never saw it.
          zh: 那次修改落在父进程自己复制出的页上，子进程根本看不到。
      - text: {en: "300: the sale came after the start", zh: 300：卖票发生在开始之后}
        right: true
        say:
          en: A snapshot holds the instant of the `fork`, however long it takes to write.
          zh: 不管写了多久，快照里都是 `fork` 那一瞬间的数据。
    show:
      - {run: ":crash", prints: [Lost 1 write]}
      - {run: GET seats, reply: 300}

  - say:
      en: >-
        Nobody types `BGSAVE` all night. A **save point**, `SECONDS CHANGES`, does it once both have
        been reached. By default a lone sale waits an hour. Use `CONFIG SET save` so that it waits a minute.
      zh: >-
        没人会整晚守着敲 `BGSAVE`。**保存点**写成 `<秒数> <修改次数>`，两个条件都满足就自动保存。按默认配置，
        单独一次修改要等一小时。请用 `CONFIG SET save` 把它缩短到一分钟。
    pane: disk
    setup: [":reset", SET seats 300, SAVE, DECR seats]
    exercise:
      goal:
        state: [SET probe 1, SAVE, SET probe 2, ":time +62s", ":crash", {run: GET probe, reply: 2}]
      solution: CONFIG SET save "60 1"
      hints:
        - en: 60 seconds, 1 change. The two numbers are one value, so quote them.
          zh: 60 秒，1 次修改。两个数字合起来是一个值，要加引号。
        - en: Type `CONFIG SET save "60 1"`.
          zh: 输入 `CONFIG SET save "60 1"`。
      mistakes:
        - attempt: CONFIG SET save 60 1
          when: {reply: {contains: ERR}}
          say:
            en: 'Without quotes these are two arguments. Write `"60 1"`.'
            zh: 不加引号就成了两个参数。要写成 `"60 1"`。
        - attempt: CONFIG SET save "1 60"
          say:
            en: That waits for 60 changes. The seconds come first.
            zh: 这样要攒够 60 次修改才保存。秒数写在前面。
      explain:
        en: >-
          The pane counts down; `:time +61s` gets you there. You have bought a smaller loss, up to a
          minute, with more forks. No save point makes it zero.
        zh: 面板开始倒计时了，用 `:time +61s` 可以直接跳过去。多做几次 fork，换来最多丢一分钟的数据。但保存点再密，也做不到一点不丢。

  - say:
      en: A colleague turns save points off with `save ""`. A sale later, they stop Redis politely, with `SHUTDOWN`. Is the sale kept?
      zh: 同事用 `save ""` 关掉了保存点。又卖出一张票后，他用 `SHUTDOWN` 正常关闭 Redis。这张票的记录还在吗？
    pane: disk
    setup: [SET seats 299, SAVE, CONFIG SET save "", DECR seats]
    choices:
      - text: {en: "Yes: SHUTDOWN always runs BGSAVE", zh: 在：SHUTDOWN 总会执行 BGSAVE}
        say:
          en: It never forks, for there is nobody left to serve. And it does not always save.
          zh: 都要关了，不用再服务谁，所以它不会 fork；而且它也不是总会保存。
      - text: {en: "No: with no save point it saves nothing", zh: 不在：没有保存点就不保存}
        right: true
        say:
          en: >-
            `SHUTDOWN` does a blocking save if any save point is set, AOF or no AOF, and otherwise none.
            `SHUTDOWN SAVE` and `SHUTDOWN NOSAVE` decide it outright. The lab's `:restart` is a `SHUTDOWN`
            and a new start.
          zh: >-
            只要配置了保存点，`SHUTDOWN` 就会做一次阻塞式保存，与是否开启 AOF 无关；
            没配置就不保存。`SHUTDOWN SAVE` 和 `SHUTDOWN NOSAVE` 可以明确指定。
            实验室的 `:restart` 就是 `SHUTDOWN` 之后再启动。
    show:
      - {run: ":restart", prints: [without saving, Lost 1 write]}

  - say:
      en: >-
        Each snapshot replaces the last, and a client may not change `dir` to save one elsewhere. So a
        backup is a copy of the file, which the lab makes with `:backup NAME`. More seats have just been
        sold. Make a backup called `friday` that has all the sales.
      zh: >-
        每次快照都会覆盖上一份，客户端也不能修改 `dir` 把它存到别处。所以备份就是复制文件，
        在实验室里用 `:backup 名字`。刚才又卖出了一批票，请做一个包含全部售票记录的备份，名叫 `friday`。
    pane: disk
    setup: [CONFIG SET save "3600 1", SET seats 299, SAVE]
    show:
      - {run: CONFIG SET dir /usr/local, reply: {contains: protected}}
      - {run: DECRBY seats 49, reply: 250}
    exercise:
      goal:
        state: [":restore friday appendonly no", {run: GET seats, reply: 250}]
      solution: [SAVE, ":backup friday"]
      hints:
        - en: The backup is a copy of the file. Does the file have the last sale?
          zh: 备份只是文件的副本。文件里有最后那笔销售吗？
        - en: First `SAVE`, then `:backup friday`.
          zh: 先 `SAVE`，再 `:backup friday`。
      mistakes:
        - attempt: ":backup friday"
          say:
            en: That copied the old snapshot, with 299 seats. Take a new one, and copy again.
            zh: 复制的是旧快照，里面还是 299。先做一次新快照，再复制。
      explain:
        en: >-
          Copying is safe while Redis runs: it writes a temporary file and renames it, so `dump.rdb`
          is always whole. Keep real backups on another machine.
        zh: Redis 运行时也可以放心复制：它先写临时文件再改名，所以 `dump.rdb` 总是完整的。真正的备份要放到另一台机器上。

  - say:
      en: On Saturday someone types `FLUSHALL` in the wrong window. Get the 250 seats back.
      zh: 周六，有人在错误的窗口里敲了 `FLUSHALL`。请把那 250 张余票找回来。
    pane: disk
    show:
      - {run: FLUSHALL, reply: OK}
    challenge:
      goal:
        typed: "*restore*"
        state:
          - {run: GET seats, reply: 250}
      solution: ":restore friday"
      hints:
        - en: Look at `dump.rdb` in the pane. Is there a key in it? What else is on the disk?
          zh: 看看面板里的 `dump.rdb`，里面还有键吗？磁盘上还有什么？
        - en: "`:restore NAME` stops Redis, puts a backup in the snapshot's place, and starts it."
          zh: "`:restore 名字` 会关闭 Redis，用备份替换快照，再启动。"
      mistakes:
        - attempt: ":crash"
          when: {typed: ["?*crash", "*restart", "?*powercut", "shutdown*"]}
          say:
            en: Too late. With a save point set, `FLUSHALL` at once saved an empty snapshot.
            zh: 来不及了。只要配置了保存点，`FLUSHALL` 就会立刻保存一份空快照。
        - attempt: SET seats 250
          when: {typed: "set *"}
          say:
            en: One key you can remember. Ten thousand you could not, so use the backup.
            zh: 一个键你记得住，一万个就不行了。请用备份。
      explain:
        en: >-
          On a real server: stop Redis **first**, or its last save overwrites your copy. Put the file
          where `CONFIG GET dir` says, under the name in `dbfilename`. That need not be beside `redis.conf`.
        zh: >-
          在真实的服务器上要**先**关闭 Redis，否则它退出时的保存会覆盖你的副本。文件要放进 `CONFIG GET dir`
          给出的目录，按 `dbfilename` 命名；这个目录不一定是 `redis.conf` 所在的目录。

recap:
  - en: A snapshot holds one instant. A crash loses all that came after it.
    zh: 快照只记录一个瞬间，崩溃会丢掉此后的全部写入。
  - en: "`SAVE` blocks. `BGSAVE` forks a process, and each page written meanwhile is copied."
    zh: "`SAVE` 会阻塞；`BGSAVE` fork 子进程，期间被修改的内存页都要复制。"
  - en: Save points trigger `BGSAVE`, and make `SHUTDOWN` and `FLUSHALL` save too.
    zh: 保存点会触发 `BGSAVE`，也让 `SHUTDOWN` 和 `FLUSHALL` 顺带保存。
  - en: A backup is a copy of `dump.rdb`. To restore it, stop Redis and put it in `dir`.
    zh: 备份就是 `dump.rdb` 的副本。恢复时先关闭 Redis，再把它放进 `dir`。
