//! `cfn-lists fold`

use std::path::{Path, PathBuf};

use clap::ValueHint;
use foldhash::HashSet;
use indexmap::IndexSet;

use super::deployment::DeploymentArgs;
use super::output;
use super::report::Reporter;
use super::stop::Stop;
use crate::fold::{FoldRequest, Folded, Made, fold};
use crate::project::Project;
use crate::project::deployment::{Deployment, declared_names};
use crate::project::input::is_dash;
use crate::project::messages::Messages;
use crate::project::parameters::Assignments;
use crate::text::source::FileId;
use crate::tree::code::Code;
use crate::tree::diagnostic::Diagnostic;
use crate::tree::node::Text;
use crate::tree::wording::Shown;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  cfn-lists fold template.yaml
  cfn-lists fold --write stacks/*.yaml
  cfn-lists fold loops.yaml -p Subnets=subnet-a,subnet-b")]
pub(super) struct FoldArgs {
    /// A YAML or JSON template, or - for standard input; several with --write
    #[arg(required = true, value_name = "TEMPLATE", value_hint = ValueHint::FilePath)]
    templates: Vec<PathBuf>,

    /// Replace each file with its folded form, in place of printing it
    #[arg(long)]
    write: bool,

    /// Leave values that recur where they are, and add no Locals
    #[arg(long)]
    no_locals: bool,

    #[command(flatten)]
    deployment: DeploymentArgs,
}

pub(super) fn run(args: &FoldArgs, reporter: &Reporter) -> Result<(), Stop> {
    let paths: Vec<_> = args.templates.iter().map(PathBuf::as_path).collect();
    let wrong_call = |cause, remedy| Err(Stop::wrong_call(Diagnostic::new(Code::WRONG_ARGUMENT, cause).help(remedy)));
    if paths.len() > 1 && !args.write {
        return wrong_call("only one template can be printed", "add `--write` to replace each file");
    }
    if args.write && paths.iter().any(|path| is_dash(path)) {
        return wrong_call("standard input is no file that could be replaced", "leave out `--write`");
    }
    let project = &Project::disk();
    let deployment = args.deployment.load(project, &paths)?;
    reporter.report(&deployment.warnings());
    let mut run = FoldRun { args, project, deployment, reporter, declared: HashSet::default(), needed_macro: None };
    let mut has_failed = false;
    for path in paths {
        match run.file(path) {
            Err(Stop::Fault(faults)) => {
                has_failed = true;
                reporter.report(&faults);
            }
            outcome => outcome?,
        }
    }
    if let Some(path) = run.needed_macro {
        let text = format!(
            "a folded template needs the macro `{}`, or `cfn-lists expand`, to deploy",
            Shown(&args.deployment.macro_name)
        );
        reporter.report(&Messages::note(
            path,
            text,
            "deploy the macro once in each account and region, or deploy what `expand` writes",
        ));
    }
    if has_failed {
        return Err(Stop::Fault(Messages::default()));
    }
    reporter.report(&run.deployment.undeclared(&run.declared));
    Ok(())
}

struct FoldRun<'a> {
    args: &'a FoldArgs,
    project: &'a Project,
    deployment: Deployment,
    reporter: &'a Reporter,
    /// The parameters of all the templates so far.
    declared: HashSet<Text>,
    /// The first file that did not need the macro before.
    needed_macro: Option<&'a Path>,
}

impl<'a> FoldRun<'a> {
    fn file(&mut self, path: &'a Path) -> Result<(), Stop> {
        let (bytes, file) = (self.project.read(path)?, self.project.template(path)?);
        self.declared.extend(declared_names(&file));
        self.reporter.report(&file.warnings());
        let inputs = &self.deployment.inputs(&file, &Assignments::new())?;
        let folded =
            fold(&FoldRequest { project: self.project, file: &file, inputs, makes_locals: !self.args.no_locals })?;
        self.reporter.report(&file.messages(folded.warnings.iter().cloned()));

        let is_changed = !folded.made.is_empty();
        let result = if is_changed { encoded_like(&bytes, &folded.text) } else { bytes.to_vec() };
        if !self.args.write {
            output::print(&result)?;
        } else if is_changed {
            self.project.replace(&[(path, &result)])?;
        }
        self.reporter.report(&notes(path, &file.map.file(FileId::MAIN).text, &folded));
        self.needed_macro = self.needed_macro.or(Some(path).filter(|_| is_changed && folded.adds_macro));
        Ok(())
    }
}

/// The text in the encoding of `original`, with its byte-order mark.
fn encoded_like(original: &[u8], text: &str) -> Vec<u8> {
    let (encoding, mark) = encoding_rs::Encoding::for_bom(original).unwrap_or((encoding_rs::UTF_8, 0));
    let mut bytes = original[..mark].to_vec();
    if encoding == encoding_rs::UTF_8 {
        bytes.extend(text.as_bytes());
    } else {
        let unit = if encoding == encoding_rs::UTF_16LE { u16::to_le_bytes } else { u16::to_be_bytes };
        bytes.extend(text.encode_utf16().flat_map(unit));
    }
    bytes
}

fn notes(path: &Path, original: &str, folded: &Folded) -> Messages {
    let name = if is_dash(path) { "the template".into() } else { format!("`{}`", Shown(&path.to_string_lossy())) };
    if folded.made.is_empty() {
        return Messages::note(path, format!("{name} has nothing worth folding"), "it stays as it is");
    }
    let summary = format!("folded {name} from {} to {} lines", count_lines(original), count_lines(&folded.text));
    let mut notes = Messages::note(path, summary, made_lines(&folded.made).join("\n"));
    let has_loop = folded.made.iter().any(|made| matches!(made, Made::Loop { .. }));
    let given = Vec::from_iter(folded.given.names().map(|name| format!("`{}`", Shown(name))));
    if !given.is_empty() {
        let help = if has_loop && !folded.given.parameters.is_empty() {
            "a blank list gives a loop one item, and a family none"
        } else {
            "the original's own expansion depends on that too"
        };
        notes = notes.and(Messages::note(
            path,
            format!("the proof holds for the present value of {}", given.join(", ")),
            help,
        ));
    }
    if has_loop && folded.warnings.is_empty() {
        let help = "take it out of `Transform` if `diff` then finds no difference";
        notes = notes.and(Messages::note(path, "`AWS::LanguageExtensions` may no longer be needed", help));
    }
    let too_large = |warning: &Diagnostic| Messages::note(path, warning.cause(), warning.remedy().unwrap_or_default());
    notes.and(folded.size_warning.iter().map(too_large).collect())
}

fn count_lines(text: &str) -> usize {
    text.lines().flat_map(|line| line.split('\r')).count()
}

fn made_lines(made: &[Made]) -> Vec<String> {
    let (mut lines, mut locals, mut lists) = (Vec::new(), IndexSet::new(), 0);
    for one in made {
        match one {
            Made::Family { section, name, members } => {
                let shown = match &members[..] {
                    [first, _, _, .., last] => format!("{first} … {last}"),
                    few => few.join(", "),
                };
                lines.push(format!("{}.{name}: a family of {} ({shown})", section.name(), members.len()));
            }
            Made::Loop { section, name, key } => {
                lines.push(format!("{}.{name}: a family, from {}", section.name(), Shown(key)))
            }
            Made::List => lists += 1,
            Made::Local(name) => _ = locals.insert(name.as_str()),
        }
    }
    lines.extend((lists > 0).then(|| format!("Runs of list items as Fn::Map: {lists}")));
    lines.extend((!locals.is_empty()).then(|| format!("Locals: {}", Vec::from_iter(locals).join(", "))));
    lines
}
