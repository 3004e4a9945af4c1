format: 1
id: cluster
title: {en: Too big for one machine, zh: 集群}
summary:
  en: Slots and hash tags, MOVED against ASK, a slot cache, skew and hot keys
  zh: 槽与 hash tag、MOVED 与 ASK、槽位缓存、数据倾斜与热点键
setup: [":cluster"]

steps:
  - say:
      en: >-
        Your live-streaming site has outgrown one machine, so three masters share the keys. A key's **slot**
        is CRC16(key) mod 16384, and each master owns a range of slots. You are on 7001. Store the key
        `foo`, with any value. `:node PORT` changes node.
      zh: >-
        你的直播网站一台机器已经装不下了，于是由三个主节点分担。键所在的**槽**是 CRC16(键) mod 16384，
        每个主节点负责一段槽。你在 7001 上，请写入键 `foo`，值随意。`:node 端口` 可以切换节点。
    pane: nodes
    exercise:
      goal:
        state:
          - ":node 7003"
          - {run: EXISTS foo, reply: 1}
      solution: [":node 7003", SET foo 1]
      hints:
        - en: Just try `SET foo 1`, and read the error.
          zh: 直接试试 `SET foo 1`，再读一读报错。
        - en: Type `:node 7003`, then `SET foo 1`.
          zh: 输入 `:node 7003`，再输入 `SET foo 1`。
      mistakes:
        - attempt: SET foo 1
          when: {reply: {contains: MOVED 12182}}
          say:
            en: Nothing was stored. `MOVED` names the slot, 12182, and the node that owns it. Go there and try again.
            zh: 没有写进去。`MOVED` 给出了槽号 12182 和负责它的节点。到那个节点上再试一次。
      explain:
        en: >-
          A node never forwards a command. It answers **MOVED**, and the client must go there itself. From
          now on this client will, as `redis-cli -c` does.
        zh: 节点从不转发命令，只回答 **MOVED**，客户端得自己过去。从下一步起，这个客户端会像 `redis-cli -c` 那样自动跟随。

  - say:
      en: Save a viewer with `MSET user:1:name ann user:1:city oslo`. The client follows redirections. What happens?
      zh: 用 `MSET user:1:name ann user:1:city oslo` 保存一位观众，客户端会跟随重定向。结果会怎样？
    setup: [":redirect follow"]
    pane: nodes
    choices:
      - text: {en: Each key goes to its own node, zh: 两个键各自写到自己的节点}
        say:
          en: "`MSET` is atomic, and no node can promise that for a key on another."
          zh: "`MSET` 是原子的，而一个节点没法替别的节点上的键作保证。"
      - text: {en: "Both go to one node: they share a prefix", zh: 前缀相同，写到同一个节点}
        say:
          en: The whole name is hashed, so similar names land far apart.
          zh: 参与哈希的是整个键名，名字再像也会落到很远的地方。
      - text: {en: An error, zh: 报错}
        right: true
        say:
          en: >-
            **CROSSSLOT**. All keys of a command, a transaction or a script must be in one slot; even two
            slots of the same node will not do. Nor can you split by database: a cluster has only number 0.
          zh: >-
            **CROSSSLOT**。一条命令、一个事务或一段脚本里的键必须在同一个槽，哪怕两个槽在同一个节点上也不行。
            也别想按数据库划分业务：集群只有 0 号库。
    show:
      - {run: MSET user:1:name ann user:1:city oslo, reply: {contains: CROSSSLOT}}
      - {run: SELECT 1, reply: {contains: not allowed in cluster mode}}

  - say:
      en: >-
        The formula has an exception. If a key holds `{braces}`, only what is between them is hashed: the
        **hash tag**. Rename the viewer's two keys so that one `MSET` stores both.
      zh: >-
        这个公式有个例外：键名里有 `{花括号}` 时，只有括号里的内容参与哈希，这叫 **hash tag**。
        请给这位观众的两个键改个名字，用一条 `MSET` 同时写入。
    pane: nodes
    show:
      - {run: CLUSTER KEYSLOT foo, reply: 12182}
      - {run: "CLUSTER KEYSLOT {foo}x", reply: 12182}
    exercise:
      goal:
        typed: "mset *{*}* * *{*}* *"
        reply: OK
      solution: "MSET {user:1}:name ann {user:1}:city oslo"
      hints:
        - en: Put braces round the part that the two names share.
          zh: 把两个键名相同的那部分用花括号括起来。
        - en: Type `MSET {user:1}:name ann {user:1}:city oslo`.
          zh: 输入 `MSET {user:1}:name ann {user:1}:city oslo`。
      mistakes:
        - attempt: MSET (user:1):name ann (user:1):city oslo
          when: {typed: "mset *(*", reply: {contains: CROSSSLOT}}
          say:
            en: Round brackets are ordinary characters. Only `{` and `}` make a tag.
            zh: 圆括号只是普通字符，只有 `{` 和 `}` 才构成 hash tag。
        - attempt: "MSET user:1:{name} ann user:1:{city} oslo"
          when: {reply: {contains: CROSSSLOT}}
          say:
            en: Still two slots. Both keys need braces, with the **same** text inside.
            zh: 还是两个槽。两个键都要带花括号，而且括号里的内容要**相同**。
      explain:
        en: >-
          The pane shows what was hashed: the tag alone. Keys with one tag always share a slot, so they can
          be used together, and move together.
        zh: 面板显示了参与哈希的内容：只有 tag。tag 相同的键永远在同一个槽，所以能一起操作，也会一起迁移。

  - say:
      en: >-
        300 sign-ups have just been written, and the pane counts the redirections: each is a wasted round
        trip. A client library fetches `CLUSTER SLOTS` once, and hashes keys itself. How many redirections
        will it get?
      zh: >-
        刚才写入了 300 个新用户，面板统计了重定向的次数，每一次都白跑一个来回。
        客户端库会先取一次 `CLUSTER SLOTS`，再自己算槽号。它会被重定向几次？
    setup: [":redirect follow", ":fill string viewer 300"]
    pane: nodes
    choices:
      - text: {en: None, zh: 0 次}
        right: true
        say:
          en: >-
            With a **slot cache**, every command goes straight to its node, so a cluster answers in one round
            trip, like a single Redis. If a slot moves, one `MOVED` tells the client to refresh its map.
          zh: >-
            有了**槽位缓存**，每条命令都直达目标节点，集群和单机一样只要一个来回。槽搬家了也不怕，
            收到一次 `MOVED` 就刷新缓存。
      - text: {en: "One for each key, the first time", zh: 每个键第一次访问时 1 次}
        say:
          en: It does not cache keys. It knows the formula, and who owns every slot.
          zh: 它缓存的不是键。它知道公式，也知道每个槽归谁。
    show:
      - ":redirect cache"
      - ":fill string viewer 300"
      - {run: ":pane nodes", prints: [0 of 300 redirected]}

  - say:
      en: >-
        A colleague is tired of CROSSSLOT, and names all 900 products `{shop}:1`, `{shop}:2` and so on. 7001
        fills up. Will adding masters spread them?
      zh: 同事受够了 CROSSSLOT，把 900 个商品全都命名为 `{shop}:1`、`{shop}:2`……结果 7001 快满了。加几个主节点能把它们分散开吗？
    setup: [":redirect cache", ":fill string {shop} 900"]
    pane: nodes
    choices:
      - text: {en: "Yes, once slots are moved to them", zh: 能，把槽迁过去就行}
        say:
          en: How many slots do these 900 keys occupy?
          zh: 这 900 个键一共占了几个槽？
      - text: {en: "No", zh: 不能}
        right: true
        say:
          en: >-
            One tag is one slot, and a slot cannot be split: moving it only moves the problem. This is **data
            skew**. Tag the smallest group that must stay together, such as one user.
          zh: >-
            一个 tag 就是一个槽，而槽不能再拆，迁走它只是把问题搬个地方。这就是**数据倾斜**。
            tag 应该只圈住必须在一起的最小范围，比如一个用户。
    show:
      - ":node 7001"
      - {run: "CLUSTER KEYSLOT {shop}:1", reply: 3808}
      - {run: CLUSTER COUNTKEYSINSLOT 3808, reply: 900}

  - say:
      en: >-
        A star goes live, and most requests are for one **hot key**, `star`, on 7003. That master has been
        given a replica, 7004, and you are on it with a plain client. Read `LLEN star` here, without being
        sent away.
      zh: >-
        明星开播了，大部分请求都打在 7003 的一个**热点键** `star` 上。我们给它加了从节点 7004，
        你正用普通客户端连着它。请就在这里读到 `LLEN star`，不要被重定向走。
    setup:
      - ":redirect cache"
      - ":fill list star 3000"
      - ":cluster add"
      - CLUSTER REPLICATE 7003
      - ":redirect off"
    pane: nodes
    exercise:
      goal:
        reply: 3000
        key: star
        state:
          - {run: ROLE, reply: {includes: [slave]}}
      solution: [READONLY, LLEN star]
      hints:
        - en: First tell the replica that this connection will only read, and accepts stale data.
          zh: 先告诉从节点：这个连接只读，也能接受旧数据。
        - en: On 7004, type `READONLY`, then `LLEN star`.
          zh: 在 7004 上输入 `READONLY`，再输入 `LLEN star`。
      mistakes:
        - attempt: LLEN star
          when: {reply: {contains: MOVED}}
          say:
            en: In a cluster, a replica sends even reads to its master, until the connection says `READONLY`.
            zh: 在集群里，从节点连读请求也会重定向给主节点，除非这个连接先发送 `READONLY`。
      explain:
        en: >-
          `READONLY` lasts for the connection, until `READWRITE`. Replicas share out the **reads** of a hot
          key, which may be stale. Its writes still go to one master: for those, split the key into several.
        zh: >-
          `READONLY` 对当前连接一直有效，直到 `READWRITE`。从节点能分担热点键的**读**，但可能读到旧值。
          写请求仍然只能由一个主节点处理，要分担就得把键拆成多个。

  - say:
      en: >-
        To relieve 7001, slot 2581 is to move to 7002, with the site still running. 7002 is set to import
        it, 7001 to migrate it. The slot holds the two keys of room 7. Move just **one**: `MIGRATE host
        port key 0 1000`, where 0 is the database and 1000 a timeout.
      zh: >-
        为了给 7001 减负，要在不停服的情况下把槽 2581 迁到 7002，两端已分别设为 IMPORTING 和 MIGRATING。
        槽里是 7 号直播间的两个键。
        请先只迁**一个**：`MIGRATE <主机> <端口> <键> 0 1000`，0 是库号，1000 是超时。
    setup:
      - ":redirect off"
      - ":node 7004"
      - CONFIG RESETSTAT
      - ":node 7003"
      - CONFIG RESETSTAT
      - ":node 7002"
      - CONFIG RESETSTAT
      - CLUSTER SETSLOT 2581 IMPORTING 7001
      - ":node 7001"
      - "MSET {room:7}:host ann {room:7}:topic chess"
      - CONFIG RESETSTAT
    pane: nodes
    show:
      - {run: CLUSTER SETSLOT 2581 MIGRATING 7002, reply: OK}
      - {run: CLUSTER GETKEYSINSLOT 2581 10, reply: {includes: ["{room:7}:host", "{room:7}:topic"]}}
    exercise:
      goal:
        state:
          - ":node 7002"
          - {run: CLUSTER COUNTKEYSINSLOT 2581, reply: {between: [1, 2]}}
      solution: "MIGRATE 127.0.0.1 7002 {room:7}:host 0 1000"
      hints:
        - en: Type it on the node that has the key, 7001. The host is `127.0.0.1`.
          zh: 在持有这个键的 7001 上输入，主机是 `127.0.0.1`。
        - en: Type `MIGRATE 127.0.0.1 7002 {room:7}:host 0 1000`.
          zh: 输入 `MIGRATE 127.0.0.1 7002 {room:7}:host 0 1000`。
      mistakes:
        - attempt: "MIGRATE 127.0.0.1 7003 {room:7}:host 0 1000"
          when: {reply: {contains: Target instance}}
          say:
            en: Only 7002 is importing this slot. Any other node refuses the key.
            zh: 只有 7002 在导入这个槽，别的节点不会收。
      explain:
        en: >-
          The key was restored there and deleted here, in one step. The pane counts the slot's keys at each
          end: for now it is on **two** nodes, though 7001 still owns it.
        zh: 这个键在那边恢复、在这边删除，一步完成。面板显示了两端各有几个键：这个槽此刻分散在**两个**节点上，但仍然归 7001 所有。

  - say:
      en: A client asks 7001 for `{room:7}:host`, which has already left. What is the answer?
      zh: 客户端向 7001 读取已经迁走的 `{room:7}:host`，会得到什么？
    setup: [":node 7001"]
    pane: nodes
    choices:
      - text: (nil)
        say:
          en: Then keys would seem to vanish during every migration.
          zh: 那每次迁移时，键都会像凭空消失了一样。
      - text: {en: MOVED to 7002, zh: MOVED，指向 7002}
        say:
          en: The client would update its cache, and look for `topic` on 7002 too. Is it there?
          zh: 那客户端就会更新缓存，连 `topic` 也去 7002 找。它在那儿吗？
      - text: {en: ASK to 7002, zh: ASK，指向 7002}
        right: true
        say:
          en: >-
            **MOVED** means "the slot lives there: update your map". **ASK** means "try there, this once", and
            the map stays. A key that is still here is served here, and a command that needs both gets
            TRYAGAIN.
          zh: >-
            **MOVED** 是“槽归那边了，更新你的缓存”；**ASK** 是“只有这一次去那边问”，缓存不变。
            还没迁走的键照常在这里处理，同时用到两边的命令则得到 TRYAGAIN。
    show:
      - {run: "GET {room:7}:host", reply: {contains: ASK 2581}}
      - {run: "GET {room:7}:topic", reply: chess}
      - {run: "MGET {room:7}:host {room:7}:topic", reply: {contains: TRYAGAIN}}

  - say:
      en: Do what a client does after ASK. You are on 7002 now. Read `{room:7}:host`.
      zh: 请照着客户端收到 ASK 之后的做法来一遍。你现在在 7002 上，读出 `{room:7}:host`。
    setup: [":redirect off", ":node 7002"]
    pane: nodes
    exercise:
      goal: {reply: ann}
      solution: [ASKING, "GET {room:7}:host"]
      hints:
        - en: 7002 does not own the slot yet. First say that you were sent by an ASK.
          zh: 7002 还没有接管这个槽。先表明你是被 ASK 指过来的。
        - en: Type `ASKING`, then `GET {room:7}:host`.
          zh: 输入 `ASKING`，再输入 `GET {room:7}:host`。
      mistakes:
        - attempt: "GET {room:7}:host"
          when: {reply: {contains: MOVED}}
          say:
            en: Sent straight back, though the key is here! The command just before must be `ASKING`.
            zh: 键明明在这里，却又被指了回去！紧挨着的上一条命令必须是 `ASKING`。
      explain:
        en: >-
          `ASKING` is good for one command. Without it 7002 points back at the owner, so a stray client
          cannot make a second copy of a key that has not left yet.
        zh: >-
          `ASKING` 只对下一条命令有效。没有它，7002 一律把请求指回槽的所属节点，
          这样走错门的客户端就不会给还没迁走的键再造一份。

  - say:
      en: >-
        Finish the move, so that 7002 owns slot 2581 and **both** keys. `:help cluster setslot` has the last
        command. Where Redis wants a node's 40-digit id, the lab takes its port too.
      zh: >-
        请完成迁移：让 7002 拥有槽 2581 和**两个**键。最后一条命令可以查 `:help cluster setslot`。
        真实的 Redis 要写 40 位的节点 ID，在实验室里写端口号也行。
    setup: [":node 7001"]
    pane: nodes
    challenge:
      goal:
        state:
          - ":redirect off"
          - ":node 7002"
          - {run: "MGET {room:7}:host {room:7}:topic", reply: [ann, chess]}
      solution:
        - "MIGRATE 127.0.0.1 7002 {room:7}:topic 0 1000"
        - ":node 7002"
        - CLUSTER SETSLOT 2581 NODE 7002
      hints:
        - en: Keys first. `MIGRATE` the other one from 7001, and only then hand over the slot.
          zh: 先迁键。在 7001 上把另一个键也 `MIGRATE` 过去，然后才能移交槽。
        - en: Then type `CLUSTER SETSLOT 2581 NODE 7002` on 7002, which tells all the others.
          zh: 然后在 7002 上输入 `CLUSTER SETSLOT 2581 NODE 7002`，它会通知其他节点。
      mistakes:
        - attempt: CLUSTER SETSLOT 2581 NODE 7002
          when: {reply: {contains: still hold keys}}
          say:
            en: 7001 will not give up a slot while it holds a key of it. Move `{room:7}:topic` first.
            zh: 槽里还有键，7001 不会放手。先把 `{room:7}:topic` 迁走。
        - attempt: [":node 7002", CLUSTER SETSLOT 2581 NODE 7002]
          when:
            typed: "cluster setslot *"
            state:
              - ":node 7002"
              - {run: "GET {room:7}:topic", reply: nil}
          say:
            en: 7002 took the slot too soon, so 7001 deleted the key that was left. `:undo` brings it back.
            zh: 7002 接手得太早，7001 把剩下的那个键删掉了。用 `:undo` 撤销。
      explain:
        en: >-
          Every node now answers MOVED to 7002, and clients update their maps. `redis-cli --cluster reshard`
          takes these same steps for each slot, and tells the new owner first, so that the two never point at
          each other.
        zh: >-
          现在所有节点都会回答 MOVED 到 7002，
          客户端随之更新缓存。`redis-cli --cluster reshard` 对每个槽做的正是这几步，而且先通知目标节点，
          免得两个节点互相指来指去。

recap:
  - en: A key's slot is CRC16 mod 16384 of its name, or of its `{tag}`. One command, one slot.
    zh: 槽号是键名（或其中的 `{tag}`）的 CRC16 mod 16384。一条命令只能涉及一个槽。
  - en: "`MOVED` updates the client's slot cache. `ASK` is for one command, and needs `ASKING`."
    zh: "`MOVED` 会更新客户端的槽位缓存；`ASK` 只管一条命令，还要先发 `ASKING`。"
  - en: A slot cannot be split, so more nodes cure neither a broad tag nor a hot key.
    zh: 槽不能再拆，所以加节点治不了范围过大的 tag，也治不了热点键。
  - en: A replica serves reads only after `READONLY`, and they may be stale.
    zh: 发送 `READONLY` 之后从节点才处理读请求，而且可能读到旧值。
