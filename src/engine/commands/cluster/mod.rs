//! The commands of a cluster. Outside one they are refused, as a standalone Redis refuses them.

mod change;
mod describe;
mod migrate;
mod table;

use std::sync::Arc;

pub use migrate::Migration;
pub use table::{COMMANDS, MIGRATE, RESTORE_ASKING};

use crate::base::number;
use crate::engine::cluster::Cluster;
use crate::engine::network::Port;
use crate::engine::{Args, Call, Error, Modes, Outcome};
use crate::resp::Reply;

fn cluster_of(call: &Call) -> Result<Arc<Cluster>, Error> {
    call.engine.state.cluster.clone().ok_or(Error::fixed("ERR This instance has cluster support disabled"))
}

/// The node with this id. The lab also takes its port, which is easier to type.
fn member(cluster: &Cluster, name: &[u8], complaint: &str) -> Result<Port, Error> {
    let mut members = cluster.members.iter();
    let found = members
        .find(|(port, it)| it.id.as_bytes() == name || number::parse_int(name) == Some((**port).into()));
    found.map(|(port, _)| *port).ok_or_else(|| Error::quoting(complaint, name, ""))
}

fn set_mode(call: &mut Call, mode: Modes, holds: bool) -> Outcome {
    cluster_of(call)?;
    call.client().modes.set(mode, holds);
    Ok(Reply::ok())
}

fn help(call: &mut Call, args: Args) -> Outcome {
    cluster_of(call)?;
    super::help(call, args)
}

impl Call<'_> {
    /// Refuses, in a cluster, a command that makes sense only with several databases.
    pub(super) fn needs_databases(&self) -> Result<(), Error> {
        let refusal =
            |_| Err(Error::new(format!("ERR {} is not allowed in cluster mode", self.command.title())));
        self.engine.state.cluster.as_ref().map_or(Ok(()), refusal)
    }
}
