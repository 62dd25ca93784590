//! What several templates repeat, as one file of locals that each includes.
//!
//! In each round a `plan` is made for all the templates, and each is proved with the `file` as it would then be. Uses
//! that do not pass are ruled out, and the plan is made again, so the file gets nothing that is not used. A later round
//! finds the values that are inside or around those of an earlier one.

mod file;
mod inclusion;
mod plan;

use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

use foldhash::HashSet;

use self::file::SharedFile;
use self::inclusion::Inclusion;
use self::plan::SharingPlan;
use super::context::SearchContext;
use super::judge::{ProvedDraft, ProvedStep};
use super::measure::FoldBudget;
use super::rounds::{FoldSearch, Folding};
use super::site::{sites, whole_properties};
use super::text::Draft;
use super::{FoldRequest, Folded, Made};
use crate::project::Project;
use crate::project::files::{Buffers, Disk, Unread, folder_of, without_detours};
use crate::project::messages::{Messages, Subject};
use crate::tree::code::Code;
use crate::tree::diagnostic::Diagnostic;
use crate::tree::limits::STACK_BYTES;
use crate::tree::node::Text;
use crate::tree::wording::Shown;

/// Each step, with the index of the template that takes it.
type StepsByTemplate = Vec<(usize, ProvedStep)>;

pub(crate) struct FoldedTogether {
    /// For each request.
    pub templates: Vec<Folded>,
    /// The shared file as it was read: nothing if it is new.
    pub old_bytes: Rc<[u8]>,
    /// Its new text. That is to be written only if something is `added`.
    pub text: String,
    pub added: Vec<Text>,
}

/// # Errors
/// If any template cannot be folded, or cannot include the file at `path`.
pub(crate) fn fold_together(
    project: &Project,
    requests: &[FoldRequest],
    path: &Path,
) -> Result<FoldedTogether, Messages> {
    stacker::grow(STACK_BYTES, || {
        let locations = requests
            .iter()
            .map(|request| Disk::location(&request.file.path, path).map_err(|why| out_of_reach(request, path, &why)));
        let mut sharing = Sharing {
            path,
            locations: locations.collect::<Result<_, _>>()?,
            shared: SharedFile::read(project, path)?,
            foldings: all_or_faults(requests.iter().map(Folding::new))?,
        };
        sharing.foldings.iter_mut().for_each(|folding| folding.settle(FoldSearch::Families));
        while sharing.round()? {}

        let Sharing { shared, locations, foldings, .. } = sharing;
        let text = shared.draft().text();
        let in_memory = Arc::from(text);
        let finish = |(mut folding, location): (Folding, &String)| {
            folding.judge.include_from(files_with(&in_memory, folding.request, location));
            folding.settle(FoldSearch::Locals);
            folding.finish()
        };
        let templates = all_or_faults(foldings.into_iter().zip(&locations).map(finish))?;
        let added =
            shared.locals().iter().map(|(name, _)| name.clone()).filter(|name| !shared.old_names.contains(name));
        Ok(FoldedTogether { templates, old_bytes: shared.bytes.clone(), text: text.into(), added: added.collect() })
    })
}

fn all_or_faults<T>(outcomes: impl Iterator<Item = Result<T, Messages>>) -> Result<Vec<T>, Messages> {
    let mut faults = Messages::default();
    let all = Vec::from_iter(outcomes.filter_map(|outcome| outcome.map_err(|own| faults.add(own)).ok()));
    faults.into_result().map(|_| all)
}

/// The disk, but with `text` at the `location` that the template names.
fn files_with(text: &Arc<str>, request: &FoldRequest, location: &str) -> Project {
    let path = without_detours(&folder_of(&request.file.path).join(location));
    Project::new(Buffers([(path, text.clone())].into_iter().collect()))
}

struct Sharing<'a> {
    path: &'a Path,
    shared: SharedFile,
    foldings: Vec<Folding<'a>>,
    /// The way from each template to the shared file.
    locations: Vec<String>,
}

impl Sharing<'_> {
    /// Whether anything was shared.
    fn round(&mut self) -> Result<bool, Messages> {
        let Some((draft, steps)) = self.proved_plan()? else { return Ok(false) };
        self.shared.current = ProvedDraft::of_locals(draft);
        for (template, step) in steps {
            let (folding, is_changed) = (&mut self.foldings[template], !step.made.is_empty());
            folding.take(step);
            // Entries that now differ in a name alone may make a family.
            if is_changed {
                folding.settle(FoldSearch::Families);
            }
        }
        Ok(true)
    }

    /// The shared file after this round, and a step for each template that includes it.
    fn proved_plan(&mut self) -> Result<Option<(Draft, StepsByTemplate)>, Messages> {
        let (mut judges, mut contexts, mut inclusions) = (Vec::new(), Vec::new(), Vec::new());
        for (Folding { request, judge, current, budget, .. }, location) in self.foldings.iter_mut().zip(&self.locations)
        {
            let context = SearchContext::new(current, budget);
            inclusions.push(Inclusion::of(&request.file.path, location, &self.shared, &context));
            judges.push((judge, *request, location));
            contexts.push(context);
        }
        let (shared_file, budget) = (contexts.len(), FoldBudget::default());
        contexts.push(SearchContext::new(&self.shared.current, &budget));
        let sites = Vec::from_iter(contexts.iter().map(|one| Vec::from_iter(whole_properties(one).chain(sites(one)))));
        let mut plan = SharingPlan::new(&self.shared, &contexts, &sites, &inclusions);

        'plans: while let Some(draft) = plan.choose() {
            let (text, mut steps, mut passed) = (Arc::from(draft.text()), Vec::new(), HashSet::default());
            for (template, ((judge, request, location), context)) in judges.iter_mut().zip(&contexts).enumerate() {
                judge.include_from(files_with(&text, request, location));
                let mut step = judge.keep_proved(&plan.uses_in(template), context);
                // With no edit of its own, a template that reads the file still needs a proof.
                if step.is_none() && (inclusions[template].is_written || request.file.included().next().is_some()) {
                    match judge.accept(context.draft.text().into(), context) {
                        Some(result) => step = Some(ProvedStep { result, made: Vec::new() }),
                        None if context.budget.is_spent() => return Ok(None),
                        // Under a local of its own, the file's keys cannot name one another.
                        None if plan.rule_out(|file, _| file == shared_file) => continue 'plans,
                        None => return Err(spoiled_by_additions(request, self.path)),
                    }
                }
                for made in step.iter().flat_map(|step| &step.made) {
                    if let Made::Shared(name) = made {
                        passed.insert((template, name.clone()));
                    }
                }
                steps.extend(step.map(|step| (template, step)));
            }
            if !plan.rule_out(|file, name| file != shared_file && !passed.contains(&(file, name.into()))) {
                return Ok(Some((draft, steps)));
            }
        }
        Ok(None)
    }
}

fn out_of_reach(request: &FoldRequest, path: &Path, why: &Unread) -> Messages {
    let cause = format!("`{}` cannot include this file: {why}", Shown(&request.file.path.to_string_lossy()));
    let remedy = "give `--shared` a file in an existing folder of the templates' repository";
    Messages::about(Subject::named(path), [Diagnostic::new(Code::CANNOT_SHARE, cause).help(remedy)])
}

fn spoiled_by_additions(request: &FoldRequest, path: &Path) -> Messages {
    let cause = format!("this template would change if `{}` had more keys", Shown(&path.to_string_lossy()));
    let remedy = "it may use the whole file as one value; give `--shared` another file";
    request.file.messages([Diagnostic::new(Code::CANNOT_SHARE, cause).help(remedy)])
}
