format: 1
id: lists
title: {en: Lists, zh: 列表}
summary:
  en: Two ends make a stack or a queue; the middle costs more
  zh: 两端进出就是栈和队列，动中间则要多花代价

steps:
  - say:
      en: >-
        A profile page shows a user's hobbies, in the order that he chooses. A hash keeps no promise
        about order; a **list** does. It has two ends: commands with **L** work on the left, the head,
        and those with **R** on the right, the tail.
      zh: >-
        个人主页要按用户自己排的顺序显示爱好。哈希不保证顺序，**列表**可以。列表有两端：
        带 **L** 的命令操作左端（表头），带 **R** 的操作右端（表尾）。
    view: user:2:love as structure
    show:
      - run: RPUSH user:2:love chess
        reply: 1
      - run: RPUSH user:2:love tea
        reply: 2
      - run: LPUSH user:2:love go
        reply: 3

  - say:
      en: >-
        Another user has four hobbies: `LPUSH user:1:love sing jump rap basketball`. Which one ends up
        at the head, at index 0?
      zh: >-
        另一位用户有四个爱好：`LPUSH user:1:love sing jump rap basketball`。
        最后排在表头（下标 0）的是哪一个？
    setup: [DEL user:1:love]
    view: user:1:love as structure
    choices:
      - text: {en: "sing, as it is written first", zh: sing，因为它写在最前面}
        say:
          en: It does go in first. Where does the next one go?
          zh: 它确实最先进去。可下一个又放在哪儿？
      - text: {en: "basketball, as it is written last", zh: basketball，因为它写在最后面}
        right: true
        say:
          en: >-
            LPUSH pushes them **one at a time**, each in front of the last, so they come out reversed.
            To keep the order that you wrote, use RPUSH. The reply is the list's new length.
          zh: >-
            LPUSH 是**逐个**推入的，每一个都放到前一个的左边，所以顺序正好反过来。想保持书写的顺序，
            就用 RPUSH。返回值是列表的新长度。
    show:
      - run: LPUSH user:1:love sing jump rap basketball
        reply: 4

  - say:
      en: >-
        What was his first love? Read the element at the **tail** of `user:1:love` with `LINDEX`,
        without removing it.
      zh: 他最早的爱好是什么？请用 `LINDEX` 读出 `user:1:love` **表尾**的元素，但不要把它移除。
    view: user:1:love as structure
    exercise:
      goal:
        key: user:1:love
        reply: {one_of: [sing, [sing]]}
        state:
          - {run: LLEN user:1:love, reply: 4}
      solution: LINDEX user:1:love -1
      hints:
        - en: LINDEX takes the key and an index. The pane has the indexes above the boxes.
          zh: LINDEX 的参数是键和下标，面板的方框上方标着下标。
        - en: Index 3 works, and so does -1, which is always the last.
          zh: 下标 3 可以；-1 也可以，它总是表示最后一个。
      mistakes:
        - attempt: LINDEX user:1:love 4
          when:
            typed: lindex *
            reply: nil
          say:
            en: Nothing is there. Four elements have the indexes 0 to 3.
            zh: 那个位置上没有元素。四个元素的下标是 0 到 3。
        - attempt: RPOP user:1:love
          when:
            state:
              - {run: LLEN user:1:love, reply: 3}
          say:
            en: A pop takes the element away. Type `:retry`, and only look.
            zh: 弹出会把元素拿走。输入 `:retry`，这次只看不拿。
      explain:
        en: >-
          Index -1 is the last, and -2 the one before, however long the list is. So `LRANGE key 0 -1`
          reads it all. Here the L just means list: there is no RINDEX or RRANGE.
        zh: >-
          不管列表多长，-1 都是最后一个，-2 是倒数第二个，所以 `LRANGE key 0 -1` 能读出全部。
          这里的 L 只是 list 的意思，并没有 RINDEX 或 RRANGE。

  - say:
      en: He takes up `dance`, and wants it shown just before `rap`. Put it there, with `LINSERT`.
      zh: 他又迷上了 `dance`，想把它排在 `rap` 的前一位。请用 `LINSERT` 插进去。
    view: user:1:love as structure
    exercise:
      goal:
        state:
          - {run: LRANGE user:1:love 0 -1, reply: [basketball, dance, rap, jump, sing]}
      solution: LINSERT user:1:love BEFORE rap dance
      hints:
        - en: "After the key: BEFORE or AFTER, the element that is there, and the new one."
          zh: 键的后面依次是：BEFORE 或 AFTER、已有的元素、新元素。
        - en: Type `LINSERT user:1:love BEFORE rap dance`.
          zh: 输入 `LINSERT user:1:love BEFORE rap dance`。
      mistakes:
        - attempt: LINSERT user:1:love BEFORE 1 dance
          when:
            typed: linsert *
            reply: -1
          say:
            en: "-1: it found no such element. After BEFORE comes the **value** that is there, `rap`."
            zh: 返回 -1 表示没找到那个元素。BEFORE 后面要写已有元素的**值**，也就是 `rap`。
        - attempt: LINSERT user:1:love AFTER rap dance
          when:
            state:
              - {run: LLEN user:1:love, reply: 5}
          say:
            en: It is in the wrong place. Type `:retry`; before means nearer the head.
            zh: 位置不对。输入 `:retry` 重来，“前面”指的是靠近表头的一侧。
      explain:
        en: >-
          Redis had to walk from the head, comparing, until it met rap. That is nothing for five
          elements, and slow for five million. Lists are built for their **ends**.
        zh: >-
          Redis 得从表头开始逐个比较，直到遇见 rap。五个元素不算什么，五百万个就慢了。
          列表是为**两端**的操作设计的。

  - say:
      en: >-
        An editor LPUSHes each action on `edits`, as you see. The user presses Undo. Pop the action
        that must be undone.
      zh: >-
        一个编辑器把每一步操作都 LPUSH 到 `edits` 里，就像下面这样。用户按下了“撤销”。
        请弹出应该被撤销的那一步。
    setup: [DEL edits]
    view: edits as structure
    show:
      - run: LPUSH edits type
        reply: 1
      - run: LPUSH edits bold
        reply: 2
      - run: LPUSH edits paste
        reply: 3
    exercise:
      goal:
        state:
          - {run: LRANGE edits 0 -1, reply: [bold, type]}
      solution: LPOP edits
      hints:
        - en: Undo takes the newest action. At which end is it?
          zh: 撤销针对的是最新的操作。它在哪一端？
        - en: Type `LPOP edits`.
          zh: 输入 `LPOP edits`。
      mistakes:
        - attempt: RPOP edits
          when:
            state:
              - {run: LINDEX edits -1, reply: bold}
          say:
            en: That was the oldest action. `RPUSH edits type` puts it back; try the other end.
            zh: 这是最早的操作。用 `RPUSH edits type` 放回去，再试试另一端。
      explain:
        en: "In and out at the **same** end: last in, first out. That is a **stack**."
        zh: 从**同一端**进出，后进先出，这就是**栈**。

  - say:
      en: >-
        A printer's jobs were LPUSHed in just the same way: first `report`, then `photo`, then `map`.
        Be fair, and pop from `print` the job that has waited longest.
      zh: >-
        打印任务也是这样 LPUSH 进来的：先是 `report`，然后是 `photo` 和 `map`。要讲先来后到，
        请从 `print` 里弹出等得最久的任务。
    setup: [DEL print, LPUSH print report photo map]
    view: print as structure
    exercise:
      goal:
        state:
          - {run: LRANGE print 0 -1, reply: [map, photo]}
      solution: RPOP print
      hints:
        - en: Each newcomer pushed the others to the right.
          zh: 每来一个新任务，原有的就被往右挤一格。
        - en: Type `RPOP print`.
          zh: 输入 `RPOP print`。
      mistakes:
        - attempt: LPOP print
          when:
            state:
              - {run: LINDEX print 0, reply: photo}
          say:
            en: The newest job jumped the line. `LPUSH print map` puts it back.
            zh: 最新的任务插队了。用 `LPUSH print map` 放回去。
      explain:
        en: >-
          In at one end and out at the **other**: first in, first out, a **queue**. The list is the
          same as before. Only your choice of ends made it one or the other.
        zh: >-
          一端进，**另一端**出，先进先出，这就是**队列**。列表还是那个列表，是栈还是队列，
          只取决于你选哪一端。

  - say:
      en: The printer takes the last two jobs. What does `TYPE print` answer then?
      zh: 打印机又取走了剩下的两个任务。这时 `TYPE print` 会返回什么？
    view: print as structure
    choices:
      - text: {en: none, zh: none（不存在）}
        right: true
        say:
          en: >-
            Redis keeps no empty lists: the key goes with its last element, and the next push makes it
            again. LLEN still answers 0 and a pop (nil), so your code need not care.
          zh: >-
            Redis 不保留空列表：最后一个元素弹出，键就消失，下次推入时再自动创建。LLEN 照样返回 0，
            弹出照样返回 (nil)，所以代码不用特别处理。
      - text: {en: "list, with a length of 0", zh: list，长度为 0}
        say:
          en: In most languages, yes. But you never created this list, and you need not delete it.
          zh: 在大多数编程语言里是这样。但这个列表你没有专门创建过，也不需要专门删除。
    show:
      - run: RPOP print 2
        reply: [photo, map]
      - run: TYPE print
        reply: none

  - say:
      en: >-
        So far each list was one block of memory, a **listpack**. So is `log`, with 1000 lines, but
        its gauge is filling. Add 3000 more with the lab's `:fill list log 3000`.
      zh: >-
        到目前为止，每个列表都是一整块内存，叫 **listpack**。有 1000 行的 `log` 也是，
        不过它的容量条已经过半。请用实验室命令 `:fill list log 3000` 再加 3000 行。
    setup: [DEL log, ":fill list log 1000"]
    view: log as structure
    exercise:
      goal:
        state:
          - {run: OBJECT ENCODING log, reply: quicklist}
      solution: ":fill list log 3000"
      hints:
        - en: The line starts with a colon, since it is for the lab.
          zh: 这是实验室命令，要以冒号开头。
        - en: Type `:fill list log 3000`.
          zh: 输入 `:fill list log 3000`。
      mistakes:
        - attempt: fill list log 3000
          when:
            typed: fill *
          say:
            en: Without the colon it went to Redis, which has no FILL.
            zh: 少了冒号，这一行就发给了 Redis，而它没有 FILL 命令。
      explain:
        en: >-
          Past 8 KiB it became a **quicklist**: a doubly linked list, not of elements but of
          listpacks. A push changes only a small block at one end, and a thousand elements share one
          pair of pointers.
        zh: >-
          超过 8 KiB 后，它变成了 **quicklist**：一个双向链表，但节点不是单个元素，
          而是一个个 listpack。推入时只需改动一端的那一小块，上千个元素才分摊一对指针。

  - say:
      en: Suppose that `log` grows to ten million lines. Which of these gets slower?
      zh: 假如 `log` 涨到一千万行，下面哪个操作会变慢？
    view: log as structure
    choices:
      - text: {en: "LPUSH, which must shift every element", zh: LPUSH，它得挪动所有元素}
        say:
          en: It shifts only within the head node, 8 KiB at most, or starts a new node.
          zh: 它只挪动头节点里的内容，最多 8 KiB，或者干脆新建一个节点。
      - text: {en: "LLEN, which must count them", zh: LLEN，它得把元素数一遍}
        say:
          en: The list keeps its length ready.
          zh: 列表随时记着自己的长度。
      - text: {en: LINDEX of the middle line, zh: 用 LINDEX 读正中间的一行}
        right: true
        say:
          en: >-
            A list is not an array. Redis hops from node to node, from the nearer end, and then walks
            inside one. The ends are O(1), and the middle is O(N).
          zh: >-
            列表不是数组。Redis 要从较近的一端起，一个节点一个节点地跳过去，再在节点内部逐个查找。
            两端是 O(1)，中间是 O(N)。
    show:
      - LINDEX log 2000

  - say:
      en: >-
        The printer still pops from the **right**. The boss's `contract` is stuck in the middle of
        `print`. Make it the next job, printed only once, with the others in their order. `:help list`
        has a command that you have not met.
      zh: >-
        打印机仍然从**右端**取任务。老板的 `contract` 卡在了 `print` 的中间。请让它成为下一个任务，
        而且只打印一次，其他任务的顺序不变。`:help list` 里有一条你还没用过的命令。
    setup: [DEL print, LPUSH print memo photo contract map]
    view: print as structure
    challenge:
      goal:
        state:
          - {run: LRANGE print 0 -1, reply: [map, photo, memo, contract]}
      solution: [LREM print 1 contract, RPUSH print contract]
      hints:
        - en: Take it out by its value, and then push it at the end that is served next.
          zh: 先按值把它删掉，再从即将被取走的那一端推入。
        - en: "`LREM print 1 contract` removes one of that value. Then push on the right."
          zh: "`LREM print 1 contract` 会删掉一个这样的元素，然后再从右端推入。"
      mistakes:
        - attempt: RPUSH print contract
          when:
            state:
              - {run: LLEN print, reply: 5}
          say:
            en: A list allows repeats, so it would print twice. Remove the one nearer the head.
            zh: 列表允许重复，这样会打印两次。把靠近表头的那个删掉。
        - attempt: [LREM print 1 contract, LPUSH print contract]
          when:
            state:
              - {run: LINDEX print 0, reply: contract}
          say:
            en: That is the back of the queue. The printer pops from the right.
            zh: 那是队尾。打印机是从右端取的。
      explain:
        en: >-
          A push at the end that is popped jumps the queue. LREM's number says how many to remove:
          counted from the head, from the tail if it is negative, and all of them if it is 0.
        zh: >-
          从出队的那一端推入，就是插队。LREM 的数字表示删几个：正数从表头删起，
          负数从表尾删起，0 表示全部删除。

recap:
  - en: Push and pop at the same end for a stack, at opposite ends for a queue.
    zh: 同一端进出是栈，一端进、另一端出是队列。
  - en: "`LPUSH` reverses its arguments. Index -1 is the last element."
    zh: "`LPUSH` 会让参数的顺序反过来；下标 -1 是最后一个元素。"
  - en: The ends are O(1). `LINDEX`, `LINSERT` and `LREM` must walk.
    zh: 两端的操作是 O(1)；`LINDEX`、`LINSERT`、`LREM` 需要遍历。
  - en: "A list is one listpack up to 8 KiB, and then a chain of them: a quicklist."
    zh: 8 KiB 以内的列表是一个 listpack，再大就是由 listpack 串成的 quicklist。
