//! cfn-lint's flags, and the part of `.cfnlintrc` that we act on. cfn-lint reads the file too, and says what is wrong in it.

use std::ffi::OsString;
use std::path::{Component, Path, PathBuf};

use foldhash::HashSet;
use indexmap::IndexSet;

use crate::project::Project;
use crate::project::input::is_dash;
use crate::project::messages::FileRole;
use crate::tree::code::Code;
use crate::tree::node::Node;
use crate::tree::walk::one_or_many;

const FILE_NAMES: [&str; 3] = [".cfnlintrc", ".cfnlintrc.yaml", ".cfnlintrc.yml"];

/// Each flag that was given, under its name in `.cfnlintrc`: once for each of its values, or with none if it is a switch.
pub(crate) type LintFlags = Vec<(&'static str, Option<String>)>;

pub(crate) struct LintSettings {
    flags: LintFlags,
    /// That of `--config-file`, or else the current folder's and then the user's.
    files: Vec<Node>,
    /// A project's own file may not set this, so that linting a stranger's project overwrites nothing.
    pub configured_output: Option<PathBuf>,
}

impl LintSettings {
    pub fn read(project: &Project, flags: LintFlags) -> Self {
        let parse = |path: PathBuf| project.document(&path, FileRole::Parameters).ok().map(|file| file.template.root);
        let in_folder = |folder: PathBuf| FILE_NAMES.iter().map(|name| folder.join(name)).find(|path| path.is_file());
        let (local, user) = match flags.iter().find(|(name, _)| *name == "config_file") {
            Some((_, Some(path))) => (None, parse(path.into())),
            _ => (in_folder(".".into()).and_then(parse), std::env::home_dir().and_then(in_folder).and_then(parse)),
        };
        let configured_output = user.as_ref().and_then(|user| user.get("output_file")?.text()).map(PathBuf::from);
        Self { flags, files: local.into_iter().chain(user).collect(), configured_output }
    }

    /// The flags for cfn-lint. Each value is joined to its flag, so that none can be taken for a flag or a template.
    pub fn arguments(&self, region: Option<&str>) -> Vec<OsString> {
        let region = region.filter(|_| self.given("regions").next().is_none()).map(|region| ("regions", Some(region)));
        let flags = self.flags.iter().map(|(name, value)| (*name, value.as_deref())).chain(region);
        let written = |(name, value): (&str, Option<&str>)| {
            format!("--{}{}", name.replace('_', "-"), value.map(|value| format!("={value}")).unwrap_or_default()).into()
        };
        flags.map(written).collect()
    }

    fn given(&self, key: &str) -> impl Iterator<Item = Option<&str>> {
        self.flags.iter().filter(move |(name, _)| *name == key).map(|(_, value)| value.as_deref())
    }

    fn get(&self, key: &str) -> Option<&Node> {
        self.files.iter().find_map(|file| file.get(key))
    }

    pub fn is_on(&self, key: &str) -> bool {
        self.given(key).next().is_some() || matches!(self.get(key), Some(Node::True(_)))
    }

    /// What the flag gives takes the place of the setting, unless the two are merged.
    pub fn list(&self, key: &str) -> Vec<&str> {
        let given: Vec<_> = self.given(key).flatten().collect();
        let set = self.get(key).filter(|_| given.is_empty() || self.is_on("merge_configs"));
        given.into_iter().chain(set.into_iter().flat_map(one_or_many).filter_map(Node::text)).collect()
    }

    pub(super) fn first_region(&self) -> Option<&str> {
        self.list("regions").into_iter().find(|region| *region != "ALL_REGIONS")
    }

    pub(super) fn ignores(&self, code: Code) -> bool {
        let has = |key| self.list(key).iter().any(|start| !start.is_empty() && code.0.starts_with(start));
        has("ignore_checks") && !has("mandatory_checks")
    }

    /// Each template once, with patterns replaced by what they match. Nothing if none is `named`, nor in the settings.
    pub fn templates(&self, mut named: Vec<PathBuf>) -> Option<Vec<PathBuf>> {
        if named.is_empty() {
            named.extend(self.list("templates").into_iter().map(PathBuf::from));
        }
        let ignored = self.list("ignore_templates");
        let ignored: HashSet<_> = ignored.iter().flat_map(|pattern| matches(Path::new(pattern))).collect();
        let skips_missing = self.is_on("ignore_bad_template");
        let is_wanted = |path: &PathBuf| !ignored.contains(path) && (!skips_missing || is_dash(path) || path.exists());
        let found: IndexSet<_> = named.iter().flat_map(|pattern| matches(pattern)).filter(is_wanted).collect();
        (!named.is_empty()).then(|| found.into_iter().collect())
    }
}

/// A pattern that matches nothing stays, to be reported as a missing file. As in cfn-lint, a name loses its `./`.
fn matches(pattern: &Path) -> Vec<PathBuf> {
    let options = glob::MatchOptions { require_literal_leading_dot: true, ..glob::MatchOptions::new() };
    let text = pattern.to_str().filter(|_| !pattern.exists());
    let mut found: Vec<_> =
        text.and_then(|text| glob::glob_with(text, options).ok()).into_iter().flatten().flatten().collect();
    if found.is_empty() {
        found.push(pattern.into());
    }
    let short = |path: PathBuf| {
        let short: PathBuf = path.components().filter(|part| *part != Component::CurDir).collect();
        if short.as_os_str().is_empty() || is_dash(&short) { path } else { short }
    };
    found.into_iter().map(short).collect()
}
