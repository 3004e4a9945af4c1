//! `--connect`: its options, and the first connection.

use std::path::PathBuf;

use clap::error::ErrorKind;
use clap::{CommandFactory, Parser};

use super::Failure;
use super::options::{Options, Subcommand};
use crate::host::remote::{Certificates, Remote, Target};
use crate::resp::secret;
use crate::shell::Shell;
use crate::text::Lang;
use crate::view::remote as told;

/// In a doc comment, its brackets would be taken for links.
const CONNECT_HELP: &str = "Work on a real Redis, Valkey or Redis Cluster: redis://[USER:PASSWORD@]HOST[:PORT][/DB], \
    or rediss:// for TLS. The password may be in REDLAB_PASSWORD instead";

#[derive(clap::Args)]
#[command(next_help_heading = "A real server")]
pub struct ConnectOptions {
    #[arg(long, global = true, value_name = "URL", help = CONNECT_HELP)]
    pub connect: Option<String>,

    /// Trust the certificates in this PEM file [default: the system's]
    #[arg(long, global = true, value_name = "FILE")]
    cacert: Option<PathBuf>,

    /// Show the server this certificate
    #[arg(long, global = true, value_name = "FILE", requires = "key")]
    cert: Option<PathBuf>,

    /// The private key of --cert
    #[arg(long, global = true, value_name = "FILE", requires = "cert")]
    key: Option<PathBuf>,

    /// Send FLUSHALL and its kin without asking
    #[arg(long, global = true)]
    yes: bool,
}

/// As [`Parser::parse`], but a URL in the wrong place is not quoted with its password.
pub fn parse_options() -> Options {
    Options::try_parse().unwrap_or_else(|error| {
        if secret::is_url_with_password(error.to_string().as_bytes()) && error.use_stderr() {
            wrong(Lang::default().misplaced_url());
        }
        error.exit()
    })
}

fn wrong(message: &str) -> ! {
    Options::command().error(ErrorKind::InvalidValue, message).exit()
}

/// Ends the process if the options are wrong.
pub fn target(options: &Options) -> Option<Target> {
    let (ConnectOptions { connect, cacert, cert, key, .. }, lang) = (&options.server, options.lang());
    let url = connect.as_ref()?;
    if !matches!(options.subcommand, None | Some(Subcommand::Run { .. })) {
        wrong(lang.connect_is_for_the_shell());
    }
    let paths = [&options.dir, &options.open, &options.config];
    if paths.iter().any(|path| path.is_some()) || options.port.is_some() || options.clock.is_some() {
        wrong(lang.connect_has_no_engine());
    }
    let certificates =
        Certificates { authority: cacert.as_deref(), own: cert.as_deref().zip(key.as_deref()) };
    let password = std::env::var("REDLAB_PASSWORD").ok().filter(|password| !password.is_empty());
    Some(
        Target::new(url, password.as_deref(), &certificates)
            .unwrap_or_else(|fault| wrong(&told::bad_target(&fault, lang))),
    )
}

pub fn attach(shell: &mut Shell, target: Target, options: &Options) -> Result<(), Failure> {
    let (address, is_encrypted) = (target.address.clone(), target.is_encrypted());
    let remote = Remote::connect(target, shell.backend.doorbell());
    let remote = remote
        .map_err(|trouble| Failure(told::unreachable(&address, &trouble, is_encrypted, shell.lang())))?;
    shell.backend.attach(remote);
    shell.caution.asks_nothing = options.server.yes;
    Ok(())
}
