format: 1
id: replication
title: {en: A second copy, zh: 主从复制}
summary:
  en: Syncing, stale reads, a chain, and a lost write
  zh: 同步、读到旧值、链式复制，以及丢失的写入
setup: [SET tickets 100, SET nick:7 ann, ":node add", SET draft hello]

steps:
  - say:
      en: >-
        Your whole ticket shop lives on one Redis, port 6379. If that machine dies, so does the shop. The
        prompt says that you are on a second one, 6380. Make it a **replica** of `127.0.0.1 6379`.
      zh: >-
        整个售票系统都在 6379 这一台 Redis 上，机器一挂，生意就停。看提示符，你现在在第二台 6380 上。
        请让它成为 `127.0.0.1 6379` 的**从节点**。
    pane: nodes
    exercise:
      goal:
        state:
          - ":node 6380"
          - {run: ROLE, reply: {includes: [slave, 6379, connected]}}
      solution: REPLICAOF 127.0.0.1 6379
      hints:
        - en: The replica chooses its master. The command reads "replica of", as one word.
          zh: 是从节点来选主节点。命令就是 replica of 连写。
        - en: On 6380, type `REPLICAOF 127.0.0.1 6379`.
          zh: 在 6380 上输入 `REPLICAOF 127.0.0.1 6379`。
      mistakes:
        - attempt: SYN
          when: {typed: ["syn*", "psync*"]}
          say:
            en: There is no `SYN`. A replica sends `PSYNC`, by itself, once `REPLICAOF` has named its master.
            zh: 没有 `SYN` 这条命令。用 `REPLICAOF` 指定主节点之后，从节点会自己发送 `PSYNC`。
        - attempt: REPLICAOF 6379
          when: {reply: {contains: wrong number}}
          say:
            en: It takes the host and the port, as two words.
            zh: 主机和端口都要写，中间用空格隔开。
      explain:
        en: >-
          The two had nothing in common, so the master sent a **full sync**: a snapshot of all its data,
          by default straight down the socket, with no file on the master. It replaced all that 6380 held,
          so its own key, `draft`, is gone.
        zh: >-
          两边毫无交集，所以主节点做了一次**全量同步**：把全部数据的快照发过去，默认直接走网络，
          主节点不落盘。6380 原有的数据被整体替换，它自己的键 `draft` 已经没了。

  - say:
      en: A customer buys a ticket, and the request lands on the replica. What does `DECR tickets` do there?
      zh: 有顾客买票，请求落到了从节点上。在这里执行 `DECR tickets` 会怎样？
    setup: [":node 6380"]
    pane: nodes
    choices:
      - text: {en: It is forwarded to the master, zh: 转发给主节点}
        say:
          en: Redis never forwards a command. Finding the master is the client's job.
          zh: Redis 从不转发命令，找到主节点是客户端的事。
      - text: {en: It is refused, zh: 被拒绝}
        right: true
        say:
          en: >-
            Data flows one way only, so a replica is read-only by default. It adds room for reads and a
            spare copy, but no room for writes.
          zh: 数据只朝一个方向流，所以从节点默认只读。它能分担读请求、留一份备份，但分担不了写。
      - text: {en: "It runs, and the master copies it", zh: 执行，再同步给主节点}
        say:
          en: Then both nodes could sell the last ticket. No data ever flows back to a master.
          zh: 那两个节点就可能各卖一次最后一张票。数据从不回流到主节点。
    show:
      - {run: DECR tickets, reply: {contains: READONLY}}
      - {run: GET tickets, reply: 100}

  - say:
      en: "`:node 6379` takes you to the master. Sell the ticket there, and watch both **offsets** in the pane."
      zh: 用 `:node 6379` 切换到主节点，在那里卖出这张票，同时留意面板里的两个**偏移量**。
    pane: nodes
    exercise:
      goal:
        state:
          - ":node 6380"
          - {run: GET tickets, reply: {between: [0, 99]}}
      solution: [":node 6379", DECR tickets]
      hints:
        - en: Two lines. First change node, then write.
          zh: 一共两行：先切换节点，再写入。
        - en: Type `:node 6379`, then `DECR tickets`.
          zh: 输入 `:node 6379`，再输入 `DECR tickets`。
      mistakes:
        - attempt: DECR tickets
          when: {reply: {contains: READONLY}}
          say:
            en: The prompt still says 6380. Type `:node 6379` first.
            zh: 提示符还是 6380。先输入 `:node 6379`。
      explain:
        en: >-
          After the snapshot, the master sends each write as a stream of commands. The offset counts the
          **bytes** of that stream. Equal offsets mean equal data, and the gap between two is the lag.
          `INFO replication` shows them.
        zh: >-
          快照之后，主节点把每条写命令源源不断地发给从节点。偏移量就是这条命令流的**字节数**：偏移量相同，数据就相同；
          差多少，就落后多少。`INFO replication` 里能查到。

  - say:
      en: >-
        The link to the replica now has a delay of 2 s. Ann changes her nickname to `annie` and gets OK.
        Her page reloads at once, from the replica. What does she see?
      zh: 现在链路有 2 秒延迟。Ann 把昵称改成 `annie`，得到了 OK。页面立刻刷新，读的是从节点。她会看到什么？
    setup: [":node 6379", ":link 6380 slow 2s"]
    pane: nodes
    choices:
      - text: {en: "annie, since the write was acknowledged", zh: annie，写入已经成功了}
        say:
          en: The OK came from the master alone. Did it wait for anybody?
          zh: 那个 OK 只代表主节点。它等过别人吗？
      - text: {en: "annie, after a wait of 2 s", zh: 等 2 秒后看到 annie}
        say:
          en: The replica cannot know that a write is on its way, so it has nothing to wait for.
          zh: 从节点并不知道有写入正在路上，也就无从等起。
      - text: {en: Her old name, zh: 旧昵称}
        right: true
        say:
          en: >-
            Replication is **asynchronous**: the master answers first, and the replica hears later. The
            pane shows her write still on the wire. Read from the master whatever must be fresh.
          zh: 复制是**异步**的：主节点先回复，从节点后收到。面板里能看到她的写入还在路上。必须读到最新值的请求，要发给主节点。
    show:
      - {run: SET nick:7 annie, reply: OK}
      - ":node 6380"
      - {run: GET nick:7, reply: ann}

  - say:
      en: >-
        You have just recorded a payment on the master, and want to **know** that the replica has it.
        `WAIT replicas milliseconds` blocks until then. Wait for 1 replica, for up to 10000 ms. The clock is
        stopped, so then move it with `:time +4s`.
      zh: >-
        你刚在主节点上记下一笔付款，想**确认**从节点也收到了。`WAIT <从节点数> <毫秒数>` 会一直阻塞到那时。
        请等待 1 个从节点，最多 10000 毫秒。时钟是停着的，之后再用 `:time +4s` 快进。
    setup: [":time +4s", ":node 6379", SET paid:1 yes]
    pane: nodes
    exercise:
      goal:
        reply: 1
        typed: ["wait *", ":time *"]
      solution: [WAIT 1 10000, ":time +4s"]
      hints:
        - en: The write takes 2 s to get there, and the acknowledgement 2 s to come back.
          zh: 写入过去要 2 秒，确认回来还要 2 秒。
        - en: Type `WAIT 1 10000`, then `:time +4s`.
          zh: 输入 `WAIT 1 10000`，再输入 `:time +4s`。
      mistakes:
        - attempt: WAIT 0 10000
          when: {reply: 0}
          say:
            en: 0 replicas had confirmed when `WAIT` ended. Ask for 1, and allow at least 4000 ms.
            zh: "`WAIT` 结束时有 0 个从节点确认。要等 1 个，并且至少给它 4000 毫秒。"
      explain:
        en: >-
          1 replica has confirmed, at the price of a round trip. Always check that number: on a timeout
          `WAIT` just answers a smaller one, with no error, and the write is **not** undone.
        zh: >-
          有 1 个从节点确认了，代价是一次网络往返。一定要检查这个数字：
          超时的话 `WAIT` 只是返回一个更小的数，不报错，写入也**不会**回滚。

  - say:
      en: A cable is pulled, and the master sells two more tickets. When the link is back, what does it send?
      zh: 网线被拔了，这期间主节点又卖出两张票。链路恢复后，主节点会发送什么？
    setup: [":link 6380 mend", ":node 6379", ":link 6380 cut", 2 DECR tickets]
    pane: nodes
    choices:
      - text: {en: Just the two commands, zh: 只发这两条命令}
        right: true
        say:
          en: >-
            The replica says `PSYNC`, with the id of its history and its offset. The master keeps the end of
            the stream in a **backlog**, finds the missing bytes there, and sends only those: a **partial
            resync**.
          zh: >-
            从节点发送 `PSYNC`，带上复制 ID 和自己的偏移量。主节点把命令流的最后一段留在**积压缓冲区**里，
            从中找出缺的那些字节补发过去，这就是**部分重同步**。
      - text: {en: A new snapshot of everything, zh: 重新发一份完整快照}
        say:
          en: That would be gigabytes after every hiccup. The replica knows exactly how far it got.
          zh: 那网络每抖一下就得传几个 GB。从节点很清楚自己同步到了哪里。
      - text: {en: "Nothing: it only sends new writes", zh: 不补发，只发之后的写入}
        say:
          en: Then the replica would be two tickets out for ever.
          zh: 那从节点就永远差两张票了。
    show:
      - ":link 6380 mend"
      - {run: ":pane nodes", prints: [last sync was partial]}

  - say:
      en: >-
        Someone has shrunk the backlog to 16 KB. During the next outage 1000 orders came in, about 37 KB, and
        the pane shows the price: another full sync. Change `repl-backlog-size` on the master so that such an
        outage stays cheap.
      zh: >-
        有人把积压缓冲区改成了 16 KB。又一次断线期间来了 1000 个订单，约 37 KB，代价就在面板里：再来一次全量同步。
        请修改主节点的 `repl-backlog-size`，让这样的断线不再引发全量同步。
    setup:
      - ":node 6379"
      - CONFIG SET repl-backlog-size 16kb
      - ":link 6380 cut"
      - ":fill string order 1000"
      - ":link 6380 mend"
    pane: nodes
    exercise:
      goal:
        state:
          - ":node 6379"
          - {run: CONFIG GET repl-backlog-size, reply: [repl-backlog-size, {between: [37888, 1.0e+19]}]}
      solution: CONFIG SET repl-backlog-size 1mb
      hints:
        - en: It must hold all that is written during an outage. Use `CONFIG SET`.
          zh: 它得装下断线期间的全部写入。用 `CONFIG SET` 修改。
        - en: On 6379, type `CONFIG SET repl-backlog-size 1mb`.
          zh: 在 6379 上输入 `CONFIG SET repl-backlog-size 1mb`。
      mistakes:
        - attempt: CONFIG SET repl-backlog-size 1000
          when: {typed: "config set repl-backlog-size *", reply: OK}
          say:
            en: The size is in bytes, not commands. The master, 6379, needs more than 37 KB.
            zh: 单位是字节，不是命令条数。主节点 6379 需要 37 KB 以上。
      explain:
        en: >-
          Size it as bytes written per second, times the longest outage that you expect. The default, 1 MB,
          lasts a busy master less than a second, and each full sync costs it a fork and the whole data set.
        zh: >-
          大小按“每秒写入的字节数 × 预计最长的断线时间”来估。默认的 1 MB 在繁忙的主节点上撑不过一秒，
          而每次全量同步都要 fork 一次，再传一遍全部数据。

  - say:
      en: >-
        Reports need a third copy, and you are on it: 6381. But the master is busy, and should not have to
        feed a second replica. Get the data here without adding to its work.
      zh: 报表系统需要第三份数据，你现在就在这个新节点 6381 上。但主节点很忙，不想再多带一个从节点。请在不增加它负担的前提下把数据同步过来。
    setup: [":node add 6381"]
    pane: nodes
    exercise:
      goal:
        state:
          - ":node 6381"
          - {run: ROLE, reply: {includes: [slave, 6380, connected]}}
      solution: REPLICAOF 127.0.0.1 6380
      hints:
        - en: A replica can have replicas of its own.
          zh: 从节点也可以有自己的从节点。
        - en: On 6381, type `REPLICAOF 127.0.0.1 6380`.
          zh: 在 6381 上输入 `REPLICAOF 127.0.0.1 6380`。
      mistakes:
        - attempt: REPLICAOF 127.0.0.1 6379
          when: {typed: "*of * 6379"}
          say:
            en: That works, but now the master sends every write twice. Who else has the stream?
            zh: 能同步，但主节点现在每条写入都要发两遍。还有谁手里有这条命令流？
      explain:
        en: >-
          A **chain**. 6380 passes on the very bytes that it receives, so all three offsets agree. The price:
          delays add up along the chain, and if 6380 fails, 6381 goes stale with it.
        zh: 这就是**链式复制**。6380 把收到的字节原样往下传，所以三个偏移量一致。代价是延迟逐级累加，而且 6380 一出故障，6381 也跟着停更。

  - say:
      en: >-
        The master is cut off from both replicas, though one web server still reaches it, and has just been
        told OK for `SET paid:2 yes`. To everyone else it looks dead. You are on 6380: **promote** it to a
        master.
      zh: >-
        主节点与两个从节点都失联了，不过有一台 Web 服务器还连得上它，刚刚执行 `SET paid:2 yes` 得到了 OK。
        在其他人看来它已经宕机。你在 6380 上，请把它**提升**为主节点。
    setup: [":link 6379 cut", ":node 6379", SET paid:2 yes, ":node 6380"]
    pane: nodes
    exercise:
      goal:
        state:
          - ":node 6380"
          - {run: ROLE, reply: {includes: [master]}}
      solution: REPLICAOF NO ONE
      hints:
        - en: A master is a replica of no one.
          zh: 主节点就是“不做任何人（no one）的从节点”。
        - en: On 6380, type `REPLICAOF NO ONE`.
          zh: 在 6380 上输入 `REPLICAOF NO ONE`。
      mistakes:
        - attempt: REPLICAOF NOONE
          when: {reply: {contains: wrong number}}
          say:
            en: "`NO ONE` is two words."
            zh: "`NO ONE` 是两个词。"
      explain:
        en: >-
          6380 takes writes now, and 6381 followed with a partial resync. No replica does this by itself:
          Sentinel or a cluster gives the order. But look at the pane. There are **two** masters, with
          different offsets.
        zh: >-
          6380 可以写入了，6381 通过部分重同步跟了上来。从节点不会自己这么做，要由哨兵或集群来发起。
          但请看面板：现在有**两个**主节点，偏移量还不一样。

  - say:
      en: The network heals, and 6379 is made a replica of 6380. What becomes of the payment `paid:2`?
      zh: 网络恢复了，6379 被设为 6380 的从节点。那笔付款 `paid:2` 会怎样？
    setup: [":link 6379 mend", ":node 6379"]
    pane: nodes
    choices:
      - text: {en: It is merged into the new master, zh: 合并到新的主节点}
        say:
          en: Data only ever flows from a master to its replicas.
          zh: 数据只会从主节点流向从节点。
      - text: {en: It stays on 6379 alone, zh: 只留在 6379 上}
        say:
          en: A replica is an exact copy. 6379 has bytes that are not in its new master's history.
          zh: 从节点必须是一模一样的副本，而 6379 有一段字节不在新主节点的历史里。
      - text: {en: It is lost, zh: 丢失}
        right: true
        say:
          en: >-
            The two histories had parted, so 6379 got a full sync, which wiped the payment. A client was
            told OK for a write that no longer exists anywhere.
          zh: 两边的历史已经分叉，6379 只能全量同步，这笔付款就被冲掉了。客户端得到过 OK 的写入，如今哪里都找不到。
    show:
      - {run: REPLICAOF 127.0.0.1 6380, reply: OK}
      - {run: GET paid:2, reply: nil}

  - say:
      en: >-
        Next time, let the cut-off master say no. Set up 6380 so that it takes writes as usual, but
        refuses them when it has no replica left.
      zh: 下一次，让失联的主节点学会拒绝。请配置 6380：平时照常写入，一个从节点都不剩时拒绝写入。
    setup: [":node 6380"]
    pane: nodes
    challenge:
      goal:
        state:
          - ":link 6380 mend"
          - ":node 6380"
          - {run: SET probe 1, reply: OK}
          - ":link 6380 cut"
          - {run: SET probe 2, reply: {contains: NOREPLICAS}}
      solution: CONFIG SET min-replicas-to-write 1
      hints:
        - en: Look at `CONFIG GET min-*`. One setting is the least number of replicas that a write needs.
          zh: 看看 `CONFIG GET min-*`，其中一项规定了写入至少需要几个从节点。
        - en: Type `CONFIG SET min-replicas-to-write 1`.
          zh: 输入 `CONFIG SET min-replicas-to-write 1`。
      mistakes:
        - attempt: CONFIG SET min-replicas-to-write 3
          when:
            typed: "config set min-*-to-write *"
            state:
              - {run: SET probe 1, reply: {contains: NOREPLICAS}}
          say:
            en: It has only two replicas, so now it refuses every write.
            zh: 它只有两个从节点，这下所有写入都被拒绝了。
      explain:
        en: >-
          Try `:link 6380 cut` and a write. The lab notices a cut at once. A real master goes on for up to
          `min-replicas-max-lag`, 10 s, so this **limits** the loss and does not end it. For a write that
          matters, use `WAIT` too.
        zh: >-
          可以试试 `:link 6380 cut` 之后再写入。实验室会立刻发现断线，而真实的主节点最多还会继续写 `min-replicas-max-lag`
          （10 秒），所以这只能**减少**丢失，不能杜绝。重要的写入还要配合 `WAIT`。

recap:
  - en: A replica starts from a snapshot, then repeats its master's stream of writes. Offsets count its bytes.
    zh: 从节点先加载快照，再重放主节点的写命令流；偏移量是这条流的字节数。
  - en: After an outage, the backlog decides between a partial resync and a full one.
    zh: 断线之后是部分重同步还是全量同步，取决于积压缓冲区。
  - en: "Replication is asynchronous: reads can be stale, and a promotion can lose writes."
    zh: 复制是异步的：可能读到旧值，主从切换也可能丢写入。
  - en: "`WAIT` and `min-replicas-to-write` narrow that window, and do not close it."
    zh: "`WAIT` 和 `min-replicas-to-write` 能缩小这个窗口，但无法彻底消除。"
