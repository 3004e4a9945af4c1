//! What workloads and their comparisons say.

messages! {
    trace_too_large(name, most) { en: "{name} is larger than {most} MiB, the most that a trace may be.", zh: "{name} 超过了访问记录文件 {most} MiB 的上限。" }
    trace_too_long(name, most) { en: "{name} has more than {most} requests, the most that a trace may have.", zh: "{name} 的请求数超过了 {most} 条的上限。" }
    trace_empty(name) { en: "{name} has no keys. A trace is a text file of one key a line.", zh: "{name} 里没有键。访问记录应是每行一个键的文本文件。" }
    trace_not_text(name, line) {
        en: "{name}:{line}: this is UTF-16 or binary data. Save the trace as UTF-8 text, one key a line.",
        zh: "{name}:{line}: 这是 UTF-16 或二进制数据。请把访问记录存为 UTF-8 文本，每行一个键。",
    }
    trace_key_too_long(name, line, most) {
        en: "{name}:{line}: the line is longer than {most} bytes. A trace has one key a line.",
        zh: "{name}:{line}: 这一行超过了 {most} 字节。访问记录应是每行一个键。",
    }
}
