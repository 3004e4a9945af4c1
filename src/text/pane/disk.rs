//! The disk pane.

messages! {
    disk_title { en: "Disk", zh: "磁盘" }
    disk_aof_off { en: "snapshots only", zh: "只有快照" }
    disk_aof_waiting { en: "AOF not ready yet", zh: "AOF 尚未就绪" }
    disk_place_process { en: "process", zh: "进程" }
    disk_place_cache { en: "OS cache", zh: "系统缓存" }
    disk_place_disk { en: "disk", zh: "磁盘" }
    disk_memory_only { en: "only in memory", zh: "只在内存里" }
    disk_no_file { en: "no file yet", zh: "还没有文件" }
    disk_fsync_in(time) { en: "fsync in {time}", zh: "{time} 后 fsync" }
    disk_os_flushes(time) { en: "flush in {time}", zh: "{time} 后刷盘" }
    disk_fsync_held { en: "fsync held", zh: "fsync 暂停" }
    disk_pages_copied(copied, pages, size) {
        en: "copied {copied} of {pages} pages, {size}",
        zh: "已复制 {copied}/{pages} 页，{size}",
    }
    disk_page_size(size) { en: "Lab pages: {size}. Linux: often 4 KiB.", zh: "实验室每页 {size}，Linux 通常是 4 KiB。" }
    disk_never_saves { en: "never saves by itself", zh: "不会自动保存" }
    disk_saves_in(time) { en: "saves in {time}", zh: "{time} 后保存" }
    disk_changes_so_far(changes, wanted) { en: "changes: {changes} of {wanted}", zh: "已有修改 {changes}/{wanted}" }
    disk_rewritten { en: "last rewrite: ", zh: "上次重写：" }
    disk_rewrites_at(size) { en: "rewrites itself at {size}", zh: "达到 {size} 时自动重写" }
    disk_dump_unused(name, size) { en: "{name}, {size}: not read at start", zh: "{name}，{size}：启动时不读取" }
    disk_backups { en: "backups:", zh: "备份：" }
    disk_is_failing { en: "The real disk is refusing writes.", zh: "真实的磁盘写入失败。" }
    disk_tag_cache { en: "cache", zh: "缓存" }
    disk_tag_disk { en: "disk", zh: "磁盘" }
    disk_typed { en: "typed ", zh: "输入的是 " }
    disk_try {
        en: "`:crash` loses what only the process has; `:powercut` loses the OS cache too.",
        zh: "`:crash` 会丢掉只在进程里的写入；`:powercut` 连系统缓存里的也一起丢。",
    }
}
