//! The former way to read a commit, until `diff` has a `Project`.

use std::path::PathBuf;

use crate::project::Project;
use crate::project::messages::Message;
use crate::tree::diagnostic::Diagnostic;

pub(super) struct GitCommit(pub Project);

impl GitCommit {
    pub fn find(name: &str, files: &[PathBuf]) -> Result<Self, Box<Diagnostic>> {
        Project::at_commit(name, files).map(Self).map_err(|mut faults| match faults.0.pop() {
            Some(Message::Diagnostics { mut diagnostics, .. }) => diagnostics.remove(0).into(),
            _ => unreachable!("a fault is a diagnostic"),
        })
    }
}
