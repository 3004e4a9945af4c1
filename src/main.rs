use std::process::ExitCode;

use clap::Parser;
use redlab::engine::Engine;
use redlab::host::server::{self, Server};
use redlab::text::Lang;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[derive(Parser)]
enum Cli {
    /// The engine alone, on loopback
    Serve {
        #[arg(long, default_value_t = server::DEFAULT_PORT)]
        port: u16,
        #[arg(long, default_value_t = 0)]
        seed: u64,
    },
}

fn main() -> ExitCode {
    let (Cli::Serve { port, seed }, lang) = (Cli::parse(), Lang::En);
    let served = Server::bind(port).and_then(|server| {
        let ready = lang.server_ready(server.address());
        server.run(&mut Engine::new(seed, server::wall_clock()), || println!("{ready}"))
    });
    if let Err(error) = &served {
        eprintln!("{}", server::explain_bind_error(error, port, lang));
    }
    ExitCode::from(u8::from(served.is_err()))
}
