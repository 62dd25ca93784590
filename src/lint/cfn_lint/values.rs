//! Parameter values, both ways: from cfn-lint's settings to the expansion, and from our flags to cfn-lint.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use foldhash::HashSet;

use super::settings::LintSettings;
use crate::aws::inputs::Inputs;
use crate::aws::parameter::list_items;
use crate::expand::Expansion;
use crate::lint::expanded::ExpandedTemplate;
use crate::lint::finding::LintRecord;
use crate::lint::quoting::first_quoted;
use crate::lint::targets::{TargetDeployment, TargetRules};
use crate::project::Project;
use crate::project::deployment::{Deployment, DeploymentOptions};
use crate::project::input::{InputFile, file_name};
use crate::project::messages::{Messages, Subject};
use crate::text::write::json;
use crate::tree::node::{Node, Text};
use crate::tree::wording::Shown;

/// The rule by which cfn-lint compares a deployment's values with the template's `Parameters`.
const DEPLOYMENT_RULE: &str = "E2900";
const ALL_REGIONS: &str = "ALL_REGIONS";

/// The deployments that cfn-lint's settings describe.
pub(super) struct ConfiguredValues<'c> {
    pub project: &'c Project,
    pub settings: &'c LintSettings,
    /// The templates that are expanded once for each of cfn-lint's regions.
    pub regional: &'c [PathBuf],
}

type NamedContent = (PathBuf, Rc<[u8]>);

impl ConfiguredValues<'_> {
    /// The name and the content of each set of values for this template. As in cfn-lint, the first kind that has any wins.
    fn sets(&self, path: &Path, root: Option<&Node>) -> Result<Vec<NamedContent>, Messages> {
        let mut files = self.settings.deployment_files_of(path);
        if files.is_empty() {
            files = self.settings.files_in("parameter_files");
        }
        let written = self.settings.written_values(root).iter().zip(1..).map(|(values, number)| {
            let text = json::pretty(&Node::object([("Parameters", values.clone())]));
            (format!("set {number} of cfn-lint's parameters").into(), text.into_bytes().into())
        });
        if files.is_empty() {
            return Ok(written.collect());
        }
        files.into_iter().map(|file| self.project.read(&file).map(|bytes| (file, bytes))).collect()
    }

    /// Whether its expansions so far, which are for one region, may be wrong for another that cfn-lint will lint for.
    pub fn needs_each_region(&self, template: &ExpandedTemplate) -> bool {
        let regions = self.settings.regions(Some(template.file.root()));
        (regions.len() > 1 || regions.contains(ALL_REGIONS))
            && template.expansions().any(|(version, expansion)| expansion.fixed.region && !version.target.names_region)
    }

    /// Warnings of the names in the template's deployment files that it does not declare.
    pub fn undeclared_in(&self, template: &InputFile) -> Messages {
        let parameter_files = self.settings.deployment_files_of(&template.path);
        let options = DeploymentOptions { parameter_files, ..DeploymentOptions::default() };
        Deployment::load(&options, &[], self.project).map(|all| all.undeclared_in([template])).unwrap_or_default()
    }
}

