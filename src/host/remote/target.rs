//! Which server to reach, and how: the URL and the certificates.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use redis::{ConnectionAddr, IntoConnectionInfo, ProtocolVersion};
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use rustls::{ClientConfig, RootCertStore};

use crate::base::Bytes;
use crate::resp::Protocol;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Address {
    Tcp(String, u16),
    Unix(PathBuf),
}

impl Address {
    /// Reads `host:port` as a node of a cluster gives it. With no host, it means its own.
    pub(super) fn beside(&self, text: &str) -> Option<Self> {
        let (host, port) = text.rsplit_once(':')?;
        let host = match self {
            Self::Tcp(own, _) if host.is_empty() => own,
            _ => host,
        };
        let is_host =
            !host.is_empty() && host.chars().all(|c| c.is_ascii_alphanumeric() || ".-_:".contains(c));
        is_host.then_some(Self::Tcp(host.into(), port.parse().ok()?))
    }
}

impl fmt::Display for Address {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Tcp(host, port) if host.contains(':') => write!(out, "[{host}]:{port}"),
            Self::Tcp(host, port) => write!(out, "{host}:{port}"),
            Self::Unix(path) => write!(out, "{}", path.to_string_lossy().escape_debug()),
        }
    }
}

/// What a new connection is told first, so that it goes on where the last one left off.
/// It holds a password, and so has no `Debug`.
#[derive(Clone, Default, PartialEq, Eq)]
pub(super) struct Setup {
    /// The arguments of AUTH. Empty for none.
    pub login: Vec<Bytes>,
    pub db: usize,
    pub protocol: Protocol,
    pub name: Option<Bytes>,
    pub is_read_only: bool,
}

impl Setup {
    pub fn commands(&self) -> Vec<Vec<Bytes>> {
        let command = |name: &str, args: &[Bytes]| [&[name.into()], args].concat();
        let wanted = [
            (!self.login.is_empty()).then(|| command("AUTH", &self.login)),
            (self.protocol == Protocol::Resp3).then(|| command("HELLO", &["3".into()])),
            (self.db != 0).then(|| command("SELECT", &[self.db.to_string().into()])),
            self.name.clone().map(|name| command("CLIENT", &["SETNAME".into(), name])),
            self.is_read_only.then(|| command("READONLY", &[])),
        ];
        wanted.into_iter().flatten().collect()
    }
}

/// PEM files.
#[derive(Default)]
pub struct Certificates<'a> {
    /// Whom to trust, in place of the system's roots.
    pub authority: Option<&'a Path>,
    /// The client's own certificate and key.
    pub own: Option<(&'a Path, &'a Path)>,
}

/// None of these holds any part of the URL.
#[derive(Debug, PartialEq, Eq)]
pub enum BadTarget {
    Url,
    /// A `/`, `?` or `#` stands before the `@`, so part of the password would be taken for the host.
    Unescaped,
    Insecure,
    CertificatesWithoutTls,
    Pem(PathBuf, String),
}

#[derive(Clone)]
pub struct Target {
    pub address: Address,
    pub(super) setup: Setup,
    pub(super) tls: Option<Arc<ClientConfig>>,
}

impl Target {
    pub fn is_encrypted(&self) -> bool {
        self.tls.is_some()
    }

    /// `password` is used if the URL has none.
    pub fn new(url: &str, password: Option<&str>, certificates: &Certificates) -> Result<Self, BadTarget> {
        let (scheme, rest) = url.trim().split_once("://").unwrap_or(("redis", url.trim()));
        let before_host = rest.rsplit_once('@').map_or("", |(login, _)| login);
        if !scheme.ends_with("unix") && before_host.contains(['/', '?', '#']) {
            return Err(BadTarget::Unescaped);
        }
        let info = format!("{scheme}://{rest}").into_connection_info().map_err(|_| BadTarget::Url)?;
        let (address, is_tls) = match info.addr() {
            ConnectionAddr::Tcp(host, port) => (Address::Tcp(host.clone(), *port), false),
            ConnectionAddr::TcpTls { insecure: true, .. } => return Err(BadTarget::Insecure),
            ConnectionAddr::TcpTls { host, port, .. } => (Address::Tcp(host.clone(), *port), true),
            ConnectionAddr::Unix(path) => (Address::Unix(path.clone()), false),
            _ => return Err(BadTarget::Url),
        };
        if !is_tls && (certificates.authority.is_some() || certificates.own.is_some()) {
            return Err(BadTarget::CertificatesWithoutTls);
        }
        let settings = info.redis_settings();
        let login = match (settings.username(), settings.password().or(password)) {
            (Some(user), password) => vec![user.into(), password.unwrap_or_default().into()],
            (None, password) => password.map(Bytes::from).into_iter().collect(),
        };
        let setup = Setup {
            login,
            db: settings.db().try_into().map_err(|_| BadTarget::Url)?,
            protocol: if settings.protocol() == ProtocolVersion::RESP2 {
                Protocol::Resp2
            } else {
                Protocol::Resp3
            },
            ..Setup::default()
        };
        Ok(Self { address, setup, tls: is_tls.then(|| tls(certificates)).transpose()?.map(Arc::new) })
    }
}

fn tls(certificates: &Certificates) -> Result<ClientConfig, BadTarget> {
    let bad = |path: &Path, cause: &dyn fmt::Display| BadTarget::Pem(path.into(), cause.to_string());
    let chain =
        |path| match CertificateDer::pem_file_iter(path).and_then(Iterator::collect::<Result<Vec<_>, _>>) {
            Ok(chain) if chain.is_empty() => Err(bad(path, &rustls::pki_types::pem::Error::NoItemsFound)),
            chain => chain.map_err(|error| bad(path, &error)),
        };
    let mut roots = RootCertStore::empty();
    roots.add_parsable_certificates(match certificates.authority {
        Some(path) => chain(path)?,
        None => rustls_native_certs::load_native_certs().certs,
    });
    #[expect(
        deprecated,
        reason = "ring lacks post-quantum key exchange, but is a far smaller build than aws-lc"
    )]
    let config = ClientConfig::builder_with_provider(rustls::crypto::ring::default_provider().into())
        .with_safe_default_protocol_versions()
        .expect("ring has TLS 1.2 and 1.3")
        .with_root_certificates(roots);
    let Some((certificate, key)) = certificates.own else { return Ok(config.with_no_client_auth()) };
    let secret = PrivateKeyDer::from_pem_file(key).map_err(|error| bad(key, &error))?;
    config.with_client_auth_cert(chain(certificate)?, secret).map_err(|error| bad(key, &error))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn target(url: &str) -> Result<Target, BadTarget> {
        Target::new(url, None, &Certificates::default())
    }

    #[test]
    fn a_url_gives_the_address_the_login_and_the_database() {
        let Target { address, setup, .. } = target("redis://ann:p%40w@[::1]:7000/2").unwrap();
        assert_eq!((address.to_string(), setup.db), ("[::1]:7000".into(), 2));
        assert_eq!(setup.login, ["ann".into(), "p@w".into()]);
        assert_eq!(target("localhost").unwrap().address.to_string(), "localhost:6379");
    }

    #[test]
    fn no_part_of_a_password_is_taken_for_the_host() {
        assert_eq!(target("redis://ann:12#34@localhost").err(), Some(BadTarget::Unescaped));
        assert_eq!(target("http://localhost").err(), Some(BadTarget::Url));
    }
}
