# The order of the built-in course. Each id is the name of a file in this folder.
format: 1
chapters:
  - title: {en: Start, zh: 入门}
    lessons:
      - tour
      - keyspace
      - scan-unlink

  - title: {en: Strings, zh: 字符串}
    lessons:
      - strings
      - counters
      - shared-state
      - rate-limit

  - title: {en: Hashes, zh: 哈希}
    lessons:
      - cart
      - encodings
      - user-three-ways

  - title: {en: Lists, zh: 列表}
    lessons:
      - lists
      - timeline
      - blocking-queue
      - orders

  - title: {en: Sets, zh: 集合}
    lessons:
      - likes
      - lottery
      - tags-filter
      - follows

  - title: {en: Sorted sets, zh: 有序集合}
    lessons:
      - leaderboard
      - skiplist
      - delay-queue

  - title: {en: Bits and sketches, zh: 位图与概率结构}
    lessons:
      - bitmap
      - active-users
      - hyperloglog
      - bloom
      - cuckoo
      - geo

  - title: {en: Messaging, zh: 消息}
    lessons:
      - streams
      - pubsub
      - pipeline

  - title: {en: Time and memory, zh: 过期与内存}
    lessons:
      - ttl
      - expiry-strategies
      - eviction
      - lru-lfu
      - big-keys

  - title: {en: Persistence, zh: 持久化}
    lessons:
      - rdb
      - aof
      - recovery

  - title: {en: Caching, zh: 缓存}
    lessons:
      - cache-aside
      - penetration
      - breakdown
      - avalanche

  - title: {en: Distributed, zh: 分布式}
    lessons:
      - lock
      - event-loop
      - replication
      - cluster
