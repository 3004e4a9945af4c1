//! Files, starting from them, and the crash lab.

messages! {
    disk_n_writes(count) { en: "{count} writes", zh: "{count} 次写入" }

    config_ignored(names) {
        en: "The lab passes over these lines of the configuration file: {names}.",
        zh: "配置文件中的这些项在实验室里不生效：{names}。",
    }
    config_not_text { en: "this is not UTF-8 text. Save the file as UTF-8.", zh: "这不是 UTF-8 文本。请把文件另存为 UTF-8。" }
    config_unbalanced { en: "a quote is not closed.", zh: "引号没有闭合。" }
    config_wrong_count(name) {
        en: "{name} takes one value. Quote a value that has spaces, and put a # comment on a line of its own.",
        zh: "{name} 只接受一个值。含空格的值要加引号，# 注释要单独占一行。",
    }
    config_same_name {
        en: "dbfilename, appendfilename and appenddirname must all differ.",
        zh: "dbfilename、appendfilename 和 appenddirname 不能相同。",
    }
    unknown_setting(name) { en: "Redis has no setting {name}.", zh: "Redis 没有 {name} 这个配置项。" }
    unknown_setting_near(name, nearest) {
        en: "Redis has no setting {name}. Did you mean {nearest}?",
        zh: "Redis 没有 {name} 这个配置项。是不是想写 {nearest}？",
    }
    setting_is_fixed(name) { en: "{name} cannot be changed from inside the lab.", zh: "{name} 不能在实验室里修改。" }

    folder_in_use(path) {
        en: "Another redlab is using {path}. Quit it, or choose another folder with --dir.",
        zh: "另一个 redlab 正在使用 {path}。请先退出它，或用 --dir 换一个目录。",
    }
    folder_unusable(path, cause) { en: "Cannot use the folder {path}: {cause}.", zh: "无法使用目录 {path}：{cause}。" }
    nothing_will_be_saved { en: "What you do in this lab will not be saved.", zh: "本次的操作不会被保存。" }
    opened_a_copy(path, keys) {
        en: "Opened a copy of {path}, with {keys}. The file itself is never written to.",
        zh: "已打开 {path} 的副本，共 {keys}。原文件不会被改动。",
    }
    loaded_at_start(keys, source) { en: "Loaded {keys} from {source}.", zh: "已从 {source} 加载 {keys}。" }
    moved_aside(path) {
        en: "It has been moved, unchanged, to {path}, and the lab has started without it.",
        zh: "已把它原样移到 {path}，实验室在没有它的情况下启动。",
    }
    way_to_start {
        en: "Nothing was changed. To start without it, move it out of the folder, or choose another folder with --dir.",
        zh: "没有改动任何文件。要跳过它启动，请把它移出该目录，或用 --dir 换一个目录。",
    }
    not_saved_on_exit(cause) {
        en: "The data could not be saved: {cause}. The last good files are still there.",
        zh: "数据保存失败：{cause}。上一次完好的文件还在。",
    }
    cannot_store(cause) { en: "Cannot write to the data folder: {cause}.", zh: "无法写入数据目录：{cause}。" }
    save_failed(cause) {
        en: "The snapshot could not be written: {cause}. The last good one is untouched.",
        zh: "快照写入失败：{cause}。上一份完好的快照没有受影响。",
    }
    rewrite_failed(cause) {
        en: "The AOF could not be rewritten: {cause}. Its old files are untouched.",
        zh: "AOF 重写失败：{cause}。原有的文件没有受影响。",
    }

    cannot_load(name, cause) { en: "Cannot load {name}: {cause}.", zh: "无法加载 {name}：{cause}。" }
    file_missing { en: "the file is missing", zh: "文件不存在" }
    load_interrupted { en: "loading was interrupted", zh: "加载被中断" }
    aof_garbage { en: "there is something other than a command", zh: "出现了不是命令的内容" }
    aof_torn {
        en: "a command is cut short, which only aof-load-truncated yes forgives, and only in the last file",
        zh: "有一条命令不完整；只有它位于最后一个文件，且 aof-load-truncated 为 yes 时才会被容忍",
    }
    aof_command(error) { en: "a command cannot be replayed ({error})", zh: "有一条命令无法重放（{error}）" }
    manifest_line(line, cause) { en: "on line {line}, {cause}", zh: "在第 {line} 行，{cause}" }
    manifest_malformed { en: "it is not of the form: file NAME seq NUMBER type b|i|h", zh: "格式不是 file 文件名 seq 序号 type b|i|h" }
    manifest_path { en: "it names a path, where only a file name may stand", zh: "这里只能写文件名，不能写路径" }
    manifest_out_of_order { en: "a part is repeated or out of order", zh: "文件重复，或者顺序不对" }
    manifest_empty { en: "it names no file", zh: "没有列出任何文件" }
    manifest_too_long(most) { en: "it has more than {most} parts", zh: "列出的文件超过了 {most} 个" }
    restart_refused {
        en: "Redis would stop here. The lab goes on as it was before.",
        zh: "Redis 会就此退出。实验室则保持之前的状态。",
    }

    ended_with_save { en: "Redis saved a snapshot and stopped.", zh: "Redis 保存快照后正常关闭。" }
    ended_without_save { en: "Redis stopped without saving a snapshot.", zh: "Redis 正常关闭，没有保存快照。" }
    ended_by_crash { en: "The process was killed. The OS and its cache lived on.", zh: "进程被杀死。操作系统和它的缓存还在。" }
    ended_by_power_cut { en: "The power failed. Only what was on the disk is left.", zh: "断电了。只剩下已经落盘的内容。" }
    ended_by_tear { en: "The power failed in the middle of a write to the AOF.", zh: "AOF 写到一半时断电了。" }
    ended_for_restore(name) {
        en: "Redis stopped, and the backup {name} replaced the snapshot.",
        zh: "Redis 已关闭，快照被替换为备份 {name}。",
    }
    save_unfinished { en: "The background save had not finished, so it counts for nothing.", zh: "后台保存还没完成，这次快照作废。" }
    rewrite_unfinished { en: "The rewrite had not finished, so its base counts for nothing.", zh: "重写还没完成，新的 base 文件作废。" }
    no_aof_to_read { en: "It started again, found no AOF, and began empty.", zh: "重新启动后没有找到 AOF，数据库是空的。" }
    no_snapshot_to_read { en: "It started again, found no snapshot, and began empty.", zh: "重新启动后没有找到快照，数据库是空的。" }
    files_read(files) { en: "It started again from {files}.", zh: "重新启动，读取了 {files}。" }
    and_then { en: ", then ", zh: "，然后是 " }
    file_and_contents(name, contents) { en: "{name} ({contents})", zh: "{name}（{contents}）" }
    tail_cut(name, offset, size, sample) {
        en: "{name} had a torn tail, and was truncated at byte {offset}. Cut off, {size}: {sample}",
        zh: "{name} 的末尾不完整，已在第 {offset} 字节处截断。截掉了 {size}：{sample}",
    }
    tail_kept(path) { en: "Those bytes are kept in {path}.", zh: "截掉的内容保存在 {path}。" }
    snapshot_passed_over(name) {
        en: "{name} was not read: with appendonly yes, Redis reads only the AOF.",
        zh: "没有读取 {name}：appendonly 为 yes 时，Redis 只读 AOF。",
    }
    aof_passed_over(name) {
        en: "{name} was not read: with appendonly no, Redis reads only the snapshot.",
        zh: "没有读取 {name}：appendonly 为 no 时，Redis 只读快照。",
    }
    snapshot_kept(name) {
        en: "The next save will overwrite it, so the lab has kept a copy: `:restore {name} appendonly no`.",
        zh: "下一次保存就会覆盖它，所以实验室留了一份副本：`:restore {name} appendonly no`。",
    }
    replaced_by_sync(line) {
        en: "The master's snapshot has replaced this node's data, so the lab has kept a copy: `{line}`.",
        zh: "主节点的快照替换了这个节点的数据，实验室留了一份副本：`{line}`。",
    }
    expired_on_load(count) { en: "Keys skipped because they had expired: {count}.", zh: "跳过了 {count} 个已过期的键。" }
    commands_failed(count) {
        en: "Commands of the AOF that gave an error, and were passed over: {count}.",
        zh: "AOF 中有 {count} 条命令重放时出错，已跳过。",
    }
    nothing_lost(keys) { en: "Nothing was lost. It has {keys}.", zh: "没有任何丢失，现有 {keys}。" }
    all_lost(keys) { en: "Everything was lost: {keys}.", zh: "全部丢失：共 {keys}。" }
    keys_lost(before, now) { en: "Keys were lost: {before} before, {now} now.", zh: "有键丢失：之前 {before} 个，现在 {now} 个。" }
    keys_replaced(count, keys) {
        en: "It has {keys}. Keys from before that are gone or hold another value: {count}.",
        zh: "现有 {keys}。之前的键里，有 {count} 个已不存在或换了值。",
    }
    writes_lost(writes) { en: "Lost {writes}:", zh: "丢失了 {writes}：" }
    writes_and_keys_lost(writes, before, now) {
        en: "Lost {writes} (keys: {before} before, {now} now):",
        zh: "丢失了 {writes}（键：之前 {before} 个，现在 {now} 个）：",
    }
    earlier_writes_unknown {
        en: "That file is from an earlier run of the lab. What else it lacks from before this run is not counted.",
        zh: "这个文件来自实验室以前的某次运行，它缺少的更早的写入没有计算在内。",
    }
    writes_not_listed(count) { en: "({count} not listed)", zh: "（另有 {count} 次未列出）" }
    way_back(line) { en: "To have it back: `:undo`, or `{line}`.", zh: "想找回来：`:undo`，或 `{line}`。" }

    nothing_to_tear {
        en: "The AOF has no tail to tear. Try `CONFIG SET appendonly yes`, and then write something.",
        zh: "AOF 里还没有可以截断的内容。先 `CONFIG SET appendonly yes`，再写入一些数据。",
    }
    bad_tear(most) { en: "The tail can lose from 1 to {most} bytes.", zh: "只能截掉 1 到 {most} 个字节。" }
    nothing_to_back_up { en: "There is no snapshot to copy yet. Type `SAVE` first.", zh: "还没有可以复制的快照。请先执行 `SAVE`。" }
    bad_backup_name(most) {
        en: "A backup's name has up to {most} letters, digits, - and _.",
        zh: "备份名最多 {most} 个字符，只能包含文字、数字、- 和 _。",
    }
    too_many_backups(most) { en: "The lab keeps at most {most} backups. Use a name again.", zh: "实验室最多保留 {most} 个备份。请重用已有的名字。" }
    backed_up(name) { en: "Copied the snapshot to backups/{name}.rdb.", zh: "已把快照复制到 backups/{name}.rdb。" }
    backup_lacks(writes) {
        en: "It lacks the last {writes}: a backup is only as new as the last `SAVE`.",
        zh: "其中不含最近的 {writes}：备份的内容只到上一次 `SAVE` 为止。",
    }
    no_backups { en: "There is no backup yet. Make one with `SAVE` and `:backup`.", zh: "还没有备份。用 `SAVE` 和 `:backup` 做一个。" }
    no_such_backup(name, known) { en: "No backup is named `{name}`. There are: {known}.", zh: "没有名为 `{name}` 的备份。现有的备份：{known}。" }
}
