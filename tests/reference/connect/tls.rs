//! TLS, with certificates that the `openssl` beside the reference makes on the spot.

use std::process::Command;

use super::{Checked, require, shows};
use crate::support::script::run;
use crate::support::server::{REDIS_88, free_port};

pub fn check() -> Checked {
    let folder = tempfile::tempdir().map_err(|error| error.to_string())?;
    let signed =
        "-CA ca.crt -CAkey ca.key -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE";
    for (name, more) in [("ca", ""), ("own", signed)] {
        let order = format!(
            "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN={name} -keyout {name}.key -out {name}.crt {more}"
        );
        let made = Command::new(REDIS_88.program("openssl"))
            .args(order.split_whitespace())
            .current_dir(&folder)
            .output();
        require(made.as_ref().is_ok_and(|made| made.status.success()), made)?;
    }
    let [ca, cert, key] =
        ["ca.crt", "own.crt", "own.key"].map(|name| folder.path().join(name).display().to_string());
    let port = free_port()?.to_string();
    let server = REDIS_88.start(&[
        "--tls-port",
        &port,
        "--tls-ca-cert-file",
        &ca,
        "--tls-cert-file",
        &cert,
        "--tls-key-file",
        &key,
    ])?;
    let url = format!("rediss://127.0.0.1:{port}");

    let large = "x".repeat(3_000_000);
    let ran = run(
        &["--connect", &url, "--cacert", &ca, "--cert", &cert, "--key", &key],
        &[],
        &format!("set k {large}\nget k\n:view k"),
    );
    require(
        ran.out.starts_with(&format!("OK\n\"{large}\"\n")) && ran.out.contains("3,000,000 bytes"),
        &ran.err,
    )?;
    shows(&run(&["--connect", &url, "--cacert", &ca], &[], "ping"), 1, &["--cert"])?;
    server.connect()?.call(&["CONFIG", "SET", "tls-auth-clients", "no"]);
    // This variable names the system's roots.
    shows(&run(&["--connect", &url], &[("SSL_CERT_FILE", &ca)], "ping"), 0, &["PONG"])?;
    shows(&run(&["--connect", &url], &[], "ping"), 1, &["--cacert"])?;
    shows(
        &run(&["--connect", &url.replace("127.0.0.1", "localhost"), "--cacert", &ca], &[], "ping"),
        1,
        &["not valid for"],
    )?;
    shows(&run(&["--connect", &url.replace("rediss", "redis")], &[], "ping"), 1, &["rediss://"])?;
    shows(&run(&["--connect", &url, "--cacert", &key], &[], "ping"), 2, &["PEM"])
}