impl TargetRules for ConfiguredValues<'_> {
    /// A parameter file of ours takes the place of the settings' values, and `-p` goes on top of either.
    fn deployments(
        &self,
        given: &[Deployment],
        path: &Path,
        subject: &Subject,
        is_plain: bool,
    ) -> Result<Vec<TargetDeployment>, Messages> {
        let root = subject.root.as_ref();
        let mut all = Vec::new();
        for deployment in given {
            let is_left_to_cfn_lint = is_plain && !deployment.has_assignments() && !self.settings.needs_value_files();
            let sets =
                if deployment.has_defaults() || is_left_to_cfn_lint { Vec::new() } else { self.sets(path, root)? };
            all.extend(sets.is_empty().then(|| TargetDeployment::of(deployment)));
            for (name, bytes) in sets {
                let mut own = deployment.with_files(std::slice::from_ref(&name), &|_| Ok(bytes.clone()))?;
                own.name = Some(file_name(&name));
                all.push(TargetDeployment { is_configured: true, ..TargetDeployment::of(&own) });
            }
        }
        if self.settings.has_regions_flag() {
            all.iter_mut().for_each(|one| one.region = None);
        }
        let regions = self.settings.regions(root);
        if !self.regional.iter().any(|one| one == path) {
            let first = regions.iter().copied().find(|region| *region != ALL_REGIONS);
            let in_first =
                |one: TargetDeployment| TargetDeployment { deployment: one.deployment.or_region(first), ..one };
            return Ok(all.into_iter().map(in_first).collect());
        }
        if regions.contains(ALL_REGIONS) {
            return Err(Messages::wrong_argument(
                format!(
                    "what `{}` expands to depends on the region, so it cannot be linted for `{ALL_REGIONS}`",
                    Shown(&file_name(path))
                ),
                "name the regions that it is deployed in, with `--regions` or in cfn-lint's `regions`",
            ));
        }
        let mut each = Vec::new();
        for (position, region) in regions.into_iter().enumerate() {
            for one in &all {
                if !one.names_region {
                    each.push(in_region(one, region));
                } else if position == 0 {
                    each.push(one.clone());
                }
            }
        }
        Ok(each)
    }
}

fn in_region(target: &TargetDeployment, region: &str) -> TargetDeployment {
    let mut deployment = target.deployment.clone().or_region(Some(region));
    deployment.name = Some(deployment.name.map_or_else(|| region.into(), |name| format!("{name} in {region}")));
    TargetDeployment { deployment, region: Some(region.into()), ..*target }
}

/// The values that cfn-lint is given for one file.
#[derive(Default)]
pub(super) struct ValueSet {
    /// What a message calls them.
    name: String,
    /// No secret is among them, since cfn-lint quotes a value that it finds wrong.
    values: Vec<(Text, Node)>,
    /// If these are meant to be all that a deployment needs: the parameters that have a value, secrets included.
    complete: Option<HashSet<Text>>,
}

impl ValueSet {
    /// Nothing if cfn-lint would learn nothing from them. It then also tries each of a parameter's `AllowedValues`.
    pub fn of(
        target: &TargetDeployment,
        file: &InputFile,
        inputs: &Inputs,
        expansion: Option<&Expansion>,
    ) -> Option<Self> {
        let shown = file.parameters().filter(|declared| !declared.is_secret && !declared.is_ssm);
        let values = shown.filter_map(|declared| {
            let value = inputs.parameters.get(declared.name)?;
            let items = list_items(value).filter(|_| declared.is_list);
            let list = items.map(|items| Node::list(items.into_iter().map(Node::string)));
            Some((declared.name.clone(), list.unwrap_or_else(|| value.clone())))
        });
        let values: Vec<_> = values.collect();
        let fixed: HashSet<_> = expansion.into_iter().flat_map(Expansion::fixed_parameters).collect();
        (target.is_configured || values.iter().any(|(name, _)| !fixed.contains(name.as_str()))).then(|| Self {
            name: target.deployment.name.clone().unwrap_or_else(|| "the given values".into()),
            complete: target.is_configured.then(|| inputs.parameters.keys().cloned().collect()),
            values,
        })
    }

    /// A deployment file, the one way to give cfn-lint different values for each template, and none on its command line.
    pub fn written(&self, template_pattern: &str) -> String {
        let parameters = Node::object(self.values.iter().cloned());
        json::compact(&Node::object([
            ("template-file-path", Node::string(template_pattern)),
            ("parameters", parameters),
        ]))
    }

    /// Gives these values their own name, in place of that of the `file` that they were written to.
    pub fn rename_in(&self, record: &mut LintRecord, file: &Path) {
        record.message = record.message.replace(&*file.to_string_lossy(), &self.name);
    }

    /// What to report of a `record` about the deployment file itself. Each value has been checked already, and only a
    /// complete set can lack one.
    pub fn kept(&self, mut record: LintRecord) -> Option<LintRecord> {
        if record.rule.id != DEPLOYMENT_RULE {
            return Some(record);
        }
        let lacked = first_quoted(&record.message).filter(|_| record.message.ends_with("is a required property"))?;
        self.complete.as_ref().filter(|given| !given.contains(lacked))?;
        record.message += &format!(" of {}", self.name);
        Some(record)
    }
}
