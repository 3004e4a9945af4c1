//! `--connect`: checking its options, and the first connection.

use clap::error::ErrorKind;
use clap::{CommandFactory, Parser};

use super::Failure;
use super::options::{ConnectOptions, Options, Subcommand};
use crate::host::remote::{Certificates, Remote, Target};
use crate::resp::secret;
use crate::shell::Shell;
use crate::text::Lang;
use crate::view::remote as told;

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
