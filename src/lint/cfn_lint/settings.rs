//! cfn-lint's flags, and the part of `.cfnlintrc` that we act on. cfn-lint reads the file too, and says what is wrong in it.

use std::ffi::OsString;
use std::path::{Component, Path, PathBuf};

use foldhash::HashSet;
use indexmap::IndexSet;

use crate::project::Project;
use crate::project::input::is_dash;
use crate::project::messages::{FileRole, Messages};
use crate::tree::code::Code;
use crate::tree::diagnostic::Diagnostic;
use crate::tree::node::Node;
use crate::tree::walk::one_or_many;

const FILE_NAMES: [&str; 3] = [".cfnlintrc", ".cfnlintrc.yaml", ".cfnlintrc.yml"];
/// We read these files, and give cfn-lint their values in files of our own.
const VALUE_FLAGS: [&str; 2] = ["deployment_files", "parameter_files"];

/// Each flag that was given, under its name in `.cfnlintrc`: once for each of its values, or with none if it is a switch.
pub(crate) type LintFlags = Vec<(&'static str, Option<String>)>;

pub(crate) struct LintSettings {
    flags: LintFlags,
    /// That of `--config-file`, or else the current folder's and then the user's.
    files: Vec<Node>,
    /// Each deployment file, with the template that it names.
    deployments: Vec<(PathBuf, PathBuf)>,
    /// A project's own file may not set this, so that linting a stranger's project overwrites nothing.
    pub configured_output: Option<PathBuf>,
}

impl LintSettings {
    pub fn read(project: &Project, flags: LintFlags) -> Result<Self, Messages> {
        let parse = |path: PathBuf| project.document(&path, FileRole::Parameters).ok().map(|file| file.template.root);
        let in_folder = |folder: PathBuf| FILE_NAMES.iter().map(|name| folder.join(name)).find(|path| path.is_file());
        let (local, user) = match flags.iter().find(|(name, _)| *name == "config_file") {
            Some((_, Some(path))) => (None, parse(path.into())),
            _ => (in_folder(".".into()).and_then(parse), std::env::home_dir().and_then(in_folder).and_then(parse)),
        };
        let configured_output = user.as_ref().and_then(|user| user.get("output_file")?.text()).map(PathBuf::from);
        let files = local.into_iter().chain(user).collect();
        let settings = Self { flags, files, deployments: Vec::new(), configured_output };
        let deployments = settings.files_in("deployment_files").into_iter().map(|file| with_template(project, file));
        Ok(Self { deployments: deployments.collect::<Result<_, _>>()?, ..settings })
    }

    /// The flags for cfn-lint. Each value is joined to its flag, so that none can be taken for a flag or a template.
    pub fn arguments(&self, region: Option<&str>) -> Vec<OsString> {
        let is_replaced = |name: &str| VALUE_FLAGS.contains(&name) || (name == "regions" && region.is_some());
        let passed = self.flags.iter().filter(|(name, _)| !is_replaced(name));
        let region = region.map(|region| ("regions", Some(region)));
        let flags = passed.map(|(name, value)| (*name, value.as_deref())).chain(region);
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

    /// The files that a setting names, by their paths or by patterns.
    pub(super) fn files_in(&self, key: &str) -> Vec<PathBuf> {
        self.list(key).into_iter().flat_map(|pattern| matches(Path::new(pattern))).collect()
    }

    /// The list under `key`, of the template's `Metadata` or else of the settings.
    fn list_for<'s>(&'s self, key: &str, template: Option<&'s Node>) -> &'s [Node] {
        let own = ["Metadata", "cfn-lint", "config", key].iter().fold(template, |node, key| node?.get(key));
        let mut lists = [own, self.get(key)].into_iter().filter_map(|list| list?.items());
        lists.find(|items| !items.is_empty()).unwrap_or_default()
    }

    /// The regions that cfn-lint lints this template for, if its flag or settings name any.
    pub(super) fn regions<'s>(&'s self, template: Option<&'s Node>) -> IndexSet<&'s str> {
        let mut regions: IndexSet<_> = self.given("regions").flatten().collect();
        let merges = self.is_on("merge_configs");
        if regions.is_empty() || merges {
            regions.extend(self.list_for("regions", template).iter().filter_map(Node::text));
        }
        regions.extend(self.list("regions").into_iter().filter(|_| merges));
        regions
    }

    pub(super) fn has_regions_flag(&self) -> bool {
        self.given("regions").next().is_some()
    }

    /// The sets of values under `parameters`.
    pub(super) fn written_values<'s>(&'s self, template: Option<&'s Node>) -> &'s [Node] {
        self.list_for("parameters", template)
    }

    pub(super) fn has_deployment_files(&self) -> bool {
        !self.deployments.is_empty()
    }

    /// Whether there are values that cfn-lint will not find by itself.
    pub(super) fn needs_value_files(&self) -> bool {
        self.has_deployment_files() || VALUE_FLAGS.iter().any(|flag| self.is_on(flag))
    }

    pub(super) fn deployment_files_of(&self, template: &Path) -> Vec<PathBuf> {
        let own = self.deployments.iter().filter(|(_, named)| identity(named) == identity(template));
        own.map(|(file, _)| file.clone()).collect()
    }

    /// Whether the file is a deployment file, or the template of one.
    pub(super) fn is_of_a_deployment(&self, file: &Path) -> bool {
        self.deployments.iter().flat_map(|(own, template)| [own, template]).any(|one| identity(one) == identity(file))
    }

    pub(super) fn ignores(&self, code: Code) -> bool {
        let has = |key| self.list(key).iter().any(|start| !start.is_empty() && code.0.starts_with(start));
        has("ignore_checks") && !has("mandatory_checks")
    }

    /// Each template once, with patterns replaced by what they match. Nothing if none is `named`, nor in the settings.
    pub fn templates(&self, mut named: Vec<PathBuf>) -> Option<Vec<PathBuf>> {
        let is_deployed_by_flag = self.is_on("deployment_files");
        let takes_deployed = named.is_empty() || is_deployed_by_flag;
        if named.is_empty() && !is_deployed_by_flag {
            named.extend(self.list("templates").into_iter().map(PathBuf::from));
        }
        named.extend(self.deployments.iter().filter(|_| takes_deployed).map(|(_, template)| template.clone()));
        let ignored: HashSet<_> = self.files_in("ignore_templates").into_iter().collect();
        let skips_missing = self.is_on("ignore_bad_template");
        let is_wanted = |path: &PathBuf| !ignored.contains(path) && (!skips_missing || is_dash(path) || path.exists());
        let found: IndexSet<_> = named.iter().flat_map(|pattern| matches(pattern)).filter(is_wanted).collect();
        (!named.is_empty()).then(|| found.into_iter().collect())
    }
}

/// A deployment file and its template, whose path starts at the current folder, as in cfn-lint.
fn with_template(project: &Project, file: PathBuf) -> Result<(PathBuf, PathBuf), Messages> {
    let document = project.document(&file, FileRole::Parameters)?;
    let template = document.root().get("template-file-path").and_then(Node::as_str).ok_or_else(|| {
        let fault = Diagnostic::new(Code::WRONG_ARGUMENT, "this deployment file has no `template-file-path`");
        document.messages([fault.help("add the path of its template, or give it to `--environment`")])
    })?;
    Ok((file, template.into()))
}

/// The same for every path to one file.
pub(super) fn identity(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.into())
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
