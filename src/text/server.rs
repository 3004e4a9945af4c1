//! What the server says.

messages! {
    server_ready(address) { en: "redlab is listening on {address}", zh: "redlab 正在监听 {address}" }
    server_held_by_script {
        en: "A client's script holds the server. Ctrl-C stops it.",
        zh: "某个客户端的脚本占住了服务器，按 Ctrl-C 中止。"
    }
    server_port_in_use(port) {
        en: "Port {port} is in use, perhaps by a real Redis. Choose another with --port, or --port 0 for any free one.",
        zh: "端口 {port} 已被占用，可能有真正的 Redis 在运行。请用 --port 换一个端口，或用 --port 0 自动选择。",
    }
    server_cannot_listen(port, cause) {
        en: "Cannot listen on port {port}: {cause}",
        zh: "无法监听端口 {port}：{cause}",
    }
}
