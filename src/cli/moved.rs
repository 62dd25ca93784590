//! The former ways to read a file, until every command has a `Project`.
#![allow(dead_code, unused_imports)]

use std::path::Path;

use super::deployment::DeploymentArgs;
use crate::project::Project;
use crate::project::deployment::Deployment;
use crate::project::input::InputFile;
use crate::project::messages::{FileRole, Messages};

pub(super) mod input {
    use super::*;
    pub(crate) use crate::project::input::{InputFile, is_dash};
    pub(crate) fn read(path: &Path) -> Result<Vec<u8>, Messages> {
        Ok(Project::disk().read(path)?.to_vec())
    }
}

pub(super) mod include {
    use super::*;
    pub(crate) use crate::project::files::without_detours;
    pub(crate) enum Includes {
        Always,
    }
    pub(crate) fn load_template(path: &Path, _: Includes) -> Result<InputFile, Messages> {
        Project::disk().template(path)
    }
}

impl InputFile {
    pub(super) fn load(path: &Path, role: FileRole) -> Result<Self, Messages> {
        Project::disk().document(path, role)
    }

    pub(super) fn with_includes(self) -> Result<Self, Messages> {
        Project::disk().with_includes(self)
    }
}

impl Deployment {
    pub(super) fn new(args: &DeploymentArgs, templates: &[&Path]) -> Result<Self, Messages> {
        args.load(&Project::disk(), templates)
    }
}
