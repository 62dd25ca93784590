//! `cfn-lists check`

use std::path::PathBuf;

use foldhash::HashSet;

use super::Stop;
use super::args::CheckArgs;
use super::deployment::{Assignments, Deployment, declared_names};
use super::expand::expand;
use super::input::InputFile;
use super::report::{Reporter, Role};

pub(super) fn run(args: &CheckArgs, reporter: &Reporter) -> Result<(), Stop> {
    let paths: Vec<_> = args.templates.iter().map(PathBuf::as_path).collect();
    let deployment = Deployment::new(&args.deployment, &paths, reporter)?;
    let mut declared = HashSet::default();
    let (mut all_read, mut outcome) = (true, Ok(()));
    for path in paths {
        let Ok(file) = InputFile::load(path, Role::Template, reporter) else {
            all_read = false;
            continue;
        };
        declared.extend(declared_names(&file));
        let inputs = deployment.inputs(&file, &Assignments::new(), reporter);
        outcome = outcome.and(inputs.and_then(|inputs| expand(&file, &inputs, reporter)).map(drop));
    }
    // A template that could not be read may declare any name.
    if all_read { outcome.and(deployment.check_names(&declared, reporter)) } else { Err(Stop::Fault) }
}
