//! The real server that a lab may stand in front of.

use super::Backend;
use crate::host::remote::Remote;

impl Backend {
    /// From now on its clients, and the answers to its questions, are the server's.
    /// [`Self::execute`] still runs on the embedded engine.
    pub fn attach(&mut self, remote: Remote) {
        self.remote = Some(remote.into());
    }

    #[inline]
    pub fn remote(&self) -> Option<&Remote> {
        self.remote.as_deref()
    }

    #[inline]
    pub fn remote_mut(&mut self) -> Option<&mut Remote> {
        self.remote.as_deref_mut()
    }
}
