format: 1
id: orders
title: {en: Orders and their index, zh: 订单与索引}
summary:
  en: Hashes for the orders, a list to find them, and keeping both true
  zh: 用哈希存订单，用列表做索引，并让两者保持一致

steps:
  - say:
      en: >-
        The page "My orders" lists a customer's orders, newest first. In SQL it is one query. Redis
        has no WHERE and no ORDER BY, so you build the answer ahead of time, from two types. First the
        orders themselves: one **hash** each.
      zh: >-
        “我的订单”页面要列出顾客的订单，最新的在前。在 SQL 里这只是一条查询，可 Redis 没有 WHERE，
        也没有 ORDER BY，你得用两种类型提前把答案搭好。先是订单本身：每个订单一个**哈希**。
    view: order:2 as entries
    show:
      - run: HSET order:1 orderId 1 price 10 time 2019-12-10
        reply: 3
      - run: HSET order:2 orderId 2 price 12 time 2019-12-11
        reply: 3

  - say:
      en: "Store the third in the same way: order 3, with a price of 13, placed on 2019-12-12."
      zh: 请用同样的方式存入第三个订单：订单号 3，价格 13，下单时间 2019-12-12。
    view: order:3 as entries
    exercise:
      goal:
        state:
          - {run: HMGET order:3 orderId price time, reply: [3, 13, "2019-12-12"]}
      solution: HSET order:3 orderId 3 price 13 time 2019-12-12
      hints:
        - en: The key is `order:3`, and the fields are `orderId`, `price` and `time`.
          zh: 键是 `order:3`，字段是 `orderId`、`price` 和 `time`。
        - en: Type `HSET order:3 orderId 3 price 13 time 2019-12-12`.
          zh: 输入 `HSET order:3 orderId 3 price 13 time 2019-12-12`。
      mistakes:
        - attempt: HSET order:3 oderId 3 price 13 time 2019-12-12
          when:
            typed: h*set order:3 *
            state:
              - {run: HLEN order:3, reply: 3}
          say:
            en: >-
              Compare it with order 2. Redis accepts any field name, so spelling and case are up to
              you.
            zh: 和订单 2 对比一下。Redis 接受任何字段名，拼写和大小写全靠你自己把关。
      explain:
        en: >-
          Given an order's number, you can now fetch it at once. But nothing says which orders are
          user 1's, and Redis cannot search inside hashes to find out.
        zh: >-
          现在只要知道订单号，就能立刻取到订单。但哪些订单属于 1 号用户，
          还没有地方记录，Redis 也没法到各个哈希里去搜。

  - say:
      en: >-
        So keep an **index** yourself. All three orders are user 1's. Make a list, `user:1:order`, of
        their three key names, with the newest at the head.
      zh: >-
        所以要自己维护一份**索引**。这三个订单都属于 1 号用户。请建一个列表 `user:1:order`，
        存入它们的键名，最新的放在表头。
    view: user:1:order as structure
    exercise:
      goal:
        state:
          - {run: LRANGE user:1:order 0 -1, reply: ["order:3", "order:2", "order:1"]}
      solution: LPUSH user:1:order order:1 order:2 order:3
      hints:
        - en: Push them at the head, in the order in which they were placed.
          zh: 按下单的先后顺序，依次从表头推入。
        - en: Type `LPUSH user:1:order order:1 order:2 order:3`.
          zh: 输入 `LPUSH user:1:order order:1 order:2 order:3`。
      mistakes:
        - attempt: LPUSH user:1:order order:3 order:2 order:1
          when:
            state:
              - {run: LINDEX user:1:order 0, reply: "order:1"}
              - {run: LLEN user:1:order, reply: 3}
          say:
            en: The oldest is at the head. `DEL user:1:order`, and remember that LPUSH reverses.
            zh: 最早的订单排到了表头。先 `DEL user:1:order`，别忘了 LPUSH 会把顺序反过来。
        - attempt: LPUSH user:1:order 1 2 3
          when:
            state:
              - {run: LINDEX user:1:order 0, reply: {between: [1, 3]}}
          say:
            en: Bare numbers could work, but here we store whole key names. `DEL user:1:order` first.
            zh: 只存编号也可行，但这里我们存完整的键名。先 `DEL user:1:order`。
      explain:
        en: >-
          To you, these elements point at hashes. To Redis they are three short strings that happen to
          look like keys. Remember that.
        zh: >-
          在你看来，这些元素指向三个哈希；在 Redis 看来，它们只是三个碰巧长得像键名的字符串。
          请记住这一点。

  - say:
      en: >-
        A fourth order comes in. A colleague copies an old line, edits it, and runs the two commands
        below. Neither fails, and the index has its new entry. Read them as a reviewer would.
      zh: >-
        第四个订单来了。同事复制了一行旧命令，改了改，执行了下面的两条命令，都没有报错，
        索引里也有了新的一项。请像做代码评审那样读一遍。
    view: user:1:order as structure
    show:
      - run: HMSET order:3 orderId 4 price 34 time 2019-12-14
        reply: OK
      - run: LPUSH user:1:order order:4
        reply: 4

  - say:
      en: The customer taps her new order. What does `HGETALL order:4` answer?
      zh: 顾客点开了她的新订单。`HGETALL order:4` 会返回什么？
    view: user:1:order as structure
    choices:
      - text: {en: "The new order, at a price of 34", zh: 新订单，价格是 34}
        say:
          en: Read the first command again, slowly. Which key did it write?
          zh: 再慢慢读一遍第一条命令，它写的是哪个键？
      - text: {en: An empty list, zh: 空列表}
        right: true
        say:
          en: >-
            The key still said `order:3`. So order 3 is overwritten, and the index names an order that
            does not exist. Redis has no constraints that could stop this. HSET would have left a
            clue, by answering 0 new fields.
          zh: >-
            键名还是 `order:3`。于是订单 3 被覆盖了，
            索引里却多了一个不存在的订单。Redis 没有主键和外键约束来拦住你。如果用的是 HSET，
            至少会返回“新增 0 个字段”，留下一点线索。
      - text: {en: "An error: no such key", zh: 报错：键不存在}
        say:
          en: A missing hash reads as an empty one, so this bug makes no noise at all.
          zh: 不存在的哈希会被当成空哈希，所以这个 bug 一点动静都没有。
    show:
      - run: HGETALL order:4
        reply: []

  - say:
      en: >-
        Repair it. The hash in the pane should be `order:4`. And order 3 must be as it was: a price of
        13, placed on 2019-12-12.
      zh: >-
        请把数据修好。面板上的这个哈希本该是 `order:4`；订单 3 则要恢复原样：价格 13，
        下单时间 2019-12-12。
    view: order:3 as entries
    exercise:
      goal:
        state:
          - {run: HMGET order:4 orderId price time, reply: [4, 34, "2019-12-14"]}
          - {run: HMGET order:3 orderId price time, reply: [3, 13, "2019-12-12"]}
      solution: [RENAME order:3 order:4, HSET order:3 orderId 3 price 13 time 2019-12-12]
      hints:
        - en: Save order 4 first. RENAME spares you typing it again.
          zh: 先保住订单 4，用 RENAME 就不必重新输入。
        - en: "`RENAME order:3 order:4`, then `HSET order:3 orderId 3 price 13 time 2019-12-12`."
          zh: 先 `RENAME order:3 order:4`，再 `HSET order:3 orderId 3 price 13 time 2019-12-12`。
      mistakes:
        - attempt: HSET order:3 orderId 3 price 13 time 2019-12-12
          when:
            state:
              - {run: HGET order:3 price, reply: 13}
              - {run: EXISTS order:4, reply: 0}
          say:
            en: "Order 3 is back. Now write `order:4` afresh: orderId 4, price 34, time 2019-12-14."
            zh: 订单 3 恢复了。现在重新写入 `order:4`：orderId 4，price 34，time 2019-12-14。
      explain:
        en: >-
          You could repair it only because we told you the old values. In real code, take each new
          number from `INCR`, and build both the key and the index entry from that one variable.
        zh: >-
          能修好，只是因为我们告诉了你原来的值。真实的代码里，订单号应该由 `INCR` 生成，
          键名和索引都用这同一个变量来拼。

  - say:
      en: >-
        Now draw the page. We have read the index for you. Fetch **all** of the newest order, with its
        field names.
      zh: 现在来渲染页面。索引我们已经替你读出来了，请取出最新那个订单的**全部**内容，包括字段名。
    show:
      - run: LRANGE user:1:order 0 -1
        reply: ["order:4", "order:3", "order:2", "order:1"]
    exercise:
      goal:
        key: order:4
        reply: {includes: [orderId, price, 34, time]}
      solution: HGETALL order:4
      hints:
        - en: The newest is first in the index. You need every field and value of that hash.
          zh: 索引里的第一个就是最新的。你需要这个哈希所有的字段和值。
        - en: Type `HGETALL order:4`.
          zh: 输入 `HGETALL order:4`。
      mistakes:
        - attempt: HMGET order:4
          when:
            reply: {contains: wrong number}
          say:
            en: HMGET fetches only the fields that you name. Another command gets them all.
            zh: HMGET 只取你指定的字段，取全部要用另一条命令。
        - attempt: GET order:4
          when:
            reply: {contains: WRONGTYPE}
          say:
            en: Orders are hashes, so the command begins with H.
            zh: 订单是哈希，命令要以 H 开头。
        - attempt: HVALS order:4
          when:
            typed: [hvals *, hmget *]
          say:
            en: Those are values without their names.
            zh: 这只有值，没有字段名。
      explain:
        en: >-
          That is the pattern: one LRANGE, then one HGETALL for each entry. For a page of 20, send the
          20 together in a pipeline, and it takes two round trips instead of 21.
        zh: >-
          套路就是这样：一次 LRANGE，再对每一项做一次 HGETALL。一页 20 个订单的话，
          把这 20 条命令放进管道一起发，往返就从 21 次降到了 2 次。

  - say:
      en: >-
        Order 2 is cancelled, and someone runs `DEL order:2`. What does `LLEN user:1:order` answer
        afterwards?
      zh: 订单 2 取消了，有人执行了 `DEL order:2`。之后 `LLEN user:1:order` 会返回什么？
    view: user:1:order as structure
    choices:
      - text: {en: Still 4, zh: 还是 4}
        right: true
        say:
          en: >-
            The element `order:2` is only text, and nothing ties it to the key. The page would now
            show a blank row. The same happens when an order expires or is evicted, so code that reads
            an index must expect gaps.
          zh: >-
            元素 `order:2` 只是一段文本，和那个键没有任何关联，页面上会因此多出一个空行。
            订单过期或被淘汰时也是一样，所以读索引的代码必须能容忍查不到的情况。
      - text: {en: "3: the entry goes with its key", zh: 3：索引项随键一起删除}
        say:
          en: That is SQL's ON DELETE CASCADE. Does Redis know that this list is an index?
          zh: 那是 SQL 的级联删除。Redis 知道这个列表是索引吗？
      - text:
          en: "Nothing changes: DEL refuses a key that is in use"
          zh: 不会变：键被引用着，DEL 会拒绝
        say:
          en: DEL never refuses. Redis tracks no references between keys.
          zh: DEL 从不拒绝，Redis 不跟踪键之间的引用。
    show:
      - run: DEL order:2
        reply: 1
      - run: LLEN user:1:order
        reply: 4

  - say:
      en: "Finish the cancellation: take `order:2` out of the index."
      zh: 把取消操作做完：从索引里去掉 `order:2`。
    view: user:1:order as structure
    exercise:
      goal:
        state:
          - {run: LRANGE user:1:order 0 -1, reply: ["order:4", "order:3", "order:1"]}
      solution: LREM user:1:order 1 order:2
      hints:
        - en: LREM removes by value. It takes the key, how many, and the value.
          zh: LREM 按值删除，参数是键、个数、值。
        - en: Type `LREM user:1:order 1 order:2`.
          zh: 输入 `LREM user:1:order 1 order:2`。
      mistakes:
        - attempt: LREM user:1:order order:2
          when:
            reply: {contains: wrong number}
          say:
            en: Say how many to remove, before the value.
            zh: 在值的前面写上要删几个。
        - attempt: RPOP user:1:order
          when:
            state:
              - {run: LLEN user:1:order, reply: {between: [0, 3]}}
          say:
            en: A good order has left the index. Type `:retry`, and remove by value.
            zh: 一个正常的订单被移出了索引。输入 `:retry`，按值来删。
      explain:
        en: >-
          Adding or removing an order is always **two** writes. If your program dies between them, the
          data and its index disagree.
        zh: 订单的每次增删都是**两次**写入。如果程序恰好在两次之间挂掉，数据和索引就对不上了。

  - say:
      en: >-
        `MULTI` closes that gap. The commands after it are only queued, and `EXEC` runs them all, with
        nobody in between. If the client dies before EXEC, none of them runs. Here order 1 is
        cancelled properly.
      zh: >-
        `MULTI` 能堵上这个空隙。它后面的命令只是排队，到 `EXEC` 时才一起执行，中间插不进别的命令。
        如果客户端在 EXEC 之前挂了，就一条也不执行。看看订单 1 是怎样被正确取消的。
    view: user:1:order as structure
    show:
      - run: MULTI
        reply: OK
      - run: DEL order:1
        reply: QUEUED
      - run: LREM user:1:order 1 order:1
        reply: QUEUED
      - run: EXEC
        reply: [1, 1]

  - say:
      en: >-
        User 1 places order 5, at a price of 21, on 2019-12-15. Store it and index it, so that no
        reader could ever see the one without the other.
      zh: >-
        1 号用户又下了订单 5，价格 21，时间 2019-12-15。请存入订单并加入索引，
        保证任何人都不会只看到其中一半。
    view: user:1:order as structure
    challenge:
      goal:
        typed: [exec, eval *]
        # Both writes must be inside the transaction.
        reply: {not: {one_of: [[], [1], [3], [OK], {contains: ERR}]}}
        state:
          - {run: HMGET order:5 orderId price time, reply: [5, 21, "2019-12-15"]}
          - {run: LRANGE user:1:order 0 -1, reply: ["order:5", "order:4", "order:3"]}
      solution:
        - MULTI
        - HSET order:5 orderId 5 price 21 time 2019-12-15
        - LPUSH user:1:order order:5
        - EXEC
      hints:
        - en: "Four lines: open a transaction, make the two writes, and run it."
          zh: 一共四行：开启事务，两次写入，然后执行。
        - en: >-
            `MULTI`, an HSET of `order:5` with orderId, price and time, an LPUSH of its name, and
            `EXEC`.
          zh: "`MULTI`；HSET `order:5` 的 orderId、price、time；LPUSH 它的键名；最后 `EXEC`。"
      mistakes:
        - attempt: HSET order:5 orderId 5 price 21 time 2019-12-15
          when:
            typed: [h*set *, "?push *"]
            reply: {not: QUEUED}
          say:
            en: That ran at once, so half of the change is showing. Type `:retry`, and begin with MULTI.
            zh: 这条命令立即执行了，别人已经能看到一半的改动。输入 `:retry`，从 MULTI 开始。
        - attempt:
            - MULTI
            - HSET order:5 orderId 5 price 21 time 2019-12-15
            - RPUSH user:1:order order:5
            - EXEC
          when:
            typed: exec
          say:
            en: >-
              Queue both writes: a hash with all three fields, and its name at the head. `:retry`
              starts again.
            zh: 两次写入都要放进事务：哈希的三个字段要齐全，键名要在表头。输入 `:retry` 可以重来。
      explain:
        en: >-
          The order and its entry appeared together. You have built by hand what SQL calls a table and
          an index. Each further question, such as orders by day, needs another index, kept in the
          same transaction.
        zh: >-
          订单和索引项同时出现了。你亲手搭出了 SQL 里的“表”和“索引”。每多一种查法，比如按日期查，
          就要多建一份索引，并放进同一个事务里维护。

recap:
  - en: Keep each record in a hash, and a list of their keys as the index.
    zh: 每条记录存一个哈希，再用列表存它们的键名作为索引。
  - en: Read with `LRANGE`, and then `HGETALL` for each entry.
    zh: 读取时先 `LRANGE`，再对每一项 `HGETALL`。
  - en: "Redis checks no references: an index can name a key that is gone."
    zh: Redis 不检查引用，索引可能指向已经不存在的键。
  - en: Change a record and its index together, between `MULTI` and `EXEC`.
    zh: 记录和索引要放在 `MULTI` 与 `EXEC` 之间一起修改。
